//! The catalog, and the look-ups that need no alias.

use std::{
    collections::{BTreeSet, HashMap},
    sync::OnceLock,
};

use attesta_domain::{
    Hash,
    catalog::{CatalogRef, Control, EvidenceItem},
};
use serde::Serialize;

use crate::{
    ids,
    packed::{DecodeError, Packed},
    sample,
};

#[derive(Clone, Debug)]
pub struct Catalog {
    pub(crate) packed: Packed,
    hash: Hash,
    /// Unpacked on first use, which most look-ups of a framework never come to.
    controls: OnceLock<Vec<Control>>,
    /// Those that were asked for by id before anybody needed them all.
    singles: Vec<OnceLock<Box<Control>>>,
    /// By id in upper case.
    positions: OnceLock<HashMap<String, usize>>,
}

/// Counts are of the workbook as it stands, deprecated controls included.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Summary {
    pub version: String,
    /// What a reader calls it.
    pub name: String,
    pub hash: Hash,
    pub sample: bool,
    pub controls: usize,
    pub deprecated: usize,
    pub domains: usize,
    /// Framework columns.
    pub frameworks: usize,
    /// Triples of framework, requirement and control.
    pub mappings: usize,
    pub objectives: usize,
    pub evidence_requests: usize,
    pub warnings: Vec<String>,
}

impl Catalog {
    pub(crate) fn new(packed: Packed) -> Self {
        let hash = packed.hash();
        Self::with_hash(packed, hash)
    }

    fn with_hash(packed: Packed, hash: Hash) -> Self {
        let singles = vec![OnceLock::new(); packed.controls.len()];
        Self { packed, hash, controls: OnceLock::new(), singles, positions: OnceLock::new() }
    }

    pub fn to_bytes(&self) -> Vec<u8> {
        self.packed.encode(self.hash)
    }

    /// Reads what [`Self::to_bytes`] wrote, and checks it against its hash.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, DecodeError> {
        let (packed, hash) = Packed::decode(bytes)?;
        Ok(Self::with_hash(packed, hash))
    }

    pub fn reference(&self) -> CatalogRef {
        let version = self.packed.version.clone();
        CatalogRef { sample: version == sample::VERSION, version, hash: self.hash }
    }

    pub fn summary(&self) -> Summary {
        let reference = self.reference();
        let (name, CatalogRef { version, hash, sample }) = (reference.name(), reference);
        let controls = self.controls();
        Summary {
            version,
            name,
            hash,
            sample,
            controls: controls.len(),
            deprecated: controls.iter().filter(|control| control.deprecated).count(),
            domains: controls.iter().map(|control| &control.domain).collect::<BTreeSet<_>>().len(),
            frameworks: self.packed.columns.len(),
            mappings: self.packed.columns.iter().map(|column| column.links.len()).sum(),
            objectives: controls.iter().map(|control| control.objectives.len()).sum(),
            evidence_requests: self.evidence_items().len(),
            warnings: self.packed.warnings.clone(),
        }
    }

    /// In the workbook's order, deprecated ones included.
    pub fn controls(&self) -> &[Control] {
        let Packed { controls, lines, .. } = &self.packed;
        self.controls.get_or_init(|| controls.iter().map(|packed| packed.unpack(lines)).collect())
    }

    pub fn control(&self, id: &str) -> Option<&Control> {
        let at = self.position(id)?;
        let unpack = || Box::new(self.packed.controls[at].unpack(&self.packed.lines));
        Some(
            self.controls
                .get()
                .map_or_else(|| &**self.singles[at].get_or_init(unpack), |all| &all[at]),
        )
    }

    pub fn evidence_items(&self) -> &[EvidenceItem] {
        &self.packed.evidence_items
    }

    pub fn evidence_item(&self, id: &str) -> Option<&EvidenceItem> {
        self.evidence_items().iter().find(|item| item.id.eq_ignore_ascii_case(id.trim()))
    }

    /// Each column that maps the control, with its requirements. A deprecated control has none.
    pub fn mappings_of(&self, control_id: &str) -> Vec<(String, Vec<String>)> {
        let Packed { controls, columns, lines, .. } = &self.packed;
        let Some(control) = self.position(control_id).filter(|&at| !controls[at].deprecated) else {
            return Vec::new();
        };
        let mappings = columns.iter().filter_map(|column| {
            let links = column.links.iter().filter(|link| link.control as usize == control);
            let requirements = ids::sorted(links.map(|link| lines.get(link.requirement).into()));
            (!requirements.is_empty()).then(|| (column.header.clone(), requirements))
        });
        mappings.collect()
    }

    fn position(&self, id: &str) -> Option<usize> {
        let positions = self.positions.get_or_init(|| {
            // Backwards, so that the first of two namesakes stays.
            let controls = self.packed.controls.iter().enumerate().rev();
            controls.map(|(at, control)| (control.id.to_ascii_uppercase(), at)).collect()
        });
        positions.get(&id.trim().to_ascii_uppercase()).copied()
    }
}
