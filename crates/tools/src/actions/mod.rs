//! What each action does, once the gateway has let its call through.

mod assessment;
pub(crate) mod batches;
mod catalog;
mod draft;
pub(crate) mod http;
mod knowledge;
pub(crate) mod text;

use std::{pin::Pin, sync::Arc};

use attesta_domain::{
    Source,
    artifact::{Artifact, ArtifactKind, Body},
    catalog::Framework,
    tools::Request,
};
use attesta_governance::Policy;
use serde_json::Value;

use crate::{Host, citations::Citer, input, meter::Slot, refusal::Refusal};

pub(crate) struct Call<'a> {
    pub host: &'a dyn Host,
    pub policy: &'a Policy,
    pub framework: Option<String>,
    pub slot: Arc<Slot>,
}

pub(crate) struct Done<T> {
    pub output: T,
    pub sources: Vec<Source>,
    pub staged: Option<Artifact>,
}

impl<T> Done<T> {
    fn new(output: T, sources: impl IntoIterator<Item = Source>) -> Self {
        Self { output, sources: sources.into_iter().collect(), staged: None }
    }
}

pub(crate) trait Handler: Request + 'static {
    fn parse(_: &Call, input: &Value) -> Result<Self, Refusal> {
        input::typed(input, "")
    }

    fn run(self, call: &Call) -> impl Future<Output = Result<Done<Self::Output>, Refusal>> + Send;
}

pub(crate) type Running<'a> =
    Pin<Box<dyn Future<Output = Result<Done<Value>, Refusal>> + Send + 'a>>;

pub(crate) fn run<'a, R: Handler>(call: &'a Call<'a>, input: &'a Value) -> Running<'a> {
    Box::pin(async move {
        let request = R::parse(call, input)?;
        input::no_unknown_field(input, &request)?;
        let Done { output, sources, staged } = request.run(call).await?;
        let output = serde_json::to_value(output).expect("outputs have string keys");
        Ok(Done { output, sources, staged })
    })
}

impl Call<'_> {
    pub async fn require_chosen_framework(&self) -> Result<(), Refusal> {
        let Some(id) = &self.framework else { return Ok(()) };
        let chosen = self.host.frameworks().await?;
        if chosen.iter().any(|framework| framework.id == *id) {
            return Ok(());
        }
        let ids: Vec<_> = chosen.iter().map(|framework| &framework.id).collect();
        let reason = "`framework_id` is not one of the assessment's frameworks";
        Err(Refusal::invalid(reason).about(format_args!("use null or one of {ids:?}")))
    }

    fn concerns(&self, framework: &Framework) -> bool {
        self.framework.as_ref().is_none_or(|id| *id == framework.id)
    }

    async fn citer(&self) -> Result<Citer, Refusal> {
        let draft = self.host.draft(ArtifactKind::Documents, None).await?;
        let (library, period) = (self.host.library().await?, self.host.state().await?.period);
        let documents = match draft.as_deref().map(|draft| &draft.body) {
            Some(Artifact::Documents(documents)) => Some(documents),
            _ => None,
        };
        Ok(Citer::new(library, documents, period))
    }

    /// The current version of an artifact on which a draft rests.
    async fn basis<T: Body>(&self) -> Result<T, Refusal> {
        let draft = self.host.draft(T::KIND, None).await?;
        let body = draft.and_then(|draft| T::take(Arc::unwrap_or_clone(draft).body));
        body.ok_or_else(|| Refusal::invalid(format!("The assessment has no `{}` yet", T::KIND)))
    }
}
