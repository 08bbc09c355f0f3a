//! A table of contents only repeats the headings, and would match every search.

use super::layout::Line;

const FEWEST_ENTRIES: usize = 5;

/// Dots also lead to the figures on a form, but those do not rise as page numbers do.
pub(super) fn drop_entries(lines: &mut Vec<Line>) {
    let pages: Vec<_> = lines.iter().filter_map(page_named).collect();
    if pages.len() >= FEWEST_ENTRIES && pages.is_sorted() && pages[0] > 0 {
        lines.retain(|line| page_named(line).is_none());
    }
}

fn page_named(line: &Line) -> Option<u32> {
    let text = &line.piece.text;
    let title = text.trim_end_matches(|c: char| c.is_ascii_digit());
    let leader = title.chars().rev().take_while(|&c| c == '.' || c.is_whitespace());
    let has_leader = leader.filter(|&c| c == '.').count() >= 4;
    text[title.len()..].parse().ok().filter(|_| has_leader)
}
