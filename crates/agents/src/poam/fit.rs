//! Whether the catalog's usual words are about what an assessor found.

use std::collections::BTreeSet;

const STEM_LETTERS: usize = 5;
/// A clause with one of these says what is wrong, and the others what is right.
const LACK: &[&str] = &[
    "no", "not", "never", "none", "nobody", "nothing", "without", "only", "lack", "lacks",
    "missing", "cannot",
];
/// So common in findings and remedies alike that sharing one shows nothing.
const COMMON: &str = "the and are was were has have had been for with that this these those their \
    them they there its from any all each every but not never none nobody nothing without only \
    who what how when where which one two out may can you your set keep kept security information \
    company organization policy policies procedure process required defined record records \
    recent last completed results exist does than then also more some other";

pub struct Words(BTreeSet<String>);

fn words(text: &str) -> impl Iterator<Item = String> {
    text.split(|it: char| !it.is_alphabetic()).map(str::to_lowercase)
}

impl Words {
    pub fn of(text: &str) -> Self {
        let tells = |word: &String| word.len() > 2 && COMMON.split(' ').all(|it| it != word);
        let stem = |word: String| {
            let endings = ["ing", "ed", "es", "s", "e"].into_iter();
            let stem = endings.filter_map(|it| word.strip_suffix(it)).find(|it| it.len() > 2);
            stem.unwrap_or(&word).chars().take(STEM_LETTERS).collect()
        };
        Self(words(text).filter(tells).map(stem).collect())
    }

    /// Of the clauses of a statement that say what is wrong.
    pub fn of_fault(statement: &str) -> Self {
        let clauses = statement.split([';', '.']).flat_map(|it| it.split(" but "));
        let faults: Vec<_> =
            clauses.filter(|it| words(it).any(|word| LACK.contains(&&*word))).collect();
        let after_but = || statement.rsplit(" but ").next().unwrap_or(statement).into();
        Self::of(&if faults.is_empty() { after_but() } else { faults.join(" ") })
    }

    /// Without a requirement's own title, whose words are in all that is said of it.
    pub fn beyond(self, title: &str) -> Self {
        Self(&self.0 - &Self::of(title).0)
    }

    pub fn say_only(&self, text: &str) -> bool {
        !self.0.is_empty() && self.0.is_subset(&Self::of(text).0)
    }

    pub fn are_in(&self, text: &str) -> bool {
        !self.0.is_disjoint(&Self::of(text).0)
    }
}

/// Leaves out each name of a record that says what another does, in the same or more words.
pub fn distinct_records(records: Vec<String>) -> Vec<String> {
    let all: Vec<_> = records.iter().map(|it| Words::of(it).0).collect();
    let repeats = |at: usize| {
        (0..all.len()).any(|other| match all[other] == all[at] {
            true if all[at].is_empty() => other < at && records[other] == records[at],
            true => other < at,
            false => all[other].len() > 1 && all[other].is_subset(&all[at]),
        })
    };
    (0..records.len()).filter(|at| !repeats(*at)).map(|at| records[at].clone()).collect()
}
