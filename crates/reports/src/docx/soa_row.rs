//! One row of the Statement of Applicability. Beside the approved justification it says only what
//! the assessor concluded and kept.

use attesta_domain::{
    artifact::{GapRow, RequirementRow, Status},
    content::ERASED,
    row::{Findings, Row},
};

use crate::{
    model::{Model, Requirement, kept, taken},
    outline::{Cell, Style},
    palette::Tone,
    quotes::quoted,
};

const IMPLEMENTED: &str = "Implemented";
const IN_DESIGN: &str = "Met in design";
const IN_PART: &str = "In part";
const NOT_IMPLEMENTED: &str = "Not implemented";
const NOT_EVIDENCED: &str = "Not evidenced";
const NOT_ASSESSED: &str = "Not yet assessed";
const BEST_FIRST: [&str; 6] =
    [IMPLEMENTED, IN_DESIGN, IN_PART, NOT_IMPLEMENTED, NOT_EVIDENCED, NOT_ASSESSED];

/// By the SoA, or because the assessor then found nothing for it to apply to.
pub(super) fn is_excluded(row: &Requirement) -> bool {
    row.is_excluded() || row.result.is_some_and(|it| it.status == Status::NotApplicable)
}

pub(super) fn cells<'a>(
    model: &Model<'a>,
    findings: &Findings<'a>,
    row: &Requirement<'a>,
) -> [Cell; 4] {
    let soa = row.soa;
    let name = Cell::strong(&soa.id).all(Style::Plain, &soa.title);
    if is_excluded(row) {
        let later = row.result.filter(|_| !row.is_excluded());
        let grounds = later.map_or(soa.grounds().into(), |it| grounds_of(it, findings));
        let applies = Cell::strong("Not applicable")
            .and(Style::Plain, grounds)
            .all(Style::Muted, later.map(|_| "As found in the gap analysis"));
        return [
            name,
            applies,
            Cell::new(Style::Badge(Tone::Neutral), "Excluded"),
            Cell::default(),
        ];
    }
    let quotes = row.result.map(|it| kept(it, findings)).unwrap_or_default();
    let added = (!soa.added_controls.is_empty())
        .then(|| format!("Controls added by the assessor: {}", soa.added_controls.join(", ")));
    let applies =
        Cell::strong("Applicable").and(Style::Plain, soa.grounds()).all(Style::Muted, added);
    let usual = model.guide(&soa.framework, &soa.id).map(|it| &it.owner);
    let owner = match &soa.owner {
        Some(owner) if Some(owner) == usual && !soa.review.is_adjusted => {
            format!("Suggested owner: {owner}")
        }
        owner => format!("Owner: {}", owner.as_deref().unwrap_or("not assigned")),
    };
    let documents = Cell::plain(model.documents_of(quotes).join("; "));
    [name.and(Style::Muted, owner), applies, implemented(model, row.result), documents]
}

/// Of a requirement that does not apply, which may follow from its controls.
fn grounds_of(row: &RequirementRow, findings: &Findings) -> String {
    let controls = row.all_controls().filter_map(|id| findings.of(id));
    let decided = [&row.finding].into_iter().chain(controls).find(|it| it.decision.is_some());
    decided.map_or("None of its controls applies.", GapRow::statement).into()
}

fn implemented(model: &Model, result: Option<&RequirementRow>) -> Cell {
    let (words, tone) = implementation(result.map(|it| &it.finding));
    let cell = Cell::new(Style::Badge(tone), words);
    let Some(row) = result else { return cell };
    let by = match row.status.is_judged() && row.decision.is_none() {
        true if !row.is_control && row.follows_others() => Some("By its mapped controls".into()),
        true => Some("As an agent proposed".into()),
        false => row.provider.as_ref().map(|provider| format!("By {provider}")),
    };
    let mut findings = (1..).zip(&model.findings);
    let finding = findings.find(|(_, it)| it.requirement.is_some_and(|it| it.key() == row.key()));
    let stated = finding.and_then(|(_, it)| it.stated());
    let stated = stated.or(row.own_statement().map(String::from)).or_else(|| shown(row));
    cell.all(Style::Plain, stated)
        .all(Style::Muted, by)
        .all(Style::Muted, finding.map(|(number, _)| format!("Finding {number} of the report")))
}

/// For a row that is met, and of which nobody wrote more: its best evidence, in the document's own
/// words. Which points that answers is only search's guess.
fn shown(row: &GapRow) -> Option<String> {
    let best = taken(row).find(|it| row.status == Status::Met && it.quote != ERASED)?;
    Some(format!("“{}”", quoted(best)))
}

fn implementation(row: Option<&GapRow>) -> (&'static str, Tone) {
    let Some(row) = row else { return (NOT_ASSESSED, Tone::Pending) };
    let words = match row.status {
        Status::Met if row.operation.is_none() && !row.is_shown_operating() => IN_DESIGN,
        Status::Met | Status::Inherited => IMPLEMENTED,
        Status::NotMet | Status::NotEvidenced if row.design == Some(Status::Met) => IN_DESIGN,
        Status::PartiallyMet => IN_PART,
        Status::NotMet => NOT_IMPLEMENTED,
        _ if row.lacks_evidence() => NOT_EVIDENCED,
        _ => return (NOT_ASSESSED, Tone::Pending),
    };
    (words, row.status.into())
}

/// "Implemented: 68. In part: 9."
pub(super) fn tally(rows: &[&&Requirement]) -> String {
    let applicable = rows.iter().filter(|row| !is_excluded(row));
    let all: Vec<_> =
        applicable.map(|row| implementation(row.result.map(|it| &it.finding)).0).collect();
    let counts = BEST_FIRST.map(|words| (words, all.iter().filter(|it| **it == words).count()));
    let said = counts.iter().filter(|(_, rows)| *rows > 0);
    said.map(|(words, rows)| format!("{words}: {rows}.")).collect::<Vec<_>>().join(" ")
}
