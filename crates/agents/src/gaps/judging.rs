//! A model's statuses, of which only those with verified quotes stand.

use attesta_domain::artifact::{Citation, GapRow, Status};
use serde::Deserialize;
use serde_json::{Value, json};

use crate::{
    AgentError, Judge,
    feedback::Remark,
    judge::{self, Proposal, Question, Quote, Unanswered},
    prose::sentence,
    session::{Excerpt, Session},
};

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Judgement {
    control: String,
    quotes: Vec<Quote>,
    rationale: String,
    remediation: String,
    status: Verdict,
}

/// A model cannot take a control out of scope, or say who operates it.
#[derive(Clone, Copy, Deserialize, strum::VariantNames)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
enum Verdict {
    Met,
    PartiallyMet,
    NotMet,
    CannotTell,
}

impl Proposal for Judgement {
    fn schema() -> Value {
        judge::object(json!({
            "control": { "type": "string" },
            "quotes": Quote::list_schema(),
            "rationale": { "type": "string" },
            "remediation": { "type": "string" },
            "status": { "type": "string", "enum": <Verdict as strum::VariantNames>::VARIANTS },
        }))
    }

    fn control(&self) -> &str {
        &self.control
    }
}

/// A row with no passage is never put to the model, since absence is no ground for a judgement.
pub async fn propose(
    session: &mut Session<'_>,
    judge: &Judge,
    catalog: &Excerpt,
    remarks: &[Remark],
    rows: &mut [GapRow],
) -> Result<(), AgentError> {
    let open: Vec<_> = rows.iter_mut().filter(|row| !row.citations.is_empty()).collect();
    let questions =
        open.iter().map(|row| Question::about(row, &catalog.controls[&row.id], remarks)).collect();
    let answers = judge.ask::<Judgement>(session, questions).await?;
    let quotes: Vec<_> = (open.iter().zip(&answers))
        .map(|(row, answer)| (&**row, answer.as_ref().map_or(&[][..], |it| &it.quotes)))
        .collect();
    let verified = judge::verify(session, &quotes).await?;

    let mut outcomes = Vec::new();
    for ((row, answer), citations) in open.into_iter().zip(answers).zip(verified) {
        let outcome = answer.and_then(|judgement| accept(row, judgement, citations));
        if let Err(cause) = outcome {
            row.rationale += &format!(" It is left for a person because {cause}.");
        }
        outcomes.push(outcome);
    }
    judge::account(session, &outcomes).await
}

fn accept(
    row: &mut GapRow,
    judgement: Judgement,
    verified: Result<Vec<Citation>, Unanswered>,
) -> Result<(), Unanswered> {
    let status = match judgement.status {
        Verdict::Met => Status::Met,
        Verdict::PartiallyMet => Status::PartiallyMet,
        Verdict::NotMet => Status::NotMet,
        Verdict::CannotTell => return Err(Unanswered::Undecided),
    };
    let (mut citations, rationale) = (verified?, sentence(&judgement.rationale));
    if citations.is_empty() {
        return Err(Unanswered::Uncited);
    }
    if rationale.is_empty() {
        return Err(Unanswered::Malformed);
    }
    citations.dedup();
    row.status = status;
    row.citations = citations;
    row.rationale = judge::attributed(&rationale);
    row.remediation = Some(sentence(&judgement.remediation))
        .filter(|remedy| status != Status::Met && !remedy.is_empty());
    Ok(())
}
