//! The plan of action and milestones.

use std::{borrow::Cow, fmt::Display};

use chrono::NaiveDate;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use strum::VariantNames;

use super::{
    ActionKind, Decision, Grade, ItemStatus, RequirementId, Severity, Status,
    poam_editing::{self, Editing},
};
use crate::{
    DocumentId,
    revision::{Edit, Laid, Setting, Step},
    row::{Field, Findings, Ground, Key, Review, Row, Shape, prefer, reviewed, spelled},
};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Poam {
    pub items: Vec<PoamItem>,
    /// Those that people dropped or merged into another. They are no part of the plan.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub dropped: Vec<PoamItem>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct PoamItem {
    /// Derived from the item's cause, so that a person's edits find it again after a rerun.
    pub id: String,
    pub kind: ActionKind,
    #[serde(default)]
    pub title: String,
    pub controls: Vec<String>,
    /// The requirements whose findings it answers.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub requirements: Vec<RequirementId>,
    /// Of its worst finding.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub grade: Option<Grade>,
    pub weakness: String,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub root_cause: Option<String>,
    pub action: String,
    pub severity: Severity,
    pub owner: String,
    pub milestones: Vec<Milestone>,
    pub due: NaiveDate,
    pub expected_evidence: Vec<String>,
    #[serde(default)]
    pub status: ItemStatus,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub acceptance: Option<RiskAcceptance>,
    /// What shows that a closed item was done.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub closing_evidence: Option<String>,
    /// The files that go with that.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub attachments: Vec<Attachment>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub decision: Option<Decision>,
    /// What has been done since the close, oldest first. The fields above stay as they were approved.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub progress: Vec<Progress>,
    /// For a dropped item, the one that took over its findings.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub merged_into: Option<String>,
    /// A person added it. Taking their decision back removes it.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub added: bool,
    #[serde(flatten, skip_deserializing)]
    pub review: Review,
    #[serde(skip)]
    pub editing: Editing,
}

/// How an item stood after one change since the close.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Progress {
    #[serde(flatten)]
    pub decision: Decision,
    pub status: ItemStatus,
    pub owner: String,
    pub due: NaiveDate,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub acceptance: Option<RiskAcceptance>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub closing_evidence: Option<String>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub attachments: Vec<Attachment>,
    /// Only 0.2.0 let these two change after the close.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub severity: Option<Severity>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub action: Option<String>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct Attachment {
    pub document_id: DocumentId,
    /// The file's name.
    pub document: String,
}

impl Poam {
    /// For a reader that gets the rows as data, and would take a lapsed acceptance for a standing one.
    pub fn reopen_lapsed(&mut self, day: NaiveDate) {
        for item in &mut self.items {
            let status = item.current().status_on(day);
            *item.progress.last_mut().map_or(&mut item.status, |last| &mut last.status) = status;
        }
    }

    /// Each item as its last progress left it.
    pub fn current(&self) -> Self {
        let items = self.items.iter().map(|item| item.current().into_owned()).collect();
        Self { items, dropped: self.dropped.clone() }
    }
}

impl PoamItem {
    pub const FIELDS: &[Field] = &[
        Field::new("status", Shape::Choice(ItemStatus::VARIANTS), &["Status"]).progress(),
        Field::new("severity", Shape::Choice(Severity::VARIANTS), &["Severity"]),
        Field::new("owner", Shape::Text, &["Owner"]).progress(),
        Field::new("due", Shape::Date, &["Due", "Due date", "Deadline", "Target date"]).progress(),
        Field::new("action", Shape::Text, &["Action"]),
        Field::new("expires", Shape::Date, EXPIRES).beside("risk_accepted").progress(),
        Field::new("evidence", Shape::Text, EVIDENCE).beside("closed").progress(),
        Field::new("title", Shape::Text, &["Title"]),
        Field::new("weakness", Shape::Text, &["Weakness"]),
        Field::new("milestones", Shape::Text, &["Milestones"]).or_empty(),
        Field::new("merged_into", Shape::Text, &["Merged into"]).beside("dropped"),
    ];

    /// The item as its last progress left it.
    pub fn current(&self) -> Cow<'_, Self> {
        let Some(last) = self.progress.last().cloned() else { return Cow::Borrowed(self) };
        let Progress { status, owner, due, acceptance, closing_evidence, attachments, .. } = last;
        let (severity, action) = (last.severity, last.action);
        Cow::Owned(Self {
            status,
            owner,
            due,
            acceptance,
            closing_evidence,
            attachments,
            severity: severity.unwrap_or(self.severity),
            action: action.unwrap_or_else(|| self.action.clone()),
            ..self.clone()
        })
    }

    fn amend(&mut self, edit: &Edit) {
        self.title = edit.text("title").unwrap_or(std::mem::take(&mut self.title));
        self.weakness = edit.text("weakness").unwrap_or(std::mem::take(&mut self.weakness));
        self.action = edit.text("action").unwrap_or(std::mem::take(&mut self.action));
        self.owner = edit.text("owner").unwrap_or(std::mem::take(&mut self.owner));
        self.severity = edit.get("severity").unwrap_or(self.severity);
        self.due = edit.get("due").unwrap_or(self.due);
        self.status = edit.get("status").unwrap_or(self.status);
        let accepted = edit.get("expires").map(|expires| RiskAcceptance {
            owner: self.owner.clone(),
            reason: edit.reason.clone(),
            expires,
        });
        self.acceptance =
            accepted.or(self.acceptance.take()).filter(|_| self.status == ItemStatus::RiskAccepted);
        let is_closed = self.status == ItemStatus::Closed;
        self.closing_evidence =
            edit.text("evidence").or(self.closing_evidence.take()).filter(|_| is_closed);
        self.attachments.extend(edit.attachments.iter().cloned());
        self.attachments.retain(|_| is_closed);
        self.merged_into = (edit.changed("merged_into", self.merged_into.take()))
            .filter(|_| self.status == ItemStatus::Dropped);
    }

    pub fn is_outstanding_on(&self, day: NaiveDate) -> bool {
        matches!(self.status_on(day), ItemStatus::Open | ItemStatus::InProgress)
    }

    /// An accepted risk is open again once its acceptance has expired.
    pub fn status_on(&self, day: NaiveDate) -> ItemStatus {
        match (self.status, &self.acceptance) {
            (ItemStatus::RiskAccepted, Some(risk)) if risk.expires < day => ItemStatus::Open,
            (status, _) => status,
        }
    }
}

const EXPIRES: &[&str] = &["Accepted until", "Expires", "Expiry", "acceptance.expires"];
const EVIDENCE: &[&str] = &["Closing evidence", "Evidence"];

impl Row for PoamItem {
    reviewed!();

    fn key(&self) -> Key<'_> {
        Key::new(None, &self.id)
    }

    fn title(&self) -> &str {
        &self.title
    }

    fn fields(&self) -> &'static [Field] {
        Self::FIELDS
    }

    fn value(&self, field: &str) -> String {
        self.current().approved_value(field)
    }

    fn approved_value(&self, field: &str) -> String {
        match field {
            "status" => self.status.to_string(),
            "severity" => self.severity.to_string(),
            "owner" => self.owner.clone(),
            "due" => self.due.to_string(),
            "action" => self.action.clone(),
            "title" => self.title.clone(),
            "weakness" => self.weakness.clone(),
            "milestones" => poam_editing::lines_of(&self.milestones),
            "merged_into" => spelled(self.merged_into.as_ref()),
            "expires" => spelled(self.acceptance.as_ref().map(|risk| risk.expires)),
            _ => spelled(self.closing_evidence.as_ref()),
        }
    }

    fn facts(&self) -> Vec<(&'static str, String)> {
        let now = self.current();
        let files: Vec<_> = now.attachments.iter().map(|it| &*it.document).collect();
        vec![("controls", self.controls.join(", ")), ("attachments", files.join("\n"))]
    }

    fn summary(&self) -> Option<String> {
        let Self { status, severity, owner, due, action, .. } = self;
        Some(format!("{status}, {severity}, {owner}, due {due}: {action}"))
    }

    fn last_word(&self) -> Option<&Decision> {
        self.progress.last().map(|it| &it.decision).or(self.decision())
    }

    fn basis(&self, findings: &Findings) -> Vec<Ground> {
        let ground =
            |id: &dyn Display, status: Status| Ground::fact(format!("{id}: {}", status.label()));
        let (controls, requirements) = self.own_findings();
        if self.added || !controls.is_empty() || !requirements.is_empty() {
            let controls = controls.iter().map(|id| Key::new(None, id));
            let keys =
                controls.chain(requirements.iter().map(|it| Key::new(Some(&it.framework), &it.id)));
            let status = |key: &Key| findings.row(key).map(|row| row.status).unwrap_or_default();
            return keys.map(|key| ground(&key, status(&key))).collect();
        }
        // An outside agent's item may name its requirement only in its weakness, as 0.2.0's do.
        let mut rows: Vec<&dyn Row> =
            findings.gaps.iter().flat_map(|it| it.direct()).map(|it| it as _).collect();
        prefer(&mut rows, |row| self.weakness.contains(&*row.key().id));
        rows.iter()
            .map(|row| ground(&row.key(), row.value("status").parse().unwrap_or_default()))
            .collect()
    }

    fn is_new_when_back(&self) -> bool {
        true
    }

    fn interpret(&self, edit: &mut Edit) {
        if edit.text("merged_into").is_some_and(|it| !it.is_empty()) {
            edit.values.entry("status".into()).or_insert(ItemStatus::Dropped.to_string().into());
        }
    }

    fn check(&self, edit: &Edit, setting: &Setting) -> Result<(), &'static str> {
        let mut then = self.current().into_owned();
        then.status = then.status_on(setting.today);
        then.amend(edit);
        then.check_editing(edit, setting)?;
        match then.status {
            _ if edit.withdraw => Ok(()),
            ItemStatus::RiskAccepted
                if then.acceptance.is_none_or(|it| it.expires < setting.today) =>
            {
                Err(
                    "an accepted risk needs the day on which it expires, and one that has not passed",
                )
            }
            ItemStatus::Closed if then.closing_evidence.is_none_or(|it| it.is_empty()) => {
                Err("closing an item needs evidence that it was done")
            }
            _ => Ok(()),
        }
    }

    fn lay(&mut self, work: &Laid) {
        let (mut planned, mut planned_due) = (self.milestones.clone(), self.due);
        for Step { edit, decision } in work.steps {
            self.amend(edit);
            self.editing.by_hand.extend(edit.values.keys().cloned());
            if let Some(Ok(own)) =
                edit.text("milestones").map(|it| poam_editing::milestones_in(&it))
            {
                (planned, planned_due, self.milestones) = (own.clone(), self.due, own);
            }
            // 0.2.0 only ever pulled milestones forward, and what it stored must read as it did.
            let moves_them = edit.basis.is_some() && edit.text("due").is_some();
            for (milestone, planned) in self.milestones.iter_mut().zip(&planned) {
                milestone.due = match moves_them {
                    true if planned.due == planned_due => self.due,
                    true => planned.due.min(self.due),
                    false => milestone.due.min(self.due),
                };
            }
            self.decision = Some(decision.clone());
        }
        for Step { edit, decision } in work.progress {
            let mut now = self.current().into_owned();
            now.amend(edit);
            let Self { status, owner, due, acceptance, closing_evidence, attachments, .. } = now;
            self.progress.push(Progress {
                decision: decision.clone(),
                status,
                owner,
                due,
                acceptance,
                closing_evidence,
                attachments,
                severity: Some(now.severity).filter(|it| *it != self.severity),
                action: Some(now.action).filter(|it| *it != self.action),
            });
        }
    }
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Milestone {
    pub title: String,
    pub due: NaiveDate,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct RiskAcceptance {
    pub owner: String,
    pub reason: String,
    pub expires: NaiveDate,
}
