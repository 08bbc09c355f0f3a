//! The figures that people approved and that reports print, computed again from the rows.

use attesta_domain::{
    artifact::{Artifact, ArtifactKind, Draft, Gaps, Report, Tally},
    assessment::{Assessment, Version},
    content::Shelf,
    row::Row,
};

use super::{
    CheckedApproval,
    rules::{Approved, Decision},
};
use crate::{Error, Result, Source, source::shelf};

/// Any version of any artifact.
pub(super) struct Drafts<'a, S> {
    pub state: &'a Assessment,
    /// Checked already.
    pub current: &'a Shelf,
    pub source: &'a mut S,
}

impl<S: Source> Drafts<'_, S> {
    fn get(&mut self, version: &Version) -> Result<Draft> {
        let stage = &self.state.stages[&version.id.artifact];
        let parts = stage.parts(version);
        let draft = match parts.iter().all(|hash| self.current.0.contains_key(hash)) {
            true => stage.draft(version, self.current),
            false => stage.draft(version, &shelf(self.source, &parts)?),
        };
        draft.map_err(Error::fault)
    }

    pub fn check_approval(
        &mut self,
        decision: &Decision,
        signature_checked: bool,
    ) -> Result<Option<CheckedApproval>> {
        let Some(Approved { approval, version, gaps, .. }) = &decision.approval else {
            return Ok(None);
        };
        let body = self.get(version)?.body;
        let tally = if approval.tally.stale.is_some() { body.tally() } else { first_tally(&body) };
        // An older approval counts as unjudged what people concluded as not evidenced.
        let older =
            Tally { unjudged: tally.unjudged + tally.not_evidenced, not_evidenced: 0, ..tally };
        if ![tally, older].contains(&approval.tally) {
            return Err(decision
                .place
                .fault("its count of unjudged rows is not that of the draft"));
        }
        if let Some(problem) = self.wrong_figures(&body, gaps.as_ref())? {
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
            stands: self.state.standing_approvals().any(|standing| standing == approval),
        }))
    }

    /// An export prints the current drafts, approved or not.
    pub fn check_current(&mut self) -> Result<()> {
        let state = self.state;
        let gaps = state.current(ArtifactKind::Gaps);
        let scored = [ArtifactKind::Gaps, ArtifactKind::Maturity, ArtifactKind::Report];
        for version in
            scored.iter().filter_map(|kind| state.current(*kind)).filter(|it| !it.approved)
        {
            let body = self.get(version)?.body;
            if let Some(problem) = self.wrong_figures(&body, gaps)? {
                return Err(Error::fault(problem));
            }
        }
        Ok(())
    }

    fn wrong_figures(&mut self, body: &Artifact, gaps: Option<&Version>) -> Result<Option<String>> {
        let is_right = match body {
            Artifact::Gaps(stated) => *stated == rescored(stated.clone()),
            Artifact::Maturity(stated) => {
                let mut summed = stated.clone();
                summed.summarise();
                let totals = |it: &attesta_domain::artifact::Maturity| {
                    it.domains.iter().fold([0; 3], |[rated, levels, targets], domain| {
                        [
                            rated + domain.rated,
                            levels + domain.level_sum,
                            targets + domain.target_sum,
                        ]
                    })
                };
                totals(stated) == totals(&summed)
            }
            Artifact::Report(report) => match gaps.map(|it| self.get(it)).transpose()? {
                Some(gaps) => {
                    gaps.typed().is_some_and(|gaps| follows(report, &rescored(gaps.body)))
                }
                None => false,
            },
            _ => true,
        };
        Ok((!is_right)
            .then(|| format!("the figures of the {} do not follow from the rows", body.kind())))
    }
}

/// As releases up to 0.2.0 counted, whose approvals have no count of stale rows.
fn first_tally(body: &Artifact) -> Tally {
    match body {
        Artifact::Gaps(gaps) => {
            Tally::of(gaps.controls.iter().map(|row| row.unjudged() && row.decision.is_none()))
        }
        other => Tally { stale: None, ..other.tally() },
    }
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
    let direct = gaps.direct().map(|row| row.status);
    stated == found
        && [0, gaps.lacking_evidence()].contains(&report.not_evidenced)
        // A report from 0.2.0 lists none.
        && (report.requirements.is_empty() || direct.eq(report.requirements.iter().map(|it| it.status)))
        && report.score == gaps.score
        && report.frameworks.len() == gaps.frameworks.len()
        && gaps.frameworks.iter().all(|score| report.frameworks.contains(score))
}
