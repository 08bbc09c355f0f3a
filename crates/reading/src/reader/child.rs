//! The child's side of a reading process.

use std::io::{self, Write};
use std::sync::mpsc::channel;
use std::thread;

use super::Outcome;
use super::wire::{GREETING, read_frame, write_frame};
use crate::extract;
use crate::limits::MAX_READING_TIME;

const PARSER_STACK_BYTES: usize = 16 << 20;

/// Reads files for [`Reader::isolated`](super::Reader::isolated) until standard input closes.
/// Nothing else in the process may write to standard output, and it must exit when this returns.
pub fn serve() -> io::Result<()> {
    serve_with(extract)
}

pub(crate) fn serve_with(parse: fn(&str, &[u8]) -> Outcome) -> io::Result<()> {
    #[cfg(target_os = "linux")]
    confine()?;
    let (mut input, mut output) = (io::stdin().lock(), io::stdout().lock());
    writeln!(output, "{GREETING}")?;
    output.flush()?;
    loop {
        let name = match read_frame(&mut input) {
            Err(error) if error.kind() == io::ErrorKind::UnexpectedEof => return Ok(()),
            name => String::from_utf8_lossy(&name?).into_owned(),
        };
        let bytes = read_frame(&mut input)?;
        let (done, outcome) = channel();
        let parser = thread::Builder::new().stack_size(PARSER_STACK_BYTES);
        parser.spawn(move || done.send(parse(&name, &bytes)).is_ok())?;
        // The parent ends a hung child sooner. This covers a parent that was killed meanwhile.
        let outcome = outcome.recv_timeout(MAX_READING_TIME * 2).map_err(io::Error::other)?;
        write_frame(&mut output, &serde_json::to_vec(&outcome)?)?;
    }
}

/// Caps memory, and forbids core dumps, which would leave the client's text on disk.
#[cfg(target_os = "linux")]
fn confine() -> io::Result<()> {
    use rlimit::Resource;
    let cap = Resource::DATA.get()?.0.min(crate::limits::MAX_READER_MEMORY);
    Resource::DATA.set(cap, cap)?;
    Resource::CORE.set(0, 0)
}
