//! The firm's name, logo, marking and template, set once for every export.

use std::io::{Cursor, Write, read_to_string};

use attesta_testkit::Attesta;
use serde_json::json;
use zip::{ZipArchive, ZipWriter, write::SimpleFileOptions};

use crate::{
    decisions::client::Firm,
    lifecycle::support::{Job, markup_text},
};

const PNG: &[u8] = b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR\0\0\0\x04\0\0\0\x02\x08\x02\0\0\0";

pub fn part(file: &[u8], name: &str) -> String {
    read_to_string(ZipArchive::new(Cursor::new(file)).unwrap().by_name(name).unwrap()).unwrap()
}

fn template() -> Vec<u8> {
    let word = r#"xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main""#;
    let cover = "<w:p><w:r><w:t>{{title}}, by {{</w:t></w:r><w:r><w:t>firm}}</w:t></w:r></w:p>";
    let main = r#"<Relationship Id="a" Type="urn:any/officeDocument" Target="word/document.xml"/>"#;
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    for (name, xml) in [
        ("[Content_Types].xml", "<Types/>".into()),
        ("_rels/.rels", format!("<Relationships>{main}</Relationships>")),
        (
            "word/document.xml",
            format!("<w:document {word}><w:body>{cover}<w:sectPr/></w:body></w:document>"),
        ),
    ] {
        zip.start_file(name, SimpleFileOptions::default()).unwrap();
        zip.write_all(xml.as_bytes()).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

#[test]
fn the_firm_is_set_once_and_stands_in_every_deliverable_of_its_tenant() {
    let attesta = Attesta::local();
    let logo = attesta.write("logo.dat", PNG);
    attesta.json(&["firm", "--name", "Example: \"A & B\"", "--logo", "logo.dat"]);
    attesta.json(&["firm", "--assessor", "Lead Assessor", "--marking", "Restricted"]);
    attesta.json(&["firm", "--tenant", "other", "--name", "Another firm"]);
    std::fs::remove_file(logo).unwrap();
    assert_eq!(attesta.json(&["firm"])["name"], "Example: \"A & B\"");

    let export = Job::sample(&attesta).export();
    for text in
        [export.html(), export.docx(), export.xlsx(), export.read("oscal/assessment-plan.json")]
    {
        assert!(
            ["A & B", "Lead Assessor", "Restricted"].iter().all(|it| text.contains(it)),
            "{text}"
        );
        assert!(!text.contains("Another firm"));
    }
    for name in ["report.docx", "soa.docx"] {
        let file = std::fs::read(export.0.join(name)).unwrap();
        assert!(part(&file, "word/attesta-footer.xml").contains("Restricted"), "{name}");
        assert!(part(&file, "word/document.xml").contains("attesta-logo.png"), "{name}");
    }
    assert_eq!(attesta.json(&["firm", "--marking", "", "--logo", ""])["marking"], json!(null));
}

#[test]
fn a_running_server_takes_up_the_template() {
    let firm = Firm::local();
    let case = firm.at("gaps");
    firm.attesta.write("ours.docx", template());
    firm.attesta.json(&["firm", "--name", "Example Assurance", "--template", "ours.docx"]);
    assert!(
        case.export().docx().starts_with("Security readiness assessment, by Example Assurance\n")
    );
    let soa = case.api(reqwest::Method::GET, "/exports/soa").send().unwrap().bytes().unwrap();
    let words = markup_text(&part(&soa, "word/document.xml"), &[]);
    assert!(words.starts_with("Statement of Applicability, by Example Assurance"), "{words}");
}

#[test]
fn what_cannot_be_used_is_refused_and_nothing_goes_out_without_it() {
    let attesta = Attesta::local();
    attesta.write("notes.docx", "Only text");
    attesta.write("huge.png", [PNG, &vec![0; 2 << 20]].concat());
    attesta.write("huge.docx", vec![0; (10 << 20) + 1]);
    for (option, value, cause) in [
        ("--template", "notes.docx", "notes.docx: it is no DOCX file"),
        ("--template", "huge.docx", "over the limit of 10 MiB"),
        ("--logo", "notes.docx", "no PNG or JPEG"),
        ("--logo", "huge.png", "over the limit of 2 MiB"),
        ("--marking", &"x".repeat(201), "over 200 characters"),
    ] {
        let said = attesta.refused(&["firm", "--name", "Example", option, value]);
        assert!(said.contains(cause), "{said}");
    }
    assert_eq!(attesta.json(&["firm"])["name"], json!(null));

    let job = Job::sample(&attesta);
    attesta.json(&["firm", "--marking", "Restricted"]);
    let settings = "tenants:\n  default:\n    markng: Restricted\n";
    std::fs::write(attesta.home().join("config/firm.yml"), settings).unwrap();
    let said = job.refused("export", &["--out", "out"]);
    assert!(said.contains("firm.yml") && said.contains("markng"), "{said}");
}
