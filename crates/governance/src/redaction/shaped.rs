//! Secrets that their own shape gives away: issuers' prefixes, JWTs, private keys and URLs.

use std::{ops::Range, sync::LazyLock};

use aho_corasick::AhoCorasick;
use regex::Regex;

/// Each shape, after literals of which it always holds one. Where it has a group, that is the secret.
const SHAPES: &[(&[&str], &str)] = &[
    // Up to the end marker or, in a key that was cut short, through its last line of Base64.
    (
        &["PRIVATE KEY"],
        r"-----BEGIN [A-Z0-9 ]*PRIVATE KEY(?: BLOCK)?-----(?:(?:[^-]|-[^-]){16,}-----END [A-Z0-9 ]*PRIVATE KEY(?: BLOCK)?-----|(?:(?:\s|\\[rn])*[A-Za-z0-9+/=]{16,})+)",
    ),
    (&["eyJ"], r"\beyJ[\w-]{12,}(?:\.[\w-]*){2,4}"),
    (&["AKIA", "ASIA"], r"\b(?:AKIA|ASIA)[A-Z0-9]{16}\b"),
    (&["ghp_", "gho_", "ghu_", "ghs_", "ghr_"], r"\bgh[pousr]_[A-Za-z0-9]{30,}"),
    (&["_pat_"], r"\b(?:github|dckr)_pat_[\w-]{20,}"),
    (&["glpat-"], r"\bglpat-[\w-]{20,}"),
    (&["xox", "xapp-"], r"\b(?:xox[abeprs]|xapp)-[0-9][A-Za-z0-9-]{10,}"),
    (&["hooks.slack"], r"hooks\.slack\.com/services/([A-Za-z0-9/]{30,})"),
    (&["sk-"], r"\bsk-(?:(?:ant|proj|svcacct|admin|or)-[\w-]{20,}|[A-Za-z0-9]{20,})"),
    (&["k_live_", "k_test_"], r"\b[sr]k_(?:live|test)_[A-Za-z0-9]{16,}"),
    (&["whsec_", "npm_", "hf_"], r"\b(?:whsec|npm|hf)_[A-Za-z0-9]{30,}"),
    (&["AIza"], r"\bAIza[\w-]{35}"),
    (&["GOCSPX-", "ya29.", "hvs.", "pypi-AgE"], r"\b(?:GOCSPX-|ya29\.|hvs\.|pypi-AgE)[\w-]{24,}"),
    (&["SG."], r"\bSG\.[\w-]{20,}\.[\w-]{20,}"),
    // Our own tokens, of a principal or of a run.
    (&["attesta_"], r"\battesta_[\w-]{1,63}\.[0-9a-f]{64}(?:\.[0-9a-f-]{36})?"),
    // An NKey's seed, with which a principal signs commands.
    (&["SUA", "SAA", "SOA"], r"\bS[UAO]A[A-Z2-7]{55}\b"),
    (&["://"], r#"://[^\s:/@"]*:([^\s/"*$<{][^\s/"]*)@[\w\[]"#),
    (&["sig=", "ignature="], r"[?&](?:sig|X-Amz-Signature|X-Goog-Signature)=([\w%+/=-]{20,})"),
];

/// Nearly all text holds none of the literals, and then no pattern is compiled or run.
static HINTS: LazyLock<AhoCorasick> = LazyLock::new(|| {
    let hints = SHAPES.iter().flat_map(|(hints, _)| *hints);
    super::literals(hints)
});

static PATTERN: LazyLock<Regex> = LazyLock::new(|| {
    let shapes: Vec<_> = SHAPES.iter().map(|(_, shape)| *shape).collect();
    let ascii = shapes.join("|").replace(r"\b", r"(?-u:\b)").replace(r"\w", "0-9A-Za-z_");
    Regex::new(&ascii).expect("the shapes are valid patterns")
});

pub(super) fn find(text: &str) -> Vec<Range<usize>> {
    if !HINTS.is_match(text) {
        return Vec::new();
    }
    let found = PATTERN.captures_iter(text);
    found.filter_map(|groups| Some(groups.iter().flatten().last()?.range())).collect()
}
