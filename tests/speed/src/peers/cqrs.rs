//! cqrs-es and postgres-es as they ship, called in process.

use anyhow::Result;
use cqrs_es::{Aggregate, DomainEvent, event_sink::EventSink};
use postgres_es::{default_postgress_pool, postgres_cqrs};
use serde::{Deserialize, Serialize};

use crate::measure::{Load, Sample, Stopwatch};

pub const SCHEMA: &str = "CREATE TABLE events (aggregate_type text NOT NULL, aggregate_id text NOT NULL, \
    sequence bigint NOT NULL, event_type text NOT NULL, event_version text NOT NULL, payload json NOT NULL, \
    metadata json NOT NULL, PRIMARY KEY (aggregate_type, aggregate_id, sequence))";

#[derive(Default, Serialize, Deserialize)]
struct Tally(u64);

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct Noted {
    text: String,
}

impl DomainEvent for Noted {
    fn event_type(&self) -> String {
        "noted".into()
    }

    fn event_version(&self) -> String {
        "1".into()
    }
}

impl Aggregate for Tally {
    const TYPE: &'static str = "tally";
    type Command = String;
    type Event = Noted;
    type Error = std::convert::Infallible;
    type Services = ();

    async fn handle(
        &mut self,
        text: String,
        _: &(),
        sink: &EventSink<Self>,
    ) -> Result<(), Self::Error> {
        sink.write(Noted { text }, self).await;
        Ok(())
    }

    fn apply(&mut self, _: Noted) {
        self.0 += 1;
    }
}

/// Each lane sends its commands to a new stream of its own.
pub async fn commands(url: &str, postmaster: u32, load: Load) -> Result<Sample> {
    let pool = default_postgress_pool(url).await;
    let framework = std::sync::Arc::new(postgres_cqrs::<Tally>(pool.clone(), vec![], ()));
    let mut streams: Vec<_> = (0..load.at_once).map(|_| uuid::Uuid::new_v4().to_string()).collect();
    let watch = Stopwatch::start();
    // Spawned, so that it has every core, as it would in a server.
    let execute = async |stream: &mut String, turn| {
        let (framework, stream) = (framework.clone(), stream.clone());
        Ok(tokio::spawn(async move { framework.execute(&stream, format!("{turn:.>400}")).await })
            .await??)
    };
    let sample = watch.stop(load.drive(&mut streams, execute).await?, 1, &[postmaster]);
    pool.close().await;
    Ok(sample)
}
