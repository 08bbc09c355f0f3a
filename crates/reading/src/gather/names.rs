//! What files are called, in which order they come, and which are not documents at all.

use std::cmp::Ordering;
use std::collections::{HashMap, HashSet};

/// What operating systems, editors and Git leave in a folder, and Attesta's own files: the store
/// holds other clients' documents, and whoever reads the assessment could download the key.
pub(super) fn is_litter(part: &str) -> bool {
    const NAMES: [&str; 5] = [".git", ".DS_Store", "__MACOSX", "Thumbs.db", "desktop.ini"];
    const OWN: [&str; 5] =
        ["attesta.db", "attesta.db-wal", "attesta.db-shm", "attesta.lock", "sealing.key"];
    NAMES.iter().chain(&OWN).any(|name| part.eq_ignore_ascii_case(name))
        || part.ends_with(":Zone.Identifier")
        || ["~$", ".~lock.", "._"].iter().any(|prefix| part.starts_with(prefix))
}

/// `2.pdf` before `10.pdf`, folder by folder, whatever the letter case. `policy.md` comes
/// before `policy (copy).md`, since the first of two equal files is the one that gets cited.
pub fn natural_order(left: &str, right: &str) -> Ordering {
    let parts = left.split('/').zip(right.split('/'));
    let mut orders = parts.map(|(a, b)| {
        let [a_stem, b_stem] = [a, b].map(|name| name.rsplit_once('.').map_or(name, |it| it.0));
        natord::compare_ignore_case(a_stem, b_stem).then_with(|| a.cmp(b))
    });
    orders.find(|order| order.is_ne()).unwrap_or_else(|| left.len().cmp(&right.len()))
}

/// A name is shown in terminals, where a control character would be a command.
pub(super) fn printable(name: &str) -> String {
    name.replace(char::is_control, "\u{fffd}")
}

/// The name before its file ending, and the ending with its dot.
pub fn split_ending(name: &str) -> (&str, &str) {
    name.split_at(name.rfind('.').filter(|dot| !name[*dot..].contains('/')).unwrap_or(name.len()))
}

/// Gives each file a name of its own.
#[derive(Default)]
pub struct Names {
    taken: HashSet<String>,
    repeats: HashMap<String, u32>,
}

impl Names {
    /// A second `policy.pdf` becomes `policy (2).pdf`.
    pub fn unique(&mut self, wanted: &str) -> String {
        let ((stem, ending), mut name) = (split_ending(wanted), wanted.to_owned());
        while !self.taken.insert(name.clone()) {
            let count = self.repeats.entry(wanted.into()).or_insert(1);
            *count += 1;
            name = format!("{stem} ({count}){ending}");
        }
        name
    }
}
