//! The control analyst shows which parts of the catalog the documents touch. It maps nothing.

use std::collections::{BTreeMap, HashMap};

use attesta_domain::{
    artifact::{ControlEvidence, Coverage, Documents, DomainCoverage},
    tools::{FindEvidence, LookUpControls},
};

use crate::{AgentError, Outcome, control_id, evidence, feedback, session::Session};

pub async fn draft(mut session: Session<'_>) -> Result<Outcome, AgentError> {
    let documents: Documents = session.read().await?;
    let catalog = session.call(LookUpControls { brief: true, ..Default::default() }).await?;
    let found = evidence::find(&mut session, FindEvidence::default()).await?.controls;

    let by_id: HashMap<&str, &ControlEvidence> = found.iter().map(|it| (&*it.id, it)).collect();
    let mut by_domain = BTreeMap::<&str, Vec<Option<&ControlEvidence>>>::new();
    for control in &catalog.controls {
        by_domain.entry(&control.domain).or_default().push(by_id.get(&*control.id).copied());
    }
    let searched = by_domain.values().flatten().flatten().count();
    let domains: Vec<_> = by_domain.iter().map(|(name, rows)| domain(name, rows)).collect();
    session.check("controls_searched", searched, catalog.controls.len()).await?;

    let untouched = domains.iter().filter(|it| it.controls.is_empty()).count();
    session.assume("A control is touched when search finds a passage on its subject.");
    session.limit("Coverage is not compliance, and is no official mapping.");
    session.limit_rows(untouched, domains.len(), "Domains that no document touches");
    feedback::account(&mut session, None);
    let confidence = evidence::certainty(&mut session, &found, &documents);
    session.stage(Coverage { domains }, confidence, evidence::CERTAINTY).await
}

fn domain(name: &str, rows: &[Option<&ControlEvidence>]) -> DomainCoverage {
    let touched = || rows.iter().flatten().filter(|row| !row.citations.is_empty());
    let mut cited = BTreeMap::<&String, usize>::new();
    for citation in touched().flat_map(|row| &row.citations) {
        *cited.entry(&citation.document).or_default() += 1;
    }
    let mut cited: Vec<_> = cited.into_iter().collect();
    cited.sort_by_key(|(_, times)| std::cmp::Reverse(*times));
    DomainCoverage {
        domain: name.into(),
        total: rows.len() as u32,
        controls: control_id::distinct(touched().map(|row| &row.id)),
        documents: cited.into_iter().map(|(document, _)| document.clone()).collect(),
    }
}
