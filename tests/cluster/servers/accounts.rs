//! NATS as others have set it up.

use attesta_testkit::{Postgres, eventually, free_port};

use super::*;

fn installation() -> Attesta {
    let (mut attesta, postgres) = (Attesta::local(), Postgres::start());
    attesta.set("ATTESTA_DATABASE_URL", postgres.url());
    attesta.postgres = Some(postgres);
    attesta
}

/// Points the installation at a new server, whose one account has these words in it.
fn use_account(attesta: &mut Attesta, words: &str) -> Nats {
    let config = format!(
        "accounts {{ A {{ users: [{{user: a, password: b}}], {words} }} }}\nno_auth_user: a"
    );
    let config = attesta.write("nats.conf", config);
    let nats = Nats::start_with(free_port(), &["--config", config.to_str().unwrap()]);
    attesta.set("ATTESTA_NATS_URL", nats.url());
    nats
}

/// Runs an assessment to its gate through all three streams, and gives their replicas.
async fn replicas_at_work(attesta: &Attesta, nats: &Nats) -> Vec<usize> {
    let (key, _server) = (person(attesta, "default"), attesta.serve(&["--no-work"]));
    let (client, _worker) = (connect(&nats.url(), None).await, attesta.spawn(&["worker"]));
    let mut drafts = client.subscribe("attesta.events.default.*.draft_proposed").await.unwrap();
    let creation = sign(&key, "default", new_assessment(), dated(automatic()));
    assert_eq!(ask(&client, &creation).await.code, "OK");
    next_json(&mut drafts).await;
    let streams = async_nats::jetstream::new(client).streams();
    streams.map(|stream| stream.unwrap().config.num_replicas).collect().await
}

#[tokio::test(flavor = "multi_thread")]
#[ignore = "needs Postgres and NATS"]
async fn the_streams_fit_a_small_account_that_demands_their_sizes() {
    let mut attesta = installation();
    let limits =
        "max_file: 512MB, max_mem: 0, disk_max_stream_bytes: 200MB, max_bytes_required: true";
    let nats = use_account(&mut attesta, &format!("jetstream {{ {limits} }}"));
    assert_eq!(replicas_at_work(&attesta, &nats).await, [1, 1, 1]);
}

#[tokio::test(flavor = "multi_thread")]
#[ignore = "needs Postgres and NATS"]
async fn two_nodes_that_do_not_advertise_get_two_replicas() {
    let mut attesta = installation();
    let routes = [(); 2].map(|()| format!("nats://127.0.0.1:{}", free_port()));
    let nodes = [0, 1].map(|nth| {
        let (own, other) = (&routes[nth], &routes[1 - nth]);
        let cluster = ["--cluster_name", "attesta", "--cluster", own, "--routes", other];
        let quiet = ["--no_advertise", "--server_name", ["left", "right"][nth]];
        Nats::start_with(free_port(), &[&cluster[..], &quiet].concat())
    });
    let has_leader = || nodes.iter().any(|node| node.process.log().contains("metadata leader"));
    eventually("NATS to elect a leader", || has_leader().then_some(()));
    attesta.set("ATTESTA_NATS_URL", nodes[0].url());
    assert_eq!(replicas_at_work(&attesta, &nodes[0]).await, [2, 2, 2]);
}

#[test]
#[ignore = "needs Postgres and NATS"]
fn a_server_that_cannot_start_names_the_cause() {
    let mut attesta = installation();
    for (words, way_on) in [
        ("", "enable JetStream for this account"),
        ("jetstream { max_streams: 1 }", "allow the account three streams"),
        ("jetstream { max_file: 1MB }", "more file storage"),
    ] {
        let _nats = use_account(&mut attesta, words);
        let said = attesta.refused(&["serve", "--listen", &format!("127.0.0.1:{}", free_port())]);
        assert!(said.contains(way_on) && !said.contains("credentials"), "{words}: {said}");
    }
}
