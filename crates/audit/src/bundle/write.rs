use std::{
    collections::HashMap,
    io::{BufWriter, Cursor, Seek, Write},
    sync::Arc,
};

use attesta_domain::{content::Content, seal::Seal};
use sha2::{Digest, Sha256};
use zip::{ZipArchive, ZipWriter, write::SimpleFileOptions};

use super::*;
use crate::{
    Entry, Error, Reread, Result, SealingKey, Source, Trust, Verification,
    source::each_content,
    verify::{Checked, check},
};

/// Verifies the history while it writes it, since the manifest's seal must not vouch for a broken one.
pub fn write_bundle<W: Write + Seek>(
    source: &mut impl Source,
    key: &SealingKey,
    created_at: DateTime<Utc>,
    out: W,
) -> Result<(W, Verification)> {
    let (mut zip, trust) = (ZipWriter::new(out), Trust::default());
    zip.start_file(EVENTS, options().large_file(true)).map_err(unwritable)?;
    let mut copying = Copying { source, out: BufWriter::new(&mut zip), digest: Sha256::new() };
    let checked = check(&mut copying, &trust)?;
    let events = copying.finish()?;

    let mut files = BTreeMap::from([(EVENTS.into(), events)]);
    let seals: Vec<_> = checked.seals.iter().flat_map(line).collect();
    files.insert(SEALS.into(), add_file(&mut zip, SEALS, &seals)?);
    // Compressing is most of the work, and the drafts are about half of it.
    let (artifacts, listed) = std::thread::scope(|scope| {
        let artifacts = scope.spawn(|| zipped_artifacts(&checked));
        files.extend(add_contents(&mut zip, source, &checked.contents.bundled)?);
        artifacts.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
    })?;
    zip.merge_archive(artifacts).map_err(unwritable)?;
    files.extend(listed);

    let ((tenant_id, assessment_id), streams) = (source.subject(), checked.streams.clone());
    let manifest =
        pretty(&Manifest { format: FORMAT, tenant_id, assessment_id, created_at, streams, files });
    let signature = key.sign(&[MANIFEST_CONTEXT, &manifest].concat());
    add_file(&mut zip, MANIFEST, &manifest)?;
    add_file(&mut zip, MANIFEST_SEAL, &pretty(&ManifestSeal { key: key.public(), signature }))?;
    Ok((
        zip.finish().map_err(unwritable)?,
        Verification::of(source.subject(), Ok(checked), &trust)?,
    ))
}

/// Each file's hash, by its path.
type Listed = BTreeMap<String, Hash>;

fn zipped_artifacts(checked: &Checked) -> Result<(ZipArchive<Cursor<Vec<u8>>>, Listed)> {
    let (mut zip, mut files) = (ZipWriter::new(Cursor::default()), Listed::new());
    for draft in checked.drafts() {
        let draft = draft?;
        let path = artifact_path(draft.body.kind());
        files.insert(path.clone(), add_file(&mut zip, &path, &pretty(&draft))?);
    }
    Ok((zip.finish_into_readable().map_err(unwritable)?, files))
}

fn add_contents(
    zip: &mut ZipWriter<impl Write + Seek>,
    source: &mut impl Source,
    bundled: &[(Hash, u64)],
) -> Result<Listed> {
    let mut files = Listed::new();
    each_content(source, bundled, Clone::clone, |(hash, _), content| {
        let gone = || Error::unusable("a document was erased meanwhile; try again");
        let Content { salt, mut body, .. } = content.ok_or_else(gone)?;
        let path = content_path(*hash, salt.is_none());
        body.splice(..0, salt.into_iter().flatten());
        files.insert(path.clone(), add_file(zip, &path, &body)?);
        Ok(())
    })?;
    Ok(files)
}

fn options() -> SimpleFileOptions {
    SimpleFileOptions::default().compression_level(Some(3))
}

fn add_file(zip: &mut ZipWriter<impl Write + Seek>, path: &str, bytes: &[u8]) -> Result<Hash> {
    zip.start_file(path, options()).map_err(unwritable)?;
    zip.write_all(bytes).map_err(unwritable)?;
    Ok(Hash::of(bytes))
}

fn line(value: &impl Serialize) -> Vec<u8> {
    let mut line = serde_json::to_vec(value).expect("records and seals serialize");
    line.push(b'\n');
    line
}

fn pretty(value: &impl Serialize) -> Vec<u8> {
    serde_json::to_vec_pretty(value).expect("drafts and manifests serialize")
}

fn unwritable(cause: impl std::fmt::Display) -> Error {
    Error::unusable(format!("cannot write the bundle: {cause}"))
}

/// Writes out each event that is read through it.
struct Copying<'a, S, W> {
    source: &'a mut S,
    out: W,
    digest: Sha256,
}

impl<S, W: Write> Copying<'_, S, W> {
    /// The hash of what was written.
    fn finish(mut self) -> Result<Hash> {
        self.out.flush().map_err(unwritable)?;
        Ok(Hash(self.digest.finalize().into()))
    }
}

impl<S: Source, W: Write> Source for Copying<'_, S, W> {
    fn subject(&self) -> (Tenant, AssessmentId) {
        self.source.subject()
    }

    fn seals(&mut self) -> Result<Vec<Seal>> {
        self.source.seals()
    }

    fn events(&mut self, visit: &mut dyn FnMut(Entry) -> Result<()>) -> Result<()> {
        self.source.events(&mut |entry| {
            let line = line(&entry.record);
            self.digest.update(&line);
            self.out.write_all(&line).map_err(unwritable)?;
            visit(entry)
        })
    }

    fn content(&mut self, hash: Hash) -> Result<Option<Content>> {
        self.source.content(hash)
    }

    fn contents(&mut self, hashes: &[Hash]) -> Result<HashMap<Hash, Content>> {
        self.source.contents(hashes)
    }

    fn has_every_file(&self) -> bool {
        self.source.has_every_file()
    }

    fn reader(&self) -> Option<Arc<dyn Reread>> {
        self.source.reader()
    }
}
