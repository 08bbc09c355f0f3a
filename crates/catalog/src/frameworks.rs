//! Finds a framework by alias or column header, and a requirement within it.

use std::collections::{BTreeSet, HashMap};

use attesta_domain::catalog::{Framework, Requirement};
use serde::Serialize;

use crate::{
    Aliases, Catalog, FrameworkError,
    aliases::{Alias, Part},
    built_in,
    ids::name_key,
    packed::Column,
    requirements::Rows,
    spellings::{nearest, position},
    titles::Titles,
};

/// A framework that a catalog offers.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Listing {
    pub id: String,
    pub name: String,
    /// False for a column, whose counts are of the workbook's cells as they stand.
    pub alias: bool,
    pub requirements: usize,
    pub controls: usize,
}

/// A framework that the catalog has the columns for.
enum Source<'a> {
    Alias {
        id: &'a str,
        alias: &'a Alias,
    },
    Column(&'a Column),
    /// In its own terms, with nothing for an alias to put together.
    Own {
        id: &'a str,
        column: &'a Column,
    },
}

impl Source<'_> {
    fn id(&self) -> &str {
        match self {
            Self::Alias { id, .. } | Self::Own { id, .. } => id,
            Self::Column(column) => &column.header,
        }
    }

    fn name(&self) -> &str {
        match self {
            Self::Alias { alias, .. } => &alias.name,
            Self::Column(column) | Self::Own { column, .. } => {
                column.name.as_ref().unwrap_or(&column.header)
            }
        }
    }

    fn has_words(&self, words: &str) -> bool {
        let text = format!("{} {}", name_key(self.id()), name_key(self.name()));
        words.split_whitespace().all(|word| text.contains(&name_key(word)))
    }
}

/// A catalog's columns under their [`name_key`], beside the aliases that draw on them.
struct Directory<'a> {
    catalog: &'a Catalog,
    aliases: &'a Aliases,
    columns: HashMap<String, Vec<&'a Column>>,
}

impl<'a> Directory<'a> {
    fn new(catalog: &'a Catalog, aliases: &'a Aliases) -> Self {
        let mut columns = HashMap::<_, Vec<_>>::new();
        for column in &catalog.packed.columns {
            columns.entry(name_key(&column.header)).or_default().push(column);
        }
        Self { catalog, aliases, columns }
    }

    /// The columns under the first of these headers that the catalog has.
    fn columns(&self, spellings: &[String]) -> &[&'a Column] {
        let found = spellings.iter().find_map(|header| self.columns.get(&name_key(header)));
        found.map_or(&[], Vec::as_slice)
    }

    fn missing_column(&self, alias: &'a Alias) -> Option<&'a String> {
        let needed = alias.parts.iter().flat_map(Part::columns);
        needed.filter(|spellings| self.columns(spellings).is_empty()).find_map(|all| all.first())
    }

    /// Aliases first. A header that stands twice is one framework.
    fn sources(&self) -> Vec<Source<'a>> {
        if self.catalog.is_in_own_terms() {
            let names = |column: &'a Column| {
                let others =
                    built_in::aliases().filter(|&(name, id)| id == column.header && name != id);
                let names = std::iter::once(&*column.header)
                    .chain(others.map(|(name, _)| -> &str { name }));
                names.map(move |id| Source::Own { id, column })
            };
            return self.catalog.packed.columns.iter().flat_map(names).collect();
        }
        let aliases = self.aliases.ids().filter_map(|id| {
            let mut editions = self.aliases.editions(id).into_iter();
            let alias = editions.find(|alias| self.missing_column(alias).is_none())?;
            Some(Source::Alias { id, alias })
        });
        let mut seen = BTreeSet::new();
        let columns =
            self.catalog.packed.columns.iter().filter(|column| seen.insert(&column.header));
        aliases.chain(columns.map(Source::Column)).collect()
    }

    fn find(&self, name: &str) -> Result<Source<'a>, FrameworkError> {
        let plain = |text: &str| text.split_whitespace().collect::<String>().to_lowercase();
        let key = name_key(name);
        let (mut fitting, others): (Vec<_>, Vec<_>) = self
            .sources()
            .into_iter()
            .partition(|source| name_key(source.id()) == key || name_key(source.name()) == key);
        let exact = fitting.iter().position(|source| plain(source.id()) == plain(name));
        let alias = || fitting.iter().position(|source| !matches!(source, Source::Column(_)));
        match exact.or_else(alias).or((fitting.len() == 1).then_some(0)) {
            Some(at) => Ok(fitting.swap_remove(at)),
            None if fitting.is_empty() => Err(self.not_found(name, &others)),
            None => Err(FrameworkError::Ambiguous {
                name: name.into(),
                candidates: fitting.iter().map(|source| source.id().into()).collect(),
            }),
        }
    }

    fn not_found(&self, name: &str, sources: &[Source]) -> FrameworkError {
        let version = self.catalog.packed.version.clone();
        let words: Vec<_> = name.split(|c: char| !c.is_alphanumeric()).collect();
        let near =
            (1..=words.len()).rev().map(|count| words[..count].join(" ")).find_map(|words| {
                let near: Vec<_> =
                    sources.iter().filter(|source| source.has_words(&words)).collect();
                (!near.is_empty()).then_some(near)
            });
        let near = near.unwrap_or_else(|| sources.iter().collect());
        let candidates = near.iter().map(|source| source.id().into()).collect();

        let alias = self.aliases.ids().find(|id| name_key(id) == name_key(name));
        let edition = alias.and_then(|id| self.aliases.editions(id).first().copied());
        match alias.zip(edition.and_then(|edition| self.missing_column(edition))) {
            Some((alias, _)) if !self.catalog.reference().is_scf() => {
                FrameworkError::InAnotherCatalog { alias: alias.into(), version, candidates }
            }
            Some((alias, column)) => {
                let (alias, column) = (alias.into(), column.clone());
                FrameworkError::NotInCatalog { alias, column, version, candidates }
            }
            None => FrameworkError::Unknown { name: name.into(), version, candidates },
        }
    }

    fn namesakes(&self, column: &Column) -> Vec<&'a Column> {
        self.catalog.packed.columns.iter().filter(|other| other.header == column.header).collect()
    }

    fn rows(&self, source: &Source) -> Rows {
        let mut rows = Rows::default();
        match source {
            Source::Own { column, .. } => return Rows::own(column, &self.catalog.packed),
            Source::Alias { alias, .. } => {
                for part in &alias.parts {
                    let columns: Vec<_> =
                        part.columns().flat_map(|all| self.columns(all)).copied().collect();
                    rows.add(part, &Titles::of(part), &columns, &self.catalog.packed);
                }
            }
            Source::Column(column) => {
                let part = Part {
                    requirements: column.titles.clone(),
                    presupposes: column.presupposes.clone(),
                    ..Part::default()
                };
                let titling =
                    self.aliases.titling(&column.header).filter(|_| column.titles.is_empty());
                let titles = Titles::of(titling.unwrap_or(&part));
                rows.add(&part, &titles, &self.namesakes(column), &self.catalog.packed);
            }
        }
        rows
    }

    fn listing(&self, source: &Source) -> Listing {
        let (requirements, controls) = match source {
            Source::Column(column) if column.titles.is_empty() => {
                let links = || self.namesakes(column).into_iter().flat_map(|column| &column.links);
                let requirements = distinct(links().map(|link| link.requirement));
                (requirements, distinct(links().map(|link| link.control)))
            }
            _ => {
                let rows = self.rows(source).requirements;
                (rows.len(), distinct(rows.iter().flat_map(|row| &row.controls)))
            }
        };
        let alias = !matches!(source, Source::Column(_));
        Listing {
            id: source.id().into(),
            name: source.name().into(),
            alias,
            requirements,
            controls,
        }
    }
}

fn distinct<T: Ord>(items: impl Iterator<Item = T>) -> usize {
    items.collect::<BTreeSet<_>>().len()
}

impl Catalog {
    /// By alias or column header, whatever its case and whitespace.
    pub fn framework(&self, name: &str, aliases: &Aliases) -> Result<Framework, FrameworkError> {
        let directory = Directory::new(self, aliases);
        let source = directory.find(name)?;
        let Rows { requirements, partial, .. } = directory.rows(&source);
        let (id, name) = (source.id().into(), source.name().into());
        Ok(Framework { id, name, requirements, partial, soc2: None })
    }

    /// A name that fits several counts too: it belongs to this catalog, and needs to be exact.
    pub fn has_framework(&self, name: &str, aliases: &Aliases) -> bool {
        matches!(
            Directory::new(self, aliases).find(name),
            Ok(_) | Err(FrameworkError::Ambiguous { .. })
        )
    }

    /// The aliases that work here, then the columns, that have all of `words` in their names.
    pub fn frameworks(&self, words: &str, aliases: &Aliases) -> Vec<Listing> {
        let directory = Directory::new(self, aliases);
        let sources = directory.sources().into_iter().filter(|source| source.has_words(words));
        sources.map(|source| directory.listing(&source)).collect()
    }

    /// One requirement, or a heading, under any spelling of its id that fits no other.
    pub fn requirement(
        &self,
        framework_name: &str,
        id: &str,
        aliases: &Aliases,
    ) -> Result<Requirement, FrameworkError> {
        let directory = Directory::new(self, aliases);
        let source = directory.find(framework_name)?;
        let Rows { requirements, headings, .. } = directory.rows(&source);
        let mut rows = [requirements, headings].concat();
        match position(&rows, id) {
            Some(at) => Ok(rows.swap_remove(at)),
            None => Err(FrameworkError::UnknownRequirement {
                framework: source.name().into(),
                id: id.into(),
                candidates: nearest(&rows, id),
            }),
        }
    }
}
