//! A log record as one flat JSON object. tracing-subscriber's own format checks each of a record's
//! hundreds of fragments for UTF-8, which comes to a twentieth of a durable step.

use std::{fmt, io::Write};

use chrono::{SecondsFormat, Utc};
use serde::Serialize;
use tracing::{
    Event, Subscriber,
    field::{Field, Visit},
};
use tracing_subscriber::{
    fmt::{FmtContext, FormatEvent, FormatFields, format::Writer},
    registry::LookupSpan,
};

/// A field cannot hold an object, so this one comes as JSON text.
const ALREADY_JSON: &str = "limits_applied";

pub struct JsonLines;

impl<S, N> FormatEvent<S, N> for JsonLines
where
    S: Subscriber + for<'a> LookupSpan<'a>,
    N: for<'a> FormatFields<'a> + 'static,
{
    fn format_event(&self, _: &FmtContext<S, N>, mut out: Writer, event: &Event) -> fmt::Result {
        let mut line = Line(Vec::with_capacity(1024));
        line.add("timestamp", Utc::now().to_rfc3339_opts(SecondsFormat::Micros, true));
        line.add("level", event.metadata().level().as_str());
        event.record(&mut line);
        line.add("target", event.metadata().target());
        line.0.extend(b"}\n");
        out.write_str(str::from_utf8(&line.0).map_err(|_| fmt::Error)?)
    }
}

struct Line(Vec<u8>);

impl Line {
    /// Names are the code's own identifiers, and need no escaping.
    fn name(&mut self, name: &str) {
        let lead = if self.0.is_empty() { "{\"" } else { ",\"" };
        [lead, name, "\":"].iter().for_each(|part| self.0.extend(part.as_bytes()));
    }

    fn add(&mut self, name: &str, value: impl Serialize) {
        self.name(name);
        serde_json::to_writer(&mut self.0, &value).expect("text and numbers serialize");
    }
}

macro_rules! as_they_are {
    ($($method:ident: $type:ty),*) => {$(
        fn $method(&mut self, field: &Field, value: $type) {
            self.add(field.name(), value);
        }
    )*};
}

impl Visit for Line {
    as_they_are!(record_str: &str, record_u64: u64, record_i64: i64, record_f64: f64, record_bool: bool);

    fn record_debug(&mut self, field: &Field, value: &dyn fmt::Debug) {
        if field.name() == ALREADY_JSON {
            self.name(ALREADY_JSON);
            write!(self.0, "{value:?}").expect("a vector takes any bytes");
        } else {
            self.add(field.name(), format_args!("{value:?}"));
        }
    }
}
