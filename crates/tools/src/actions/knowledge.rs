//! Searching the assessment's documents.

use std::{
    collections::{BTreeSet, HashSet},
    sync::atomic::AtomicBool,
};

use attesta_domain::{
    Source,
    artifact::Citation,
    tools::{
        FindEvidence, Found, Hits, Inventory, ListDocuments, Reading, Search, VerifiedQuotes,
        VerifyQuotes,
    },
};
use attesta_knowledge::Question;

use super::{Call, Done, Handler, catalog};
use crate::{
    blocking::blocking,
    guardrails::mappings::{Key, official},
    refusal::Refusal,
};

const DEFAULT_HITS: u32 = 10;
const MOST_HITS: u32 = 1000;
const MOST_CANDIDATES: u32 = 60;

fn documents_of<'a>(citations: impl Iterator<Item = &'a Citation>) -> BTreeSet<Source> {
    citations.map(|citation| Source::Document(citation.document_id)).collect()
}

impl Handler for Search {
    async fn run(self, call: &Call<'_>) -> Result<Done<Hits>, Refusal> {
        let limit = self.limit.unwrap_or(DEFAULT_HITS);
        if self.query.trim().is_empty() {
            return Err(Refusal::invalid("`query` must hold the words to search for"));
        }
        if !(1..=MOST_HITS).contains(&limit) {
            return Err(Refusal::invalid(format!("`limit` runs from 1 to {MOST_HITS}")));
        }
        let mut citer = call.citer().await?;
        let citations = call.working(move |_| {
            let mut citations = citer.library.search(&self.query, limit as usize);
            citer.finish(citations.iter_mut());
            citations
        });
        let citations = citations.await?;
        let sources = documents_of(citations.iter());
        Ok(Done::new(Hits { citations }, sources))
    }
}

impl Handler for ListDocuments {
    async fn run(self, call: &Call<'_>) -> Result<Done<Inventory>, Refusal> {
        let documents = call.inventory().await?;
        let sources: Vec<_> = documents.iter().map(|it| Source::Document(it.id)).collect();
        Ok(Done::new(Inventory { documents }, sources))
    }
}

impl Handler for FindEvidence {
    async fn run(self, call: &Call<'_>) -> Result<Done<Found>, Refusal> {
        if self.candidates > Some(MOST_CANDIDATES) {
            return Err(Refusal::invalid(format!("`candidates` runs from 0 to {MOST_CANDIDATES}")));
        }
        let (catalog, frameworks) = (call.host.catalog().await?, call.host.frameworks().await?);
        let wanted = catalog::controls(&catalog, &self.controls)?;
        let wanted: Vec<_> = wanted.iter().map(|control| control.id.clone()).collect();
        let known: HashSet<_> = official(&frameworks).map(|(key, _)| key).collect();
        let mut asked = self.requirements.iter();
        if let Some(row) = asked.find(|it| !known.contains(&Key(&it.framework, &it.id))) {
            return Err(catalog::unknown_requirement(&row.id));
        }
        let mut citer = call.citer().await?;
        let found = call.working(move |abandoned| {
            let question = Question {
                catalog: catalog.reference().hash,
                controls: catalog.controls(),
                evidence_items: catalog.evidence_items(),
                wanted: &wanted,
                frameworks: &frameworks,
                requirements: &self.requirements,
                candidates: self.candidates.map(|it| it as usize),
            };
            let mut found = citer.library.find_until(question, abandoned)?;
            citer.finish(found.quotes_mut());
            Some(found)
        });
        let mut found = found.await?.expect("a search is abandoned only when nobody awaits it");
        let sources = documents_of(found.quotes_mut().map(|it| &*it));
        Ok(Done::new(found, sources.into_iter().chain([Source::Catalog])))
    }
}

impl Handler for VerifyQuotes {
    async fn run(self, call: &Call<'_>) -> Result<Done<VerifiedQuotes>, Refusal> {
        let citations = call.citer().await?.verify(self.citations).await?;
        let sources = documents_of(citations.iter().flatten());
        Ok(Done::new(VerifiedQuotes { citations }, sources))
    }
}

impl Call<'_> {
    pub(super) async fn inventory(&self) -> Result<Vec<Reading>, Refusal> {
        let library = self.host.library().await?;
        self.working(move |_| library.inventory()).await
    }

    /// The work keeps the call's slot until it ends, so that timeouts cannot pile up threads.
    async fn working<T: Send + 'static>(
        &self,
        work: impl FnOnce(&AtomicBool) -> T + Send + 'static,
    ) -> Result<T, Refusal> {
        let slot = self.slot.clone();
        let done = blocking(move |abandoned| {
            let _held = slot;
            work(abandoned)
        });
        Ok(done.await?)
    }
}
