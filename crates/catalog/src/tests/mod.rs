mod aliases;
mod frameworks;
mod import;
mod refusals;
mod sample;
mod shared_data;
mod workbook;

use crate::{Aliases, Catalog};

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
