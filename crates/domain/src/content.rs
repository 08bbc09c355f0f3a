//! Erasable content. Events hold only commitments to it, so it can go and leave every hash as it is.

use std::collections::HashMap;

use serde::{Deserialize, Serialize, de, de::DeserializeOwned};
use serde_json::Value;

use crate::{
    DocumentId, Hash, Salt,
    pieces::{Pieces, commitment},
};

/// Stands where a text was erased.
pub const ERASED: &str = "[erased]";

/// Strings under these keys are ids, statuses and dates, and are hashed as they are. Every other
/// string is somebody's text, so a field that is added later is erasable by default.
pub const STRUCTURAL_KEYS: [&str; 27] = [
    "applicability",
    "artifact",
    "at",
    "by",
    "by_controls",
    "controls",
    "date",
    "design",
    "document_id",
    "documented",
    "due",
    "duplicate_of",
    "expires",
    "framework",
    "grade",
    "id",
    "kind",
    "method",
    "operation",
    "proposed",
    "severity",
    "shows",
    "sources",
    "stance",
    "status",
    "suggested",
    "without",
];

#[derive(
    Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, strum::Display, strum::EnumString,
)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub enum ContentKind {
    Scope,
    Frameworks,
    /// A document's bytes.
    File,
    /// A document's [`Label`].
    Label,
    /// What was read from a document: a [`Read`](crate::texts::Read).
    Text,
    Reason,
    /// What a principal signed.
    Signed,
    /// What an outside agent was started with.
    RunInput,
    Proposal,
    Notes,
    Revision,
}

/// What is known of a document without reading it.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Label {
    pub name: String,
    pub sha256: Hash,
    /// A person's account of an image or a scan.
    pub description: Option<String>,
    /// Why the file's bytes were not taken.
    pub refused: Option<String>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Content {
    pub hash: Hash,
    pub kind: ContentKind,
    /// Content in pieces has none: its body holds one for each text.
    pub salt: Option<Salt>,
    pub body: Vec<u8>,
}

/// JSON whose texts can be erased one by one.
#[derive(Serialize, Deserialize)]
struct Tree {
    /// One for each text, in the order of canonical JSON: its salt, or its commitment once erased.
    salts: Vec<String>,
    value: Value,
}

impl Content {
    /// Content that is erased all at once.
    pub fn whole(kind: ContentKind, salt: Salt, body: Vec<u8>) -> Self {
        Self { hash: Hash::commitment(&salt, &body), kind, salt: Some(salt), body }
    }

    /// Content whose hash covers its ids and statuses, and one commitment for each text.
    pub fn in_pieces(
        kind: ContentKind,
        value: &impl Serialize,
        mut fresh_salt: impl FnMut() -> Salt,
    ) -> Self {
        let mut value = serde_json::to_value(value).expect("content has string keys");
        value.sort_all_objects();
        let mut salts = Vec::new();
        each_text(&mut value, &mut |_| salts.push(const_hex::encode(fresh_salt())));
        let body = serde_json::to_vec(&Tree { salts, value }).expect("a JSON value serializes");
        let hash = Pieces::of(&body).and_then(|pieces| pieces.hash());
        Self { hash: hash.expect("each text has a salt"), kind, salt: None, body }
    }

    /// What stands in for whole content that was erased.
    pub fn erased(kind: ContentKind, hash: Hash) -> Self {
        Self { hash, kind, salt: None, body: Vec::new() }
    }

    pub fn is_erased(&self) -> bool {
        self.salt.is_none() && self.body.is_empty()
    }

    /// A digest of what has been erased, unless nothing has: that of no bytes for whole content,
    /// and otherwise that of the erased pieces' positions.
    pub fn gone(&self) -> Option<Hash> {
        if self.is_erased() || self.salt.is_some() {
            return self.is_erased().then(|| Hash::of(&[]));
        }
        let salts = Pieces::of(&self.body)?.salts().zip(0_u32..);
        let erased = salts.filter(|(salt, _)| salt.is_some_and(is_commitment));
        let positions: Vec<_> = erased.map(|(_, position)| position).collect();
        (!positions.is_empty()).then(|| Hash::of_json(&positions))
    }

    /// The same content without each text that `edit` changes, unless it changes none.
    pub fn without(&self, edit: impl FnOnce(&mut Value)) -> serde_json::Result<Option<Self>> {
        let mut pieces: Tree = serde_json::from_slice(&self.body)?;
        let (mut edited, mut texts) = (pieces.value.clone(), Vec::new());
        edit(&mut edited);
        each_text(&mut edited, &mut |text| texts.push(std::mem::take(text)));
        let (mut rest, mut changed) = (pieces.salts.iter_mut().zip(texts), false);
        each_text(&mut pieces.value, &mut |text| {
            if let Some((salt, _)) = rest.next().filter(|(_, edited)| edited != text)
                && let Some(commitment) = commitment(salt.as_bytes(), text.as_bytes())
            {
                (*salt, *text, changed) = (commitment.to_string(), ERASED.into(), true);
            }
        });
        let body = serde_json::to_vec(&pieces)?;
        Ok(changed.then_some(Self { body, ..*self }))
    }

    /// Whether what is left matches the hash. Only the history says if the rest went lawfully.
    pub fn is_intact(&self) -> bool {
        let hash = match &self.salt {
            None if self.is_erased() => return true,
            Some(salt) => Some(Hash::commitment(salt, &self.body)),
            None => Pieces::of(&self.body).and_then(|pieces| pieces.hash()),
        };
        hash == Some(self.hash)
    }

    pub fn json<T: DeserializeOwned>(&self) -> serde_json::Result<T> {
        let json = match self.salt {
            Some(_) => &self.body,
            None => {
                Pieces::of(&self.body).ok_or_else(|| de::Error::custom("it has no pieces"))?.value
            }
        };
        // Checking the encoding in one go is cheaper than string by string.
        serde_json::from_str(str::from_utf8(json).map_err(de::Error::custom)?)
    }

    /// The document of each citation in an artifact or a revision.
    pub fn cited(&self) -> impl Iterator<Item = DocumentId> {
        let pieces = Pieces::of(&self.body).filter(|_| self.salt.is_none());
        pieces.into_iter().flat_map(|pieces| pieces.cited())
    }
}

/// Content that has been fetched, by its hash.
#[derive(Clone, Debug, Default)]
pub struct Shelf(pub HashMap<Hash, Content>);

#[derive(Clone, Copy, Debug, thiserror::Error)]
#[error("stored content {} is missing or does not match its hash; run `attesta verify`", .0.short())]
pub struct BadContent(pub Hash);

impl Shelf {
    /// That the content of each of `hashes` is here and matches it.
    pub fn check(&self, hashes: &[Hash]) -> Result<(), BadContent> {
        let is_bad = |hash: &&Hash| !self.0.get(hash).is_some_and(Content::is_intact);
        hashes.iter().find(is_bad).map_or(Ok(()), |hash| Err(BadContent(*hash)))
    }

    pub fn json<T: DeserializeOwned>(&self, hash: Hash) -> Result<T, BadContent> {
        self.0.get(&hash).and_then(|content| content.json().ok()).ok_or(BadContent(hash))
    }

    pub fn text(&self, hash: Hash) -> Result<String, BadContent> {
        let content = self.0.get(&hash).ok_or(BadContent(hash))?;
        let text = String::from_utf8_lossy(&content.body);
        Ok(if content.is_erased() { ERASED.into() } else { text.into_owned() })
    }

    /// An erased document reads as one whose bytes were never taken.
    pub fn label(&self, hash: Hash) -> Result<Label, BadContent> {
        if !self.0.get(&hash).is_some_and(Content::is_erased) {
            return self.json(hash);
        }
        let (name, refused) = (ERASED.into(), Some(ERASED.into()));
        Ok(Label { name, sha256: Hash::default(), description: None, refused })
    }

    pub fn take_bytes(&mut self, hash: Hash) -> Result<Vec<u8>, BadContent> {
        self.0.remove(&hash).map(|content| content.body).ok_or(BadContent(hash))
    }
}

fn is_commitment(salt: &[u8]) -> bool {
    salt.len() != 2 * size_of::<Salt>()
}

pub(crate) fn is_structural(key: &[u8]) -> bool {
    STRUCTURAL_KEYS.binary_search_by(|known| known.as_bytes().cmp(key)).is_ok()
}

/// Visits every string that is somebody's text, in the order of canonical JSON.
pub fn each_text(value: &mut Value, visit: &mut impl FnMut(&mut String)) {
    fn walk(value: &mut Value, is_text: bool, visit: &mut impl FnMut(&mut String)) {
        match value {
            Value::String(text) if is_text => visit(text),
            Value::Array(items) => items.iter_mut().for_each(|item| walk(item, is_text, visit)),
            Value::Object(fields) => fields.iter_mut().for_each(|(key, field)| {
                walk(field, !is_structural(key.as_bytes()), visit);
            }),
            _ => {}
        }
    }
    walk(value, true, visit);
}
