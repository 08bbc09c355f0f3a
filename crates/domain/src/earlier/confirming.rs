//! Making an earlier assessment's decisions one's own, in bulk.

use super::Previous;
use crate::{
    artifact::{Applicability, Artifact, Decision, Draft, Status},
    revision::{Edits, GapEdit, MaturityEdit, SoaEdit},
    wire::Revise,
};

impl<T> Previous<T> {
    pub fn is_unchanged(&self) -> bool {
        !self.control_changed && !self.documents_changed
    }

    fn confirmed(&self, reason: &str) -> String {
        format!("{} ({reason})", self.reason)
    }
}

impl Draft {
    /// Confirms each earlier decision that nobody has reviewed, where neither the control nor its
    /// documents have changed. Nothing, when there is none.
    pub fn confirmation(&self, reason: &str) -> Option<Revise> {
        let edits = self.body.confirmations(reason).filter(|edits| !edits.ids().is_empty())?;
        Some(Revise { bulk: true, draft: Some(self.draft.to_string()), ..Revise::new(edits) })
    }
}

impl Artifact {
    fn confirmations(&self, reason: &str) -> Option<Edits> {
        fn open<'a, T>(
            previous: &'a Option<Previous<T>>,
            decision: &Option<Decision>,
        ) -> Option<&'a Previous<T>> {
            previous.as_ref().filter(|previous| previous.is_unchanged() && decision.is_none())
        }
        Some(match self {
            Self::Soa(body) => Edits::Soa(
                (body.requirements.iter())
                    .filter_map(|row| {
                        let then: &Previous<Applicability> = open(&row.previous, &row.decision)?;
                        let (id, framework) = (row.id.clone(), Some(row.framework.clone()));
                        Some(SoaEdit {
                            id,
                            framework,
                            reason: then.confirmed(reason),
                            applicability: Some(then.value),
                        })
                    })
                    .collect(),
            ),
            Self::Gaps(body) => Edits::Gaps(
                (body.controls.iter().filter(|row| !row.excluded))
                    .filter_map(|row| {
                        let then: &Previous<Status> = open(&row.previous, &row.decision)?;
                        let (id, status, provider) =
                            (row.id.clone(), Some(then.value), then.provider.clone());
                        Some(GapEdit {
                            id,
                            reason: then.confirmed(reason),
                            status,
                            provider,
                            ..Default::default()
                        })
                    })
                    .collect(),
            ),
            // A control that nobody has judged this time stays unrated.
            Self::Maturity(body) => Edits::Maturity(
                (body.controls.iter().filter(|row| row.level.is_some()))
                    .filter_map(|row| {
                        let then = open(&row.previous, &row.decision)?;
                        Some(MaturityEdit {
                            id: row.id.clone(),
                            reason: then.confirmed(reason),
                            level: Some(then.value),
                            target: None,
                        })
                    })
                    .collect(),
            ),
            _ => return None,
        })
    }
}
