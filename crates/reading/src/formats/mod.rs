//! Tells a file's format, and hands it to that format's parser.

mod text;

use crate::clean::decode;
use crate::{Extraction, Limit, Unreadable};

pub fn extract(_name: &str, bytes: &[u8]) -> Result<Extraction, Unreadable> {
    Limit::FileBytes.check(bytes.len())?;
    Extraction::of(text::blocks(&decode(bytes))).finish()
}

pub(crate) fn needs_isolation(_name: &str, _bytes: &[u8]) -> bool {
    false
}
