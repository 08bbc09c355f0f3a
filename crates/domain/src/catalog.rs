//! What an assessment needs to know of the control catalog that it is pinned to.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::{Hash, scope::Facet};

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct CatalogRef {
    /// Such as `2022.3`. A control's identity is this plus its id.
    pub version: String,
    pub hash: Hash,
    /// The built-in catalog, which is our own writing and not the SCF.
    pub sample: bool,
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
}

impl Framework {
    pub fn reference(&self) -> FrameworkRef {
        FrameworkRef { id: self.id.clone(), name: self.name.clone() }
    }
}
