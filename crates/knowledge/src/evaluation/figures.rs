//! The figures of a gap analysis against its labels. docs/models.md defines them.

use attesta_domain::artifact::Status;
use serde::{Serialize, Serializer};

use super::auroc;

/// One row of the draft, beside its label.
pub struct Marked {
    pub label: Status,
    pub suggested: Status,
    pub confidence: f64,
    /// Whether each of its quotes is right.
    pub quotes: Vec<bool>,
    pub is_among_candidates: bool,
}

/// A figure is nothing when no row counts towards it.
pub struct Figures(pub Vec<(&'static str, Option<f64>)>);

impl Figures {
    pub fn of(rows: &[Marked]) -> Self {
        let is_absent = |row: &Marked| row.label == Status::NotEvidenced;
        let present = || rows.iter().filter(|row| !is_absent(row));
        let absent = || rows.iter().filter(|row| is_absent(row));
        let has_right = |row: &Marked, first: usize| row.quotes.iter().take(first).any(|it| *it);
        let is_right = |row| if is_absent(row) { row.quotes.is_empty() } else { has_right(row, 1) };
        let high: Vec<_> = present().map(|row| row.confidence).collect();
        let low: Vec<_> = absent().map(|row| row.confidence).collect();
        let met = rows.iter().filter(|row| row.suggested == Status::Met);
        Self(vec![
            ("first_quote", share(present().map(|row| has_right(row, 1)))),
            ("any_quote", share(present().map(|row| has_right(row, 3)))),
            ("among_candidates", share(present().map(|row| row.is_among_candidates))),
            ("precision", share(rows.iter().flat_map(|row| row.quotes.iter().copied()))),
            ("silent_when_absent", share(absent().map(|row| row.quotes.is_empty()))),
            ("silent_when_present", share(present().map(|row| row.quotes.is_empty()))),
            ("auroc", Some(auroc(&high, &low)).filter(|it| !it.is_nan())),
            ("row_right", share(rows.iter().map(is_right))),
            ("status_right", share(rows.iter().map(|row| row.suggested == row.label))),
            ("met_on_nothing", share(met.map(is_absent))),
        ])
    }

    /// Each set counts the same, whatever its size.
    pub fn mean(all: &[&Self]) -> Self {
        let names = all.first().into_iter().flat_map(|first| first.0.iter().enumerate());
        let of = |at: usize| mean(all.iter().filter_map(move |figures| figures.0[at].1));
        Self(names.map(|(at, (name, _))| (*name, of(at))).collect())
    }
}

impl Serialize for Figures {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.0.iter().copied())
    }
}

fn share(rows: impl Iterator<Item = bool>) -> Option<f64> {
    mean(rows.map(f64::from))
}

fn mean(values: impl Iterator<Item = f64>) -> Option<f64> {
    let (sum, count) = values.fold((0.0, 0.0), |(sum, count), it| (sum + it, count + 1.0));
    (count > 0.0).then(|| sum / count)
}
