//! The report writer puts the approved artifacts into words. It changes no finding.

mod basis;
mod outlook;
mod results;

use attesta_domain::{
    artifact::{
        Documents, Evidence, Finding, GapRow, Gaps, Maturity, Poam, Report, Section, Status,
    },
    scoring::Score,
    tools::State,
};

use crate::{
    AgentError, Outcome, feedback,
    session::{Session, share},
};

/// Everything of which the report speaks.
struct Facts {
    state: State,
    documents: Documents,
    evidence: Evidence,
    gaps: Gaps,
    maturity: Option<Maturity>,
    poam: Option<Poam>,
}

impl Facts {
    fn controls(&self, test: impl Fn(&GapRow) -> bool) -> Vec<&GapRow> {
        self.gaps.controls.iter().filter(|row| test(row)).collect()
    }

    /// The most serious first.
    fn shortfalls(&self) -> Vec<&GapRow> {
        let mut rows = self.controls(|row| row.status.falls_short());
        rows.sort_by_key(|row| (row.status != Status::NotMet, std::cmp::Reverse(row.weight)));
        rows
    }

    fn judged(&self) -> u32 {
        self.gaps.score.applicable - self.gaps.score.unjudged()
    }
}

/// A section's figures, by paragraph. Its prose, which people edit, has none.
type Text = Vec<String>;

fn bullets(items: impl IntoIterator<Item = String>) -> String {
    items.into_iter().map(|item| format!("- {item}")).collect::<Vec<_>>().join("\n")
}

pub async fn draft(mut session: Session<'_>) -> Result<Outcome, AgentError> {
    let facts = Facts {
        state: session.state.clone(),
        documents: session.read().await?,
        evidence: session.read().await?,
        gaps: session.read().await?,
        maturity: session.read_if_present().await?,
        poam: session.read_if_present().await?,
    };
    let sections = [
        ("summary", "Summary", results::opening(&facts), results::summary(&facts)),
        ("scope", "Scope", basis::opening(&facts), basis::scope(&facts)),
        ("method", "Evidence and method", basis::METHOD.into(), basis::method(&facts)),
        ("results", "Results", results::SCORING.into(), results::results(&facts)),
        ("maturity", "Maturity", results::SCALE.into(), results::maturity(&facts)),
        ("priorities", "Priorities", String::new(), outlook::priorities(&facts)),
        ("next_steps", "Next steps", String::new(), outlook::next_steps(&facts)),
    ];
    let sections = sections.into_iter().filter(|(.., figures)| !figures.is_empty());
    let sections = sections.map(|(id, title, text, figures)| Section {
        id: id.into(),
        title: title.into(),
        text,
        figures: figures.iter().flat_map(|it| it.lines()).map(String::from).collect(),
        ..Section::default()
    });

    let (judged, Gaps { controls, score, frameworks, .. }) = (facts.judged() as usize, facts.gaps);
    let applicable = score.applicable as usize;
    let recount: Score = controls.iter().map(|row| row.status).collect();
    session.check("score_follows_from_findings", usize::from(recount == score), 1).await?;
    session.check("controls_judged", judged, applicable).await?;
    session.assume("The findings and figures are those of the gap analysis, unchanged.");
    session.limit("The report speaks of readiness. It is no certification and no audit opinion.");
    session.limit_rows(applicable - judged, applicable, "Controls that nobody has judged");
    feedback::account(&mut session, None);
    let findings = controls.into_iter().map(|row| Finding { id: row.id, status: row.status });
    let (sections, findings) = (sections.collect(), findings.collect());
    let report = Report { sections, findings, score, frameworks, ..Report::default() };
    let meaning = "the share of applicable controls that are judged";
    session.stage(report, share(judged, applicable), meaning).await
}
