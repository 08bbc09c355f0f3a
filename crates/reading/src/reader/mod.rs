//! Keeps a parser's failure to the one file that caused it.

mod child;
mod process;
mod wire;

use std::panic::catch_unwind;
use std::path::PathBuf;
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::Duration;

pub use child::serve;
#[cfg(test)]
pub(crate) use child::serve_with;
use process::Process;

use crate::formats::needs_isolation;
use crate::limits::MAX_READING_TIME;
use crate::{Extraction, Limit, Unreadable, extract};

type Outcome = Result<Extraction, Unreadable>;

/// Reads files for any number of threads.
pub struct Reader {
    pool: Option<Pool>,
}

struct Pool {
    program: PathBuf,
    args: Vec<String>,
    patience: Duration,
    idle: Mutex<Vec<Process>>,
}

impl Reader {
    /// Survives a parser's panic, but not a hang or an abort.
    pub fn in_process() -> Self {
        Self { pool: None }
    }

    /// Parses in child processes, which `program` with `args` must start in [`serve`].
    pub fn isolated(program: PathBuf, args: Vec<String>) -> Self {
        Self::isolated_within(program, args, MAX_READING_TIME)
    }

    pub(crate) fn isolated_within(program: PathBuf, args: Vec<String>, patience: Duration) -> Self {
        Self { pool: Some(Pool { program, args, patience, idle: Mutex::default() }) }
    }

    /// Blocks until the file is read or refused.
    pub fn read(&self, name: &str, bytes: &[u8]) -> Result<Extraction, Unreadable> {
        Limit::FileBytes.check(bytes.len())?;
        match &self.pool {
            Some(pool) if needs_isolation(name, bytes) => pool.read(name, bytes),
            _ => catch_unwind(|| extract(name, bytes)).unwrap_or(Err(Unreadable::Crashed)),
        }
    }
}

impl Pool {
    fn read(&self, name: &str, bytes: &[u8]) -> Outcome {
        let mut process = match self.take_idle() {
            Some(process) => process,
            None => Process::start(&self.program, &self.args)?,
        };
        // A process that fails is dropped here, which ends it.
        let outcome = process.ask(name, bytes, self.patience)?;
        self.idle().push(process);
        outcome
    }

    fn take_idle(&self) -> Option<Process> {
        let mut idle = self.idle();
        idle.retain_mut(Process::is_alive);
        idle.pop()
    }

    fn idle(&self) -> MutexGuard<'_, Vec<Process>> {
        self.idle.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
