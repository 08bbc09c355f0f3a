//! The feed's consumers. Any process may run them, and their cursors make that safe.

mod reactor;
mod sweeper;

use std::time::Duration;

use attesta_store::{Consumer, Next};
use tokio_util::sync::CancellationToken;

use crate::{Engine, Result};

/// Wake-ups are hints, and this bounds how long a commit of a process that then died goes unseen.
const POLL: Duration = Duration::from_millis(500);
const BUSY_PAUSE: Duration = Duration::from_millis(5);
pub(crate) const RETRY_PAUSE: Duration = Duration::from_millis(250);

impl Engine {
    /// Returns once the consumer has handled everything that was committed before the call.
    pub async fn catch_up(&self, consumer: Consumer) -> Result<()> {
        if self.store.lag(consumer).await? == 0 {
            return Ok(());
        }
        self.store.sequence().await?;
        let (end, mut cursor) = self.store.positions(consumer).await?;
        while cursor < end {
            match self.store.next(consumer).await? {
                Next::Work(backlog) => match consumer {
                    Consumer::Projections => self.store.project(&backlog).await?,
                    Consumer::Reactor => self.react(&backlog).await?,
                    Consumer::Relay => self.store.advance(&backlog).await?,
                },
                Next::Busy => tokio::time::sleep(BUSY_PAUSE).await,
                Next::CaughtUp => break,
            }
            cursor = self.store.positions(consumer).await?.1;
        }
        Ok(())
    }

    /// Keeps the consumers and the sweeper going until `stop`.
    pub async fn follow(&self, stop: CancellationToken) {
        let following = futures::future::join3(
            self.consume(Consumer::Projections),
            self.consume(Consumer::Reactor),
            self.sweep_forever(),
        );
        stop.run_until_cancelled(following).await;
    }

    async fn consume(&self, consumer: Consumer) {
        let mut appended = self.store.appended();
        loop {
            appended.mark_unchanged();
            if let Err(error) = self.catch_up(consumer).await {
                tracing::warn!(?consumer, %error, "the consumer will try again");
                tokio::time::sleep(RETRY_PAUSE).await;
            } else {
                // Whether it was woken or its time ran out, it looks again.
                let _ = tokio::time::timeout(POLL, appended.changed()).await;
            }
        }
    }
}
