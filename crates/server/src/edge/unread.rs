//! Whether a request's body was read to its end. A refusal often comes before that, and the
//! connection then takes no other request, which the client has to be told.

use std::{
    pin::Pin,
    sync::{
        Arc,
        atomic::{AtomicBool, Ordering::Relaxed},
    },
    task::{Context, Poll, ready},
};

use axum::{
    body::{Body, Bytes, HttpBody},
    http::{HeaderValue, header},
    response::Response,
};
use hyper::body::{Frame, SizeHint};

pub(super) struct Unread(Arc<AtomicBool>);

impl Unread {
    pub fn watch(body: &mut Body) -> Self {
        let is_unread = Arc::new(AtomicBool::new(!body.is_end_stream()));
        *body = Body::new(Watched { body: std::mem::take(body), is_unread: is_unread.clone() });
        Self(is_unread)
    }

    pub fn tell(self, response: &mut Response) {
        if self.0.load(Relaxed) {
            response.headers_mut().insert(header::CONNECTION, HeaderValue::from_static("close"));
        }
    }
}

struct Watched {
    body: Body,
    is_unread: Arc<AtomicBool>,
}

impl HttpBody for Watched {
    type Data = Bytes;
    type Error = axum::Error;

    fn poll_frame(
        mut self: Pin<&mut Self>,
        context: &mut Context<'_>,
    ) -> Poll<Option<Result<Frame<Bytes>, axum::Error>>> {
        let frame = ready!(Pin::new(&mut self.body).poll_frame(context));
        self.is_unread.store(frame.is_some() && !self.body.is_end_stream(), Relaxed);
        Poll::Ready(frame)
    }

    fn is_end_stream(&self) -> bool {
        self.body.is_end_stream()
    }

    fn size_hint(&self) -> SizeHint {
        self.body.size_hint()
    }
}
