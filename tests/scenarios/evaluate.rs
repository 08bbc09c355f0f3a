//! `attesta evaluate`.

use attesta_testkit::Attesta;
use serde_json::json;

fn labelled(backups: &str) -> Attesta {
    let attesta = Attesta::local();
    attesta
        .write("set/docs/a.md", "# Backups\n\nData is backed up daily, and restores are tested.");
    attesta
        .write("set/docs/b.md", "# Suppliers\n\nEach supplier is assessed and signs a contract.");
    let requirements = json!({ "B.18": [backups], "B.21": ["b.md"] });
    let labels = json!({ "framework": "sample-baseline", "requirements": requirements });
    attesta.write("set/labels.json", labels.to_string());
    attesta
}

#[test]
fn wrong_labels_score_lower_than_right_ones() {
    let score = |attesta: Attesta| {
        let result = attesta.json(&["evaluate", "set", "--catalog", "sample"]);
        assert!(!attesta.home().exists());
        assert_eq!(result["results"][0]["model"], "keywords");
        result["mean"]["ndcg_at_10"].as_f64().unwrap()
    };
    assert_eq!(score(labelled("a.md")), 1.0);
    assert!(score(labelled("b.md")) < 0.85);
}

#[test]
fn a_bad_set_says_what_is_wrong() {
    let attesta = labelled("c.md");
    assert!(attesta.refused(&["evaluate", "set"]).contains("the labels name `c.md`, which is not"));
    assert!(attesta.refused(&["evaluate", "set/docs"]).contains("set/docs has no docs/ folder"));
    attesta.write("set/labels.json", "[]");
    assert!(
        attesta.refused(&["evaluate", "set"]).contains("cannot use set/labels.json: labels must")
    );
}

mod shared_data {
    use super::*;

    #[test]
    #[ignore = "needs the shared data"]
    fn it_scores_the_very_rankings_that_an_assessment_gives() {
        let (attesta, data) = (Attesta::local(), attesta_testkit::shared_data());
        let path = |name: &str| data.join(name).to_str().unwrap().to_owned();
        let (set, catalog) = (path("policies/comply"), path("scf/scf-2022.3.xlsx"));
        let scored = &attesta.json(&["evaluate", &set, "--catalog", &catalog])["results"][0];

        let (documents, framework) = (format!("{set}/docs"), scored["framework"].as_str().unwrap());
        let status =
            attesta.json(&["assess", &documents, "--catalog", &catalog, "--framework", framework]);
        let id = status["id"].as_str().unwrap();
        attesta.approve(id);
        let evidence = attesta.json(&["show", id, "evidence"]);
        let rows = evidence["requirements"].as_array().unwrap().iter();
        let both: Vec<_> =
            rows.filter_map(|row| Some((row, scored["run"].get(row["id"].as_str()?)?))).collect();
        assert_eq!(both.len(), scored["answered"]);
        assert!(both.len() > 10 && both.iter().all(|(row, ranking)| row["documents"] == **ranking));
    }
}
