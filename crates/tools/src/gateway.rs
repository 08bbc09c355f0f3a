//! The one way from an agent to a tool: decide, limit, redact, do, record. A tool that acts outside
//! is also recorded before it does.

mod paged;
mod unread;

use std::{
    sync::Arc,
    time::{Duration, Instant},
};

use attesta_domain::{
    ToolCallId,
    artifact::Notes,
    tools::{Answer, CallStatus, Risk, ToolError, ToolErrorCode},
    views::ToolCallView,
};
use attesta_governance::{Denial, Limits, LivePolicy, Policy, redact_json};
use serde_json::{Value, json};

pub use self::unread::Unread;
use crate::{
    CallRecord, Host, ToolContract,
    actions::{Call, Done, batches, http},
    audit::Audit,
    guardrails, input,
    meter::{Meters, Slot},
    pages::{self, Filter, handles},
    refusal::{Refusal, recordable},
    registry::{Action, Tool},
};

/// The tool and action under which a blocked output is recorded, and by which it is limited.
const RUN_OUTPUT: (&str, &str) = ("run_output", "complete");

#[derive(Clone, Debug, PartialEq)]
pub struct Called {
    pub record: ToolCallView,
    pub answer: Answer,
}

#[derive(Clone, Copy, PartialEq)]
enum Manner {
    Whole,
    /// For a language model: with a filter, and with handles for citations.
    Paged,
}

/// One for each process, since it holds the counts for the rate and concurrency limits.
pub struct Gateway {
    policy: Arc<LivePolicy>,
    meters: Meters,
    epoch: Instant,
}

impl Gateway {
    pub fn new(policy: Arc<LivePolicy>) -> Self {
        Self { policy, meters: Meters::default(), epoch: Instant::now() }
    }

    pub fn policy(&self) -> &Arc<LivePolicy> {
        &self.policy
    }

    pub fn contracts(&self) -> Vec<ToolContract> {
        Tool::all(&self.policy.current()).map(Tool::contract).collect()
    }

    /// An empty `action` means the tool's first. No answer is given before the call is recorded.
    pub async fn call(
        &self,
        host: &dyn Host,
        tool: &str,
        action: &str,
        input: Value,
    ) -> Result<Called, ToolError> {
        self.serve(host, tool, action, input, Manner::Whole).await
    }

    async fn serve(
        &self,
        host: &dyn Host,
        tool: &str,
        action: &str,
        mut input: Value,
        manner: Manner,
    ) -> Result<Called, ToolError> {
        // One bundle decides the whole call, whatever is reloaded meanwhile.
        let policy = self.policy.current();
        let (known, chosen, tool, action) = resolve(&policy, tool, action);
        let mut audit = Audit::begin(host.caller(), tool, action, policy.limits(tool));

        let context = input::own_context(&input, &host.caller().context);
        let framework = context.map(|framework| framework.map(str::to_owned));
        let permitted = permitted(&policy, &audit, known, chosen);
        let is_paged = manner == Manner::Paged && matches!(permitted, Ok(Action::BuiltIn(_)));
        // The record gets the quotes in place of their handles, so that an erasure finds them.
        let expanded =
            if is_paged { Box::pin(handles::expand(host, &mut input)).await } else { Ok(()) };
        let stored = take_in(&mut input, &mut audit);
        let filter = is_paged.then(|| Filter::take_from(&mut input)).transpose();
        let risk = known.map(Tool::risk).unwrap_or_default();
        let (mut begun, mut is_unrecordable) = (None, false);
        let outcome = async {
            let action = permitted?;
            let framework = framework?;
            within_size(&audit)?;
            let Audit { limits, started, .. } = audit;
            let slot = Arc::new(self.admit(&audit)?);
            expanded?;
            let filter = filter?;
            let call = Call { host, policy: &policy, framework, slot };
            let done = match action {
                Action::BuiltIn(action) => {
                    let work = async {
                        call.require_chosen_framework().await?;
                        (action.run)(&call, &input).await
                    };
                    in_time(limits.timeout(), started, work).await?
                }
                Action::Http(tool, action) => {
                    call.require_chosen_framework().await?;
                    let request = http::prepare(action, &input)?;
                    let intent = blank_record(&audit, &policy, risk, stored.clone());
                    let recorded = host.begin(intent).await.inspect_err(|error| {
                        is_unrecordable = error.code == ToolErrorCode::Unavailable;
                    })?;
                    let key = recorded.intent.idempotency_key;
                    let id = ToolCallId(recorded.stamp.command_id.0);
                    audit.stored = Some((id, recorded.intent.input_hash));
                    begun = Some(Box::new(recorded));
                    // Boxed, so that every other call's future need not be as large as a request's.
                    Box::pin(http::send(tool, request, &input, key)).await?
                }
            };
            give_out(done, filter, &limits)
        };
        let outcome = outcome.await;
        // Recording a large call needs the room.
        drop(input);

        let blank = CallRecord { begun, ..blank_record(&audit, &policy, risk, stored) };
        let (Done { output, sources, staged }, bytes) = match outcome {
            Ok(given) => given,
            Err(refusal) if is_unrecordable => {
                audit.status = Some(refusal.status());
                return Err(refusal.into());
            }
            Err(refusal) => return Err(refuse(host, &mut audit, blank, refusal).await),
        };
        let call = CallRecord { output: Some(bytes), sources: sources.clone(), staged, ..blank };
        let record = record(host, &mut audit, call).await?;
        Ok(Called { record, answer: Answer { output, sources } })
    }

    fn admit(&self, Audit { caller, tool, limits, started, .. }: &Audit) -> Result<Slot, Refusal> {
        let key = (&caller.context.tenant_id, caller.agent_id.as_str(), *tool);
        self.meters.admit(key, limits, started.duration_since(self.epoch).as_secs())
    }

    /// Judges what a run hands in at its end, and gives its redacted notes. A block is recorded.
    pub async fn check_output(
        &self,
        host: &dyn Host,
        mut output: Value,
        has_staged_draft: bool,
    ) -> Result<Notes, ToolError> {
        let policy = self.policy.current();
        let (tool, action) = RUN_OUTPUT;
        let mut audit = Audit::begin(host.caller(), tool, action, policy.limits(tool));
        let stored = take_in(&mut output, &mut audit);
        let checked = async {
            within_size(&audit)?;
            let awaited = host.caller().stage.filter(|_| !has_staged_draft);
            let (mut read, calls) = (host.sources_read().await?, host.earlier_calls().await?);
            // Rows that come from an interrupted run rest on what that run read.
            read.extend(calls.iter().flat_map(|it| &it.call.sources).cloned());
            let notes = guardrails::output::check(&output, &read, awaited)?;
            batches::require_finished(host, &calls).map(|()| notes)
        };
        match checked.await {
            Ok(notes) => {
                audit.withdraw();
                Ok(notes)
            }
            Err(refusal) => {
                let blank = blank_record(&audit, &policy, Risk::High, stored);
                Err(refuse(host, &mut audit, blank, refusal).await)
            }
        }
    }
}

/// The tool and the action, if there are such, and the names under which the call is recorded.
fn resolve<'a>(
    policy: &'a Policy,
    tool: &'a str,
    action: &'a str,
) -> (Option<Tool<'a>>, Option<Action<'a>>, &'a str, &'a str) {
    let known = Tool::all(policy).find(|it| it.name() == tool);
    let chosen =
        known.and_then(|it| it.actions().find(|it| action.is_empty() || it.name() == action));
    let tool = known.map_or_else(|| recordable(tool), Tool::name);
    (known, chosen, tool, chosen.map_or_else(|| recordable(action), Action::name))
}

/// Guardrails 1 and 6: the policy grants the action, and the action exists.
fn permitted<'a>(
    policy: &Policy,
    Audit { caller, tool, action, .. }: &Audit,
    known: Option<Tool>,
    chosen: Option<Action<'a>>,
) -> Result<Action<'a>, Refusal> {
    let found = policy.check(&caller.agent_id, tool, action).and_then(|()| {
        chosen.ok_or_else(|| match known {
            Some(_) => Denial::UnknownAction { tool: (*tool).into(), action: (*action).into() },
            None => Denial::UnknownTool((*tool).into()),
        })
    });
    Ok(found?)
}

/// Measures and redacts the input, and gives what is stored of it. Of one that is too large, that
/// is only its size.
fn take_in(input: &mut Value, audit: &mut Audit) -> Vec<u8> {
    let text = json_text(input);
    audit.input_chars = text.chars().count() as u64;
    let text = if within_size(audit).is_err() {
        json_text(&json!({ "omitted_chars": audit.input_chars }))
    } else if redact_json(input) {
        json_text(input)
    } else {
        text
    };
    text.into_bytes()
}

fn within_size(Audit { input_chars, limits, .. }: &Audit) -> Result<(), Refusal> {
    let limit = limits.max_chars_in;
    (*input_chars <= limit).then_some(()).ok_or_else(|| {
        let reason = format!("The input has {input_chars} characters; `max_chars_in` is {limit}");
        Refusal::new(ToolErrorCode::InputTooLarge, reason)
    })
}

/// Drops the work at the deadline. Work that overran without ever yielding is as late.
async fn in_time<T>(
    limit: Duration,
    started: Instant,
    work: impl Future<Output = Result<T, Refusal>>,
) -> Result<T, Refusal> {
    match tokio::time::timeout(limit, work).await {
        Ok(done) if started.elapsed() <= limit => done,
        _ => Err(Refusal::timed_out(limit)),
    }
}

/// A paged call has a filter, though it may be empty.
fn give_out(
    mut done: Done<Value>,
    filter: Option<Filter>,
    limits: &Limits,
) -> Result<(Done<Value>, Vec<u8>), Refusal> {
    if let Some(filter) = filter.as_ref().filter(|it| !it.is_empty()) {
        filter.apply(&mut done.output);
        pages::keep_shown(&mut done.sources, &done.output);
    }
    redact_json(&mut done.output);
    if filter.is_some() {
        handles::mark(&mut done.output, None);
    }
    let bytes = json_text(&done.output).into_bytes();
    if bytes.len() as u64 > limits.max_bytes_out {
        return Err(Refusal::too_large(limits.max_bytes_out));
    }
    Ok((done, bytes))
}

fn json_text(value: &Value) -> String {
    serde_json::to_string(value).expect("a JSON value serializes")
}

fn blank_record(audit: &Audit, policy: &Policy, risk: Risk, input: Vec<u8>) -> CallRecord {
    CallRecord {
        tool: audit.tool.into(),
        action: audit.action.into(),
        risk,
        status: CallStatus::Succeeded,
        error: None,
        duration_us: audit.started.elapsed().as_micros() as u64,
        policy_hash: policy.hash(),
        input,
        output: None,
        sources: Vec::new(),
        staged: None,
        begun: None,
    }
}

async fn refuse(
    host: &dyn Host,
    audit: &mut Audit<'_>,
    blank: CallRecord,
    refusal: Refusal,
) -> ToolError {
    let (status, error) = (refusal.status(), Some(refusal.recorded.clone()));
    let recorded = record(host, audit, CallRecord { status, error, ..blank }).await;
    recorded.err().unwrap_or_else(|| refusal.into())
}

async fn record(
    host: &dyn Host,
    audit: &mut Audit<'_>,
    call: CallRecord,
) -> Result<ToolCallView, ToolError> {
    let (status, output_bytes) = (call.status, call.output.as_ref().map_or(0, Vec::len));
    let recorded = host.record(call).await;
    match &recorded {
        Ok(view) => {
            (audit.status, audit.output_bytes) = (Some(status), output_bytes);
            audit.stored = Some((view.tool_call_id, view.input_hash));
        }
        Err(error) => audit.status = Some(Refusal::from(error.clone()).status()),
    }
    recorded
}
