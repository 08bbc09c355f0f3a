//! The figures that people approved and that reports print, computed again from the rows.

use attesta_domain::{
    artifact::{Artifact, ArtifactKind, Gaps, Report},
    assessment::{Assessment, Version},
};

use super::{
    CheckedApproval,
    rules::{Approved, Decision},
};
use crate::{Error, Result, Source, replay::draft};

pub(super) fn check_approval(
    decision: &Decision,
    signature_checked: bool,
    state: &Assessment,
    source: &mut impl Source,
) -> Result<Option<CheckedApproval>> {
    let Some(Approved { approval, version, gaps, .. }) = &decision.approval else {
        return Ok(None);
    };
    let body = draft(state, version, source)?.body;
    if body.tally() != approval.tally {
        return Err(decision.place.fault("its count of unjudged rows is not that of the draft"));
    }
    if let Some(problem) = wrong_figures(&body, gaps.as_ref(), state, source)? {
        return Err(decision.place.fault(problem));
    }
    Ok(Some(CheckedApproval {
        sequence: decision.place.sequence,
        gate: approval.draft.artifact,
        version: approval.draft.version,
        draft: approval.draft.draft,
        by: approval.by.name.clone(),
        at: approval.at,
        method: approval.by.method,
        signature_checked,
        stands: state.standing_approvals().any(|standing| standing == approval),
    }))
}

/// An export prints the current drafts, approved or not.
pub(super) fn check_current(state: &Assessment, source: &mut impl Source) -> Result<()> {
    let gaps = state.current(ArtifactKind::Gaps);
    let scored = [ArtifactKind::Gaps, ArtifactKind::Maturity, ArtifactKind::Report];
    for version in scored.iter().filter_map(|kind| state.current(*kind)).filter(|it| !it.approved) {
        let body = draft(state, version, source)?.body;
        if let Some(problem) = wrong_figures(&body, gaps, state, source)? {
            return Err(Error::fault(problem));
        }
    }
    Ok(())
}

fn wrong_figures(
    body: &Artifact,
    gaps: Option<&Version>,
    state: &Assessment,
    source: &mut impl Source,
) -> Result<Option<String>> {
    let is_right = match body {
        Artifact::Gaps(stated) => *stated == rescored(stated.clone()),
        Artifact::Maturity(stated) => {
            let mut summed = stated.clone();
            summed.summarise();
            let totals = |it: &attesta_domain::artifact::Maturity| {
                it.domains.iter().fold([0; 3], |[rated, levels, targets], domain| {
                    [rated + domain.rated, levels + domain.level_sum, targets + domain.target_sum]
                })
            };
            totals(stated) == totals(&summed)
        }
        Artifact::Report(report) => match gaps.map(|it| draft(state, it, source)).transpose()? {
            Some(gaps) => gaps.typed().is_some_and(|gaps| follows(report, &rescored(gaps.body))),
            None => false,
        },
        _ => true,
    };
    Ok((!is_right)
        .then(|| format!("the figures of the {} do not follow from the rows", body.kind())))
}

fn rescored(mut gaps: Gaps) -> Gaps {
    gaps.rescore();
    gaps
}

fn follows(report: &Report, gaps: &Gaps) -> bool {
    let mut stated: Vec<_> = report.findings.iter().map(|row| (&row.id, row.status)).collect();
    let mut found: Vec<_> = gaps.controls.iter().map(|row| (&row.id, row.status)).collect();
    stated.sort();
    found.sort();
    stated == found
        && report.score == gaps.score
        && report.frameworks.len() == gaps.frameworks.len()
        && gaps.frameworks.iter().all(|score| report.frameworks.contains(score))
}
