//! The forward pass of a MiniLM-sized BERT.
//!
//! It is written out because the multilingual model is published as plain
//! weights, and because texts can then stand end to end in a batch, with no padding.

use rayon::prelude::*;
use safetensors::SafeTensorError;

use super::{
    Model, WIDTH,
    attention::{Attention, Projected},
    lanes::{add_and_normalize, gelu},
    linear::{Linear, Rows, Scratch},
    weights::{Weights, floats},
};

pub(super) type State = [f32; WIDTH];

pub(super) struct Bert {
    /// Most of the file is the table of words, so it stays as the file's bytes.
    file: Vec<u8>,
    words_start: usize,
    positions: Vec<f32>,
    first_segment: Vec<f32>,
    norm: Norm,
    layers: Vec<Layer>,
}

/// Buffers that one thread uses again for each batch.
#[derive(Default)]
pub(super) struct Workspace {
    states: Vec<State>,
    /// The states, as the next layer's input.
    input: Rows,
    between: Rows,
    projected: Vec<Projected>,
    attention: Attention,
    scratch: Scratch,
}

impl Bert {
    pub fn new(mut file: Vec<u8>, model: &Model) -> Result<Self, SafeTensorError> {
        let weights = Weights::new(&file, model.tuning)?;
        let layers = (0..model.layers).into_par_iter().map(|it| Layer::new(&weights, it));
        let layers = layers.collect::<Result<_, _>>()?;
        let positions = weights.floats("embeddings.position_embeddings.weight")?;
        let first_segment = weights.floats("embeddings.token_type_embeddings.weight")?;
        let norm = Norm::new(&weights, "embeddings.LayerNorm")?;
        let words = weights.bytes("embeddings.word_embeddings.weight")?;
        let start = words.as_ptr().addr() - file.as_ptr().addr();
        file.truncate(start + words.len());
        file.shrink_to_fit();
        Ok(Self { file, words_start: start, positions, first_segment, norm, layers })
    }

    /// The last state of every token of every text, in order.
    pub fn run<'a>(&self, texts: &[&[u32]], space: &'a mut Workspace) -> &'a [State] {
        space.states.clear();
        space.input.clear();
        for (position, &token) in texts.iter().flat_map(|text| text.iter().enumerate()) {
            let word =
                floats(&self.file[self.words_start + token as usize * WIDTH * 4..][..WIDTH * 4]);
            let mut state = [0.0; WIDTH];
            for ((value, word), segment) in state.iter_mut().zip(word).zip(&self.first_segment) {
                *value = word + segment;
            }
            self.norm.apply(&mut state, &self.positions[position * WIDTH..]);
            space.input.push(&state);
            space.states.push(state);
        }
        self.layers.iter().for_each(|layer| layer.run(texts, space));
        &space.states
    }
}

struct Layer {
    project: Linear,
    merge: (Linear, Norm),
    widen: Linear,
    narrow: (Linear, Norm),
}

impl Layer {
    fn new(weights: &Weights<'_>, number: usize) -> Result<Self, SafeTensorError> {
        let name = |part: &str| format!("encoder.layer.{number}.{part}");
        let output = |part: &str| {
            let dense = Linear::new(weights, &[name(&format!("{part}.dense"))])?;
            Norm::new(weights, &name(&format!("{part}.LayerNorm"))).map(|norm| (dense, norm))
        };
        let projections = ["query", "key", "value"].map(|it| name(&format!("attention.self.{it}")));
        Ok(Self {
            project: Linear::new(weights, &projections)?,
            merge: output("attention.output")?,
            widen: Linear::new(weights, &[name("intermediate.dense")])?,
            narrow: output("output")?,
        })
    }

    fn run(&self, texts: &[&[u32]], space: &mut Workspace) {
        space.projected.resize(space.states.len(), [[0.0; WIDTH]; 3]);
        self.project.apply(&space.input, &mut space.scratch, |token, row| {
            space.projected[token].as_flattened_mut().copy_from_slice(row);
        });
        space.between.clear();
        let mut rest = space.projected.as_slice();
        for text in texts {
            let own;
            (own, rest) = rest.split_at(text.len());
            space.attention.run(own).iter().for_each(|row| space.between.push(row));
        }
        space.add(&self.merge);
        space.between.clear();
        self.widen.apply(&space.input, &mut space.scratch, |_, row| {
            gelu(row);
            space.between.push(row);
        });
        space.add(&self.narrow);
    }
}

impl Workspace {
    /// Adds the layer's output for `between` to the states, and normalizes them.
    fn add(&mut self, (dense, norm): &(Linear, Norm)) {
        self.input.clear();
        dense.apply(&self.between, &mut self.scratch, |token, row| {
            let state = &mut self.states[token];
            norm.apply(state, row);
            self.input.push(state);
        });
    }
}

struct Norm {
    scale: Vec<f32>,
    bias: Vec<f32>,
}

impl Norm {
    fn new(weights: &Weights<'_>, name: &str) -> Result<Self, SafeTensorError> {
        let part = |part| weights.floats(&format!("{name}.{part}"));
        Ok(Self { scale: part("weight")?, bias: part("bias")? })
    }

    fn apply(&self, state: &mut State, change: &[f32]) {
        add_and_normalize(state, change, &self.scale, &self.bias);
    }
}
