//! What a requirement's controls indicate to the edit that concludes it. One command may judge the
//! controls and conclude the requirement, so its own judgements count.

use std::{borrow::Cow, collections::HashMap};

use super::{Edit, vetting::Entry};
use crate::{
    artifact::{Artifact, Body, Gaps},
    row::{Findings, Row},
};

pub(super) fn apply(draft: &Artifact, entries: &mut [Entry]) {
    let edits = || entries.iter().flatten().map(|(_, edit)| edit);
    if !edits().any(|edit| edit.adopt || edit.framework.is_some()) {
        return;
    }
    let of_controls = edits().filter(|edit| edit.framework.is_none());
    let gaps =
        Gaps::of(draft).map(|gaps| judged(gaps, of_controls.map(|it| (&*it.id, it)).collect()));
    let findings = Findings::new(gaps.as_deref());
    for entry in entries {
        let Ok((row, edit)) = entry else { continue };
        match indicated(*row, std::mem::take(edit), &findings) {
            Ok(indicated) => *edit = indicated,
            Err(fault) => *entry = Err(format!("{}: {fault}", row.key())),
        }
    }
}

fn judged<'a>(gaps: &'a Gaps, edits: HashMap<&str, &Edit>) -> Cow<'a, Gaps> {
    if edits.is_empty() {
        return Cow::Borrowed(gaps);
    }
    let mut gaps = gaps.clone();
    for row in &mut gaps.controls {
        let Some(mut edit) = edits.get(&*row.id).copied().cloned() else { continue };
        row.interpret(&mut edit);
        match edit.withdraw {
            true => row.status = row.proposed.unwrap_or(row.status),
            false => row.conclude(&edit),
        }
    }
    gaps.indicate();
    Cow::Owned(gaps)
}

fn indicated(row: &dyn Row, edit: Edit, findings: &Findings) -> Result<Edit, &'static str> {
    let requirement = findings.requirement(&row.key());
    let edit = Edit { by_controls: requirement.and_then(|it| it.by_controls), ..edit };
    match requirement {
        _ if !edit.adopt || row.locked().is_some() => Ok(edit),
        _ if edit.values.contains_key("status") || edit.confirm || edit.withdraw => {
            Err("an indication is adopted as it is, so leave the status out")
        }
        Some(requirement) => requirement.adopted(edit, findings),
        None => Err("only a requirement with mapped controls has an indication to adopt"),
    }
}
