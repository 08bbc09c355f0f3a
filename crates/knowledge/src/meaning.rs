//! How near the documents of one language are to the catalog, in the space of that language's model.

use std::{
    collections::HashMap,
    ops::Range,
    sync::{Arc, atomic::AtomicBool},
};

use attesta_domain::catalog::Control;
use rayon::prelude::*;
use rten_gemm::PackedBMatrix;

use crate::{
    Question,
    embedding::{Halt, Model, Point, Store, Vector, pack, similarities},
    index::{Index, best},
    language::Language,
    quoting::Statement,
    ranking::TOPICS_AT_ONCE,
    texts::Texts,
    wording::EMPTY_CONTROLS,
};

/// How far a control is drawn towards its domain's name, and towards its family of sub-controls.
const CONTEXT: f32 = 0.5;
/// The best of several short headings is usually this much nearer than the best document.
const HEADING_LEAD: f32 = 0.8;
/// How many of a topic's nearest controls stand in for text that answers it.
const NEIGHBOURS: usize = 5;

pub(crate) struct Meaning {
    pub model: &'static Model,
    pub language: Language,
    /// Positions in the index, of what this model embedded.
    passages: Vec<usize>,
    documents: Vec<usize>,
    /// For each of those documents, its part of all their headings.
    headings: Vec<Range<usize>>,
    /// Those passages, documents and headings, as seen from the catalog's centre.
    targets: PackedBMatrix<f32>,
    /// The controls, seen likewise.
    controls: Vec<Point>,
    /// For each passage of the index that this model embedded.
    details: Vec<Option<Detail>>,
    /// Of what is sought: the controls' statements, and points that the phrasebook lacks.
    sought: HashMap<String, Vector>,
    /// For each of those documents, where its statements' vectors start among its own.
    alone: HashMap<usize, usize>,
    /// The controls in their context, then the titles, each less the average control.
    queries: Vec<Point>,
}

struct Detail {
    /// The vectors of its whole document, and where its own start.
    vectors: Arc<[Vector]>,
    start: usize,
    /// Its similarity to the average control.
    baseline: f32,
}

impl Meaning {
    pub fn new(
        texts: Texts,
        index: &Index,
        store: &Store,
        question: &Question<'_>,
        stop: &AtomicBool,
    ) -> Result<Self, Halt> {
        let Texts { language, statements: stated, domains, titles, points, documents, jobs } =
            texts;
        let (model, controls) = (Model::for_language(language), question.controls);
        let embed = |texts| store.of_catalog(model, question.catalog, texts, stop);
        let statements = embed(stated.clone())?;
        let mut sought: HashMap<_, _> =
            stated.into_iter().zip(statements.iter().cloned()).collect();
        sought.extend(points.clone().into_iter().zip(embed(points)?.iter().cloned()));
        let named = embed(domains.clone())?;
        let domains = domains.iter().map(String::as_str).zip(named.iter()).collect();
        let mut queries = in_context(controls, &statements, &domains);
        let centre = average(queries.iter().copied());
        queries.extend(embed(titles)?.iter().map(Vector::point));
        queries.iter_mut().for_each(|query| *query = (*query - centre).unit());
        let controls = queries[..controls.len()].to_vec();
        let usual = average(controls.iter().copied());
        queries.iter_mut().for_each(|query| *query = (*query - usual) * model.spread.recip());

        let embedded = store.of_documents(model, jobs, stop)?;
        let typical = average(statements.iter().map(Vector::point));
        let mut details: Vec<_> = index.passages.iter().map(|_| None).collect();
        let (mut passages, mut targets, mut wholes) = (Vec::new(), Vec::new(), Vec::new());
        let (mut headings, mut heading_targets) = (Vec::new(), Vec::new());
        let mut alone = HashMap::new();
        for (&document, vectors) in documents.iter().zip(embedded) {
            let (mut start, mut whole) = (0, Point::ORIGIN);
            for passage in index.documents[document].passages.clone() {
                let point = vectors[start].point();
                let baseline = point.dot(&typical);
                details[passage] = Some(Detail { vectors: vectors.clone(), start, baseline });
                start += 1 + index.passages[passage].passage.sentences.len();
                whole = whole + point;
                passages.push(passage);
                targets.push((point - centre).unit());
            }
            wholes.push((whole.unit() - centre).unit());
            alone.insert(document, start);
            start += index.statements()[document].iter().filter(|it| it.alone.is_some()).count();
            let first = heading_targets.len();
            heading_targets.extend(vectors[start..].iter().map(|it| (it.point() - centre).unit()));
            headings.push(first..heading_targets.len());
        }
        targets.extend(wholes.into_iter().chain(heading_targets));
        let targets = pack(targets);
        Ok(Self {
            model,
            passages,
            documents,
            headings,
            targets,
            controls,
            details,
            sought,
            alone,
            language,
            queries,
        })
    }

    /// Writes each topic's nearness to this model's passages and documents, in units of the usual
    /// spread, so that two models' figures can be compared.
    pub fn score(&self, topics: &[usize], nearness: &mut [Nearness]) {
        let scores = similarities(self.queries(topics), &self.targets);
        let rows = scores.chunks_exact(self.targets.cols());
        for (row, nearness) in rows.zip(nearness) {
            let (passages, rest) = row.split_at(self.passages.len());
            let (documents, headings) = rest.split_at(self.documents.len());
            self.passages.iter().zip(passages).for_each(|(&at, &it)| nearness.passages[at] = it);
            self.documents.iter().zip(documents).for_each(|(&at, &it)| nearness.documents[at] = it);
            for (&at, own) in self.documents.iter().zip(&self.headings) {
                let best = headings[own.clone()].iter().copied().reduce(f32::max);
                nearness.headings[at] = best.map(|it| it - HEADING_LEAD);
            }
        }
    }

    /// How high each topic can score, judged by the controls nearest to it and by no document.
    pub fn attainable(&self, topics: &[usize]) -> Vec<f32> {
        let controls = pack(self.controls.clone());
        let attainable = |row: &[f32]| {
            // The nearest of all is the topic itself.
            let nearest = best(0..row.len(), row, NEIGHBOURS + 1).into_iter().skip(1);
            (nearest.map(|at| row[at]).sum::<f32>() / NEIGHBOURS as f32).max(1.0)
        };
        let together = |topics: &[usize]| {
            let scores = similarities(self.queries(topics), &controls);
            scores.chunks_exact(controls.cols().max(1)).map(attainable).collect::<Vec<_>>()
        };
        topics.par_chunks(TOPICS_AT_ONCE).flat_map_iter(together).collect()
    }

    fn queries(&self, topics: &[usize]) -> Vec<Point> {
        topics.iter().map(|&topic| self.queries[topic]).collect()
    }

    /// A passage's similarity to the average control, if this model embedded it.
    pub fn baseline(&self, passage: usize) -> Option<f32> {
        self.details[passage].as_ref().map(|detail| detail.baseline)
    }

    pub fn of_sought(&self, text: &str) -> &Vector {
        &self.sought[text]
    }

    /// A statement read alone, read within its passage, and that passage.
    pub fn of_statement(&self, document: usize, statement: &Statement) -> [&Vector; 3] {
        let detail = self.details[statement.passage].as_ref();
        let Detail { vectors, start, .. } = detail.expect("this model embedded the document");
        let within = &vectors[start + 1 + statement.sentence];
        let alone = statement.alone.map(|at| &vectors[self.alone[&document] + at]);
        [alone.unwrap_or(within), within, &vectors[*start]]
    }
}

/// By position in the index, and zero for what no model embedded.
#[derive(Clone)]
pub(crate) struct Nearness {
    pub passages: Vec<f32>,
    pub documents: Vec<f32>,
    /// Each document's best heading, on the scale of documents.
    pub headings: Vec<Option<f32>>,
}

fn average(points: impl ExactSizeIterator<Item = Point>) -> Point {
    let count = points.len() as f32 + EMPTY_CONTROLS;
    points.fold(Point::ORIGIN, |sum, point| sum + point) * count.recip()
}

/// A control such as "Automation" means little alone. `BCD-11.1` is of the family of `BCD-11`.
fn in_context(
    controls: &[Control],
    statements: &[Vector],
    domains: &HashMap<&str, &Vector>,
) -> Vec<Point> {
    let positions: HashMap<_, _> =
        controls.iter().zip(0..).map(|(it, at)| (it.id.as_str(), at)).collect();
    let head = |at: usize| {
        let parent = controls[at].id.split_once('.').and_then(|(id, _)| positions.get(id));
        parent.copied().unwrap_or(at)
    };
    let mut families = vec![Point::ORIGIN; controls.len()];
    for (at, statement) in statements.iter().enumerate() {
        families[head(at)] = families[head(at)] + statement.point();
    }
    let placed = |at: usize| {
        let context = domains[controls[at].domain.as_str()].point() + families[head(at)].unit();
        (statements[at].point() + context * CONTEXT).unit()
    };
    (0..controls.len()).map(placed).collect()
}
