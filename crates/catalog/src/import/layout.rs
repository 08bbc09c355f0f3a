//! Which column of the main sheet holds what, across the names that the SCF has used.

use super::{ImportError, workbook::Headers};

const DESCRIPTION: &str = "Secure Controls Framework (SCF) Control Description";
const WEIGHT: &str = "Relative Control Weighting";
const MATURITY_MODELS: [&str; 3] = ["sp-cmm", "c|p-cmm", "scr-cmm level"];
const AFTER_FRAMEWORKS: [&str; 4] =
    ["minimum security requirements", "risk threat summary", "risk r-", "control threat summary"];
const NEVER_FRAMEWORKS: [&str; 6] =
    ["scf-", "scf core", "scf errata", "errata", "scrm ", "nist csf function grouping"];

pub struct Layout {
    pub id: u32,
    pub title: u32,
    pub domain: u32,
    pub description: u32,
    pub weight: u32,
    pub question: Option<u32>,
    /// Newer workbooks have one column for each size of business.
    pub methods: Vec<u32>,
    /// Levels 0 to 5, or none.
    pub maturity: Vec<u32>,
    pub evidence: Option<u32>,
    pub legacy: Option<u32>,
    /// From left to right, with their headers.
    pub frameworks: Vec<(u32, String)>,
}

impl Layout {
    pub fn of(headers: &Headers) -> Result<Self, ImportError> {
        let weight = headers.find(|header| header.starts_with(&WEIGHT.to_lowercase()));
        let level = |level| {
            let starts = MATURITY_MODELS.map(|model| format!("{model} {level}"));
            headers.find(|header| starts_with_any(header, &starts))
        };
        let methods = headers.all.iter().filter(|(_, header)| {
            starts_with_any(header, &["methods to comply", "possible solutions"])
        });
        let mut layout = Self {
            id: headers.required("SCF #")?,
            title: headers.required("SCF Control")?,
            domain: headers.required("SCF Domain")?,
            description: headers.required(DESCRIPTION)?,
            weight: weight.ok_or_else(|| headers.missing(WEIGHT))?,
            question: headers.named("SCF Control Question"),
            methods: methods.map(|&(column, _)| column).collect(),
            maturity: (0..=5).map(level).collect::<Option<_>>().unwrap_or_default(),
            evidence: headers.named("Evidence Request List (ERL) #"),
            legacy: headers.named("Legacy SCF #"),
            frameworks: frameworks(headers)?,
        };
        // Somebody may have moved a control's own column in among the frameworks.
        let own = layout.own_columns();
        layout.frameworks.retain(|(column, _)| !own.contains(column));
        Ok(layout)
    }

    fn own_columns(&self) -> Vec<u32> {
        let required = [self.id, self.title, self.domain, self.description, self.weight];
        let optional = [self.question, self.evidence, self.legacy].into_iter().flatten();
        optional.chain(required).chain(self.methods.clone()).chain(self.maturity.clone()).collect()
    }
}

fn frameworks(headers: &Headers) -> Result<Vec<(u32, String)>, ImportError> {
    let frameworks: Vec<_> = (headers.all.iter())
        .skip_while(|(_, header)| !starts_with_any(header, &["aicpa"]))
        .take_while(|(_, header)| !starts_with_any(header, &AFTER_FRAMEWORKS))
        .filter(|(_, header)| !starts_with_any(header, &NEVER_FRAMEWORKS))
        .cloned()
        .collect();
    if frameworks.is_empty() { Err(headers.missing("AICPA TSC")) } else { Ok(frameworks) }
}

fn starts_with_any(header: &str, starts: &[impl AsRef<str>]) -> bool {
    let header = header.to_lowercase();
    starts.iter().any(|start| header.starts_with(start.as_ref()))
}
