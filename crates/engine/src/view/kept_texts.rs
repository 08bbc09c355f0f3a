//! The texts that the history commits to: keeping them, quoting from them, and reading files again.

use std::{
    collections::{BTreeSet, HashMap},
    sync::Arc,
};

use attesta_audit::Reread;
use attesta_domain::{
    DocumentId, Hash,
    artifact::ArtifactKind,
    assessment::Standing,
    content::{BadContent, Content, ContentKind},
    texts::{KeptText, READING_STAGES, Read},
};
use attesta_reading::{Extraction, RECIPE, Reader};
use rayon::prelude::*;

use super::texts::read_file;
use crate::{Result, View, engine::blocking};

impl View {
    async fn kept(&self) -> Result<HashMap<DocumentId, Hash>> {
        let stages = READING_STAGES.iter().filter_map(|kind| self.stages.get(kind));
        let notes: BTreeSet<_> = stages.flat_map(|it| &it.versions).map(|it| it.notes).collect();
        let shelf = self.shelf(&Vec::from_iter(notes)).await?;
        Ok(shelf.0.values().flat_map(KeptText::all_in).map(|it| (it.id, it.content)).collect())
    }

    /// Of those of `documents` that have one.
    pub(super) async fn kept_texts(
        &self,
        documents: &[DocumentId],
    ) -> Result<HashMap<DocumentId, Arc<Extraction>>> {
        let kept = self.kept().await?;
        let wanted: Vec<_> =
            documents.iter().filter_map(|id| Some((*id, *kept.get(id)?))).collect();
        let hashes = wanted.iter().map(|(_, hash)| *hash).collect();
        self.read(hashes, move |_, shelf| {
            let is_there =
                |(_, hash): &(_, Hash)| !shelf.0.get(hash).is_some_and(Content::is_erased);
            let text = |(id, hash)| Ok((id, Arc::new(shelf.json::<Read<_>>(hash)?.text)));
            wanted.into_iter().filter(is_there).map(text).collect::<Result<_, BadContent>>()
        })
        .await
    }

    /// What a run of this stage has read, and no earlier one has kept.
    pub(crate) async fn texts_to_keep(
        &self,
        stage: ArtifactKind,
    ) -> Result<(Vec<KeptText>, Vec<Content>)> {
        if !READING_STAGES.contains(&stage) || self.documents(Standing::InUse).next().is_none() {
            return Ok(Default::default());
        }
        let kept = self.kept().await?;
        if self.documents(Standing::InUse).all(|it| kept.contains_key(&it.id)) {
            return Ok(Default::default());
        }
        let (library, labels) = (self.library().await?, self.labels_of(&self.documents).await?);
        let keep = move || {
            let new = library.documents().par_iter().filter(|it| !kept.contains_key(&it.id));
            let content = |document: &attesta_knowledge::Document| {
                let (id, text) = (document.id, document.text.as_deref().ok()?);
                // A description is in the label already, and is not what the file says.
                let described = labels[id.0 as usize - 1].description.as_deref();
                let text = Some(text)
                    .filter(|it| described.map(Extraction::described).as_ref() != Some(it))?;
                let content = Content::whole(ContentKind::Text, rand::random(), stored(text));
                Some((KeptText { id, content: content.hash }, content))
            };
            new.filter_map(content).unzip()
        };
        Ok(blocking(keep).await)
    }
}

fn stored(text: &Extraction) -> Vec<u8> {
    serde_json::to_vec(&Read { reader: RECIPE.into(), text }).expect("a text serializes")
}

/// Reads files for a verification, past every cache.
pub struct Rereader(pub Arc<Reader>);

impl Reread for Rereader {
    fn version(&self) -> &str {
        RECIPE
    }

    fn read(&self, files: &[(String, Vec<u8>)]) -> Vec<Option<Vec<u8>>> {
        let read = |(name, bytes): &(String, Vec<u8>)| match read_file(&self.0, name, bytes) {
            Err(unreadable) if unreadable.is_transient() => None,
            read => Some(stored(&read.unwrap_or_default())),
        };
        files.par_iter().map(read).collect()
    }
}
