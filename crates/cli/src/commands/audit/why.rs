//! A finding's provenance, as text.

use attesta_domain::artifact::GapRow;
use attesta_engine::audit::{CitedDocument, RowEdit, Why, WhyRequirement, WhyRun};

use super::history::approval;
use crate::render::{self, line, or_dash, short};

pub fn text(why: &Why) -> String {
    let approved = if why.approved { "approved" } else { "not approved" };
    let sections: [(_, String); 6] = [
        ("Requirements", why.requirements.iter().map(requirement).collect()),
        ("Controls", why.controls.iter().map(control).collect()),
        ("Documents", why.documents.iter().map(document).collect()),
        ("Edits", why.edits.iter().map(edit).collect()),
        ("Runs", why.runs.iter().map(run).collect()),
        ("Approvals", why.approvals.iter().map(approval).collect()),
    ];
    let section = |(title, body): &(_, String)| {
        let body = if body.is_empty() { "None" } else { body };
        format!(
            "\n{title}\n{}",
            body.lines().map(|it| ["  ", it, "\n"].concat()).collect::<String>()
        )
    };
    format!(
        "{} in gaps v{} ({}, {approved}), as of event {}\n{}",
        line(&why.id),
        why.version,
        why.draft.short(),
        why.head.sequence,
        sections.iter().map(section).collect::<String>()
    )
}

fn requirement(WhyRequirement { row, justification }: &WhyRequirement) -> String {
    let name = line(&format!("{} {} {}", row.framework, row.id, row.title));
    let basis = match &row.controls[..] {
        _ if row.excluded => format!(", as the SoA excludes it: {}", line(justification)),
        [] => ", with no mapped control".into(),
        controls => format!(", by mapped controls {}", line(&controls.join(", "))),
    };
    let own = if row.is_control { String::new() } else { grounds(row) };
    format!("{name}: {}{basis}\n{own}", row.status)
}

fn grounds(row: &GapRow) -> String {
    let suggested = render::suggestion(row).map(|it| format!("  {}\n", line(&it)));
    suggested.unwrap_or_default() + &render::quotes(&row.points, &row.citations)
}

fn control(row: &GapRow) -> String {
    let decided = row.decision.as_ref().map(|it| format!(", decided by {}", line(&it.by)));
    format!(
        "{} {}: {}{}\n{}  The agent proposed {}: {}\n",
        line(&row.id),
        line(&row.title),
        row.status,
        decided.unwrap_or_default(),
        grounds(row),
        row.proposed.unwrap_or(row.status),
        line(&row.rationale),
    )
}

fn document(CitedDocument { id, name, sha256, .. }: &CitedDocument) -> String {
    format!("{id} {}, SHA-256 {}\n", line(name), or_dash(*sha256))
}

fn edit(RowEdit { artifact, id, value, decision, .. }: &RowEdit) -> String {
    let what = value.as_ref().map_or("a note".into(), |value| format!("set to {value}"));
    let (by, at, reason) =
        (line(&decision.by), decision.at.format("%FT%TZ"), line(&decision.reason));
    let bulk = if decision.bulk { " in bulk" } else { "" };
    let accepted = if decision.as_suggested { " as suggested" } else { "" };
    format!("{artifact} {}: {what}{accepted}{bulk} by {by} at {at}: {reason}\n", line(id))
}

fn run(WhyRun { run, calls }: &WhyRun) -> String {
    let calls = calls.iter().map(|call| {
        let (input, output) =
            (call.input_hash.short(), or_dash(call.output_hash.map(|it| it.short())));
        let called = line(&format!("{} {}", call.tool_name, call.action));
        format!("  {called}: {}, input {input}, output {output}\n", call.status)
    });
    let by = format!(
        "{} {}, model {}, prompt {}",
        run.agent_id,
        or_dash(run.agent_version.as_ref()),
        or_dash(run.model.as_ref()),
        or_dash(run.prompt_version.as_ref())
    );
    let (id, stage) = (short(run.agent_run_id), or_dash(run.stage));
    format!("{id} proposed {stage}: {}\n{}", line(&by), calls.collect::<String>())
}
