//! Rejoins lines into paragraphs, and tells headings by their type.

use std::collections::BTreeMap;

use super::layout::Line;
use super::piece::{Piece, join};
use crate::formats::text::{ends_sentence, is_entry, is_short_phrase, list_item};
use crate::{Block, Role};

/// How the document sets its ordinary text.
struct Body {
    size: f64,
    /// From one line to the next, in ems.
    leading: f64,
    is_bold: bool,
}

/// The blocks still have a newline where a line ended, and a tab between cells.
pub(super) fn blocks(pages: &[Vec<Line>]) -> Vec<Block> {
    let body = Body::of(pages);
    let mut paragraphs = Vec::new();
    for (number, lines) in (1..).zip(pages) {
        for run in lines.chunk_by(|above, below| body.continues(above, &below.piece)) {
            let lines = run.iter().map(|line| line.piece.clone());
            paragraphs.extend(join(lines, "\n").map(|piece| (number, piece)));
        }
    }
    let headings = paragraphs.iter().filter(|(_, piece)| body.is_heading(piece));
    let mut sizes: Vec<_> = headings.map(|(_, piece)| piece.size.round() as i64).collect();
    sizes.sort_unstable();
    sizes.dedup();
    let block = |(page, piece): (u32, Piece)| {
        let (role, text) = if piece.is_row {
            (Role::TableRow, piece.text.as_str())
        } else if body.is_heading(&piece) {
            let larger = sizes.iter().filter(|&&size| size > piece.size.round() as i64).count();
            (Role::Heading(larger.min(5) as u8 + 1), piece.text.as_str())
        } else if let Some(item) = list_item(&piece.text) {
            (Role::ListItem, item)
        } else {
            (Role::Paragraph, piece.text.as_str())
        };
        Block { text: text.to_owned(), role, page: Some(page), cell: None }
    };
    paragraphs.into_iter().map(block).collect()
}

impl Body {
    fn of(pages: &[Vec<Line>]) -> Self {
        let pieces = || pages.iter().flatten().map(|line| &line.piece);
        let size = commonest(pieces().map(|piece| (piece.size, piece.text.len())));
        let pairs = pieces().zip(pieces().skip(1));
        let wrapped = pairs.filter(|(above, below)| runs_on(above, below) && !above.is_row);
        let leadings = wrapped.map(|(above, below)| (step(above, below), 1));
        let leading = commonest(leadings.filter(|(step, _)| (0.8..2.6).contains(step)));
        let bold = commonest(pieces().map(|piece| (f64::from(piece.is_bold), piece.text.len())));
        Self {
            size: size.unwrap_or(10.0),
            leading: leading.unwrap_or(1.3),
            is_bold: bold > Some(0.0),
        }
    }

    fn continues(&self, line: &Line, below: &Piece) -> bool {
        let above = &line.piece;
        if above.is_row || below.is_row {
            return false;
        }
        let (step, ratio) = (step(above, below), below.size / above.size);
        let first_word = below.text.split(' ').next().unwrap_or_default();
        let needed = below.area.width() * (first_word.len() + 2) as f64 / below.text.len() as f64;
        let is_full = line.room < needed + above.size;
        if list_item(&below.text).is_some() {
            return false;
        }
        if runs_on(above, below) {
            // A step upwards leads to the top of the next column.
            let leaves_heading = self.is_large(above) && !self.is_large(below) && ratio < 0.8;
            let reach = if is_full || above.text.len() > 30 { 2.0 } else { 1.5 };
            return step < reach * self.leading && !leaves_heading;
        }
        // The sizes in a layer of OCR vary from line to line, so a long line is given more slack.
        let slack = if is_full && above.text.len() > 70 { 1.35 } else { 1.14 };
        let is_long_heading =
            self.is_large(above) && !ends_sentence(&above.text) && above.text.len() > 20;
        let turns_column = step < -1.0 && above.text.len() > 30 && !ends_sentence(&above.text);
        (is_full || is_long_heading)
            && ((0.5..1.2 * self.leading).contains(&step) || turns_column)
            && (1.0 / slack..slack).contains(&ratio)
            && (above.is_bold == below.is_bold
                || is_full && !self.is_heading(above) && !self.is_heading(below))
            && !is_entry(&below.text)
    }

    fn is_large(&self, piece: &Piece) -> bool {
        piece.size >= 1.14 * self.size
    }

    fn is_heading(&self, piece: &Piece) -> bool {
        let is_bolder = piece.is_bold && !self.is_bold && piece.size >= 0.95 * self.size;
        (self.is_large(piece) || is_bolder)
            && !piece.is_row
            && is_short_phrase(&piece.text)
            && piece.text.starts_with(|c: char| c.is_alphanumeric() && !c.is_lowercase())
            && piece.text.chars().filter(|c| c.is_alphabetic()).count() >= 3
    }
}

/// Whether a sentence plainly goes on from one line to the other.
fn runs_on(above: &Piece, below: &Piece) -> bool {
    !ends_sentence(&above.text) && below.text.starts_with(char::is_lowercase)
}

fn step(above: &Piece, below: &Piece) -> f64 {
    (below.area.y1 - above.area.y1) / above.size.max(below.size)
}

/// The value, to a tenth, that has the greatest weight.
fn commonest(weighted: impl Iterator<Item = (f64, usize)>) -> Option<f64> {
    let mut weights = BTreeMap::new();
    for (value, weight) in weighted {
        *weights.entry((value * 10.0).round() as i64).or_insert(0) += weight;
    }
    weights.into_iter().max_by_key(|&(_, weight)| weight).map(|(tenths, _)| tenths as f64 / 10.0)
}
