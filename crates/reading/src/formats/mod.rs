//! Tells a file's format, and hands it to that format's parser.

mod delimited;
mod docx;
mod flow;
mod html;
mod mail;
mod markdown;
mod office;
mod pdf;
mod text;
mod workbook;

use std::sync::LazyLock;

use regex::Regex;

use crate::clean::decode;
use crate::{Extraction, Limit, Unreadable};

#[derive(Clone, Copy, PartialEq)]
enum Format {
    Pdf,
    /// Word, Excel and OpenDocument files are zip archives.
    Package,
    /// Office's older container, which also wraps a newer file that has a password.
    Compound,
    Image,
    Text,
}

const SIGNATURES: [(&[u8], Format); 8] = [
    (b"%PDF-", Format::Pdf),
    (b"PK\x03\x04", Format::Package),
    (b"\xd0\xcf\x11\xe0", Format::Compound),
    (b"\x89PNG", Format::Image),
    (b"\xff\xd8\xff", Format::Image),
    (b"GIF8", Format::Image),
    (b"II*\0", Format::Image),
    (b"MM\0*", Format::Image),
];

/// The endings under which a MIME message is saved.
const MESSAGES: [&str; 4] = ["eml", "mht", "mhtml", "doc"];

/// Reads a file in this thread. The contents decide its format, and the name only where they
/// cannot. A damaged file may make a parser panic or hang, which a [`crate::Reader`] survives.
pub fn extract(name: &str, bytes: &[u8]) -> Result<Extraction, Unreadable> {
    Limit::FileBytes.check(bytes.len())?;
    if bytes.is_empty() {
        return Err(Unreadable::Empty);
    }
    match format(name, bytes) {
        Format::Pdf => pdf::read(bytes),
        Format::Package => office::read_package(bytes),
        Format::Compound => office::read_compound(&extension(name), bytes),
        Format::Image => Err(Unreadable::Image),
        Format::Text => read_text(&extension(name), bytes),
    }?
    .finish()
}

/// Text parsers take time and memory in step with the file, so a small one is safe anywhere.
pub(crate) fn needs_isolation(name: &str, bytes: &[u8]) -> bool {
    match format(name, bytes) {
        Format::Pdf | Format::Package | Format::Compound => true,
        Format::Image => false,
        Format::Text => bytes.len() > 1 << 20 || MESSAGES.contains(&extension(name).as_str()),
    }
}

pub(crate) fn is_image_name(name: &str) -> bool {
    let extensions = ["png", "jpg", "jpeg", "gif", "bmp", "tif", "tiff", "webp", "heic", "svg"];
    extensions.contains(&extension(name).as_str())
}

fn format(name: &str, bytes: &[u8]) -> Format {
    match SIGNATURES.iter().find(|(signature, _)| bytes.starts_with(signature)) {
        Some(&(_, format)) => format,
        None if extension(name) == "pdf" => Format::Pdf,
        None if is_image_name(name) => Format::Image,
        None => Format::Text,
    }
}

fn extension(name: &str) -> String {
    name.rsplit_once('.').map(|(_, extension)| extension.to_lowercase()).unwrap_or_default()
}

fn read_text(extension: &str, bytes: &[u8]) -> Result<Extraction, Unreadable> {
    if matches!(extension, "docx" | "xlsx" | "ods") {
        return Err(Unreadable::damaged("an Office file"));
    }
    let opening = decode(&bytes[..bytes.len().min(4096)]);
    if is_binary(&opening) || opening.starts_with("{\\rtf") {
        return Err(Unreadable::UnknownType);
    }
    Limit::TextBytes.check(bytes.len())?;
    let source = plain(&decode(bytes));
    match extension {
        "md" | "markdown" | "mdx" => Ok(markdown::read(&source)),
        "csv" | "tsv" => delimited::read(&source),
        "html" | "htm" | "xhtml" => html::read(&source),
        _ if MESSAGES.contains(&extension) && mail::is_message(&source) => mail::read(bytes),
        // Many systems export a web page under the name of a Word or Excel file.
        _ if html::is_page(&source) => html::read(&source),
        "xls" => delimited::read(&source),
        "txt" | "text" | "log" | "rst" | "adoc" | "json" | "yaml" | "yml" | "xml" | "toml"
        | "ini" | "conf" | "cfg" | "tf" | "pem" | "eml" => {
            Ok(Extraction::of(text::blocks(&source)))
        }
        _ if is_plain_name(extension) => Ok(Extraction::of(text::blocks(&source))),
        _ => Err(Unreadable::UnknownType),
    }
}

/// One kind of line end and of space, and none of the colour codes that a saved log may hold.
fn plain(text: &str) -> String {
    static COLOUR: LazyLock<Regex> =
        LazyLock::new(|| Regex::new(r"\x1b\[[0-9;]*m").expect("a valid pattern"));
    COLOUR.replace_all(text, "").replace("\r\n", "\n").replace('\r', "\n").replace('\u{a0}', " ")
}

/// `README` has no extension, and neither has `Policy v1.2` or `v1.2/README`.
fn is_plain_name(extension: &str) -> bool {
    !extension.starts_with(|c: char| c.is_ascii_alphabetic()) || extension.contains([' ', '/'])
}

/// A stray control character does not make a text binary, but one in twenty does.
fn is_binary(text: &str) -> bool {
    let controls = text.bytes().filter(|byte| matches!(byte, 0..=8 | 14..=26 | 28..=31)).count();
    controls > 2 && controls * 20 > text.chars().count()
}
