//! The maturity assessor proposes a level for each judged control. An unjudged one is unrated.

mod judging;

use attesta_domain::{
    artifact::{GapRow, Gaps, Maturity, MaturityRow, Status},
    catalog::Control,
};

use crate::{
    AgentError, Judge, Outcome,
    evidence::shows_operation,
    feedback,
    session::{Detail, Session, share},
};

pub async fn draft(mut session: Session<'_>, judge: Option<&Judge>) -> Result<Outcome, AgentError> {
    let mut findings = session.read::<Gaps>().await?.controls;
    findings.retain(|row| row.status != Status::NotApplicable);
    let ids: Vec<_> = findings.iter().map(|row| row.id.clone()).collect();
    let catalog = session.look_up(&ids, Detail::Maturity).await?;
    let target = session.state.maturity_target;
    let mut controls: Vec<_> =
        findings.iter().map(|it| row(it, catalog.controls.get(&it.id), target)).collect();

    session.assume(
        "By rule, a control that is not met stands at level 0, one partly met at 1 and one met or \
         inherited at 2. A record from the audit period adds one level to the last two.",
    );
    let mut done = None;
    match judge {
        Some(judge) => {
            judging::propose(&mut session, judge, &catalog, &findings, &mut controls).await?;
            done = Some(feedback::SHOWN_TO_MODEL.into());
        }
        None => session.limit(
            "No language model is configured, so nothing compared the evidence with each level's \
             criteria. Levels 4 and 5 need measurements, and are left to a person.",
        ),
    }

    let total = controls.len();
    let rated = controls.iter().filter(|row| row.level.is_some()).count();
    let described = controls.iter().filter(|row| !row.criteria.is_empty()).count();
    session.check("controls_rated", rated, total).await?;
    session.check("controls_with_criteria", described, total).await?;
    session.limit_rows(total - rated, total, "Controls that are unjudged, and so unrated");
    session.limit_rows(total - described, total, "Controls with no criteria in the catalog");
    feedback::account(&mut session, done);
    let mut maturity = Maturity { controls, domains: Vec::new() };
    maturity.summarise();
    session.stage(maturity, share(rated, total), "the share of controls that are rated").await
}

fn row(finding: &GapRow, control: Option<&Control>, target: u8) -> MaturityRow {
    let (level, rationale) = by_rule(finding);
    let criteria = control.and_then(|it| it.maturity_criteria.get(usize::from(target)));
    MaturityRow {
        id: finding.id.clone(),
        title: finding.title.clone(),
        domain: finding.domain.clone(),
        level,
        target,
        rationale,
        criteria: criteria.cloned().unwrap_or_default(),
        ..Default::default()
    }
}

fn by_rule(finding: &GapRow) -> (Option<u8>, String) {
    let status = finding.status.label();
    let by_design = match finding.status {
        Status::Met | Status::Inherited => 2,
        Status::PartiallyMet => 1,
        Status::NotMet => return (Some(0), "Not met, so it is taken as not performed.".into()),
        _ if finding.lacks_evidence() => {
            return (None, "Unrated, because it is not evidenced.".into());
        }
        Status::RequiresValidation | Status::NotEvidenced | Status::NotApplicable => {
            return (None, "Unrated, because it has not been judged.".into());
        }
    };
    if shows_operation(&finding.citations) {
        (Some(by_design + 1), format!("{status}, and a record from the audit period is cited."))
    } else {
        (Some(by_design), format!("{status}, but no record from the audit period is cited."))
    }
}
