//! `prompts/<agent>.md`: versioned instructions for a language model.

use attesta_domain::Hash;
use serde::Deserialize;

use crate::bundle::{File, PolicyError};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Prompt {
    pub version: String,
    /// Of `text`, so that it changes exactly when what the model is told does.
    pub hash: Hash,
    /// Without the front matter.
    pub text: String,
}

#[derive(Default, Deserialize)]
struct FrontMatter {
    version: Option<String>,
}

impl Prompt {
    pub(crate) fn load(file: &File) -> Result<Self, PolicyError> {
        let unversioned = || PolicyError {
            file: file.path.clone(),
            line: Some(1),
            message: "a prompt starts with the three lines `---`, `version: 1` and `---`".into(),
        };
        let parts = file.text.split_once("\n---").filter(|_| file.text.starts_with("---"));
        let (head, text) = parts.ok_or_else(unversioned)?;
        let head: FrontMatter = File { path: file.path.clone(), text: head.into() }.parse()?;
        let text = text.trim().to_owned();
        let version = head.version.ok_or_else(unversioned)?;
        Ok(Self { version, hash: Hash::of(text.as_bytes()), text })
    }
}
