//! Catalogs in their own terms, where each entry is both a control and a requirement.

use std::collections::BTreeMap;

use attesta_domain::{
    catalog::{Control, Guide},
    scope::Facet,
};

use crate::{
    Catalog,
    packed::{Column, Packer},
};

/// The criteria for levels 0 to 5. They are our own, and the same for every entry.
const MATURITY: [&str; 6] = [
    "Absent: it is not done.",
    "Informal: it is done when somebody thinks of it, and depends on who that is.",
    "Defined: how it is done is written down and approved, and it has an owner.",
    "Operating: dated records show that it was done as written, across the scope and the period.",
    "Measured: its results are checked against targets, and misses are followed up.",
    "Improving: those measures, audits and incidents have led to changes that are shown to work.",
];
/// The weight of an entry whose catalog gives none.
const USUAL_WEIGHT: u8 = 5;

#[derive(Clone, Debug, Default)]
pub struct Entry {
    pub id: String,
    pub title: String,
    pub guide: Guide,
    /// Ways to comply, where the catalog has examples in place of a remedy.
    pub examples: Vec<String>,
}

pub struct OwnFramework<'a> {
    pub id: &'a str,
    pub name: &'a str,
    pub entries: Vec<&'a Entry>,
    pub presupposes: BTreeMap<Facet, Vec<String>>,
}

impl Entry {
    fn control(&self, framework: &str) -> Control {
        let Guide { group, asks, points, remedy, weight, .. } = &self.guide;
        Control {
            id: self.id.clone(),
            title: self.title.clone(),
            domain: if group.is_empty() { framework.into() } else { group.clone() },
            description: if asks.is_empty() { self.title.clone() } else { asks.clone() },
            methods: if remedy.is_empty() { self.examples.join("\n") } else { remedy.clone() },
            weight: if *weight == 0 { USUAL_WEIGHT } else { *weight },
            maturity_criteria: MATURITY.map(String::from).into(),
            objectives: points.clone(),
            ..Control::default()
        }
    }
}

impl Catalog {
    pub(crate) fn in_own_terms<'a>(
        version: String,
        warnings: Vec<String>,
        frameworks: impl IntoIterator<Item = OwnFramework<'a>>,
    ) -> Self {
        let mut packer = Packer::default();
        (packer.packed.version, packer.packed.warnings) = (version, warnings);
        for (column, framework) in frameworks.into_iter().enumerate() {
            let OwnFramework { id, name, entries, presupposes } = framework;
            packer.packed.columns.push(Column {
                header: id.into(),
                links: Vec::new(),
                name: Some(name.into()),
                titles: entries.iter().map(|it| (it.id.clone(), it.title.clone())).collect(),
                presupposes,
            });
            for entry in entries {
                let control = packer.add_control(&entry.control(name));
                packer.link(column, control, &entry.id);
                packer.packed.guides.insert(entry.id.clone(), entry.guide.clone());
            }
        }
        Self::new(packer.packed)
    }

    pub(crate) fn is_in_own_terms(&self) -> bool {
        !self.packed.guides.is_empty()
    }

    /// The id of its framework, when there is nothing to choose from.
    pub fn only_framework(&self) -> Option<&str> {
        match &self.packed.columns[..] {
            [only] if self.is_in_own_terms() => Some(&only.header),
            _ => None,
        }
    }
}
