//! What people's edits of one row add up to, whichever proposal it is then laid over.

use super::{Dating, Edit, Values};
use crate::{
    artifact::{ArtifactKind, Citation, Decision, Status},
    row::{Field, Ground, Previous, Row, Shift},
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
    /// The notes that it rested on, and that a colleague has taken out since.
    unnoted: Vec<Decision>,
    /// The tests that have found exceptions since it was concluded as met.
    failed: Vec<Decision>,
    /// The edits of fields that are apart from the decision.
    apart: Vec<Edit>,
    adjusted_by: Option<String>,
    cited: Vec<Citation>,
    kept: Vec<Citation>,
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
    /// Of these, only the fields that are apart from the decision count.
    pub apart: &'a [Edit],
    pub cited: Vec<Citation>,
    pub kept: Vec<Citation>,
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
        let is_unsettled = self.requoted.iter().any(|it| it.by_a_colleague)
            || !self.unnoted.is_empty()
            || !self.failed.is_empty();
        self.basis() == Some(basis) && !is_unsettled
    }

    pub fn cited(&self) -> impl Iterator<Item = &Citation> {
        self.cited.iter().chain(&self.kept)
    }

    /// The revision that added the row, unless that was taken back or an agent proposed it.
    pub fn added_in(&self) -> Option<u32> {
        self.steps.first().filter(|step| step.edit.add).map(|step| step.decision.revision)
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
            self.adjusted_by = edit.adjusts.then(|| decision.by.clone());
        }
        self.take_notes(kind, &step);
        self.take_quotes(&step);
        if edit.withdraw {
            self.apart.clear();
        }
        let is_apart = |it: &Field| it.is_apart && edit.values.contains_key(it.name);
        if edit.basis.is_some() && kind.fields().iter().any(is_apart) {
            self.apart.push(edit.clone());
        }
        if edit.withdraw || edit.decides(kind) {
            // Nothing of a stale decision may come back with an edit to one of its fields.
            if edit.withdraw || edit.afresh || !self.holds_on(edit.basis.unwrap_or(0)) {
                self.steps.clear();
            }
            self.requoted.clear();
            self.unnoted.clear();
            self.failed.clear();
            self.steps.extend((!edit.withdraw).then_some(step));
        }
    }

    fn take_notes(&mut self, kind: ArtifactKind, Step { edit, decision }: &Step) {
        let theirs = self.steps.last().map(|it| &it.decision).filter(|it| it.by != decision.by);
        for note in self.notes.extract_if(.., |note| edit.drop_notes.contains(&note.revision)) {
            self.unnoted.extend(theirs.filter(|it| note.revision <= it.revision).map(|_| note));
        }
        let note = || Decision { fieldwork: edit.fieldwork.clone(), ..decision.clone() };
        self.notes.extend(edit.is_note(kind).then(note));
        self.failed.retain(|note| !edit.drop_notes.contains(&note.revision));
        let is_met = self.steps.last().and_then(|it| it.edit.get("status")) == Some(Status::Met);
        let has_failed = edit.fieldwork.as_ref().is_some_and(|it| it.exceptions > Some(0));
        self.failed.extend((is_met && has_failed).then(note));
    }

    fn take_quotes(&mut self, Step { edit, decision }: &Step) {
        let theirs = |quote: &Citation| Citation { by: Some(decision.by.clone()), ..quote.clone() };
        self.kept.extend(edit.keep_citations.iter().map(theirs));
        for quote in &edit.drop_citations {
            quote.remove_from(&mut self.cited);
            quote.remove_from(&mut self.kept);
            self.dropped.push(quote.clone());
        }
        for quote in &edit.citations {
            quote.remove_from(&mut self.dropped);
            self.cited.push(theirs(quote));
        }
        // What 0.2.0 stored must read as it did then, when no quote unsettled a decision.
        if edit.basis.is_none() {
            return;
        }
        let by_a_colleague = self.steps.last().is_some_and(|it| it.decision.by != decision.by);
        let gone = edit.drop_citations.iter().filter(|it| it.counts()).map(|quote| (quote, false));
        for (quote, added) in gone.chain(edit.citations.iter().map(|quote| (quote, true))) {
            let undoes = |it: &Requoted| {
                it.added != added && it.quote.is_same_as(quote) && it.quote.stance == quote.stance
            };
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
        let by_other_rows = self.steps.last().and_then(|step| row.unsettled(&step.edit));
        let holds = self.holds_on(mark.basis) && by_other_rows.is_none();
        let stale = if holds { None } else { self.previous(row, by_rerun) };
        let Some(review) = row.review_mut() else { return };
        (review.seen, review.edited) = (Some(mark.after(self.decided_in)), self.edited_in);
        (review.is_adjusted, review.adjusted_by) =
            (!self.apart.is_empty(), self.adjusted_by.clone());
        // The SoA outranks whatever was done before it excluded the row.
        if is_locked {
            return;
        }
        review.previous = stale.or(review.previous.take());
        if let Some(previous) = review.previous.as_mut().filter(|_| !holds) {
            previous.note(self.requoted.iter().map(|it| Ground::quote(&it.quote).shift(it.added)));
            let notes = self.unnoted.iter().map(|it| format!("A note by {}", it.by));
            previous.note(notes.map(|it| Ground::fact(it).shift(false)).chain(by_other_rows));
            let tests = self.failed.iter().filter_map(|it| it.fieldwork.as_ref());
            previous.note(tests.map(|it| Ground::fact(it.describe()).shift(true)));
            review.stale = !previous.earlier || previous.has_shifted();
        } else {
            review.stale = false;
        }
        let dated = |quotes: &[Citation]| {
            quotes.iter().filter_map(|it| Dating::applied(datings, it)).collect()
        };
        row.lay(&Laid {
            steps: if holds { &self.steps } else { &[] },
            apart: &self.apart,
            cited: dated(&self.cited),
            kept: dated(&self.kept),
            dropped: &self.dropped,
            notes: &self.notes,
            progress: &self.progress,
        });
    }

    fn previous(&self, row: &dyn Row, by_rerun: &[Shift]) -> Option<Previous> {
        let (last, edits) = (self.steps.last()?, self.steps.iter().map(|step| &step.edit));
        let mut values: Values = edits.clone().flat_map(|edit| edit.values.clone()).collect();
        let still_set =
            |it: &&Field| it.is_apart && self.apart.iter().any(|edit| edit.text(it.name).is_some());
        row.fields().iter().filter(still_set).for_each(|field| drop(values.remove(field.name)));
        let mut previous = Previous::new(&last.edit.id, row.fields(), values, &last.decision);
        previous.with.attachments = edits.flat_map(|edit| edit.attachments.clone()).collect();
        previous.note(by_rerun.iter().cloned());
        Some(previous)
    }
}
