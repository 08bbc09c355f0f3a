//! The containers of Office and OpenDocument files.

use std::io::{Cursor, Read};

use zip::ZipArchive;
use zip::result::ZipError;

use super::{docx, workbook};
use crate::clean::decode;
use crate::{Extraction, Limit, Unreadable};

pub(super) struct Package<'a>(ZipArchive<Cursor<&'a [u8]>>);

pub(super) fn read_package(bytes: &[u8]) -> Result<Extraction, Unreadable> {
    let mut package = Package(ZipArchive::new(Cursor::new(bytes)).map_err(|_| damaged())?);
    Limit::OfficeBytes.check(package.xml_bytes())?;
    if let Some(body) = package.names_like("word/document").first() {
        docx::read(&mut package, body)
    } else if !package.names_like("xl/workbook").is_empty() {
        workbook::read_xlsx(bytes)
    } else if package.part("mimetype")?.contains("opendocument.spreadsheet") {
        workbook::read_ods(bytes)
    } else {
        Err(Unreadable::UnknownType)
    }
}

pub(super) fn read_compound(extension: &str, bytes: &[u8]) -> Result<Extraction, Unreadable> {
    let has_stream = |name: &str| {
        let name: Vec<u8> = name.encode_utf16().flat_map(u16::to_le_bytes).collect();
        // Directory entries are 128 bytes long, and each opens with its name.
        bytes.chunks(128).any(|entry| entry.starts_with(&name))
    };
    if has_stream("EncryptedPackage") {
        Err(Unreadable::Password)
    } else if extension == "xls" || has_stream("Workbook") && !has_stream("WordDocument") {
        workbook::read_xls(bytes)
    } else {
        Err(Unreadable::UnknownType)
    }
}

pub(super) fn damaged() -> Unreadable {
    Unreadable::damaged("an Office file")
}

impl Package<'_> {
    /// The XML parts whose names start so, in order.
    pub(super) fn names_like(&self, prefix: &str) -> Vec<String> {
        let names = self.0.file_names().flatten().map(String::from);
        let mut names: Vec<_> =
            names.filter(|name| name.starts_with(prefix) && name.ends_with(".xml")).collect();
        names.sort();
        names
    }

    /// A part that is absent reads as empty.
    pub(super) fn part(&mut self, name: &str) -> Result<String, Unreadable> {
        let part = match self.0.by_name(name) {
            Ok(part) => part,
            Err(ZipError::FileNotFound) => return Ok(String::new()),
            Err(_) => return Err(damaged()),
        };
        let mut bytes = Vec::new();
        part.take(Limit::OfficeBytes.most() + 1).read_to_end(&mut bytes).map_err(|_| damaged())?;
        Limit::OfficeBytes.check(bytes.len())?;
        Ok(decode(&bytes).into_owned())
    }

    fn xml_bytes(&self) -> u128 {
        let listing = self.0.metadata();
        let parts = (0..listing.len()).filter_map(|index| listing.entry(index).ok());
        let xml = parts.filter(|part| part.name_raw().ends_with(b".xml"));
        xml.map(|part| u128::from(part.size())).sum()
    }
}
