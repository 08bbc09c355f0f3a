//! The one screen on which a person approves or rejects the draft at the gate.

use attesta_domain::{
    artifact::{Artifact, ArtifactKind, Body, Gaps},
    assessment::Version,
    row::Row,
};
use serde_json::{Value, json};

use super::{failure::Answer, figures::Conclusions, visitor::Opened};

pub(super) async fn page(opened: Opened) -> Answer {
    let view = &opened.view;
    let Some(gate) = view.open_gate() else { return opened.page("approval", json!({})).await };
    let (kind, me) = (gate.draft.artifact, &opened.visitor.session.actor().name);
    let draft = view.require_draft(kind, None).await?;
    let gaps = match kind {
        ArtifactKind::Gaps | ArtifactKind::Report => view.draft(Gaps::KIND, None).await?,
        _ => None,
    };
    let gaps = gaps.as_ref().and_then(|draft| Gaps::of(&draft.body));
    let context = json!({
        "draft": { "hash": draft.draft, "version": draft.version, "notes": draft.notes },
        "rule": gate.rule,
        "is_editor": gate.stage.editors.contains(me),
        "figures": figures(&draft.body),
        "changes": view.changes(kind, baseline(&gate.stage.versions)).await?,
        "conclusions": gaps.map(Conclusions::of),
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
    let mut rows = artifact.rows();
    // An excluded control is counted, as not applicable. An excluded requirement is not.
    rows.retain(|row| row.key().framework.is_none() || row.locked().is_none());
    let value = |row: &&dyn Row| match artifact.kind() {
        ArtifactKind::Poam if row.value("status") == "dropped" => "dropped".into(),
        ArtifactKind::Poam => row.value("severity"),
        ArtifactKind::Maturity if row.unjudged() => "unrated".into(),
        ArtifactKind::Maturity => format!("level_{}", row.value("level")),
        _ => row.value(row.fields()[0].name),
    };
    // The gap analysis and the report have their figures in the conclusions.
    let is_told = matches!(artifact.kind(), ArtifactKind::Gaps | ArtifactKind::Report);
    let counted = rows.iter().filter(|row| !is_told && !row.fields().is_empty());
    let values: Vec<_> = counted.map(value).collect();
    let shifted = rows
        .iter()
        .map(|row| row.review())
        .filter(|review| review.stale && review.previous.as_ref().is_some_and(|it| it.earlier));
    let (bulk, singly): (Vec<_>, Vec<_>) =
        rows.iter().filter_map(|row| row.decision()).partition(|decision| decision.bulk);
    json!({ "values": values, "singly": singly.len(), "bulk": bulk.len(), "shifted": shifted.count() })
}
