//! The stored form. Each distinct line of text stands once, since maturity criteria repeat whole
//! paragraphs across controls and every look-up has to load and hash all of this.

use std::collections::{BTreeMap, HashMap};

use attesta_domain::{
    Hash,
    catalog::{Control, EvidenceItem, Guide},
    scope::Facet,
};
use serde::{Deserialize, Serialize};

const MAGIC: &[u8] = b"attesta-catalog\n";
/// Postcard writes no field names, so any change to the types below needs a new number.
const FORMAT: u8 = 1;
/// Format 1 followed by the guides, as JSON. A catalog with none keeps format 1, and its hash.
const WITH_GUIDES: u8 = 2;

#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum DecodeError {
    #[error("the stored catalog is damaged; import its file again")]
    Damaged,
    #[error(
        "the stored catalog has format {0}, and this version of Attesta reads up to \
         {WITH_GUIDES}; use the version that stored it, or import its file again"
    )]
    OtherFormat(u8),
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Packed {
    pub version: String,
    pub warnings: Vec<String>,
    pub lines: Lines,
    pub controls: Vec<PackedControl>,
    pub evidence_items: Vec<EvidenceItem>,
    pub columns: Vec<Column>,
    /// By id, for the controls that are requirements too.
    #[serde(skip)]
    pub guides: BTreeMap<String, Guide>,
}

/// One framework's mappings, as the workbook has them.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Column {
    pub header: String,
    /// In the order of the controls.
    pub links: Vec<Link>,
    /// A workbook has none of the following. Other catalogs describe their own frameworks.
    pub name: Option<String>,
    pub titles: BTreeMap<String, String>,
    pub presupposes: BTreeMap<Facet, Vec<String>>,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Link {
    /// A position in [`Packed::controls`].
    pub control: u32,
    pub requirement: Line,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct PackedControl {
    pub id: String,
    pub deprecated: bool,
    weight: u8,
    title: Text,
    domain: Text,
    description: Text,
    question: Text,
    methods: Text,
    maturity_criteria: Vec<Text>,
    objectives: Vec<Text>,
    evidence_requests: Vec<Text>,
    legacy_ids: Vec<Text>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Line(u32);

type Text = Vec<Line>;

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Lines {
    text: String,
    spans: Vec<(u32, u32)>,
}

impl Lines {
    pub fn get(&self, line: Line) -> &str {
        let span = self.spans.get(line.0 as usize);
        span.and_then(|&(start, end)| self.text.get(start as usize..end as usize)).unwrap_or("")
    }

    fn join(&self, text: &Text) -> String {
        text.iter().map(|&line| self.get(line)).collect::<Vec<_>>().join("\n")
    }

    fn join_each(&self, texts: &[Text]) -> Vec<String> {
        texts.iter().map(|text| self.join(text)).collect()
    }
}

impl PackedControl {
    pub fn unpack(&self, lines: &Lines) -> Control {
        Control {
            id: self.id.clone(),
            title: lines.join(&self.title),
            domain: lines.join(&self.domain),
            description: lines.join(&self.description),
            question: lines.join(&self.question),
            methods: lines.join(&self.methods),
            weight: self.weight,
            deprecated: self.deprecated,
            maturity_criteria: lines.join_each(&self.maturity_criteria),
            objectives: lines.join_each(&self.objectives),
            evidence_requests: lines.join_each(&self.evidence_requests),
            legacy_ids: lines.join_each(&self.legacy_ids),
        }
    }
}

impl Packed {
    fn body(&self) -> Vec<u8> {
        let mut body = postcard::to_allocvec(self).expect("every sequence here knows its length");
        if !self.guides.is_empty() {
            body.extend(attesta_domain::canonical_json(&self.guides));
        }
        body
    }

    pub fn hash(&self) -> Hash {
        Hash::of(&self.body())
    }

    pub fn encode(&self, hash: Hash) -> Vec<u8> {
        let format = if self.guides.is_empty() { FORMAT } else { WITH_GUIDES };
        [MAGIC, &[format], &hash.0, &self.body()].concat()
    }

    pub fn decode(bytes: &[u8]) -> Result<(Self, Hash), DecodeError> {
        let rest = match bytes.strip_prefix(MAGIC).and_then(<[u8]>::split_first) {
            Some((&(FORMAT | WITH_GUIDES), rest)) => rest,
            Some((&other, _)) => return Err(DecodeError::OtherFormat(other)),
            None => return Err(DecodeError::Damaged),
        };
        let (&hash, body) = rest.split_first_chunk().ok_or(DecodeError::Damaged)?;
        if Hash::of(body) != Hash(hash) {
            return Err(DecodeError::Damaged);
        }
        let (mut packed, guides): (Self, _) =
            postcard::take_from_bytes(body).map_err(|_| DecodeError::Damaged)?;
        if !guides.is_empty() {
            packed.guides = serde_json::from_slice(guides).map_err(|_| DecodeError::Damaged)?;
        }
        Ok((packed, Hash(hash)))
    }
}

/// Fills a [`Packed`], one control at a time.
#[derive(Default)]
pub struct Packer {
    pub packed: Packed,
    known: HashMap<Box<str>, Line>,
}

impl Packer {
    /// Returns the position that links to this control use.
    pub fn add_control(&mut self, control: &Control) -> u32 {
        let packed = PackedControl {
            id: control.id.clone(),
            deprecated: control.deprecated,
            weight: control.weight,
            title: self.text(&control.title),
            domain: self.text(&control.domain),
            description: self.text(&control.description),
            question: self.text(&control.question),
            methods: self.text(&control.methods),
            maturity_criteria: self.texts(&control.maturity_criteria),
            objectives: self.texts(&control.objectives),
            evidence_requests: self.texts(&control.evidence_requests),
            legacy_ids: self.texts(&control.legacy_ids),
        };
        self.packed.controls.push(packed);
        self.packed.controls.len() as u32 - 1
    }

    pub fn link(&mut self, column: usize, control: u32, requirement: &str) {
        let requirement = self.line(requirement);
        self.packed.columns[column].links.push(Link { control, requirement });
    }

    fn texts(&mut self, texts: &[String]) -> Vec<Text> {
        texts.iter().map(|text| self.text(text)).collect()
    }

    /// Trims each line, as spreadsheet programs disagree on carriage returns.
    fn text(&mut self, text: &str) -> Text {
        text.trim().lines().map(|line| self.line(line.trim())).collect()
    }

    fn line(&mut self, line: &str) -> Line {
        if let Some(&known) = self.known.get(line) {
            return known;
        }
        let Lines { text, spans } = &mut self.packed.lines;
        let new = Line(spans.len() as u32);
        spans.push((text.len() as u32, (text.len() + line.len()) as u32));
        text.push_str(line);
        self.known.insert(line.into(), new);
        new
    }
}
