//! Where an assessment stands, and the command that moves it on.

use attesta_domain::{
    artifact::ArtifactKind,
    assessment::{GateStatus, Phase, Status},
};

use super::{count, line, or_dash, short, table};

pub fn status(status: &Status) -> String {
    let frameworks: Vec<_> = status.frameworks.iter().map(|framework| &*framework.id).collect();
    let frameworks =
        if frameworks.is_empty() { "no frameworks yet".into() } else { frameworks.join(", ") };
    let stages = status.stages.iter().map(|stage| {
        let draft = stage
            .version
            .zip(stage.draft)
            .map(|(number, hash)| format!("v{number} {}", hash.short()));
        [stage.name.to_string(), stage.state.to_string().replace('_', " "), or_dash(draft)]
    });
    format!(
        "{}{}\nAssessment {}\n{}; catalog {}; {}; {} to {}\n\n{}\n{}",
        line(&status.organization),
        if status.sample { " [sample]" } else { "" },
        status.id,
        line(&frameworks),
        status.catalog.version,
        count(status.documents, "document"),
        status.period.start,
        status.period.end,
        table(["stage", "state", "draft"], stages),
        way_on(status),
    )
}

fn way_on(status: &Status) -> String {
    let (id, stage) = (short(status.id), or_dash(status.stage));
    match (status.state, &status.gate) {
        (Phase::AwaitingApproval, Some(gate)) => at_gate(&id, gate),
        (Phase::Closed, _) => format!("Closed.\n  attesta export {id} --out DIR"),
        (Phase::Cancelled, _) => "Cancelled.".into(),
        (Phase::Failed, _) => format!(
            "The {stage} stage failed: {}\n  attesta runs {id}\n  attesta retry {id}",
            line(status.error.as_deref().unwrap_or("no run brought a draft"))
        ),
        (Phase::AwaitingAdmission, _) => format!(
            "Late evidence ({}) holds back approvals until you admit or defer it.\n  \
             attesta admit {id} --reason TEXT\n  attesta defer {id} --reason TEXT",
            count(status.late_evidence.len(), "document")
        ),
        (Phase::AwaitingFrameworks, _) => format!(
            "It waits for the choice of frameworks.\n  attesta catalog frameworks\n  \
             attesta select {id} --framework NAME"
        ),
        (Phase::AwaitingAgent, _) => format!("The {stage} stage waits for an outside agent."),
        (Phase::AwaitingCommand, _) if status.stage.is_none() => {
            format!("Every gate is passed.\n  attesta close {id}")
        }
        (Phase::AwaitingCommand, _) if status.documents == 0 => {
            format!("It has no documents yet.\n  attesta add {id} PATH")
        }
        (Phase::AwaitingCommand, _) => {
            format!("It waits for a command.\n  attesta start {id} {stage}")
        }
        (Phase::Running | Phase::AwaitingApproval, _) => {
            format!("The {stage} stage is under way.\n  attesta status {id}")
        }
    }
}

fn at_gate(id: &str, gate: &GateStatus) -> String {
    let (name, hash) = (gate.name, gate.draft.short());
    let unjudged = match gate.tally.unjudged {
        0 => String::new(),
        unrated if name == ArtifactKind::Maturity => format!(", {unrated} unrated"),
        unjudged => format!(", {unjudged} unjudged"),
    };
    let quorum = match gate.quorum {
        1 => String::new(),
        quorum => format!(" It has {} of {quorum} approvals.", gate.approved_by.len()),
    };
    format!(
        "{} v{} awaits approval ({}{unjudged}).{quorum}\n  attesta show {id} {name}\n  \
         attesta approve {id} --draft {hash} --reason TEXT\n  \
         attesta reject {id} --draft {hash} --reason TEXT\n  attesta revise {id} {name} FILE",
        name.title(),
        gate.version,
        count(gate.tally.rows, "row"),
    )
}
