//! To conclude that nothing shows a row is finished review, and leaves the score as it is.

use attesta_testkit::Attesta;
use serde_json::{Value, json};

use super::{findings::at_the_gaps, working_papers::revise};
use crate::lifecycle::support::{column, list};

#[test]
fn a_row_concluded_as_not_evidenced_is_not_unjudged_at_either_gate() {
    let attesta = Attesta::local();
    let job = at_the_gaps(&attesta, &["iso-27001"]);
    let decided = |id: &str| {
        let status = if id.starts_with("A.6.") { "not_evidenced" } else { "met" };
        json!({ "id": id, "status": status, "reason": "We asked" })
    };
    let gaps = job.show("gaps");
    revise(&job, "gaps", column(&gaps["controls"], "id").into_iter().map(decided).collect());
    let counts = |of: &Value| json!([of["unjudged"], of["not_evidenced"], of["rows"]]);
    assert_eq!(counts(&job.status()["gate"]), json!([0, 8, 123]));
    job.json("withdraw", &["gaps", "A.6.1", "--reason", "Not looked at"]);
    assert_eq!(counts(&job.status()["gate"]), json!([1, 7, 123]));
    revise(&job, "gaps", json!([decided("A.6.1")]));

    let job = job.closed();
    let export = job.export();
    let dossier: Value = serde_json::from_str(&export.read("assessment.json")).unwrap();
    let approvals = list(&dossier["approvals"]);
    assert_eq!(
        [counts(&approvals[1]), counts(&approvals[4])],
        [json!([0, 8, 123]), json!([0, 8, 123])]
    );
    let report = export.docx();
    for words in ["115 of 123 applicable requirements met", "has evidence still to supply"] {
        assert!(report.contains(words), "{report}");
    }
    assert!(!report.contains("unjudged") && !report.contains("is incomplete"), "{report}");
    job.json("bundle", &["--out", "audit.zip"]);
    assert_eq!(attesta.json(&["verify", "audit.zip"])["intact"], json!(true));
}
