//! `rbac_tools_matrix.yml`: the entitlements that actions require and roles hold.

use std::collections::{BTreeMap, BTreeSet};

use serde::Deserialize;

use crate::yaml::OrEmpty;

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Matrix {
    pub tools: BTreeMap<String, Tool>,
    role_entitlements: OrEmpty<BTreeMap<String, OrEmpty<BTreeSet<String>>>>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Tool {
    pub actions: BTreeMap<String, Action>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Action {
    pub entitlements: BTreeSet<String>,
}

impl Matrix {
    pub fn action(&self, tool: &str, action: &str) -> Option<&Action> {
        self.tools.get(tool)?.actions.get(action)
    }

    pub fn missing(&self, role: &str, action: &Action) -> Vec<String> {
        let held = self.role_entitlements.0.get(role);
        let is_held = |needed: &&String| held.is_some_and(|held| held.0.contains(*needed));
        action.entitlements.iter().filter(|needed| !is_held(needed)).cloned().collect()
    }
}
