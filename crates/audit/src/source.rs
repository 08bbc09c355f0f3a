//! Where a history is read from: a bundle, or the live store.

use std::{
    collections::{HashMap, HashSet},
    sync::Arc,
};

use attesta_domain::{
    AssessmentId, Hash, Tenant,
    chain::Record,
    content::{BadContent, Content, Shelf},
    seal::Seal,
};

use crate::{Error, Result};

/// Content is fetched in lots of about this size, which bounds the memory that it takes.
pub(crate) const LOT_BYTES: u64 = 4 << 20;

pub trait Source {
    fn subject(&self) -> (Tenant, AssessmentId);

    fn seals(&mut self) -> Result<Vec<Seal>>;

    /// The tenant's principals, then each run in the order of its request, then the assessment.
    /// Each stream thus comes before the one that commits to it.
    fn events(&mut self, visit: &mut dyn FnMut(Entry) -> Result<()>) -> Result<()>;

    /// As it is stored, unchecked.
    fn content(&mut self, hash: Hash) -> Result<Option<Content>>;

    /// Those of `hashes` that are there, for a source that is quicker at several at once.
    fn contents(&mut self, hashes: &[Hash]) -> Result<HashMap<Hash, Content>> {
        let found = hashes.iter().filter_map(|hash| self.content(*hash).transpose());
        found.map(|content| content.map(|content| (content.hash, content))).collect()
    }

    /// Whether documents that nothing cites are there too.
    fn has_every_file(&self) -> bool;

    /// With none, no text is held against its file.
    fn reader(&self) -> Option<Arc<dyn Reread>>;
}

/// Reads documents as the agents do.
pub trait Reread: Send + Sync {
    fn version(&self) -> &str;

    /// The text of each named file, in the form in which it is stored. One that is unreadable has
    /// no blocks, and one that another try might read gives nothing.
    fn read(&self, files: &[(String, Vec<u8>)]) -> Vec<Option<Vec<u8>>>;
}

pub struct Entry {
    pub record: Record,
    pub payload: Kept,
}

/// What a source has of a tool call's input and output.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kept {
    /// It holds no payloads at all, as a bundle does not.
    NotCarried,
    Missing,
    /// The commitments to what is stored.
    Stored {
        input: Hash,
        output: Option<Hash>,
    },
}

/// Visits each item with its content, in order. `of` gives an item's hash, and about how many bytes
/// to expect.
pub(crate) fn each_content<T>(
    source: &mut impl Source,
    mut items: &[T],
    of: impl Fn(&T) -> (Hash, u64),
    mut visit: impl FnMut(&T, Option<Content>) -> Result<()>,
) -> Result<()> {
    while !items.is_empty() {
        let (mut hashes, mut seen, mut bytes) = (Vec::new(), HashSet::new(), 0_u64);
        for (hash, size) in items.iter().map(&of) {
            bytes = bytes.saturating_add(size);
            if !seen.insert(hash) || bytes > LOT_BYTES && !hashes.is_empty() {
                break;
            }
            hashes.push(hash);
        }
        let (lot, rest) = items.split_at(hashes.len());
        let mut found = source.contents(&hashes)?;
        lot.iter().zip(&hashes).try_for_each(|(item, hash)| visit(item, found.remove(hash)))?;
        items = rest;
    }
    Ok(())
}

/// Content that verification has found to be there and intact.
pub(crate) fn shelf(source: &mut impl Source, hashes: &[Hash]) -> Result<Shelf> {
    let shelf = Shelf(source.contents(hashes)?);
    let gone = |BadContent(hash)| {
        Error::fault(format!("content {} is missing or was changed", hash.short()))
    };
    shelf.check(hashes).map_err(gone).map(|()| shelf)
}
