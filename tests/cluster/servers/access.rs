//! Who gets in, and what they then see.

use std::os::unix::fs::{MetadataExt, PermissionsExt};

use async_nats::jetstream::consumer::PullConsumer;
use attesta_testkit::{Postgres, free_port};
use base64::{Engine as _, engine::general_purpose::URL_SAFE_NO_PAD};

use super::*;

#[tokio::test(flavor = "multi_thread")]
#[ignore = "needs NATS"]
async fn the_shipped_permissions_keep_a_tenant_to_its_own_subjects() {
    let mut attesta = Attesta::local();
    let nats = guarded_nats(&attesta, free_port());
    attesta.set("ATTESTA_NATS_URL", format!("nats://attesta:pw%2Dattesta@127.0.0.1:{}", nats.port));
    let (ours, theirs) = (person(&attesta, "default"), person(&attesta, "other"));
    let _server = attesta.serve(&[]);
    assert!(async_nats::connect(nats.url()).await.is_err());
    let (tenant, other) =
        (connect(&nats.url(), Some("default")).await, connect(&nats.url(), Some("other")).await);
    let inside = connect(&nats.url(), Some("attesta")).await;
    let mut all = inside.subscribe("attesta.>").await.unwrap();
    let mut seen = futures::stream::select_all([
        tenant.subscribe("attesta.result.>").await.unwrap(),
        tenant.subscribe("attesta.events.>").await.unwrap(),
        tenant.subscribe("attesta.cmd.>").await.unwrap(),
    ]);
    assert_eq!(
        ask(&other, &sign(&theirs, "other", new_assessment(), dated(creation()))).await.code,
        "OK"
    );

    let id = new_assessment();
    let forged_event = format!("attesta.events.default.{id}.gate_passed");
    for subject in [
        format!("attesta.cmd.other.{id}"),
        format!("attesta.result.default.{id}"),
        "attesta.task.default".into(),
        forged_event.clone(),
    ] {
        tenant.publish(subject, "forged".into()).await.unwrap();
    }
    let (subject, reply) =
        (format!("attesta.cmd.default.{id}"), format!("attesta.events.other.{id}.x"));
    let mut results = tenant.subscribe("attesta.result.default.unknown").await.unwrap();
    tenant.publish_with_reply(subject, reply, "".into()).await.unwrap();
    next_json(&mut results).await;
    assert_eq!(ask(&tenant, &sign(&ours, "default", id, dated(creation()))).await.code, "OK");

    let created = format!("attesta.events.default.{id}.assessment_created");
    while let Some(message) = all.next().await.filter(|it| *it.subject != created) {
        assert!(message.payload != "forged" && !message.subject.ends_with(".x"), "{message:?}");
    }
    while let Some(message) = seen.next().await.filter(|it| *it.subject != created) {
        // JetStream's acknowledgement went to the reply subject, but within the tenant's account.
        let is_own = message.subject.starts_with("attesta.result.default.");
        assert!(is_own || message.subject.ends_with(".x"), "{message:?}");
        assert_ne!(message.payload, "forged");
    }

    let mut jetstream = async_nats::jetstream::with_prefix(tenant, "attesta.api");
    jetstream.set_timeout(Duration::from_secs(2));
    let consumer = async |name| -> Result<PullConsumer, _> {
        jetstream.get_consumer_from_stream(name, "ATTESTA_EVENTS").await
    };
    assert!(consumer("other").await.is_err());
    let mut consumer = consumer("default").await.unwrap();
    let event = consumer.messages().await.unwrap().next().await.unwrap().unwrap();
    assert_eq!(*event.subject, created);
    event.double_ack().await.unwrap();
    assert_eq!(consumer.info().await.unwrap().ack_floor.consumer_sequence, 1);
}

/// Two authorities, `ca` and `stranger`, and a certificate from `ca` for both ends.
fn make_certificates(attesta: &Attesta) {
    let request = "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -days 1";
    let leaf = "-CA ca.pem -CAkey ca.key -addext basicConstraints=CA:FALSE \
                -addext subjectAltName=IP:127.0.0.1";
    for (name, more) in [("ca", ""), ("stranger", ""), ("attesta", leaf)] {
        let line = format!("{request} -subj /CN={name} -keyout {name}.key -out {name}.pem {more}");
        succeed(
            Command::new("openssl").args(line.split_whitespace()).current_dir(attesta.path("")),
        );
    }
}

fn start_nats(attesta: &mut Attesta, config: String) -> Nats {
    let config = attesta.write("nats.conf", config);
    let nats = Nats::start_with(free_port(), &["--config", config.to_str().unwrap()]);
    attesta.set("ATTESTA_NATS_URL", nats.url());
    nats
}

fn sends_a_command(attesta: &mut Attesta) {
    attesta.set("ATTESTA_SEED", person(attesta, "default").seed().unwrap());
    attesta.write("create.json", creation().to_string());
    let _server = attesta.serve(&[]);
    assert_eq!(attesta.json(&["send", "create.json"])["status"], "accepted");
}

#[test]
#[ignore = "needs Postgres, NATS and openssl"]
fn both_connections_take_tls_with_client_certificates() {
    let (mut attesta, mut postgres) = (Attesta::local(), Postgres::initialise());
    make_certificates(&attesta);
    let [ca, stranger, certificate, key] = ["ca.pem", "stranger.pem", "attesta.pem", "attesta.key"]
        .map(|name| attesta.path(name).display().to_string());
    let data = postgres.data();
    for (from, name) in [(&ca, "root.crt"), (&certificate, "server.crt"), (&key, "server.key")] {
        let (to, owner) = (data.join(name), data.metadata().unwrap());
        std::fs::copy(from, &to).unwrap();
        std::fs::set_permissions(&to, PermissionsExt::from_mode(0o600)).unwrap();
        std::os::unix::fs::chown(&to, Some(owner.uid()), Some(owner.gid())).unwrap();
    }
    std::fs::write(data.join("postgresql.auto.conf"), "ssl = on\nssl_ca_file = 'root.crt'\n")
        .unwrap();
    std::fs::write(data.join("pg_hba.conf"), "hostssl all all 127.0.0.1/32 cert\n").unwrap();
    postgres.resume();
    let url = |authority: &str| {
        let identity = format!("sslcert={certificate}&sslkey={key}");
        format!("{}?sslmode=verify-full&sslrootcert={authority}&{identity}", postgres.url())
    };
    attesta.set("ATTESTA_DATABASE_URL", url(&stranger));
    assert!(attesta.refused(&["status"]).contains("certificate"));
    attesta.set("ATTESTA_DATABASE_URL", url(&ca));

    let user = KeyPair::new_user();
    let tls = format!(
        "tls {{ cert_file: {certificate:?}, key_file: {key:?}, ca_file: {ca:?}, verify: true }}"
    );
    let users = format!("authorization {{ users: [{{ nkey: {} }}] }}", user.public_key());
    let _nats = start_nats(&mut attesta, format!("{tls}\n{users}\n"));
    attesta.set("NATS_CA", &stranger);
    assert!(attesta.refused(&["worker"]).contains("certificate"));
    attesta.set("NATS_CA", &ca);
    attesta.set("NATS_CERT", &certificate);
    attesta.set("NATS_KEY", &key);
    assert!(attesta.refused(&["worker"]).contains("authorization"));
    attesta.set("NATS_NKEY", attesta.write("user.nk", user.seed().unwrap() + "\n"));
    sends_a_command(&mut attesta);
}

fn jwt(issuer: &KeyPair, subject: &KeyPair, mut claims: Value) -> String {
    claims["version"] = json!(2);
    let header = json!({ "typ": "JWT", "alg": "ed25519-nkey" });
    let body = json!({ "iat": 1, "iss": issuer.public_key(), "sub": subject.public_key(), "nats": claims });
    let signed = [header, body].map(|part| URL_SAFE_NO_PAD.encode(part.to_string())).join(".");
    format!("{signed}.{}", URL_SAFE_NO_PAD.encode(issuer.sign(signed.as_bytes()).unwrap()))
}

#[test]
#[ignore = "needs NATS"]
fn a_credentials_file_gets_into_an_operators_nats() {
    let (operator, user) = (KeyPair::new_operator(), KeyPair::new_user());
    let (system, account) = (KeyPair::new_account(), KeyPair::new_account());
    let limits = json!({
        "subs": -1, "data": -1, "payload": -1, "conn": -1, "imports": -1, "exports": -1,
        "mem_storage": -1, "disk_storage": -1, "streams": -1, "consumer": -1,
    });
    let config = format!(
        "operator: {:?}\nsystem_account: {system_key}\nresolver: MEMORY\n\
         resolver_preload: {{ {system_key}: {:?}, {}: {:?} }}\n",
        jwt(&operator, &operator, json!({ "type": "operator" })),
        jwt(&operator, &system, json!({ "type": "account" })),
        account.public_key(),
        jwt(&operator, &account, json!({ "type": "account", "limits": limits })),
        system_key = system.public_key(),
    );
    let mut attesta = Attesta::local();
    let _nats = start_nats(&mut attesta, config);
    assert!(attesta.refused(&["worker"]).contains("authorization"));
    let credentials = format!(
        "-----BEGIN NATS USER JWT-----\n{}\n------END NATS USER JWT------\n\n\
         -----BEGIN USER NKEY SEED-----\n{}\n------END USER NKEY SEED------\n",
        jwt(&account, &user, json!({ "type": "user", "subs": -1, "data": -1, "payload": -1 })),
        user.seed().unwrap(),
    );
    attesta.set("NATS_CREDS", attesta.write("user.creds", credentials));
    sends_a_command(&mut attesta);
}
