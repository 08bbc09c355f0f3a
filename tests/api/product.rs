//! The rest of the product over HTTP.

use std::io::{BufRead, BufReader, Cursor, Write};

use attesta_testkit::eventually;
use reqwest::Method;
use serde_json::{Value, json};
use zip::{ZipWriter, write::SimpleFileOptions};

use super::client::{Answer, Served, text};

#[test]
fn an_assessment_is_created_fed_and_read() {
    let mut served = Served::local();
    let token = served.assessor();
    let create = |organization: &str| {
        let creation = json!({ "organization": organization, "frameworks": ["sample-baseline"], "automatic": true });
        let request = served.request(Method::POST, "/assessments", &token).json(&creation);
        Answer::to(request.header("Idempotency-Key", "order 17"))
    };
    let id = create("Example").is(201)["id"].take();
    assert_eq!(create("Example").is(201)["id"], id);
    create("Another").refused_as(409, "COMMAND_ID_REUSED");
    let first = served.get("/assessments?limit=1", &token).is(200);
    let second =
        served.get(&format!("/assessments?limit=1&after={}", first["next"]), &token).is(200);
    assert_eq!(
        json!([first["items"][0]["id"], second["items"][0]["id"], second["next"]]),
        json!([id, served.id, null])
    );

    served.id = text(&id);
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    for (name, words) in [("a.md", "Backups are restored every quarter."), ("b.md", "Keys rotate.")]
    {
        zip.start_file(name, SimpleFileOptions::default()).unwrap();
        zip.write_all(words.as_bytes()).unwrap();
    }
    let upload = served.request(Method::POST, "/assessments/{id}/uploads?name=all.zip", &token);
    let uploads = Answer::to(upload.body(zip.finish().unwrap().into_inner())).is(201);
    let documents: Vec<_> =
        uploads.as_array().unwrap().iter().map(|it| json!({ "upload": it["upload"] })).collect();
    served.command(&token, json!({ "type": "add_documents", "documents": documents })).is(200);
    let status = || served.get("/assessments/{id}", &token).is(200);
    let gate = eventually("the gate", || Some(status()["gate"].take()).filter(Value::is_object));
    assert_eq!(gate["name"], "soa");
    let found = served.get("/assessments/{id}/search?words=backups", &token).is(200);
    assert_eq!(found[0]["document"], "all.zip/a.md");

    let soa = served.get("/assessments/{id}/artifacts/soa", &token).is(200);
    assert_eq!(soa, served.attesta.json(&["show", &served.id, "soa"]));
    let row = &soa["requirements"][0];
    let rows =
        json!([{ "id": row["id"], "applicability": "not_applicable", "reason": "Outsourced" }]);
    served.command(&token, json!({ "type": "revise", "artifact": "soa", "rows": rows })).is(200);
    let changes = served.get("/assessments/{id}/artifacts/soa/changes", &token).is(200);
    assert_eq!(changes["rows"][0]["fields"][0]["to"], "not_applicable");
    let stale = json!({ "type": "approve", "draft": gate["draft"], "reason": "Reviewed" });
    served.command(&token, stale).refused_as(409, "STALE_DRAFT");

    let (catalog, control) = ("/catalogs/sample", text(&row["controls"][0]));
    let path = format!("{catalog}/frameworks/sample-baseline/requirements/{}", text(&row["id"]));
    assert_eq!(served.get(&path, &token).is(200)["controls"], row["controls"]);
    assert_eq!(served.get(&format!("{catalog}/controls/{control}"), &token).is(200)["id"], control);
    let listed = served.get(&format!("{catalog}/frameworks?words=baseline"), &token).is(200);
    assert_eq!(listed[0]["id"], "sample-baseline");
    let report =
        served.request(Method::GET, "/assessments/{id}/exports/html", &token).send().unwrap();
    assert_eq!(report.headers()["content-disposition"], "attachment; filename=\"report.html\"");
    assert!(report.text().unwrap().contains("Outsourced"));
}

#[test]
fn events_resume_follow_other_processes_and_end_with_the_token() {
    let served = Served::local();
    let token = served.principal("auditor", "person", &["--role", "auditor"]);
    let head =
        served.get("/assessments/{id}", &token).is(200)["head"]["sequence"].as_u64().unwrap();
    let request = served.request(Method::GET, "/assessments/{id}/events", &token);
    let stream = request.header("Last-Event-ID", head - 1).send().unwrap();
    let lines = BufReader::new(stream).lines().map(Result::unwrap);
    let mut lines = lines.filter(|line| line.starts_with("id:") || line.starts_with("event:"));
    assert_eq!(lines.next(), Some(format!("id: {head}")));

    served.attesta.text(&["cancel", &served.id, "--reason", "No longer wanted"]);
    let next: Vec<_> = lines.by_ref().skip(1).take(2).collect();
    assert_eq!(next, [format!("id: {}", head + 1), "event: assessment_cancelled".into()]);
    served.attesta.text(&["principal", "revoke", "auditor"]);
    assert_eq!(lines.next(), None);
}
