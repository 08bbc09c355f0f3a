//! The feed's consumers. Any process may run them, and their cursors make that safe.

mod pulse;
mod reactor;
mod relay;
mod sweeper;
mod tidy;

use std::time::Duration;

use attesta_store::{Consumer, Next, StoreError};
use futures::future::BoxFuture;
use tokio::time::{Instant, sleep, timeout};
use tokio_util::{sync::CancellationToken, task::AbortOnDropHandle};

pub(crate) use self::pulse::Pulses;
use crate::{Engine, Error, Result};

/// Wake-ups are hints, and this bounds how long a commit of a process that then died goes unseen.
const POLL: Duration = Duration::from_millis(500);
const BUSY_PAUSES: [Duration; 2] = [Duration::from_millis(1), Duration::from_millis(16)];
pub(crate) const RETRY_PAUSE: Duration = Duration::from_millis(250);

/// The process that commits reacts at once, so the reactor only mends what a crash left undone. It
/// keeps this far behind, or the two would meet in conflicts.
const REACTOR_DELAY: Duration = Duration::from_millis(100);

/// The longest that the relay rests, and the most rest that it can have had in advance.
const RELAY_REST: Duration = Duration::from_millis(30);

/// When a consumer may begin its next round, after one that was `due` and has `started`. A round
/// costs several queries however little it finds, so a busy process lets commits gather.
fn next_round(consumer: Consumer, due: Instant, started: Instant) -> Instant {
    let now = Instant::now();
    match consumer {
        // Readers catch up for themselves, so nobody waits for this one.
        Consumer::Projections => now + Duration::from_millis(50),
        Consumer::Reactor => now + REACTOR_DELAY,
        // It works a third of the time at most, so after a quiet spell its rounds follow at once.
        Consumer::Relay => {
            (due.max(started - RELAY_REST) + 3 * (now - started)).min(now + RELAY_REST)
        }
    }
}

/// For a panic in folding a stream, which trusts its events to come in an order that the rules allow.
fn senseless() -> Error {
    StoreError::Corrupt("events that make no sense".into()).into()
}

impl Engine {
    /// Returns once the consumer has handled everything that was committed before the call.
    /// Without NATS the relay keeps its place, for a process that has it.
    pub fn catch_up(&self, consumer: Consumer) -> BoxFuture<'_, Result<()>> {
        Box::pin(self.catch_up_after(consumer, Duration::ZERO))
    }

    async fn catch_up_after(&self, consumer: Consumer, delay: Duration) -> Result<()> {
        let nats = self.bus.nats().filter(|_| consumer == Consumer::Relay);
        if consumer == Consumer::Relay && nats.is_none() {
            return Ok(());
        }
        let (end, mut cursor) = self.store.sequence(consumer).await?;
        if cursor >= end {
            return Ok(());
        }
        if !delay.is_zero() {
            sleep(delay).await;
        }
        let target = match nats {
            Some(nats) => Some((nats, self.aim_relay(nats).await?)),
            None => None,
        };
        let [mut pause, longest_pause] = BUSY_PAUSES;
        loop {
            match self.store.next(consumer, end).await? {
                Next::Work(backlog) => {
                    match (consumer, &target) {
                        (_, Some((nats, generation))) => {
                            self.relay(nats, generation, &backlog).await?
                        }
                        (Consumer::Reactor, _) => self.react(&backlog).await?,
                        _ => self.store.project(&backlog).await?,
                    }
                    self.pulses.beat(consumer);
                    if backlog.to >= end {
                        return Ok(());
                    }
                }
                Next::Busy(reached) if reached >= end => return Ok(()),
                Next::Busy(reached) => {
                    if std::mem::replace(&mut cursor, reached) != reached {
                        self.pulses.beat(consumer);
                    }
                    sleep(pause).await;
                    pause = longest_pause.min(2 * pause);
                }
                Next::CaughtUp => return Ok(()),
            }
        }
    }

    /// Keeps the consumers, the sweeper and the streams going until `stop`.
    pub fn follow(&self, stop: CancellationToken) -> BoxFuture<'_, ()> {
        Box::pin(async move {
            let relaying = async {
                if let Some(nats) = self.bus.nats() {
                    tokio::join!(self.keep_streams_forever(nats), self.consume(Consumer::Relay));
                }
            };
            let _prompt = AbortOnDropHandle::new(tokio::spawn(self.clone().react_at_once()));
            let following = futures::future::join5(
                self.consume(Consumer::Projections),
                self.consume(Consumer::Reactor),
                relaying,
                self.sweep_forever(),
                self.tidy_forever(),
            );
            stop.run_until_cancelled(following).await;
        })
    }

    async fn consume(&self, consumer: Consumer) {
        let (mut appended, mut due) = (self.store.appended(), Instant::now());
        let delay = if consumer == Consumer::Reactor { REACTOR_DELAY } else { Duration::ZERO };
        self.pulses.expect(consumer);
        loop {
            let started = Instant::now();
            appended.mark_unchanged();
            if let Err(error) = self.catch_up_after(consumer, delay).await {
                tracing::warn!(?consumer, %error, "the consumer will try again");
                sleep(RETRY_PAUSE).await;
            } else {
                self.pulses.beat(consumer);
                due = next_round(consumer, due, started);
                // Whether it was woken or its time ran out, it looks again.
                let _ = timeout(POLL, appended.changed()).await;
                // Even a time that is past would wait for the timer's next tick.
                if due > Instant::now() {
                    tokio::time::sleep_until(due).await;
                }
            }
        }
    }
}
