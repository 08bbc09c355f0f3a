//! The sheets that add to the controls: evidence requests and assessment objectives.

use std::collections::{BTreeMap, BTreeSet};

use attesta_domain::catalog::EvidenceItem;

use super::{
    ImportError, entries,
    workbook::{Headers, Workbook},
};
use crate::ids;

#[derive(Default)]
pub struct Annexes {
    pub evidence_items: Vec<EvidenceItem>,
    pub evidence_ids: BTreeSet<String>,
    /// Both by control id.
    pub evidence_requests: BTreeMap<String, Vec<String>>,
    pub objectives: BTreeMap<String, Vec<String>>,
    pub unread: Vec<String>,
}

impl Annexes {
    pub fn read(workbook: &mut Workbook) -> Result<Self, ImportError> {
        let mut annexes = Self::default();
        if let Some(sheet) = sheet_starting(workbook, "evidence request list") {
            let read = annexes.read_evidence(workbook, &sheet);
            annexes.go_on_without(read)?;
        }
        if let Some(sheet) = sheet_starting(workbook, "assessment objectives") {
            let read = annexes.read_objectives(workbook, &sheet);
            annexes.go_on_without(read)?;
        }
        Ok(annexes)
    }

    /// Older workbooks do without these sheets, so a new layout of one need not stop the import.
    fn go_on_without(&mut self, read: Result<(), ImportError>) -> Result<(), ImportError> {
        let Err(ImportError::MissingColumn { sheet, column }) = read else { return read };
        self.unread.push(format!("`{sheet}` has no `{column}`"));
        Ok(())
    }

    fn read_evidence(&mut self, workbook: &mut Workbook, sheet: &str) -> Result<(), ImportError> {
        const ID: &str = "ERL #";
        let layout = |headers: &Headers| {
            let rest = ["Area of Focus", "Artifact Description", "SCF Control Mappings"];
            let title = headers.required("Documentation Artifact")?;
            Ok((headers.required(ID)?, title, rest.map(|name| headers.named(name))))
        };
        workbook.table(sheet, ID, layout, |&(id, title, [area, description, controls]), row| {
            let id = row.text(id).to_uppercase();
            if id.is_empty() {
                return Ok(());
            }
            for control in entries(row.text(controls)) {
                self.evidence_requests.entry(control.to_uppercase()).or_default().push(id.clone());
            }
            if self.evidence_ids.insert(id.clone()) {
                self.evidence_items.push(EvidenceItem {
                    id,
                    area: ids::one_line(row.text(area)),
                    title: ids::one_line(row.text(title)),
                    description: ids::one_line(row.text(description)),
                });
            }
            Ok(())
        })?;
        Ok(())
    }

    /// Goes by the control's own column, as some objectives' ids start with another control's.
    fn read_objectives(&mut self, workbook: &mut Workbook, sheet: &str) -> Result<(), ImportError> {
        const CONTROL: &str = "SCF #";
        let layout = |headers: &Headers| {
            let text = headers.find(|header| {
                header.starts_with("scf assessment objective") && !header.ends_with("origin(s)")
            });
            let text = text.ok_or_else(|| headers.missing("SCF Assessment Objective (AO)"))?;
            Ok((headers.required(CONTROL)?, text))
        };
        workbook.table(sheet, CONTROL, layout, |&(control, text), row| {
            let (control, text) = (row.text(control), row.text(text));
            if !control.is_empty() && !text.is_empty() {
                self.objectives.entry(control.to_uppercase()).or_default().push(text.into());
            }
            Ok(())
        })?;
        Ok(())
    }
}

fn sheet_starting(workbook: &Workbook, start: &str) -> Option<String> {
    let mut sheets = workbook.sheets().into_iter();
    sheets.find(|sheet| ids::one_line(sheet).to_lowercase().starts_with(start))
}
