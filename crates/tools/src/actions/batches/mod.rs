//! A draft in batches. The calls that added them are their only store, so they last as long as the
//! record does, and an erasure reaches them there.

mod form;

use std::collections::{BTreeSet, HashSet};

use attesta_domain::{
    RunId,
    tools::{CallStatus, CreateDraft, Request},
};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

use self::form::{Form, key};
use super::{Call, Done, Handler};
use crate::{Earlier, Host, refusal::Refusal};

const MOST_ROWS: usize = 100;
const NEXT_IDS: usize = 20;

/// Adds a batch of rows to this run's draft, each in place of any earlier row with its id. The
/// batch is checked at once. If a row is at fault none is kept, and the error names each such row.
#[derive(Default, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
pub(crate) struct AddRows {
    /// Up to 100, as they stand in a whole draft. A gap row is `{"id", "status", "rationale",
    /// "confidence", "citations"}`.
    rows: Vec<Map<String, Value>>,
    /// The ids of rows to take back.
    remove: Vec<String>,
}

/// Says which rows of this run's draft are done and which are left. Call it first: a run goes on
/// from the batches of one that was interrupted.
#[derive(Default, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
pub(crate) struct ReadProgress {
    /// Also gives the rows that are done.
    with_rows: bool,
}

/// Stages the draft that the batches add up to, once no row is left. It counts when the run
/// completes.
#[derive(Default, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
pub(crate) struct FinishDraft {
    /// The draft's fields other than its rows, such as the `requests` of an evidence analysis.
    rest: Map<String, Value>,
}

#[derive(Serialize, Deserialize)]
pub(crate) struct Added {
    done: usize,
    left: usize,
    next_ids: Vec<String>,
}

#[derive(Serialize, Deserialize)]
pub(crate) struct Progress {
    done: usize,
    left: usize,
    done_ids: Vec<String>,
    left_ids: Vec<String>,
    /// The least that the next row must have.
    blank_row: Option<Value>,
    /// Only `complete` remains.
    staged: bool,
    /// The interrupted runs whose batches are among these.
    continues: BTreeSet<RunId>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    rows: Vec<Value>,
}

impl Request for AddRows {
    const TOOL: &'static str = CreateDraft::TOOL;
    const ACTION: &'static str = "add";
    type Output = Added;
}

impl Request for ReadProgress {
    const TOOL: &'static str = CreateDraft::TOOL;
    const ACTION: &'static str = "progress";
    type Output = Progress;
}

impl Request for FinishDraft {
    const TOOL: &'static str = CreateDraft::TOOL;
    const ACTION: &'static str = "finish";
    type Output = Value;
}

impl Handler for AddRows {
    async fn run(self, call: &Call<'_>) -> Result<Done<Added>, Refusal> {
        if self.rows.len() > MOST_ROWS || self.rows.is_empty() && self.remove.is_empty() {
            return Err(Refusal::invalid(format!("A batch has from 1 to {MOST_ROWS} `rows`")));
        }
        let form = Form::of(call).await?;
        check(call, &form, &self.rows.iter().cloned().map(Value::Object).collect::<Vec<_>>())
            .await?;
        let mut rows = Batches::of(call.host).await?.rows;
        let done: HashSet<_> = rows.iter().map(key).collect();
        let unknown: Vec<_> = self.remove.iter().filter(|id| !done.contains(*id)).collect();
        if !unknown.is_empty() {
            return Err(
                Refusal::invalid("`remove` names only rows that are done").about_all(&unknown)
            );
        }
        self.lay_over(&mut rows);
        let left = form.left(&rows);
        let next_ids = left.iter().take(NEXT_IDS).map(|row| key(row)).collect();
        Ok(Done::new(Added { done: rows.len(), left: left.len(), next_ids }, []))
    }
}

impl Handler for ReadProgress {
    async fn run(self, call: &Call<'_>) -> Result<Done<Progress>, Refusal> {
        let form = Form::of(call).await?;
        let Batches { rows, staged, continues } = Batches::of(call.host).await?;
        let left = form.left(&rows);
        let progress = Progress {
            done: rows.len(),
            left: left.len(),
            done_ids: rows.iter().map(key).collect(),
            left_ids: left.iter().map(|row| key(row)).collect(),
            blank_row: left.first().copied().cloned(),
            staged,
            continues,
            rows: if self.with_rows { rows } else { Vec::new() },
        };
        let mut cited = BTreeSet::new();
        progress.rows.iter().for_each(|row| crate::pages::documents_in(row, &mut cited));
        Ok(Done::new(progress, cited))
    }
}

impl Handler for FinishDraft {
    async fn run(self, call: &Call<'_>) -> Result<Done<Value>, Refusal> {
        let form = Form::of(call).await?.with(self.rest);
        let Batches { rows, continues, .. } = Batches::of(call.host).await?;
        let left: Vec<_> = form.left(&rows).into_iter().map(key).collect();
        if !left.is_empty() {
            let rule = format!("The draft has {} rows left to add", left.len());
            return Err(Refusal::violation(rule).about_all(&left));
        }
        let mut done = form.fill(call, &rows).await?;
        done.output["continues"] = serde_json::json!(continues);
        Ok(done)
    }
}

/// The guardrails stop at the first fault, so the rows of a batch that has one are tried singly.
async fn check(call: &Call<'_>, form: &Form, rows: &[Value]) -> Result<(), Refusal> {
    let Err(whole) = form.fill(call, rows).await else { return Ok(()) };
    form.fill(call, &[]).await?;
    let mut faults = Vec::new();
    for (number, row) in (1..).zip(rows) {
        match form.fill(call, std::slice::from_ref(row)).await {
            Err(refusal) if refusal.status() == CallStatus::Refused => {
                let name = Some(key(row)).filter(|key| !key.is_empty());
                faults.push((name.unwrap_or(format!("row {number}")), refusal));
            }
            other => drop(other?),
        }
    }
    Err(Refusal::of_rows(faults).unwrap_or(whole))
}

impl AddRows {
    fn lay_over(self, rows: &mut Vec<Value>) {
        rows.retain(|row| !self.remove.contains(&key(row)));
        let keys: Vec<_> = rows.iter().map(key).collect();
        for row in self.rows.into_iter().map(Value::Object) {
            let own = key(&row);
            match keys.iter().position(|it| *it == own) {
                Some(at) => rows[at] = row,
                None => rows.push(row),
            }
        }
    }
}

#[derive(Default)]
struct Batches {
    rows: Vec<Value>,
    staged: bool,
    continues: BTreeSet<RunId>,
}

impl Batches {
    async fn of(host: &dyn Host) -> Result<Self, Refusal> {
        let (calls, mut batches) = (host.earlier_calls().await?, Self::default());
        for earlier in calls.iter().filter(|it| is_batch(it)) {
            let input = host.exchanged(earlier).await?.map(|it| it.input);
            match input.and_then(|input| serde_json::from_value::<AddRows>(input).ok()) {
                Some(batch) => {
                    batch.lay_over(&mut batches.rows);
                    batches.continues.insert(earlier.run);
                }
                // It was erased or has expired, and may have corrected any row before it.
                None => batches = Self::default(),
            }
        }
        batches.continues.remove(&host.caller().run);
        batches.staged = is_staged(host, &calls) == Some(true);
        Ok(batches)
    }
}

fn is_batch(Earlier { call, .. }: &Earlier) -> bool {
    (&*call.tool, &*call.action) == (AddRows::TOOL, AddRows::ACTION)
}

/// Whether this run has staged a draft since the last batch. Nothing if there is neither.
fn is_staged(host: &dyn Host, calls: &[Earlier]) -> Option<bool> {
    let stages = |it: &Earlier| it.call.staged.is_some() && it.run == host.caller().run;
    calls.iter().rfind(|it| is_batch(it) || stages(it)).map(stages)
}

/// Completing would otherwise throw the batches away.
pub(crate) fn require_finished(host: &dyn Host, calls: &[Earlier]) -> Result<(), Refusal> {
    let rule = "The run has batches that are in no staged draft; call the action `finish` of \
                `artifact_draft_create` first";
    match is_staged(host, calls) {
        Some(false) => Err(Refusal::violation(rule)),
        _ => Ok(()),
    }
}
