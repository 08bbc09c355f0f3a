//! Reading many streams at once, so that a damaged one costs no other.

use std::{collections::BTreeMap, fmt, panic::AssertUnwindSafe};

use futures::FutureExt;

use crate::{Result, Span, StoreError};

/// A stream that cannot be read.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Damage {
    pub aggregate_type: String,
    pub stream: String,
    pub cause: String,
}

impl fmt::Display for Damage {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "{} {}: {}", self.aggregate_type, self.stream, self.cause)
    }
}

impl Damage {
    pub(crate) fn is_of(&self, aggregate_type: &str, stream: &str) -> bool {
        self.aggregate_type == aggregate_type && self.stream == stream
    }

    pub fn log(&self) {
        let Self { aggregate_type, stream, cause } = self;
        tracing::error!(aggregate_type, stream, cause, "passed over a damaged stream");
    }
}

/// Reads all the spans together. If that meets damage, it reads them stream by stream, and gives
/// what the sound ones gave.
pub async fn around_damage<T, F>(
    spans: &[Span],
    read: impl Fn(Vec<Span>) -> F,
) -> Result<(Vec<T>, Vec<Damage>)>
where
    F: Future<Output = Result<Vec<T>>>,
{
    // An aggregate trusts its events to come in an order that its rules allow.
    let read = |spans| {
        let senseless = |_| Err(StoreError::Corrupt("its events make no sense".into()));
        AssertUnwindSafe(read(spans)).catch_unwind().map(move |it| it.unwrap_or_else(senseless))
    };
    match read(spans.to_vec()).await {
        Err(StoreError::Corrupt(_) | StoreError::BadContent(_)) => {}
        outcome => return Ok((outcome?, Vec::new())),
    }
    let mut streams = BTreeMap::<_, Vec<_>>::new();
    for span in spans {
        let stream = (span.aggregate_type.clone(), span.stream.clone());
        streams.entry(stream).or_default().push(span.clone());
    }
    let (mut sound, mut damaged) = (Vec::new(), Vec::new());
    for ((aggregate_type, stream), spans) in streams {
        let cause = match read(spans).await {
            Err(StoreError::Corrupt(cause)) => cause.replace(&format!(" of {stream}"), ""),
            Err(StoreError::BadContent(cause)) => cause.to_string(),
            outcome => {
                sound.extend(outcome?);
                continue;
            }
        };
        damaged.push(Damage { aggregate_type, stream, cause });
    }
    Ok((sound, damaged))
}
