use std::collections::BTreeSet;

use attesta_domain::catalog::{Framework, Requirement};

use super::*;
use crate::{
    Cache,
    evaluation::{Labels, auroc, evaluate, ndcg_at_10},
};

fn names(letters: &str) -> Vec<String> {
    letters.chars().map(String::from).collect()
}

#[test]
fn ndcg_discounts_by_position_and_counts_a_document_once() {
    let cases = [
        ("a", "abc", 1.0),
        ("a", "xya", 0.5),
        ("a", "xxya", 0.5),
        ("ab", "aa", 0.6131),
        ("ab", "xayb", 0.6509),
        ("a", "bcdefghijka", 0.0),
        ("abcdefghijkl", "abcdefghij", 1.0),
        ("a", "", 0.0),
    ];
    for (relevant, ranking, expected) in cases {
        let got = ndcg_at_10(&BTreeSet::from_iter(names(relevant)), &names(ranking));
        assert!((got - expected).abs() < 1e-4, "{relevant} in {ranking}: {got}");
    }
}

#[test]
fn auroc_counts_a_tie_as_half() {
    assert_eq!(auroc(&[0.9, 0.8], &[0.1, 0.2]), 1.0);
    assert_eq!(auroc(&[0.1], &[0.2]), 0.0);
    assert_eq!(auroc(&[0.5, 0.9], &[0.5, 0.1]), 0.875);
}

#[test]
fn bad_labels_name_the_cause() {
    let error = |json: &str| Labels::parse(json.as_bytes()).unwrap_err().to_string();
    assert!(error(r#"{"framework": "x"}"#).contains("missing field `requirements`"));
    assert!(error(r#"{"framework": "x", "requirements": {}}"#).contains("at least one document"));
    assert!(error(r#"{"framework": "x", "requirements": {"1": []}}"#).contains("at least one"));
}

#[test]
fn an_unknown_requirement_scores_zero_and_an_unknown_document_is_refused() {
    let catalog = Catalog::sample();
    let backups =
        Requirement { id: "1".into(), controls: vec![RULES[0].into()], ..Default::default() };
    let frameworks =
        &[Framework { id: "x".into(), requirements: vec![backups], ..Default::default() }];
    let (finder, cache) =
        (Arc::new(Finder::keywords()), Arc::new(MemoryCache::default()) as Arc<dyn Cache>);
    let score = |requirements: &str| {
        let json = format!("\u{feff}{{\"framework\": \"x\", \"requirements\": {requirements}}}");
        let labels = Labels::parse(json.as_bytes()).unwrap();
        let question = Question { frameworks, ..all_of(&catalog) };
        evaluate(&labels, &documents(&[ENGLISH]), &finder, &cache, question)
    };
    let one = score(r#"{"1": ["1.md"]}"#).unwrap();
    assert_eq!((one.ndcg_at_10, one.auroc), (1.0, 1.0));
    let two = score(r#"{"1": ["1.md"], "2": ["2.md"]}"#).unwrap();
    assert_eq!((two.requirements, two.answered, two.ndcg_at_10), (2, 1, 0.5));
    assert!(score(r#"{"1": ["gone.md"]}"#).unwrap_err().to_string().contains("`gone.md`"));
}
