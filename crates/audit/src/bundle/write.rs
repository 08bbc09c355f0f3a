use std::io::{BufWriter, Seek, Write};

use attesta_domain::{content::Content, seal::Seal};
use sha2::{Digest, Sha256};
use zip::{ZipWriter, write::SimpleFileOptions};

use super::*;
use crate::{
    Entry, Error, Result, SealingKey, Source, Trust, Verification, replay::draft, verify::check,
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
    let mut add = |path: String, bytes: &[u8]| {
        files.insert(path.clone(), Hash::of(bytes));
        add_file(&mut zip, &path, bytes)
    };
    add(SEALS.into(), &checked.seals.iter().flat_map(line).collect::<Vec<_>>())?;
    for version in checked.state.stages().filter_map(|(_, stage)| stage.current()) {
        add(artifact_path(version.id.artifact), &pretty(&draft(&checked.state, version, source)?))?;
    }
    for hash in &checked.cited {
        let gone = || Error::unusable("a document was erased meanwhile; try again");
        let Content { salt, body, .. } = source.content(*hash)?.ok_or_else(gone)?;
        let salt = salt.as_ref().map_or(&[][..], |salt| salt);
        add(content_path(*hash, salt.is_empty()), &[salt, &body].concat())?;
    }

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

fn options() -> SimpleFileOptions {
    SimpleFileOptions::default().compression_level(Some(3))
}

fn add_file(zip: &mut ZipWriter<impl Write + Seek>, path: &str, bytes: &[u8]) -> Result<()> {
    zip.start_file(path, options()).map_err(unwritable)?;
    zip.write_all(bytes).map_err(unwritable)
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

    fn has_every_file(&self) -> bool {
        self.source.has_every_file()
    }
}
