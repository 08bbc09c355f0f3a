//! Which requirements there are, and which of them apply.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use strum::VariantNames;

use super::{Decision, is_management_clause};
use crate::{
    catalog::Requirement,
    revision::{Edit, Laid, Setting, Step},
    row::{Field, Findings, Ground, Key, Review, Row, Shape, reviewed, spelled},
    scope::Facet,
};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Mappings {
    pub requirements: Vec<MappingRow>,
    /// The requirements to which the catalog maps no control.
    pub unmapped: Vec<RequirementId>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct MappingRow {
    pub framework: String,
    #[serde(flatten)]
    pub requirement: Requirement,
}

impl Row for MappingRow {
    fn key(&self) -> Key<'_> {
        Key::new(Some(&self.framework), &self.requirement.id)
    }

    fn facts(&self) -> Vec<(&'static str, String)> {
        vec![("controls", self.requirement.controls.join(", "))]
    }

    fn summary(&self) -> Option<String> {
        Some(self.requirement.controls.join(", "))
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize, JsonSchema)]
pub struct RequirementId {
    pub framework: String,
    pub id: String,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Soa {
    pub requirements: Vec<SoaRow>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct SoaRow {
    pub framework: String,
    pub id: String,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub title: Option<String>,
    pub applicability: Applicability,
    pub justification: String,
    pub controls: Vec<String>,
    /// Those that an assessor added for this assessment. They are no official mapping.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub added_controls: Vec<String>,
    /// It is the control of the same id.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub is_control: bool,
    /// The role that answers for it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub owner: Option<String>,
    /// The fact of the scope on which an agent proposes an exclusion.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub without: Option<Facet>,
    /// Why a person should check this row.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub flag: Option<String>,
    /// What the agent proposed, once a person has decided.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub proposed: Option<Applicability>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub decision: Option<Decision>,
    #[serde(flatten, skip_deserializing)]
    pub review: Review,
}

impl SoaRow {
    pub const FIELDS: &[Field] = &[
        Field::new(
            "applicability",
            Shape::Choice(Applicability::VARIANTS),
            &["Applicability", "Applicable", "Status"],
        ),
        Field::new("owner", Shape::Text, &["Owner"]).or_empty().apart(),
        Field::new("added_controls", Shape::Text, &["Added controls"]).or_empty().apart(),
    ];

    pub fn all_controls(&self) -> impl Iterator<Item = &String> + Clone {
        self.controls.iter().chain(&self.added_controls)
    }

    /// Starts the sentence with which a proposal tells its reviewer where a search found the subject.
    pub const LEADS: &str = " The subject comes up in its ";

    /// The justification as it is handed over: nobody had read what the search found.
    pub fn grounds(&self) -> &str {
        let parts = self.justification.rsplit_once(Self::LEADS);
        let is_titles = |rest: &str| rest.starts_with('“') && rest.ends_with("”.");
        parts.filter(|(_, rest)| is_titles(rest)).map_or(&self.justification, |(own, _)| own)
    }

    /// The ids in a list as people type it.
    pub fn ids_in(list: &str) -> impl Iterator<Item = &str> {
        list.split([',', ';', ' ', '\n', '\r']).filter(|id| !id.is_empty())
    }
}

impl Row for SoaRow {
    reviewed!();

    fn key(&self) -> Key<'_> {
        Key::new(Some(&self.framework), &self.id)
    }

    fn title(&self) -> &str {
        self.title.as_deref().unwrap_or_default()
    }

    fn fields(&self) -> &'static [Field] {
        Self::FIELDS
    }

    fn value(&self, field: &str) -> String {
        match field {
            "applicability" => self.applicability.to_string(),
            "owner" => spelled(self.owner.as_ref()),
            _ => self.added_controls.join(", "),
        }
    }

    fn facts(&self) -> Vec<(&'static str, String)> {
        vec![("justification", self.justification.clone()), ("flag", spelled(self.flag.as_ref()))]
    }

    fn summary(&self) -> Option<String> {
        Some(self.applicability.to_string())
    }

    fn unjudged(&self) -> bool {
        self.flag.is_some() && self.decision.is_none()
    }

    fn basis(&self, _: &Findings) -> Vec<Ground> {
        let stated = |facet: Facet| format!("The organization {}", facet.absence());
        self.without.map(stated).map(Ground::fact).into_iter().collect()
    }

    fn check(&self, edit: &Edit, _: &Setting) -> Result<(), &'static str> {
        let added = edit.text("added_controls").unwrap_or_default();
        if edit.get("applicability") == Some(Applicability::NotApplicable)
            && is_management_clause(&self.framework, &self.id)
        {
            Err("clauses 4 to 10 apply to every organization, so none can be excluded")
        } else if self.is_control && !added.is_empty() {
            Err("it is its own control, so none can be added to it")
        } else if Self::ids_in(&added).any(|id| self.controls.iter().any(|mapped| mapped == id)) {
            Err("the catalog maps one of those controls to it already")
        } else {
            Ok(())
        }
    }

    /// The reason becomes the justification.
    fn lay(&mut self, work: &Laid) {
        if let Some(Step { edit, decision }) = work.steps.last() {
            self.proposed.get_or_insert(self.applicability);
            let chosen = work.steps.iter().rev().find_map(|it| it.edit.get("applicability"));
            self.applicability = chosen.unwrap_or(self.applicability);
            (self.justification, self.decision) = (edit.reason.clone(), Some(decision.clone()));
        }
        for edit in work.apart {
            self.owner = edit.changed("owner", self.owner.take());
            if let Some(list) = edit.text("added_controls") {
                self.added_controls = Self::ids_in(&list).map(Into::into).collect();
            }
        }
    }
}

vocabulary! {
    #[derive(Default)]
    pub enum Applicability {
        #[default]
        Applicable,
        NotApplicable,
    }
}
