//! What to look for. A built-in point has examples of its own. Any other text borrows those of the
//! topics that are nearest to it, when it is searched for.

use std::{collections::HashMap, ops::Range};

use rayon::prelude::*;

use super::{
    Adapter, PHRASEBOOK,
    adapter::{self, blend},
    phrasebook::distinct,
    targets::{Aim, Targets},
};
use crate::{
    index::best,
    keywords::{Vocabulary, tally, unit},
    meaning::Meaning,
};

const MOST_LENDERS: usize = 24;
/// A topic lends less by a factor of e for being this much further away.
const FADING: f32 = 0.12;
/// A text counts as a lender to itself that is this near. So one that the phrasebook has nothing
/// like is sought by its own words.
const OWN_NEARNESS: f32 = 0.75;
/// Without a model, shared words are brought to the same scale: so many times, and so much more.
const WORDS_ALONE: (f32, f32) = (2.2, 0.45);
/// Of a built-in point's aim, its own examples' share.
const OWN_EXAMPLES: f32 = 0.6;
/// Of a row's aim, its points' share if they have examples, and if they only borrow.
const KNOWN_POINTS: f32 = 0.85;
const OTHER_POINTS: f32 = 0.4;
/// Most of the words that an aim borrows weigh less, and would only take time.
const FAINTEST_WORD: f32 = 0.01;

/// A control, or a requirement with points of its own.
pub(crate) struct Sought<'a> {
    pub statement: String,
    pub points: &'a [String],
    /// Its weight, less the catalog's average.
    pub importance: f32,
    /// The phrasebook has examples for each of its points.
    pub is_known: bool,
}

impl<'a> Sought<'a> {
    pub fn new(statement: String, points: &'a [String], importance: f32) -> Self {
        // A citation names its points in one byte each.
        let points = &points[..points.len().min(u8::MAX.into())];
        let is_known =
            !points.is_empty() && points.iter().all(|it| PHRASEBOOK.topic_of(it).is_some());
        Self { statement, points, importance, is_known }
    }

    pub fn first_topic(&self) -> Option<usize> {
        PHRASEBOOK.topic_of(self.points.first()?)
    }
}

/// For the documents that one model embedded, or that none did.
pub(super) struct Aims {
    /// The phrasebook's, then the catalog's.
    pub vocabulary: Vocabulary,
    pub topics: Targets,
    pub rows: Targets,
    /// Each row's statement, as it is.
    pub statements: Targets,
    pub points: Targets,
    /// For each row.
    pub points_of: Vec<Range<usize>>,
}

/// Positions among the topics followed by the sought texts, with shares that add up to one.
type Lenders = Vec<(usize, f32)>;

impl Aims {
    pub fn new(sought: &[Sought<'_>], model: Option<(&Meaning, &Adapter)>) -> Self {
        let mut vocabulary = PHRASEBOOK.vocabulary.clone();
        let points = sought.iter().flat_map(|it| it.points);
        let texts: Vec<_> = sought.iter().map(|it| &it.statement).chain(points).collect();
        let known = |at: usize| PHRASEBOOK.topic_of(texts[at]).filter(|_| at >= sought.len());
        let mut directions = model.map(|(meaning, adapter)| {
            let unknown = (0..texts.len()).filter(|&at| known(at).is_none());
            adapter.projection()(unknown.map(|at| meaning.of_sought(texts[at])).collect())
                .into_iter()
        });
        let topic = |at: usize| Aim {
            direction: model.map(|(_, adapter)| adapter.topics[at][0]),
            words: PHRASEBOOK.words[at].clone(),
        };
        let mut aims: Vec<_> = (0..PHRASEBOOK.topics.len()).map(topic).collect();
        let first = aims.len();
        for (at, text) in texts.iter().enumerate() {
            aims.push(known(at).map_or_else(
                || Aim {
                    direction: directions.as_mut().and_then(Iterator::next),
                    words: PHRASEBOOK.weighed(&distinct(vocabulary.read(text))),
                },
                topic,
            ));
        }

        let lenders = lenders(&aims[first..], model.map(|it| it.1), known);
        let mut next = 0;
        let points_of = sought.iter().map(|it| {
            next += it.points.len();
            next - it.points.len()..next
        });
        let points_of: Vec<_> = points_of.collect();
        let (of_statements, of_points) = lenders.split_at(sought.len());
        let of_row = |at: usize| {
            let points = &of_points[points_of[at].clone()];
            let share = if sought[at].is_known { KNOWN_POINTS } else { OTHER_POINTS };
            let parts = points.iter().map(|it| (it, share / points.len() as f32));
            mixed(&aims, parts.chain([(&of_statements[at], 1.0 - share)]))
        };
        let rows: Vec<_> = (0..sought.len()).into_par_iter().map(of_row).collect();
        let points: Vec<_> = of_points.par_iter().map(|it| mixed(&aims, [(it, 1.0)])).collect();
        Self {
            vocabulary,
            topics: Targets::new(&aims[..first]),
            rows: Targets::new(&rows),
            statements: Targets::new(&aims[first..][..sought.len()]),
            points: Targets::new(&points),
            points_of,
        }
    }
}

/// For each text. `known` gives the topic that is a text's own.
fn lenders(
    texts: &[Aim],
    adapter: Option<&Adapter>,
    known: impl Fn(usize) -> Option<usize> + Sync,
) -> Vec<Lenders> {
    // A catalog speaks as the topics' wordings do, so those count besides their examples.
    let topic = |at: usize| Aim {
        direction: adapter.map(|it| blend(it.topics[at].iter().zip([1.0, 0.5]))),
        words: PHRASEBOOK.words[at].clone(),
    };
    let count = PHRASEBOOK.topics.len();
    let topics = Targets::new(&(0..count).map(topic).collect::<Vec<_>>());
    let of = |(at, text): (usize, &Aim)| {
        let mut nearness = topics.by_meaning(1, text.direction.as_slice());
        let (times, more) = if adapter.is_some() { (1.0, 0.0) } else { WORDS_ALONE };
        topics.add_by_words(&text.words, times, &mut nearness);
        let nearest = best((0..count).filter(|&it| Some(it) != known(at)), &nearness, MOST_LENDERS);
        let own = known(at).is_none().then_some((count + at, OWN_NEARNESS));
        let all = nearest.into_iter().map(|it| (it, nearness[it] + more)).chain(own);
        let all: Lenders = all.map(|(it, nearness)| (it, (nearness / FADING).exp())).collect();
        let left = known(at).map_or(1.0, |_| 1.0 - OWN_EXAMPLES);
        let scale = left / all.iter().map(|it| it.1).sum::<f32>();
        let shares = all.into_iter().map(|(it, share)| (it, share * scale));
        shares.chain(known(at).map(|own| (own, OWN_EXAMPLES))).collect()
    };
    texts.par_iter().enumerate().map(of).collect()
}

fn mixed<'a>(aims: &[Aim], parts: impl IntoIterator<Item = (&'a Lenders, f32)>) -> Aim {
    let mut shares = HashMap::<_, f32>::new();
    for (lenders, part) in parts {
        lenders.iter().for_each(|&(at, share)| *shares.entry(at).or_default() += part * share);
    }
    let mut shares = Vec::from_iter(shares);
    shares.sort_unstable_by_key(|it| it.0);
    let directions =
        shares.iter().filter_map(|&(at, share)| Some((aims[at].direction.as_ref()?, share)));
    let words = shares
        .iter()
        .flat_map(|&(at, share)| aims[at].words.iter().map(move |&(term, it)| (term, it * share)));
    let mut words = unit(tally(words.collect()));
    words.retain(|&(_, weight)| weight > FAINTEST_WORD);
    Aim { direction: aims[0].direction.map(|_| adapter::unit(blend(directions))), words }
}
