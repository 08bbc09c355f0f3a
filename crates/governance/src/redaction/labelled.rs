//! Secrets that a label gives away, as in `password=…`. What follows the label decides whether it
//! is a secret or a sentence.

use std::{ops::Range, sync::LazyLock};

use aho_corasick::AhoCorasick;
use regex::Regex;

use super::MASK;

/// How a secret's name ends. `password_min_length` and `token_lifetime` name none.
const LABEL: &str = "pass(?:word|wd|phrase|code)|[_.]pass|pwd|secret|token|_auth|credentials?\
    |(?:api|access|account|app|auth|client|encryption|licen[cs]e|master|private|secret|shared\
    |signing|subscription)[ _.-]?key(?:_base)?";

/// Part of every label and scheme, without the first letter where that may be a capital.
const HINTS: &str = "pass Pass pwd Pwd ecret oken key Key _auth redential earer uthorization";

/// What a setting or a form says in place of a secret.
const SETTINGS: &str = "yes no on off true false none null nil empty required optional mandatory \
    enabled disabled default string hidden masked redacted encrypted hashed unknown expired";

/// No sentence of a policy goes long without one of these, and a passphrase seldom has any.
const PROSE_WORDS: &str = "a an and are at be by every for in is least minimum must not of or per \
    see shall should the to with your characters days";

const LONGEST_WORD: usize = 256;

fn pattern(source: &str) -> Regex {
    Regex::new(source).expect("a valid pattern")
}

static HINT: LazyLock<AhoCorasick> = LazyLock::new(|| {
    super::literals(HINTS.split(' ').flat_map(|hint| [hint.to_owned(), hint.to_uppercase()]))
});

static NAME: LazyLock<Regex> =
    LazyLock::new(|| pattern(&format!("(?i-u)(?:{LABEL}|^authorization)$")));

/// A label with whatever joins it to its value, in code, Markdown, XML, a table or a sentence.
static LEAD: LazyLock<Regex> = LazyLock::new(|| {
    pattern(&format!(
        r#"(?i-u)(?:{LABEL})(?:\\?["'`]|\*\*)?(?:[ \t]*(?:=>|:=|[:=>|\t])(?:\*\* )?| is:? )[ \t]*|--(?:password|token|secret|api-key) +|\bbearer +|authorization["']?: *["']?(?:basic|token) +"#
    ))
});

/// How the names of algorithms, standards and products start, and the other parts that they have.
const STEMS: &str = "aes|rsa|sha|hmac|pbkdf|argon|fido|oauth|saml|tls|ssl|ssh|ed|ec|ecdsa|ecdhe?\
    |eddsa|dsa|dhe?|hs|rs|es|ps|secp|prime|brainpoolp|curve|x|x?chacha|poly|x?salsa|3?des|camellia\
    |blake|md|bcrypt|scrypt|kyber|ml|kem|pkcs|fips|nist|iso|base|yubikey|nitrokey|solokey|titan\
    |securid|u2f|totp|hotp|webauthn|keepass|1password|2fa";
const PARTS: &str = "p|id|gcm|cbc|ctr|xts|ccm|siv|oaep|pss|bits?|with|nfc|nano|bio|ci?|[rk]1|[bs]";

/// Values with digits that policies put after a label: amounts, dates, links and algorithms.
static TERM: LazyLock<Regex> = LazyLock::new(|| {
    pattern(&format!(
        r"(?ix-u)^(?: [<>=~]*\d{{1,4}}(?:[-/.:]\d{{1,4}})*\+?(?:-?(?:char|bit|byte|digit|word|day|hour|min|month|year)[a-z-]*)?
            | (?:{STEMS})(?:{STEMS}|{PARTS}|[-_+\d./])* )$ | ^(?:https?://|arn:|[~.]?/[a-z._-]+/)",
    ))
});

pub(super) fn is_term(value: &str) -> bool {
    TERM.is_match(value)
}

pub(super) fn names_a_secret(key: &str) -> bool {
    HINT.is_match(key) && NAME.is_match(key)
}

pub(super) fn find(text: &str) -> Vec<Range<usize>> {
    let mut secrets = Vec::new();
    if !HINT.is_match(text) {
        return secrets;
    }
    let mut from = 0;
    while let Some(lead) = LEAD.find_at(text, from) {
        let (value, secret) = judge(text, lead.range());
        // What was no secret may hold the next label, unless reading it again would be slow.
        from = if secret || value.len() > LONGEST_WORD { value.end } else { lead.end() };
        secrets.extend(secret.then_some(value));
    }
    secrets
}

/// The value that follows `lead`, and whether it is a secret.
fn judge(text: &str, lead: Range<usize>) -> (Range<usize>, bool) {
    let (label, rest) = (&text[lead.clone()], &text[lead.end..]);
    let joint = label.trim_end_matches([' ', '*']).chars().last();
    let assigns = matches!(joint, Some(':' | '=')) || label.trim_end().ends_with("=>");
    if let Some((start, value)) = quoted(rest) {
        let secret = if assigns { is_secret_when_quoted(value) } else { looks_random(value) };
        return (lead.end + start..lead.end + start + value.len(), secret);
    }
    let (start, value) = word(rest, label);
    let secret = if label.ends_with('=') {
        !stands_in(value)
    } else if assigns {
        let after = rest[start + value.len()..].trim_start_matches([' ', '\t', '\r']);
        let alone = after.is_empty() || after.starts_with('\n');
        // `db_password: swordfish` is configuration, where `Password: Complex` fills in a form.
        let is_code = label.contains('_') || !label.contains(char::is_uppercase);
        let before = &text[..lead.start];
        let in_a_sentence =
            before.ends_with(' ') && before.trim_end_matches(' ').ends_with(char::is_alphabetic);
        let is_setting = alone && is_code && !in_a_sentence && value.len() >= 6;
        looks_random(value) || is_setting && !stands_in(value) && !TERM.is_match(value)
    } else {
        looks_random(value) && value.len() >= 8
    };
    (lead.end + start..lead.end + start + value.len(), secret)
}

/// Where the text between a pair of quotes on one line starts, and that text.
fn quoted(rest: &str) -> Option<(usize, &str)> {
    let quote = ["\\\"", "\"", "'", "`"].into_iter().find(|quote| rest.starts_with(quote))?;
    let inside = &rest[quote.len()..];
    let mut ends = inside.match_indices(quote).map(|(end, _)| &inside[..end]);
    let value = ends.find(|value| !value.ends_with('\\'))?;
    (!value.contains('\n')).then_some((quote.len(), value))
}

/// Where the next word starts, and that word without the punctuation around it.
fn word<'a>(rest: &'a str, label: &str) -> (usize, &'a str) {
    let bare = rest.trim_start_matches(['"', '\'', '`', '“', '‘']);
    let ends_it = |&(at, letter): &(usize, char)| match letter {
        '<' => bare[at..].starts_with("</"),
        '&' | ';' => label.ends_with('=') && starts_a_parameter(&bare[at + 1..]),
        _ => letter.is_whitespace(),
    };
    let end = bare.char_indices().find(ends_it).map_or(bare.len(), |(at, _)| at);
    let closing = ['.', ',', ';', ':', ')', '"', '\'', '`', '”', '’'];
    (rest.len() - bare.len(), bare[..end].trim_end_matches(closing))
}

/// As in a query or a connection string.
fn starts_a_parameter(text: &str) -> bool {
    let after_name = text.trim_start_matches(|it: char| it.is_ascii_alphabetic() || it == '_');
    after_name.len() < text.len() && after_name.starts_with('=')
}

pub(super) fn is_secret_when_quoted(value: &str) -> bool {
    let is_prose = value.contains(' ') && value.split(' ').any(|word| is_among(PROSE_WORDS, word));
    !is_prose && !stands_in(value)
}

/// A mask, a template's variable, a small number or a switch.
fn stands_in(value: &str) -> bool {
    let core = value.trim_matches(|it: char| !it.is_alphanumeric());
    let is_variable = |name: &str| name.bytes().all(|it| it.is_ascii_uppercase() || it == b'_');
    MASK.trim_matches('*').starts_with(core)
        || ["${", "{{", "$("].iter().any(|opening| value.starts_with(opening))
        || value.starts_with(['<', '[']) && !value.contains(|it: char| it.is_ascii_digit())
        || value.starts_with(['$', '%']) && is_variable(core)
        || core.len() <= 3 && core.bytes().all(|it| it.is_ascii_digit())
        || core.bytes().all(|it| it.eq_ignore_ascii_case(&b'x'))
        || is_among(SETTINGS, core)
}

/// Whether one word is unlike any that a sentence would hold.
pub(super) fn looks_random(value: &str) -> bool {
    if value.len() < 6 || value.contains(' ') || value.contains("](") || stands_in(value) {
        return false;
    }
    let has_digit = value.contains(|it: char| it.is_ascii_digit());
    let inner = value.trim_matches(|it: char| !it.is_alphanumeric());
    let has_symbol = inner.contains(['!', '@', '#', '$', '%', '^', '*', '+', '=', '~', '?']);
    let pairs = value.as_bytes().windows(2);
    let humps = pairs.filter(|it| it[0].is_ascii_lowercase() && it[1].is_ascii_uppercase()).count();
    let longest_run = value.split(|it: char| !it.is_ascii_alphabetic()).map(str::len).max();
    (has_digit || has_symbol || humps >= 3 || longest_run > Some(24)) && !TERM.is_match(value)
}

fn is_among(words: &str, word: &str) -> bool {
    words.split(' ').any(|known| known.eq_ignore_ascii_case(word))
}
