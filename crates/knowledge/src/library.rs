//! One assessment's documents, and the questions that can be put to them.

use std::{
    collections::HashMap,
    sync::{Arc, OnceLock, atomic::AtomicBool},
    thread,
};

use attesta_domain::{
    DocumentId, Hash,
    artifact::{Citation, DocumentKind, Stance},
    tools::{Found, Reading},
};
use attesta_reading::{Extraction, profile};
use rayon::prelude::*;

use crate::{
    Cache, Finder, Question,
    embedding::Store,
    evidence::Search,
    index::Index,
    passages::{Sentence, readable},
    quotes,
    quoting::{Trained, admits_gap},
    texts::Texts,
};

#[derive(Clone, Debug)]
pub struct Document {
    pub id: DocumentId,
    /// The path within the folder.
    pub name: String,
    /// Of the file's bytes.
    pub sha256: Hash,
    /// The stored text, or why the file could not be read.
    pub text: Result<Arc<Extraction>, String>,
}

impl Document {
    pub(crate) fn citation(
        &self,
        text: &Extraction,
        headings: &[usize],
        at: &Sentence,
    ) -> Citation {
        Citation {
            document_id: self.id,
            document: self.name.clone(),
            location: quotes::location(text, headings, at),
            page: text.blocks[at.block].page,
            place: Some([at.block as u32, at.bytes.start as u32]),
            quote: at.text(text).to_owned(),
            lead_in: quotes::shown_lead_in(text, at.block)
                .map(|it| readable(it, &self.name).into()),
            ..Citation::default()
        }
    }

    fn reading(&self, same_text_as: Option<DocumentId>) -> Reading {
        let named = Reading { id: self.id, name: self.name.clone(), ..Reading::default() };
        let text = match &self.text {
            Ok(text) => text,
            Err(cause) => return Reading { unreadable: Some(cause.clone()), ..named },
        };
        let profile = profile(&self.name, text);
        Reading {
            warning: text.warning.clone(),
            same_text_as,
            title: text.title.clone(),
            kind: Some(profile.kind),
            date: profile.date,
            pages: text.pages,
            words: profile.words,
            instruction: profile.instruction,
            holds: profile.holds,
            ..named
        }
    }

    /// The same for the same words, however they are wrapped or divided into blocks.
    fn fingerprint(&self) -> Option<Hash> {
        let blocks = self.text.as_ref().ok()?.blocks.iter();
        let mut words = String::with_capacity(blocks.clone().map(|it| it.text.len() + 1).sum());
        for block in blocks {
            let text = block.text.trim();
            if quotes::is_collapsed(text) {
                words.extend([text, " "]);
            } else {
                words.extend(text.split_whitespace().flat_map(|word| [word, " "]));
            }
        }
        (!words.is_empty()).then(|| Hash::of(words.as_bytes()))
    }
}

/// Every call blocks. The documents are indexed when first searched.
pub struct Library {
    documents: Vec<Document>,
    finder: Arc<Finder>,
    vectors: Store,
    originals: OnceLock<Vec<Option<DocumentId>>>,
    inventory: OnceLock<Vec<Reading>>,
    index: OnceLock<Index>,
}

impl Library {
    pub fn new(documents: Vec<Document>, finder: Arc<Finder>, cache: Arc<dyn Cache>) -> Self {
        Self {
            documents,
            vectors: Store::new(finder.clone(), cache),
            finder,
            originals: OnceLock::new(),
            inventory: OnceLock::new(),
            index: OnceLock::new(),
        }
    }

    pub fn documents(&self) -> &[Document] {
        &self.documents
    }

    pub fn inventory(&self) -> Vec<Reading> {
        self.readings().to_vec()
    }

    fn readings(&self) -> &[Reading] {
        let read = || {
            let documents: Vec<_> = self.with_originals().collect();
            documents.into_par_iter().map(|(it, original)| it.reading(original)).collect()
        };
        self.inventory.get_or_init(read)
    }

    /// The passages that have the most of these words, best first.
    pub fn search(&self, words: &str, limit: usize) -> Vec<Citation> {
        let mut hits = self.index().search(words, limit);
        for hit in &mut hits {
            let is_against = admits_gap(&readable(&hit.quote, &hit.document));
            hit.stance = if is_against { Stance::Against } else { Stance::Supports };
        }
        hits
    }

    /// The citation as the stored text has it, if its quote is there. Only whitespace may differ.
    pub fn verify(&self, citation: &Citation) -> Option<Citation> {
        self.resolve(citation).map(|(_, verified)| verified)
    }

    /// The index of the block that holds the quote.
    pub fn locate(&self, citation: &Citation) -> Option<usize> {
        self.resolve(citation).map(|(block, _)| block)
    }

    /// The first call embeds the documents and the catalog, unless the cache has their vectors.
    pub fn find(&self, question: Question<'_>) -> Found {
        self.find_until(question, &AtomicBool::new(false)).expect("nobody can stop this search")
    }

    /// None if `stop` is set first. The documents that were embedded whole stay cached.
    pub fn find_until(&self, question: Question<'_>, stop: &AtomicBool) -> Option<Found> {
        thread::scope(|scope| {
            // The finder keeps the catalog's keywords, so they can be read while the documents are.
            scope.spawn(|| self.finder.wording(&question));
            self.search_for(&question, stop)?.find(Trained::shipped())
        })
    }

    pub(crate) fn search_for<'a>(
        &'a self,
        question: &'a Question<'a>,
        stop: &'a AtomicBool,
    ) -> Option<Search<'a>> {
        let records = self.readings().iter().filter(|it| it.kind == Some(DocumentKind::Record));
        let records = records.map(|it| it.id).collect();
        Search::new(self.index(), &self.finder, &self.vectors, question, records, stop)
    }

    /// What `find` gives the models when nothing is cached, for comparing with other runtimes.
    pub fn texts_to_embed(&self, question: Question<'_>) -> Vec<String> {
        Texts::of(self.index(), &question).flat_map(Texts::into_strings).collect()
    }

    /// A quote that stands in several places resolves to the one that the citation names.
    fn resolve(&self, claimed: &Citation) -> Option<(usize, Citation)> {
        let has_id = |document: &&Document| document.id == claimed.document_id;
        let mut candidates: Vec<_> = match claimed.document.as_str() {
            "" => self.documents.iter().filter(has_id).collect(),
            name => {
                let is_meant =
                    |it: &&Document| it.name == name || name.parse().is_ok_and(|id| it.id == id);
                self.documents.iter().filter(is_meant).collect()
            }
        };
        // A file that was sent again shares its name with its earlier version.
        candidates.sort_by_key(|document| !has_id(document));
        candidates.into_iter().find_map(|document| {
            let text = document.text.as_ref().ok()?;
            let is_in_place = |found: &Citation| match (claimed.place, found.place) {
                (Some([meant, _]), Some([block, _])) => meant == block,
                _ => claimed.location.is_empty() || found.location == claimed.location,
            };
            let mut places = quotes::occurrences(text, &claimed.quote)
                .map(|(headings, at)| (at.block, document.citation(text, &headings, &at)));
            let first = places.next()?;
            if is_in_place(&first.1) {
                return Some(first);
            }
            places.find(|(_, found)| is_in_place(found)).or(Some(first))
        })
    }

    /// Each document, with the earlier one that has the same text.
    fn with_originals(&self) -> impl Iterator<Item = (&Document, Option<DocumentId>)> {
        let originals = self.originals.get_or_init(|| {
            let mut seen = HashMap::new();
            let fingerprints: Vec<_> =
                self.documents.par_iter().map(Document::fingerprint).collect();
            let original = |(document, fingerprint): (&Document, Option<Hash>)| {
                let first = *seen.entry(fingerprint?).or_insert(document.id);
                (first != document.id).then_some(first)
            };
            self.documents.iter().zip(fingerprints).map(original).collect()
        });
        self.documents.iter().zip(originals.iter().copied())
    }

    pub(crate) fn index(&self) -> &Index {
        self.index.get_or_init(|| {
            let distinct = self.with_originals().filter(|(_, original)| original.is_none());
            Index::new(distinct.map(|(document, _)| document).collect())
        })
    }
}
