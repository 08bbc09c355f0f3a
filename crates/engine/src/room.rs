//! A file is whole in memory while it is read, verified or downloaded, so large ones take turns.

use attesta_reading::MAX_FILE_BYTES;
use tokio::sync::{Semaphore, SemaphorePermit};

/// Less than this never waits.
const LARGE_BYTES: u64 = 8 << 20;

static ROOM: Semaphore = Semaphore::const_new(MAX_FILE_BYTES as usize);

/// Is given back when dropped.
pub type Room = Option<SemaphorePermit<'static>>;

/// Waits until the process's large files, with these, are no more than the largest one may be.
pub async fn room_for_files(bytes: u64) -> Room {
    if bytes < LARGE_BYTES {
        return None;
    }
    ROOM.acquire_many(bytes.min(MAX_FILE_BYTES) as u32).await.ok()
}
