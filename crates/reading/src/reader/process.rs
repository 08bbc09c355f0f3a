//! The parent's side of one reading process.

use std::io::{self, BufRead, BufReader};
use std::path::Path;
use std::process::{Child, ChildStdin, ChildStdout, Command, Stdio};
use std::sync::mpsc::{Receiver, RecvTimeoutError, Sender, channel};
use std::thread;
use std::time::Duration;

use super::Outcome;
use super::wire::{GREETING, read_frame, write_frame};
use crate::Unreadable;

type Request = (String, Vec<u8>);

/// A pipe has no time limit, so a thread waits on it and the caller waits on the thread.
pub(super) struct Process {
    child: Child,
    requests: Sender<Request>,
    answers: Receiver<Result<Outcome, Unreadable>>,
}

impl Process {
    pub(super) fn start(program: &Path, args: &[String]) -> Result<Self, Unreadable> {
        let failed = |error: io::Error| Unreadable::NoReader(error.kind().to_string());
        let mut command = Command::new(program);
        command.args(args).stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::null());
        // mimalloc would reserve a gigabyte at once, which is all that the child may have.
        command.env("MIMALLOC_ARENA_RESERVE", "32MiB");
        // Ctrl-C is for the parent. If it reached the child, a sound file would count as damaged.
        #[cfg(unix)]
        std::os::unix::process::CommandExt::process_group(&mut command, 0);
        let mut child = command.spawn().map_err(failed)?;
        let (input, output) = child.stdin.take().zip(child.stdout.take()).expect("both are piped");
        let ((requests, asked), (answered, answers)) = (channel(), channel());
        let process = Self { child, requests, answers };
        let relay = move || relay(input, BufReader::new(output), &asked, &answered);
        thread::Builder::new().spawn(relay).map_err(failed)?;
        Ok(process)
    }

    /// The outer error means that the process is lost.
    pub(super) fn ask(
        &self,
        name: &str,
        bytes: &[u8],
        patience: Duration,
    ) -> Result<Outcome, Unreadable> {
        // If the relay has ended, its last answer says why.
        let _ = self.requests.send((name.to_owned(), bytes.to_vec()));
        self.answers.recv_timeout(patience).map_err(|error| match error {
            RecvTimeoutError::Timeout => Unreadable::TimedOut,
            RecvTimeoutError::Disconnected => Unreadable::Crashed,
        })?
    }

    pub(super) fn is_alive(&mut self) -> bool {
        matches!(self.child.try_wait(), Ok(None))
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

fn relay(
    mut input: ChildStdin,
    mut output: BufReader<ChildStdout>,
    requests: &Receiver<Request>,
    answers: &Sender<Result<Outcome, Unreadable>>,
) {
    if !(&mut output).lines().map_while(Result::ok).any(|line| line.ends_with(GREETING)) {
        let _ = answers.send(Err(Unreadable::NoReader("it did not answer".to_owned())));
        return;
    }
    for (name, bytes) in requests {
        let mut exchange = || -> io::Result<Outcome> {
            write_frame(&mut input, name.as_bytes())?;
            write_frame(&mut input, &bytes)?;
            Ok(serde_json::from_slice(&read_frame(&mut output)?)?)
        };
        let _ = answers.send(exchange().map_err(|_| Unreadable::Crashed));
    }
}
