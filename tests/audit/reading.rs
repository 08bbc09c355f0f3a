//! `history`, `replay`, `why`, and what `verify` says that it did not prove.

use attesta_domain::Hash;
use attesta_testkit::Attesta;
use serde_json::{Value, json};

use super::case::{Case, PAYROLL, PAYROLL_TEXT, text};

fn column(rows: &Value, key: &str) -> Vec<Value> {
    rows.as_array().expect("rows").iter().map(|row| row[key].clone()).collect()
}

#[test]
fn the_history_is_told_filtered_and_replayed() {
    let case = Case::closed(Attesta::local());
    let all = case.json("history", &[]);
    let lines = case.text("history", &["--jsonl"]);
    assert_eq!(
        lines.lines().map(|line| line.parse().expect("JSON")).collect::<Vec<Value>>(),
        all.as_array().expect("events")[..]
    );
    let decided = case.json(
        "history",
        &["--artifact", "gaps", "--actor", "Reviewer", "--type", "draft", "--type", "approval"],
    );
    let told = column(&decided, "text")
        .iter()
        .zip(column(&decided, "event"))
        .map(|(line, event)| text(line).replace(&text(&event["draft"])[..12], "HASH") + "\n")
        .collect::<String>();
    insta::assert_snapshot!(told, @r#"
    Rejected gaps v1 (HASH): Look at Payroll-Export-Q3.md again
    Revised 2 rows, giving gaps v3 (HASH)
    Approved gaps v3 (HASH) with 63 of 65 rows unjudged, attested by the server, with a token: Reviewed
    "#);
    assert_eq!(case.json("history", &["--until", "2001-01-01"]), json!([]));
    assert_eq!(case.json("history", &["--since", &text(&all[0]["at"])[..10]]), all);
    let run = text(&case.json("show", &["gaps"])["run"]);
    assert!(case.text("history", &["--run", &run[..8]]).contains("Called artifact_draft_create"));

    case.json("bundle", &["--out", "audit.zip"]);
    let revised = decided[1]["sequence"].as_u64().expect("a number");
    let [before, after] = [revised - 1, revised].map(|sequence| sequence.to_string());
    for point in [&before, &text(&decided[1]["at"])] {
        let live = case.json("replay", &["--at", point]);
        assert_eq!(
            (&live["gate"]["name"], &live["artifacts"]["maturity"]),
            (&json!("gaps"), &Value::Null)
        );
        assert_eq!(case.attesta.json(&["replay", "audit.zip", "--at", point]), live);
    }
    assert_eq!(case.json("replay", &["--artifact", "gaps"]), case.json("show", &["gaps"]));
    let compared = case.json("replay", &["--from", &before, "--at", &after]);
    // Judging a control also gives a lead to a requirement that had no quote.
    assert_eq!(
        column(&compared["artifacts"][0]["rows"], "id"),
        [json!("S1.1"), json!(case.control), json!("sample-baseline B.1")]
    );
    assert!(case.text("replay", &["--from", &before]).contains("+ status: not_met"));
    assert!(case.refused("replay", &["--at", "9999"]).contains("there is no event 9999"));
    assert!(case.refused("replay", &["--at", "2001-01-01 10:00"]).contains("did not exist yet"));
}

#[test]
fn why_traces_a_finding_to_its_file_run_edit_and_approval() {
    let case = Case::closed(Attesta::local());
    let why = case.json("why", &[&case.control.to_lowercase()]);
    assert_eq!(
        (&why["controls"][0]["status"], &why["controls"][0]["proposed"]),
        (&json!("met"), &json!("requires_validation"))
    );
    let at = column(&why["documents"], "name")
        .iter()
        .position(|name| name == PAYROLL)
        .expect("the file");
    assert_eq!(why["documents"][at]["sha256"], json!(Hash::of(PAYROLL_TEXT.as_bytes())));
    assert_eq!(column(&why["edits"], "reason"), ["It shows account XQ7731-0042"]);
    assert_eq!(
        column(&why["runs"], "agent_id"),
        ["scope_soa_architect", "evidence_analyst", "gap_analyst"]
    );
    assert!(column(&why["runs"][1]["calls"], "tool_name").contains(&json!("kb_evidence_search")));
    assert_eq!(column(&why["approvals"], "method"), ["signed", "token", "token"]);
    let requirement = format!("sample-baseline:{}", text(&why["requirements"][0]["id"]));
    assert!(case.text("why", &[&requirement]).contains("set to met by reviewer"));
    assert!(case.refused("why", &["Z9"]).contains("no control or requirement"));
}

#[test]
fn a_bundle_needs_no_data_folder_and_says_what_it_did_not_prove() {
    let case = Case::closed(Attesta::local());
    let (auditor, bundle) = (Attesta::local(), case.attesta.path("audit.zip"));
    case.json("bundle", &["--out", "audit.zip"]);
    let (bundle, receipt) = (bundle.to_string_lossy(), case.attesta.path("receipt.json"));
    let said = auditor.text(&["verify", &bundle]);
    insta::assert_snapshot!(&said[said.find("Approvals").expect("approvals")..], @r#"
    Approvals:
      event 17: soa v1 by reviewer, signed with their own key
      event 30: gaps v3 by reviewer, attested by the server, with a token
      event 35: maturity v1 by reviewer, attested by the server, with a token
      event 40: poam v1 by reviewer, attested by the server, with a token
      event 45: report v1 by reviewer, attested by the server, with a token

    Not proved:
      Origin. No trusted key was given, so anybody could have written and sealed this history.
      That this is the latest history. No receipt was given, so its end could have been cut off.
    "#);
    auditor.write("operator.pub", format!("\u{feff}{}\r\n", case.key()));
    let proved = auditor.json(&[
        "verify",
        &bundle,
        "--key",
        "operator.pub",
        "--receipt",
        &receipt.to_string_lossy(),
    ]);
    assert_eq!(proved["not_proved"], json!([]));
    assert_eq!(auditor.json(&["replay", &bundle])["closed"], true);
    assert!(auditor.refused(&["verify", "operator.pub"]).contains("this is no bundle"));
    assert!(
        auditor.refused(&["verify", &bundle, "--key", "missing.pub"]).contains("--key is no key")
    );
    assert!(
        auditor.refused(&["verify", &bundle, "--receipt", "operator.pub"]).contains("no receipt")
    );
    assert!(!auditor.home().exists());
    let own = auditor.text(&["key"]);
    assert!(
        auditor
            .refused(&["verify", &bundle, "--key", own.trim()])
            .contains("which you did not name")
    );
}

#[test]
fn an_export_seals_the_head_that_it_prints() {
    let case = Case::start(Attesta::local());
    assert!(case.refused("receipt", &[]).contains("nothing is sealed"));
    case.json("export", &["--out", "report"]);
    let (seal, report) = (
        case.json("receipt", &[]),
        std::fs::read_to_string(case.attesta.path("report/report.html")),
    );
    assert_eq!(seal["occasion"], "export");
    assert!(report.expect("the report").contains(&text(&seal["head"]["hash"])));
}
