//! What real engagements bring: late evidence, exclusions, providers, and the plan after the close.

use attesta_testkit::Attesta;

use super::support::{Job, column, list, row, text, write_catalog};

on_both_profiles!(
    admitted_evidence_leaves_only_the_difference_to_review,
    an_exclusion_a_provider_and_an_accepted_risk_each_need_their_grounds,
    an_item_is_closed_with_evidence_after_the_assessment,
);

fn admitted_evidence_leaves_only_the_difference_to_review(attesta: &Attesta) {
    attesta.write("docs/passwords.md", "# Passwords\n\nStaff sign in with a second factor.");
    let job = Job::assess(attesta, &["docs", "--framework", "sample-baseline"]).up_to("gaps");
    let before = job.decide("S3.2,met,Seen at the sign-in page,");
    assert_eq!(row(&before["controls"], "S7.1")["status"], "not_evidenced");
    let (soa, job) = (job.show("soa"), job.up_to("maturity"));

    let backups = "# Backups\n\nAll production data is backed up daily. Backups are encrypted, kept \
                   in a separate location, and protected from deletion.";
    attesta.write("late/backups.md", backups);
    assert_eq!(job.json("add", &["late"])["state"], "awaiting_admission");
    let said = job.refused("approve", &["--draft", &attesta.draft(&job.id), "--reason", "Fine"]);
    assert!(said.contains("`admit` or `defer`"), "{said}");
    assert_eq!(job.json("admit", &["--reason", "It is in the period"])["gate"]["name"], "gaps");

    let (gaps, changes) = (job.show("gaps"), job.json("changes", &["gaps"]));
    assert_eq!(row(&gaps["controls"], "S7.1")["citations"][0]["document"], "backups.md");
    assert_eq!(row(&gaps["controls"], "S3.2")["status"], "met");
    assert!(changes["since"] == 2 && changes["since_approved"] == true, "{changes}");
    let changed = column(&changes["rows"], "id");
    assert!(changed.contains(&"S7.1") && changed.len() < list(&gaps["controls"]).len() / 2);
    assert!(attesta.text(&["changes", &job.id, "gaps"]).contains("+ status: requires_validation"));
    assert_eq!(job.show("soa"), soa);
    assert_eq!(job.closed().status()["closed"], true);
}

fn an_exclusion_a_provider_and_an_accepted_risk_each_need_their_grounds(attesta: &Attesta) {
    let rows = ["KEY-01|Doors lock.|1", "KEY-02|Guards patrol.|2", "KEY-03|Spares are counted.|3"];
    let job =
        Job::under_local_law(attesta, &write_catalog(attesta, "2025.1", &rows), &[]).up_to("gaps");
    for (bad, lacks) in
        [("KEY-01,not_applicable,,", "reason"), ("KEY-02,inherited,Hosted,", "provider")]
    {
        attesta.write("bad.csv", format!("id,status,reason,provider\n{bad}\n"));
        let said = job.refused("revise", &["gaps", "bad.csv"]);
        assert!(said.to_lowercase().contains(lacks), "{said}");
    }
    let gaps = job.decide(
        "KEY-01,not_applicable,The site has no doors,\nKEY-02,inherited,Contracted out,Example Guards\n\
         KEY-03,not_met,Nobody counts them,",
    );
    assert!(gaps["score"]["met"] == 1 && gaps["score"]["applicable"] == 2, "{}", gaps["score"]);
    assert_eq!(job.show("soa")["approved"], true);

    let job = job.up_to("poam");
    let plan = job.show("poam");
    let item = text(&plan["items"][0]["id"]);
    assert_eq!(list(&plan["items"]).len(), 1);
    let accept =
        [item, "--status", "risk_accepted", "--owner", "Site manager", "--reason", "Cheap locks"];
    for expiry in [&[][..], &["--expires", "2020-01-01"]] {
        assert!(
            job.refused("item", &[&accept, expiry].concat())
                .contains("needs the day on which it expires")
        );
    }
    job.json("item", &[&accept[..], &["--expires", "2999-01-01"]].concat());
    let job = job.closed();
    assert_eq!(job.show("gaps")["score"], gaps["score"], "an accepted risk stays a gap");
    let report = job.export().html();
    for grounds in
        ["The site has no doors", "Example Guards", "Site manager", "Cheap locks", "2999"]
    {
        assert!(report.contains(grounds), "{grounds}");
    }
}

fn an_item_is_closed_with_evidence_after_the_assessment(attesta: &Attesta) {
    let job = Job::sample(attesta).up_to("gaps");
    job.decide("S3.4,not_met,Access was never reviewed,");
    let job = job.closed();
    let (gaps, before) = (job.show("gaps"), job.status());
    let close = ["FIX-S3.4", "--status", "closed", "--reason", "Done"];
    assert!(job.refused("item", &close).contains("needs evidence"));
    attesta.write("review.md", "Access was reviewed.");
    let after = job.json(
        "item",
        &[&close[..], &["--evidence", "March review", "--attach", "review.md"]].concat(),
    );

    assert!(after["closed"] == true && after["stages"] == before["stages"], "{after}");
    let plan = job.show("poam");
    let item = row(&plan["items"], "FIX-S3.4");
    assert!(item["status"] == "open" && item["progress"][0]["status"] == "closed", "{item}");
    assert_eq!(job.show("gaps"), gaps);
    assert!(job.export().html().contains("March review"));
    attesta.write("late.csv", "id,status,reason\nS3.4,met,Fixed\n");
    assert!(job.refused("revise", &["gaps", "late.csv"]).contains("the assessment is closed"));
}
