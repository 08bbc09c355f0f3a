use attesta_testkit::Attesta;
use nkeys::KeyPair;

#[test]
fn a_principal_is_added_rotated_and_revoked() {
    let mut attesta = Attesta::local();
    let add = ["principal", "add", "reviewer", "--kind", "person", "--role", "Admin,approver"];
    let first = attesta.json(&add);
    let pair = KeyPair::from_seed(first["seed"].as_str().unwrap()).unwrap();
    assert_eq!(first["public_key"], pair.public_key());
    assert!(attesta.refused(&add).contains("already exists"));
    assert_eq!(attesta.json(&["principal", "list", "--tenant", "other"]), serde_json::json!([]));

    let own = KeyPair::new_user().public_key();
    let second = attesta.json(&["principal", "rotate", "reviewer", "--public-key", &own]);
    assert!(second["seed"].is_null());
    attesta.set("ATTESTA_TOKEN", first["token"].as_str().unwrap());
    assert!(attesta.refused(&["principal", "list"]).contains("unknown or was revoked"));
    attesta.set("ATTESTA_TOKEN", second["token"].as_str().unwrap());
    let listed = serde_json::json!([{
        "name": "reviewer", "kind": "person", "roles": ["admin", "approver"],
        "public_key": own, "revoked": false,
    }]);
    assert_eq!(attesta.json(&["principal", "list"]), listed);

    attesta.json(&["principal", "revoke", "reviewer"]);
    assert!(attesta.refused(&["principal", "list"]).contains("unknown or was revoked"));
}

#[test]
fn only_a_users_public_key_is_registered() {
    let attesta = Attesta::local();
    for key in [KeyPair::new_account().public_key(), KeyPair::new_user().seed().unwrap()] {
        let add = ["principal", "add", "ci", "--kind", "service", "--public-key", &key];
        assert!(attesta.refused(&add).contains("starts with U"));
    }
}

#[test]
fn send_says_what_it_lacks() {
    let mut attesta = Attesta::local();
    attesta.write("ingest.json", r#"{"type": "ingest"}"#);
    attesta.write("create.json", "\u{feff}{\"type\": \"create_assessment\"}\r\n");
    assert!(attesta.refused(&["send", "ingest.json"]).contains("--assessment"));
    for member in ["id", "issued_at"] {
        attesta.write("odd.json", format!(r#"{{"type": "ingest", "{member}": "today"}}"#));
        assert!(attesta.refused(&["send", "odd.json"]).contains(&format!("`{member}` is not")));
    }
    assert!(attesta.refused(&["send", "create.json"]).contains("ATTESTA_SEED"));
    attesta.set("ATTESTA_SEED", KeyPair::new_user().seed().unwrap());
    assert!(attesta.refused(&["send", "create.json"]).contains("ATTESTA_NATS_URL"));
}
