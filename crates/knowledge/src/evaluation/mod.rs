//! Scores search against documents that somebody has labelled.

mod figures;
mod lines;

use std::{
    collections::{BTreeMap, BTreeSet},
    sync::Arc,
};

use attesta_domain::artifact::{RequirementEvidence, RequirementId};
use serde::{Deserialize, Serialize};

pub use self::{
    figures::{Figures, Marked},
    lines::{Labelled, Lines, Place},
};
use crate::{Cache, Document, Finder, Library, Question};

/// The documents that answer each requirement of one framework.
#[derive(Clone, Debug, PartialEq, Eq, Deserialize)]
pub struct Labels {
    /// An alias, or a column's header in the workbook.
    pub framework: String,
    pub requirements: BTreeMap<String, BTreeSet<String>>,
}

#[derive(Debug, thiserror::Error)]
pub enum LabelError {
    #[error(
        r#"labels must read {{"framework": "…", "requirements": {{"ID": ["document", …]}}}}: {0}"#
    )]
    Shape(#[from] serde_json::Error),
    #[error("the labels need requirements, each with at least one document")]
    Empty,
    #[error(
        "the labels name `{0}`, which is not among the documents; use its path within the folder"
    )]
    UnknownDocument(String),
    #[error("the labels name `{0}`, which is not a text file among the documents")]
    NoText(String),
    #[error("{document} has no lines {} to {}", .lines[0], .lines[1])]
    NoLines { document: String, lines: [usize; 2] },
}

impl Labels {
    pub fn parse(json: &[u8]) -> Result<Self, LabelError> {
        let labels: Self =
            serde_json::from_slice(json.strip_prefix(b"\xef\xbb\xbf").unwrap_or(json))?;
        let mut lists = labels.requirements.values();
        let complete = lists.len() > 0 && lists.all(|documents| !documents.is_empty());
        complete.then_some(labels).ok_or(LabelError::Empty)
    }
}

/// Both figures are over all labelled requirements, so declining to answer never helps.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Evaluation {
    pub requirements: usize,
    /// How many got a ranking.
    pub answered: usize,
    pub ndcg_at_10: f64,
    /// Of each requirement's confidence with all documents, against without its labelled ones.
    pub auroc: f64,
    pub model: String,
    pub limitations: Vec<String>,
    /// Each requirement's documents, best first.
    pub run: BTreeMap<String, Vec<String>>,
}

/// Asks as an assessment does, then again without each requirement's labelled documents.
///
/// The labels are for the first of the question's frameworks. Its `wanted` and `requirements` are
/// ignored. Give a cache that keeps things, or the documents are embedded for every requirement.
pub fn evaluate(
    labels: &Labels,
    documents: &[Document],
    finder: &Arc<Finder>,
    cache: &Arc<dyn Cache>,
    question: Question<'_>,
) -> Result<Evaluation, LabelError> {
    let is_there = |name: &String| documents.iter().any(|document| document.name == *name);
    if let Some(name) = labels.requirements.values().flatten().find(|name| !is_there(name)) {
        return Err(LabelError::UnknownDocument(name.clone()));
    }
    let framework = question.frameworks.first().map_or("", |framework| &framework.id);
    let ask = |ids: &[&String], without: &BTreeSet<String>| {
        let kept = documents.iter().filter(|it| !without.contains(&it.name)).cloned().collect();
        let asked = |&id: &&String| RequirementId { framework: framework.into(), id: id.clone() };
        let requirements = &ids.iter().map(asked).collect::<Vec<_>>();
        // No control has an empty id, so none is quoted: only the requirements are scored.
        let question = Question { wanted: &[String::new()], requirements, ..question };
        Library::new(kept, finder.clone(), cache.clone()).find(question)
    };
    let confidence = |evidence: &RequirementEvidence| evidence.confidence.value();

    let found = ask(&labels.requirements.keys().collect::<Vec<_>>(), &BTreeSet::new());
    let present: Vec<_> = found.requirements.iter().map(confidence).collect();
    let mut sharing: BTreeMap<_, Vec<_>> = BTreeMap::new();
    labels.requirements.iter().for_each(|(id, names)| sharing.entry(names).or_default().push(id));
    let without = sharing.into_iter().flat_map(|(names, ids)| ask(&ids, names).requirements);
    let removed: Vec<_> = without.map(|evidence| confidence(&evidence)).collect();

    let run: BTreeMap<_, _> =
        found.requirements.into_iter().map(|it| (it.id, it.documents)).collect();
    let gains = labels.requirements.iter().map(|(id, relevant)| ndcg_at_10(relevant, &run[id]));
    Ok(Evaluation {
        requirements: run.len(),
        answered: run.values().filter(|documents| !documents.is_empty()).count(),
        ndcg_at_10: gains.sum::<f64>() / run.len() as f64,
        auroc: auroc(&present, &removed),
        model: found.model,
        limitations: found.limitations,
        run,
    })
}

/// Relevance is binary, and a repeated document counts once, at its first position.
pub fn ndcg_at_10(relevant: &BTreeSet<String>, ranking: &[String]) -> f64 {
    let gain = |position: usize| (position as f64 + 2.0).log2().recip();
    let mut seen = BTreeSet::new();
    let distinct = ranking.iter().filter(|&name| seen.insert(name)).take(10).enumerate();
    let gained = distinct.filter(|(_, name)| relevant.contains(*name)).map(|(at, _)| gain(at));
    gained.fold(0.0, |sum, gain| sum + gain)
        / (0..relevant.len().clamp(1, 10)).map(gain).sum::<f64>()
}

/// The chance that a score from `present` is above one from `removed`. A tie counts half.
pub fn auroc(present: &[f64], removed: &[f64]) -> f64 {
    let wins = |a: &f64| {
        removed.iter().map(move |b| f64::from(a.total_cmp(b) as i8 + 1) / 2.0).sum::<f64>()
    };
    present.iter().map(wins).sum::<f64>() / (present.len() * removed.len()) as f64
}
