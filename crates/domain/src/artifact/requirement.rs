//! A framework's requirement in the gap analysis. A person concludes it, and its controls only
//! indicate how, since most mappings are partial overlaps.

use std::ops::Deref;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{Citation, Decision, GapRow, Status};
use crate::{
    revision::{Edit, Laid, Setting},
    row::{Field, Findings, Ground, Key, Review, Row, Shift, spelled},
    scoring::requirement_status,
};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct RequirementRow {
    pub framework: String,
    /// Those that the catalog maps to it.
    #[serde(default)]
    pub controls: Vec<String>,
    /// Those that an assessor added for this assessment. They are no official mapping.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub added_controls: Vec<String>,
    /// It is the control of the same id, so the two rows are one and are decided once.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub is_control: bool,
    /// The status of its worst applicable control. Up to 0.2.0 there was none, and that was `status`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub by_controls: Option<Status>,
    /// All its controls are judged, and a person may take `by_controls` as their conclusion.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub adoptable: bool,
    /// What adopting would conclude besides the status.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub indicated: Option<Indicated>,
    #[serde(flatten)]
    pub finding: GapRow,
}

/// The worst of a requirement's controls, where people concluded these.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct Indicated {
    pub design: Option<Status>,
    pub operation: Option<Status>,
}

impl Indicated {
    fn of<'a>(controls: impl Iterator<Item = &'a GapRow> + Clone) -> Option<Self> {
        let side = |of: fn(&GapRow) -> Option<Status>| {
            let worst = requirement_status(controls.clone().filter_map(of))?;
            // A control that falls short without saying where may do so on this side.
            let is_open = controls.clone().any(|row| row.status.falls_short() && of(row).is_none());
            Some(worst).filter(|it| *it == Status::NotMet || !is_open)
        };
        let indicated =
            Self { design: side(|row| row.design), operation: side(|row| row.operation) };
        Some(indicated).filter(|it| *it != Self::default())
    }
}

impl Deref for RequirementRow {
    type Target = GapRow;

    fn deref(&self) -> &GapRow {
        &self.finding
    }
}

impl RequirementRow {
    pub fn all_controls(&self) -> impl Iterator<Item = &String> + Clone {
        self.controls.iter().chain(&self.added_controls)
    }

    pub(super) fn indicate<'a>(&mut self, control: impl Fn(&str) -> Option<&'a GapRow>) {
        let controls: Vec<_> = self.all_controls().map(|id| control(id)).collect();
        let statuses = controls.iter().map(|it| it.map(|row| row.status).unwrap_or_default());
        let worst = requirement_status(statuses.clone());
        if let [Some(same)] = controls[..]
            && self.is_control
        {
            (self.finding, self.by_controls) = (same.clone(), worst);
        } else if self.excluded {
            self.finding.status = Status::NotApplicable;
            self.by_controls = self.by_controls.map(|_| Status::NotApplicable);
        } else if self.by_controls.is_none() {
            self.finding.status = worst.unwrap_or(self.status);
        } else {
            // Setting a clause's controls aside says nothing of the clause.
            let worst = worst.filter(|it| !(self.mandatory && *it == Status::NotApplicable));
            self.by_controls = worst.or(Some(Status::NotEvidenced));
            let lacks_sides = self.tests_operation
                && worst == Some(Status::Met)
                && (controls.iter().flatten().filter(|row| row.status == Status::Met))
                    .any(|row| row.design.and(row.operation).is_none());
            self.adoptable =
                !self.mandatory && !lacks_sides && statuses.clone().all(Status::is_judged);
            self.indicated = Indicated::of(controls.iter().flatten().copied());
            if self.decision.is_none() {
                let has_leads = self.quotes().next().is_some()
                    || statuses.into_iter().any(|it| it != Status::NotEvidenced);
                self.finding.status =
                    if has_leads { Status::RequiresValidation } else { Status::NotEvidenced };
            }
        }
    }

    /// The edit that takes the indication as the conclusion.
    pub(crate) fn adopted(&self, edit: Edit, findings: &Findings) -> Result<Edit, &'static str> {
        if !self.adoptable {
            return Err(match self.by_controls {
                _ if self.mandatory => "clauses 4 to 10 are concluded one by one, so give a status",
                None => "no control is mapped to it, so give a status",
                Some(_) => {
                    "not all of its controls are concluded (in a Type 2, with design and \
                     operation), so judge those or give a status"
                }
            });
        }
        let controls = self.all_controls().filter_map(|id| findings.of(id));
        let worst: Vec<_> = controls.filter(|row| Some(row.status) == self.by_controls).collect();
        let mut providers: Vec<_> =
            worst.iter().filter_map(|row| row.provider.as_deref()).collect();
        providers.sort();
        providers.dedup();
        // The reason for adopting says nothing of what is wrong, and a finding's reason is printed.
        let short = self.all_controls().filter_map(|id| findings.of(id));
        let stated = short.filter(|row| row.status.falls_short());
        let stated: Vec<_> =
            stated.map(|row| format!("{}: {}", row.title, row.statement())).collect();
        let reason = if stated.is_empty() { edit.reason.clone() } else { stated.join("\n") };
        let Indicated { design, operation } = self.indicated.unwrap_or_default();
        Ok(Edit { reason, ..edit }
            .with("status", self.by_controls)
            .with("provider", Some(providers.join(", ")).filter(|it| !it.is_empty()))
            .with("grade", Some(spelled(worst.iter().filter_map(|row| row.grade).min())))
            .with("design", Some(spelled(design)))
            .with("operation", Some(spelled(operation))))
    }
}

impl Row for RequirementRow {
    fn key(&self) -> Key<'_> {
        Key::new(Some(&self.framework), &self.id)
    }

    fn title(&self) -> &str {
        &self.title
    }

    fn fields(&self) -> &'static [Field] {
        GapRow::FIELDS
    }

    fn value(&self, field: &str) -> String {
        self.finding.value(field)
    }

    fn summary(&self) -> Option<String> {
        None
    }

    fn citations(&self) -> Option<&[Citation]> {
        Some(&self.citations)
    }

    fn finding(&self) -> Option<&GapRow> {
        Some(&self.finding)
    }

    fn notes(&self) -> &[Decision] {
        &self.notes
    }

    fn decision(&self) -> Option<&Decision> {
        self.decision.as_ref()
    }

    fn review(&self) -> &Review {
        &self.review
    }

    fn review_mut(&mut self) -> Option<&mut Review> {
        Some(&mut self.finding.review)
    }

    fn locked(&self) -> Option<&'static str> {
        let follows = "in this draft a requirement follows from its controls, so decide those, or \
                       reject the draft to have one in which you conclude it";
        self.follows_others().then_some(follows).or(self.finding.locked())
    }

    fn follows_others(&self) -> bool {
        self.is_control || self.by_controls.is_none() && !self.controls.is_empty()
    }

    fn stands_for(&self) -> Option<&str> {
        self.is_control.then_some(&self.id)
    }

    fn unjudged(&self) -> bool {
        self.finding.unjudged()
    }

    fn basis(&self, findings: &Findings) -> Vec<Ground> {
        self.finding.basis(findings)
    }

    /// An adopted indication holds while it is the indication. A person's own conclusion holds until
    /// a control is judged worse than both it and what they saw.
    fn unsettled(&self, edit: &Edit) -> Option<Shift> {
        let (then, now, concluded) =
            (edit.by_controls?, self.by_controls?, edit.get::<Status>("status")?);
        let is_worse = now.falls_short() && now.rank() < then.rank().min(concluded.rank());
        let sides = Indicated { design: edit.get("design"), operation: edit.get("operation") };
        let is_same = self.adoptable && now == then && sides == self.indicated.unwrap_or_default();
        let holds = if edit.adopt { is_same } else { !is_worse };
        (!holds).then(|| {
            Ground::fact(format_args!("Its controls indicate: {}", now.label())).shift(true)
        })
    }

    fn interpret(&self, edit: &mut Edit) {
        self.finding.interpret(edit);
        edit.by_controls = edit.by_controls.filter(|_| edit.values.contains_key("status"));
    }

    fn check(&self, edit: &Edit, setting: &Setting) -> Result<(), &'static str> {
        self.finding.check(edit, setting)
    }

    fn lay(&mut self, work: &Laid) {
        self.finding.lay(work);
    }
}
