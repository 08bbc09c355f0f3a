//! How to draft a stage. A person can pick it as a prompt, and a model gets it when it starts a run,
//! since few clients let a model fetch a prompt.

use attesta_domain::{AssessmentId, artifact::ArtifactKind};
use rmcp::{
    ErrorData,
    model::{GetPromptRequestParams, GetPromptResult, Prompt, PromptArgument, PromptMessage, Role},
};
use serde::Deserialize;
use serde_json::Value;

pub const DRAFTING: &str = include_str!("drafting.md");
const GAPS: &str = include_str!("gaps.md");
const NAME: &str = "draft_stage";

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Arguments {
    assessment_id: Option<AssessmentId>,
    stage: Option<ArtifactKind>,
}

pub fn instructions(stage: ArtifactKind) -> String {
    match stage {
        ArtifactKind::Gaps => format!("{DRAFTING}\n{GAPS}"),
        _ => format!("{DRAFTING}\nThe `draft_schema` from `start_run` has this stage's rows.\n"),
    }
}

pub fn offered() -> Vec<Prompt> {
    let optional =
        |name, about| PromptArgument::new(name).with_description(about).with_required(false);
    let arguments = vec![
        optional("assessment_id", "The newest that awaits this stage, when left out."),
        optional("stage", "`gaps` when left out."),
    ];
    let about =
        "Drafts one stage of an assessment in batches, or goes on with an interrupted draft.";
    vec![Prompt::new(NAME, Some(about), Some(arguments)).with_title("Draft a stage")]
}

pub fn get(request: GetPromptRequestParams) -> Result<GetPromptResult, ErrorData> {
    if request.name != NAME {
        return Err(ErrorData::invalid_params(format!("the only prompt is `{NAME}`"), None));
    }
    let mut given = request.arguments.unwrap_or_default();
    // A client's form sends what was left blank.
    given.retain(|_, value| value != "");
    let Arguments { assessment_id, stage } =
        serde_path_to_error::deserialize(Value::from(given))
            .map_err(|error| ErrorData::invalid_params(error.to_string(), None))?;
    let stage = stage.unwrap_or(ArtifactKind::Gaps);
    let which = assessment_id
        .map_or("the newest assessment that awaits it".into(), |id| format!("assessment {id}"));
    let text = format!("Draft the stage `{stage}` of {which}.\n\n{}", instructions(stage));
    Ok(GetPromptResult::new(vec![PromptMessage::new_text(Role::User, text)]))
}
