//! Titles and guides for requirements, which the workbook knows only by their ids.

use std::{collections::BTreeMap, sync::LazyLock};

use attesta_domain::catalog::Guide;
use serde::Deserialize;

use crate::{
    aliases::Part,
    built_in::{self, Standard},
    ids,
};

enum List {
    /// A file of `config/topics`, parsed when first used.
    Topics(LazyLock<BTreeMap<String, String>>),
    /// With the prefix that its ids have, and a workbook's column leaves out.
    Standard(&'static Standard, &'static str),
}

macro_rules! topics {
    ($name:literal) => {
        (
            $name,
            List::Topics(LazyLock::new(|| {
                let yaml = include_str!(concat!("../config/topics/", $name, ".yml"));
                serde_saphyr::from_str(yaml).expect("built-in topics parse")
            })),
        )
    };
}

static LISTS: [(&str, List); 10] = [
    topics!("cis-controls-8"),
    topics!("hipaa"),
    ("iso-27001-annex-a", List::Standard(&built_in::ISO_ANNEX_A, "A.")),
    ("iso-27001-clauses", List::Standard(&built_in::ISO_CLAUSES, "")),
    topics!("iso-27002-2013"),
    topics!("nist-csf-1.1"),
    ("nist-csf-2.0", List::Standard(&built_in::NIST_CSF, "")),
    topics!("pci-dss-3.2"),
    topics!("pci-dss-4"),
    ("soc2", List::Standard(&built_in::SOC2, "")),
];

/// An id with its title, and its guide where we have written one.
type Described<'a> = (&'a str, (&'a str, Option<&'a Guide>));

#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(try_from = "String")]
pub(crate) struct BuiltinList(usize);

impl TryFrom<String> for BuiltinList {
    type Error = String;

    fn try_from(name: String) -> Result<Self, String> {
        let names = LISTS.each_ref().map(|(name, _)| *name);
        let unknown = || format!("no list is named `{name}`; use one of {}", names.join(", "));
        names.iter().position(|&it| it == name).map(Self).ok_or_else(unknown)
    }
}

impl BuiltinList {
    pub fn entries(self) -> Vec<Described<'static>> {
        match &LISTS[self.0].1 {
            List::Topics(topics) => titled(topics).collect(),
            List::Standard(standard, prefix) => (standard.iter())
                .map(|it| (it.id.trim_start_matches(prefix), (&*it.title, Some(&it.guide))))
                .collect(),
        }
    }
}

fn titled(titles: &BTreeMap<String, String>) -> impl Iterator<Item = Described<'_>> {
    titles.iter().map(|(id, title)| (&**id, (&**title, None)))
}

/// Under the segments of each id, so that `1.1` covers `1.1.4` and not `1.10`.
pub(crate) struct Titles<'a>(BTreeMap<Vec<String>, (&'a str, Option<&'a Guide>)>);

impl<'a> Titles<'a> {
    /// A title that the part gives itself overrides a built-in one.
    pub fn of(part: &'a Part) -> Self {
        let lists = [part.topics_from, part.requirements_from].into_iter().flatten();
        let builtin = lists.flat_map(BuiltinList::entries);
        let mut all: BTreeMap<_, _> = builtin.map(|(id, it)| (ids::segments(id), it)).collect();
        for (id, own) in titled(&part.topics).chain(titled(&part.requirements)) {
            all.entry(ids::segments(id)).or_insert(own).0 = own.0;
        }
        Self(all)
    }

    /// The id's own title, or else its nearest parent's.
    pub fn get(&self, id: &str) -> Option<String> {
        let path = ids::segments(id);
        let nearest = (1..=path.len()).rev().find_map(|depth| self.0.get(&path[..depth]));
        nearest.map(|&(title, _)| title.into())
    }

    pub fn guide(&self, id: &str) -> Option<Guide> {
        self.0.get(&ids::segments(id))?.1.cloned()
    }
}
