//! The Statement of Applicability as a document of its own. ISO 27001 6.1.3 d asks for the controls,
//! why each is included or excluded, and whether it is implemented.

use std::collections::{BTreeMap, HashMap};

use attesta_domain::{
    artifact::{ArtifactKind, GapRow, Status, is_management_clause},
    content::ERASED,
    count,
    row::{Findings, Row},
};

use super::{Paper, package::Package, signature};
use crate::{
    model::{Framework, Mark, Model, Requirement},
    outline::{Block, Cell, Section, Style},
    palette::Tone,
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
    let version = model.stage(ArtifactKind::Soa)?.version;
    let (listed, noun) = listed(model);
    let frameworks = listed.iter().map(|(name, _)| *name).collect::<Vec<_>>().join("; ");
    let rows: Vec<_> = listed.iter().flat_map(|(_, rows)| rows).collect();
    let excluded = rows.iter().filter(|row| row.is_excluded()).count();
    let approval = model.dossier.approvals.iter().find(|it| it.gate == ArtifactKind::Soa);
    let approved =
        approval.map(|it| format!("Approved by {} on {}", it.by, day(it.at.date_naive())));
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
        "Each {noun} is listed with whether it applies and why. Its implementation is the \
         assessor's conclusion for {}, and its documents are those that the assessor took as \
         evidence. “Met in design” means that no record or test shows it in operation.",
        model.period()
    ))];
    if model.is_draft(ArtifactKind::Gaps) {
        let notice =
            "The gap analysis is not yet approved, so implementation and documents may change.";
        blocks.push(Block::Notice(notice.into()));
    }
    for (heading, rows) in themes(model, &listed) {
        let name = if noun == "control" { "Control and owner" } else { "Requirement and owner" };
        let columns = [
            (name, 22),
            ("Applicability and justification", 38),
            ("Implementation", 21),
            ("Documents", 19),
        ];
        blocks.extend((!heading.is_empty()).then(|| Block::heading(heading)));
        blocks.push(Block::table(columns, rows.iter().map(|row| cells(model, &findings, row))));
    }
    let title = if noun == "control" { "Annex A controls" } else { "Requirements" };
    Some(Paper {
        title: TITLE.into(),
        frameworks,
        running_title: running.collect::<Vec<_>>().join(" · "),
        marks,
        facts: facts.into_iter().chain(signature(model.firm)).collect(),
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
        rows.sort_by_key(|(found, _)| found.map(|(at, _)| *at));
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

fn cells(model: &Model, findings: &Findings, row: &Requirement) -> [Cell; 4] {
    let soa = row.soa;
    let name = Cell::strong(&soa.id).all(Style::Plain, &soa.title);
    let applies = Cell::strong(if row.is_excluded() { "Not applicable" } else { "Applicable" });
    let added = (!soa.added_controls.is_empty())
        .then(|| format!("Controls added by the assessor: {}", soa.added_controls.join(", ")));
    let applies = applies.and(Style::Plain, &soa.justification).all(Style::Muted, added);
    if row.is_excluded() {
        let excluded = Cell::new(Style::Badge(Tone::Neutral), "Excluded");
        return [name, applies, excluded, Cell::default()];
    }
    let result = row.result.map(|it| &it.finding);
    let rows = result.into_iter().chain(soa.all_controls().filter_map(|id| findings.of(id)));
    let mut documents: Vec<_> = rows.flat_map(GapRow::evidence).map(|it| &it.document).collect();
    documents.retain(|name| *name != ERASED);
    documents.sort();
    documents.dedup();
    let documents: Vec<_> = documents.into_iter().map(|name| known_as(model, name)).collect();
    let usual = model.guide(&soa.framework, &soa.id).map(|it| &it.owner);
    let owner = match &soa.owner {
        Some(owner) if Some(owner) == usual && !soa.review.is_adjusted => {
            format!("Suggested owner: {owner}")
        }
        owner => format!("Owner: {}", owner.as_deref().unwrap_or("not assigned")),
    };
    let (words, tone) = implementation(result);
    let detail = row.result.and_then(|row| match row.status {
        Status::NotApplicable => Some("The assessor found nothing for it to apply to".into()),
        status if status.is_judged() && row.decision.is_none() => {
            let follows = !row.is_control && row.follows_others();
            Some(if follows { "By its mapped controls" } else { "As an agent proposed" }.into())
        }
        _ => Some(format!("By {}", row.provider.as_ref()?)),
    });
    let implemented = Cell::new(Style::Badge(tone), words).all(Style::Muted, detail);
    [name.and(Style::Muted, owner), applies, implemented, Cell::plain(documents.join("; "))]
}

/// By its title, unless that is long or another document's too.
fn known_as<'a>(model: &Model<'a>, name: &'a str) -> &'a str {
    const LONGEST_TITLE: usize = 80;
    let title =
        model.documents.iter().find(|it| it.name == name).and_then(|it| it.title.as_deref());
    let holders = || model.documents.iter().filter(|it| it.title.as_deref() == title).count();
    title.filter(|it| (1..=LONGEST_TITLE).contains(&it.len()) && holders() == 1).unwrap_or(name)
}

fn implementation(row: Option<&GapRow>) -> (&'static str, Tone) {
    let status = row.map_or(Status::RequiresValidation, |row| row.status);
    let words = match status {
        Status::Met if row.is_some_and(|it| it.operation.is_none() && !it.is_shown_operating()) => {
            "Met in design"
        }
        Status::Met | Status::Inherited => "Implemented",
        Status::NotMet | Status::NotEvidenced
            if row.is_some_and(|it| it.design == Some(Status::Met)) =>
        {
            "Met in design"
        }
        Status::PartiallyMet => "In part",
        Status::NotMet => "Not implemented",
        Status::NotApplicable => "Set aside",
        Status::NotEvidenced if row.is_some_and(|row| row.decision.is_some()) => "Not evidenced",
        Status::NotEvidenced | Status::RequiresValidation => {
            return ("Not yet assessed", Tone::Pending);
        }
    };
    (words, status.into())
}

/// "Implemented: 68. In part: 9."
fn tally(rows: &[&&Requirement]) -> String {
    let mut counts = BTreeMap::<_, usize>::new();
    for row in rows.iter().filter(|row| !row.is_excluded()) {
        *counts.entry(implementation(row.result.map(|it| &it.finding)).0).or_default() += 1;
    }
    counts.iter().map(|(words, rows)| format!("{words}: {rows}.")).collect::<Vec<_>>().join(" ")
}
