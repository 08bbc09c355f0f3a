//! Puts each row to a model, with the passages among which it chooses by number.

use attesta_domain::artifact::{GapRow, Gaps, Soa};

use super::{
    candidates::{self, Key},
    judgement::{self, Judgement},
};
use crate::{
    AgentError, Judge,
    feedback::Remark,
    guides::Guides,
    judge::{self, Question},
    session::{Excerpt, Session},
};

/// A row for which search has no passage at all is never put to the model. Of a requirement's answer
/// the roll-up keeps only the quotes, since only a person gives a requirement its status.
pub async fn propose(
    session: &mut Session<'_>,
    judge: &Judge,
    (catalog, soa): (&Excerpt, &Soa),
    remarks: &[Remark],
    gaps: &mut Gaps,
) -> Result<(), AgentError> {
    let guides =
        if gaps.requirements.is_empty() { Guides::default() } else { session.guides().await? };
    let any_control = gaps.controls.first().map(|row| row.id.clone());
    let mut rows = Vec::<(Key, &str, &mut GapRow)>::new();
    for row in gaps.controls.iter_mut().filter(|row| !row.excluded) {
        rows.push(((None, row.id.clone()), &catalog.controls[&row.id].description, row));
    }
    for requirement in &mut gaps.requirements {
        let (framework, row) = (&requirement.framework, &mut requirement.finding);
        let listed =
            soa.requirements.iter().find(|it| it.framework == *framework && it.id == row.id);
        let guide = guides.get(framework, &row.id);
        row.title = listed.and_then(|it| it.title.clone()).unwrap_or_default();
        row.weight = guide.map_or(0, |it| it.weight);
        rows.push((
            (Some(framework.clone()), row.id.clone()),
            guide.map_or("", |it| &it.asks),
            row,
        ));
    }
    rows.retain(|(.., row)| judge.is_asked_about(&row.id));

    let keys = rows.iter().map(|(key, ..)| key.clone()).collect();
    let mut ranked = candidates::search(session, keys, any_control).await?;
    let (mut open, mut offered) = (Vec::new(), Vec::new());
    for (key, description, row) in rows {
        let passages = candidates::of(row, ranked.remove(&key).unwrap_or_default());
        if !passages.is_empty() {
            open.push(row);
            offered.push((description, passages));
        }
    }
    let questions = (open.iter().zip(offered))
        .map(|(row, (description, passages))| Question::new(row, description, passages, remarks))
        .collect();
    let answers = judge.ask::<Judgement>(session, questions).await?;

    let (withheld, mut outcomes) = (judge::withheld(&session.read().await?), Vec::new());
    for (row, answer) in open.into_iter().zip(answers) {
        let judged = answer.and_then(|answer| judgement::applied(row, answer, &withheld));
        let outcome = judged.map(|judged| *row = judged);
        if let Err(cause) = outcome {
            row.rationale += &format!(" It is left for a person because {cause}.");
        }
        outcomes.push(outcome);
    }
    judge::account(session, &outcomes).await
}
