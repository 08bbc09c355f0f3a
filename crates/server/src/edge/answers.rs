//! Making large answers in turn, and sending them from disk at whatever pace the client reads.

use std::io::{self, BufWriter, Seek};

use attesta_domain::AssessmentId;
use attesta_engine::{Result, Session};
use attesta_reading::MAX_FILE_BYTES;
use axum::{
    body::{Body, Bytes, HttpBody},
    http::{HeaderValue, StatusCode, header},
    response::{IntoResponse, Response},
};
use futures::stream;
use tokio::io::AsyncReadExt;

use super::{MIB, Transfer, no_disk};

/// An answer of up to this size is sent from memory.
const SMALL_BYTES: u64 = 256 << 10;
const PIECE_BYTES: usize = 64 << 10;
/// The drafts behind a deliverable or a bundle, and what is made of them.
const RENDERING_BYTES: usize = 128 * MIB;

impl Transfer {
    /// The turn to make a download, which may hold a file of this size besides.
    pub async fn take_turn_to_render(&self, file_bytes: u64) -> Result<()> {
        self.reserve_spool().await?;
        self.take_turn_with_file(RENDERING_BYTES, file_bytes).await
    }

    /// The turn to go through a history, which reads its files one at a time.
    pub async fn take_turn_to_verify(&self, session: &Session, id: AssessmentId) -> Result<()> {
        // A damaged history may have no view.
        let largest = session.view(id).await.map_or(MAX_FILE_BYTES, |view| {
            view.documents.iter().map(|it| it.upload.size).max().unwrap_or(0)
        });
        self.take_turn_to_render(largest).await
    }

    pub async fn bundle(&self, session: &Session, id: AssessmentId) -> Result<Response> {
        self.take_turn_to_verify(session, id).await?;
        let (zip, _) = session.bundle(id, BufWriter::new(self.scratch_file()?)).await?;
        let (length, body) =
            zip.into_inner().map_err(Into::into).and_then(body_of).map_err(no_disk)?;
        Ok(([(header::CONTENT_LENGTH, length)], body).into_response())
    }

    pub(super) async fn hand_over(&self, response: Response) -> Response {
        if response.body().size_hint().exact().is_none_or(|length| length <= SMALL_BYTES) {
            return response;
        }
        let (mut head, body) = response.into_parts();
        let Ok(bytes) = axum::body::to_bytes(body, usize::MAX).await else {
            return StatusCode::INTERNAL_SERVER_ERROR.into_response();
        };
        // A full disk must not keep people from reading.
        let Some((length, body)) = self.spooled(bytes.clone()).await else {
            return Response::from_parts(head, bytes.into());
        };
        head.headers.insert(header::CONTENT_LENGTH, length);
        Response::from_parts(head, body)
    }

    async fn spooled(&self, bytes: Bytes) -> Option<(HeaderValue, Body)> {
        let mut file = self.scratch_file().ok()?;
        let write = move || io::Write::write_all(&mut file, &bytes).and_then(|()| body_of(file));
        tokio::task::spawn_blocking(write).await.ok()?.ok()
    }
}

/// With its length stated, an answer that breaks off cannot pass for a whole one.
fn body_of(mut file: std::fs::File) -> io::Result<(HeaderValue, Body)> {
    let length = file.metadata()?.len();
    file.rewind()?;
    let pieces = stream::try_unfold(tokio::fs::File::from(file), async |mut file| {
        let mut piece = Vec::with_capacity(PIECE_BYTES);
        let read = file.read_buf(&mut piece).await?;
        io::Result::Ok((read > 0).then_some((piece, file)))
    });
    Ok((length.into(), Body::from_stream(pieces)))
}
