//! What a reviewer reads beside a row: the agent's word, the catalog's, and the earlier stages'.

use std::collections::HashMap;

use attesta_catalog::Catalog;
use attesta_domain::{
    artifact::{
        Applicability, Artifact, Citation, Decision, GapRow, Gaps, MaturityRow, Rater,
        RequirementRow, Soa, SoaRow, Status,
    },
    row::{Findings, Key, Row},
};
use serde::Serialize;

use super::rows::Shown;

const UNMAPPED_WEIGHT: u8 = 5;

#[derive(Default, Serialize)]
pub(super) struct Background<'a> {
    /// What the agent proposed, if that was a judgement.
    #[serde(skip_serializing_if = "Option::is_none")]
    proposed: Option<String>,
    rationale: &'a str,
    flag: &'a str,
    domain: &'a str,
    weight: u8,
    description: &'a str,
    /// A control's requirements, or a requirement's controls.
    related: Vec<Related<'a>>,
    exclusions: Vec<Exclusion<'a>>,
    dropped: &'a [Citation],
    /// The catalog's criteria for the target level.
    criteria: &'a str,
    #[serde(skip_serializing_if = "Option::is_none")]
    highest_level: Option<u8>,
    /// For a row that has no title of its own.
    #[serde(skip)]
    pub title: Option<String>,
    /// The finding whose quotes and notes are the row's evidence.
    #[serde(skip)]
    pub finding: Option<&'a GapRow>,
    /// Its decision, which is evidence for a level as a note is.
    #[serde(skip)]
    pub vouching: Option<Decision>,
    #[serde(skip)]
    pub risk: u8,
}

#[derive(Serialize)]
struct Related<'a> {
    #[serde(skip_serializing_if = "Option::is_none")]
    framework: Option<&'a str>,
    id: &'a str,
    title: &'a str,
}

/// A requirement that the SoA excludes, and why.
#[derive(Serialize)]
struct Exclusion<'a> {
    key: String,
    name: String,
    reason: &'a str,
}

pub(super) struct Sources<'a> {
    catalog: &'a Catalog,
    findings: Findings<'a>,
    /// By the key of the finding that answers them.
    requirements: HashMap<Key<'a>, Vec<&'a SoaRow>>,
}

impl<'a> Sources<'a> {
    pub fn new(catalog: &'a Catalog, soa: Option<&'a Soa>, gaps: Option<&'a Gaps>) -> Self {
        let mut requirements = HashMap::<_, Vec<_>>::new();
        for row in soa.iter().flat_map(|soa| &soa.requirements) {
            let controls = row.controls.iter().map(|id| Key::new(None, id));
            for key in controls.chain(row.controls.is_empty().then(|| row.key())) {
                requirements.entry(key).or_default().push(row);
            }
        }
        Self { catalog, findings: Findings::new(gaps), requirements }
    }

    pub fn rows(&self, artifact: &'a Artifact, wants: impl Fn(&dyn Row) -> bool) -> Vec<Shown<'a>> {
        let mut rows = Vec::new();
        let mut add = |row: &'a dyn Row, background: &dyn Fn() -> Background<'a>| {
            if !row.follows_others() && wants(row) {
                rows.push(Shown::new(row, background()));
            }
        };
        match artifact {
            Artifact::Soa(soa) => {
                soa.requirements.iter().for_each(|row| add(row, &|| self.applicability(row)));
            }
            Artifact::Gaps(gaps) => {
                gaps.controls.iter().for_each(|row| add(row, &|| self.finding(row)));
                gaps.requirements.iter().for_each(|row| add(row, &|| self.unmapped(row)));
            }
            Artifact::Maturity(maturity) => {
                maturity.controls.iter().for_each(|row| add(row, &|| self.rating(row)));
            }
            _ => {}
        }
        rows.sort_by_key(Shown::place);
        rows
    }

    fn applicability(&self, row: &'a SoaRow) -> Background<'a> {
        let controls = row.controls.iter().filter_map(|id| self.catalog.control(id));
        let related: Vec<_> =
            controls.map(|it| Related { framework: None, id: &it.id, title: &it.title }).collect();
        let first = related.first().filter(|_| row.title.is_none());
        let proposed = row.proposed.unwrap_or(row.applicability);
        Background {
            title: first.map(|first| format!("Mapped to {}", first.title)),
            related,
            proposed: Some(proposed.to_string()),
            rationale: if row.decision.is_none() { &row.justification } else { "" },
            flag: row.flag.as_deref().unwrap_or_default(),
            risk: 2 * u8::from(row.flag.is_some())
                + u8::from(proposed == Applicability::NotApplicable),
            ..Background::default()
        }
    }

    fn requirements(
        &self,
        row: &'a dyn Row,
        wanted: Applicability,
    ) -> impl Iterator<Item = &'a SoaRow> {
        let rows = self.requirements.get(&row.key()).into_iter().flatten().copied();
        rows.filter(move |it| it.applicability == wanted)
    }

    fn exclusions(&self, row: &'a dyn Row) -> Vec<Exclusion<'a>> {
        let grounds = self.requirements(row, Applicability::NotApplicable);
        let exclusion = |it: &'a SoaRow| Exclusion {
            key: it.key().to_string(),
            name: format!("{} {}", it.id, it.title()).trim_end().into(),
            reason: &it.justification,
        };
        grounds.filter(|_| row.locked().is_some()).map(exclusion).collect()
    }

    fn finding(&self, row: &'a GapRow) -> Background<'a> {
        let related = |it: &'a SoaRow| Related {
            framework: Some(&it.framework),
            id: &it.id,
            title: it.title(),
        };
        let proposed = row.proposed.unwrap_or(row.status);
        Background {
            proposed: proposed.is_judged().then(|| proposed.to_string()),
            rationale: &row.rationale,
            domain: &row.domain,
            weight: row.weight,
            description: self.catalog.control(&row.id).map_or("", |it| &it.description),
            related: self.requirements(row, Applicability::Applicable).map(related).collect(),
            exclusions: self.exclusions(row),
            dropped: &row.dropped,
            risk: row.weight.saturating_mul(doubt(row.status)),
            ..Background::default()
        }
    }

    fn unmapped(&self, row: &'a RequirementRow) -> Background<'a> {
        Background {
            flag: "The catalog maps no control to this requirement, so it is judged directly.",
            exclusions: self.exclusions(row),
            risk: UNMAPPED_WEIGHT * doubt(row.status),
            ..Background::default()
        }
    }

    fn rating(&self, row: &'a MaturityRow) -> Background<'a> {
        let finding = self.findings.of(&row.id);
        let control = finding.map(|finding| self.finding(finding)).unwrap_or_default();
        let proposed = if row.decision.is_some() { row.proposed } else { row.level };
        let vouching = finding.and_then(|finding| {
            let decision = finding.decision.clone()?;
            let reason = format!("{}: {}", finding.status.label(), decision.reason);
            Some(Decision { reason, ..decision })
        });
        let distance = row.target.saturating_sub(row.level.unwrap_or(0));
        Background {
            proposed: proposed.map(|level| level.to_string()),
            rationale: &row.rationale,
            criteria: &row.criteria,
            highest_level: finding.map(|finding| finding.highest_level(Rater::Person)),
            dropped: &[],
            finding,
            vouching,
            risk: control.weight.saturating_mul(distance),
            ..control
        }
    }
}

/// A row's risk is its control's weight times this.
fn doubt(status: Status) -> u8 {
    match status {
        Status::NotMet => 5,
        Status::PartiallyMet => 4,
        Status::RequiresValidation | Status::NotEvidenced => 3,
        Status::Met | Status::Inherited => 2,
        Status::NotApplicable => 1,
    }
}
