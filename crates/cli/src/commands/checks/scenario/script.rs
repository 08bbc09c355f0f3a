//! A scenario file, read and checked before any of it runs.

use std::{
    collections::{BTreeMap, BTreeSet},
    fmt,
    path::Path,
};

use anyhow::{Context, Result, anyhow, bail, ensure};
use attesta_domain::{
    artifact::ArtifactKind,
    revision::Edits,
    wire::{Command, Revise},
    workflow::Workflow,
};
use serde::{
    Deserialize, Deserializer,
    de::{MapAccess, Visitor, value::MapAccessDeserializer},
};
use serde_json::{Map, Value, json};
use serde_saphyr::Spanned;
use strum::VariantNames;

use crate::{commands::checks::parse_yaml, input::read_text};

pub struct Script {
    pub workflow_name: Option<String>,
    pub workflow: Option<Workflow>,
    pub automatic: bool,
    pub by_hand: Vec<ArtifactKind>,
    pub steps: Vec<Step>,
}

pub struct Step {
    pub line: u64,
    pub actor: String,
    pub cast: Cast,
    /// The step as it was written, without its actor.
    pub words: String,
    pub action: Action,
    pub expect: Option<String>,
    /// The assessment hears of a run's end only after the next step, as when the reactor lags.
    pub unheard: bool,
}

#[derive(Clone, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Cast {
    pub kind: Kind,
    #[serde(default)]
    pub roles: BTreeSet<String>,
    /// Signs each command with a key of their own.
    #[serde(default)]
    pub signs: bool,
}

#[derive(Clone, Copy, PartialEq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Kind {
    Person,
    Service,
    Agent,
    Worker,
}

pub enum Action {
    Create,
    /// The current version, unless one is named.
    Decide {
        approves: bool,
        artifact: ArtifactKind,
        version: Option<u32>,
        reason: String,
    },
    Send(Command),
    /// Who has decided a control of the gap analysis, and how.
    Show(String),
    Work(Task),
}

/// What a worker does with a run.
pub enum Task {
    Claim,
    TakeOver,
    Call { tool: String, action: String, input: Map<String, Value> },
    Work,
    Complete(Value),
    Fail { error: String, worth_retrying: bool },
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct File {
    workflow: Option<Spanned<String>>,
    automatic: Option<bool>,
    #[serde(default)]
    by_hand: Vec<ArtifactKind>,
    actors: BTreeMap<String, Cast>,
    steps: Vec<Spanned<Sentence>>,
}

#[derive(Default, Deserialize)]
#[serde(deny_unknown_fields)]
struct Written {
    step: String,
    expect: Option<String>,
    #[serde(default)]
    unheard: bool,
    reason: Option<String>,
    text: Option<String>,
    rows: Option<Value>,
    input: Option<Map<String, Value>>,
    output: Option<Value>,
}

/// A step is a sentence alone, or a mapping that has it under `step`.
struct Sentence(Written);

impl<'de> Deserialize<'de> for Sentence {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        struct Either;
        impl<'de> Visitor<'de> for Either {
            type Value = Written;

            fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.write_str("a step such as `reviewer approve soa v1`")
            }

            fn visit_str<E>(self, step: &str) -> Result<Written, E> {
                Ok(Written { step: step.into(), ..Default::default() })
            }

            fn visit_map<A: MapAccess<'de>>(self, map: A) -> Result<Written, A::Error> {
                Written::deserialize(MapAccessDeserializer::new(map))
            }
        }
        from.deserialize_any(Either).map(Self)
    }
}

impl Script {
    pub fn read(path: &Path) -> Result<Self> {
        let mut file: File = parse_yaml(path, &read_text(path)?)?;
        // As a principal's are, and a gate's.
        for cast in file.actors.values_mut() {
            cast.roles = cast.roles.iter().map(|role| role.trim().to_lowercase()).collect();
        }
        let place = |line| format!("{}:{line}", path.display());
        ensure!(!file.steps.is_empty(), "{}: it has no `steps`", path.display());
        let steps = file.steps.into_iter().map(|step| {
            let line = step.referenced.line();
            step.value.0.understood(line, &file.actors).with_context(|| place(line))
        });
        let own = file.workflow.as_ref().filter(|it| Path::new(&it.value).extension().is_some());
        let workflow = own.map(|own| {
            let beside = path.with_file_name(&own.value);
            let parse = |yaml: String| Workflow::parse(&yaml).context(own.value.clone());
            read_text(&beside).and_then(parse).with_context(|| place(own.referenced.line()))
        });
        Ok(Self {
            workflow: workflow.transpose()?,
            workflow_name: file.workflow.map(|name| name.value),
            automatic: file.automatic.unwrap_or(true),
            by_hand: file.by_hand,
            steps: steps.collect::<Result<_>>()?,
        })
    }
}

impl Written {
    fn understood(mut self, line: u64, actors: &BTreeMap<String, Cast>) -> Result<Step> {
        let (sentence, expect) = (std::mem::take(&mut self.step), self.expect.take());
        let unheard = self.unheard;
        let words: Vec<_> = sentence.split_whitespace().collect();
        let (actor, words) = words.split_first().context("a step starts with its actor")?;
        let cast = actors.get(*actor).ok_or_else(|| anyhow!("list `{actor}` under `actors`"))?;
        let action = match cast.kind {
            Kind::Worker => Action::Work(self.task(words)?),
            _ => self.action(words)?,
        };
        let (actor, cast, words) = ((*actor).into(), cast.clone(), words.join(" "));
        Ok(Step { line, actor, cast, words, action, expect, unheard })
    }

    fn action(self, words: &[&str]) -> Result<Action> {
        let reason = self.reason.unwrap_or_else(|| "As the scenario says.".into());
        let command = match words {
            ["create"] => return Ok(Action::Create),
            ["show", control] => return Ok(Action::Show((*control).into())),
            [verb @ ("approve" | "reject"), name, version @ ..] if version.len() < 2 => {
                let version = version.first().map(|it| it.trim_start_matches(['v', 'V']).parse());
                let version = version.transpose().ok().context("a version is written as v1")?;
                let (approves, artifact) = (*verb == "approve", artifact(name)?);
                return Ok(Action::Decide { approves, artifact, version, reason });
            }
            ["revise", name] => {
                let rows = self.rows.context("`revise` needs `rows`")?;
                let edits = json!({ "artifact": artifact(name)?, "rows": rows });
                let edits: Edits = serde_json::from_value(edits).context("in `rows`")?;
                return Ok(Action::Send(Command::Revise(Revise::new(edits))));
            }
            ["add", name] => {
                let text = self.text.context("`add` needs the document's `text`")?;
                json!({ "type": "add_document", "name": name, "text": text })
            }
            [verb @ "select_frameworks", names @ ..] => {
                json!({ "type": verb, "frameworks": names })
            }
            [verb @ ("admit" | "defer" | "cancel")] => json!({ "type": verb, "reason": reason }),
            [verb] => json!({ "type": verb }),
            _ => Value::Null,
        };
        serde_json::from_value(command).map(Action::Send).map_err(|_| {
            anyhow!(
                "`{}` is no step; choose from create, add NAME, select_frameworks NAME…, a stage's \
                 command, approve ARTIFACT, reject ARTIFACT, revise ARTIFACT, show CONTROL, admit, \
                 defer, retry, cancel and close",
                words.join(" ")
            )
        })
    }

    fn task(self, words: &[&str]) -> Result<Task> {
        let error = self.reason.unwrap_or_else(|| "the scenario failed it".into());
        Ok(match words {
            ["claim"] => Task::Claim,
            ["take", "over"] => Task::TakeOver,
            ["call", tool, action @ ..] if action.len() < 2 => Task::Call {
                tool: (*tool).into(),
                action: action.concat(),
                input: self.input.unwrap_or_default(),
            },
            ["work"] => Task::Work,
            ["complete"] => Task::Complete(self.output.context("`complete` needs `output`")?),
            ["fail"] => Task::Fail { error, worth_retrying: true },
            ["fail", "for", "good"] => Task::Fail { error, worth_retrying: false },
            _ => bail!(
                "`{}` is no worker's step; choose from claim, take over, call TOOL, work, \
                 complete, fail and fail for good",
                words.join(" ")
            ),
        })
    }
}

fn artifact(name: &str) -> Result<ArtifactKind> {
    let known = || ArtifactKind::VARIANTS.join(", ");
    name.parse().map_err(|_| anyhow!("`{name}` is no artifact; choose from {}", known()))
}
