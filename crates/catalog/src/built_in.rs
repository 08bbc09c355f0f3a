//! The built-in catalog: ISO 27001, SOC 2 and NIST CSF 2.0, described in our own words.

use std::{collections::BTreeMap, sync::LazyLock};

use attesta_domain::catalog::{CatalogRef, Guide};
use serde::Deserialize;

use crate::{
    Aliases, Catalog,
    own::{Entry, OwnFramework},
};

const NOTICE: &str = "The built-in catalog is Attesta's own, model-written description of each \
    requirement. It takes no sentence from a standard or from the SCF, so conclude against the \
    standard itself.";

/// Each is parsed when first used, so other frameworks and commands do not pay for it.
pub type Standard = LazyLock<Vec<Entry>>;

macro_rules! standard {
    ($($file:literal),+) => {
        LazyLock::new(|| {
            let files = [$(include_str!(concat!("../standards/", $file, ".yml"))),+];
            files.into_iter().flat_map(entries).collect()
        })
    };
}

pub static ISO_CLAUSES: Standard = standard!("iso-27001-clauses");
pub static ISO_ANNEX_A: Standard = standard!("iso-27001-annex-5", "iso-27001-annex-6-8");
pub static SOC2: Standard = standard!("soc2");
pub static NIST_CSF: Standard = standard!("nist-csf-2.0");

/// Each framework's aliases, of which the first is its id here, and what it is made of.
static FRAMEWORKS: [(&[&str], &[&Standard]); 3] = [
    (&["iso-27001"], &[&ISO_CLAUSES, &ISO_ANNEX_A]),
    (&["soc2"], &[&SOC2]),
    (&["nist-csf", "nist-csf-2.0"], &[&NIST_CSF]),
];

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Group {
    group: String,
    requirements: Vec<Written>,
}

#[derive(Deserialize)]
struct Written {
    id: String,
    title: String,
    #[serde(flatten)]
    guide: Guide,
}

fn entries(yaml: &str) -> Vec<Entry> {
    let groups: Vec<Group> = serde_saphyr::from_str(yaml).expect("the built-in standards parse");
    let entries = groups.into_iter().flat_map(|Group { group, requirements }| {
        requirements.into_iter().map(move |Written { id, title, guide }| Entry {
            id,
            title,
            guide: Guide { group: group.clone(), ..guide },
            examples: vec![],
        })
    });
    entries.collect()
}

/// The aliases that the built-in catalog answers to, each with the id of its framework.
pub fn aliases() -> impl Iterator<Item = (&'static str, &'static str)> {
    FRAMEWORKS.iter().flat_map(|(names, _)| names.iter().map(|&name| (name, names[0])))
}

impl Catalog {
    pub fn built_in() -> Self {
        // A framework has the same name and the same grounds for exclusion as on a workbook.
        let aliases = Aliases::builtin();
        let frameworks = FRAMEWORKS.iter().map(|(names, standards)| {
            let alias = aliases.editions(names[0])[0];
            let mut presupposes = BTreeMap::<_, Vec<_>>::new();
            for part in &alias.parts {
                for (&facet, ids) in &part.presupposes {
                    let ids = ids.iter().map(|id| format!("{}{id}", part.prefix));
                    presupposes.entry(facet).or_default().extend(ids);
                }
            }
            let entries = standards.iter().flat_map(|standard| standard.iter()).collect();
            OwnFramework { id: names[0], name: &alias.name, entries, presupposes }
        });
        Self::in_own_terms(CatalogRef::BUILT_IN.into(), vec![NOTICE.into()], frameworks)
    }
}
