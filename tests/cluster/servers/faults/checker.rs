//! What must hold after any faults. It reads the database's rows, and shares no code with the rules.

use std::collections::{BTreeMap, BTreeSet, HashMap};

use serde_json::Value;

use super::{load::Heard, rig::Rig};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Broken {
    Chain,
    ExactlyOnce,
    Finished,
    Approval,
    OneResult,
    ReadModels,
    Published,
}

#[derive(Clone)]
pub struct Event {
    pub sequence: i64,
    pub kind: String,
    pub data: Value,
    pub metadata: Value,
}

type Streams = BTreeMap<String, Vec<Event>>;

#[derive(Clone)]
pub struct History {
    /// By their ids, without the tenant.
    pub assessments: Streams,
    pub runs: Streams,
    pub heard: Vec<Heard>,
    /// The hashes of each assessment's events, in the order in which NATS has them.
    pub published: HashMap<String, Vec<Value>>,
    pub rebuilt_identically: bool,
}

async fn streams(rig: &Rig, tenant: &str, aggregate: &str) -> Streams {
    let query = "SELECT split_part(aggregate_id, '/', 2), sequence, event_type, payload, metadata \
                 FROM events WHERE aggregate_type = $1 AND aggregate_id LIKE $2 || '/%' ORDER BY 1, 2";
    let rows = sqlx::query_as(query).bind(aggregate).bind(tenant).fetch_all(&rig.database);
    let mut streams = Streams::new();
    for (id, sequence, kind, data, metadata) in rows.await.unwrap() {
        streams.entry(id).or_default().push(Event { sequence, kind, data, metadata });
    }
    streams
}

fn of_kind<'a>(events: &'a [Event], kind: &'a str) -> impl Iterator<Item = &'a Event> {
    events.iter().filter(move |event| event.kind == kind)
}

type Findings = BTreeMap<Broken, BTreeSet<String>>;

impl History {
    /// The log and the results alone. What is published and rebuilt is for the caller to add.
    pub async fn read(rig: &Rig, tenant: &str, heard: Vec<Heard>) -> Self {
        Self {
            assessments: streams(rig, tenant, "assessment").await,
            runs: streams(rig, tenant, "agent_run").await,
            heard,
            published: HashMap::new(),
            rebuilt_identically: false,
        }
    }

    /// Each broken rule, with the streams and commands that break it.
    pub fn check(&self) -> Findings {
        let mut findings = Findings::new();
        let mut require = |holds: bool, rule, of: &str| {
            if !holds {
                findings.entry(rule).or_default().insert(of.into());
            }
        };
        for (id, events) in self.assessments.iter().chain(&self.runs) {
            let numbered = events.iter().zip(1..).all(|(event, nth)| event.sequence == nth);
            let linked =
                events.windows(2).all(|it| it[1].metadata["prev"] == it[0].metadata["hash"]);
            require(numbered && linked, Broken::Chain, id);
        }
        let mut first_results = HashMap::new();
        for heard in &self.heard {
            let id = heard.reply.id.unwrap().to_string();
            let is_same = *first_results.entry(id.clone()).or_insert(&heard.reply) == &heard.reply;
            require(is_same && self.took_effect_once(heard, &id), Broken::ExactlyOnce, &id);
        }
        for (id, events) in &self.assessments {
            let mut by_people = events.iter().filter(|it| it.metadata["actor_kind"] != "system");
            let was_sent = |it: &Event| {
                first_results.contains_key(it.metadata["command_id"].as_str().unwrap())
            };
            require(by_people.all(was_sent), Broken::ExactlyOnce, id);
            require(of_kind(events, "assessment_closed").count() == 1, Broken::Finished, id);
            require(gates_were_approved(events), Broken::Approval, id);
            require(self.has_one_result_a_stage(events), Broken::OneResult, id);
            let mut seen = BTreeSet::new();
            let published = self.published.get(id).into_iter().flatten();
            let first_deliveries = published.filter(|hash| seen.insert(hash.to_string()));
            let stored = events.iter().map(|event| &event.metadata["hash"]);
            let (sent, stored) = (Vec::from_iter(first_deliveries), Vec::from_iter(stored));
            if sent != stored {
                let alike = sent.iter().zip(&stored).take_while(|(sent, it)| sent == it).count();
                println!("{id}: {} stored, {} published, {alike} alike", stored.len(), sent.len());
            }
            require(sent == stored, Broken::Published, id);
        }
        for (id, events) in &self.runs {
            let is_end =
                |it: &Event| ["run_completed", "run_failed", "run_cancelled"].contains(&&*it.kind);
            let ends = events.iter().filter(|it| is_end(it)).count();
            require(ends > 0, Broken::Finished, id);
            require(
                ends == 0 || ends == 1 && events.last().is_some_and(is_end),
                Broken::OneResult,
                id,
            );
        }
        require(self.rebuilt_identically, Broken::ReadModels, "all");
        findings
    }

    fn took_effect_once(&self, Heard { kind, reply }: &Heard, id: &str) -> bool {
        let effect = match kind.as_str() {
            "create_assessment" => "assessment_created",
            "revise" => "draft_revised",
            "approve" => "approval_given",
            _ => "assessment_closed",
        };
        let events = self.assessments.get(&reply.assessment_id.unwrap().to_string());
        let caused: Vec<_> =
            events.into_iter().flatten().filter(|it| it.metadata["command_id"] == id).collect();
        match reply.sequence {
            None => caused.is_empty(),
            Some(last) => {
                caused.iter().filter(|event| event.kind == effect).count() == 1
                    && caused.last().is_some_and(|event| event.sequence as u64 == last)
            }
        }
    }

    /// No draft was rejected, so each stage is drafted once, by a run that ended as recorded.
    fn has_one_result_a_stage(&self, events: &[Event]) -> bool {
        let mut stages = BTreeSet::new();
        let ended_so = |ended: &Event| {
            let last =
                self.runs.get(ended.data["run"].as_str().unwrap()).and_then(|run| run.last());
            last.is_some_and(|last| last.metadata["hash"] == ended.data["head"]["hash"])
        };
        of_kind(events, "draft_proposed").all(|it| stages.insert(it.data["artifact"].to_string()))
            && of_kind(events, "run_ended").all(ended_so)
    }
}

/// Nothing that lies behind a gate came before a person's signed approval of its draft.
fn gates_were_approved(events: &[Event]) -> bool {
    let stages = events[0].data["workflow"]["stages"].as_array().unwrap();
    let (mut approved, mut passed) = (Vec::new(), Vec::new());
    let gates_before = |stage: &Value| {
        let earlier = stages.iter().take_while(|it| it["kind"] != *stage);
        earlier.filter(|it| it["gate"].is_object()).map(|it| &it["kind"]).collect::<Vec<_>>()
    };
    events.iter().all(|Event { kind, data, .. }| match kind.as_str() {
        "approval_given" => {
            approved.push(&data["draft"]);
            data["by"]["kind"] == "person" && data["by"]["signature"].is_object()
        }
        "gate_passed" => {
            passed.push(&data["artifact"]);
            approved.contains(&&data["draft"])
        }
        "run_requested" | "assessment_closed" => {
            gates_before(&data["stage"]).iter().all(|gate| passed.contains(gate))
        }
        _ => true,
    })
}
