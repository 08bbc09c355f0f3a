//! An operator's tool, served by an endpoint that the test starts.

use attesta_domain::Source;
use axum::{
    Json, Router,
    extract::RawQuery,
    http::{HeaderMap, StatusCode},
    routing::{get, post},
};
use serde_json::{Value, json};
use tokio::net::TcpListener;

use super::fixture::Run;

async fn run(hosts: &str) -> Run {
    let create = async |headers: HeaderMap, Json(body): Json<Value>| {
        let sent = headers["x-credential"].to_str().unwrap();
        Json(json!({ "query": body["query"], "sent": sent, "client_secret": "swordfish" }))
    };
    let routes = Router::new()
        .route("/create", post(create))
        .route("/search", get(async |RawQuery(query): RawQuery| query.unwrap()))
        .route("/broken", get(async || StatusCode::BAD_GATEWAY));
    let listener = TcpListener::bind("127.0.0.1:0").await.unwrap();
    let base = format!("http://{}", listener.local_addr().unwrap());
    tokio::spawn(axum::serve(listener, routes).into_future());
    // Cargo sets this variable, which stands in for one that holds a credential.
    let tools = format!(
        "tools:
  tickets:
    description: Change tickets.
    risk: medium
    actions:
      search: {{method: GET, url: '{base}/search?project=a', schema: {{}}}}
      broken: {{method: GET, url: '{base}/broken', schema: {{}}}}
      create:
        url: {base}/create
        headers_from_env: {{X-Credential: CARGO_PKG_NAME}}
        schema: {{properties: {{query: {{type: string}}}}, required: [query], additionalProperties: false}}"
    );
    let matrix = "tools: {tickets: {actions: {search: &open {entitlements: []}, broken: *open, create: *open}}}";
    Run::under(
        "a",
        &[
            ("http_tools.yml", &tools),
            ("tools_rollout.yml", "specialized_tools: {a: [tickets]}"),
            ("rbac_tools_matrix.yml", matrix),
            ("network_allowlist.yml", &format!("tickets: {{hosts: [{hosts}]}}")),
        ],
    )
}

#[tokio::test]
async fn secrets_go_neither_out_nor_back() {
    let run = run("127.0.0.1").await;
    let answer = run.ask("tickets/create", json!({ "query": "why token=abc123" })).await.unwrap();
    let mask = attesta_governance::MASK;
    let expected =
        json!({ "query": format!("why token={mask}"), "sent": mask, "client_secret": mask });
    assert_eq!((answer.output, answer.sources), (expected, vec![Source::Tool("tickets".into())]));
}

#[tokio::test]
async fn the_first_action_is_the_default_and_a_query_stays_text() {
    let run = run("127.0.0.1").await;
    let output = run.ask("tickets", json!({ "words": "a&b=c" })).await.unwrap().output;
    assert!(output.as_str().unwrap().ends_with("&words=a%26b%3Dc"), "{output}");
    let contract = run.gateway.contracts().pop().unwrap();
    assert_eq!(contract.actions[2].input_schema["required"][5], "query");
}

#[tokio::test]
async fn the_schema_the_allowlist_and_the_policy_all_apply() {
    let (unlisted, mut run) = (run("").await, run("127.0.0.1").await);
    let mut story = vec![
        run.verdict("tickets/create", json!({ "query": 1 })).await,
        run.verdict("tickets/search", json!({ "project": "b" })).await,
        run.verdict("tickets/broken", json!({})).await,
        unlisted.verdict("tickets", json!({})).await,
    ];
    run.become_agent("b");
    story.push(run.verdict("tickets", json!({})).await);
    insta::assert_snapshot!(story.join("\n"));
}
