//! `tools_rollout.yml`: which tools each role and agent gets.

use std::{
    collections::{BTreeMap, HashMap},
    fmt,
};

use serde::{
    Deserialize, Deserializer,
    de::{MapAccess, Visitor},
};

use crate::{
    bundle::{File, PolicyError},
    yaml::{Entries, Name, OrEmpty},
};

const DEFAULT_ROLE: &str = "agent_default";
const STANDARD_STACK: &str = "standard_stack";
const DEEPEST_GROUP: usize = 64;

/// Each tool, with the place in the file that gives it.
pub(crate) type Tools = BTreeMap<String, String>;

pub(crate) struct Allowance {
    pub role: String,
    pub tools: Tools,
}

pub(crate) struct Rollout {
    pub named: HashMap<String, Allowance>,
    /// For every agent that the file does not name.
    pub others: Allowance,
}

impl Rollout {
    pub fn load(file: &File) -> Result<Self, PolicyError> {
        refuse_misspelt_sections(file)?;
        let written: Written = file.parse()?;
        let mut groups = Groups::new(file, &written.groups)?;
        let mut roles = HashMap::new();
        for (role, entry) in &written.role_map.0 {
            let place = format!("role_map.{}", role.value);
            roles.insert(role.value.as_str(), groups.expand(&entry.tools, &place)?);
        }
        let standard = groups.expanded.get(STANDARD_STACK).cloned().unwrap_or_default();
        let allowance_of = |role: &str| {
            let mut tools = standard.clone();
            tools.extend(roles.get(role).cloned().unwrap_or_default());
            Allowance { role: role.into(), tools }
        };

        let mut named = HashMap::new();
        for (agent, role) in &written.agent_roles.0 {
            if role.value != DEFAULT_ROLE && !roles.contains_key(role.value.as_str()) {
                let message = format!("the role `{}` is not in `role_map`", role.value);
                return Err(file.error_at(role, message));
            }
            named.insert(agent.value.clone(), allowance_of(&role.value));
        }
        for (agent, items) in &written.specialized_tools.0 {
            let own = groups.expand(items, &format!("specialized_tools.{}", agent.value))?;
            let allowance = named.entry(agent.value.clone());
            allowance.or_insert_with(|| allowance_of(DEFAULT_ROLE)).tools.extend(own);
        }
        Ok(Self { named, others: allowance_of(DEFAULT_ROLE) })
    }
}

fn refuse_misspelt_sections(file: &File) -> Result<(), PolicyError> {
    for (key, value) in file.parse::<Entries<serde_json::Value>>()?.0 {
        let is_group = value.is_array() || value.is_null();
        if !is_group && !["role_map", "agent_roles", "specialized_tools"].contains(&&*key.value) {
            let message = format!(
                "unknown key `{}`; expected `role_map`, `agent_roles`, `specialized_tools` or a \
                 list of tools",
                key.value
            );
            return Err(file.error_at(&key, message));
        }
    }
    Ok(())
}

struct Groups<'a> {
    file: &'a File,
    written: HashMap<&'a str, &'a [Name]>,
    expanded: HashMap<&'a str, Tools>,
    /// The groups that are being expanded, outermost first.
    open: Vec<&'a str>,
}

impl<'a> Groups<'a> {
    /// Expands every group, so that a fault in one that nobody uses yet is found too.
    fn new(file: &'a File, groups: &'a [(Name, Vec<Name>)]) -> Result<Self, PolicyError> {
        let written = groups.iter().map(|(name, items)| (&*name.value, &**items)).collect();
        let mut this = Self { file, written, expanded: HashMap::new(), open: Vec::new() };
        for (name, _) in groups {
            this.group(&name.value, name)?;
        }
        Ok(this)
    }

    fn expand(&mut self, items: &'a [Name], place: &str) -> Result<Tools, PolicyError> {
        let mut tools = Tools::new();
        for item in items {
            if let Some(group) = item.value.strip_prefix('@') {
                for (tool, within) in self.group(group, item)? {
                    tools.entry(tool.clone()).or_insert_with(|| format!("{place} > {within}"));
                }
            } else {
                tools.insert(item.value.clone(), place.into());
            }
        }
        Ok(tools)
    }

    fn group(&mut self, name: &'a str, at: &Name) -> Result<&Tools, PolicyError> {
        if !self.expanded.contains_key(name) {
            let fail = |message: String| Err(self.file.error_at(at, message));
            let Some(&items) = self.written.get(name) else {
                return fail(format!("unknown group `@{name}`; a group is a top-level list"));
            };
            if let Some(start) = self.open.iter().position(|open| *open == name) {
                let cycle = self.open[start..].join(" > @");
                return fail(format!("these groups form a cycle: @{cycle} > @{name}"));
            }
            if self.open.len() == DEEPEST_GROUP {
                return fail(format!("groups nest at most {DEEPEST_GROUP} deep"));
            }
            self.open.push(name);
            let tools = self.expand(items, &format!("@{name}"))?;
            self.open.pop();
            self.expanded.insert(name, tools);
        }
        Ok(&self.expanded[name])
    }
}

#[derive(Default)]
struct Written {
    groups: Vec<(Name, Vec<Name>)>,
    role_map: Entries<Role>,
    agent_roles: Entries<Name>,
    specialized_tools: Entries<Vec<Name>>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Role {
    tools: Vec<Name>,
}

/// By hand, because `#[serde(flatten)]` would lose the groups' lines.
impl<'de> Deserialize<'de> for Written {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_map(Self::default())
    }
}

impl<'de> Visitor<'de> for Written {
    type Value = Self;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("groups, `role_map` and `agent_roles`")
    }

    fn visit_map<A: MapAccess<'de>>(mut self, mut map: A) -> Result<Self, A::Error> {
        while let Some(key) = map.next_key::<Name>()? {
            match key.value.as_str() {
                "role_map" => self.role_map = section(&mut map)?,
                "agent_roles" => self.agent_roles = section(&mut map)?,
                "specialized_tools" => self.specialized_tools = section(&mut map)?,
                _ => self.groups.push((key, section(&mut map)?)),
            }
        }
        Ok(self)
    }
}

fn section<'de, A: MapAccess<'de>, T: Deserialize<'de> + Default>(
    map: &mut A,
) -> Result<T, A::Error> {
    Ok(map.next_value::<OrEmpty<T>>()?.0)
}
