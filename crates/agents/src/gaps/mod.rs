//! The gap analyst drafts one finding per control. Search alone never yields a judgement.

mod candidates;
mod judgement;
mod judging;

use std::collections::HashMap;

use attesta_domain::artifact::{
    Citation, Confidence, ControlEvidence, Documents, Evidence, GapRow, Gaps, RequirementEvidence,
    RequirementRow, Soa, Status,
};

pub use self::candidates::PASSAGES_SHOWN;
use crate::{
    AgentError, Judge, Outcome, control_id,
    evidence::{self, second_look, shows_operation},
    feedback,
    prose::{agree, count, sentence, titled},
    session::{Detail, Session},
    soa,
};

pub async fn draft(mut session: Session<'_>, judge: Option<&Judge>) -> Result<Outcome, AgentError> {
    let soa: Soa = session.read().await?;
    let documents: Documents = session.read().await?;
    let Evidence { controls: mut found, requirements, unreadable, .. } = session.read().await?;
    let ids = control_id::distinct(soa.requirements.iter().flat_map(|row| row.all_controls()));
    let detail = if judge.is_some() { Detail::Text } else { Detail::Brief };
    let catalog = session.look_up(&ids, detail).await?;
    let remarks = second_look::remarks(&session, &soa);
    let mut done = second_look::search(&mut session, &remarks, &mut found).await?;
    let confidence = evidence::certainty(&mut session, &found, &documents);

    let applicable = soa::applicable_controls(&soa);
    let mut found: HashMap<_, _> = found.into_iter().map(|row| (row.id.clone(), row)).collect();
    let searched = applicable.iter().filter(|id| found.contains_key(*id)).count();
    let mut findings: HashMap<_, _> = (applicable.iter())
        .map(|id| (id, unjudged(found.remove(id).unwrap_or_default(), !unreadable.is_empty())))
        .collect();
    let mut controls = Vec::new();
    for control in ids.iter().filter_map(|id| catalog.controls.get(id)) {
        controls.push(GapRow {
            id: control.id.clone(),
            title: control.title.clone(),
            domain: control.domain.clone(),
            weight: control.weight,
            ..findings.remove(&control.id).unwrap_or_else(excluded)
        });
    }
    session.check("applicable_controls_searched", searched, applicable.len()).await?;

    let requirements = requirements.into_iter().filter_map(quoted).collect();
    let mut gaps = Gaps { controls, requirements, ..Default::default() };
    match judge {
        Some(judge) => {
            judging::propose(&mut session, judge, (&catalog, &soa), &remarks, &mut gaps).await?;
            let searched = done.map(|it| it + " ").unwrap_or_default();
            done = Some(searched + feedback::SHOWN_TO_MODEL);
        }
        None => session.limit("No language model is configured, so every judgement is a person's."),
    }

    gaps.roll_up(&soa);
    note_open_rows(&mut session, &gaps);
    feedback::account(&mut session, done);
    session.stage(gaps, confidence, evidence::CERTAINTY).await
}

fn note_open_rows(session: &mut Session, gaps: &Gaps) {
    let (score, total) = (gaps.score, gaps.score.applicable as usize);
    if gaps.direct().next().is_some() {
        session.assume("A requirement's controls only indicate its status. A person concludes it.");
    }
    session.limit_rows(
        score.requires_validation as usize,
        total,
        "Controls left for a person to judge",
    );
    session.limit_rows(
        score.not_evidenced as usize,
        total,
        "Controls with no passage, which is not a failure",
    );
    let applicable = || gaps.requirements.iter().filter(|row| !row.excluded);
    let unmapped = applicable().filter(|row| row.by_controls.is_none()).count();
    session.limit_rows(
        unmapped,
        applicable().count(),
        "Requirements with no control, to be judged directly",
    );
}

/// Nothing, for a requirement that only its controls' quotes speak of.
fn quoted(found: RequirementEvidence) -> Option<RequirementRow> {
    let RequirementEvidence { framework, id, evidenced, points, citations, candidates, .. } = found;
    let confidence = evidenced.unwrap_or_default();
    let finding = GapRow { id, confidence, points, citations, candidates, ..Default::default() };
    (!finding.points.is_empty()).then(|| RequirementRow {
        framework,
        finding,
        ..Default::default()
    })
}

fn excluded() -> GapRow {
    GapRow {
        status: Status::NotApplicable,
        excluded: true,
        rationale: "The Statement of Applicability excludes every requirement mapped to it.".into(),
        confidence: Confidence::CERTAIN,
        ..Default::default()
    }
}

/// A rationale speaks of its own row alone, so that late evidence changes only the rows it touches.
fn unjudged(found: ControlEvidence, some_unreadable: bool) -> GapRow {
    let ControlEvidence { confidence, citations, points, candidates, .. } = found;
    let (status, rationale) = match (citations.is_empty(), some_unreadable) {
        (false, _) => (Status::RequiresValidation, awaiting(&citations)),
        (true, false) => {
            (Status::NotEvidenced, "No passage was found. This is not a failure.".into())
        }
        (true, true) => (
            Status::NotEvidenced,
            "No passage was found in the readable files, but an unreadable one may hold evidence. \
             This is not a failure."
                .into(),
        ),
    };
    GapRow { status, rationale, confidence, citations, points, candidates, ..Default::default() }
}

fn awaiting(citations: &[Citation]) -> String {
    let passages = citations.len();
    let documents = control_id::distinct(citations.iter().map(|it| &it.document)).len();
    let shown = if shows_operation(citations) {
        "A record from the audit period is cited"
    } else {
        "No record from the audit period is cited, so at most design is shown"
    };
    format!(
        "{} in {} may bear on it, and {} a judgement. {shown}.",
        count(passages, "passage"),
        count(documents, "document"),
        agree(passages, "awaits", "await"),
    )
}

/// "Asset Inventories (AST-02) is not met: …", in a person's words if they decided it.
pub fn verdict(row: &GapRow) -> String {
    let status = row.status.label().to_lowercase();
    format!("{} is {status}: {}", titled(&row.title, &row.id), sentence(row.statement()))
}
