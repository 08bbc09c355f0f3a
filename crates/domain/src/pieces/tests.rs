use rand::{RngExt, SeedableRng, rngs::StdRng, seq::IndexedRandom};
use serde_json::{Value, json};

use crate::{
    DocumentId, Hash,
    artifact::{Artifact, Finding, Report},
    content::{Content, ContentKind, each_text},
};

const SALT: [u8; 16] = [7; 16];

fn pieces(value: &Value) -> Content {
    Content::in_pieces(ContentKind::Proposal, value, || SALT)
}

/// Its texts and keys are made of what a reader of bytes could take for structure.
fn arbitrary(random: &mut StdRng, depth: u32) -> Value {
    let words = ["id", "controls", "quote", "\"", "\\", "\":", "]", "}", "[", ",", "\n", "é", ""];
    let text = |random: &mut StdRng| -> String {
        (0..random.random_range(1..3)).map(|_| *words.choose(random).unwrap()).collect()
    };
    let length = random.random_range(0..5);
    match random.random_range(0..if depth == 0 { 3 } else { 7 }) {
        0 => json!(random.random_bool(0.5).then(|| random.random_range(-9..9))),
        1 | 2 => json!(text(random)),
        3 | 4 => (0..length).map(|_| arbitrary(random, depth - 1)).collect(),
        _ => (0..length).map(|_| (text(random), arbitrary(random, depth - 1))).collect(),
    }
}

#[test]
fn the_hash_is_that_of_the_tree_with_commitments_for_its_texts() {
    let mut random = StdRng::seed_from_u64(1);
    for _ in 0..2000 {
        let mut value = arbitrary(&mut random, 4);
        let content = pieces(&value);
        assert_eq!(content.json::<Value>().unwrap(), value);
        each_text(&mut value, &mut |it| *it = Hash::commitment(&SALT, it.as_bytes()).to_string());
        assert_eq!(content.hash, Hash::of_json(&value), "{value}");
    }
}

#[test]
fn no_changed_body_passes_and_reads_differently() {
    let mut random = StdRng::seed_from_u64(2);
    for _ in 0..20_000 {
        let value = arbitrary(&mut random, 2);
        let mut content = pieces(&value);
        let at = random.random_range(0..content.body.len());
        let put = b"\"\\:,[]{} 0a".choose(&mut random).filter(|_| random.random_bool(0.7));
        content.body.splice(at..at + random.random_range(0..2), put.copied());
        if content.is_intact() {
            assert_eq!(content.json::<Value>().ok(), Some(value));
        }
    }
}

#[test]
fn a_second_key_of_one_name_is_a_change() {
    let content = pieces(&json!({ "status": "not_met" }));
    let body = br#"{"salts":[],"value":{"status":"met","status":"not_met"}}"#.into();
    assert!(content.is_intact() && !Content { body, ..content }.is_intact());
}

#[test]
fn a_text_cannot_pass_for_a_citation() {
    let row = json!([{ "document_id": "d2", "quote": r#"{"document_id":"d3"}"# }, { "id": "d4" }]);
    assert_eq!(pieces(&row).cited().collect::<Vec<_>>(), [DocumentId(2)]);
}

#[test]
fn an_artifact_is_read_wherever_its_tag_stands() {
    let rest = r#""sections":[],"findings":[{"id":"A","status":"met"}],"score":{},"frameworks":[]"#;
    let findings = vec![Finding { id: "A".into(), status: crate::artifact::Status::Met }];
    let report = Artifact::from(Report { findings, ..Default::default() });
    let read = |json: String| serde_json::from_str::<Artifact>(&json).map_err(|it| it.to_string());
    assert_eq!(read(format!(r#"{{"artifact":"report",{rest}}}"#)), Ok(report.clone()));
    assert_eq!(read(format!(r#"{{{rest},"artifact":"report"}}"#)), Ok(report));
    assert!(read(format!("{{{rest}}}")).unwrap_err().contains("missing field `artifact`"));
}
