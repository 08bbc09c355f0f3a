//! One caller's MCP server. It holds no state but who calls, and it can send no command, so
//! nothing here approves, revises or admits.

use attesta_domain::{TraceId, views::Method};
use attesta_engine::{
    Error, Paging, Result, Session,
    outside::{Completion, NewToolCall, OutsideRun},
};
use attesta_tools::Page;
use rmcp::{
    ErrorData, RoleServer, ServerHandler,
    model::{
        CallToolRequestParams, CallToolResponse, CallToolResult, GetPromptRequestParams,
        GetPromptResponse, Implementation, JsonObject, ListPromptsResult, ListToolsResult,
        PaginatedRequestParams, ServerCapabilities, ServerConfig,
    },
    service::RequestContext,
};
use serde::de::DeserializeOwned;
use serde_json::{Value, json};

use super::{
    bulk::Bulk,
    prompts,
    tools::{self, ListAssessments, Own, RUN_FIELD, StartRun},
};
use crate::api::Problem;

const PAGE: u32 = 50;
const LONGEST_NAME: usize = 100;

#[derive(Clone)]
pub struct Assistant {
    pub session: Session,
    /// Checked again at each call, where a connection can outlive a revocation.
    pub token: Option<String>,
    /// The arguments of a large call, of which the message then has only the run.
    pub bulk: Option<Bulk>,
}

impl Assistant {
    async fn session(&self) -> Result<Session> {
        match &self.token {
            Some(token) => self.session.engine().session_of_token(token, Method::Token).await,
            None => Ok(self.session.clone()),
        }
    }

    async fn answer(&self, name: &str, mut arguments: JsonObject, trace: TraceId) -> Result<Value> {
        let session = self.session().await?;
        if let Some(bulk) = &self.bulk {
            if name.parse::<Own>().is_err() {
                let (tool, action) = tools::resolve(&session, name);
                let run = take_run(&session, &mut arguments).await?;
                run.screen(&tool, action.as_deref(), bulk.unread()).await?;
            }
            arguments = bulk.arguments().await?;
        }
        Ok(match name.parse().ok() {
            Some(Own::ListAssessments) => listed(&session, typed(arguments.into())?).await?,
            Some(Own::StartRun) => {
                let StartRun { assessment_id, run } = typed(arguments.into())?;
                // The run's token stays out of the model's context.
                let run = session.start_run(assessment_id, run, trace).await?.run;
                let mut answer = json!(run);
                answer["instructions"] = run.stage.map(prompts::instructions).into();
                answer["draft_schema"] = run.stage.and_then(tools::draft_schema).into();
                answer
            }
            Some(Own::NextPage) => {
                let run = take_run(&session, &mut arguments).await?;
                shown(run.next_page(arguments.into()).await?)
            }
            Some(Own::CompleteRun) => {
                let run = take_run(&session, &mut arguments).await?;
                let output = arguments.into();
                json!(run.complete(Completion { output, input_tokens: 0, output_tokens: 0 }).await?)
            }
            Some(Own::FailRun) => json!(take_run(&session, &mut arguments).await?.fail().await?),
            None => {
                let run = take_run(&session, &mut arguments).await?;
                let mut input = tools::filled_in(run.context());
                input.extend(arguments);
                let (tool_name, action) = tools::resolve(&session, name);
                let call = NewToolCall { tool_name, action, input: input.into() };
                shown(run.first_page(call).await?)
            }
        })
    }
}

fn shown(Page { record, answer, position }: Page) -> Value {
    let mut page = json!(position);
    if position.next.is_some() {
        page["how"] = "There is more: call `next_page` with `next` as its `cursor`.".into();
    }
    let (id, sources, output) = (record.tool_call_id, answer.sources, answer.output);
    json!({ "tool_call_id": id, "page": page, "sources": sources, "output": output })
}

async fn listed(session: &Session, wanted: ListAssessments) -> Result<Value> {
    let ListAssessments { mut after, only_ids } = wanted;
    loop {
        let mut page = session.openings(Paging { after, limit: PAGE }).await?;
        page.items.retain(|it| only_ids.is_empty() || only_ids.contains(&it.assessment_id));
        for name in page.items.iter_mut().filter_map(|it| it.organization.as_mut()) {
            *name = name.chars().take(LONGEST_NAME).collect();
        }
        if page.next.is_none() || !page.items.is_empty() {
            return Ok(json!({ "assessments": page.items, "next": page.next }));
        }
        after = page.next;
    }
}

async fn take_run(session: &Session, arguments: &mut JsonObject) -> Result<OutsideRun> {
    let id = arguments.remove(RUN_FIELD).and_then(|id| typed(id).ok());
    let missing =
        || Error::invalid("name a listed tool, and give the `agent_run_id` from `start_run`");
    session.own_run(id.ok_or_else(missing)?).await
}

fn typed<T: DeserializeOwned>(arguments: Value) -> Result<T> {
    serde_path_to_error::deserialize(arguments).map_err(Error::invalid)
}

impl ServerHandler for Assistant {
    fn get_info(&self) -> ServerConfig {
        ServerConfig::new(ServerCapabilities::builder().enable_prompts().enable_tools().build())
            .with_server_info(Implementation::new("attesta", env!("CARGO_PKG_VERSION")))
            .with_instructions(prompts::DRAFTING)
    }

    async fn list_tools(
        &self,
        _: Option<PaginatedRequestParams>,
        _: RequestContext<RoleServer>,
    ) -> Result<ListToolsResult, ErrorData> {
        let session = self.session().await;
        let session =
            session.map_err(|it| ErrorData::invalid_request(it.code().to_owned(), None))?;
        Ok(ListToolsResult::with_all_items(tools::offered(&session)))
    }

    async fn list_prompts(
        &self,
        _: Option<PaginatedRequestParams>,
        _: RequestContext<RoleServer>,
    ) -> Result<ListPromptsResult, ErrorData> {
        Ok(ListPromptsResult::with_all_items(prompts::offered()))
    }

    async fn get_prompt(
        &self,
        request: GetPromptRequestParams,
        _: RequestContext<RoleServer>,
    ) -> Result<GetPromptResponse, ErrorData> {
        prompts::get(request).map(Into::into)
    }

    /// A refusal is the tool's result and no protocol error, so that the model sees it.
    async fn call_tool(
        &self,
        request: CallToolRequestParams,
        _: RequestContext<RoleServer>,
    ) -> Result<CallToolResponse, ErrorData> {
        let (arguments, trace) = (request.arguments.unwrap_or_default(), TraceId(rand::random()));
        let result = match self.answer(&request.name, arguments, trace).await {
            Ok(answer) => CallToolResult::structured(answer),
            Err(error) => CallToolResult::structured_error(json!(Problem::new(&error, trace))),
        };
        Ok(result.into())
    }
}
