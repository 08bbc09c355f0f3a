//! Turning commands away in a flood, without letting later ones overtake them.
//!
//! A command that ran without a shed one before it would get a wrong result, and for good. So a
//! shed command keeps its place: its assessment's later commands are turned away too, and keep
//! theirs, until it comes again or its sender has had time to learn of it.

use std::{
    collections::{BTreeMap, HashMap},
    sync::{Mutex, MutexGuard},
};

use attesta_domain::{AssessmentId, CommandId, Tenant, wire::Outcome};
use attesta_store::cluster::Shed;
use chrono::{DateTime, TimeDelta, Utc};
use tokio::sync::oneshot;

use super::SignedMessage;
use crate::{Engine, Error, Result, engine::now};

const PLACE_KEPT: TimeDelta = TimeDelta::minutes(1);

/// The places of one tenant's shed commands. Only its reader changes them.
pub(super) struct Places {
    /// Nothing, for a name that is no tenant's.
    tenant: Option<Tenant>,
    lines: Mutex<HashMap<AssessmentId, Line>>,
}

#[derive(Default)]
struct Line {
    until: BTreeMap<(i64, CommandId), i64>,
    received: HashMap<CommandId, i64>,
}

pub(super) struct Arrival {
    pub received: DateTime<Utc>,
    pub is_flood: bool,
    /// Dropping it lets the assessment's next command go.
    pub turn: Option<oneshot::Sender<()>>,
}

fn nanos(time: DateTime<Utc>) -> i64 {
    time.timestamp_nanos_opt().unwrap_or(i64::MAX)
}

impl Line {
    fn add(&mut self, Shed { id, received, until, .. }: Shed) {
        self.until.insert((received, id), until);
        self.received.insert(id, received);
    }

    fn remove(&mut self, id: CommandId) -> bool {
        self.received.remove(&id).and_then(|at| self.until.remove(&(at, id))).is_some()
    }

    /// The first command that stands before this one, and until when.
    fn before(&mut self, id: CommandId, received: i64) -> Option<(CommandId, i64)> {
        loop {
            let (&first, &until) = self.until.first_key_value()?;
            if until >= received {
                let place = (self.received.get(&id).copied().unwrap_or(received), id);
                return (first < place).then_some((first.1, until));
            }
            self.remove(first.1);
        }
    }
}

impl Places {
    fn lines(&self) -> MutexGuard<'_, HashMap<AssessmentId, Line>> {
        self.lines.lock().expect("nothing panics under this lock")
    }

    fn in_line<T>(&self, of: AssessmentId, change: impl FnOnce(&mut Line) -> T) -> T {
        let mut lines = self.lines();
        let line = lines.entry(of).or_default();
        let changed = change(line);
        if line.until.is_empty() {
            lines.remove(&of);
        }
        changed
    }
}

impl Engine {
    pub(super) async fn places(&self, tenant: &str) -> Result<Places> {
        let places = Places { tenant: tenant.parse().ok(), lines: Mutex::default() };
        if let Some(tenant) = &places.tenant {
            for shed in self.store.shed_commands(tenant).await? {
                places.in_line(shed.assessment, |line| line.add(shed));
            }
        }
        Ok(places)
    }

    /// For when no command that NATS received before `time` is still to be answered.
    pub(super) async fn forget_places(&self, places: &Places, time: DateTime<Utc>) -> Result<()> {
        let Some(tenant) = places.tenant.as_ref().filter(|_| !places.lines().is_empty()) else {
            return Ok(());
        };
        places.lines().retain(|_, line| line.until.values().any(|until| *until >= nanos(time)));
        Ok(self.store.forget_shed_before(tenant, nanos(time)).await?)
    }

    /// Must be called in the order of the assessment's commands.
    pub(super) async fn answer_or_shed(
        &self,
        message: &SignedMessage,
        arrival: &mut Arrival,
        places: &Places,
    ) -> Result<Outcome> {
        let in_doubt = |of: &AssessmentId| arrival.is_flood || places.lines().contains_key(of);
        let address = message.assessment().ok().filter(in_doubt).and_then(|assessment| {
            Some((places.tenant.as_ref()?, assessment, message.address().0?))
        });
        let Some((tenant, assessment, id)) = address else {
            return self.answer(message, arrival.received).await;
        };
        let received = nanos(arrival.received);
        let before = places.in_line(assessment, |line| line.before(id, received));
        // A forged command takes no place, and nor does one that has its result already.
        let is_open = || async {
            self.authenticate(message).await?;
            Ok(self.store.receipt(tenant, id).await?.is_none())
        };
        if (arrival.is_flood || before.is_some()) && self.persevere(is_open).await? {
            // One that is only held back adds no time, or a sender who went on would wait for ever.
            let until = match before {
                Some((_, until)) if !arrival.is_flood => until,
                _ => nanos(now().max(arrival.received) + PLACE_KEPT),
            };
            let shed = places.in_line(assessment, |line| {
                let received = line.received.get(&id).copied().unwrap_or(received);
                let shed = Shed { assessment, id, received, until };
                line.add(shed);
                shed
            });
            arrival.turn = None;
            self.persevere(|| async { Ok(self.store.shed(tenant, shed).await?) }).await?;
            return Err(overloaded(before.map(|(first, _)| first)));
        }
        let answer = self.answer(message, arrival.received).await;
        let is_settled = answer.as_ref().err().is_none_or(|error| error.code() == "PARKED");
        if is_settled
            && places.in_line(assessment, |line| line.remove(id))
            && let Err(error) = self.store.forget_shed(tenant, assessment, id).await
        {
            tracing::debug!(%error, "a shed command's place is left to lapse");
        }
        answer
    }
}

fn overloaded(behind: Option<CommandId>) -> Error {
    let fault = match behind {
        Some(first) => format!(
            "the assessment's earlier command {first} was turned away, as this tenant had too many \
             waiting; send that again, and then this one"
        ),
        None => {
            "this tenant has too many commands waiting; await their results, then send it again"
                .into()
        }
    };
    Error::refused("OVERLOADED", fault)
}
