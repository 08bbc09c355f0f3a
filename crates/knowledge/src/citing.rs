//! Decides which of the best passages really bear on a control, and quotes them.

use attesta_domain::artifact::{Citation, Confidence, ControlEvidence};

use crate::{
    confidence::{presence, probability},
    index::best,
    keywords::Weights,
    ranking::{Ranker, Scores, Signals},
};

const CANDIDATES: usize = 16;
const MOST_CITATIONS: usize = 3;
/// The log-odds from which a passage is cited. They are below even, since a reviewer dismisses a
/// weak quote at a glance but never sees a missed one.
const CITED_FROM: f32 = -0.8;
/// A passage that falls this far short of the best is only more to read, unless it is convincing
/// on its own.
const WITHIN_OF_BEST: f32 = 2.0;
const CONVINCING: f32 = 1.0;

struct Candidate {
    passage: usize,
    /// The log-odds that it bears on the control.
    bearing: f32,
    /// Of each sentence.
    relevance: Vec<f32>,
}

/// `importance` is the control's weight less the catalog's average.
pub(crate) fn evidence(
    ranker: &Ranker<'_>,
    id: &str,
    importance: f32,
    scores: &Scores,
) -> ControlEvidence {
    let eligible = (0..scores.passages.len()).filter(|&passage| ranker.on_subject(passage));
    let nearest = best(eligible, &scores.passages, CANDIDATES).into_iter();
    let weights = [&scores.keywords.core, &scores.keywords.broad]
        .map(|query| Weights::new(query, &ranker.index.vocabulary));
    let mut candidates: Vec<_> =
        nearest.filter_map(|it| weigh(ranker, scores, &weights, it)).collect();
    // Companies write about the controls that matter most, and seldom about the exotic ones.
    candidates.iter_mut().for_each(|it| it.bearing += 0.3 * importance.max(-3.0));
    candidates.sort_by(|a, b| b.bearing.total_cmp(&a.bearing));
    let strongest = candidates.first().map_or(f32::NEG_INFINITY, |it| it.bearing);
    candidates
        .retain(|it| it.bearing >= (strongest - WITHIN_OF_BEST).clamp(CITED_FROM, CONVINCING));
    let citations = quote(ranker, &candidates);
    let likely = probability(presence(scores.peak) + strongest / 4.0);
    let confidence = Confidence::new(if citations.is_empty() { likely / 2.0 } else { likely });
    ControlEvidence { id: id.to_owned(), confidence, citations }
}

/// Asks how far the passage's best sentence stands out for this control, and how many of the
/// control's own words it has. docs/search.md says where the weights come from.
fn weigh(
    ranker: &Ranker<'_>,
    scores: &Scores,
    [core, broad]: &[Weights; 2],
    at: usize,
) -> Option<Candidate> {
    let passage = &ranker.index.passages[at];
    let sentences = passage.sentence_terms();
    let mut relevance: Vec<_> =
        sentences.iter().map(|it| core.of(it) / 2.0 + broad.of(it) / 40.0).collect();
    let mut closeness = f32::MIN;
    if let Some((baseline, cosines)) =
        ranker.meanings.iter().find_map(|it| it.baseline(at).zip(it.sentences(scores.topic, at)))
    {
        let judged = relevance.iter_mut().zip(&passage.wholeness);
        for ((relevance, wholeness), cosine) in judged.zip(cosines) {
            *relevance += cosine - baseline;
            closeness = closeness.max((cosine - baseline) * wholeness);
        }
    }
    let own_words = scores.keywords.core.iter();
    let covered: f32 = own_words.filter(|&&(term, _)| passage.has(term)).map(|it| it.1).sum();
    let worded = scores.by_keywords[at].min(6.0);
    let bearing = match ranker.signals(at) {
        Signals::Keywords => 0.6 * worded + 3.0 * covered - 3.5,
        Signals::Meaning => 14.0 * closeness - 3.7,
        Signals::Both => 11.0 * closeness + 0.5 * worded + 1.5 * covered - 4.9,
    };
    (!sentences.is_empty()).then_some(Candidate { passage: at, bearing, relevance })
}

/// Other documents come before a second passage of the same one, so that a policy's many
/// paragraphs do not crowd out the record that shows it at work.
fn quote(ranker: &Ranker<'_>, candidates: &[Candidate]) -> Vec<Citation> {
    let document = |at: usize| ranker.index.passages[candidates[at].passage].document;
    let mut order: Vec<_> = (0..candidates.len()).collect();
    order.sort_by_key(|&at| (0..at).any(|earlier| document(earlier) == document(at)));
    let mut chosen: Vec<(usize, Citation)> = Vec::new();
    for at in order {
        let citation = ranker.index.cite(candidates[at].passage, &candidates[at].relevance);
        let fresh = citation.filter(|new| chosen.iter().all(|(_, old)| old.quote != new.quote));
        chosen.extend(fresh.map(|citation| (at, citation)));
        if chosen.len() == MOST_CITATIONS {
            break;
        }
    }
    chosen.sort_by_key(|&(at, _)| at);
    chosen.into_iter().map(|(_, citation)| citation).collect()
}
