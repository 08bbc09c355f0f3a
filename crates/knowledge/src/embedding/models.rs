//! The two models, pinned to the byte. Both are Apache-2.0, from Sentence Transformers.

use std::sync::LazyLock;

use attesta_domain::Hash;

use crate::language::Language;

pub(crate) struct Model {
    pub name: &'static str,
    pub revision: &'static str,
    pub weights: Pinned,
    pub tokenizer: Pinned,
    pub layers: usize,
    /// Our own small change to its weights, made as it is loaded. `examples/train/tune.py` writes it.
    pub tuning: Option<&'static [u8]>,
    /// The standard deviation of its similarities between controls and policies, once centred.
    pub spread: f32,
}

pub(crate) struct Pinned {
    pub file: &'static str,
    pub bytes: u64,
    pub sha256: &'static str,
}

static ENGLISH: Model = Model {
    name: "all-MiniLM-L6-v2",
    revision: "1110a243fdf4706b3f48f1d95db1a4f5529b4d41",
    weights: Pinned {
        file: "model.safetensors",
        bytes: 90_868_376,
        sha256: "53aa51172d142c89d9012cce15ae4d6cc0ca6895895114379cacb4fab128d9db",
    },
    tokenizer: Pinned {
        file: "tokenizer.json",
        bytes: 466_247,
        sha256: "be50c3628f2bf5bb5e3a7f17b1f74611b2561a3a27eeab05e5aa30f411572037",
    },
    layers: 6,
    tuning: Some(include_bytes!("../../trained/english-tuning.safetensors")),
    spread: 0.12,
};

static MULTILINGUAL: Model = Model {
    name: "paraphrase-multilingual-MiniLM-L12-v2",
    revision: "e8f8c211226b894fcb81acc59f3b34ba3efd5f42",
    weights: Pinned {
        file: "model.safetensors",
        bytes: 470_641_600,
        sha256: "eaa086f0ffee582aeb45b36e34cdd1fe2d6de2bef61f8a559a1bbc9bd955917b",
    },
    tokenizer: Pinned {
        file: "tokenizer.json",
        bytes: 9_081_518,
        sha256: "2c3387be76557bd40970cec13153b3bbf80407865484b209e655e5e4729076b8",
    },
    layers: 12,
    tuning: None,
    spread: 0.137,
};

impl Model {
    pub fn for_language(language: Language) -> &'static Self {
        match language {
            Language::English => &ENGLISH,
            Language::Other => &MULTILINGUAL,
        }
    }

    /// Changes whenever the weights do, tuning and all.
    pub fn identity(&self) -> Hash {
        static TUNING: LazyLock<Hash> =
            LazyLock::new(|| Hash::of(ENGLISH.tuning.unwrap_or_default()));
        let tuning = self.tuning.map(|_| TUNING.0).unwrap_or_default();
        Hash::of(&[self.weights.sha256.as_bytes(), &tuning].concat())
    }

    /// Its path on the hub.
    pub fn repository(&self) -> String {
        format!("sentence-transformers/{}", self.name)
    }
}
