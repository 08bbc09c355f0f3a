//! Cells as people type them, to the spelling that the artifacts use.

use attesta_domain::{
    artifact::HIGHEST_LEVEL,
    row::{Field, Shape},
};
use chrono::{Datelike, Days, NaiveDate};

use super::record::{Value, key};
use crate::text::{day, one_line, shortened};

pub(super) fn canonical(field: &Field, heading: &str, value: &Value) -> Result<String, String> {
    let text = value.to_string();
    match field.shape {
        Shape::Text if field.name == "milestones" => milestones(&text),
        Shape::Text => Ok(text),
        Shape::Choice(names) => choice(field.name, names, &text),
        Shape::Level => level(&text),
        Shape::Date => date(&text).map(|date| date.to_string()),
    }
    .map_err(|fix| format!("{heading} `{}` {fix}", shortened(&one_line(&value.to_string()), 60)))
}

pub(super) fn choice(field: &str, names: &[&str], text: &str) -> Result<String, String> {
    let typed = key(text);
    let meant = match (field, typed.as_str()) {
        (_, "na") | ("applicability", "no" | "false" | "excluded") => "notapplicable",
        ("applicability", "yes" | "true" | "included") => "applicable",
        ("status" | "design" | "operation", "partial" | "partly" | "partlymet") => "partiallymet",
        ("design" | "operation", "effective") => "met",
        ("design" | "operation", "partiallyeffective") => "partiallymet",
        ("design" | "operation", "ineffective" | "noteffective") => "notmet",
        ("grade", "obs" | "ofi" | "opportunityforimprovement") => "observation",
        ("grade", typed) => ["nonconformity", "nonconformance", "nc"]
            .iter()
            .find_map(|noun| typed.strip_suffix(noun).or(typed.strip_prefix(noun)))
            .unwrap_or(typed),
        ("documented", "yes") => "found",
        ("documented", "no" | "missing") => "notfound",
        ("documented", "template" | "onlyastuboranunfilledtemplate") => "stub",
        ("method", "examination") => "examine",
        ("severity", "medium") => "moderate",
        (_, typed) => typed,
    };
    let name = names.iter().find(|name| key(name) == meant);
    name.map(|name| (*name).into())
        .ok_or_else(|| format!("is not known. Use one of: {}", names.join(", ")))
}

/// A line each, whose day is its first word or stands before a colon.
fn milestones(text: &str) -> Result<String, String> {
    let milestone = |line: &str| {
        let line = line.trim_start_matches(['•', '-', '*', ' ']);
        let splits = [line.split_once(": "), line.split_once(char::is_whitespace)];
        let mut read = splits
            .into_iter()
            .flatten()
            .map(|(day, title)| (date(day.trim_end_matches(':')), title));
        match read.clone().find_map(|(day, title)| Some((day.ok()?, title.trim()))) {
            Some((day, title)) => Ok(format!("{day} {title}")),
            None => {
                Err(match read.find_map(|(day, _)| day.err().filter(|it| *it != not_a_date())) {
                    Some(ambiguous) => format!("has a day that {ambiguous}"),
                    None => {
                        "needs a line for each, such as `2026-06-30 Hold the first review`".into()
                    }
                })
            }
        }
    };
    let lines = text.lines().filter(|line| !line.trim().is_empty());
    Ok(lines.map(milestone).collect::<Result<Vec<_>, String>>()?.join("\n"))
}

fn level(text: &str) -> Result<String, String> {
    let number = text.to_lowercase().trim_start_matches("level").trim().replace(',', ".").parse();
    let level = (0..=HIGHEST_LEVEL).find(|level| number == Ok(f64::from(*level)));
    level
        .map(|it| it.to_string())
        .ok_or_else(|| format!("is not a level. Use a whole number from 0 to {HIGHEST_LEVEL}"))
}

pub(super) fn date(text: &str) -> Result<NaiveDate, String> {
    // The time of day says nothing about the date.
    let text = match text.split_once(':') {
        Some((before, _)) => {
            before.trim_end_matches(|c: char| c.is_ascii_digit()).trim_end_matches('T')
        }
        None => text,
    };
    let words: Vec<_> = (text.split(|c: char| !c.is_alphanumeric()))
        .filter(|word| !word.is_empty() && word.parse::<chrono::Weekday>().is_err())
        .map(|word| match word.starts_with(|c: char| c.is_ascii_digit()) {
            true => word.trim_end_matches(char::is_alphabetic),
            false => word,
        })
        .collect();
    let formats: &[_] = match words[..] {
        [number] if number.len() == 5 => return serial(number).ok_or_else(not_a_date),
        [_] => &["%Y%m%d"],
        [year, ..] if year.len() == 4 && year.parse::<u16>().is_ok() => &["%Y %m %d", "%Y %B %d"],
        _ if text.contains(char::is_alphabetic) => {
            &["%d %B %Y", "%B %d %Y", "%d %B %y", "%B %d %y"]
        }
        // No country writes the month first with dots.
        _ if text.contains('.') => &["%d %m %Y", "%d %m %y"],
        _ => &["%d %m %Y", "%m %d %Y", "%d %m %y", "%m %d %y"],
    };
    let words = words.join(" ");
    let mut readings: Vec<_> = (formats.iter())
        .filter_map(|format| NaiveDate::parse_from_str(&words, format).ok())
        .filter(|date| (1900..=9999).contains(&date.year()))
        .collect();
    readings.dedup();
    match readings[..] {
        [] => Err(not_a_date()),
        [date] => Ok(date),
        [one, other, ..] => {
            Err(format!("may be {} or {}. Write {one} or {other}", day(one), day(other)))
        }
    }
}

/// A spreadsheet's count of days, which shows when a cell loses its format.
fn serial(number: &str) -> Option<NaiveDate> {
    NaiveDate::from_ymd_opt(1899, 12, 30)?.checked_add_days(Days::new(number.parse().ok()?))
}

fn not_a_date() -> String {
    "is not a date. Write it as year-month-day, such as 2026-06-30".into()
}
