//! Walks the route table, through the OpenAPI document that it generates.

use reqwest::Method;
use serde_json::json;

use super::client::{Answer, Served, text};

#[test]
fn every_route_refuses_no_token_a_wrong_role_and_another_tenant() {
    let served = Served::local();
    let (assessor, agent) = (served.assessor(), served.gap_agent());
    let (run, other_run) = (served.start(&agent, "gap_analyst"), served.start(&agent, "outsider"));
    let auditor = served.principal("auditor", "person", &["--role", "auditor"]);
    let idle_agent = served.principal("idle", "agent", &[]);
    // The same name as the run's starter, with every role.
    let elsewhere = ["--tenant", "other", "--role", "admin", "--role", "approver"];
    let stranger = served.principal("outsider", "person", &elsewhere);
    let revoked = served.principal("leaver", "person", &["--role", "admin"]);
    served.attesta.text(&["principal", "revoke", "leaver"]);
    let forged = run.token.replacen('.', ".0", 1);

    let document = served.get("/openapi.json", &assessor).is(200);
    let paths = document["paths"].as_object().unwrap();
    assert!(paths.len() > 20);
    for (template, methods) in paths {
        let path = (template.strip_prefix("/api/v1").unwrap().replace("{assessment}", "{id}"))
            .replace("{run}", &run.id)
            .replace("{artifact}", "soa")
            .replace("{document}", "d1")
            .replace("{format}", "json")
            .replace("{catalog}", "sample");
        for (method, operation) in methods.as_object().unwrap() {
            let method: Method = method.to_uppercase().parse().unwrap();
            let name = text(&operation["operationId"]);
            let (query, body) = match name.as_str() {
                "create_assessment" => ("", json!({ "organization": "Example" })),
                "send_command" | "preview_command" => {
                    ("", json!({ "type": "cancel", "reason": "No longer wanted" }))
                }
                "start_run" => ("", json!({ "agent_id": "gap_analyst" })),
                "upload" => ("?name=a.txt", json!("Text")),
                "search" => ("?words=access", json!({})),
                "compare" => ("?from=1", json!({})),
                _ => ("", json!({})),
            };
            let ask = |token: &str| {
                let request = served.request(method.clone(), &format!("{path}{query}"), token);
                Answer::to(if method == Method::GET { request } else { request.json(&body) })
            };
            for token in ["", "attesta_default.0", &revoked, &forged, &other_run.token] {
                assert_eq!(ask(token).status, 401, "{name} with {token:?}");
            }
            let wrong_roles = match text(&operation["x-access"]).as_str() {
                "anyone" => vec![],
                "reader" => vec![&idle_agent, &agent],
                "editor" | "by_command" => vec![&auditor, &idle_agent, &agent],
                "starter" => vec![&auditor, &idle_agent],
                "run_holder" => vec![&auditor, &idle_agent, &assessor],
                "host_admin" => vec![&auditor, &idle_agent, &agent, &assessor, &stranger],
                "run_watcher" => vec![&idle_agent],
                other => panic!("{name} has the untested access rule {other}"),
            };
            for token in wrong_roles {
                assert_eq!(ask(token).json["code"], "ROLE_REQUIRED", "{name}");
            }
            let foreign = ask(&stranger);
            if template.contains("{assessment}") || template.contains("{run}") {
                assert_eq!(foreign.json["code"], "NOT_FOUND", "{name}: {}", foreign.json);
                assert!(text(&foreign.json["detail"]).starts_with("there is no such"), "{name}");
            } else {
                assert!(!foreign.json.to_string().contains(&served.id), "{name}");
            }
        }
    }
    assert_eq!(served.get("/assessments/{id}", &auditor).is(200)["state"], "running");
    assert_eq!(served.recorded(&run.id), [""; 0]);
}

#[test]
fn bad_requests_get_a_problem_that_names_the_cause() {
    let served = Served::local();
    let (token, runs) = (served.assessor(), "/assessments/{id}/agent-runs");
    let with_input = |input: &str| format!(r#"{{"agent_id":"gap_analyst","input":{input}}}"#);
    let bodies = [
        Vec::new(),
        br#"{"agent_id":"#.into(),
        b"{\xe9}".into(),
        br#"{"agent_id":"gap_analyst","colour":1}"#.into(),
        br#"{"agent_id":7}"#.into(),
        br#"{"agent_id":"nobody"}"#.into(),
        br#"{"agent_id":"gap_analyst","model":"a sentence about a client"}"#.into(),
        with_input(r#""a\u0000b""#).into(),
        with_input(&"[".repeat(100_000)).into(),
        with_input(&format!("\"{}\"", "x".repeat(3 << 20))).into(),
    ];
    let posts = bodies.map(|body| served.request(Method::POST, runs, &token).body(body));
    let gets =
        ["/assessments?limit=0", "/assessments?page=2", "/assessments/%00", "/assessments/%ff"]
            .into_iter()
            .chain(["/assessments/{id}/artifacts/gaps", "/nowhere"])
            .map(|path| served.request(Method::GET, path, &token));
    let delete = served.request(Method::DELETE, runs, &token);
    let lines = posts.into_iter().chain(gets).chain([delete]).map(|request| {
        let Answer { status, json } = Answer::to(request);
        format!("{status} {} {:.100}\n", text(&json["code"]), text(&json["detail"]))
    });
    insta::assert_snapshot!(lines.collect::<String>(), @r#"
    400 MALFORMED_REQUEST the body is not JSON: EOF while parsing a value at line 1 column 0
    400 MALFORMED_REQUEST the body is not JSON: EOF while parsing a value at line 1 column 12
    400 MALFORMED_REQUEST the body is not UTF-8 text; send it as UTF-8
    422 INVALID_REQUEST colour: unknown field `colour`, expected one of `agent_id`, `agent_version`, `prompt_version`, `mode
    422 INVALID_REQUEST agent_id: invalid type: integer `7`, expected a string at line 1 column 13
    422 UNKNOWN_AGENT that agent has no contract in agents.yml; choose from knowledge_steward, scf_control_analyst, framew
    422 INVALID_COMMAND `model` is an id of up to 128 letters, digits or `_-.:/@+`, with at most 64 between two of `/@+`, an
    400 MALFORMED_REQUEST the body holds a NUL character; take it out, or send base64
    400 MALFORMED_REQUEST the body is nested more than 127 deep; flatten it
    413 BODY_TOO_LARGE the body is over this route's limit of 1 MiB; split it
    422 INVALID_REQUEST Failed to deserialize query string: limit: a limit runs from 1 to 1000
    422 INVALID_REQUEST Failed to deserialize query string: page: unknown field `page`, expected `after` or `limit`
    400 MALFORMED_REQUEST the URL holds a NUL character; take it out
    404 NOT_FOUND there is no such assessment
    404 NO_DRAFT there is no current draft of gaps; look at the assessment's status
    404 NOT_FOUND there is no such route; /api/v1/openapi.json lists them
    405 METHOD_NOT_ALLOWED this path takes other methods; see `Allow`
    "#);

    let saved_on_windows = format!("\u{feff}{}\r\n", with_input(r#""C:\\u0000""#));
    Answer::to(served.request(Method::POST, runs, &token).body(saved_on_windows)).is(201);
    let trace = "4bf92f3577b34da6a3ce929d0e0e4736";
    let traced = served.request(Method::GET, "/assessments", "");
    let traced = traced.header("traceparent", format!("00-{trace}-00f067aa0ba902b7-01"));
    assert_eq!(Answer::to(traced).json["trace_id"], trace);
}
