//! Which sentences are quoted, for which points, and with which stance.

use std::collections::{BTreeMap, BTreeSet};

use attesta_domain::{
    artifact::{Citation, Stance},
    catalog::Control,
};

use super::*;
use crate::language::Language;
use crate::quoting::{Adapter, PHRASEBOOK, ROW_FEATURES, SENTENCE_FEATURES, Scorer, Trained};

const BACKUPS: &str = "# Backup policy\n\n\
    Production databases are backed up every night and the backups are kept for 35 days.\n\n\
    We restore a backup as a test every quarter and record how long the restore took.";

fn find(texts: &[&str], candidates: Option<usize>) -> Found {
    let documents =
        (1..).zip(texts).map(|(at, it)| document(at, &format!("{at}.md"), it.as_bytes()));
    by_keywords(documents.collect()).find(Question { candidates, ..all_of(&Catalog::built_in()) })
}

fn row(found: &Found, id: &str) -> ControlEvidence {
    found.controls.iter().find(|it| it.id == id).unwrap().clone()
}

fn quotes(citations: &[Citation]) -> Vec<&str> {
    citations.iter().map(|it| it.quote.as_str()).collect()
}

#[test]
fn what_ships_was_trained_on_this_phrasebook_and_covers_every_built_in_point() {
    let trained = Trained::shipped();
    for (adapter, language) in
        [(&trained.english, Language::English), (&trained.multilingual, Language::Other)]
    {
        assert_eq!(adapter.made_from, Adapter::source(language), "run the example `train`");
        assert_eq!(adapter.topics.len(), PHRASEBOOK.topics.len());
    }
    let Scorer { sentence, row, .. } = &trained.weights.both.known;
    assert_eq!(
        (sentence.weights.len(), row.weights.len()),
        (SENTENCE_FEATURES.len(), ROW_FEATURES.len())
    );
    for point in Catalog::built_in().controls().iter().flat_map(|it| &it.objectives) {
        let topic =
            PHRASEBOOK.topic_of(point).unwrap_or_else(|| panic!("no examples for: {point}"));
        assert!(PHRASEBOOK.topics[topic].examples.len() >= 5, "{point}");
    }
}

#[test]
fn each_point_has_its_own_quote_or_none() {
    let backups = row(&find(&[BACKUPS], None), "A.8.13");
    let answered = backups.points.iter().zip(1..).map(|(point, number)| {
        let quote = backups.citations.iter().find(|it| it.points.contains(&number));
        format!("{point}\n  {}", quote.map_or("nothing", |it| &it.quote))
    });
    insta::assert_snapshot!(answered.collect::<Vec<_>>().join("\n"));
}

#[test]
fn the_sentences_of_one_paragraph_answer_their_own_points() {
    let one_paragraph = BACKUPS.replace("days.\n\n", "days. ");
    let backups = row(&find(&[&one_paragraph], None), "A.8.13");
    let mut points: Vec<_> = backups.citations.iter().map(|it| &it.points[..]).collect();
    points.sort_unstable();
    assert_eq!(points, [[1], [5]]);
}

#[test]
fn pointers_diagrams_and_blanks_are_never_even_candidates() {
    let page = "---\ntitle: Backup and restore policy for production data\n---\n\n\
        [![Backup restore test passing](./b.svg)](./backup.md)\n\n\
        # Backups\n\n\
        - [Backup and restore policy](./Backup%20Policy.md)\n\
        - See [the backup schedule for production data](../ops/backups.md).\n\n\
        ```mermaid\ngraph TD\n  Production database --> Nightly encrypted backup\n```\n\n\
        Backups of production data are kept for [insert number] days.\n\n\
        Are backups of production data tested?\n\n\
        Production data is backed up nightly, as [the runbook](./ops/backup.v2.md) says.\n\n\
        ## Contents\n\nBackup of production data and restore testing\n\n\
        ## Related documents\n\n- Backup and disaster recovery procedure";
    let template = "# Backup policy\n\n[Company] backs up production data [how often].\n\n\
        Backups are encrypted and tested.\n\nOwner: [job title]";
    let found = find(&[page, template], Some(60));
    let all = found.controls.iter().flat_map(|it| it.citations.iter().chain(&it.candidates));
    assert_eq!(
        BTreeSet::from_iter(all.map(|it| it.quote.as_str())),
        ["Production data is backed up nightly, as [the runbook](./ops/backup.v2.md) says."].into()
    );
}

#[test]
fn an_admission_is_quoted_against_in_prose_a_table_and_a_list_of_gaps() {
    for (text, admission) in [
        ("Backups of the production database stopped in June.", None),
        (
            "| Control | Owner | Status |\n|-|-|-|\n| Restore a backup as a test. Record the time. | Operations | Not started |",
            Some("Restore a backup as a test. Record the time. | Operations | Not started"),
        ),
        (
            "## Known gaps\n\n- Encrypted backup copies in a second region",
            Some("Encrypted backup copies in a second region"),
        ),
    ] {
        let backups = row(&find(&[BACKUPS, &format!("# Backup status\n\n{text}")], None), "A.8.13");
        let (against, supporting): (Vec<_>, Vec<_>) =
            backups.citations.into_iter().partition(|it| it.stance == Stance::Against);
        assert_eq!(quotes(&against), [admission.unwrap_or(text)]);
        assert_eq!(supporting.len(), 2, "{text}");
    }
}

#[test]
fn an_item_comes_with_its_lead_in_and_a_pronoun_with_its_noun() {
    let text = "# Laptops\n\nLaptops are valuable. Every company laptop must have:\n\n\
        - antivirus software with automatic updates\n\n\
        # Training\n\nThe course takes an hour. It teaches all employees security awareness, and is repeated every year.";
    let found = find(&[text], None);
    let (malware, training) = (row(&found, "A.8.7"), row(&found, "A.6.3"));
    assert_eq!(malware.citations[0].lead_in.as_deref(), Some("Every company laptop must have:"));
    assert!(training.citations[0].quote.starts_with("The course takes an hour. It teaches"));
}

#[test]
fn a_late_document_changes_only_the_rows_that_it_speaks_of() {
    let rules: Vec<_> = ENGLISH.split("\n# ").collect();
    let (before, after) = (find(&rules, None), find(&[&rules[..], &[BACKUPS]].concat(), Some(2)));
    let mut changed = 0;
    for (before, after) in before.controls.iter().zip(&after.controls) {
        let mut near = after.citations.iter().chain(&after.candidates);
        let speaks_of_it = near.any(|it| it.document_id.0 as usize > rules.len());
        assert!(speaks_of_it || before.citations == after.citations, "{before:?}\n{after:?}");
        changed += usize::from(before.citations != after.citations);
    }
    assert!((1..30).contains(&changed), "{changed}");
}

#[test]
fn a_control_unlike_any_topic_is_sought_by_its_own_words() {
    let control = Control {
        id: "W1".into(),
        title: "Forklift certificates".into(),
        description: "Warehouse forklift drivers hold a certificate.".into(),
        ..Control::default()
    };
    let (catalog, rule) = (
        Catalog::sample(),
        "Staff who drive a forklift in the warehouse must hold a forklift certificate.",
    );
    let question = Question { catalog: Hash::of(b"own"), controls: &[control], ..all_of(&catalog) };
    let found =
        |texts: &[&str]| by_keywords(documents(texts)).find(question).controls.remove(0).citations;
    assert_eq!(quotes(&found(&[ENGLISH])), [""; 0]);
    assert_eq!(quotes(&found(&[ENGLISH, &format!("# Site security\n\n{rule}")])), [rule]);
}

mod outside_tools {
    use super::*;

    #[test]
    #[ignore = "needs the embedding models"]
    fn admissions_and_records_reach_their_rows_among_the_rules_that_they_contradict() {
        let status = "# Where we stand\n\n## Known gaps\n\n\
            - We have not yet had a penetration test.\n\
            - Vendor security reviews have not been performed since 2024.\n\
            - The disaster recovery plan has never been tested.\n\
            - Centralised log alerting is planned for next spring.";
        let review = "Review date,System,User,Role,Reviewer,Outcome\n\
            2026-11-15,Cloud,user-1,Admin,CTO,Access reviewed and confirmed\n\
            2026-11-15,Cloud,user-2,Admin,CTO,Left in June; access was not removed";
        let mut all = documents(&[ENGLISH, BACKUPS]);
        all.push(document(20, "status.md", status.as_bytes()));
        all.push(document(21, "access-review-2026-Q4.csv", review.as_bytes()));
        let library = Library::new(all, with_models(), Arc::new(MemoryCache::default()));
        let mut rows = BTreeMap::<_, Vec<_>>::new();
        for row in library.find(all_of(&Catalog::built_in())).controls {
            for it in row.citations.into_iter().filter(|it| it.document_id.0 >= 20) {
                rows.entry(format!("{}: {}", it.stance, it.quote))
                    .or_default()
                    .push(row.id.clone());
            }
        }
        let ids = |words: &str| rows.iter().find(|it| it.0.contains(words)).map(|it| it.1.clone());
        for (words, expected) in [
            ("against: We have not yet had a penetration", &["A.8.29"][..]),
            ("against: Vendor", &["A.5.22", "CC9.2"]),
            ("against: The disaster", &["A.5.30", "A1.3"]),
            ("against: Centralised", &["CC7.2"]),
            ("against: 2026-11-15 | Cloud | user-2", &["A.5.18", "CC6.3"]),
            ("supports: 2026-11-15 | Cloud | user-1", &["A.5.18", "CC6.3"]),
        ] {
            let ids = ids(words).unwrap_or_default();
            assert!(
                expected.iter().all(|id| ids.iter().any(|it| it == id)) && ids.len() <= 8,
                "{words}: {ids:?}"
            );
        }
    }
}
