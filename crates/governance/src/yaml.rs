//! YAML whose errors name their file and line.

use std::{fmt, marker::PhantomData};

use serde::{
    Deserialize, Deserializer,
    de::{DeserializeOwned, MapAccess, Visitor},
};
use serde_saphyr::{MessageFormatter, Spanned, UserMessageFormatter};

use crate::bundle::{File, PolicyError};

/// A string that remembers its line.
pub(crate) type Name = Spanned<String>;

impl File {
    /// A file with nothing but comments says nothing, and so grants nothing.
    pub fn parse<T: DeserializeOwned + Default>(&self) -> Result<T, PolicyError> {
        // Text pasted from a web page has no-break spaces, which YAML takes for letters.
        let parsed = serde_saphyr::from_str::<OrEmpty<T>>(&self.text.replace('\u{a0}', " "));
        parsed.map(|it| it.0).map_err(|error| PolicyError {
            file: self.path.clone(),
            line: error.location().map(|location| location.line()),
            // Without the excerpt of the file, which might put a secret in a log.
            message: UserMessageFormatter.format_message(error.original_error()).into_owned(),
        })
    }

    pub fn error_at<T>(&self, place: &Spanned<T>, message: impl fmt::Display) -> PolicyError {
        let line = Some(place.referenced.line());
        PolicyError { file: self.path.clone(), line, message: message.to_string() }
    }
}

/// A mapping in the order of its file.
pub(crate) struct Entries<T>(pub Vec<(Name, T)>);

impl<T> Default for Entries<T> {
    fn default() -> Self {
        Self(Vec::new())
    }
}

impl<'de, T: Deserialize<'de>> Deserialize<'de> for Entries<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        struct InOrder<T>(PhantomData<T>);

        impl<'de, T: Deserialize<'de>> Visitor<'de> for InOrder<T> {
            type Value = Entries<T>;

            fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.write_str("a mapping")
            }

            fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<Entries<T>, A::Error> {
                let entries = std::iter::from_fn(|| map.next_entry().transpose());
                entries.collect::<Result<_, _>>().map(Entries)
            }
        }

        deserializer.deserialize_map(InOrder(PhantomData))
    }
}

/// A key whose entries are all commented out has none.
#[derive(Default, Deserialize)]
#[serde(from = "Option<T>")]
pub(crate) struct OrEmpty<T: Default>(pub T);

impl<T: Default> From<Option<T>> for OrEmpty<T> {
    fn from(written: Option<T>) -> Self {
        Self(written.unwrap_or_default())
    }
}
