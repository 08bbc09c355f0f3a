//! An assessment's documents under their names, ready to be searched.

use std::sync::Arc;

use attesta_domain::{
    Hash, Refusal,
    artifact::{Body, Citation, Documents, Gaps, ISO_27001, Required, RequiredInformation},
    assessment::{self, Standing},
    content::Label,
};
use attesta_knowledge::{Document, Library};
use attesta_reading::{Extraction, Names};
use attesta_tools::complete_citations;
use futures::future::BoxFuture;
use tokio::runtime::Handle;

use super::derived::Derived;
use crate::{Error, Result, View, engine::blocking};

impl View {
    pub async fn search(&self, words: &str, limit: usize) -> Result<Vec<Citation>> {
        let words = words.to_owned();
        let search = async {
            let library = self.library().await?;
            Ok(blocking(move || library.search(&words, limit)).await)
        };
        // The draft that dates the citations is read meanwhile, and is then in memory.
        let (mut citations, _) = tokio::try_join!(search, self.draft(Documents::KIND, None))?;
        match self.complete_citations(&mut citations).await? {
            Some(fault) => Err(Refusal::InvalidRow(format!("the search: {fault}")).into()),
            None => Ok(citations),
        }
    }

    /// Checks citations as an agent's are checked, and dates them. Says what is wrong, if anything.
    pub(crate) async fn complete_citations(
        &self,
        citations: &mut [Citation],
    ) -> Result<Option<String>> {
        let (library, documents) =
            (self.library().await?, self.draft(Documents::KIND, None).await?);
        let documents = documents.as_ref().and_then(|draft| Documents::of(&draft.body));
        let completed =
            complete_citations(&library, documents, self.charter.period, citations).await;
        Ok(completed.err().map(|error| error.reason))
    }

    /// Of the gap analysis, and until there is one of the documents as they were read.
    pub async fn required_information(&self) -> Result<Vec<RequiredInformation>> {
        if self.frameworks().iter().all(|it| it.id != ISO_27001) {
            return Ok(Vec::new());
        }
        if let Some(draft) = self.draft(Gaps::KIND, None).await? {
            return Ok(Gaps::of(&draft.body).map(Gaps::required_information).unwrap_or_default());
        }
        // A page must not wait for the files to be read.
        if self.current(Documents::KIND).is_none() {
            return Ok(Vec::new());
        }
        let library = self.library().await?;
        let files = blocking(move || library.inventory()).await;
        Ok(RequiredInformation::list(|clause| Required::of(ISO_27001, clause, &files)))
    }

    /// The name of each document, in the order of their ids. A name that an earlier document has
    /// gets a number, as a citation must tell the two apart.
    pub async fn document_names(&self) -> Result<Vec<String>> {
        Ok(unique_names(&self.labels_of(&self.documents).await?))
    }

    pub(crate) async fn labels(&self, hashes: &[Hash]) -> Result<Vec<Arc<Label>>> {
        let cache = &self.engine.memory.labels;
        let cached: Vec<_> =
            hashes.iter().map(|hash| (*hash, cache.get(&self.key(*hash)))).collect();
        let missing = cached.iter().filter(|(_, label)| label.is_none()).map(|(hash, _)| *hash);
        let shelf = self.shelf(&missing.collect::<Vec<_>>()).await?;
        let label = |(hash, label)| match label {
            Some(label) => Ok(label),
            None => cache.get_or_insert_with(&self.key(hash), || {
                Ok::<_, Error>(Arc::new(shelf.label(hash)?))
            }),
        };
        cached.into_iter().map(label).collect()
    }

    pub(crate) async fn labels_of(
        &self,
        documents: &[assessment::Document],
    ) -> Result<Vec<Arc<Label>>> {
        self.labels(&documents.iter().map(|it| it.upload.label).collect::<Vec<_>>()).await
    }

    /// The documents in use.
    pub fn library(&self) -> BoxFuture<'_, Result<Arc<Library>>> {
        Box::pin(async move {
            let key = self.key(self.files);
            self.engine.memory.libraries.get_or_insert_async(&key, self.read_library()).await
        })
    }

    /// The titles, blocks and descriptions of these documents, whether they are in use or not.
    pub(crate) async fn passages(
        &self,
        documents: &[(assessment::Document, Arc<Label>)],
    ) -> Result<Vec<String>> {
        let texts = self.texts(documents.to_vec()).await?;
        let read = (texts.values().flatten())
            .flat_map(|text| text.blocks.iter().map(|block| &block.text).chain(&text.title));
        let described = documents.iter().filter_map(|(_, label)| label.description.as_ref());
        Ok(read.chain(described).cloned().collect())
    }

    async fn read_library(&self) -> Result<Arc<Library>> {
        let labels = self.labels_of(&self.documents).await?;
        let named = self.documents.iter().zip(&labels).zip(unique_names(&labels));
        let in_use: Vec<_> = named.filter(|((it, _), _)| it.standing == Standing::InUse).collect();
        let files = in_use.iter().map(|((document, label), _)| (**document, Arc::clone(label)));
        let texts = self.texts(files.collect()).await?;
        let documents = in_use.into_iter().map(|((document, label), name)| {
            let text = match (&label.refused, texts.get(&document.id), &label.description) {
                (_, Some(Ok(text)), _) => Ok(text.clone()),
                (_, _, Some(description)) => Ok(Arc::new(Extraction::described(description))),
                (_, Some(Err(unreadable)), _) => Err(unreadable.to_string()),
                (refused, None, _) => Err(refused.clone().unwrap_or_default()),
            };
            // A description is not in the bytes, so what is derived from it has its own owner.
            let sha256 =
                if label.description.is_some() { document.upload.label } else { label.sha256 };
            Document { id: document.id, name, sha256, text }
        });
        let cache = Derived { keeper: self.keeper(), runtime: Handle::current() };
        Ok(Arc::new(Library::new(documents.collect(), self.engine.finder.clone(), Arc::new(cache))))
    }
}

fn unique_names(labels: &[Arc<Label>]) -> Vec<String> {
    let mut names = Names::default();
    labels.iter().map(|label| names.unique(&label.name)).collect()
}
