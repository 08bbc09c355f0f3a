//! What `examples/train` needs of the search, so that it learns from the very code that ships.

use std::sync::atomic::AtomicBool;

use attesta_domain::{artifact::Citation, tools::Found};

use crate::{Finder, Library, Question, embedding::Model, quoting};
pub use crate::{
    embedding::WIDTH,
    language::Language,
    quoting::{
        Adapter, DIMENSIONS, Direction, Linear, PHRASEBOOK, Phrasebook, ROW_FEATURES,
        SENTENCE_FEATURES, Scorer, Scorers, Topic, Trained, Weights, dot, unit,
    },
    ranking::Signals,
};

/// A row's best statements.
pub struct Shortlist {
    pub importance: f32,
    pub first_topic: Option<usize>,
    pub statements: Vec<(Citation, [f32; SENTENCE_FEATURES.len()])>,
}

impl Shortlist {
    pub fn row_features(&self, sentence: &Linear) -> Option<[f32; ROW_FEATURES.len()]> {
        let mut scored: Vec<_> =
            self.statements.iter().map(|(_, it)| (sentence.of(it), &it[..])).collect();
        scored.sort_by(|a, b| b.0.total_cmp(&a.0));
        quoting::row_features(&scored, self.importance)
    }
}

/// The error says why the model cannot be had.
pub fn embed(
    finder: &Finder,
    language: Language,
    texts: &[&str],
) -> Result<Vec<[f32; WIDTH]>, String> {
    let encoder = finder.encoder(Model::for_language(language)).map_err(|it| it.to_string())?;
    let texts: Vec<_> = texts.iter().map(|&it| vec![it.to_owned()]).collect();
    let vectors = encoder.embed(&texts.iter().collect::<Vec<_>>()).map_err(|it| it.to_string())?;
    Ok(vectors.iter().map(|it| it[0].point().0).collect())
}

/// Labelled documents are in English, so the multilingual model has to be tried on those. Call it
/// before the first search.
pub fn treat_as(library: &Library, language: Language) {
    let index = library.index();
    index.languages.get_or_init(|| vec![language; index.documents.len()]);
}

pub fn find(library: &Library, question: Question<'_>, trained: &Trained) -> Found {
    let stop = AtomicBool::new(false);
    library.search_for(&question, &stop).and_then(|it| it.find(trained)).expect(UNSTOPPED)
}

/// For each wanted control, in the catalog's order.
pub fn shortlists(library: &Library, question: Question<'_>, trained: &Trained) -> Vec<Shortlist> {
    let (stop, index, (sought, _)) = (AtomicBool::new(false), library.index(), question.sought());
    let all = library
        .search_for(&question, &stop)
        .and_then(|it| it.shortlists(&it.ranker(), &sought, trained));
    let of_row = |(shortlist, sought): (quoting::Shortlists, &quoting::Sought<'_>)| {
        let statements = shortlist.all.best.into_iter().map(|it| {
            let (indexed, statement) =
                (&index.documents[it.document], &index.statements()[it.document][it.statement]);
            (indexed.document.citation(&indexed.text, &[], statement.sentence(index)), it.features)
        });
        Shortlist {
            importance: sought.importance,
            first_topic: sought.first_topic(),
            statements: statements.collect(),
        }
    };
    all.expect(UNSTOPPED).into_iter().zip(&sought).map(of_row).collect()
}

const UNSTOPPED: &str = "nobody can stop this search";
