//! Quotes for and against a row, the candidates behind them, and the status that they suggest.

mod candidates;
mod stances;
mod suggestions;

use attesta_testkit::repository;
use serde_json::{Value, json};

use crate::{
    decisions::client::{Case, Firm},
    lifecycle::support::Job,
};

const BACKUPS: &str = "A.8.13";

/// The documents beside this file against a built-in framework, at the gap analysis.
fn assessed<'a>(firm: &'a Firm, framework: &[&str]) -> Case<'a> {
    let documents = repository().join("tests/quoting/documents");
    let start = [documents.to_str().unwrap(), "--catalog", "built-in", "--framework"];
    let period = ["--from", "2026-01-01", "--to", "2026-12-31"];
    let id = Job::assess(&firm.attesta, &[&start, framework, &period].concat()).id;
    let case = Case { firm, server: &firm.server, person: 0, id };
    case.up_to("gaps");
    case
}

fn iso(firm: &Firm) -> Case<'_> {
    assessed(firm, &["iso-27001"])
}

/// As an edit names a quote.
fn named(quote: &Value) -> Value {
    json!({ "document": quote["document"], "quote": quote["quote"] })
}

/// Has the gap analysis drafted again from the same documents.
fn rerun(case: &Case) {
    let before = case.draft("gaps")["run"].clone();
    case.must(&case.verdict("reject"));
    assert_ne!(case.draft("gaps")["run"], before);
}
