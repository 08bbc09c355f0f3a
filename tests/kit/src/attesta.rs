use std::{
    collections::BTreeMap,
    ffi::OsString,
    path::{Path, PathBuf},
    process::{Command, Output, Stdio},
};

use serde_json::Value;
use tempfile::TempDir;

use crate::{Nats, Postgres, Process, free_port, repository};

/// One installation: a data folder, a scratch folder to work in, and its servers if it has any.
pub struct Attesta {
    pub postgres: Option<Postgres>,
    pub nats: Option<Nats>,
    /// The whole of its settings: the caller's own `ATTESTA_` variables do not reach it.
    pub variables: BTreeMap<String, OsString>,
    folder: TempDir,
}

pub struct Server {
    pub process: Process,
    /// Such as `http://127.0.0.1:12345`.
    pub url: String,
}

impl Attesta {
    pub fn local() -> Self {
        let folder = TempDir::new().expect("a scratch folder");
        let variables = [
            ("ATTESTA_HOME", folder.path().join("home").into()),
            ("ATTESTA_SEARCH", "keywords".into()),
        ];
        let variables = variables.map(|(name, value)| (name.to_owned(), value)).into();
        Self { postgres: None, nats: None, variables, folder }
    }

    pub fn deployed() -> Self {
        let (mut attesta, postgres, nats) = (Self::local(), Postgres::start(), Nats::start());
        attesta.set("ATTESTA_DATABASE_URL", postgres.url());
        attesta.set("ATTESTA_NATS_URL", nats.url());
        (attesta.postgres, attesta.nats) = (Some(postgres), Some(nats));
        attesta
    }

    pub fn set(&mut self, name: &str, value: impl Into<OsString>) {
        self.variables.insert(name.into(), value.into());
    }

    /// The binary that cargo built beside the running test or benchmark, unless
    /// `ATTESTA_TEST_BINARY` names another, such as an earlier release.
    pub fn binary() -> PathBuf {
        if let Some(named) = std::env::var_os("ATTESTA_TEST_BINARY") {
            return std::fs::canonicalize(named).expect("ATTESTA_TEST_BINARY names a file");
        }
        let running = std::env::current_exe().expect("the test's own path");
        let beside = running.ancestors().skip(1).take(2).map(|folder| folder.join("attesta"));
        beside.into_iter().find(|path| path.is_file()).expect("the attesta binary is built")
    }

    pub fn home(&self) -> PathBuf {
        PathBuf::from(&self.variables["ATTESTA_HOME"])
    }

    /// A path in the scratch folder, which is also where commands run.
    pub fn path(&self, name: impl AsRef<Path>) -> PathBuf {
        self.folder.path().join(name)
    }

    pub fn write(&self, name: &str, contents: impl AsRef<[u8]>) -> PathBuf {
        let path = self.path(name);
        std::fs::create_dir_all(path.parent().expect("a folder")).expect("a scratch folder");
        std::fs::write(&path, contents).expect("a scratch file");
        path
    }

    pub fn command(&self, arguments: &[&str]) -> Command {
        let mut command = Command::new(Self::binary());
        for (name, _) in
            std::env::vars_os().filter(|(name, _)| name.to_string_lossy().starts_with("ATTESTA_"))
        {
            command.env_remove(name);
        }
        command
            .args(arguments)
            .envs(&self.variables)
            .current_dir(self.folder.path())
            .stdin(Stdio::null());
        command
    }

    pub fn run(&self, arguments: &[&str]) -> Output {
        self.command(arguments).output().expect("attesta starts")
    }

    /// What a command that must succeed prints.
    #[track_caller]
    pub fn text(&self, arguments: &[&str]) -> String {
        let output = self.run(arguments);
        assert!(
            output.status.success(),
            "attesta {arguments:?}: {}",
            String::from_utf8_lossy(&output.stderr)
        );
        String::from_utf8(output.stdout).expect("UTF-8")
    }

    /// The same, with `--json`.
    #[track_caller]
    pub fn json(&self, arguments: &[&str]) -> Value {
        serde_json::from_str(&self.text(&[arguments, &["--json"]].concat()))
            .expect("one JSON value")
    }

    /// What a command that must fail says on stderr.
    #[track_caller]
    pub fn refused(&self, arguments: &[&str]) -> String {
        let output = self.run(arguments);
        assert!(
            matches!(output.status.code(), Some(1 | 2)),
            "attesta {arguments:?}: {}",
            output.status
        );
        String::from_utf8(output.stderr).expect("UTF-8")
    }

    /// Assesses the sample company's documents up to the first gate, and gives the id.
    #[track_caller]
    pub fn assess_sample(&self, more: &[&str]) -> String {
        let documents = repository().join("examples/sample/documents");
        let documents = documents.to_str().expect("a UTF-8 path");
        let assess = [
            "assess",
            documents,
            "--catalog",
            "sample",
            "--framework",
            "sample-baseline",
            "--to",
            "2026-12-31",
        ];
        self.json(&[&assess, more].concat())["id"].as_str().expect("an id").into()
    }

    /// The hash of the draft at the open gate.
    #[track_caller]
    pub fn draft(&self, id: &str) -> String {
        self.json(&["status", id])["gate"]["draft"].as_str().expect("an open gate").into()
    }

    /// Approves the draft at the open gate, and gives the status after it.
    #[track_caller]
    pub fn approve(&self, id: &str) -> Value {
        self.json(&["approve", id, "--draft", &self.draft(id), "--reason", "Reviewed"])
    }

    pub fn spawn(&self, arguments: &[&str]) -> Process {
        Process::start(&mut self.command(arguments))
    }

    pub fn serve(&self, more: &[&str]) -> Server {
        let port = free_port();
        let address = format!("127.0.0.1:{port}");
        let mut process = self.spawn(&[&["serve", "--listen", &address], more].concat());
        process.await_port(port);
        Server { process, url: format!("http://{address}") }
    }
}
