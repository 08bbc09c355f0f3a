//! Settings, the two protocols, and the ways in which a server fails.

use std::time::Duration;

use attesta_domain::artifact::{DocumentKind, Status};
use chrono::{TimeDelta, Utc};
use insta::assert_snapshot;
use serde_json::{Value, json};

use super::{
    company::{company, file},
    model::{Response, Server, choice, judgement, met, reply, settings},
    toolbox::Desk,
};
use crate::{Reply, TransportError, judge::retry::retry_after};

const ANTHROPIC: &[(&str, &str)] = &[("_PROVIDER", "anthropic"), ("_API_KEY", "not-a-real-key")];

fn message(text: &str, stop_reason: &str) -> Response {
    let content = json!([{ "type": "thinking", "thinking": "" }, { "type": "text", "text": text }]);
    let usage = json!({
        "input_tokens": 30,
        "cache_creation_input_tokens": null,
        "cache_read_input_tokens": 1200,
        "output_tokens": 10,
    });
    reply(200, json!({ "content": content, "stop_reason": stop_reason, "usage": usage }))
}

fn error(status: u16, message: &str) -> Response {
    reply(status, json!({ "error": { "message": message } }))
}

fn waiting(retry_after: &str) -> Reply {
    Reply {
        status: 429,
        headers: vec![("retry-after".into(), retry_after.into())],
        body: "".into(),
    }
}

/// What becomes of the first control when the server gives `response` so many times.
async fn fate(desk: &Desk, variables: &[(&str, &str)], response: Response, times: usize) -> String {
    let anthropic = variables == ANTHROPIC;
    let server = Server::new(move |question, earlier| match earlier < times {
        true => response.clone(),
        false if anthropic => message(&judgement(question, "met").to_string(), "end_turn"),
        false => met(question),
    });
    let result = desk.try_run("gap_analyst", Some(&server.judge(variables))).await;
    let tries = server.asked().iter().filter(|id| *id == "ACC-02").count();
    let fate = match result {
        Err(error) if error.is_transient() => format!("the run may be retried: {error}"),
        Err(error) => format!("the run fails: {error}"),
        Ok(_) => {
            let row = desk.finding("ACC-02");
            format!("{} {}", row.status, row.rationale.split(" because ").nth(1).unwrap_or(""))
        }
    };
    format!("sent {tries}×, {}", fate.trim())
}

#[tokio::test]
async fn each_failure_has_its_own_end() {
    let desk = company().up_to_evidence().await;
    let cut = || json!({ "content": "{\"control\":" });
    let openai = [
        ("rate limit", error(429, "slow down"), 1),
        ("no connection", Err(TransportError::Unreachable), 1),
        ("down for good", error(503, "loading model"), 99),
        ("an hour's wait", Ok(waiting("3600")), 1),
        ("no credit", error(429, "insufficient_quota"), 1),
        ("spend limit", error(429, "project_spend_limit_exceeded"), 1),
        ("wrong key", error(401, "Incorrect key not-a-real-key"), 1),
        ("unknown model", error(404, "no such model"), 1),
        ("forbidden host", Err(TransportError::NotAllowed), 1),
        ("a web page", reply(200, json!("<html>")), 1),
        ("refusal", choice(json!({ "content": null, "refusal": "No." }), "stop"), 1),
        ("filter", choice(cut(), "content_filter"), 1),
        ("cut off", choice(cut(), "length"), 1),
        ("prose", choice(json!({ "content": "It is met." }), "stop"), 1),
        ("OpenAI overflow", error(400, "context_length_exceeded"), 1),
        ("llama.cpp overflow", error(500, "Context size has been exceeded."), 1),
        ("vLLM overflow", error(400, "is longer than the maximum model length"), 1),
    ];
    let anthropic = [
        ("Anthropic overload", error(529, "Overloaded"), 2),
        ("Anthropic limit", error(400, "You have reached your specified API usage limits"), 1),
        ("Anthropic tier cap", error(429, "enforced_spend_limit_reached"), 1),
        ("Anthropic refusal", message("", "refusal"), 1),
        ("Anthropic cut off", message("{", "max_tokens"), 1),
        ("Anthropic overflow", error(400, "prompt is too long"), 1),
    ];
    let mut lines = Vec::new();
    for (variables, cases) in [(&[][..], &openai[..]), (ANTHROPIC, &anthropic)] {
        for (name, response, times) in cases {
            lines.push(format!(
                "{name:19}{}",
                fate(&desk, variables, response.clone(), *times).await
            ));
        }
    }
    assert_snapshot!(lines.join("\n"));
}

#[tokio::test]
async fn choices_in_another_letter_case_stand_and_cached_tokens_count() {
    let desk = company().up_to_evidence().await;
    let server = Server::new(|question: &Value, _| {
        let answer = judgement(question, "Partially_Met").to_string();
        message(&answer.replace("supports", "Supports"), "end_turn")
    });
    let outcome = desk.try_run("gap_analyst", Some(&server.judge(ANTHROPIC))).await.unwrap();
    assert_eq!(outcome.input_tokens, 3 * 1230);
    assert_eq!(desk.finding("ACC-02").status, Status::PartiallyMet);
}

#[tokio::test]
async fn usage_may_come_under_both_providers_names() {
    let desk = company().up_to_evidence().await;
    let server = Server::new(|question: &Value, _| {
        let mut body: Value = serde_json::from_str(&met(question)?.body).unwrap();
        body["usage"]["input_tokens"] = 0.into();
        reply(200, body)
    });
    desk.try_run("gap_analyst", Some(&server.judge(&[]))).await.unwrap();
    assert_eq!(server.exchanges.lock().unwrap()[0].input_tokens, 300);
}

#[tokio::test]
async fn passages_are_dropped_until_a_question_fits() {
    let mut desk = company();
    let text = format!("{}\n", "The second factor is required. ".repeat(20)).repeat(20);
    desk.files.push(file(5, "long.md", DocumentKind::Policy, "", &text));
    let desk = desk.up_to_evidence().await;
    let server = Server::new(|question: &Value, _| match question["passages"].get(2) {
        Some(_) => error(400, "the request exceeds the available context size"),
        None => met(question),
    });
    let judge = server.judge(&[("_CONTEXT_WINDOW", "1600")]);
    desk.try_run("gap_analyst", Some(&judge)).await.unwrap();
    assert_eq!(desk.finding("ACC-02").status, Status::Met);
    assert_eq!(server.asked(), ["ACC-02", "ACC-02", "RES-01", "ACC-10"]);
}

#[tokio::test]
async fn each_provider_gets_its_own_request() {
    let desk = company().up_to_evidence().await;
    let openai = [("_URL", "https://api.openai.com/v1/"), ("_API_KEY", "not-a-real-key")];
    let mut requests = Vec::new();
    let newer = [openai[0], ("", "gpt-5.6-mini")];
    for variables in [&[][..], &openai, &newer, ANTHROPIC] {
        let server = Server::new(|_, _| error(404, ""));
        desk.try_run("gap_analyst", Some(&server.judge(variables))).await.unwrap_err();
        let sent = server.sent().remove(0);
        let form = json!(include_str!("../gaps/form.md").trim_end()).to_string();
        let body = sent.body.to_string().replace(form.trim_matches('"'), "FORM");
        requests.push(format!("POST {} {:?}\n{body}\n", sent.url, sent.headers));
    }
    assert_snapshot!(requests.join("\n"));
}

#[test]
fn retry_after_is_seconds_or_a_date() {
    assert_eq!(retry_after(&waiting("7")), Some(Duration::from_secs(7)));
    assert_eq!(retry_after(&waiting("-1")), None);
    assert_eq!(retry_after(&waiting("soon")), None);
    let date = (Utc::now() + TimeDelta::hours(1)).format("%a, %d %b %Y %T GMT").to_string();
    assert!((3000..=3600).contains(&retry_after(&waiting(&date)).unwrap().as_secs()));
}

#[test]
fn settings_name_what_is_wrong_and_never_show_a_secret() {
    assert!(settings(&[]).unwrap().is_none());
    let (model, url) = (("", "small"), ("_URL", "http://model.test"));
    let wrong: [(&[_], _); 7] = [
        (&[url], "ATTESTA_MODEL to"),
        (&[model], "ATTESTA_MODEL_URL"),
        (&[model, ("_URL", "localhost:11434")], "ATTESTA_MODEL_URL"),
        (&[model, ("_URL", "https://me:hunter2@model.test")], "ATTESTA_MODEL_URL"),
        (&[model, url, ("_PROVIDER", "hunter2")], "openai-compatible or anthropic"),
        (&[model, url, ("_CONCURRENCY", "0")], "ATTESTA_MODEL_CONCURRENCY"),
        (&[model, url, ("_TOKEN_BUDGET", "1,000")], "ATTESTA_MODEL_TOKEN_BUDGET"),
    ];
    for (variables, named) in wrong {
        let error = settings(variables).unwrap_err().to_string();
        assert!(error.contains(named) && !error.contains("hunter2"), "{error}");
    }
    let claude = settings(&[model, ("_PROVIDER", "Anthropic"), ("_API_KEY", "hunter2")]);
    let claude = claude.unwrap().unwrap();
    assert_eq!(claude.endpoint().as_str(), "https://api.anthropic.com/v1/messages");
    assert!(!format!("{claude:?}").contains("hunter2"));
}
