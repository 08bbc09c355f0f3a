//! Staging a draft: gathers what each guardrail needs, and stages what passes them.

use attesta_domain::{
    artifact::{
        Artifact, ArtifactKind, Citation, Coverage, Documents, Evidence, Gaps, Mappings, Maturity,
        Poam, Report, Soa, Tally,
    },
    tools::{CreateDraft, Staged},
};
use serde_json::Value;

use super::{Call, Done, Handler};
use crate::{
    guardrails::{claims, documents, findings, mappings, plan},
    input::typed,
    refusal::Refusal,
};

impl Handler for CreateDraft {
    /// What a draft must never be is refused as such, even when it is also malformed.
    fn parse(call: &Call, input: &Value) -> Result<Self, Refusal> {
        let draft = &input["draft"];
        let kind: ArtifactKind = typed(&draft["artifact"], "draft.artifact")?;
        let caller = call.host.caller();
        claims::own_kind(kind, call.policy.contract(&caller.agent_id), caller.stage)?;
        claims::none_in_draft(input)?;
        // By kind, because an error within a tagged enum loses its path.
        let draft = match kind {
            ArtifactKind::Documents => typed::<Documents>(draft, "draft")?.into(),
            ArtifactKind::Coverage => typed::<Coverage>(draft, "draft")?.into(),
            ArtifactKind::Mappings => typed::<Mappings>(draft, "draft")?.into(),
            ArtifactKind::Soa => typed::<Soa>(draft, "draft")?.into(),
            ArtifactKind::Evidence => typed::<Evidence>(draft, "draft")?.into(),
            ArtifactKind::Gaps => typed::<Gaps>(draft, "draft")?.into(),
            ArtifactKind::Maturity => typed::<Maturity>(draft, "draft")?.into(),
            ArtifactKind::Poam => typed::<Poam>(draft, "draft")?.into(),
            ArtifactKind::Report => typed::<Report>(draft, "draft")?.into(),
        };
        Ok(Self { draft })
    }

    async fn run(mut self, call: &Call<'_>) -> Result<Done<Staged>, Refusal> {
        let host = call.host;
        match &mut self.draft {
            Artifact::Documents(body) => documents::accounted_for(body, &call.inventory().await?)?,
            Artifact::Coverage(body) => {
                let (catalog, library) = (host.catalog().await?, host.library().await?);
                documents::coverage(body, &catalog, library.documents())?;
            }
            Artifact::Mappings(body) => mappings::only_official(body, &host.frameworks().await?)?,
            Artifact::Soa(body) => {
                let (frameworks, scope) = (host.frameworks().await?, host.state().await?.scope);
                mappings::soa(body, &frameworks, &scope)?;
            }
            Artifact::Evidence(body) => {
                let (soa, library) = (call.basis().await?, host.library().await?);
                documents::evidence(body, &soa, library.documents())?;
                let controls = (body.controls.iter_mut())
                    .map(|row| (&row.id, &mut row.citations, &mut row.candidates));
                let requirements = (body.requirements.iter_mut())
                    .map(|row| (&row.id, &mut row.citations, &mut row.candidates));
                call.citer().await?.complete(placed(controls.chain(requirements))).await?;
            }
            Artifact::Gaps(body) => {
                let (soa, catalog) = (call.basis().await?, host.catalog().await?);
                findings::gaps(body, &soa, &catalog)?;
                let requirements = body.requirements.iter_mut().map(|row| &mut row.finding);
                let rows = (body.controls.iter_mut().chain(requirements))
                    .map(|row| (&row.id, &mut row.citations, &mut row.candidates));
                call.citer().await?.complete(placed(rows)).await?;
                body.roll_up(&soa);
                body.describe(&host.frameworks().await?, &call.inventory().await?);
            }
            Artifact::Maturity(body) => {
                let (gaps, catalog) = (call.basis().await?, host.catalog().await?);
                findings::maturity(body, &gaps, &catalog)?;
            }
            Artifact::Poam(body) => plan::poam(body, &call.basis().await?)?,
            Artifact::Report(body) => plan::report(body, &call.basis().await?)?,
        }
        let Tally { rows, unjudged, .. } = self.draft.tally();
        Ok(Done {
            output: Staged { rows, unjudged },
            sources: Vec::new(),
            staged: Some(self.draft),
        })
    }
}

/// A row's id, citations and candidates.
type Quoting<'a> = (&'a String, &'a mut Vec<Citation>, &'a mut Vec<Citation>);

fn placed<'a>(rows: impl Iterator<Item = Quoting<'a>>) -> Vec<(String, &'a mut Citation)> {
    let numbered = |noun: &'static str, id: &'a String, quotes: &'a mut Vec<Citation>| {
        (1..).zip(quotes).map(move |(number, it)| (format!("{noun} {number} of {id}"), it))
    };
    let both = |(id, citations, candidates): Quoting<'a>| {
        numbered("citation", id, citations).chain(numbered("candidate", id, candidates))
    };
    rows.flat_map(both).collect()
}
