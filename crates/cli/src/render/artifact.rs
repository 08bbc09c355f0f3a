//! Artifacts: their figures for a gate, and their rows for a closer look.

use attesta_domain::{
    artifact::*,
    row::{Row, to_confirm},
    scoring::{FrameworkScore, Score},
    words::{day, spaced},
};
use console::style;
use strum::VariantArray;

use super::{block, count, line, or_dash, quotes, suggestion, table};

/// What an approval of this draft would cover.
pub fn gate(draft: &Draft) -> String {
    let approved = if draft.approved { ", approved" } else { "" };
    let title = format!("{} v{}{approved}", draft.body.kind().title(), draft.version);
    let mut lines = vec![format!("{}  (draft {})", style(title).bold(), draft.draft.short())];
    lines.extend(figures(&draft.body).iter().map(|figure| format!("  {}", line(figure))));
    let stale = draft.body.tally().stale.filter(|rows| *rows > 0);
    lines.extend(stale.map(|it| format!("  {} stale, and not counted", count(it, "decision"))));
    for (heading, notes) in
        [("Assumptions", &draft.notes.assumptions), ("Limitations", &draft.notes.limitations)]
    {
        lines.extend(notes.first().map(|_| format!("{heading}:")));
        lines.extend(notes.iter().map(|note| format!("  - {}", line(note))));
    }
    lines.join("\n")
}

pub fn artifact(draft: &Draft) -> String {
    format!("{}\n\n{}", gate(draft), rows(&draft.body))
}

fn figures(artifact: &Artifact) -> Vec<String> {
    let Tally { rows, unjudged, .. } = artifact.tally();
    match artifact {
        Artifact::Documents(body) => vec![tallied(body.documents.iter().map(|row| row.status))],
        Artifact::Coverage(body) => {
            let touched = body.domains.iter().filter(|domain| !domain.controls.is_empty()).count();
            vec![format!("The documents touch {touched} of {}", count(rows, "domain"))]
        }
        Artifact::Mappings(body) => {
            vec![format!("{}, {} unmapped", count(rows, "requirement"), body.unmapped.len())]
        }
        Artifact::Soa(body) => {
            let frameworks =
                body.requirements.chunk_by(|left, right| left.framework == right.framework);
            let each = |rows: &[SoaRow]| {
                format!(
                    "{}: {}",
                    rows[0].framework,
                    tallied(rows.iter().map(|row| row.applicability))
                )
            };
            let flagged = (unjudged > 0)
                .then(|| format!("{} flagged for your check", count(unjudged, "row")));
            frameworks.map(each).chain(flagged).collect()
        }
        Artifact::Evidence(body) => {
            let cited = body.controls.iter().filter(|row| !row.citations.is_empty()).count();
            let requests = count(body.requests.len(), "request");
            vec![format!(
                "Passages found for {cited} of {}; {requests} for evidence",
                count(rows, "control")
            )]
        }
        Artifact::Gaps(body) => {
            let mut lines = scores(&body.score, &body.frameworks);
            // Where each control is a requirement, the controls' score only repeats theirs.
            if body.requirements.iter().all(|row| row.is_control) && !body.frameworks.is_empty() {
                lines.remove(0);
            }
            let grades: Vec<_> = body.shortfalls().iter().map(|it| it.grade).collect();
            lines.extend(
                (!grades.is_empty()).then(|| format!("Findings: {}", tallied(grades.into_iter()))),
            );
            let required = body.required_information().into_iter();
            let missing = required.filter(|it| it.found.status != Documented::Found);
            let missing: Vec<_> =
                missing.map(|it| format!("{} ({})", it.name, it.clause)).collect();
            lines.extend(
                (!missing.is_empty()).then(|| {
                    format!("Required, and missing or only a stub: {}", missing.join("; "))
                }),
            );
            lines
        }
        Artifact::Maturity(_) => {
            vec![format!("{} of {} rated", rows - unjudged, count(rows, "control"))]
        }
        Artifact::Poam(body) => {
            vec![format!(
                "{}: {}",
                count(body.items.len(), "item"),
                tallied(body.items.iter().map(|item| item.severity))
            )]
        }
        Artifact::Report(body) => scores(&body.score, &body.frameworks),
    }
}

/// Such as "90 applicable, 3 not applicable".
fn tallied<T: VariantArray + PartialEq + ToString>(
    values: impl Iterator<Item = T> + Clone,
) -> String {
    let counts = T::VARIANTS
        .iter()
        .map(|variant| (values.clone().filter(|it| it == variant).count(), variant));
    let said = counts.filter(|(number, _)| *number > 0).map(|(number, it)| {
        match &*spaced(it.to_string()) {
            noun @ "duplicate" => count(number, noun),
            adjective => format!("{number} {adjective}"),
        }
    });
    said.collect::<Vec<_>>().join(", ")
}

fn scores(controls: &Score, frameworks: &[FrameworkScore]) -> Vec<String> {
    let said = |what: &str, score: &Score| {
        let rest = Status::VARIANTS
            .iter()
            .filter(|status| !status.is_satisfied() && score.count(**status) > 0);
        let counted = |status: &Status| match (score.count(*status), status) {
            (number @ 2.., Status::RequiresValidation) => format!(", {number} require validation"),
            (number, status) => format!(", {number} {}", spaced(status)),
        };
        let rest: String = rest.map(counted).collect();
        let percent = score.percent().map(|percent| format!(" ({percent}%)")).unwrap_or_default();
        format!("{what}: {} of {} met{percent}{rest}", score.met, score.applicable)
    };
    let frameworks =
        frameworks.iter().map(|it| said(&format!("Requirements of {}", it.framework), &it.score));
    [said("Controls", controls)].into_iter().chain(frameworks).collect()
}

pub fn rows(artifact: &Artifact) -> String {
    match artifact {
        Artifact::Documents(body) => table(
            ["id", "name", "status", "kind", "date", "note"],
            body.documents.iter().map(|row| {
                let note = row
                    .reason
                    .iter()
                    .chain(&row.flag)
                    .cloned()
                    .chain(row.change.map(|it| it.to_string()))
                    .collect::<Vec<_>>()
                    .join("; ");
                [
                    row.id.to_string(),
                    row.name.clone(),
                    row.status.to_string(),
                    or_dash(row.kind),
                    or_dash(row.date),
                    note,
                ]
            }),
        ),
        Artifact::Coverage(body) => table(
            ["domain", "controls touched", "mostly in"],
            body.domains.iter().map(|row| {
                let documents =
                    row.documents.iter().take(3).cloned().collect::<Vec<_>>().join(", ");
                [row.domain.clone(), format!("{} of {}", row.controls.len(), row.total), documents]
            }),
        ),
        Artifact::Mappings(body) => table(
            ["framework", "requirement", "controls"],
            (body.requirements.iter()).map(|row| {
                [
                    row.framework.clone(),
                    row.requirement.id.clone(),
                    row.requirement.controls.join(", "),
                ]
            }),
        ),
        Artifact::Soa(body) => body.requirements.iter().map(soa_row).collect(),
        Artifact::Evidence(body) => evidence(body),
        Artifact::Gaps(body) => {
            let controls = body.controls.iter().map(|row| finding(&row.id, row, None));
            body.direct().map(requirement).chain(controls).collect()
        }
        Artifact::Maturity(body) => {
            table(
                ["control", "title", "level", "target", "why"],
                body.controls.iter().map(|row| {
                    let why =
                        row.decision.as_ref().map_or(&row.rationale, |decision| &decision.reason);
                    [
                        row.id.clone(),
                        row.title.clone(),
                        or_dash(row.level),
                        row.target.to_string(),
                        why.clone(),
                    ]
                }),
            ) + &awaiting(artifact)
        }
        Artifact::Poam(body) => body.items.iter().chain(&body.dropped).map(item).collect(),
        Artifact::Report(body) => (body.sections.iter())
            .map(|section| {
                let title = style(line(&section.title)).bold();
                format!("{title}\n{}\n{}\n", block(&section.whole()), review(section))
            })
            .collect(),
    }
}

fn heading(id: &str, title: &str, state: &str) -> String {
    format!("{}  [{state}]\n", style(line(&format!("{id} {title}"))).bold())
}

fn indented<'a>(texts: impl IntoIterator<Item = &'a String>) -> String {
    texts
        .into_iter()
        .filter(|text| !text.is_empty())
        .map(|text| format!("  {}\n", line(text)))
        .collect()
}

/// What people have said of the row, and any decision that waits to be confirmed.
fn review(row: &dyn Row) -> String {
    let decided = row.decision().map(|it| format!("{}: {}", it.by, it.reason));
    let notes = row.notes().iter().map(|it| {
        let work = it.fieldwork.as_ref().map(|work| work.describe() + ". ").unwrap_or_default();
        format!("Note {}, {}: {work}{}", it.revision, it.by, it.reason)
    });
    indented(&decided.into_iter().chain(notes).chain(to_confirm(row)).collect::<Vec<_>>())
}

/// For rows that stand in a table.
fn awaiting(artifact: &Artifact) -> String {
    let rows = artifact.rows().into_iter().map(|row| (row, to_confirm(row)));
    let told = |(row, lines): (&dyn Row, Vec<_>)| {
        format!("\n{}{}", heading(&row.name(), row.title(), "to confirm"), indented(&lines))
    };
    rows.filter(|(_, lines)| !lines.is_empty()).map(told).collect()
}

fn soa_row(row: &SoaRow) -> String {
    let added = Some(row.added_controls.join(", ")).filter(|it| !it.is_empty());
    let added = added.map(|ids| format!("Added by an assessor, and no official mapping: {ids}"));
    let remarks = [&row.justification].into_iter().chain(&added).chain(&row.flag);
    heading(&row.name(), row.title(), &spaced(row.applicability))
        + &indented(remarks.chain(&to_confirm(row)))
}

fn evidence(body: &Evidence) -> String {
    let cited = body.controls.iter().filter(|row| !row.citations.is_empty()).map(|row| {
        let citations = quotes(&row.points, &row.citations);
        heading(&row.id, "", &format!("confidence {:.2}", row.confidence.value())) + &citations
    });
    let requests = (1..).zip(&body.requests).map(|(number, it)| {
        let lines: Vec<_> = it.description.lines().map(String::from).collect();
        format!("{}\n{}", style(line(&format!("{number}. {}", it.title))).bold(), indented(&lines))
    });
    format!(
        "{}\nTo ask the client for:\n{}",
        cited.collect::<String>(),
        requests.collect::<String>()
    )
}

fn requirement(row: &RequirementRow) -> String {
    let added = row.added_controls.iter().map(|id| format!("{id} (added by an assessor)"));
    let controls: Vec<_> = row.controls.iter().cloned().chain(added).collect();
    let indication = match row.by_controls {
        Some(status) => {
            format!("Its controls indicate {}: {}.", spaced(status), controls.join(", "))
        }
        None => "The catalog maps no control to it.".into(),
    };
    finding(&row.key().to_string(), row, Some(indication))
}

fn finding(name: &str, row: &GapRow, indication: Option<String>) -> String {
    let fields = GapRow::FIELDS[1..].iter().filter(|field| field.name != "grade");
    let fields = fields.map(|field| (field.headings[0], row.value(field.name)));
    let fields = fields.filter(|(_, value)| !value.is_empty());
    let grade = row.graded().map(|grade| format!("Grade: {grade}"));
    let facts = grade.into_iter().chain(fields.map(|(name, value)| format!("{name}: {value}")));
    let facts: Vec<_> = facts.chain(indication).collect();
    let proposed = row.proposed.map(|status| format!("The agent proposed: {}.", spaced(status)));
    let accepted = row.decision.as_ref().filter(|it| it.as_suggested);
    let suggested = suggestion(row).or(accepted.map(|_| "Concluded as suggested.".into()));
    heading(name, &row.title, &spaced(row.status))
        + &review(row)
        + &indented(&facts)
        + &indented(proposed.iter().chain([&row.rationale]))
        + &indented(&suggested)
        + &quotes(if row.excluded { &[] } else { &row.points }, &row.citations)
        + "\n"
}

fn item(item: &PoamItem) -> String {
    let state = format!("{}, {}, due {}", spaced(item.status), item.severity, item.due);
    let mut answers: Vec<_> = item.requirements.iter().map(|it| &*it.id).collect();
    answers.extend(
        item.controls
            .iter()
            .map(String::as_str)
            .filter(|id| item.requirements.iter().all(|it| it.id != *id)),
    );
    let mut facts = format!("Owner: {}.", item.owner);
    facts.extend((!answers.is_empty()).then(|| format!(" For {}.", answers.join(", "))));
    facts.extend(item.merged_into.as_ref().map(|other| format!(" Merged into {other}.")));
    let milestones: Vec<_> =
        item.milestones.iter().map(|it| format!("By {}: {}", it.due, it.title)).collect();
    let since = item.progress.iter().map(|Progress { decision, status, owner, due, .. }| {
        let Decision { by, at, reason, .. } = decision;
        let (on, status) = (day(at.date_naive()), spaced(status));
        format!("Since the close, on {on}: {status}, {owner}, due {due}. {by}: {reason}")
    });
    let files = item.current().attachments.clone().into_iter();
    let since: Vec<_> = since.chain(files.map(|it| format!("Attached: {}", it.document))).collect();
    heading(&item.id, &item.title, &state)
        + &indented([&item.weakness, &item.action, &facts])
        + &indented(&milestones)
        + &review(item)
        + &indented(&since)
        + "\n"
}
