//! The proof covers what was quoted: from the quote to the text, and from the text to the file.

use std::{fs::File, sync::Arc};

use attesta_audit::{Bundle, Reread, Trust};
use attesta_domain::{Hash, Tenant};
use attesta_testkit::{Attesta, repository};
use serde_json::{Value, json};

use super::{
    case::{Case, PAYROLL_TEXT, assess, block_on, engine, text},
    history::run_sql,
};

const TRUE: &str = "reviewed every quarter, and leavers";
const FORGED: &str = "reviewed every morning, and leavers";

/// The gaps of a second assessment of the same files, which finds their text in the cache.
fn gaps_of_another(case: &mut Case) -> String {
    case.id = assess(&case.attesta);
    case.attesta.approve(&case.id);
    case.json("show", &["gaps"]).to_string()
}

#[test]
fn each_quote_is_traced_to_its_file_in_the_store_and_in_a_bundle() {
    let case = Case::closed(Attesta::local());
    let gaps = case.json("show", &["gaps"]);
    let rows = gaps["controls"].as_array().expect("rows").iter();
    let quotes = rows.flat_map(|row| row["citations"].as_array().expect("citations"));
    let quotes: std::collections::HashSet<_> = quotes.map(|it| text(&it["quote"])).collect();
    case.json("bundle", &["--out", "audit.zip"]);
    for subject in [&case.id, "audit.zip"] {
        let found = case.audit(subject);
        assert!(!quotes.is_empty() && found["quotes"].as_u64() >= Some(quotes.len() as u64));
        assert_eq!(found["not_proved"], json!([]));
    }
}

#[test]
fn a_text_that_was_changed_in_the_cache_is_never_quoted() {
    let mut case = Case::start(Attesta::local());
    let forge = format!("CAST(replace(CAST(body AS TEXT), '{TRUE}', '{FORGED}') AS BLOB)");
    run_sql(&case.attesta, &format!("UPDATE derived SET body = {forge}"));
    case.attesta.approve(&case.id);
    for gaps in [case.json("show", &["gaps"]).to_string(), gaps_of_another(&mut case)] {
        assert!(gaps.contains(TRUE) && !gaps.contains(FORGED));
    }
}

#[test]
fn a_recorded_text_that_was_changed_stops_the_work_and_fails_verification() {
    let case = Case::at_gaps(Attesta::local());
    let forge = format!("CAST(replace(CAST(body AS TEXT), '{TRUE}', '{FORGED}') AS BLOB)");
    run_sql(&case.attesta, &format!("UPDATE content SET body = {forge} WHERE kind = 'text'"));
    assert!(case.refused("search", &["leavers"]).contains("does not match its hash"));
    let problem = text(&case.verify(&[&case.id])["fault"]["problem"]);
    assert!(problem.starts_with("its text") && problem.ends_with("was changed"), "{problem}");
}

#[test]
fn a_text_that_the_keys_own_holder_forged_is_not_that_of_its_file() {
    let mut case = Case::start(Attesta::local());
    block_on(async {
        let (engine, tenant) = (engine(&case.attesta).await, Tenant::default());
        let (tagger, file) =
            (engine.tagger().await.expect("the key"), Hash::of(PAYROLL_TEXT.as_bytes()));
        let kind = format!("{}.md", attesta_reading::RECIPE);
        let cached =
            engine.store.derived(&tagger, &tenant, &kind, &[file]).await.expect("the cache");
        let forged = String::from_utf8_lossy(&cached[&file]).replace(TRUE, FORGED);
        let saved = engine.store.save_derived(&tagger, &tenant, &kind, vec![(file, forged.into())]);
        saved.await.expect("it is saved");
        engine.close().await;
    });
    assert!(gaps_of_another(&mut case).contains(FORGED));
    assert_eq!(
        case.verify(&[&case.id])["fault"]["problem"],
        "the text of d2 is not that of its file"
    );
    assert!(case.refused("bundle", &["--out", "audit.zip"]).contains("not that of its file"));
}

/// Finds no text in any file, or fails to read them.
struct Blind {
    version: &'static str,
    fails: bool,
}

impl Reread for Blind {
    fn version(&self) -> &str {
        self.version
    }

    fn read(&self, files: &[(String, Vec<u8>)]) -> Vec<Option<Vec<u8>>> {
        let nothing = json!({ "reader": self.version, "text": { "blocks": [] } }).to_string();
        vec![(!self.fails).then(|| nothing.into_bytes()); files.len()]
    }
}

#[test]
fn another_readers_text_is_not_proved_and_never_tampering() {
    let case = Case::closed(Attesta::local());
    case.json("bundle", &["--out", "audit.zip"]);
    let verify = |version, fails| {
        let file = File::open(case.attesta.path("audit.zip")).expect("a file");
        let bundle = Bundle::open(file).expect("a bundle");
        bundle
            .with_reader(Arc::new(Blind { version, fails }))
            .verify(&Trust::default())
            .expect("a verdict")
    };
    for (found, cause) in [
        (verify("text/99", false), "another version of the reader"),
        (verify(attesta_reading::RECIPE, true), "could not be read again"),
    ] {
        let last = found.not_proved.last().expect("a caveat");
        assert!(found.intact && found.quotes == 0, "{found:?}");
        assert!(last.contains("quotes of d1, d2") && last.contains(cause), "{last}");
    }
    assert!(!verify(attesta_reading::RECIPE, false).intact);
}

#[test]
fn quotes_from_an_earlier_release_are_not_proved_and_never_tampering() {
    let bundle = repository().join("events/histories/0.2.0-at-the-last-gate.zip");
    let found = Attesta::local().json(&["verify", &bundle.to_string_lossy()]);
    assert_eq!((&found["fault"], &found["quotes"]), (&Value::Null, &json!(0)));
    assert!(found["not_proved"].to_string().contains("before Attesta recorded what it read"));
}
