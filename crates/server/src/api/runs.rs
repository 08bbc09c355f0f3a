//! The agent runtime.

use attesta_domain::views::{RunView, ToolCallView};
use attesta_engine::{
    Result,
    outside::{AnsweredCall, Completion, NewRun, NewToolCall, Opening, OutsideRun, StartedRun},
};
use attesta_governance::AgentContract;
use attesta_tools::ToolContract;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{
    input::{Json, PageQuery, Query, Unparsed},
    output::{Created, Paged, paged},
    route::Call,
};

/// Room for a draft at the shipped `max_chars_in`.
pub const MAX_CALL_MIB: usize = 64;

#[derive(Serialize, JsonSchema)]
pub struct Contracts {
    agents: Vec<GovernedAgent>,
    tools: Vec<ToolContract>,
}

#[derive(Serialize, JsonSchema)]
struct GovernedAgent {
    #[serde(flatten)]
    contract: AgentContract,
    /// What the policy in force rolls out to it.
    allowed_tools: Vec<String>,
}

pub async fn contracts(call: Call, (): ()) -> Result<Json<Contracts>> {
    let policy = call.engine().policy.current();
    let agents = policy.contracts().iter().map(|contract| GovernedAgent {
        contract: contract.clone(),
        allowed_tools: policy.tools_of(&contract.id).into_iter().map(Into::into).collect(),
    });
    Ok(Json(Contracts { agents: agents.collect(), tools: call.engine().gateway.contracts() }))
}

pub async fn openings(call: Call, Query(page): Query<PageQuery>) -> Result<Json<Paged<Opening>>> {
    call.caller.openings(page.paging()).await.map(paged)
}

pub async fn start(call: Call, Json(new): Json<NewRun>) -> Result<Created<StartedRun>> {
    call.caller.start_run(call.param("assessment")?, new, call.trace_id).await.map(Created)
}

pub async fn list(call: Call, Query(page): Query<PageQuery>) -> Result<Json<Paged<RunView>>> {
    call.view().await?.runs(page.paging()).await.map(paged)
}

pub async fn show(call: Call<RunView>, (): ()) -> Result<Json<RunView>> {
    Ok(Json(call.caller))
}

/// A call without its input.
#[derive(Deserialize)]
struct Named {
    tool_name: String,
    action: Option<String>,
}

pub async fn call_tool(
    call: Call<OutsideRun>,
    body: Unparsed<NewToolCall, MAX_CALL_MIB>,
) -> Result<Created<AnsweredCall>> {
    if let Some(Named { tool_name, action }) = body.0.glance().await? {
        call.caller.screen(&tool_name, action.as_deref(), body.0.unread()).await?;
    }
    call.caller.call_tool(body.parse().await?).await.map(Created)
}

pub async fn tool_calls(call: Call, page: Query<PageQuery>) -> Result<Json<Paged<ToolCallView>>> {
    let run = call.caller.run(call.param("run")?).await?;
    call.caller.tool_calls(run.agent_run_id, page.0.paging()).await.map(paged)
}

pub async fn complete(call: Call<OutsideRun>, body: Json<Completion, 16>) -> Result<Json<RunView>> {
    call.caller.complete(body.0).await.map(Json)
}

pub async fn fail(call: Call<OutsideRun>, (): ()) -> Result<Json<RunView>> {
    call.caller.fail().await.map(Json)
}
