//! A small workbook in the layout reported for SCF 2026.3, with text of our own.

use rust_xlsxwriter::Workbook;

use crate::Catalog;

/// `|` separates cells and `~` stands for a line break.
const MAIN: &[&str] = &[
    "SCF Domain|SCF Control|Legacy SCF #|SCF #|Secure Controls Framework (SCF)~Control Description|\
     Possible Solutions~Small|Possible Solutions~Large|Evidence Request List (ERL) #|\
     Relative Control~Weighting (1-10)|NIST CSF~Function Grouping|\
     C¦P-CMM 0|C¦P-CMM 1|C¦P-CMM 2|C¦P-CMM 3|C¦P-CMM 4|C¦P-CMM 5|SCF CORE Fundamentals|\
     AICPA~TSC 2017~(SOC 2)|ISO~27001~2022|ISO~27002~2022|NIST 800-53~rev5 (low)|\
     NIST 800-53~rev5 (moderate)|NIST CSF 2.0|Local Law|Minimum Security Requirements|Errata 2026.3",
    "Locks & Keys|Door locks|KEY-07~KEY-09|KEY-01|Doors lock.|A bolt~A key|A key~A guard|E-KEY-01|\
     10|Protect|zero|one|two|three|four|five|x|\
     CC6.1~CC6.1-POF1~P1.0|5.1~5.1(a)~3.0|5.10~ 5.2 ~5.10~4.2|IA-02(01)|AC-04|DE~DE.AE~DE.AE-02|\
     Art 5, 6|x|renumbered",
    "Locks and Keys|Spare keys|NONE|KEY-01.10|Spares are counted.|||E-KEY-09|3|Protect|||||||x|\
     CC6.1|9.3.2(a)|5.1|IA-2(1)|AC-04~AC-10|DE.AE-02|Art 10",
    "Locks and Keys|Key hooks|KEY-01|KEY-01.2|Keys hang on hooks.||||7|Protect||||||||\
     CC6.1||5.2|IA-02(01)",
    "Locks and Keys|Skeleton keys|KEY-03|KEY-02|[deprecated - see KEY-01]||||0|Protect||||||||\
     CC6.1~CC6.5",
];

const EVIDENCE: &[&str] = &[
    "#|ERL #|Area of Focus|Documentation Artifact|Artifact Description|SCF Control Mappings",
    "1|E-KEY-01|Keys|Key list|Who holds which key.|KEY-01.2",
];

const OBJECTIVES: &[&str] = &[
    "SCF #|SCF AO #|SCF Assessment Objective (AO)~In addition|SCF Assessment Objective (AO) Origin(s)",
    "KEY-01|KEY-02_A01|each door has a lock.|Ours",
];

/// Its table of merges has the main sheet's headers, which must not be taken for controls.
const READ_THIS: &[&str] = &["Controls were renumbered.", "Legacy SCF #|SCF #", "KEY-09|KEY-01"];

#[derive(Clone)]
pub struct Book {
    pub sheets: Vec<(String, Vec<Vec<String>>)>,
}

impl Book {
    pub fn scf() -> Self {
        let sheets = [
            ("READ THIS", READ_THIS),
            ("SCF Domains & Principles", &["SCF Domain"]),
            ("SCF 2026.3", MAIN),
            ("Evidence Request List 2026.3", EVIDENCE),
            ("Assessment Objectives 2026.3", OBJECTIVES),
        ];
        let cell = |text: &str| text.replace('~', "\n").replace('¦', "|");
        let row = |row: &&str| row.split('|').map(cell).collect();
        let sheets = sheets.map(|(name, rows)| (name.into(), rows.iter().map(row).collect()));
        Self { sheets: sheets.into() }
    }

    pub fn main(&mut self) -> &mut Vec<Vec<String>> {
        &mut self.sheets[2].1
    }

    /// Replaces each cell that reads exactly `old`.
    pub fn with(mut self, old: &str, new: &str) -> Self {
        let cells = self.sheets.iter_mut().flat_map(|(_, rows)| rows).flatten();
        let changed = cells.filter(|cell| *cell == old).map(|cell| *cell = new.into()).count();
        assert!(changed > 0, "no cell reads {old}");
        self
    }

    /// Stores as a number whatever reads the same as one.
    pub fn bytes(&self) -> Vec<u8> {
        let mut workbook = Workbook::new();
        for (name, rows) in &self.sheets {
            let sheet = workbook.add_worksheet().set_name(name).unwrap();
            for (row, cells) in (0..).zip(rows) {
                for (column, text) in (0..).zip(cells) {
                    match text.parse::<f64>() {
                        Ok(number) if number.to_string() == *text => {
                            sheet.write(row, column, number)
                        }
                        _ => sheet.write(row, column, text),
                    }
                    .unwrap();
                }
            }
        }
        workbook.save_to_buffer().unwrap()
    }

    pub fn import(&self) -> Catalog {
        Catalog::import(&self.bytes()).unwrap()
    }
}
