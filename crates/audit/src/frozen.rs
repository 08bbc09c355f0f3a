//! Histories from earlier releases, which every later one must verify and replay.

use std::io::Cursor;

use attesta_domain::{assessment::Phase, scoring::Score, views::Head};
use include_dir::{Dir, include_dir};
use serde::{Deserialize, Serialize};

use crate::{Bundle, Error, Point, Replay, Result, Trust};

static HISTORIES: Dir = include_dir!("$CARGO_MANIFEST_DIR/histories");

/// What stands beside each bundle: its auditor's key and receipt, and what it replays to.
#[derive(Debug, Serialize, Deserialize)]
pub struct Expected {
    pub key: String,
    pub receipt: attesta_domain::seal::Seal,
    pub outcome: Outcome,
}

#[derive(Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Outcome {
    head: Head,
    state: Phase,
    approvals: usize,
    score: Option<Score>,
}

impl Outcome {
    pub fn of(Replay { status, artifacts, approvals, .. }: &Replay) -> Self {
        let score = artifacts.values().find_map(|draft| match &draft.body {
            attesta_domain::artifact::Artifact::Gaps(gaps) => Some(gaps.score),
            _ => None,
        });
        Self { head: status.head, state: status.state, approvals: approvals.len(), score }
    }
}

/// Verifies and replays each frozen history, and says how many there are.
pub fn check() -> Result<usize> {
    let is_bundle = |path: &std::path::Path| path.extension().is_some_and(|it| it == "zip");
    let bundles: Vec<_> = HISTORIES.files().filter(|file| is_bundle(file.path())).collect();
    for file in &bundles {
        let expected = HISTORIES.get_file(file.path().with_extension("json"));
        check_one(file.contents(), expected.map_or(&[], |file| file.contents())).map_err(
            |error| {
                Error::unusable(format!("the frozen history {}: {error}", file.path().display()))
            },
        )?;
    }
    let none = || Error::unusable("this build holds no frozen histories");
    Some(bundles.len()).filter(|count| *count > 0).ok_or_else(none)
}

fn check_one(bundle: &[u8], expected: &[u8]) -> Result<()> {
    let Expected { key, receipt, outcome } =
        serde_json::from_slice(expected).map_err(Error::unusable)?;
    let mut bundle = Bundle::open(Cursor::new(bundle))?;
    if let Some(fault) = bundle.verify(&Trust { keys: vec![key], receipt: Some(receipt) })?.fault {
        return Err(Error::Fault(fault));
    }
    let found = Outcome::of(&bundle.replay(Point::Latest)?);
    let differs = || Error::unusable(format!("it replays to {found:?}, and not to {outcome:?}"));
    (found == outcome).then_some(()).ok_or_else(differs)
}
