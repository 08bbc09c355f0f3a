//! One row of the route table. Its handler's own types describe it, so OpenAPI cannot drift.

use std::{str::FromStr, sync::Arc};

use attesta_domain::TraceId;
use attesta_engine::{Engine, Error, Result, Session, View};
use axum::{
    extract::{RawPathParams, Request, rejection::RawPathParamsRejection},
    http::{HeaderMap, HeaderValue, Method, header, request::Parts},
    response::{IntoResponse, Response},
    routing::{MethodFilter, MethodRouter, on},
};

use super::{
    Api,
    access::Access,
    input::{Input, malformed},
    openapi::Operation,
    output::Output,
    problem::Problem,
};
use crate::edge::Transfer;

pub struct Route {
    pub method: Method,
    pub path: &'static str,
    /// The operation's id.
    pub name: &'static str,
    pub summary: &'static str,
    pub access: &'static str,
    pub describe: fn(&mut Operation),
    pub serve: Box<dyn FnOnce(Arc<Api>) -> MethodRouter>,
}

/// A request without its body, and who was admitted.
pub struct Call<Caller = Session> {
    pub api: Arc<Api>,
    pub head: Parts,
    pub trace_id: TraceId,
    pub caller: Caller,
    params: Option<RawPathParams>,
}

impl<Caller> Call<Caller> {
    pub fn engine(&self) -> &Engine {
        &self.api.site.engine
    }

    pub fn transfer(&self) -> Transfer {
        Transfer::of(&self.head.extensions)
    }

    /// What is no id names nothing, just as another tenant's id does.
    pub fn param<T: FromStr>(&self, name: &str) -> Result<T> {
        let given = self.params.iter().flatten().find(|(key, _)| *key == name);
        let parsed = given.and_then(|(_, value)| value.parse().ok());
        parsed.ok_or_else(|| Error::refused("NOT_FOUND", format!("there is no such {name}")))
    }
}

impl Call {
    /// The assessment that the path names.
    pub async fn view(&self) -> Result<View> {
        self.caller.view(self.param("assessment")?).await
    }
}

impl Route {
    pub fn new<A, I, O, Answer>(
        (method, path): (Method, &'static str),
        access: A,
        (name, summary): (&'static str, &'static str),
        handler: fn(Call<A::Caller>, I) -> Answer,
    ) -> Self
    where
        A: Access,
        I: Input,
        O: Output,
        Answer: Future<Output = Result<O>> + Send + 'static,
    {
        let filter = MethodFilter::try_from(method.clone()).expect("a standard method");
        let answer = move |api, params: Result<_, RawPathParamsRejection>, request: Request| async move {
            let (head, body) = request.into_parts();
            let trace_id = trace_id(&head.headers);
            let call = Call { api, head, trace_id, caller: (), params: params.ok() };
            let answered = async {
                // The body is not read for somebody who will be refused.
                let caller = access.admit(&call).await?;
                let Call { api, head, params, .. } = call;
                if head.uri.path_and_query().is_some_and(|it| it.as_str().contains("%00")) {
                    return Err(malformed("the URL holds a NUL character; take it out"));
                }
                let input = I::take(&head, body).await?;
                handler(Call { api, head, trace_id, caller, params }, input).await
            };
            guarded(match answered.await {
                Ok(output) => output.respond(),
                Err(error) => Problem::new(&error, trace_id).into_response(),
            })
        };
        let serve = move |api: Arc<Api>| {
            on(filter, move |params, request| answer(api.clone(), params, request))
        };
        let describe = |operation: &mut Operation| {
            I::describe(operation);
            O::describe(operation);
        };
        Self {
            method,
            path,
            name,
            summary,
            access: access.name(),
            describe,
            serve: Box::new(serve),
        }
    }
}

pub fn trace_id(headers: &HeaderMap) -> TraceId {
    let sent = headers.get("traceparent").and_then(|value| value.to_str().ok());
    sent.and_then(TraceId::from_traceparent).unwrap_or_else(|| TraceId(rand::random()))
}

/// Answers hold tokens and clients' text, which no cache should keep and no browser should run.
fn guarded(mut response: Response) -> Response {
    let headers = response.headers_mut();
    headers.insert(header::CACHE_CONTROL, HeaderValue::from_static("no-store"));
    headers.insert(header::X_CONTENT_TYPE_OPTIONS, HeaderValue::from_static("nosniff"));
    response
}
