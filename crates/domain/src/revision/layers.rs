//! A proposal, and people's work laid over it.

use std::{
    collections::{BTreeSet, HashMap, HashSet},
    sync::{Arc, OnceLock},
};

use super::{Bases, Carry, Dating, Edit, Revision, Step, excerpt::Places, work::Work};
use crate::{
    DocumentId,
    artifact::{Artifact, Draft, PoamItem},
    assessment::Version,
    earlier::Earlier,
    row::{Findings, Key, Mark, Row, Shift},
};

/// Cloning it copies no row.
#[derive(Clone)]
pub struct Layers {
    /// Its rows have their marks, and nothing else of anybody's.
    pub proposal: Arc<Draft>,
    places: Arc<OnceLock<Places>>,
    datings: Arc<[Dating]>,
    shifts: Arc<HashMap<Key<'static>, Vec<Shift>>>,
    since_earlier: Option<Arc<HashSet<Key<'static>>>>,
    work: HashMap<Key<'static>, Arc<Work>>,
    revisions: u32,
}

impl Layers {
    pub fn new(mut proposal: Draft, Carry { rows, datings, since_earlier }: Carry) -> Self {
        let bases: HashMap<_, _> = rows.iter().map(|row| (row.key(), row.basis)).collect();
        for row in proposal.body.rows_mut().into_iter().filter(|row| !row.follows_others()) {
            let basis = bases.get(&row.key()).copied().unwrap_or(0);
            row.review_mut().into_iter().for_each(|it| it.seen = Some(Mark { basis, revision: 0 }));
        }
        repeat_controls(&mut proposal.body);
        let shifts = rows.into_iter().map(|row| (row.key().into_owned(), row.changes));
        Self {
            proposal: proposal.into(),
            places: Arc::default(),
            datings: datings.into(),
            shifts: Arc::new(shifts.collect()),
            since_earlier: since_earlier
                .map(|rows| Arc::new(rows.iter().map(|it| it.key().into_owned()).collect())),
            work: HashMap::new(),
            revisions: 0,
        }
    }

    /// Sets last year's decisions beside the rows. Whether each is stale was settled when the rows
    /// were proposed, so an erasure in either year changes nothing.
    pub fn annotate(&mut self, earlier: &Earlier, findings: &Findings) {
        let body = &mut Arc::make_mut(&mut self.proposal).body;
        earlier.annotate(body, findings);
        let Some(stale) = &self.since_earlier else { return repeat_controls(body) };
        for row in body.rows_mut() {
            let is_stale = stale.contains(&row.key().into_owned());
            let Some(review) = row.review_mut().filter(|it| it.stale != is_stale) else { continue };
            if let Some(previous) = &mut review.previous {
                (review.stale, previous.documents_changed) = (is_stale, is_stale);
                (previous.control_changed, previous.changes) = (false, Vec::new());
            }
        }
        repeat_controls(body);
    }

    /// How many revisions it holds.
    pub fn revisions(&self) -> u32 {
        self.revisions
    }

    /// Adds the stage's next revision. The work on a row that a rerun has dropped waits for it.
    pub fn add(&mut self, revision: &Revision, is_progress: bool) {
        self.revisions += 1;
        for edit in &revision.edits.rows {
            let work = Arc::make_mut(self.work.entry(edit.key().into_owned()).or_default());
            let step =
                Step { edit: edit.clone(), decision: revision.decision(edit, self.revisions) };
            match is_progress {
                true => work.take_progress(step),
                false => work.take(revision.edits.artifact, step),
            }
        }
    }

    pub fn draft(&self, version: &Version) -> Arc<Draft> {
        let (mut shared, Version { id, approved, .. }) = (self.proposal.clone(), *version);
        if self.revisions > 0 || (shared.draft, shared.approved) != (id.draft, approved) {
            let draft = Arc::make_mut(&mut shared);
            (draft.version, draft.draft, draft.approved) = (id.version, id.draft, approved);
            self.lay_over(&mut draft.body, &self.datings);
        }
        shared
    }

    /// The part of the draft that it takes to vet these edits. Its scores mean nothing.
    pub fn excerpt(&self, edits: &[Edit]) -> Artifact {
        let proposal = &self.proposal.body;
        let mut body = self.places.get_or_init(|| Places::new(proposal)).excerpt(proposal, edits);
        self.lay_over(&mut body, &self.datings);
        body
    }

    fn lay_over(&self, body: &mut Artifact, datings: &[Dating]) {
        if self.work.is_empty() {
            return;
        }
        let lay = |row: &mut dyn Row| {
            let key = row.key().into_owned();
            if let Some(work) = self.work.get(&key).filter(|_| !row.follows_others()) {
                work.lay_over(row, datings, self.shifts.get(&key).map_or(&[], Vec::as_slice));
            }
        };
        match body {
            // A requirement's conclusion is held against its controls as people have judged them.
            Artifact::Gaps(gaps) => {
                gaps.controls.iter_mut().for_each(|row| lay(row));
                gaps.indicate();
                gaps.requirements.iter_mut().for_each(|row| lay(row));
                gaps.rescore();
            }
            Artifact::Poam(plan) => {
                plan.items.extend(self.added_items());
                plan.items.iter_mut().for_each(|row| lay(row));
                plan.settle();
            }
            Artifact::Maturity(maturity) => {
                maturity.controls.iter_mut().for_each(|row| lay(row));
                maturity.summarise();
            }
            other => other.rows_mut().into_iter().for_each(lay),
        }
    }

    /// In the order in which people added them.
    fn added_items(&self) -> Vec<PoamItem> {
        let added = self.work.iter().filter_map(|(key, work)| Some((work.added_in()?, &key.id)));
        BTreeSet::from_iter(added).into_iter().map(|(_, id)| PoamItem::blank(id)).collect()
    }

    /// The documents from which people have cited by hand.
    pub fn cited(&self) -> impl Iterator<Item = DocumentId> {
        self.work.values().flat_map(|work| work.cited()).map(|it| it.document_id)
    }

    /// What this work makes of a rerun's proposal. `earlier` is newest first, and `number` is one
    /// that no basis of this stage has had.
    pub fn carry_to(
        &self,
        mut proposal: Artifact,
        findings: &Findings,
        datings: Vec<Dating>,
        earlier: &[Bases],
        number: u32,
    ) -> Carry {
        // People's quotes, those that they took out, and what their prose names are part of the basis.
        for row in proposal.rows_mut() {
            let judged = self.work.get(&row.key().into_owned()).and_then(|work| work.basis());
            let mark = Mark { basis: judged.unwrap_or(0), revision: 0 };
            row.review_mut().into_iter().for_each(|review| review.seen = Some(mark));
        }
        self.lay_over(&mut proposal, &datings);
        let rows = proposal.rows().into_iter().filter(|row| !row.follows_others());
        let rows = rows.filter_map(|row| {
            let judged = self.work.get(&row.key().into_owned()).and_then(|work| work.basis());
            Bases::place(earlier, row, findings, judged, number)
        });
        Carry { rows: rows.collect(), datings, since_earlier: None }
    }
}

/// A requirement that is a control shows that one's mark and earlier decision too.
fn repeat_controls(body: &mut Artifact) {
    if let Artifact::Gaps(gaps) = body
        && gaps.requirements.iter().any(|row| row.is_control)
    {
        gaps.indicate();
    }
}
