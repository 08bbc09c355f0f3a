//! The sentences' weights are learned from the ISO labels. The SCF's set only a few on top of those.

use std::collections::BTreeMap;

use attesta_knowledge::training::{Linear, SENTENCE_FEATURES, Scorer, Scorers, Weights};

use crate::{
    company::{Lesson, Lessons},
    fit::{List, Losses, fit as fitted},
};

const OF_SENTENCES: Losses = Losses { of_items: 0.1, of_lists: 1.0, of_weights: 15.0 };
const OF_ROWS: Losses = Losses { of_items: 1.0, of_lists: 0.0, of_weights: 2.0 };
/// A row's correction is drawn towards nothing as if by this much contrary evidence.
const DOUBT: f32 = 0.7;
/// What counts differently when examples are borrowed.
const MIXED_IN: [&str; 4] = [
    "nearness alone",
    "nearness to the row's statement",
    "words shared with the row's statement",
    "fit to many topics",
];

fn place(name: &str) -> usize {
    SENTENCE_FEATURES.iter().position(|it| *it == name).expect("a feature's name")
}

/// Good enough to shortlist the statements that training then sees.
pub fn starting() -> Weights {
    let mut weights = vec![0.0; SENTENCE_FEATURES.len()];
    let guesses = [
        ("nearness alone", 0.5),
        ("nearness within its passage", 0.5),
        ("shared words", 0.8),
        ("shared words of its headings", 0.4),
        ("nearness to the row's statement", 0.3),
        ("fit to the best point", 1.0),
        ("fit to many topics", -0.7),
    ];
    guesses.into_iter().for_each(|(name, weight)| weights[place(name)] = weight);
    let scorer = Scorer { sentence: Linear { weights, bias: 0.0 }, ..Scorer::default() };
    for_all_signals(Scorers { known: scorer.clone(), borrowing: scorer })
}

pub fn for_all_signals(scorers: Scorers) -> Weights {
    Weights { both: scorers.clone(), keywords: scorers.clone(), meaning: scorers }
}

pub fn fit(companies: &[&Lessons]) -> Scorers {
    let [iso, scf] = [0, 1].map(|at| companies.iter().flat_map(|it| &it[at]).collect::<Vec<_>>());
    let known = fitted(&lists(&iso, <[f32]>::to_vec), &OF_SENTENCES);
    let few = |all: &[f32]| {
        [known.of(all)].into_iter().chain(MIXED_IN.map(|it| all[place(it)])).collect()
    };
    let mix = fitted(&lists(&scf, few), &OF_SENTENCES);
    let mut borrowing = Linear {
        weights: known.weights.iter().map(|it| it * mix.weights[0]).collect(),
        bias: known.bias * mix.weights[0] + mix.bias,
    };
    for (name, weight) in MIXED_IN.into_iter().zip(&mix.weights[1..]) {
        borrowing.weights[place(name)] += weight;
    }
    Scorers { known: with_rows(known, &iso), borrowing: with_rows(borrowing, &scf) }
}

fn lists(lessons: &[&Lesson], features: impl Fn(&[f32]) -> Vec<f32>) -> Vec<List> {
    let list = |lesson: &&Lesson| {
        let statements = lesson.shortlist.statements.iter().zip(&lesson.are_right);
        statements.map(|((_, all), is_right)| (features(all), *is_right)).collect()
    };
    lessons.iter().filter(|it| it.is_of_whole).map(list).collect()
}

fn with_rows(sentence: Linear, lessons: &[&Lesson]) -> Scorer {
    let row = |it: &&Lesson| {
        Some(vec![(it.shortlist.row_features(&sentence)?.to_vec(), it.is_evidenced)])
    };
    let row = fitted(&lessons.iter().filter_map(row).collect::<Vec<_>>(), &OF_ROWS);
    // One step of Newton's method for each row, from the errors that are left.
    let mut errors = BTreeMap::<_, (f32, f32)>::new();
    for Lesson { shortlist, is_evidenced, .. } in lessons {
        if let Some((topic, features)) =
            shortlist.first_topic.zip(shortlist.row_features(&sentence))
        {
            let likely = (1.0 + (-row.of(&features)).exp()).recip();
            let (error, spread) = errors.entry(topic).or_insert((0.0, DOUBT));
            *error += f32::from(*is_evidenced) - likely;
            *spread += likely * (1.0 - likely);
        }
    }
    let corrections = errors.into_iter().map(|(topic, it)| (topic, it.0 / it.1)).collect();
    Scorer { sentence, row, corrections }
}
