//! A row as the review page shows it: what every row has, beside what it is to be judged against.

use std::collections::BTreeMap;

use attesta_domain::{
    artifact::{Citation, Decision},
    row::{Review, Row},
};
use attesta_reports::plain_text;
use serde::Serialize;

use super::background::Background;

/// An edit names it by its `quote`, and a person reads its `text`.
#[derive(Serialize)]
pub(super) struct Quote<'a> {
    #[serde(flatten)]
    citation: &'a Citation,
    text: String,
    /// Its lead-in, without markup.
    #[serde(skip_serializing_if = "Option::is_none")]
    lead: Option<String>,
}

impl<'a> Quote<'a> {
    pub fn of(citation: &'a Citation) -> Self {
        let plain = |words| plain_text(words, &citation.document);
        Self {
            citation,
            text: plain(&citation.quote),
            lead: citation.lead_in.as_deref().map(plain),
        }
    }
}

/// `Row` in `assets/review/types.js` is its other half.
#[derive(Serialize)]
pub(super) struct Shown<'a> {
    key: String,
    id: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    framework: Option<String>,
    title: String,
    /// The headline field. Empty for an unrated control.
    value: String,
    #[serde(flatten)]
    other_fields: BTreeMap<&'static str, String>,
    excluded: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    decision: Option<&'a Decision>,
    #[serde(flatten)]
    review: &'a Review,
    citations: Vec<Quote<'a>>,
    notes: Vec<Decision>,
    #[serde(flatten)]
    background: Background<'a>,
}

impl<'a> Shown<'a> {
    pub fn new(row: &'a dyn Row, background: Background<'a>) -> Self {
        let key = row.key();
        let mut values = row.fields().iter().map(|field| (field.name, row.value(field.name)));
        let evidence = background.finding.map_or(row, |finding| finding);
        Self {
            key: key.to_string(),
            id: key.id.into(),
            framework: key.framework.map(Into::into),
            title: background.title.clone().unwrap_or_else(|| row.title().into()),
            value: values.next().map(|(_, value)| value).unwrap_or_default(),
            other_fields: values.filter(|(_, value)| !value.is_empty()).collect(),
            excluded: row.locked().is_some(),
            decision: row.decision(),
            review: row.review(),
            citations: evidence.citations().unwrap_or_default().iter().map(Quote::of).collect(),
            notes: evidence.notes().iter().cloned().chain(background.vouching.clone()).collect(),
            background,
        }
    }

    /// Stale decisions come first, then the rows that nobody has decided, the riskiest on top.
    pub fn place(&self) -> impl Ord + use<> {
        let risk = std::cmp::Reverse(self.background.risk);
        (self.excluded, self.decision.is_some(), !self.review.stale, risk)
    }
}
