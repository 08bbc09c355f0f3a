//! A server with 1 GiB, at each stated limit and just past it.

use std::{
    io::{Cursor, Write},
    time::Instant,
};

use attesta_domain::Hash;
use attesta_testkit::Attesta;
use serde_json::{Value, json};
use zip::{ZipWriter, write::SimpleFileOptions};

use super::{
    client::{Run, Served},
    wire::{MIB, Reply, bearer, status_on},
};

const UPLOAD: &str = "POST /api/v1/assessments/{id}/uploads?name=scan.pdf";
const COMMANDS: &str = "POST /api/v1/assessments/{id}/commands";
/// Stands in a body for what makes it large.
const BULK: &str = "(bulk)";

/// A request's line, headers and body, with the status and some words of the answer that it must get.
type Case<'a> = (&'a str, &'a str, &'a [u8], u16, &'a str);

struct Capped {
    served: Served,
    /// The headers of an assessor, at the API and on the pages, and of the agent that started `run`.
    api: String,
    pages: String,
    agent: String,
    run: Run,
}

impl Capped {
    fn on(attesta: Attesta) -> Self {
        let mut served = Served::on(attesta);
        served.limit("-d 1048576");
        let (token, agent) = (served.assessor(), served.gap_agent());
        let (run, pages) = (served.start(&agent, "gap_analyst"), served.signed_in(&token));
        Self { api: bearer(&token), pages, agent: bearer(&agent), run, served }
    }

    fn of_run(&self, rest: &str) -> String {
        format!("POST /api/v1{}", self.run.path(rest))
    }

    fn over_mcp(&self, tool: &str, mut arguments: Value) -> Value {
        arguments["agent_run_id"] = json!(self.run.id);
        let params = json!({ "name": tool, "arguments": arguments });
        json!({ "jsonrpc": "2.0", "id": 1, "method": "tools/call", "params": params })
    }

    /// Sends them all at once, and gives the first one's answer.
    fn crowd(&self, cases: &[Case]) -> Reply {
        let send = |&(line, headers, body, status, words): &Case| {
            let reply = self.served.exchange(line, headers, body);
            reply.is(status, words);
            reply
        };
        let mut replies: Vec<_> = std::thread::scope(|scope| {
            let sending: Vec<_> = cases.iter().map(|case| scope.spawn(|| send(case))).collect();
            sending.into_iter().map(|it| it.join().unwrap()).collect()
        });
        let status = format!("/proc/{}/status", self.served.server.process.id());
        let status = std::fs::read_to_string(status).unwrap();
        let peak = status.lines().find_map(|line| line.strip_prefix("VmHWM:")).unwrap();
        let peak = peak.trim_end_matches("kB").trim().parse::<usize>().unwrap() >> 10;
        eprintln!("{peak} MiB at the peak, after {}", cases[0].0);
        assert!(peak < 1024);
        replies.swap_remove(0)
    }
}

/// The body with text in place of each [`BULK`], and exactly `size` long.
fn filled(body: &Value, size: usize) -> Vec<u8> {
    let body = body.to_string();
    let each = (size - body.len()) / body.matches(BULK).count();
    let mut body = body.replace(BULK, &"so on ".repeat(each / 6)).into_bytes();
    body.resize(size, b' ');
    body
}

/// The body with a list in place of [`BULK`], so that it has exactly so many objects and values.
fn teeming(body: &Value, objects: usize, values: usize) -> Vec<u8> {
    fn count(value: &Value) -> [usize; 2] {
        let inner = value.as_array().into_iter().flatten();
        let inner = inner.chain(value.as_object().into_iter().flat_map(|it| it.values()));
        inner.map(count).fold([value.is_object().into(), 1], |[a, b], [c, d]| [a + c, b + d])
    }
    let [own_objects, own_values] = count(body);
    let objects = objects - own_objects;
    let numbers = "0,".repeat(values - own_values - 2 * objects - 1);
    let list = format!("[{}{numbers}0]", r#"{"a":0},"#.repeat(objects));
    body.to_string().replace(&format!("\"{BULK}\""), &list).into_bytes()
}

fn zipped(level: Option<i64>, files: &[(&str, &[u8])]) -> Vec<u8> {
    let stored = SimpleFileOptions::default().compression_method(zip::CompressionMethod::Stored);
    let options = level.map_or(stored, |_| SimpleFileOptions::default().compression_level(level));
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    for (name, bytes) in files {
        zip.start_file(*name, options).unwrap();
        zip.write_all(bytes).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

fn carries_the_largest_files(capped: &Capped) {
    let Capped { served, api, pages, .. } = capped;
    let mut scan = vec![0; 200 * MIB];
    scan.chunks_mut(MIB).zip(1..).for_each(|(part, number)| part[0] = number);
    let nested = zipped(Some(1), &[("inner.zip", &zipped(None, &[("a.png", &scan[MIB..])]))]);
    let (archive, named) =
        (UPLOAD.replace("pdf", "zip"), format!("{pages}attesta-name: b.png\r\n"));
    let file: Case = (UPLOAD, api, &scan, 201, "209715200");
    let archive: Case = (&archive, api, &nested, 201, "inner.zip/a.png");
    let on_a_page: Case = ("POST /assessments/{id}/uploads", &named, &scan, 200, "upload");
    let uploaded = capped.crowd(&[file, file, on_a_page, archive, archive]);

    let original = served.add_upload(api, &uploaded);
    let download: Case = (&original, pages, b"", 200, "");
    let verify: Case =
        ("POST /api/v1/assessments/{id}/verify", api, b"{}", 200, r#""intact":true"#);
    let bundle: Case = ("GET /api/v1/assessments/{id}/bundle", api, b"", 200, "events.jsonl");
    let downloaded = capped.crowd(&[download, download, download, verify, bundle]);
    assert_eq!(Hash::of(&downloaded.body), Hash::of(&scan));
}

fn carries_the_largest_json(capped: &Capped) {
    let Capped { served, api, pages, agent, run } = capped;
    let (calls, tool) = (capped.of_run("/tool-calls"), "artifact_draft_create");
    let read = served.call(run, "artifact_version_read", json!({ "artifact": "evidence" })).is(201);
    let row = |it: &Value| json!({ "id": it["id"], "status": "not_evidenced", "rationale": BULK });
    let rows: Vec<_> = read["output"]["controls"].as_array().unwrap().iter().map(row).collect();
    let draft = json!({ "draft": { "artifact": "gaps", "controls": rows } });
    let [call, mcp] = [run.call(tool, draft.clone()), capped.over_mcp(tool, draft)]
        .map(|it| filled(&it, 64 * MIB));
    let call: Case = (&calls, agent, &call, 201, "succeeded");
    capped.crowd(&[call, call, ("POST /mcp", agent, &mcp, 200, "tool_call_id")]);

    let draft = json!({ "draft": { "artifact": "gaps", "controls": BULK } });
    let add = json!({ "type": "add_document", "name": "a.png", "text": BULK });
    let [call, mcp, command] =
        [run.call(tool, draft.clone()), capped.over_mcp(tool, draft), add.clone()]
            .map(|body| teeming(&body, 200_000, 1_000_000));
    let fullest: [Case; 3] = [
        (&calls, agent, &call, 400, "TOOL_INPUT_INVALID"),
        ("POST /mcp", agent, &mcp, 200, "TOOL_INPUT_INVALID"),
        (COMMANDS, api, &command, 422, "invalid type"),
    ];
    capped.crowd(&fullest.repeat(3));

    let output = filled(&json!({ "output": { "assumptions": [BULK] } }), 16 * MIB);
    let sent = filled(&json!({ "id": uuid::Uuid::new_v4(), "command": add }), 32 * MIB);
    // The most rows that a file may have, and as many cells in each as are read.
    let sheet = format!("id,reason\n{}", format!("{}\n", ["ab"; 200].join(",")).repeat(50_000));
    let mut sheet = sheet.into_bytes();
    sheet.resize(32 * MIB, b' ');
    let (complete, command) = (capped.of_run("/complete"), filled(&add, 16 * MIB));
    capped.crowd(&[(&*complete, &**agent, &*output, 413, "INPUT_TOO_LARGE"); 3]);
    let longest: [Case; 3] = [
        (COMMANDS, api, &command, 200, "accepted"),
        ("POST /assessments/{id}/commands", pages, &sent, 200, "marks"),
        ("POST /assessments/{id}/edits?artifact=soa", pages, &sheet, 422, "cells"),
    ];
    capped.crowd(&longest.repeat(2));
}

#[test]
fn a_body_past_its_limit_is_refused_before_it_is_sent_or_parsed() {
    let capped = Capped::on(Attesta::local());
    let Capped { served, api, pages, agent, run } = &capped;
    let admin = served.signed_in(&served.principal("admin", "person", &["--role", "admin"]));
    let named = format!("{pages}attesta-name: a.png\r\n");
    let (calls, complete) = (capped.of_run("/tool-calls"), capped.of_run("/complete"));
    let limits = [
        (UPLOAD, api, 200 * MIB),
        (&calls, agent, 64 * MIB),
        ("POST /mcp", agent, 64 * MIB),
        (&complete, agent, 16 * MIB),
        (COMMANDS, api, 16 * MIB),
        ("POST /api/v1/assessments/{id}/verify", api, MIB),
        ("POST /assessments/{id}/uploads", &named, 200 * MIB),
        ("POST /assessments/{id}/commands", pages, 32 * MIB),
        ("POST /assessments/{id}/edits?artifact=soa", pages, 32 * MIB),
        ("POST /assessments/{id}/verification", pages, MIB),
        ("POST /catalogs", &admin, 32 * MIB),
        ("POST /sign-in", pages, 64 << 10),
    ];
    for (line, headers, limit) in limits {
        let asking = format!("{headers}Expect: 100-continue\r\n");
        assert_eq!(status_on(&served.begin(line, &asking, limit)), 100, "{line}");
        let began = Instant::now();
        assert_eq!(status_on(&served.begin(line, &asking, limit + 1)), 413, "{line}");
        eprintln!("{line}: refused in {:?}", began.elapsed());
    }
    // A client that sends it all the same still hears why.
    served.exchange(COMMANDS, api, &vec![b' '; 16 * MIB + 1]).is(413, "16 MiB");

    let add = json!({ "type": "add_documents", "documents": BULK });
    let draft = json!({ "draft": BULK });
    let bodies = [
        (COMMANDS, api, add.clone(), 413),
        ("POST /assessments/{id}/commands", pages, add, 413),
        ("POST /assessments/{id}/edits?artifact=soa", pages, json!({ "rows": BULK }), 413),
        (&calls, agent, run.call("artifact_draft_create", draft.clone()), 413),
        ("POST /mcp", agent, capped.over_mcp("artifact_draft_create", draft), 200),
    ];
    for (line, headers, body, status) in bodies {
        for (objects, values, words) in
            [(200_001, 500_000, "200000 JSON objects"), (10, 1_000_001, "1000000 JSON values")]
        {
            let (body, began) = (teeming(&body, objects, values), Instant::now());
            served.exchange(line, headers, &body).is(status, words);
            eprintln!("{line}: {words} refused in {:?}", began.elapsed());
        }
    }
    assert_eq!(served.recorded(&run.id), ["artifact_draft_create INPUT_TOO_LARGE"; 4]);
}

#[test]
fn what_is_not_allowed_is_refused_on_the_record_and_never_parsed() {
    let capped = Capped::on(Attesta::local());
    let Capped { served, agent, run, .. } = &capped;
    let (calls, input) = (capped.of_run("/tool-calls"), json!({ "rows": BULK }));
    // Parsed, one of these would take two gigabytes.
    let huge = |body: &Value| teeming(body, 3_000_000, 6_000_100);
    let ungranted = huge(&run.call("unheard_of", input.clone()));
    capped.crowd(&[(&*calls, &*bearer(&run.token), &*ungranted, 403, "TOOL_NOT_ALLOWED"); 3]);
    let ungranted = huge(&capped.over_mcp("unheard_of", input.clone()));
    served.exchange("POST /mcp", agent, &ungranted).is(200, "TOOL_NOT_ALLOWED");
    let long = filled(&run.call("assessment_state_read", input.clone()), 2 * MIB);
    served.exchange(&calls, agent, &long).is(413, "more than the 262144 characters");
    served.exchange(COMMANDS, agent, &long).is(403, "ROLE_REQUIRED");
    assert_eq!(status_on(&served.begin(&calls, &bearer("unknown"), MIB)), 401);

    served.post(&run.path("/fail"), &run.token, json!({})).is(200);
    let late = huge(&run.call("artifact_draft_create", input));
    served.exchange(&calls, &bearer(&run.token), &late).is(409, "AGENT_RUN_NOT_RUNNING");
    insta::assert_snapshot!(served.recorded(&run.id).join("\n"), @r"
    unheard_of TOOL_NOT_ALLOWED
    unheard_of TOOL_NOT_ALLOWED
    unheard_of TOOL_NOT_ALLOWED
    unheard_of TOOL_NOT_ALLOWED
    assessment_state_read INPUT_TOO_LARGE
    artifact_draft_create AGENT_RUN_NOT_RUNNING
    ");
    assert_eq!(served.attesta.json(&["verify", &served.id])["intact"], true);
}

mod servers {
    use super::*;

    fn carries_everything(attesta: Attesta) {
        let capped = Capped::on(attesta);
        carries_the_largest_json(&capped);
        carries_the_largest_files(&capped);
    }

    #[test]
    #[ignore = "needs Postgres and NATS"]
    fn a_gibibyte_carries_several_requests_at_each_limit_on_postgres() {
        carries_everything(Attesta::deployed());
    }

    #[test]
    #[ignore = "writes two gigabytes"]
    fn a_gibibyte_carries_several_requests_at_each_limit_on_sqlite() {
        carries_everything(Attesta::local());
    }
}
