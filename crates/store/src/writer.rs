//! The one writer of a process. Whatever waits while it syncs goes into the next transaction.

use std::{
    collections::VecDeque,
    panic::AssertUnwindSafe,
    sync::{Arc, Mutex, MutexGuard},
};

use futures::FutureExt;
use tokio::sync::{oneshot, watch};

use crate::{
    Commit, Result, StoreError,
    commit::{EVENTS, event_row},
    db::{Db, Rows, Writes},
    feed,
    spans::is_call,
};

const MAX_BATCH_COMMITS: usize = 512;
const MAX_BATCH_BYTES: usize = 16 << 20;
/// This many commits are worth a transaction of their own while another waits for the disk.
const WORTH_OVERLAPPING: usize = 24;

struct Job {
    commit: Commit,
    done: oneshot::Sender<Result<()>>,
}

pub(crate) struct Writer {
    db: Db,
    queue: Mutex<Queue>,
    /// Ticks after each commit of events other than tool calls: a hint for consumers and waiters.
    pub appended: watch::Sender<()>,
}

#[derive(Default)]
struct Queue {
    jobs: VecDeque<Job>,
    /// The tasks that are writing.
    tasks: usize,
}

impl Writer {
    pub fn new(db: Db) -> Arc<Self> {
        Arc::new(Self { db, queue: Mutex::default(), appended: watch::Sender::new(()) })
    }

    /// A task of its own does the writing, so a caller that goes away holds up nobody.
    pub async fn commit(self: &Arc<Self>, commit: Commit) -> Result<()> {
        let (done, outcome) = oneshot::channel();
        let needs_task = {
            let mut queue = self.queue();
            queue.jobs.push_back(Job { commit, done });
            let needs_task = self.has_work_for_another(&queue);
            queue.tasks += usize::from(needs_task);
            needs_task
        };
        if needs_task {
            tokio::spawn(self.clone().work());
        }
        outcome.await.map_err(|_| stopped())?
    }

    fn queue(&self) -> MutexGuard<'_, Queue> {
        self.queue.lock().expect("nothing panics under this lock")
    }

    fn has_work_for_another(&self, queue: &Queue) -> bool {
        match (queue.tasks, &self.db) {
            (0, _) => !queue.jobs.is_empty(),
            (1, Db::Postgres(_)) => queue.jobs.len() >= WORTH_OVERLAPPING,
            _ => false,
        }
    }

    /// Nothing, once the calling task is no longer needed.
    fn next_batch(&self) -> Option<Vec<Job>> {
        let mut queue = self.queue();
        queue.tasks -= 1;
        if !self.has_work_for_another(&queue) {
            return None;
        }
        queue.tasks += 1;
        let mut bytes = 0;
        let fitting = queue.jobs.iter().take(MAX_BATCH_COMMITS).take_while(|job| {
            let had_room = bytes < MAX_BATCH_BYTES;
            bytes += job.commit.bytes();
            had_room
        });
        let count = fitting.count();
        Some(queue.jobs.drain(..count).collect())
    }

    async fn work(self: Arc<Self>) {
        while let Some(batch) = self.next_batch() {
            // One refusal must not fail the rest, so a batch that has one is halved until it is alone.
            let mut parts = vec![batch];
            while let Some(mut part) = parts.pop() {
                let writing = AssertUnwindSafe(write(&self.db, &part)).catch_unwind();
                match writing.await.unwrap_or_else(|_| Err(stopped())) {
                    Err(StoreError::Conflict | StoreError::Unfounded) if part.len() > 1 => {
                        let later = part.split_off(part.len() / 2);
                        parts.extend([later, part]);
                    }
                    outcome => self.answer(part, &outcome),
                }
            }
        }
    }

    fn answer(&self, jobs: Vec<Job>, outcome: &Result<()>) {
        if !jobs.iter().flat_map(|job| &job.commit.records).all(is_call) {
            self.appended.send_replace(());
        }
        // A caller that has gone away needs no answer.
        jobs.into_iter().for_each(|job| drop(job.done.send(outcome.clone())));
    }
}

fn stopped() -> StoreError {
    StoreError::Unavailable("the write was broken off".into())
}

async fn write(db: &Db, jobs: &[Job]) -> Result<()> {
    let commits = || jobs.iter().map(|job| &job.commit);
    let records = || commits().flat_map(|commit| &commit.records);
    let events: Vec<_> = records().map(event_row).collect();
    let entry = feed::Entry::of(db, records());
    let mut writes = Writes {
        statements: commits().flat_map(|commit| &commit.statements).collect(),
        inserts: vec![Rows { table: &EVENTS, rows: events.iter().collect() }],
        anchors: commits().flat_map(Commit::anchors).collect(),
        eras: commits().flat_map(|commit| &commit.eras).collect(),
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
