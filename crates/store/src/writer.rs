//! The one writer of a process. Whatever waits while it syncs goes into the next transaction.

use tokio::sync::{mpsc, oneshot, watch};

use crate::{
    Commit, Result, StoreError,
    commit::{EVENTS, event_row},
    db::{Db, Rows, Writes},
    feed,
};

const MAX_BATCH_COMMITS: usize = 512;
const MAX_BATCH_BYTES: usize = 16 << 20;

struct Job {
    commit: Commit,
    done: oneshot::Sender<Result<()>>,
}

#[derive(Clone)]
pub(crate) struct Writer {
    jobs: mpsc::Sender<Job>,
    /// Ticks after each commit of events other than tool calls: a hint for this process's consumers and waiters.
    pub appended: watch::Receiver<()>,
}

impl Writer {
    pub fn start(db: Db) -> Self {
        let (jobs, queue) = mpsc::channel(4 * MAX_BATCH_COMMITS);
        let (tick, appended) = watch::channel(());
        tokio::spawn(run(db, queue, tick));
        Self { jobs, appended }
    }

    pub async fn commit(&self, commit: Commit) -> Result<()> {
        let stopped = || StoreError::Unavailable("the writer has stopped".into());
        let (done, outcome) = oneshot::channel();
        self.jobs.send(Job { commit, done }).await.map_err(|_| stopped())?;
        outcome.await.map_err(|_| stopped())?
    }
}

async fn run(db: Db, mut queue: mpsc::Receiver<Job>, tick: watch::Sender<()>) {
    while let Some(first) = queue.recv().await {
        let mut bytes = first.commit.bytes();
        let mut batch = vec![first];
        while batch.len() < MAX_BATCH_COMMITS
            && bytes < MAX_BATCH_BYTES
            && let Ok(job) = queue.try_recv()
        {
            bytes += job.commit.bytes();
            batch.push(job);
        }
        // One conflict must not fail the rest, so a batch that has one is halved until it is alone.
        let mut parts = vec![batch];
        while let Some(mut part) = parts.pop() {
            match write(&db, &part).await {
                Err(StoreError::Conflict) if part.len() > 1 => {
                    let later = part.split_off(part.len() / 2);
                    parts.extend([later, part]);
                }
                outcome => {
                    if !part.iter().flat_map(|job| &job.commit.records).all(feed::is_call) {
                        tick.send_replace(());
                    }
                    // A caller that has gone away needs no answer.
                    part.into_iter().for_each(|job| drop(job.done.send(outcome.clone())));
                }
            }
        }
    }
}

async fn write(db: &Db, jobs: &[Job]) -> Result<()> {
    let commits = || jobs.iter().map(|job| &job.commit);
    let records = || commits().flat_map(|commit| &commit.records);
    let events: Vec<_> = records().map(event_row).collect();
    let entry = feed::Entry::of(db, records());
    let mut writes = Writes {
        statements: commits().flat_map(|commit| &commit.statements).collect(),
        inserts: vec![Rows { table: &EVENTS, rows: events.iter().collect() }],
        guard: None,
    };
    for (table, row) in commits().flat_map(|commit| &commit.rows) {
        match writes.inserts.iter_mut().find(|rows| rows.table.name == table.name) {
            Some(rows) => rows.rows.push(row),
            None => writes.inserts.push(Rows { table, rows: vec![row] }),
        }
    }
    // The same tables in the same order make the same prepared statement.
    writes.inserts.sort_by_key(|rows| (rows.table.name != EVENTS.name, rows.table.name));
    if let Some(entry) = &entry {
        entry.add_to(&mut writes);
    }
    db.write(writes).await
}
