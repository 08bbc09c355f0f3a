//! Why the report can be trusted, and how far.

use attesta_domain::{
    artifact::{ArtifactKind, Decision},
    count,
};

use super::{Block, Cell, Style, limitations};
use crate::{
    model::Model,
    palette::Tone,
    phrases::decided_by,
    text::{day, label, moment},
};

pub(super) fn sign_off(model: &Model) -> Vec<Block> {
    let dossier = model.dossier;
    let rows = dossier.gates.iter().map(|gate| {
        let approval = dossier.approvals.iter().rfind(|it| it.gate == *gate);
        let is_empty =
            *gate == ArtifactKind::Maturity && model.maturity.iter().all(|it| it.level.is_none());
        match approval.filter(|_| !model.open_gates().contains(gate)) {
            Some(it) => [
                Cell::strong(gate.title())
                    .all(Style::Muted, is_empty.then_some("Nothing was rated")),
                Cell::plain(&it.by),
                Cell::plain(day(it.at.date_naive())),
            ],
            None => [
                Cell::strong(gate.title()),
                Cell::new(Style::Badge(Tone::Caution), "Not yet approved"),
                Cell::default(),
            ],
        }
    });
    vec![
        Block::table([("Part", 45), ("Approved by", 35), ("On", 20)], rows),
        place_to_sign(model, []),
        Block::paragraph(
            "Every step of the assessment is on record in a hash chain. With this hash an auditor \
             can tell whether that record was changed later.",
        ),
        Block::Facts(vec![
            ("Chain head", dossier.head.hash.to_string()),
            ("Last event", dossier.head.sequence.to_string()),
            ("To check it", format!("attesta verify {}", dossier.id)),
        ]),
    ]
}

/// For the assessor, and then for any others.
pub(crate) fn place_to_sign<const N: usize>(model: &Model, others: [Cell; N]) -> Block {
    let assessor = Cell::default()
        .all(Style::Strong, &model.firm.assessor)
        .all(Style::Plain, &model.firm.name)
        .and(Style::Muted, "For the assessor");
    let rows =
        [assessor].into_iter().chain(others).map(|it| [it, Cell::default(), Cell::default()]);
    Block::table([("Signed by", 45), ("Signature", 35), ("Date", 20)], rows)
}

pub(super) fn approvals(model: &Model) -> Vec<Block> {
    let dossier = model.dossier;
    let rows = dossier.gates.iter().flat_map(|gate| gate_rows(model, *gate));
    let sections = dossier.report.iter().flat_map(|report| &report.body.sections);
    let edited: Vec<_> = sections
        .filter_map(|it| {
            Some(format!("“{}” was edited by {}.", it.title, decided_by(it.decision.as_ref()?)))
        })
        .collect();
    let mut blocks = vec![
        Block::paragraph(
            "Only a person's approval passes a gate, and it names the hash of the draft that they \
             saw. A gate can be passed with rows unjudged, which the approval counts.",
        ),
        Block::table([("Gate", 26), ("Approved by", 30), ("Reason", 29), ("Unjudged", 15)], rows),
        Block::Facts(vec![
            ("Workflow", dossier.workflow.clone()),
            ("Catalog hash", dossier.catalog.hash.to_string()),
        ]),
    ];
    blocks.extend((!edited.is_empty()).then_some(Block::List(edited)));
    blocks
}

fn gate_rows(model: &Model, gate: ArtifactKind) -> Vec<[Cell; 4]> {
    let approvals = model.dossier.approvals.iter().filter(|approval| approval.gate == gate);
    let mut rows: Vec<_> = approvals
        .map(|approval| {
            let stale = approval.tally.stale.filter(|rows| *rows > 0);
            let draft = format!("Version {}, hash {}", approval.version, approval.draft.short());
            [
                Cell::strong(gate.title()).and(Style::Muted, draft),
                Cell::plain(&approval.by)
                    .and(Style::Muted, moment(approval.at))
                    .and(Style::Muted, label(approval.method.describe())),
                Cell::plain(&approval.reason),
                Cell::plain(format!("{} of {}", approval.tally.unjudged, approval.tally.rows))
                    .all(Style::Muted, stale.map(|rows| count(rows, "stale decision"))),
            ]
        })
        .collect();
    if model.open_gates().contains(&gate) {
        let version = model.stage(gate).map(|stage| format!("Version {}", stage.version));
        let state = if version.is_some() { "Draft, awaiting approval" } else { "Not reached" };
        rows.push([
            Cell::strong(gate.title()).all(Style::Muted, version),
            Cell::new(Style::Badge(Tone::Caution), state),
            Cell::default(),
            Cell::default(),
        ]);
    }
    rows
}

pub(super) fn agents(model: &Model) -> Vec<Block> {
    let runs = &model.dossier.runs;
    if runs.is_empty() {
        return Vec::new();
    }
    let rows = runs.iter().map(|run| {
        let tokens = (run.input_tokens + run.output_tokens > 0)
            .then(|| format!("{} tokens in, {} out", run.input_tokens, run.output_tokens));
        let version = run.agent_version.iter().map(|version| format!("Version {version}"));
        [
            Cell::strong(&run.agent_id).all(Style::Muted, version),
            Cell::plain(run.model.as_deref().unwrap_or("none")).all(Style::Muted, tokens),
            Cell::plain(run.prompt_version.as_deref().unwrap_or("none")),
            Cell::plain(label(run.status)).all(Style::Muted, &run.error),
            Cell::plain(run.tool_calls),
            Cell::plain(run.refused_calls),
        ]
    });
    let columns =
        [("Agent", 26), ("Model", 22), ("Prompt", 14), ("Run", 18), ("Calls", 9), ("Refused", 11)];
    let mut blocks = vec![
        Block::paragraph(
            "Agents draft and people approve. An agent acts only through tools, and a gateway \
             records each call, allowed or refused.",
        ),
        Block::table(columns, rows),
    ];
    blocks.extend(review(model));
    blocks.extend(limitations::noted(model));
    blocks
}

fn review(model: &Model) -> Vec<Block> {
    let soa = model.frameworks.iter().flat_map(|it| &it.requirements).map(|row| row.soa);
    let soa =
        soa.map(|row| (&row.decision, row.proposed.is_some_and(|it| it != row.applicability)));
    // Judging a row that the agent left open overrides nothing.
    let gaps = (model.controls.iter()).map(|row| {
        (&row.decision, row.proposed.is_some_and(|it| it.is_judged() && it != row.status))
    });
    let direct = model.dossier.gaps.iter().flat_map(|gaps| gaps.body.direct());
    let gaps = gaps.chain(direct.map(|row| (&row.decision, false)));
    let maturity = (model.maturity.iter())
        .map(|row| (&row.decision, row.proposed.is_some() && row.proposed != row.level));
    let rows: Vec<_> = [
        reviewed(ArtifactKind::Soa, soa.collect()),
        reviewed(ArtifactKind::Gaps, gaps.collect()),
        reviewed(ArtifactKind::Maturity, maturity.collect()),
    ]
    .into_iter()
    .flatten()
    .collect();
    if rows.is_empty() {
        return Vec::new();
    }
    let columns = [
        ("Artifact", 30),
        ("Rows", 10),
        ("Reviewed singly", 15),
        ("Decided in bulk", 15),
        ("Left as proposed", 15),
        ("Overridden", 15),
    ];
    let accepted = model.dossier.gaps.as_ref().map_or(0, |it| it.body.accepted_suggestions());
    let accepted = (accepted > 0).then(|| {
        let conclusions = attesta_domain::count(accepted, "conclusion");
        Block::paragraph(format!(
            "For {conclusions} of the gap analysis, a person accepted the suggested status. A \
             suggestion that nobody accepted counts for nothing."
        ))
    });
    let mut blocks = vec![
        Block::heading("How people reviewed the proposals"),
        Block::paragraph(
            "A row is overridden when a person, singly or in bulk, replaced the agent's own \
             judgement with another.",
        ),
        Block::table(columns, rows),
    ];
    blocks.extend(accepted);
    blocks
}

/// Each row is its decision, and whether that overrode the agent.
fn reviewed(kind: ArtifactKind, rows: Vec<(&Option<Decision>, bool)>) -> Option<[Cell; 6]> {
    let decided = |bulk| rows.iter().filter(|row| row.0.as_ref().map(|it| it.bulk) == bulk).count();
    (!rows.is_empty()).then(|| {
        [
            Cell::strong(kind.title()),
            Cell::plain(rows.len()),
            Cell::plain(decided(Some(false))),
            Cell::plain(decided(Some(true))),
            Cell::plain(decided(None)),
            Cell::plain(rows.iter().filter(|row| row.1).count()),
        ]
    })
}
