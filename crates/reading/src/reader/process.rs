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

/// A pipe has no time limit, so a thread waits on each and the caller waits on the threads.
pub(super) struct Process {
    child: Child,
    input: ChildStdin,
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
        let (answered, answers) = channel();
        let process = Self { child, input, answers };
        let relay = move || relay(BufReader::new(output), &answered);
        thread::Builder::new().spawn(relay).map_err(failed)?;
        Ok(process)
    }

    /// The outer error means that the process is lost.
    pub(super) fn ask(
        &mut self,
        name: &str,
        bytes: &[u8],
        patience: Duration,
    ) -> Result<Outcome, Unreadable> {
        let Self { child, input, answers } = self;
        let answer = thread::scope(|scope| {
            // If this fails the child has gone, and the relay's last answer says why.
            scope.spawn(|| {
                write_frame(input, name.as_bytes()).and_then(|()| write_frame(input, bytes))
            });
            let answer = answers.recv_timeout(patience);
            if !matches!(answer, Ok(Ok(_))) {
                // That ends a write which the child never read.
                let _ = child.kill();
            }
            answer
        });
        answer.map_err(|error| match error {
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

fn relay(mut output: BufReader<ChildStdout>, answers: &Sender<Result<Outcome, Unreadable>>) {
    if !(&mut output).lines().map_while(Result::ok).any(|line| line.ends_with(GREETING)) {
        let _ = answers.send(Err(Unreadable::NoReader("it did not answer".to_owned())));
        return;
    }
    while let Ok(frame) = read_frame(&mut output) {
        let _ = answers.send(serde_json::from_slice(&frame).map_err(|_| Unreadable::Crashed));
    }
}
