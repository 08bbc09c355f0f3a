//! Secrets that a table's heading gives away, as in a list of accounts with a column `Password`.

use std::ops::Range;

use super::labelled::{is_secret_when_quoted, is_term, looks_random, names_a_secret};

/// Headings that the labels of running text leave out.
const HEADINGS: [&str; 4] = ["pin", "pass", "senha", "пароль"];
const SHORTEST_WORD: usize = 6;

/// A table's row: its text, and each filled cell's column and place in that text.
pub struct TableRow<'a> {
    pub text: &'a str,
    pub cells: Vec<(usize, Range<usize>)>,
    /// Whether the columns are the table's own. Otherwise an empty cell shifts those after it.
    pub is_aligned: bool,
}

impl TableRow<'_> {
    fn values(&self) -> impl Iterator<Item = (usize, &Range<usize>, &str)> {
        self.cells
            .iter()
            .map(|(column, at)| (*column, at, self.text[at.clone()].trim_matches(['`', '*'])))
    }
}

/// For each row, the places of its secrets, in order.
pub(super) fn find(rows: &[TableRow]) -> Vec<Vec<Range<usize>>> {
    let mut secrets = vec![Vec::new(); rows.len()];
    // Titles and a form's fields may stand above the header, and are narrower.
    let width = rows.iter().map(|row| row.cells.len()).max().unwrap_or(0);
    let widest = rows.iter().position(|row| row.cells.len() == width).unwrap_or(0);
    for (at, header) in rows.iter().enumerate().take(widest + 1) {
        for (column, ..) in header.values().filter(|(.., name)| is_heading(name)) {
            let below = rows.iter().enumerate().skip(at + 1).flat_map(|(number, row)| {
                let last = |row: &TableRow| row.cells.last().map(|(column, _)| *column);
                let is_exact = row.is_aligned || last(row) == last(header);
                let values = row.values().filter(move |(index, _, value)| match is_exact {
                    true => *index == column,
                    false => *index <= column && looks_random(value),
                });
                values.map(move |(_, place, value)| (number, place, value))
            });
            let below: Vec<_> =
                below.filter(|it| is_secret_when_quoted(it.2) && !is_term(it.2)).collect();
            // A policy's table has such a column too, which says "Complex" or "Rotated yearly".
            if below.iter().any(|it| looks_random(it.2) || column > 0 && is_bare_word(it.2)) {
                below
                    .into_iter()
                    .for_each(|(number, place, _)| secrets[number].push(place.clone()));
            }
        }
    }
    for places in &mut secrets {
        places.sort_by_key(|place| place.start);
        places.dedup();
    }
    secrets
}

fn is_heading(name: &str) -> bool {
    let name = name.split('(').next().unwrap_or(name).trim().trim_end_matches(':').to_lowercase();
    let one = name.strip_suffix('s').unwrap_or(&name);
    names_a_secret(&name) || names_a_secret(one) || HEADINGS.contains(&&*name)
}

/// A table's own words start with a capital, and a weak password or a PIN does not.
fn is_bare_word(value: &str) -> bool {
    let is_number = value.len() >= 4 && value.bytes().all(|it| it.is_ascii_digit());
    is_number || value.len() >= SHORTEST_WORD && value.chars().all(char::is_lowercase)
}
