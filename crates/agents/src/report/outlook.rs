//! What matters most, and what to do next.

use std::{cmp::Reverse, collections::HashMap};

use attesta_domain::artifact::{ActionKind, ItemStatus, Poam, Severity};

use super::{Facts, Text, bullets};
use crate::{
    gaps::{direct_shortfalls, verdict},
    prose::{agree, count, day, list, sentence, the, titled},
};

const PRIORITIES_NAMED: usize = 10;

pub fn priorities(facts: &Facts) -> Text {
    let mut text = shortfalls(facts);
    if text.is_empty() {
        text = open_questions(facts);
    }
    let direct = direct_shortfalls(&facts.gaps, &facts.state);
    if !direct.is_empty() {
        text.push("Among the requirements with no mapped control, reviewers found:".into());
        text.push(bullets(direct.iter().map(verdict)));
    }
    if let Some(poam) = &facts.poam {
        text.extend(accepted_risks(facts, poam));
    }
    text
}

fn shortfalls(facts: &Facts) -> Text {
    let rows = facts.shortfalls();
    let lead = match rows.len() {
        0 => return Text::new(),
        1 => "One control falls short:".into(),
        all @ ..=PRIORITIES_NAMED => format!("{all} controls fall short, the most serious first:"),
        all => format!(
            "{all} controls fall short. By status and the catalog's weight, the most serious \
             {PRIORITIES_NAMED} are:"
        ),
    };
    let named = rows.iter().take(PRIORITIES_NAMED).map(|row| {
        let mut items = facts.poam.iter().flat_map(|poam| &poam.items);
        let plan = items.find(|item| item.controls.contains(&row.id)).map(|item| {
            match item.status_on(facts.state.today) {
                ItemStatus::RiskAccepted => format!(" The risk is accepted under {}.", item.id),
                ItemStatus::Closed | ItemStatus::Dropped => {
                    format!(" {} is closed, and awaits reassessment.", item.id)
                }
                ItemStatus::Open | ItemStatus::InProgress => {
                    format!(" See {} ({}, due {}).", item.id, item.owner, day(item.due))
                }
            }
        });
        verdict(row) + &plan.unwrap_or_default()
    });
    vec![lead, bullets(named)]
}

/// With no shortfall on record, the priority is whatever could hide the worst one.
fn open_questions(facts: &Facts) -> Text {
    let mut rows = facts.controls(|row| !row.status.is_judged());
    if rows.is_empty() {
        return vec!["No applicable control falls short.".into()];
    }
    let mut dependants = HashMap::<&str, u32>::new();
    for id in facts.gaps.requirements.iter().filter(|it| !it.excluded).flat_map(|it| &it.controls) {
        *dependants.entry(id).or_default() += 1;
    }
    let dependants = |id: &str| dependants.get(id).copied().unwrap_or_default();
    rows.sort_by_key(|row| Reverse((row.weight, dependants(&row.id))));
    let named = rows.iter().take(PRIORITIES_NAMED).map(|row| {
        let (control, status) = (titled(&row.title, &row.id), row.status.label().to_lowercase());
        format!("{control}, mapped to {}: {status}.", count(dependants(&row.id), "requirement"))
    });
    vec![
        "No control has been judged to fall short, but an unjudged one may. Start with what the \
         catalog weighs most:"
            .into(),
        bullets(named),
    ]
}

fn accepted_risks(facts: &Facts, poam: &Poam) -> Text {
    let accepted = poam.items.iter().filter(|item| item.status == ItemStatus::RiskAccepted);
    let named = bullets(accepted.filter_map(|item| {
        let risk = item.acceptance.as_ref()?;
        let lapsed = item.status_on(facts.state.today) == ItemStatus::Open;
        Some(format!(
            "{}, accepted by {} until {}: {}{}",
            item.id,
            risk.owner,
            day(risk.expires),
            sentence(&risk.reason),
            if lapsed { " The acceptance has expired, so the item is open again." } else { "" }
        ))
    }));
    if named.is_empty() { Text::new() } else { vec!["An accepted risk stays a gap:".into(), named] }
}

pub fn next_steps(facts: &Facts) -> Text {
    let score = facts.gaps.score;
    let mut steps = Vec::new();
    let short = facts.shortfalls().len() + direct_shortfalls(&facts.gaps, &facts.state).len();
    if short > 0 {
        steps.push(format!(
            "Address {}, and keep a dated record of each fix.",
            the(short, "shortfall")
        ));
    }
    if score.requires_validation > 0 {
        let controls = count(score.requires_validation, "control");
        steps.push(format!("Have an assessor judge the passages found for {controls}."));
    }
    if score.not_evidenced > 0 {
        let controls = the(score.not_evidenced, "control");
        steps.push(format!("Collect evidence for {controls} for which none was found."));
    }
    if !facts.evidence.requests.is_empty() {
        let requests = count(facts.evidence.requests.len(), "item");
        steps.push(format!("Work through the evidence request list, which has {requests}."));
    }
    if !facts.evidence.unreadable.is_empty() {
        let files = facts.evidence.unreadable.len();
        let copies = agree(files, "a readable copy", "readable copies");
        steps.push(format!("Supply {copies} of {}.", the(files, "unreadable file")));
    }
    let unmapped = facts.gaps.direct_score().unjudged();
    if unmapped > 0 {
        steps.push(format!("Judge {} with no mapped control.", the(unmapped, "requirement")));
    }
    steps.push(if steps.is_empty() {
        "Keep the records current, and arrange an independent audit.".into()
    } else {
        "Then assess again, before arranging an independent audit.".into()
    });
    let mut text = vec![bullets(steps)];
    text.extend(facts.poam.as_ref().and_then(|poam| plan(facts, poam)));
    text
}

fn plan(facts: &Facts, poam: &Poam) -> Option<String> {
    let open: Vec<_> =
        poam.items.iter().filter(|it| it.is_outstanding_on(facts.state.today)).collect();
    let first_due = open.iter().map(|item| item.due).min()?;
    let kinds = [
        (ActionKind::Remediate, "to remediate"),
        (ActionKind::CollectEvidence, "to collect evidence"),
        (ActionKind::ValidateEvidence, "to validate evidence"),
    ];
    let kinds = list(kinds.into_iter().filter_map(|(kind, purpose)| {
        let items = open.iter().filter(|item| item.kind == kind).count();
        (items > 0).then(|| format!("{items} {purpose}"))
    }));
    let high = match open.iter().filter(|item| item.severity == Severity::High).count() {
        0 => "None is".into(),
        items => format!("Of these, {items} {}", agree(items, "is", "are")),
    };
    Some(format!(
        "The plan of action and milestones has {}: {kinds}. {high} of high severity, and the first \
         deadline is {}.",
        count(open.len(), "open item"),
        day(first_due)
    ))
}
