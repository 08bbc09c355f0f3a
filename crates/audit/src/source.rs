//! Where a history is read from: a bundle, or the live store.

use attesta_domain::{
    AssessmentId, Hash, Tenant,
    chain::Record,
    content::{Content, Shelf},
    seal::Seal,
};

use crate::{Error, Result};

pub trait Source {
    fn subject(&self) -> (Tenant, AssessmentId);

    fn seals(&mut self) -> Result<Vec<Seal>>;

    /// The tenant's principals, then each run in the order of its request, then the assessment.
    /// Each stream thus comes before the one that commits to it.
    fn events(&mut self, visit: &mut dyn FnMut(Entry) -> Result<()>) -> Result<()>;

    /// As it is stored, unchecked.
    fn content(&mut self, hash: Hash) -> Result<Option<Content>>;

    /// Whether documents that nothing cites are there too.
    fn has_every_file(&self) -> bool;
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

/// Content that verification has found to be there and intact.
pub(crate) fn shelf(source: &mut impl Source, hashes: &[Hash]) -> Result<Shelf> {
    let fetch = |hash: &Hash| {
        let content = source.content(*hash)?.filter(Content::is_intact);
        let gone = || Error::fault(format!("content {} is missing or was changed", hash.short()));
        Ok((*hash, content.ok_or_else(gone)?))
    };
    hashes.iter().map(fetch).collect::<Result<_>>().map(Shelf)
}
