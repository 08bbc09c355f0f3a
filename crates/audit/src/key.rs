//! The sealing key, and what an auditor holds: public keys and a receipt.

use attesta_domain::{
    Hash, canonical_json,
    seal::{Occasion, Seal},
    views::Head,
};
use base64::{Engine as _, engine::general_purpose::URL_SAFE_NO_PAD};
use chrono::{DateTime, Utc};
use nkeys::KeyPair;
use serde::Deserialize;
use serde_json::Value;

use crate::{Error, Result};

/// Starts what a seal signs, so that no other signature can pass for one.
const SEAL_CONTEXT: &[u8] = b"attesta-seal-1\n";

/// An Ed25519 key, written as an NKey.
pub struct SealingKey(KeyPair);

impl SealingKey {
    pub fn new_seed() -> String {
        KeyPair::new_operator().seed().expect("a new pair has its seed")
    }

    pub fn from_seed(seed: &str) -> Option<Self> {
        KeyPair::from_seed(seed.trim()).ok().map(Self)
    }

    pub fn public(&self) -> String {
        self.0.public_key()
    }

    /// A secret for another `purpose`, from which the key cannot be worked out.
    pub fn secret_for(&self, purpose: &str) -> Hash {
        Hash::of_json(&[purpose, &self.0.seed().expect("a sealing key has its seed")])
    }

    pub fn seal(
        &self,
        stream: &str,
        head: Head,
        principals: Head,
        occasion: Occasion,
        at: DateTime<Utc>,
    ) -> Seal {
        let (stream, key, signature) = (stream.into(), self.public(), String::new());
        let seal = Seal { stream, head, principals, occasion, at, key, signature };
        Seal { signature: self.sign(&sealed_bytes(&seal)), ..seal }
    }

    pub(crate) fn sign(&self, message: &[u8]) -> String {
        URL_SAFE_NO_PAD.encode(self.0.sign(message).expect("a sealing key has its seed"))
    }
}

fn sealed_bytes(seal: &Seal) -> Vec<u8> {
    let mut fields = serde_json::json!(seal);
    fields.as_object_mut().and_then(|fields| fields.remove("signature"));
    [SEAL_CONTEXT, &canonical_json(&fields)].concat()
}

pub(crate) fn is_genuine(seal: &Seal) -> bool {
    is_signed(&seal.key, &sealed_bytes(seal), &seal.signature)
}

pub(crate) fn is_signed(key: &str, message: &[u8], signature: &str) -> bool {
    match (KeyPair::from_public_key(key), URL_SAFE_NO_PAD.decode(signature.trim_end_matches('='))) {
        (Ok(key), Ok(signature)) => key.verify(message, &signature).is_ok(),
        _ => false,
    }
}

/// What the auditor brings, from somewhere other than the history that is being checked.
#[derive(Clone, Debug, Default)]
pub struct Trust {
    /// Public keys. With none, any key passes and the origin is not proved.
    pub keys: Vec<String>,
    /// With none, it is not proved that this is the latest history.
    pub receipt: Option<Seal>,
}

impl Trust {
    /// Trusts each NKey in `text`: a bare key, a list, or what `attesta key` printed.
    pub fn add_keys(&mut self, text: &str) -> Result<()> {
        let known = self.keys.len();
        let words = text.split(|letter: char| !letter.is_ascii_alphanumeric());
        let pairs = words.filter(|word| word.len() >= 56).filter_map(|word| {
            KeyPair::from_public_key(word).or_else(|_| KeyPair::from_seed(word)).ok()
        });
        self.keys.extend(pairs.map(|pair| pair.public_key()));
        let way_on = "a key is 56 letters and digits that start with O, as `attesta key` prints it";
        (self.keys.len() > known).then_some(()).ok_or(Error::unusable(way_on))
    }

    /// Takes a seal as JSON, or an answer that has one under `receipt`.
    pub fn set_receipt(&mut self, json: &str) -> Result<()> {
        let read = serde_json::from_str::<Value>(json)
            .and_then(|value| Seal::deserialize(value.get("receipt").unwrap_or(&value)));
        let way_on = "use the file that `attesta approve --receipt` wrote";
        let unusable = |cause| Error::unusable(format!("this is no receipt ({cause}); {way_on}"));
        self.receipt = Some(read.map_err(unusable)?);
        Ok(())
    }

    pub(crate) fn accepts(&self, key: &str) -> bool {
        self.keys.is_empty() || self.keys.iter().any(|trusted| trusted == key)
    }
}
