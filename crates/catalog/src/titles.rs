//! Titles for requirements, which the workbook knows only by their ids.

use std::{collections::BTreeMap, sync::OnceLock};

use serde::Deserialize;

use crate::{aliases::Part, ids};

/// The files of `config/topics`.
const BUILTIN: [(&str, &str); 7] = [
    ("cis-controls-8", include_str!("../config/topics/cis-controls-8.yml")),
    ("hipaa", include_str!("../config/topics/hipaa.yml")),
    ("iso-27002-2013", include_str!("../config/topics/iso-27002-2013.yml")),
    ("nist-csf-1.1", include_str!("../config/topics/nist-csf-1.1.yml")),
    ("nist-csf-2.0", include_str!("../config/topics/nist-csf-2.0.yml")),
    ("pci-dss-3.2", include_str!("../config/topics/pci-dss-3.2.yml")),
    ("pci-dss-4", include_str!("../config/topics/pci-dss-4.yml")),
];

/// One of the built-in lists. It is parsed when first used, so other frameworks do not pay for it.
#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(try_from = "String")]
pub(crate) struct BuiltinTopics(usize);

impl TryFrom<String> for BuiltinTopics {
    type Error = String;

    fn try_from(name: String) -> Result<Self, String> {
        let names = BUILTIN.map(|(name, _)| name);
        let unknown = || format!("no topics are named `{name}`; use one of {}", names.join(", "));
        names.iter().position(|&it| it == name).map(Self).ok_or_else(unknown)
    }
}

impl BuiltinTopics {
    fn topics(self) -> &'static BTreeMap<String, String> {
        static PARSED: [OnceLock<BTreeMap<String, String>>; BUILTIN.len()] =
            [const { OnceLock::new() }; BUILTIN.len()];
        let parse = || serde_saphyr::from_str(BUILTIN[self.0].1).expect("built-in topics parse");
        PARSED[self.0].get_or_init(parse)
    }
}

/// Under the segments of each id, so that `1.1` covers `1.1.4` and not `1.10`.
pub(crate) struct Titles<'a>(BTreeMap<Vec<String>, &'a str>);

impl<'a> Titles<'a> {
    /// What the part says itself overrides the built-in topics.
    pub fn of(part: &'a Part) -> Self {
        let builtin = part.topics_from.map(BuiltinTopics::topics);
        let all =
            [builtin, Some(&part.topics), Some(&part.requirements)].into_iter().flatten().flatten();
        Self(all.map(|(id, title)| (ids::segments(id), title.as_str())).collect())
    }

    /// The id's own title, or else its nearest parent's.
    pub fn get(&self, id: &str) -> Option<String> {
        let path = ids::segments(id);
        let nearest = (1..=path.len()).rev().find_map(|depth| self.0.get(&path[..depth]));
        nearest.map(|&title| title.into())
    }
}
