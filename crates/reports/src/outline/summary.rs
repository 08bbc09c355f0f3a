//! The headline figures.

use attesta_domain::{
    artifact::{Grade, PoamItem, Severity},
    reporting::{Noun, Terms},
    scoring::Score,
};
use chrono::NaiveDate;
use strum::VariantArray;

use super::{Block, Figure};
use crate::{
    model::{Model, is_overdue},
    phrases::unjudged,
    text::day,
};

pub(super) fn summary(model: &Model) -> Vec<Block> {
    let Some(gaps) = &model.dossier.gaps else {
        return vec![Block::paragraph(
            "The assessment has not reached its gap analysis, so there are no findings or scores yet.",
        )];
    };
    let mut figures = Vec::new();
    if !model.is_graded() {
        figures.push(figure("All controls", Noun::CONTROL, &gaps.body.score));
    }
    figures.extend((model.frameworks.iter()).filter_map(|it| {
        Some(figure(it.name, Terms::of(it.id).requirement(), it.score.as_ref()?))
    }));
    if model.is_graded() && !model.findings.is_empty() {
        figures.insert(0, findings(model));
    }
    if let Some(poam) = &model.dossier.poam {
        let (then, today) = (model.written_on, model.today);
        figures.extend(match model.plan_has_moved() {
            false => vec![actions("Outstanding actions".into(), &poam.body.items, today)],
            true => vec![
                actions(
                    format!("Outstanding as reported on {}", day(then)),
                    &poam.body.items,
                    then,
                ),
                actions(
                    format!("Outstanding since, on {}", day(today)),
                    &poam.body.current().items,
                    today,
                ),
            ],
        });
    }
    vec![Block::Figures(figures)]
}

fn findings(model: &Model) -> Figure {
    let by_grade = Grade::VARIANTS.iter().filter_map(|grade| {
        let number = model.findings.iter().filter(|it| it.grade == *grade).count();
        (number > 0).then(|| model.terms().finding(*grade).count(number))
    });
    let detail = by_grade.collect::<Vec<_>>().join(", ");
    Figure { value: model.findings.len().to_string(), label: "Findings".into(), detail }
}

fn figure(name: &str, noun: Noun, score: &Score) -> Figure {
    let value = match score.percent() {
        None => "None apply".into(),
        Some(_) if score.without_verdict() == score.applicable => "Not judged".into(),
        Some(percent) => format!("{percent}%"),
    };
    let Score { met, applicable, .. } = score;
    let mut detail = format!("{met} of {applicable} applicable {} met or inherited", noun.many);
    if score.without_verdict() > 0 {
        detail += &format!("; {}", unjudged(score));
    }
    Figure { value, label: name.into(), detail }
}

fn actions(label: String, items: &[PoamItem], on: NaiveDate) -> Figure {
    let open: Vec<_> = items.iter().filter(|item| item.is_outstanding_on(on)).collect();
    let high = open.iter().filter(|item| item.severity == Severity::High).count();
    let overdue = open.iter().filter(|item| is_overdue(item, on)).count();
    let detail =
        format!("of {} in the plan; {high} of high severity, {overdue} overdue", items.len());
    Figure { value: open.len().to_string(), label, detail }
}
