//! What an OSCAL catalog and a checklist share: their limits, their name, and their one framework.

use std::collections::BTreeMap;

use attesta_domain::catalog::CatalogRef;

use super::ImportError;
use crate::{
    Aliases, Catalog, ids,
    own::{Entry, OwnFramework},
    sample,
};

/// All of NIST SP 800-53 has about a thousand.
pub const MAX_REQUIREMENTS: usize = 5_000;
pub const MAX_TEXT_BYTES: usize = 8 << 20;
pub const MAX_ID_CHARS: usize = 64;
const MAX_NAME_CHARS: usize = 150;
const MAX_TITLE_CHARS: usize = 100;

/// The requirements read so far, within the limits.
#[derive(Default)]
pub struct Entries {
    pub list: Vec<Entry>,
    pub warnings: Vec<String>,
    /// Where each id stood, under its [`ids::key`].
    places: BTreeMap<String, String>,
    bytes: usize,
}

impl Entries {
    /// `place` says where it stands, such as "row 7". With no title it takes its first words.
    pub fn add(&mut self, place: String, mut entry: Entry) -> Result<(), ImportError> {
        let fault = |problem: String| Err(ImportError::BadEntry { place: place.clone(), problem });
        entry.id = ids::one_line(&entry.id);
        if !entry.id.contains(char::is_alphanumeric) {
            return fault("has no id. Give it one, or delete it".into());
        }
        if entry.id.chars().count() > MAX_ID_CHARS || entry.id.contains(char::is_control) {
            return fault(format!("needs an id of at most {MAX_ID_CHARS} printable characters"));
        }
        entry.title = match ids::one_line(&entry.title) {
            none if none.is_empty() => first_words(&entry.guide.asks, MAX_TITLE_CHARS),
            title => title,
        };
        if entry.title.is_empty() {
            return fault("has no title. Give it one, or delete it".into());
        }
        if let Some(first) = self.places.insert(ids::key(&entry.id), place.clone()) {
            let id = &entry.id;
            let hint = match id.contains('.') && id.parse::<f64>().is_ok() {
                true => format!(", and format ids as text: a spreadsheet stores {id}0 as {id}"),
                false => String::new(),
            };
            return fault(format!("repeats the id {id} of {first}. Give each its own{hint}"));
        }
        let texts = serde_json::to_vec(&(&entry.title, &entry.guide, &entry.examples));
        self.bytes += texts.map_or(0, |it| it.len());
        if self.list.len() == MAX_REQUIREMENTS || self.bytes > MAX_TEXT_BYTES {
            return Err(ImportError::TooMuch);
        }
        self.list.push(entry);
        Ok(())
    }

    /// `edition` tells this file from others of the same `name`.
    pub fn finish(self, name: &str, edition: &str) -> Result<Catalog, ImportError> {
        if self.list.is_empty() {
            return Err(ImportError::NoRequirements);
        }
        let mut name = first_words(name, MAX_NAME_CHARS);
        if is_taken(&name) {
            name = format!("Own {}", if name.is_empty() { "catalog" } else { &name });
        }
        let version = match first_words(edition, 30) {
            none if none.is_empty() => name.clone(),
            edition => format!("{name}, version {edition}"),
        };
        let (id, entries) = (slug(&name), self.list.iter().collect());
        let framework = OwnFramework { id: &id, name: &name, entries, presupposes: [].into() };
        Ok(Catalog::in_own_terms(version, self.warnings, [framework]))
    }
}

/// An import must pass neither for the SCF, whose versions are numbers, nor for anything shipped.
fn is_taken(name: &str) -> bool {
    let (aliases, key) = (Aliases::builtin(), ids::name_key(name));
    let mut shipped = aliases.ids().chain([CatalogRef::BUILT_IN, sample::VERSION]);
    key.trim_start_matches("scf").chars().all(|c| c.is_numeric() || c == '+')
        || shipped.any(|it| ids::name_key(it) == key)
}

/// A name that needs no quotes on a command line.
fn slug(name: &str) -> String {
    let name = first_words(name, MAX_ID_CHARS).to_lowercase();
    let words = name.split(|c: char| !c.is_alphanumeric() && c != '.');
    let words = words.map(|word| word.trim_matches('.')).filter(|word| !word.is_empty());
    words.collect::<Vec<_>>().join("-")
}

fn first_words(text: &str, most: usize) -> String {
    let text = ids::one_line(&text.replace(char::is_control, " "));
    match text.char_indices().nth(most) {
        None => text.trim_end_matches('.').into(),
        Some((end, _)) => {
            let start = text[..end].rsplit_once(' ').map_or(&text[..end], |(start, _)| start);
            format!("{}…", start.trim_end_matches([',', ';', ':']))
        }
    }
}
