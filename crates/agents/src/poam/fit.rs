//! Whether the catalog's usual words are about what an assessor found.

use std::collections::BTreeSet;

const STEM_LETTERS: usize = 5;
const SHOWN_WEIGHT: f64 = 0.6;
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
            if ["rehears", "exercis", "drill"].iter().any(|it| word.starts_with(it)) {
                return "test".into();
            }
            let endings = ["ing", "ers", "ed", "er", "es", "s", "e"].into_iter();
            let stem = endings.filter_map(|it| word.strip_suffix(it)).find(|it| it.len() > 2);
            stem.unwrap_or(&word).chars().take(STEM_LETTERS).collect()
        };
        Self(words(text).filter(tells).map(stem).collect())
    }

    /// Of the clauses of a statement that say what is wrong.
    pub fn of_fault(statement: &str) -> Self {
        Self::of(&clauses(statement).0.join(" "))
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

/// Those that say what is wrong, and the others.
fn clauses(statement: &str) -> (Vec<&str>, Vec<&str>) {
    let all = statement.split("; ").flat_map(|it| it.split(". ")).flat_map(|it| it.split(" but "));
    let all = all.flat_map(|it| it.split(" though ")).flat_map(|it| it.split(" although "));
    let (faults, others): (Vec<_>, Vec<_>) =
        all.partition(|it| words(it).any(|word| LACK.contains(&&*word)));
    if !faults.is_empty() {
        return (faults, others);
    }
    let (right, wrong) = statement.rsplit_once(" but ").unwrap_or(("", statement));
    (vec![wrong], vec![right])
}

/// The word before the verb, which counts twice: "alerting" in "log alerting is not in place".
fn subject(clause: &str) -> String {
    let words: Vec<_> = words(clause).collect();
    let is_verb = |word: &str| ["is", "are", "was", "were", "has", "have"].contains(&word);
    words.windows(2).find(|it| is_verb(&it[1])).map(|it| it[0].clone()).unwrap_or_default()
}

/// The places of the points that a statement finds fault with: for each thing that it says is
/// wrong, the nearest. A word counts for less the more points have it. A point that is `shown`
/// gives way to one that is almost as near, and one that is nearer to what the statement calls right is left out.
pub fn faulted(statement: &str, points: &[String], shown: impl Fn(usize) -> bool) -> Vec<usize> {
    let all: Vec<_> = points.iter().map(|it| Words::of(it).0).collect();
    let nearness = |text: &str, at: usize| -> f64 {
        let holders = |word: &String| all.iter().filter(|it| it.contains(word)).count() as f64;
        Words::of(text)
            .0
            .iter()
            .filter(|it| all[at].contains(*it))
            .map(|it| 1.0 / holders(it))
            .sum()
    };
    let (faults, others) = clauses(statement);
    let right = others.join(" ");
    let faults = faults.iter().flat_map(|it| it.split(" and ")).flat_map(|it| it.split(" or "));
    let nearest = faults.flat_map(|fault| {
        let subject = subject(fault);
        let near = (0..all.len()).map(|at| (at, nearness(fault, at) + nearness(&subject, at)));
        let near: Vec<_> =
            near.filter(|(at, it)| *it >= 1.0 && *it > nearness(&right, *at)).collect();
        let weighed = |(at, it): &(usize, f64)| if shown(*at) { it * SHOWN_WEIGHT } else { *it };
        let best = near.iter().max_by(|left, right| weighed(left).total_cmp(&weighed(right)));
        let best = best.map(|(_, it)| *it);
        near.into_iter().filter(move |(_, it)| Some(*it) == best).map(|(at, _)| at)
    });
    nearest.collect::<BTreeSet<_>>().into_iter().collect()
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
