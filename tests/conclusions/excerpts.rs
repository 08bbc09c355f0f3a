//! A revision is vetted against the rows that it names. The whole draft must give the same verdict.

use attesta_domain::{
    artifact::{Artifact, ArtifactKind, Body, Draft, Gaps},
    assessment::{DraftRef, Version},
    effect::Effect,
    revision::{Carry, Edit, Edits, Layers, Revision, Setting, Vetting},
    row::Findings,
};
use rand::{prelude::*, rngs::StdRng};
use serde_json::{Value, json};

const IDS: [&str; 12] = ["A", "a", "B", "C", "D", "R1", "R2", "R3", "4.1", "d1", "d2", "Ü.md"];

fn proposal(kind: ArtifactKind, rng: &mut StdRng) -> Draft {
    let quote = json!({ "document_id": "d1", "document": "a.md", "quote": "Doors are locked" });
    let statuses = ["requires_validation", "not_evidenced", "met"];
    let controls = IDS[..5].iter().map(|id| {
        json!({ "id": id, "status": statuses.choose(rng), "citations": [quote], "level": 1, "target": 3, "rationale": "" })
    });
    let controls: Vec<_> = controls.collect();
    let mut requirements = Vec::new();
    for (framework, id) in ["x", "y"].iter().flat_map(|it| IDS[4..9].iter().map(move |id| (it, id)))
    {
        let is_control = *id == "D";
        let mapped =
            IDS[..5].iter().filter(|it| if is_control { *it == id } else { rng.random_bool(0.3) });
        let mapped: Vec<_> = mapped.collect();
        requirements.push(json!({
            "framework": framework, "id": id, "controls": mapped, "is_control": is_control,
            "added_controls": if *id == "R3" { vec!["C"] } else { vec![] },
            "by_controls": (!mapped.is_empty() && rng.random_bool(0.9)).then_some("not_evidenced"),
            "status": "not_evidenced", "mandatory": *id == "4.1", "excluded": rng.random_bool(0.1),
            "applicability": "applicable", "justification": "It applies",
        }));
    }
    let documents = (1..)
        .zip(["d2", "Ü.md", "B", "b"])
        .map(|(id, name)| json!({ "id": format!("d{id}"), "name": name, "status": "read" }));
    let mut body: Artifact = serde_json::from_value(json!({
        "artifact": kind, "controls": controls, "requirements": requirements,
        "documents": documents.collect::<Vec<_>>(),
    }))
    .unwrap();
    if let Artifact::Gaps(gaps) = &mut body {
        gaps.rescore();
    }
    let (draft, run, notes) = Default::default();
    Draft { version: 1, draft, approved: false, run, notes, body }
}

fn edit(kind: ArtifactKind, rng: &mut StdRng) -> Edit {
    let quotes = json!([{ "document": "a.md", "quote": "Doors are locked" }]);
    let status = ["met", "not_met", "partially_met", "not_evidenced", "not_applicable"].choose(rng);
    let own = match kind {
        ArtifactKind::Gaps => json!([
            { "status": status }, { "status": status }, { "status": status }, { "adopt": true }, { "adopt": true },
            { "design": "met" }, { "root_cause": "Haste" }, { "keep_citations": quotes }, { "drop_citations": quotes },
        ]),
        ArtifactKind::Soa => {
            json!([{ "applicability": "applicable" }, { "applicability": "not_applicable" }, { "owner": "IT" }])
        }
        ArtifactKind::Maturity => json!([{ "level": rng.random_range(0..5) }, { "target": 4 }]),
        _ => json!([{ "kind": "record" }, { "kind": "policy" }]),
    };
    let any = [json!({}), json!({ "withdraw": true }), json!({ "confirm": true })];
    let choices = if rng.random_bool(0.8) { &own.as_array().unwrap()[..] } else { &any };
    let mut edit: Value = choices.choose(rng).unwrap().clone();
    let id = IDS.choose(rng).unwrap();
    edit["id"] =
        if rng.random_bool(0.2) { format!(" {} ", id.to_lowercase()) } else { id.to_string() }
            .into();
    edit["framework"] = json!([None, Some("x"), Some("Y")].choose(rng));
    edit["reason"] = format!("Reason {}", rng.random_range(0..3)).into();
    edit["seen"] = json!(rng.random_bool(0.1).then_some("b0r0"));
    serde_json::from_value(edit).unwrap()
}

fn verdict(edits: &Edits, draft: &Artifact, gaps: &Artifact, by: &str) -> (Option<Edits>, Effect) {
    let setting = Setting {
        draft,
        revision: 1,
        findings: Findings::new(Gaps::of(gaps)),
        today: Default::default(),
        by,
        is_closed: false,
        is_relied_on: false,
        attachments: Vec::new(),
    };
    let mut effect = Effect::default();
    (Vetting::new(edits.clone(), draft).verdict(&setting, &mut effect).ok(), effect)
}

fn whole(layers: &Layers) -> Artifact {
    let (draft, run, proposal, notes) = Default::default();
    let id = DraftRef { artifact: layers.proposal.body.kind(), version: 1, draft };
    let revisions = layers.revisions();
    let version = Version { id, run, proposal, notes, revisions, gaps: None, approved: false };
    layers.draft(&version).body.clone()
}

#[test]
fn an_excerpt_gives_the_verdict_of_the_whole_draft_from_fewer_rows() {
    use ArtifactKind::{Documents, Gaps, Maturity, Soa};
    let (mut accepted, mut adopted, mut clashes) = ([0; 4], 0, 0);
    for seed in 0..30 {
        let rng = &mut StdRng::seed_from_u64(seed);
        let kinds = [Gaps, Soa, Maturity, Documents];
        let mut piles = kinds.map(|kind| Layers::new(proposal(kind, rng), Carry::default()));
        for _ in 0..400 {
            let at = *[0, 0, 0, 0, 1, 2, 3].choose(rng).unwrap();
            let rows =
                (0..*[1, 1, 2, 3].choose(rng).unwrap()).map(|_| edit(kinds[at], rng)).collect();
            let (edits, by) =
                (Edits { artifact: kinds[at], rows }, ["Ann", "Bo"].choose(rng).unwrap());
            let (all, part) = (whole(&piles[at]), piles[at].excerpt(&edits.rows));
            let expected = verdict(&edits, &all, &whole(&piles[0]), by);
            let given = verdict(&edits, &part, &piles[0].excerpt(&edits.rows), by);
            assert_eq!(given, expected, "seed {seed}: {edits:?}");
            assert!(edits.rows.len() > 1 || part.rows().len() < all.rows().len());
            clashes += expected.1.clashes.len();
            if let Some(edits) = expected.0.filter(|it| !it.rows.is_empty()) {
                accepted[at] += 1;
                adopted += edits.rows.iter().filter(|it| it.adopt).count();
                let revision =
                    Revision { by: by.to_string(), at: Default::default(), bulk: false, edits };
                piles[at].add(&revision, false);
            }
        }
    }
    assert!(
        accepted.iter().all(|it| *it > 50) && adopted > 5 && clashes > 5,
        "{accepted:?} {adopted} {clashes}"
    );
}
