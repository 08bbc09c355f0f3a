//! Results go to stdout, as text or as one JSON value. Progress and errors go to stderr.

use std::{
    io::{self, BufWriter, IsTerminal, Write},
    process::ExitCode,
    sync::{
        Arc, Mutex,
        atomic::{AtomicBool, Ordering::Relaxed},
    },
    time::{Duration, Instant},
};

use anyhow::Result;
use indicatif::{ProgressBar, ProgressStyle};
use serde::Serialize;

type Stdout = BufWriter<io::StdoutLock<'static>>;

#[derive(Clone)]
pub struct Output {
    json: bool,
    printed: Arc<AtomicBool>,
    progress: Arc<Mutex<Progress>>,
}

#[derive(Default)]
struct Progress {
    spinner: Option<ProgressBar>,
    /// What the last plain line was about, and when it was written.
    last: Option<(String, Instant)>,
}

impl Output {
    pub fn new(json: bool) -> Self {
        Self { json, printed: Arc::default(), progress: Arc::default() }
    }

    /// Whether a person is there to answer.
    pub fn may_ask(&self) -> bool {
        !self.json && io::stdin().is_terminal() && io::stdout().is_terminal()
    }

    /// The command's one result.
    pub fn result(&self, value: &impl Serialize, text: impl FnOnce() -> String) -> Result<()> {
        self.printed.store(true, Relaxed);
        if !self.json {
            return self.print(&text());
        }
        self.write(|out| {
            serde_json::to_writer_pretty(&mut *out, value)?;
            writeln!(out)
        })
    }

    pub fn print(&self, text: &str) -> Result<()> {
        self.write(|out| writeln!(out, "{}", text.trim_end()))
    }

    /// A reader that has gone, as `head` does, is no fault.
    fn write(&self, write: impl FnOnce(&mut Stdout) -> io::Result<()>) -> Result<()> {
        self.end_progress();
        let mut out = BufWriter::with_capacity(1 << 16, io::stdout().lock());
        match write(&mut out).and_then(|()| out.flush()) {
            Err(error) if error.kind() != io::ErrorKind::BrokenPipe => Err(error.into()),
            _ => Ok(()),
        }
    }

    /// Something that a person should see beside the result.
    pub fn note(&self, text: &str) {
        self.end_progress();
        // With stderr gone there is nobody to tell.
        let _ = writeln!(io::stderr(), "{}", text.trim_end());
    }

    /// A spinner on a terminal. Elsewhere it is a line, and at most one a second on each subject.
    pub fn progress(&self, line: &str) {
        let mut progress = self.progress.lock().expect("nothing panics under this lock");
        if io::stderr().is_terminal() {
            progress.spinner.get_or_insert_with(spinner).set_message(line.to_owned());
            return;
        }
        let subject = line.split(':').next().unwrap_or_default();
        let is_recent =
            |(last, at): &(String, Instant)| last == subject && at.elapsed().as_secs() < 1;
        if !progress.last.as_ref().is_some_and(is_recent) {
            progress.last = Some((subject.into(), Instant::now()));
            let _ = writeln!(io::stderr(), "{line}");
        }
    }

    pub fn end_progress(&self) {
        let mut progress = self.progress.lock().expect("nothing panics under this lock");
        if let Some(spinner) = progress.spinner.take() {
            spinner.finish_and_clear();
        }
    }

    pub fn failure(&self, error: &anyhow::Error) -> ExitCode {
        let message = format!("{error:#}");
        if self.json && !self.printed.load(Relaxed) {
            let refusal = error.downcast_ref::<attesta_engine::Error>();
            let code = refusal.map_or("FAILED", attesta_engine::Error::code);
            let _ =
                self.result(&serde_json::json!({ "code": code, "error": message }), String::new);
        }
        self.note(&format!("error: {}", crate::render::block(&message)));
        ExitCode::FAILURE
    }
}

fn spinner() -> ProgressBar {
    let style = ProgressStyle::with_template("{spinner} {wide_msg} {elapsed}");
    let spinner = ProgressBar::new_spinner().with_style(style.expect("the template is fixed"));
    spinner.enable_steady_tick(Duration::from_millis(100));
    spinner
}
