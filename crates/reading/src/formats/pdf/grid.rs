//! Tables whose cells are ruled on all sides.

use std::collections::BTreeMap;

use hayro_interpret::kurbo::{Point, Rect};

use super::piece::{Piece, into_lines, join};

/// Lines this close, in points, are one line.
pub(super) const TOLERANCE: f64 = 3.0;
/// A page with more lines than this is a chart or a map.
const MOST_RULES: usize = 1000;
/// A box with more words than this frames a column of the page.
const MOST_CELL_WORDS: usize = 250;

/// A horizontal line at height `at`, or a vertical one at that distance from the left.
struct Rule {
    at: f64,
    from: f64,
    to: f64,
}

impl Rule {
    fn reaches(&self, place: f64) -> bool {
        (self.from - TOLERANCE..=self.to + TOLERANCE).contains(&place)
    }
}

struct Grid {
    across: Vec<Rule>,
    down: Vec<Rule>,
}

/// The top of a row in whole points, and the left edge of its table.
type RowKey = (i64, i64);

/// The rows of the page's ruled tables, and the words outside them.
pub(super) fn take_rows(words: Vec<Piece>, rules: &[Rect]) -> (Vec<Piece>, Vec<Piece>) {
    let grid = Grid::new(rules);
    let mut rows: BTreeMap<RowKey, BTreeMap<i64, Vec<Piece>>> = BTreeMap::new();
    let mut rest = Vec::new();
    for word in words {
        match grid.cell_at(word.area.center()) {
            Some((row, left)) => rows.entry(row).or_default().entry(left).or_default().push(word),
            None => rest.push(word),
        }
    }
    let mut taken = Vec::new();
    for cells in rows.into_values() {
        if cells.len() < 2 || cells.values().any(|words| words.len() > MOST_CELL_WORDS) {
            rest.extend(cells.into_values().flatten());
        } else {
            let cells = cells.into_values().filter_map(|words| join(into_lines(words), "\n"));
            taken.extend(Piece::row(cells));
        }
    }
    rest.sort_by_key(|word| word.order);
    (taken, rest)
}

impl Grid {
    fn new(rules: &[Rect]) -> Self {
        let (wide, tall): (Vec<Rect>, _) = rules.iter().partition(|r| r.width() > r.height());
        let mut across =
            merge(wide.iter().map(|r| Rule { at: r.center().y, from: r.x0, to: r.x1 }));
        let mut down = merge(tall.iter().map(|r| Rule { at: r.center().x, from: r.y0, to: r.y1 }));
        if across.len() + down.len() > MOST_RULES {
            down.clear();
        }
        // An underline meets no upright at its ends, as a cell's border does.
        let crosses = |a: &Rule, b: &Rule| a.reaches(b.at) && b.reaches(a.at);
        across.retain(|rule| down.iter().filter(|other| crosses(rule, other)).count() >= 2);
        Self { across, down }
    }

    /// The row and the left edge of the cell. A merged cell belongs to its topmost row.
    fn cell_at(&self, Point { x, y }: Point) -> Option<(RowKey, i64)> {
        let (left, right) = beside(&self.down, x, y);
        let left = right.and(left)?;
        let (top, bottom) = beside(&self.across, y, x);
        let is_alongside = |rule: &&Rule| left.reaches(rule.at);
        let (top, bottom) = (top.filter(is_alongside), bottom.filter(is_alongside));
        // A row that runs over from one page to the next is open at one end.
        let row = (top.map_or(left.from, |top| top.at) as i64, top.or(bottom)?.from as i64);
        top.or(bottom)?.reaches(left.at).then_some((row, left.at as i64))
    }
}

/// The nearest rules on either side of `at` among those that pass `along`.
fn beside(rules: &[Rule], at: f64, along: f64) -> (Option<&Rule>, Option<&Rule>) {
    let (before, after) = rules.split_at(rules.partition_point(|rule| rule.at < at));
    let passes = |rule: &&Rule| rule.reaches(along);
    (before.iter().rfind(passes), after.iter().find(passes))
}

/// Joins the short strokes that programs draw cell by cell. The result is sorted.
fn merge(rules: impl Iterator<Item = Rule>) -> Vec<Rule> {
    let mut rules: Vec<_> = rules.collect();
    rules.sort_by(|a, b| a.at.total_cmp(&b.at));
    let mut merged: Vec<Rule> = Vec::new();
    for line in rules.chunk_by_mut(|a, b| b.at - a.at < TOLERANCE / 2.0) {
        let at = line[0].at;
        line.sort_by(|a, b| a.from.total_cmp(&b.from));
        for stroke in line {
            match merged.last_mut().filter(|last| last.at == at && last.reaches(stroke.from)) {
                Some(last) => last.to = last.to.max(stroke.to),
                None => merged.push(Rule { at, ..*stroke }),
            }
        }
    }
    merged.retain(|rule| rule.to - rule.from > 2.0 * TOLERANCE);
    merged
}
