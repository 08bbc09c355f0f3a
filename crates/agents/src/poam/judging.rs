//! A model's remedies for the shortfalls that have none, such as those that a person found.

use attesta_domain::artifact::GapRow;
use serde::Deserialize;
use serde_json::{Value, json};

use crate::{
    AgentError, Judge, feedback, gaps,
    judge::{self, Proposal, Question, Unanswered},
    prose::sentence,
    session::{Excerpt, Session},
};

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Remedy {
    control: String,
    remediation: String,
}

impl Proposal for Remedy {
    fn schema() -> Value {
        judge::object(json!({
            "control": { "type": "string" },
            "remediation": { "type": "string" },
        }))
    }

    fn control(&self) -> &str {
        &self.control
    }
}

/// After a rejection, the remedies that it concerns are asked for again.
pub async fn propose(
    session: &mut Session<'_>,
    judge: &Judge,
    catalog: &Excerpt,
    rows: &mut [GapRow],
) -> Result<(), AgentError> {
    let remarks = feedback::remarks(&session.state.feedback, rows.iter().map(|row| &row.id));
    let questioned = |row: &GapRow| remarks.iter().any(|remark| remark.concerns(&row.id));
    let open: Vec<_> = (rows.iter_mut())
        .filter(|row| row.status.falls_short() && row.corrective_action.is_none())
        .filter(|row| row.remediation.is_none() || questioned(row))
        .filter_map(|row| Some((catalog.controls.get(&row.id)?, row)))
        .collect();
    let questions = open.iter().map(|(control, row)| {
        let mut question = Question::about(row, control, &remarks);
        question.finding = Some(gaps::verdict(row));
        question
    });
    let answers = judge.ask::<Remedy>(session, questions.collect()).await?;
    let outcomes: Vec<_> = (open.into_iter().zip(answers))
        .map(|((_, row), answer)| {
            let remedy = Some(sentence(&answer?.proposal.remediation)).filter(|it| !it.is_empty());
            row.remediation = Some(remedy.ok_or(Unanswered::Malformed)?);
            Ok(())
        })
        .collect();
    judge::account(session, &outcomes).await
}
