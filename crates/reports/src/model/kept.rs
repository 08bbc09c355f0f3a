//! The documents that people took as evidence, by the names that a reader knows.

use attesta_domain::{
    artifact::{Citation, GapRow, RequirementRow},
    content::ERASED,
    row::Findings,
};

use super::Model;

pub(crate) const LONGEST_TITLE: usize = 80;

/// The quotes that a person kept, cited or accepted in support of a requirement or its controls.
pub(crate) fn kept<'a>(row: &'a RequirementRow, findings: &Findings<'a>) -> Vec<&'a Citation> {
    let rows =
        [&row.finding].into_iter().chain(row.all_controls().filter_map(|id| findings.of(id)));
    rows.flat_map(taken).filter(|it| it.document != ERASED).collect()
}

/// The same for one row. That it was merely found to be met says nothing of its quotes.
pub(crate) fn taken(row: &GapRow) -> impl Iterator<Item = &Citation> {
    let is_accepted = row.decision.as_ref().is_some_and(|it| it.as_suggested);
    row.evidence().filter(move |it| it.supports() && (is_accepted || it.by.is_some()))
}

impl<'a> Model<'a> {
    /// Each once, and by its title unless that is long or another document's too.
    pub fn documents_of(&self, quotes: impl IntoIterator<Item = &'a Citation>) -> Vec<&'a str> {
        let known_as = |quote: &'a Citation| {
            let row = self.documents.iter().find(|it| it.name == quote.document);
            let title = row.and_then(|it| it.title.as_deref());
            let holders =
                || self.documents.iter().filter(|it| it.title.as_deref() == title).count();
            let title =
                title.filter(|it| (1..=LONGEST_TITLE).contains(&it.len()) && holders() == 1);
            title.unwrap_or(&quote.document)
        };
        let mut names: Vec<_> = quotes.into_iter().map(known_as).collect();
        names.sort_unstable();
        names.dedup();
        names
    }
}
