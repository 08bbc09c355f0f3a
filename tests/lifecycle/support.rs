//! An assessment as a user drives it, a small SCF workbook of our own, and the exports as text.

use std::{fs::File, io::Read, path::PathBuf};

use attesta_testkit::Attesta;
use calamine::{Reader, Xlsx};
use serde_json::Value;

pub struct Job<'a> {
    pub attesta: &'a Attesta,
    pub id: String,
}

impl<'a> Job<'a> {
    /// The sample company, at the first gate.
    pub fn sample(attesta: &'a Attesta) -> Self {
        Self { attesta, id: attesta.assess_sample(&[]) }
    }

    #[track_caller]
    pub fn assess(attesta: &'a Attesta, arguments: &[&str]) -> Self {
        Self { attesta, id: text(&attesta.json(&[&["assess"], arguments].concat())["id"]).into() }
    }

    /// The folder `docs` against the framework `Local Law`, at the first gate.
    #[track_caller]
    pub fn under_local_law(attesta: &'a Attesta, catalog: &str, more: &[&str]) -> Self {
        Self::assess(
            attesta,
            &[&["docs", "--catalog", catalog, "--framework", "local law"], more].concat(),
        )
    }

    #[track_caller]
    pub fn json(&self, command: &str, more: &[&str]) -> Value {
        self.attesta.json(&[&[command, &self.id], more].concat())
    }

    #[track_caller]
    pub fn refused(&self, command: &str, more: &[&str]) -> String {
        self.attesta.refused(&[&[command, &self.id], more].concat())
    }

    #[track_caller]
    pub fn status(&self) -> Value {
        self.json("status", &[])
    }

    #[track_caller]
    pub fn show(&self, artifact: &str) -> Value {
        self.json("show", &[artifact])
    }

    /// Approves at each gate before this one.
    #[track_caller]
    pub fn up_to(self, gate: &str) -> Self {
        let mut status = self.status();
        while status["gate"]["name"] != gate && status["closed"] != true {
            let draft = text(&status["gate"]["draft"]);
            status = self.json("approve", &["--draft", draft, "--reason", "Reviewed"]);
        }
        self
    }

    #[track_caller]
    pub fn closed(self) -> Self {
        self.up_to("the end")
    }

    /// `rows` are lines of id, status, reason and perhaps a provider.
    #[track_caller]
    pub fn decide(&self, rows: &str) -> Value {
        self.attesta.write("gaps.csv", format!("id,status,reason,provider\n{rows}\n"));
        self.json("revise", &["gaps", "gaps.csv"]);
        self.show("gaps")
    }

    #[track_caller]
    pub fn export(&self) -> Export {
        self.json("export", &["--out", &self.id]);
        Export(self.attesta.path(&self.id))
    }

    #[track_caller]
    pub fn export_with_annex(&self) -> Export {
        self.json("export", &["--out", &self.id, "--annex"]);
        Export(self.attesta.path(&self.id))
    }
}

#[track_caller]
pub fn text(value: &Value) -> &str {
    value.as_str().unwrap_or_else(|| panic!("{value} is no string"))
}

#[track_caller]
pub fn list(value: &Value) -> &[Value] {
    value.as_array().unwrap_or_else(|| panic!("{value} is no list"))
}

#[track_caller]
pub fn row<'a>(rows: &'a Value, id: &str) -> &'a Value {
    list(rows).iter().find(|row| row["id"] == id).unwrap_or_else(|| panic!("no row {id}"))
}

#[track_caller]
pub fn column<'a>(rows: &'a Value, field: &str) -> Vec<&'a str> {
    list(rows).iter().map(|row| text(&row[field])).collect()
}

/// Writes a workbook, and a document in `docs`. A row reads `id|description|Local Law|ISO 27002|
/// legacy id`, as far as it needs to, with a space between a cell's ids.
pub fn write_catalog(attesta: &Attesta, version: &str, rows: &[impl AsRef<str>]) -> String {
    let mut workbook = rust_xlsxwriter::Workbook::new();
    let sheet = workbook.add_worksheet().set_name(format!("SCF {version}")).unwrap();
    let headers = "SCF Domain|SCF Control|SCF #|Secure Controls Framework (SCF) Control Description|\
                   Legacy SCF #|Relative Control Weighting|AICPA TSC 2017 (SOC 2)|ISO 27001 2022|\
                   ISO 27002 2022|Local Law";
    sheet.write_row(0, 0, headers.split('|')).unwrap();
    for (number, row) in (1..).zip(rows) {
        let mut cells = row.as_ref().split('|');
        let [id, about, law, annex, legacy] = std::array::from_fn(|_| cells.next().unwrap_or(""));
        let (law, annex) = (law.replace(' ', "\n"), annex.replace(' ', "\n"));
        let cells = ["Keys", about, id, about, legacy, "5", "CC6.1", "4.1", &annex, &law];
        sheet.write_row(number, 0, cells).unwrap();
    }
    if !attesta.path("docs").exists() {
        attesta.write("docs/policy.md", "# Key policy\n\nDoors are locked at night by the guard.");
    }
    let name = format!("scf-{version}.xlsx");
    workbook.save(attesta.path(&name)).unwrap();
    name
}

pub struct Export(pub PathBuf);

impl Export {
    pub fn read(&self, name: &str) -> String {
        std::fs::read_to_string(self.0.join(name)).unwrap()
    }

    pub fn html(&self) -> String {
        markup_text(&self.read("report.html"), &["</td>", "</th>", "</p>"])
    }

    pub fn docx_xml(&self) -> String {
        let mut archive =
            zip::ZipArchive::new(File::open(self.0.join("report.docx")).unwrap()).unwrap();
        let mut xml = String::new();
        archive.by_name("word/document.xml").unwrap().read_to_string(&mut xml).unwrap();
        xml
    }

    /// A line for each paragraph and cell.
    pub fn docx(&self) -> String {
        markup_text(&self.docx_xml(), &["</w:p>", "<w:br/>"])
    }

    /// Each sheet's name and rows.
    pub fn sheets(&self) -> Vec<(String, Vec<Vec<String>>)> {
        let mut workbook: Xlsx<_> =
            calamine::open_workbook(self.0.join("assessment.xlsx")).unwrap();
        let cells = |row: &[calamine::Data]| row.iter().map(ToString::to_string).collect();
        let sheets = workbook.worksheets().into_iter();
        sheets.map(|(name, range)| (name, range.rows().map(cells).collect())).collect()
    }

    /// A line for each cell.
    pub fn xlsx(&self) -> String {
        self.sheets().into_iter().flat_map(|(_, rows)| rows.concat()).map(|it| it + "\n").collect()
    }
}

pub fn markup_text(markup: &str, line_ends: &[&str]) -> String {
    let lined = line_ends.iter().fold(markup.to_owned(), |it, end| it.replace(end, "\n"));
    let parts = lined.split('<').map(|part| part.split_once('>').map_or(part, |(_, text)| text));
    let entities = [("&lt;", "<"), ("&gt;", ">"), ("&quot;", "\""), ("&#39;", "'"), ("&amp;", "&")];
    entities.iter().fold(parts.collect::<String>(), |it, (entity, plain)| it.replace(entity, plain))
}
