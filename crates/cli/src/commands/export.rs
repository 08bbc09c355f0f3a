use std::path::{Path, PathBuf};

use anyhow::{Context as _, Result};
use attesta_engine::{Session, View};
use attesta_reports::{Edition, SOA_PATH, is_our_oscal, is_our_soa, oscal_paths};
use clap::Args;

use crate::{context::Context, saving};

#[derive(Args)]
pub struct Export {
    id: String,
    #[arg(long, value_name = "DIR")]
    out: PathBuf,
    /// Follow the report with its working papers: every row, the ratings, the documents and the runs
    #[arg(long)]
    annex: bool,
}

impl Export {
    pub async fn run(self, context: &Context) -> Result<()> {
        let (session, view) = context.open(&self.id).await?;
        let files = write(&session, &view, &self.out, self.annex).await?;
        let listed = || files.iter().map(|file| format!("{}\n", file.display())).collect();
        context.output.result(&serde_json::json!({ "id": view.id, "files": files }), listed)
    }
}

pub async fn write(
    session: &Session,
    view: &View,
    folder: &Path,
    annex: bool,
) -> Result<Vec<PathBuf>> {
    let mut written = Vec::new();
    let firm = attesta_server::firm_of(session)?;
    for file in
        attesta_reports::export(&session.export(view.id).await?, Edition { firm: &firm, annex })?
    {
        let path = folder.join(&file.path);
        std::fs::create_dir_all(path.parent().unwrap_or(folder))
            .and_then(|()| saving::replace(&path, &file.bytes))
            .with_context(|| {
                format!("cannot write {} (name another folder with --out)", path.display())
            })?;
        written.push(path);
    }
    remove_earlier(folder, &written)?;
    Ok(written)
}

/// An earlier export, perhaps another client's, may have had files that this one has not.
fn remove_earlier(folder: &Path, written: &[PathBuf]) -> Result<()> {
    let names = oscal_paths(true, true, true).into_iter().chain([SOA_PATH.into()]);
    let paths = names.map(|it| folder.join(it));
    for path in paths.filter(|path| !written.contains(path)) {
        if std::fs::read(&path).is_ok_and(|bytes| is_our_oscal(&bytes) || is_our_soa(&bytes)) {
            std::fs::remove_file(&path).with_context(|| {
                format!("cannot remove {}, which is from an earlier export", path.display())
            })?;
        }
    }
    Ok(())
}
