//! The live store as a source for verification, read past every cache.

use std::{
    collections::HashMap,
    io::{Seek, Write},
    sync::Arc,
};

use attesta_audit::{self as audit, Entry, Kept, Place, Reread, Source, Trust, Verification};
use attesta_domain::{
    AssessmentId, Hash, Refusal, RunId, Tenant,
    assessment::Assessment,
    chain::{Record, stream_id},
    content::Content,
    directory::Directory,
    run::AgentRun,
    seal::{Occasion, Seal},
};
use attesta_store::{Store, StoreError, erasure::Unreadable};
use cqrs_es::Aggregate;
use tokio::{runtime::Handle, sync::mpsc};

use crate::{
    Result, Session,
    engine::{blocking, now},
    view::Rereader,
};

const EVENTS_AT_ONCE: u64 = 2000;

impl Session {
    /// Checks the assessment's history as the database has it, tool payloads included.
    pub async fn verify(&self, id: AssessmentId, trust: &Trust) -> Result<Verification> {
        let trust = trust.clone();
        let verify = move |live: &mut Live| audit::verify(live, &trust);
        self.with_live(id, verify, |found| found.intact).await
    }

    /// Writes the bundle, unless the history is not intact: the code is then `HISTORY_NOT_INTACT`.
    pub async fn bundle<W: Write + Seek + Send + 'static>(
        &self,
        id: AssessmentId,
        out: W,
    ) -> Result<(W, Verification)> {
        let key = self.engine.sealing_key().await?;
        let write = move |live: &mut Live| audit::write_bundle(live, &key, now(), out);
        self.with_live(id, write, |_| true).await
    }

    async fn with_live<T: Send + 'static>(
        &self,
        id: AssessmentId,
        read: impl FnOnce(&mut Live) -> audit::Result<T> + Send + 'static,
        has_passed: impl Fn(&T) -> bool,
    ) -> Result<T> {
        self.require_reader()?;
        let (store, tenant) = (self.engine.store.clone(), self.tenant.clone());
        let (last, runs, seals) = loop {
            let (last, runs) = store.extent(&tenant, id).await?;
            let seals = store.seals(&tenant, id).await?;
            if store.extent(&tenant, id).await?.0 == last {
                break (last, runs, seals);
            }
        };
        if last == 0 && seals.is_empty() {
            return Err(Refusal::NotFound("assessment").into());
        }
        let extent = Extent { store, tenant, id, last, runs };
        let reader = Arc::new(Rereader(self.engine.settings.reader.clone()));
        let mut live = Live { extent, seals, reader, runtime: Handle::current(), failure: None };
        let (outcome, Live { extent, failure, .. }) = blocking(|| (read(&mut live), live)).await;
        if let Some(failure) = failure {
            return Err(failure.into());
        }
        if !outcome.as_ref().is_ok_and(has_passed) && extent.was_erased_from().await? {
            let cause = "something was erased while the history was being read; try again";
            return Err(StoreError::Unavailable(cause.into()).into());
        }
        Ok(outcome?)
    }
}

/// The assessment up to one event, with the runs that it had requested by then.
#[derive(Clone)]
struct Extent {
    store: Store,
    tenant: Tenant,
    id: AssessmentId,
    last: u64,
    runs: u32,
}

type Page = Vec<audit::Result<Entry>>;

impl Extent {
    async fn was_erased_from(&self) -> Result<bool, StoreError> {
        let seals = self.store.seals(&self.tenant, self.id).await?;
        let (last, _) = self.store.extent(&self.tenant, self.id).await?;
        Ok(seals.iter().flatten().any(|seal| {
            seal.occasion == Occasion::Erasure
                && (self.last + 1..=last).contains(&seal.head.sequence)
        }))
    }

    /// Reads ahead of the verifier, until it has had all or wants no more.
    async fn send(self, pages: mpsc::Sender<Page>) -> Result<(), StoreError> {
        let stream = |id: &dyn std::fmt::Display| stream_id(&self.tenant, id);
        let runs = (1..=self.runs).map(|ordinal| RunId::nth(self.id, ordinal));
        let streams: Vec<_> = [(Directory::TYPE, stream(&Directory::ID), None, u64::MAX)]
            .into_iter()
            .chain(runs.map(|run| (AgentRun::TYPE, stream(&run), Some(run), u64::MAX)))
            .chain([(Assessment::TYPE, stream(&self.id), None, self.last)])
            .collect();
        for (kind, stream, run, last) in streams {
            // A bounded range keeps each page cheap whatever the planner knows. Once a page is short,
            // the range is opened, so that no row can hide beyond a gap.
            let (mut first, mut reach) = (0_u64, EVENTS_AT_ONCE);
            loop {
                let range = first..=last.min(first.saturating_add(reach));
                let rows = self.store.stored_records(kind, &stream, range, EVENTS_AT_ONCE).await?;
                let sequences: Vec<_> = rows.iter().map(sequence_of).collect();
                if rows.is_empty() && reach == u64::MAX {
                    break;
                }
                first = sequences.last().map_or(first, |sequence| sequence + 1);
                reach = if rows.len() as u64 == EVENTS_AT_ONCE { EVENTS_AT_ONCE } else { u64::MAX };
                let mut payloads = self.payloads(run, &sequences).await?;
                let entry = |row: Result<Record, Unreadable>| {
                    let record = row.map_err(|bad| unreadable(kind, &stream, "it", &bad))?;
                    let payload = payloads.remove(&record.sequence).unwrap_or(Kept::Missing);
                    Ok(Entry { record, payload })
                };
                if pages.send(rows.into_iter().map(entry).collect()).await.is_err() {
                    return Ok(());
                }
            }
        }
        Ok(())
    }

    async fn payloads(
        &self,
        run: Option<RunId>,
        sequences: &[u64],
    ) -> Result<HashMap<u64, Kept>, StoreError> {
        let mut kept = HashMap::new();
        let (Some(run), Some(first), Some(last)) = (run, sequences.first(), sequences.last())
        else {
            return Ok(kept);
        };
        for lot in self.store.payload_lots(&self.tenant, run, *first..=*last).await? {
            let page = self.store.payloads(&self.tenant, run, lot).await?;
            kept.extend(page.iter().map(|(sequence, it)| {
                (*sequence, Kept::Stored { input: it.input_hash(), output: it.output_hash() })
            }));
        }
        Ok(kept)
    }
}

fn sequence_of(row: &Result<Record, Unreadable>) -> u64 {
    row.as_ref().map_or_else(|bad| bad.sequence, |record| record.sequence)
}

fn unreadable(kind: &str, stream: &str, what: &str, bad: &Unreadable) -> audit::Error {
    Place::new(kind, stream, bad.sequence).fault(format!("{what} is unreadable: {}", bad.cause))
}

/// For a blocking thread.
struct Live {
    extent: Extent,
    seals: Vec<Result<Seal, Unreadable>>,
    reader: Arc<Rereader>,
    runtime: Handle,
    /// Why the database could not be read, which says nothing of the history.
    failure: Option<StoreError>,
}

impl Live {
    fn failed(&mut self, error: StoreError) -> audit::Error {
        match error {
            StoreError::Corrupt(_) => audit::Error::fault(error),
            _ => audit::Error::unusable(self.failure.insert(error)),
        }
    }
}

impl Source for Live {
    fn subject(&self) -> (Tenant, AssessmentId) {
        (self.extent.tenant.clone(), self.extent.id)
    }

    fn seals(&mut self) -> audit::Result<Vec<Seal>> {
        let stream = stream_id(&self.extent.tenant, self.extent.id);
        let bad = |bad| unreadable(Assessment::TYPE, &stream, "its seal", bad);
        self.seals.iter().map(|seal| seal.as_ref().cloned().map_err(bad)).collect()
    }

    fn events(&mut self, visit: &mut dyn FnMut(Entry) -> audit::Result<()>) -> audit::Result<()> {
        let (sender, mut pages) = mpsc::channel(2);
        let reading = self.runtime.spawn(self.extent.clone().send(sender));
        while let Some(page) = pages.blocking_recv() {
            page.into_iter().try_for_each(|entry| visit(entry?))?;
        }
        let read = self.runtime.block_on(reading).map_err(audit::Error::unusable)?;
        read.map_err(|error| self.failed(error))
    }

    fn content(&mut self, hash: Hash) -> audit::Result<Option<Content>> {
        Ok(self.contents(&[hash])?.remove(&hash))
    }

    fn contents(&mut self, hashes: &[Hash]) -> audit::Result<HashMap<Hash, Content>> {
        let Extent { store, tenant, id, .. } = &self.extent;
        let found = self.runtime.block_on(store.stored_content(tenant, *id, hashes));
        found.map_err(|error| self.failed(error))
    }

    fn has_every_file(&self) -> bool {
        true
    }

    fn reader(&self) -> Option<Arc<dyn Reread>> {
        Some(self.reader.clone())
    }
}
