//! What the gateway needs from the engine, for one run.

use std::{collections::BTreeSet, sync::Arc};

use async_trait::async_trait;
use attesta_catalog::Catalog;
use attesta_domain::{
    Hash, RunId, Salt, Source,
    artifact::{Artifact, ArtifactKind, Draft},
    catalog::Framework,
    chain::Stamp,
    run::{Intent, ToolCall},
    tools::{CallStatus, Context, Risk, State, ToolError},
    views::ToolCallView,
};
use attesta_knowledge::Library;
use serde_json::Value;

/// Who is calling, as the engine knows it from the run and never from the call.
#[derive(Clone, Debug)]
pub struct Caller {
    pub run: RunId,
    pub agent_id: String,
    /// The principal on whose command the run was requested.
    pub user_id: String,
    /// The artifact that the assessment awaits from this run, if any.
    pub stage: Option<ArtifactKind>,
    /// With no `framework_id`.
    pub context: Context,
}

/// Every read is already scoped to the run's own tenant and assessment.
#[async_trait]
pub trait Host: Send + Sync {
    fn caller(&self) -> &Caller;

    async fn state(&self) -> Result<State, ToolError>;

    /// The current version, unless `version` names another.
    async fn draft(
        &self,
        kind: ArtifactKind,
        version: Option<u32>,
    ) -> Result<Option<Arc<Draft>>, ToolError>;

    async fn catalog(&self) -> Result<Arc<Catalog>, ToolError>;

    /// The chosen frameworks, as they were resolved when they were chosen.
    async fn frameworks(&self) -> Result<Arc<Vec<Framework>>, ToolError>;

    async fn library(&self) -> Result<Arc<Library>, ToolError>;

    /// Everything that the run's successful calls have read so far.
    async fn sources_read(&self) -> Result<BTreeSet<Source>, ToolError>;

    /// An outside run's successful calls, oldest first, after those of the interrupted runs whose
    /// work it goes on with.
    async fn earlier_calls(&self) -> Result<Vec<Earlier>, ToolError> {
        Ok(Vec::new())
    }

    /// Nothing, once the call's payload has been erased or has expired.
    async fn exchanged(&self, _: &Earlier) -> Result<Option<Exchanged>, ToolError> {
        Ok(None)
    }

    /// Makes it durable that a call is about to act outside. Unless this succeeds, it must not.
    async fn begin(&self, call: CallRecord) -> Result<Begun, ToolError>;

    /// Makes the call durable. It fails, and the call's output is withheld, when the run has ended
    /// or another worker has taken it over.
    async fn record(&self, call: CallRecord) -> Result<ToolCallView, ToolError>;
}

/// One call, allowed or not. `tool`, `action` and the error's reason go into an event, which is
/// never erased, so they hold no document text and none of the caller's prose.
#[derive(Debug)]
pub struct CallRecord {
    pub tool: String,
    pub action: String,
    pub risk: Risk,
    pub status: CallStatus,
    pub error: Option<ToolError>,
    pub duration_us: u64,
    pub policy_hash: Hash,
    /// Redacted JSON. The host stores both as erasable content, under salted hashes.
    pub input: Vec<u8>,
    pub output: Option<Vec<u8>>,
    pub sources: Vec<Source>,
    /// A draft that passed the guardrails, and replaces any that the run staged before.
    pub staged: Option<Artifact>,
    /// What this is the outcome of, if the call acted outside.
    pub begun: Option<Box<Begun>>,
}

/// A call that is on the record.
#[derive(Debug)]
pub struct Earlier {
    pub run: RunId,
    /// Of its event.
    pub sequence: u64,
    pub call: ToolCall,
}

#[derive(Debug)]
pub struct Exchanged {
    pub input: Value,
    pub output: Value,
}

/// A call whose intent is on the record.
#[derive(Debug)]
pub struct Begun {
    pub intent: Intent,
    pub stamp: Stamp,
    /// Of the intent's `input_hash`.
    pub salt: Salt,
}
