//! The fictional sample company and the shipped files, which travel inside the binary.

use anyhow::{Context, Result};
use attesta_domain::{AssessmentId, artifact::ArtifactKind, revision::Edits, wire::Creation};
use attesta_engine::Session;
use attesta_reading::File;
use include_dir::{Dir, DirEntry, include_dir};
use serde_json::json;

pub static SAMPLE: Dir = include_dir!("$CARGO_MANIFEST_DIR/sample");
pub static CONFIG: Dir = include_dir!("$CARGO_MANIFEST_DIR/config");
pub static WORKFLOWS: Dir = include_dir!("$CARGO_MANIFEST_DIR/workflows");

/// Uploads the company's documents, and gives the command that assesses them.
pub async fn creation(session: &Session, id: AssessmentId) -> Result<Creation> {
    let mut files = Vec::new();
    collect(SAMPLE.get_dir("documents").context("the sample has no documents")?, &mut files);
    files.sort_by(|left, right| attesta_reading::natural_order(&left.name, &right.name));
    Ok(Creation {
        catalog: Some("sample".into()),
        sample: true,
        automatic: true,
        documents: session.upload_documents(id, files.into_iter(), None).await?,
        ..serde_json::from_slice(
            SAMPLE.get_file("assessment.json").context("the sample has no scope")?.contents(),
        )?
    })
}

/// The scripted reviewer's edits to an artifact, if there are any.
pub fn review(artifact: ArtifactKind) -> Result<Option<Edits>> {
    let Some(file) = SAMPLE.get_file(format!("review/{artifact}.json")) else { return Ok(None) };
    let rows: serde_json::Value = serde_json::from_slice(file.contents())?;
    Ok(Some(serde_json::from_value(json!({ "artifact": artifact, "rows": rows }))?))
}

fn collect(folder: &Dir, files: &mut Vec<File>) {
    for entry in folder.entries() {
        match entry {
            DirEntry::Dir(folder) => collect(folder, files),
            DirEntry::File(file) => {
                let name = file.path().iter().skip(1).map(|part| part.to_string_lossy());
                let name = name.collect::<Vec<_>>().join("/");
                files.push(File { name, contents: Ok(file.contents().to_vec().into()) });
            }
        }
    }
}
