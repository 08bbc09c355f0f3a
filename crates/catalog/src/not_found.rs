//! Why a framework or a requirement was not found, and where it can be.

use crate::{built_in, ids::some_of, import::DOWNLOAD};

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum FrameworkError {
    #[error("catalog {version} has no framework `{name}`. {}", way_on(.candidates))]
    Unknown { name: String, version: String, candidates: Vec<String> },
    #[error("`{name}` fits several frameworks. Name one of: {}", some_of(.candidates))]
    Ambiguous { name: String, candidates: Vec<String> },
    #[error(
        "`{alias}` needs the column `{column}`, which catalog {version} does not have. \
         Use an SCF workbook that has it{}. {}",
        if is_built_in(.alias) { ", or the catalog `built-in`" } else { "" },
        way_on(.candidates)
    )]
    NotInCatalog { alias: String, column: String, version: String, candidates: Vec<String> },
    #[error("catalog {version} has no framework `{alias}`. {}. {}", whence(.alias), way_on(.candidates))]
    InAnotherCatalog { alias: String, version: String, candidates: Vec<String> },
    #[error("{framework} has no requirement `{id}`. The nearest are: {}", some_of(.candidates))]
    UnknownRequirement { framework: String, id: String, candidates: Vec<String> },
}

fn is_built_in(alias: &str) -> bool {
    built_in::aliases().any(|(name, _)| name == alias)
}

fn whence(alias: &str) -> String {
    if is_built_in(alias) {
        return "Assess it on the catalog `built-in`: `attesta assess DIR --catalog built-in`"
            .into();
    }
    format!("The SCF has it. {DOWNLOAD}, run `attesta catalog import FILE`, and assess on that")
}

fn way_on(candidates: &[String]) -> String {
    const LIST: &str = "`attesta catalog frameworks` lists them all";
    match candidates {
        [] => LIST.into(),
        _ => format!("This catalog offers: {}. {LIST}", some_of(candidates)),
    }
}
