use std::path::{Path, PathBuf};

use anyhow::{Context as _, Result};
use attesta_engine::{Session, View};
use clap::Args;

use crate::{context::Context, saving};

#[derive(Args)]
pub struct Export {
    id: String,
    #[arg(long, value_name = "DIR")]
    out: PathBuf,
}

impl Export {
    pub async fn run(self, context: &Context) -> Result<()> {
        let (session, view) = context.open(&self.id).await?;
        let files = write(&session, &view, &self.out).await?;
        let listed = || files.iter().map(|file| format!("{}\n", file.display())).collect();
        context.output.result(&serde_json::json!({ "id": view.id, "files": files }), listed)
    }
}

pub async fn write(session: &Session, view: &View, folder: &Path) -> Result<Vec<PathBuf>> {
    let mut written = Vec::new();
    for file in attesta_reports::export(&session.export(view.id).await?)? {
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
    let paths =
        attesta_reports::oscal_paths(true, true, true).into_iter().map(|it| folder.join(it));
    for path in paths.filter(|path| !written.contains(path)) {
        if std::fs::read(&path).is_ok_and(|bytes| attesta_reports::is_our_oscal(&bytes)) {
            std::fs::remove_file(&path).with_context(|| {
                format!("cannot remove {}, which is from an earlier export", path.display())
            })?;
        }
    }
    Ok(())
}
