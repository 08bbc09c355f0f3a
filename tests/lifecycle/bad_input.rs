//! Bad input gets its cause and the way on, and changes nothing.

use attesta_testkit::{Attesta, free_port};

use super::support::{Job, list, write_catalog};

on_both_profiles!(a_bad_assess_stores_nothing, a_command_out_of_order_changes_nothing);

fn a_bad_assess_stores_nothing(attesta: &Attesta) {
    let catalog = write_catalog(attesta, "2025.1", &["KEY-01|Doors lock.|1"]);
    std::fs::create_dir(attesta.path("empty")).unwrap();
    let mut budget = rust_xlsxwriter::Workbook::new();
    budget.add_worksheet().write(0, 0, "Rent").unwrap();
    budget.save(attesta.path("budget.xlsx")).unwrap();
    let said = [
        "missing",
        "empty",
        "docs --catalog missing.xlsx",
        "docs --catalog budget.xlsx",
        "docs --catalog docs/policy.md",
        "docs --catalog 1999.1",
        &format!("docs --catalog {catalog} --framework iso-99999"),
        "docs --workflow slow",
        "docs --from 2026-12-31 --to 2026-01-01",
        "docs --previous abcd",
    ]
    .map(|rest| {
        let arguments: Vec<_> = ["assess"].into_iter().chain(rest.split(' ')).collect();
        format!("assess {rest}\n  {}", attesta.refused(&arguments))
    });
    insta::allow_duplicates! {
        insta::assert_snapshot!(said.concat(), @r#"
        assess missing
          error: missing does not exist: check the path to the documents
        assess empty
          error: empty is empty: put the documents in it, or name another folder
        assess docs --catalog missing.xlsx
          error: cannot read missing.xlsx (check the path): No such file or directory (os error 2)
        assess docs --catalog budget.xlsx
          error: cannot import budget.xlsx: this is not an SCF workbook or a checklist: it has only the sheets Sheet1. Import the SCF workbook (.xlsx) from https://securecontrolsframework.com, an OSCAL catalog (.json), or a checklist (.csv or .xlsx) with the columns `id` and `title`
        assess docs --catalog docs/policy.md
          error: cannot import docs/policy.md: the file is not a catalog. Import the SCF workbook (.xlsx) from https://securecontrolsframework.com, an OSCAL catalog (.json), or a checklist (.csv or .xlsx) with the columns `id` and `title`
        assess docs --catalog 1999.1
          error: no such catalog has been imported; choose from built-in, sample, or run `attesta catalog import FILE`
        assess docs --catalog scf-2025.1.xlsx --framework iso-99999
          error: catalog 2025.1 has no framework `iso-99999`. This catalog offers: iso-27001, ISO 27001 2022, ISO 27002 2022. `attesta catalog frameworks` lists them all
        assess docs --workflow slow
          error: there is no such workflow; choose from scf-assessment, four-eyes, gap-analysis
        assess docs --from 2026-12-31 --to 2026-01-01
          error: the audit period ends before it starts; swap its two days
        assess docs --previous abcd
          error: no assessment has the id "abcd"; `attesta status` lists them
        "#);
    }
    assert!(list(&attesta.json(&["status"])).is_empty());
    assert!(list(&attesta.json(&["catalog", "list"])).is_empty());
}

fn a_command_out_of_order_changes_nothing(attesta: &Attesta) {
    let job = Job::sample(attesta);
    let (before, hash) = (job.status(), attesta.draft(&job.id));
    let commands: [(_, &[&str]); 8] = [
        ("start", &["gaps"]),
        ("close", &[]),
        ("retry", &[]),
        ("show", &["gaps"]),
        ("admit", &["--reason", "It came"]),
        ("select", &["--framework", "iso-99999"]),
        ("approve", &["--draft", &"0".repeat(64), "--reason", "Fine"]),
        ("approve", &["--draft", &hash, "--reason", " "]),
    ];
    let said =
        commands.map(|(command, more)| format!("{command}\n  {}", job.refused(command, more)));
    insta::allow_duplicates! {
        insta::assert_snapshot!(said.concat().replace(&hash[..12], "HASH"), @"
        start
          error: soa has not been approved; a person must approve it first
        close
          error: soa has not been approved; a person must approve it first
        retry
          error: no stage has failed, so there is nothing to retry
        show
          error: there is no current draft of gaps; look at the assessment's status
        admit
          error: no document awaits admission
        select
          error: catalog sample has no framework `iso-99999`. This catalog offers: sample-baseline, sample-privacy. `attesta catalog frameworks` lists them all
        approve
          error: soa v1 is current; review it and name its hash, HASH
        approve
          error: `reason` is empty; say a few words
        ");
    }
    assert_eq!(job.status(), before);
}

#[test]
fn a_database_that_is_down_is_named_without_its_password() {
    let mut attesta = Attesta::local();
    let url = format!("postgres://attesta:hunter2@127.0.0.1:{}/attesta", free_port());
    attesta.set("ATTESTA_DATABASE_URL", url);
    let said = attesta.refused(&["status"]);
    assert!(said.contains("check that Postgres is running") && !said.contains("hunter2"), "{said}");
    assert!(!attesta.home().join("attesta.db").exists(), "it does not fall back to a local store");
}
