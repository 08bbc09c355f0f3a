//! The connections to one running Postgres. Whatever drops one has most likely dropped them all,
//! so they are given up together, and do not each cost a timeout.

use std::{
    sync::{Mutex, MutexGuard},
    time::{Duration, Instant},
};

use sqlx::{
    Connection, PgPool,
    pool::PoolConnection,
    postgres::{PgConnectOptions, PgPoolOptions},
};
use tokio::time::{sleep, timeout};
use tokio_util::sync::CancellationToken;

use super::hosts::{CONNECT_TIMEOUT, Server, reach};
use crate::{Result, StoreError, error::READ_ONLY_CODE};

/// A connection that has been idle for longer is tested before it is used.
const TRUSTED_IDLE: Duration = Duration::from_secs(1);
/// How long an answer may take before a new connection asks whether Postgres is working on it.
const PATIENCE: Duration = Duration::from_secs(2);
/// Past `statement_timeout`, which does not cover a commit's wait for a replica.
const LONGEST_STATEMENT: Duration = Duration::from_secs(150);
/// Postgres shows as idle while it receives a statement, so the slowest network is allowed for.
const BYTES_A_SECOND: usize = 1 << 20;

const IS_WORKING: &str = "SELECT EXISTS (SELECT FROM pg_stat_activity \
    WHERE application_name = current_setting('application_name') AND pid <> pg_backend_pid() \
    AND state NOT LIKE 'idle%' AND coalesce(state_change < now() - interval '0.5 s', true))";

pub(super) type Pooled = PoolConnection<sqlx::Postgres>;

/// Inserts keep to connections of their own, whose processes have the tables' last pages at hand.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Work {
    Inserting,
    Other,
}

pub(crate) struct Link {
    pub pool: PgPool,
    pub(super) server: Server,
    /// sqlx pings each connection that goes back to its pool, which doubles the round trips of a
    /// busy process. One whose statement has just succeeded waits here for the next.
    warm: Mutex<Vec<Warm>>,
    lost: CancellationToken,
    opened: Instant,
    last_look: tokio::sync::Mutex<Option<(Instant, Sight)>>,
}

struct Warm {
    connection: Pooled,
    did: Work,
    at: Instant,
}

/// What a new connection finds the server doing for this process.
#[derive(Clone, Copy, PartialEq)]
enum Sight {
    Working,
    Idle,
    Gone,
}

impl Link {
    pub(super) fn new(options: PgConnectOptions, server: Server, connections: u32) -> Self {
        let lost = CancellationToken::new();
        let pool = pool(&server, &lost).max_connections(connections).connect_lazy_with(options);
        let (warm, last_look) = Default::default();
        Self { pool, server, warm, lost, opened: Instant::now(), last_look }
    }

    pub(super) fn is_lost(&self) -> bool {
        self.lost.is_cancelled()
    }

    fn warm(&self) -> MutexGuard<'_, Vec<Warm>> {
        self.warm.lock().expect("nothing panics under this lock")
    }

    pub(super) async fn take(&self, work: Work) -> Result<Pooled> {
        let found = {
            let (mut warm, now) = (self.warm(), Instant::now());
            warm.retain(|it| now - it.at < TRUSTED_IDLE);
            warm.iter().rposition(|it| it.did == work).map(|index| warm.remove(index))
        };
        if let Some(warm) = found {
            return Ok(warm.connection);
        }
        let acquired = self.lost.run_until_cancelled(self.pool.acquire()).await;
        if matches!(acquired, Some(Err(sqlx::Error::PoolTimedOut)))
            && Box::pin(self.look()).await != Sight::Working
        {
            self.lost.cancel();
        }
        acquired.ok_or_else(silent)?.map_err(|error| self.judge(error))
    }

    /// At most half of the pool waits here, so whoever waits on the pool gets a turn at the rest.
    pub(super) fn put_back(&self, did: Work, mut connection: Pooled) {
        // Its buffers would otherwise keep the size of the largest value that ever passed through.
        connection.shrink_buffers();
        let (pool, mut warm) = (&self.pool, self.warm());
        let all = pool.options().get_max_connections();
        let most = match did {
            Work::Inserting => all / 5,
            Work::Other if pool.num_idle() > 0 || pool.size() < all => all / 2 - all / 5,
            Work::Other => 0,
        };
        if warm.iter().filter(|it| it.did == did).count() < most as usize && !pool.is_closed() {
            warm.push(Warm { connection, did, at: Instant::now() });
        }
    }

    /// Takes effect at once. Awaiting the result waits for the connections that are in use.
    pub(super) fn close(&self) -> impl Future<Output = ()> {
        let closing = self.pool.close();
        self.warm().clear();
        closing
    }

    /// Awaits the answer to a small statement.
    pub async fn answer<T>(&self, to: impl Future<Output = sqlx::Result<T>>) -> Result<T> {
        self.answer_to(0, to).await
    }

    /// Awaits the answer to a statement of this size, for as long as one may still come.
    pub(super) async fn answer_to<T>(
        &self,
        bytes: usize,
        statement: impl Future<Output = sqlx::Result<T>>,
    ) -> Result<T> {
        let sending = Duration::from_secs((bytes / BYTES_A_SECOND) as u64);
        self.watch(sending, LONGEST_STATEMENT, statement).await?.map_err(|error| self.judge(error))
    }

    /// One fixed timeout would either break long statements off or be slow to find a dead
    /// connection, so the server is asked which of the two this is.
    pub(super) async fn watch<T>(
        &self,
        sending: Duration,
        longest: Duration,
        work: impl Future<Output = T>,
    ) -> Result<T> {
        let giving_up = async {
            sleep(sending + PATIENCE).await;
            // Either way, no answer will come.
            let _ = timeout(longest, Box::pin(self.silence())).await;
            self.lost.cancel();
        };
        tokio::select! {
            biased;
            done = work => Ok(done),
            () = giving_up => Err(silent()),
        }
    }

    /// It looks twice at an idle server, whose answer may be on its way.
    async fn silence(&self) {
        let mut was_idle = false;
        loop {
            match self.look().await {
                Sight::Gone => return,
                Sight::Idle if was_idle => return,
                sight => was_idle = sight == Sight::Idle,
            }
            sleep(PATIENCE).await;
        }
    }

    /// Statements that wait together share a look.
    async fn look(&self) -> Sight {
        let mut last = self.last_look.lock().await;
        if let Some((_, sight)) = last.filter(|(at, _)| at.elapsed() < PATIENCE / 2) {
            return sight;
        }
        let looking = async {
            let mut reached = reach(&self.pool.connect_options()).await?;
            let is_working = sqlx::query_scalar(IS_WORKING).fetch_one(&mut reached.connection);
            let sight = match is_working.await? {
                _ if reached.server.started != self.server.started => Sight::Gone,
                true => Sight::Working,
                false => Sight::Idle,
            };
            reached.connection.close().await.map(|()| sight)
        };
        let sight = match timeout(CONNECT_TIMEOUT, looking).await {
            Ok(Ok(sight)) => sight,
            // It is there, but has no connection to spare.
            Ok(Err(error)) if !is_disconnection(&error) => Sight::Working,
            _ => Sight::Gone,
        };
        last.insert((Instant::now(), sight)).1
    }

    /// A server that refuses writes may have handed over to another, or may take them again in a
    /// new session.
    fn judge(&self, error: sqlx::Error) -> StoreError {
        let code = error.as_database_error().and_then(|cause| cause.code());
        let is_read_only = code.is_some_and(|code| code == READ_ONLY_CODE);
        if is_disconnection(&error) || is_read_only && self.opened.elapsed() > TRUSTED_IDLE {
            self.lost.cancel();
        }
        error.into()
    }
}

fn silent() -> StoreError {
    StoreError::Unavailable("it has stopped answering".into())
}

fn is_disconnection(error: &sqlx::Error) -> bool {
    const SHUTTING_DOWN: &str = "57P";
    match error {
        sqlx::Error::Io(_) | sqlx::Error::Tls(_) | sqlx::Error::Protocol(_) => true,
        sqlx::Error::Database(cause) => {
            cause.code().is_some_and(|it| it.starts_with(SHUTTING_DOWN))
        }
        _ => false,
    }
}

/// A pool whose connections all lead to `server`.
fn pool(server: &Server, lost: &CancellationToken) -> PgPoolOptions {
    let (started, [on_connect, on_acquire, on_release]) =
        (server.started.clone(), [(); 3].map(|()| lost.clone()));
    (PgPoolOptions::new().min_connections(1).acquire_timeout(CONNECT_TIMEOUT))
        .after_connect(move |connection, _| {
            let (started, lost) = (started.clone(), on_connect.clone());
            Box::pin(async move {
                let greeting = timeout(CONNECT_TIMEOUT, Server::greet(connection));
                if greeting.await.map_err(std::io::Error::from)??.started == started {
                    return Ok(());
                }
                lost.cancel();
                Err(std::io::Error::other("another server answers at this address").into())
            })
        })
        .test_before_acquire(false)
        .before_acquire(move |connection, idle| {
            let lost = on_acquire.clone();
            Box::pin(async move {
                // A ping per statement would double the round trips of a busy connection.
                let is_sound = idle.idle_for < TRUSTED_IDLE
                    || matches!(timeout(PATIENCE, connection.ping()).await, Ok(Ok(())));
                if !is_sound {
                    lost.cancel();
                }
                Ok(is_sound)
            })
        })
        // sqlx would wait without end for a silent connection to finish its statement.
        .after_release(move |_, _| Box::pin(std::future::ready(Ok(!on_release.is_cancelled()))))
}
