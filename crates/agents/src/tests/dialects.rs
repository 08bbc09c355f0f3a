//! Servers that take only some of the protocol's parameters.

use attesta_domain::artifact::Status;
use serde_json::{Value, json};

use super::{
    company::company,
    model::{Server, met, reply, settings},
};

const NO_MAX_TOKENS: &str = "Unsupported parameter: 'max_tokens' is not supported with this \
                             model. Use 'max_completion_tokens' instead.";
const NO_COMPLETION_TOKENS: &str = "Unrecognized request argument supplied: max_completion_tokens";
const NO_TEMPERATURE: &str = "litellm.BadRequestError: O-series models don't support temperature=0";
const NO_BOUNDS: &str =
    "Invalid schema for response_format 'proposal': 'maxLength' is not permitted.";

/// The optional parameters of the first requests, and the run's end, when the server begins with
/// these refusals.
async fn story(variables: &[(&str, &str)], refusals: &'static [&'static str]) -> String {
    let desk = company().up_to_evidence().await;
    let server = Server::new(|question: &Value, earlier| match refusals.get(earlier) {
        Some(message) => reply(400, json!({ "error": { "message": message } })),
        None => met(question),
    });
    let judge = server.judge(&[variables, &[("_CONCURRENCY", "1")]].concat());
    let end = match desk.try_run("gap_analyst", Some(&judge)).await {
        Ok(_) => format!("met: {}", desk.finding("ACC-02").status == Status::Met),
        Err(error) => error.to_string(),
    };
    let parameters = |body: &Value| {
        let names = ["max_tokens", "max_completion_tokens", "temperature", "reasoning_effort"];
        let set = names.iter().filter_map(|name| Some(format!("{name}={}", body.get(name)?)));
        let bounds = body.to_string().contains("maxLength").then(|| "bounds".into());
        set.chain(bounds).collect::<Vec<_>>().join(" ")
    };
    let sent = server.sent().into_iter().take(refusals.len() + 2);
    sent.map(|sent| parameters(&sent.body)).chain([end]).collect::<Vec<_>>().join("\n  ")
}

#[tokio::test]
async fn a_refused_cache_mark_is_left_out() {
    let openai = [("", "gpt-6"), ("_URL", "https://api.openai.com/v1")];
    let story = story(&openai, &["Unknown parameter: 'prompt_cache_options'."]).await;
    assert!(story.ends_with("met: true"), "{story}");
}

#[tokio::test]
async fn a_server_corrects_the_first_guess_once_for_the_whole_run() {
    let stories = [
        story(&[("", "openai/gpt-5-mini"), ("_REASONING_EFFORT", "Low")], &[]).await,
        story(&[], &[NO_MAX_TOKENS]).await,
        story(&[], &[NO_TEMPERATURE]).await,
        story(&[], &[NO_BOUNDS]).await,
        story(&[("", "o3")], &[NO_COMPLETION_TOKENS]).await,
        story(&[("", "o3")], &[NO_COMPLETION_TOKENS, NO_MAX_TOKENS]).await,
        story(&[], &["max_tokens is too large: 1024"]).await,
        story(&[("_REASONING_EFFORT", "max")], &["Unsupported value: 'reasoning_effort'"]).await,
        story(&[], &["This model does not support response_format, says sk-secret"]).await,
        story(&[], &["API version not supported"]).await,
    ];
    insta::assert_snapshot!(stories.join("\n"), @r#"
    max_completion_tokens=8192 reasoning_effort="low"
      max_completion_tokens=8192 reasoning_effort="low"
      met: true
    max_tokens=1024 temperature=0 bounds
      max_completion_tokens=8192
      max_completion_tokens=8192
      met: true
    max_tokens=1024 temperature=0 bounds
      max_completion_tokens=8192
      max_completion_tokens=8192
      met: true
    max_tokens=1024 temperature=0 bounds
      max_tokens=1024
      max_tokens=1024
      met: true
    max_completion_tokens=8192
      max_tokens=8192
      max_tokens=8192
      met: true
    max_completion_tokens=8192
      max_tokens=8192
      the model's server refused the parameter `max_tokens`: check ATTESTA_MODEL and ATTESTA_MODEL_PROVIDER
    max_tokens=1024 temperature=0 bounds
      the model's server refused the parameter `max_tokens`: lower ATTESTA_MODEL_CONTEXT_WINDOW
    max_tokens=1024 temperature=0 reasoning_effort="max" bounds
      the model's server refused the parameter `reasoning_effort`: change or unset ATTESTA_MODEL_REASONING_EFFORT
    max_tokens=1024 temperature=0 bounds
      the model's server refused the parameter `response_format`: choose a model that supports structured output
    max_tokens=1024 temperature=0 bounds
      the model's server refused the parameter `api-version`: correct it in ATTESTA_MODEL_URL
    "#);
}

#[tokio::test]
async fn anthropic_takes_the_effort_beside_the_format() {
    let (desk, server) =
        (company().up_to_evidence().await, Server::new(|_, _| reply(404, json!({}))));
    let judge = server.judge(&[("_PROVIDER", "anthropic"), ("_REASONING_EFFORT", "low")]);
    desk.try_run("gap_analyst", Some(&judge)).await.unwrap_err();
    assert_eq!(server.sent()[0].body["output_config"]["effort"], "low");
}

#[test]
fn the_address_takes_a_version_and_no_secret_and_the_proxys_is_never_shown() {
    let with = |more| settings(&[("", "small"), ("_URL", "http://model.test"), more]);
    for (variable, named) in [
        (("_URL", "http://model.test?api-version=1&key=hunter2"), "ATTESTA_MODEL_URL"),
        (("_PROXY", "socks5://me:hunter2@proxy.test"), "ATTESTA_MODEL_PROXY"),
        (("_REASONING_EFFORT", "hunter2"), "ATTESTA_MODEL_REASONING_EFFORT"),
    ] {
        let error = with(variable).unwrap_err().to_string();
        assert!(error.contains(named) && !error.contains("hunter2"), "{error}");
    }
    let shown = format!("{:?}", with(("_PROXY", "http://me:hunter2@proxy.test")).unwrap());
    assert!(shown.contains("proxy.test") && !shown.contains("hunter2"));
}
