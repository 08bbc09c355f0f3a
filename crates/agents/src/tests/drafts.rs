//! What the agents draft with no language model.

use attesta_domain::{
    artifact::{ArtifactKind as Kind, *},
    tools::{ToolError, ToolErrorCode},
};
use insta::assert_snapshot;
use strum::VariantArray;

use super::{
    company::{company, file},
    render,
    toolbox::{Desk, UP_TO_EVIDENCE},
};

const LATER: [(&str, Kind); 3] = [
    ("maturity_assessor", Kind::Maturity),
    ("poam_planner", Kind::Poam),
    ("report_writer", Kind::Report),
];

async fn story(desk: &Desk, stages: impl IntoIterator<Item = (&str, Kind)>) -> String {
    let mut story = Vec::new();
    for (agent, kind) in stages {
        story.push(render::run(desk, kind, &desk.run(agent).await));
    }
    story.join("\n")
}

async fn at_the_gaps_gate() -> Desk {
    let desk = company().up_to_evidence().await;
    desk.run("gap_analyst").await;
    desk
}

#[tokio::test]
async fn search_alone_judges_nothing() {
    let agents = UP_TO_EVIDENCE.into_iter().chain(["gap_analyst"]);
    let stages = agents.zip(Kind::VARIANTS.iter().copied()).chain(LATER);
    assert_snapshot!(story(&company(), stages).await);
}

#[tokio::test]
async fn later_stages_follow_peoples_decisions() {
    let desk = at_the_gaps_gate().await;
    desk.decide("ACC-02", Status::NotMet, "Contractors use a password alone");
    desk.decide("ACC-02.1", Status::PartiallyMet, "Only administrators have keys.");
    desk.decide("ACC-10", Status::Met, "Seen in the interview");
    desk.decide("INV-01", Status::Inherited, "The host keeps the inventory");
    desk.decide("INV-02", Status::NotApplicable, "The company owns no assets");
    desk.decide("RES-01", Status::Met, "Restored in June");
    desk.decide("A.6.1", Status::NotMet, "Nobody is screened");
    assert_snapshot!(story(&desk, LATER).await);
}

#[tokio::test]
async fn the_report_needs_neither_maturity_nor_a_plan() {
    let desk = at_the_gaps_gate().await;
    desk.run("report_writer").await;
    let ids: Vec<_> = desk.draft::<Report>().sections.into_iter().map(|it| it.id).collect();
    assert_eq!(
        ids,
        ["summary", "scope", "method", "limitations", "results", "priorities", "next_steps"]
    );
}

#[tokio::test]
async fn an_expired_acceptance_is_reported_as_open() {
    let mut desk = at_the_gaps_gate().await;
    desk.decide("ACC-02", Status::NotMet, "Contractors use a password alone");
    desk.run("poam_planner").await;
    let expires = desk.state.today;
    desk.revise(|poam: &mut Poam| {
        let (owner, reason) = ("IT lead".into(), "Few contractors".into());
        poam.items[0].status = ItemStatus::RiskAccepted;
        poam.items[0].acceptance = Some(RiskAcceptance { owner, reason, expires });
    });
    for (today, open_again) in [(expires, false), (expires.succ_opt().unwrap(), true)] {
        desk.state.today = today;
        desk.run("report_writer").await;
        let text = render::draft(&desk, Kind::Report);
        assert_eq!(text.contains("has expired"), open_again);
        assert_eq!(text.contains("The risk is accepted under FIX-ACC-02"), !open_again);
    }
}

#[tokio::test]
async fn late_evidence_changes_its_own_row_and_leaves_what_applies() {
    let mut desk = at_the_gaps_gate().await;
    let applicability =
        |soa: Soa| soa.requirements.into_iter().map(|row| row.applicability).collect::<Vec<_>>();
    let (soa, before) = (applicability(desk.draft()), desk.draft::<Gaps>().controls);
    let text = "The inventory was counted.";
    desk.files.push(file(5, "count.md", DocumentKind::Record, "2026-03-01", text));
    let desk = desk.up_to_evidence().await;
    desk.run("gap_analyst").await;
    let after = desk.draft::<Gaps>().controls;
    let changed: Vec<_> = after.iter().filter(|row| !before.contains(row)).collect();
    assert_eq!(changed, [&desk.finding("INV-01")]);
    assert_eq!(changed[0].status, Status::RequiresValidation);
    assert_eq!(applicability(desk.draft()), soa);
}

#[tokio::test]
async fn a_rejection_flags_and_searches_for_the_rows_that_it_names() {
    let mut desk = at_the_gaps_gate().await;
    desk.state.feedback = vec![
        "Too few quotes on 5 rows".into(),
        "Look again at a.5.10. It is in the equipment list; ACC-02.1 is fine.".into(),
    ];
    let stages = [("scope_soa_architect", Kind::Soa), ("gap_analyst", Kind::Gaps)];
    assert_snapshot!(story(&desk, stages).await);
}

#[tokio::test]
async fn nothing_applicable_gives_empty_drafts_and_no_score() {
    let mut desk = company();
    desk.framework.requirements.retain(|row| row.presupposes.is_some());
    let desk = desk.up_to_evidence().await;
    desk.run("gap_analyst").await;
    story(&desk, LATER).await;
    assert_eq!(desk.draft::<Evidence>().controls, []);
    assert_eq!(desk.draft::<Poam>().items, []);
    assert!(render::draft(&desk, Kind::Report).contains("there is no score"));
}

#[tokio::test]
async fn an_error_says_whether_to_retry_and_repeats_no_text() {
    let mut desk = company();
    let missing = desk.try_run("gap_analyst", None).await.unwrap_err();
    assert!(missing.to_string().contains("needs the soa artifact") && !missing.is_transient());
    assert!(!desk.try_run("auditor", None).await.unwrap_err().is_transient());
    let codes = [(ToolErrorCode::ToolTimeout, true), (ToolErrorCode::GuardrailViolation, false)];
    for (code, transient) in codes {
        desk.refusal = Some(ToolError::new(code, "not in salaries.xlsx"));
        let error = desk.try_run("knowledge_steward", None).await.unwrap_err();
        assert_eq!(error.is_transient(), transient);
        assert!(!error.to_string().contains("salaries"));
    }
}
