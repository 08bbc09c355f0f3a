//! What holds for any decisions, and at the size of a whole catalog.

use std::collections::HashSet;

use attesta_domain::artifact::*;
use rand::{SeedableRng, rngs::StdRng, seq::IndexedRandom};
use strum::VariantArray;

use super::{
    company::{company, control, file, requirement},
    render,
    toolbox::Desk,
};

fn open_controls_are_planned_once(desk: &Desk) {
    let items = desk.draft::<Poam>().items;
    assert_eq!(items.iter().map(|it| &it.id).collect::<HashSet<_>>().len(), items.len());
    for row in desk.draft::<Gaps>().controls {
        let planned = items.iter().filter(|item| item.controls.contains(&row.id));
        let expected = match row.status {
            Status::NotMet | Status::PartiallyMet => vec![ActionKind::Remediate],
            Status::NotEvidenced if row.decision.is_some() => vec![ActionKind::CollectEvidence],
            _ => vec![],
        };
        assert_eq!(planned.map(|item| item.kind).collect::<Vec<_>>(), expected);
    }
}

#[tokio::test]
async fn later_drafts_agree_with_any_findings() {
    let mut random = StdRng::seed_from_u64(9);
    let desk = company().up_to_evidence().await;
    let slips =
        [" 1 are ", " 1 controls", " 1 items", " 1 require ", " 2 is ", " 0 is ", "..", "  "];
    for _ in 0..60 {
        desk.run("gap_analyst").await;
        for row in desk.draft::<Gaps>().controls.iter().filter(|row| !row.excluded) {
            desk.decide(&row.id, *Status::VARIANTS.choose(&mut random).unwrap(), "Seen");
        }
        for agent in ["maturity_assessor", "poam_planner", "report_writer"] {
            desk.run(agent).await;
        }
        open_controls_are_planned_once(&desk);
        for row in desk.draft::<Maturity>().controls {
            let finding = desk.finding(&row.id);
            assert_ne!(finding.status, Status::NotApplicable);
            assert_eq!(row.level.is_some(), finding.status.is_judged());
            assert!(row.level <= Some(2) || finding.citations[0].shows == Shows::Operation);
        }
        assert_eq!(desk.draft::<Report>().score, desk.draft::<Gaps>().score);
        let report = render::draft(&desk, ArtifactKind::Report);
        assert!(slips.iter().all(|slip| !report.contains(slip)), "{report}");
    }
}

#[tokio::test]
async fn a_whole_catalog_takes_few_calls_and_gives_no_item_until_rows_are_judged() {
    let mut desk = company();
    let place = |n: u32| (format!("D{}-{}", n % 33, n / 33), format!("Domain {}", n % 33));
    desk.controls = (0..1468)
        .map(|n| control(&place(n).0, "A Control", &place(n).1, 5, &format!("<{n}>")))
        .collect();
    desk.framework.requirements =
        desk.controls.iter().map(|it| requirement(&format!("R{}", it.id), &[&it.id])).collect();
    let text = |n| if n < 700 { format!("On <{n}>.") } else { String::new() };
    desk.files = (0..2000)
        .map(|n| file(n, &format!("{n}.md"), DocumentKind::Policy, "", &text(n)))
        .collect();
    let desk = desk.up_to_evidence().await;
    for agent in ["gap_analyst", "maturity_assessor", "poam_planner", "report_writer"] {
        desk.run(agent).await;
    }
    open_controls_are_planned_once(&desk);
    assert_eq!(desk.draft::<Poam>().items.len(), 0);
    assert!(*desk.calls.lock().unwrap() < 100);
}
