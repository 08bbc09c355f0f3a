//! The state and the artifacts at one point of a history, and what differs between two points.

use std::{collections::BTreeMap, str::FromStr, sync::Arc};

use attesta_domain::{
    Hash,
    artifact::{ArtifactKind, Draft},
    assessment::{Assessment, Phase, Status},
    chain::Record,
    changes::RowChange,
    content::{BadContent, Shelf},
    scope::Scope,
    views::{ApprovalView, Head},
};
use chrono::{DateTime, NaiveDate, NaiveDateTime, Utc};
use cqrs_es::Aggregate;
use schemars::JsonSchema;
use serde::Serialize;

use crate::{Error, Place, Result};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Point {
    #[default]
    Latest,
    /// Just after this event of the assessment.
    Sequence(u64),
    Time(DateTime<Utc>),
}

impl FromStr for Point {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        match text.trim() {
            "latest" => Ok(Self::Latest),
            text => (text.parse().map(Self::Sequence).ok())
                .or_else(|| time_span(text).map(|(_, end)| Self::Time(end)))
                .ok_or(Error::unusable(
                    "a point is an event's number, a day such as 2026-06-30, or a time such as \
                     2026-06-30T14:05:00Z",
                )),
        }
    }
}

/// The first and last instant of a day, a minute or a second. Without an offset it is in UTC. It
/// also reads them as the pages and reports print them, such as `30 Jun 2026, 14:05 UTC`.
pub fn time_span(text: &str) -> Option<(DateTime<Utc>, DateTime<Utc>)> {
    let text = text.trim().trim_end_matches("UTC").trim();
    let text = match NaiveDate::parse_and_remainder(text, "%d %b %Y") {
        Ok((day, time)) => format!("{day} {}", time.trim_start_matches([',', ' '])),
        Err(_) => text.into(),
    };
    let text = text.trim_end().replace(' ', "T");
    let minute = || NaiveDateTime::parse_from_str(text.trim_end_matches('Z'), "%FT%R").ok();
    let exact = text.parse().or_else(|_| text.parse().map(|time: NaiveDateTime| time.and_utc()));
    let (start, milliseconds) = match (exact, minute()) {
        (Ok(time), _) => (time, if text.contains('.') { 1 } else { 1000 }),
        (_, Some(minute)) => (minute.and_utc(), 60_000),
        _ => (text.parse::<NaiveDate>().ok()?.and_hms_opt(0, 0, 0)?.and_utc(), 86_400_000),
    };
    Some((start, start.checked_add_signed(chrono::TimeDelta::milliseconds(milliseconds - 1))?))
}

/// Folds an assessment's events up to a point.
#[derive(Default)]
pub struct Rewind {
    point: Point,
    pub state: Assessment,
    pub head: Head,
    pub at: DateTime<Utc>,
}

impl Rewind {
    pub fn to(point: Point) -> Self {
        Self { point, ..Self::default() }
    }

    /// Whether the record was within the point, and so more may be.
    pub fn take(&mut self, record: &Record) -> Result<bool> {
        let within = record.follows(self.head)
            && match self.point {
                Point::Latest => true,
                Point::Sequence(sequence) => record.sequence <= sequence,
                Point::Time(time) => record.metadata.at <= time,
            };
        if within {
            self.state.apply(record.event().map_err(|cause| Place::of(record).fault(cause))?);
            (self.head, self.at) = (record.head(), record.metadata.at);
        }
        Ok(within)
    }

    /// `last` is the history's last event, as a broken chain must not pass for a short one.
    pub fn finish(self, last: u64) -> Result<Self> {
        let reached = self.head.sequence;
        let cause = match self.point {
            Point::Sequence(wanted) if wanted == 0 || wanted > last => {
                format!("there is no event {wanted}; they run from 1 to {last}")
            }
            Point::Time(_) if reached == 0 => {
                "the assessment did not exist yet at that time; its history shows when it began"
                    .into()
            }
            Point::Sequence(wanted) if reached < wanted => return Err(broken_after(reached)),
            Point::Latest if reached < last => return Err(broken_after(reached)),
            _ => return Ok(self),
        };
        Err(Error::Unusable(cause))
    }

    /// The content that [`Rewind::replay`] needs.
    pub fn parts(&self) -> Vec<Hash> {
        self.state.dossier_parts()
    }

    pub fn replay(&self, shelf: &Shelf) -> Result<Replay, BadContent> {
        let mut artifacts = BTreeMap::new();
        for (rule, stage) in self.state.stages() {
            if let Some(version) = stage.current() {
                artifacts.insert(rule.kind, stage.draft(version, shelf)?.into());
            }
        }
        self.replay_with(artifacts, shelf)
    }

    /// The same from drafts that are at hand. `shelf` holds the scope and the approvals' reasons.
    pub fn replay_with(
        &self,
        artifacts: BTreeMap<ArtifactKind, Arc<Draft>>,
        shelf: &Shelf,
    ) -> Result<Replay, BadContent> {
        let at_gate = self.state.open_gate().and_then(|gate| artifacts.get(&gate.draft.artifact));
        let tally = at_gate.map(|draft| draft.body.tally()).unwrap_or_default();
        let scope: Scope = shelf.json(self.state.charter.scope)?;
        Ok(Replay {
            status: self.state.status(self.head, scope.organization, tally),
            at: self.at,
            artifacts,
            approvals: self.state.approvals(shelf)?,
        })
    }
}

fn broken_after(sequence: u64) -> Error {
    Error::fault(format!("the chain breaks after event {sequence}; run `attesta verify`"))
}

/// An assessment as it stood. What has been erased since is erased here too.
#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
pub struct Replay {
    #[serde(flatten)]
    pub status: Status,
    /// When the last event happened.
    pub at: DateTime<Utc>,
    pub artifacts: BTreeMap<ArtifactKind, Arc<Draft>>,
    /// Those that stood then.
    pub approvals: Vec<ApprovalView>,
}

#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
pub struct Comparison {
    pub from: Moment,
    pub to: Moment,
    /// Only those whose version or rows differ.
    pub artifacts: Vec<ArtifactChanges>,
    pub approvals_given: Vec<ApprovalView>,
    pub approvals_superseded: Vec<ApprovalView>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, JsonSchema)]
pub struct Moment {
    pub head: Head,
    pub at: DateTime<Utc>,
    pub state: Phase,
    pub stage: Option<ArtifactKind>,
    pub documents: u32,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, JsonSchema)]
pub struct ArtifactChanges {
    pub artifact: ArtifactKind,
    /// Nothing, where it had no current draft. No rows are listed then.
    pub from_version: Option<u32>,
    pub to_version: Option<u32>,
    pub rows: Vec<RowChange>,
}

impl Replay {
    pub fn compare(&self, to: &Self) -> Comparison {
        let changes = |artifact| {
            let (before, after) = (self.artifacts.get(&artifact), to.artifacts.get(&artifact));
            let rows =
                before.zip(after).map(|(before, after)| after.body.changes_since(&before.body));
            let [from_version, to_version] = [before, after].map(|it| it.map(|it| it.version));
            let rows = rows.unwrap_or_default();
            (from_version != to_version || !rows.is_empty()).then_some(ArtifactChanges {
                artifact,
                from_version,
                to_version,
                rows,
            })
        };
        let only_in = |these: &Self, not: &Self| {
            these.approvals.iter().filter(|it| !not.approvals.contains(it)).cloned().collect()
        };
        Comparison {
            from: self.moment(),
            to: to.moment(),
            artifacts: to.status.stages.iter().filter_map(|stage| changes(stage.name)).collect(),
            approvals_given: only_in(to, self),
            approvals_superseded: only_in(self, to),
        }
    }

    fn moment(&self) -> Moment {
        let Status { head, state, stage, documents, .. } = self.status;
        Moment { head, at: self.at, state, stage, documents }
    }
}
