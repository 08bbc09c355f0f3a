//! An edit to a table beside the history is caught, or changes no result.

use attesta_domain::{Hash, Tenant, wire::Command};
use attesta_engine::Submission;
use attesta_store::Exchange;
use attesta_testkit::Attesta;
use serde_json::{Value, json};

use super::{
    case::{Case, block_on, engine, text},
    history::run_sql,
};

/// Sends a command under a fixed id, and gives its code or the error.
fn send(case: &Case, id: u128, command: Value) -> String {
    let command: Command = serde_json::from_value(command).expect("a command");
    let submission = Submission::new(case.id.parse().expect("an id"), command);
    let submission =
        Submission { id: attesta_domain::CommandId(uuid::Uuid::from_u128(id)), ..submission };
    block_on(async {
        let engine = engine(&case.attesta).await;
        let actor = attesta_domain::actor::Actor::operator(
            "operator",
            attesta_domain::views::Method::Script,
        );
        let outcome = engine.session(Tenant::default(), actor).submit(submission).await;
        engine.close().await;
        outcome.map_or_else(|error| error.to_string(), |outcome| outcome.code)
    })
}

fn a_changed_result_is_not_given_to_a_repeat(attesta: Attesta) {
    let case = Case::at_gaps(attesta);
    let stale = json!({ "type": "approve", "draft": "f".repeat(64), "reason": "Reviewed" });
    let row = json!({ "id": "S1.1", "status": "not_met", "reason": "Still unsigned" });
    let revise = json!({ "type": "revise", "artifact": "gaps", "rows": [row] });
    for _ in 0..2 {
        assert_eq!(send(&case, 1, stale.clone()), "STALE_DRAFT");
        assert_eq!(send(&case, 2, revise.clone()), "OK");
    }
    let swapped = "replace(replace(replace(outcome, 'refused', '?'), 'accepted', 'refused'), '?', 'accepted')";
    run_sql(&case.attesta, &format!("UPDATE commands SET outcome = {swapped}"));
    for said in [send(&case, 1, stale), send(&case, 2, revise)] {
        assert!(said.contains("the history contradicts"), "{said}");
    }
}

#[test]
fn a_changed_result_is_not_given_to_a_repeat_on_sqlite() {
    a_changed_result_is_not_given_to_a_repeat(Attesta::local());
}

#[test]
fn a_command_that_was_carried_out_twice_fails_verification() {
    let case = Case::at_gaps(Attesta::local());
    let revise = |status| {
        let row = json!({ "id": "S1.1", "status": status, "reason": "Seen on site" });
        json!({ "type": "revise", "artifact": "gaps", "rows": [row] })
    };
    assert_eq!([send(&case, 1, revise("met")), send(&case, 2, revise("not_met"))], ["OK"; 2]);
    run_sql(&case.attesta, "DELETE FROM commands");
    assert_eq!(send(&case, 1, revise("met")), "OK");
    let problem = text(&case.verify(&[&case.id])["fault"]["problem"]);
    assert_eq!(problem, "its command had been carried out already");
}

#[test]
fn a_catalog_under_anothers_hash_or_version_is_refused() {
    let (case, other) = (Case::start(Attesta::local()), Hash([7; 32]));
    let copies = format!("SELECT '{other}', '2030.1', imported_ms, body FROM catalogs");
    run_sql(&case.attesta, &format!("INSERT INTO catalogs {copies}"));
    let look_up = |version| case.attesta.refused(&["catalog", "frameworks", "--catalog", version]);
    assert!(look_up("2030.1").contains("was changed"));
    run_sql(
        &case.attesta,
        &format!("UPDATE catalogs SET version = '2031.1' WHERE hash <> '{other}'"),
    );
    assert!(look_up("2031.1").contains("was changed"));
}

#[test]
fn content_that_was_hidden_from_erasure_under_another_kind_fails_verification() {
    let case = Case::at_gaps(Attesta::local());
    run_sql(&case.attesta, "UPDATE content SET kind = 'file' WHERE kind = 'proposal'");
    assert!(text(&case.verify(&[&case.id])["fault"]["problem"]).ends_with("another kind"));
}

#[test]
fn no_read_model_reaches_a_deliverable() {
    let case = Case::closed(Attesta::local());
    assert!(!case.json("runs", &[]).to_string().contains("forged"));
    run_sql(
        &case.attesta,
        "UPDATE agent_runs SET model = 'forged'; UPDATE assessments SET state = 'cancelled'",
    );
    assert!(case.json("runs", &[]).to_string().contains("forged"));
    case.json("export", &["--out", "out"]);
    for file in super::case::files_in(&case.attesta.path("out")) {
        let bytes = std::fs::read(&file).expect("a file");
        assert!(!String::from_utf8_lossy(&bytes).contains("forged"), "{}", file.display());
    }
    assert_eq!(case.json("status", &[])["closed"], true);
}

#[test]
fn a_changed_answer_of_a_model_or_address_of_the_pages_is_not_used() {
    let case = Case::start(Attesta::local());
    let (tenant, id, request_hash) =
        (Tenant::default(), case.id.parse().expect("an id"), Hash([1; 32]));
    let stored = |is_new: bool| {
        block_on(async {
            let engine = engine(&case.attesta).await;
            let (store, tagger) = (&engine.store, &engine.tagger().await.expect("the key"));
            if is_new {
                let (request, answer) = ("Is it met?".into(), Some("not met".into()));
                let exchange =
                    Exchange { request_hash, request, answer, documents: vec![], tokens: 9 };
                store.save_exchange(Some(tagger), &tenant, id, exchange).await.expect("saved");
                store.save_site_url(tagger, "https://attesta.example").await.expect("saved");
            }
            let answer = store.answer(tagger, &tenant, id, request_hash).await.expect("a look-up");
            let found = [answer, store.site_url(tagger).await.expect("a look-up")];
            engine.close().await;
            found
        })
    };
    assert_eq!(stored(true), [Some("not met".into()), Some("https://attesta.example".into())]);
    let edits = "UPDATE exchanges SET answer = CAST('met' AS BLOB); UPDATE site SET url = 'https://other.example'";
    run_sql(&case.attesta, edits);
    assert_eq!(stored(false), [None, None]);
}

mod servers {
    #[test]
    #[ignore = "needs Postgres"]
    fn a_changed_result_is_not_given_to_a_repeat_on_postgres() {
        super::a_changed_result_is_not_given_to_a_repeat(super::super::case::on_postgres());
    }
}
