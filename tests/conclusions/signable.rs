//! What an assessor would otherwise have to rewrite before signing.

use attesta_testkit::Attesta;
use serde_json::json;

use super::{findings::at_the_gaps, working_papers::revise};
use crate::lifecycle::support::{Job, column, row, text, write_catalog};

#[test]
fn a_type_1_report_answers_each_finding_and_says_what_it_rests_on() {
    let attesta = Attesta::local();
    let job = at_the_gaps(&attesta, &["soc2", "--soc2-type", "1"]);
    job.decide(
        "CC1.1,partially_met,The code of conduct is not acknowledged and omits contractors,\n\
         CC2.2,partially_met,There is no confidential whistleblower channel,\n\
         CC7.5,partially_met,The disaster recovery plan has never been tested,\n\
         CC7.2,partially_met,Centralised log alerting is not in place,\n\
         CC2.1,not_evidenced,Nothing that was provided shows it.,\n\
         CC2.3,not_evidenced,Nothing that was provided shows it.,",
    );
    let job = job.up_to("poam");
    let items = job.show("poam")["items"].clone();
    for (id, opening) in [
        ("FIX-CC1.1", "Ensure that employees acknowledge the code of conduct"),
        ("FIX-CC2.2", "Ensure that staff know how to report incidents"),
        ("FIX-CC7.2", "Ensure that alerts flag suspicious"),
        ("FIX-CC7.5", "Ensure that recovery from an incident is rehearsed"),
    ] {
        let item = row(&items, id);
        assert!(text(&item["action"]).starts_with(opening), "{item}");
        assert!(column(&item["milestones"], "title")[0].starts_with(opening), "{item}");
    }
    assert!(text(&row(&items, "GET-CC2")["title"]).ends_with("evidence for CC2.1 and CC2.3"));
    job.json("item", &["FIX-CC2.2", "--owner", "Counsel", "--reason", "Agreed"]);
    let report = job.closed().export().docx();
    for words in ["Design as at", "is assessed as at", "Owner: Counsel", "Suggested owner: Head"] {
        assert!(report.contains(words), "{words}: {report}");
    }
    for words in ["Audit period", "1 policy", "Correct the shortfall", "Correct what was found"] {
        assert!(!report.contains(words), "{words}: {report}");
    }
}

#[test]
fn missing_mandatory_records_are_urgent_and_counts_agree() {
    let attesta = Attesta::local();
    let job = at_the_gaps(&attesta, &["iso-27001"]);
    job.decide("9.3.3,not_evidenced,None came,\nA.8.30,not_applicable,Nothing is outsourced,");
    let job = job.closed();
    assert_eq!(job.show("poam")["items"][0]["severity"], "high");
    let rating = row(&job.show("maturity")["controls"], "9.3.3")["rationale"].clone();
    assert_eq!(rating, "Unrated, because it is not evidenced.");
    let report = job.export().docx();
    assert!(report.contains("found 1 not applicable besides, which leaves 122"), "{report}");
    assert!(report.contains("Nothing was rated"), "{report}");
}

#[test]
fn a_quote_is_withdrawn_from_a_requirement_by_its_bare_id() {
    let attesta = Attesta::local();
    let catalog = write_catalog(&attesta, "2025.1", &["KEY-01|Locks|1"]);
    attesta.write("docs/doors.md", "# Doors\n\nThe porter walks round at dusk.");
    let job = Job::under_local_law(&attesta, &catalog, &[]).up_to("gaps");
    let cited = json!([{ "document": "doors.md", "quote": "The porter walks round at dusk." }]);
    revise(&job, "gaps", json!([{ "id": "1", "citations": cited }]));
    let quotes = || row(&job.show("gaps")["requirements"], "1")["citations"].to_string();
    assert!(quotes().contains("porter"));
    job.json("withdraw", &["gaps", "1", "--quote", "porter", "--reason", "Off the point"]);
    assert!(!quotes().contains("porter"));
}

#[test]
fn only_the_cover_says_that_evidence_is_outstanding_and_the_limitations_count_open_controls() {
    let attesta = Attesta::local();
    let catalog = write_catalog(&attesta, "2025.1", &["KEY-01|Locks|1"]);
    let job = Job::under_local_law(&attesta, &catalog, &[]).up_to("gaps");
    job.decide("1,not_evidenced,None came,");
    let report = job.closed().export().html();
    assert_eq!(report.to_lowercase().matches("evidence outstanding").count(), 1, "{report}");
    assert!(report.contains("not judged one by one: 1 of 1"), "{report}");
}
