//! Calls whose answer comes a page at a time. The record has the whole answer, and later pages are
//! cut from there, so no tool does its work twice.

use attesta_domain::tools::{Answer, Risk, ToolError};
use attesta_governance::Policy;
use serde::Deserialize;
use serde_json::Value;

use super::{
    Called, Gateway, Manner, blank_record, json_text, record, refuse, take_in, within_size,
};
use crate::{
    CallRecord, Host, Page,
    audit::Audit,
    input::typed,
    pages::{Cursor, Position},
    refusal::Refusal,
};

/// The tool and action under which a later page is recorded, and by which it is limited.
const NEXT_PAGE: (&str, &str) = ("next_page", "read");

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct NextPage {
    cursor: String,
}

impl Gateway {
    /// As [`Gateway::call`], with a built-in tool's filter and handles, and gives the first page.
    pub async fn first_page(
        &self,
        host: &dyn Host,
        tool: &str,
        action: &str,
        input: Value,
    ) -> Result<Page, ToolError> {
        let Called { record, answer } =
            self.serve(host, tool, action, input, Manner::Paged).await?;
        let hash = record.output_hash.unwrap_or_default().short();
        let first = Cursor { answer: &hash, number: 1 }.cut(answer);
        let (answer, position) = first.expect("every answer has a first page");
        Ok(Page { record, answer, position })
    }

    pub async fn next_page(&self, host: &dyn Host, mut input: Value) -> Result<Page, ToolError> {
        let (policy, (tool, action)) = (self.policy.current(), NEXT_PAGE);
        let mut audit = Audit::begin(host.caller(), tool, action, policy.limits(tool));
        let stored = take_in(&mut input, &mut audit);
        let cut = async {
            within_size(&audit)?;
            let _slot = self.admit(&audit)?;
            page_at(host, &policy, &typed::<NextPage>(&input, "")?.cursor).await
        };
        let cut = cut.await;
        let blank = blank_record(&audit, &policy, Risk::Low, stored);
        let (answer, position) = match cut {
            Ok(cut) => cut,
            Err(refusal) => return Err(refuse(host, &mut audit, blank, refusal).await),
        };
        let (output, sources) = (json_text(&answer.output).into_bytes(), answer.sources.clone());
        let call = CallRecord { output: Some(output), sources, ..blank };
        Ok(Page { record: record(host, &mut audit, call).await?, answer, position })
    }
}

async fn page_at(
    host: &dyn Host,
    policy: &Policy,
    cursor: &str,
) -> Result<(Answer, Position), Refusal> {
    let unknown =
        || Refusal::invalid("`cursor` names no page of this run's answers; call the tool again");
    let (cursor, caller) = (Cursor::parse(cursor).ok_or_else(unknown)?, host.caller());
    let mut own = host.earlier_calls().await?.into_iter().filter(|it| it.run == caller.run);
    let earlier = own.find(|it| it.call.output_hash.is_some_and(|it| it.short() == cursor.answer));
    let earlier = earlier.ok_or_else(unknown)?;
    // The grant may have been withdrawn since the first page.
    policy.check(&caller.agent_id, &earlier.call.tool, &earlier.call.action)?;
    let output = host.exchanged(&earlier).await?.ok_or_else(unknown)?.output;
    cursor.cut(Answer { output, sources: earlier.call.sources }).ok_or_else(unknown)
}
