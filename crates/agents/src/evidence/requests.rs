//! What to ask the client for: each thing once, by domain.

use std::collections::HashMap;

use attesta_domain::{
    artifact::{ControlEvidence, EvidenceRequest},
    natural_order,
    scope::Period,
};

use super::shows_operation;
use crate::{
    control_id::{domain_code, family},
    prose::{list, list_first, span, titled},
    session::Excerpt,
};

const CONTROLS_NAMED: usize = 8;

#[derive(PartialEq, Eq, Hash)]
enum Need<'a> {
    /// One of the catalog's own evidence items.
    Item { id: &'a str, title: &'a str, description: &'a str },
    /// Anything on a family of controls for which the catalog suggests nothing.
    Documentation { family: &'a str },
    /// Records for a domain's controls of which only the design is shown.
    Records { domain_code: &'a str },
}

fn needs_of<'a>(row: &'a ControlEvidence, catalog: &'a Excerpt) -> Vec<Need<'a>> {
    if shows_operation(&row.citations) {
        return Vec::new();
    }
    // A passage on a control's subject does not show that the catalog's item was supplied.
    let mut needs: Vec<_> = (catalog.evidence_items(&row.id))
        .map(|it| Need::Item { id: &it.id, title: &it.title, description: &it.description })
        .collect();
    if !row.citations.is_empty() {
        needs.push(Need::Records { domain_code: domain_code(&row.id) });
    } else if needs.is_empty() {
        needs.push(Need::Documentation { family: family(&row.id) });
    }
    needs
}

/// `rows` are in natural order, and the catalog has each of them.
pub fn compile(
    rows: &[ControlEvidence],
    catalog: &Excerpt,
    period: Period,
) -> Vec<EvidenceRequest> {
    let mut needs = HashMap::<Need, Vec<String>>::new();
    for row in rows {
        for need in needs_of(row, catalog) {
            needs.entry(need).or_default().push(row.id.clone());
        }
    }
    let mut requests: Vec<_> =
        needs.into_iter().map(|(need, ids)| request(need, ids, catalog, period)).collect();
    requests.sort_by(|a, b| a.domain.cmp(&b.domain).then_with(|| natural_order(&a.id, &b.id)));
    requests
}

fn request(
    need: Need,
    controls: Vec<String>,
    catalog: &Excerpt,
    period: Period,
) -> EvidenceRequest {
    let first = &catalog.controls[&controls[0]];
    let named = || controls.iter().map(|id| titled(catalog.title(id), id));
    let (id, title, description) = match need {
        Need::Item { id, title, description } => (id.into(), title.into(), description.into()),
        Need::Documentation { family } => (
            format!("DOC-{family}"),
            format!("Documentation of {}", first.title),
            format!(
                "The policy or procedure that covers {}, and a record of its use dated from {}.",
                list(named()),
                span(period)
            ),
        ),
        Need::Records { domain_code } => (
            format!("REC-{domain_code}"),
            format!("Operating records for {}", first.domain),
            format!(
                "Records dated from {}, such as logs, tickets, reviews or test results, for {}. So \
                 far the documents show only design.",
                span(period),
                list_first(CONTROLS_NAMED, named())
            ),
        ),
    };
    EvidenceRequest { id, domain: first.domain.clone(), title, description, controls }
}
