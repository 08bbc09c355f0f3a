//! Every command, endpoint, page, MCP tool and export, timed one by one: on the sample company, and
//! on a crowded server with one very large assessment.

use std::{collections::BTreeSet, fmt::Write, time::Instant};

use anyhow::{Context, Result, ensure};
use attesta_catalog::{Aliases, Catalog};
use attesta_testkit::Attesta;
use reqwest::{Client, RequestBuilder, header::SET_COOKIE, redirect::Policy};
use serde_json::{Value, json};
use uuid::Uuid;

use super::documents::{corpus, workbook};
use crate::{
    Options,
    deployment::Deployment,
    http::Connection,
    measure::{Load, median, memory_field_mb, seconds},
    report::Report,
};

const CATALOG: &str = "scf-2026.1-imitation.xlsx";
/// The first time shows what a cold cache costs, and the median of the rest what a warm one does.
const TRIES: usize = 4;

const COMMANDS: &str = "status | status {id} | show {id} documents | show {id} soa | show {id} gaps | \
    show {id} poam | changes {id} gaps | runs {id} | tool-calls {run} | decisions {id} | history {id} | \
    why {id} {control} | replay {id} | search {id} encryption | catalog frameworks --catalog {catalog} | \
    catalog control {control} --catalog {catalog} | policy tools gap_analyst | principal list | \
    export {id} --out exported | verify {id} | bundle {id} --out bundle.zip";

const ENDPOINTS: &str = "/assessments | @ | @/artifacts/documents | @/artifacts/soa | @/artifacts/gaps | \
    @/artifacts/gaps/changes | @/agent-runs | /agent-runs/{run} | /agent-runs/{run}/tool-calls | \
    @/agent-decisions | @/history | @/why/{control} | @/replay | @/search?words=encryption | \
    /agent-runtime/agents | /catalogs/{catalog}/frameworks | /catalogs/{catalog}/controls/{control} | \
    @/exports/html | @/exports/docx | @/exports/xlsx | @/exports/json | @/exports/oscal";

const PAGES: &str = "/ | @ | @/documents | @/documents/d1 | @/evidence | @/review/soa | @/review/gaps | \
    @/review/gaps/rows | @/review/maturity/rows | @/control?id={control} | @/approval | @/poam | \
    @/report | @/deliverables | @/runs | @/runs/{run} | @/history | @/why?id={control} | @/proof";

/// One assessment at its last gate, and the names that look-ups in it need.
struct Subject([(&'static str, String); 4]);

impl Subject {
    fn assess(
        attesta: &Attesta,
        label: &str,
        arguments: &[&str],
        report: &mut Report,
    ) -> Result<Self> {
        let mut status = Value::Null;
        report.figure(
            &format!("{label}: assess, ms"),
            1e3 * seconds(|| status = attesta.json(arguments)),
        );
        let text = |value: &Value| value.as_str().map(String::from).context("a field is missing");
        let id = text(&status["id"])?;
        while status["gate"]["name"] != "report" {
            let (gate, draft) = (text(&status["gate"]["name"])?, text(&status["gate"]["draft"])?);
            let took = seconds(|| {
                status = attesta.json(&["approve", &id, "--draft", &draft, "--reason", "Measured"])
            });
            report.figure(&format!("{label}: approve {gate} and run on, ms"), 1e3 * took);
        }
        let controls = attesta.json(&["show", &id, "gaps"])["controls"].take();
        report
            .figure(&format!("{label}: controls"), controls.as_array().map_or(0, Vec::len) as f64);
        let run = text(&attesta.json(&["runs", &id])[5]["agent_run_id"])?;
        let catalog = text(&status["catalog"]["version"])?;
        Ok(Self([
            ("{id}", id),
            ("{run}", run),
            ("{control}", text(&controls[0]["id"])?),
            ("{catalog}", catalog),
        ]))
    }

    fn fill(&self, pattern: &str) -> String {
        let pattern = pattern.replace('@', "/assessments/{id}");
        self.0.iter().fold(pattern, |text, (name, value)| text.replace(name, value))
    }

    fn time_commands(&self, attesta: &Attesta, label: &str, report: &mut Report) {
        for command in COMMANDS.split(" | ") {
            let filled = self.fill(command) + " --json";
            let time =
                |_| 1e3 * seconds(|| drop(attesta.text(&filled.split(' ').collect::<Vec<_>>())));
            report.figure(
                &format!("{label}: attesta {command}, ms"),
                median((1..TRIES).map(time).collect()),
            );
        }
    }

    async fn time_server(
        &self,
        attesta: &Deployment,
        label: &str,
        report: &mut Report,
    ) -> Result<()> {
        let (http, url, token) = (
            Client::builder().redirect(Policy::none()).build()?,
            &attesta.server.url,
            &attesta.token,
        );
        let signed_in = http
            .post(format!("{url}/sign-in"))
            .header("origin", url)
            .form(&[("token", token)])
            .send()
            .await?;
        let cookie = signed_in.headers().get(SET_COOKIE).context("a session")?.to_str()?;
        let cookie = cookie.split(';').next().unwrap_or_default();
        let mut time = async |name: String, request: RequestBuilder| {
            let mut took = Vec::new();
            for _ in 0..TRIES {
                let started = Instant::now();
                let answer = request.try_clone().context("a request")?.send().await?;
                let (status, body) = (answer.status(), answer.bytes().await?);
                took.push(started.elapsed().as_secs_f64() * 1e3);
                let failed = !status.is_success()
                    || name.starts_with("MCP")
                        && String::from_utf8_lossy(&body).contains("\"isError\":true");
                ensure!(
                    !failed,
                    "{name}: {status} {}",
                    String::from_utf8_lossy(&body[..body.len().min(400)])
                );
            }
            report.figure(&format!("{label}: {name}, first, ms"), took.remove(0));
            report.figure(&format!("{label}: {name}, ms"), median(took));
            Ok(())
        };
        for path in ENDPOINTS.split(" | ") {
            time(
                format!("API {path}"),
                http.get(format!("{url}/api/v1{}", self.fill(path))).bearer_auth(token),
            )
            .await?;
        }
        for path in PAGES.split(" | ") {
            time(
                format!("page {path}"),
                http.get(format!("{url}{}", self.fill(path))).header("cookie", cookie),
            )
            .await?;
        }
        let mcp = |name: &str, arguments: Value| {
            let call = json!({ "jsonrpc": "2.0", "id": 1, "method": "tools/call", "params": { "name": name, "arguments": arguments } });
            let request = http.post(format!("{url}/mcp")).bearer_auth(token).json(&call);
            request
                .header("accept", "application/json, text/event-stream")
                .header("mcp-protocol-version", "2025-06-18")
        };
        let start = json!({ "assessment_id": self.fill("{id}"), "agent_id": "gap_analyst" });
        time("MCP list_assessments".into(), mcp("list_assessments", json!({}))).await?;
        time("MCP start_run".into(), mcp("start_run", start.clone())).await?;
        let run: Value = mcp("start_run", start).send().await?.json().await?;
        let run = &run["result"]["structuredContent"]["agent_run_id"];
        for (tool, mut arguments) in [
            ("assessment_state_read", json!({})),
            ("artifact_version_read", json!({ "artifact": "soa" })),
            ("scf_control_lookup", json!({ "ids": [self.fill("{control}")] })),
            ("scf_mapping_lookup", json!({ "controls": [self.fill("{control}")] })),
            ("kb_evidence_search", json!({ "query": "encryption" })),
            ("validation_result_write", json!({ "check": "probe", "passed": true })),
        ] {
            arguments["agent_run_id"] = run.clone();
            time(format!("MCP {tool}"), mcp(tool, arguments)).await?;
        }
        Ok(())
    }
}

fn sample(attesta: &Attesta, label: &str, report: &mut Report) -> Result<Subject> {
    let documents = attesta_testkit::repository().join("examples/sample/documents");
    let assess = [
        "assess",
        &documents.to_string_lossy(),
        "--catalog",
        "sample",
        "--framework",
        "sample-baseline",
    ];
    Subject::assess(attesta, label, &assess, report)
}

/// 2,000 documents and a PDF of 500 pages, against every control that any framework maps.
fn large(attesta: &Attesta, label: &str, report: &mut Report) -> Result<Subject> {
    attesta.json(&["catalog", "import", &workbook(CATALOG)]);
    let folder = corpus(attesta, 2000)?;
    std::fs::write(folder.join("manual.pdf"), pdf(500))?;
    let frameworks = covering(&Catalog::import(&std::fs::read(workbook(CATALOG))?)?)?;
    let frameworks = frameworks.iter().map(|id| ["--framework", id]);
    let folder = folder.to_string_lossy();
    Subject::assess(
        attesta,
        label,
        &[vec!["assess", &folder], frameworks.flatten().collect()].concat(),
        report,
    )
}

/// Few frameworks that between them map every control that any maps.
fn covering(catalog: &Catalog) -> Result<Vec<String>> {
    let (aliases, mut left, mut chosen) = (Aliases::builtin(), Vec::new(), Vec::new());
    for listing in catalog.frameworks("", &aliases) {
        let requirements = catalog.framework(&listing.id, &aliases)?.requirements;
        let controls: BTreeSet<_> = requirements.into_iter().flat_map(|it| it.controls).collect();
        left.push((listing.id, controls));
    }
    while let Some((id, covered)) = left.iter().max_by_key(|(_, it)| it.len()).cloned()
        && !covered.is_empty()
    {
        left.iter_mut().for_each(|(_, controls)| controls.retain(|it| !covered.contains(it)));
        chosen.push(id);
    }
    Ok(chosen)
}

fn pdf(pages: usize) -> String {
    let kids: Vec<_> = (0..pages).map(|page| format!("{} 0 R", 4 + 2 * page)).collect();
    let mut objects = vec![
        "<< /Type /Catalog /Pages 2 0 R >>".to_owned(),
        format!(
            "<< /Type /Pages /Kids [{}] /Count {pages} /MediaBox [0 0 612 792] >>",
            kids.join(" ")
        ),
        "<< /Type /Font /Subtype /Type1 /BaseFont /Helvetica >>".to_owned(),
    ];
    for page in 0..pages {
        let line = |line| {
            format!(
                "(Rule {page}.{line}: the owner of system {} reviews its access and backups each quarter.) '",
                page * line
            )
        };
        let text = format!(
            "BT /F 10 Tf 14 TL 50 750 Td {} ET",
            (1..=45).map(line).collect::<Vec<_>>().join("\n")
        );
        let contents = 5 + 2 * page;
        objects.push(format!("<< /Type /Page /Parent 2 0 R /Resources << /Font << /F 3 0 R >> >> /Contents {contents} 0 R >>"));
        objects.push(format!("<< /Length {} >>\nstream\n{text}\nendstream", text.len()));
    }
    let (mut file, mut table) = ("%PDF-1.4\n".to_owned(), "0000000000 65535 f \n".to_owned());
    for (number, object) in (1..).zip(&objects) {
        // Writing to a string cannot fail.
        let _ = writeln!(table, "{:010} 00000 n ", file.len());
        let _ = writeln!(file, "{number} 0 obj\n{object}\nendobj");
    }
    let (size, start) = (objects.len() + 1, file.len());
    format!(
        "{file}xref\n0 {size}\n{table}trailer\n<< /Size {size} /Root 1 0 R >>\nstartxref\n{start}\n%%EOF\n"
    )
}

/// Assessments of one run and 500 tool calls each.
async fn crowd(attesta: &Deployment, assessments: usize) -> Result<()> {
    let (load, mut lanes) = (Load { at_once: 50, each: assessments / 50 }, Vec::new());
    for _ in 0..load.at_once {
        lanes.push(Connection::open(&attesta.server.url).await?);
    }
    let one = async |http: &mut Connection, _| {
        let id: Uuid = attesta.create().await?;
        attesta.outside_run(http, id, 500).await
    };
    load.drive(&mut lanes, one).await?;
    attesta.caught_up().await
}

pub async fn wide(options: &Options, report: &mut Report) -> Result<()> {
    let local = Attesta::local();
    sample(&local, "sample, local", report)?.time_commands(&local, "sample, local", report);
    large(&local, "large, local", report)?.time_commands(&local, "large, local", report);

    let (deployed, assessments) =
        (Deployment::start().await?, if options.quick { 200 } else { 10_000 });
    sample(&deployed.attesta, "sample", report)?.time_server(&deployed, "sample", report).await?;
    let started = Instant::now();
    crowd(&deployed, assessments).await?;
    report.figure(
        &format!("crowd: {assessments} assessments of 500 calls, s"),
        started.elapsed().as_secs_f64(),
    );
    report.figure(
        "crowd: the server's peak, MB",
        memory_field_mb(deployed.server.process.id(), "status", "VmHWM:"),
    );
    let subject = large(&deployed.attesta, "large", report)?;
    subject.time_commands(&deployed.attesta, "large", report);
    subject.time_server(&deployed, "large", report).await
}
