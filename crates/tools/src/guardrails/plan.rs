//! The plan and the report follow from the findings, and change none.

use std::collections::{HashMap, HashSet};

use attesta_domain::{
    artifact::{ActionKind, Finding, Gaps, ItemStatus, Poam, Report, Status},
    row::Row,
};
use attesta_governance::is_plain_id;

use super::{Verdict, among, exactly, require};

/// Events name these ids for ever, so they cannot be prose.
fn short_unique_ids<'a>(mut ids: impl Iterator<Item = &'a String>) -> Verdict {
    let rule = "Ids must be unique, and up to 64 letters, digits or `_-.:`";
    let mut seen = HashSet::new();
    ids.try_for_each(|id| require(is_plain_id(id) && seen.insert(id), rule, id))
}

fn falls_short(status: Status) -> bool {
    matches!(status, Status::NotMet | Status::PartiallyMet)
}

fn statuses(gaps: &Gaps) -> HashMap<&String, Status> {
    gaps.controls.iter().map(|row| (&row.id, row.status)).collect()
}

pub(crate) fn poam(draft: &Poam, gaps: &Gaps) -> Verdict {
    short_unique_ids(draft.items.iter().map(|item| &item.id))?;
    let statuses = statuses(gaps);
    // A requirement with no control is judged directly, and its item has no control to name.
    let unmapped_gap =
        gaps.requirements.iter().any(|row| row.controls.is_empty() && falls_short(row.status));
    for item in &draft.items {
        let is_untouched = item.progress.is_empty() && item.attachments.is_empty();
        let is_open = item.status == ItemStatus::Open && is_untouched;
        require(is_open, "An agent's items are open: only a person moves one on", &item.id)?;
        let rule = "An item's controls must be those of the gap analysis";
        let controls: HashSet<_> = among(&item.controls, |id| statuses.contains_key(id), rule)?;
        let judged_short = match controls.len() {
            0 => unmapped_gap,
            _ => controls.iter().all(|id| falls_short(statuses[id])),
        };
        require(
            item.kind != ActionKind::Remediate || judged_short,
            "`remediate` is only for controls that are judged not met or partially met",
            &item.id,
        )?;
    }
    Ok(())
}

pub(crate) fn report(draft: &mut Report, gaps: &Gaps) -> Verdict {
    short_unique_ids(draft.sections.iter().map(|section| &section.id))?;
    let rule = "A report's findings and figures must be exactly those of the gap analysis";
    let (findings, approved) = (draft.findings.iter(), gaps.controls.iter());
    exactly(findings.clone().map(|row| &row.id), approved.map(|row| &row.id), rule)?;
    let statuses = statuses(gaps);
    for finding in findings {
        require(finding.status == statuses[&finding.id], rule, &finding.id)?;
    }
    let direct = gaps.direct().map(|row| Finding { id: row.key().to_string(), status: row.status });
    draft.requirements = direct.collect();
    require(draft.score == gaps.score, rule, "`score`")?;
    require(draft.frameworks == gaps.frameworks, rule, "`frameworks`")
}
