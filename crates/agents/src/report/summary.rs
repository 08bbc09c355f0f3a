//! The first thing that a director reads: the conclusion, and what it rests on.

use std::collections::BTreeMap;

use attesta_domain::{
    artifact::{Documented, Grade},
    reporting::Terms,
    row::Row,
    scoring::FrameworkScore,
};
use strum::VariantArray;

use super::{Facts, Text, bullets, results::standing};
use crate::{
    prose::{agree, count, day, list, lowered},
    soa::framework_name,
};

/// The worst comes first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Verdict {
    NotReady,
    FallsShort,
    Incomplete,
    LacksEvidence,
    NotJudged,
    Ready,
}

/// The conclusion has no figure in it, since it is prose that an assessor may reword.
pub fn opening(facts: &Facts) -> String {
    let mut alike = BTreeMap::<_, Vec<_>>::new();
    for it in facts.gaps.frameworks.iter().filter(|it| it.score.applicable > 0) {
        alike.entry(verdict(facts, it)).or_default().push(&*it.framework);
    }
    let who = &facts.state.scope.organization;
    let mut text: Vec<_> = (alike.into_iter())
        .map(|(verdict, ids)| {
            let names = list(ids.iter().map(|id| framework_name(&facts.state, id)));
            match (verdict, Terms::shared(ids).audit()) {
                (Verdict::NotReady, Some(audit)) => {
                    format!("{who} is not yet ready for {audit} against {names}.")
                }
                (Verdict::NotReady, None) => format!("{who} falls well short of {names}."),
                (Verdict::FallsShort, Some(audit)) => {
                    format!("{who} has shortfalls against {names} to correct before {audit}.")
                }
                (Verdict::FallsShort, None) => {
                    format!("{who} has shortfalls against {names} to correct.")
                }
                (Verdict::Incomplete, _) => {
                    format!("The assessment of {who} against {names} is incomplete.")
                }
                (Verdict::LacksEvidence, _) => format!(
                    "No shortfall against {names} was found, but {who} has evidence still to supply."
                ),
                (Verdict::NotJudged, _) => {
                    format!("No conclusion can be drawn yet on whether {who} meets {names}.")
                }
                (Verdict::Ready, Some(audit)) => {
                    format!("On the evidence assessed, {who} is ready for {audit} against {names}.")
                }
                (Verdict::Ready, None) => format!("On the evidence assessed, {who} meets {names}."),
            }
        })
        .collect();
    text.push(
        "This is an assessment of readiness, and neither a certification nor an audit opinion."
            .into(),
    );
    text.join(" ")
}

fn verdict(facts: &Facts, FrameworkScore { framework, score }: &FrameworkScore) -> Verdict {
    let rows = facts.gaps.requirements.iter().filter(|row| row.framework == *framework);
    let is_reviewed = !rows.clone().any(|row| row.unjudged());
    let mut short = rows.filter(|row| row.status.falls_short());
    let stops_an_audit = short.any(|row| {
        row.graded() == Some(Grade::Major)
            || row.documentation().is_some_and(|it| it != Documented::Found)
    });
    match score.without_verdict() {
        _ if stops_an_audit => Verdict::NotReady,
        _ if score.not_met + score.partially_met > 0 => Verdict::FallsShort,
        0 => Verdict::Ready,
        _ if is_reviewed => Verdict::LacksEvidence,
        all if all == score.applicable => Verdict::NotJudged,
        _ => Verdict::Incomplete,
    }
}

pub fn summary(facts: &Facts) -> Text {
    let caveats: Vec<_> = [proposals(facts), unread(facts)].into_iter().flatten().collect();
    let text =
        [undocumented(facts), findings(facts), scores(facts), caveats.join(" "), actions(facts)];
    text.into_iter().filter(|paragraph| !paragraph.is_empty()).collect()
}

fn undocumented(facts: &Facts) -> String {
    const NAMED: usize = 3;
    let pieces = facts.gaps.documented_information();
    let missing: Vec<_> = pieces.iter().filter(|(_, it, _)| *it != Documented::Found).collect();
    let named = missing.iter().take(NAMED);
    let named = list(named.map(|(name, _, row)| format!("the {} ({})", lowered(name), row.id)));
    match missing.len() {
        0 => String::new(),
        some => format!(
            "The standard requires {} pieces of documented information, and {some} {} missing or \
             only a stub{} {named}.",
            pieces.len(),
            agree(some, "is", "are"),
            if some > NAMED { ", among them" } else { ":" },
        ),
    }
}

fn findings(facts: &Facts) -> String {
    let findings = facts.gaps.shortfalls();
    let by_grade = Grade::VARIANTS.iter().filter_map(|grade| {
        let number = findings.iter().filter(|it| it.grade == *grade).count();
        (number > 0).then(|| facts.terms().finding(*grade).count(number))
    });
    match findings.len() {
        0 => String::new(),
        all if facts.gaps.follows_controls() => {
            format!("The assessment has {}.", count(all, "finding"))
        }
        _ => format!("The assessment found {}.", list(by_grade)),
    }
}

fn actions(facts: &Facts) -> String {
    let items = || facts.poam.iter().flat_map(|poam| &poam.items);
    let open = || items().filter(|item| item.is_outstanding_on(facts.state.today));
    let dues = || open().map(|item| item.due);
    let Some((first, last)) = dues().min().zip(dues().max()) else { return String::new() };
    format!(
        "The plan of action and milestones has {}, due {}.",
        count(open().count(), "open item"),
        match first == last {
            true => format!("by {}", day(last)),
            false => format!("between {} and {}", day(first), day(last)),
        }
    )
}

fn scores(facts: &Facts) -> String {
    let said = |it: &FrameworkScore| standing(it.score, Terms::of(&it.framework).requirement());
    match &facts.gaps.frameworks[..] {
        [only] => said(only),
        all => bullets(
            all.iter()
                .map(|it| format!("{}: {}", framework_name(&facts.state, &it.framework), said(it))),
        ),
    }
}

fn proposals(facts: &Facts) -> Option<String> {
    let rows = facts.controls(|it| it.status.is_judged() && it.decision.is_none() && !it.excluded);
    (!rows.is_empty()).then(|| {
        format!(
            "For {} the status is a language model's proposal, with no person's decision on the row.",
            facts.control().count(rows.len())
        )
    })
}

fn unread(facts: &Facts) -> Option<String> {
    let files = facts.evidence.unreadable.len();
    (files > 0)
        .then(|| format!("The result leaves out {} that could not be read.", count(files, "file")))
}
