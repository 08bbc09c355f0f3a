//! Each shortcut gives what the long way gives.

use rand::{RngExt, SeedableRng, rngs::StdRng, seq::IndexedRandom};
use unicode_segmentation::UnicodeSegmentation;

use crate::{
    index::best,
    passages::{count_words, sentence_bounds},
};

#[test]
fn sentences_and_words_are_those_of_unicode() {
    let pieces = [
        "Logs", "kept", "U", "e.g", "3", ".", ".", "?", "!", " ", " ", " ", "\t", "\u{b}", ")",
        "\"", ",", ";", "É", "é", "\u{301}", "。", "\u{a0}", "\u{2029}",
    ];
    let mut rng = StdRng::seed_from_u64(1);
    for _ in 0..20_000 {
        let line: String =
            (0..rng.random_range(0..12)).map(|_| *pieces.choose(&mut rng).unwrap()).collect();
        assert!(sentence_bounds(&line).eq(line.split_sentence_bound_indices()), "{line:?}");
        assert_eq!(count_words(&line), line.split_whitespace().count(), "{line:?}");
    }
}

#[test]
fn the_best_are_the_first_of_a_stable_sort() {
    let mut rng = StdRng::seed_from_u64(2);
    for length in 0..200 {
        let scores: Vec<_> = (0..length).map(|_| rng.random_range(-9..9) as f32).collect();
        let mut sorted: Vec<_> = (0..length).collect();
        sorted.sort_by(|&a, &b| scores[b].total_cmp(&scores[a]));
        for limit in [0, 1, 16, usize::MAX] {
            assert_eq!(best(0..length, &scores, limit), sorted[..limit.min(length)]);
        }
    }
}
