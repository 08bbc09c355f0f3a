//! What a command did or would do to other people's work. It is stored with the command's result
//! and never erased, so it holds ids and no text.

use chrono::{DateTime, Utc};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::{
    Hash, Refusal,
    artifact::ArtifactKind,
    assessment::{Approval, Assessment, DraftRef},
    row::Row,
};

const ROWS_NAMED: usize = 10;

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
pub struct Effect {
    /// How many rows a `revise` changed. With none, nothing was recorded.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub changed: Option<u32>,
    /// The number under which it was recorded.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub revision: Option<u32>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub replaced: Vec<Replaced>,
    /// The approvals that no longer count. With `APPROVALS_AT_STAKE`, those that would not.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub voided: Vec<Voided>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub clashes: Vec<Clash>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub faults: Vec<Fault>,
    /// Some of the sender's words looked like a secret, and were not kept.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub masked: bool,
}

/// A decision that an edit took the place of, a stale one too, or made stale by changing the
/// quotes or notes under it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct Replaced {
    pub row: String,
    pub by: String,
    pub at: DateTime<Utc>,
    pub revision: u32,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct Voided {
    /// Name it in `voids` to agree.
    pub id: String,
    pub gate: ArtifactKind,
    pub version: u32,
    pub draft: Hash,
    pub by: String,
}

/// A row that has changed since the sender saw it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct Clash {
    /// The edit's place in the command, from 0.
    pub edit: u32,
    pub row: String,
    /// Send the edit again with this to replace what is there now.
    pub seen: String,
    /// Who last decided it, or set one of its fields.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub by: Option<String>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct Fault {
    /// The edit's place in the command, from 0.
    pub edit: u32,
    pub message: String,
}

impl Replaced {
    pub(crate) fn on(row: &dyn Row) -> Option<Self> {
        let stale = row.review().previous.as_ref().filter(|it| !it.earlier);
        let standing = row.last_word().map(|it| (&it.by, it.at, it.revision));
        let (by, at, revision) = standing.or(stale.map(|it| (&it.by, it.at, it.revision)))?;
        Some(Self { row: row.key().to_string(), by: by.clone(), at, revision })
    }
}

impl Clash {
    pub(crate) fn on(edit: u32, row: &dyn Row) -> Self {
        let seen = row.review().seen.unwrap_or_default().to_string();
        let by = row.review().adjusted_by.clone().or(row.last_word().map(|it| it.by.clone()));
        Self { edit, row: row.key().to_string(), seen, by }
    }

    pub fn describe(&self) -> String {
        match &self.by {
            Some(by) => format!("{}, decided by {by}", self.row),
            None => self.row.clone(),
        }
    }
}

impl From<&Approval> for Voided {
    fn from(Approval { draft, by, .. }: &Approval) -> Self {
        let DraftRef { artifact: gate, version, draft } = *draft;
        let id = format!("{gate}:v{version}:{}", by.name);
        Self { id, gate, version, draft, by: by.name.clone() }
    }
}

impl Voided {
    pub fn describe(&self) -> String {
        format!("{} v{}, by {}", self.gate.title(), self.version, self.by)
    }
}

impl Effect {
    /// Of the edits, if any has a fault or a clash.
    pub(crate) fn refusal(&self) -> Option<Refusal> {
        let faults = self.faults.iter().map(|it| format!("edit {}, {}", it.edit + 1, it.message));
        let clashes = self.clashes.iter().map(Clash::describe);
        first_of(faults).map(Refusal::InvalidRow).or(first_of(clashes).map(Refusal::RowChanged))
    }

    /// Notes the approvals that stood `before` and do not `after`. A sender who names any at all,
    /// even as an empty list, must have named each of these.
    pub fn void(
        &mut self,
        before: &Assessment,
        after: &Assessment,
        agreed: Option<&[String]>,
    ) -> Result<(), Refusal> {
        let is_gone = |it: &&Approval| after.standing_approvals().all(|standing| standing != *it);
        self.voided = before.standing_approvals().filter(is_gone).map(Voided::from).collect();
        if agreed.is_none_or(|agreed| self.voided.iter().all(|it| agreed.contains(&it.id))) {
            return Ok(());
        }
        let at_stake = first_of(self.voided.iter().map(Voided::describe));
        Err(Refusal::ApprovalsAtStake(at_stake.unwrap_or_default()))
    }

    /// Keeps only what explains a refusal, since nothing was done.
    pub fn refused(self) -> Self {
        Self { changed: None, revision: None, replaced: Vec::new(), masked: false, ..self }
    }
}

fn first_of(items: impl ExactSizeIterator<Item = String>) -> Option<String> {
    let more = items.len().checked_sub(ROWS_NAMED).filter(|more| *more > 0);
    let named = items.take(ROWS_NAMED).chain(more.map(|more| format!("and {more} more")));
    Some(named.collect::<Vec<_>>().join("; ")).filter(|named| !named.is_empty())
}
