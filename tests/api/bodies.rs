//! Bodies as careless clients send them, and many large ones at once.

use std::{
    io::{ErrorKind, Read, Write},
    net::TcpStream,
    time::Duration,
};

use reqwest::Method;
use serde_json::json;

use super::client::{Answer, Served};

#[test]
fn a_body_is_read_as_saved_or_its_fault_is_named() {
    let served = Served::local();
    let token = served.assessor();
    let create =
        |body: Vec<u8>| Answer::to(served.request(Method::POST, "/assessments", &token).body(body));
    let utf_16 = "\u{feff}{\"organization\": \"Café\"}".encode_utf16().flat_map(u16::to_le_bytes);
    assert_eq!(create(utf_16.collect()).is(201)["organization"], "Café");
    let legacy = create(b"{\"organization\": \"Caf\xe9\"}".into());
    assert!(legacy.refused_as(400, "MALFORMED_REQUEST").contains("send it as UTF-8"));

    let period = json!({ "start": "01.02.2026", "end": "2026-12-31" });
    let dated =
        served.post("/assessments", &token, json!({ "organization": "A", "period": period }));
    let detail = dated.refused_as(422, "INVALID_REQUEST");
    assert!(detail.starts_with("period.start: `01.02.2026` is not a day written as YYYY-MM-DD"));

    let upload = served.request(Method::POST, "/assessments/{id}/uploads?name=a.md", &token);
    let form = upload.header("Content-Type", "multipart/form-data; boundary=b").body("--b--");
    assert!(Answer::to(form).refused_as(422, "INVALID_REQUEST").contains("--data-binary"));
}

#[test]
fn large_transfers_take_turns_and_other_requests_go_on() {
    let served = Served::local();
    let token = served.assessor();
    let send = |method: &str, rest: &str, mib: usize| {
        let mut client = TcpStream::connect(&served.server.url["http://".len()..]).unwrap();
        let (id, length) = (&served.id, mib << 20);
        let head = format!(
            "{method} /api/v1/assessments/{id}/{rest} HTTP/1.1\r\nHost: localhost\r\n\
             Authorization: Bearer {token}\r\nContent-Length: {length}\r\n\
             Expect: 100-continue\r\n\r\n"
        );
        client.write_all(head.as_bytes()).unwrap();
        client
    };
    // The server asks for a body, or answers, only once the request has its turn.
    let heard = |mut client: &TcpStream, millis| {
        let mut line = [0; 12];
        client.set_read_timeout(Some(Duration::from_millis(millis))).unwrap();
        match client.read_exact(&mut line) {
            Err(error) if error.kind() == ErrorKind::WouldBlock => "nothing".to_owned(),
            read => read.map(|()| String::from_utf8_lossy(&line[9..]).into()).unwrap(),
        }
    };
    let under_way =
        [send("POST", "uploads?name=a.pdf", 200), send("POST", "uploads?name=a.zip", 1)];
    assert_eq!(under_way.each_ref().map(|client| heard(client, 20_000)), ["100"; 2]);
    let waiting = [send("POST", "uploads?name=b.pdf", 200), send("GET", "bundle", 0)];
    assert_eq!(waiting.each_ref().map(|client| heard(client, 500)), ["nothing"; 2]);
    served.get("/assessments/{id}", &token).is(200);

    drop(under_way);
    assert_eq!(waiting.each_ref().map(|client| heard(client, 20_000)), ["100", "200"]);
}

#[test]
fn a_long_download_arrives_whole_and_gives_up_its_turn() {
    let served = Served::local();
    let token = served.assessor();
    let text = |number| format!("Paragraph {number} is about nothing.");
    let soa = served.get("/assessments/{id}/artifacts/soa", &token).is(200);
    let reason: String = (0..900).map(text).collect();
    let row = |at: usize| json!({ "id": soa["requirements"][at]["id"], "applicability": "applicable", "reason": reason });
    let rows: Vec<_> = (0..8).map(row).collect();
    served.command(&token, json!({ "type": "revise", "artifact": "soa", "rows": rows })).is(200);
    // More than the budget holds at once.
    for _ in 0..5 {
        let request = served.request(Method::GET, "/assessments/{id}/exports/json", &token);
        let response = request.send().unwrap();
        let length = response.content_length();
        let body = response.text().unwrap();
        assert_eq!(length, Some(body.len() as u64));
        assert!(body.matches(&reason).count() >= 8);
    }
}
