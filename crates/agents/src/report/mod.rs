//! The report writer puts the approved artifacts into words. It changes no finding.

mod basis;
mod outlook;
mod results;
mod summary;

use attesta_domain::{
    artifact::{Documents, Evidence, Finding, GapRow, Gaps, Maturity, Poam, Report, Section},
    reporting::{Noun, Terms},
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

    fn terms(&self) -> Terms {
        Terms::shared(self.state.frameworks.iter().map(|it| &*it.id))
    }

    /// What the reader calls a row of `controls`, which may be the requirement itself.
    fn control(&self) -> Noun {
        if self.gaps.has_mapped_controls() { Noun::CONTROL } else { self.terms().requirement() }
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
        ("summary", "Summary", summary::opening(&facts), summary::summary(&facts)),
        ("scope", "Scope", basis::opening(&facts), basis::scope(&facts)),
        ("method", "Method", basis::approach(&facts), basis::method(&facts)),
        ("limitations", "Limitations", basis::limitations(&facts), Text::new()),
        ("results", "Results", results::opening(&facts), results::results(&facts)),
        ("maturity", "Maturity", results::SCALE.into(), results::maturity(&facts)),
        ("priorities", "Priorities", String::new(), outlook::priorities(&facts)),
        ("next_steps", "Next steps", String::new(), outlook::next_steps(&facts)),
    ];
    let sections = sections
        .into_iter()
        .filter(|(id, .., figures)| ["results", "limitations"].contains(id) || !figures.is_empty());
    let sections = sections.map(|(id, title, text, figures)| Section {
        id: id.into(),
        title: title.into(),
        text,
        figures: figures.iter().flat_map(|it| it.lines()).map(String::from).collect(),
        ..Section::default()
    });

    let applicable = facts.gaps.to_conclude().0.applicable as usize;
    let judged = applicable - facts.gaps.unjudged();
    let Gaps { controls, score, frameworks, .. } = facts.gaps;
    let recount: Score = controls.iter().map(|row| row.status).collect();
    session.check("score_follows_from_findings", usize::from(recount == score), 1).await?;
    session.check("rows_judged", judged, applicable).await?;
    session.assume("The findings and figures are those of the gap analysis, unchanged.");
    session.limit("The report speaks of readiness. It is no certification and no audit opinion.");
    session.limit_rows(applicable - judged, applicable, "Rows with no conclusion");
    feedback::account(&mut session, None);
    let findings = controls.into_iter().map(|row| Finding { id: row.id, status: row.status });
    let (sections, findings) = (sections.collect(), findings.collect());
    let report = Report { sections, findings, score, frameworks, ..Report::default() };
    let meaning = "the share of applicable rows that have a conclusion";
    session.stage(report, share(judged, applicable), meaning).await
}
