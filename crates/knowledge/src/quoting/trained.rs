//! All that was learned, as `examples/train` wrote it.

use std::{collections::BTreeMap, sync::LazyLock};

use serde::{Deserialize, Serialize};

use super::Adapter;
use crate::{language::Language, ranking::Signals};

/// What is weighed of a statement for a row, in the order of the weights.
pub const SENTENCE_FEATURES: [&str; 16] = [
    "nearness alone",
    "nearness within its passage",
    "nearness of its passage",
    "shared words",
    "shared words of its headings",
    "nearness to the row's statement",
    "words shared with the row's statement",
    "words of its headings shared with the row's statement",
    "fit to the best point",
    "fit to many topics",
    "nearness to filler",
    "length",
    "binds",
    "says what is done",
    "says when",
    "under a stock heading",
];
/// What is weighed of a row's best statements, to tell whether it has evidence at all.
pub const ROW_FEATURES: [&str; 4] =
    ["best score", "sum of the best scores", "most shared words", "importance"];

/// Gives log-odds.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Linear {
    pub weights: Vec<f32>,
    pub bias: f32,
}

impl Linear {
    pub fn of(&self, features: &[f32]) -> f32 {
        self.weights.iter().zip(features).fold(self.bias, |sum, (weight, it)| sum + weight * it)
    }
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Scorer {
    /// That an assessor would cite the statement.
    pub sentence: Linear,
    /// That the documents have any evidence.
    pub row: Linear,
    /// Added to that for a row whose look-alikes are commoner, or rarer, than its evidence. By the
    /// topic of its first point.
    pub corrections: BTreeMap<usize, f32>,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Scorers {
    /// For a row whose points have examples of their own.
    pub known: Scorer,
    pub borrowing: Scorer,
}

/// By what a document can be matched.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Weights {
    pub both: Scorers,
    pub keywords: Scorers,
    pub meaning: Scorers,
}

impl Weights {
    pub fn scorer(&self, signals: Signals, is_known: bool) -> &Scorer {
        let scorers = match signals {
            Signals::Both => &self.both,
            Signals::Keywords => &self.keywords,
            Signals::Meaning => &self.meaning,
        };
        if is_known { &scorers.known } else { &scorers.borrowing }
    }
}

#[derive(Clone)]
pub struct Trained {
    pub english: Adapter,
    pub multilingual: Adapter,
    pub weights: Weights,
}

impl Trained {
    pub fn shipped() -> &'static Self {
        static SHIPPED: LazyLock<Trained> = LazyLock::new(|| {
            let adapter = |bytes| Adapter::from_bytes(bytes).expect("a shipped adapter is whole");
            Trained {
                english: adapter(include_bytes!("../../trained/english.bin")),
                multilingual: adapter(include_bytes!("../../trained/multilingual.bin")),
                weights: serde_json::from_str(include_str!("../../trained/weights.json"))
                    .expect("the shipped weights parse"),
            }
        });
        &SHIPPED
    }

    pub(super) fn adapter(&self, language: Language) -> &Adapter {
        match language {
            Language::English => &self.english,
            Language::Other => &self.multilingual,
        }
    }
}
