use attesta_domain::{
    DocumentId, Source,
    artifact::{ArtifactKind, Citation, DocumentKind, DocumentRow, Documents, Shows},
    tools::ToolErrorCode,
};
use serde_json::json;

use super::fixture::{POLICY, RECORD, Run, library, period};
use crate::complete_citations;

fn corrected(date: &str) -> Documents {
    let (kind, date) = (Some(DocumentKind::Record), date.parse().ok());
    Documents {
        documents: vec![DocumentRow { id: DocumentId(2), kind, date, ..Default::default() }],
    }
}

#[tokio::test]
async fn the_nine_agents_pass_their_own_guardrails() {
    let mut run = Run::of("knowledge_steward");
    for contract in run.gateway.policy().current().contracts() {
        run.become_agent(&contract.id);
        let outcome = attesta_agents::run(&contract.id, &run, None).await.unwrap();
        run.accept();
        assert_eq!(
            run.gateway.check_output(&run, json!(outcome.notes), true).await,
            Ok(outcome.notes)
        );
        for call in run.records.lock().unwrap().iter() {
            // These only improve a draft, so an operator's own policy loads without granting them.
            let is_optional = call.tool == "scf_mapping_lookup"
                || (&*contract.id, &*call.tool) == ("scope_soa_architect", "kb_evidence_search");
            assert!(
                is_optional || contract.needs.contains(&call.tool),
                "{} needs {}",
                contract.id,
                call.tool
            );
        }
    }
    assert_eq!(run.drafts.len(), 9);
}

#[tokio::test]
async fn controls_come_in_the_detail_asked_for() {
    let run = Run::of("newcomer");
    for (brief, maturity) in [(false, false), (true, false), (false, true)] {
        let input =
            json!({ "ids": ["S1.2", "S1.1", "S1.2"], "brief": brief, "maturity": maturity });
        let answer = run.ask("scf_control_lookup", input).await.unwrap();
        let [first, _] = &answer.output["controls"].as_array().unwrap()[..] else { panic!() };
        assert_eq!(first["id"], "S1.2");
        assert_eq!(first["description"] == "", brief);
        assert_eq!(first["maturity_criteria"] != json!([]), maturity);
        assert_eq!(answer.sources, [Source::Catalog]);
    }
}

#[tokio::test]
async fn mappings_are_read_either_way() {
    let run = Run::of("newcomer");
    for (input, expected) in [
        (json!({}), "R1 R2 R3"),
        (json!({ "controls": ["S1.3"] }), "R1 R2"),
        (json!({ "requirements": ["R2", "R3"], "framework_id": "demo" }), "R2 R3"),
    ] {
        let output = run.ask("scf_mapping_lookup", input).await.unwrap().output;
        let rows = output["frameworks"][0]["requirements"].as_array().unwrap().iter();
        assert_eq!(
            rows.map(|it| it["id"].as_str().unwrap()).collect::<Vec<_>>().join(" "),
            expected
        );
    }
}

#[tokio::test]
async fn a_persons_correction_decides_what_a_citation_shows() {
    let mut run = Run::of("gap_analyst");
    for (date, shows) in [("2026-06-30", "operation"), ("2026-07-01", "design")] {
        let documents = corrected(date).into();
        run.drafts.insert(ArtifactKind::Documents, documents);
        let answer =
            run.ask("kb_evidence_search", json!({ "query": "stale accounts" })).await.unwrap();
        let hit = &answer.output["citations"][0];
        assert_eq!([&hit["quote"], &hit["date"], &hit["shows"]], [RECORD, date, shows]);
        assert_eq!(answer.sources, [Source::Document(DocumentId(2))]);
    }
}

#[tokio::test]
async fn a_quote_is_verified_against_its_own_document() {
    let run = Run::of("gap_analyst");
    let claims = json!({ "citations": [
        { "document": "policy.md", "quote": POLICY, "kind": "record", "shows": "operation" },
        { "document": "policy.md", "quote": RECORD },
    ]});
    let found = &run.ask("kb_evidence_search/verify", claims).await.unwrap().output["citations"];
    assert_eq!([&found[0]["kind"], &found[0]["shows"]], ["policy", "design"]);
    assert!(found[1].is_null());
}

#[tokio::test]
async fn a_quote_that_redaction_would_alter_stays_verifiable() {
    let mut run = Run::of("gap_analyst");
    run.library = library(&[(
        "token=abc123.md",
        Some("Backups are restored with password=swordfish daily."),
    )]);
    let hits = run.ask("kb_evidence_search", json!({ "query": "backups" })).await.unwrap().output;
    assert_eq!(hits["citations"][0]["quote"], "Backups are restored with password=");
    assert_eq!(run.ask("kb_evidence_search/verify", hits.clone()).await.unwrap().output, hits);
}

#[tokio::test]
async fn a_persons_citations_are_completed_or_refused_whole() {
    let (library, documents) = (Run::of("a").library, corrected("2026-03-31"));
    let cite = |quote: &str| Citation {
        document: "q1.md".into(),
        quote: quote.into(),
        ..Default::default()
    };
    let mut citations = [cite("access  review found"), cite("invented")];
    let error =
        complete_citations(&library, Some(&documents), period(), &mut citations).await.unwrap_err();
    assert!(
        error.code == ToolErrorCode::GuardrailViolation && error.reason.ends_with("citation 2")
    );
    assert_eq!(citations[0], cite("access  review found"));
    complete_citations(&library, Some(&documents), period(), &mut citations[..1]).await.unwrap();
    assert_eq!(
        (&*citations[0].quote, citations[0].shows),
        ("access review found", Shows::Operation)
    );
}
