//! What a rerun changed under people's decisions.
//!
//! It is settled when the run completes, and stored with the run's notes, under the draft's hash.
//! So no erasure, and no later release with other rules, can change what somebody approved.

use std::collections::{HashMap, HashSet};

use chrono::NaiveDate;
use serde::{Deserialize, Serialize};

use crate::{
    DocumentId,
    artifact::{Artifact, Citation, DocumentKind, Notes, Shows},
    row::{Findings, Ground, Key, Row, Shift, shifts},
    texts::KeptText,
};

/// A run's notes, as they are stored.
#[derive(Serialize, Deserialize)]
pub struct Carried {
    #[serde(flatten)]
    pub notes: Notes,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub carry: Option<Carry>,
    /// Of the documents that this run was the first to read.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub texts: Vec<KeptText>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Carry {
    /// Those whose basis is not number 0, or differs from the one that was judged.
    pub(super) rows: Vec<Placed>,
    pub(super) datings: Vec<Dating>,
    /// Where the assessment started from another: the rows whose basis differs from that one's.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(super) since_earlier: Option<Vec<Placed>>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Placed {
    id: String,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    framework: Option<String>,
    pub basis: u32,
    /// For showing beside a stale decision. Like any text it may be erased, and nothing rests on it.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub changes: Vec<Shift>,
}

impl Carry {
    /// `proposal` has last year's decisions beside its rows. Their words stay in that assessment.
    pub fn note_earlier(&mut self, proposal: &Artifact) {
        let rows = proposal.rows().into_iter().filter(|row| row.review().stale);
        self.since_earlier = Some(rows.map(|row| Placed::new(row.key(), 0, Vec::new())).collect());
    }
}

impl Placed {
    fn new(Key { framework, id }: Key, basis: u32, changes: Vec<Shift>) -> Self {
        Self { id: id.into(), framework: framework.map(Into::into), basis, changes }
    }

    pub fn key(&self) -> Key<'_> {
        Key::new(self.framework.as_deref(), &self.id)
    }
}

/// What a document that somebody cited by hand is now, after any correction.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Dating {
    pub id: DocumentId,
    pub kind: Option<DocumentKind>,
    pub date: Option<NaiveDate>,
    /// Nothing, once it is no longer in use.
    pub shows: Option<Shows>,
}

impl Dating {
    pub(super) fn applied(datings: &[Self], citation: &Citation) -> Option<Citation> {
        match datings.iter().find(|it| it.id == citation.document_id) {
            Some(&Self { kind, date, shows, .. }) => {
                Some(Citation { kind, date, shows: citation.within(shows?), ..citation.clone() })
            }
            None => Some(citation.clone()),
        }
    }
}

/// Each row's basis in one proposal, with its number.
pub struct Bases(HashMap<Key<'static>, (u32, Vec<Ground>)>);

impl Bases {
    pub fn of(draft: &Artifact, findings: &Findings) -> Self {
        let numbered = draft.rows().into_iter().filter_map(|row| {
            Some((row.key().into_owned(), (row.review().seen?.basis, row.basis(findings))))
        });
        Self(numbered.collect())
    }

    /// A row keeps the number of any earlier basis that is the same as its own, so undoing a
    /// mistake upstream brings the decision back. `judged` is the number that its decision names.
    pub(super) fn place(
        earlier: &[Self],
        row: &dyn Row,
        findings: &Findings,
        judged: Option<u32>,
        number: u32,
    ) -> Option<Placed> {
        let (key, now, mut known) = (row.key().into_owned(), row.basis(findings), HashSet::new());
        let (mut same, mut changes, mut was_away) = (None, Vec::new(), false);
        for bases in earlier {
            let Some((basis, then)) = bases.0.get(&key) else {
                was_away = row.is_new_when_back();
                continue;
            };
            // People's quotes may have changed under one number, and the newest are what counts.
            if !known.insert(*basis) {
                continue;
            }
            let mut differences = shifts(then, &now);
            differences.extend(was_away.then(|| Ground::fact(CAME_BACK).shift(true)));
            if differences.is_empty() {
                same.get_or_insert(*basis);
            } else if judged == Some(*basis) {
                changes = differences;
            }
        }
        let basis = same.unwrap_or(number);
        (basis != 0 || !changes.is_empty()).then(|| Placed::new(key, basis, changes))
    }
}

const CAME_BACK: &str = "It had left the plan, and is back for a new gap";
