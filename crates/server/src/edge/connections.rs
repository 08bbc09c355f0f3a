//! Accepting connections, and ending those that go nowhere.

use std::{pin::pin, sync::Arc, time::Duration};

use axum::{Router, http::Request, serve::Listener};
use hyper::{
    body::Incoming,
    server::conn::http1,
    service::{Service, service_fn},
};
use hyper_util::{
    rt::{TokioIo, TokioTimer},
    service::TowerToHyperService,
};
use tokio::net::{TcpListener, TcpStream};
use tokio_io_timeout::TimeoutWriter;
use tokio_util::{sync::CancellationToken, task::TaskTracker};

use super::{
    PATIENCE,
    seats::{Seat, Seats},
};

const MAX_CONNECTIONS: u64 = 4096;
/// For the database, NATS, parsers, tools, model providers and the metrics listener.
const RESERVED_DESCRIPTORS: u64 = 256;
const MAX_HEAD_BYTES: usize = 64 << 10;
const LINGER: Duration = Duration::from_secs(10);

/// Raises the process's limit on descriptors as far as it may, and gives how many connections fit
/// in it. Each may need a second descriptor, for a scratch file.
pub fn most_connections() -> usize {
    let wanted = 4 * MAX_CONNECTIONS;
    let descriptors = rlimit::increase_nofile_limit(wanted).unwrap_or(1024);
    (descriptors.saturating_sub(RESERVED_DESCRIPTORS) / 2).clamp(16, MAX_CONNECTIONS) as usize
}

/// Serves on up to `most` connections until `stop`, and then finishes the requests in hand.
pub async fn serve(
    mut listener: TcpListener,
    routes: Router,
    most: usize,
    stop: CancellationToken,
) {
    let (seats, connections) = (Seats::new(most), TaskTracker::new());
    let accepting = async {
        for number in 0.. {
            let (socket, _) = Listener::accept(&mut listener).await;
            let (ticket, routes, stop) = (seats.take(number).await, routes.clone(), stop.clone());
            connections.spawn(async move {
                let talking = converse(socket, routes, ticket.seat.clone(), stop);
                ticket.seat.evicted.run_until_cancelled(talking).await;
                drop(ticket);
            });
        }
    };
    stop.run_until_cancelled(accepting).await;
    drop(listener);
    connections.close();
    connections.wait().await;
}

async fn converse(mut socket: TcpStream, routes: Router, seat: Arc<Seat>, stop: CancellationToken) {
    // Without either option the connection still works.
    let _ = socket.set_nodelay(true);
    // Otherwise a write waits for megabytes to drain, and a slow reader looks like a stalled one.
    #[cfg(target_os = "linux")]
    let _ = socket2::SockRef::from(&socket).set_tcp_notsent_lowat(128 << 10);
    let routes = TowerToHyperService::new(routes);
    let service = service_fn(move |mut request: Request<Incoming>| {
        request.extensions_mut().insert(seat.clone());
        routes.call(request)
    });
    let ended = {
        let mut timed = TimeoutWriter::new(&mut socket);
        timed.set_timeout(Some(PATIENCE));
        let mut http = http1::Builder::new();
        // The wait for a head starts when the last answer is sent, so it ends an idle connection too.
        http.timer(TokioTimer::new()).header_read_timeout(PATIENCE).max_buf_size(MAX_HEAD_BYTES);
        let mut connection = pin!(http.serve_connection(TokioIo::new(Box::pin(timed)), service));
        match stop.run_until_cancelled(connection.as_mut()).await {
            Some(ended) => ended,
            None => {
                connection.as_mut().graceful_shutdown();
                connection.await
            }
        }
    };
    // Many clients read no answer before they have sent everything. Closing on what they send
    // would reset the connection, and they would never see the refusal.
    if ended.is_ok() {
        let mut nowhere = tokio::io::sink();
        let discarding = tokio::time::timeout(LINGER, tokio::io::copy(&mut socket, &mut nowhere));
        stop.run_until_cancelled(discarding).await;
    }
}
