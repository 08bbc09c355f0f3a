//! Decides which of a row's best statements are shown, and for which points.

use std::collections::HashSet;

use attesta_domain::artifact::{Citation, Confidence, Stance};

use super::{ROW_FEATURES, Shortlists, Sought, Trained, scoring::fitting, shortlist::Candidate};
use crate::{
    confidence::probability,
    index::{Index, IndexedDocument, best},
    passages::Sentence,
    ranking::Signals,
};

/// What a statement's score loses, in the order of quotes, for sharing the best one's document.
const SAME_DOCUMENT: f32 = 0.4;
/// How likely a row must be to have evidence, for more than its best quote to be shown.
const SEVERAL_FROM: f64 = 0.42;
const USUAL_QUOTES: usize = 3;
const MOST_QUOTES: usize = 7;
const USUAL_CANDIDATES: usize = 3;
/// The scores that it takes to follow the best quote, to answer a point, and to wait as a candidate.
const FOLLOWS_FROM: f32 = -2.4;
const ANSWERS_FROM: f32 = -1.6;
const WAITS_FROM: f32 = -2.6;
/// The lead and the score from which the best quote is shown, however unlikely the row.
const ABOUT_IT: (f32, f32) = (-0.03, -3.2);
/// A statement also answers its second best point, if it fits that this nearly as well as its best.
const NEARLY_AS_WELL: f32 = 0.88;

#[derive(Default)]
pub(crate) struct Quoted {
    pub confidence: Confidence,
    pub points: Vec<String>,
    pub citations: Vec<Citation>,
    pub candidates: Vec<Citation>,
}

/// Nothing, for an empty shortlist. `scored` has each statement's score and features, best first.
pub(crate) fn row_features(
    scored: &[(f32, &[f32])],
    importance: f32,
) -> Option<[f32; ROW_FEATURES.len()]> {
    let (best, few) = (scored.first()?.0, &scored[..scored.len().min(8)]);
    let sum = best + few.iter().map(|it| (it.0 - best).exp()).sum::<f32>().ln();
    let words = few.iter().map(|it| it.1[SHARED_WORDS]).fold(0.0, f32::max);
    Some([best, sum, words, importance.max(-3.0)])
}

/// Its place among a statement's features.
const SHARED_WORDS: usize = 3;

/// With `further`, that many candidates follow the citations however unlikely they are.
pub(crate) fn choose(
    index: &Index,
    trained: &Trained,
    sought: &Sought<'_>,
    Shortlists { all, records, admissions }: Shortlists,
    further: Option<usize>,
) -> Quoted {
    let mut best = all.best;
    let scored: Vec<_> = best.iter().map(|it| (it.score, &it.features[..])).collect();
    let Some(features) = row_features(&scored, sought.importance) else {
        return Quoted { points: sought.points.to_vec(), ..Quoted::default() };
    };
    let (first, signals) = (best[0].document, best[0].signals);
    let scorer = trained.weights.scorer(signals, sought.is_known);
    let correction = sought.first_topic().and_then(|it| scorer.corrections.get(&it));
    let confidence =
        Confidence::new(probability(scorer.row.of(&features) + correction.unwrap_or(&0.0)));
    let worth = |it: &Candidate| it.score - SAME_DOCUMENT * f32::from(it.document == first);
    best[1..].sort_by(|a, b| worth(b).total_cmp(&worth(a)));
    let apart: Vec<_> = admissions.best.into_iter().chain(records.best).collect();
    let set_apart: HashSet<_> = apart.iter().map(Candidate::claim).collect();
    // An admission speaks for its paragraph, even where another sentence on its point scores better.
    for candidate in apart {
        match best.iter_mut().find(|it| it.claim() == candidate.claim()) {
            Some(same) => *same = candidate,
            None => best.push(candidate),
        }
    }

    let mut seen = HashSet::new();
    let worth_a_look = best.iter().enumerate().filter(|(at, it)| {
        further.is_some() || *at == 0 || it.score >= WAITS_FROM || it.stands_out
    });
    let mut quotes: Vec<_> = worth_a_look.map(|(_, it)| (it, cite(index, it))).collect();
    quotes.retain(|(_, it)| seen.insert(it.quote.clone()));

    let mut quoted = Quoted { confidence, points: sought.points.to_vec(), ..Quoted::default() };
    let mut paragraphs = HashSet::new();
    for (at, (candidate, citation)) in quotes.into_iter().enumerate() {
        let (shown, score) = (&quoted.citations, candidate.score);
        let is_open = |point: &u8| shown.iter().all(|it| !it.points.contains(point));
        // A paragraph is quoted again only for another point.
        let is_new_paragraph = paragraphs.insert((candidate.document, candidate.block));
        let follows = is_new_paragraph && paragraphs.len() <= USUAL_QUOTES && score >= FOLLOWS_FROM
            || shown.len() < MOST_QUOTES
                && score >= ANSWERS_FROM
                && citation.points.iter().any(is_open);
        // One terse rule in a short text scores low, yet is plainly about this and nothing else.
        let is_about_it = candidate.lead >= ABOUT_IT.0 && score >= ABOUT_IT.1;
        let is_shown = at == 0 && (confidence.value() >= shown_from(signals) || is_about_it)
            || follows && confidence.value() >= SEVERAL_FROM
            || set_apart.contains(&candidate.claim());
        if is_shown {
            quoted.citations.push(citation);
        } else if further.is_some() || is_new_paragraph && !shown.is_empty() {
            quoted.candidates.push(citation);
        }
    }
    quoted.candidates.truncate(further.unwrap_or(USUAL_CANDIDATES));
    quoted
}

/// How likely a row must be to have evidence, for its best quote to be shown. A reviewer dismisses
/// a weak quote at a glance but never sees a missed one, so this is below even. A rule
/// scores lower in another language than it does in English.
fn shown_from(signals: Signals) -> f64 {
    match signals {
        Signals::Both | Signals::Keywords => 0.35,
        Signals::Meaning => 0.08,
    }
}

fn cite(index: &Index, candidate: &Candidate) -> Citation {
    let statement = &index.statements()[candidate.document][candidate.statement];
    let (passage, sentence) =
        (&index.passages[statement.passage].passage, statement.sentence(index));
    let IndexedDocument { document, text, .. } = &index.documents[candidate.document];
    let before = statement.sentence.checked_sub(1).map(|at| &passage.sentences[at]);
    let before = before.filter(|it| it.block == sentence.block && refers_back(sentence.text(text)));
    let bytes = match statement.takes_its_row {
        true => 0..text.blocks[sentence.block].text.len(),
        false => before.unwrap_or(sentence).bytes.start..sentence.bytes.end,
    };
    let quote = Sentence { block: sentence.block, bytes };
    Citation {
        stance: if statement.is_against { Stance::Against } else { Stance::Supports },
        points: points_answered(candidate, statement.is_against),
        confidence: Some(Confidence::new((probability(candidate.score) * 100.0).round() / 100.0)),
        ..document.citation(text, &passage.headings, &quote)
    }
}

/// A row's points are much alike, so a general sentence fits them all and says none of them.
fn points_answered(candidate: &Candidate, is_against: bool) -> Vec<u8> {
    let fits = &candidate.points;
    let mut two = best(0..fits.len(), fits, 2);
    let Some(&first) = two.first() else { return Vec::new() };
    let is_sure = candidate.score >= ANSWERS_FROM;
    let enough = fitting(candidate.signals).max(NEARLY_AS_WELL * fits[first]);
    two.retain(|&at| is_sure && fits[at] >= enough || is_against && at == first);
    two.sort_unstable();
    two.into_iter().map(|at| at as u8 + 1).collect()
}

/// It makes sense only after the sentence before it.
fn refers_back(sentence: &str) -> bool {
    let openings = [
        "It ",
        "They ",
        "These ",
        "Such ",
        "This is ",
        "This includes ",
        "This must ",
        "This will ",
    ];
    openings.iter().any(|it| sentence.starts_with(it))
}
