//! Helpers that all of the crate's tests share.

mod evaluation;
mod finding;
mod library;
mod outside_tools;
mod quoting;
mod shared_data;
mod shortcuts;

use std::{env, fs, path::PathBuf, sync::Arc};

use attesta_catalog::Catalog;
use attesta_domain::{DocumentId, Hash, artifact::ControlEvidence, tools::Found};

use crate::{Document, Finder, Library, MemoryCache, Question, Settings};

pub(crate) const ENGLISH: &str = include_str!("../../testdata/en.md");
const PORTUGUESE: &str = include_str!("../../testdata/pt.md");
const UKRAINIAN: &str = include_str!("../../testdata/uk.md");
const RECIPES: &str = include_str!("../../testdata/recipes.md");
const TRANSLATED_RECIPES: &str = include_str!("../../testdata/recipes-translated.md");

/// The sample catalog's control for each of the twelve rules.
const RULES: [&str; 12] = [
    "S7.1", "S3.2", "S2.1", "S2.3", "S7.3", "S9.2", "S5.2", "S4.3", "S8.1", "S3.4", "S10.3", "S4.1",
];

fn document(number: usize, name: &str, bytes: &[u8]) -> Document {
    let text = attesta_reading::extract(name, bytes).map(Arc::new).map_err(|it| it.to_string());
    Document { id: DocumentId(number as u32), name: name.into(), sha256: Hash::of(bytes), text }
}

/// One document for each top-level heading, named `1.md` and so on.
pub(crate) fn documents(sets: &[&str]) -> Vec<Document> {
    let texts = sets.iter().flat_map(|set| set.trim_start_matches("# ").split("\n# "));
    let read =
        |(number, text)| document(number, &format!("{number}.md"), format!("# {text}").as_bytes());
    (1..).zip(texts).map(read).collect()
}

fn folder(path: PathBuf) -> Vec<Document> {
    let mut paths: Vec<_> = fs::read_dir(path).unwrap().map(|it| it.unwrap().path()).collect();
    paths.sort();
    let read = |(number, path): (usize, PathBuf)| {
        document(number, path.file_name().unwrap().to_str().unwrap(), &fs::read(&path).unwrap())
    };
    (1..).zip(paths).map(read).collect()
}

fn by_keywords(documents: Vec<Document>) -> Library {
    Library::new(documents, Arc::new(Finder::keywords()), Arc::new(MemoryCache::default()))
}

pub(crate) fn with_models() -> Arc<Finder> {
    with_models_telling(|news| eprintln!("{news}"))
}

/// Downloads the models once, to the folder that ATTESTA_TEST_MODELS names or a temporary one.
fn with_models_telling(announce: impl Fn(&str) + Send + Sync + 'static) -> Arc<Finder> {
    let named = env::var_os("ATTESTA_TEST_MODELS").map(PathBuf::from);
    let models = named.unwrap_or_else(|| env::temp_dir().join("attesta-test-models"));
    Arc::new(Finder::new(Settings { models, download: true, announce: Arc::new(announce) }))
}

pub(crate) fn all_of(catalog: &Catalog) -> Question<'_> {
    Question {
        catalog: catalog.reference().hash,
        controls: catalog.controls(),
        evidence_items: catalog.evidence_items(),
        wanted: &[],
        frameworks: &[],
        requirements: &[],
        candidates: None,
    }
}

fn evidenced(found: &Found) -> Vec<&ControlEvidence> {
    found.controls.iter().filter(|control| !control.citations.is_empty()).collect()
}

/// The controls of the twelve rules whose best quote is not that rule's middle sentence.
fn missed<'a>(found: &Found, controls: [&'a str; 12], rules: &[Document]) -> Vec<&'a str> {
    let is_missed = |(id, rule): &(&str, &Document)| {
        let paragraph = &rule.text.as_ref().unwrap().blocks[1].text;
        let middle = paragraph.split_inclusive(". ").nth(1).unwrap().trim();
        let evidence = found.controls.iter().find(|control| control.id == *id).unwrap();
        evidence.citations.first().is_none_or(|it| it.document_id != rule.id || it.quote != middle)
    };
    controls.into_iter().zip(rules).filter(is_missed).map(|(id, _)| id).collect()
}
