//! Laying edits over a proposal.

use std::collections::{HashMap, HashSet};

use super::*;
use crate::artifact::{Artifact, Decision, GapRow, Gaps, PoamItem, RiskAcceptance};

impl Artifact {
    /// Applies revisions that [`Edits::checked`] passed, oldest first. An edit whose row a rerun
    /// has dropped waits, unused, for the row to come back.
    pub fn revise<'a>(&mut self, revisions: impl IntoIterator<Item = &'a Revision>) {
        let revisions: Vec<_> = revisions.into_iter().collect();
        let edited: HashSet<_> = revisions.iter().flat_map(|it| it.edits.ids()).collect();
        let rows = self.row_index(|id| edited.contains(id));
        for Revision { by, at, bulk, edits } in revisions {
            let decision = |reason: &str| Decision {
                by: by.clone(),
                at: *at,
                reason: reason.into(),
                bulk: *bulk,
            };
            self.lay_over(edits, &rows, decision);
        }
        match self {
            Self::Gaps(gaps) => gaps.rescore(),
            Self::Maturity(maturity) => maturity.summarise(),
            _ => {}
        }
    }

    fn lay_over(&mut self, edits: &Edits, rows: &Rows, decision: impl Fn(&str) -> Decision) {
        let at = |id: &str| rows.get(&(None, id.to_owned())).copied();
        let within = |framework: &Option<String>, id: &str| {
            rows.get(&(framework.clone(), id.to_owned())).copied()
        };
        match (self, edits) {
            (Self::Documents(body), Edits::Documents(edits)) => {
                for (index, edit) in edits.iter().filter_map(|it| Some((at(&it.id)?, it))) {
                    let row = &mut body.documents[index];
                    (row.kind, row.date) = (edit.kind.or(row.kind), edit.date.or(row.date));
                    row.decision = Some(decision(&edit.reason));
                }
            }
            (Self::Soa(body), Edits::Soa(edits)) => {
                for edit in edits {
                    let Some(index) = within(&edit.framework, &edit.id) else { continue };
                    let row = &mut body.requirements[index];
                    row.proposed.get_or_insert(row.applicability);
                    row.applicability = edit.applicability.unwrap_or(row.applicability);
                    row.justification.clone_from(&edit.reason);
                    row.decision = Some(decision(&edit.reason));
                }
            }
            (Self::Gaps(body), Edits::Gaps(edits)) => {
                for edit in edits {
                    let Some(index) = within(&edit.framework, &edit.id) else { continue };
                    match edit.framework {
                        None => body.controls[index].decide(edit, decision(&edit.reason)),
                        Some(_) => body.decide_requirement(index, edit, decision(&edit.reason)),
                    }
                }
            }
            (Self::Maturity(body), Edits::Maturity(edits)) => {
                for (index, edit) in edits.iter().filter_map(|it| Some((at(&it.id)?, it))) {
                    let row = &mut body.controls[index];
                    if row.decision.replace(decision(&edit.reason)).is_none() {
                        row.proposed = row.level;
                    }
                    row.level = edit.level.or(row.level);
                    if let Some(target) = edit.target.filter(|target| *target != row.target) {
                        // The criteria described the earlier target.
                        (row.target, row.criteria) = (target, String::new());
                    }
                }
            }
            (Self::Poam(body), Edits::Poam(edits)) => {
                for (index, edit) in edits.iter().filter_map(|it| Some((at(&it.id)?, it))) {
                    body.items[index].amend(edit, decision(&edit.reason));
                }
            }
            (Self::Report(body), Edits::Report(edits)) => {
                for (index, edit) in edits.iter().filter_map(|it| Some((at(&it.id)?, it))) {
                    body.sections[index].text.clone_from(&edit.text);
                    body.sections[index].decision = Some(decision(&edit.reason));
                }
            }
            _ => {}
        }
    }

    /// Each `wanted` editable row's place in its list, by its framework, if it has one, and its id.
    pub(super) fn row_index(&self, wanted: impl Fn(&str) -> bool) -> Rows {
        let mut index = Rows::new();
        let mut add = |rows: &mut dyn Iterator<Item = (Option<&String>, &str)>| {
            let rows = rows.zip(0..).filter(|((_, id), _)| wanted(id));
            index.extend(rows.map(|((framework, id), at)| ((framework.cloned(), id.into()), at)));
        };
        match self {
            Self::Documents(body) => {
                let ids: Vec<_> = body.documents.iter().map(|row| row.id.to_string()).collect();
                add(&mut ids.iter().map(|id| (None, &**id)));
            }
            Self::Soa(body) => {
                add(&mut body.requirements.iter().map(|it| (Some(&it.framework), &*it.id)))
            }
            Self::Gaps(body) => {
                add(&mut body.controls.iter().map(|row| (None, &*row.id)));
                add(&mut body.requirements.iter().map(|it| (Some(&it.framework), &*it.id)));
            }
            Self::Maturity(body) => add(&mut body.controls.iter().map(|row| (None, &*row.id))),
            Self::Poam(body) => add(&mut body.items.iter().map(|row| (None, &*row.id))),
            Self::Report(body) => add(&mut body.sections.iter().map(|row| (None, &*row.id))),
            Self::Coverage(_) | Self::Mappings(_) | Self::Evidence(_) => {}
        }
        index
    }
}

pub(super) type Rows = HashMap<(Option<String>, String), usize>;

impl GapRow {
    fn decide(&mut self, edit: &GapEdit, decision: Decision) {
        // The SoA outranks a decision that was made before the exclusion.
        if self.excluded {
            return;
        }
        for citation in &edit.citations {
            if !self.citations.contains(citation) {
                self.citations.push(citation.clone());
            }
        }
        match edit.status {
            Some(status) => {
                self.proposed.get_or_insert(self.status);
                self.status = status;
                self.provider = edit.provider.clone().filter(|_| status == Status::Inherited);
                self.decision = Some(decision);
            }
            None => self.notes.push(decision),
        }
        if self.status == Status::NotEvidenced
            && self.decision.is_none()
            && !self.citations.is_empty()
        {
            self.status = Status::RequiresValidation;
        }
    }
}

impl Gaps {
    fn decide_requirement(&mut self, index: usize, edit: &GapEdit, decision: Decision) {
        let row = &mut self.requirements[index];
        if let Some(status) = edit.status.filter(|_| row.controls.is_empty() && !row.excluded) {
            (row.status, row.decision) = (status, Some(decision));
        }
    }
}

impl PoamItem {
    fn amend(&mut self, edit: &PoamEdit, decision: Decision) {
        if let Some(action) = &edit.action {
            self.action.clone_from(action);
        }
        if let Some(owner) = &edit.owner {
            self.owner.clone_from(owner);
        }
        self.severity = edit.severity.unwrap_or(self.severity);
        self.due = edit.due.unwrap_or(self.due);
        for milestone in &mut self.milestones {
            milestone.due = milestone.due.min(self.due);
        }
        self.status = edit.status.unwrap_or(self.status);
        let accepted = edit.expires.map(|expires| RiskAcceptance {
            owner: self.owner.clone(),
            reason: edit.reason.clone(),
            expires,
        });
        self.acceptance =
            accepted.or(self.acceptance.take()).filter(|_| self.status == ItemStatus::RiskAccepted);
        self.closing_evidence = (edit.evidence.clone().or(self.closing_evidence.take()))
            .filter(|_| self.status == ItemStatus::Closed);
        self.decision = Some(decision);
    }
}
