//! JSON bodies. Parsed, `{"a":0}` takes a hundred times its length, so a body is measured as it
//! comes, and parsed only when that much memory is free.

use std::sync::Arc;

use attesta_domain::actor::{Actor, role};
use attesta_engine::{Error, Result, outside::Unread};
use attesta_reading::Contents;
use axum::body::Body;
use serde::de::DeserializeOwned;

use super::{
    MIB, Transfer,
    bodies::{Arriving, Spool},
    no_disk,
};

const MAX_DEPTH: usize = 127;
const MAX_VALUES: usize = 1_000_000;
const MAX_OBJECTS: usize = 200_000;

/// What is known of a JSON text without parsing it. It may come in pieces, cut anywhere.
#[derive(Default)]
pub struct Shape {
    /// All but the outermost.
    inner_values: usize,
    objects: usize,
    /// In strings, with an escape counted as one.
    chars: usize,
    depth: usize,
    deepest: usize,
    place: Place,
}

#[derive(Clone, Copy, Default)]
enum Place {
    #[default]
    Outside,
    /// In an array or object that may yet be empty.
    Opened,
    Text,
    Escape,
    /// With this many digits of a `\u` still to come.
    Digits(u8),
}

impl Shape {
    pub fn measure(&mut self, text: &str) {
        for &byte in text.as_bytes() {
            self.place = match (self.place, byte) {
                (Place::Text, b'"') => Place::Outside,
                (Place::Text, 0x80..0xc0) | (Place::Digits(1), _) => Place::Text,
                (Place::Text, _) => {
                    self.chars += 1;
                    if byte == b'\\' { Place::Escape } else { Place::Text }
                }
                (Place::Escape, b'u') => Place::Digits(4),
                (Place::Escape, _) => Place::Text,
                (Place::Digits(left), _) => Place::Digits(left - 1),
                (place, b' ' | b'\t' | b'\n' | b'\r') => place,
                (_, b']' | b'}') => {
                    self.depth = self.depth.saturating_sub(1);
                    Place::Outside
                }
                (place, _) => self.outside(byte, matches!(place, Place::Opened)),
            };
        }
    }

    fn outside(&mut self, byte: u8, is_first: bool) -> Place {
        self.inner_values += usize::from(is_first || byte == b',' && self.depth > 0);
        match byte {
            b'"' => Place::Text,
            b'[' | b'{' => {
                self.objects += usize::from(byte == b'{');
                self.depth += 1;
                self.deepest = self.deepest.max(self.depth);
                Place::Opened
            }
            _ => Place::Outside,
        }
    }

    /// The limit that it is over, if any.
    pub fn excess(&self) -> Option<String> {
        let limits =
            [(self.inner_values + 1, MAX_VALUES, "values"), (self.objects, MAX_OBJECTS, "objects")];
        let (_, most, what) = limits.into_iter().find(|(found, most, _)| found > most)?;
        Some(format!("more than {most} JSON {what}"))
    }
}

pub struct JsonBody {
    transfer: Transfer,
    /// As UTF-8.
    text: Arc<Contents>,
    shape: Shape,
}

fn malformed(cause: &str) -> Error {
    Error::refused("MALFORMED_REQUEST", cause)
}

impl Transfer {
    pub async fn receive_json(&self, body: Body, limit: usize) -> Result<JsonBody> {
        let (mut body, mut spool) = (Arriving::new(body, limit)?, Spool::default());
        // It follows a byte order mark, as editors on Windows write one.
        let (mut decoder, mut shape) = (encoding_rs::UTF_8.new_decoder(), Shape::default());
        loop {
            let chunk = body.next().await?;
            let bytes = chunk.as_deref().unwrap_or_default();
            let room = decoder.max_utf8_buffer_length(bytes.len()).expect("a chunk is small");
            let mut text = String::with_capacity(room);
            let (.., garbled) = decoder.decode_to_string(bytes, &mut text, chunk.is_none());
            if garbled {
                return Err(malformed("the body is not UTF-8 text; send it as UTF-8"));
            }
            shape.measure(&text);
            if shape.deepest > MAX_DEPTH {
                return Err(malformed("the body is nested more than 127 deep; flatten it"));
            }
            spool.push(text.as_bytes(), self).await?;
            if chunk.is_none() {
                let text = Arc::new(spool.finish().await?);
                return Ok(JsonBody { transfer: self.clone(), text, shape });
            }
        }
    }
}

impl JsonBody {
    pub fn size(&self) -> usize {
        self.text.size() as usize
    }

    /// A command's own rule is known only once it is parsed, but no other role has a long one to send.
    pub fn require_author(&self, actor: &Actor) -> Result<()> {
        if self.size() > MIB {
            actor.require_role(&[role::ASSESSOR, role::APPROVER, role::ADMIN])?;
        }
        Ok(())
    }

    pub fn unread(&self) -> Unread {
        let Shape { chars, inner_values, .. } = self.shape;
        Unread { least_chars: (chars + inner_values) as u64, excess: self.shape.excess() }
    }

    /// Of a body that is not small, the few fields that `T` names. The rest is passed over and takes
    /// no memory, so `T` must have no field that could hold many values.
    pub async fn glance<T: DeserializeOwned + Send + 'static>(&self) -> Result<Option<T>> {
        if let Contents::Memory(_) = *self.text {
            return Ok(None);
        }
        self.read(3 * self.size(), |text| serde_json::from_str(text).ok()).await
    }

    /// Gives the text to `parse`, when there is memory for it and for all that is made of it: the
    /// values twice over, and the text as it is redacted, hashed, typed and sent to the database.
    pub async fn parse_with<T: Send + 'static>(
        &self,
        parse: impl FnOnce(&str) -> T + Send + 'static,
    ) -> Result<T> {
        if let Some(excess) = self.shape.excess() {
            return Err(Error::refused(
                "BODY_TOO_LARGE",
                format!("the body has {excess}; split it"),
            ));
        }
        let values = 640 * self.shape.objects + 128 * self.shape.inner_values;
        self.read(2 * values + 12 * self.size(), parse).await
    }

    async fn read<T: Send + 'static>(
        &self,
        weight: usize,
        parse: impl FnOnce(&str) -> T + Send + 'static,
    ) -> Result<T> {
        self.transfer.take_turn(weight).await?;
        let text = self.text.clone();
        let read = move || {
            let bytes = text.bytes()?;
            Ok(parse(str::from_utf8(&bytes).map_err(std::io::Error::other)?))
        };
        let read = match *self.text {
            Contents::Memory(_) => read(),
            Contents::Disk(..) => (tokio::task::spawn_blocking(read).await)
                .map_err(|error| Error::Setup(error.to_string()))?,
        };
        read.map_err(no_disk)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_text_has_one_shape_wherever_it_is_cut() {
        let text = r#" {"a": [1, [ ], {}, "[{,\"\\", [null]], "é\u0022,": {"b": "\n"}} "#;
        for (cut, _) in text.char_indices() {
            let mut shape = Shape::default();
            [&text[..cut], &text[cut..]].into_iter().for_each(|piece| shape.measure(piece));
            let Shape { inner_values, objects, chars, depth, deepest, .. } = shape;
            assert_eq!([inner_values, objects, chars, depth, deepest], [9, 3, 11, 0, 3]);
        }
    }
}
