//! The SoA architect proposes what applies, from the scope and the mappings.
//!
//! The documents only tell the reviewer where a subject comes up. No lack of evidence can exclude a
//! row, and late evidence changes none.

use std::collections::HashMap;

use attesta_domain::{
    artifact::{Applicability, MappingRow, Mappings, Soa, SoaRow, is_management_clause},
    catalog::Requirement,
    tools::{FindEvidence, ListDocuments, State},
};

use crate::{
    AgentError, Outcome, control_id,
    feedback::{self, Remark},
    guides::Guides,
    prose::{list, sentence, the},
    session::{Detail, Session, share},
};

const DOCUMENTS_NAMED: usize = 2;
const LONGEST_TITLE: usize = 80;

pub async fn draft(mut session: Session<'_>) -> Result<Outcome, AgentError> {
    let mapped = session.read::<Mappings>().await?.requirements;
    let ids = control_id::distinct(mapped.iter().flat_map(|row| &row.requirement.controls));
    let catalog = session.look_up(&ids, Detail::Brief).await?;
    let (guides, treated) =
        (session.guides().await?, treating_documents(&mut session, &ids).await?);
    let facts = Facts { state: &session.state, guides, treated };
    let mut requirements: Vec<_> = mapped.into_iter().map(|mapping| row(mapping, &facts)).collect();
    let remarks = feedback::remarks(&session.state.feedback, requirements.iter().map(|it| &it.id));
    let questioned = flag_questioned(&mut requirements, &remarks);

    let total = requirements.len();
    let flagged = requirements.iter().filter(|row| row.flag.is_some()).count();
    session.check("mapped_controls_in_catalog", catalog.controls.len(), ids.len()).await?;
    session.check("rows_free_of_flags", total - flagged, total).await?;

    session.assume("A requirement applies unless the scope says that its subject does not exist.");
    session.limit(
        "A justification names the usual risk. Where the organization's own risk assessment, a law \
         or a contract is the reason, add that. The documents that a search found are not exported.",
    );
    session.limit_rows(flagged, total, "Rows flagged for a person to check");
    let done = format!("The draft flags {} that they name.", the(questioned, "row"));
    feedback::account(&mut session, (questioned > 0).then_some(done));
    let confidence = share(total - flagged, total);
    session.stage(Soa { requirements }, confidence, "the share of rows with no flag").await
}

struct Facts<'a> {
    state: &'a State,
    guides: Guides,
    treated: Treated,
}

/// By control: the title of the document that treats it, and how sure the search is of that.
type Treated = HashMap<String, (String, f64)>;

async fn treating_documents(
    session: &mut Session<'_>,
    ids: &[String],
) -> Result<Treated, AgentError> {
    let files = session.call_if_granted(ListDocuments {}).await?.map(|it| it.documents);
    let Some(files) = files.filter(|it| !it.is_empty() && !ids.is_empty()) else {
        return Ok(Treated::new());
    };
    let search = FindEvidence { controls: ids.to_vec(), candidates: Some(0), ..Default::default() };
    let found = session.call_if_granted(search).await?.map(|it| it.controls).unwrap_or_default();
    let files: HashMap<_, _> = files.into_iter().map(|it| (it.id, it)).collect();
    let treating = found.into_iter().filter(|row| row.confidence.is_likely()).filter_map(|row| {
        let file = files
            .get(&row.citations.iter().find(|it| it.supports())?.document_id)
            .filter(|it| it.instruction.is_none())?;
        let title =
            file.title.as_ref().filter(|it| it.len() <= LONGEST_TITLE).unwrap_or(&file.name);
        Some((row.id, (title.clone(), row.confidence.value())))
    });
    Ok(treating.collect())
}

fn row(MappingRow { framework, requirement }: MappingRow, facts: &Facts) -> SoaRow {
    let (state, guide) = (facts.state, facts.guides.get(&framework, &requirement.id));
    let without = requirement.presupposes.filter(|facet| state.scope.without.contains(facet));
    let (applicability, justification) = match without {
        Some(facet) => (
            Applicability::NotApplicable,
            format!(
                "Excluded: the scope states that the organization {}, so the requirement has \
                 nothing to apply to.",
                facet.absence()
            ),
        ),
        None => (Applicability::Applicable, inclusion(&framework, &requirement, facts)),
    };
    let Requirement { id, title, controls, flag, is_control, .. } = requirement;
    SoaRow {
        framework,
        id,
        title,
        applicability,
        justification,
        controls,
        is_control,
        owner: guide.map(|it| it.owner.clone()).filter(|it| !it.is_empty() && without.is_none()),
        without,
        flag,
        ..Default::default()
    }
}

fn inclusion(framework: &str, requirement: &Requirement, facts: &Facts) -> String {
    let organization = &facts.state.scope.organization;
    if is_management_clause(framework, &requirement.id) {
        return format!(
            "Required: {organization} cannot exclude a clause of the management system."
        );
    }
    let risk = facts.guides.get(framework, &requirement.id).map(|it| &it.risk);
    let ground = match risk.filter(|it| !it.is_empty()) {
        Some(risk) => {
            format!("{organization} needs it to reduce the risk of {}", sentence(risk))
        }
        None => format!(
            "{} asks for it, and nothing in the scope rules it out for {}",
            framework_name(facts.state, framework),
            sentence(organization)
        ),
    };
    let mut treating: Vec<_> =
        requirement.controls.iter().filter_map(|id| facts.treated.get(id)).collect();
    treating.sort_by(|left, right| right.1.total_cmp(&left.1));
    let mut titles = Vec::new();
    for (title, _) in treating {
        let title = format!("“{title}”");
        titles
            .extend((titles.len() < DOCUMENTS_NAMED && !titles.contains(&title)).then_some(title));
    }
    match (titles.is_empty(), requirement.controls.is_empty()) {
        (false, _) => format!("{ground}{}{}.", SoaRow::LEADS, list(titles)),
        (true, true) => format!("{ground} The catalog maps no control to it."),
        (true, false) => ground,
    }
}

fn flag_questioned(rows: &mut [SoaRow], remarks: &[Remark]) -> usize {
    let mut questioned = 0;
    for row in rows {
        if let Some(remark) = remarks.iter().rfind(|remark| remark.ids.contains(&row.id)) {
            let earlier = row.flag.take().map(|flag| sentence(&flag) + " ").unwrap_or_default();
            row.flag = Some(format!("{earlier}A reviewer wrote: “{}”", remark.text.trim()));
            questioned += 1;
        }
    }
    questioned
}

pub fn framework_name<'a>(state: &'a State, id: &'a str) -> &'a str {
    state.frameworks.iter().find(|it| it.id == id).map_or(id, |it| &it.name)
}

pub fn applicable(soa: &Soa) -> impl Iterator<Item = &SoaRow> {
    soa.requirements.iter().filter(|row| row.applicability == Applicability::Applicable)
}

pub fn applicable_controls(soa: &Soa) -> Vec<String> {
    control_id::distinct(applicable(soa).flat_map(SoaRow::all_controls))
}
