//! The figures in words, each with its denominator.

use attesta_domain::{
    artifact::{GapRow, MaturityRow, Status, is_management_clause},
    reporting::{Noun, Terms},
    scoring::Score,
};

use super::{Facts, Text};
use crate::{
    prose::{agree, list, list_first},
    soa::framework_name,
};

const REQUIREMENTS_NAMED: usize = 15;

pub const SCALE: &str = "Maturity runs from 0 to 5. Policy alone supports level 2 at most, and \
                         levels 4 and 5 need measurements.";

pub fn opening(facts: &Facts) -> String {
    if facts.gaps.follows_controls() {
        return "Requirements are scored by mapped controls: one is met only when all its applicable \
                controls are met or inherited. A mapping is often a partial overlap, so an auditor \
                may ask for more."
            .into();
    }
    format!(
        "A score is the share of the applicable {} that are met or inherited, rounded down.",
        facts.terms().requirement().many
    )
}

/// "Of 10 applicable controls, 7 are met (70%). Of the rest, 2 are not met and 1 is not evidenced."
pub fn standing(score: Score, noun: Noun) -> String {
    let Some(percent) = score.percent() else {
        return format!("No {} is applicable, so there is no score.", noun.one);
    };
    let applicable = format!("{} applicable {}", score.applicable, noun.of(score.applicable));
    let rest = [
        (score.partially_met, "is partially met", "are partially met"),
        (score.not_met, "is not met", "are not met"),
        (score.requires_validation, "requires validation", "require validation"),
        (score.not_evidenced, "is not evidenced", "are not evidenced"),
    ];
    let rest = rest.into_iter().filter(|(rows, ..)| *rows > 0);
    let rest = list(rest.map(|(rows, one, many)| format!("{rows} {}", agree(rows, one, many))));
    if score.without_verdict() == score.applicable {
        return format!("Of {applicable}, none has a conclusion yet: {rest}. That is no failure.");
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
    let mut text = clauses_and_annex(facts);
    text.extend([sides(facts), controls(facts), unmapped(facts)].into_iter().flatten());
    text
}

/// ISO 27001 is certified on its clauses, which a good Annex A score would hide.
fn clauses_and_annex(facts: &Facts) -> Text {
    let frameworks =
        facts.state.frameworks.iter().filter(|it| Terms::of(&it.id) == Terms::Iso27001);
    let said = frameworks.filter_map(|framework| {
        let score = |is_clause| -> Score {
            let rows = facts.gaps.requirements.iter().filter(|row| row.framework == framework.id);
            let rows =
                rows.filter(|row| is_management_clause(&row.framework, &row.id) == is_clause);
            rows.map(|row| row.status).collect()
        };
        let (clauses, annex) = (score(true), score(false));
        (clauses.met + annex.met > 0).then(|| {
            format!(
                "In {}, {} of the {} requirements of clauses 4 to 10 {} met, and {} of the {} \
                 Annex A controls that apply.",
                framework.name,
                clauses.met,
                clauses.applicable,
                agree(clauses.met, "is", "are"),
                annex.met,
                annex.applicable,
            )
        })
    });
    said.collect()
}

fn sides(facts: &Facts) -> Option<String> {
    let (rows, noun) = (facts.gaps.concluded_on(), facts.gaps.to_conclude().1);
    let side = |name: &str, of: fn(&GapRow) -> Option<Status>| {
        let score: Score =
            rows.iter().filter_map(|row| of(row).filter(|it| it.is_judged())).collect();
        (score.applicable > 0).then(|| {
            let concluded = noun.count(score.applicable);
            format!("{name} was concluded for {concluded}, and is met for {}.", score.met)
        })
    };
    let unshown =
        rows.iter().filter(|row| row.operation == Some(Status::Met) && !row.is_shown_operating());
    let unshown = Some(unshown.count()).filter(|it| *it > 0).map(|number| {
        format!("For {number} of those, no record is cited and no fieldwork is on record.")
    });
    let sides = [side("Design", |row| row.design), side("Operation", |row| row.operation), unshown];
    Some(sides.into_iter().flatten().collect::<Vec<_>>().join(" ")).filter(|it| !it.is_empty())
}

fn controls(facts: &Facts) -> Option<String> {
    let score = facts.gaps.score;
    let standing = standing(score, Noun::CONTROL);
    match facts.gaps.has_mapped_controls() {
        true if facts.gaps.follows_controls() => Some(standing),
        true if score.without_verdict() == 0 && score.applicable > 0 => {
            Some(format!("The mapped controls are only an indication. {standing}"))
        }
        true if score.without_verdict() < score.applicable => {
            let judged = score.applicable - score.without_verdict();
            let met = match score.met {
                0 => "none is".into(),
                met => format!("{met} {}", agree(met, "is", "are")),
            };
            Some(format!(
                "The mapped controls are only an indication, and judging them is optional. Of the \
                 {judged} that {} judged, {met} met or inherited.",
                agree(judged, "was", "were"),
            ))
        }
        _ => None,
    }
}

fn unmapped(facts: &Facts) -> Option<String> {
    let named: Vec<_> = (facts.gaps.direct().filter(|row| row.all_controls().next().is_none()))
        .map(|row| match facts.state.frameworks.len() {
            1 => row.id.clone(),
            _ => format!("{} {}", framework_name(&facts.state, &row.framework), row.id),
        })
        .collect();
    (!named.is_empty()).then(|| {
        format!(
            "The catalog maps no control to {}: {}.",
            facts.terms().requirement().count(named.len()),
            list_first(REQUIREMENTS_NAMED, &named)
        )
    })
}

pub fn maturity(facts: &Facts) -> Text {
    let rows = facts.maturity.as_ref().map_or(&[][..], |it| &it.controls);
    let rated: Vec<(&MaturityRow, u8)> =
        rows.iter().filter_map(|row| Some((row, row.level?))).collect();
    if rated.is_empty() {
        return Text::new();
    }
    let mean = rated.iter().map(|(_, level)| f64::from(*level)).sum::<f64>() / rated.len() as f64;
    let on_target = match rated.iter().filter(|(row, level)| *level >= row.target).count() {
        0 => "none reaches".into(),
        rows => format!("{rows} {}", agree(rows, "reaches", "reach")),
    };
    let by_rule = match rated.iter().filter(|(row, _)| row.decision.is_none()).count() {
        0 => String::new(),
        rows => format!(
            " For {rows}, the level is derived from the conclusion, and nobody reviewed it."
        ),
    };
    vec![format!(
        "Maturity is rated for {} of {} applicable {}, with a mean of {mean:.1}. Of those, \
         {on_target} the target level.{by_rule}",
        rated.len(),
        rows.len(),
        facts.control().of(rows.len()),
    )]
}
