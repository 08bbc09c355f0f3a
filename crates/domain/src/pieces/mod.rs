//! The stored form of content in pieces: `{"salts":[…],"value":…}` in canonical JSON.
//!
//! It is read as bytes, since a tree of a large draft costs several times what its hash does. So
//! the hash covers the spelling too: a second key of one name, or any spacing, is a change.

use memchr::{memchr, memchr2, memmem};
use sha2::{Digest, Sha256};

use crate::{
    DocumentId, Hash,
    content::{ERASED, is_structural},
};

pub(crate) struct Pieces<'a> {
    /// The inside of the array.
    salts: &'a [u8],
    pub value: &'a [u8],
}

impl<'a> Pieces<'a> {
    pub fn of(body: &'a [u8]) -> Option<Self> {
        let fields = body.strip_prefix(br#"{"salts":["#)?.strip_suffix(b"}")?;
        let (salts, rest) = fields.split_at(memchr(b']', fields)?);
        Some(Self { salts, value: rest.strip_prefix(br#"],"value":"#)? })
    }

    /// One for each text: its salt, or its commitment once erased. Nothing, for one that is no string.
    pub fn salts(&self) -> impl Iterator<Item = Option<&'a [u8]>> + use<'a> {
        let mut rest = Some(self.salts).filter(|salts| !salts.is_empty());
        std::iter::from_fn(move || {
            let salts = rest?;
            let end = memchr(b',', salts).unwrap_or(salts.len());
            rest = salts.get(end + 1..);
            Some(salts[..end].strip_prefix(b"\"").and_then(|salt| salt.strip_suffix(b"\"")))
        })
    }

    /// That of the value with each text's commitment in its place.
    pub fn hash(&self) -> Option<Hash> {
        let (json, mut salts, mut skeleton) = (self.value, self.salts(), Sha256::new());
        let (mut at, mut hashed) = (0, 0);
        // Whether a string here is a text, and the same for each enclosing array or object.
        let (mut is_text, mut enclosing) = (true, Vec::new());
        while let Some(byte) = json.get(at) {
            at += 1;
            match byte {
                b'[' | b'{' => enclosing.push(is_text),
                b']' | b'}' => is_text = enclosing.pop()?,
                b'"' => {
                    let (end, has_escapes) = end_of_string(json, at)?;
                    if json.get(end + 1) == Some(&b':') {
                        is_text = !is_structural(&json[at..end]);
                    } else if is_text {
                        let salt = salts.next()??;
                        let commitment = if has_escapes {
                            let text: String = serde_json::from_slice(&json[at - 1..=end]).ok()?;
                            commitment(salt, text.as_bytes())?
                        } else {
                            commitment(salt, &json[at..end])?
                        };
                        skeleton.update(&json[hashed..at]);
                        skeleton.update(const_hex::Buffer::<32>::new().format(&commitment.0));
                        hashed = end;
                    }
                    at = end + 1;
                }
                _ => {}
            }
        }
        skeleton.update(&json[hashed..]);
        salts.next().is_none().then(|| Hash(skeleton.finalize().into()))
    }

    /// A text cannot imitate the key, since a quote within a string is escaped.
    pub fn cited(&self) -> impl Iterator<Item = DocumentId> + use<'a> {
        const KEY: &[u8] = br#""document_id":""#;
        let json = self.value;
        memmem::find_iter(json, KEY).filter_map(move |at| {
            let rest = &json[at + KEY.len()..];
            str::from_utf8(&rest[..memchr(b'"', rest)?]).ok()?.parse().ok()
        })
    }
}

/// Where the closing quote is of the string whose inside starts at `start`, and whether it has escapes.
fn end_of_string(json: &[u8], start: usize) -> Option<(usize, bool)> {
    let mut from = start;
    loop {
        let found = from + memchr2(b'"', b'\\', json.get(from..)?)?;
        if json[found] == b'"' {
            return Some((found, from > start));
        }
        from = found + 2;
    }
}

pub(crate) fn commitment(salt: &[u8], text: &[u8]) -> Option<Hash> {
    match const_hex::decode_to_array(salt) {
        Ok(salt) => Some(Hash::commitment(&salt, text)),
        Err(_) => {
            const_hex::decode_to_array(salt).ok().map(Hash).filter(|_| text == ERASED.as_bytes())
        }
    }
}

#[cfg(test)]
mod tests;
