//! What the runtime checks in an agent's work, without taking its word. Each rule is pure.
//!
//! What can be derived (titles, roll-ups, scores) is written over whatever the agent sent.

pub(crate) mod claims;
pub(crate) mod documents;
pub(crate) mod findings;
pub(crate) mod mappings;
pub(crate) mod output;
pub(crate) mod plan;

use std::{collections::HashSet, fmt::Display, hash::Hash};

use crate::refusal::Refusal;

type Verdict = Result<(), Refusal>;

/// Refuses with `rule` unless it holds, and tells the caller which row broke it.
fn require(holds: bool, rule: &str, row: impl Display) -> Verdict {
    holds.then_some(()).ok_or_else(|| Refusal::violation(rule).about(row))
}

/// No row is invented or repeated.
fn among<K: Eq + Hash + Display>(
    given: impl IntoIterator<Item = K>,
    allowed: impl Fn(&K) -> bool,
    rule: &str,
) -> Result<HashSet<K>, Refusal> {
    let mut seen = HashSet::new();
    for key in given {
        require(allowed(&key), rule, format_args!("{key} is not one of them"))?;
        require(!seen.contains(&key), rule, format_args!("{key} stands twice"))?;
        seen.insert(key);
    }
    Ok(seen)
}

/// No row is left out.
fn includes<K: Eq + Hash + Display>(
    given: &HashSet<K>,
    expected: impl IntoIterator<Item = K>,
    rule: &str,
) -> Verdict {
    (expected.into_iter())
        .try_for_each(|key| require(given.contains(&key), rule, format_args!("{key} is missing")))
}

fn exactly<K: Eq + Hash + Display>(
    given: impl IntoIterator<Item = K>,
    expected: impl Iterator<Item = K> + Clone,
    rule: &str,
) -> Verdict {
    let allowed: HashSet<K> = expected.clone().collect();
    includes(&among(given, |key| allowed.contains(key), rule)?, expected, rule)
}
