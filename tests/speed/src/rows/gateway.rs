//! The gateway's own work on a call of 1 KB: policy, limits, context, redaction and the tool, with a
//! host that stores nothing.

use std::{collections::BTreeSet, sync::Arc, time::Instant};

use anyhow::Result;
use async_trait::async_trait;
use attesta_catalog::Catalog;
use attesta_domain::{
    Source,
    artifact::{ArtifactKind, Draft},
    catalog::Framework,
    tools::{Context, State, ToolError, ToolErrorCode},
    views::ToolCallView,
};
use attesta_governance::LivePolicy;
use attesta_knowledge::Library;
use attesta_tools::{CallRecord, Caller, Gateway, Host};
use serde_json::json;

use crate::{
    measure::median,
    report::{Goal, Report},
};

const CALLS: usize = 20_000;
const PROSE: &str =
    "Access to production is reviewed each quarter, and passwords have at least 12 characters. ";

struct Forgetful(Caller);

fn unused<T>() -> Result<T, ToolError> {
    Err(ToolError::new(ToolErrorCode::ToolFailed, "this tool reads nothing"))
}

#[async_trait]
impl Host for Forgetful {
    fn caller(&self) -> &Caller {
        &self.0
    }

    async fn state(&self) -> Result<State, ToolError> {
        unused()
    }

    async fn draft(
        &self,
        _: ArtifactKind,
        _: Option<u32>,
    ) -> Result<Option<Arc<Draft>>, ToolError> {
        unused()
    }

    async fn catalog(&self) -> Result<Arc<Catalog>, ToolError> {
        unused()
    }

    async fn frameworks(&self) -> Result<Arc<Vec<Framework>>, ToolError> {
        unused()
    }

    async fn library(&self) -> Result<Arc<Library>, ToolError> {
        unused()
    }

    async fn sources_read(&self) -> Result<BTreeSet<Source>, ToolError> {
        unused()
    }

    async fn begin(&self, _: CallRecord) -> Result<attesta_tools::Begun, ToolError> {
        unused()
    }

    async fn record(&self, call: CallRecord) -> Result<ToolCallView, ToolError> {
        std::hint::black_box(call);
        Ok(ToolCallView::default())
    }
}

pub async fn gateway(report: &mut Report) -> Result<()> {
    let config = tempfile::tempdir()?;
    std::fs::write(
        config.path().join("tool_limits.yml"),
        include_str!("../../config/tool_limits.yml"),
    )?;
    let (gateway, context) =
        (Gateway::new(LivePolicy::new(Some(config.path()))?), Context::default());
    let mut input = json!(context);
    (input["check"], input["passed"], input["detail"]) =
        (json!("probe"), json!(true), json!(PROSE.repeat(9)));
    let host = Forgetful(Caller {
        run: Default::default(),
        agent_id: "gap_analyst".into(),
        user_id: "driver".into(),
        stage: None,
        context,
    });
    let mut rounds = Vec::new();
    for _ in 0..7 {
        let inputs = vec![input.clone(); CALLS];
        let started = Instant::now();
        for input in inputs {
            gateway.call(&host, "validation_result_write", "write", input).await?;
        }
        rounds.push(started.elapsed().as_secs_f64() * 1e6 / CALLS as f64);
    }
    let microseconds = report.figure("gateway, µs a call of 1 KB", median(rounds));
    report.ratio("gateway", 10.0 / microseconds, Goal::AtLeast(1.0));
    Ok(())
}
