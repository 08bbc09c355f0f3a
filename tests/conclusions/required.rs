//! The documented information that ISO 27001 requires, what is asked of the client, and the SoA's words.

use attesta_testkit::Attesta;
use serde_json::Value;

use crate::lifecycle::support::{Job, column, list, row, text};

fn prose(sentence: &str) -> String {
    format!("{sentence} ").repeat(12)
}

/// A company with rules for audits and reviews, no record of either, and a SoA that is not filled in.
fn company(attesta: &Attesta) -> Job<'_> {
    let rule = prose(
        "The company shall do this at planned intervals, and the security lead must keep it up.",
    );
    let files = [
        ("security-policy.md", format!("# Information Security Policy\n\n{rule}")),
        ("audit.md", format!("# Internal Audit Policy\n\n{rule}")),
        (
            "manual.md",
            format!(
                "# ISMS Manual\n\n## 1 Scope of the ISMS\n\n{rule}\n\n## Management review\n\n{rule}"
            ),
        ),
        ("SoA.md", "# Statement of Applicability\n\n[Company name]\n\nTODO".into()),
        (
            "risk-register.csv",
            format!(
                "Risk,Owner,Treatment\n{}",
                "A laptop is stolen,Head of IT,Encrypt its disk\n".repeat(8)
            ),
        ),
        (
            "backups.md",
            format!(
                "# Backup Policy\n\n{}",
                prose("Backups of information are taken daily, and restoring them is tested.")
            ),
        ),
    ];
    files.into_iter().for_each(|(name, text)| drop(attesta.write(&format!("docs/{name}"), text)));
    Job::assess(attesta, &["docs", "--framework", "iso-27001", "--organization", "Example Ltd"])
}

#[test]
fn a_rule_is_no_record_and_a_template_is_only_a_stub() {
    let attesta = Attesta::local();
    let job = company(&attesta).up_to("gaps");
    let gaps = job.show("gaps");
    let required = list(&gaps["requirements"]).iter().filter(|it| !it["required"].is_null());
    let found: Vec<_> = required
        .filter(|it| it["required"]["status"] != "not_found")
        .map(|it| [&it["id"], &it["required"]["status"], &it["required"]["document"]].map(text))
        .collect();
    let expected = [
        ["4.3", "found", "manual.md"],
        ["5.2", "found", "security-policy.md"],
        ["6.1.3", "stub", "SoA.md"],
        ["8.2", "found", "risk-register.csv"],
    ];
    assert_eq!(found, expected);

    let missing = || {
        attesta
            .text(&["show", &job.id, "gaps"])
            .lines()
            .find(|it| it.contains("Required, and missing"))
            .map(String::from)
    };
    assert!(missing().unwrap().contains("Statement of Applicability (6.1.3); Internal audit"));
    job.json("conclude", &["6.1.3", "met", "--reason", "It is kept in the wiki"]);
    job.json(
        "conclude",
        &["9.2.2", "partially_met", "--documented", "found", "--reason", "Seen on site"],
    );
    assert!(missing().unwrap().contains("stub: Results of the management review"));
}

#[test]
fn requests_are_few_and_plain_with_the_required_records_first() {
    let attesta = Attesta::local();
    let requests = company(&attesta).up_to("gaps").show("evidence")["requests"].clone();
    assert!(list(&requests).len() <= 40);
    assert_eq!(column(&requests, "id")[..3], ["REQ-soa", "REQ-audit", "REQ-management-review"]);
    let first = text(&requests[0]["description"]);
    assert!(first.contains("Statement of Applicability") && first.contains("SoA.md"), "{first}");
    assert!(text(&requests[2]["description"]).contains("minutes"));
    assert!(
        !list(&row(&requests, "REQ-risk")["controls"]).contains(&Value::from("8.2")),
        "that one is there"
    );
}

#[test]
fn justifications_are_about_this_company() {
    let attesta = Attesta::local();
    let soa = company(&attesta).show("soa")["requirements"].clone();
    let backups = row(&soa, "A.8.13");
    let said = text(&backups["justification"]);
    assert!(said.contains("Example Ltd") && said.contains("“Backup Policy”"), "{said}");
    assert!(backups["owner"].is_string());
    let mut annex: Vec<_> = column(&soa, "justification").split_off(30);
    annex.sort();
    annex.dedup();
    assert_eq!(annex.len(), 93);
}

#[test]
fn the_soa_is_drafted_under_a_policy_that_keeps_the_documents_from_its_agent() {
    let attesta = Attesta::local();
    let shipped =
        std::fs::read_to_string(attesta_testkit::repository().join("config/tools_rollout.yml"));
    let own = shipped
        .unwrap()
        .replace("scope_soa_architect: agent_analyst", "scope_soa_architect: agent_drafter");
    attesta.write("home/config/tools_rollout.yml", own);
    let soa = company(&attesta).show("soa");
    assert!(soa["limitations"].to_string().contains("could not use kb_evidence_search"));
    assert!(!soa["requirements"].to_string().contains("Backup Policy"));
}
