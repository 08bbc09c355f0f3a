//! Deciding on a cached aggregate, and appending what was decided.

use std::{fmt::Display, sync::Arc};

use attesta_domain::{
    Tenant,
    chain::{Record, Stamp, stream_id},
};
use cqrs_es::event_sink::EventSink;
use tokio::sync::OwnedMutexGuard;

use crate::{
    Commit, Era, Folded, Result, Store, StoreError, Stored, aggregates::Slot, spans::spans,
};

/// The right to append to one stream from this process, and the state to decide on.
pub struct Appender<A> {
    store: Store,
    era: Era,
    stream: String,
    slot: Arc<Slot<A>>,
    /// Whether `current` was read from the database since the turn was taken.
    fresh: bool,
    current: Folded<A>,
    _turn: OwnedMutexGuard<()>,
}

/// Decided, and not yet written.
pub struct Pending<A> {
    pub next: Folded<A>,
    pub commit: Commit,
}

impl<A> Pending<A> {
    pub fn has_events(&self) -> bool {
        !self.commit.records.is_empty()
    }
}

impl Store {
    pub async fn appender<A: Stored>(&self, tenant: &Tenant, id: impl Display) -> Appender<A> {
        let (era, stream) = (self.era(), stream_id(tenant, id));
        let slot = era.slot::<A>(&stream);
        let _turn = slot.turn.clone().lock_owned().await;
        // With nothing cached it tries as if the stream were new, which saves creating one a read.
        let (fresh, current) = (false, slot.get().unwrap_or_default());
        Appender { store: self.clone(), era, stream, slot, fresh, current, _turn }
    }
}

impl<A: Stored> Appender<A> {
    pub fn current(&self) -> &Folded<A> {
        &self.current
    }

    pub fn stream(&self) -> &str {
        &self.stream
    }

    pub fn begin(&self) -> Pending<A> {
        Pending { next: self.current.clone(), commit: Commit::default() }
    }

    /// Runs a command on the pending state, and chains its events onto the pending commit.
    pub async fn decide(
        &self,
        pending: &mut Pending<A>,
        command: A::Command,
        stamp: &Stamp,
    ) -> Result<(), A::Error> {
        let sink = EventSink::default();
        Arc::make_mut(&mut pending.next.state).handle(command, &(), &sink).await?;
        for event in sink.collect().await {
            let record = Record::after::<A>(pending.next.head, &self.stream, &event, stamp);
            (pending.next.head, pending.next.updated_at) = (record.head(), stamp.at);
            pending.next.command_id = stamp.command_id;
            pending.commit.records.push(record);
        }
        Ok(())
    }

    /// A decision that appends nothing meets no primary key, so it holds only on the latest state.
    /// Says whether there was a later one, on which to decide again.
    pub async fn was_stale(&mut self) -> Result<bool> {
        if self.fresh {
            return Ok(false);
        }
        let known = self.current.head;
        self.current = self.store.catch_up(&self.era, &self.stream, self.slot.clone()).await?;
        self.fresh = true;
        Ok(self.current.head != known)
    }

    /// After a conflict, `current` is the latest state.
    pub async fn commit(&mut self, Pending { next, mut commit }: Pending<A>) -> Result<()> {
        commit.decided_in(&self.era);
        let eras = commit.eras.clone();
        let spans = spans(&commit.records);
        let outcome = self.store.commit(commit).await;
        self.fresh = false;
        match outcome {
            Ok(()) => {
                self.slot.advance(&next);
                self.current = next;
                // Nobody need listen.
                spans.into_iter().for_each(|span| drop(self.store.hints.send(span)));
            }
            Err(StoreError::Conflict) => drop(self.was_stale().await?),
            Err(StoreError::Unfounded) if !eras.iter().any(Era::is_over) => {
                self.was_stale().await?;
                // The database was not set back, or that would have failed.
                let fault = format!("an event that {} builds on is damaged", self.stream);
                return Err(StoreError::Corrupt(fault));
            }
            Err(_) => {}
        }
        outcome
    }

    /// The one loop that owns conflicts: decides, appends, and decides again if another process
    /// got in between. `attach` adds what is to be stored with the events.
    pub async fn execute(
        mut self,
        command: A::Command,
        stamp: &Stamp,
        attach: impl Fn(&str, &mut Pending<A>),
    ) -> Result<Result<Folded<A>, A::Error>>
    where
        A::Command: Clone,
    {
        loop {
            // An earlier try was committed after all, though its answer was lost.
            if self.current.command_id == stamp.command_id {
                return Ok(Ok(self.current));
            }
            let mut pending = self.begin();
            let decided = self.decide(&mut pending, command.clone(), stamp).await;
            if decided.is_err() || !pending.has_events() {
                if self.was_stale().await? {
                    continue;
                }
                return Ok(decided.map(|()| self.current));
            }
            attach(&self.stream, &mut pending);
            let known = self.current.head;
            match self.commit(pending).await {
                Err(StoreError::Conflict) if self.current.head != known => {}
                outcome => return outcome.map(|()| Ok(self.current)),
            }
        }
    }
}
