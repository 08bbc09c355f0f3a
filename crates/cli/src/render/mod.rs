//! Results as text for a person.

mod artifact;
mod changes;
mod quotes;
mod status;

pub use attesta_domain::words::{count, short};
use console::{Alignment, measure_text_width, pad_str};

pub use self::{
    artifact::{artifact, gate, rows},
    changes::changes,
    quotes::{citation, quotes, suggestion},
    status::status,
};

/// Users' text on one line. A control character in a document must not drive the terminal.
pub fn line(text: &str) -> String {
    let words = text.split(|letter: char| letter.is_whitespace() || letter.is_control());
    words.filter(|word| !word.is_empty()).collect::<Vec<_>>().join(" ")
}

/// Users' text with its line breaks and indents.
pub fn block(text: &str) -> String {
    text.replace(|letter: char| letter.is_control() && letter != '\n', " ")
}

pub fn or_dash(value: Option<impl ToString>) -> String {
    value.map_or("-".into(), |value| value.to_string())
}

pub fn table<const N: usize>(
    header: [&str; N],
    rows: impl IntoIterator<Item = [String; N]>,
) -> String {
    /// A longer cell pushes the rest of its own row along, and no other.
    const WIDEST_COLUMN: usize = 60;
    let rows = rows.into_iter().map(|row| row.map(|cell| line(&cell)));
    let rows: Vec<_> = [header.map(str::to_uppercase)].into_iter().chain(rows).collect();
    let width = |column: usize| rows.iter().map(|row| measure_text_width(&row[column])).max();
    let widths: [usize; N] =
        std::array::from_fn(|column| width(column).unwrap_or(0).min(WIDEST_COLUMN));
    let padded = |row: &[String; N]| {
        let cells =
            row.iter().zip(widths).map(|(cell, width)| pad_str(cell, width, Alignment::Left, None));
        format!("{}\n", cells.collect::<Vec<_>>().join("  ").trim_end())
    };
    rows.iter().map(padded).collect()
}
