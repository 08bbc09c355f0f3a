//! What counts as a flood, and what becomes of the commands behind one that was shed.

use std::collections::HashMap;

use async_nats::Subscriber;

use super::*;

/// A deployment whose streams exist, with no server running.
struct Queue {
    attesta: Attesta,
    key: KeyPair,
    client: Client,
    results: Subscriber,
}

impl Queue {
    /// A tenant's share is a quarter of `max_bytes`.
    async fn of(max_bytes: i64) -> Self {
        let attesta = Attesta::deployed();
        let key = person(&attesta, "default");
        drop(attesta.serve(&[]));
        let client = connect(&attesta.nats.as_ref().unwrap().url(), None).await;
        let jetstream = async_nats::jetstream::new(client.clone());
        let stream = jetstream.get_stream("ATTESTA_COMMANDS").await.unwrap();
        let mut config = stream.cached_info().config.clone();
        config.max_bytes = max_bytes;
        jetstream.update_stream(config).await.unwrap();
        let results = client.subscribe("attesta.result.default.*").await.unwrap();
        Self { attesta, key, client, results }
    }

    fn command(&self, to: AssessmentId, command: Value, padding: usize) -> SignedMessage {
        sign(&self.key, "default", to, dated(command).to_string() + &" ".repeat(padding))
    }

    async fn store(&self, messages: &[SignedMessage]) {
        let jetstream = async_nats::jetstream::new(self.client.clone());
        for message in messages {
            let (subject, body) = (message.subject().to_owned(), message.body().to_vec());
            let sent = jetstream.publish_with_headers(subject, message.headers(), body.into());
            sent.await.unwrap().await.unwrap();
        }
    }

    async fn codes(&mut self, messages: &[SignedMessage]) -> Vec<String> {
        let mut codes = HashMap::new();
        while messages.iter().any(|message| !codes.contains_key(&message.digest())) {
            let reply: Reply = serde_json::from_value(next_json(&mut self.results).await).unwrap();
            assert_eq!(reply.recorded, reply.code != "OVERLOADED");
            codes.insert(reply.digest, reply.code);
        }
        messages.iter().map(|message| codes[&message.digest()].clone()).collect()
    }

    async fn send(&mut self, messages: &[SignedMessage]) -> Vec<String> {
        self.store(messages).await;
        self.codes(messages).await
    }
}

fn document(nth: usize) -> Value {
    json!({ "type": "add_document", "name": format!("{nth}.md"), "text": format!("Rule {nth}.") })
}

#[tokio::test(flavor = "multi_thread")]
#[ignore = "needs Postgres and NATS"]
async fn a_large_command_before_many_small_ones_is_no_flood_even_beside_one() {
    let (mut queue, id) = (Queue::of(16 << 20).await, new_assessment());
    let mut commands = vec![queue.command(id, creation(), 900_000)];
    commands.extend((0..400).map(|nth| queue.command(id, document(nth), 0)));
    queue.store(&commands).await;
    let padded = dated(creation()).to_string() + &" ".repeat(900_000);
    queue.store(&vec![sign(&queue.key, "other", id, padded); 10]).await;
    let _server = queue.attesta.serve(&[]);
    assert_eq!(queue.codes(&commands).await, ["OK"; 401]);
}

#[tokio::test(flavor = "multi_thread")]
#[ignore = "needs Postgres and NATS"]
async fn no_command_overtakes_one_that_was_shed_even_on_the_next_server() {
    let (mut queue, id) = (Queue::of(8 << 20).await, new_assessment());
    let mut own = vec![queue.command(id, creation(), 0)];
    own.extend((0..3).map(|nth| queue.command(id, document(nth), 0)));
    let large = [(); 4].map(|()| queue.command(new_assessment(), creation(), 900_000));
    let all = [&own[..1], &large, &own[1..3]].concat();
    queue.store(&all).await;
    let mut server = queue.attesta.serve(&[]);
    let shed = "OVERLOADED";
    assert_eq!(queue.codes(&all).await, [shed, shed, "OK", "OK", "OK", shed, shed]);

    server.process.signal("TERM");
    server.process.wait();
    let _server = queue.attesta.serve(&[]);
    let mixed = [3, 0, 2].map(|nth| own[nth].clone());
    assert_eq!(queue.send(&mixed).await, [shed, "OK", shed]);
    assert_eq!(queue.send(&own).await, ["OK"; 4]);
    let kept = format!("SELECT count(*) FROM shed_commands WHERE assessment = '{id}'");
    assert_eq!(queue.attesta.postgres.as_ref().unwrap().sql(&kept), "0");
}

#[tokio::test(flavor = "multi_thread")]
#[ignore = "needs Postgres and NATS"]
async fn a_shed_command_that_never_comes_again_holds_nothing_for_good() {
    let (mut queue, id) = (Queue::of(8 << 20).await, new_assessment());
    let lapsed = chrono::Utc::now().timestamp_nanos_opt().unwrap();
    let row = format!("('default', '{id}', '{}', 0, {lapsed})", Uuid::new_v4());
    queue
        .attesta
        .postgres
        .as_ref()
        .unwrap()
        .sql(&format!("INSERT INTO shed_commands VALUES {row}"));
    let _server = queue.attesta.serve(&[]);
    assert_eq!(queue.send(&[queue.command(id, creation(), 0)]).await, ["OK"]);
}
