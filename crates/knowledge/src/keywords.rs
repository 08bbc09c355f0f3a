//! BM25 over stemmed words.

use std::{collections::HashMap, sync::LazyLock};

use foldhash::fast::RandomState;
use rust_stemmers::{Algorithm, Stemmer};

const SATURATION: f32 = 1.2;
const LENGTH_NORMALIZATION: f32 = 0.75;
/// In a passage. BM25 takes the average, but then a score would mean less among short notes.
const USUAL_TERMS: f32 = 55.0;

/// Sorted.
static STOP_WORDS: LazyLock<Vec<&str>> = LazyLock::new(|| {
    "a about all also an and any are as at be been being both but by can could do does e each eg \
     etc for from g had has have how i ie if in into is it its may more must no not of on only or \
     other our s shall should so such than that the their them then there these they this those \
     through to under upon us was we were what when where which while who will with within would \
     you your"
        .split_whitespace()
        .collect()
});

pub(crate) fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|letter: char| !letter.is_alphanumeric()).filter(|word| !word.is_empty())
}

/// None for a word that carries no meaning.
pub(crate) fn stem(word: &str) -> Option<String> {
    let word = word.to_lowercase();
    // The catalog spells in the American way, which is the one that the stemmer knows.
    let american = |(british, american)| {
        let root = word.strip_suffix(british).filter(|root| root.len() > 3)?;
        Some(format!("{root}{american}"))
    };
    let endings = [
        ("isation", "ization"),
        ("isations", "ization"),
        ("ised", "ized"),
        ("ise", "ize"),
        ("ises", "ize"),
        ("ising", "izing"),
    ];
    let word = endings.into_iter().find_map(american).unwrap_or(word);
    let meaningful = STOP_WORDS.binary_search(&word.as_str()).is_err();
    meaningful.then(|| Stemmer::create(Algorithm::English).stem(&word).into_owned())
}

/// A stem's number in one [`Vocabulary`].
pub(crate) type Term = u32;

/// Terms with their weights, sorted by term.
pub(crate) type Query = Vec<(Term, f32)>;

/// Sorts the terms, and adds up the weights of those that repeat.
pub(crate) fn tally(mut weights: Query) -> Query {
    weights.sort_by_key(|&(term, _)| term);
    let total = |same: &[(Term, f32)]| (same[0].0, same.iter().map(|(_, weight)| weight).sum());
    weights.chunk_by(|a, b| a.0 == b.0).map(total).collect()
}

pub(crate) fn unit(query: Query) -> Query {
    let length = query.iter().map(|(_, weight)| weight * weight).sum::<f32>().sqrt();
    query.into_iter().map(|(term, weight)| (term, weight / length)).collect()
}

/// A query's weight for every term of a vocabulary.
pub(crate) struct Weights(Vec<f32>);

impl Weights {
    pub fn new(query: &Query, vocabulary: &Vocabulary) -> Self {
        let mut weights = vec![0.0; vocabulary.stems.len()];
        query.iter().for_each(|&(term, weight)| weights[term as usize] = weight);
        Self(weights)
    }

    pub fn of(&self, terms: &[Term]) -> f32 {
        terms.iter().map(|&term| self.0[term as usize]).sum()
    }
}

#[derive(Clone, Default)]
pub(crate) struct Vocabulary {
    /// Stemming is slow, so each spelling is stemmed once.
    spellings: HashMap<String, Option<Term>, RandomState>,
    terms: HashMap<String, Term, RandomState>,
    stems: Vec<String>,
}

impl Vocabulary {
    pub fn read(&mut self, text: &str) -> Vec<Term> {
        // Room for most texts, at six bytes to a term.
        let mut terms = Vec::with_capacity(text.len() / 6);
        terms.extend(words(text).filter_map(|word| self.add(word)));
        terms
    }

    fn add(&mut self, word: &str) -> Option<Term> {
        if let Some(&known) = self.spellings.get(word) {
            return known;
        }
        let term = stem(word).map(|stem| {
            *self.terms.entry(stem).or_insert_with_key(|stem| {
                self.stems.push(stem.clone());
                self.stems.len() as Term - 1
            })
        });
        self.spellings.insert(word.to_owned(), term);
        term
    }

    /// The terms of a text that has been read before.
    pub fn recall(&self, text: &str) -> impl Iterator<Item = Term> {
        words(text).filter_map(|word| *self.spellings.get(word)?)
    }

    pub fn term(&self, stem: &str) -> Option<Term> {
        self.terms.get(stem).copied()
    }

    /// In the order of their terms.
    pub fn stems(&self) -> &[String] {
        &self.stems
    }
}

pub(crate) struct Postings {
    /// For each term, the texts that have it and its weight in each.
    lists: Vec<Vec<(u32, f32)>>,
    texts: usize,
}

impl Postings {
    pub fn new<'a>(
        vocabulary: &Vocabulary,
        texts: impl Iterator<Item = impl Iterator<Item = &'a Term>>,
    ) -> Self {
        let mut lists = vec![Vec::<(u32, f32)>::new(); vocabulary.stems.len()];
        let mut lengths = Vec::new();
        for (number, terms) in (0..).zip(texts) {
            let mut length = 0.0;
            for &term in terms {
                length += 1.0;
                match lists[term as usize].last_mut() {
                    Some((text, count)) if *text == number => *count += 1.0,
                    _ => lists[term as usize].push((number, 1.0)),
                }
            }
            lengths.push(length);
        }
        for (text, weight) in lists.iter_mut().flatten() {
            let excess = lengths[*text as usize] / USUAL_TERMS - 1.0;
            let damping = SATURATION * (1.0 + LENGTH_NORMALIZATION * excess);
            *weight = *weight * (SATURATION + 1.0) / (*weight + damping);
        }
        Self { lists, texts: lengths.len() }
    }

    /// How many texts have the term.
    pub fn frequency(&self, term: Term) -> f32 {
        self.lists[term as usize].len() as f32
    }

    /// One score for each text. The query's weights already say how rare its terms are.
    pub fn scores(&self, query: &Query) -> Vec<f32> {
        let mut scores = vec![0.0; self.texts];
        for &(term, asked) in query {
            for &(text, weight) in &self.lists[term as usize] {
                scores[text as usize] += asked * weight;
            }
        }
        scores
    }
}

/// BM25's inverse document frequency.
pub(crate) fn rarity(having: f32, all: usize) -> f32 {
    ((all as f32 - having + 0.5) / (having + 0.5)).ln_1p()
}
