//! What a quote does for its row: it shows design, shows operation, or speaks against it.

use std::io::{Cursor, read_to_string};

use reqwest::Method;
use serde_json::{Value, json};

use super::{BACKUPS, iso, named, rerun, scripted};
use crate::decisions::{
    client::{Case, Firm},
    rows::{is_decided, is_stale, items, revise, status, with},
    workbook::Workbook,
};

const RULE: &str = "System clocks must be synchronized with an approved time source.";
const DEED: &str = "The quarterly review of access rights was completed on 2 October 2026, and two accounts were removed.";
const LACK: &str = "The laptops do not have anti-malware protection.";
/// It has no quote.
const CABLING: &str = "A.7.12";

fn minutes(quote: &str) -> Value {
    json!({ "document": "review-minutes.md", "quote": quote })
}

fn cite(case: &Case, id: &str, citation: Value) {
    case.revise("gaps", [json!({ "id": id, "citations": [citation] })]);
}

#[track_caller]
fn quoted(case: &Case, id: &str, quote: &str) -> Value {
    let row = case.row("gaps", id);
    let found: Vec<_> = items(&row["citations"]).iter().filter(|it| it["quote"] == quote).collect();
    assert_eq!(found.len(), 1, "{row}");
    found[0].clone()
}

#[test]
fn a_rule_in_a_record_shows_design_and_a_deed_shows_operation() {
    let firm = Firm::local();
    let case = scripted(&firm);
    let rows = [("A.8.17", RULE, "design", 2), ("A.5.18", DEED, "operation", 3)];
    for (id, quote, ..) in rows {
        cite(&case, id, minutes(quote));
        case.revise("gaps", [status(id, "met")]);
    }
    rerun(&case);
    case.up_to("maturity");
    for (id, quote, shows, level) in rows {
        let citation = quoted(&case, id, quote);
        assert_eq!([&citation["kind"], &citation["shows"]], ["record", shows]);
        assert_eq!(case.row("maturity", id)["level"], level);
    }
}

#[test]
fn search_shows_evidence_against_as_such() {
    let firm = Firm::local();
    let case = iso(&firm);
    assert_eq!(quoted(&case, "A.8.7", LACK)["stance"], "against");
    assert_eq!(case.row("gaps", "A.8.7")["suggested"], "not_met");
    assert_eq!(
        case.row("gaps", "A.8.7")["suggested_because"],
        "The organization's own documents report a shortfall in “Protection against malware”."
    );
    for page in ["/evidence", "/why?id=A.8.7"] {
        let page = case.page(page);
        assert!(page.contains("quote against") && page.contains(LACK), "{page}");
    }
    assert!(firm.attesta.text(&["why", &case.id, "A.8.7"]).contains("; evidence against)"));
}

#[test]
fn a_dropped_quote_is_restored_with_its_stance() {
    let firm = Firm::local();
    let case = scripted(&firm);
    case.revise("gaps", [json!({ "id": "A.8.7", "drop_citations": [minutes(LACK)] })]);
    cite(&case, "A.8.7", minutes(LACK));
    assert_eq!(quoted(&case, "A.8.7", LACK)["stance"], "against");
}

#[test]
fn a_quote_against_is_printed_as_such_and_supports_nothing() {
    let firm = Firm::local();
    let case = scripted(&firm);
    cite(&case, CABLING, with(minutes(DEED), "stance", "against"));
    assert_eq!(case.row("gaps", CABLING)["suggested"], "not_met");
    let kept = [named(&case.row("gaps", BACKUPS)["citations"][0])];
    let kept = with(status(BACKUPS, "met"), "keep_citations", kept);
    case.revise("gaps", [status(CABLING, "partially_met"), kept]);
    case.revise("gaps", [json!({ "id": BACKUPS, "accept": true })]);
    case.close();

    assert_eq!(case.row("maturity", CABLING)["level"], 1, "it is no record of operation");
    let export = case.export();
    for report in [export.html(), export.docx()] {
        assert!(report.contains("Evidence against · review-minutes.md"), "{report}");
    }
    let soa = case.api(Method::GET, "/exports/soa").send().unwrap().bytes().unwrap();
    let mut soa = zip::ZipArchive::new(Cursor::new(soa)).unwrap();
    let soa = read_to_string(soa.by_name("word/document.xml").unwrap()).unwrap();
    assert!(soa.contains("Backup Policy") && !soa.contains("Minutes of the security meeting"));
    assert!(soa.contains("“All production databases are backed up every night"));
    assert!(
        !soa.contains("what is backed up is laid down"),
        "a point is the catalog's, not theirs"
    );
    let cited = Workbook::of(&export).column("Requirements", "Cited evidence");
    assert!(cited[CABLING].starts_with("Against: “The quarterly"), "{}", cited[CABLING]);
    let results = export.read("oscal/assessment-results.json");
    assert!(results.contains("\"against\"") && !results.contains("\"operation\""), "{results}");
}

#[test]
fn a_person_corrects_a_stance_or_a_point_for_good() {
    let firm = Firm::local();
    let case = scripted(&firm);
    let beyond = json!({ "id": "A.5.18", "citations": [with(minutes(DEED), "points", [99])] });
    let refusal = case.send(&revise("gaps", [beyond]));
    assert!(refusal.to_string().contains("a point that the row does not have"), "{refusal}");

    case.revise("gaps", [status("A.5.18", "met")]);
    let quote = case.row("gaps", "A.5.18")["citations"][0].clone();
    let words = quote["quote"].as_str().unwrap();
    cite(&case.colleague(), "A.5.18", with(named(&quote), "points", [3, 1, 3]));
    assert_eq!(quoted(&case, "A.5.18", words)["points"], json!([1, 3]));
    assert!(is_decided(&case.row("gaps", "A.5.18")), "the evidence is the same");

    cite(&case.colleague(), "A.5.18", with(named(&quote), "stance", "against"));
    rerun(&case);
    assert_eq!(quoted(&case, "A.5.18", words)["stance"], "against");
    assert!(is_stale(&case.row("gaps", "A.5.18")));

    let again = [named(&quote)];
    case.colleague()
        .revise("gaps", [json!({ "id": "A.5.18", "drop_citations": again, "citations": again })]);
    let (row, corrected) = (case.row("gaps", "A.5.18"), quoted(&case, "A.5.18", words));
    assert_eq!((&corrected["stance"], &corrected["points"]), (&json!("supports"), &Value::Null));
    assert!(row["dropped"].is_null(), "{row}");
}
