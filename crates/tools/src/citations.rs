//! A citation says what the stored text and the `documents` draft say, whoever wrote it.

use std::{
    borrow::Cow,
    collections::HashMap,
    sync::{Arc, atomic::Ordering},
};

use attesta_domain::{
    DocumentId,
    artifact::{Citation, DocumentKind, Documents, Shows},
    scope::Period,
    tools::ToolError,
};
use attesta_governance::{MASK, redact};
use attesta_knowledge::{Library, reports_done};
use chrono::NaiveDate;

use crate::{blocking::blocking, refusal::Refusal};

/// Replaces each citation with the one found in the stored text, with its kind, date and what it
/// shows. Fails with `GUARDRAIL_VIOLATION`, and changes none, if a quote is not there.
pub async fn complete_citations(
    library: &Arc<Library>,
    documents: Option<&Documents>,
    period: Period,
    citations: &mut [Citation],
) -> Result<(), ToolError> {
    let citer = Citer::new(library.clone(), documents, period);
    let placed = (1..).zip(citations).map(|(number, it)| (format!("citation {number}"), it));
    Ok(citer.complete(placed.collect()).await?)
}

type Dating = (Option<DocumentKind>, Option<NaiveDate>);

pub(crate) struct Citer {
    pub library: Arc<Library>,
    /// From the `documents` draft, where people correct what the library inferred.
    datings: HashMap<DocumentId, Dating>,
    period: Period,
}

impl Citer {
    pub fn new(library: Arc<Library>, documents: Option<&Documents>, period: Period) -> Self {
        let rows = documents.iter().flat_map(|it| &it.documents);
        Self { library, datings: rows.map(|row| (row.id, (row.kind, row.date))).collect(), period }
    }

    /// In the same order, and `None` where the quote is not in the stored text.
    pub async fn verify(
        mut self,
        claims: Vec<Citation>,
    ) -> Result<Vec<Option<Citation>>, ToolError> {
        blocking(move |abandoned| {
            let wanted = claims.into_iter().take_while(|_| !abandoned.load(Ordering::Relaxed));
            let verified = |claim: Citation| {
                let found = self.library.verify(&findable(claim.clone()))?;
                // What a quote says of its row is the caller's to judge.
                let Citation { stance, points, confidence, .. } = claim;
                Some(Citation { stance, points, confidence, ..found })
            };
            let mut found: Vec<_> = wanted.map(verified).collect();
            self.finish(found.iter_mut().flatten());
            found
        })
        .await
    }

    /// Each citation comes with its place in the caller's input, for the refusal.
    pub async fn complete(self, placed: Vec<(String, &mut Citation)>) -> Result<(), Refusal> {
        let found = self.verify(placed.iter().map(|(_, claim)| (*claim).clone()).collect()).await?;
        if let Some(at) = found.iter().position(Option::is_none) {
            let rule = "A quote must be one unbroken stretch of its document's stored text";
            return Err(Refusal::violation(rule).about(&placed[at].0));
        }
        for ((_, claim), verified) in placed.into_iter().zip(found.into_iter().flatten()) {
            *claim = verified;
        }
        Ok(())
    }

    /// For citations that the library made. It may block.
    pub fn finish<'a>(&mut self, citations: impl Iterator<Item = &'a mut Citation>) {
        for citation in citations {
            if !self.datings.contains_key(&citation.document_id) {
                for reading in self.library.inventory() {
                    self.datings.entry(reading.id).or_insert((reading.kind, reading.date));
                }
            }
            let (kind, date) = self.datings.get(&citation.document_id).copied().unwrap_or_default();
            (citation.kind, citation.date) = (kind, date);
            citation.reports_nothing =
                citation.is_against() || !reports_done(&citation.quote, self.period);
            citation.shows = citation.within(Shows::of(kind, date, self.period));
            keep_verifiable(&mut citation.quote);
        }
    }
}

/// Out of its context a stretch of redacted text can look like a secret. Masking it on the way out
/// would give a quote that is not in the document, so the longest part beside it is quoted instead.
fn keep_verifiable(quote: &mut String) {
    while let Cow::Owned(redacted) = redact(quote) {
        let longest = redacted.split(MASK).max_by_key(|part| part.len()).unwrap_or_default();
        *quote = longest.trim().to_owned();
    }
}

/// A file's name that was redacted on its way to the agent matches none, so its id must do.
fn findable(mut claim: Citation) -> Citation {
    if claim.document.contains(MASK) {
        claim.document.clear();
    }
    claim
}
