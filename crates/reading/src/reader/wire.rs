//! What passes through a reading process's pipes.
//!
//! The child greets once. Then each request is two frames, a name and the file's bytes, and each
//! answer is one frame of JSON. A frame is its length in eight bytes, and that many bytes.

use std::io::{self, Read, Write};

pub(super) const GREETING: &str = concat!("attesta reader ", env!("CARGO_PKG_VERSION"));

pub(super) fn write_frame(pipe: &mut impl Write, bytes: &[u8]) -> io::Result<()> {
    pipe.write_all(&(bytes.len() as u64).to_le_bytes())?;
    pipe.write_all(bytes)?;
    pipe.flush()
}

pub(super) fn read_frame(pipe: &mut impl Read) -> io::Result<Vec<u8>> {
    let mut length = [0; 8];
    pipe.read_exact(&mut length)?;
    let length = u64::from_le_bytes(length);
    if length > crate::MAX_FILE_BYTES {
        return Err(io::ErrorKind::InvalidData.into());
    }
    let mut bytes = vec![0; length as usize];
    pipe.read_exact(&mut bytes)?;
    Ok(bytes)
}
