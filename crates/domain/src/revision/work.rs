//! What people's edits of one row add up to, whichever proposal it is then laid over.

use super::{Dating, Edit, Values};
use crate::{
    artifact::{ArtifactKind, Citation, Decision},
    row::{Ground, Previous, Row, Shift},
};

#[derive(Clone, Debug)]
pub struct Step {
    pub edit: Edit,
    pub decision: Decision,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Work {
    /// The decision, as the edits that made it. All were made on one basis.
    steps: Vec<Step>,
    /// How people have changed the quotes since the last of them.
    requoted: Vec<Requoted>,
    cited: Vec<Citation>,
    dropped: Vec<Citation>,
    notes: Vec<Decision>,
    progress: Vec<Step>,
    /// The last revision with which another edit can clash, and the last of all.
    decided_in: u32,
    edited_in: u32,
}

#[derive(Clone, Debug)]
struct Requoted {
    quote: Citation,
    added: bool,
    /// Whoever changes the quotes under their own decision has seen the two together.
    by_a_colleague: bool,
}

/// The part of that work which holds for the row as it is proposed now.
pub struct Laid<'a> {
    /// Empty when there is no decision, or it is stale.
    pub steps: &'a [Step],
    pub cited: Vec<Citation>,
    pub dropped: &'a [Citation],
    pub notes: &'a [Decision],
    /// What was done after the close.
    pub progress: &'a [Step],
}

impl Work {
    /// The number of the basis on which the decision was made.
    pub fn basis(&self) -> Option<u32> {
        self.steps.last().map(|step| step.edit.basis.unwrap_or(0))
    }

    fn holds_on(&self, basis: u32) -> bool {
        self.basis() == Some(basis) && !self.requoted.iter().any(|it| it.by_a_colleague)
    }

    pub fn cited(&self) -> &[Citation] {
        &self.cited
    }

    pub fn take_progress(&mut self, step: Step) {
        (self.decided_in, self.edited_in) = (step.decision.revision, step.decision.revision);
        self.progress.push(step);
    }

    pub fn take(&mut self, kind: ArtifactKind, step: Step) {
        let Step { edit, decision } = &step;
        self.edited_in = decision.revision;
        if edit.may_clash(kind) {
            self.decided_in = decision.revision;
        }
        self.notes.retain(|note| !edit.drop_notes.contains(&note.revision));
        self.notes.extend(edit.is_note(kind).then(|| decision.clone()));
        self.take_quotes(&step);
        if edit.withdraw || edit.decides(kind) {
            // Nothing of a stale decision may come back with an edit to one of its fields.
            if edit.withdraw || !self.holds_on(edit.basis.unwrap_or(0)) {
                self.steps.clear();
            }
            self.requoted.clear();
            self.steps.extend((!edit.withdraw).then_some(step));
        }
    }

    fn take_quotes(&mut self, Step { edit, decision }: &Step) {
        for quote in &edit.drop_citations {
            quote.remove_from(&mut self.cited);
            self.dropped.push(quote.clone());
        }
        for quote in &edit.citations {
            quote.remove_from(&mut self.dropped);
            self.cited.push(Citation { by: Some(decision.by.clone()), ..quote.clone() });
        }
        // What 0.2.0 stored must read as it did then, when no quote unsettled a decision.
        if edit.basis.is_none() {
            return;
        }
        let by_a_colleague = self.steps.last().is_some_and(|it| it.decision.by != decision.by);
        let gone = edit.drop_citations.iter().map(|quote| (quote, false));
        for (quote, added) in gone.chain(edit.citations.iter().map(|quote| (quote, true))) {
            let undoes = |it: &Requoted| it.added != added && it.quote.is_same_as(quote);
            match self.requoted.iter().position(undoes) {
                Some(at) => drop(self.requoted.remove(at)),
                None => {
                    self.requoted.push(Requoted { quote: quote.clone(), added, by_a_colleague })
                }
            }
        }
    }

    /// `by_rerun` is how this proposal's basis differs from the one that was judged.
    pub fn lay_over(&self, row: &mut dyn Row, datings: &[Dating], by_rerun: &[Shift]) {
        let (mark, is_locked) = (row.review().seen.unwrap_or_default(), row.locked().is_some());
        let holds = self.holds_on(mark.basis);
        let stale = if holds { None } else { self.previous(row, by_rerun) };
        let Some(review) = row.review_mut() else { return };
        (review.seen, review.edited) = (Some(mark.after(self.decided_in)), self.edited_in);
        // The SoA outranks whatever was done before it excluded the row.
        if is_locked {
            return;
        }
        review.previous = stale.or(review.previous.take());
        if let Some(previous) = review.previous.as_mut().filter(|_| !holds) {
            previous.note(self.requoted.iter().map(|it| Ground::quote(&it.quote).shift(it.added)));
            review.stale = !previous.earlier || previous.has_shifted();
        } else {
            review.stale = false;
        }
        row.lay(&Laid {
            steps: if holds { &self.steps } else { &[] },
            cited: self.cited.iter().filter_map(|it| Dating::applied(datings, it)).collect(),
            dropped: &self.dropped,
            notes: &self.notes,
            progress: &self.progress,
        });
    }

    fn previous(&self, row: &dyn Row, by_rerun: &[Shift]) -> Option<Previous> {
        let (last, edits) = (self.steps.last()?, self.steps.iter().map(|step| &step.edit));
        let values: Values = edits.clone().flat_map(|edit| edit.values.clone()).collect();
        let mut previous = Previous::new(&last.edit.id, row.fields(), values, &last.decision);
        previous.with.attachments = edits.flat_map(|edit| edit.attachments.clone()).collect();
        previous.note(by_rerun.iter().cloned());
        Some(previous)
    }
}
