//! A tenant's audit stream, for refusals that have no other stream to go to.

use std::collections::BTreeMap;

use cqrs_es::{Aggregate, event_sink::EventSink};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::{Refusal, RunId, run::ToolCall};

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct AuditTrail {
    late_calls: BTreeMap<RunId, u32>,
}

/// An agent that goes on calling after its run must not fill a record that is kept for ever.
const LATE_CALLS_KEPT: u32 = 20;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema, strum::IntoStaticStr)]
#[serde(tag = "type", rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
#[schemars(rename = "AuditEvent")]
pub enum Event {
    /// The run had ended, or another worker had taken it over. A call that began in time has its
    /// number and its true outcome here, and only its answer was refused. Any other is number 0.
    LateCallRefused {
        run: RunId,
        #[serde(flatten)]
        call: ToolCall,
    },
}

crate::chain::domain_event!(Event);

impl AuditTrail {
    /// Each tenant has one, under this id.
    pub const ID: &str = "audit";
}

impl Aggregate for AuditTrail {
    const TYPE: &'static str = "audit";
    /// What has been refused is a fact already, so all there is to decide is whether to keep it.
    type Command = Event;
    type Event = Event;
    type Error = Refusal;
    type Services = ();

    async fn handle(&mut self, fact: Event, _: &(), sink: &EventSink<Self>) -> Result<(), Refusal> {
        let Event::LateCallRefused { run, .. } = &fact;
        if self.late_calls.get(run).is_none_or(|calls| *calls < LATE_CALLS_KEPT) {
            sink.write(fact, self).await;
        }
        Ok(())
    }

    fn apply(&mut self, Event::LateCallRefused { run, .. }: Event) {
        *self.late_calls.entry(run).or_default() += 1;
    }
}
