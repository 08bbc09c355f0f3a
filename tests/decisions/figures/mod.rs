//! Counts everything again from the rows, and holds each page and deliverable to that count.

mod data;
mod pages;
mod report;

use serde_json::{Value, json};

use super::{
    client::{Case, Shown},
    rows::{is_decided, is_stale, items, plain, standing},
};

/// Worst first, as a requirement's indication is the status of its weakest control.
const STATUSES: [&str; 7] = [
    "not_met",
    "partially_met",
    "requires_validation",
    "not_evidenced",
    "met",
    "inherited",
    "not_applicable",
];

pub fn agree(case: &Case) {
    let shown = case.shown();
    tallies_agree(case, &shown);
    deliverables_agree(case, &shown);
}

pub fn tallies_agree(case: &Case, shown: &Shown) {
    tallies_add_up(shown);
    pages::approval_agrees(case, shown);
}

pub fn deliverables_agree(case: &Case, shown: &Shown) {
    let export = case.export();
    drafts_add_up(shown);
    pages::rows_agree(case, shown);
    data::agree(&export, shown);
    report::agrees("HTML", &export.html(), shown);
    report::agrees("DOCX", &export.docx(), shown);
}

struct Score(Vec<String>);

impl Score {
    fn of(rows: &Value) -> Self {
        Self(super::rows::each(rows, "status"))
    }

    fn count(&self, statuses: &[&str]) -> usize {
        self.0.iter().filter(|it| statuses.contains(&it.as_str())).count()
    }

    fn met(&self) -> usize {
        self.count(&["met", "inherited"])
    }

    fn applicable(&self) -> usize {
        self.0.len() - self.count(&["not_applicable"])
    }

    fn unjudged(&self) -> usize {
        self.count(&["requires_validation", "not_evidenced"])
    }

    /// Nothing, where a percentage would mislead.
    fn percent(&self) -> Option<usize> {
        (self.unjudged() < self.applicable()).then(|| self.met() * 100 / self.applicable())
    }

    /// As tables give it.
    fn readiness(&self) -> String {
        match self.percent() {
            Some(percent) => format!("{} of {} ({percent}%)", self.met(), self.applicable()),
            None if self.applicable() == 0 => "None applicable".into(),
            None => format!("0 of {} (not judged)", self.applicable()),
        }
    }

    fn json(&self) -> Value {
        let mut score: Value = STATUSES.iter().map(|it| (*it, self.count(&[it]))).collect();
        (score["met"], score["applicable"]) = (self.met().into(), self.applicable().into());
        score
    }
}

fn drafts_add_up(shown: &Shown) {
    let Some(gaps) = shown.drafts.get("gaps") else { return };
    for row in items(&gaps["requirements"]).iter().filter(|row| row["excluded"] != true) {
        let controls = items(&row["controls"]).iter().map(|id| &shown.rows["gaps"][&plain(id)]);
        let worst = STATUSES.iter().find(|it| controls.clone().any(|row| row["status"] == **it));
        let rolled_up = row.get("by_controls").unwrap_or(&row["status"]);
        assert!(worst.is_none_or(|worst| rolled_up == *worst), "rolled up wrongly: {row}");
        let is_concluded =
            row["status"] != "requires_validation" && row["status"] != "not_evidenced";
        let is_own = row["by_controls"].is_string() && row["is_control"] != true;
        assert!(!(is_own && is_concluded) || is_decided(row), "nobody concluded it: {row}");
    }
    for artifact in ["gaps", "report"] {
        let Some(draft) = shown.drafts.get(artifact) else { continue };
        assert_eq!(draft["score"], Score::of(&gaps["controls"]).json(), "{artifact}");
        assert_eq!(draft["frameworks"][0]["score"], Score::of(&gaps["requirements"]).json());
    }
}

fn awaits_a_conclusion(row: &Value) -> bool {
    row["status"] == "requires_validation" || row["status"] == "not_evidenced" && !is_decided(row)
}

/// The rows and the unjudged rows that an approval at this gate records.
fn tally(gate: &str, shown: &Shown) -> [usize; 2] {
    let counted = if gate == "report" { "gaps" } else { gate };
    let is_out = |row: &&Value| row["excluded"] == true && row["framework"].is_string();
    let rows: Vec<_> = shown.rows[counted].values().filter(|row| !is_out(row)).collect();
    let is_unjudged = |row: &&&Value| match counted {
        "soa" => row["flag"].is_string() && !is_decided(row),
        "gaps" => awaits_a_conclusion(row),
        "maturity" => row["level"].is_null(),
        _ => false,
    };
    [rows.len(), rows.iter().filter(is_unjudged).count()]
}

fn tallies_add_up(shown: &Shown) {
    let open = Some(&shown.status["gate"]).filter(|gate| !gate.is_null());
    let approvals = shown.approvals.iter().map(|it| (plain(&it["gate"]), it));
    for (gate, recorded) in approvals.chain(open.map(|it| (plain(&it["name"]), it))) {
        let counted = json!([recorded["rows"], recorded["unjudged"]]);
        assert_eq!(counted, json!(tally(&gate, shown)), "rows and unjudged rows at {gate}");
        let is_own = |row: &&Value| is_stale(row) && row["previous"]["earlier"] != true;
        let stale = shown.rows[&*gate].values().filter(is_own).count();
        assert_eq!(recorded["stale"].as_u64().unwrap_or(0), stale as u64, "stale rows at {gate}");
    }
}

/// The items that still need work: as approved, and with the progress since.
fn outstanding(shown: &Shown) -> [usize; 2] {
    let is_open = |it: &&Value| it["status"] == "open" || it["status"] == "in_progress";
    let items = || shown.rows["poam"].values();
    [items().filter(is_open).count(), items().map(standing).filter(is_open).count()]
}
