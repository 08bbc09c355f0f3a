//! Dates as people write them.

use std::ops::Range;
use std::sync::LazyLock;

use chrono::{Datelike, NaiveDate};
use regex::{Captures, Regex};

use super::pattern;

/// In English, Portuguese and Ukrainian. Three letters or more of a name stand for it.
const MONTHS: [[&str; 3]; 12] = [
    ["january", "janeiro", "січня"],
    ["february", "fevereiro", "лютого"],
    ["march", "março", "березня"],
    ["april", "abril", "квітня"],
    ["may", "maio", "травня"],
    ["june", "junho", "червня"],
    ["july", "julho", "липня"],
    ["august", "agosto", "серпня"],
    ["september", "setembro", "вересня"],
    ["october", "outubro", "жовтня"],
    ["november", "novembro", "листопада"],
    ["december", "dezembro", "грудня"],
];

static DATE: LazyLock<Regex> = LazyLock::new(|| {
    pattern(
        r"(?<y1>[0-9]{4})[-/.](?<m1>[0-9]{1,2})[-/.](?<d1>[0-9]{1,2})
        | (?<a>[0-9]{1,2})(?<mark>[-/.])(?<b>[0-9]{1,2})[-/.](?<y2>[0-9]{4}|[0-9]{2})
        | «?(?<d3>[0-9]{1,2})(?:st|nd|rd|th|º|°|»|\.)?[-/_](?:de_|of_)?(?<m3>[a-zçа-яі]{3,9})\.?,?
            (?:[-/_](?:de_)?(?<y3>[0-9]{4})|-(?<short>[0-9]{2}))
        | (?<m4>[a-z]{3,9})\.?_(?<d4>[0-9]{1,2})(?:st|nd|rd|th)?,?_(?<y4>[0-9]{4})",
    )
});

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Order {
    DayFirst,
    MonthFirst,
}

/// The two differ only for a date such as 01/02/2026.
#[derive(Clone)]
pub(super) struct Written {
    pub place: Range<usize>,
    day_first: NaiveDate,
    month_first: NaiveDate,
    /// The order of a date such as 13/02/2026, which can be read only one way.
    pub shows: Option<Order>,
}

impl Written {
    pub(super) fn read(&self, order: Order) -> NaiveDate {
        match order {
            Order::DayFirst => self.day_first,
            Order::MonthFirst => self.month_first,
        }
    }
}

/// The dates in a lower-case text.
pub(super) fn dates(text: &str) -> impl Iterator<Item = Written> {
    DATE.captures_iter(text).filter_map(|parts| {
        let place = parts.get(0)?.range();
        let (before, after) = (&text[..place.start], &text[place.end..]);
        let is_digit = |c: char| c.is_ascii_digit();
        let is_in_number = before.trim_end_matches('.').ends_with(is_digit)
            || after.trim_start_matches('.').starts_with(is_digit);
        if is_in_number { None } else { parse(&parts, place) }
    })
}

fn parse(parts: &Captures<'_>, place: Range<usize>) -> Option<Written> {
    let text = |names: &[&str]| names.iter().find_map(|name| Some(parts.name(name)?.as_str()));
    let number = |names: &[&str]| text(names)?.parse::<u32>().ok();
    let year = number(&["y1", "y2", "y3", "y4", "short"])?;
    let date = |month, day| {
        let date =
            NaiveDate::from_ymd_opt(if year < 100 { year + 2000 } else { year } as i32, month, day);
        date.filter(|date| (1990..2100).contains(&date.year()))
    };
    let certain =
        |date, shows| Written { place: place.clone(), day_first: date, month_first: date, shows };
    let Some((a, b)) = number(&["a"]).zip(number(&["b"])) else {
        let month = number(&["m1"]).or_else(|| month(text(&["m3", "m4"])?))?;
        return Some(certain(date(month, number(&["d1", "d3", "d4"])?)?, None));
    };
    // Where dates have dots the day comes first. With a short year, 1.2.10 is a section's number.
    let has_dots = &parts["mark"] == ".";
    match (date(b, a), date(a, b)) {
        _ if has_dots && year < 100 && place.len() < "01.02.26".len() => None,
        (Some(day_first), Some(_)) if has_dots => Some(certain(day_first, None)),
        (Some(day_first), Some(month_first)) => {
            Some(Written { place, day_first, month_first, shows: None })
        }
        (Some(date), None) => Some(certain(date, Some(Order::DayFirst))),
        (None, Some(date)) => Some(certain(date, Some(Order::MonthFirst))),
        (None, None) => None,
    }
}

fn month(word: &str) -> Option<u32> {
    let found = MONTHS.iter().position(|names| names.iter().any(|name| name.starts_with(word)));
    found.map(|index| index as u32 + 1)
}
