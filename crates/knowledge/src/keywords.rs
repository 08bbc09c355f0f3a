//! BM25 over stemmed words.

use std::{
    collections::{BTreeMap, HashMap, HashSet},
    sync::LazyLock,
};

use rust_stemmers::{Algorithm, Stemmer};

const SATURATION: f32 = 1.2;
const LENGTH_NORMALIZATION: f32 = 0.75;

static STOP_WORDS: LazyLock<HashSet<&str>> = LazyLock::new(|| {
    "a about all also an and any are as at be been being both but by can could do does e each eg \
     etc for from g had has have how i ie if in into is it its may more must no not of on only or \
     other our s shall should so such than that the their them then there these they this those \
     through to under upon us was we were what when where which while who will with within would \
     you your"
        .split_whitespace()
        .collect()
});

pub(crate) fn terms(text: &str) -> impl Iterator<Item = String> {
    let stemmer = Stemmer::create(Algorithm::English);
    text.split(|letter: char| !letter.is_alphanumeric())
        .map(str::to_lowercase)
        .filter(|word| !word.is_empty() && !STOP_WORDS.contains(word.as_str()))
        .map(move |word| stemmer.stem(&word).into_owned())
}

/// Terms with their weights, in a fixed order so that sums come out the same on every run.
pub(crate) type Query = BTreeMap<String, f32>;

pub(crate) fn query(text: &str) -> Query {
    terms(text).map(|term| (term, 1.0)).collect()
}

pub(crate) struct Keywords {
    /// For each term, the texts that have it and its weight in each.
    postings: HashMap<String, Vec<(u32, f32)>>,
    texts: usize,
}

impl Keywords {
    pub fn new(texts: impl Iterator<Item = String>) -> Self {
        let mut postings: HashMap<String, Vec<(u32, f32)>> = HashMap::new();
        let mut lengths = Vec::new();
        for (number, text) in (0..).zip(texts) {
            let mut length = 0.0;
            for term in terms(&text) {
                let list = postings.entry(term).or_default();
                match list.last_mut() {
                    Some((last, count)) if *last == number => *count += 1.0,
                    _ => list.push((number, 1.0)),
                }
                length += 1.0;
            }
            lengths.push(length);
        }
        let average = lengths.iter().sum::<f32>() / lengths.len() as f32;
        for (text, weight) in postings.values_mut().flatten() {
            let excess = lengths[*text as usize] / average - 1.0;
            let damping = SATURATION * (1.0 + LENGTH_NORMALIZATION * excess);
            *weight = *weight * (SATURATION + 1.0) / (*weight + damping);
        }
        Self { postings, texts: lengths.len() }
    }

    pub fn rarity(&self, term: &str) -> f32 {
        let having = self.postings.get(term).map_or(0, Vec::len) as f32;
        ((self.texts as f32 - having + 0.5) / (having + 0.5)).ln_1p()
    }

    /// One score for each text.
    pub fn scores(&self, query: &Query) -> Vec<f32> {
        let mut scores = vec![0.0; self.texts];
        for (term, asked) in query {
            let asked = asked * self.rarity(term);
            for &(text, weight) in self.postings.get(term).into_iter().flatten() {
                scores[text as usize] += asked * weight;
            }
        }
        scores
    }
}
