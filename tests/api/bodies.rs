//! Bodies as careless clients send them, and large ones.

use reqwest::Method;
use serde_json::json;

use super::{
    client::{Answer, Served},
    wire::{MIB, bearer},
};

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
fn a_file_in_parts_is_verified_erased_and_discarded_whole() {
    let served = Served::local();
    let token = served.assessor();
    let sql = |statement: &str| {
        let url = format!("sqlite:{}", served.attesta.home().join("attesta.db").display());
        tokio::runtime::Runtime::new().unwrap().block_on(async {
            let database = sqlx::SqlitePool::connect(&url).await.unwrap();
            sqlx::query_scalar::<_, i64>(statement).fetch_all(&database).await.unwrap()
        })
    };
    let parts = || sql("SELECT length(body) FROM content_parts ORDER BY number");
    let add = || {
        let upload = "POST /api/v1/assessments/{id}/uploads?name=scan.png";
        let upload = served.exchange(upload, &bearer(&token), &vec![7; 4 * MIB + 5]).json();
        served.command(&token, json!({ "type": "add_document", "upload": upload[0]["upload"] }))
    };
    let is_intact =
        || served.post("/assessments/{id}/verify", &token, json!({})).is(200)["intact"] == true;
    add().is(200);
    // The same file again is no news, and its upload is discarded.
    add();
    assert_eq!((parts(), is_intact()), (vec![2 << 20, 5], true));
    sql("UPDATE content_parts SET body = CAST('other' AS BLOB) WHERE number = 2");
    assert!(!is_intact());

    served.attesta.text(&["erase", &served.id, "scan.png", "--reason", "Sent by mistake"]);
    assert_eq!((parts(), is_intact()), (vec![], true));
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
