//! Turns a catalog's controls into what is searched for.

use std::{collections::HashMap, mem};

use attesta_domain::{
    Hash,
    catalog::{Control, EvidenceItem},
};
use foldhash::fast::RandomState;

use crate::{
    Question,
    index::Index,
    keywords::{Query, Term, Vocabulary, stem, tally, unit, words},
};

/// Repeats count for longer in a query than in a passage: they are how its fields agree.
const SATURATION: f32 = 8.0;
/// How many passages the catalog is worth in telling which words are common. It matters to a
/// client who sends only a few.
const CATALOG_AS_PASSAGES: f32 = 100.0;
/// No word counts as rarer than this share of passages, so scores keep their scale as documents
/// are added.
const RAREST: f32 = 0.002;
/// An average over the catalog is taken as if it had this many empty controls too. Otherwise a
/// catalog of one control would cancel itself out.
pub(crate) const EMPTY_CONTROLS: f32 = 2.0;

/// The description without the opening that nearly all SCF controls share.
pub(crate) fn statement(control: &Control) -> String {
    let opening = control.description.split_once("echanisms exist to");
    let description = match opening {
        Some(("M" | "Automated m", rest)) => rest,
        _ => &control.description,
    };
    format!("{}. {}", control.title, description.trim_start_matches([' ', ':']))
}

/// A catalog's keywords, whatever the documents.
pub(crate) struct Wording {
    pub catalog: Hash,
    vocabulary: Vocabulary,
    /// From all that the catalog says of each. Of unit length, before rarity is weighed in.
    controls: Vec<Query>,
    /// For each term, how many controls have it in their title or description.
    frequency: Vec<f32>,
    average: Query,
}

impl Wording {
    pub fn new(question: &Question<'_>) -> Self {
        let items = question.evidence_items.iter().map(|item| (item.id.as_str(), item)).collect();
        let statements: Vec<_> = question.controls.iter().map(statement).collect();
        let mut reader = Reader::default();
        let (mut controls, mut cores) = (Vec::new(), Vec::new());
        for (control, statement) in question.controls.iter().zip(&statements) {
            let core = reader.read(&[(&control.title, 1.0), (statement, 1.0)]);
            let broad = tally([core.clone(), reader.read(&context(control, &items))].concat());
            controls.push(unit(saturate(broad)));
            cores.push(core);
        }
        let vocabulary = reader.vocabulary;

        let mut frequency = vec![0.0; vocabulary.stems().len()];
        let mut average = vec![0.0; frequency.len()];
        let all = controls.len();
        for (broad, core) in controls.iter().zip(cores) {
            core.iter().for_each(|&(term, _)| frequency[term as usize] += 1.0);
            for &(term, weight) in broad {
                average[term as usize] += weight / (all as f32 + EMPTY_CONTROLS);
            }
        }
        let average = (0..).zip(average).collect();
        Self { catalog: question.catalog, vocabulary, controls, frequency, average }
    }

    pub fn controls(&self) -> usize {
        self.controls.len()
    }
}

/// Reads each distinct line once, since maturity criteria repeat whole paragraphs.
#[derive(Default)]
struct Reader<'a> {
    vocabulary: Vocabulary,
    lines: HashMap<&'a str, Vec<Term>, RandomState>,
    /// By term, and all zero between two readings.
    weights: Vec<f32>,
}

impl<'a> Reader<'a> {
    /// Each time that a term occurs, it gains its field's weight.
    fn read(&mut self, fields: &[(&'a str, f32)]) -> Query {
        let mut found = Vec::new();
        for &(text, weight) in fields {
            for line in text.split('\n') {
                let terms = self.lines.entry(line).or_insert_with(|| self.vocabulary.read(line));
                self.weights.resize(self.vocabulary.stems().len(), 0.0);
                for &term in terms.iter() {
                    if self.weights[term as usize] == 0.0 {
                        found.push(term);
                    }
                    self.weights[term as usize] += weight;
                }
            }
        }
        found.sort_unstable();
        found.into_iter().map(|term| (term, mem::take(&mut self.weights[term as usize]))).collect()
    }
}

/// What else the catalog says of a control, with the weight of each. The maturity criteria up to
/// level 3 name the tools and roles that policies name too, but are long and shared.
fn context<'a>(
    control: &'a Control,
    items: &HashMap<&str, &'a EvidenceItem>,
) -> Vec<(&'a str, f32)> {
    let mut fields =
        vec![(&control.domain, 1.0), (&control.methods, 1.0), (&control.question, 0.5)];
    let requested = control.evidence_requests.iter().filter_map(|id| items.get(id.as_str()));
    fields.extend(requested.flat_map(|item| [(&item.title, 1.0), (&item.description, 1.0)]));
    fields.extend(control.maturity_criteria.iter().skip(1).take(3).map(|text| (text, 0.15)));
    fields.into_iter().map(|(text, weight)| (text.as_str(), weight)).collect()
}

fn saturate(query: Query) -> Query {
    query.into_iter().map(|(term, count)| (term, count / (count + SATURATION))).collect()
}

/// A catalog's keywords in the terms of one index.
pub(crate) struct Matching<'a> {
    wording: &'a Wording,
    index: &'a Index,
    /// For each of the catalog's terms, the index's.
    terms: Vec<Option<Term>>,
    /// Each passage's score for the average control. Boilerplate scores high for all of them.
    baseline: Vec<f32>,
}

impl<'a> Matching<'a> {
    pub fn new(wording: &'a Wording, index: &'a Index) -> Self {
        let terms = wording.vocabulary.stems().iter().map(|it| index.vocabulary.term(it)).collect();
        let mut matching = Self { wording, index, terms, baseline: Vec::new() };
        matching.baseline = index.postings.scores(&matching.weighed(&wording.average));
        matching
    }

    pub fn control(&self, control: usize) -> Query {
        self.weighed(&self.wording.controls[control])
    }

    pub fn title(&self, title: &str) -> Query {
        let stems: Vec<_> = words(title).filter_map(stem).collect();
        let terms = stems.iter().filter_map(|stem| self.wording.vocabulary.term(stem));
        let weight = (stems.len() as f32).sqrt().recip();
        self.weighed(&terms.map(|term| (term, weight)).collect())
    }

    /// For each passage, how much better it matches these keywords than the average control's.
    pub fn scores(&self, keywords: &Query) -> Vec<f32> {
        let mut scores = self.index.postings.scores(keywords);
        scores.iter_mut().zip(&self.baseline).for_each(|(score, baseline)| *score -= baseline);
        scores
    }

    fn weighed(&self, query: &Query) -> Query {
        let controls = self.wording.controls.len() as f32 + EMPTY_CONTROLS;
        let passages = self.index.passages.len() as f32 + CATALOG_AS_PASSAGES;
        let weigh = |&(term, weight): &(Term, f32)| {
            let expected = self.wording.frequency[term as usize] / controls * CATALOG_AS_PASSAGES;
            let term = self.terms[term as usize]?;
            let share = (self.index.postings.frequency(term) + expected) / passages;
            Some((term, -weight * (share + RAREST).ln().min(0.0)))
        };
        tally(query.iter().filter_map(weigh).collect())
    }
}
