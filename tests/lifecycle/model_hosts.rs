//! A reasoning model under a name of the operator's, behind a proxy.

use std::{
    future::IntoFuture,
    sync::{Arc, Mutex},
};

use attesta_testkit::{Attesta, free_port};
use axum::{
    Json, Router,
    http::{HeaderMap, StatusCode, Uri},
};
use serde_json::{Value, json};

/// Refuses what OpenAI's reasoning models refuse, and otherwise finds the control met.
fn answer(body: &Value) -> (StatusCode, Json<Value>) {
    if let Some(param) = ["max_tokens", "temperature"].iter().find(|it| body.get(it).is_some()) {
        let error =
            json!({ "message": "Refused", "param": param, "code": "unsupported_parameter" });
        return (StatusCode::BAD_REQUEST, Json(json!({ "error": error })));
    }
    let question: Value =
        serde_json::from_str(body["messages"][1]["content"].as_str().unwrap()).unwrap();
    let proposal = json!({
        "control": question["control"], "status": "met", "rationale": "It says so", "remediation": "",
        "quotes": [{ "passage": 1, "quote": question["passages"][0]["text"] }],
    });
    let choice = json!({ "message": { "content": proposal.to_string() }, "finish_reason": "stop" });
    (StatusCode::OK, Json(json!({ "choices": [choice] })))
}

#[test]
fn a_reasoning_model_judges_through_a_proxy_at_a_versioned_address() {
    let requests = Arc::<Mutex<Vec<(Uri, HeaderMap, Value)>>>::default();
    let seen = requests.clone();
    // It answers for the provider, at whose own address nothing listens.
    let proxy = move |uri: Uri, headers: HeaderMap, Json(body): Json<Value>| {
        let answer = answer(&body);
        seen.lock().unwrap().push((uri, headers, body));
        async { answer }
    };
    let runtime = tokio::runtime::Runtime::new().unwrap();
    let listener = runtime.block_on(tokio::net::TcpListener::bind("127.0.0.1:0")).unwrap();
    let port = listener.local_addr().unwrap().port();
    runtime.spawn(axum::serve(listener, Router::new().fallback(proxy)).into_future());

    let mut attesta = Attesta::local();
    let base = format!("http://127.0.0.1:{}/openai/deployments/judge", free_port());
    attesta.set("ATTESTA_MODEL", "judge");
    attesta.set("ATTESTA_MODEL_URL", format!("{base}?api-version=2025-04-01-preview"));
    attesta.set("ATTESTA_MODEL_API_KEY", "not-a-real-key");
    attesta.set("ATTESTA_MODEL_REASONING_EFFORT", "low");
    attesta.set("ATTESTA_MODEL_PROXY", format!("http://me:pw@localhost:{port}"));
    let id = attesta.assess_sample(&[]);
    assert_eq!(attesta.approve(&id)["gate"]["name"], "gaps");
    let gaps = attesta.json(&["show", &id, "gaps"]);
    assert!(gaps["controls"].as_array().unwrap().iter().any(|row| row["status"] == "met"));

    let requests = requests.lock().unwrap();
    let refused = requests.iter().filter(|(.., body)| body.get("max_tokens").is_some());
    assert_eq!(refused.count(), 1);
    let (uri, headers, body) = requests.last().unwrap();
    assert_eq!(uri.to_string(), format!("{base}/chat/completions?api-version=2025-04-01-preview"));
    assert_eq!(headers["api-key"], "not-a-real-key");
    assert_eq!(headers["proxy-authorization"], "Basic bWU6cHc=");
    assert_eq!(body["reasoning_effort"], "low");
}
