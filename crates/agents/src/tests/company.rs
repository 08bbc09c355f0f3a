//! A fictional company, and a catalog small enough to read.

use attesta_domain::{
    DocumentId,
    artifact::DocumentKind::{self, Policy, Record},
    catalog::{CatalogRef, Control, EvidenceItem, Framework, Requirement},
    scope::{Facet, Period, Scope},
    tools::{Reading, State},
};

use super::toolbox::{Desk, File};

pub const MFA: &str = "All staff sign in with a second factor.";
pub const REVIEWS: &str = "Managers run access reviews every quarter.";
pub const RESTORE: &str = "The backups were restored in 42 minutes, against a target of 60.";

/// The toolbox finds the sentences that hold `question`.
pub fn control(id: &str, title: &str, domain: &str, weight: u8, question: &str) -> Control {
    Control {
        id: id.into(),
        title: title.into(),
        domain: domain.into(),
        description: format!("The organization maintains {}.", title.to_lowercase()),
        question: question.into(),
        weight,
        maturity_criteria: (0..=5).map(|level| format!("Criteria for level {level}.")).collect(),
        ..Default::default()
    }
}

pub fn requirement(id: &str, controls: &[&str]) -> Requirement {
    let controls = controls.iter().map(|id| id.to_string()).collect();
    Requirement { id: id.into(), controls, ..Default::default() }
}

pub fn file(id: u32, name: &str, kind: DocumentKind, date: &str, text: &str) -> File {
    let (id, name, date) = (DocumentId(id), name.into(), date.parse().ok());
    let reading = Reading { id, name, kind: Some(kind), date, ..Default::default() };
    File { reading, text: text.into() }
}

pub fn company() -> Desk {
    let asking = |control: Control| Control { evidence_requests: vec!["E-1".into()], ..control };
    let controls = vec![
        control("ACC-02", "Multi-Factor Sign-In", "Access", 9, "second factor"),
        control("ACC-02.1", "Hardware Keys", "Access", 4, "hardware key"),
        asking(control("ACC-10", "Access Reviews", "Access", 7, "access reviews")),
        asking(control("INV-01", "Asset Inventories", "Assets", 10, "inventory")),
        asking(control("INV-02", "Asset Owners", "Assets", 3, "asset owner")),
        control("RES-01", "Tested Backups", "Continuity", 8, "backups"),
        control("SIT-01", "Door Locks", "Physical Security", 6, "locks"),
    ];
    let requirements = vec![
        requirement("A.5.1", &["ACC-02", "ACC-02.1", "ACC-10"]),
        Requirement {
            flag: Some("Check this mapping".into()),
            ..requirement("A.5.2", &["RES-01"])
        },
        requirement("A.5.10", &["INV-01", "INV-02"]),
        requirement("A.6.1", &[]),
        Requirement { presupposes: Some(Facet::Premises), ..requirement("A.7.1", &["SIT-01"]) },
    ];
    let (id, name) = ("base".into(), "Base Standard".into());
    let framework = Framework { id, name, requirements, ..Default::default() };
    let policy = format!("{MFA}\n{REVIEWS}\nLaptops are listed in the equipment register.");
    let mut files = vec![
        file(1, "access.md", Policy, "2026-02-01", &policy),
        file(2, "restore-test.md", Record, "2026-06-30", RESTORE),
        file(3, "access copy.md", Policy, "", ""),
        file(4, "scan.pdf", Record, "", ""),
    ];
    files[2].reading.same_text_as = Some(DocumentId(1));
    files[3].reading.unreadable = Some("a scan with no text".into());
    let state = State {
        scope: Scope {
            organization: "Example Ltd".into(),
            statement: String::new(),
            without: [Facet::Premises].into(),
        },
        period: Period::year_ending("2026-12-31".parse().unwrap()),
        today: "2027-01-04".parse().unwrap(),
        catalog: CatalogRef { version: "sample".into(), sample: true, ..Default::default() },
        frameworks: vec![framework.reference()],
        maturity_target: 3,
        ..Default::default()
    };
    let item = EvidenceItem {
        id: "E-1".into(),
        area: "Assets".into(),
        title: "Asset list".into(),
        description: "The current list of assets.".into(),
    };
    Desk { state, controls, items: vec![item], framework, files, ..Default::default() }
}
