//! A quote and its place, as a reader sees them.

use attesta_domain::{artifact::Citation, markup};

use crate::text::{day, printable};

/// How a stretch of this document reads.
pub fn plain_text(quote: &str, document: &str) -> String {
    markup::plain_text(&printable(quote), document)
}

pub(crate) fn quoted(citation: &Citation) -> String {
    plain_text(&citation.quote, &citation.document)
}

/// Where a reader finds the quote.
pub(crate) fn cited(citation: &Citation) -> String {
    let location = plain_text(&citation.location, &citation.document);
    let page = citation.page.map(|page| format!("page {page}"));
    let page = page.filter(|page| !location.to_lowercase().contains(page));
    let parts = [Some(citation.document.clone()), Some(location), page, citation.date.map(day)];
    let place = parts.into_iter().flatten().filter(|it| !it.is_empty());
    let against = citation.is_against().then(|| "Evidence against".into());
    against.into_iter().chain(place).collect::<Vec<_>>().join(" · ")
}
