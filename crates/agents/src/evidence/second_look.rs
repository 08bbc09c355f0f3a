//! After a rejection: searches again, in the reviewer's words, for the rows that they name.

use std::collections::BTreeSet;

use attesta_domain::{
    artifact::{Citation, ControlEvidence, Soa},
    tools::Search,
};

use crate::{
    AgentError,
    feedback::{self, Remark},
    prose::{count, the},
    session::Session,
    soa,
};

const PASSAGES_PER_REMARK: u32 = 3;

/// A remark that names a requirement also names its controls.
pub fn remarks(session: &Session, soa: &Soa) -> Vec<Remark> {
    let controls = soa::applicable_controls(soa);
    let ids = soa::applicable(soa).map(|row| &row.id).chain(&controls);
    let mut remarks = feedback::remarks(&session.state.feedback, ids);
    for remark in &mut remarks {
        let named: Vec<_> = soa::applicable(soa).filter(|it| remark.ids.contains(&it.id)).collect();
        remark.ids.extend(named.into_iter().flat_map(|row| row.all_controls().cloned()));
    }
    remarks
}

/// Adds what it finds to `rows`, and says in a sentence what it did.
pub async fn search(
    session: &mut Session<'_>,
    remarks: &[Remark],
    rows: &mut [ControlEvidence],
) -> Result<Option<String>, AgentError> {
    let (mut searched, mut added) = (BTreeSet::new(), 0_usize);
    for remark in remarks.iter().filter(|remark| !remark.ids.is_empty()) {
        let query = remark.query();
        if query.is_empty() {
            continue;
        }
        let hits = session.call(Search { query, limit: Some(PASSAGES_PER_REMARK) }).await?;
        for row in rows.iter_mut().filter(|row| remark.ids.contains(&row.id)) {
            searched.insert(row.id.clone());
            for hit in &hits.citations {
                if !row.citations.iter().any(|cited| covers(cited, hit)) {
                    row.citations.push(hit.clone());
                    added += 1;
                }
            }
        }
    }
    Ok((!searched.is_empty()).then(|| {
        let (controls, passages) = (the(searched.len(), "control"), count(added, "passage"));
        format!("A search in their words, for {controls} concerned, added {passages}.")
    }))
}

/// Whether `part` is the same passage as `whole`, or lies within it.
pub fn covers(whole: &Citation, part: &Citation) -> bool {
    whole.document == part.document && whole.quote.contains(&part.quote)
}
