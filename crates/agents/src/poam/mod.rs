//! The POA&M planner turns open findings into work. Gaps with one cause form one item.

mod item;
mod judging;
mod owner;

use std::collections::BTreeMap;

use attesta_domain::{
    Hash,
    artifact::{ActionKind, GapRow, Gaps, Poam, PoamItem, Status},
    natural_order,
};

use crate::{
    AgentError, Judge, Outcome,
    control_id::{domain_code, family},
    documents, feedback,
    gaps::direct_shortfalls,
    prose::day,
    session::{Detail, Session, share},
};

/// What a group of findings has in common.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Cause<'a> {
    kind: ActionKind,
    /// A family of controls to fix, or a domain whose evidence is wanting.
    subject: &'a str,
}

impl<'a> Cause<'a> {
    fn of(row: &'a GapRow) -> Option<Self> {
        let (kind, subject) = match row.status {
            Status::NotMet | Status::PartiallyMet => (ActionKind::Remediate, family(&row.id)),
            Status::NotEvidenced => (ActionKind::CollectEvidence, domain_code(&row.id)),
            Status::RequiresValidation => (ActionKind::ValidateEvidence, domain_code(&row.id)),
            Status::Met | Status::Inherited | Status::NotApplicable => return None,
        };
        Some(Self { kind, subject })
    }

    fn id(self) -> String {
        let verb = match self.kind {
            ActionKind::Remediate => "FIX",
            ActionKind::CollectEvidence => "GET",
            ActionKind::ValidateEvidence => "VAL",
        };
        format!("{verb}-{}", self.subject)
    }
}

pub async fn draft(mut session: Session<'_>, judge: Option<&Judge>) -> Result<Outcome, AgentError> {
    let mut gaps: Gaps = session.read().await?;
    let open = gaps.controls.iter().filter(|row| Cause::of(row).is_some());
    let open: Vec<_> = open.map(|row| row.id.clone()).collect();
    let catalog = session.look_up(&open, Detail::Text).await?;
    // A model's remedy answers the model's own finding, so it goes when a person overrules that.
    for row in &mut gaps.controls {
        row.remediation.take_if(|_| row.proposed.is_some_and(|proposed| proposed != row.status));
    }
    if let Some(judge) = judge {
        judging::propose(&mut session, judge, &catalog, &mut gaps.controls).await?;
    }

    let mut causes = BTreeMap::<Cause, Vec<&GapRow>>::new();
    for row in &gaps.controls {
        if let Some(cause) = Cause::of(row) {
            causes.entry(cause).or_default().push(row);
        }
    }
    let mut items: Vec<_> = (causes.iter())
        .map(|(cause, rows)| item::plan(*cause, rows, &catalog, &session.state))
        .collect();
    for row in direct_shortfalls(&gaps, &session.state) {
        // A requirement's id may hold characters that an item's cannot.
        let subject = Hash::of(row.id.as_bytes()).short();
        let cause = Cause { kind: ActionKind::Remediate, subject: &subject };
        let item = item::plan(cause, &[&row], &catalog, &session.state);
        items.push(PoamItem { controls: Vec::new(), ..item });
    }
    items.sort_by(|a, b| {
        (a.severity, a.kind).cmp(&(b.severity, b.kind)).then_with(|| natural_order(&a.id, &b.id))
    });

    let (applicable, unjudged) = (gaps.score.applicable as usize, gaps.score.unjudged() as usize);
    let planned = items.iter().map(|item| item.controls.len()).sum();
    session.check("open_controls_planned", planned, applicable - gaps.score.met as usize).await?;

    let today = day(session.state.today);
    session.assume(format!("Deadlines count from {today}, by severity."));
    session.assume(
        "Severity follows the catalog's weight of an item's heaviest control. Only a control that \
         is judged not met can make it high.",
    );
    session
        .limit("Owners are roles suggested by domain. Nobody has agreed to them or to the dates.");
    session.limit("A met control gets no item, even when its maturity is below the target.");
    session.limit_rows(unjudged, applicable, "Unjudged controls, which may yet need remediation");
    let files = session.read().await?;
    documents::note_unreadable(&mut session, &files);
    let requirements = || gaps.requirements.iter().filter(|row| !row.excluded);
    let unplanned = requirements().filter(|row| row.controls.is_empty() && !row.status.is_judged());
    let which = "Unjudged requirements with no control, and so with no item";
    session.limit_rows(unplanned.count(), requirements().count(), which);
    feedback::account(&mut session, judge.map(|_| feedback::SHOWN_TO_MODEL.into()));
    let confidence = share(applicable - unjudged, applicable);
    session
        .stage(Poam { items }, confidence, "the share of applicable controls that are judged")
        .await
}
