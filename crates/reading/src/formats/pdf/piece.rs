//! Text with a place on the page. Units are points, and y grows downwards.

use hayro_interpret::kurbo::Rect;

use crate::formats::text::list_item;

/// A gap this wide, in ems, is more than a space: it may part columns or cells.
pub(super) const GUTTER: f64 = 0.9;

pub(super) struct Page {
    pub height: f64,
    /// In the order of drawing.
    pub pieces: Vec<Piece>,
    /// Text that runs another way than the rest of the page, such as a label on a spine.
    pub sideways: Vec<Piece>,
}

/// A word, a stretch of a line, a line, or a table's row.
#[derive(Clone, Debug)]
pub(super) struct Piece {
    pub text: String,
    pub area: Rect,
    /// The font size.
    pub size: f64,
    pub is_bold: bool,
    /// Whether a space was drawn before it, as it is between words but not between cells.
    pub is_after_space: bool,
    /// If so, `text` holds the cells with a tab between them, and a newline where one wraps.
    pub is_row: bool,
    /// Its place in the order of drawing.
    pub order: usize,
}

impl Piece {
    pub(super) fn is_level_with(&self, other: &Self) -> bool {
        let overlap = self.area.y1.min(other.area.y1) - self.area.y0.max(other.area.y0);
        overlap > 0.45 * self.area.height().min(other.area.height())
    }

    /// The longer text decides the size, so that a bullet or a footnote mark does not.
    pub(super) fn append(&mut self, separator: &str, next: &Self) {
        if next.text.len() > self.text.len() {
            self.size = next.size;
        }
        self.is_bold = next.is_bold && (self.is_bold || self.is_marker());
        self.text.extend([separator, &next.text]);
        self.area = self.area.union(next.area);
    }

    fn is_marker(&self) -> bool {
        let is_number = |c: char| c.is_ascii_digit() || "IVX.".contains(c);
        self.text.len() <= 8
            && (self.text.ends_with('.') && self.text.chars().all(is_number)
                || list_item(&format!("{} ", self.text)) == Some(""))
    }

    /// Cells, each already in reading order, as one row.
    pub(super) fn row(cells: impl IntoIterator<Item = Self>) -> Option<Self> {
        join(cells, "\t").map(|row| Self { is_row: true, ..row })
    }
}

pub(super) fn join(pieces: impl IntoIterator<Item = Piece>, separator: &str) -> Option<Piece> {
    pieces.into_iter().reduce(|mut joined, next| {
        joined.append(separator, &next);
        joined
    })
}

/// Joins words that were drawn one after another on a line, and a bullet to its text.
pub(super) fn stretches(words: Vec<Piece>) -> Vec<Piece> {
    let mut stretches: Vec<Piece> = Vec::new();
    let gaps: Vec<_> = words.windows(2).map(|pair| pair[1].area.x0 - pair[0].area.x1).collect();
    for (index, word) in words.into_iter().enumerate() {
        // A justified line in a narrow column has wide spaces, but they are all alike.
        let nearby = &gaps[index.saturating_sub(2)..gaps.len().min(index + 1)];
        let is_justified =
            nearby.windows(2).any(|pair| (pair[0] - pair[1]).abs() < 0.03 * word.size)
                && word.is_after_space
                && word.text.starts_with(char::is_lowercase);
        let leads_to_word = |last: &&mut Piece| {
            let gap = (word.area.x0 - last.area.x1) / word.size;
            last.is_level_with(&word)
                && gap > -0.5
                && (gap < GUTTER || gap < 4.0 && (is_justified || last.is_marker()))
        };
        match stretches.last_mut().filter(leads_to_word) {
            Some(last) => last.append(" ", &word),
            None => stretches.push(word),
        }
    }
    stretches
}

/// Whole lines, from top to bottom. A row stays a line of its own.
pub(super) fn into_lines(mut pieces: Vec<Piece>) -> Vec<Piece> {
    pieces.sort_by(|a, b| a.area.center().y.total_cmp(&b.area.center().y));
    let lines = pieces.chunk_by_mut(|a, b| !a.is_row && !b.is_row && a.is_level_with(b));
    let joined = lines.filter_map(|line| {
        line.sort_by(|a, b| a.area.x0.total_cmp(&b.area.x0));
        join(line.iter().cloned(), " ")
    });
    joined.collect()
}

/// Sets of pieces with clear space above and below them, from top to bottom.
pub(super) fn bands(mut pieces: Vec<Piece>) -> Vec<Vec<Piece>> {
    pieces.sort_by(|a, b| a.area.y0.total_cmp(&b.area.y0));
    let mut bands: Vec<Vec<Piece>> = Vec::new();
    let mut bottom = f64::NEG_INFINITY;
    for piece in pieces {
        let touches = piece.area.y0 < bottom - 0.1 * piece.size;
        bottom = bottom.max(piece.area.y1);
        match bands.last_mut().filter(|_| touches) {
            Some(band) => band.push(piece),
            None => bands.push(vec![piece]),
        }
    }
    bands
}
