use attesta_domain::{
    AssessmentId, CommandId, Hash, Tenant, TraceId, actor::ActorKind, assessment, chain::Record,
    run,
};
use chrono::{DateTime, Utc};
use schemars::JsonSchema;
use serde::Serialize;
use serde_json::value::RawValue;

/// A stored event as a CloudEvent 1.0, in structured mode.
#[derive(Serialize, JsonSchema)]
pub struct CloudEvent<'a> {
    specversion: &'static str,
    /// The same each time that the event is delivered.
    pub id: String,
    /// The event's own stream: `/<tenant>/assessment/<id>` or `/<tenant>/agent_run/<id>`.
    source: String,
    /// `attesta.` and the `type` of the data.
    #[serde(rename = "type")]
    kind: String,
    /// The assessment.
    subject: AssessmentId,
    time: DateTime<Utc>,
    /// The event's number in its source, padded with zeros. Tool calls leave gaps in a run's.
    sequence: String,
    /// The event's hash in its source's chain.
    hash: Hash,
    prevhash: Hash,
    actor: &'a str,
    actorkind: ActorKind,
    commandid: CommandId,
    pub traceparent: String,
    datacontenttype: &'static str,
    /// Left out only when it would not fit in a NATS message.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schemars(schema_with = "data_schema")]
    pub data: Option<&'a RawValue>,
    #[serde(skip)]
    pub nats_subject: String,
}

fn data_schema(generator: &mut schemars::SchemaGenerator) -> schemars::Schema {
    let of_assessment = generator.subschema_for::<assessment::Event>();
    schemars::json_schema!({ "anyOf": [of_assessment, generator.subschema_for::<run::Event>()] })
}

impl<'a> CloudEvent<'a> {
    pub fn of(tenant: &Tenant, assessment: AssessmentId, record: &'a Record) -> Self {
        let Record { aggregate_type, event_type, metadata, sequence, .. } = record;
        let id = record.aggregate_id.rsplit('/').next().unwrap_or_default();
        Self {
            specversion: "1.0",
            id: format!("{tenant}.{id}.{sequence}"),
            source: format!("/{tenant}/{aggregate_type}/{id}"),
            kind: format!("attesta.{event_type}"),
            subject: assessment,
            time: metadata.at,
            sequence: format!("{sequence:010}"),
            hash: metadata.hash(),
            prevhash: metadata.prev,
            actor: &metadata.actor,
            actorkind: metadata.actor_kind,
            commandid: metadata.command_id,
            traceparent: traceparent(metadata.trace_id, metadata.hash()),
            datacontenttype: "application/json",
            data: Some(&record.payload),
            nats_subject: format!("attesta.events.{tenant}.{assessment}.{event_type}"),
        }
    }

    pub fn to_json(&self) -> Vec<u8> {
        serde_json::to_vec(self).expect("an event serializes")
    }
}

/// The span's id comes from a hash, so that it is the same at every delivery.
pub(super) fn traceparent(trace_id: TraceId, span: Hash) -> String {
    format!("00-{trace_id}-{}-01", &span.to_string()[..16])
}
