//! The one screen on which a person approves or rejects the draft at the gate.

use attesta_domain::{
    artifact::{Artifact, Decision},
    assessment::Version,
};
use serde_json::{Value, json};

use super::{failure::Answer, visitor::Opened};

pub(super) async fn page(opened: Opened) -> Answer {
    let view = &opened.view;
    let Some(gate) = view.open_gate() else { return opened.page("approval", json!({})).await };
    let (kind, me) = (gate.draft.artifact, &opened.visitor.session.actor().name);
    let draft = view.require_draft(kind, None).await?;
    let context = json!({
        "draft": { "hash": draft.draft, "version": draft.version, "notes": draft.notes },
        "rule": gate.rule,
        "is_editor": gate.stage.editors.contains(me),
        "figures": figures(&draft.body),
        "changes": view.changes(kind, baseline(&gate.stage.versions)).await?,
        "feedback": view.feedback(kind).await?,
    });
    opened.page("approval", context).await
}

/// Each decision makes a version, so "the one before" would show a single row. An approver wants
/// what changed since the last approval, or the draft that was sent back, or the agent's own.
fn baseline(versions: &[Version]) -> Option<u32> {
    let (current, earlier) = versions.split_last()?;
    let approved = earlier.iter().rfind(|version| version.approved);
    let replaced = earlier.iter().rfind(|version| version.proposal != current.proposal);
    approved.or(replaced).or(earlier.first()).map(|version| version.id.version)
}

fn figures(artifact: &Artifact) -> Value {
    match artifact {
        Artifact::Soa(soa) => json!({
            "reviewed": reviewed(soa.requirements.iter().map(|row| &row.decision)),
            "values": soa.requirements.iter().map(|row| row.applicability).collect::<Vec<_>>(),
        }),
        Artifact::Gaps(gaps) => json!({
            "reviewed": reviewed(gaps.controls.iter().map(|row| &row.decision)),
            "score": gaps.score,
            "values": gaps.controls.iter().map(|row| row.status).collect::<Vec<_>>(),
        }),
        Artifact::Maturity(maturity) => {
            let level =
                |level: Option<u8>| level.map_or("unrated".into(), |it| format!("level_{it}"));
            json!({
                "reviewed": reviewed(maturity.controls.iter().map(|row| &row.decision)),
                "values": maturity.controls.iter().map(|row| level(row.level)).collect::<Vec<_>>(),
            })
        }
        Artifact::Poam(poam) => json!({
            "reviewed": reviewed(poam.items.iter().map(|item| &item.decision)),
            "values": poam.items.iter().map(|item| item.severity).collect::<Vec<_>>(),
        }),
        Artifact::Report(report) => json!({
            "score": report.score,
            "values": report.findings.iter().map(|row| row.status).collect::<Vec<_>>(),
        }),
        _ => json!({}),
    }
}

fn reviewed<'a>(decisions: impl Iterator<Item = &'a Option<Decision>>) -> Value {
    let (bulk, singly): (Vec<_>, Vec<_>) = decisions.flatten().partition(|decision| decision.bulk);
    json!({ "singly": singly.len(), "bulk": bulk.len() })
}
