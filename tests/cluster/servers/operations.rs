use attesta_testkit::{eventually, free_port};

use super::*;

fn get(url: &str, token: Option<&Value>) -> (u16, String) {
    let request = reqwest::blocking::Client::builder().no_proxy().build().unwrap().get(url);
    let request = token.iter().fold(request, |it, token| it.bearer_auth(token.as_str().unwrap()));
    let response = request.send().unwrap();
    (response.status().as_u16(), response.text().unwrap())
}

#[test]
#[ignore = "needs Postgres and NATS"]
fn health_and_metrics_follow_the_cluster_and_name_no_tenant() {
    let mut attesta = Attesta::deployed();
    let (server, port) = (attesta.serve(&["--no-work"]), free_port());
    let mut worker = attesta.spawn(&["worker", "--metrics-listen", &format!("127.0.0.1:{port}")]);
    worker.await_port(port);
    let at = |path: &str| format!("{}/{path}", server.url);
    attesta.set("ATTESTA_SEED", person(&attesta, "acme").seed().unwrap());
    attesta.write("create.json", automatic().to_string());
    attesta.json(&["send", "create.json", "--tenant", "acme"]);
    attesta.refused(&["send", "create.json"]);

    let auditor = |tenant| {
        let add = ["principal", "add", "scraper", "--kind", "service", "--role", "auditor"];
        attesta.json(&[&add[..], &["--tenant", tenant]].concat())["token"].clone()
    };
    assert_eq!(get(&at("metrics"), None).0, 401);
    assert_eq!(get(&at("metrics"), Some(&auditor("acme"))).0, 403);
    let (token, at_gate) = (auditor("default"), "attesta_gates_open{gate=\"soa\"} 1");
    let metrics = eventually("the gate", || {
        Some(get(&at("metrics"), Some(&token)).1).filter(|it| it.contains(at_gate))
    });
    for line in [
        "attesta_nats_commands_total{code=\"UNAUTHENTICATED\"} ",
        "attesta_feed_lag{consumer=\"relay\"} ",
        "attesta_queue_depth{queue=\"tasks\"} ",
        "attesta_gate_wait_seconds{gate=\"soa\"} ",
    ] {
        assert!(metrics.contains(line), "{line} is not in\n{metrics}");
    }
    assert!(!metrics.contains("acme"));
    assert!(get(&format!("http://127.0.0.1:{port}/metrics"), None).1.contains(at_gate));

    let becomes =
        |status| eventually("readiness", || (get(&at("readyz"), None).0 == status).then_some(()));
    becomes(200);
    attesta.nats.as_mut().unwrap().wipe();
    becomes(503);
    attesta.nats.as_mut().unwrap().resume();
    becomes(200);
    attesta.postgres.as_mut().unwrap().crash();
    becomes(503);
    assert_eq!(get(&at("healthz"), None).0, 200);
    assert!(worker.log().lines().all(|line| serde_json::from_str::<Value>(line).is_ok()));
}

#[tokio::test(flavor = "multi_thread")]
#[ignore = "needs Postgres and NATS"]
async fn sigterm_finishes_the_work_in_hand() {
    let attesta = Attesta::deployed();
    let (postgres, mut server) = (attesta.postgres.as_ref().unwrap(), attesta.serve(&[]));
    let (key, client) =
        (person(&attesta, "default"), connect(&attesta.nats.as_ref().unwrap().url(), None).await);
    let mut claims = client.subscribe("attesta.events.default.*.run_claimed").await.unwrap();
    for _ in 0..30 {
        publish(&client, &sign(&key, "default", new_assessment(), dated(automatic()))).await;
    }
    next_json(&mut claims).await;
    server.process.signal("TERM");
    assert!(server.process.wait().success());
    assert!(server.process.log().contains("drained"));
    let count =
        |kind| postgres.sql(&format!("SELECT count(*) FROM events WHERE event_type = '{kind}'"));
    assert_eq!(count("run_claimed"), count("run_completed"));
    assert_ne!(count("run_requested"), count("run_completed"), "the work ended before the signal");
    assert_eq!(postgres.sql("SELECT count(*) FROM duties"), "0");
}
