//! The published test vectors, which were computed without Attesta, hold for it.

use attesta_audit::SealingKey;
use attesta_domain::{
    Hash, canonical_json,
    chain::Record,
    content::{Content, ContentKind},
    seal::Seal,
};
use serde_json::{Value, json};

use super::case::text;

#[test]
fn the_published_vectors_hold() {
    let vectors = std::fs::read(attesta_testkit::repository().join("events/vectors.json"));
    let vectors: Value = serde_json::from_slice(&vectors.expect("the vectors")).expect("JSON");
    let canonical = &vectors["canonical_json"];
    assert_eq!(canonical_json(&canonical["value"]), text(&canonical["text"]).as_bytes());

    let mut head = Default::default();
    for event in vectors["events"].as_array().expect("events") {
        let mut record: Record = serde_json::from_slice(&canonical_json(event)).expect("a record");
        assert!(record.is_intact() && record.follows(head), "{event}");
        head = record.head();
    }

    let whole = &vectors["commitment"];
    let salt: Hash = text(&whole["salt"]).repeat(2).parse().expect("hex");
    let salt = salt.0[..16].try_into().expect("a salt");
    assert_eq!(json!(Hash::commitment(&salt, text(&whole["text"]).as_bytes())), whole["hash"]);

    let pieces = &vectors["pieces"];
    let (hash, body) =
        (text(&pieces["hash"]).parse().expect("a hash"), canonical_json(&pieces["content"]));
    let content = Content { hash, kind: ContentKind::Proposal, salt: None, body };
    let left =
        content.without(|value| value["quote"] = json!("")).expect("pieces").expect("a change");
    assert!(content.is_intact() && left.is_intact());
    assert_eq!(left.body, canonical_json(&pieces["after_erasing_the_quote"]));
    assert_eq!(json!(left.gone()), pieces["gone"]);

    let seal: Seal = serde_json::from_value(vectors["seal"].clone()).expect("a seal");
    let pair = nkeys::KeyPair::new_from_raw(nkeys::KeyPairType::Operator, [0; 32]).expect("a key");
    let key = SealingKey::from_seed(&pair.seed().expect("a seed")).expect("a key");
    assert_eq!(key.seal(&seal.stream, head, seal.principals, seal.occasion, seal.at), seal);
}
