//! An edited workbook coming back: what it would change, leave out and replace.

use attesta_domain::{
    artifact::ArtifactKind,
    revision::{Edit, Edits},
    wire::{Command, Revise, Verdict},
};
use attesta_reports::{MAX_EDITS_BYTES, read_edits};
use axum::{body::Body, extract::Query, http::HeaderMap};
use serde::Deserialize;
use serde_json::json;
use tokio::task::spawn_blocking;

use super::{
    bodies, commands,
    failure::{Answer, Failure},
    refusal::{AtStake, Standing},
    visitor::{Opened, REVIEWERS},
};

#[derive(Deserialize)]
pub(super) struct Edited {
    artifact: ArtifactKind,
}

/// Changes nothing: the answer holds the command that would, and each row of it names what it saw.
pub(super) async fn preview(
    opened: Opened,
    Query(Edited { artifact }): Query<Edited>,
    headers: HeaderMap,
    body: Body,
) -> Answer {
    let (session, id) = (&opened.visitor.session, opened.view.id);
    session.actor().require_role(&REVIEWERS)?;
    let draft = opened.view.shown(artifact, None).await?;
    let bytes = bodies::workbook(&opened.visitor.transfer, body, MAX_EDITS_BYTES).await?;
    let name = commands::about_file(&headers, "attesta-name").unwrap_or_default();
    let read = draft.clone();
    let brought = spawn_blocking(move || {
        bodies::require_modest_json(&bytes)?;
        read_edits(id, &read, &name, &bytes).map_err(Failure::invalid)
    });
    let brought = brought.await.map_err(Failure::internal)??;
    let revise =
        |rows: &[Edit]| Command::Revise(Revise::new(Edits { artifact, rows: rows.into() }));

    let mut rows = brought.edits.rows.clone();
    // A plain file names nothing, so its rows are held to the draft that this preview shows.
    for edit in &mut rows {
        edit.seen.get_or_insert_default();
    }
    let unnamed = |at: usize| brought.edits.rows[at].seen.is_none();
    let mut preview = session.preview(id, revise(&rows)).await?;
    let (current, mut clashing) = (draft.body.rows(), Vec::new());
    if preview.outcome.code == "ROW_CHANGED" {
        for clash in &preview.outcome.effect.clashes {
            let (at, Standing { seen, text, .. }) =
                (clash.edit as usize, Standing::of(clash, &current));
            rows[at].seen = Some(seen);
            clashing.extend((!unnamed(at)).then_some((at, text)));
        }
        preview = session.preview(id, revise(&rows)).await?;
    }
    let outcome = &preview.outcome;
    if outcome.status == Verdict::Refused {
        let code = if outcome.effect.clashes.is_empty() { &outcome.code } else { "INVALID_ROW" };
        return Err(Failure::refused(code, brought.refusal(outcome, &draft)));
    }
    let is_free = |at: &usize| clashing.iter().all(|(other, _)| other != at);
    let free: Vec<_> = (0..rows.len()).filter(is_free).map(|at| rows[at].clone()).collect();
    let clashes = clashing
        .iter()
        .map(|(at, text)| json!({ "text": text, "edit": json!(rows[*at]).to_string() }));
    let context = json!({
        "artifact": artifact,
        "rows": preview.rows,
        "changed": outcome.effect.changed.unwrap_or_default(),
        "left_out": brought.left_out,
        "clashes": clashes.collect::<Vec<_>>(),
        "voided": outcome.effect.voided.iter().map(AtStake::from).collect::<Vec<_>>(),
        "command": json!(revise(&free)).to_string(),
    });
    opened.page("edits", context).await
}
