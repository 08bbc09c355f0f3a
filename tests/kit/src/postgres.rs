use std::{
    os::unix::{fs::MetadataExt, process::CommandExt},
    path::{Path, PathBuf},
    process::Command,
};

use tempfile::TempDir;

use crate::{Process, eventually, free_port};

/// Postgres refuses to run as root, so root runs it as `nobody`.
const NOBODY: u32 = 65534;

/// A cluster of its own, with fsync on, that trusts loopback.
pub struct Postgres {
    server: Option<Process>,
    folder: TempDir,
    pub port: u16,
}

impl Postgres {
    pub fn start() -> Self {
        let mut postgres = Self::initialise();
        postgres.resume();
        postgres
    }

    /// A cluster that is not running, so that its files can be changed before [`Self::resume`].
    pub fn initialise() -> Self {
        let postgres = Self::empty(free_port());
        let mut init = postgres.as_owner("initdb");
        init.args([
            "--no-sync",
            "--auth=trust",
            "--username=attesta",
            "--encoding=UTF8",
            "--no-locale",
        ]);
        let mut init = Process::start(init.arg(postgres.data()));
        assert!(init.wait().success(), "initdb failed:\n{}", init.log());
        postgres
    }

    fn empty(port: u16) -> Self {
        let folder = TempDir::new().expect("a folder for Postgres");
        if folder.path().metadata().expect("the folder").uid() == 0 {
            std::os::unix::fs::chown(folder.path(), Some(NOBODY), Some(NOBODY)).expect("chown");
        }
        Self { server: None, folder, port }
    }

    /// A copy as of now that is not running, and can take this one's port once that has stopped.
    pub fn base_backup(&self) -> Self {
        self.copy(self.port, &[])
    }

    /// A running standby that streams from this one, asynchronously.
    pub fn replica(&self, port: u16) -> Self {
        let mut replica = self.copy(port, &["--write-recovery-conf"]);
        replica.resume();
        replica
    }

    fn copy(&self, port: u16, more: &[&str]) -> Self {
        let copy = Self::empty(port);
        let mut backup = copy.as_owner("pg_basebackup");
        backup.args(["--no-sync", "--checkpoint=fast", "--dbname", &self.url()]).args(more);
        let mut backup = Process::start(backup.arg("--pgdata").arg(copy.data()));
        assert!(backup.wait().success(), "pg_basebackup failed:\n{}", backup.log());
        copy
    }

    /// Waits until this standby has all that the primary has committed by now.
    pub fn catch_up_with(&self, primary: &Self) {
        let end = primary.sql("SELECT pg_current_wal_flush_lsn()");
        let has_it = format!("SELECT pg_last_wal_receive_lsn() >= '{end}'");
        eventually("the standby to catch up", || (self.sql(&has_it) == "t").then_some(()));
    }

    pub fn promote(&self) {
        assert_eq!(self.sql("SELECT pg_promote()"), "t");
    }

    /// Changes a setting for every session, also those that are open.
    pub fn set(&self, name: &str, value: &str) {
        self.sql(&format!("ALTER SYSTEM SET {name} = '{value}'"));
        self.sql("SELECT pg_reload_conf()");
        eventually(name, || (self.sql(&format!("SHOW {name}")) == value).then_some(()));
    }

    pub fn data(&self) -> PathBuf {
        self.folder.path().join("data")
    }

    pub fn url(&self) -> String {
        format!("postgres://attesta@127.0.0.1:{}/postgres", self.port)
    }

    pub fn resume(&mut self) {
        let mut server = self.as_owner("postgres");
        server.arg("-D").arg(self.data()).args(["-p", &self.port.to_string()]);
        server.args(["-c", "listen_addresses=127.0.0.1", "-c", "unix_socket_directories="]);
        let mut server = Process::start(server.args(["-c", "max_connections=200"]));
        eventually("Postgres to accept connections", || {
            assert!(server.exited().is_none(), "Postgres ended:\n{}", server.log());
            server.log().contains("is ready to accept").then_some(())
        });
        self.server = Some(server);
    }

    /// An immediate stop: no checkpoint, so the next start recovers from the log.
    pub fn crash(&mut self) {
        if let Some(mut server) = self.server.take() {
            server.signal("QUIT");
            server.wait();
        }
    }

    /// The statement's rows, one a line, with `|` between columns.
    pub fn sql(&self, statement: &str) -> String {
        let mut psql = Self::program("psql");
        let output =
            psql.args([&self.url(), "-XAtq", "-v", "ON_ERROR_STOP=1", "-c", statement]).output();
        let output = output.expect("psql");
        assert!(
            output.status.success(),
            "{statement}: {}",
            String::from_utf8_lossy(&output.stderr)
        );
        String::from_utf8_lossy(&output.stdout).trim_end().into()
    }

    /// One of Postgres's programs. Debian keeps them off the path.
    pub fn program(name: &str) -> Command {
        let versions = Path::new("/usr/lib/postgresql").read_dir().into_iter().flatten().flatten();
        let installed =
            versions.map(|version| version.path().join("bin").join(name)).filter(|it| it.exists());
        Command::new(installed.max().unwrap_or(name.into()))
    }

    fn as_owner(&self, name: &str) -> Command {
        let (mut command, owner) =
            (Self::program(name), self.folder.path().metadata().expect("the folder"));
        command
            .uid(owner.uid())
            .gid(owner.gid())
            .current_dir(self.folder.path())
            .env("LC_ALL", "C");
        command
    }
}

impl Drop for Postgres {
    fn drop(&mut self) {
        self.crash();
    }
}
