//! Which language model to use. With none configured, no text goes to any.

use std::{collections::BTreeSet, fmt, num::NonZero, str::FromStr};

use serde::Deserialize;
use url::Url;

use super::dialect::Dialect;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize, strum::EnumString)]
#[serde(rename_all = "kebab-case")]
#[strum(serialize_all = "kebab-case", ascii_case_insensitive)]
pub enum Provider {
    /// OpenAI, Azure, a gateway, Ollama, llama.cpp or vLLM.
    #[default]
    OpenaiCompatible,
    Anthropic,
}

/// No model takes them all.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, strum::Display, strum::EnumString)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase", ascii_case_insensitive)]
pub enum Effort {
    None,
    Minimal,
    Low,
    Medium,
    High,
    Xhigh,
    Max,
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
    pub reasoning_effort: Option<Effort>,
    /// Never read from a file, since it may hold a password.
    #[serde(skip)]
    pub proxy: Option<Proxy>,
    /// The only rows of a gap analysis to ask about, so that an evaluation pays for no others.
    #[serde(skip)]
    pub only_rows: Option<BTreeSet<String>>,
}

fn default_budget() -> u64 {
    6_000_000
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

#[derive(Clone)]
pub struct Proxy(pub Url);

impl fmt::Debug for Proxy {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0.origin().ascii_serialization())
    }
}

impl FromStr for Proxy {
    type Err = ();

    fn from_str(text: &str) -> Result<Self, ()> {
        Url::parse(text).ok().filter(is_http).map(Self).ok_or(())
    }
}

fn is_http(url: &Url) -> bool {
    matches!(url.scheme(), "http" | "https")
}

/// An HTTP address with no room for a secret, so that it is safe to show.
#[derive(Clone, Debug, Deserialize)]
#[serde(try_from = "String")]
pub struct BaseUrl(Url);

const A_URL: &str = "an http or https address with no password, and no query but \
                     `api-version`, such as http://localhost:11434/v1";

impl FromStr for BaseUrl {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let plain = |url: &Url| {
            is_http(url)
                && url.username().is_empty()
                && url.password().is_none()
                && url.query_pairs().all(|(name, _)| name == "api-version")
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
        const AN_EFFORT: &str = "none, minimal, low, medium, high, xhigh or max";
        const A_PROXY: &str = "an http or https address, such as http://proxy.example.com:3128";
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
            reasoning_effort: variables.parse("ATTESTA_MODEL_REASONING_EFFORT", AN_EFFORT)?,
            proxy: variables.parse("ATTESTA_MODEL_PROXY", A_PROXY)?,
            only_rows: None,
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

    fn host_ends_with(&self, suffix: &str) -> bool {
        self.base_url.0.host_str().is_some_and(|host| host.ends_with(suffix))
    }

    pub(super) fn is_azure(&self) -> bool {
        self.host_ends_with(".azure.com") || self.base_url.0.query_pairs().next().is_some()
    }

    /// As `o3-mini`, `gpt-5` or a gateway's `openai/gpt-5.1`, but not Azure's `gpt-35-turbo`.
    fn names_a_reasoning_model(&self) -> bool {
        let name = self.model.rsplit('/').next().unwrap_or_default().to_lowercase();
        matches!(
            name.as_bytes(),
            [b'o', b'1'..=b'9', ..] | [b'g', b'p', b't', b'-', b'5'..=b'9', ..]
        )
    }

    /// From GPT-5.6 on, OpenAI caches a prefix only at a mark, and otherwise charges extra for
    /// storing each whole request.
    fn needs_a_cache_mark(&self) -> bool {
        let name = self.model.to_lowercase();
        let version = name.strip_prefix("gpt-").and_then(|rest| rest.split('-').next());
        let mut numbers = version.unwrap_or_default().split('.').map(|it| it.parse().unwrap_or(0));
        let version = [numbers.next().unwrap_or(0_u32), numbers.next().unwrap_or(0)];
        self.host_ends_with(".openai.com") && version >= [5, 6]
    }

    /// The first guess, which the server may correct.
    pub(super) fn dialect(&self) -> Dialect {
        let is_openai =
            [".openai.com", ".openai.azure.com"].iter().any(|it| self.host_ends_with(it));
        match self.provider {
            Provider::Anthropic => Dialect::Plain,
            _ if self.needs_a_cache_mark() => Dialect::Marked,
            _ if is_openai || self.names_a_reasoning_model() => Dialect::Reasoning,
            _ => Dialect::Local,
        }
    }

    /// Ollama cuts a prompt to its window without a word, and that is often 4,096 tokens.
    pub(super) fn window(&self, dialect: Dialect) -> u64 {
        let is_hosted = dialect == Dialect::Reasoning || self.dialect() != Dialect::Local;
        self.context_window.map_or(if is_hosted { 32_768 } else { 4_096 }, NonZero::get)
    }

    /// A reasoning model's thinking counts against this too, so more effort may take more.
    pub(super) fn answer_tokens(&self, dialect: Dialect) -> u64 {
        let thinks_long =
            matches!(self.reasoning_effort, Some(Effort::High | Effort::Xhigh | Effort::Max));
        (self.window(dialect) / 4).min(if thinks_long { 32_768 } else { 8_192 })
    }

    /// A local server queues what it cannot take, and a queued request may time out.
    pub(super) fn parallel_requests(&self) -> usize {
        self.concurrency.map_or(if self.dialect() == Dialect::Local { 1 } else { 4 }, NonZero::get)
    }
}
