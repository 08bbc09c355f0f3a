use std::{
    io::{BufRead, BufReader, Read, Seek},
    sync::Arc,
};

use attesta_domain::{
    artifact::Draft,
    assessment::Assessment,
    chain::Record,
    content::{Content, ContentKind},
    seal::Seal,
};
use cqrs_es::Aggregate;
use serde::de::DeserializeOwned;
use sha2::{Digest, Sha256};
use zip::{ZipArchive, result::ZipError};

use super::*;
use crate::{
    Entry, Error, Kept, Place, Point, Replay, Reread, Result, Rewind, Source, Trust, Verification,
    key::is_signed,
    source::shelf,
    verify::{Checked, check},
};

/// Well above the largest document that Attesta takes, and the longest event that it writes.
const MAX_FILE_BYTES: u64 = 256 << 20;
const MAX_LINE_BYTES: u64 = 16 << 20;

pub struct Bundle<R> {
    zip: ZipArchive<R>,
    manifest: Manifest,
    /// Of the events, once they have all been read.
    events_hash: Hash,
    reader: Option<Arc<dyn Reread>>,
}

impl<R: Read + Seek> Bundle<R> {
    pub fn open(reader: R) -> Result<Self> {
        #[derive(Deserialize)]
        struct Versioned {
            format: u32,
        }
        let no_zip =
            |cause| Error::unusable(format!("this is no bundle, or not all of one ({cause})"));
        let mut zip = ZipArchive::new(reader).map_err(no_zip)?;
        if zip.has_duplicate_names() {
            return Err(Error::fault("the bundle has two files of one name"));
        }
        match json(&mut zip, MANIFEST)? {
            Versioned { format: 1..=FORMAT } => {}
            Versioned { format } => {
                return Err(Error::unusable(format!(
                    "the bundle has format {format}, and this release reads up to {FORMAT}; upgrade Attesta"
                )));
            }
        }
        let manifest = json(&mut zip, MANIFEST)?;
        Ok(Self { manifest, zip, events_hash: Hash::default(), reader: None })
    }

    /// Verification then reads the cited files again.
    pub fn with_reader(self, reader: Arc<dyn Reread>) -> Self {
        Self { reader: Some(reader), ..self }
    }

    pub fn verify(&mut self, trust: &Trust) -> Result<Verification> {
        let checked = check(self, trust).and_then(|checked| self.check_packing(checked, trust));
        Verification::of(self.subject(), checked, trust)
    }

    /// Trust it only as far as [`Bundle::verify`] does.
    pub fn replay(&mut self, point: Point) -> Result<Replay> {
        let (mut rewind, mut last) = (Rewind::to(point), 0);
        self.events(&mut |Entry { record, .. }| {
            if record.aggregate_type == Assessment::TYPE {
                last = record.sequence;
                rewind.take(&record)?;
            }
            Ok(())
        })?;
        let rewind = rewind.finish(last)?;
        rewind.replay(&shelf(self, &rewind.parts())?).map_err(Error::fault)
    }

    /// Comes after the history's own checks, which can name the event that is wrong.
    fn check_packing(&mut self, mut checked: Checked, trust: &Trust) -> Result<Checked> {
        self.check_streams(&checked.streams)?;
        let mut expected = vec![EVENTS.into(), SEALS.into()];
        for draft in checked.drafts() {
            let draft = draft?;
            let path = artifact_path(draft.body.kind());
            let agrees = match self.manifest.format {
                1 => super::first_format::agrees(json::<Draft>(&mut self.zip, &path)?, draft),
                _ => {
                    let stated: serde_json::Value = json(&mut self.zip, &path)?;
                    serde_json::to_value(draft).map(|draft| draft == stated)
                }
            };
            if !agrees.map_err(Error::fault)? {
                return Err(Error::fault(format!(
                    "{path} is not the draft that the history gives"
                )));
            }
            expected.push(path);
        }
        let is_expected = |path: &&String| path.starts_with("content/") || expected.contains(path);
        if let Some(path) = self.manifest.files.keys().find(|path| !is_expected(path)) {
            return Err(Error::fault(format!("{path:?} is no part of this history")));
        }
        self.check_files()?;
        let ManifestSeal { key, signature } = json(&mut self.zip, MANIFEST_SEAL)?;
        let sealed = [MANIFEST_CONTEXT, &required(&mut self.zip, MANIFEST)?].concat();
        if !is_signed(&key, &sealed, &signature) {
            return Err(Error::fault("the manifest was changed after it was sealed"));
        }
        if !trust.accepts(&key) {
            let problem =
                format!("the bundle was sealed with the key {key}, which you did not name");
            return Err(Error::fault(problem));
        }
        checked.bundled_by = Some(key);
        Ok(checked)
    }

    fn check_streams(&self, found: &[StreamHead]) -> Result<()> {
        let listed = &self.manifest.streams;
        let Some(index) =
            (0..listed.len().max(found.len())).find(|at| listed.get(*at) != found.get(*at))
        else {
            return Ok(());
        };
        let place = |it: &StreamHead, at| Place::new(&it.aggregate_type, &it.aggregate_id, at);
        let Some(listed) = listed.get(index) else {
            return Err(place(&found[index], 1).fault("the manifest does not list its stream"));
        };
        let same = found.get(index).filter(|found| found.aggregate_id == listed.aggregate_id);
        let (have, length) = (same.map_or(0, |found| found.sequence), listed.sequence);
        Err(match have.cmp(&length) {
            std::cmp::Ordering::Equal => place(listed, have)
                .fault("the stream was rewritten at or before it: the manifest has another head"),
            _ => place(listed, have.min(length) + 1)
                .fault(format!("the manifest lists {length} events of this stream, not {have}")),
        })
    }

    fn check_files(&mut self) -> Result<()> {
        for name in self.zip.file_names() {
            let name = name.map_err(damaged)?;
            let is_known = self.manifest.files.contains_key(&*name)
                || [MANIFEST, MANIFEST_SEAL].contains(&&*name);
            if !is_known && !name.ends_with('/') {
                return Err(Error::fault(format!("the manifest does not list {name:?}")));
            }
        }
        for (path, listed) in &self.manifest.files {
            let found = match path.as_str() {
                EVENTS => self.events_hash,
                _ => Hash::of(&required(&mut self.zip, path)?),
            };
            if found != *listed {
                return Err(Error::fault(format!(
                    "{path} does not match its hash in the manifest"
                )));
            }
        }
        Ok(())
    }
}

impl<R: Read + Seek> Source for Bundle<R> {
    fn subject(&self) -> (Tenant, AssessmentId) {
        (self.manifest.tenant_id.clone(), self.manifest.assessment_id)
    }

    fn seals(&mut self) -> Result<Vec<Seal>> {
        let bytes = required(&mut self.zip, SEALS)?;
        let seals = serde_json::Deserializer::from_slice(&bytes).into_iter();
        seals.collect::<Result<_, _>>().map_err(|cause| unreadable(SEALS, cause))
    }

    fn events(&mut self, visit: &mut dyn FnMut(Entry) -> Result<()>) -> Result<()> {
        let file = self.zip.by_name(EVENTS).map_err(|_| missing(EVENTS))?;
        let (mut lines, mut line) = (BufReader::with_capacity(1 << 16, file), Vec::new());
        let mut digest = Sha256::new();
        for number in 1_u64.. {
            line.clear();
            let mut bounded = lines.by_ref().take(MAX_LINE_BYTES + 1);
            match bounded.read_until(b'\n', &mut line).map_err(damaged)? as u64 {
                0 => break,
                1..=MAX_LINE_BYTES => {}
                _ => return Err(over(&format!("line {number} of {EVENTS}"), MAX_LINE_BYTES)),
            }
            digest.update(&line);
            let record = serde_json::from_slice::<Record>(&line).map_err(|cause| {
                unreadable(&format!("the event on line {number} of {EVENTS}"), cause)
            })?;
            visit(Entry { record, payload: Kept::NotCarried })?;
        }
        self.events_hash = Hash(digest.finalize().into());
        Ok(())
    }

    /// A bundle does not say of what kind a content is, as the event that commits to it does.
    fn content(&mut self, hash: Hash) -> Result<Option<Content>> {
        let kind = ContentKind::File;
        if let Some(body) = file(&mut self.zip, &content_path(hash, true))? {
            return Ok(Some(Content { hash, kind, salt: None, body }));
        }
        let bytes = file(&mut self.zip, &content_path(hash, false))?.unwrap_or_default();
        Ok(Some(match bytes.split_first_chunk() {
            Some((salt, body)) => Content { hash, kind, salt: Some(*salt), body: body.into() },
            None => Content::erased(kind, hash),
        }))
    }

    fn has_every_file(&self) -> bool {
        false
    }

    fn reader(&self) -> Option<Arc<dyn Reread>> {
        self.reader.clone()
    }
}

fn file(zip: &mut ZipArchive<impl Read + Seek>, path: &str) -> Result<Option<Vec<u8>>> {
    let file = match zip.by_name(path) {
        Err(ZipError::FileNotFound) => return Ok(None),
        file => file.map_err(damaged)?,
    };
    let mut bytes = Vec::new();
    file.take(MAX_FILE_BYTES + 1).read_to_end(&mut bytes).map_err(damaged)?;
    let too_large = || over(path, MAX_FILE_BYTES);
    (bytes.len() as u64 <= MAX_FILE_BYTES).then_some(Some(bytes)).ok_or_else(too_large)
}

fn required(zip: &mut ZipArchive<impl Read + Seek>, path: &str) -> Result<Vec<u8>> {
    file(zip, path)?.ok_or_else(|| missing(path))
}

fn json<T: DeserializeOwned>(zip: &mut ZipArchive<impl Read + Seek>, path: &str) -> Result<T> {
    serde_json::from_slice(&required(zip, path)?).map_err(|cause| unreadable(path, cause))
}

fn missing(path: &str) -> Error {
    Error::fault(format!("the bundle has no {path}"))
}

fn over(what: &str, limit: u64) -> Error {
    Error::fault(format!("{what} is over {} MiB, which Attesta never writes", limit >> 20))
}

fn unreadable(what: &str, cause: serde_json::Error) -> Error {
    Error::fault(format!("{what} is unreadable: {cause}"))
}

fn damaged(cause: impl std::fmt::Display) -> Error {
    Error::fault(format!("the zip file is damaged: {cause}"))
}
