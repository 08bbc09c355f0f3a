//! Short names for frameworks, and how each is put together from a workbook's columns.

use std::{
    collections::BTreeMap,
    sync::{Arc, LazyLock},
};

use attesta_domain::scope::Facet;
use regex::Regex;
use serde::Deserialize;

use crate::{ids, titles::BuiltinList};

/// The contents of `frameworks.yml`.
#[derive(Clone, Debug)]
pub struct Aliases(Arc<BTreeMap<String, Alias>>);

#[derive(Debug, thiserror::Error)]
pub enum AliasesError {
    #[error("the framework aliases cannot be read: {0}")]
    Syntax(String),
    #[error("the framework alias `{alias}` {problem}")]
    Invalid { alias: String, problem: String },
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Alias {
    #[serde(default)]
    pub name: String,
    #[serde(default)]
    pub parts: Vec<Part>,
    /// Other aliases, of which the first that the catalog has is taken.
    #[serde(default)]
    editions: Vec<String>,
}

/// The requirements that come from one column, or from a union of columns.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Part {
    /// The header as each workbook spells it. The first that is found counts.
    pub column: Vec<String>,
    /// More columns, each spelled likewise, whose mappings are added.
    pub plus: Vec<Vec<String>>,
    pub prefix: String,
    /// These three list every requirement, so that any other id is a stray: with titles, from a
    /// built-in list, or as bare ids with spaces between them.
    pub requirements: BTreeMap<String, String>,
    pub requirements_from: Option<BuiltinList>,
    pub ids: Vec<String>,
    /// Counts `5.1(a)` towards `5.1`, or towards the nearest item that is listed.
    pub merge_items: bool,
    /// Ids that head or explain requirements. They can be looked up, and are not assessed.
    pub headings: Option<Pattern>,
    pub strays: Option<Pattern>,
    /// Titles for ids. One that has none takes its nearest parent's.
    pub topics: BTreeMap<String, String>,
    pub topics_from: Option<BuiltinList>,
    pub presupposes: BTreeMap<Facet, Vec<String>>,
}

/// A regular expression that has to match a whole id.
#[derive(Clone, Debug, Deserialize)]
#[serde(try_from = "String")]
pub(crate) struct Pattern(Regex);

impl TryFrom<String> for Pattern {
    type Error = regex::Error;

    fn try_from(pattern: String) -> Result<Self, regex::Error> {
        Regex::new(&format!("^(?:{pattern})$")).map(Self)
    }
}

impl Part {
    /// The spellings of each column that the part needs.
    pub fn columns(&self) -> impl Iterator<Item = &Vec<String>> {
        std::iter::once(&self.column).chain(&self.plus)
    }

    /// Every requirement, or none when the workbook alone says which there are.
    pub fn listed(&self) -> Vec<&str> {
        let builtin = self.requirements_from.into_iter().flat_map(BuiltinList::entries);
        let own = self.requirements.keys().map(String::as_str).chain(self.bare_ids());
        own.chain(builtin.map(|(id, _)| id).filter(|id| !self.is_heading(id))).collect()
    }

    pub fn bare_ids(&self) -> impl Iterator<Item = &str> {
        self.ids.iter().flat_map(|ids| ids.split_whitespace())
    }

    pub fn is_heading(&self, id: &str) -> bool {
        self.headings.as_ref().is_some_and(|pattern| pattern.0.is_match(id))
    }

    pub fn is_stray(&self, id: &str) -> bool {
        self.strays.as_ref().is_some_and(|pattern| pattern.0.is_match(id))
    }
}

impl Aliases {
    pub fn builtin() -> Self {
        // Checking them would parse the lists that they name, so a test does it instead.
        static BUILTIN: LazyLock<Aliases> = LazyLock::new(|| {
            let aliases = serde_saphyr::from_str(include_str!("../config/frameworks.yml"));
            Aliases(Arc::new(aliases.expect("the built-in aliases parse")))
        });
        BUILTIN.clone()
    }

    pub fn parse(yaml: &str) -> Result<Self, AliasesError> {
        let syntax = |error: serde_saphyr::Error| AliasesError::Syntax(error.to_string());
        let aliases = Self(Arc::new(serde_saphyr::from_str(yaml).map_err(syntax)?));
        for (id, alias) in aliases.0.iter() {
            if let Some(problem) = aliases.problem(id, alias) {
                return Err(AliasesError::Invalid { alias: id.clone(), problem });
            }
        }
        Ok(aliases)
    }

    pub(crate) fn ids(&self) -> impl Iterator<Item = &str> {
        self.0.keys().map(String::as_str)
    }

    /// The first part that draws on this column and has titles for it.
    pub(crate) fn titling(&self, header: &str) -> Option<&Part> {
        let key = ids::name_key(header);
        let parts = self.0.values().flat_map(|alias| &alias.parts);
        let mut titled = parts.filter(|it| {
            it.topics_from.or(it.requirements_from).is_some()
                || !it.topics.is_empty()
                || !it.requirements.is_empty()
        });
        titled.find(|part| part.column.iter().any(|spelling| ids::name_key(spelling) == key))
    }

    /// What `id` may stand for, the preferred one first.
    pub(crate) fn editions(&self, id: &str) -> Vec<&Alias> {
        match self.0.get(id) {
            Some(alias) if alias.editions.is_empty() => vec![alias],
            Some(alias) => alias.editions.iter().filter_map(|id| self.0.get(id)).collect(),
            None => Vec::new(),
        }
    }

    fn problem(&self, id: &str, alias: &Alias) -> Option<String> {
        let key = ids::name_key(id);
        if let Some(twin) = self.ids().find(|&other| other != id && ids::name_key(other) == key) {
            return Some(format!("differs from `{twin}` only in case or punctuation; rename one"));
        }
        if alias.parts.is_empty() == alias.editions.is_empty()
            || alias.parts.is_empty() != alias.name.is_empty()
        {
            return Some("needs either `name` and `parts`, or `editions`".into());
        }
        let has_parts = |id: &String| self.0.get(id).is_some_and(|alias| !alias.parts.is_empty());
        if let Some(edition) = alias.editions.iter().find(|edition| !has_parts(edition)) {
            return Some(format!("has the edition `{edition}`, which is no alias with `parts`"));
        }
        alias.parts.iter().find_map(|part| {
            if part.columns().any(Vec::is_empty) {
                return Some("has a part with no `column`".into());
            }
            let mut conditional = part.presupposes.values().flatten();
            let unlisted = conditional.find(|&id| !part.listed().contains(&&**id))?;
            Some(format!("names `{unlisted}` under `presupposes`; list it under `requirements`"))
        })
    }
}
