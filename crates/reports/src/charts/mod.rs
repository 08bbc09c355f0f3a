//! Charts as accessible inline SVG. They carry no `style` attribute, so a strict content security
//! policy allows them, and every bar has its figures beside it in words.

mod svg;

use attesta_domain::{
    artifact::{Gaps, HIGHEST_LEVEL, Maturity, Poam, Severity, Status},
    catalog::FrameworkRef,
    scoring::Score,
};
use chrono::{Datelike, Days, Months, NaiveDate};
use strum::VariantArray;

use crate::{
    model::{STATUSES, by_urgency, domain_scores},
    palette::Tone,
    phrases::readiness,
    text::{day, label},
};

/// A timeline with more bars than this no longer fits a page.
const TIMELINE_ITEMS: usize = 25;

/// The controls of each domain, by status.
pub fn readiness_by_domain(gaps: &Gaps) -> String {
    Chart::domains(gaps).to_string()
}

/// The requirements of each framework, by status.
pub fn readiness_by_framework(gaps: &Gaps, frameworks: &[FrameworkRef]) -> String {
    Chart::frameworks(gaps, frameworks).to_string()
}

/// Each domain's mean level over its rated controls, against its mean target.
pub fn maturity_against_target(maturity: &Maturity) -> String {
    Chart::maturity(maturity).to_string()
}

/// The most urgent items that are outstanding on `today`, each up to its due date.
pub fn poam_timeline(poam: &Poam, today: NaiveDate) -> String {
    Chart::timeline(poam, today).to_string()
}

/// Horizontal bars. Every position runs from 0 to 1, and `Display` gives the SVG.
#[derive(Default)]
pub(crate) struct Chart {
    pub title: String,
    pub legend: Vec<(Tone, String)>,
    /// What a bar's markers stand for.
    pub marker: Option<&'static str>,
    pub ticks: Vec<(f64, String)>,
    pub bars: Vec<Bar>,
}

pub(crate) struct Bar {
    pub label: String,
    pub spans: Vec<Span>,
    pub markers: Vec<f64>,
    pub figures: String,
}

pub(crate) struct Span {
    pub from: f64,
    pub to: f64,
    pub tone: Tone,
    pub meaning: String,
}

impl Chart {
    pub fn domains(gaps: &Gaps) -> Self {
        Self::scores("Controls met or inherited, by domain", domain_scores(gaps))
    }

    pub fn frameworks(gaps: &Gaps, frameworks: &[FrameworkRef]) -> Self {
        let scores = gaps.frameworks.iter().map(|scored| {
            let known = frameworks.iter().find(|framework| framework.id == scored.framework);
            (known.map_or(&*scored.framework, |framework| &framework.name), scored.score)
        });
        let basis = if gaps.follows_controls() { "mapped controls" } else { "framework" };
        Self::scores(&format!("Requirements met or inherited, by {basis}"), scores.collect())
    }

    pub fn scores(title: &str, scores: Vec<(&str, Score)>) -> Self {
        let used = applicable().filter(|status| scores.iter().any(|(_, it)| it.count(*status) > 0));
        Self {
            title: title.into(),
            legend: used.map(|status| (status.into(), status.label().into())).collect(),
            bars: scores.into_iter().map(|(name, score)| score_bar(name, score)).collect(),
            ..Self::default()
        }
    }

    pub fn maturity(maturity: &Maturity) -> Self {
        let at = |level: f64| level / f64::from(HIGHEST_LEVEL);
        let has_any = maturity.domains.iter().any(|it| it.rated > 0);
        let bars = maturity.domains.iter().filter(|it| it.rated > 0 || !has_any).map(|domain| {
            let (level, target) = (domain.mean_level(), domain.mean_target());
            let shown = level.map_or("Unrated".into(), |level| format!("{level:.1}"));
            let span = level.map(|level| Span {
                from: 0.0,
                to: at(level),
                tone: Tone::Pending,
                meaning: format!("Mean level {shown}"),
            });
            let (rated, total) = (domain.rated, domain.total);
            Bar {
                label: domain.domain.clone(),
                spans: span.into_iter().collect(),
                markers: vec![at(target)],
                figures: format!("{shown}, target {target:.1} · {rated} of {total} rated"),
            }
        });
        Self {
            title: "Maturity against target, by domain".into(),
            legend: vec![(Tone::Pending, "Mean level of what is rated".into())],
            marker: Some("Mean target"),
            ticks: (0..=HIGHEST_LEVEL).map(|level| (at(level.into()), level.to_string())).collect(),
            bars: bars.collect(),
        }
    }

    pub fn timeline(poam: &Poam, today: NaiveDate) -> Self {
        let poam = poam.current();
        let mut items = by_urgency(&poam);
        items.retain(|item| item.is_outstanding_on(today));
        let outstanding = items.len();
        items.truncate(TIMELINE_ITEMS);
        let dues = || items.iter().map(|item| item.due);
        let first = dues().fold(today, NaiveDate::min);
        let last = dues().fold(today + Days::new(30), NaiveDate::max);
        let at =
            |date: NaiveDate| (date - first).num_days() as f64 / (last - first).num_days() as f64;
        let bars = items.iter().map(|item| Bar {
            label: format!("{} {}", item.id, item.title),
            spans: vec![Span {
                from: at(item.due.min(today)),
                to: at(item.due.max(today)),
                tone: item.severity.into(),
                meaning: format!("{} severity", label(item.severity)),
            }],
            markers: (item.milestones.iter().map(|milestone| at(milestone.due)))
                .filter(|position| (0.0..=1.0).contains(position))
                .collect(),
            figures: format!(
                "{} · {} {}",
                label(item.severity),
                if item.due < today { "overdue since" } else { "due" },
                day(item.due)
            ),
        });
        let which = match outstanding {
            0..=TIMELINE_ITEMS => "Outstanding items".into(),
            _ => format!("The {TIMELINE_ITEMS} most urgent of {outstanding} outstanding items"),
        };
        Self {
            title: format!("{which}, from {} to their due dates", day(today)),
            legend: Severity::VARIANTS.iter().map(|&it| (it.into(), label(it))).collect(),
            marker: Some("Milestone"),
            ticks: month_starts(first, last)
                .map(|start| (at(start), start.format("%b %Y").to_string()))
                .collect(),
            bars: bars.collect(),
        }
    }
}

fn applicable() -> impl Iterator<Item = Status> {
    STATUSES.into_iter().filter(|status| *status != Status::NotApplicable)
}

fn score_bar(name: &str, score: Score) -> Bar {
    let mut spans: Vec<Span> = Vec::new();
    for status in applicable().filter(|status| score.count(*status) > 0) {
        let (from, count) = (spans.last().map_or(0.0, |span| span.to), score.count(status));
        let to = from + f64::from(count) / f64::from(score.applicable);
        let meaning = format!("{}: {count}", status.label());
        spans.push(Span { from, to, tone: status.into(), meaning });
    }
    let figures = match score.without_verdict() {
        open if open > 0 && score.not_evidenced == score.applicable => {
            format!("0 of {open} · {open} not evidenced")
        }
        open if open == 0 || open == score.applicable => readiness(&score),
        lacking if score.requires_validation == 0 => {
            format!("{} · {lacking} not evidenced", readiness(&score))
        }
        open => format!("{} · {open} with no verdict", readiness(&score)),
    };
    Bar { label: name.into(), spans, markers: Vec::new(), figures }
}

/// At most five, so that their labels never touch.
fn month_starts(first: NaiveDate, last: NaiveDate) -> impl Iterator<Item = NaiveDate> {
    let step = Months::new((last - first).num_days() as u32 / 140 + 1);
    let start = first.with_day(1).and_then(|start| start.checked_add_months(Months::new(1)));
    std::iter::successors(start, move |start| start.checked_add_months(step))
        .take_while(move |start| *start <= last)
}
