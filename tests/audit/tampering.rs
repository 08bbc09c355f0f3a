//! An auditor who holds the key and the last receipt catches every change.

use attesta_domain::{
    actor::Actor,
    assessment::{Assessment, Command},
    chain::{Record, Stamp},
    views::Method,
};
use attesta_testkit::Attesta;
use cqrs_es::Aggregate;
use rand::{SeedableRng, rngs::StdRng};
use serde_json::{Value, json};
use strum::VariantArray;

use super::{
    case::{Case, text},
    forger::{CoverUp, Tampering, forge},
    history::{History, run_sql},
};

fn history_of(case: &Case) -> History {
    case.json("bundle", &["--out", "audit.zip"]);
    History::of_bundle(&case.attesta.path("audit.zip"))
}

fn forgeries(original: &History, seed: u64) -> impl Iterator<Item = (Tampering, CoverUp, History)> {
    let mut random = StdRng::seed_from_u64(seed);
    let ways = Tampering::VARIANTS
        .iter()
        .flat_map(|how| CoverUp::VARIANTS.iter().map(|cover| (*how, *cover)));
    ways.map(move |(how, cover)| (how, cover, forge(original, how, cover, &mut random)))
}

fn catches_every_change_in_the_database(case: &Case, seed: u64) {
    use Tampering::*;
    let original = history_of(case);
    for (how, cover, forged) in forgeries(&original, seed) {
        forged.write_database(&case.attesta, &original);
        let found = case.audit(&case.id);
        assert!(found["fault"]["event"]["sequence"].is_u64(), "{how:?}, {cover:?}: {found}");
        // These forgeries are flawless but for the key and the receipt.
        if cover == CoverUp::Reseal && [Edit, ForgeApproval, SwapArtifact, CutTail].contains(&how) {
            assert_eq!(case.verify(&[&case.id])["fault"], Value::Null, "{how:?}");
        }
        original.write_database(&case.attesta, &forged);
    }
    case.assert_intact();
}

#[test]
fn every_change_in_the_database_is_caught() {
    catches_every_change_in_the_database(&Case::closed(Attesta::local()), 1);
}

#[test]
fn every_change_in_a_bundle_is_caught_after_a_lawful_erasure_too() {
    let case = Case::closed(Attesta::local());
    case.assert_intact();
    case.erase_payroll();
    let (mut original, path) = (history_of(&case), case.attesta.path("forged.zip"));
    original.pack();
    original.write_bundle(&path);
    assert_eq!(case.audit("forged.zip")["not_proved"], json!([]));
    for (how, cover, forged) in forgeries(&original, 2) {
        forged.write_bundle(&path);
        let found = case.audit("forged.zip");
        assert!(found["fault"]["event"]["sequence"].is_u64(), "{how:?}, {cover:?}: {found}");
        if cover != CoverUp::Reseal {
            assert_eq!(case.verify(&["forged.zip"])["intact"], false, "{how:?}, {cover:?}");
        }
    }
}

#[test]
fn a_fault_is_named_with_its_event_or_file() {
    let case = Case::closed(Attesta::local());
    let original = history_of(&case);
    let fault = |change: &dyn Fn(&mut History)| {
        let mut history = original.clone();
        change(&mut history);
        history.write_bundle(&case.attesta.path("changed.zip"));
        let said = case.attesta.refused(&["verify", "changed.zip"]);
        assert!(case.attesta.refused(&["replay", "changed.zip"]).contains("not intact"));
        said.replace(&case.id, "ID").replace("error: the history is not intact: ", "")
    };
    let said = [
        fault(&|history| {
            for at in [20, 2] {
                history.assessment()[at]["metadata"]["actor"] = json!("director");
            }
            history.pack();
        }),
        fault(&|history| {
            history.assessment().remove(4);
            history.pack();
        }),
        fault(&|history| {
            let gaps = String::from_utf8_lossy(&history.files["artifacts/gaps.json"]);
            let gaps = gaps.replace("\"status\": \"not_met\"", "\"status\": \"met\"");
            history.files.insert("artifacts/gaps.json".into(), gaps.into());
        }),
        fault(&|history| drop(history.files.insert("report.html".into(), b"All met".into()))),
        fault(&|history| drop(history.files.remove("manifest.seal.json"))),
        fault(&|history| drop(history.files.insert("events.jsonl".into(), vec![b' '; 17 << 20]))),
    ];
    insta::assert_snapshot!(said.concat(), @r#"
    event 3 (document_added) of assessment default/ID: it was changed: it does not match its hash
    event 5 of assessment default/ID: it is missing: the rules give run_requested here
    artifacts/gaps.json is not the draft that the history gives
    the manifest does not list "report.html"
    the bundle has no manifest.seal.json
    line 1 of events.jsonl is over 16 MiB, which Attesta never writes
    "#);
}

#[test]
fn an_approval_that_the_rules_allow_but_the_server_never_saw_is_caught_under_a_later_seal() {
    let case = Case::start(Attesta::local());
    case.json("export", &["--out", "report"]);
    let (original, mut state) = (history_of(&case), Assessment::default());
    let mut forged = original.clone();
    let records: Vec<Record> =
        serde_json::from_str(&json!(forged.assessment()).to_string()).expect("records");
    records.iter().for_each(|record| state.apply(record.event().expect("an event")));
    let (last, gate) = (&records[records.len() - 1], case.json("status", &[])["gate"].clone());
    let (actor, at) = (Actor::operator("director", Method::Page), last.metadata.at);
    let stamp = Stamp { actor, at, command_id: Default::default(), trace_id: Default::default() };
    let (draft, tally) = (
        text(&gate["draft"]).parse().expect("a hash"),
        serde_json::from_value(gate).expect("a tally"),
    );
    let approve = Command::Approve { draft, reason: state.charter.scope, tally };
    let (mut decided, mut head) =
        (state.decide(approve, &stamp).expect("the rules allow it").into_iter(), last.head());
    while let Some(event) = decided.next().or_else(|| state.next_consequence(&stamp)) {
        let record = Record::after::<Assessment>(head, &last.aggregate_id, &event, &stamp);
        head = record.head();
        forged.assessment().push(json!(record));
        state.apply(event);
    }
    forged.write_database(&case.attesta, &original);
    case.json("export", &["--out", "report"]);
    let fault = &case.verify(&[&case.id])["fault"];
    assert_eq!(fault["event"]["sequence"], last.sequence + 1);
    assert!(text(&fault["problem"]).contains("no seal of its own"), "{fault}");
    assert!(case.refused("bundle", &["--out", "refused.zip"]).contains("not intact"));
    assert!(!case.attesta.path("refused.zip").exists());
}

#[test]
fn a_signature_of_another_draft_is_no_approval_and_a_later_rotation_spoils_none() {
    let mut case = Case::start(Attesta::local());
    case.approve_signed(&case.attesta.draft(&case.id)[..8]);
    case.attesta.json(&["principal", "rotate", "reviewer"]);
    case.attesta.variables.remove("ATTESTA_TOKEN");
    assert_eq!(case.verify(&[&case.id])["approvals"][0]["signature_checked"], true);

    let case = Case::start(Attesta::local());
    case.approve_signed(&"0".repeat(64));
    let fault = &case.verify(&[&case.id])["fault"];
    assert_eq!(fault["problem"], "the person signed another command than this");
}

#[test]
fn what_is_missing_without_an_erasure_fails() {
    let case = Case::at_gaps(Attesta::local());
    let database = case.attesta.home().join("attesta.db");
    let whole = std::fs::read(&database).expect("the database");
    for (statement, problem) in [
        ("DELETE FROM content WHERE kind = 'file'", "is missing, and no erasure says so"),
        ("UPDATE content SET salt = NULL, body = x'' WHERE kind = 'reason'", "no erasure says so"),
        ("UPDATE content SET body = x'00' WHERE kind = 'label'", "was changed"),
        ("DELETE FROM payloads WHERE sequence = 3", "no erasure or expiry says so"),
        ("UPDATE payloads SET output = x'00'", "input or output was changed"),
        ("DELETE FROM events WHERE aggregate_type = 'directory'", "principals were rewritten"),
        (
            "INSERT INTO events SELECT aggregate_type, aggregate_id, 0, event_type, event_version, \
             payload, metadata FROM events WHERE aggregate_type = 'directory'",
            "event 0",
        ),
        ("UPDATE events SET sequence = 9000 WHERE event_type = 'draft_revised'", "event 9000"),
        ("DELETE FROM seals", "no seal of its own"),
    ] {
        run_sql(&case.attesta, statement);
        let mut verify = case.attesta.command(&["verify", &case.id]);
        let output = verify.env_remove("ATTESTA_TOKEN").output().expect("attesta starts");
        let said = String::from_utf8_lossy(&output.stderr);
        assert!(!output.status.success() && said.contains(problem), "{statement}: {said}");
        std::fs::write(&database, &whole).expect("the database");
    }

    let original = history_of(&case);
    let mut blanked = original.clone();
    let (path, body) = original
        .files
        .iter()
        .find(|(_, body)| body.ends_with(b"\"without\":[]}}"))
        .expect("the scope");
    let (kind, hash) = (attesta_domain::content::ContentKind::Scope, Default::default());
    let scope = attesta_domain::content::Content { hash, kind, salt: None, body: body.clone() };
    let left = scope
        .without(|value| value["organization"] = json!(""))
        .expect("pieces")
        .expect("a change");
    blanked.files.insert(path.clone(), left.body);
    blanked.write_database(&case.attesta, &original);
    assert!(case.refused("verify", &[]).contains("lacks other texts than an erasure says"));
}

mod servers {
    #[test]
    #[ignore = "needs Postgres"]
    fn every_change_in_postgres_is_caught() {
        let case = super::Case::closed(super::super::case::on_postgres());
        super::catches_every_change_in_the_database(&case, 3);
    }
}

mod outside_tools {
    use std::process::{Command, Output};

    use super::*;

    const REZIP: &str = "import sys, zipfile as z
old, new = z.ZipFile('audit.zip'), z.ZipFile('rezipped.zip', 'w', z.ZIP_DEFLATED)
for name in sorted(old.namelist()):
    new.writestr(name, old.read(name))
new.close()";

    fn python(case: &Case, arguments: &[&str]) -> Output {
        let mut python = Command::new("python3");
        python.args(arguments).current_dir(case.attesta.path("")).output().expect("python3")
    }

    #[test]
    #[ignore = "needs Python with cryptography"]
    fn the_independent_verifier_agrees() {
        let (case, script) = (
            Case::closed(Attesta::local()),
            attesta_testkit::repository().join("examples/verify_bundle.py"),
        );
        let key = case.key();
        let verdict = |bundle| {
            let output = python(&case, &[&script.to_string_lossy(), bundle, &key, "receipt.json"]);
            String::from_utf8_lossy(&[output.stdout, output.stderr].concat()).into_owned()
        };
        let original = history_of(&case);
        assert!(python(&case, &["-c", REZIP]).status.success());
        let events = &case.audit("rezipped.zip")["events"];
        assert_eq!(verdict("rezipped.zip"), format!("intact: {events} events\n"));
        for (how, cover, forged) in forgeries(&original, 2) {
            forged.write_bundle(&case.attesta.path("forged.zip"));
            let said = verdict("forged.zip");
            assert!(said.starts_with("NOT INTACT"), "{how:?}, {cover:?}: {said}");
        }
        case.erase_payroll();
        history_of(&case);
        assert!(verdict("audit.zip").starts_with("intact"), "{}", verdict("audit.zip"));
    }
}
