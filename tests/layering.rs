//! Dependencies between the crates run one way, as docs/architecture.md draws them.

use std::{collections::BTreeSet, path::Path, process::Command};

use attesta_testkit::repository;
use serde_json::Value;

const LEAVES: &str = "domain store catalog reading knowledge governance tools agents audit";

fn may_use(name: &str) -> String {
    match name {
        "attesta-domain" => String::new(),
        "attesta-knowledge" => "domain reading".into(),
        "attesta-tools" => "domain governance catalog knowledge".into(),
        "attesta-engine" => LEAVES.into(),
        "attesta-server" => format!("{} reports engine", LEAVES.replace("store", "")),
        "attesta" => format!("{} server", may_use("attesta-server")),
        _ => "domain".into(),
    }
}

/// Each of the product's crates, with what it depends on outside its tests.
fn crates() -> Vec<(String, BTreeSet<String>)> {
    let mut cargo = Command::new(env!("CARGO"));
    cargo
        .args(["metadata", "--no-deps", "--offline", "--format-version=1"])
        .current_dir(repository());
    let metadata: Value = serde_json::from_slice(&cargo.output().unwrap().stdout).unwrap();
    let is_product = |it: &&Value| {
        Path::new(it["manifest_path"].as_str().unwrap())
            .ancestors()
            .nth(2)
            .unwrap()
            .ends_with("crates")
    };
    let product = metadata["packages"].as_array().unwrap().iter().filter(is_product);
    let name = |of: &Value| of["name"].as_str().unwrap().to_owned();
    let used = |of: &Value| {
        of["dependencies"]
            .as_array()
            .unwrap()
            .iter()
            .filter(|it| it["kind"].is_null())
            .map(name)
            .collect()
    };
    product.map(|package| (name(package), used(package))).collect()
}

#[test]
fn each_crate_uses_only_those_below_it() {
    let crates = crates();
    assert_eq!(crates.len(), 13);
    for (name, used) in crates {
        let allowed = may_use(&name);
        for ours in used.iter().filter_map(|it| it.strip_prefix("attesta-")) {
            assert!(allowed.split(' ').any(|it| it == ours), "{name} must not use {ours}");
        }
    }
}

#[test]
fn the_rules_and_the_agents_have_no_way_out() {
    for (name, used) in crates() {
        let barred: &[&str] = match &*name {
            "attesta-domain" => &["tokio", "rand", "sqlx", "reqwest", "async-nats"],
            "attesta-agents" | "attesta-audit" => &["sqlx", "reqwest", "async-nats"],
            "attesta-store" => &[],
            _ => &["sqlx"],
        };
        assert!(barred.iter().all(|it| !used.contains(*it)), "{name} uses one of {barred:?}");
    }
}
