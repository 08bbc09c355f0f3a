//! Whether edits make sense against the draft that they revise.

use std::collections::{HashMap, HashSet};

use super::*;
use crate::{
    Refusal,
    artifact::{Artifact, GapRow, Gaps, HIGHEST_LEVEL, PoamItem, Shows},
};

impl Edits {
    /// The edits with each id in the draft's own spelling, or what is wrong with the first bad row.
    /// A maturity level is held against the evidence in `gaps`.
    pub fn checked(
        mut self,
        draft: &Artifact,
        gaps: Option<&Gaps>,
        today: NaiveDate,
    ) -> Result<Self, Refusal> {
        if self.ids().is_empty() {
            return Err(Refusal::InvalidRow("there are no changed rows".into()));
        }
        let mut rows = Finder::new(draft, &self);
        let none = &mut None;
        match (&mut self, draft) {
            (Self::Documents(edits), Artifact::Documents(body)) => {
                let ids: HashMap<_, _> =
                    body.documents.iter().map(|it| (&it.name, it.id)).collect();
                each(edits, |edit| {
                    edit.id = ids.get(&edit.id).map_or(edit.id.clone(), ToString::to_string);
                    rows.find(none, &mut edit.id, &edit.reason).map(drop)
                })
            }
            (Self::Soa(edits), Artifact::Soa(_)) => each(edits, |edit| {
                rows.find(&mut edit.framework, &mut edit.id, &edit.reason).map(drop)
            }),
            (Self::Gaps(edits), Artifact::Gaps(body)) => each(edits, |edit| {
                let index = rows.find(&mut edit.framework, &mut edit.id, &edit.reason)?;
                edit.check(body, index).map_err(|fault| format!("{}: {fault}", edit.id))
            }),
            (Self::Maturity(edits), Artifact::Maturity(_)) => {
                let findings = gaps.iter().flat_map(|gaps| &gaps.controls);
                let findings: HashMap<_, _> = findings.map(|row| (&row.id, row)).collect();
                each(edits, |edit| {
                    rows.find(none, &mut edit.id, &edit.reason)?;
                    let finding = findings.get(&edit.id).copied();
                    edit.check(finding).map_err(|fault| format!("{}: {fault}", edit.id))
                })
            }
            (Self::Poam(edits), Artifact::Poam(body)) => each(edits, |edit| {
                let item = &body.items[rows.find(none, &mut edit.id, &edit.reason)?];
                edit.check(item, today).map_err(|fault| format!("{}: {fault}", edit.id))
            }),
            (Self::Report(edits), Artifact::Report(_)) => {
                each(edits, |edit| rows.find(none, &mut edit.id, &edit.reason).map(drop))
            }
            _ => Err(Refusal::NoDraft(self.kind())),
        }?;
        Ok(self)
    }
}

fn each<T>(
    edits: &mut [T],
    mut check: impl FnMut(&mut T) -> Result<(), String>,
) -> Result<(), Refusal> {
    edits.iter_mut().zip(1..).try_for_each(|(edit, number)| {
        check(edit).map_err(|fault| Refusal::InvalidRow(format!("edit {number}, {fault}")))
    })
}

type Key = (Option<String>, String);

/// Finds the row that an edit means, whatever the letter case.
struct Finder {
    by_id: HashMap<String, Vec<(Key, usize)>>,
    taken: HashSet<Key>,
}

impl Finder {
    fn new(draft: &Artifact, edits: &Edits) -> Self {
        // A reviewer's decision names one row of thousands. A document may go by its name.
        let only = match edits.ids()[..] {
            [id] if id.is_ascii() && !matches!(edits, Edits::Documents(_)) => Some(id.trim()),
            _ => None,
        };
        let may_be_meant =
            |id: &str| only.is_none_or(|it| !id.is_ascii() || id.eq_ignore_ascii_case(it));
        let mut by_id = HashMap::<_, Vec<_>>::new();
        for (key, index) in draft.row_index(may_be_meant) {
            by_id.entry(key.1.to_lowercase()).or_default().push((key, index));
        }
        by_id.values_mut().for_each(|rows| rows.sort());
        Self { by_id, taken: HashSet::new() }
    }

    fn find(
        &mut self,
        framework: &mut Option<String>,
        id: &mut String,
        reason: &str,
    ) -> Result<usize, String> {
        let rows = self.by_id.get(&id.trim().to_lowercase()).map_or(&[][..], Vec::as_slice);
        let fits = |((theirs, _), _): &&(Key, usize)| match (&framework, theirs) {
            (Some(ours), Some(theirs)) => ours.trim().eq_ignore_ascii_case(theirs),
            _ => true,
        };
        let (key, index) = match rows.iter().filter(fits).collect::<Vec<_>>()[..] {
            [row] => row,
            // A control comes first, and goes before a requirement that shares its id.
            [row @ ((None, _), _), ..] if framework.is_none() => row,
            [((None, _), _), row] => row,
            [] => {
                let way_on = "show the artifact for its ids";
                return Err(format!("{}: the draft has no such row; {way_on}", shown(id)));
            }
            _ => return Err(format!("{id}: several frameworks have it, so give `framework`")),
        };
        (*framework, *id) = key.clone();
        if reason.trim().is_empty() {
            return Err(format!("{id}: a decision needs a reason"));
        }
        if !self.taken.insert(key.clone()) {
            return Err(format!("{id}: it is edited twice, so keep one of the two"));
        }
        Ok(*index)
    }
}

/// What was typed in place of an id may be a file's name or prose, which a refusal must not keep.
fn shown(id: &str) -> &str {
    let is_file = id.rsplit_once('.').is_some_and(|(_, end)| {
        end.len() > 1 && end.chars().all(|letter| letter.is_ascii_lowercase())
    });
    if id.len() > 32 || is_file || id.trim().contains(' ') { "its id" } else { id }
}

impl GapEdit {
    fn check(&self, gaps: &Gaps, index: usize) -> Result<(), &'static str> {
        let requirement = self.framework.as_ref().map(|_| &gaps.requirements[index]);
        if requirement.is_some_and(|row| !row.controls.is_empty()) {
            return Err("a requirement follows from its controls, so decide those");
        }
        if requirement.map_or_else(|| gaps.controls[index].excluded, |row| row.excluded) {
            return Err("the SoA excludes it, so revise the SoA to bring it back");
        }
        match self.status {
            None if requirement.is_some() => Err("it needs a `status`"),
            Some(Status::Inherited) if is_blank(&self.provider) => {
                Err("`inherited` needs the `provider` that operates the control")
            }
            _ => Ok(()),
        }
    }
}

impl MaturityEdit {
    /// A person may have seen operation that no document shows, but must have noted it in the gaps.
    fn check(&self, finding: Option<&GapRow>) -> Result<(), &'static str> {
        if self.level.max(self.target) > Some(HIGHEST_LEVEL) {
            return Err("levels run from 0 to 5");
        }
        let beyond_policy = |row: &GapRow| {
            let operates = row.citations.iter().any(|cited| cited.shows == Shows::Operation);
            operates || row.decision.is_some() || !row.notes.is_empty()
        };
        if self.level > Some(2) && !finding.is_some_and(beyond_policy) {
            return Err("policy alone supports level 2 at most, so cite a record or note what \
                        you saw in the gap analysis first");
        }
        Ok(())
    }
}

impl PoamEdit {
    fn check(&self, item: &PoamItem, today: NaiveDate) -> Result<(), &'static str> {
        let status = self.status.unwrap_or(item.status);
        let expires = self.expires.or(item.acceptance.as_ref().map(|risk| risk.expires));
        if self.owner.is_some() && is_blank(&self.owner) {
            return Err("an item needs an owner");
        }
        match status {
            ItemStatus::RiskAccepted if expires.is_none_or(|day| day < today) => {
                Err("an accepted risk needs `expires`, a day that has not passed")
            }
            ItemStatus::Closed if is_blank(&self.evidence) && item.closing_evidence.is_none() => {
                Err("closing an item needs `evidence` that it was done")
            }
            _ => Ok(()),
        }
    }
}

fn is_blank(text: &Option<String>) -> bool {
    text.as_ref().is_none_or(|text| text.trim().is_empty())
}
