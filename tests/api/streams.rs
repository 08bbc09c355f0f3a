//! Event streams, of the API and of the pages.

use std::{io::Read, net::TcpStream};

use super::{
    client::Served,
    wire::{bearer, status_on},
};

const STREAMS: [&str; 2] = ["GET /api/v1/assessments/{id}/events", "GET /assessments/{id}/live"];

#[track_caller]
pub fn await_words(client: &mut TcpStream, words: &str) {
    let (mut heard, mut piece) = (String::new(), [0; 4096]);
    while !heard.contains(words) {
        let length = client.read(&mut piece).unwrap();
        assert!(length > 0, "the stream ended without {words}");
        heard += &String::from_utf8_lossy(&piece[..length]);
    }
}

/// Fails rather than hangs, though an open stream is never silent for long.
fn await_end(mut client: TcpStream) {
    let began = std::time::Instant::now();
    while client.read(&mut [0; 4096]).unwrap() > 0 {
        assert!(began.elapsed() < super::wire::DEADLINE, "the stream goes on");
    }
}

fn head(served: &Served) -> u64 {
    served.attesta.json(&["status", &served.id])["head"]["sequence"].as_u64().unwrap()
}

#[test]
fn a_pages_stream_ends_with_its_session_or_its_principal() {
    let served = Served::local();
    let (token, head) = (served.assessor(), head(&served));
    let people = [(); 2].map(|()| served.signed_in(&token));
    let [leaving, mut staying] = people.each_ref().map(|person| {
        let mut client = served.begin(STREAMS[1], person, 0);
        await_words(&mut client, &format!("data: {head}\n"));
        client
    });
    assert_eq!(served.exchange("POST /sign-out", &people[0], b"").status, 303);
    await_end(leaving);
    served.attesta.text(&["cancel", &served.id, "--reason", "No longer wanted"]);
    await_words(&mut staying, &format!("data: {}\n", self::head(&served)));
    served.attesta.text(&["principal", "revoke", "assessor"]);
    await_end(staying);
}

mod servers {
    use std::time::{Duration, Instant};

    use attesta_testkit::{Attesta, eventually};

    use super::*;

    const COUNT: usize = 2000;

    #[test]
    #[ignore = "needs Postgres and NATS"]
    fn idle_streams_cost_the_database_nothing_each() {
        rlimit::increase_nofile_limit(2 * COUNT as u64).unwrap();
        let served = Served::on(Attesta::deployed());
        let (token, last) = (served.assessor(), head(&served));
        let headers =
            [bearer(&token) + &format!("Last-Event-ID: {last}\r\n"), served.signed_in(&token)];
        let open = |number: usize| {
            let client = served.begin(STREAMS[number % 2], &headers[number % 2], 0);
            assert_eq!(status_on(&client), 200);
            client
        };
        let mut clients: Vec<_> = (0..COUNT).map(open).collect();

        let postgres = served.attesta.postgres.as_ref().unwrap();
        let transactions = || {
            let total = "SELECT sum(xact_commit + xact_rollback) FROM pg_stat_database";
            postgres.sql(total).parse::<f64>().unwrap()
        };
        // Postgres reports what opening them cost a little late.
        eventually("the database to fall quiet", || {
            let (before, began) = (transactions(), Instant::now());
            std::thread::sleep(Duration::from_secs(3));
            let rate = (transactions() - before) / began.elapsed().as_secs_f64();
            eprintln!("{rate:.0} transactions a second");
            (rate < 100.0).then_some(())
        });

        served.attesta.text(&["cancel", &served.id, "--reason", "No longer wanted"]);
        let news = ["assessment_cancelled".to_owned(), format!("data: {}\n", head(&served))];
        for (client, words) in clients.iter_mut().zip(news.iter().cycle()) {
            await_words(client, words);
        }
        served.attesta.text(&["principal", "revoke", "assessor"]);
        clients.into_iter().for_each(await_end);
    }
}
