//! An erasure or an export touches the one client, and the one document, that was named.

use attesta_testkit::Attesta;
use serde_json::{Value, json};

use super::case::{Case, PAYROLL, PAYROLL_TEXT, files_in, text};

fn assess_as(attesta: &Attesta, organization: &str) -> String {
    let assess = ["assess", "documents", "--catalog", "sample", "--framework", "sample-baseline"];
    text(&attesta.json(&[&assess[..], &["--organization", organization]].concat())["id"])
}

#[test]
fn another_clients_copy_is_listed_and_left() {
    let case = Case::closed(Attesta::local());
    let other = assess_as(&case.attesta, "Other Client");
    case.attesta.approve(&other);
    case.attesta.approve(&other);
    let before = case.attesta.json(&["status", &other]);

    let listed = case.json("erase", &[PAYROLL, "--reason", "A slip", "--dry-run"]);
    assert_eq!(case.verify(&[&case.id])["erased"], json!([]));
    let left = case.erase_payroll()["copies"].clone();
    assert_eq!(listed["copies"], left);
    let copy = json!({
        "assessment_id": other, "organization": "Other Client", "same_organization": false,
        "open": true, "document_id": "d2", "name": PAYROLL,
    });
    assert_eq!(left, json!([copy]));
    assert_eq!(case.attesta.json(&["status", &other]), before);
    assert!(case.attesta.text(&["search", &other, "marmalade"]).contains(PAYROLL));
}

#[test]
fn a_reason_never_crosses_to_another_organization() {
    let case = Case::start(Attesta::local());
    let organization = text(&case.json("status", &[])["organization"]);
    let [same, other] = [&organization, "Other Client"].map(|it| assess_as(&case.attesta, it));
    case.json("erase", &[PAYROLL, "--reason", "Our first client's lawyer asked", "--everywhere"]);
    for (id, is_told) in [(&case.id, true), (&same, true), (&other, false)] {
        assert_eq!(case.verify(&[id])["erased"], json!(["d2"]));
        assert_eq!(case.attesta.text(&["history", id]).contains("lawyer"), is_told);
    }
}

#[test]
fn erasing_a_duplicate_leaves_its_original_with_its_quotes() {
    let attesta = Attesta::local();
    attesta.write("documents/z/wages again.md", PAYROLL_TEXT);
    let case = Case::closed(attesta);
    let before = case.json("show", &["gaps"]);
    assert!(before.to_string().contains("marmalade"));
    let erased = case.json("erase", &["wages again.md", "--reason", "Sent twice"]);
    assert_eq!(erased["erasure"]["documents"], json!(["d3"]));
    assert_eq!(erased["copies"][0]["name"], PAYROLL);
    assert_eq!(case.json("show", &["gaps"]), before);
    assert_eq!(case.verify(&[&case.id])["fault"], Value::Null);
}

#[test]
fn a_report_loses_only_the_lines_that_came_from_the_file() {
    let case = Case::at_gaps(Attesta::local());
    let rows = format!("id,status,reason\n{},not_met,Account XQ7731-0042 is open", case.control);
    case.attesta.write("edits.csv", rows);
    case.json("revise", &["gaps", "edits.csv"]);
    case.approve_to_the_end();
    case.erase_payroll();
    let report = case.json("show", &["report"]);
    let mut sections = report["sections"].as_array().expect("sections").iter();
    let lines =
        sections.find(|it| it["id"] == "priorities").expect("priorities")["figures"].clone();
    let lines: Vec<String> = serde_json::from_value(lines).expect("lines");
    assert_eq!(lines.iter().filter(|line| *line == "[erased]").count(), 1, "{lines:?}");
    assert!(lines.iter().any(|line| line.contains("Nobody has signed the policy")), "{lines:?}");
}

#[test]
fn an_export_leaves_one_assessments_files_and_whatever_it_did_not_write() {
    let case = Case::closed(Attesta::local());
    let other = assess_as(&case.attesta, "Other Client");
    case.json("export", &["--out", "out"]);
    assert!(case.attesta.path("out/oscal/assessment-results.json").exists());
    case.attesta.write("out/oscal/poam.json", r#"{"from": "another tool"}"#);
    case.attesta.write("out/notes.txt", "Mine");
    case.attesta.json(&["export", &other, "--out", "out"]);
    let out = case.attesta.path("out");
    let name =
        |it: &std::path::PathBuf| it.strip_prefix(&out).expect("within").display().to_string();
    let mut names: Vec<_> = files_in(&out).iter().map(name).collect();
    names.sort();
    assert_eq!(
        names.join(" "),
        "assessment.json assessment.xlsx notes.txt oscal/assessment-plan.json oscal/poam.json \
         report.docx report.html soa.docx"
    );
}

#[test]
fn a_column_of_passwords_is_masked_and_a_person_is_told_of_their_own_words() {
    let attesta = Attesta::local();
    attesta.write(
        "documents/accounts.csv",
        "Accounts with privileged access\n\nAccount,Note,Password,Owner\n\
         backup,,Tr0ub4dor&3,Operations\nadmin,Shared,swordfish,Security\n",
    );
    attesta.write(
        "documents/vault.md",
        "# Vault\n\n| System | API key | Owner |\n|---|---|---|\n| Billing | q7Zt91xLw0 | Finance |\n\n\
         Rules:\n\n| System | Password | Owner |\n|---|---|---|\n| Payroll | Rotated yearly | Finance |\n",
    );
    let case = Case::at_gaps(attesta);
    let found = ["backup Operations", "admin Shared", "Billing Finance", "Payroll Rotated"];
    let found = found.map(|words| case.text("search", &[words])).concat();
    for secret in ["Tr0ub4dor", "swordfish", "q7Zt91xLw0"] {
        assert!(!found.contains(secret), "{found}");
    }
    for kept in ["Operations", "Shared", "Billing", "Rotated yearly"] {
        assert!(found.contains(kept), "{kept}: {found}");
    }

    for (reason, is_masked) in
        [("Token: YubiKey5 for all admins", false), ("Token: q7Zt91xLw0", true)]
    {
        case.attesta.write("edits.csv", format!("id,status,reason\nS1.1,met,{reason}"));
        assert_eq!(case.json("revise", &["gaps", "edits.csv"])["masked"] == true, is_masked);
        assert_eq!(case.json("show", &["gaps"]).to_string().contains(reason), !is_masked);
    }
    let (draft, reason) = (case.attesta.draft(&case.id), "Tried password=q7Zt91xLw0");
    assert_eq!(case.json("approve", &["--draft", &draft, "--reason", reason])["masked"], true);
}

#[test]
fn copies_of_a_duplicate_are_found_from_either_and_a_waiting_upload_goes_too() {
    let attesta = Attesta::local();
    attesta.write("documents/z/windows.md", PAYROLL_TEXT.replace('\n', "\r\n"));
    let case = Case::start(attesta);
    std::fs::remove_dir_all(case.attesta.path("documents/z")).expect("the folder goes");
    let other = assess_as(&case.attesta, "Other Client");
    let (server, token) = (case.attesta.serve(&[]), &case.attesta.variables["ATTESTA_TOKEN"]);
    let client = reqwest::blocking::Client::builder().no_proxy().build().expect("a client");
    let upload =
        client.post(format!("{}/api/v1/assessments/{}/uploads?name=again.md", server.url, case.id));
    let sent = upload.bearer_auth(token.to_string_lossy()).body(PAYROLL_TEXT).send();
    assert!(sent.expect("an answer").status().is_success());
    drop(server);

    let erased = case.json("erase", &["windows.md", "--reason", "A slip", "--everywhere"]);
    assert!(erased["also_erased"].to_string().contains(&other), "{erased}");
    for file in files_in(&case.attesta.home()) {
        let left = super::case::telltales_in(&std::fs::read(&file).expect("a file"));
        assert_eq!(left, [""; 0], "{}", file.display());
    }
}
