//! Files as commits of a bounded size, however many and however large they are.

use std::io::{self, Read, Seek};

use attesta_domain::{
    AssessmentId, Hash, Salt, Tenant,
    assessment::Upload,
    canonical_json,
    content::{Content, ContentKind, Label},
};
use attesta_reading::{Contents, File};
use attesta_store::{Commit, PART_BYTES};
use sha2::{Digest, Sha256};
use tokio::sync::mpsc;

const COMMIT_BYTES: usize = 4 << 20;

/// For a blocking thread.
pub(super) struct Packer {
    pub tenant: Tenant,
    pub assessment: AssessmentId,
    pub description: Option<String>,
    /// Takes each commit, with how many files have been packed by then.
    pub commits: mpsc::Sender<(Commit, usize)>,
}

#[derive(Default)]
struct Progress {
    commit: Commit,
    bytes: usize,
    uploads: Vec<(Upload, String)>,
}

impl Packer {
    pub fn pack(&self, files: impl Iterator<Item = File>) -> io::Result<Vec<(Upload, String)>> {
        let mut progress = Progress::default();
        for file in files {
            self.pack_file(file, &mut progress)?;
        }
        self.send(&mut progress)?;
        Ok(progress.uploads)
    }

    /// The note of the upload goes first and its label last. So the parts of one that breaks off
    /// are tidied away, and until it is whole nothing can find it.
    fn pack_file(&self, File { name, contents }: File, progress: &mut Progress) -> io::Result<()> {
        let Self { tenant, assessment, .. } = self;
        let refused = contents.as_ref().err().map(ToString::to_string);
        let contents = contents.unwrap_or(Contents::Memory(Vec::new()));
        let (size, salt) = (contents.size(), rand::random());
        let mut source = contents.into_reader()?;
        let (sha256, file) = digests(&mut source, &salt)?;
        let label = Label { name, sha256, description: self.description.clone(), refused };
        let sealed = Content::whole(ContentKind::Label, rand::random(), canonical_json(&label));
        let upload = Upload { label: sealed.hash, file, size };
        progress.commit.upload(tenant, *assessment, upload);

        source.rewind()?;
        let mut part = |number: u64| {
            let length = (size - number * PART_BYTES as u64).min(PART_BYTES as u64);
            let mut bytes = vec![0; length as usize];
            source.read_exact(&mut bytes).map(|()| bytes)
        };
        let body = part(0)?;
        for number in 1..size.div_ceil(PART_BYTES as u64) {
            progress.commit.part(tenant, *assessment, file, (number, part(number)?));
            self.count(PART_BYTES, progress)?;
        }
        let bytes = body.len() + sealed.body.len();
        let first = Content { hash: file, kind: ContentKind::File, salt: Some(salt), body };
        progress.commit.content(tenant, *assessment, first);
        progress.commit.content(tenant, *assessment, sealed);
        progress.uploads.push((upload, label.name));
        self.count(bytes, progress)
    }

    fn count(&self, bytes: usize, progress: &mut Progress) -> io::Result<()> {
        progress.bytes += bytes;
        if progress.bytes < COMMIT_BYTES { Ok(()) } else { self.send(progress) }
    }

    fn send(&self, progress: &mut Progress) -> io::Result<()> {
        progress.bytes = 0;
        let next = (std::mem::take(&mut progress.commit), progress.uploads.len());
        self.commits.blocking_send(next).map_err(|_| io::ErrorKind::BrokenPipe.into())
    }
}

/// [`Hash::of`] the bytes and their [`Hash::commitment`], in one reading.
fn digests(source: &mut impl Read, salt: &Salt) -> io::Result<(Hash, Hash)> {
    let (mut plain, mut salted) = (Sha256::new(), Sha256::new_with_prefix(salt));
    let mut buffer = vec![0; 64 << 10];
    while let read @ 1.. = source.read(&mut buffer)? {
        plain.update(&buffer[..read]);
        salted.update(&buffer[..read]);
    }
    Ok((Hash(plain.finalize().into()), Hash(salted.finalize().into())))
}
