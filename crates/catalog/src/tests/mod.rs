mod aliases;
mod built_in;
mod checklist;
mod frameworks;
mod import;
mod oscal;
mod refusals;
mod sample;
mod shared_data;
mod workbook;

use attesta_domain::catalog::Framework;

use crate::{Aliases, Catalog};

/// As it reads back from the store.
fn only_framework(catalog: &Catalog) -> Framework {
    let stored = Catalog::from_bytes(&catalog.to_bytes()).unwrap();
    stored.framework(catalog.only_framework().unwrap(), &Aliases::builtin()).unwrap()
}

fn controls_of(catalog: &Catalog, framework: &str, id: &str) -> Vec<String> {
    catalog.requirement(framework, id, &Aliases::builtin()).unwrap().controls
}

fn requirement_ids(catalog: &Catalog, framework: &str) -> Vec<String> {
    let framework = catalog.framework(framework, &Aliases::builtin()).unwrap();
    framework.requirements.into_iter().map(|requirement| requirement.id).collect()
}

/// Written out here, so that the list in `frameworks.yml` is checked against another.
fn annex_a() -> Vec<String> {
    let themes = [(5, 37), (6, 8), (7, 14), (8, 34)].into_iter();
    themes.flat_map(|(theme, last)| (1..=last).map(move |n| format!("A.{theme}.{n}"))).collect()
}
