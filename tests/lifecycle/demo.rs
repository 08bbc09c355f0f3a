//! The demo.

use std::net::TcpListener;

use attesta_domain::artifact::Status;
use attesta_testkit::Attesta;
use serde_json::Value;
use strum::VariantArray;

use super::support::{Export, column, list};

on_both_profiles!(the_report_shows_every_status_and_is_marked_as_a_sample);

fn the_report_shows_every_status_and_is_marked_as_a_sample(attesta: &Attesta) {
    let status = attesta.json(&["demo", "--out", "out"]);
    assert!(status["closed"] == true && status["sample"] == true, "{status}");
    let export = Export(attesta.path("out"));
    let dossier: Value = serde_json::from_str(&export.read("assessment.json")).unwrap();
    let (found, report) = (column(&dossier["gaps"]["controls"], "status"), export.html());
    for status in Status::VARIANTS {
        assert!(
            found.contains(&&*status.to_string()) && report.contains(status.label()),
            "{status}"
        );
    }
    assert_eq!(list(&dossier["approvals"]).len(), 5);
    for deliverable in [report, export.docx(), export.xlsx()] {
        let opening: String = deliverable.to_lowercase().lines().take(400).collect();
        assert!(opening.contains("sample") && opening.contains("fictional"));
    }
}

#[test]
fn the_demo_needs_no_network_even_with_the_default_search() {
    let (mut attesta, trap) = (Attesta::local(), TcpListener::bind("127.0.0.1:0").unwrap());
    attesta.variables.remove("ATTESTA_SEARCH");
    attesta.set("ATTESTA_MODELS", attesta.path("models"));
    for name in ["HF_ENDPOINT", "HTTP_PROXY", "HTTPS_PROXY", "http_proxy", "https_proxy"] {
        attesta.set(name, format!("http://{}", trap.local_addr().unwrap()));
    }
    assert_eq!(attesta.json(&["demo"])["closed"], true);
    trap.set_nonblocking(true).unwrap();
    assert!(trap.accept().is_err() && !attesta.path("models").exists());
}
