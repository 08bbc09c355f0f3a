//! What is known and concluded of one control or requirement.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use strum::VariantNames;

use super::{Citation, Confidence, Decision, Documented, Grade, HIGHEST_LEVEL, Required, Status};
use crate::{
    content::ERASED,
    revision::{Edit, Laid, Setting, Step},
    row::{Field, Findings, Ground, Key, Review, Row, Shape, reviewed, spelled},
    scoring::requirement_status,
};

const HIGHEST_BY_DESIGN: u8 = 2;
const DESIGNS: Shape = Shape::Choice(&["met", "partially_met", "not_met"]);
/// `not_evidenced` says that operation was not tested.
const OPERATIONS: Shape = Shape::Choice(&["met", "partially_met", "not_met", "not_evidenced"]);

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct GapRow {
    pub id: String,
    #[serde(default)]
    pub title: String,
    #[serde(default)]
    pub domain: String,
    #[serde(default)]
    pub weight: u8,
    pub status: Status,
    #[serde(default)]
    pub rationale: String,
    #[serde(default)]
    pub confidence: Confidence,
    #[serde(default)]
    pub citations: Vec<Citation>,
    /// What an assessor looks for, where the catalog says. A citation names these by number.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub points: Vec<String>,
    /// The next best passages. One comes up for each quote that a person drops.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub candidates: Vec<Citation>,
    /// What the quotes point to. It is never the status, and counts in no score.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub suggested: Option<Status>,
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub suggested_because: String,
    /// The agent's quotes that a person took out.
    #[serde(skip_deserializing, skip_serializing_if = "Vec::is_empty")]
    pub dropped: Vec<Citation>,
    /// The SoA excludes it, or every requirement that maps to it, so no decision here can count it.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub excluded: bool,
    /// One of ISO 27001's clauses 4 to 10.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub mandatory: bool,
    /// The engagement asks for a conclusion on design and another on operation.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub tests_operation: bool,
    /// For a clause that requires documented information: what was found of it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub required: Option<Required>,
    /// A person's word on that, where the search was wrong.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub documented: Option<Documented>,
    /// Who operates an inherited control.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub provider: Option<String>,
    /// As a person gave it. A shortfall with none is major if it is a mandatory clause that is not
    /// met, and otherwise minor.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub grade: Option<Grade>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub design: Option<Status>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub operation: Option<Status>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub root_cause: Option<String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub corrective_action: Option<String>,
    /// What a language model would do about the gap.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub remediation: Option<String>,
    /// Reviewers' notes and fieldwork.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub notes: Vec<Decision>,
    /// What the agent proposed, once a person has decided.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub proposed: Option<Status>,
    /// Its reason is the statement of a finding.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub decision: Option<Decision>,
    #[serde(flatten, skip_deserializing)]
    pub review: Review,
}

/// Who would give a control its maturity level.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Rater {
    Agent,
    Person,
}

impl GapRow {
    pub const FIELDS: &[Field] = &[
        Field::new("status", Shape::Choice(Status::VARIANTS), &["Status", "Conclusion"]),
        Field::new("provider", Shape::Text, &["Provider", "Inherited from"]).beside("inherited"),
        Field::new("grade", Shape::Choice(Grade::VARIANTS), &["Grade"]).or_empty(),
        Field::new("design", DESIGNS, &["Design"]).or_empty(),
        Field::new("operation", OPERATIONS, &["Operation", "Operating effectiveness"]).or_empty(),
        Field::new("root_cause", Shape::Text, &["Root cause", "Cause"]).or_empty().apart(),
        Field::new("corrective_action", Shape::Text, &["Corrective action"]).or_empty().apart(),
        Field::new("documented", Shape::Choice(Documented::VARIANTS), &["Documented"]).or_empty(),
    ];

    /// Policy alone supports level 2 at most. An agent sees operation only in a cited record. A
    /// person may have seen it where no document shows it, but must have said so on this row.
    pub fn highest_level(&self, rater: Rater) -> u8 {
        let has_record = self.citations.iter().any(Citation::shows_operation);
        let operates = has_record || rater == Rater::Person && self.is_vouched_for();
        if operates { HIGHEST_LEVEL } else { HIGHEST_BY_DESIGN }
    }

    pub(super) fn is_vouched_for(&self) -> bool {
        self.decision.is_some() || !self.notes.is_empty()
    }

    /// A person concluded that nothing shows it. That is finished review, though no verdict.
    pub fn lacks_evidence(&self) -> bool {
        self.status == Status::NotEvidenced && self.decision.is_some()
    }

    /// Nothing, for a row that is no finding.
    pub fn graded(&self) -> Option<Grade> {
        let is_absent = self.mandatory && self.status == Status::NotMet;
        let usual = if is_absent { Grade::Major } else { Grade::Minor };
        self.grade.or(self.status.falls_short().then_some(usual))
    }

    /// In a person's words, if they decided it.
    pub fn statement(&self) -> &str {
        self.decision.as_ref().map_or(&self.rationale, |decision| &decision.reason)
    }

    /// What a person wrote of this very row, if they did.
    pub fn own_statement(&self) -> Option<&str> {
        let decision = self.decision.as_ref().filter(|it| !it.bulk)?;
        // The reason for a suggested shortfall says what is missing. Any other says nothing.
        let is_stock = decision.as_suggested && !self.status.falls_short();
        let suggested = if is_stock { &self.suggested_because } else { "" };
        let unsaid = [self.status.standard_reason(), suggested, ERASED];
        Some(&*decision.reason).filter(|it| !unsaid.contains(it))
    }

    /// The quotes that people kept or cited. With none, those that were left on a row decided by
    /// itself, if somebody sifted them, accepted what they suggest, or it is met on a likely find.
    /// A quote against that stands on a row which a person found to fall short always counts.
    pub fn evidence(&self) -> impl Iterator<Item = &Citation> {
        let is_likely = self.status.is_satisfied() && self.confidence.is_likely();
        let is_sifted = is_likely || !self.dropped.is_empty();
        let rests_on_them = |it: &Decision| is_sifted || it.as_suggested && self.status.is_judged();
        let was_read = self.decision.as_ref().is_some_and(|it| !it.bulk && rests_on_them(it))
            && self.citations.iter().all(|it| it.by.is_none());
        let is_finding = self.decision.is_some() && self.status.falls_short();
        let stands = move |it: &Citation| was_read || is_finding && it.is_against();
        self.citations.iter().filter(move |it| stands(it) && it.counts() || it.by.is_some())
    }

    /// Those that something may rest on, for the row or against it.
    pub fn quotes(&self) -> impl Iterator<Item = &Citation> {
        self.citations.iter().filter(|it| it.counts())
    }

    /// A record or fieldwork shows it at work, and not only on paper.
    pub fn is_shown_operating(&self) -> bool {
        self.evidence().any(Citation::shows_operation)
            || self.notes.iter().any(|it| it.fieldwork.is_some())
    }

    /// Whether the information that the clause requires is there. A clause that is met has it.
    pub fn documentation(&self) -> Option<Documented> {
        let is_met = self.decision.is_some() && self.status.is_satisfied();
        let found = if is_met { Documented::Found } else { self.required.as_ref()?.status };
        self.required.as_ref().map(|_| self.documented.unwrap_or(found))
    }

    pub(crate) fn conclude(&mut self, edit: &Edit) {
        self.status = edit.get("status").unwrap_or(self.status);
        let status = self.status;
        self.provider =
            edit.changed("provider", self.provider.take()).filter(|_| status == Status::Inherited);
        self.grade = edit.changed("grade", self.grade).filter(|it| may_be_graded(status, *it));
        let is_untested = edit.changed("operation", self.operation) == Some(Status::NotEvidenced);
        let has_sides = status.falls_short()
            || status.is_satisfied()
            || status == Status::NotEvidenced && is_untested;
        self.design = edit.changed("design", self.design).filter(|_| has_sides);
        self.operation = edit.changed("operation", self.operation).filter(|_| has_sides);
        self.documented = edit.changed("documented", self.documented);
    }

    fn worse_side(&self) -> Option<Status> {
        requirement_status(self.design.into_iter().chain(self.operation))
    }
}

fn may_be_graded(status: Status, grade: Grade) -> bool {
    status.falls_short() || grade == Grade::Observation && status.is_satisfied()
}

impl Row for GapRow {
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
        match field {
            "status" => self.status.to_string(),
            "provider" => spelled(self.provider.as_ref()),
            "grade" => spelled(self.grade),
            "design" => spelled(self.design),
            "operation" => spelled(self.operation),
            "root_cause" => spelled(self.root_cause.as_ref()),
            "corrective_action" => spelled(self.corrective_action.as_ref()),
            _ => spelled(self.documented),
        }
    }

    fn summary(&self) -> Option<String> {
        Some(self.status.to_string())
    }

    fn confidence(&self) -> Option<Confidence> {
        Some(self.confidence)
    }

    fn citations(&self) -> Option<&[Citation]> {
        Some(&self.citations)
    }

    fn finding(&self) -> Option<&GapRow> {
        Some(self)
    }

    fn notes(&self) -> &[Decision] {
        &self.notes
    }

    fn locked(&self) -> Option<&'static str> {
        self.excluded.then_some("the SoA excludes it, so revise the SoA to bring it back")
    }

    fn unjudged(&self) -> bool {
        !self.status.is_judged() && !self.lacks_evidence()
    }

    fn basis(&self, _: &Findings) -> Vec<Ground> {
        let required = self.required.iter().map(|it| {
            Ground::fact(format_args!("The required information: {}", it.status.label()))
        });
        self.quotes().map(Ground::quote).chain(required).collect()
    }

    fn interpret(&self, edit: &mut Edit) {
        // `requires_validation` says that nobody has judged the row, so it takes a decision back or
        // is a note. Only against a model's judgement is it a decision.
        let is_open = match self.proposed {
            Some(proposed) => !proposed.is_judged(),
            None => self.status == Status::RequiresValidation,
        };
        if is_open && edit.get("status") == Some(Status::RequiresValidation) {
            (edit.values, edit.withdraw) = (Default::default(), self.decision.is_some());
        }
        let is_designed = edit.get("design") == Some(Status::Met) && edit.text("status").is_none();
        if is_designed
            && self.tests_operation
            && edit.changed("operation", self.operation).is_none()
        {
            edit.values.insert("operation".into(), Status::NotEvidenced.to_string().into());
        }
        let gives = |name: &str| edit.values.contains_key(name);
        let amends = ["grade", "design", "operation", "documented"].into_iter().any(gives);
        if gives("status") || !amends {
            return;
        }
        // The status then follows from design and operation, or stays as it was decided.
        let sides =
            [edit.changed("design", self.design), edit.changed("operation", self.operation)];
        let by_sides = requirement_status(sides.into_iter().flatten())
            .filter(|_| gives("design") || gives("operation"));
        let decided = self.decision.as_ref();
        if let Some(status) = by_sides.or(decided.map(|_| self.status)) {
            edit.values.insert("status".into(), status.to_string().into());
            if let Some(decision) =
                decided.filter(|_| edit.reason.is_empty() && status == self.status)
            {
                edit.reason.clone_from(&decision.reason);
            }
        }
    }

    fn check(&self, edit: &Edit, setting: &Setting) -> Result<(), &'static str> {
        edit.fieldwork.iter().try_for_each(|it| it.check(setting.today))?;
        let mut then = self.clone();
        then.conclude(edit);
        let gives = |name: &str| edit.text(name).is_some_and(|it| !it.is_empty());
        let (concludes, sides) = (gives("status"), then.worse_side());
        let is_a_point = |number: &u8| (1..=self.points.len()).contains(&usize::from(*number));
        let faults = [
            (
                !edit.citations.iter().flat_map(|it| &it.points).all(is_a_point),
                "a quote names a point that the row does not have; its `points` count from 1",
            ),
            (
                !concludes && ["grade", "design", "operation", "documented"].into_iter().any(gives),
                "it needs a status",
            ),
            (
                concludes && then.status == Status::Inherited && then.provider.is_none(),
                "an inherited control needs the provider that operates it",
            ),
            (
                concludes && self.mandatory && then.status == Status::NotApplicable,
                "clauses 4 to 10 apply to every organization",
            ),
            (
                gives("grade") && then.grade.is_none(),
                "a nonconformity is not met or partially met, and an observation is that or met",
            ),
            (
                (gives("design") || gives("operation")) && sides.is_none(),
                "design and operation go with a status that is met or falls short",
            ),
            (
                concludes
                    && sides.is_some_and(|it| !it.is_satisfied() && it.rank() < then.status.rank()),
                "the status cannot be better than design or operation, so change those too",
            ),
            (
                concludes
                    && self.tests_operation
                    && then.status == Status::Met
                    && then.design.and(then.operation).is_none(),
                "in a Type 2 engagement it is met only when `design` and `operation` both are",
            ),
            (
                (gives("root_cause") || gives("corrective_action")) && then.graded().is_none(),
                "only a finding has a root cause and a corrective action, so conclude it first",
            ),
            (
                gives("documented") && self.required.is_none(),
                "it requires no documented information",
            ),
        ];
        faults.into_iter().find(|(is_broken, _)| *is_broken).map_or(Ok(()), |(_, rule)| Err(rule))
    }

    fn lay(&mut self, work: &Laid) {
        self.lay_quotes(work);
        let has_quotes = self.quotes().next().is_some();
        let is_emptied = !has_quotes && !self.dropped.is_empty();
        let is_requoted = !(work.dropped.is_empty() && work.cited.is_empty());
        if is_requoted && self.suggested.is_some() {
            self.suggest_again();
        }
        self.notes = work.notes.to_vec();
        let is_remarked_on =
            !work.cited.is_empty() || !work.kept.is_empty() || !self.notes.is_empty();
        if let Some(last) = work.steps.last() {
            // A grade that is given afterwards leaves the accepted conclusion as it was.
            let said = |it: &Step| (it.edit.text("status"), it.edit.reason.clone());
            let mut alike = work.steps.iter().rev().take_while(|it| said(it) == said(last));
            let as_suggested = alike.any(|it| it.edit.accept);
            self.proposed = Some(self.status);
            self.decision = Some(Decision { as_suggested, ..last.decision.clone() });
            work.steps.iter().for_each(|step| self.conclude(&step.edit));
        } else if is_emptied {
            self.status = Status::NotEvidenced;
            self.rationale = "A reviewer took out every passage that was found.".into();
        } else if self.status == Status::NotEvidenced && is_remarked_on && has_quotes {
            self.status = Status::RequiresValidation;
        }
        let is_finding = self.graded().is_some();
        for edit in work.apart.iter().filter(|_| is_finding) {
            self.root_cause = edit.changed("root_cause", self.root_cause.take());
            self.corrective_action =
                edit.changed("corrective_action", self.corrective_action.take());
        }
    }
}
