//! What to ask the client for: one request for each subject on which something is missing.

use std::{
    cmp::Reverse,
    collections::{BTreeMap, HashMap},
};

use attesta_domain::{
    artifact::{
        ControlEvidence, Documented, EvidenceRequest, REQUIRED_INFORMATION, Required, Soa, SoaRow,
        is_management_clause,
    },
    catalog::Guide,
    natural_order,
    scope::Period,
    tools::Reading,
};

use super::{shows_operation, topics};
use crate::{
    control_id,
    guides::Guides,
    prose::{list_first, lowered, sentence, span, titled},
    session::Excerpt,
    soa,
};

/// A client answers a short list, and puts a long one aside.
const MOST_REQUESTS: usize = 40;
const ASKED_IN_FULL: usize = 3;
const NAMED: usize = 5;

pub struct Known<'a> {
    pub catalog: &'a Excerpt,
    pub guides: &'a Guides,
    /// Nothing, where the agent may not list them.
    pub files: Option<&'a [Reading]>,
    pub period: Period,
}

/// The most pressing comes first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Lack {
    /// By its place in [`REQUIRED_INFORMATION`].
    Required(usize),
    Everything,
    Records,
}

struct Need<'a> {
    lack: Lack,
    weight: u8,
    is_clause: bool,
    id: &'a str,
    title: &'a str,
    guide: Option<&'a Guide>,
    /// The file that is only a stub of what is required.
    stub: Option<String>,
    controls: Vec<&'a String>,
}

pub fn compile(soa: &Soa, rows: &[ControlEvidence], known: &Known) -> Vec<EvidenceRequest> {
    let rows: HashMap<_, _> = rows.iter().map(|row| (&row.id, row)).collect();
    let mut subjects = BTreeMap::<(String, String), Vec<Need>>::new();
    let mut unguided = Vec::new();
    for row in soa::applicable(soa) {
        let guide = known.guides.get(&row.framework, &row.id);
        match guide.and_then(|it| Some((it, topics::title(&it.topic)?))) {
            Some((guide, title)) => {
                (subjects.entry((guide.topic.clone(), title.into())).or_default())
                    .extend(need_of(row, guide, &rows, known))
            }
            None => {
                unguided.extend(row.all_controls().map(|id| (id, guide.filter(|_| row.is_control))))
            }
        }
    }
    // With no word on its requirement, a control is asked about under its domain.
    for (id, guide) in BTreeMap::from_iter(unguided) {
        let Some(control) = known.catalog.controls.get(id) else { continue };
        let (weight, title, controls) = (control.weight, &*control.title, vec![id]);
        let need = lack_of(rows.get(id).copied().into_iter(), known).map(|lack| Need {
            lack,
            weight,
            id,
            title,
            guide,
            stub: None,
            is_clause: false,
            controls,
        });
        let words =
            control.domain.split(|it: char| !it.is_alphanumeric()).filter(|it| !it.is_empty());
        let key = format!("on-{}", words.collect::<Vec<_>>().join("-").to_lowercase());
        subjects.entry((key, control.domain.clone())).or_default().extend(need);
    }
    let mut subjects: Vec<_> =
        subjects.into_iter().filter(|(_, needs)| !needs.is_empty()).collect();
    let urgency = |need: &Need| (need.lack, Reverse(need.weight));
    subjects.iter_mut().for_each(|(_, needs)| needs.sort_by_key(urgency));
    subjects.sort_by_key(|(_, needs)| urgency(&needs[0]));
    if subjects.len() > MOST_REQUESTS {
        let rest = subjects.split_off(MOST_REQUESTS - 1).into_iter().flat_map(|(_, needs)| needs);
        subjects.push((("other".into(), "Other subjects".into()), rest.collect()));
    }
    let request = |((key, title), needs): ((String, String), Vec<Need>)| {
        let controls =
            control_id::distinct(needs.iter().flat_map(|it| it.controls.iter().copied()));
        let domain = controls.first().and_then(|id| known.catalog.controls.get(id));
        let group = needs[0].guide.map(|it| &it.group).filter(|it| !it.is_empty());
        let domain = group.or(domain.map(|it| &it.domain)).unwrap_or(&title).clone();
        let mut named: Vec<_> = needs.iter().map(|it| (it.id, it.title)).collect();
        named.sort_by(|left, right| natural_order(left.0, right.0));
        named.dedup();
        let subjects = named.into_iter().map(|(id, title)| titled(title, id)).collect();
        let description = wording(&needs, known.period);
        EvidenceRequest { id: format!("REQ-{key}"), domain, title, description, controls, subjects }
    };
    subjects.into_iter().map(request).collect()
}

fn need_of<'a>(
    row: &'a SoaRow,
    guide: &'a Guide,
    found: &HashMap<&String, &ControlEvidence>,
    known: &Known,
) -> Option<Need<'a>> {
    let place = REQUIRED_INFORMATION.iter().position(|(clause, _)| *clause == row.id);
    let required = known.files.and_then(|files| Required::of(&row.framework, &row.id, files));
    let (lack, stub) = match required.zip(place) {
        Some((Required { status: Documented::Found, .. }, _)) => return None,
        Some((required, place)) => (Lack::Required(place), required.document),
        None => (lack_of(row.all_controls().filter_map(|id| found.get(id).copied()), known)?, None),
    };
    let (title, controls) = (row.title.as_deref().unwrap_or(&row.id), row.all_controls().collect());
    Some(Need {
        lack,
        weight: guide.weight,
        id: &row.id,
        title,
        guide: Some(guide),
        is_clause: is_management_clause(&row.framework, &row.id),
        stub,
        controls,
    })
}

fn lack_of<'a>(rows: impl Iterator<Item = &'a ControlEvidence>, known: &Known) -> Option<Lack> {
    let is_shown = |row: &&ControlEvidence| {
        row.citations.iter().any(|it| it.supports()) && row.confidence.is_likely()
    };
    let shown: Vec<_> = rows.filter(is_shown).collect();
    if shown.is_empty() {
        return Some(Lack::Everything);
    }
    let operates = shown.iter().any(|row| shows_operation(&row.citations));
    (!operates && !known.guides.design_only).then_some(Lack::Records)
}

/// A line for each thing to send. `needs` has the most pressing first.
fn wording(needs: &[Need], period: Period) -> String {
    let (mut lines, mut unworded, mut records) = (Vec::<String>::new(), Vec::new(), Vec::new());
    let mut unshown = Vec::new();
    for need in needs {
        let request = need.guide.map(|it| &it.request).filter(|it| !it.is_empty());
        let is_required = matches!(need.lack, Lack::Required(_));
        match request {
            // The required record is what would show it.
            _ if need.lack == Lack::Records
                && need.is_clause
                && matches!(needs[0].lack, Lack::Required(_)) => {}
            _ if need.lack == Lack::Records => match need.guide.and_then(|it| it.records.first()) {
                Some(record) if !records.contains(&lowered(record)) => {
                    records.push(lowered(record))
                }
                Some(_) => {}
                None => unshown.push(lowered(need.title)),
            },
            Some(request) if is_required || lines.len() < ASKED_IN_FULL => {
                let stub =
                    need.stub.as_ref().map(|it| format!(" What {it} has of it is only a stub."));
                lines.push(sentence(request) + &stub.unwrap_or_default());
            }
            _ => unworded.push(lowered(need.title)),
        }
    }
    if !unworded.is_empty() {
        let (also, subjects) =
            (if lines.is_empty() { "Send" } else { "Also send" }, list_first(NAMED, unworded));
        lines.push(format!("{also} the policy or procedure, if you have one, on {subjects}."));
    }
    if !records.is_empty() {
        records.truncate(NAMED);
        let records = records.join("; ");
        lines.push(format!("Send these records, from {}: {records}.", span(period)));
    }
    if !unshown.is_empty() {
        let subjects = list_first(NAMED, unshown);
        lines.push(format!(
            "Send a record from {} that shows each at work: {subjects}.",
            span(period)
        ));
    }
    lines.join("\n")
}
