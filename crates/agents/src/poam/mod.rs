//! The POA&M planner turns findings into work.

mod causes;
mod fit;
mod item;
mod judging;
mod owner;
mod remedy;

use attesta_domain::{
    artifact::{Gaps, Poam},
    row::Row,
};

use self::item::Planner;
use crate::{
    AgentError, Judge, Outcome, control_id, documents, feedback,
    prose::day,
    session::{Detail, Session, share},
};

pub async fn draft(mut session: Session<'_>, judge: Option<&Judge>) -> Result<Outcome, AgentError> {
    let mut gaps: Gaps = session.read().await?;
    let open = gaps.controls.iter().filter(|row| row.status.falls_short() || row.lacks_evidence());
    let open: Vec<_> = open.map(|row| row.id.clone()).collect();
    let (catalog, guides) = (session.look_up(&open, Detail::Text).await?, session.guides().await?);
    // A model's remedy answers the model's own finding, so it goes when a person overrules that.
    for row in &mut gaps.controls {
        row.remediation.take_if(|_| row.proposed.is_some_and(|proposed| proposed != row.status));
    }
    if let Some(judge) = judge {
        judging::propose(&mut session, judge, &catalog, &mut gaps.controls).await?;
    }

    let last: Poam = session.read_last().await?.unwrap_or_default();
    let planner =
        Planner { gaps: &gaps, catalog: &catalog, guides: &guides, state: &session.state };
    let causes = causes::causes(&gaps, &session.state, &last);
    let mut items: Vec<_> = causes.iter().map(|cause| planner.remediation(cause)).collect();
    let wanting = causes::without_evidence(&gaps).into_iter();
    items.extend(wanting.map(|(id, rows)| planner.collection(id, &rows)));
    items.sort_by_key(|item| (item.severity, item.kind));

    let planned = control_id::distinct(items.iter().flat_map(|item| &item.controls)).len();
    session.check("open_controls_planned", planned, open.len()).await?;

    let today = day(session.state.today);
    session.assume(format!("Deadlines count from {today}, by severity."));
    session.assume(
        "Severity follows a finding's grade. For a control that nobody graded it follows the \
         catalog's weight, and only a row that is not met can make it high.",
    );
    session.assume("An owner or a date that no reviewer set is a suggestion.");
    session.limit("A met control gets no item, even when its maturity is below the target.");
    let applicable = gaps.score.applicable as usize;
    let unjudged = gaps.controls.iter().filter(|row| row.unjudged()).count();
    session.limit_rows(unjudged, applicable, "Unjudged controls, which may yet need remediation");
    let open = gaps.direct().filter(|row| row.unjudged()).count();
    let which = "Requirements that nobody has concluded, which may yet need remediation";
    session.limit_rows(open, gaps.direct_score().applicable as usize, which);
    let files = session.read().await?;
    documents::note_unreadable(&mut session, &files);
    feedback::account(&mut session, judge.map(|_| feedback::SHOWN_TO_MODEL.into()));
    let (plan, confidence) =
        (Poam { items, dropped: Vec::new() }, share(applicable - unjudged, applicable));
    session.stage(plan, confidence, "the share of applicable controls that are judged").await
}
