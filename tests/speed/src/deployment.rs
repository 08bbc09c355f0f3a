//! The real product: Postgres, NATS, `attesta serve` and `attesta worker`, with fsync on.

use std::{
    sync::atomic::{AtomicUsize, Ordering::Relaxed},
    time::Duration,
};

use anyhow::{Context, Result, ensure};
use attesta_testkit::{Attesta, Postgres, Process, Server};
use serde_json::{Value, json};
use sqlx::PgPool;
use uuid::Uuid;

use crate::{
    client::Client,
    http::Connection,
    measure::{Load, STEPS_PER_WORKFLOW, Sample, Stopwatch},
};

/// All that differs from the shipped settings: the probe's contract and role, and higher rate limits.
const CONFIG: [(&str, &str); 4] = [
    ("agents.yml", include_str!("../config/agents.yml")),
    ("tools_rollout.yml", include_str!("../config/tools_rollout.yml")),
    ("tool_limits.yml", include_str!("../config/tool_limits.yml")),
    ("workflows/probe.yml", include_str!("../config/probe.yml")),
];

pub struct Deployment {
    pub server: Server,
    pub worker: Process,
    pub attesta: Attesta,
    pub client: Client,
    pub token: String,
    pub database: PgPool,
    steps: AtomicUsize,
}

impl Deployment {
    pub async fn start() -> Result<Self> {
        let mut attesta = Attesta::deployed();
        for (name, text) in CONFIG {
            attesta.write(&format!("config/{name}"), text);
        }
        attesta.set("ATTESTA_CONFIG", attesta.path("config"));
        let principal = attesta.json(&[
            "principal",
            "add",
            "driver",
            "--kind",
            "person",
            "--role",
            "assessor",
            "--role",
            "approver",
            "--role",
            "auditor",
        ]);
        let field = |name: &str| principal[name].as_str().map(String::from).context("a credential");
        let (server, worker) = (attesta.serve(&["--no-work"]), attesta.spawn(&["worker"]));
        let client =
            Client::connect(&attesta.nats.as_ref().context("NATS")?.url(), &field("seed")?).await?;
        let database =
            PgPool::connect(&attesta.postgres.as_ref().context("Postgres")?.url()).await?;
        Ok(Self {
            server,
            worker,
            attesta,
            client,
            token: field("token")?,
            database,
            steps: 0.into(),
        })
    }

    pub fn postgres(&self) -> &Postgres {
        self.attesta.postgres.as_ref().expect("the deployed profile")
    }

    pub fn postmaster(&self) -> u32 {
        let file = std::fs::read_to_string(self.postgres().data().join("postmaster.pid"));
        file.unwrap_or_default().lines().next().and_then(|pid| pid.parse().ok()).unwrap_or(0)
    }

    fn servers(&self) -> Vec<u32> {
        let nats = self.attesta.nats.iter().map(|nats| nats.process.id());
        nats.chain([self.server.process.id(), self.worker.id(), self.postmaster()]).collect()
    }

    /// One workflow: signed commands in, a worker's run of 100 calls, and the draft's event out.
    pub async fn probe(&self) -> Result<Uuid> {
        let (client, id) = (&self.client, Uuid::new_v4());
        let create = json!({ "type": "create_assessment", "organization": "Probe", "workflow": "probe", "catalog": "sample" });
        let (create, ingest) =
            (client.sign(id, create)?, client.sign(id, json!({ "type": "ingest" }))?);
        let drafted = client.next_draft(id);
        tokio::try_join!(biased; client.send(create), client.send(ingest), drafted)?;
        self.steps.fetch_add(STEPS_PER_WORKFLOW, Relaxed);
        Ok(id)
    }

    pub async fn steps(&self, load: Load) -> Result<Sample> {
        let watch = Stopwatch::start();
        let took = load
            .drive(&mut vec![(); load.at_once], async |(), _| self.probe().await.map(drop))
            .await?;
        self.caught_up().await?;
        Ok(watch.stop(took, STEPS_PER_WORKFLOW, &self.servers()))
    }

    /// An assessment with nothing in it.
    pub async fn create(&self) -> Result<Uuid> {
        let (id, create) = (
            Uuid::new_v4(),
            json!({ "type": "create_assessment", "organization": "Probe", "catalog": "sample" }),
        );
        self.client.send(self.client.sign(id, create)?).await.map(|()| id)
    }

    /// One workflow of an outside agent: it starts a run, makes its calls and completes it.
    pub async fn outside_run(
        &self,
        http: &mut Connection,
        assessment: Uuid,
        steps: usize,
    ) -> Result<()> {
        let start = json!({ "agent_id": "gap_analyst", "agent_version": "1", "prompt_version": "1", "model": "none", "input": {} });
        let run = http
            .post(&format!("/api/v1/assessments/{assessment}/agent-runs"), &self.token, &start)
            .await?;
        let token = run["token"].as_str().context("the run's token")?;
        let path =
            format!("/api/v1/agent-runs/{}", run["agent_run_id"].as_str().context("the run's id")?);
        let mut input = run["context"].clone();
        (input["check"], input["passed"], input["detail"]) =
            (json!("probe"), json!(true), json!(".".repeat(128)));
        let call =
            json!({ "tool_name": "validation_result_write", "action": "write", "input": input })
                .to_string();
        let calls = format!("{path}/tool-calls");
        for _ in 0..steps {
            http.send(&calls, token, Some(call.clone())).await?;
        }
        self.steps.fetch_add(steps, Relaxed);
        let output = json!({ "assumptions": ["None."], "limitations": ["It only measures."], "sources": [], "confidence_score": 0 });
        http.post(&format!("{path}/complete"), token, &json!({ "output": output })).await.map(drop)
    }

    pub async fn http_steps(&self, load: Load) -> Result<Sample> {
        let mut lanes = Vec::new();
        for _ in 0..load.at_once {
            lanes.push((Connection::open(&self.server.url).await?, self.create().await?));
        }
        let watch = Stopwatch::start();
        let took = load
            .drive(&mut lanes, async |(http, id), _| {
                self.outside_run(http, *id, STEPS_PER_WORKFLOW).await
            })
            .await?;
        self.caught_up().await?;
        Ok(watch.stop(took, STEPS_PER_WORKFLOW, &self.servers()))
    }

    /// An assessment of one small document, at its first gate.
    pub async fn at_gate(&self) -> Result<Uuid> {
        let id = Uuid::new_v4();
        let create = json!({
            "type": "create_assessment", "organization": "Probe", "catalog": "sample", "automatic": true,
            "frameworks": ["sample-baseline"],
            "documents": [{ "name": "policy.md", "text": "Access is reviewed each quarter." }],
        });
        self.client.send(self.client.sign(id, create)?).await?;
        let (mut http, path) =
            (Connection::open(&self.server.url).await?, format!("/api/v1/assessments/{id}"));
        while serde_json::from_slice::<Value>(&http.send(&path, &self.token, None).await?)?["gate"]
            .is_null()
        {
            tokio::time::sleep(Duration::from_millis(20)).await;
        }
        Ok(id)
    }

    /// The command that a review sends most: a decision on one row, of about 400 bytes.
    pub fn decision(turn: usize) -> Value {
        let row = json!({ "id": format!("B.{}", turn % 20 + 1), "applicability": "applicable", "reason": format!("{turn:.>220}") });
        json!({ "type": "revise", "artifact": "soa", "rows": [row] })
    }

    /// Signing is the clients' work, on their own machines, so it is done before the clock starts.
    pub async fn commands(&self, load: Load, assessments: &[Uuid]) -> Result<Sample> {
        let signed = |id: &Uuid| {
            (0..load.each).map(|turn| self.client.sign(*id, Self::decision(turn))).collect()
        };
        let mut lanes: Vec<Vec<_>> = assessments.iter().map(signed).collect::<Result<_>>()?;
        let watch = Stopwatch::start();
        let took = load
            .drive(&mut lanes, async |lane, _| {
                self.client.send(lane.pop().context("a command")?).await
            })
            .await?;
        self.caught_up().await?;
        Ok(watch.stop(took, 1, &self.servers()))
    }

    /// Commits that the projections or the relay have yet to handle.
    pub async fn lag(&self) -> Result<i64> {
        let lag = "SELECT (SELECT count(*) FROM outbox) + (SELECT coalesce(max(position), 0) FROM feed) \
                   - (SELECT min(position) FROM cursors WHERE consumer IN ('projections', 'relay'))";
        Ok(sqlx::query_scalar(lag).fetch_one(&self.database).await?)
    }

    pub async fn caught_up(&self) -> Result<()> {
        while self.lag().await? > 0 {
            tokio::time::sleep(Duration::from_millis(2)).await;
        }
        Ok(())
    }

    /// Every step that was counted is in the history, and in both read models. Gives their number.
    pub async fn verify(&self) -> Result<i64> {
        self.caught_up().await?;
        // Postgres cannot estimate a condition on JSON, so none stands where it would choose a join.
        sqlx::query("ANALYZE").execute(&self.database).await?;
        let counts = "
            WITH driven AS (SELECT * FROM agent_runs WHERE agent_id = 'load_probe' OR stage IS NULL)
            SELECT
                (SELECT count(*) FILTER (WHERE payload->>'tool' = 'validation_result_write'
                     AND payload->>'status' = 'succeeded'
                     AND aggregate_id IN (SELECT 'default/' || agent_run_id FROM driven)) FROM events),
                (SELECT count(*) FILTER (WHERE tool_name = 'validation_result_write'
                     AND agent_run_id IN (SELECT agent_run_id FROM driven)) FROM agent_tool_calls),
                -- A worker's run also reads the state and stages a draft.
                (SELECT sum(tool_calls - CASE WHEN stage IS NULL THEN 0 ELSE 2 END)::bigint FROM driven)";
        let found: (i64, i64, i64) = sqlx::query_as(counts).fetch_one(&self.database).await?;
        let driven = self.steps.load(Relaxed) as i64;
        ensure!(
            found == (driven, driven, driven),
            "{driven} steps were driven; the history, the calls and the runs have {found:?}"
        );
        Ok(driven)
    }
}
