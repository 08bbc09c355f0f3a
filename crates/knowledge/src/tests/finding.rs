//! Finding evidence by keywords alone.

use attesta_domain::{
    artifact::RequirementId,
    catalog::{Framework, Requirement},
};

use super::*;

fn find(documents: Vec<Document>) -> Found {
    by_keywords(documents).find(all_of(&Catalog::sample()))
}

#[test]
fn each_rule_is_quoted_for_its_control_among_recipes() {
    let documents = documents(&[ENGLISH, RECIPES]);
    let found = find(documents.clone());
    assert_eq!(missed(&found, RULES, &documents), [] as [&str; 0]);
    assert_eq!((found.model.as_str(), found.limitations.len()), ("keywords", 0));
    assert!(evidenced(&found).len() <= 20, "{} of 46", evidenced(&found).len());
    assert!(found.controls.iter().flat_map(|it| &it.citations).all(|it| it.document_id.0 <= 12));
}

#[test]
fn recipes_and_an_empty_folder_evidence_nothing() {
    for found in [find(documents(&[RECIPES])), find(vec![])] {
        assert_eq!(found.controls.len(), Catalog::sample().controls().len());
        assert!(
            found.controls.iter().all(|it| it.citations.is_empty() && it.confidence.value() == 0.0)
        );
    }
}

#[test]
fn a_bare_heading_is_no_evidence_but_one_line_is() {
    assert_eq!(evidenced(&find(documents(&["# Backup and encryption policy"]))).len(), 0);
    let found = find(vec![document(
        1,
        "note.txt",
        b"Logs are kept for a year, and alerts are read daily.",
    )]);
    assert!(evidenced(&found).iter().any(|it| it.id == "S5.1"));
}

#[test]
fn a_single_document_is_enough_and_so_is_a_single_control() {
    let catalog = Catalog::sample();
    let library = by_keywords(documents(&[ENGLISH])[..1].to_vec());
    let only = std::slice::from_ref(catalog.control(RULES[0]).unwrap());
    for controls in [catalog.controls(), only] {
        let found = library.find(Question { controls, ..all_of(&catalog) });
        assert!(evidenced(&found).iter().any(|it| it.id == RULES[0]), "of {}", controls.len());
    }
}

#[test]
fn a_record_is_not_crowded_out_by_a_long_policy() {
    let section = |n| {
        format!(
            "\n\n## Part {n}\n\nBackups of system {n} are encrypted and copied to a second region every night."
        )
    };
    let policy = format!("# Backup policy{}", (1..6).map(section).collect::<String>());
    let record = "# Backup test report\n\nDate: 2026-03-02\n\nThe nightly backup of customer data succeeded, and each copy was encrypted.";
    let found = find(documents(&[&policy, record]));
    let backups = found.controls.iter().find(|it| it.id == RULES[0]).unwrap();
    let mut cited: Vec<_> = backups.citations.iter().map(|it| it.document.as_str()).collect();
    cited.sort_unstable();
    cited.dedup();
    assert_eq!(cited, ["1.md", "2.md"]);
}

#[test]
fn a_control_gets_the_same_evidence_whichever_others_are_wanted() {
    let (catalog, library) = (Catalog::sample(), by_keywords(documents(&[ENGLISH])));
    let mut controls = catalog.controls().to_vec();
    controls[0].deprecated = true;
    let question = Question { controls: &controls, ..all_of(&catalog) };
    let all = library.find(question).controls;
    assert_eq!((all.len(), &all[0].id), (controls.len() - 1, &controls[1].id));
    let one = library.find(Question { wanted: &[RULES[0].into()], ..question }).controls;
    assert_eq!(one, all.into_iter().filter(|it| it.id == RULES[0]).collect::<Vec<_>>());
}

#[test]
fn a_requirement_ranks_documents_by_its_controls_or_else_its_title() {
    let row = |id: &str, controls: &[&str], title: Option<&str>| Requirement {
        id: id.into(),
        title: title.map(String::from),
        controls: controls.iter().map(|&it| it.into()).collect(),
        ..Requirement::default()
    };
    let rows = vec![
        row("A.1", &[RULES[0], RULES[5]], None),
        row("B.1", &[], Some("Asset inventory")),
        row("C.1", &["S10.6"], None),
        row("A.2", &[], None),
    ];
    let asked = |row: &Requirement| RequirementId { framework: "x".into(), id: row.id.clone() };
    let requirements = &rows.iter().map(asked).collect::<Vec<_>>();
    let frameworks = &[Framework { id: "x".into(), requirements: rows, ..Framework::default() }];
    let catalog = Catalog::sample();
    let question = Question { frameworks, requirements, ..all_of(&catalog) };
    let found = by_keywords(documents(&[ENGLISH])).find(question).requirements;
    let [two, titled, absent, unmapped] = &found[..] else { panic!("{found:?}") };
    assert!(two.documents[..2].iter().all(|it| it == "1.md" || it == "6.md"), "{two:?}");
    assert_eq!(titled.documents[0], "12.md");
    assert_eq!(absent.documents.len(), 10);
    assert!(absent.confidence.value() < 0.5 && two.confidence.value() > 0.9);
    assert_eq!((unmapped.documents.len(), unmapped.confidence.value()), (0, 0.0));
}

#[test]
fn documents_that_keywords_cannot_read_are_named() {
    let names = "# Staff\n\n| Name | Team | Host |\n|-|-|-|\n| a.silva | ops | srv-01 |\n| j.novak | dev | srv-02 |";
    let code = "# Rules\n\n    iptables -A INPUT -p tcp --dport 22 -j DROP";
    assert_eq!(
        find(documents(&[names, code, "# Résumé screening\n\nChecks are done."])).limitations,
        [""; 0]
    );
    insta::assert_snapshot!(find(documents(&[code, PORTUGUESE, UKRAINIAN])).limitations.concat(), @"Keywords cannot match documents that are not in English (d2, d3, d4, d5, d6, d7, d8, d9, d10, d11 and 14 more), so evidence in them is missed.");
}
