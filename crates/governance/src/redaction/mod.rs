//! Masks secrets, and leaves alone the prose about them of which security policies are full.

mod columns;
mod labelled;
mod shaped;

use std::{borrow::Cow, ops::Range};

use aho_corasick::{AhoCorasick, MatchKind};
use serde_json::Value;

pub use self::columns::TableRow;

pub const MASK: &str = "***REDACTED***";

/// Most strings in a call are keys and ids: too short for any shape, with no room for a label.
fn is_short_word(text: &str) -> bool {
    text.len() < 16 && text.bytes().all(|it| it.is_ascii_alphanumeric() || b"_-.".contains(&it))
}

/// Redacting the result again changes nothing.
pub fn redact(text: &str) -> Cow<'_, str> {
    let mut text = Cow::Borrowed(text);
    // A mask can reveal a boundary beside it, so go on until nothing more is found.
    while !is_short_word(&text) {
        let mut secrets = shaped::find(&text);
        if secrets.is_empty() {
            secrets = labelled::find(&text);
        }
        if secrets.is_empty() {
            break;
        }
        text = Cow::Owned(masked(&text, &secrets));
    }
    text
}

/// Each row's text without the values of any column of secrets, if it has one.
pub fn redact_table(rows: &[TableRow]) -> Vec<Option<String>> {
    let found = rows.iter().zip(columns::find(rows));
    found.map(|(row, secrets)| (!secrets.is_empty()).then(|| masked(row.text, &secrets))).collect()
}

/// Redacts every string and key, and the value under a key such as `password`. Says whether
/// anything changed.
pub fn redact_json(value: &mut Value) -> bool {
    match value {
        Value::String(text) => match redact(text) {
            Cow::Owned(redacted) => {
                *text = redacted;
                true
            }
            Cow::Borrowed(_) => false,
        },
        Value::Array(items) => items.iter_mut().fold(false, |any, item| redact_json(item) | any),
        Value::Object(fields) => {
            let (mut changed, mut secret_key) = (false, false);
            for (key, field) in fields.iter_mut() {
                secret_key |= matches!(redact(key), Cow::Owned(_));
                changed |= labelled::names_a_secret(key) && mask_values(field);
                changed |= redact_json(field);
            }
            if secret_key {
                let old = std::mem::take(fields).into_iter();
                fields.extend(old.map(|(key, field)| (redact(&key).into_owned(), field)));
            }
            changed || secret_key
        }
        _ => false,
    }
}

fn mask_values(field: &mut Value) -> bool {
    let secret = match field {
        Value::String(text) => labelled::is_secret_when_quoted(text),
        Value::Number(number) => labelled::is_secret_when_quoted(&number.to_string()),
        Value::Array(items) => {
            return items.iter_mut().fold(false, |any, it| mask_values(it) | any);
        }
        _ => false,
    };
    if secret {
        *field = MASK.into();
    }
    secret
}

/// `secrets` are in order and do not overlap.
fn masked(text: &str, secrets: &[Range<usize>]) -> String {
    let mut result = String::with_capacity(text.len());
    let mut kept_from = 0;
    for secret in secrets {
        result.push_str(&text[kept_from..secret.start]);
        result.push_str(MASK);
        kept_from = secret.end;
    }
    result + &text[kept_from..]
}

/// Leftmost matching is the kind that runs on SIMD.
fn literals(hints: impl IntoIterator<Item = impl AsRef<[u8]>>) -> AhoCorasick {
    let built = AhoCorasick::builder().match_kind(MatchKind::LeftmostFirst).build(hints);
    built.expect("a few short literals")
}
