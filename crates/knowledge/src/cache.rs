//! Where work done on a document is kept, so that it is done once.

use std::{
    collections::HashMap,
    sync::{Mutex, PoisonError},
};

use attesta_domain::Hash;

/// Entries belong to an owner: the SHA-256 of a document's bytes, or a catalog's hash. Erasing a
/// document deletes its entries, so nothing derived from it may be kept under another owner.
///
/// Both calls block. A cache that fails only makes the work slower.
pub trait Cache: Send + Sync {
    /// `kind` names the recipe and its version, such as `text/1`.
    fn load(&self, kind: &str, owners: &[Hash]) -> HashMap<Hash, Vec<u8>>;

    fn save(&self, kind: &str, entries: Vec<(Hash, Vec<u8>)>);
}

/// Keeps entries until it is dropped.
#[derive(Default)]
pub struct MemoryCache(Mutex<HashMap<(String, Hash), Vec<u8>>>);

impl Cache for MemoryCache {
    fn load(&self, kind: &str, owners: &[Hash]) -> HashMap<Hash, Vec<u8>> {
        let kept = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        let entry = |&owner| Some((owner, kept.get(&(kind.to_owned(), owner))?.clone()));
        owners.iter().filter_map(entry).collect()
    }

    fn save(&self, kind: &str, entries: Vec<(Hash, Vec<u8>)>) {
        let mut kept = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        kept.extend(entries.into_iter().map(|(owner, bytes)| ((kind.to_owned(), owner), bytes)));
    }
}
