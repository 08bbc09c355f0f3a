//! Credentials end when they end.

use attesta_testkit::{Attesta, eventually};
use serde_json::json;

use super::client::{Served, text};

#[test]
fn a_runs_token_ends_with_the_rotation_of_its_starter() {
    let served = Served::local();
    let run = served.start(&served.gap_agent(), "gap_analyst");
    served.call(&run, "assessment_state_read", json!({})).is(201);
    served.attesta.json(&["principal", "rotate", "outsider"]);
    eventually("the token ends", || {
        (served.call(&run, "assessment_state_read", json!({})).status == 401).then_some(())
    });
}

#[test]
fn an_ended_runs_token_adds_only_so_much_to_the_record() {
    let served = Served::local();
    let run = served.start(&served.gap_agent(), "gap_analyst");
    served.post(&run.path("/fail"), &run.token, json!({})).is(200);
    for _ in 0..30 {
        served
            .call(&run, "assessment_state_read", json!({}))
            .refused_as(409, "AGENT_RUN_NOT_RUNNING");
    }
    let calls = served.attesta.json(&["tool-calls", &run.id]);
    assert_eq!(calls.as_array().map(Vec::len), Some(20));
}

#[test]
fn a_revoked_approvers_vote_completes_no_quorum() {
    let mut attesta = Attesta::local();
    let id = attesta.assess_sample(&["--workflow", "four-eyes"]);
    let [first, second, third] =
        ["first", "second", "third"].map(|name| {
            text(
                &attesta.json(&[
                    "principal",
                    "add",
                    name,
                    "--kind",
                    "person",
                    "--role",
                    "approver",
                ])["token"],
            )
        });
    let approve_as = |attesta: &mut Attesta, token: &str| {
        attesta.set("ATTESTA_TOKEN", token);
        let status = attesta.approve(&id);
        attesta.variables.remove("ATTESTA_TOKEN");
        json!([status["gate"]["name"], status["gate"]["approved_by"]])
    };
    assert_eq!(approve_as(&mut attesta, &first), json!(["soa", ["first"]]));
    attesta.json(&["principal", "revoke", "first"]);
    assert_eq!(approve_as(&mut attesta, &second), json!(["soa", ["second"]]));
    assert_eq!(approve_as(&mut attesta, &third), json!(["gaps", []]));
    // A gate that was passed stays passed.
    attesta.json(&["principal", "revoke", "second"]);
    assert_eq!(approve_as(&mut attesta, &third), json!(["gaps", ["third"]]));
    assert_eq!(attesta.json(&["verify", &id])["intact"], true);
    assert!(attesta.text(&["history", &id]).contains("approval of soa v1"));
}

#[test]
fn a_token_that_is_set_to_nothing_is_not_the_operator() {
    let mut attesta = Attesta::local();
    let id = attesta.assess_sample(&[]);
    let draft = attesta.draft(&id);
    for nothing in ["", " \n"] {
        attesta.set("ATTESTA_TOKEN", nothing);
        let said = attesta.refused(&["approve", &id, "--draft", &draft, "--reason", "Fine"]);
        assert!(said.contains("ATTESTA_TOKEN is set, but empty"), "{said}");
    }
    attesta.variables.remove("ATTESTA_TOKEN");
    assert_eq!(attesta.draft(&id), draft);
}

#[test]
fn a_token_never_acts_in_another_tenant_or_as_the_operator() {
    let mut attesta = Attesta::local();
    let add = |name, tenant, role| {
        let add =
            ["principal", "add", name, "--kind", "person", "--tenant", tenant, "--role", role];
        text(&attesta.json(&add)["token"]).to_owned()
    };
    let tokens = [
        add("ops", "default", "admin"),
        add("twin", "default", "auditor"),
        add("twin", "acme", "admin"),
    ];
    attesta.set("ATTESTA_TOKEN", &tokens[0]);
    let said = attesta.refused(&["principal", "revoke", "twin", "--tenant", "acme"]);
    assert!(said.contains("of the tenant default"), "{said}");

    attesta.write("rules.csv", "id,title\nH-1,Doors are locked\n");
    attesta.json(&["catalog", "import", "rules.csv"]);
    for token in [&tokens[1], &tokens[2], ""] {
        attesta.set("ATTESTA_TOKEN", token);
        for command in
            [&["catalog", "import", "rules.csv"][..], &["firm", "--name", "Other"], &["demo"]]
        {
            let said = attesta.refused(command);
            assert!(said.contains("admin") || said.contains("set, but empty"), "{said}");
        }
    }
}
