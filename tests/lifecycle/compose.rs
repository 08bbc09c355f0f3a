//! docker-compose.yml passes on the settings that the manual describes.

use std::{collections::BTreeSet, fs};

use attesta_testkit::{Attesta, eventually, repository};
use serde_json::Value;

/// Names that have no place in `.env`, each group after its reason.
const LEFT_OUT: [(&str, &str); 6] = [
    ("streams", "ATTESTA_COMMANDS ATTESTA_EVENTS ATTESTA_TASKS"),
    ("a client's own", "ATTESTA_SEED ATTESTA_TOKEN ATTESTA_TENANT"),
    ("for the tests", "ATTESTA_FAULT_ ATTESTA_TEST_ ATTESTA_UPDATE"),
    (
        "set by the image or the command",
        "ATTESTA_HOME ATTESTA_MODELS ATTESTA_LISTEN ATTESTA_NO_WORK",
    ),
    ("wired to its own services", "ATTESTA_DATABASE_URL ATTESTA_NATS_URL ATTESTA_METRICS_LISTEN"),
    ("for another NATS, or its own passwords", "NATS_"),
];

fn documented() -> BTreeSet<String> {
    let docs = fs::read_dir(repository().join("docs")).unwrap().map(|entry| entry.unwrap().path());
    let pages = docs.chain([repository().join("README.md")]).filter(|path| path.is_file());
    let manual: String = pages.map(|path| fs::read_to_string(path).unwrap()).collect();
    let words = manual.split(|it: char| !(it.is_ascii_uppercase() || it == '_'));
    let is_setting = |word: &&str| {
        word.split_once('_').is_some_and(|(first, rest)| {
            matches!(first, "ATTESTA" | "HF" | "NATS") && !rest.is_empty()
        })
    };
    words.filter(is_setting).map(String::from).collect()
}

/// The variables that the service takes from `.env` under their own names, with their defaults.
fn passed_on(service: &str) -> Vec<(String, String)> {
    let file = fs::read_to_string(repository().join("docker-compose.yml")).unwrap();
    let compose: Value = serde_saphyr::from_str(&file).unwrap();
    let environment = compose["services"][service]["environment"].as_object().unwrap();
    let passed = environment.iter().filter_map(|(name, value)| {
        let default = value.as_str()?.strip_prefix(&format!("${{{name}:-"))?.strip_suffix('}')?;
        Some((name.clone(), default.into()))
    });
    passed.collect()
}

#[test]
fn every_documented_setting_is_passed_on_or_left_out_for_a_reason() {
    let mut wanted = documented();
    for left_out in LEFT_OUT.iter().flat_map(|(_, names)| names.split(' ')) {
        wanted
            .retain(|it| it != left_out && !(left_out.ends_with('_') && it.starts_with(left_out)));
    }
    assert!(wanted.contains("ATTESTA_MODEL") && wanted.contains("HF_ENDPOINT"));
    for service in ["server", "worker"] {
        let passed: BTreeSet<_> = passed_on(service).into_iter().map(|(name, _)| name).collect();
        let missing: Vec<_> = wanted.difference(&passed).collect();
        assert!(
            missing.is_empty(),
            "docker-compose.yml does not pass {missing:?} to the {service}"
        );
    }
}

#[test]
fn a_server_starts_and_logs_with_none_of_them_given() {
    let mut attesta = Attesta::local();
    for (name, default) in passed_on("server") {
        attesta.set(&name, default);
    }
    attesta.set("ATTESTA_SEARCH", "keywords");
    let server = attesta.serve(&[]);
    eventually("a routine log line", || server.process.log().contains(r#""INFO""#).then_some(()));
    attesta.assess_sample(&[]);
}
