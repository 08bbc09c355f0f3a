//! A plan item answers what was found, and borrows from the catalog only what fits that.

use attesta_testkit::Attesta;
use serde_json::{Value, json};

use super::findings::at_the_gaps;
use crate::lifecycle::support::{Job, column, list, row, text, write_catalog};

fn steps(item: &Value) -> Vec<&str> {
    column(&item["milestones"], "title")
}

#[test]
fn an_action_takes_from_the_catalog_only_what_fits_the_statement() {
    let attesta = Attesta::local();
    let job = at_the_gaps(&attesta, &["iso-27001"]);
    job.decide(
        "A.5.18,partially_met,Leavers are removed but access is never reviewed,\n\
         A.8.13,partially_met,The vault is in a flood plain,\n\
         A.6.4,not_met,There is no disciplinary process,\n\
         A.8.15,partially_met,The evidence on this row covers only part of it.,\n\
         9.3.1,not_met,No management review has been held,\n\
         9.3.2,not_met,No review inputs are collected,\n\
         9.3.3,not_met,No review results are recorded,",
    );
    let job = job.up_to("poam");
    let items = job.show("poam")["items"].clone();
    let review = row(&items, "FIX-A.5.18");
    let [step, last] = steps(review)[..] else { panic!("{review}") };
    assert!(step.starts_with("Ensure that ") && step.contains("review"), "{review}");
    assert_eq!(last, "Show the assessor that A.5.18 is corrected");
    assert_eq!(review["action"], format!("{step}."));
    assert!(review["expected_evidence"].to_string().contains("Results of the last access review"));
    assert_eq!(
        row(&items, "FIX-A.8.13")["action"],
        "Correct what was found: The vault is in a flood plain."
    );

    let (absent, unstated) = (row(&items, "FIX-A.6.4"), row(&items, "FIX-A.8.15"));
    assert!(
        text(&absent["action"])
            .starts_with("Correct what was found: There is no disciplinary process. Adopt")
    );
    assert!(!text(&unstated["action"]).contains("what was found"), "{unstated}");
    for whole in [absent, unstated] {
        assert!(
            steps(whole).len() > 1 && !steps(whole).concat().contains("what was found"),
            "{whole}"
        );
    }

    let reviews = row(&items, "FIX-9.3");
    assert!(steps(reviews)[0].starts_with("Have top management review"), "{reviews}");
    let shown = reviews["expected_evidence"].to_string().to_lowercase();
    assert_eq!(shown.matches("minutes").count(), 1, "{shown}");
    assert_eq!(
        job.export().docx().matches("The vault is in a flood plain").count(),
        3,
        "in the finding, in its action and in the plan"
    );
}

#[test]
fn without_a_usual_remedy_items_and_requests_still_speak_plainly() {
    let attesta = Attesta::local();
    let catalog = write_catalog(&attesta, "2025.1", &["KEY-01|Locks|1", "DOG-02|Guards|2"]);
    let job = Job::under_local_law(&attesta, &catalog, &[]).up_to("gaps");
    let requests = job.show("evidence")["requests"].clone();
    let subjects: Vec<_> = list(&requests).iter().flat_map(|it| list(&it["subjects"])).collect();
    assert!(subjects.contains(&&json!("Guards (DOG-02)")), "{requests}");
    assert!(job.export().xlsx().contains("Guards (DOG-02)"));

    job.decide(
        "KEY-01,partially_met,The back door has no lock,\nDOG-02,not_met,Nobody is on duty,",
    );
    let items = job.up_to("poam").show("poam")["items"].clone();
    assert_eq!(
        row(&items, "FIX-KEY-01")["action"],
        "Correct what was found: The back door has no lock."
    );
    assert_eq!(
        row(&items, "FIX-DOG-02")["action"],
        "Correct what was found: Nobody is on duty. Give “Guards” (DOG-02) an owner and a written \
         procedure, and put it into practice."
    );
}
