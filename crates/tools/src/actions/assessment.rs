//! The tools that read the assessment or write on the run.

use std::sync::Arc;

use attesta_domain::{
    Source,
    artifact::Draft,
    tools::{CreateApproval, ReadArtifact, ReadState, Recorded, State, WriteValidation},
};
use attesta_governance::Denial;

use super::{Call, Done, Handler};
use crate::refusal::Refusal;

impl Handler for ReadState {
    async fn run(self, call: &Call<'_>) -> Result<Done<State>, Refusal> {
        Ok(Done::new(call.host.state().await?, [Source::Assessment]))
    }
}

impl Handler for ReadArtifact {
    async fn run(self, call: &Call<'_>) -> Result<Done<Draft>, Refusal> {
        let Self { artifact, version } = self;
        let draft = call.host.draft(artifact, version).await?.ok_or_else(|| {
            let version = version.map(|it| format!(" version {it}")).unwrap_or_default();
            Refusal::invalid(format!(
                "The assessment has no `{artifact}`{version}; `assessment_state_read` lists what it has"
            ))
        })?;
        Ok(Done::new(Arc::unwrap_or_clone(draft), [Source::Artifact(artifact)]))
    }
}

/// The call's own record, with its input, is the result on the run.
impl Handler for WriteValidation {
    async fn run(self, _: &Call<'_>) -> Result<Done<Recorded>, Refusal> {
        if self.check.trim().is_empty() {
            return Err(Refusal::invalid("`check` must name what was checked"));
        }
        Ok(Done::new(Recorded { recorded: true }, []))
    }
}

/// The policy refuses this first. Even past it, there is nothing here that could approve.
impl Handler for CreateApproval {
    async fn run(self, _: &Call<'_>) -> Result<Done<Recorded>, Refusal> {
        Err(Denial::AgentsNeverApprove.into())
    }
}
