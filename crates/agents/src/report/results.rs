//! The figures in words, each with its denominator.

use std::collections::BTreeMap;

use attesta_domain::{
    artifact::{MaturityRow, Status},
    scoring::Score,
};

use super::{Facts, Text, bullets};
use crate::{
    evidence::shows_operation,
    prose::{agree, count, list, list_first, span, titled},
    soa::framework_name,
};

const SHORTFALLS_NAMED: usize = 3;
const DOMAINS_NAMED: usize = 5;
const REQUIREMENTS_NAMED: usize = 15;

pub const SCORING: &str = "Requirements are scored by mapped controls: one is met only when all its \
                           applicable controls are met or inherited. A mapping is often a partial \
                           overlap, so an auditor may ask for more.";
pub const SCALE: &str = "Maturity runs from 0 to 5. Policy alone supports level 2 at most, and \
                         levels 4 and 5 need measurements.";

pub fn opening(Facts { state, .. }: &Facts) -> String {
    format!(
        "This report assesses the readiness of {} for {}, over the period from {}. It rests on the \
         documents supplied and on any decisions by reviewers, and is neither a certification nor an \
         audit opinion.",
        state.scope.organization,
        list(state.frameworks.iter().map(|it| &it.name)),
        span(state.period)
    )
}

pub fn summary(facts: &Facts) -> Text {
    let score = facts.gaps.score;
    let controls = count(score.applicable, "applicable control");
    let verdict = if score.applicable == 0 {
        "No control is applicable, so there is no score.".into()
    } else if facts.judged() == 0 {
        format!(
            "No control has been judged yet, so no conclusion on readiness can be drawn. The score \
             of 0 out of {controls} means “not yet judged”, and is not a failure. {}",
            match score.requires_validation {
                0 => "The documents gave no passage for any control.".into(),
                found => format!(
                    "Passages were found for {}, and await an assessor.",
                    count(found, "control")
                ),
            }
        )
    } else {
        let mut verdict = standing(score, "control");
        if score.unjudged() > 0 {
            verdict += &format!(
                " The {} not yet judged {} against the score without having failed, so it may rise.",
                count(score.unjudged(), "control"),
                agree(score.unjudged(), "counts", "count")
            );
        }
        verdict
    };
    let caveats: Vec<_> = [proposals(facts), unread(facts)].into_iter().flatten().collect();
    let text =
        [verdict, heaviest_shortfalls(facts), direct(facts), actions(facts), caveats.join(" ")];
    text.into_iter().filter(|paragraph| !paragraph.is_empty()).collect()
}

/// They are in no control's score, which must not hide them.
fn direct(facts: &Facts) -> String {
    let score = facts.gaps.direct_score();
    let counts = [
        (score.met, "met"),
        (score.partially_met, "partially met"),
        (score.not_met, "not met"),
        (score.unjudged(), "not yet judged"),
    ];
    let counts = counts.into_iter().filter(|(rows, _)| *rows > 0);
    let counts = list(counts.map(|(rows, status)| match score.applicable {
        1 => format!("it is {status}"),
        _ => format!("{rows} {} {status}", agree(rows, "is", "are")),
    }));
    match score.applicable {
        0 => String::new(),
        rows => format!("No control covers {}, and {counts}.", count(rows, "further requirement")),
    }
}

fn actions(facts: &Facts) -> String {
    let Some(poam) = facts.poam.as_ref().filter(|it| !it.items.is_empty()) else {
        return String::new();
    };
    let open = poam.items.iter().filter(|item| item.is_outstanding_on(facts.state.today)).count();
    let planned = count(poam.items.len(), "action");
    format!("The plan has {planned}, with {} outstanding.", number(open as u32))
}

fn heaviest_shortfalls(facts: &Facts) -> String {
    let rows = facts.shortfalls();
    let named = list(rows.iter().take(SHORTFALLS_NAMED).map(|row| titled(&row.title, &row.id)));
    match rows.len() {
        0 => String::new(),
        1 => format!("The control that falls short is {named}."),
        2..=SHORTFALLS_NAMED => format!("The controls that fall short are {named}."),
        _ => format!("The most serious shortfalls are in {named}."),
    }
}

fn proposals(facts: &Facts) -> Option<String> {
    let rows = facts.controls(|it| it.status.is_judged() && it.decision.is_none() && !it.excluded);
    (!rows.is_empty()).then(|| {
        format!(
            "For {} the status is a language model's proposal, with no person's decision on the row.",
            count(rows.len(), "control")
        )
    })
}

fn unread(facts: &Facts) -> Option<String> {
    let files = facts.evidence.unreadable.len();
    (files > 0)
        .then(|| format!("The result leaves out {} that could not be read.", count(files, "file")))
}

fn number(rows: u32) -> String {
    if rows == 0 { "none".into() } else { rows.to_string() }
}

/// "Of 10 applicable controls, 7 are met (70%). Of the rest, 2 are not met and 1 is not evidenced."
fn standing(score: Score, noun: &str) -> String {
    let Some(percent) = score.percent() else {
        return format!("No {noun} is applicable.");
    };
    let applicable = count(score.applicable, &format!("applicable {noun}"));
    let rest = [
        (score.partially_met, "is partially met", "are partially met"),
        (score.not_met, "is not met", "are not met"),
        (score.requires_validation, "requires validation", "require validation"),
        (score.not_evidenced, "is not evidenced", "are not evidenced"),
    ];
    let rest = rest.into_iter().filter(|(rows, ..)| *rows > 0);
    let rest = list(rest.map(|(rows, one, many)| format!("{rows} {}", agree(rows, one, many))));
    if score.unjudged() == score.applicable {
        return format!("Of {applicable}, none has a conclusion yet: {rest}.");
    }
    if score.met == 0 {
        return format!("Of {applicable}, none is met: {rest}.");
    }
    let inherited = if score.inherited > 0 { " or inherited" } else { "" };
    let verb = agree(score.met, "is", "are");
    let met = format!("Of {applicable}, {} {verb} met{inherited} ({percent}%).", score.met);
    if rest.is_empty() { met } else { format!("{met} Of the rest, {rest}.") }
}

pub fn results(facts: &Facts) -> Text {
    let frameworks = facts.gaps.frameworks.iter().map(|it| {
        let name = framework_name(&facts.state, &it.framework);
        format!("{name}: {}", standing(it.score, "requirement"))
    });
    let mut text = vec![bullets(frameworks)];
    text.extend([unmapped(facts), operation(facts), inherited(facts)].into_iter().flatten());
    text.extend(domains(facts, "Shortfalls lie in", |it| it.not_met + it.partially_met));
    text.extend(domains(facts, "Controls that are not evidenced lie in", |it| it.not_evidenced));
    text
}

fn unmapped(facts: &Facts) -> Option<String> {
    let named: Vec<_> = (facts.gaps.direct())
        .map(|row| format!("{} {}", framework_name(&facts.state, &row.framework), row.id))
        .collect();
    (!named.is_empty()).then(|| {
        format!(
            "The catalog maps no control to {}, which only a person can judge: {}.",
            count(named.len(), "requirement"),
            list_first(REQUIREMENTS_NAMED, &named)
        )
    })
}

fn operation(facts: &Facts) -> Option<String> {
    let met = facts.controls(|row| row.status == Status::Met);
    let operating = met.iter().filter(|row| shows_operation(&row.citations)).count() as u32;
    let rest = if operating as usize == met.len() {
        ""
    } else {
        " Without one, the documents do not show that a control operates."
    };
    (!met.is_empty()).then(|| {
        format!(
            "A record from the audit period is cited for {operating} of {} judged met.{rest}",
            count(met.len(), "control")
        )
    })
}

fn inherited(facts: &Facts) -> Option<String> {
    let rows = facts.controls(|row| row.status == Status::Inherited);
    let providers = crate::control_id::distinct(rows.iter().filter_map(|it| it.provider.as_ref()));
    (!rows.is_empty()).then(|| {
        format!(
            "{} {} inherited from {}, whose own operation was not assessed.",
            count(rows.len(), "control"),
            agree(rows.len(), "is", "are"),
            list(providers)
        )
    })
}

/// The domains with the most controls of some kind.
fn domains(facts: &Facts, lead: &str, measure: fn(&Score) -> u32) -> Option<String> {
    let mut statuses = BTreeMap::<&str, Vec<Status>>::new();
    for row in &facts.gaps.controls {
        statuses.entry(&row.domain).or_default().push(row.status);
    }
    let mut scores: Vec<(&str, Score)> =
        statuses.into_iter().map(|(name, rows)| (name, rows.into_iter().collect())).collect();
    scores.retain(|(_, score)| measure(score) > 0);
    scores.sort_by_key(|(_, score)| std::cmp::Reverse(measure(score)));
    let named = scores.iter().map(|(name, score)| {
        format!("{name} ({} of {})", measure(score), count(score.applicable, "control"))
    });
    let affected = count(scores.len(), "domain");
    (!scores.is_empty())
        .then(|| format!("{lead} {affected}: {}.", list_first(DOMAINS_NAMED, named)))
}

pub fn maturity(facts: &Facts) -> Text {
    let Some(maturity) = &facts.maturity else {
        return Text::new();
    };
    let rated: Vec<(&MaturityRow, u8)> =
        maturity.controls.iter().filter_map(|row| Some((row, row.level?))).collect();
    if rated.is_empty() {
        return vec![
            "No control is rated yet. An unjudged control is unrated, not level 0.".into(),
        ];
    }
    let mean = rated.iter().map(|(_, level)| f64::from(*level)).sum::<f64>() / rated.len() as f64;
    let on_target = rated.iter().filter(|(row, level)| *level >= row.target).count() as u32;
    let mut text = vec![format!(
        "Maturity is rated for {} of {}, with a mean of {mean:.1}. Of those, {} {} the target level.",
        rated.len(),
        count(maturity.controls.len(), "applicable control"),
        number(on_target),
        agree(on_target.max(1), "reaches", "reach"),
    )];
    let mut behind: Vec<_> = (maturity.domains.iter())
        .filter_map(|domain| Some((domain, domain.mean_level()?)))
        .filter(|(domain, level)| *level < domain.mean_target())
        .collect();
    behind.sort_by(|(_, left), (_, right)| left.total_cmp(right));
    if !behind.is_empty() {
        text.push("The lowest means among the domains below target are:".into());
        text.push(bullets(behind.iter().take(DOMAINS_NAMED).map(|(it, level)| {
            let (target, controls) = (it.mean_target(), count(it.total, "control"));
            format!(
                "{}: {level:.1} against {target:.1}, with {} of {controls} rated.",
                it.domain, it.rated
            )
        })));
    }
    text
}
