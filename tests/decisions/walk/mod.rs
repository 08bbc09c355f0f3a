//! Long arbitrary engagements, checked after every step against a model of the test's own.
//!
//! | Variable | Sets |
//! |---|---|
//! | `ATTESTA_WALK_SEEDS` | The seeds, such as `7` or `1-50` |
//! | `ATTESTA_WALK_STEPS` | The fewest steps. A walk goes on until all in `EXPECTED` has occurred |
//! | `ATTESTA_WALK_ONLY` | `basis`, `unseen`, `tallies`, `figures`, `approvals` or `previews` |
//! | `ATTESTA_WALK_OLD` | Keeps to what 0.2.0 offered, for `ATTESTA_TEST_BINARY` |

mod approvals;
mod edits;
mod model;
mod sending;
mod steps;

use std::collections::BTreeMap;

use rand::{SeedableRng, rngs::StdRng};
use serde_json::json;

use self::{approvals::Approved, model::Model};
use super::{
    client::{Case, Firm, Shown},
    company, figures,
};

const MOST_EXTRA_STEPS: usize = 1000;
const EXPECTED: [&str; 35] = [
    "decide documents",
    "decide soa",
    "decide gaps",
    "decide maturity",
    "decide poam",
    "decide report",
    "confirm",
    "withdraw",
    "note",
    "drop a note",
    "cite",
    "drop a quote",
    "approve",
    "reject",
    "admit",
    "defer",
    "erase while open",
    "erase once closed",
    "progress",
    "progress refused",
    "next year",
    "carried over",
    "carried over stale",
    "stale gaps",
    "stale maturity",
    "stale poam",
    "stale report",
    "outlasted a rerun",
    "clash with a colleague",
    "clash with oneself",
    "override",
    "asked about approvals",
    "void",
    "preview accepted",
    "preview refused",
];

fn setting(name: &str) -> Option<String> {
    std::env::var(format!("ATTESTA_WALK_{name}")).ok()
}

fn checks(invariant: &str) -> bool {
    setting("ONLY").is_none_or(|only| only == invariant)
}

fn is_old() -> bool {
    setting("OLD").is_some()
}

/// A browser tab: whose it is, and how things stood when it last read them.
#[derive(Clone, Default)]
struct Tab {
    person: usize,
    shown: Shown,
    model: Model,
    /// What a page of 0.2.0 knew in place of marks.
    revisions: BTreeMap<&'static str, serde_json::Value>,
}

/// What has happened, which a failure prints.
#[derive(Default)]
struct Log {
    seed: u64,
    steps: Vec<String>,
    occurred: BTreeMap<String, usize>,
}

impl Log {
    fn count(&mut self, what: impl Into<String>) {
        *self.occurred.entry(what.into()).or_default() += 1;
    }

    fn missing(&self) -> Vec<&str> {
        EXPECTED.into_iter().filter(|it| !self.occurred.contains_key(*it)).collect()
    }
}

impl Drop for Log {
    fn drop(&mut self) {
        if std::thread::panicking() {
            eprintln!("{}\nYet to occur: {:?}", self.steps.join("\n"), self.missing());
            eprintln!("Replay with ATTESTA_WALK_SEEDS={}", self.seed);
        }
    }
}

struct Walk<'a> {
    random: StdRng,
    log: Log,
    step: usize,
    case: Case<'a>,
    now: Shown,
    model: Model,
    approved: Approved,
    /// The lead has two, and the colleague one.
    tabs: [Tab; 3],
    /// The step at which this year began, or closed.
    since: usize,
    /// The gate that the reviewers are making for.
    goal: usize,
}

impl<'a> Walk<'a> {
    fn new(firm: &'a Firm, seed: u64) -> Self {
        let mut log = Log::default();
        log.seed = seed;
        let mut walk = Self {
            random: StdRng::seed_from_u64(seed),
            log,
            step: 0,
            case: firm.create(company::creation()),
            now: Shown::default(),
            model: Model::default(),
            approved: Approved::default(),
            tabs: [0, 1, 0].map(|person| Tab { person, ..Tab::default() }),
            since: 0,
            goal: 0,
        };
        walk.begin_year();
        walk
    }

    fn begin_year(&mut self) {
        (self.since, self.goal, self.approved) = (self.step, 1, Approved::default());
        self.look();
        (0..self.tabs.len()).for_each(|tab| self.reload(tab));
    }

    /// Reads the assessment after a command, and checks every invariant.
    fn look(&mut self) {
        if self.case.head() == self.now.status["head"] {
            return;
        }
        self.now = self.case.shown();
        for occurred in self.model.observe(&self.now) {
            self.log.count(occurred);
        }
        if checks("basis") {
            self.model.check(&self.now);
        }
        if checks("tallies") {
            figures::tallies_agree(&self.case, &self.now);
        }
        if checks("figures") {
            figures::deliverables_agree(&self.case, &self.now);
        }
        if checks("approvals") {
            self.approved.check(&self.now);
        }
    }

    fn end_year(&self) {
        if checks("approvals") {
            self.approved.check_every_version(&self.case);
        }
        let verdict = self.case.post("/verify", &json!({}));
        assert_eq!(verdict["intact"], true, "{verdict}");
    }
}

#[test]
fn arbitrary_engagements_keep_decisions_figures_and_approvals_true() {
    let seeds = setting("SEEDS").unwrap_or("7".into());
    let (first, last) = seeds.split_once('-').unwrap_or((&seeds, &seeds));
    let fewest = setting("STEPS").map_or(100, |steps| steps.parse().expect("a number of steps"));
    for seed in first.parse().expect("a seed")..=last.parse().expect("a seed") {
        let firm = Firm::local();
        let mut walk = Walk::new(&firm, seed);
        while walk.step < fewest || !(is_old() || walk.log.missing().is_empty()) {
            assert!(walk.step < fewest + MOST_EXTRA_STEPS, "something never occurred");
            walk.step += 1;
            walk.take_a_step();
        }
        walk.end_year();
        walk.case.cli().json("verify", &[]);
        println!("seed {seed}, {} steps: {:?}", walk.step, walk.log.occurred);
    }
}
