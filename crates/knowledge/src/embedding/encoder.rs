//! Turns texts into vectors.

use std::{collections::BTreeMap, ops::Range, sync::LazyLock};

use rayon::{ThreadPool, ThreadPoolBuilder, prelude::*};
use tokenizers::{EncodeOptions, Tokenizer};

use super::{
    LoadError, Model, Point, Vector,
    bert::{Bert, State, Workspace},
};

/// Far above a passage of prose. Only such things as encoded data are cut.
const MOST_TOKENS: usize = 384;
/// A batch of about this size stays in the processor's cache.
const BATCH_TOKENS: usize = 256;

/// Embedding holds every thread of its pool for seconds, and on the common pool another library's
/// indexing would queue behind it.
static THREADS: LazyLock<ThreadPool> =
    LazyLock::new(|| ThreadPoolBuilder::new().build().expect("threads can be started"));

/// An opening, such as a heading path, and then any sentences. It gives one vector for the whole,
/// and from the same pass one for each sentence: as many vectors as it has parts.
pub(crate) type Text = Vec<String>;

pub(crate) struct Encoder {
    tokenizer: Tokenizer,
    /// The tokens that open and close every text.
    frame: Vec<u32>,
    bert: Bert,
}

struct Tokens {
    ids: Vec<u32>,
    sentences: Vec<Range<usize>>,
}

impl Encoder {
    pub(super) fn new(
        model: &Model,
        weights: Vec<u8>,
        tokenizer: &[u8],
    ) -> Result<Self, LoadError> {
        let (tokenizer, bert) =
            rayon::join(|| tokenizers::from_bytes(tokenizer), || Bert::new(weights, model));
        let (tokenizer, mut frame) = (tokenizer?, Vec::new());
        tokenizer.encode_into("", &EncodeOptions::default().without_padding(), &mut frame)?;
        Ok(Self { tokenizer, frame: frame.iter().map(|token| token.id()).collect(), bert: bert? })
    }

    /// For each text, its vectors.
    pub fn embed(&self, texts: &[&Text]) -> Result<Vec<Vec<Vector>>, LoadError> {
        THREADS.install(|| self.embed_in_batches(texts))
    }

    fn embed_in_batches(&self, texts: &[&Text]) -> Result<Vec<Vec<Vector>>, LoadError> {
        let texts: Vec<_> =
            texts.par_iter().map(|text| self.tokenize(text)).collect::<Result<_, _>>()?;
        let mut filled = 0;
        let batches = texts.split_inclusive(|text| {
            filled = if filled >= BATCH_TOKENS { 0 } else { filled } + text.ids.len();
            filled >= BATCH_TOKENS
        });
        // Taken in turn, so that the threads end together and each needs one workspace.
        let batches = batches.enumerate().par_bridge();
        let embedded = batches.map_init(Workspace::default, |space, (number, batch)| {
            let ids: Vec<_> = batch.iter().map(|text| text.ids.as_slice()).collect();
            let mut rest = self.bert.run(&ids, space);
            let pool = |text: &Tokens| {
                let states;
                (states, rest) = rest.split_at(text.ids.len());
                let sentences = text.sentences.iter().map(|range| &states[range.clone()]);
                [states].into_iter().chain(sentences).map(mean).collect()
            };
            (number, batch.iter().map(pool).collect::<Vec<_>>())
        });
        Ok(embedded.collect::<BTreeMap<_, _>>().into_values().flatten().collect())
    }

    fn tokenize(&self, text: &Text) -> Result<Tokens, LoadError> {
        let options = EncodeOptions::no_specials().without_padding().without_truncation();
        let options = options.with_encode_special_tokens(true);
        let (open, close) = self.frame.split_at(1);
        let (mut ids, mut parts) = (open.to_vec(), Vec::new());
        for part in text {
            let (start, mut tokens) = (ids.len(), Vec::new());
            self.tokenizer.encode_into(part, &options, &mut tokens)?;
            ids.extend(tokens.iter().map(|token| token.id()).take(MOST_TOKENS - start));
            parts.push(start..ids.len());
        }
        ids.extend(close);
        Ok(Tokens { ids, sentences: parts.split_off(1) })
    }
}

fn mean(states: &[State]) -> Vector {
    Vector::new(&states.iter().fold(Point::ORIGIN, |sum, state| sum + Point(*state)))
}
