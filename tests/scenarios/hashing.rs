//! Canonical JSON, and content whose texts can be erased one by one.

use attesta_domain::{
    Hash,
    artifact::Confidence,
    canonical_json,
    content::{Content, ContentKind, ERASED, STRUCTURAL_KEYS},
};
use serde_json::{Value, json};

fn canonical(value: &impl serde::Serialize) -> String {
    String::from_utf8(canonical_json(value)).unwrap()
}

#[test]
fn keys_are_sorted_at_every_depth_and_nothing_is_spaced() {
    #[derive(serde::Serialize)]
    struct Unsorted {
        b: Value,
        a_b: Option<u8>,
        ab: bool,
    }
    let value =
        Unsorted { b: json!([2, 1, { "z": {}, "Z": [], "10": 0, "9": 0 }]), a_b: None, ab: true };
    assert_eq!(
        canonical(&value),
        r#"{"a_b":null,"ab":true,"b":[2,1,{"10":0,"9":0,"Z":[],"z":{}}]}"#
    );
}

#[test]
fn only_quotes_backslashes_and_control_characters_are_escaped() {
    let text = "\0\u{8}\t\n\u{b}\u{c}\r\u{1f}\"\\/\u{7f}\u{80}€\u{2028}😀";
    let expected = "\"\\u0000\\b\\t\\n\\u000b\\f\\r\\u001f\\\"\\\\/\u{7f}\u{80}€\u{2028}😀\"";
    assert_eq!(canonical(&text), expected);
}

#[test]
fn numbers_are_written_as_ecmascript_writes_them() {
    let confidences = [0, 1, 10, 5000, 9999, 10_000].map(Confidence::from_basis_points);
    assert_eq!(canonical(&confidences), "[0,0.0001,0.001,0.5,0.9999,1]");
    assert_eq!(canonical(&[(1_i64 << 53) - 1, -1]), "[9007199254740991,-1]");
}

fn pieces(value: &Value, mut salt: u8) -> Content {
    Content::in_pieces(ContentKind::Proposal, value, || {
        salt += 1;
        [salt; 16]
    })
}

fn row() -> Value {
    json!({ "id": "S1.1", "status": "met", "weight": 7, "quote": "Doors lock.", "why": ["Seen."] })
}

/// The content with its stored body edited.
fn edited(content: &Content, edit: impl FnOnce(&mut Value)) -> Content {
    let mut body = serde_json::from_slice(&content.body).unwrap();
    edit(&mut body);
    Content { body: serde_json::to_vec(&body).unwrap(), ..content.clone() }
}

#[test]
fn a_hash_in_pieces_covers_ids_and_one_salted_commitment_for_each_text() {
    let commitment = |salt: u8, text: &str| Hash::of(&[&[salt; 16], text.as_bytes()].concat());
    let skeleton = format!(
        r#"{{"id":"S1.1","quote":"{}","status":"met","weight":7,"why":["{}"]}}"#,
        commitment(1, "Doors lock."),
        commitment(2, "Seen.")
    );
    let content = pieces(&row(), 0);
    assert_eq!(content.hash, Hash::of(skeleton.as_bytes()));
    assert_eq!(content.json::<Value>().unwrap(), row());
    assert_ne!(content.hash, pieces(&row(), 9).hash);
    assert!(STRUCTURAL_KEYS.is_sorted(), "they are found by binary search");
}

#[test]
fn erasing_a_text_keeps_the_hash_and_any_other_edit_breaks_it() {
    let (content, kept) = (pieces(&row(), 0), Hash::commitment(&[1; 16], b"Doors lock."));
    let replaced = |text: &str| {
        edited(&content, |body| {
            (body["value"]["quote"], body["salts"][0]) = (json!(text), json!(kept))
        })
    };
    assert!(content.is_intact() && replaced(ERASED).is_intact());
    assert!(!replaced("Doors are open.").is_intact());
    for (place, value) in [
        ("/value/status", json!("not_met")),
        ("/value/weight", json!(8)),
        ("/value/quote", json!(ERASED)),
        ("/value/why", json!([])),
        ("/value/why", json!(["Seen.", "More."])),
        ("/salts/1", json!("00".repeat(16))),
    ] {
        assert!(
            !edited(&content, |body| *body.pointer_mut(place).unwrap() = value).is_intact(),
            "{place}"
        );
    }
}

mod outside_tools {
    use attesta_testkit::{Attesta, repository};
    use rand::{RngExt, SeedableRng, rngs::StdRng};

    use super::*;

    /// What hashed values hold: ASCII keys, any text, safe integers and confidences.
    fn arbitrary(random: &mut StdRng, depth: u32) -> Value {
        let length = random.random_range(0..6);
        let text = |random: &mut StdRng, last: char| -> String {
            (0..random.random_range(0..8)).map(|_| random.random_range('\0'..=last)).collect()
        };
        match random.random_range(0..if depth == 0 { 5 } else { 8 }) {
            0 => json!(random.random_bool(0.5).then(|| random.random_bool(0.5))),
            1 => json!(random.random_range(1 - (1_i64 << 53)..1 << 53)),
            2 => json!(Confidence::from_basis_points(random.random_range(0..=10_000))),
            3 => json!(text(random, '\u{ff}')),
            4 => json!(text(random, char::MAX)),
            5 => (0..length).map(|_| arbitrary(random, depth - 1)).collect(),
            _ => (0..length)
                .map(|_| (text(random, '\u{7f}'), arbitrary(random, depth - 1)))
                .collect(),
        }
    }

    #[test]
    #[ignore = "needs Python with rfc8785"]
    fn another_implementation_writes_the_same_bytes() {
        let mut random = StdRng::seed_from_u64(8785);
        let mut values: Vec<_> = (0..2000).map(|_| arbitrary(&mut random, 3)).collect();
        values.extend((0..=10_000).map(|points| json!(Confidence::from_basis_points(points))));
        let ours: String = values.iter().map(|value| canonical(value) + "\n").collect();
        let scratch = Attesta::local();
        let theirs = std::process::Command::new("python3")
            .arg(repository().join("tests/scenarios/canonicalize.py"))
            .arg(scratch.write("values.jsonl", &ours))
            .output()
            .unwrap();
        assert!(theirs.status.success(), "{}", String::from_utf8_lossy(&theirs.stderr));
        assert!(theirs.stdout == ours.as_bytes(), "the two implementations differ");
    }
}
