//! Puts a page's text in reading order.
//!
//! Bands that share a strip of clear space are either columns, which are read one after another,
//! or a table without rules, which is read row by row.

use std::collections::BTreeMap;

use super::piece::{GUTTER, Page, Piece, bands, into_lines, join};

pub(super) struct Line {
    pub piece: Piece,
    /// The space left between its end and the right edge of its column.
    pub room: f64,
}

/// From left to right, the stretches of the page's width that hold text.
#[derive(Clone, Default)]
struct Strips(Vec<(f64, f64)>);

impl Strips {
    fn with(&self, pieces: &[Piece]) -> Self {
        let mut spans = self.0.clone();
        // Each span reaches half a gutter further, so that a mere space closes up.
        spans.extend(pieces.iter().map(|piece| {
            let reach = GUTTER / 2.0 * piece.size.min(14.0);
            (piece.area.x0 - reach, piece.area.x1 + reach)
        }));
        spans.sort_by(|a, b| a.0.total_cmp(&b.0));
        spans.dedup_by(|next, kept| {
            let overlaps = next.0 <= kept.1;
            if overlaps {
                kept.1 = kept.1.max(next.1);
            }
            overlaps
        });
        Self(spans)
    }

    fn is_parted(&self) -> bool {
        self.0.len() > 1
    }

    fn index_of(&self, piece: &Piece) -> usize {
        self.0.partition_point(|strip| strip.1 < piece.area.center().x)
    }
}

pub(super) fn lines(page: Page) -> Vec<Line> {
    let mut lines = Vec::new();
    read_column(page.pieces, &mut lines);
    lines.extend(page.sideways.into_iter().map(|piece| Line { piece, room: 0.0 }));
    lines
}

fn read_column(pieces: Vec<Piece>, lines: &mut Vec<Line>) {
    let right = pieces.iter().map(|piece| piece.area.x1).fold(f64::MIN, f64::max);
    let line = |piece: Piece| Line { room: right - piece.area.x1, piece };
    for (mut section, strips) in sections(pieces) {
        section.sort_by_key(|piece| piece.order);
        if let Some(split) = (1..strips.0.len()).find(|&at| parts_columns(&section, &strips, at)) {
            let (left, right) = section.into_iter().partition(|p| strips.index_of(p) < split);
            read_column(left, lines);
            read_column(right, lines);
        } else if is_table(&section, &strips) {
            lines.extend(rows(section, &strips).into_iter().map(line));
        } else {
            lines.extend(into_lines(section).into_iter().map(line));
        }
    }
}

/// Runs of bands that share a gutter, and single bands that have none.
fn sections(pieces: Vec<Piece>) -> Vec<(Vec<Piece>, Strips)> {
    let mut sections: Vec<(Vec<Piece>, Strips)> = Vec::new();
    for band in bands(pieces) {
        let own = Strips::default().with(&band);
        if let Some((section, strips)) = sections.last_mut() {
            let shared = strips.with(&band);
            // A right-hand column may start higher than its neighbour.
            let starts_right = own.0[0].1 < strips.0[0].0 && is_close_below(section, &band);
            if shared.is_parted() && (strips.is_parted() || starts_right) {
                section.extend(band);
                *strips = shared;
                continue;
            }
        }
        sections.push((band, own));
    }
    sections
}

fn is_close_below(above: &[Piece], below: &[Piece]) -> bool {
    above.iter().any(|piece| below[0].area.y0 - piece.area.y1 < piece.size)
}

/// How often the order of drawing passes over the gutter before strip `at`.
fn crossings(section: &[Piece], strips: &Strips, at: usize) -> usize {
    let is_left = |piece| strips.index_of(piece) < at;
    section.windows(2).filter(|pair| is_left(&pair[0]) != is_left(&pair[1])).count()
}

/// Columns are drawn one after the other, or else look like it: alike in width, with full lines.
fn parts_columns(section: &[Piece], strips: &Strips, at: usize) -> bool {
    let (left, right) = (Shape::of(section, strips, at - 1), Shape::of(section, strips, at));
    let (narrower, wider) = (left.ems.min(right.ems), left.ems.max(right.ems));
    let lines = left.lines.min(right.lines);
    let is_drawn_in_turn = lines >= 2 && crossings(section, strips, at) <= 1 + lines / 5;
    let looks_like_prose = lines >= 3 && wider < 1.5 * narrower && left.is_full && right.is_full;
    narrower >= 9.0 && (is_drawn_in_turn || looks_like_prose)
}

struct Shape {
    ems: f64,
    lines: usize,
    /// Most lines hold several words and come near the right edge, and sentences run over them.
    is_full: bool,
}

impl Shape {
    fn of(section: &[Piece], strips: &Strips, index: usize) -> Self {
        let pieces: Vec<_> = section.iter().filter(|p| strips.index_of(p) == index).collect();
        let (lines, width) = (pieces.len(), strips.0[index].1 - strips.0[index].0);
        let size = pieces.iter().map(|piece| piece.size).sum::<f64>() / lines as f64;
        let is_full = |p: &&&Piece| p.area.width() > 0.6 * width && p.text.split(' ').count() >= 4;
        let run_on = pieces.iter().filter(|p| p.text.starts_with(char::is_lowercase)).count();
        Self {
            ems: width / size,
            lines,
            is_full: 2 * pieces.iter().filter(is_full).count() > lines && 5 * run_on >= lines,
        }
    }
}

fn is_table(section: &[Piece], strips: &Strips) -> bool {
    let in_first = section.iter().filter(|piece| strips.index_of(piece) == 0).count();
    in_first >= 2 && section.len() - in_first >= 2 && !section.iter().any(|piece| piece.is_row)
}

/// A row begins in the first column. The order of drawing keeps a wrapped cell's lines together
/// even where its neighbours are centred beside it, so it is followed if it goes row by row.
fn rows(mut section: Vec<Piece>, strips: &Strips) -> Vec<Piece> {
    if crossings(&section, strips, 1) <= 1 {
        section.sort_by_key(|piece| ((piece.area.y1 / 3.0) as i64, strips.index_of(piece)));
    }
    let mut rows: Vec<BTreeMap<usize, Vec<Piece>>> = Vec::new();
    let mut previous: Option<(usize, f64)> = None;
    for piece in section {
        let column = strips.index_of(&piece);
        let continues = previous.is_some_and(|(previous_column, bottom)| {
            let is_adjacent = piece.area.y0 - bottom < 0.5 * piece.size;
            let follows_wrap = previous_column == 0 && piece.area.y0 - bottom > -piece.size;
            column > previous_column && piece.area.y0 < bottom
                || is_adjacent && (column > 0 && previous_column > 0 || follows_wrap && column == 0)
        });
        previous = Some((column, piece.area.y1));
        match rows.last_mut().filter(|_| continues) {
            Some(row) => row.entry(column).or_default().push(piece),
            None => rows.push(BTreeMap::from([(column, vec![piece])])),
        }
    }
    let into_row = |cells: BTreeMap<usize, Vec<Piece>>| {
        if cells.len() == 1 {
            return cells.into_values().flat_map(into_lines).collect();
        }
        let cells = cells.into_values().filter_map(|cell| join(into_lines(cell), "\n"));
        Vec::from_iter(Piece::row(cells))
    };
    let mut rows: Vec<Piece> = rows.into_iter().flat_map(into_row).collect();
    rows.sort_by(|a, b| a.area.y0.total_cmp(&b.area.y0));
    rows
}
