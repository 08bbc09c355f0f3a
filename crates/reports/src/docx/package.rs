//! A Word file as the parts that it is made of, and the relationships between them.

use std::{
    collections::BTreeMap,
    io::{Cursor, Read, Write},
    ops::Range,
};

use roxmltree::{Document, Node};
use zip::{DateTime, ZipArchive, ZipWriter, result::ZipResult, write::SimpleFileOptions};

use super::markup::{RELATIONSHIPS, WORD};

const MAX_UNPACKED_BYTES: u64 = 50 << 20;
const MAX_PARTS: usize = 1000;
const TYPES: &str = "[Content_Types].xml";
const NO_RELATIONSHIPS: &str =
    r#"<Relationships xmlns="http://schemas.openxmlformats.org/package/2006/relationships"/>"#;

/// Replaces a stretch of a part's text.
pub(super) type Splice = (Range<usize>, String);

#[derive(Clone, Debug, Default)]
pub(super) struct Package(pub BTreeMap<String, Vec<u8>>);

impl Package {
    pub fn read(bytes: &[u8]) -> Result<Self, String> {
        let mut archive = ZipArchive::new(Cursor::new(bytes)).map_err(|_| no_docx())?;
        let (mut parts, mut left) = (BTreeMap::new(), MAX_UNPACKED_BYTES);
        if archive.len() > MAX_PARTS {
            return Err(format!("it has over {MAX_PARTS} parts. Keep only the cover in it"));
        }
        for index in 0..archive.len() {
            let mut part = archive.by_index(index).map_err(|_| no_docx())?;
            let (name, mut bytes) = (part.name().map_err(|_| no_docx())?.to_string(), Vec::new());
            (&mut part).take(left + 1).read_to_end(&mut bytes).map_err(|_| no_docx())?;
            left = left.checked_sub(bytes.len() as u64).ok_or_else(|| {
                format!("it unpacks to over {} MiB. Use smaller pictures", MAX_UNPACKED_BYTES >> 20)
            })?;
            parts.extend((!name.ends_with('/')).then_some((name, bytes)));
        }
        Ok(Self(parts))
    }

    pub fn write(&self) -> ZipResult<Vec<u8>> {
        let options = SimpleFileOptions::default().last_modified_time(DateTime::default());
        let mut archive = ZipWriter::new(Cursor::new(Vec::new()));
        for (name, bytes) in &self.0 {
            archive.start_file(name, options)?;
            archive.write_all(bytes)?;
        }
        Ok(archive.finish()?.into_inner())
    }

    pub fn inspect<T>(&self, part: &str, look: impl FnOnce(Node) -> T) -> Result<T, String> {
        let damaged = |cause: &dyn std::fmt::Display| {
            format!("its part {part} is damaged ({cause}). Open it in Word and save it again")
        };
        let xml =
            str::from_utf8(self.0.get(part).ok_or_else(no_docx)?).map_err(|it| damaged(&it))?;
        Ok(look(Document::parse(xml).map_err(|it| damaged(&it))?.root_element()))
    }

    /// Everything else in the part stays byte for byte. The splices must not overlap.
    pub fn edit(
        &mut self,
        part: &str,
        plan: impl FnOnce(Node) -> Result<Vec<Splice>, String>,
    ) -> Result<(), String> {
        let mut splices = self.inspect(part, plan)??;
        splices.sort_by_key(|(range, _)| range.start);
        let (old, mut new, mut done) = (&self.0[part], Vec::new(), 0);
        for (range, text) in splices {
            new.extend([&old[done..range.start], text.as_bytes()].concat());
            done = range.end;
        }
        new.extend(&old[done..]);
        self.0.insert(part.into(), new);
        Ok(())
    }

    /// The parts to which `source` has a relationship of this kind. The package itself is `""`.
    pub fn related(&self, source: &str, kind: &str) -> Result<Vec<String>, String> {
        let list = relationships_of(source);
        if !self.0.contains_key(&list) {
            return Ok(Vec::new());
        }
        let is_of_kind =
            |it: &Node| it.attribute("Type").and_then(|it| it.rsplit('/').next()) == Some(kind);
        let resolved = |target: &str| match target.strip_prefix('/') {
            Some(absolute) => absolute.into(),
            None => format!("{}{target}", folder_of(source)),
        };
        self.inspect(&list, |root| {
            let targets =
                root.children().filter(is_of_kind).filter_map(|it| it.attribute("Target"));
            targets.map(resolved).collect()
        })
    }

    /// The relationship's id is the file's name, and the file lies beside `source`.
    pub fn attach(
        &mut self,
        source: &str,
        kind: &str,
        (file, media_type): (&str, &str),
        bytes: impl Into<Vec<u8>>,
    ) -> Result<String, String> {
        let (part, list) = (format!("{}{file}", folder_of(source)), relationships_of(source));
        if self.0.insert(part.clone(), bytes.into()).is_none() {
            let entry = format!(r#"<Override PartName="/{part}" ContentType="{media_type}"/>"#);
            self.edit(TYPES, |root| Ok(vec![appended(root, entry)]))?;
        }
        self.0.entry(list.clone()).or_insert_with(|| NO_RELATIONSHIPS.into());
        let entry =
            format!(r#"<Relationship Id="{file}" Type="{RELATIONSHIPS}/{kind}" Target="{file}"/>"#);
        self.edit(&list, |root| {
            let is_new = root.children().all(|it| it.attribute("Id") != Some(file));
            Ok(is_new.then(|| appended(root, entry)).into_iter().collect())
        })?;
        Ok(part)
    }

    /// A `.dotx` differs from a `.docx` in one word.
    pub fn make_document(&mut self) -> Result<(), String> {
        let types = String::from_utf8_lossy(self.0.get(TYPES).ok_or_else(no_docx)?);
        if types.contains("macroEnabled") {
            return Err("it can hold macros. Save it from Word as a Word Document (.docx)".into());
        }
        let types = types.replace("template.main+xml", "document.main+xml");
        self.0.insert(TYPES.into(), types.into());
        Ok(())
    }
}

pub(super) fn no_docx() -> String {
    "it is no DOCX file. Save it from Word as a Word Document (.docx), with no password".into()
}

fn folder_of(part: &str) -> &str {
    &part[..part.rfind('/').map_or(0, |at| at + 1)]
}

fn relationships_of(part: &str) -> String {
    let (folder, name) = part.split_at(folder_of(part).len());
    format!("{folder}_rels/{name}.rels")
}

pub(super) fn is(node: &Node, name: &str) -> bool {
    node.has_tag_name((WORD, name))
}

pub(super) fn child<'a, 'b>(node: Node<'a, 'b>, name: &str) -> Option<Node<'a, 'b>> {
    node.children().find(|it| is(it, name))
}

pub(super) fn source<'a>(node: Node<'_, 'a>) -> &'a str {
    &node.document().input_text()[node.range()]
}

pub(super) fn before(node: Node, xml: String) -> Splice {
    (node.range().start..node.range().start, xml)
}

/// Adds to an element's children, also where it closes itself.
pub(super) fn appended(node: Node, xml: String) -> Splice {
    let (text, Range { start, end }) = (source(node), node.range());
    if text.ends_with("/>") {
        let name = text[1..].split([' ', '/', '\t', '\r', '\n']).next().unwrap_or_default();
        return (end - 2..end, format!(">{xml}</{name}>"));
    }
    let at = start + text.rfind("</").unwrap_or_default();
    (at..at, xml)
}
