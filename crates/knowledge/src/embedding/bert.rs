//! The forward pass of a MiniLM-sized BERT.
//!
//! It is written out over rten's kernels because the multilingual model is published as plain
//! weights, and because texts can then stand end to end in a batch, with no padding.

use rten_gemm::{GemmExecutor, GemmInputA, GemmInputB, GemmUninitOptions};
use rten_simd::{SimdOp, SimdUnaryOp};
use rten_tensor::NdTensorView;
use rten_vecmath::{Gelu, Normalize, NormalizeOptions, Softmax, Sum, SumSquareSub};
use safetensors::{SafeTensorError, SafeTensors};

use super::{
    WIDTH,
    linear::{Linear, Rows, Scratch},
    weights::{Weights, floats},
};

const HEAD: usize = 32;
/// A token's query, key and value, side by side.
const PROJECTED: usize = 3 * WIDTH;

pub(super) type State = [f32; WIDTH];

pub(super) struct Bert {
    /// Most of the file is the table of words, so it stays as the file's bytes.
    words: Vec<u8>,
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
    projected: Vec<f32>,
    attention: Vec<f32>,
    head: Vec<f32>,
    attended: Vec<State>,
    scratch: Scratch,
}

impl Bert {
    pub fn new(mut file: Vec<u8>, layers: usize) -> Result<Self, SafeTensorError> {
        let weights = Weights(SafeTensors::deserialize(&file)?);
        let layers = (0..layers).map(|it| Layer::new(&weights, it)).collect::<Result<_, _>>()?;
        let positions = weights.floats("embeddings.position_embeddings.weight")?;
        let first_segment = weights.floats("embeddings.token_type_embeddings.weight")?;
        let norm = Norm::new(&weights, "embeddings.LayerNorm")?;
        let words = weights.bytes("embeddings.word_embeddings.weight")?;
        let start = words.as_ptr().addr() - file.as_ptr().addr();
        file.truncate(start + words.len());
        file.drain(..start);
        file.shrink_to_fit();
        Ok(Self { words: file, positions, first_segment, norm, layers })
    }

    /// The last state of every token of every text, in order.
    pub fn run<'a>(&self, texts: &[&[u32]], space: &'a mut Workspace) -> &'a [State] {
        space.states.clear();
        space.input.clear();
        for (position, &token) in texts.iter().flat_map(|text| text.iter().enumerate()) {
            let word = floats(&self.words[token as usize * WIDTH * 4..][..WIDTH * 4]);
            let place = self.positions[position * WIDTH..].iter().zip(&self.first_segment);
            let mut state = [0.0; WIDTH];
            for ((value, word), (position, segment)) in state.iter_mut().zip(word).zip(place) {
                *value = word + position + segment;
            }
            self.norm.apply(&mut state);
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
        space.projected.clear();
        self.project.apply(&space.input, &mut space.scratch, |_, row| {
            space.projected.extend_from_slice(row)
        });
        space.between.clear();
        let mut start = 0;
        for text in texts {
            space.attend(start, text.len());
            start += text.len();
        }
        space.add(&self.merge);
        space.between.clear();
        self.widen.apply(&space.input, &mut space.scratch, |_, row| {
            Gelu {}.map_mut(row);
            space.between.push(row);
        });
        space.add(&self.narrow);
    }
}

impl Workspace {
    /// Self-attention within the one text that has these tokens.
    fn attend(&mut self, start: usize, tokens: usize) {
        let gemm = GemmExecutor::<f32>::new();
        self.attended.resize(tokens, [0.0; WIDTH]);
        self.attention.reserve(tokens * tokens);
        self.head.reserve(tokens * HEAD);
        for offset in (0..WIDTH).step_by(HEAD) {
            let [queries, keys, values] = [0, WIDTH, 2 * WIDTH].map(|part| {
                let data = &self.projected[start * PROJECTED + part + offset..];
                let view =
                    NdTensorView::from_slice_with_strides([tokens, HEAD], data, [PROJECTED, 1]);
                view.expect("every token was projected")
            });
            let attention = gemm.gemm_uninit(
                &mut self.attention.spare_capacity_mut()[..tokens * tokens],
                GemmInputA::Unpacked(queries),
                GemmInputB::Unpacked(keys.transposed()),
                GemmUninitOptions { alpha: (HEAD as f32).sqrt().recip(), ..Default::default() },
            );
            let attention = attention.expect("queries and keys have one width");
            for row in attention.chunks_exact_mut(tokens) {
                Softmax::new_mut(row).dispatch();
            }
            let head = gemm.gemm_uninit(
                &mut self.head.spare_capacity_mut()[..tokens * HEAD],
                GemmInputA::Unpacked(NdTensorView::from_data([tokens, tokens], &*attention)),
                GemmInputB::Unpacked(values),
                GemmUninitOptions::default(),
            );
            let head = head.expect("every token has a value");
            for (attended, row) in self.attended.iter_mut().zip(head.chunks_exact(HEAD)) {
                attended[offset..offset + HEAD].copy_from_slice(row);
            }
        }
        self.attended.iter().for_each(|row| self.between.push(row));
    }

    /// Adds the layer's output for `between` to the states, and normalizes them.
    fn add(&mut self, (dense, norm): &(Linear, Norm)) {
        self.input.clear();
        dense.apply(&self.between, &mut self.scratch, |token, row| {
            let state = &mut self.states[token];
            state.iter_mut().zip(row).for_each(|(value, change)| *value += *change);
            norm.apply(state);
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

    fn apply(&self, state: &mut State) {
        let mean = Sum::new(state).dispatch() / WIDTH as f32;
        let variance = SumSquareSub::new(state, mean).dispatch() / WIDTH as f32;
        let options = NormalizeOptions {
            pre_scale_bias: mean,
            scale: (variance + 1e-12).sqrt().recip(),
            element_scale: Some(&self.scale),
            element_bias: Some(&self.bias),
            bias: 0.0,
        };
        Normalize::new_mut(state, options).dispatch();
    }
}
