//! What an assessment needs to know of the control catalog that it is pinned to.

use std::collections::BTreeSet;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::{Hash, scope::Facet};

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct CatalogRef {
    /// Such as `2022.3`. A control's identity is this plus its id.
    pub version: String,
    pub hash: Hash,
    /// The catalog of two fictional frameworks, which is our own writing and not the SCF.
    pub sample: bool,
}

impl CatalogRef {
    /// The version of the catalog that describes ISO 27001, SOC 2 and NIST CSF in our own words.
    pub const BUILT_IN: &str = "built-in";

    /// Only an SCF workbook's version is a bare number. Any other import's is its own name.
    pub fn is_scf(&self) -> bool {
        !self.sample && self.version.split('.').all(|number| number.parse::<u16>().is_ok())
    }

    pub fn is_built_in(&self) -> bool {
        self.version == Self::BUILT_IN
    }

    /// What a reader calls it.
    pub fn name(&self) -> String {
        if self.sample {
            "Attesta's sample catalog".into()
        } else if self.is_built_in() {
            "Attesta's built-in catalog".into()
        } else if self.is_scf() {
            format!("SCF {}", self.version)
        } else {
            self.version.clone()
        }
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct Control {
    pub id: String,
    pub title: String,
    /// The domain's name, one spelling per id prefix.
    pub domain: String,
    pub description: String,
    pub question: String,
    /// Ways to comply that the catalog suggests.
    pub methods: String,
    /// From 1 to 10.
    pub weight: u8,
    pub deprecated: bool,
    /// The criteria for levels 0 to 5, or nothing when the catalog has none.
    pub maturity_criteria: Vec<String>,
    pub objectives: Vec<String>,
    /// Ids of [`EvidenceItem`]s.
    pub evidence_requests: Vec<String>,
    /// The ids that this control had before a renumbering.
    pub legacy_ids: Vec<String>,
}

/// A kind of document that the catalog suggests asking for.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct EvidenceItem {
    pub id: String,
    pub area: String,
    pub title: String,
    pub description: String,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct FrameworkRef {
    /// The alias, or the column's header when it was chosen by that.
    pub id: String,
    pub name: String,
}

/// A framework's requirements in natural order, with the catalog's official mappings.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct Framework {
    pub id: String,
    pub name: String,
    pub requirements: Vec<Requirement>,
    /// Its requirements are only those that the workbook maps. The standard may have more.
    #[serde(default, skip_serializing_if = "is_default")]
    pub partial: bool,
    /// What a SOC 2 engagement chose. Without it, SOC 2 has all five categories and no type.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub soc2: Option<Soc2>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Soc2 {
    /// 1 concludes on design alone, and 2 on operation over the period too.
    #[serde(rename = "type", default, skip_serializing_if = "Option::is_none")]
    #[schemars(range(min = 1, max = 2))]
    pub report_type: Option<u8>,
    /// Security is always included. A choice that names none has all five.
    #[serde(default, skip_serializing_if = "BTreeSet::is_empty")]
    pub categories: BTreeSet<Category>,
}

vocabulary! {
    /// A category of the Trust Services Criteria.
    pub enum Category {
        Security,
        Availability,
        ProcessingIntegrity,
        Confidentiality,
        Privacy,
    }
}

impl Category {
    pub fn name(self) -> &'static str {
        match self {
            Self::Security => "Security",
            Self::Availability => "Availability",
            Self::ProcessingIntegrity => "Processing Integrity",
            Self::Confidentiality => "Confidentiality",
            Self::Privacy => "Privacy",
        }
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct Requirement {
    pub id: String,
    /// A few words on its topic. The workbook has none, so many frameworks go without.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub title: Option<String>,
    /// Empty when the catalog maps nothing to it.
    pub controls: Vec<String>,
    /// Why a person should check this row's mapping.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub flag: Option<String>,
    /// What an organization must have for the requirement to apply at all.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub presupposes: Option<Facet>,
    /// It is itself the catalog's control of the same id, and its only one, so it is decided once.
    #[serde(default, skip_serializing_if = "is_default")]
    pub is_control: bool,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub guide: Option<Guide>,
}

/// How to assess a requirement. A field is empty where the catalog has nothing for it.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
pub struct Guide {
    /// The standard's heading over the requirement.
    #[serde(skip_serializing_if = "is_default")]
    pub group: String,
    #[serde(skip_serializing_if = "is_default")]
    pub asks: String,
    /// What an assessor looks for.
    #[serde(skip_serializing_if = "is_default")]
    pub points: Vec<String>,
    /// The documents that usually show its design.
    #[serde(skip_serializing_if = "is_default")]
    pub documents: Vec<String>,
    /// The records that usually show it operating.
    #[serde(skip_serializing_if = "is_default")]
    pub records: Vec<String>,
    /// Completes "It addresses the risk of …".
    #[serde(skip_serializing_if = "is_default")]
    pub risk: String,
    #[serde(skip_serializing_if = "is_default")]
    pub remedy: String,
    /// The remedy's milestones, in order.
    #[serde(skip_serializing_if = "is_default")]
    pub steps: Vec<String>,
    /// What to ask the client for.
    #[serde(skip_serializing_if = "is_default")]
    pub request: String,
    /// A key that requirements share when one request to the client can cover them.
    #[serde(skip_serializing_if = "is_default")]
    pub topic: String,
    /// The role that usually carries out the remedy.
    #[serde(skip_serializing_if = "is_default")]
    pub owner: String,
    /// From 1 to 10: how much a shortfall usually matters. 0 where the catalog does not say.
    #[serde(skip_serializing_if = "is_default")]
    pub weight: u8,
}

impl Requirement {
    /// As the `mappings` artifact has it. The guide stands once, with the chosen frameworks.
    pub fn without_guide(self) -> Self {
        Self { guide: None, ..self }
    }
}

fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

impl Framework {
    pub fn reference(&self) -> FrameworkRef {
        FrameworkRef { id: self.id.clone(), name: self.name.clone() }
    }
}
