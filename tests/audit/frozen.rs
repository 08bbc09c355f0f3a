//! What earlier releases wrote must open, verify and replay in every later one.

use std::path::Path;

use attesta_audit::{
    Bundle, Point,
    frozen::{Expected, Outcome},
};
use attesta_testkit::{Attesta, repository};
use serde_json::{Value, json};
use zip::CompressionMethod;

use super::{
    case::{Case, files_in, text},
    history::{unzip, zip},
};

const BUNDLES: &str = "events/histories";
const STORES: &str = "tests/audit/stores";

#[test]
fn the_frozen_bundles_verify_and_replay() {
    let is_bundle = |path: &&std::path::PathBuf| path.extension().is_some_and(|it| it == "zip");
    let count = files_in(&repository().join(BUNDLES)).iter().filter(is_bundle).count();
    assert_eq!(attesta_audit::frozen::check().expect("they pass"), count);
}

#[test]
fn the_frozen_stores_open_verify_replay_and_go_on() {
    open_stores(&repository());
}

fn open_stores(root: &Path) {
    let stores = files_in(&root.join(STORES));
    assert!(!stores.is_empty());
    for store in stores {
        let (attesta, files) = (Attesta::local(), unzip(&store));
        attesta.write("home/attesta.db", &files["attesta.db"]);
        attesta.write("expected.json", &files["expected.json"]);
        let expected: Value = serde_json::from_slice(&files["expected.json"]).expect("JSON");
        let id = text(&expected["receipt"]["stream"]).replace("default/", "");
        attesta.json(&[
            "verify",
            &id,
            "--key",
            &text(&expected["key"]),
            "--receipt",
            "expected.json",
        ]);
        let replayed = attesta.json(&["replay", &id]);
        assert_eq!(replayed["head"], expected["outcome"]["head"]);
        assert_eq!(replayed["artifacts"]["gaps"]["score"], expected["outcome"]["score"]);
        // No private key is frozen with a store.
        attesta.json(&["key", "rotate"]);
        let approved = attesta.approve(&id);
        assert!(approved["gate"]["name"] == "maturity" || approved["closed"] == true, "{approved}");
        attesta.json(&["bundle", &id, "--out", "audit.zip"]);
    }
}

/// Freezes into a scratch folder, or into the repository when ATTESTA_FREEZE names the release.
#[test]
fn this_release_can_be_frozen() {
    let (case, release) = (Case::at_gaps(Attesta::local()), std::env::var("ATTESTA_FREEZE").ok());
    let root = if release.is_some() { repository() } else { case.attesta.path("frozen") };
    let release = release.unwrap_or("scratch".into());
    for folder in [BUNDLES, STORES] {
        std::fs::create_dir_all(root.join(folder)).expect("a folder");
    }
    let freeze = |name: &str| {
        let path = root.join(format!("{BUNDLES}/{release}-{name}.zip"));
        case.json("bundle", &["--out", &path.to_string_lossy()]);
        let mut bundle =
            Bundle::open(std::fs::File::open(&path).expect("a file")).expect("a bundle");
        let outcome = Outcome::of(&bundle.replay(Point::Latest).expect("it replays"));
        let receipt = serde_json::from_value(case.json("receipt", &[])).expect("a seal");
        let expected = format!("{:#}\n", json!(Expected { key: case.key(), receipt, outcome }));
        std::fs::write(path.with_extension("json"), &expected).expect("a file");
        expected
    };
    let expected = freeze("at-a-gate");
    let database = std::fs::read(case.attesta.home().join("attesta.db")).expect("the database");
    let files = [("attesta.db".into(), database), ("expected.json".into(), expected.into())];
    zip(&files.into(), &root.join(format!("{STORES}/{release}.zip")), CompressionMethod::Deflated);
    case.approve_to_the_end();
    case.erase_payroll();
    freeze("closed-and-erased");
    open_stores(&root);
}
