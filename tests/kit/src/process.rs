use std::{
    fs::File,
    net::{TcpListener, TcpStream},
    process::{Child, Command, ExitStatus, Stdio},
    sync::atomic::{AtomicU32, Ordering::Relaxed},
};

use tempfile::NamedTempFile;

/// A port that nothing listens on. It lies below the range that outgoing connections draw from, so
/// it is still free when a server that was killed starts again.
pub fn free_port() -> u16 {
    static TRIED: AtomicU32 = AtomicU32::new(0);
    let start = std::process::id().wrapping_mul(7919) % 20_000;
    let mut ports =
        std::iter::repeat_with(|| (10_000 + (start + TRIED.fetch_add(1, Relaxed)) % 20_000) as u16);
    ports
        .find(|port| TcpListener::bind(("127.0.0.1", *port)).is_ok())
        .expect("the search is endless")
}

/// A child whose output goes to a log, and that is killed when this is dropped.
pub struct Process {
    child: Child,
    log: NamedTempFile,
}

impl Process {
    pub fn start(command: &mut Command) -> Self {
        let log = NamedTempFile::new().expect("a log file");
        let output = || File::options().append(true).open(log.path()).expect("the log file");
        let child = command.stdin(Stdio::null()).stdout(output()).stderr(output()).spawn();
        let program = command.get_program().display();
        Self { child: child.unwrap_or_else(|error| panic!("cannot start {program}: {error}")), log }
    }

    pub fn id(&self) -> u32 {
        self.child.id()
    }

    pub fn log(&self) -> String {
        String::from_utf8_lossy(&std::fs::read(self.log.path()).expect("the log file")).into_owned()
    }

    /// Such as `TERM`, `STOP` or `CONT`.
    pub fn signal(&self, name: &str) {
        let kill = format!("kill -s {name} {}", self.id());
        assert!(Command::new("sh").args(["-c", &kill]).status().expect("a shell").success());
    }

    pub fn exited(&mut self) -> Option<ExitStatus> {
        self.child.try_wait().expect("the child's status")
    }

    pub fn wait(&mut self) -> ExitStatus {
        crate::eventually("a process to end", || self.exited())
    }

    /// With SIGKILL.
    pub fn kill(&mut self) {
        // It may have ended by itself.
        let _ = self.child.kill().and_then(|()| self.child.wait());
    }

    pub fn await_port(&mut self, port: u16) {
        crate::eventually("a server to listen", || {
            assert!(self.exited().is_none(), "the server ended:\n{}", self.log());
            TcpStream::connect(("127.0.0.1", port)).ok()
        });
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        self.kill();
        if std::thread::panicking() {
            let log = self.log();
            let lines: Vec<_> = log.lines().collect();
            eprintln!(
                "--- process {}\n{}",
                self.id(),
                lines[lines.len().saturating_sub(15)..].join("\n")
            );
        }
    }
}
