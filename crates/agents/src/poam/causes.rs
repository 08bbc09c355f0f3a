//! Which findings one item answers. Gaps with one cause form one item.

use std::collections::{BTreeMap, HashMap, HashSet};

use attesta_domain::{
    Hash,
    artifact::{ActionKind, GapRow, Gaps, Poam, PoamItem, RequirementRow, Shortfall},
    tools::State,
};

use crate::{
    control_id::{domain_code, family},
    soa::framework_name,
};

pub struct Cause<'a> {
    /// The item's, which stays the same over reruns, so that people's edits find it again.
    pub id: String,
    /// Worst first, and never empty.
    pub findings: Vec<Shortfall<'a>>,
}

/// What findings have in common when one fix answers them all.
#[derive(PartialEq, Eq, Hash)]
enum Common<'a> {
    /// The same words of a person's.
    RootCause(String),
    /// The parts of one clause, such as 9.3.1 to 9.3.3.
    Clause(&'a str, &'a str),
    /// Requirements of any framework that fall short on the very same controls.
    Controls(Vec<&'a str>),
    Family(&'a str),
    Nothing(&'a str, &'a str),
}

fn common<'a>(finding: &Shortfall<'a>) -> Common<'a> {
    let id = &*finding.row.id;
    if let Some(cause) = &finding.row.root_cause {
        return Common::RootCause(cause.trim_end_matches('.').to_lowercase());
    }
    match finding.requirement {
        None => Common::Family(family(id)),
        Some(row) => match clause_of(row) {
            Some(clause) => Common::Clause(&row.framework, clause),
            None if finding.controls.is_empty() => Common::Nothing(&row.framework, id),
            None => Common::Controls(finding.controls.iter().map(|it| &*it.id).collect()),
        },
    }
}

/// Clause 6.1 is left apart, since assessing risks and treating them are different work.
fn clause_of(row: &RequirementRow) -> Option<&str> {
    let (clause, _) = row.id.rsplit_once('.').filter(|_| row.mandatory)?;
    Some(clause).filter(|it| it.contains('.') && *it != "6.1")
}

pub fn causes<'a>(gaps: &'a Gaps, state: &State, last: &Poam) -> Vec<Cause<'a>> {
    let (mut causes, mut places) = (Vec::<Cause>::new(), HashMap::new());
    for finding in gaps.shortfalls().into_iter().filter(|it| it.row.status.falls_short()) {
        let at = *places.entry(common(&finding)).or_insert(causes.len());
        if at == causes.len() {
            causes.push(Cause { id: String::new(), findings: Vec::new() });
        }
        causes[at].findings.push(finding);
    }
    let natural: Vec<_> = (causes.iter())
        .map(|cause| cause.findings.iter().map(|it| subject(it, state)).min().unwrap_or_default())
        .map(|subject| format!("FIX-{subject}"))
        .collect();
    let mut taken = inherit_ids(&mut causes, &natural, last);
    for (cause, natural) in causes.iter_mut().zip(natural).filter(|(it, _)| it.id.is_empty()) {
        let mut ids =
            [natural.clone()].into_iter().chain((2..).map(|at| format!("{natural}_{at}")));
        cause.id = ids.find(|id| taken.insert(id.clone())).unwrap_or_default();
    }
    causes
}

/// An item keeps its id, and so people's work on it, when findings join or leave its cause.
fn inherit_ids(causes: &mut [Cause], natural: &[String], last: &Poam) -> HashSet<String> {
    let is_proposed = |item: &&PoamItem| !item.added && item.kind == ActionKind::Remediate;
    let mut taken = HashSet::new();
    // An item also lists the findings of those merged into it, so these choose first.
    for item in last.dropped.iter().chain(&last.items).filter(is_proposed) {
        let claim = |at: usize| {
            let shared = causes[at].findings.iter().filter(|it| it.is_answered_by(item)).count();
            (shared > 0).then(|| (natural[at] == item.id, shared, std::cmp::Reverse(at)))
        };
        let unnamed = (0..causes.len()).filter(|at| causes[*at].id.is_empty());
        if let Some((.., std::cmp::Reverse(at))) = unnamed.filter_map(claim).max() {
            causes[at].id = item.id.clone();
            taken.insert(item.id.clone());
        }
    }
    taken
}

fn subject(finding: &Shortfall, state: &State) -> String {
    match finding.requirement {
        None => plain(family(&finding.row.id)),
        // As 0.2.0 named it, whose plans people may still be editing.
        Some(row) if row.by_controls.is_none() => {
            Hash::of(format!("{} {}", framework_name(state, &row.framework), row.id).as_bytes())
                .short()
        }
        Some(row) => plain(clause_of(row).unwrap_or(&row.id)),
    }
}

/// A requirement's id may hold characters that an item's cannot.
fn plain(id: &str) -> String {
    let parts = id.split(|it: char| !it.is_ascii_alphanumeric() && !".-".contains(it));
    let mut plain = parts.filter(|it| !it.is_empty()).collect::<Vec<_>>().join(".");
    plain.truncate(48);
    plain
}

/// By item: the rows for which a person found that there is no evidence. A row that nobody has
/// looked at is the assessor's unfinished work, and not the client's.
pub fn without_evidence(gaps: &Gaps) -> BTreeMap<String, Vec<(Option<&RequirementRow>, &GapRow)>> {
    let controls = gaps.controls.iter().map(|row| (None, row));
    let rows = controls.chain(gaps.direct().map(|row| (Some(row), &row.finding)));
    let mut items = BTreeMap::<_, Vec<_>>::new();
    for (requirement, row) in rows.filter(|(_, it)| it.lacks_evidence()) {
        items
            .entry(format!("GET-{}", plain(domain_code(&row.id))))
            .or_default()
            .push((requirement, row));
    }
    items
}
