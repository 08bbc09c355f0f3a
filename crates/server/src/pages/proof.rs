//! What lets an auditor check the record without trusting the server: seals, receipts and bundles.

use attesta_engine::{Error, audit::Trust};
use axum::{body::Body, extract::Query};
use serde::Deserialize;
use serde_json::json;

use super::{
    bodies,
    deliverables::attachment,
    failure::{Answer, Failure},
    visitor::{InAssessment, Named, Opened, Visitor},
};
use crate::edge::MIB;

pub(super) async fn page(opened: Opened) -> Answer {
    let seals = opened.visitor.session.seals(opened.view.id).await?;
    opened.page("proof", json!({ "seals": seals, "erasures": opened.view.erased().await? })).await
}

#[derive(Deserialize)]
struct Held {
    key: Option<String>,
    receipt: Option<String>,
}

/// It opens no view, since a damaged history may have none.
pub(super) async fn verify(
    visitor: Visitor,
    Named(InAssessment { assessment }): Named<InAssessment>,
    body: Body,
) -> Answer {
    let Held { key, receipt } =
        bodies::parse(visitor.transfer.receive_json(body, MIB).await?).await?;
    let mut trust = Trust::default();
    key.map_or(Ok(()), |key| trust.add_keys(&key)).map_err(Error::from)?;
    receipt.map_or(Ok(()), |receipt| trust.set_receipt(&receipt)).map_err(Error::from)?;
    visitor.transfer.take_turn_to_verify(&visitor.session, assessment).await?;
    visitor.page("verified", json!({ "found": visitor.session.verify(assessment, &trust).await? }))
}

#[derive(Deserialize)]
pub(super) struct Sealed {
    event: u64,
}

pub(super) async fn receipt(
    Opened { visitor, view }: Opened,
    Query(Sealed { event }): Query<Sealed>,
) -> Answer {
    let seals = visitor.session.seals(view.id).await?;
    let seal = seals.iter().find(|seal| seal.head.sequence == event);
    let json = serde_json::to_vec_pretty(seal.ok_or(Failure::not_found("seal"))?);
    Ok(attachment(&format!("receipt-{event}.json"), json.map_err(Failure::internal)?))
}

pub(super) async fn bundle(Opened { visitor, view }: Opened) -> Answer {
    Ok(attachment("bundle.zip", visitor.transfer.bundle(&visitor.session, view.id).await?))
}
