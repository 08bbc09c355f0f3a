//! Clients that are slow, silent or too many.

use std::{
    io::{ErrorKind, Read, Write},
    net::TcpStream,
    time::Duration,
};

use attesta_testkit::eventually;

use super::{
    client::Served,
    wire::{MIB, Reply, bearer, status_on},
};

const UPLOAD: &str = "POST /api/v1/assessments/{id}/uploads?name=a.zip";

/// Once the server has asked for the body, which is then left unsent.
fn slow_upload(served: &Served, token: &str) -> TcpStream {
    let client = served.begin(UPLOAD, &(bearer(token) + "Expect: 100-continue\r\n"), 200 * MIB);
    assert_eq!(status_on(&client), 100);
    client
}

/// Adds a scan that is too large for the sockets' buffers, and gives the request for it.
fn large_download(served: &Served, token: &str) -> String {
    let upload = "POST /api/v1/assessments/{id}/uploads?name=scan.png";
    served.add_upload(&bearer(token), &served.exchange(upload, &bearer(token), &vec![7; 24 * MIB]))
}

fn is_open(client: &TcpStream) -> bool {
    client.set_nonblocking(true).unwrap();
    let is_open = client.peek(&mut [0]).is_err_and(|error| error.kind() == ErrorKind::WouldBlock);
    client.set_nonblocking(false).unwrap();
    is_open
}

#[test]
fn one_tenants_slow_transfers_cost_no_other() {
    let served = Served::local();
    let (token, (neighbour, theirs)) = (served.assessor(), served.neighbour());
    let (download, person) = (large_download(&served, &token), served.signed_in(&token));
    let unread: Vec<_> = (0..6).map(|_| served.begin(&download, &person, 0)).collect();
    assert!(unread.iter().all(|client| status_on(client) == 200));
    // More than one tenant may have on disk.
    let uploads: Vec<_> = (0..40).map(|_| slow_upload(&served, &token)).collect();
    uploads.iter().for_each(|mut client| client.write_all(&[0; 80 << 10]).unwrap());

    served.exchange(&format!("GET {theirs}/exports/json"), &neighbour, b"").is(200, "organization");
    served.exchange(&format!("GET {theirs}/bundle"), &neighbour, b"").is(200, "events.jsonl");
    let upload = format!("POST {theirs}/uploads?name=b.png");
    served.exchange(&upload, &neighbour, &vec![0; 3 * MIB]).is(201, "b.png");
    assert!(uploads.iter().all(is_open), "it waited for the others to time out");
    for mut client in unread {
        assert_eq!(std::io::copy(&mut client, &mut std::io::sink()).unwrap(), 24 * MIB as u64);
    }
}

#[test]
fn whatever_stalls_is_ended_and_a_slow_upload_is_not() {
    let served = Served::local();
    let token = served.assessor();
    let (download, person) = (large_download(&served, &token), served.signed_in(&token));
    let mut unread = served.begin(&download, &person, 0);
    assert_eq!(status_on(&unread), 200);
    let [silent, mut half_sent, mut kept_alive] = [(); 3].map(|()| served.connect());
    half_sent.write_all(b"GET /healthz HTTP/1.1\r\nHo").unwrap();
    kept_alive.write_all(b"GET /healthz HTTP/1.1\r\nHost: localhost\r\n\r\n").unwrap();
    let bodies = [
        (UPLOAD, bearer(&token)),
        ("POST /api/v1/assessments/{id}/commands", bearer(&token)),
        ("POST /mcp", bearer(&token)),
        ("POST /assessments/{id}/commands", person.clone()),
        ("POST /assessments/{id}/verification", person.clone()),
        ("POST /sign-in", person.clone()),
    ];
    let bodies = bodies.map(|(line, headers)| served.begin(line, &headers, 1000));
    let mut dripping = slow_upload(&served, &token);
    let mut slow = served.begin(UPLOAD, &bearer(&token), MIB);

    let (mut sent, mut seconds_since) = (0, 0);
    while seconds_since < 3 {
        std::thread::sleep(Duration::from_secs(1));
        sent += slow.write(&[0; 1000]).unwrap();
        match is_open(&dripping) {
            true => dripping.write_all(b"x").unwrap(),
            false => seconds_since += 1,
        }
        assert!(sent < 200_000, "a byte a second keeps a connection");
    }
    slow.write_all(&vec![0; MIB - sent]).unwrap();
    Reply::on(slow).is(201, "a.zip");
    assert!(bodies.iter().chain([&dripping]).all(|client| status_on(client) == 408));
    for mut client in [silent, half_sent, kept_alive] {
        client.read_to_end(&mut Vec::new()).unwrap();
    }
    assert!(std::io::copy(&mut unread, &mut std::io::sink()).unwrap_or(0) < 24 * MIB as u64);
}

#[test]
fn connections_leave_descriptors_for_the_work_and_room_for_others() {
    rlimit::increase_nofile_limit(4096).unwrap();
    let mut served = Served::local();
    served.limit("-n 1024");
    let (token, (neighbour, theirs)) = (served.assessor(), served.neighbour());
    let mut listening = served.begin(&format!("GET {theirs}/events"), &neighbour, 0);
    assert_eq!(status_on(&listening), 200);

    let idle: Vec<_> = (0..1050).map(|_| served.connect()).collect();
    // Some have had to give way by now.
    idle.iter().step_by(2).for_each(|mut client| drop(client.write_all(b"GET / HT")));
    served.exchange("GET /healthz", "", b"").is(200, "alive");
    assert!(is_open(&idle[1049]), "it waited for the others to time out");
    let busy: Vec<_> = (0..1050).map(|_| slow_upload(&served, &token)).collect();
    served.exchange("GET /healthz", "", b"").is(200, "alive");
    assert!(!is_open(&busy[0]) && is_open(&busy[1049]));

    // The database, a worker and the reactor are all needed for this.
    let run = |body: &str| {
        served.exchange(&format!("POST {theirs}/commands"), &neighbour, body.as_bytes())
    };
    run(r#"{"type": "add_document", "name": "a.md", "text": "Keys rotate."}"#).is(200, "accepted");
    run(r#"{"type": "ingest"}"#).is(200, "accepted");
    eventually("the documents to be read", || {
        let shown = served.exchange(&format!("GET {theirs}/artifacts/documents"), &neighbour, b"");
        (shown.status == 200).then_some(())
    });
    super::streams::await_words(&mut listening, "run_requested");
    assert!(!served.server.process.log().contains("Too many open files"));
}
