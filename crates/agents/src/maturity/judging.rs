//! A model's maturity levels, held to what the evidence can support.

use attesta_domain::artifact::{Citation, GapRow, HIGHEST_LEVEL, MaturityRow, Status};
use serde::Deserialize;
use serde_json::{Value, json};

use crate::{
    AgentError, Judge,
    evidence::shows_operation,
    feedback, gaps,
    judge::{self, Answer, Proposal, Question, Quote, Unanswered},
    prose::sentence,
    session::{Excerpt, Session},
};

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Rating {
    control: String,
    measurements: Vec<Quote>,
    rationale: String,
    suggested_level: u8,
}

impl Proposal for Rating {
    const FORM: &str = include_str!("form.md");

    fn schema() -> Value {
        let measurement = judge::object(json!({ "passage": { "type": "integer" } }));
        judge::object(json!({
            "control": { "type": "string" },
            "measurements": { "type": "array", "items": measurement },
            "rationale": { "type": "string" },
            "suggested_level": { "type": "integer", "enum": Vec::from_iter(0..=HIGHEST_LEVEL) },
        }))
    }

    fn control(&self) -> &str {
        &self.control
    }
}

/// `findings` and `rows` are in step. Where no proposal stands, the rule's level does.
pub async fn propose(
    session: &mut Session<'_>,
    judge: &Judge,
    catalog: &Excerpt,
    findings: &[GapRow],
    rows: &mut [MaturityRow],
) -> Result<(), AgentError> {
    let remarks = feedback::remarks(&session.state.feedback, findings.iter().map(|it| &it.id));
    let (mut open, mut questions) = (Vec::new(), Vec::new());
    for (finding, row) in findings.iter().zip(rows) {
        let performed = finding.status.is_satisfied() || finding.status == Status::PartiallyMet;
        let control = catalog.controls.get(&row.id).filter(|it| !it.maturity_criteria.is_empty());
        if let Some(control) =
            control.filter(|_| performed && finding.citations.iter().any(Citation::supports))
        {
            let mut question = Question::about(finding, control, &remarks);
            question.finding = Some(gaps::verdict(finding));
            question.criteria = abridged(&control.maturity_criteria, judge.room::<Rating>() / 2);
            questions.push(question);
            open.push((finding, row));
        }
    }
    let answers = judge.ask::<Rating>(session, questions).await?;
    let outcomes: Vec<_> = (open.into_iter().zip(answers))
        .map(|((finding, row), answer)| accept(row, finding, answer?))
        .collect();
    judge::account(session, &outcomes).await
}

/// A catalog's criteria for one control can fill a small context window by themselves.
fn abridged(criteria: &[String], bytes: usize) -> Vec<String> {
    let each = bytes / criteria.len();
    let numbered = criteria.iter().enumerate();
    numbered
        .map(|(level, text)| format!("Level {level}: {}", &text[..text.floor_char_boundary(each)]))
        .collect()
}

fn accept(
    row: &mut MaturityRow,
    finding: &GapRow,
    Answer { proposal: rating, shown }: Answer<Rating>,
) -> Result<(), Unanswered> {
    let measurements: Vec<_> =
        rating.measurements.iter().map(|it| it.among(&shown)).collect::<Result<_, _>>()?;
    let rationale = sentence(&rating.rationale);
    if rating.suggested_level > HIGHEST_LEVEL || rationale.is_empty() {
        return Err(Unanswered::Malformed);
    }
    row.level = Some(rating.suggested_level);
    row.rationale = judge::attributed(&rationale);
    if let Some((most, why)) = ceiling(finding, &measurements)
        && rating.suggested_level > most
    {
        row.level = Some(most);
        row.rationale += &format!(" Lowered from {} to {most}: {why}.", rating.suggested_level);
    }
    Ok(())
}

fn ceiling(finding: &GapRow, measurements: &[&Citation]) -> Option<(u8, &'static str)> {
    let measures = |it: &&Citation| {
        it.shows_operation() && it.quote.contains(|letter: char| letter.is_ascii_digit())
    };
    if !shows_operation(&finding.citations) {
        Some((2, "no record from the audit period is cited"))
    } else if finding.status == Status::PartiallyMet {
        Some((2, "the control is only partially met"))
    } else if !measurements.iter().any(measures) {
        Some((3, "no measurement is quoted from a record of the audit period"))
    } else {
        None
    }
}
