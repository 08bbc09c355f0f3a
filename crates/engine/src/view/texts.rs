//! Documents as text: read once, redacted once, and then kept in the store.

use std::{
    collections::{HashMap, HashSet},
    sync::Arc,
};

use attesta_domain::{
    DocumentId, Hash, assessment,
    content::{BadContent, Label},
};
use attesta_governance::{TableRow, redact, redact_table};
use attesta_reading::{Block, Extraction, RECIPE, Reader, Role, Unreadable, split_ending};
use futures::{StreamExt, TryStreamExt, stream};

use crate::{Result, View, engine::blocking, room_for_files};

/// Documents are fetched in lots of about this size, which bounds the memory that reading takes.
const LOT_BYTES: u64 = 4 << 20;
const LOT_DOCUMENTS: usize = 32;

type Read = Result<Extraction, Unreadable>;

impl View {
    /// The text that the history has of each, or else what its file gives.
    pub(super) async fn texts(
        &self,
        mut documents: Vec<(assessment::Document, Arc<Label>)>,
    ) -> Result<HashMap<DocumentId, Result<Arc<Extraction>, Unreadable>>> {
        documents.retain(|(_, label)| label.refused.is_none());
        let kept = self.kept_texts(&Vec::from_iter(documents.iter().map(|it| it.0.id))).await?;
        documents.retain(|(document, _)| !kept.contains_key(&document.id));
        let files = documents.iter().map(|(it, label)| (it.upload, label.clone()));
        let read = self.read_files(files.collect()).await?;
        let read = documents.iter().map(|(it, label)| (it.id, read[&text_key(label)].clone()));
        Ok(kept.into_iter().map(|(id, text)| (id, Ok(text))).chain(read).collect())
    }

    async fn read_files(
        &self,
        files: Vec<(assessment::Upload, Arc<Label>)>,
    ) -> Result<HashMap<TextKey, Result<Arc<Extraction>, Unreadable>>> {
        let mut by_recipe = HashMap::<String, Vec<Hash>>::new();
        for (recipe, sha256) in files.iter().map(|(_, label)| text_key(label)) {
            by_recipe.entry(recipe).or_default().push(sha256);
        }
        let mut texts = HashMap::new();
        for (recipe, sources) in by_recipe {
            for (sha256, json) in self.keeper().load(&recipe, &sources).await? {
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
        let _room = room_for_files(lot.iter().map(|(upload, _)| upload.size).sum()).await;
        let mut shelf =
            self.shelf(&lot.iter().map(|(upload, _)| upload.file).collect::<Vec<_>>()).await?;
        let engine = self.engine.clone();
        let read = move |(upload, label): (assessment::Upload, Arc<Label>)| {
            let bytes = shelf.take_bytes(upload.file)?;
            // What is read is cached under the label's hash, so it must come from those bytes.
            if Hash::of(&bytes) != label.sha256 {
                return Err(BadContent(upload.file).into());
            }
            Ok((text_key(&label), read_file(&engine.settings.reader, &label.name, &bytes)))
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

pub(super) fn read_file(reader: &Reader, name: &str, bytes: &[u8]) -> Read {
    reader.read(name, bytes).map(redacted)
}

fn redacted(mut extraction: Extraction) -> Extraction {
    let is_row = |block: &Block| block.role == Role::TableRow;
    for table in extraction.blocks.chunk_by_mut(|above, below| is_row(above) && is_row(below)) {
        if table.len() > 1 {
            let rows = table.iter().map(|it| TableRow {
                text: &it.text,
                cells: it.columns(),
                is_aligned: it.cell.is_some(),
            });
            let masked = redact_table(&rows.collect::<Vec<_>>());
            for (block, masked) in table.iter_mut().zip(masked) {
                block.text = masked.unwrap_or(std::mem::take(&mut block.text));
            }
        }
    }
    let blocks = extraction.blocks.iter_mut().map(|block| &mut block.text);
    for text in blocks.chain(&mut extraction.title) {
        if let std::borrow::Cow::Owned(masked) = redact(text) {
            *text = masked;
        }
    }
    extraction
}
