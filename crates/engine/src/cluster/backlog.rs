//! Whether a tenant has more than its share of the command stream waiting.
//!
//! NATS counts a tenant's messages, but bytes only for the whole stream. So once those pass one
//! share, the tenant's messages are looked up and measured, each once.

use std::{collections::VecDeque, time::Duration};

use async_nats::jetstream::{
    message::StreamMessage,
    stream::{RawMessageErrorKind, Stream},
};
use tokio::time::Instant;

use crate::{
    Result,
    bus::nats::{
        Nats,
        streams::{COMMANDS, COMMANDS_BYTES},
        unavailable,
    },
};

const SHARE_COMMANDS: u64 = 16_384;
/// How many shares of bytes the stream has.
const SHARES: u64 = 4;
/// Fewer commands than this are no flood, whatever their size.
const FEW: u64 = 2;
const FRESH: Duration = Duration::from_millis(250);

pub(super) struct Backlog {
    stream: Stream<()>,
    subjects: String,
    share: u64,
    /// The bytes of all tenants, and when they were asked for.
    total: Option<(u64, Instant)>,
    /// The numbers and sizes of the next commands.
    measured: VecDeque<(u64, u64)>,
    measured_bytes: u64,
}

impl Backlog {
    pub async fn of(nats: &Nats, subjects: String) -> Result<Self> {
        let stream = nats.jetstream().await?.get_stream_no_info(COMMANDS).await;
        let (stream, share) = (stream.map_err(unavailable)?, COMMANDS_BYTES / SHARES);
        Ok(Self { stream, subjects, share, total: None, measured: [].into(), measured_bytes: 0 })
    }

    /// Whether the `pending` commands behind the one at `number` are past the share.
    pub async fn is_flood(&mut self, number: u64, pending: u64) -> Result<bool> {
        while let Some((_, bytes)) = self.measured.pop_front_if(|(at, _)| *at <= number) {
            self.measured_bytes -= bytes;
        }
        if pending > SHARE_COMMANDS {
            return Ok(true);
        }
        if pending < FEW || self.total_bytes().await? <= self.share {
            return Ok(false);
        }
        while self.measured_bytes <= self.share && (self.measured.len() as u64) < pending {
            let after = self.measured.back().map_or(number, |(at, _)| *at);
            let next =
                self.stream.get_first_raw_message_by_subject(&self.subjects, after + 1).await;
            let (at, bytes) = match next {
                Ok(next) => (next.sequence, size(&next)),
                Err(error) if error.kind() == RawMessageErrorKind::NoMessageFound => break,
                Err(error) => return Err(unavailable(error)),
            };
            self.measured.push_back((at, bytes));
            self.measured_bytes += bytes;
        }
        Ok(self.measured_bytes > self.share)
    }

    async fn total_bytes(&mut self) -> Result<u64> {
        if let Some((bytes, _)) = self.total.filter(|(_, asked)| asked.elapsed() < FRESH) {
            return Ok(bytes);
        }
        let info = self.stream.get_info().await.map_err(unavailable)?;
        self.share = u64::try_from(info.config.max_bytes).unwrap_or(COMMANDS_BYTES) / SHARES;
        self.total = Some((info.state.bytes, Instant::now()));
        Ok(info.state.bytes)
    }
}

fn size(StreamMessage { headers, payload, .. }: &StreamMessage) -> u64 {
    let values = headers.iter().flat_map(|(name, values)| values.iter().map(move |it| (name, it)));
    let headers =
        values.map(|(name, value)| AsRef::<str>::as_ref(name).len() + value.as_str().len());
    (headers.sum::<usize>() + payload.len()) as u64
}
