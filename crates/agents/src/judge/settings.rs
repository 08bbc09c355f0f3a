//! Which language model to use. With none configured, no text goes to any.

use std::{fmt, num::NonZero, str::FromStr};

use serde::Deserialize;
use url::Url;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize, strum::EnumString)]
#[serde(rename_all = "kebab-case")]
#[strum(serialize_all = "kebab-case", ascii_case_insensitive)]
pub enum Provider {
    /// OpenAI, Ollama, llama.cpp or vLLM.
    #[default]
    OpenaiCompatible,
    Anthropic,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ModelSettings {
    #[serde(default)]
    pub provider: Provider,
    pub base_url: BaseUrl,
    pub model: String,
    /// Never read from a file: see [`ApiKey::from_env`].
    #[serde(skip)]
    pub api_key: Option<ApiKey>,
    /// In tokens, for a question and its answer together.
    pub context_window: Option<NonZero<u64>>,
    /// Input and output tokens for one assessment.
    #[serde(default = "default_budget")]
    pub token_budget: u64,
    pub concurrency: Option<NonZero<usize>>,
}

fn default_budget() -> u64 {
    2_000_000
}

#[derive(Clone)]
pub struct ApiKey(pub(super) String);

impl ApiKey {
    pub fn from_env() -> Option<Self> {
        variable(API_KEY).map(Self)
    }
}

impl fmt::Debug for ApiKey {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("***REDACTED***")
    }
}

/// An HTTP address with no room for a secret, so that it is safe to show.
#[derive(Clone, Debug, Deserialize)]
#[serde(try_from = "String")]
pub struct BaseUrl(Url);

const A_URL: &str = "an http or https address with no password or query, such as \
                     http://localhost:11434/v1";

impl FromStr for BaseUrl {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let plain = |url: &Url| {
            matches!(url.scheme(), "http" | "https")
                && url.username().is_empty()
                && url.password().is_none()
                && url.query().is_none()
        };
        Url::parse(text).ok().filter(plain).map(Self).ok_or(A_URL)
    }
}

impl TryFrom<String> for BaseUrl {
    type Error = &'static str;

    fn try_from(text: String) -> Result<Self, Self::Error> {
        text.parse()
    }
}

/// Names the variable and never its value, which may be a key set in the wrong place.
#[derive(Debug, PartialEq, Eq, thiserror::Error)]
#[error("set {variable} to {expected}")]
pub struct SettingsError {
    variable: &'static str,
    expected: &'static str,
}

const API_KEY: &str = "ATTESTA_MODEL_API_KEY";

fn variable(name: &str) -> Option<String> {
    let value = std::env::var(name).ok()?;
    Some(value.trim().to_owned()).filter(|value| !value.is_empty())
}

struct Variables<F>(F);

impl<F: Fn(&str) -> Option<String>> Variables<F> {
    fn parse<T: FromStr>(
        &self,
        variable: &'static str,
        expected: &'static str,
    ) -> Result<Option<T>, SettingsError> {
        let parsed = self.0(variable).map(|value| value.parse()).transpose();
        parsed.map_err(|_| SettingsError { variable, expected })
    }
}

impl ModelSettings {
    /// `None` when no model is configured.
    pub fn from_env() -> Result<Option<Self>, SettingsError> {
        Self::from_variables(variable)
    }

    pub(crate) fn from_variables(
        get: impl Fn(&str) -> Option<String>,
    ) -> Result<Option<Self>, SettingsError> {
        const MODEL: &str = "ATTESTA_MODEL";
        const URL: &str = "ATTESTA_MODEL_URL";
        const A_NUMBER: &str = "a whole number above 0, in digits only";
        let Some(model) = get(MODEL) else {
            let unnamed = SettingsError { variable: MODEL, expected: "the model's name" };
            return if get(URL).is_some() { Err(unnamed) } else { Ok(None) };
        };
        let variables = Variables(&get);
        let provider =
            variables.parse("ATTESTA_MODEL_PROVIDER", "openai-compatible or anthropic")?;
        // Many servers speak OpenAI's protocol, and documents must not go to one by default.
        let usual = (provider == Some(Provider::Anthropic)).then_some("https://api.anthropic.com");
        let base_url = variables.parse(URL, A_URL)?.or_else(|| usual?.parse().ok());
        let budget = variables.parse("ATTESTA_MODEL_TOKEN_BUDGET", A_NUMBER)?;
        Ok(Some(Self {
            provider: provider.unwrap_or_default(),
            base_url: base_url.ok_or(SettingsError { variable: URL, expected: A_URL })?,
            model,
            api_key: get(API_KEY).map(ApiKey),
            context_window: variables.parse("ATTESTA_MODEL_CONTEXT_WINDOW", A_NUMBER)?,
            token_budget: budget.map_or_else(default_budget, NonZero::get),
            concurrency: variables.parse("ATTESTA_MODEL_CONCURRENCY", A_NUMBER)?,
        }))
    }

    /// The one address to which requests go, whether or not the base ends in `/v1`.
    pub fn endpoint(&self) -> Url {
        let mut url = self.base_url.0.clone();
        let base = url.path().trim_end_matches('/');
        let path = match self.provider {
            Provider::Anthropic => format!("{}/v1/messages", base.trim_end_matches("/v1")),
            Provider::OpenaiCompatible if base.is_empty() => "/v1/chat/completions".into(),
            Provider::OpenaiCompatible => {
                format!("{}/chat/completions", base.trim_end_matches("/chat/completions"))
            }
        };
        url.set_path(&path);
        url
    }

    pub(super) fn is_openai_itself(&self) -> bool {
        let host = self.base_url.0.host_str().unwrap_or_default();
        host.ends_with(".openai.com") || host.ends_with(".openai.azure.com")
    }

    fn is_hosted(&self) -> bool {
        self.provider == Provider::Anthropic || self.is_openai_itself()
    }

    /// Ollama cuts a prompt to its window without a word, and that is often 4,096 tokens.
    pub(super) fn window(&self) -> u64 {
        self.context_window.map_or(if self.is_hosted() { 32_768 } else { 4_096 }, NonZero::get)
    }

    /// A reasoning model's thinking counts against this too.
    pub(super) fn answer_tokens(&self) -> u64 {
        (self.window() / 4).min(8_192)
    }

    /// A local server queues what it cannot take, and a queued request may time out.
    pub(super) fn parallel_requests(&self) -> usize {
        self.concurrency.map_or(if self.is_hosted() { 4 } else { 1 }, NonZero::get)
    }
}
