//! The Statement of Applicability as a document of its own. ISO 27001 6.1.3 d asks for the controls,
//! why each is included or excluded, and whether it is implemented.

use std::collections::HashMap;

use attesta_domain::{
    artifact::{ArtifactKind, is_management_clause},
    count,
    reporting::Terms,
    row::Findings,
};

use super::{
    Paper,
    package::Package,
    signature,
    soa_row::{cells, is_excluded, tally},
};
use crate::{
    model::{Framework, Mark, Model, Requirement},
    outline::{Block, Cell, Section, Style, place_to_sign},
    text::day,
};

const TITLE: &str = "Statement of Applicability";
/// Its bookmark tells our file from another of the same name.
const FIRST_SECTION: &str = "attesta_soa";
/// For a catalog that gives no headings.
const THEMES: [(&str, &str); 4] = [
    ("A.5.", "Organizational controls"),
    ("A.6.", "People controls"),
    ("A.7.", "Physical controls"),
    ("A.8.", "Technological controls"),
];

/// Whether an export wrote the file.
pub fn is_our_soa(file: &[u8]) -> bool {
    let is_marked = |part: &Vec<u8>| String::from_utf8_lossy(part).contains(FIRST_SECTION);
    Package::read(file).is_ok_and(|package| package.0.values().any(is_marked))
}

type Listed<'a> = (&'a str, Vec<&'a Requirement<'a>>);

pub(super) fn paper(model: &Model) -> Option<Paper> {
    // A controlled document gets a new number when it is approved, and not with every edit.
    let is_approved = model.stage(ArtifactKind::Soa)?.approved;
    let version = (model.dossier.soa_approvals + usize::from(!is_approved)).max(1);
    let (listed, noun) = listed(model);
    let frameworks = listed.iter().map(|(name, _)| *name).collect::<Vec<_>>().join("; ");
    let rows: Vec<_> = listed.iter().flat_map(|(_, rows)| rows).collect();
    let excluded = rows.iter().filter(|row| is_excluded(row)).count();
    let approval_of = |gate| {
        let all =
            model.dossier.approvals.iter().filter(|it| it.gate == gate && !model.is_draft(gate));
        let each = all.map(|it| format!("{} on {}", it.by, day(it.at.date_naive())));
        each.reduce(|all, next| format!("{all} and {next}"))
    };
    let approval = approval_of(ArtifactKind::Soa);
    let approved = approval.as_ref().map(|by| match approval_of(ArtifactKind::Gaps) {
        Some(later) => format!("Approved by {by}, and the gap analysis by {later}"),
        None => format!("Approved by {by}"),
    });
    let facts = [
        ("Standard", frameworks.clone()),
        ("Scope", model.scope().into()),
        ("Version", version.to_string()),
        ("Approval", approved.unwrap_or("Not approved".into())),
        ("Applicable", format!("{} of {}", rows.len() - excluded, count(rows.len(), noun))),
        ("Excluded", excluded.to_string()),
        ("Implementation", tally(&rows)),
        ("As of", day(model.today)),
    ];
    let mut marks = model.marks();
    marks.retain(|mark| ["Sample", "Cancelled"].contains(&mark.word));
    let text = "This version has not been approved.".into();
    marks.extend(approval.is_none().then_some(Mark { word: "Draft", text }));
    let words = marks.iter().map(|mark| mark.word.to_uppercase());
    let running = words.chain([model.organization().into(), format!("{TITLE}, version {version}")]);

    let findings = Findings::new(model.dossier.gaps.as_ref().map(|it| &it.body));
    let mut blocks = vec![Block::paragraph(format!(
        "Each {noun} is listed with whether it applies to {} and why. Its implementation is the \
         assessor's conclusion for {}, and its documents are those that the assessor took as \
         evidence. “Met in design” means that no record or test shows it in operation.",
        model.organization(),
        model.period()
    ))];
    blocks.push(Block::Paragraph(model.credit()));
    if model.is_draft(ArtifactKind::Gaps) {
        let notice =
            "The gap analysis is not yet approved, so implementation and documents may change.";
        blocks.push(Block::Notice(notice.into()));
    }
    for (heading, rows) in themes(model, &listed) {
        let name = if noun == "control" { "Control and owner" } else { "Requirement and owner" };
        let columns = [
            (name, 22),
            ("Applicability and justification", 34),
            ("Implementation", 27),
            ("Documents", 17),
        ];
        blocks.extend((!heading.is_empty()).then(|| Block::heading(heading)));
        blocks.push(Block::table(columns, rows.iter().map(|row| cells(model, &findings, row))));
    }
    let title = if noun == "control" { "Annex A controls" } else { "Requirements" };
    let management = Cell::strong(model.organization()).and(Style::Muted, "For the management");
    Some(Paper {
        title: TITLE.into(),
        frameworks,
        running_title: running.collect::<Vec<_>>().join(" · "),
        marks,
        facts: facts.into_iter().chain(signature(model.firm)).collect(),
        front: vec![place_to_sign(model, [management])],
        sections: vec![Section { id: FIRST_SECTION, title: title.into(), draft: false, blocks }],
        ..Paper::of(model)
    })
}

/// ISO 27001's Annex A alone, or else every framework's requirements.
fn listed<'a>(model: &'a Model) -> (Vec<Listed<'a>>, &'static str) {
    let annex = |framework: &'a Framework| {
        let (clauses, controls): (Vec<_>, Vec<_>) = (framework.requirements.iter())
            .partition(|row| is_management_clause(&row.soa.framework, &row.soa.id));
        (!clauses.is_empty() && !controls.is_empty()).then_some((framework.name, controls))
    };
    let whole =
        |framework: &'a Framework| (framework.name, framework.requirements.iter().collect());
    match model.frameworks.iter().find_map(annex) {
        Some(annex) => (vec![annex], "control"),
        None => (model.frameworks.iter().map(whole).collect(), "requirement"),
    }
}

/// In the standard's own order, where the catalog has it.
fn themes<'a>(model: &Model, listed: &[Listed<'a>]) -> Vec<(String, Vec<&'a Requirement<'a>>)> {
    let standards = model.dossier.standards.iter();
    let described = standards.flat_map(|it| it.requirements.iter().map(move |row| (it, row)));
    let described: HashMap<_, _> = (described.enumerate())
        .map(|(at, (framework, row))| ((&framework.id, &row.id), (at, row.guide.as_ref())))
        .collect();
    let mut themes = Vec::<(String, Vec<_>)>::new();
    for (framework, rows) in listed {
        let mut rows: Vec<_> = rows
            .iter()
            .map(|row| (described.get(&(&row.soa.framework, &row.soa.id)), *row))
            .collect();
        // SOC 2 starts with its common criteria.
        rows.sort_by_key(|(found, row)| {
            (
                !row.soa.id.starts_with("CC") && Terms::of(&row.soa.framework) == Terms::Soc2,
                found.map(|(at, _)| *at),
            )
        });
        for (found, row) in rows {
            let group = found.and_then(|(_, guide)| *guide).map(|it| &*it.group);
            let is_iso = is_management_clause(&row.soa.framework, "4");
            let theme = THEMES.iter().find(|(start, _)| is_iso && row.soa.id.starts_with(start));
            let group = group.filter(|it| !it.is_empty()).or(theme.map(|(_, name)| *name));
            let heading = [(listed.len() > 1).then_some(*framework), group];
            let heading = heading.into_iter().flatten().collect::<Vec<_>>().join(": ");
            match themes.iter_mut().rfind(|(earlier, _)| *earlier == heading) {
                Some((_, rows)) => rows.push(row),
                None => themes.push((heading, vec![row])),
            }
        }
    }
    themes
}
