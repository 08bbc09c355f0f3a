use std::fmt;

use attesta_domain::chain::Record;
use schemars::JsonSchema;
use serde::Serialize;

#[derive(Clone, Debug, thiserror::Error)]
pub enum Error {
    /// The history is not what was written.
    #[error("the history is not intact: {0}")]
    Fault(Fault),
    /// Nothing could be checked, or what was asked for is not there.
    #[error("{0}")]
    Unusable(String),
}

pub type Result<T, E = Error> = std::result::Result<T, E>;

/// The first thing that is wrong with a history.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, JsonSchema)]
pub struct Fault {
    /// Nothing, when the fault is in no one event, as with a file of the bundle.
    pub event: Option<Place>,
    pub problem: String,
}

/// Where an event stands.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[schemars(rename = "EventPlace")]
pub struct Place {
    pub aggregate_type: String,
    pub aggregate_id: String,
    pub sequence: u64,
    /// Nothing, when the event is missing or unreadable.
    pub event_type: Option<String>,
}

impl Place {
    pub fn new(aggregate_type: &str, aggregate_id: &str, sequence: u64) -> Self {
        let (aggregate_type, aggregate_id) = (aggregate_type.into(), aggregate_id.into());
        Self { aggregate_type, aggregate_id, sequence, event_type: None }
    }

    pub(crate) fn of(record: &Record) -> Self {
        let place = Self::new(&record.aggregate_type, &record.aggregate_id, record.sequence);
        Self { event_type: Some(record.event_type.clone()), ..place }
    }

    pub fn fault(&self, problem: impl ToString) -> Error {
        Error::Fault(Fault { event: Some(self.clone()), problem: problem.to_string() })
    }
}

impl Error {
    /// A fault that is in no one event.
    pub fn fault(problem: impl ToString) -> Self {
        Self::Fault(Fault { event: None, problem: problem.to_string() })
    }

    pub fn unusable(cause: impl ToString) -> Self {
        Self::Unusable(cause.to_string())
    }
}

impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(Place { aggregate_type, aggregate_id, sequence, event_type }) = &self.event {
            let kind = event_type.as_ref().map(|kind| format!(" ({kind})")).unwrap_or_default();
            write!(f, "event {sequence}{kind} of {aggregate_type} {aggregate_id}: ")?;
        }
        f.write_str(&self.problem)
    }
}
