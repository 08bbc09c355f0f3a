//! Next year's assessment starts from this one.

use attesta_testkit::Attesta;
use serde_json::json;

use super::support::{Job, column, list, row, write_catalog};

on_both_profiles!(confirming_takes_over_only_decisions_whose_control_and_documents_are_unchanged);

pub const CONTROLS: [&str; 3] =
    ["KEY-01|Doors lock.|1", "KEY-02|Guards patrol.|2", "KEY-03|Spares are counted.|3"];

/// Closed, with KEY-01 met, KEY-02 not met and KEY-03 partially met.
pub fn last_year(attesta: &Attesta) -> Job<'_> {
    attesta.write("docs/doors.md", "# Doors\n\nDoors lock by themselves.");
    attesta.write("docs/spares.md", "# Spares\n\nSpares are counted in June.");
    let job = Job::under_local_law(attesta, &write_catalog(attesta, "2025.1", &CONTROLS), &[])
        .up_to("gaps");
    let cited = json!([{ "document": "spares.md", "quote": "Spares are counted in June." }]);
    let rows = json!([
        { "id": "KEY-01", "status": "met", "reason": "They lock" },
        { "id": "KEY-02", "status": "not_met", "reason": "No guards" },
        { "id": "KEY-03", "status": "partially_met", "reason": "Only once", "citations": cited },
    ]);
    attesta.write("gaps.json", rows.to_string());
    job.json("revise", &["gaps", "gaps.json"]);
    job.closed()
}

fn confirming_takes_over_only_decisions_whose_control_and_documents_are_unchanged(
    attesta: &Attesta,
) {
    let previous = last_year(attesta).id;
    attesta.write("docs/spares.md", "# Spares\n\nSpares are counted every month.");
    let newer =
        [CONTROLS[0], "KEY-02|Guards patrol with dogs.|2", CONTROLS[2], "KEY-04|Gates shut.|4"];
    let newer = write_catalog(attesta, "2026.1", &newer);
    let job = Job::assess(attesta, &["docs", "--catalog", &newer, "--previous", &previous[..8]])
        .up_to("gaps");
    assert_eq!(column(&job.show("documents")["documents"], "change"), ["unchanged", "changed"]);
    let gaps = job.show("gaps");
    let earlier = |id| &row(&gaps["controls"], id)["previous"];
    assert_eq!(earlier("KEY-02")["control_changed"], true);
    assert_eq!(earlier("KEY-03")["documents_changed"], true);
    assert!(earlier("KEY-04").is_null());

    job.json("confirm", &["gaps", "--reason", "Nothing has changed"]);
    let gaps = job.show("gaps");
    let decided: Vec<_> =
        list(&gaps["controls"]).iter().filter(|it| !it["decision"].is_null()).collect();
    assert!(
        matches!(decided[..], [it] if it["id"] == "KEY-01" && it["status"] == "met"),
        "{decided:?}"
    );
    assert_eq!(decided[0]["decision"]["bulk"], true);
    assert!(
        job.refused("confirm", &["gaps", "--reason", "Again"]).contains("no unchanged earlier")
    );
    assert!(job.closed().export().html().contains("2025.1"), "the report compares the two years");
}

#[test]
fn an_open_assessment_cannot_be_carried_forward() {
    let attesta = Attesta::local();
    let open = Job::sample(&attesta).id;
    attesta.write("docs/doors.md", "Doors lock.");
    assert!(
        attesta
            .refused(&["assess", "docs", "--previous", &open])
            .contains("only from a closed one")
    );
}
