//! Running headers, footers and page numbers.

use std::collections::{HashMap, HashSet};
use std::sync::LazyLock;

use regex::Regex;

use super::piece::{Page, Piece, bands, into_lines, join};

/// The share of a page's height, at its top and at its foot, in which they are looked for.
const MARGIN: f64 = 0.13;

static NUMBER: LazyLock<Regex> = LazyLock::new(|| Regex::new("[0-9]+").expect("a valid pattern"));
static PAGE_NUMBER: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r"(?i)^\W*(page|página|pág|сторінка|стор)?\W*\d+(\W*(of|de|з|із|/)\W*\d+)?\W*$")
        .expect("a valid pattern")
});

/// A line's height on the page, and its text with one number perhaps counted from the page's own.
type Mark = (i64, String);

/// Keeps each header's first appearance, since it often holds the document's date or version.
pub(super) fn drop_repeats(pages: &mut [Page]) {
    let banded: Vec<_> =
        pages.iter_mut().map(|page| bands(std::mem::take(&mut page.pieces))).collect();
    let mut counts: HashMap<Mark, usize> = HashMap::new();
    for (index, bands) in banded.iter().enumerate() {
        for mark in bands.iter().flat_map(|band| marks(band, index, pages[index].height)) {
            *counts.entry(mark).or_default() += 1;
        }
    }
    let enough = pages.len().clamp(2, 3);
    let mut seen = HashSet::new();
    for (index, (page, bands)) in pages.iter_mut().zip(banded).enumerate() {
        let repeated = |band: &Vec<Piece>| {
            marks(band, index, page.height).into_iter().find(|mark| counts[mark] >= enough)
        };
        let repeats: Vec<_> = bands.iter().map(repeated).collect();
        // Only from the edges inwards, and never all that a page has.
        let body =
            repeats.iter().position(Option::is_none).zip(repeats.iter().rposition(Option::is_none));
        let is_margin = |at| body.is_some_and(|(first, last)| at < first || at > last);
        for (at, (band, repeat)) in bands.into_iter().zip(repeats).enumerate() {
            let is_noise = |mark| !seen.insert(mark) || PAGE_NUMBER.is_match(&text_of(&band));
            if !(is_margin(at) && repeat.is_some_and(is_noise)) {
                page.pieces.extend(band);
            }
        }
    }
}

fn marks(band: &[Piece], page_index: usize, page_height: f64) -> Vec<Mark> {
    /// A longer line whose number follows the page's is more likely a numbered entry.
    const MOST_NUMBERED_WORDS: usize = 14;
    let top = band[0].area.y0;
    if (MARGIN..1.0 - MARGIN).contains(&(top / page_height)) {
        return Vec::new();
    }
    let text = text_of(band);
    let is_short = text.split(' ').count() <= MOST_NUMBERED_WORDS && !text.ends_with('.');
    let counted = NUMBER.find_iter(&text).filter(|_| is_short).filter_map(|number| {
        let offset = number.as_str().parse::<i64>().ok()? - page_index as i64;
        Some(format!("{}\0{offset}\0{}", &text[..number.start()], &text[number.end()..]))
    });
    counted.chain([text.clone()]).map(|text| ((top / 4.0).round() as i64, text)).collect()
}

fn text_of(band: &[Piece]) -> String {
    join(into_lines(band.to_vec()), " ").map(|line| line.text).unwrap_or_default()
}
