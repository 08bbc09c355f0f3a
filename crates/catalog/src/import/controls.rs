//! Reads the main sheet's rows into controls and mappings, and notes what is amiss in them.

use std::collections::{BTreeMap, BTreeSet};

use attesta_domain::catalog::Control;

use super::{ImportError, annexes::Annexes, entries, layout::Layout, workbook::Row};
use crate::{
    ids::{self, some_of},
    packed::{Column, Packed, Packer},
};

pub struct Controls {
    sheet: String,
    annexes: Annexes,
    packer: Packer,
    rows: BTreeMap<String, u32>,
    /// The first spelling of the domain's name for each id prefix.
    domains: BTreeMap<String, String>,
    odd_weights: Vec<String>,
    unknown_evidence: Vec<String>,
}

impl Controls {
    pub fn new(sheet: &str, annexes: Annexes) -> Self {
        Self {
            sheet: sheet.into(),
            annexes,
            packer: Packer::default(),
            rows: BTreeMap::new(),
            domains: BTreeMap::new(),
            odd_weights: Vec::new(),
            unknown_evidence: Vec::new(),
        }
    }

    pub fn add(&mut self, layout: &Layout, row: &Row) -> Result<(), ImportError> {
        let Some(id) = self.new_id(layout, row)? else { return Ok(()) };
        let control = self.control(id, layout, row);
        let position = self.packer.add_control(&control);
        self.packer.packed.columns.resize_with(layout.frameworks.len(), Column::default);
        for (cell, text) in row.cells() {
            if let Ok(column) = layout.frameworks.binary_search_by_key(&cell, |&(at, _)| at) {
                for requirement in entries(text) {
                    self.packer.link(column, position, requirement);
                }
            }
        }
        Ok(())
    }

    /// Nothing for a row that holds no control, such as a note below the table.
    fn new_id(&mut self, layout: &Layout, row: &Row) -> Result<Option<String>, ImportError> {
        let id = row.text(layout.id).to_uppercase();
        let problem = if id.is_empty() {
            if row.text(layout.description).is_empty() {
                return Ok(None);
            }
            "describes a control and has no `SCF #`".into()
        } else if !id.contains('-') || id.contains(char::is_whitespace) {
            format!("has `{}` as its `SCF #`, which is no id like `GOV-01`", ids::one_line(&id))
        } else if let Some(earlier) = self.rows.insert(id.clone(), row.number) {
            format!("repeats the control {id} of row {earlier}")
        } else {
            return Ok(Some(id));
        };
        Err(ImportError::BadRow { sheet: self.sheet.clone(), row: row.number, problem })
    }

    fn control(&mut self, id: String, layout: &Layout, row: &Row) -> Control {
        let description = row.text(layout.description);
        let deprecated = description.to_lowercase().starts_with("[deprecated");
        let prefix = id.split('-').next().unwrap_or_default();
        let spelling = || ids::one_line(row.text(layout.domain));
        let domain = self.domains.entry(prefix.into()).or_insert_with(spelling).clone();
        let methods: Vec<_> = layout.methods.iter().map(|&column| row.text(column)).collect();
        let legacy_ids = entries(row.text(layout.legacy)).into_iter().map(str::to_uppercase);
        Control {
            title: ids::one_line(row.text(layout.title)),
            domain,
            description: description.into(),
            question: row.text(layout.question).into(),
            methods: entries(&methods.join("\n")).join("\n"),
            weight: self.weight(&id, row.text(layout.weight), deprecated),
            deprecated,
            maturity_criteria: layout.maturity.iter().map(|&at| row.text(at).into()).collect(),
            objectives: self.annexes.objectives.remove(&id).unwrap_or_default(),
            evidence_requests: self.evidence_requests(&id, row.text(layout.evidence)),
            legacy_ids: legacy_ids.filter(|legacy| legacy != "NONE").collect(),
            id,
        }
    }

    /// A deprecated control may weigh 0, as it is never assessed.
    fn weight(&mut self, id: &str, text: &str, deprecated: bool) -> u8 {
        const MIDDLE: u8 = 5;
        match text.parse() {
            Ok(weight @ 1..=10) => weight,
            _ if deprecated => 0,
            written => {
                self.odd_weights.push(id.into());
                written.map_or(MIDDLE, |weight: u8| weight.clamp(1, 10))
            }
        }
    }

    /// Both sheets link controls to evidence, and each has links that the other lacks.
    fn evidence_requests(&mut self, id: &str, cell: &str) -> Vec<String> {
        let (mut known, unknown): (Vec<_>, Vec<_>) = (entries(cell).into_iter())
            .map(str::to_uppercase)
            .partition(|request| self.annexes.evidence_ids.contains(request));
        self.unknown_evidence.extend(unknown.iter().map(|request| format!("{request} at {id}")));
        known.extend(self.annexes.evidence_requests.remove(id).unwrap_or_default());
        ids::sorted(known)
    }

    pub fn finish(self, layout: Layout) -> Result<Packed, ImportError> {
        let mut packed = self.packer.packed;
        if packed.controls.is_empty() {
            return Err(ImportError::NoControls(self.sheet));
        }
        for (column, (_, header)) in packed.columns.iter_mut().zip(layout.frameworks) {
            column.header = header;
        }
        let Annexes { evidence_items, evidence_requests, objectives, unread, .. } = self.annexes;
        packed.evidence_items = evidence_items;

        let deprecated = packed.controls.iter().filter(|control| control.deprecated);
        let findings = [
            ("Sheets left unread for lack of a column", unread),
            ("Deprecated, so left out of frameworks", deprecated.map(|c| c.id.clone()).collect()),
            ("Weight not from 1 to 10, so read as the nearest, or else as 5", self.odd_weights),
            ("Evidence requests that the workbook does not list, ignored", self.unknown_evidence),
            (
                "Controls that other sheets name and the main sheet lacks, ignored",
                ids::sorted(evidence_requests.into_keys().chain(objectives.into_keys())),
            ),
            (
                "Ids such as 5.10 appear to be stored as 5.1, so both rows are flagged, in",
                collapsed_columns(&packed),
            ),
        ];
        let findings = findings.into_iter().filter(|(_, names)| !names.is_empty());
        packed.warnings =
            findings.map(|(what, all)| format!("{what}: {}.", some_of(&all))).collect();
        if layout.maturity.is_empty() {
            packed.warnings.push("The workbook has no maturity criteria for levels 0 to 5.".into());
        }
        if layout.legacy.is_some() {
            packed.warnings.push(
                "This version renumbers controls, so an id may name another control than it did \
                 before. Each control keeps its earlier ids."
                    .into(),
            );
        }
        Ok(packed)
    }
}

fn collapsed_columns(packed: &Packed) -> Vec<String> {
    let collapsed = packed.columns.iter().filter(|column| {
        let mapped: BTreeSet<_> =
            column.links.iter().map(|link| packed.lines.get(link.requirement)).collect();
        !ids::collapsed_pairs(&mapped, |_| false).is_empty()
    });
    collapsed.map(|column| column.header.clone()).collect()
}
