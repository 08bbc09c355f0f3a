//! Format 1 wrote each draft under `artifacts/` as releases up to 0.2.0 read it.

use attesta_domain::artifact::{Artifact, Decision, Draft, RequirementRow};

/// Whether `stated` says what `draft` does, as far as that format says it.
pub(super) fn agrees(stated: Draft, mut draft: Draft) -> serde_json::Result<bool> {
    // Work after the close was laid into the plan itself.
    if let Artifact::Poam(plan) = &mut draft.body {
        for item in &mut plan.items {
            let mut now = item.current().into_owned();
            for progress in std::mem::take(&mut now.progress) {
                now.milestones.iter_mut().for_each(|it| it.due = it.due.min(progress.due));
                now.decision = Some(progress.decision);
            }
            *item = now;
        }
    }
    // Reading it back drops all that is worked out on reading, such as each row's mark.
    let draft = serde_json::from_value(serde_json::to_value(draft)?)?;
    Ok(levelled(stated) == levelled(draft))
}

/// Without what the format had no place for.
fn levelled(mut draft: Draft) -> Draft {
    fn unnumber<'a>(decisions: impl Iterator<Item = &'a mut Decision>) {
        decisions.for_each(|decision| decision.revision = 0);
    }
    match &mut draft.body {
        Artifact::Documents(it) => {
            unnumber(it.documents.iter_mut().flat_map(|it| &mut it.decision))
        }
        Artifact::Soa(it) => unnumber(it.requirements.iter_mut().flat_map(|it| &mut it.decision)),
        Artifact::Maturity(it) => unnumber(it.controls.iter_mut().flat_map(|it| &mut it.decision)),
        Artifact::Poam(it) => unnumber(it.items.iter_mut().flat_map(|it| &mut it.decision)),
        Artifact::Report(it) => unnumber(it.sections.iter_mut().flat_map(|it| &mut it.decision)),
        Artifact::Gaps(gaps) => {
            for row in &mut gaps.controls {
                unnumber(row.decision.iter_mut().chain(&mut row.notes));
                // A person's quote could turn "not evidenced" into "requires validation" here.
                row.proposed = row.proposed.filter(|status| status.is_judged());
            }
            for RequirementRow { finding: row, .. } in &mut gaps.requirements {
                unnumber(row.decision.iter_mut());
                (row.provider, row.proposed) = (None, None);
            }
        }
        Artifact::Coverage(_) | Artifact::Mappings(_) | Artifact::Evidence(_) => {}
    }
    draft
}
