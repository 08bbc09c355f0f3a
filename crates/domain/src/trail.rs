//! A tenant's audit stream, for refusals that have no other stream to go to.

use cqrs_es::{Aggregate, event_sink::EventSink};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::{Refusal, RunId, run::ToolCall};

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct AuditTrail {}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema, strum::IntoStaticStr)]
#[serde(tag = "type", rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
#[schemars(rename = "AuditEvent")]
pub enum Event {
    /// The run had ended, or another worker had taken it over.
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
    /// What has been refused is a fact already, so there is nothing to decide.
    type Command = Event;
    type Event = Event;
    type Error = Refusal;
    type Services = ();

    async fn handle(&mut self, fact: Event, _: &(), sink: &EventSink<Self>) -> Result<(), Refusal> {
        sink.write(fact, self).await;
        Ok(())
    }

    fn apply(&mut self, _: Event) {}
}
