//! The parts of OSCAL's catalog model that are read. The JSON parser bounds their nesting.

use serde::{Deserialize, de::IgnoredAny};

#[derive(Deserialize)]
#[serde(expecting = "an object with `catalog`")]
pub struct File {
    pub catalog: Option<Node>,
    pub profile: Option<IgnoredAny>,
}

/// The catalog, a group or a control.
#[derive(Default, Deserialize)]
#[serde(default, expecting = "an object")]
pub struct Node {
    pub metadata: Metadata,
    pub id: String,
    pub class: String,
    pub title: String,
    pub params: Vec<Param>,
    pub props: Vec<Prop>,
    pub parts: Vec<Part>,
    pub groups: Vec<Node>,
    pub controls: Vec<Node>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Metadata {
    pub title: String,
    pub version: String,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Part {
    pub name: String,
    pub prose: String,
    pub props: Vec<Prop>,
    pub parts: Vec<Part>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Prop {
    pub name: String,
    pub value: String,
    pub class: String,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Param {
    pub id: String,
    pub label: String,
    pub usage: String,
    pub values: Vec<String>,
    pub constraints: Vec<Constraint>,
    pub select: Option<Select>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Constraint {
    pub description: String,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "kebab-case")]
pub struct Select {
    pub how_many: String,
    pub choice: Vec<String>,
}

impl Node {
    /// Itself and all that is below it.
    pub fn all(&self) -> Vec<&Self> {
        let (mut all, mut next) = (vec![self], 0);
        while let Some(&node) = all.get(next) {
            all.extend(node.groups.iter().chain(&node.controls));
            next += 1;
        }
        all
    }
}

pub fn prop<'a>(props: &'a [Prop], name: &str) -> Option<&'a str> {
    props.iter().find(|it| it.name == name).map(|it| it.value.trim())
}
