//! Finds the evidence for controls, and ranks the documents for requirements.

use std::{
    collections::{BTreeSet, HashMap, HashSet},
    sync::atomic::{AtomicBool, Ordering},
};

use attesta_domain::{
    Hash,
    artifact::{Confidence, RequirementEvidence, RequirementId},
    catalog::{Control, EvidenceItem, Framework},
    tools::Found,
};
use rayon::prelude::*;

use crate::{
    Finder, citing,
    confidence::{Calibration, presence, probability},
    embedding::{Halt, Store},
    index::{Index, best},
    language::Language,
    meaning::Meaning,
    ranking::Ranker,
    requirements::{Mix, Mixer},
    texts::Texts,
    wording::Matching,
};

const DOCUMENTS_RANKED: usize = 10;

#[derive(Clone, Copy)]
pub struct Question<'a> {
    /// Identifies `controls` and `evidence_items`.
    pub catalog: Hash,
    /// The whole catalog.
    pub controls: &'a [Control],
    pub evidence_items: &'a [EvidenceItem],
    /// Control ids. All that are not deprecated, when empty.
    pub wanted: &'a [String],
    /// The chosen frameworks, whole.
    pub frameworks: &'a [Framework],
    pub requirements: &'a [RequirementId],
}

impl<'a> Question<'a> {
    /// The distinct titles of the frameworks' requirements. They are embedded even if none is asked
    /// about, or a later stage in another process would load the model for them alone.
    pub(crate) fn titles(&self) -> Vec<&'a str> {
        let requirements = self.frameworks.iter().flat_map(|framework| &framework.requirements);
        let titles: BTreeSet<_> = requirements.filter_map(|it| it.title.as_deref()).collect();
        titles.into_iter().collect()
    }

    /// For each requirement asked about.
    fn mixes(&self, titles: &[&str]) -> Vec<Mix> {
        let controls = self.controls.iter().map(|it| it.id.as_str()).zip(0..).collect();
        let titles = titles.iter().copied().zip(self.controls.len()..).collect();
        let mixers: HashMap<_, _> =
            self.frameworks.iter().map(|it| (&it.id, Mixer::new(it, &controls, &titles))).collect();
        let mix = |asked: &RequirementId| Some(mixers.get(&asked.framework)?.mix(&asked.id));
        self.requirements.iter().map(|asked| mix(asked).unwrap_or_default()).collect()
    }

    fn wanted(&self) -> BTreeSet<usize> {
        let ids: HashSet<_> = self.wanted.iter().collect();
        let wanted = |it: &Control| ids.contains(&it.id) || ids.is_empty() && !it.deprecated;
        (0..self.controls.len()).filter(|&at| wanted(&self.controls[at])).collect()
    }
}

/// Controls come in the catalog's order, and requirements in the question's. None if stopped.
pub(crate) fn find(
    index: &Index,
    finder: &Finder,
    store: &Store,
    question: &Question<'_>,
    stop: &AtomicBool,
) -> Option<Found> {
    let titles = question.titles();
    let (meanings, limitations) = embed(index, finder, store, question, stop)?;
    let wording = finder.wording(question);
    let matching = Matching::new(&wording, index);
    let ranker = Ranker::new(index, matching, &meanings, question.controls.len(), &titles);

    let (wanted, mixes) = (question.wanted(), question.mixes(&titles));
    let mixed: BTreeSet<_> = mixes.iter().flat_map(Mix::keys).copied().collect();
    let topics: Vec<_> = wanted.union(&mixed).copied().collect();
    let weights = question.controls.iter().map(|control| f32::from(control.weight));
    let usual_weight = weights.sum::<f32>() / question.controls.len() as f32;
    let levelling = if mixed.is_empty() { Vec::new() } else { ranker.levelling() };
    let calibration = Calibration::new(&ranker, &levelling, &mixed);
    let scored = ranker.score(&topics).map(|scores| {
        if stop.load(Ordering::Relaxed) {
            return None;
        }
        let topic = scores.topic;
        let evidence = wanted.contains(&topic).then(|| {
            let Control { id, weight, .. } = &question.controls[topic];
            citing::evidence(&ranker, id, f32::from(*weight) - usual_weight, &scores)
        });
        let fit = || (topic, Fit { peak: calibration.peak(&scores), documents: scores.documents });
        Some((evidence, mixed.contains(&topic).then(fit)))
    });
    let (controls, fits): (Vec<_>, Vec<_>) = scored.collect::<Option<_>>()?;
    let fits = fits.into_iter().flatten().collect();
    let rank = |(asked, mix)| rank(index, asked, mix, &fits, &levelling);
    let models = meanings.iter().map(|meaning| meaning.model.name);
    Some(Found {
        controls: controls.into_iter().flatten().collect(),
        requirements: question.requirements.iter().zip(&mixes).map(rank).collect(),
        model: ["keywords"].into_iter().chain(models).collect::<Vec<_>>().join(" + "),
        limitations,
    })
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
    }
}
