//! The report is what a director reads: in the framework's terms, the worst first, and no more.

use attesta_testkit::Attesta;
use serde_json::{Value, json};

use crate::lifecycle::support::{Export, Job, list, row, text, write_catalog};

const ACCESS: &str = "# Access control policy\n\n## Access rights\n\n**Access rights** are granted, \
                      reviewed and removed under [the access procedure](https://example.com/access).\n\n\
                      ## Backups\n\nInformation backup copies are made daily and kept in the vault.";

fn under<'a>(attesta: &'a Attesta, more: &[&str]) -> Job<'a> {
    attesta.write("docs/access.md", ACCESS);
    Job::assess(attesta, &[&["docs", "--organization", "Example"], more].concat()).up_to("gaps")
}

fn revise(job: &Job, rows: Value) {
    job.attesta.write("edits.json", rows.to_string());
    job.json("revise", &["gaps", "edits.json"]);
}

fn reports(export: &Export) -> [String; 2] {
    [export.html(), export.docx()]
}

#[track_caller]
fn in_order(report: &str, words: &[&str]) {
    words.iter().fold(report, |rest, it| {
        rest.split_once(it).unwrap_or_else(|| panic!("{it:?} is missing or early in:\n{report}")).1
    });
}

#[track_caller]
fn lacks(report: &str, words: &[&str]) {
    words.iter().for_each(|it| assert!(!report.contains(it), "{it:?} is in:\n{report}"));
}

#[test]
fn iso_27001_opens_with_what_is_missing_and_gives_each_finding_whole_and_once() {
    let attesta = Attesta::local();
    let job = under(&attesta, &["--framework", "iso-27001"]);
    let gaps = job.show("gaps");
    let quote = json!({ "document": "access.md", "quote": ACCESS.lines().nth(4) });
    let own = |id: &str| match id {
        "9.2.2" => json!({ "status": "not_met", "reason": "No internal audit has been held" }),
        "A.5.18" => json!({
            "status": "partially_met", "reason": "Leavers keep access", "citations": [quote],
            "root_cause": "Nobody tells IT", "corrective_action": "Tie removal to the payroll",
        }),
        "A.5.1" => json!({ "status": "met", "grade": "observation", "reason": "Hard to find" }),
        _ => json!({ "status": "met", "reason": "Seen on the visit" }),
    };
    let edits = list(&gaps["controls"]).iter().map(|it| {
        let mut edit = own(text(&it["id"]));
        edit["id"] = it["id"].clone();
        edit
    });
    revise(&job, edits.collect());
    let test = ["--with", "Head of IT", "--sample", "25", "--exceptions", "2"];
    job.json("fieldwork", &[&["A.5.18", "test", "--reason", "Two were live"], &test[..]].concat());
    let job = job.up_to("poam");
    job.json(
        "item",
        &["FIX-A.5.18", "--owner", "Payroll lead", "--due", "2999-03-01", "--reason", "Agreed"],
    );
    let job = job.closed();

    let export = job.export();
    let dossier: Value = serde_json::from_str(&export.read("assessment.json")).unwrap();
    for report in reports(&export) {
        in_order(
            &report,
            &[
                "pieces of documented information",
                "Internal audit programme and results",
                "Not found",
                "Statement of Applicability",
                "121 of 123 applicable requirements met",
                "Example is not yet ready for a certification audit",
                "found 1 major nonconformity, 1 minor nonconformity and 1 observation.",
                "9 Performance evaluation",
                "A.5 Organizational controls",
                "Met or inherited",
                "A.8.13 Information backup",
                "Finding 1: 9.2.2",
                "Major nonconformity",
                "No internal audit has been held",
                "Finding 2: A.5.18",
                "Minor nonconformity",
                "Leavers keep access",
                "Access rights are granted, reviewed and removed under the access procedure.",
                "Test with Head of IT",
                "sample of 25, 2 exceptions. Two were live",
                "Nobody tells IT",
                "Tie removal to the payroll",
                "Payroll lead · due 1 Mar 2999",
                "Finding 3: A.5.1 ",
                "Observation",
                "Documents read",
                "access.md",
                "model-written",
                "Signature",
                text(&dossier["head"]["hash"]),
            ],
        );
        lacks(&report, &["Finding 4", "**", "](", "SCF", "Secure Controls", "applicable controls"]);
        lacks(&report, &["Seen on the visit", "unjudged", "Working paper"]);
        lacks(&report, &[text(&dossier["catalog"]["hash"]), "report_writer"]);
    }

    job.json("export", &["--out", "annexed", "--annex"]);
    for report in reports(&Export(attesta.path("annexed"))) {
        in_order(&report, &["Finding 3", "Working paper 1", "Seen on the visit", "report_writer"]);
        lacks(&report, &["Every mapped control", "left for a person to judge", "**"]);
    }
}

#[test]
fn the_cover_says_when_rows_are_unjudged_and_no_unread_quote_is_printed() {
    let attesta = Attesta::local();
    let job = under(&attesta, &["--framework", "nist-csf"]);
    assert!(job.show("gaps").to_string().contains("the vault"), "search found it");
    job.decide("GV.OC-01,not_met,No mission is stated,");
    let job = job.closed();
    job.json("export", &["--out", "out", "--annex"]);
    for report in reports(&Export(attesta.path("out"))) {
        let cover = "105 of 106 applicable outcomes are unjudged";
        in_order(&report, &[cover, "1. Summary", "Govern: ", "Detect: ", "Finding 1", "Minor gap"]);
        lacks(&report, &["the vault", "106 of 106", "nonconformity", "documented information"]);
    }
}

#[test]
fn the_assessor_words_the_limitations() {
    let attesta = Attesta::local();
    let job = under(&attesta, &["--framework", "nist-csf"]).up_to("report");
    let usual = "Documents are taken as supplied";
    assert!(text(&row(&job.show("report")["sections"], "limitations")["text"]).contains(usual));
    let own =
        json!([{ "id": "limitations", "text": "No site was visited.", "reason": "As agreed" }]);
    super::working_papers::revise(&job, "report", own);
    for report in reports(&job.closed().export()) {
        in_order(&report, &["Method", "Limitations", "No site was visited.", "Signature"]);
        assert_eq!(report.matches("No site was visited.").count(), 1);
        lacks(&report, &[usual]);
    }
}

#[test]
fn soc_2_names_its_type_and_concludes_on_design_and_operation() {
    let attesta = Attesta::local();
    let narrow = ["--framework", "soc2", "--soc2-type", "2", "--soc2-category", "availability"];
    let job = under(&attesta, &narrow);
    let sides = ["--design", "met", "--operation", "not_met", "--grade", "major"];
    job.json("conclude", &[&["CC6.2", "--reason", "No review took place"], &sides[..]].concat());
    for report in reports(&job.closed().export()) {
        in_order(
            &report,
            &[
                "SOC 2 Type 2 (Security, Availability)",
                "applicable criteria",
                "Finding 1: CC6.2",
                "Major deficiency",
                "Design: met. Operation: not met.",
            ],
        );
        lacks(&report, &["onconformit"]);
    }
}

#[test]
fn on_the_scf_conclusions_lead_and_controls_only_indicate() {
    let attesta = Attesta::local();
    let rows = ["KEY-01|Locks|1", "KEY-02|Guards|2", "KEY-03|Alarms"];
    let catalog = write_catalog(&attesta, "2025.1", &rows);
    let job = Job::under_local_law(&attesta, &catalog, &[]);
    let framework = row(&job.show("soa")["requirements"], "1")["framework"].clone();
    let added = json!([{ "framework": framework, "id": "1", "added_controls": "KEY-03", "reason": "Needed" }]);
    attesta.write("soa.json", added.to_string());
    job.json("revise", &["soa", "soa.json"]);
    let job = job.up_to("gaps");
    job.decide("KEY-01,met,Locked,\nKEY-02,met,Guarded,\nKEY-03,not_met,Never rings,");
    let short = |id| json!({ "framework": framework, "id": id, "status": "not_met", "reason": "More is asked" });
    revise(&job, json!([short("1"), short("2")]));
    for report in reports(&job.closed().export()) {
        in_order(
            &report,
            &[
                "0 of 2 applicable requirements met",
                "The mapped controls are only an indication. Of 3 applicable controls, 2 are met",
                "added by the assessor, which are no official mapping",
                "KEY-03 Alarms (added by the assessor) is not met: Never rings",
                "Secure Controls Framework 2025.1 (SCF)",
            ],
        );
        lacks(&report, &["Finding 3", "All controls", "unjudged"]);
    }
}
