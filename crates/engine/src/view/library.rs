//! An assessment's documents as text: read once, redacted once, and then searched.

use std::{
    collections::{HashMap, HashSet},
    sync::Arc,
};

use attesta_domain::{
    Hash, Refusal,
    artifact::{Body, Citation, Documents},
    assessment::{self, Standing},
    content::Label,
};
use attesta_governance::redact;
use attesta_knowledge::{Document, Library};
use attesta_reading::{Extraction, RECIPE, Unreadable};
use attesta_tools::complete_citations;
use futures::{StreamExt, TryStreamExt, stream};
use tokio::runtime::Handle;

use super::derived::{Derived, Keeper};
use crate::{Error, Result, View, engine::blocking};

/// Documents are fetched in lots of about this size, which bounds the memory that reading takes.
const LOT_BYTES: u64 = 4 << 20;
const LOT_DOCUMENTS: usize = 32;

type Read = Result<Extraction, Unreadable>;

impl View {
    pub async fn search(&self, words: &str, limit: usize) -> Result<Vec<Citation>> {
        let words = words.to_owned();
        let search = async {
            let library = self.library().await?;
            Ok(blocking(move || library.search(&words, limit)).await)
        };
        // The draft that dates the citations is read meanwhile, and is then in memory.
        let (mut citations, _) = tokio::try_join!(search, self.draft(Documents::KIND, None))?;
        self.complete_citations("the search", &mut citations).await?;
        Ok(citations)
    }

    /// Checks the citations of the row `id` as an agent's are checked, and dates them.
    pub(crate) async fn complete_citations(
        &self,
        id: &str,
        citations: &mut [Citation],
    ) -> Result<()> {
        let (library, documents) = (self.library().await?, self.typed::<Documents>().await?);
        let documents = documents.as_ref().map(|draft| &draft.body);
        let completed =
            complete_citations(&library, documents, self.charter.period, citations).await;
        Ok(completed.map_err(|error| Refusal::InvalidRow(format!("{id}: {error}")))?)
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
    pub async fn library(&self) -> Result<Arc<Library>> {
        let key = self.key(self.files);
        self.engine.memory.libraries.get_or_insert_async(&key, self.read_library()).await
    }

    /// The titles, blocks and descriptions of these documents, whether they are in use or not.
    pub(crate) async fn passages(
        &self,
        documents: &[(assessment::Document, Arc<Label>)],
    ) -> Result<Vec<String>> {
        let taken = documents.iter().filter(|(_, label)| label.refused.is_none());
        let texts =
            self.texts(taken.map(|(it, label)| (it.upload, label.clone())).collect()).await?;
        let read = (texts.values().flatten())
            .flat_map(|text| text.blocks.iter().map(|block| &block.text).chain(&text.title));
        let described = documents.iter().filter_map(|(_, label)| label.description.as_ref());
        Ok(read.chain(described).cloned().collect())
    }

    fn keeper(&self) -> Keeper {
        let (store, tenant) = (self.engine.store.clone(), self.tenant.clone());
        Keeper { store, tenant, assessment: self.id, erasures: self.erasures_by_now }
    }

    async fn read_library(&self) -> Result<Arc<Library>> {
        let labels = self.labels_of(&self.documents).await?;
        let named = self.documents.iter().zip(&labels).zip(unique_names(&labels));
        let in_use: Vec<_> = named.filter(|((it, _), _)| it.standing == Standing::InUse).collect();
        let files =
            in_use.iter().map(|((document, label), _)| (document.upload, Arc::clone(label)));
        let texts =
            self.texts(files.filter(|(_, label)| label.refused.is_none()).collect()).await?;
        let documents = in_use.into_iter().map(|((document, label), name)| {
            let text = match (&label.refused, texts.get(&text_key(label)), &label.description) {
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

    async fn texts(
        &self,
        files: Vec<(assessment::Upload, Arc<Label>)>,
    ) -> Result<HashMap<TextKey, Result<Arc<Extraction>, Unreadable>>> {
        let mut by_recipe = HashMap::<String, Vec<Hash>>::new();
        for (recipe, sha256) in files.iter().map(|(_, label)| text_key(label)) {
            by_recipe.entry(recipe).or_default().push(sha256);
        }
        let mut texts = HashMap::new();
        for (recipe, sources) in by_recipe {
            for (sha256, json) in self.engine.store.derived(&self.tenant, &recipe, &sources).await?
            {
                texts.extend(
                    serde_json::from_slice::<Read>(&json)
                        .ok()
                        .map(|read| ((recipe.clone(), sha256), read)),
                );
            }
        }
        let mut wanted: HashSet<_> = texts.keys().cloned().collect();
        let unread: Vec<_> =
            files.into_iter().filter(|(_, label)| wanted.insert(text_key(label))).collect();
        let (before, total) = (texts.len(), unread.len());
        let threads = std::thread::available_parallelism().map_or(2, usize::from);
        let mut lots =
            stream::iter(lots(unread)).map(|lot| self.read_lot(lot)).buffer_unordered(threads + 1);
        while let Some(lot) = lots.try_next().await? {
            texts.extend(lot);
            (self.engine.settings.announce)(&format!(
                "Reading documents: {} of {total}",
                texts.len() - before
            ));
        }
        Ok(texts.into_iter().map(|(key, read)| (key, read.map(Arc::new))).collect())
    }

    async fn read_lot(
        &self,
        lot: Vec<(assessment::Upload, Arc<Label>)>,
    ) -> Result<Vec<(TextKey, Read)>> {
        let mut shelf =
            self.shelf(&lot.iter().map(|(upload, _)| upload.file).collect::<Vec<_>>()).await?;
        let engine = self.engine.clone();
        let read = move |(upload, label): (assessment::Upload, Arc<Label>)| {
            let read = engine.settings.reader.read(&label.name, &shelf.take_bytes(upload.file)?);
            Ok((text_key(&label), read.map(redacted)))
        };
        let texts = blocking(|| lot.into_iter().map(read).collect::<Result<Vec<_>>>()).await?;
        let mut lasting = HashMap::<&str, Vec<_>>::new();
        for ((recipe, sha256), read) in &texts {
            if !read.as_ref().is_err_and(Unreadable::is_transient) {
                lasting.entry(recipe).or_default().push((
                    *sha256,
                    serde_json::to_vec(read).map_err(attesta_store::StoreError::from)?,
                ));
            }
        }
        for (recipe, entries) in lasting {
            self.keeper().save(recipe, entries).await?;
        }
        Ok(texts)
    }
}

/// The recipe and the bytes' hash. The same bytes read differently under another file ending.
type TextKey = (String, Hash);

fn text_key(label: &Label) -> TextKey {
    let ending = split_ending(&label.name).1.to_ascii_lowercase();
    let is_plain =
        ending.len() <= 10 && ending.bytes().skip(1).all(|byte| byte.is_ascii_alphanumeric());
    (format!("{RECIPE}{}", if is_plain { &ending } else { "" }), label.sha256)
}

fn split_ending(name: &str) -> (&str, &str) {
    name.split_at(name.rfind('.').filter(|dot| !name[*dot..].contains('/')).unwrap_or(name.len()))
}

fn unique_names(labels: &[Arc<Label>]) -> Vec<String> {
    let (mut taken, mut copies) = (HashSet::new(), HashMap::new());
    let unique = |label: &'_ Arc<Label>| {
        let (stem, ending) = split_ending(&label.name);
        let mut name = label.name.clone();
        while !taken.insert(name.clone()) {
            let copy = copies.entry(label.name.clone()).and_modify(|copy| *copy += 1).or_insert(2);
            name = format!("{stem} ({copy}){ending}");
        }
        name
    };
    labels.iter().map(unique).collect()
}

fn lots<T>(files: Vec<(assessment::Upload, T)>) -> Vec<Vec<(assessment::Upload, T)>> {
    let (mut lots, mut bytes) = (Vec::<Vec<_>>::new(), 0);
    for file in files {
        bytes += file.0.size;
        match lots.last_mut().filter(|lot| bytes <= LOT_BYTES && lot.len() < LOT_DOCUMENTS) {
            Some(lot) => lot.push(file),
            None => {
                bytes = file.0.size;
                lots.push(vec![file]);
            }
        }
    }
    lots
}

fn redacted(mut extraction: Extraction) -> Extraction {
    let blocks = extraction.blocks.iter_mut().map(|block| &mut block.text);
    for text in blocks.chain(&mut extraction.title) {
        if let std::borrow::Cow::Owned(masked) = redact(text) {
            *text = masked;
        }
    }
    extraction
}
