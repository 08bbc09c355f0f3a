//! What one language's model has to embed for a question.

use std::collections::BTreeSet;

use attesta_reading::{Extraction, Role};

use crate::{
    Question,
    embedding::Job,
    index::{Index, IndexedDocument},
    language::Language,
    passages::{heading, readable},
    wording::statement,
};

pub(crate) struct Texts {
    pub language: Language,
    pub statements: Vec<String>,
    pub domains: Vec<String>,
    pub titles: Vec<String>,
    /// What else is sought, and the phrasebook has no vector for.
    pub points: Vec<String>,
    /// Positions in the index.
    pub documents: Vec<usize>,
    /// For each of those documents, its passages, its statements and its headings.
    pub jobs: Vec<Job>,
}

impl Texts {
    /// For each language that some document is in.
    pub fn of(index: &Index, question: &Question<'_>) -> impl Iterator<Item = Self> {
        [Language::English, Language::Other].into_iter().filter_map(|language| {
            let in_language = |&at: &usize| index.languages()[at] == language;
            let documents: Vec<_> = (0..index.documents.len()).filter(in_language).collect();
            let domains: BTreeSet<_> = question.controls.iter().map(|it| &it.domain).collect();
            (!documents.is_empty()).then(|| Self {
                language,
                statements: question.controls.iter().map(statement).collect(),
                domains: domains.into_iter().cloned().collect(),
                titles: question.titles().into_iter().map(String::from).collect(),
                points: question.points_to_embed(),
                jobs: documents.iter().map(|&at| job(index, at)).collect(),
                documents,
            })
        })
    }

    pub fn into_strings(self) -> impl Iterator<Item = String> {
        let texts = self.jobs.into_iter().flat_map(|job| job.texts);
        let joined =
            texts.map(|parts| parts.iter().map(|it| it.trim()).collect::<Vec<_>>().join(" "));
        self.statements
            .into_iter()
            .chain(self.domains)
            .chain(self.titles)
            .chain(self.points)
            .chain(joined)
    }
}

fn job(index: &Index, at: usize) -> Job {
    let IndexedDocument { document, text, passages, .. } = &index.documents[at];
    let passages = index.passages[passages.clone()].iter();
    let passages =
        passages.map(|it| it.passage.parts(text, &document.name).map(String::from).collect());
    let alone = index.statements()[at].iter().filter(|it| it.alone.is_some());
    let singly = alone.map(|it| it.sentence(index).text(text)).chain(headings(text));
    let singly = singly.map(|it| vec![readable(it, &document.name).into_owned()]);
    Job { owner: document.sha256, texts: passages.chain(singly).collect() }
}

fn headings(text: &Extraction) -> BTreeSet<&str> {
    let is_heading = |&at: &usize| matches!(text.blocks[at].role, Role::Heading(_));
    (0..text.blocks.len()).filter(is_heading).map(|at| heading(text, at)).collect()
}
