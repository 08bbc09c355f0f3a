//! The assessment aggregate. It reads in one order: [`events`], `fold`, `decide`, `consequences`.
//!
//! | A stage that is | on | becomes |
//! |---|---|---|
//! | waiting | its command, or its turn when automatic | running |
//! | running | its run's draft | drafted, and settled unless it has a gate |
//! | running | its run's failure | running again, or failed after the last attempt |
//! | failed | `retry` | running |
//! | drafted | enough approvals of this draft | settled |
//! | drafted | `reject` | running, with the reason as feedback |
//! | drafted or settled | `revise` | drafted, as a new version with no approval |
//! | any | a changed input | waiting, its draft, approvals and run superseded |
//!
//! The end of a run that is no longer awaited is recorded, and changes nothing else on purpose.

mod consequences;
mod decide;
mod erasure;
pub mod events;
mod fold;
mod gate;
mod permit;
mod progress;
mod reading;
mod state;

use cqrs_es::{Aggregate, event_sink::EventSink};

pub use self::{
    decide::MAX_DOCUMENTS, erasure::*, events::*, gate::Gate, permit::Act, progress::*, state::*,
};
use crate::{
    DocumentId, Hash, Refusal, RunId,
    artifact::{ArtifactKind, Tally},
    chain::Stamp,
    run::Ending,
    views::Head,
};

/// A command as the rules see it: texts have become commitments, and names have been resolved.
#[derive(Clone, Debug)]
pub enum Command {
    Create(Box<Charter>),
    AddDocuments(Vec<Upload>),
    /// Every held document, when none is named.
    Admit {
        documents: Vec<DocumentId>,
        reason: Hash,
    },
    Defer {
        documents: Vec<DocumentId>,
        reason: Hash,
    },
    SelectFrameworks(Selection),
    Start(ArtifactKind),
    Approve {
        draft: Hash,
        reason: Hash,
        tally: Tally,
    },
    /// Goes before an approval, for an earlier one at the same gate by somebody since revoked.
    Lapse {
        approver: String,
    },
    Reject {
        draft: Hash,
        reason: Hash,
    },
    Revise {
        artifact: ArtifactKind,
        seen: Option<Hash>,
        revision: Hash,
        rows: u32,
        bulk: bool,
    },
    /// Goes with a revision of the POA&M.
    Attach(Vec<Upload>),
    Retry,
    Cancel {
        reason: Hash,
    },
    Close,
    Erase(Box<Erasure>),
    /// From the retention policy alone.
    Expire(Expiry),
    /// An outside agent begins a run, and takes the stage of `drafts` if that is open to it.
    StartOutsideRun {
        agent_id: String,
        drafts: Option<ArtifactKind>,
    },
    /// From the reactor alone.
    ReportRun {
        run: RunId,
        head: Head,
        ending: Ending,
    },
}

impl Aggregate for Assessment {
    const TYPE: &'static str = "assessment";
    type Command = (Command, Stamp);
    type Event = Event;
    type Error = Refusal;
    type Services = ();

    async fn handle(
        &mut self,
        (command, stamp): Self::Command,
        _: &(),
        sink: &EventSink<Self>,
    ) -> Result<(), Refusal> {
        for event in self.decide(command, &stamp)? {
            sink.write(event, self).await;
        }
        while let Some(event) = self.next_consequence(&stamp) {
            sink.write(event, self).await;
        }
        Ok(())
    }

    fn apply(&mut self, event: Event) {
        self.fold(event);
    }
}
