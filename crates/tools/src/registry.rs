//! The table of tools: the built-in ones, then the operator's.

use attesta_domain::tools::{
    Context, CreateApproval, CreateDraft, FindEvidence, ListDocuments, LookUpControls,
    LookUpMappings, ReadArtifact, ReadState, Request, Risk, Search, VerifyQuotes, WriteValidation,
};
use attesta_governance::{HttpAction, HttpTool, Policy};
use schemars::{JsonSchema, generate::SchemaSettings, schema_for};
use serde::Serialize;
use serde_json::{Map, Value};

use crate::actions::{
    self, Call, Handler, Running,
    batches::{AddRows, FinishDraft, ReadProgress},
    text::ReadText,
};

#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
pub struct ToolContract {
    pub name: String,
    pub description: String,
    pub risk: Risk,
    /// A call that names no action means the first.
    pub actions: Vec<ActionContract>,
}

#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
pub struct ActionContract {
    pub name: String,
    /// A JSON Schema of the whole input, the context included.
    pub input_schema: Map<String, Value>,
    /// It changes nothing but the record of calls.
    #[serde(skip)]
    pub reads_only: bool,
}

pub(crate) struct BuiltIn {
    name: &'static str,
    description: &'static str,
    risk: Risk,
    actions: &'static [BuiltInAction],
}

pub(crate) struct BuiltInAction {
    name: &'static str,
    schema: fn() -> Map<String, Value>,
    /// For an input whose type has no description of its own.
    description: Option<&'static str>,
    reads_only: bool,
    pub run: for<'a> fn(&'a Call<'a>, &'a Value) -> Running<'a>,
}

const fn action<R: Handler>() -> BuiltInAction {
    let schema = || schema_for!(R).as_object().cloned().unwrap_or_default();
    let run = actions::run::<R>;
    BuiltInAction { name: R::ACTION, schema, description: None, reads_only: false, run }
}

const fn reading<R: Handler>() -> BuiltInAction {
    BuiltInAction { reads_only: true, ..action::<R>() }
}

impl BuiltInAction {
    const fn described(self, description: &'static str) -> Self {
        Self { description: Some(description), ..self }
    }

    fn input_schema(&self) -> Map<String, Value> {
        let mut schema = (self.schema)();
        schema.extend(self.description.map(|it| ("description".into(), it.into())));
        schema
    }
}

static BUILT_IN: &[BuiltIn] = &[
    BuiltIn {
        name: ReadState::TOOL,
        description: "Reads the assessment's stage, scope, frameworks, approvals and feedback.",
        risk: Risk::Low,
        actions: &[reading::<ReadState>()],
    },
    BuiltIn {
        name: ReadArtifact::TOOL,
        description: "Reads one version of an artifact, with people's decisions applied.",
        risk: Risk::Low,
        actions: &[reading::<ReadArtifact>()],
    },
    BuiltIn {
        name: LookUpControls::TOOL,
        description: "Reads controls from the catalog to which the assessment is pinned. Give `ids`, \
                      such as your draft's `left_ids`: without them it gives the whole catalog, \
                      with the controls of frameworks that are not being assessed.",
        risk: Risk::Low,
        actions: &[reading::<LookUpControls>()],
    },
    BuiltIn {
        name: LookUpMappings::TOOL,
        description: "Reads the official mappings of the chosen frameworks, by requirement or control.",
        risk: Risk::Low,
        actions: &[reading::<LookUpMappings>()],
    },
    BuiltIn {
        name: Search::TOOL,
        description: "Searches this assessment's documents by words (`search`), lists them \
                      (`inventory`), ranks their passages for controls (`find`), checks quotes \
                      against them (`verify`) and gives their text (`text`).",
        risk: Risk::Medium,
        actions: &[
            reading::<Search>().described(
                "Searches this assessment's documents for the words of `query`, and gives the \
                 best passages as citations.",
            ),
            reading::<ListDocuments>().described(
                "Lists this assessment's documents, each with its id, kind, date and count of \
                 `words`, or why it could not be read.",
            ),
            reading::<FindEvidence>().described(
                "Gives each control's points, and the passages that search takes for its evidence. \
                 Give `controls`: without them it searches for the whole catalog.",
            ),
            reading::<VerifyQuotes>().described(
                "Checks quotes against the stored text. Gives each as a whole citation, or null \
                 where it is not there. A draft's quotes are checked without this.",
            ),
            reading::<ReadText>(),
        ],
    },
    BuiltIn {
        name: WriteValidation::TOOL,
        description: "Records a check's result on the run.",
        risk: Risk::Medium,
        actions: &[action::<WriteValidation>()],
    },
    BuiltIn {
        name: CreateDraft::TOOL,
        description: "Stages a draft of the artifact that the assessment awaits from this run, in \
                      place of any that it staged before. The draft counts once the run completes. \
                      A long one can come in batches (`add`, `progress`, `finish`).",
        risk: Risk::High,
        actions: &[
            action::<CreateDraft>().described(
                "Stages a whole draft in one call, in place of any that this run staged before. It \
                 counts once the run completes. Send a long one in batches, with `add`.",
            ),
            action::<AddRows>(),
            reading::<ReadProgress>(),
            action::<FinishDraft>(),
        ],
    },
    BuiltIn {
        name: CreateApproval::TOOL,
        description: "The contract behind a person's approval. An agent's call is always refused.",
        risk: Risk::High,
        actions: &[action::<CreateApproval>()],
    },
];

#[derive(Clone, Copy)]
pub(crate) enum Tool<'a> {
    BuiltIn(&'static BuiltIn),
    Http(&'a HttpTool),
}

#[derive(Clone, Copy)]
pub(crate) enum Action<'a> {
    BuiltIn(&'static BuiltInAction),
    Http(&'a HttpTool, &'a HttpAction),
}

impl<'a> Tool<'a> {
    pub fn all(policy: &'a Policy) -> impl Iterator<Item = Self> {
        BUILT_IN.iter().map(Self::BuiltIn).chain(policy.http_tools().iter().map(Self::Http))
    }

    pub fn name(self) -> &'a str {
        match self {
            Self::BuiltIn(tool) => tool.name,
            Self::Http(tool) => &tool.name,
        }
    }

    pub fn risk(self) -> Risk {
        match self {
            Self::BuiltIn(tool) => tool.risk,
            Self::Http(tool) => tool.risk,
        }
    }

    pub fn actions(self) -> impl Iterator<Item = Action<'a>> {
        (0..).map_while(move |at| match self {
            Self::BuiltIn(tool) => tool.actions.get(at).map(Action::BuiltIn),
            Self::Http(tool) => tool.actions.get(at).map(|action| Action::Http(tool, action)),
        })
    }

    pub fn contract(self) -> ToolContract {
        let description = match self {
            Self::BuiltIn(tool) => tool.description,
            Self::Http(tool) => &tool.description,
        };
        ToolContract {
            name: self.name().into(),
            description: description.into(),
            risk: self.risk(),
            actions: self.actions().map(Action::contract).collect(),
        }
    }
}

impl<'a> Action<'a> {
    pub fn name(self) -> &'a str {
        match self {
            Self::BuiltIn(action) => action.name,
            Self::Http(_, action) => &action.name,
        }
    }

    fn contract(self) -> ActionContract {
        let (own, reads_only) = match self {
            Self::BuiltIn(action) => (action.input_schema(), action.reads_only),
            Self::Http(tool, action) => {
                (action.schema.clone(), action.is_get() && tool.risk != Risk::High)
            }
        };
        ActionContract { name: self.name().into(), input_schema: with_context(own), reads_only }
    }
}

fn with_context(mut schema: Map<String, Value>) -> Map<String, Value> {
    let settings = SchemaSettings::default().with(|it| it.inline_subschemas = true);
    let mut context = settings.into_generator().into_root_schema_for::<Context>().to_value();
    for keyword in ["properties", "required"] {
        let mut merged = context[keyword].take();
        match (&mut merged, schema.remove(keyword)) {
            (Value::Object(all), Some(Value::Object(own))) => all.extend(own),
            (Value::Array(all), Some(Value::Array(own))) => all.extend(own),
            _ => {}
        }
        schema.insert(keyword.into(), merged);
    }
    schema.insert("type".into(), "object".into());
    schema
}
