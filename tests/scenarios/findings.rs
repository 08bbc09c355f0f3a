//! `attesta evaluate` on labelled lines.

use std::sync::{Arc, Mutex};

use attesta_testkit::Attesta;
use axum::{Json, Router};
use serde_json::{Value, json};

const BACKUPS: &str = "# Backups\n\nInformation is **backed up** daily, and restoring the backup \
                       copies is tested every quarter.\n\nThe canteen opens at noon.\n";
const LABELS: &str = "set/iso-27001.json";

/// Backups are evidenced at this line, and a clock's time and secure coding nowhere.
fn labelled(line: usize) -> Attesta {
    let attesta = Attesta::local();
    attesta.write("set/docs/it/backups.md", BACKUPS);
    let nothing = json!({ "status": "not_evidenced", "direct": [] });
    let direct = json!([{ "document": "it/backups.md", "lines": [line, line] }]);
    let backups = json!({ "status": "partially_met", "direct": direct });
    let labels = json!({ "A.8.13": backups, "A.8.17": nothing, "A.8.28": nothing });
    attesta.write(LABELS, labels.to_string());
    attesta
}

#[test]
fn a_quote_is_right_only_in_a_labelled_line() {
    let attesta = labelled(3);
    let right = &attesta.json(&["evaluate", LABELS])["mean"];
    for figure in ["first_quote", "among_candidates", "silent_when_absent", "auroc", "row_right"] {
        assert_eq!(right[figure], 1.0, "{figure} in {right}");
    }
    assert!(!attesta.home().exists());
    let wrong = &labelled(5).json(&["evaluate", LABELS])["mean"];
    assert_eq!((&wrong["first_quote"], &wrong["silent_when_present"]), (&json!(0.0), &json!(0.0)));
}

#[test]
fn bad_labels_say_what_is_wrong() {
    let attesta = labelled(9);
    let says = |arguments: &[&str], words: &str| {
        let said = attesta.refused(&[&["evaluate"], arguments].concat());
        assert!(said.contains(words), "{said}");
    };
    says(&[LABELS], "it/backups.md has no lines 9 to 9");
    says(&[LABELS, "--documents", "set"], "`it/backups.md`, which is not a text file");
    says(&[LABELS, "--documents", "nowhere"], "nowhere is not a folder");
    says(&["set", "--sample", "2"], "are for files of labelled lines");
    attesta.write("set/mine.json", r#"{"Z.1": {"status": "met", "direct": []}}"#);
    says(&["set/mine.json"], "with --catalog and --framework");
    says(&["set/mine.json", "--framework", "soc2"], "Z.1 is not in the frameworks");
    attesta.write("set/mine.json", "[]");
    says(&["set/mine.json"], "does not have the form");
}

#[test]
fn a_model_is_scored_and_asked_about_the_sample_alone() {
    let asked = Arc::<Mutex<Vec<Value>>>::default();
    let seen = asked.clone();
    let finds_nothing = move |Json(body): Json<Value>| {
        let question: Value =
            serde_json::from_str(body["messages"][1]["content"].as_str().unwrap()).unwrap();
        seen.lock().unwrap().push(question["control"].clone());
        let answer = json!({
            "control": question["control"], "quotes": [], "rationale": "", "remediation": "",
            "status": "not_evidenced",
        });
        async move { Json(json!({ "choices": [{ "message": { "content": answer.to_string() } }] })) }
    };
    let runtime = tokio::runtime::Runtime::new().unwrap();
    let listener = runtime.block_on(tokio::net::TcpListener::bind("127.0.0.1:0")).unwrap();
    let mut attesta = labelled(3);
    attesta.set("ATTESTA_MODEL", "stand-in");
    attesta.set("ATTESTA_MODEL_URL", format!("http://{}", listener.local_addr().unwrap()));
    runtime.spawn(axum::serve(listener, Router::new().fallback(finds_nothing)).into_future());

    let scored = &attesta.json(&["evaluate", LABELS])["results"][0];
    assert_eq!(scored["language_model"], "stand-in");
    assert_eq!((&scored["first_quote"], &scored["among_candidates"]), (&json!(0.0), &json!(1.0)));
    assert!(scored["input_tokens"].as_u64() > Some(1000));
    let all = std::mem::take(&mut *asked.lock().unwrap());
    assert!(all.contains(&json!("A.8.13")) && all.len() <= 3, "{all:?}");

    assert_eq!(attesta.json(&["evaluate", LABELS, "--sample", "1"])["results"][0]["rows"], 1);
    assert!(asked.lock().unwrap().len() <= 1);
}

mod shared_data {
    use super::*;

    const COMPANIES: [(&str, &str); 4] = [
        ("comply", "policies/comply/docs"),
        ("datica", "policies/datica/docs"),
        ("jupiterone", "policies/jupiterone/docs"),
        ("tailscale", "findings/tailscale/docs"),
    ];

    fn path(name: &str) -> String {
        attesta_testkit::shared_data().join(name).to_str().unwrap().into()
    }

    /// Holds the four companies' mean to each floor, and to each ceiling.
    fn keeps(file: &str, more: &[&str], floors: &[(&str, f64)], ceilings: &[(&str, f64)]) {
        let mut attesta = Attesta::local();
        attesta.set("ATTESTA_SEARCH", "hybrid");
        if let Some(models) = std::env::var_os("ATTESTA_MODELS") {
            attesta.set("ATTESTA_MODELS", models);
        }
        let sets = COMPANIES.map(|(company, documents)| {
            [path(&format!("findings/{company}/{file}")), "--documents".into(), path(documents)]
        });
        let sets: Vec<_> = sets.iter().flatten().map(String::as_str).collect();
        let scored = attesta.json(&[&["evaluate"], &sets[..], more].concat());
        assert_ne!(scored["results"][0]["search"], "keywords");
        let figure = |name: &str| scored["mean"].get(name).unwrap().as_f64().unwrap_or(0.0);
        let is_kept = floors.iter().all(|(name, floor)| figure(name) >= *floor)
            && ceilings.iter().all(|(name, ceiling)| figure(name) <= *ceiling);
        assert!(is_kept, "{:#}", scored["mean"]);
    }

    mod outside_tools {
        use super::*;

        #[test]
        #[ignore = "needs the shared data and the embedding models"]
        fn the_quotes_for_iso_27001_keep_their_figures() {
            let floors = [
                ("first_quote", 0.69),
                ("any_quote", 0.83),
                ("among_candidates", 0.96),
                ("precision", 0.56),
                ("auroc", 0.92),
                ("status_right", 0.59),
            ];
            let ceilings = [("silent_when_present", 0.05), ("met_on_nothing", 0.03)];
            keeps("iso-27001.json", &[], &floors, &ceilings);
        }

        #[test]
        #[ignore = "needs the shared data and the embedding models"]
        fn the_quotes_for_the_scf_keep_their_figures() {
            let floors = [
                ("first_quote", 0.59),
                ("any_quote", 0.74),
                ("among_candidates", 0.96),
                ("precision", 0.43),
                ("auroc", 0.86),
                ("status_right", 0.59),
            ];
            let ceilings = [("silent_when_present", 0.08), ("met_on_nothing", 0.06)];
            let catalog = path("scf/scf-2022.3.xlsx");
            let more = ["--catalog", &catalog, "--framework", "iso-27001", "--framework", "soc2"];
            keeps("scf.json", &more, &floors, &ceilings);
        }
    }
}
