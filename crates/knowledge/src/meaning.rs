//! How near the documents of one language are to the catalog, in the space of that language's model.

use std::{collections::HashMap, sync::Arc};

use attesta_domain::catalog::Control;
use rten_gemm::PackedBMatrix;

use crate::{
    Question,
    embedding::{Job, Model, Point, Store, Unavailable, Vector, pack, similarities},
    index::{Index, IndexedDocument},
    language::Language,
    wording::{EMPTY_CONTROLS, statement},
};

/// How far a control is drawn towards its domain's name, and towards its family of sub-controls.
const CONTEXT: f32 = 0.5;

pub(crate) struct Meaning {
    pub model: &'static Model,
    /// Positions in the index, of what this model embedded.
    passages: Vec<usize>,
    documents: Vec<usize>,
    /// Those passages, then those documents, as seen from the catalog's centre.
    targets: PackedBMatrix<f32>,
    /// For each passage of the index that this model embedded.
    details: Vec<Option<Detail>>,
    /// The controls' own statements.
    statements: Arc<[Vector]>,
    /// The controls in their context, then the titles, each less the average control.
    queries: Vec<Point>,
}

struct Detail {
    /// The vectors of its whole document, and where those of its sentences start.
    vectors: Arc<[Vector]>,
    start: usize,
    /// Its similarity to the average control.
    baseline: f32,
}

impl Meaning {
    /// None when no document is in the language.
    pub fn new(
        language: Language,
        index: &Index,
        store: &Store,
        question: &Question<'_>,
        titles: &[&str],
    ) -> Result<Option<Self>, Unavailable> {
        let model = Model::for_language(language);
        let documents: Vec<_> = (0..index.documents.len())
            .filter(|&it| index.documents[it].language == language)
            .collect();
        if documents.is_empty() {
            return Ok(None);
        }
        let controls = question.controls;
        let embed = |texts| store.of_catalog(model, question.catalog, texts);
        let statements = embed(controls.iter().map(statement).collect())?;
        let mut domains: Vec<_> = controls.iter().map(|control| control.domain.clone()).collect();
        domains.sort();
        domains.dedup();
        let named = embed(domains.clone())?;
        let domains = domains.iter().map(String::as_str).zip(named.iter()).collect();
        let mut queries = in_context(controls, &statements, &domains);
        let centre = average(queries.iter().copied());
        queries
            .extend(embed(titles.iter().map(|&it| it.into()).collect())?.iter().map(Vector::point));
        queries.iter_mut().for_each(|query| *query = (*query - centre).unit());
        let usual = average(queries[..controls.len()].iter().copied());
        queries.iter_mut().for_each(|query| *query = (*query - usual) * model.spread.recip());

        let jobs = documents.iter().map(|&it| job(index, &index.documents[it])).collect();
        let embedded = store.of_documents(model, jobs)?;
        let typical = average(statements.iter().map(Vector::point));
        let mut details: Vec<_> = index.passages.iter().map(|_| None).collect();
        let (mut passages, mut targets, mut wholes) = (Vec::new(), Vec::new(), Vec::new());
        for (&document, vectors) in documents.iter().zip(embedded) {
            let (mut start, mut whole) = (0, Point::ORIGIN);
            for passage in index.documents[document].passages.clone() {
                let point = vectors[start].point();
                let baseline = point.dot(&typical);
                details[passage] =
                    Some(Detail { vectors: vectors.clone(), start: start + 1, baseline });
                start += 1 + index.passages[passage].passage.sentences.len();
                whole = whole + point;
                passages.push(passage);
                targets.push((point - centre).unit());
            }
            wholes.push((whole.unit() - centre).unit());
        }
        targets.extend(wholes);
        let targets = pack(targets);
        Ok(Some(Self { model, passages, documents, targets, details, statements, queries }))
    }

    /// Writes each topic's nearness to this model's passages and documents, in units of the usual
    /// spread, so that two models' figures can be compared.
    pub fn score(&self, topics: &[usize], nearness: &mut [Nearness]) {
        let queries: Vec<_> = topics.iter().map(|&topic| self.queries[topic]).collect();
        let scores = similarities(queries, &self.targets);
        let rows = scores.chunks_exact(self.passages.len() + self.documents.len());
        for (row, nearness) in rows.zip(nearness) {
            let (passages, documents) = row.split_at(self.passages.len());
            self.passages.iter().zip(passages).for_each(|(&at, &it)| nearness.passages[at] = it);
            self.documents.iter().zip(documents).for_each(|(&at, &it)| nearness.documents[at] = it);
        }
    }

    /// A passage's similarity to the average control, if this model embedded it.
    pub fn baseline(&self, passage: usize) -> Option<f32> {
        self.details[passage].as_ref().map(|detail| detail.baseline)
    }

    /// The similarity of a control's statement to a passage's sentences, and to what follows them.
    pub fn sentences(&self, control: usize, passage: usize) -> Option<impl Iterator<Item = f32>> {
        let Detail { vectors, start, .. } = self.details[passage].as_ref()?;
        Some(vectors[*start..].iter().map(move |it| it.cosine(&self.statements[control])))
    }
}

/// By position in the index, and zero for what no model embedded.
#[derive(Clone)]
pub(crate) struct Nearness {
    pub passages: Vec<f32>,
    pub documents: Vec<f32>,
}

fn job(index: &Index, indexed: &IndexedDocument) -> Job {
    let passages = index.passages[indexed.passages.clone()].iter();
    let texts = passages.map(|it| it.passage.parts(&indexed.text).map(String::from).collect());
    Job { owner: indexed.document.sha256, texts: texts.collect() }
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
