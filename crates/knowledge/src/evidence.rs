//! Finds the quotes for controls, and ranks the documents for requirements.

use std::{
    collections::{BTreeSet, HashMap, HashSet},
    sync::{
        Arc,
        atomic::{AtomicBool, Ordering},
    },
};

use attesta_domain::{
    DocumentId,
    artifact::{Confidence, ControlEvidence, RequirementEvidence, RequirementId},
    tools::Found,
};
use rayon::prelude::*;

use crate::{
    Finder, Question,
    confidence::{Calibration, presence, probability},
    embedding::{Halt, Store},
    index::{Index, best},
    language::Language,
    meaning::Meaning,
    quoting::{self, Quoted, Shortlists, Sought, Trained},
    ranking::Ranker,
    requirements::Mix,
    texts::Texts,
    wording::{Matching, Wording},
};

const DOCUMENTS_RANKED: usize = 10;

/// One question, with all that it needs embedded. Each step gives nothing once it is stopped.
pub(crate) struct Search<'a> {
    index: &'a Index,
    question: &'a Question<'a>,
    titles: Vec<&'a str>,
    wording: Arc<Wording>,
    meanings: Vec<Meaning>,
    limitations: Vec<String>,
    records: HashSet<DocumentId>,
    stop: &'a AtomicBool,
}

impl<'a> Search<'a> {
    pub fn new(
        index: &'a Index,
        finder: &Finder,
        store: &Store,
        question: &'a Question<'a>,
        records: HashSet<DocumentId>,
        stop: &'a AtomicBool,
    ) -> Option<Self> {
        let (meanings, limitations) = embed(index, finder, store, question, stop)?;
        let (titles, wording) = (question.titles(), finder.wording(question));
        Some(Self { index, question, titles, wording, meanings, limitations, records, stop })
    }

    /// Controls come in the catalog's order, and requirements in the question's.
    pub fn find(&self, trained: &Trained) -> Option<Found> {
        let (question, (sought, places)) = (self.question, self.question.sought());
        let ranker = self.ranker();
        let shortlists = self.shortlists(&ranker, &sought, trained)?;
        let choose = |(sought, shortlist)| {
            quoting::choose(self.index, trained, sought, shortlist, question.candidates)
        };
        let quoted: Vec<_> = sought.par_iter().zip(shortlists).map(choose).collect();
        let mut quoted = quoted.into_iter();
        let controls = question.wanted().into_iter().zip(&mut quoted).map(|(at, quoted)| {
            let Quoted { confidence, points, citations, candidates } = quoted;
            ControlEvidence {
                id: question.controls[at].id.clone(),
                confidence,
                citations,
                points,
                candidates,
            }
        });
        let (controls, mut requirements) = (controls.collect(), self.rank_documents(&ranker)?);
        for (at, Quoted { confidence, points, citations, candidates }) in
            places.into_iter().zip(quoted)
        {
            let row = &mut requirements[at];
            row.evidenced = Some(confidence);
            (row.points, row.citations, row.candidates) = (points, citations, candidates);
        }
        let models = self.meanings.iter().map(|meaning| meaning.model.name);
        let model = ["keywords"].into_iter().chain(models).collect::<Vec<_>>().join(" + ");
        Some(Found { controls, requirements, model, limitations: self.limitations.clone() })
    }

    pub fn shortlists(
        &self,
        ranker: &Ranker<'_>,
        sought: &[Sought<'_>],
        trained: &Trained,
    ) -> Option<Vec<Shortlists>> {
        let further = self.question.candidates.unwrap_or(0);
        quoting::shortlists(ranker, trained, sought, &self.records, further, self.stop)
    }

    pub fn ranker(&self) -> Ranker<'_> {
        let (matching, controls) =
            (Matching::new(&self.wording, self.index), self.question.controls.len());
        Ranker::new(self.index, matching, &self.meanings, controls, &self.titles)
    }

    fn rank_documents(&self, ranker: &Ranker<'_>) -> Option<Vec<RequirementEvidence>> {
        let mixes = self.question.mixes(&self.titles);
        let mixed: BTreeSet<_> = mixes.iter().flat_map(Mix::keys).copied().collect();
        let topics = Vec::from_iter(mixed.iter().copied());
        let levelling = if mixed.is_empty() { Vec::new() } else { ranker.levelling() };
        let calibration = Calibration::new(ranker, &levelling, &mixed);
        let fits = ranker.score(&topics).map(|scores| {
            let fit = || {
                (scores.topic, Fit { peak: calibration.peak(&scores), documents: scores.documents })
            };
            (!self.stop.load(Ordering::Relaxed)).then(fit)
        });
        let fits = fits.collect::<Option<_>>()?;
        let rank = |(asked, mix)| rank(self.index, asked, mix, &fits, &levelling);
        Some(self.question.requirements.iter().zip(&mixes).map(rank).collect())
    }
}

/// The meanings that could be had, and what a reader must know about the rest. None if stopped.
fn embed(
    index: &Index,
    finder: &Finder,
    store: &Store,
    question: &Question<'_>,
    stop: &AtomicBool,
) -> Option<(Vec<Meaning>, Vec<String>)> {
    let (mut meanings, mut limitations) = (Vec::new(), Vec::new());
    let mut translated = false;
    for texts in finder.embeds().then(|| Texts::of(index, question)).into_iter().flatten() {
        let language = texts.language;
        match Meaning::new(texts, index, store, question, stop) {
            Ok(meaning) => {
                meanings.push(meaning);
                translated |= language == Language::Other;
            }
            Err(Halt::Unavailable(cause)) => limitations.push(cause.to_string()),
            Err(Halt::Stopped) => return None,
        }
    }
    let foreign =
        index.documents.iter().zip(index.languages()).filter(|it| *it.1 == Language::Other);
    let ids: Vec<_> = foreign.map(|(it, _)| it.document.id.to_string()).collect();
    if !translated && !ids.is_empty() {
        let more =
            if ids.len() > 10 { format!(" and {} more", ids.len() - 10) } else { String::new() };
        limitations.push(format!(
            "Keywords cannot match documents that are not in English ({}{more}), so evidence in them is missed.",
            ids[..ids.len().min(10)].join(", ")
        ));
    }
    Some((meanings, limitations))
}

/// How one topic fits each document.
struct Fit {
    documents: Vec<f32>,
    peak: f32,
}

fn rank(
    index: &Index,
    asked: &RequirementId,
    mix: &Mix,
    fits: &HashMap<usize, Fit>,
    levelling: &[f32],
) -> RequirementEvidence {
    let mut scores = vec![0.0; if mix.is_empty() { 0 } else { index.documents.len() }];
    let mut peak = if mix.is_empty() { f32::NEG_INFINITY } else { 0.0 };
    for (topic, weight) in mix {
        scores.iter_mut().zip(&fits[topic].documents).for_each(|(sum, it)| *sum += weight * it);
        peak += weight * fits[topic].peak;
    }
    scores.iter_mut().zip(levelling).for_each(|(score, level)| *score *= level);
    let nearest = best(0..scores.len(), &scores, DOCUMENTS_RANKED).into_iter();
    RequirementEvidence {
        framework: asked.framework.clone(),
        id: asked.id.clone(),
        confidence: Confidence::new(probability(presence(peak))),
        documents: nearest.map(|at| index.documents[at].document.name.clone()).collect(),
        ..Default::default()
    }
}
