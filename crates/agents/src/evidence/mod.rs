//! The evidence analyst ranks and quotes. It judges nothing, and finding nothing is no failure.

mod requests;
pub mod second_look;
mod topics;

use attesta_domain::{
    artifact::{
        Citation, ControlEvidence, DocumentStatus, Documents, Evidence, RequirementId, Soa,
    },
    natural_order,
    tools::{FindEvidence, Found, ListDocuments},
};

use crate::{
    AgentError, Outcome, documents, feedback,
    prose::span,
    session::{Detail, Session},
    soa,
};

pub const CERTAINTY: &str = "the search's mean certainty that evidence is present or absent, times \
                             the share of files that were readable";

pub async fn draft(mut session: Session<'_>) -> Result<Outcome, AgentError> {
    let soa: Soa = session.read().await?;
    let documents: Documents = session.read().await?;
    let ids = soa::applicable_controls(&soa);
    let catalog = session.look_up(&ids, Detail::Brief).await?;
    let requirements = soa::applicable(&soa)
        .map(|row| RequirementId { framework: row.framework.clone(), id: row.id.clone() })
        .collect();
    let Found { mut controls, requirements, .. } =
        find(&mut session, FindEvidence { controls: ids.clone(), requirements, candidates: None })
            .await?;
    // Asking for no control gives every control.
    controls.retain(|row| catalog.controls.contains_key(&row.id));
    controls.sort_by(|left, right| natural_order(&left.id, &right.id));
    let remarks = second_look::remarks(&session, &soa);
    let done = second_look::search(&mut session, &remarks, &mut controls).await?;

    let total = ids.len();
    let cited = controls.iter().filter(|row| !row.citations.is_empty()).count();
    let operating = controls.iter().filter(|row| shows_operation(&row.citations)).count();
    session.check("controls_searched", controls.len(), total).await?;
    session.check("controls_with_passages", cited, total).await?;
    session.check("controls_with_operating_records", operating, total).await?;

    let period = session.state.period;
    session.assume(format!("Only a record dated from {} shows operation.", span(period)));
    session.limit("Passages are candidates: one may be on a control's subject and not satisfy it.");
    session.limit_rows(total - cited, total, "Controls with no passage, which is not a failure");
    session.limit_rows(cited - operating, total, "Controls whose passages show only design");
    feedback::account(&mut session, done);
    let confidence = certainty(&mut session, &controls, &documents);
    let (guides, files) =
        (session.guides().await?, session.call_if_granted(ListDocuments {}).await?);
    let files = files.map(|it| it.documents);
    let known =
        requests::Known { catalog: &catalog, guides: &guides, files: files.as_deref(), period };
    let unreadable = documents::with_status(&documents, DocumentStatus::Unreadable);
    let evidence = Evidence {
        requests: requests::compile(&soa, &controls, &known),
        unreadable: unreadable.map(|row| row.name.clone()).collect(),
        controls,
        requirements,
    };
    session.stage(evidence, confidence, CERTAINTY).await
}

/// Searches, and carries what the search says of itself into the run's notes.
pub async fn find(session: &mut Session<'_>, request: FindEvidence) -> Result<Found, AgentError> {
    let found = session.call(request).await?;
    session.used_model(found.model.clone(), 0, 0);
    for limitation in &found.limitations {
        session.limit(limitation);
    }
    Ok(found)
}

/// The measure that [`CERTAINTY`] describes.
pub fn certainty(session: &mut Session, rows: &[ControlEvidence], documents: &Documents) -> f64 {
    let of_row = |row: &ControlEvidence| {
        let present = row.confidence.value();
        if row.citations.is_empty() { 1.0 - present } else { present }
    };
    let mean = rows.iter().map(of_row).sum::<f64>() / rows.len().max(1) as f64;
    mean * documents::note_unreadable(session, documents)
}

pub fn shows_operation(citations: &[Citation]) -> bool {
    citations.iter().any(Citation::shows_operation)
}
