mod edits;
mod exports;
mod limits;
mod oscal;
mod template;

use attesta_domain::{artifact::*, catalog::FrameworkRef, scope::Period, views::Dossier};
use chrono::NaiveDate;

use crate::{Firm, Format, render};

const PASTED: &str = "=1+1 first\u{b}second\u{1} <b>&third";

fn date(text: &str) -> NaiveDate {
    text.parse().unwrap()
}

fn draft<T>(body: T) -> Draft<T> {
    let (draft, run, notes) = Default::default();
    Draft { version: 1, draft, approved: true, run, notes, body }
}

fn file(dossier: &Dossier, format: Format) -> Vec<u8> {
    render(dossier, Firm::NONE, format).unwrap().remove(0).bytes
}

/// 7 met, 3 not met and 5 not applicable controls, out of order, and an expired acceptance.
fn dossier() -> Dossier {
    let statuses =
        [&[Status::Met; 7][..], &[Status::NotMet; 3], &[Status::NotApplicable; 5]].concat();
    let citation = Citation { document: "a.md".into(), quote: PASTED.into(), ..Default::default() };
    let control = |(index, status)| GapRow {
        id: format!("AC-{}", index + 1),
        domain: "Access".into(),
        status,
        rationale: PASTED.into(),
        citations: vec![citation.clone()],
        ..Default::default()
    };
    let requirements = ["A.5.10", "A.5.2", "1.10", "1.1", "2.10"].map(|id| SoaRow {
        framework: "std".into(),
        id: id.into(),
        justification: PASTED.into(),
        controls: vec!["AC-1".into()],
        ..Default::default()
    });
    let soa = Soa { requirements: requirements.into() };
    let controls = statuses.into_iter().enumerate().rev().map(control).collect();
    let mut gaps = Gaps { controls, ..Default::default() };
    gaps.roll_up(&soa);
    let row = MaturityRow { id: "AC-1".into(), level: Some(2), target: 3, ..Default::default() };
    let mut maturity = Maturity { controls: vec![row], domains: Vec::new() };
    maturity.summarise();
    let item = PoamItem {
        id: "P-1".into(),
        controls: vec!["AC-8".into()],
        owner: "IT lead".into(),
        due: date("2026-09-01"),
        status: ItemStatus::RiskAccepted,
        acceptance: Some(RiskAcceptance { expires: date("2026-07-01"), ..Default::default() }),
        milestones: vec![Milestone { title: PASTED.into(), due: date("2026-08-01") }],
        ..Default::default()
    };
    let section = Section { id: "summary".into(), text: PASTED.into(), ..Default::default() };
    let document = DocumentRow { name: "a.md".into(), ..Default::default() };
    Dossier {
        period: Period::year_ending(date("2026-06-30")),
        as_of: "2026-07-08T12:00:00Z".parse().unwrap(),
        frameworks: vec![FrameworkRef { id: "std".into(), name: "Standard".into() }],
        gates: vec![ArtifactKind::Soa, ArtifactKind::Gaps],
        documents: Some(draft(Documents { documents: vec![document] })),
        soa: Some(draft(soa)),
        gaps: Some(draft(gaps)),
        maturity: Some(draft(maturity)),
        poam: Some(draft(Poam { items: vec![item], dropped: Vec::new() })),
        report: Some(draft(Report { sections: vec![section], ..Default::default() })),
        ..Default::default()
    }
}
