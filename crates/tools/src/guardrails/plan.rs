//! The plan and the report follow from the findings, and change none.

use std::collections::{HashMap, HashSet};

use attesta_domain::{
    artifact::{ActionKind, Finding, Gaps, ItemStatus, Poam, Report, RequirementId, Status},
    row::{Findings, Key, Row},
};
use attesta_governance::is_plain_id;

use super::{Verdict, among, exactly, require};

/// Events name these ids for ever, so they cannot be prose.
fn short_unique_ids<'a>(mut ids: impl Iterator<Item = &'a String>) -> Verdict {
    let rule = "Ids must be unique, and up to 64 letters, digits or `_-.:`";
    let mut seen = HashSet::new();
    ids.try_for_each(|id| require(is_plain_id(id) && seen.insert(id), rule, id))
}

fn statuses(gaps: &Gaps) -> HashMap<&String, Status> {
    gaps.controls.iter().map(|row| (&row.id, row.status)).collect()
}

pub(crate) fn poam(draft: &Poam, gaps: &Gaps) -> Verdict {
    short_unique_ids(draft.items.iter().map(|item| &item.id))?;
    let statuses = statuses(gaps);
    let findings = Findings::new(Some(gaps));
    // An item that names nothing can only be for a requirement that people concluded by itself.
    let some_requirement_falls_short = gaps.direct().any(|row| row.status.falls_short());
    require(draft.dropped.is_empty(), "Only a person drops an item", "`dropped`")?;
    for item in &draft.items {
        let is_untouched = item.progress.is_empty()
            && item.attachments.is_empty()
            && item.merged_into.is_none()
            && !item.added;
        let is_open = item.status == ItemStatus::Open && is_untouched;
        require(is_open, "An agent's items are open: only a person moves one on", &item.id)?;
        let rule = "An item's controls must be those of the gap analysis";
        let controls: HashSet<_> = among(&item.controls, |id| statuses.contains_key(id), rule)?;
        let mut answered: Vec<_> = controls.iter().map(|id| statuses[id]).collect();
        for RequirementId { framework, id } in &item.requirements {
            let row = findings.requirement(&Key::new(Some(framework), id));
            require(row.is_some(), "An item's requirements must be those of the gap analysis", id)?;
            answered.extend(row.map(|row| row.status));
        }
        let judged_short = match answered.len() {
            0 => some_requirement_falls_short,
            _ => answered.into_iter().all(Status::falls_short),
        };
        require(
            item.kind != ActionKind::Remediate || judged_short,
            "`remediate` is only for rows that are judged not met or partially met",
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
    (draft.requirements, draft.not_evidenced) = (direct.collect(), gaps.lacking_evidence());
    require(draft.score == gaps.score, rule, "`score`")?;
    require(draft.frameworks == gaps.frameworks, rule, "`frameworks`")
}
