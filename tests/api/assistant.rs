//! An assistant that has only MCP does a whole stage: in pages, in batches and by handles.

use std::{
    collections::BTreeSet,
    io::{BufRead, BufReader, Lines, Write},
    process::{Child, ChildStdout, Stdio},
};

use attesta_testkit::Attesta;
use serde_json::{Value, json};

use super::client::{awaiting_gaps, text};

const ADD: &str = "artifact_draft_create__add";
const PROGRESS: &str = "artifact_draft_create__progress";
const FINISH: &str = "artifact_draft_create__finish";
/// 20,000 tokens of JSON with English in it.
const MOST_CHARACTERS: usize = 70_000;

/// One `attesta mcp`, which is killed when this is dropped.
struct Conversation {
    child: Child,
    lines: Lines<BufReader<ChildStdout>>,
    run: Value,
    started: Value,
}

impl Conversation {
    fn open(attesta: &Attesta) -> Self {
        let mut command = attesta.command(&["mcp"]);
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::null());
        let mut child = command.spawn().unwrap();
        let lines = BufReader::new(child.stdout.take().unwrap()).lines();
        let mut opened = Self { child, lines, run: Value::Null, started: Value::Null };
        let client = json!({ "name": "test", "version": "1" });
        let hello =
            json!({ "protocolVersion": "2025-06-18", "capabilities": {}, "clientInfo": client });
        assert!(opened.ask("initialize", hello)["result"]["capabilities"]["prompts"].is_object());
        opened.send(json!({ "jsonrpc": "2.0", "method": "notifications/initialized" }));
        opened
    }

    fn drafting(attesta: &Attesta, id: &str, agent: &str) -> Self {
        let mut opened = Self::open(attesta);
        let started = opened.call("start_run", json!({ "assessment_id": id, "agent_id": agent }));
        assert!(text(&started["instructions"]).contains(ADD), "{started}");
        opened.run = started["agent_run_id"].clone();
        opened.started = started;
        opened
    }

    fn send(&mut self, message: Value) {
        writeln!(self.child.stdin.as_mut().unwrap(), "{message}").unwrap();
    }

    fn ask(&mut self, method: &str, params: Value) -> Value {
        self.send(json!({ "jsonrpc": "2.0", "id": 1, "method": method, "params": params }));
        serde_json::from_str(&self.lines.next().unwrap().unwrap()).unwrap()
    }

    /// Every answer must be of a size that a model can take in.
    fn call(&mut self, tool: &str, mut arguments: Value) -> Value {
        if !self.run.is_null() && !["start_run", "list_assessments"].contains(&tool) {
            arguments["agent_run_id"] = self.run.clone();
        }
        let mut answer = self.ask("tools/call", json!({ "name": tool, "arguments": arguments }));
        let size = text(&answer["result"]["content"][0]["text"]).len();
        assert!(size <= MOST_CHARACTERS, "{tool} gave {size} characters");
        answer["result"]["structuredContent"].take()
    }

    /// The output of each page.
    #[track_caller]
    fn pages(&mut self, tool: &str, arguments: Value) -> Vec<Value> {
        let (mut answer, mut pages) = (self.call(tool, arguments), Vec::new());
        loop {
            assert!(answer["code"].is_null(), "{tool}: {answer}");
            pages.push(answer["output"].take());
            let Some(cursor) = answer["page"]["next"].as_str() else { return pages };
            answer = self.call("next_page", json!({ "cursor": cursor }));
        }
    }

    #[track_caller]
    fn output(&mut self, tool: &str, arguments: Value) -> Value {
        self.pages(tool, arguments).remove(0)
    }

    fn complete(&mut self) -> Value {
        self.complete_from(&[])
    }

    fn complete_from(&mut self, sources: &[&str]) -> Value {
        let notes = json!({
            "assumptions": [], "limitations": [], "sources": sources, "confidence_score": 0.5,
        });
        self.call("complete_run", notes)
    }

    fn hit(&mut self, query: &str) -> Value {
        self.output("kb_evidence_search", json!({ "query": query }))["citations"][0].take()
    }
}

impl Drop for Conversation {
    fn drop(&mut self) {
        self.child.kill().and_then(|()| self.child.wait()).unwrap();
    }
}

fn list(value: &Value) -> &[Value] {
    value.as_array().unwrap_or_else(|| panic!("{value} is no list"))
}

fn joined(pages: &[Value], field: &str) -> Vec<Value> {
    pages.iter().flat_map(|page| list(&page[field])).cloned().collect()
}

fn unevidenced(ids: &[Value]) -> Value {
    let rows = ids.iter().map(|id| json!({ "id": id, "status": "not_evidenced" }));
    json!({ "rows": rows.collect::<Value>() })
}

/// Three frameworks, and 400 documents of which one is longer than a page.
fn large(attesta: &Attesta) -> String {
    let topics = ["Access rights", "Backups", "Suppliers", "Incidents", "Risks", "Firewall rules"];
    let sentence = |at: usize| {
        let topic = topics[at % topics.len()];
        format!(
            "{topic} of system {at} are reviewed each quarter, and its owner approves them.\n\n"
        )
    };
    for at in 0..399 {
        attesta.write(&format!("large/policy-of-system-{at}.md"), sentence(at));
    }
    attesta.write("large/manual.md", (1000..3000).map(sentence).collect::<String>());
    let folder = attesta.path("large");
    let mut assess = vec!["assess", folder.to_str().unwrap(), "--outside", "gaps"];
    assess.extend(["iso-27001", "soc2", "nist-csf"].into_iter().flat_map(|it| ["--framework", it]));
    let id = text(&attesta.json(&assess)["id"]);
    assert_eq!(attesta.approve(&id)["state"], "awaiting_agent");
    id
}

#[test]
fn every_tool_answers_within_a_page_and_a_large_draft_comes_in_batches() {
    let attesta = Attesta::local();
    let id = large(&attesta);
    let mut chat = Conversation::drafting(&attesta, &id, "gap_analyst");
    let left = joined(&chat.pages(PROGRESS, json!({})), "left_ids");
    assert!(left.len() > 250);

    let evidence = chat.pages("artifact_version_read", json!({ "artifact": "evidence" }));
    let ids = |rows: &[Value]| rows.iter().map(|row| text(&row["id"])).collect::<Vec<_>>();
    let whole = attesta.json(&["show", &id, "evidence"]);
    assert_eq!(ids(&joined(&evidence, "controls")), ids(list(&whole["controls"])));
    let manual = chat.pages("kb_evidence_search__text", json!({ "documents": ["manual.md"] }));
    assert_eq!(joined(&joined(&manual, "documents"), "text").len(), 2000);
    assert!(evidence.len() > 1 && manual.len() > 1);

    let hit = chat.hit("backups");
    let row = |id| json!({ "id": id, "status": "met", "citations": [hit["handle"]] });
    for batch in left.chunks(100) {
        chat.output(ADD, json!({ "rows": batch.iter().map(row).collect::<Value>() }));
    }
    let tools = chat.ask("tools/list", json!({}))["result"]["tools"].take();
    for tool in list(&tools).iter().map(|tool| text(&tool["name"])) {
        let arguments = match &*tool {
            // These have been called above, or are below.
            "start_run" | "next_page" | "complete_run" | "fail_run" | ADD | FINISH => continue,
            "list_assessments" => json!({ "only_ids": [id] }),
            "artifact_version_read" => json!({ "artifact": "soa" }),
            "scf_control_lookup" => json!({ "maturity": true }),
            "kb_evidence_search" => json!({ "query": "reviewed each quarter", "limit": 1000 }),
            "kb_evidence_search__verify" => json!({ "citations": vec![&hit["handle"]; 1000] }),
            "validation_result_write" => json!({ "check": "sizes", "passed": true }),
            "artifact_draft_create" => {
                json!({ "draft": { "artifact": "gaps", "controls": unevidenced(&left)["rows"] } })
            }
            PROGRESS => json!({ "with_rows": true }),
            _ => json!({}),
        };
        chat.pages(&tool, arguments);
    }
    assert_eq!(chat.output(FINISH, json!({}))["unjudged"], 0);
    assert_eq!(chat.complete()["status"], "completed");
    let gaps = attesta.json(&["show", &id, "gaps"]);
    assert_eq!(list(&gaps["controls"]).len(), left.len());
    assert!(list(&gaps["controls"]).iter().all(|it| it["citations"][0]["quote"] == hit["quote"]));
    attesta.text(&["verify", &id]);
}

#[test]
fn batches_outlive_the_process_and_the_run_and_a_fault_names_its_row() {
    let attesta = Attesta::local();
    let id = awaiting_gaps(&attesta);
    let mut chat = Conversation::drafting(&attesta, &id, "gap_analyst");
    let (ids, hit) = (joined(&chat.pages(PROGRESS, json!({})), "left_ids"), chat.hit("backups"));
    let cited = |at: usize, it: Value| json!({ "id": ids[at], "status": "met", "citations": [it] });
    let exact = json!({ "document": hit["document_id"], "quote": hit["quote"] });
    let good = [cited(0, hit["handle"].clone()), cited(1, exact), cited(2, hit.clone())];
    let faulty = [
        good[0].clone(),
        json!({ "id": ids[1], "status": "fine" }),
        json!({ "id": ids[2], "status": "met" }),
        cited(3, json!({ "handle": hit["handle"], "quote": "Nobody wrote this." })),
        json!({ "id": ids[4], "status": "not_evidenced", "approved": true }),
        json!({ "id": "X9", "status": "not_evidenced" }),
    ];
    let refused = chat.call(ADD, json!({ "rows": faulty }));
    let named = faulty.each_ref().map(|row| text(&refused["detail"]).contains(&text(&row["id"])));
    assert_eq!(named, [false, true, true, true, true, true], "{refused}");
    let guessed = chat.call(ADD, json!({ "rows": [cited(3, json!("d1-00000000"))] }));
    assert!(text(&guessed["detail"]).ends_with(&format!("d1-00000000 of {}", text(&ids[3]))));
    assert_eq!(chat.output(ADD, json!({ "rows": good }))["done"], 3);
    assert!(text(&chat.call(FINISH, json!({}))["detail"]).contains(&text(&ids[3])));
    assert!(text(&chat.complete()["detail"]).contains("`finish`"));
    let first = chat.run.clone();
    let calls = attesta.json(&["tool-calls", &text(&first)]);
    let codes: Vec<_> = list(&calls).iter().map(|it| it["code"].as_str().unwrap_or("OK")).collect();
    let violation = "GUARDRAIL_VIOLATION";
    assert_eq!(codes, ["OK", "OK", violation, violation, "OK", violation, violation]);

    drop(chat);
    let mut chat = Conversation::open(&attesta);
    chat.run = first.clone();
    assert_eq!(chat.output(ADD, unevidenced(&ids[2..4]))["done"], 4);
    drop(chat);
    let mut chat = Conversation::drafting(&attesta, &id, "gap_analyst");
    let progress = chat.output(PROGRESS, json!({}));
    assert_eq!((list(&progress["left_ids"]), &progress["continues"]), (&ids[4..], &json!([first])));
    chat.output(ADD, unevidenced(&ids[4..]));
    assert_eq!(chat.output(ADD, json!({ "remove": [ids[4]] }))["next_ids"], json!([ids[4]]));
    chat.output(ADD, unevidenced(&ids[4..5]));
    chat.output(FINISH, json!({}));
    chat.output(ADD, json!({ "rows": [cited(3, hit["handle"].clone())] }));
    assert_eq!(chat.complete()["code"], violation);
    chat.output(FINISH, json!({}));
    assert_eq!(chat.complete()["status"], "completed");
    let gaps = attesta.json(&["show", &id, "gaps"]);
    let met = list(&gaps["controls"]).iter().filter(|row| row["status"] == "met");
    assert!(met.map(|row| &row["id"]).eq([&ids[0], &ids[1], &ids[3]]));

    // Neither a draft that was handed in nor one that was given up is gone on with.
    let mut chat = Conversation::drafting(&attesta, &id, "gap_analyst");
    assert_eq!(chat.output(ADD, unevidenced(&ids[..1]))["done"], 1);
    assert_eq!(chat.call("fail_run", json!({}))["status"], "failed");
    let mut chat = Conversation::drafting(&attesta, &id, "gap_analyst");
    assert_eq!(chat.output(PROGRESS, json!({}))["done"], 0);
}

#[test]
fn an_erasure_reaches_batches_handles_and_pages() {
    let attesta = Attesta::local();
    let id = awaiting_gaps(&attesta);
    let mut chat = Conversation::drafting(&attesta, &id, "gap_analyst");
    let (hit, left) = (chat.hit("backups"), chat.output(PROGRESS, json!({}))["left_ids"].take());
    // This run never read the quote, and has only its handle.
    let mut chat = Conversation::drafting(&attesta, &id, "gap_analyst");
    let batch =
        json!({ "rows": [{ "id": left[0], "status": "met", "citations": [hit["handle"]] }] });
    chat.output(ADD, batch.clone());
    attesta.json(&["erase", &id, &text(&hit["document_id"]), "--reason", "Sent by mistake"]);
    let cursor = json!({ "cursor": "000000000000-2" });
    assert_eq!(chat.call("next_page", cursor)["code"], "AGENT_RUN_NOT_RUNNING");
    if attesta.json(&["status", &id])["gate"].is_object() {
        attesta.approve(&id);
    }
    let mut chat = Conversation::drafting(&attesta, &id, "gap_analyst");
    assert_eq!(chat.output(PROGRESS, json!({}))["done"], 0);
    assert_eq!(chat.call(ADD, batch)["code"], "GUARDRAIL_VIOLATION");
    attesta.text(&["verify", &id]);
}

#[test]
fn every_stage_can_come_in_batches() {
    let attesta = Attesta::local();
    let id = attesta.assess_sample(&[]);
    let gates = [
        &[
            ("knowledge_steward", "documents", "documents"),
            ("scf_control_analyst", "coverage", "domains"),
            ("framework_mapper", "mappings", "requirements"),
            ("scope_soa_architect", "soa", "requirements"),
        ][..],
        &[("evidence_analyst", "evidence", "controls"), ("gap_analyst", "gaps", "controls")],
        &[("maturity_assessor", "maturity", "controls")],
        &[("poam_planner", "poam", "items")],
        &[("report_writer", "report", "sections")],
    ];
    for stages in gates {
        for (agent, stage, field) in stages {
            attesta.json(&["status", &id]);
            let mut chat = Conversation::drafting(&attesta, &id, agent);
            let schema = &chat.started["draft_schema"];
            assert_eq!(schema["properties"][field].is_object(), *stage != "gaps", "{stage}");
            let wanted = json!({ "artifact": stage, "omit_fields": ["seen"] });
            let built_in = chat.pages("artifact_version_read", wanted);
            let mut rows = joined(&built_in, field);
            if *stage == "gaps" {
                // So that there is something to plan.
                let cited = rows.iter().position(|row| row["citations"][0].is_object()).unwrap();
                let (id, citations) = (&rows[cited]["id"], &rows[cited]["citations"]);
                rows[cited] = json!({ "id": id, "status": "not_met", "citations": citations });
            }
            assert!(!rows.is_empty(), "{stage}");
            for batch in rows.chunks(rows.len().div_ceil(2)) {
                chat.output(ADD, json!({ "rows": batch }));
            }
            chat.output(FINISH, json!({}));
            assert_eq!(chat.complete()["status"], "completed");
            let shown = attesta.json(&["show", &id, stage]);
            assert_eq!((&shown["run"], list(&shown[field]).len()), (&chat.run, rows.len()));
        }
        attesta.approve(&id);
    }
}

#[test]
fn answers_are_filtered_and_tools_and_the_prompt_say_what_they_are() {
    let attesta = Attesta::local();
    let id = awaiting_gaps(&attesta);
    let mut chat = Conversation::drafting(&attesta, &id, "gap_analyst");
    let filter =
        json!({ "artifact": "evidence", "only_ids": ["S1.1", "X9"], "omit_fields": ["location"] });
    let read = chat.output("artifact_version_read", filter);
    let [row] = list(&read["controls"]) else { panic!("{read}") };
    assert_eq!((&row["id"], &read["unmatched_ids"]), (&json!("S1.1"), &json!(["X9"])));
    assert!(row["citations"][0]["handle"].is_string() && row["citations"][0]["location"].is_null());
    let cite =
        |id| json!({ "id": id, "status": "met", "citations": [row["citations"][0]["handle"]] });
    chat.output(ADD, json!({ "rows": [cite("S1.1"), cite("S1.2")] }));
    let rows = chat.output(PROGRESS, json!({ "with_rows": true }))["rows"].take();
    let [own, other] = [0, 1].map(|at| &rows[at]["citations"][0]);
    assert_eq!([&own["quote"], &other["quote"]], [&row["citations"][0]["quote"]; 2]);
    assert!(own["shows"].is_string() && other["shows"].is_null());
    let one = chat.call("kb_evidence_search__inventory", json!({ "only_ids": ["d1"] }));
    assert_eq!(one["sources"], json!(["document:d1"]));
    assert_eq!(chat.call("next_page", json!({ "cursor": "2" }))["code"], "TOOL_INPUT_INVALID");

    let tools = chat.ask("tools/list", json!({}))["result"]["tools"].take();
    let writing = list(&tools).iter().filter(|tool| tool["annotations"]["readOnlyHint"] != true);
    let expected = "start_run complete_run fail_run validation_result_write artifact_draft_create";
    assert_eq!(
        writing.map(|tool| tool["name"].as_str().unwrap()).collect::<BTreeSet<_>>(),
        expected.split(' ').chain([ADD, FINISH]).collect()
    );

    let name = chat.ask("prompts/list", json!({}))["result"]["prompts"][0]["name"].take();
    let arguments = json!({ "assessment_id": id, "stage": "" });
    let prompt = chat.ask("prompts/get", json!({ "name": name, "arguments": arguments }));
    let prompt = text(&prompt["result"]["messages"][0]["content"]["text"]);
    assert!(prompt.contains(&id) && prompt.contains("`not_evidenced`"));
    for named in prompt.split('`').filter(|it| it.contains("__")) {
        assert!(list(&tools).iter().any(|tool| tool["name"] == named), "{named}");
    }
    assert_eq!(chat.ask("prompts/get", json!({ "name": "other" }))["error"]["code"], -32602);
}

#[test]
fn a_run_counts_what_the_run_that_it_continues_read_and_a_refusal_names_all_the_rest() {
    let attesta = Attesta::local();
    let id = awaiting_gaps(&attesta);
    let reading = |document: &str| {
        let mut chat = Conversation::drafting(&attesta, &id, "gap_analyst");
        chat.output("kb_evidence_search__text", json!({ "documents": [document] }));
        chat
    };
    assert_eq!(reading("d1").call("fail_run", json!({}))["status"], "failed");
    let mut chat = reading("d2");
    let left = joined(&chat.pages(PROGRESS, json!({})), "left_ids");
    chat.output(ADD, unevidenced(&left));
    drop(chat);
    let mut chat = reading("d3");
    chat.output(FINISH, json!({}));
    let refused = chat.complete_from(&["document:d1", "document:d2", "document:d3", "document:d4"]);
    assert!(text(&refused["detail"]).ends_with("read: document:d1, document:d4"), "{refused}");
    assert_eq!(chat.complete_from(&["document:d2", "document:d3"])["status"], "completed");
    attesta.text(&["verify", &id]);
}

#[test]
fn the_arguments_that_the_instructions_advise_are_cheap_and_lose_nothing_of_a_citation() {
    let attesta = Attesta::local();
    let id = awaiting_gaps(&attesta);
    let mut chat = Conversation::drafting(&attesta, &id, "gap_analyst");
    let instructions = text(&chat.started["instructions"]);
    let mut advised = instructions.lines().filter_map(|it| serde_json::from_str::<Value>(it).ok());
    let (mut find, mut look_up) = (advised.next().unwrap(), advised.next().unwrap());
    let left = joined(&chat.pages(PROGRESS, json!({})), "left_ids");
    (find["controls"], look_up["ids"]) = (json!(left), json!(left));
    let controls = joined(&chat.pages("scf_control_lookup", look_up), "controls");
    assert!(controls.iter().map(|it| &it["id"]).eq(&left));
    assert!(controls.iter().all(|it| it["description"].is_string() && it["methods"].is_null()));

    let mut found = |it| joined(&chat.pages("kb_evidence_search__find", it), "controls");
    let (lean, full) = (found(find), found(json!({ "controls": left, "candidates": 15 })));
    let [small, large] = [&lean, &full].map(|rows| json!(rows).to_string().len());
    assert!(small * 2 < large, "{small} of {large}");
    let at = lean.iter().position(|row| row["citations"][0].is_object()).unwrap();
    let [by_lean, by_full] = [&lean[at], &full[at]].map(|row| {
        let citations = [&row["citations"][0]["handle"]];
        let row = json!({ "id": row["id"], "status": "partially_met", "citations": citations });
        chat.output(ADD, unevidenced(&left));
        let open = chat.output(FINISH, json!({}))["unjudged"].as_u64().unwrap();
        chat.output(ADD, json!({ "rows": [row] }));
        assert_eq!(chat.output(FINISH, json!({}))["unjudged"], open - 1);
        assert_eq!(chat.complete()["status"], "completed");
        let mut gaps = attesta.json(&["show", &id, "gaps"]);
        let mut cited = gaps["controls"][at]["citations"][0].take();
        cited.as_object_mut().unwrap().remove("confidence");
        chat = Conversation::drafting(&attesta, &id, "gap_analyst");
        chat.pages("kb_evidence_search__find", json!({ "controls": left, "candidates": 15 }));
        cited
    });
    assert_eq!(by_lean, by_full);

    let documents = chat.output("kb_evidence_search__inventory", json!({}))["documents"].take();
    assert!(documents[0]["words"].as_u64() > Some(0));
    for explained in ["`words`", "`confidence`", "`reports_nothing`", "`unjudged`", "`points`"] {
        assert!(instructions.contains(explained), "{explained}");
    }
}

#[test]
fn the_list_of_tools_is_short_and_each_has_its_own_description() {
    let attesta = Attesta::local();
    let tools = Conversation::open(&attesta).ask("tools/list", json!({}))["result"]["tools"].take();
    let size = tools.to_string().len();
    assert!(size < 23_000, "{size}");
    let descriptions: BTreeSet<_> =
        list(&tools).iter().map(|it| text(&it["description"])).collect();
    assert_eq!(descriptions.len(), list(&tools).len());
    assert!(!descriptions.iter().any(|it| it.starts_with("The action")), "{descriptions:?}");
    let look_up = list(&tools).iter().find(|it| it["name"] == "scf_control_lookup").unwrap();
    assert!(text(&look_up["description"]).contains("`left_ids`"));
}
