//! Importing the workbook and assessing documents, through the command line.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use attesta_testkit::{Attesta, shared_data};

use super::passages::{FRAMEWORKS, embedded_for};
use crate::{
    Options,
    measure::{median, seconds},
    peers::{self, python::script},
    report::{Goal::*, Report},
};

pub fn workbook(name: &str) -> String {
    shared_data().join("scf").join(name).display().to_string()
}

fn printed_seconds(mut script: std::process::Command) -> Result<f64> {
    let output = script.output()?;
    ensure!(output.status.success(), "{script:?}: {}", String::from_utf8_lossy(&output.stderr));
    Ok(String::from_utf8(output.stdout)?.trim().parse()?)
}

/// Ours is the whole command on a new data folder. Python's leaves out its start and its imports.
pub fn import(options: &Options, report: &mut Report) -> Result<()> {
    let (file, mut ours, mut theirs) = (workbook("scf-2022.3.xlsx"), Vec::new(), Vec::new());
    for _ in 0..options.rounds() {
        let attesta = Attesta::local();
        ours.push(seconds(|| drop(attesta.json(&["catalog", "import", &file]))));
        let mut pass = script("openpyxl_pass.py");
        pass.arg(&file);
        theirs.push(printed_seconds(pass)?);
    }
    let ours = report.figure("import, ms", 1e3 * median(ours));
    let theirs = report.figure("import: openpyxl pass, ms", 1e3 * median(theirs));
    report.ratio("import", theirs / ours, AtLeast(4.0));
    Ok(())
}

/// An installation that has the catalog, and has embedded nothing.
pub fn installation(search: &str, catalog: &str) -> Attesta {
    let mut attesta = Attesta::local();
    attesta.set("ATTESTA_SEARCH", search);
    attesta.set("ATTESTA_MODELS", peers::installed("models"));
    attesta.json(&["catalog", "import", &workbook(catalog)]);
    attesta
}

/// `assess` and five approvals, each a process of its own.
fn assess_to_closed(attesta: &Attesta, documents: &Path) -> f64 {
    seconds(|| {
        let documents = documents.to_string_lossy();
        let mut status = attesta.json(&[
            "assess",
            &documents,
            "--framework",
            FRAMEWORKS[0],
            "--framework",
            FRAMEWORKS[1],
        ]);
        while let (Some(id), Some(draft)) =
            (status["id"].as_str(), status["gate"]["draft"].as_str())
        {
            status = attesta.json(&["approve", id, "--draft", draft, "--reason", "Measured"]);
        }
        assert_eq!(status["closed"], true);
    })
}

pub fn assessments(options: &Options, report: &mut Report) -> Result<()> {
    let documents = shared_data().join("policies/jupiterone/docs");
    // The first use downloads the model, which is no part of the work.
    installation("hybrid", "scf-2022.3.xlsx").assess_sample(&[]);
    let texts = tempfile::NamedTempFile::new()?;
    std::fs::write(
        &texts,
        serde_json::to_vec(&embedded_for(&documents, &workbook("scf-2022.3.xlsx"))?)?,
    )?;
    let mut times = [(); 4].map(|()| Vec::new());
    for _ in 0..options.rounds().min(3) {
        let (attesta, mut python) =
            (installation("hybrid", "scf-2022.3.xlsx"), script("embed_passages.py"));
        python.arg(texts.path()).arg(peers::installed("models-onnx"));
        times[0].push(assess_to_closed(&attesta, &documents));
        times[1].push(assess_to_closed(&attesta, &documents));
        times[2].push(printed_seconds(python)?);
        times[3].push(assess_to_closed(&installation("keywords", "scf-2022.3.xlsx"), &documents));
    }
    let [new, again, python, keywords] = times.map(median);
    report.figure("141 documents to closed, s", new);
    report.figure("141 documents to closed, again, s", again);
    report.figure("141 documents to closed, keywords only, s", keywords);
    report.figure("141 documents: Python embedding alone, s", python);
    report.ratio("assessment_new", python / new, AtLeast(2.0));
    report.ratio("assessment_again", new / again, AtLeast(10.0));
    Ok(())
}

/// Documents of about 300 words, no two alike, drawn from the lines of all three companies' policies.
pub fn corpus(attesta: &Attesta, documents: usize) -> Result<PathBuf> {
    let mut lines = Vec::new();
    for company in ["comply", "datica", "jupiterone"] {
        let mut files: Vec<_> = shared_data()
            .join("policies")
            .join(company)
            .join("docs")
            .read_dir()?
            .flatten()
            .collect();
        files.sort_by_key(std::fs::DirEntry::path);
        for file in files {
            let text = std::fs::read_to_string(file.path())?;
            lines.extend(text.lines().filter(|line| line.len() > 60).map(String::from));
        }
    }
    let mut last = None;
    for number in 0..documents {
        let drawn =
            (0..14).map(|place| &lines[(number * 7919 + place * (number % 97 + 1)) % lines.len()]);
        let body: String = drawn.map(|line| format!("{line}\n\n")).collect();
        last = Some(attesta.write(
            &format!("corpus-{documents}/{number}.md"),
            format!("# Procedure {number}\n\n{body}"),
        ));
    }
    Ok(last.context("no documents")?.with_file_name(""))
}

/// Keywords only when quick, since embedding 2,000 documents takes most of a minute.
pub fn tenfold(options: &Options, report: &mut Report) -> Result<()> {
    let search = if options.quick { "keywords" } else { "hybrid" };
    let mut time = |documents: usize| {
        let attesta = installation(search, "scf-2022.3.xlsx");
        let took = assess_to_closed(&attesta, &corpus(&attesta, documents)?);
        anyhow::Ok(report.figure(&format!("{documents} documents to closed, {search}, s"), took))
    };
    let ratio = time(2000)? / time(200)?;
    report.ratio("tenfold_documents", ratio, AtMost(12.0));
    Ok(())
}
