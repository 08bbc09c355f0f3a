//! `agents.yml`: what each agent is for.

use attesta_domain::artifact::ArtifactKind;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::{
    bundle::{File, PolicyError},
    is_plain_id,
    yaml::{Entries, OrEmpty},
};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, JsonSchema)]
pub struct AgentContract {
    pub id: String,
    pub version: String,
    pub description: String,
    /// The only kind of artifact that it may draft. With none, it drafts nothing.
    pub drafts: Option<ArtifactKind>,
    /// Completes "It never …".
    pub never: String,
    /// The tools without which it cannot do its work. Naming one here does not grant it.
    pub needs: Vec<String>,
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct Written {
    agents: OrEmpty<Entries<Terms>>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Terms {
    version: String,
    description: String,
    drafts: Option<ArtifactKind>,
    never: Option<String>,
    #[serde(default)]
    needs: Vec<String>,
}

/// `file` adds to the shipped contracts, so that naming one outside agent does not unseat nine.
pub(crate) fn load(shipped: &File, file: &File) -> Result<Vec<AgentContract>, PolicyError> {
    let mut contracts = Vec::<AgentContract>::new();
    for file in [shipped, file] {
        for (id, terms) in file.parse::<Written>()?.agents.0.0 {
            if !is_plain_id(&id.value) {
                return Err(file.error_at(&id, "an id is up to 64 letters, digits or `_-.:`"));
            }
            let Terms { version, description, drafts, never, needs } = terms;
            let never = never.unwrap_or_else(|| "approves".into());
            let new = AgentContract { id: id.value, version, description, drafts, never, needs };
            match contracts.iter_mut().find(|old| old.id == new.id) {
                Some(old) => *old = new,
                None => contracts.push(new),
            }
        }
    }
    Ok(contracts)
}
