//! The SoA architect proposes what applies, from the scope and the mappings.
//!
//! It never reads a document, so no lack of evidence can exclude a row and late evidence changes none.

use attesta_domain::{
    artifact::{Applicability, MappingRow, Mappings, Soa, SoaRow},
    catalog::Requirement,
    tools::State,
};

use crate::{
    AgentError, Outcome, control_id,
    feedback::{self, Remark},
    prose::{agree, list_first, sentence, the, titled},
    session::{Detail, Excerpt, Session, share},
};

const CONTROLS_NAMED: usize = 4;

pub async fn draft(mut session: Session<'_>) -> Result<Outcome, AgentError> {
    let mapped = session.read::<Mappings>().await?.requirements;
    let ids = control_id::distinct(mapped.iter().flat_map(|row| &row.requirement.controls));
    let catalog = session.look_up(&ids, Detail::Brief).await?;
    let mut requirements: Vec<_> =
        mapped.into_iter().map(|mapping| row(mapping, &session.state, &catalog)).collect();
    let remarks = feedback::remarks(&session.state.feedback, requirements.iter().map(|it| &it.id));
    let questioned = flag_questioned(&mut requirements, &remarks);

    let total = requirements.len();
    let flagged = requirements.iter().filter(|row| row.flag.is_some()).count();
    session.check("mapped_controls_in_catalog", catalog.controls.len(), ids.len()).await?;
    session.check("rows_free_of_flags", total - flagged, total).await?;

    session.assume("A requirement applies unless the scope says that its subject does not exist.");
    session.limit(
        "No risk assessment, law or contract was consulted. Where one is the reason for a row, add \
         it to the justification.",
    );
    session.limit_rows(flagged, total, "Rows flagged for a person to check");
    let done = format!("The draft flags {} that they name.", the(questioned, "row"));
    feedback::account(&mut session, (questioned > 0).then_some(done));
    let confidence = share(total - flagged, total);
    session.stage(Soa { requirements }, confidence, "the share of rows with no flag").await
}

fn row(mapping: MappingRow, state: &State, catalog: &Excerpt) -> SoaRow {
    let MappingRow { framework, requirement } = mapping;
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
        None => {
            let name = framework_name(state, &framework);
            (Applicability::Applicable, inclusion(&requirement, name, state, catalog))
        }
    };
    let Requirement { id, title, controls, flag, .. } = requirement;
    SoaRow {
        framework,
        id,
        title,
        applicability,
        justification,
        controls,
        without,
        flag,
        ..Default::default()
    }
}

fn inclusion(requirement: &Requirement, name: &str, state: &State, catalog: &Excerpt) -> String {
    let scope = match state.scope.statement.trim() {
        "" => "the scope is the whole organization",
        _ => "nothing in the stated scope rules it out",
    };
    let controls = requirement.controls.iter().map(|id| titled(catalog.title(id), id));
    let treatment = match requirement.controls.len() {
        0 => "The catalog maps no control to it, so a person must assess it directly.".into(),
        mapped => format!(
            "The catalog maps it to the {} {}.",
            agree(mapped, "control", "controls"),
            list_first(CONTROLS_NAMED, controls)
        ),
    };
    format!("Included: it is part of {name}, and {scope}. {treatment}")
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
    control_id::distinct(applicable(soa).flat_map(|row| &row.controls))
}
