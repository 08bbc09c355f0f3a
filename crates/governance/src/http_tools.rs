//! `http_tools.yml`: the tools that operators declare as HTTP endpoints.

use std::collections::BTreeMap;

use attesta_domain::{
    ToolCallId,
    tools::{Risk, is_built_in},
};
use boon::{Compiler, SchemaIndex, Schemas, SchemeUrlLoader};
use reqwest::header::{HeaderMap, HeaderName, HeaderValue};
use serde::Deserialize;
use serde_json::{Map, Value};
use url::Url;

use crate::{
    DOCUMENT_FETCH, Fetched, GuardedClient, HttpError, MASK,
    bundle::{File, PolicyError},
    is_plain_id,
    yaml::{Entries, OrEmpty},
};

pub struct HttpTool {
    pub name: String,
    pub description: String,
    pub risk: Risk,
    /// Never empty.
    pub actions: Vec<HttpAction>,
}

pub struct HttpAction {
    pub name: String,
    /// Of the action's own fields, without the context.
    pub schema: Map<String, Value>,
    pub url: Url,
    method: Method,
    /// Each header, and the environment variable that holds its value.
    headers: Vec<(HeaderName, String)>,
    validator: (Schemas, SchemaIndex),
    client: GuardedClient,
}

/// A call that has passed every check that can be made before it leaves.
pub struct HttpRequest<'a> {
    action: &'a HttpAction,
    headers: HeaderMap,
    credentials: Vec<String>,
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct Written {
    tools: OrEmpty<Entries<WrittenTool>>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct WrittenTool {
    description: String,
    risk: Risk,
    actions: Entries<WrittenAction>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct WrittenAction {
    #[serde(default)]
    method: Method,
    url: String,
    #[serde(default)]
    headers_from_env: BTreeMap<String, String>,
    schema: Map<String, Value>,
}

#[derive(Clone, Copy, Default, Deserialize)]
#[serde(rename_all = "UPPERCASE")]
enum Method {
    #[serde(alias = "get")]
    Get,
    #[default]
    #[serde(alias = "post")]
    Post,
}

pub(crate) fn load(
    file: &File,
    client_of: impl Fn(&str) -> GuardedClient,
) -> Result<Vec<HttpTool>, PolicyError> {
    let mut tools = Vec::new();
    for (name, WrittenTool { description, risk, actions }) in file.parse::<Written>()?.tools.0.0 {
        if is_built_in(&name.value) || name.value == DOCUMENT_FETCH {
            return Err(file.error_at(&name, "a built-in tool has this name; choose another"));
        }
        let names = actions.0.iter().map(|(name, _)| name).chain([&name]);
        if let Some(odd) = names.into_iter().find(|name| !is_plain_id(&name.value)) {
            return Err(file.error_at(odd, "a name is up to 64 letters, digits or `_-.:`"));
        }
        if actions.0.is_empty() {
            return Err(file.error_at(&name, "a tool needs at least one action"));
        }
        let client = client_of(&name.value);
        let actions = actions.0.into_iter().map(|(name, written)| {
            HttpAction::new(&name.value, written, client.clone())
                .map_err(|message| file.error_at(&name, message))
        });
        let actions = actions.collect::<Result<_, _>>()?;
        tools.push(HttpTool { name: name.value, description, risk, actions });
    }
    Ok(tools)
}

impl HttpAction {
    pub fn is_get(&self) -> bool {
        matches!(self.method, Method::Get)
    }

    fn new(name: &str, written: WrittenAction, client: GuardedClient) -> Result<Self, String> {
        let WrittenAction { method, url, headers_from_env, schema } = written;
        let url = Url::parse(&url).map_err(|error| format!("`url` is not valid: {error}"))?;
        let headers = headers_from_env.into_iter().map(|(header, variable)| {
            let name = header.parse().map_err(|_| format!("`{header}` is no header's name"))?;
            Ok((name, variable))
        });
        let headers = headers.collect::<Result<_, String>>()?;
        let validator = compile(&schema)?;
        Ok(Self { name: name.into(), schema, url, method, headers, validator, client })
    }

    /// Says what is wrong with the action's own fields, if anything.
    pub fn validate(&self, fields: &Value) -> Result<(), String> {
        // The endpoint would see the parameter twice, and might prefer the agent's.
        if let Some((fixed, _)) =
            self.url.query_pairs().find(|(key, _)| fields.get(&**key).is_some())
        {
            return Err(format!("`{fixed}` is fixed by the tool's URL"));
        }
        let (schemas, index) = &self.validator;
        schemas.validate(fields, *index).map_err(|error| {
            error.causes.iter().take(5).map(ToString::to_string).collect::<Vec<_>>().join("; ")
        })
    }

    pub fn request(&self) -> Result<HttpRequest<'_>, HttpError> {
        self.client.check(&self.url)?;
        let mut headers = HeaderMap::new();
        let mut credentials = Vec::new();
        for (name, variable) in &self.headers {
            let unusable = || HttpError::Failed(format!("set the variable {variable} for {name}"));
            let text = std::env::var(variable).map_err(|_| unusable())?;
            let mut value = HeaderValue::from_str(text.trim()).map_err(|_| unusable())?;
            value.set_sensitive(true);
            headers.insert(name, value);
            credentials.extend(text.split_whitespace().last().map(str::to_owned));
        }
        Ok(HttpRequest { action: self, headers, credentials })
    }

    fn with_query(&self, input: &Value) -> Url {
        let mut url = self.url.clone();
        for (name, value) in input.as_object().into_iter().flatten() {
            let values = value.as_array().map_or(std::slice::from_ref(value), Vec::as_slice);
            for value in values.iter().filter(|value| !value.is_null()) {
                let text = value.as_str().map_or_else(|| value.to_string(), str::to_owned);
                url.query_pairs_mut().append_pair(name, &text);
            }
        }
        url
    }
}

impl HttpRequest<'_> {
    /// Sends `input` as a POST's JSON body, or as a GET's query.
    pub async fn send(self, input: &Value, key: ToolCallId) -> Result<Fetched, HttpError> {
        let Self { action, mut headers, credentials } = self;
        headers.insert("idempotency-key", key.to_string().parse().expect("a UUID fits a header"));
        let mut fetched = match action.method {
            Method::Get => action.client.get(action.with_query(input).as_str(), headers).await?,
            Method::Post => action.client.post_json(action.url.as_str(), headers, input).await?,
        };
        // An endpoint that echoes its request must not hand the operator's key to an agent.
        for credential in credentials.iter().filter(|credential| credential.len() >= 8) {
            fetched.body = String::from_utf8_lossy(&fetched.body).replace(credential, MASK).into();
        }
        Ok(fetched)
    }
}

fn compile(schema: &Map<String, Value>) -> Result<(Schemas, SchemaIndex), String> {
    let invalid = |error| format!("`schema` is not valid: {error:#}");
    const LOCATION: &str = "attesta:///schema";
    let mut compiler = Compiler::new();
    // With no loader registered, a `$ref` reaches neither a file nor a host.
    compiler.use_loader(Box::new(SchemeUrlLoader::new()));
    compiler.enable_format_assertions();
    compiler.add_resource(LOCATION, schema.clone().into()).map_err(invalid)?;
    let mut schemas = Schemas::new();
    let index = compiler.compile(LOCATION, &mut schemas).map_err(invalid)?;
    Ok((schemas, index))
}
