//! Putting tool calls on the record: one event, or two for a call that acts outside Attesta.

use attesta_domain::{
    ToolCallId,
    chain::Stamp,
    content::{Content, ContentKind},
    run::{AgentRun, Command, Intent, ToolCall},
    tools::{CallStatus, ToolError, ToolErrorCode},
    trail::{self, AuditTrail},
    views::ToolCallView,
};
use attesta_store::{Commit, Payload, Pending, SharedPayload};
use attesta_tools::{Begun, CallRecord};

use super::Run;
use crate::{Error, Result};

impl Run {
    pub(super) async fn record_intent(&self, record: CallRecord) -> Result<Begun, ToolError> {
        self.append_intent(record).await.map_err(|error| match error {
            Error::Refused { message, .. } => {
                ToolError::new(ToolErrorCode::AgentRunNotRunning, message)
            }
            _ => {
                unavailable(format!("The tool was not called, as that cannot be recorded: {error}"))
            }
        })
    }

    async fn append_intent(&self, record: CallRecord) -> Result<Begun> {
        let CallRecord { tool, action, risk, policy_hash, input, .. } = record;
        let (stamp, payload) =
            (self.stamp(), Payload { salts: rand::random(), input, output: None });
        let (input_hash, id) = (payload.input_hash(), ToolCallId(stamp.command_id.0));
        let intent =
            Intent { call: 0, tool, action, risk, policy_hash, input_hash, idempotency_key: id };
        let attach = |stream: &str, pending: &mut Pending<AgentRun>| {
            pending.commit.payload(stream, pending.next.head.sequence, payload.clone());
        };
        let (store, tenant) = (&self.engine.store, &self.assignment.tenant_id);
        // The key is chosen again whenever another process has added to the run meanwhile.
        loop {
            let appender = store.appender::<AgentRun>(tenant, self.caller.run).await;
            let known = appender.current();
            let key = self.repeated_key(known, &intent, &payload.input).await?.unwrap_or(id);
            let intent = Box::new(Intent { idempotency_key: key, ..intent.clone() });
            let begin = Command::BeginCall { claim: self.claim, after: known.events, intent };
            let run = appender.execute((begin, stamp.at), &stamp, &attach).await??;
            self.saw(&run);
            if let Some(intent) = run.outgoing.awaited_with(input_hash).cloned() {
                return Ok(Begun { intent, stamp, salt: payload.salts[0] });
            }
        }
    }

    /// The key of an earlier call with the same input that is not known to have succeeded.
    async fn repeated_key(
        &self,
        run: &AgentRun,
        intent: &Intent,
        input: &[u8],
    ) -> Result<Option<ToolCallId>> {
        let keys = run.outgoing.unconfirmed(&intent.tool, &intent.action);
        let Some(first) = keys.keys().next() else { return Ok(None) };
        let (store, tenant) = (&self.engine.store, &self.assignment.tenant_id);
        let alike = store.calls_with_input(tenant, self.caller.run, *first, input).await?;
        Ok(alike.iter().find_map(|sequence| keys.get(sequence)).copied())
    }

    pub(super) async fn record_outcome(
        &self,
        record: CallRecord,
    ) -> Result<ToolCallView, ToolError> {
        let begun = record.begun;
        let salts = [begun.as_ref().map_or_else(rand::random, |it| it.salt), rand::random()];
        let payload = Payload { salts, input: record.input, output: record.output };
        let staged = record
            .staged
            .map(|draft| Content::in_pieces(ContentKind::Proposal, &draft, rand::random));
        let call = ToolCall {
            call: begun.as_ref().map_or(0, |it| it.intent.call),
            tool: record.tool,
            action: record.action,
            risk: record.risk,
            status: record.status,
            code: record.error.as_ref().map(|error| error.code),
            reason: record.error.map(|error| error.reason),
            duration_us: record.duration_us,
            policy_hash: record.policy_hash,
            input_hash: payload.input_hash(),
            output_hash: payload.output_hash(),
            sources: record.sources,
            staged: staged.as_ref().map(|content| content.hash),
        };
        let (payload, mut proposal) = (SharedPayload::from(payload), Commit::default());
        if let Some(staged) = staged {
            proposal.content(&self.assignment.tenant_id, self.assignment.assessment_id, staged);
        }
        let attach = |stream: &str, pending: &mut Pending<AgentRun>| {
            pending.commit.payload(stream, pending.next.head.sequence, payload.clone());
            pending.commit.absorb(proposal.clone());
        };
        let (stamp, run, claim) = (self.stamp(), self.caller.run, self.claim);
        let command = match begun {
            Some(_) => Command::EndCall { claim, call: Box::new(call.clone()) },
            None => Command::Call { claim, call: Box::new(call.clone()) },
        };
        match (self.append(command, &stamp, attach).await, begun) {
            (Ok(_), None) => Ok(call.view(run, stamp.command_id, stamp.trace_id, stamp.at)),
            (Ok(_), Some(begun)) => {
                let Stamp { command_id, trace_id, at, .. } = begun.stamp;
                Ok(begun.intent.view(Some(call), run, command_id, trace_id, at))
            }
            (Err(Error::Refused { message, .. }), begun) => {
                Err(Box::pin(self.refuse_late(call, begun.is_some(), message, &stamp)).await?)
            }
            (Err(error), None) => Err(unavailable(error.to_string())),
            (Err(error), Some(_)) => Err(unavailable(format!(
                "The tool was called, and its outcome cannot be recorded: {error}"
            ))),
        }
    }

    /// A run's stream ends with its last status, so this refusal goes to the tenant's audit stream.
    /// A call that had left by then keeps its true outcome, and only its answer is withheld.
    async fn refuse_late(
        &self,
        call: ToolCall,
        had_left: bool,
        reason: String,
        stamp: &Stamp,
    ) -> Result<ToolError> {
        let error = |reason| ToolError::new(ToolErrorCode::AgentRunNotRunning, reason);
        let mut call = ToolCall { output_hash: None, sources: Vec::new(), staged: None, ..call };
        let error = if had_left {
            let withheld = "The tool was called, and its answer came too late for the run";
            call.reason.get_or_insert_with(|| withheld.into());
            error(format!("{withheld}: {reason}"))
        } else {
            let error = error(reason);
            (call.status, call.code) = (CallStatus::Refused, Some(error.code));
            call.reason = Some(error.reason.clone());
            error
        };
        let (store, tenant) = (&self.engine.store, &self.assignment.tenant_id);
        let refused = trail::Event::LateCallRefused { run: self.caller.run, call };
        let appender = store.appender::<AuditTrail>(tenant, AuditTrail::ID).await;
        appender.execute(refused, stamp, |_, _| {}).await??;
        Ok(error)
    }
}

fn unavailable(reason: String) -> ToolError {
    ToolError::new(ToolErrorCode::Unavailable, reason)
}
