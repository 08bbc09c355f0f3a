//! The Statement of Applicability as a document of its own.

use attesta_testkit::Attesta;
use serde_json::json;

use super::{
    letterhead::part,
    working_papers::{iso_at, revise},
};
use crate::lifecycle::support::{Job, markup_text, row};

/// Each row of its tables, with `|` between the paragraphs.
fn rows(job: &Job) -> Vec<String> {
    let xml = part(&std::fs::read(job.export().0.join("soa.docx")).unwrap(), "word/document.xml");
    let words = |row| markup_text(row, &["</w:p>"]).replace('\u{a0}', "").replace('\n', "|");
    xml.split("<w:tr>").map(words).collect()
}

fn starting<'a>(rows: &'a [String], start: &str) -> &'a str {
    rows.iter().find(|it| it.starts_with(start)).unwrap_or_else(|| panic!("no {start} in {rows:?}"))
}

#[test]
fn it_has_the_93_controls_by_theme_with_only_what_the_assessor_took_as_evidence() {
    let attesta = Attesta::local();
    let job = iso_at(&attesta, "soa");
    let draft = rows(&job);
    assert!(draft.concat().contains("DRAFT This version has not been approved."));
    assert!(starting(&draft, "A.8.13|").contains("|Not yet assessed|"));
    revise(
        &job,
        "soa",
        json!([
            { "id": "A.8.13", "owner": "Head of Platform" },
            { "id": "A.8.30", "applicability": "No", "reason": "Nothing is outsourced" },
        ]),
    );

    let job = job.up_to("gaps");
    assert_ne!(row(&job.show("gaps")["controls"], "A.8.13")["citations"], json!([]));
    assert!(starting(&rows(&job), "A.8.13|").ends_with("|Not yet assessed||"));
    job.decide(
        "A.8.13,met,Backups are restored each quarter\nA.7.8,not_applicable,The host sites them",
    );
    let unkept = rows(&job);
    assert!(!unkept.concat().contains("Backup policy"), "only a search named it: {unkept:?}");
    assert!(job.show("soa").to_string().contains("“Backup policy”"), "the reviewer is told");
    assert!(!job.export().xlsx().contains("comes up in"));
    let found = row(&job.show("gaps")["controls"], "A.8.13")["citations"][0].clone();
    revise(&job, "gaps", json!([{ "id": "A.8.13", "keep_citations": [found] }]));
    let rows = rows(&job);
    assert_eq!(rows.iter().filter(|it| it.starts_with("A.")).count(), 93);
    assert!(rows.iter().all(|it| !it.starts_with(|first: char| first.is_ascii_digit())));
    assert!(
        starting(&rows, "A.8.13|")
            .ends_with("|Met in design|Backups are restored each quarter|Backup policy|")
    );
    assert!(starting(&rows, "A.7.8|").contains("|Not applicable|The host sites them|"));
    assert_eq!(starting(&rows, "Excluded|"), "Excluded|2|");
    assert!(starting(&rows, "Signed by|").contains("Signature"));
    assert!(starting(&rows, "A.8.13|").contains("|Owner: Head of Platform|"));
    assert_eq!(
        starting(&rows, "Implementation|"),
        "Implementation|Met in design: 1. Not yet assessed: 90.|"
    );
    assert!(starting(&rows, "A.8.14|").contains("|Suggested owner: "));
    assert!(starting(&rows, "A.8.18|").contains("|Use of privileged utility programs|"));
    assert!(starting(&rows, "A.8.30|").contains("|Not applicable|Nothing is outsourced|Excluded|"));
    for (last, theme) in
        [("A.5.37|", "People"), ("A.6.8|", "Physical"), ("A.7.14|", "Technological")]
    {
        assert!(starting(&rows, last).ends_with(&format!("|{theme} controls|")));
    }
    assert!(
        starting(&rows, "Approval|").contains("Approved by") && !rows.concat().contains("DRAFT")
    );
}

#[test]
fn its_version_counts_approvals_and_not_edits() {
    let attesta = Attesta::local();
    let mut job = iso_at(&attesta, "soa");
    for version in ["Version|1|", "Version|2|"] {
        for id in ["A.8.13", "A.8.14"] {
            revise(&job, "soa", json!([{ "id": id, "owner": version }]));
        }
        let draft = rows(&job);
        assert!(starting(&draft, "Version|") == version && draft.concat().contains("DRAFT"));
        job = job.up_to("gaps");
        assert_eq!(starting(&rows(&job), "Version|"), version);
    }
}

#[test]
fn another_framework_lists_its_own_requirements() {
    let attesta = Attesta::local();
    attesta.write("docs/policy.md", "# Key policy\n\nDoors are locked at night by the guard.");
    let rows = rows(&Job::assess(&attesta, &["docs", "--framework", "nist-csf"]));
    assert_eq!(starting(&rows, "Applicable|"), "Applicable|106 of 106 requirements|");
    assert!(starting(&rows, "GV.OC-01|").contains("|Applicable|"));
}

#[test]
fn an_earlier_exports_statement_goes_and_ones_own_stays() {
    let attesta = Attesta::local();
    let theirs = iso_at(&attesta, "soa");
    let early =
        attesta.json(&["assess", "docs", "--framework", "iso-27001", "--detach", "--no-work"]);
    let export_early = || {
        attesta.json(&["export", early["id"].as_str().unwrap(), "--out", &theirs.id, "--detach"])
    };
    let file = theirs.export().0.join("soa.docx");
    export_early();
    assert!(!file.exists());
    std::fs::write(&file, "The client's own").unwrap();
    export_early();
    assert!(file.exists());
}
