//! What matters most, and what to do next.

use attesta_domain::{
    artifact::{Grade, ItemStatus, Poam, Shortfall},
    reporting::Terms,
    words::capitalized,
};

use super::{Facts, Text, bullets};
use crate::{
    prose::{agree, count, day, sentence, the, titled},
    soa::framework_name,
};

const PRIORITIES_NAMED: usize = 5;

pub fn priorities(facts: &Facts) -> Text {
    let mut findings = facts.gaps.shortfalls();
    findings.retain(|it| it.row.status.falls_short());
    let lead = match findings.len() {
        0 if facts.gaps.unjudged() > 0 => {
            return vec!["Nothing has been judged to fall short, but what is unjudged may.".into()];
        }
        0 => return Text::new(),
        1 => "One finding needs action:".into(),
        2..=PRIORITIES_NAMED => "These findings need action, the most serious first:".into(),
        _ => format!("The {PRIORITIES_NAMED} most serious findings are:"),
    };
    let named = findings.iter().take(PRIORITIES_NAMED).map(|it| priority(facts, it));
    let mut text = vec![lead, bullets(named)];
    text.extend(facts.poam.iter().flat_map(|poam| accepted_risks(facts, poam)));
    text
}

fn priority(facts: &Facts, finding: &Shortfall) -> String {
    let row = finding.row;
    let id = match finding.requirement.filter(|_| facts.state.frameworks.len() > 1) {
        Some(it) => format!("{} {}", framework_name(&facts.state, &it.framework), row.id),
        None => row.id.clone(),
    };
    let name = titled(if row.title.is_empty() { &id } else { &row.title }, &id);
    let verdict = match finding.requirement {
        _ if facts.gaps.follows_controls() => row.status.label().to_lowercase(),
        Some(it) => Terms::of(&it.framework).finding(finding.grade).one.into(),
        None => facts.terms().finding(finding.grade).one.into(),
    };
    let mut items = facts.poam.iter().flat_map(|poam| &poam.items);
    let plan = items.find(|item| finding.is_answered_by(item)).map(|item| {
        match item.status_on(facts.state.today) {
            ItemStatus::RiskAccepted => format!(" The risk is accepted under {}.", item.id),
            ItemStatus::Closed | ItemStatus::Dropped => {
                format!(" {} is closed, and awaits reassessment.", item.id)
            }
            ItemStatus::Open | ItemStatus::InProgress => {
                let lead = if item.is_only_suggested() { " Suggested:" } else { "" };
                format!("{lead} {} to act by {}.", capitalized(&item.owner), day(item.due))
            }
        }
    });
    // The reason for a bulk decision says nothing of this requirement, and its worst control does.
    let is_bulk = row.decision.as_ref().is_some_and(|it| it.bulk);
    let worst = finding.controls.iter().find(|it| is_bulk && it.status == row.status);
    format!(
        "{name}, {verdict}: {}{}",
        sentence(worst.unwrap_or(&row).statement()),
        plan.unwrap_or_default()
    )
}

fn accepted_risks(facts: &Facts, poam: &Poam) -> Text {
    let accepted = poam.items.iter().filter(|item| item.status == ItemStatus::RiskAccepted);
    let named = bullets(accepted.filter_map(|item| {
        let risk = item.acceptance.as_ref()?;
        let lapsed = item.status_on(facts.state.today) == ItemStatus::Open;
        Some(format!(
            "{}, accepted by {} until {}: {}{}",
            titled(if item.title.is_empty() { &item.id } else { &item.title }, &item.id),
            risk.owner,
            day(risk.expires),
            sentence(&risk.reason),
            if lapsed { " The acceptance has expired, so the item is open again." } else { "" }
        ))
    }));
    if named.is_empty() { Text::new() } else { vec!["An accepted risk stays a gap:".into(), named] }
}

pub fn next_steps(facts: &Facts) -> Text {
    let mut steps = corrections(facts);
    let noun = facts.gaps.to_conclude().1;
    let rows = facts.gaps.concluded_on();
    let lacking = rows.iter().filter(|it| it.lacks_evidence()).count();
    if lacking > 0 {
        steps
            .push(format!("Supply evidence for {} for which there was none.", noun.count(lacking)));
    }
    if !facts.evidence.unreadable.is_empty() {
        let files = facts.evidence.unreadable.len();
        let copies = agree(files, "a readable copy", "readable copies");
        steps.push(format!("Supply {copies} of {}.", the(files, "unreadable file")));
    }
    if facts.gaps.unjudged() > 0 {
        let open = noun.count(facts.gaps.unjudged());
        steps.push(format!("The assessor has still to conclude on {open}."));
    }
    let audit = facts.terms().audit().unwrap_or("an independent review");
    steps.push(match steps.is_empty() {
        true => format!("Keep the records current, and arrange {audit}."),
        false => format!("Have the results reassessed before arranging {audit}."),
    });
    vec![bullets(steps)]
}

fn corrections(facts: &Facts) -> Vec<String> {
    let findings = facts.gaps.shortfalls();
    if facts.gaps.follows_controls() {
        let all = count(findings.len(), "finding");
        let step = format!("Correct {all}, and keep a dated record of each fix.");
        return (!findings.is_empty()).then_some(step).into_iter().collect();
    }
    let named = |grade| {
        let (number, noun) =
            (findings.iter().filter(|it| it.grade == grade).count(), facts.terms().finding(grade));
        match number {
            0 => None,
            1 => Some(format!("the {}", noun.one)),
            _ => Some(format!("the {}", noun.count(number))),
        }
    };
    let steps = [
        named(Grade::Major).map(|it| format!("Correct {it} first.")),
        named(Grade::Minor).map(|it| format!("Correct {it}, and keep a dated record of each fix.")),
        named(Grade::Observation).map(|it| format!("Consider {it}.")),
    ];
    steps.into_iter().flatten().collect()
}
