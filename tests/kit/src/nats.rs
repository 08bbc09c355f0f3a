use std::{path::Path, process::Command};

use tempfile::TempDir;

use crate::{Process, eventually, free_port};

/// One server with JetStream.
pub struct Nats {
    pub process: Process,
    store: TempDir,
    arguments: Vec<String>,
    pub port: u16,
}

impl Nats {
    pub fn start() -> Self {
        Self::start_with(free_port(), &[])
    }

    /// `arguments` are for `nats-server`, such as a config file or a cluster's routes.
    pub fn start_with(port: u16, arguments: &[&str]) -> Self {
        let store = TempDir::new().expect("a folder for JetStream");
        let arguments: Vec<_> = arguments.iter().map(ToString::to_string).collect();
        Self { process: launch(port, store.path(), &arguments), store, arguments, port }
    }

    pub fn url(&self) -> String {
        format!("nats://127.0.0.1:{}", self.port)
    }

    /// Kills the server and deletes all that JetStream had stored.
    pub fn wipe(&mut self) {
        self.process.kill();
        self.store = TempDir::new().expect("a folder for JetStream");
    }

    pub fn resume(&mut self) {
        self.process.kill();
        self.process = launch(self.port, self.store.path(), &self.arguments);
    }
}

fn launch(port: u16, store: &Path, arguments: &[String]) -> Process {
    // Debian puts it where only root's path looks.
    let debian = Path::new("/usr/sbin/nats-server");
    let mut command = Command::new(if debian.exists() { debian } else { Path::new("nats-server") });
    command.args(["--jetstream", "--addr", "127.0.0.1", "--port", &port.to_string()]);
    let mut process = Process::start(command.arg("--store_dir").arg(store).args(arguments));
    process.await_port(port);
    eventually("NATS to be ready", || process.log().contains("Server is ready").then_some(()));
    process
}
