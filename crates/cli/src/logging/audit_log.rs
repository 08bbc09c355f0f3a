//! Where a command other than a service writes its `TOOL_AUDIT` records. On a terminal they would
//! bury the question at the gate, so there they go to a file in the data folder.

use std::{
    fs::File,
    io::{IsTerminal, Stderr, stderr},
    path::PathBuf,
    sync::OnceLock,
};

use tracing_subscriber::fmt::{MakeWriter, writer::EitherWriter};

pub struct AuditLog {
    path: Option<PathBuf>,
    /// Opened by the first record, since most commands call no tool.
    file: OnceLock<Option<File>>,
}

impl AuditLog {
    pub fn in_folder(home: Option<PathBuf>) -> Self {
        let path = home.filter(|_| stderr().is_terminal()).map(|it| it.join("tool-audit.jsonl"));
        Self { path, file: OnceLock::new() }
    }
}

impl<'a> MakeWriter<'a> for AuditLog {
    type Writer = EitherWriter<&'a File, Stderr>;

    fn make_writer(&'a self) -> Self::Writer {
        let open = || File::options().append(true).create(true).open(self.path.as_ref()?).ok();
        match self.file.get_or_init(open) {
            Some(file) => EitherWriter::A(file),
            None => EitherWriter::B(stderr()),
        }
    }
}
