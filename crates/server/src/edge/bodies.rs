//! Receiving a body: within its limit, at a fair pace, and on disk unless it is small.

use std::time::Duration;

use attesta_engine::{Error, Result};
use attesta_reading::{Contents, File, Unreadable, is_archive, unpack};
use axum::body::{Body, BodyDataStream, Bytes, HttpBody};
use futures::StreamExt;
use tokio::{
    io::AsyncWriteExt,
    time::{Instant, timeout},
};

use super::{MIB, PATIENCE, Transfer, no_disk};

/// A body of up to this size stays in memory.
pub const SMALL_BYTES: usize = 64 << 10;
const SLOWEST_BYTES_PER_SECOND: f64 = 256.0;
/// The commits on their way to the database, with the driver's copies.
const STORING_BYTES: usize = 48 * MIB;
/// That, and the archive's list of files.
const UNPACKING_BYTES: usize = 128 * MIB;

pub(super) struct Arriving {
    chunks: BodyDataStream,
    limit: usize,
    received: usize,
    /// Waiting uses it up, and each byte earns a little back.
    patience: Duration,
}

impl Arriving {
    /// A length that is stated is judged before any of the body is asked for.
    pub fn new(body: Body, limit: usize) -> Result<Self> {
        if body.size_hint().lower() > limit as u64 {
            return Err(too_large(limit));
        }
        Ok(Self { chunks: body.into_data_stream(), limit, received: 0, patience: PATIENCE })
    }

    pub async fn next(&mut self) -> Result<Option<Bytes>> {
        let stalled =
            |_| Error::refused("REQUEST_TIMEOUT", "the body stopped coming; send it again");
        let broken = |_| Error::refused("MALFORMED_REQUEST", "the body broke off; send it again");
        let asked = Instant::now();
        let chunk = timeout(self.patience, self.chunks.next()).await.map_err(stalled)?;
        let Some(chunk) = chunk.transpose().map_err(broken)? else { return Ok(None) };
        let earned = Duration::from_secs_f64(chunk.len() as f64 / SLOWEST_BYTES_PER_SECOND);
        self.patience = PATIENCE.min(self.patience.saturating_sub(asked.elapsed()) + earned);
        self.received += chunk.len();
        if self.received > self.limit { Err(too_large(self.limit)) } else { Ok(Some(chunk)) }
    }
}

pub fn too_large(limit: usize) -> Error {
    let limit =
        if limit < MIB { format!("{} KiB", limit >> 10) } else { format!("{} MiB", limit / MIB) };
    Error::refused(
        "BODY_TOO_LARGE",
        format!("the body is over this route's limit of {limit}; split it"),
    )
}

#[derive(Default)]
pub(super) struct Spool {
    start: Vec<u8>,
    file: Option<tokio::fs::File>,
    size: usize,
}

impl Spool {
    pub async fn push(&mut self, bytes: &[u8], transfer: &Transfer) -> Result<()> {
        self.size += bytes.len();
        if self.size > SMALL_BYTES && self.file.is_none() {
            transfer.reserve_spool().await?;
            let file = self.file.insert(transfer.scratch_file()?.into());
            file.write_all(&std::mem::take(&mut self.start)).await.map_err(no_disk)?;
        }
        match &mut self.file {
            Some(file) => file.write_all(bytes).await.map_err(no_disk)?,
            None => self.start.extend_from_slice(bytes),
        }
        Ok(())
    }

    pub async fn finish(self) -> Result<Contents> {
        let Some(mut file) = self.file else { return Ok(self.start.into()) };
        file.flush().await.map_err(no_disk)?;
        Ok(Contents::Disk(file.into_std().await, self.size as u64))
    }
}

impl Transfer {
    pub async fn receive(&self, body: Body, limit: usize) -> Result<Contents> {
        let (mut body, mut spool) = (Arriving::new(body, limit)?, Spool::default());
        while let Some(chunk) = body.next().await? {
            spool.push(&chunk, self).await?;
        }
        spool.finish().await
    }

    /// The file, or the files in it, once it is their turn to be stored.
    pub async fn unpack(
        &self,
        name: String,
        contents: Result<Contents, Unreadable>,
    ) -> Result<impl Iterator<Item = File> + Send + use<>> {
        let size = contents.as_ref().map_or(0, Contents::size) as usize;
        let weight = if is_archive(&name) { UNPACKING_BYTES } else { STORING_BYTES.min(8 * size) };
        self.take_turn(weight).await?;
        Ok(unpack(File { name, contents }, self.0.edge.folder.clone()))
    }

    /// A workbook's bytes, once it is their turn to be read. It is packed, and its cells cost far
    /// more than their text.
    pub async fn load_workbook(&self, contents: Contents) -> Result<Vec<u8>> {
        self.take_turn(32 * MIB + 100 * contents.size() as usize).await?;
        let loading = tokio::task::spawn_blocking(move || Ok(contents.bytes()?.into_owned()));
        loading.await.unwrap_or_else(|error| Err(std::io::Error::other(error))).map_err(no_disk)
    }
}
