//! Holds every statement against every row.

use std::{
    collections::HashSet,
    sync::atomic::{AtomicBool, Ordering},
};

use attesta_domain::DocumentId;
use rayon::prelude::*;

use super::{
    Adapter, Direction, PHRASEBOOK, Shortlists, Sought, Statement, Trained,
    adapter::{blend, dot},
    aims::Aims,
    phrasebook::distinct,
    shortlist::Candidate,
    targets::Targets,
};
use crate::{
    embedding::Vector,
    keywords::{Query, Term},
    language::Language,
    meaning::Meaning,
    quotes::lead_in,
    ranking::{Ranker, Signals},
};

const SHORTLIST: usize = 40;
const STATEMENTS_AT_ONCE: usize = 96;
/// In a fit, the weight of shared words beside that of meaning, and of the headings' beside those.
const WORDS: f32 = 0.8;
const HEADINGS: f32 = 0.5;
/// A statement that fits this many topics is about none in particular.
const MANY_TOPICS: usize = 40;
/// A text is taken to have two more words that match nothing, or one rare word would be a full match.
const UNSAID: f32 = 60.0;

/// An admission or a record is about a row from this score, or else if it has this share of the fit
/// that answers a point, and is within this share of its fit to the best topic.
const STANDS_OUT_FROM: f32 = -1.5;
const ABOUT_FROM: f32 = 0.7;
const NEARLY_BEST: f32 = 0.2;

/// The fit below which a statement is on a row's subject, but answers none of its points.
pub(super) fn fitting(signals: Signals) -> f32 {
    match signals {
        Signals::Both => 0.6,
        Signals::Meaning => 0.4,
        Signals::Keywords => 0.16,
    }
}

/// For each row, with room for `further` candidates. None if stopped.
pub(crate) fn shortlists(
    ranker: &Ranker<'_>,
    trained: &Trained,
    sought: &[Sought<'_>],
    records: &HashSet<DocumentId>,
    further: usize,
    stop: &AtomicBool,
) -> Option<Vec<Shortlists>> {
    let index = ranker.index;
    let blank = || vec![Shortlists::new(SHORTLIST + further); sought.len()];
    let join = |mut all: Vec<Shortlists>, later: Vec<Shortlists>| {
        all.iter_mut().zip(later).for_each(|(all, later)| all.join(later));
        all
    };
    let (mut all, statements) = (blank(), index.statements());
    for signals in [Signals::Both, Signals::Meaning, Signals::Keywords] {
        let documents = (0..index.documents.len()).filter(|&at| ranker.signals(at) == signals);
        let lots = documents.flat_map(|at| {
            (0..statements[at].len()).step_by(STATEMENTS_AT_ONCE).map(move |first| (at, first))
        });
        let lots: Vec<_> = lots.collect();
        if lots.is_empty() || sought.is_empty() {
            continue;
        }
        let reader = Reader::new(ranker, trained, sought, signals);
        // Each share starts with empty shortlists, which take every statement at first.
        let shares = lots.par_chunks(lots.len().div_ceil(2 * rayon::current_num_threads()));
        let scored = shares.map(|lots| {
            let mut shortlists = blank();
            for &(document, first) in lots.iter().take_while(|_| !stop.load(Ordering::Relaxed)) {
                let is_record = records.contains(&index.documents[document].document.id);
                reader.score(document, first, is_record, &mut shortlists);
            }
            shortlists
        });
        all = scored.collect::<Vec<_>>().into_iter().fold(all, join);
    }
    (!stop.load(Ordering::Relaxed)).then_some(all)
}

type Projection = Box<dyn Fn(Vec<&Vector>) -> Vec<Direction> + Send + Sync>;

/// For the documents that have the same signals.
struct Reader<'a> {
    ranker: &'a Ranker<'a>,
    trained: &'a Trained,
    sought: &'a [Sought<'a>],
    signals: Signals,
    model: Option<(&'a Meaning, &'a Adapter, Projection)>,
    aims: Aims,
    /// For each of the index's terms, the aims'. English words say nothing of another language.
    terms: Vec<Option<Term>>,
}

impl<'a> Reader<'a> {
    fn new(
        ranker: &'a Ranker<'a>,
        trained: &'a Trained,
        sought: &'a [Sought<'a>],
        signals: Signals,
    ) -> Self {
        let language = if signals == Signals::Both { Language::English } else { Language::Other };
        let meaning = ranker
            .meanings
            .iter()
            .find(|it| it.language == language && signals != Signals::Keywords);
        let model = meaning.map(|it| (it, trained.adapter(language)));
        let aims = Aims::new(sought, model);
        let term =
            |stem: &String| aims.vocabulary.term(stem).filter(|_| signals != Signals::Meaning);
        let terms = ranker.index.vocabulary.stems().iter().map(term).collect();
        let model = model.map(|(meaning, adapter)| {
            (meaning, adapter, Box::new(adapter.projection()) as Projection)
        });
        Self { ranker, trained, sought, signals, model, aims, terms }
    }

    /// Scores one lot of a document's statements.
    fn score(&self, document: usize, first: usize, is_record: bool, shortlists: &mut [Shortlists]) {
        let (index, aims, rows) = (self.ranker.index, &self.aims, self.sought.len());
        let lot =
            index.statements()[document].iter().enumerate().skip(first).take(STATEMENTS_AT_ONCE);
        let lot: Vec<_> = lot.filter(|(_, it)| self.ranker.on_subject(it.passage)).collect();
        if lot.is_empty() {
            return;
        }
        let [alone, within, passage] = [0, 1, 2].map(|reading| {
            let Some((meaning, _, project)) = &self.model else { return Vec::new() };
            project(lot.iter().map(|(_, it)| meaning.of_statement(document, it)[reading]).collect())
        });
        let between: Vec<_> =
            alone.iter().zip(&within).map(|(a, b)| blend([(a, 0.5), (b, 0.5)])).collect();
        let near =
            |targets: &Targets, directions: &[Direction]| targets.by_meaning(lot.len(), directions);
        let (mut topics, mut points) = (near(&aims.topics, &between), near(&aims.points, &between));
        let [by_alone, by_within, by_passage] =
            [&alone, &within, &passage].map(|it| near(&aims.rows, it));
        let by_statement = near(&aims.statements, &alone);

        for (at, &(number, statement)) in lot.iter().enumerate() {
            let (words, headings) = self.words(document, statement);
            let [topics, points] =
                [(&aims.topics, &mut topics), (&aims.points, &mut points)].map(|(targets, all)| {
                    let each = all.len() / lot.len();
                    let fits = &mut all[at * each..][..each];
                    targets.add_by_words(&words, WORDS, fits);
                    targets.add_by_words(&headings, WORDS * HEADINGS, fits);
                    fits
                });
            let many = topics.select_nth_unstable_by(MANY_TOPICS, |a, b| b.total_cmp(a)).0;
            let best_topic = many.iter().copied().fold(f32::MIN, f32::max);
            let many = many.iter().sum::<f32>() / MANY_TOPICS as f32;
            let filler =
                self.model.as_ref().map_or(0.0, |(_, adapter, _)| dot(&alone[at], &adapter.filler));
            let shared = [
                (&aims.rows, &words),
                (&aims.rows, &headings),
                (&aims.statements, &words),
                (&aims.statements, &headings),
            ];
            let shared = shared.map(|(targets, words)| {
                let mut shares = vec![0.0; rows];
                targets.add_by_words(words, 1.0, &mut shares);
                shares
            });
            let ([length, binds, is_done, says_when, is_stock], block) =
                (statement.form, statement.sentence(index).block);
            for (row, shortlist) in shortlists.iter_mut().enumerate() {
                let [alone, within, passage, stated] =
                    [&by_alone, &by_within, &by_passage, &by_statement]
                        .map(|it| it[at * rows + row]);
                let [words, headings, own_words, own_headings] =
                    shared.each_ref().map(|it| it[row]);
                let points = &points[aims.points_of[row].clone()];
                let whole = (alone + within) / 2.0 + WORDS * (words + HEADINGS * headings);
                let point = points.iter().copied().reduce(f32::max).unwrap_or(whole);
                let features = [
                    alone,
                    within,
                    passage,
                    words,
                    headings,
                    stated,
                    own_words,
                    own_headings,
                    point,
                    many,
                    filler,
                    length,
                    binds,
                    is_done,
                    says_when,
                    is_stock,
                ];
                let signals = self.signals;
                let score = self
                    .trained
                    .weights
                    .scorer(signals, self.sought[row].is_known)
                    .sentence
                    .of(&features);
                let fit = point.max(whole).max(stated + WORDS * own_words);
                let lead = fit - best_topic;
                let stands_out = (statement.is_against || is_record)
                    && (score >= STANDS_OUT_FROM
                        || fit >= fitting(signals) * ABOUT_FROM
                            && lead >= -NEARLY_BEST * best_topic);
                let candidate = || Candidate {
                    document,
                    statement: number,
                    block,
                    signals,
                    features,
                    score,
                    lead,
                    stands_out,
                    points: points.to_vec(),
                };
                shortlist.all.offer(score, candidate);
                match (stands_out, statement.is_against) {
                    (true, true) => shortlist.admissions.offer(score, candidate),
                    (true, false) => shortlist.records.offer(score, candidate),
                    (false, _) => {}
                }
            }
        }
    }

    /// Its own, and those of what stands over it: headings, a lead-in, or else the document's title.
    fn words(&self, document: usize, statement: &Statement) -> (Query, Query) {
        let index = self.ranker.index;
        let (passage, indexed) = (&index.passages[statement.passage], &index.documents[document]);
        // A table's columns are among its headings already.
        let lead =
            statement.alone.and_then(|_| lead_in(&indexed.text, statement.sentence(index).block));
        let lead =
            lead.into_iter().flat_map(|at| index.vocabulary.recall(&indexed.text.blocks[at].text));
        let title = indexed.title.iter().filter(|_| passage.passage.headings.len() < 2);
        let above = passage.heading_terms().iter().chain(title).copied().chain(lead);
        (
            self.weighed(passage.sentence_terms()[statement.sentence].iter().copied()),
            self.weighed(above),
        )
    }

    fn weighed(&self, terms: impl Iterator<Item = Term>) -> Query {
        let terms = distinct(terms.filter_map(|it| self.terms[it as usize]).collect());
        // The catalog's own terms are left out of the length, which must not depend on what is asked.
        let known = terms.iter().filter(|&&it| PHRASEBOOK.has(it));
        let length = known.fold(UNSAID, |sum, &it| sum + PHRASEBOOK.rarity(it).powi(2)).sqrt();
        terms.into_iter().map(|it| (it, PHRASEBOOK.rarity(it) / length)).collect()
    }
}
