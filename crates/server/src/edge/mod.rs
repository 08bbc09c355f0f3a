//! What a request may take of the server: a connection, time, memory and disk.
//!
//! Memory is shared, so a request holds some only while the server works on it. Whatever goes at
//! the client's pace, in or out, goes through a file.

mod answers;
mod bodies;
mod connections;
mod json;
mod seats;
mod shares;
mod unread;

use std::{
    path::PathBuf,
    sync::{Arc, Mutex, MutexGuard, OnceLock},
    time::Duration,
};

use attesta_domain::Tenant;
use attesta_engine::{Error, Result, Room, StoreError, room_for_files};
use axum::{
    body::Body,
    extract::{Request, State},
    http::Extensions,
    middleware::Next,
    response::Response,
};
use futures::future::BoxFuture;
use http_body_util::BodyExt;
use tokio::{
    runtime::Handle,
    sync::{OnceCell, OwnedSemaphorePermit},
};

pub use self::connections::{most_connections, serve};
pub(crate) use self::{
    bodies::{SMALL_BYTES, too_large},
    json::{JsonBody, Shape},
};
use self::{
    seats::Seat,
    shares::{Share, Shares, Turn},
    unread::Unread,
};

pub(crate) const MIB: usize = 1 << 20;
/// How long a client may keep the server waiting, for a request, for its body or to be read from.
const PATIENCE: Duration = Duration::from_secs(30);

pub(crate) struct Edge {
    shares: Shares,
    /// Where scratch files go.
    folder: PathBuf,
}

impl Edge {
    pub fn new(folder: PathBuf) -> Arc<Self> {
        Arc::new(Self { shares: Shares::default(), folder })
    }
}

/// One request and its answer, with what they hold.
#[derive(Clone)]
pub(crate) struct Transfer(Arc<Held>);

struct Held {
    edge: Arc<Edge>,
    seat: Option<Arc<Seat>>,
    share: OnceLock<Arc<Share>>,
    spool: OnceCell<OwnedSemaphorePermit>,
    turn: Mutex<Option<(Turn, Room)>>,
}

impl Drop for Held {
    fn drop(&mut self) {
        self.seat.iter().for_each(|seat| seat.serves(None));
    }
}

impl Transfer {
    pub fn of(extensions: &Extensions) -> Self {
        extensions.get::<Self>().expect("every route is behind `attend`").clone()
    }

    /// Once the credential is checked. Until then the request counts among the strangers'.
    pub fn belongs_to(&self, tenant: &Tenant) {
        self.0.share.get_or_init(|| self.0.edge.shares.of(Some(tenant)));
        self.0.seat.iter().for_each(|seat| seat.serves(Some(tenant)));
    }

    /// Waits for this much memory, in place of any that it had, and keeps it until the answer is made.
    pub async fn take_turn(&self, bytes: usize) -> Result<()> {
        self.take_turn_with_file(bytes, 0).await
    }

    async fn take_turn_with_file(&self, bytes: usize, file_bytes: u64) -> Result<()> {
        *self.turn() = None;
        let turn = self.0.edge.shares.turn(self.share(), bytes + file_bytes as usize).await?;
        let room = room_for_files(file_bytes).await;
        *self.turn() = Some((turn, room));
        Ok(())
    }

    /// Waits to be one of the tenant's transfers that use the disk.
    async fn reserve_spool(&self) -> Result<()> {
        self.0.spool.get_or_try_init(|| self.share().spool()).await.map(drop)
    }

    fn scratch_file(&self) -> Result<std::fs::File> {
        attesta_reading::scratch_file(&self.0.edge.folder).map_err(no_disk)
    }

    fn share(&self) -> &Share {
        self.0.share.get_or_init(|| self.0.edge.shares.of(None))
    }

    fn turn(&self) -> MutexGuard<'_, Option<(Turn, Room)>> {
        self.0.turn.lock().expect("nothing panics under this lock")
    }
}

pub(crate) fn no_disk(error: std::io::Error) -> Error {
    StoreError::Unavailable(format!("a scratch file failed: {error}")).into()
}

pub(crate) async fn attend(
    State(edge): State<Arc<Edge>>,
    mut request: Request,
    next: Next,
) -> Response {
    let seat = request.extensions().get::<Arc<Seat>>().cloned();
    seat.iter().for_each(|seat| seat.serves(None));
    let (share, spool, turn) = Default::default();
    let transfer = Transfer(Arc::new(Held { edge, seat, share, spool, turn }));
    request.extensions_mut().insert(transfer.clone());
    let (held, unread) = (transfer.clone(), Unread::watch(request.body_mut()));
    let mut work = Work {
        rest: Some(Box::pin(async move { held.hand_over(next.run(request).await).await })),
        transfer: transfer.clone(),
    };
    let mut response = work.rest.as_mut().expect("it was just set").await;
    unread.tell(&mut response);
    work.rest = None;
    *transfer.turn() = None;
    // The body keeps the rest until it is sent. Unlike a stream, this leaves its length known.
    response.map(|body| {
        Body::new(body.map_err(move |error| {
            let _until_sent = &transfer;
            error
        }))
    })
}

/// Threads and tasks that a request has started go on when its client hangs up, and their memory
/// with them. So a request that has its turn is seen through, and keeps the turn that long.
struct Work {
    rest: Option<BoxFuture<'static, Response>>,
    transfer: Transfer,
}

impl Drop for Work {
    fn drop(&mut self) {
        let is_at_work = self.transfer.turn().is_some() && !std::thread::panicking();
        if let (true, Some(rest), Ok(runtime)) =
            (is_at_work, self.rest.take(), Handle::try_current())
        {
            runtime.spawn(rest);
        }
    }
}
