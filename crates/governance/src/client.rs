//! The only HTTP client that tools and model providers get.

use std::{
    error::Error,
    net::SocketAddr,
    sync::{Arc, OnceLock},
    time::Duration,
};

use reqwest::{
    Client, Method, Proxy, Response, StatusCode,
    dns::{Addrs, Name, Resolve, Resolving},
    header::{CONTENT_TYPE, HeaderMap, HeaderValue, LOCATION},
    redirect,
};
use serde_json::Value;
use url::Url;

use crate::{Denial, network::Reach};

const MOST_REDIRECTS: usize = 5;
const LARGEST_PROVIDER_ANSWER: u64 = 16 << 20;

/// No variant holds the URL, whose path or query may be a secret.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum HttpError {
    #[error(transparent)]
    Denied(#[from] Denial),
    #[error("no complete answer within {} ms", .0.as_millis())]
    Timeout(Duration),
    #[error("the answer is larger than {0} bytes")]
    TooLarge(u64),
    #[error("more than {MOST_REDIRECTS} redirects")]
    TooManyRedirects,
    #[error("the request failed: {0}")]
    Failed(String),
}

impl From<reqwest::Error> for HttpError {
    fn from(error: reqwest::Error) -> Self {
        let error = error.without_url();
        let mut cause: &(dyn Error + 'static) = &error;
        while let Some(deeper) = cause.source() {
            cause = deeper;
        }
        let denial = cause.downcast_ref::<Denial>().cloned();
        denial.map_or_else(|| Self::Failed(cause.to_string()), Self::Denied)
    }
}

/// A whole answer, of any status.
#[derive(Clone, Debug)]
pub struct Fetched {
    /// Where the redirects ended.
    pub url: Url,
    pub status: StatusCode,
    pub headers: HeaderMap,
    pub body: Vec<u8>,
}

/// Checks the URL, the addresses that it resolves to and each redirect, and bounds time and size.
#[derive(Clone, Debug)]
pub struct GuardedClient {
    reach: Arc<Reach>,
    timeout: Duration,
    max_bytes: u64,
    /// With its own reach, since it is then the only host that is resolved and connected to.
    proxy: Option<(Proxy, Arc<Reach>)>,
    /// Built on first use, because loading the system's certificates is slow.
    http: Arc<OnceLock<Result<Client, HttpError>>>,
}

impl GuardedClient {
    pub(crate) fn new(reach: Reach, timeout: Duration, max_bytes: u64) -> Self {
        Self { reach: Arc::new(reach), timeout, max_bytes, proxy: None, http: Arc::default() }
    }

    /// Reaches only the host and port that the operator configured, which may be private.
    pub fn for_provider(base_url: &str, timeout: Duration) -> Result<Self, Denial> {
        let url = Url::parse(base_url).map_err(Denial::InvalidUrl)?;
        let reach = Reach::only("model_provider", &url);
        reach.check_url(&url)?;
        Ok(Self::new(reach, timeout, LARGEST_PROVIDER_ANSWER))
    }

    /// For a provider's client alone: a proxy resolves names out of this client's sight, which is
    /// safe only where the operator has named the one host that is asked for.
    pub fn through_proxy(self, url: &Url) -> Result<Self, HttpError> {
        let reach = Arc::new(Reach::only("model_proxy", url));
        Ok(Self { proxy: Some((Proxy::all(url.clone())?, reach)), http: Arc::default(), ..self })
    }

    pub(crate) fn check(&self, url: &Url) -> Result<(), Denial> {
        self.reach.check_url(url)
    }

    pub async fn get(&self, url: &str, headers: HeaderMap) -> Result<Fetched, HttpError> {
        self.send(url, headers, None).await
    }

    pub async fn post_json(
        &self,
        url: &str,
        mut headers: HeaderMap,
        body: &Value,
    ) -> Result<Fetched, HttpError> {
        headers.insert(CONTENT_TYPE, HeaderValue::from_static("application/json"));
        self.send(url, headers, Some(body.to_string())).await
    }

    async fn send(
        &self,
        url: &str,
        headers: HeaderMap,
        body: Option<String>,
    ) -> Result<Fetched, HttpError> {
        let url = Url::parse(url).map_err(Denial::InvalidUrl)?;
        self.reach.check_url(&url)?;
        let fetched = tokio::time::timeout(self.timeout, self.follow(url, headers, body)).await;
        fetched.unwrap_or(Err(HttpError::Timeout(self.timeout)))
    }

    /// Follows redirects here, since reqwest would carry a header such as `x-api-key` elsewhere.
    async fn follow(
        &self,
        mut url: Url,
        mut headers: HeaderMap,
        body: Option<String>,
    ) -> Result<Fetched, HttpError> {
        for _ in 0..=MOST_REDIRECTS {
            let request = match &body {
                Some(body) => self.http()?.request(Method::POST, url.clone()).body(body.clone()),
                None => self.http()?.get(url.clone()),
            };
            let response = request.headers(headers.clone()).send().await?;
            let Some(next) = redirect_target(&response) else { return self.read(response).await };
            self.reach.check_url(&next)?;
            let same_origin = next.origin() == url.origin();
            let repeats_body = same_origin && matches!(response.status().as_u16(), 307 | 308);
            if body.is_some() && !repeats_body {
                return self.read(response).await;
            }
            if !same_origin {
                headers.clear();
            }
            url = next;
        }
        Err(HttpError::TooManyRedirects)
    }

    async fn read(&self, mut response: Response) -> Result<Fetched, HttpError> {
        let within_limit = |bytes: u64| {
            (bytes <= self.max_bytes).then_some(()).ok_or(HttpError::TooLarge(self.max_bytes))
        };
        within_limit(response.content_length().unwrap_or(0))?;
        let mut body = Vec::new();
        while let Some(chunk) = response.chunk().await? {
            within_limit((body.len() + chunk.len()) as u64)?;
            body.extend_from_slice(&chunk);
        }
        let headers = std::mem::take(response.headers_mut());
        Ok(Fetched { url: response.url().clone(), status: response.status(), headers, body })
    }

    fn http(&self) -> Result<&Client, HttpError> {
        let built = self.http.get_or_init(|| {
            let builder = Client::builder()
                .user_agent(concat!("attesta/", env!("CARGO_PKG_VERSION")))
                .redirect(redirect::Policy::none())
                // A proxy would resolve the name itself, and so go round the check.
                .no_proxy();
            let (builder, reach) = match &self.proxy {
                Some((proxy, reach)) => (builder.proxy(proxy.clone()), reach),
                None => (builder, &self.reach),
            };
            Ok(builder.dns_resolver(Arc::new(CheckedResolver(reach.clone()))).build()?)
        });
        built.as_ref().map_err(Clone::clone)
    }
}

fn redirect_target(response: &Response) -> Option<Url> {
    let location = response.headers().get(LOCATION).filter(|_| response.status().is_redirection());
    response.url().join(str::from_utf8(location?.as_bytes()).ok()?).ok()
}

/// The connection uses the very addresses that were checked, so a name cannot change in between.
pub(crate) struct CheckedResolver(pub Arc<Reach>);

impl Resolve for CheckedResolver {
    fn resolve(&self, name: Name) -> Resolving {
        let reach = self.0.clone();
        Box::pin(async move {
            let found: Vec<SocketAddr> =
                tokio::net::lookup_host((name.as_str(), 0)).await?.collect();
            for socket in &found {
                reach.check_address(name.as_str(), socket.ip())?;
            }
            Ok(Box::new(found.into_iter()) as Addrs)
        })
    }
}
