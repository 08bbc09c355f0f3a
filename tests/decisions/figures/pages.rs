//! The review pages' rows, and the approval page.

use std::collections::BTreeMap;

use serde_json::{Value, json};

use super::{Score, tally};
use crate::{
    decisions::{
        client::{Case, Shown},
        rows::{headline, is_stale, items, plain},
    },
    lifecycle::support::markup_text,
};

pub fn rows_agree(case: &Case, shown: &Shown) {
    for artifact in ["soa", "gaps", "maturity"] {
        let Some(rows) = shown.rows.get(artifact) else { continue };
        let sheet = case.page(&format!("/review/{artifact}/rows"));
        let sheet: Value = serde_json::from_str(&sheet).unwrap();
        let gist = |row: &Value, value: &str| {
            json!([plain(&row[value]), row["decision"]["reason"], is_stale(row), row["seen"]])
        };
        let on_page: BTreeMap<_, _> =
            items(&sheet["rows"]).iter().map(|it| (plain(&it["key"]), gist(it, "value"))).collect();
        let drafted = rows.iter().map(|(key, row)| (key.clone(), gist(row, headline(artifact))));
        assert_eq!(on_page, drafted.collect(), "the review page of {artifact}");
    }
}

pub fn approval_agrees(case: &Case, shown: &Shown) {
    let Some(gate) = shown.status["gate"]["name"].as_str() else { return };
    let page = markup_text(&case.page("/approval"), &[]);
    let says = |words: String| assert!(page.contains(&words), "Approval lacks {words:?}:\n{page}");
    match tally(gate, shown) {
        [rows, 0] => says(format!("{rows}, none unjudged")),
        [rows, unjudged] => says(format!("{unjudged} of {rows} row")),
    }
    if gate == "gaps" || gate == "report" {
        let score = Score::of(&shown.drafts["gaps"]["requirements"]);
        says(format!("{} of {} applicable requirements met", score.met(), score.applicable()));
        let score = Score::of(&shown.drafts["gaps"]["controls"]);
        let (met, applicable, unjudged) = (score.met(), score.applicable(), score.unjudged());
        says(format!("{met} of {applicable} met or inherited, {unjudged} with no verdict"));
    }
}
