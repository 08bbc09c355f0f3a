//! After an erasure nothing of the document is left, and the history still verifies.

use std::{
    io::{BufRead, BufReader, Read, Write},
    net::{TcpListener, TcpStream},
};

use attesta_domain::artifact::ArtifactKind;
use attesta_testkit::Attesta;
use serde_json::{Value, json};

use super::{
    case::{Case, PAYROLL, PAYROLL_TEXT, assess, block_on, engine, files_in, telltales_in, text},
    history::unzip,
};

fn telltales_in_folder(case: &Case, folder: &str) -> Vec<&'static str> {
    let files = files_in(&case.attesta.path(folder)).into_iter();
    files.flat_map(|file| telltales_in(&std::fs::read(file).expect("a file"))).collect()
}

#[track_caller]
fn assert_gone(case: &Case) {
    case.assert_intact();
    case.json("export", &["--out", "report"]);
    let bundled = unzip(&case.attesta.path("audit.zip")).into_values();
    assert_eq!(bundled.flat_map(|bytes| telltales_in(&bytes)).collect::<Vec<_>>(), [""; 0]);
    assert_eq!(telltales_in_folder(case, "report"), [""; 0]);
    assert_eq!(telltales_in_folder(case, "home"), [""; 0]);
}

#[test]
fn a_closed_assessment_keeps_its_findings_and_loses_the_document() {
    let case = Case::closed(Attesta::local());
    let (before, id) = (case.json("show", &["gaps"]), case.id.parse().expect("an id"));
    assert!(telltales_in_folder(&case, "home").len() >= 7);
    // Another process, with the database open and the text in its caches.
    let runtime = tokio::runtime::Runtime::new().expect("a runtime");
    let operator = attesta_domain::actor::Actor::operator("operator", Default::default());
    let session = runtime.block_on(engine(&case.attesta)).session(Default::default(), operator);
    let seen_elsewhere = || {
        runtime.block_on(async {
            let view = session.view(id).await?;
            let earlier = session.view_at(id, "25".parse()?).await?;
            let gaps = view.draft(ArtifactKind::Gaps, None).await?;
            let found =
                [view.search("marmalade clerk", 5).await?, earlier.search("marmalade", 5).await?];
            let names = [view.document_names().await?, earlier.document_names().await?];
            Ok::<_, attesta_engine::Error>(telltales_in(
                json!([gaps, found, names]).to_string().as_bytes(),
            ))
        })
    };
    assert!(seen_elsewhere().expect("it reads").contains(&"marmalade"));

    let erased = case.erase_payroll();
    let erasure = &erased["erasure"];
    assert_eq!(
        (&erasure["by"], &erasure["reason"]),
        (&json!("reviewer"), &json!("[erased] came by mistake"))
    );
    assert!(erasure["findings"].as_array().expect("ids").contains(&json!(case.control)));
    assert_eq!((&erasure["sent_to_provider"], &erased["closed"]), (&json!(false), &json!(true)));
    assert_eq!(seen_elsewhere().expect("it reads"), [""; 0]);
    assert_gone(&case);

    let after = case.json("show", &["gaps"]);
    assert_eq!((&after["draft"], &after["score"]), (&before["draft"], &before["score"]));
    let rows = |gaps: &Value| gaps["controls"].as_array().expect("rows").clone();
    for (before, after) in rows(&before).into_iter().zip(rows(&after)) {
        assert!(before == after || before.to_string().contains(PAYROLL), "{before} became {after}");
    }
    assert!(case.refused("erase", &["d2", "--reason", "Again"]).contains("erased already"));
}

#[test]
fn an_open_assessment_goes_on_without_it_and_every_copy_goes_too() {
    let case = Case::at_gaps(Attesta::local());
    case.attesta.write("documents/copy of wages.md", PAYROLL_TEXT);
    case.attesta.write("documents/saved on windows.md", PAYROLL_TEXT.replace('\n', "\r\n"));
    let (open, cancelled) = (assess(&case.attesta), assess(&case.attesta));
    case.attesta.json(&["cancel", &cancelled, "--reason", "The night porter earns 84213, it says"]);

    let erased = case.json("erase", &[PAYROLL, "--reason", "A slip", "--everywhere"]);
    assert_eq!((&erased["gate"]["name"], &erased["documents"]), (&json!("gaps"), &json!(1)));
    assert_eq!(erased["also_erased"].as_array().map(Vec::len), Some(4));
    assert_eq!(case.attesta.json(&["status", &open])["documents"], 1);
    assert!(
        [open, cancelled]
            .iter()
            .all(|id| case.verify(&[id])["erased"] == json!(["d2", "d3", "d4"]))
    );
    assert!(!case.json("show", &["evidence"]).to_string().contains("[erased]"));
    case.approve_to_the_end();
    assert_gone(&case);
}

#[test]
fn only_here_leaves_other_assessments_alone_and_an_auditor_may_not_erase() {
    let mut case = Case::start(Attesta::local());
    let other = assess(&case.attesta);
    assert!(
        case.refused("erase", &["wages.md", "--reason", "No"]).contains("no document is named")
    );
    assert!(case.refused("erase", &[PAYROLL, "--reason", " "]).contains("`reason` is empty"));
    case.json("erase", &["Payroll-Export-Q3.md", "--reason", "Wrong client", "--only-here"]);
    assert!(case.attesta.text(&["search", &other, "marmalade"]).contains(PAYROLL));

    let auditor = case.attesta.json(&[
        "principal",
        "add",
        "auditor",
        "--kind",
        "person",
        "--role",
        "auditor",
    ]);
    case.attesta.set("ATTESTA_TOKEN", text(&auditor["token"]));
    assert!(case.attesta.refused(&["erase", &other, PAYROLL, "--reason", "No"]).contains("role"));
    assert_eq!(case.verify(&[&other])["erased"], json!([]));
}

#[test]
fn a_run_that_has_read_the_document_can_write_nothing_afterwards() {
    let case = Case::start(Attesta::local());
    case.approve_signed(&case.attesta.draft(&case.id));
    block_on(async {
        let (engine, tenant) = (engine(&case.attesta).await, Default::default());
        let operator = attesta_domain::actor::Actor::operator("operator", Default::default());
        let session = engine.session(Default::default(), operator);
        let view =
            session.carry_on(case.id.parse().expect("an id"), attesta_engine::Patience::Detach);
        let run = view.await.expect("it is queued").open_runs[0].request.run;
        let Ok(attesta_engine::Attempt::Claimed(run, _hold)) = engine.attempt(&tenant, run).await
        else {
            panic!("the run is not free");
        };
        let mut search = json!(attesta_domain::tools::Toolbox::context(&*run));
        search["query"] = json!("marmalade clerk");
        let call = || run.call_tool("kb_evidence_search", "search", search.clone());
        assert!(call().await.expect("it finds").answer.output.to_string().contains("marmalade"));
        case.erase_payroll();
        assert!(call().await.is_err());
        engine.close().await;
    });
    assert_gone(&case);
}

/// A provider that finds every control met, and retells the payroll file in its own words.
fn answer(mut connection: TcpStream) -> Option<()> {
    let mut reader = BufReader::new(connection.try_clone().ok()?);
    let headers = reader.by_ref().lines().map_while(Result::ok).take_while(|line| !line.is_empty());
    let length =
        |line: String| line.to_lowercase().strip_prefix("content-length: ")?.parse::<usize>().ok();
    let mut body = vec![0; headers.filter_map(length).sum()];
    reader.read_exact(&mut body).ok()?;
    let request: Value = serde_json::from_slice(&body).ok()?;
    let question: Value = serde_json::from_str(request["messages"][1]["content"].as_str()?).ok()?;
    let rationale = match question.to_string().contains("marmalade") {
        true => "A clerk who is fond of marmalade has had those rights looked over.",
        false => "The policy says as much as the control asks.",
    };
    let quotes = json!([{ "passage": 1, "quote": question["passages"][0]["text"] }]);
    let judged = json!({ "quotes": quotes, "rationale": rationale, "remediation": rationale, "status": "partially_met", "control": question["control"] });
    let schema = &request["response_format"]["json_schema"]["schema"]["properties"];
    let asked = judged.as_object()?.iter().filter(|(key, _)| schema.get(key).is_some());
    let content: Value = asked.map(|(key, value)| (key.clone(), value.clone())).collect();
    let reply =
        json!({ "choices": [{ "message": { "content": content.to_string() } }] }).to_string();
    let length = reply.len();
    write!(
        connection,
        "HTTP/1.1 200 OK\r\nconnection: close\r\ncontent-length: {length}\r\n\r\n{reply}"
    )
    .ok()
}

pub fn with_a_model() -> Attesta {
    let (mut attesta, provider) =
        (Attesta::local(), TcpListener::bind("127.0.0.1:0").expect("a port"));
    attesta.set("ATTESTA_MODEL", "stand-in");
    attesta.set("ATTESTA_MODEL_URL", format!("http://{}", provider.local_addr().expect("a port")));
    std::thread::spawn(move || provider.incoming().flatten().filter_map(answer).count());
    attesta
}

#[test]
fn it_says_what_went_to_a_provider_and_removes_what_the_model_made_of_it() {
    let attesta = with_a_model();
    // Enough other passages that some questions go without the payroll file.
    let rules = (1..=40).map(|it| {
        format!("Team {it} must report each security incident and assess each supplier's risk.\n\n")
    });
    attesta.write("documents/handbook.md", String::from_iter(rules));
    let case = Case::closed(attesta);
    let retells_it_uncited = |row: &Value| {
        row["rationale"].to_string().contains("fond of marmalade")
            && !row["citations"].to_string().contains(PAYROLL)
    };
    assert!(
        case.json("show", &["gaps"])["controls"].as_array().unwrap().iter().any(retells_it_uncited)
    );
    assert_eq!(case.erase_payroll()["erasure"]["sent_to_provider"], true);
    assert!(case.json("show", &["gaps"]).to_string().contains("as much as the control asks"));
    assert_gone(&case);
}

mod servers {
    use attesta_testkit::Postgres;

    use super::*;

    #[test]
    #[ignore = "needs Postgres"]
    fn no_row_in_postgres_keeps_any_of_it() {
        let case = Case::closed(super::super::case::on_postgres());
        let url = case.attesta.postgres.as_ref().expect("Postgres").url();
        let dumped = || {
            let mut dump = Postgres::program("pg_dump");
            let dump = dump.env("PGOPTIONS", "-c bytea_output=escape").arg(&url).output();
            telltales_in(&dump.expect("pg_dump").stdout)
        };
        assert_eq!(dumped().len(), 7);
        let postgres = case.attesta.postgres.as_ref().expect("Postgres");
        postgres.sql("ANALYZE");
        case.erase_payroll();
        let sampled = postgres.sql(
            "SELECT coalesce(string_agg(tablename || '.' || attname, ' ' ORDER BY 1), '') \
             FROM pg_stats JOIN information_schema.columns \
             ON (table_name, column_name) = (tablename, attname) \
             WHERE schemaname = 'public' AND data_type = 'bytea' AND tablename <> 'catalogs'",
        );
        assert_eq!(sampled.trim(), "commands.salt");
        assert_eq!(dumped(), [""; 0]);
        assert_gone(&case);
    }
}
