//! A whole assessment of a real company's policies, on the real workbook.

use std::collections::HashMap;

use attesta_testkit::{Attesta, shared_data};
use serde_json::Value;

use super::support::{Job, column, list, text};

fn assess<'a>(attesta: &'a Attesta, company: &str) -> Job<'a> {
    let path = |name: &str| shared_data().join(name).to_str().unwrap().to_owned();
    let (documents, catalog) =
        (path(&format!("policies/{company}/docs")), path("scf/scf-2022.3.xlsx"));
    let frameworks = ["--framework", "iso-27001", "--framework", "soc2"];
    Job::assess(attesta, &[&[&*documents, "--catalog", &catalog], &frameworks[..]].concat())
}

fn citations(gaps: &Value) -> Vec<&Value> {
    list(&gaps["controls"]).iter().flat_map(|row| list(&row["citations"])).collect()
}

fn squeezed(text: &str) -> String {
    text.split_whitespace().collect()
}

fn five_approvals_lead_to_findings_that_quote_the_documents(attesta: &Attesta) {
    let job = assess(attesta, "jupiterone");
    let soa = job.show("soa");
    let mut annex = column(&soa["requirements"], "id");
    annex.retain(|id| id.starts_with("A."));
    let themes = [(5, 37), (6, 8), (7, 14), (8, 34)].into_iter();
    let all: Vec<_> = themes
        .flat_map(|(theme, last)| (1..=last).map(move |n| format!("A.{theme}.{n}")))
        .collect();
    assert_eq!(annex, all);

    for gate in ["soa", "gaps", "maturity", "poam", "report"] {
        assert_eq!(job.status()["gate"]["name"], gate);
        attesta.approve(&job.id);
    }
    assert_eq!(job.status()["closed"], true);

    let (gaps, report) = (job.show("gaps"), squeezed(&job.export().html()));
    let (cited, mut documents) = (citations(&gaps), HashMap::new());
    assert!(cited.len() > 100, "{} citations", cited.len());
    for citation in &cited {
        let path = shared_data().join("policies/jupiterone/docs").join(text(&citation["document"]));
        let read = |path: &_| squeezed(&std::fs::read_to_string(path).unwrap());
        let document = documents.entry(path).or_insert_with_key(read);
        assert!(document.contains(&squeezed(text(&citation["quote"]))), "{citation}");
    }
    let is_printed = |quote: &str| quote.len() > 60 && report.contains(quote);
    assert!(!cited.iter().any(|it| is_printed(&squeezed(text(&it["quote"])))), "nobody read them");
    assert_eq!(gaps["score"]["met"], 0, "search alone judges nothing");
}

mod shared_data {
    use super::*;

    #[test]
    #[ignore = "needs the shared data"]
    fn a_whole_assessment_on_the_local_profile() {
        five_approvals_lead_to_findings_that_quote_the_documents(&Attesta::local());
    }

    #[test]
    #[ignore = "needs the shared data"]
    fn other_documents_give_other_results() {
        let attesta = Attesta::local();
        let [one, other] =
            ["comply", "datica"].map(|it| assess(&attesta, it).up_to("gaps").show("gaps"));
        assert_eq!(column(&one["controls"], "id"), column(&other["controls"], "id"));
        assert_ne!(column(&one["controls"], "status"), column(&other["controls"], "status"));
        assert_ne!(citations(&one), citations(&other));
    }

    mod servers {
        use super::*;

        #[test]
        #[ignore = "needs the shared data, Postgres and NATS"]
        fn a_whole_assessment_on_the_deployed_profile() {
            five_approvals_lead_to_findings_that_quote_the_documents(&Attesta::deployed());
        }
    }
}
