//! The tools that an assistant sees: five to work with runs, and the gateway's actions.

use attesta_domain::{
    AssessmentId,
    artifact::{
        ArtifactKind, Coverage, Documents, Evidence, Mappings, Maturity, Notes, Poam, Report, Soa,
    },
    tools::{Context, is_built_in},
};
use attesta_engine::{Session, outside::NewRun};
use attesta_tools::{ActionContract, Filter, ToolContract};
use rmcp::model::{JsonObject, Tool, ToolAnnotations};
use schemars::{JsonSchema, schema_for};
use serde::Deserialize;
use serde_json::{Value, json};
use strum::VariantArray;

pub const RUN_FIELD: &str = "agent_run_id";
/// Joins a tool's name and any action but its first.
const ACTION_SEPARATOR: &str = "__";

#[derive(Clone, Copy, strum::EnumString, strum::IntoStaticStr, strum::VariantArray)]
#[strum(serialize_all = "snake_case")]
pub enum Own {
    ListAssessments,
    StartRun,
    NextPage,
    CompleteRun,
    FailRun,
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct ListAssessments {
    /// The `next` of the page before.
    pub after: Option<u64>,
    /// Only these assessments.
    #[serde(default)]
    pub only_ids: Vec<AssessmentId>,
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct StartRun {
    pub assessment_id: AssessmentId,
    #[serde(flatten)]
    pub run: NewRun,
}

impl Own {
    fn tool(self) -> Tool {
        let (description, schema) = match self {
            Self::ListAssessments => (
                "Lists assessments, newest first, each with the stage at which it stands and the \
                 `agents` as which you may draft that stage.",
                schema_of::<ListAssessments>(),
            ),
            Self::StartRun => (
                "Starts a run as an agent. When the answer has a `stage`, the run has taken it, and \
                 its draft will replace any that awaits approval. Otherwise the run only reads. \
                 It goes on from the batches of your last run of that stage, if that was interrupted.",
                schema_of::<StartRun>(),
            ),
            Self::NextPage => (
                "Gives a later page of any tool's answer, without calling that tool again.",
                within_run(rmcp::model::object(json!({
                    "properties": { "cursor": { "type": "string", "description": "A `page.next`." } },
                    "required": ["cursor"],
                }))),
            ),
            Self::CompleteRun => (
                "Completes a run, and hands the draft that it staged to a person. `sources` may \
                 name only what answers listed, in this run or one that it goes on from.",
                within_run(schema_of::<Notes>()),
            ),
            Self::FailRun => (
                "Gives a run up, which uses one of its stage's attempts.",
                within_run(JsonObject::new()),
            ),
        };
        let reads = matches!(self, Self::ListAssessments | Self::NextPage);
        // Each of the others can displace a run or a draft, or end one for good.
        let hints = ToolAnnotations::new().read_only(reads).destructive(!reads).open_world(false);
        Tool::new(<&str>::from(self), description, schema).with_annotations(hints)
    }
}

/// With each action that the policy grants to some agent as which the session may run.
pub fn offered(session: &Session) -> Vec<Tool> {
    let (policy, agents) = (session.engine().policy.current(), session.agents());
    let mut tools: Vec<_> = Own::VARIANTS.iter().map(|own| own.tool()).collect();
    for tool in session.engine().gateway.contracts() {
        let is_granted = |action: &&ActionContract| {
            agents.iter().any(|(agent, _)| policy.check(agent, &tool.name, &action.name).is_ok())
        };
        tools.extend(tool.actions.iter().filter(is_granted).map(|it| governed(&tool, it)));
    }
    tools
}

/// The gateway's tool and action that a name stands for.
pub fn resolve(session: &Session, name: &str) -> (String, Option<String>) {
    let policy = session.engine().policy.current();
    let is_whole = policy.http_tools().iter().any(|tool| tool.name == name);
    match name.rsplit_once(ACTION_SEPARATOR).filter(|_| !is_whole) {
        Some((tool, action)) => (tool.into(), Some(action.into())),
        None => (name.into(), None),
    }
}

/// What the server adds to a call, so that a model need not repeat it. A field that the model
/// does give is kept, and so meets the guardrails.
pub fn filled_in(context: &Context) -> JsonObject {
    let Value::Object(mut fields) = json!(context) else { unreachable!("it is a struct") };
    fields.remove("framework_id");
    fields
}

fn governed(tool: &ToolContract, action: &ActionContract) -> Tool {
    let name = match tool.actions.first() == Some(action) {
        true => tool.name.clone(),
        false => format!("{}{ACTION_SEPARATOR}{}", tool.name, action.name),
    };
    let (mut schema, is_ours) = (within_run(action.input_schema.clone()), is_built_in(&tool.name));
    let own = if is_ours { shorten(&mut schema) } else { None };
    let description = match own.as_ref().and_then(Value::as_str) {
        Some(own) => own.replace('\n', " "),
        None if tool.actions.len() == 1 => tool.description.clone(),
        _ => format!("The action `{}` of this tool: {}", action.name, tool.description),
    };
    if is_ours && action.reads_only {
        let filter = schema_of::<Filter>().remove("properties").unwrap_or_default();
        for (name, field) in rmcp::model::object(filter) {
            schema["properties"][name] = field;
        }
    }
    // A built-in tool writes only on its own run, where nothing counts before `complete_run`.
    let hints = ToolAnnotations::new()
        .read_only(action.reads_only)
        .destructive(!is_ours && !action.reads_only)
        .open_world(!is_ours);
    Tool::new(name, description, schema).with_annotations(hints)
}

/// Takes out what every conversation would pay for and not need, and gives the description.
fn shorten(schema: &mut JsonObject) -> Option<Value> {
    // The nine kinds of draft are longer than all other tools together, and a run needs one.
    if let Some(draft) = schema["properties"].get_mut("draft") {
        let about = "`artifact`, which names the stage, beside the fields of the `draft_schema` \
                     from `start_run`. For `gaps`, that is the rows in `controls`.";
        *draft = json!({ "type": "object", "description": about });
        schema.remove("$defs");
    }
    schema.remove("title");
    schema.remove("description")
}

/// The fields of a stage's draft. The instructions for the gap analysis show all that it needs.
pub fn draft_schema(stage: ArtifactKind) -> Option<JsonObject> {
    Some(match stage {
        ArtifactKind::Documents => schema_of::<Documents>(),
        ArtifactKind::Coverage => schema_of::<Coverage>(),
        ArtifactKind::Mappings => schema_of::<Mappings>(),
        ArtifactKind::Soa => schema_of::<Soa>(),
        ArtifactKind::Evidence => schema_of::<Evidence>(),
        ArtifactKind::Gaps => return None,
        ArtifactKind::Maturity => schema_of::<Maturity>(),
        ArtifactKind::Poam => schema_of::<Poam>(),
        ArtifactKind::Report => schema_of::<Report>(),
    })
}

/// The schema with the run's id in place of its context.
fn within_run(mut schema: JsonObject) -> JsonObject {
    let context = filled_in(&Context::default());
    let is_own = |name: &str| !context.contains_key(name);
    let mut properties =
        schema.get("properties").and_then(Value::as_object).cloned().unwrap_or_default();
    properties.retain(|name, _| is_own(name));
    let run = json!({ "type": "string", "format": "uuid", "description": "From `start_run`." });
    properties.insert(RUN_FIELD.into(), run);
    let required = schema.get("required").and_then(Value::as_array).into_iter().flatten();
    let required = required.filter_map(Value::as_str).filter(|name| is_own(name));
    let required: Value = required.chain([RUN_FIELD]).collect();
    let keywords =
        [("type", "object".into()), ("properties", properties.into()), ("required", required)];
    schema.extend(keywords.map(|(keyword, value)| (keyword.to_owned(), value)));
    schema
}

fn schema_of<T: JsonSchema>() -> JsonObject {
    schema_for!(T).as_object().cloned().unwrap_or_default()
}
