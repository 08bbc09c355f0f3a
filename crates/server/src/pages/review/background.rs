//! What a reviewer reads beside a row: the agent's word, the catalog's, and the earlier stages'.

use std::collections::{HashMap, HashSet};

use attesta_catalog::Catalog;
use attesta_domain::{
    artifact::{
        Applicability, Artifact, Decision, GapRow, Gaps, MaturityRow, REQUIRED_INFORMATION, Rater,
        Required, RequirementRow, Soa, SoaRow, Status, is_management_clause,
    },
    catalog::{Framework, Guide},
    row::{Findings, Key, Row},
};
use serde::Serialize;

use super::rows::{Quote, Shown};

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
    #[serde(skip_serializing_if = "Option::is_none")]
    guide: Option<&'a Guide>,
    /// A requirement's place in its standard's order.
    #[serde(skip_serializing_if = "Option::is_none")]
    position: Option<usize>,
    /// It is a requirement and a control in one.
    is_control: bool,
    mandatory: bool,
    tests_operation: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    required: Option<Information<'a>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    by_controls: Option<Status>,
    adoptable: bool,
    /// A control's requirements, or a requirement's controls.
    related: Vec<Related<'a>>,
    exclusions: Vec<Exclusion<'a>>,
    dropped: Vec<Quote<'a>>,
    #[serde(skip_serializing_if = "<[_]>::is_empty")]
    points: &'a [String],
    /// Dropping a quote would bring a candidate up.
    has_spare: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    suggestion: Option<Suggestion<'a>>,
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
struct Suggestion<'a> {
    status: Status,
    reason: &'a str,
}

#[derive(Serialize)]
struct Related<'a> {
    #[serde(skip_serializing_if = "Option::is_none")]
    framework: Option<&'a str>,
    id: &'a str,
    title: &'a str,
    /// An assessor made this link, and the catalog does not.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    added: bool,
}

/// The documented information that a clause requires, and what search found of it.
#[derive(Serialize)]
struct Information<'a> {
    name: &'static str,
    #[serde(flatten)]
    found: &'a Required,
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
    /// By the key of each finding that answers them.
    requirements: HashMap<Key<'a>, Vec<&'a SoaRow>>,
    /// Each requirement's place in the standards' order, and its guide.
    standards: HashMap<Key<'a>, (usize, Option<&'a Guide>)>,
}

impl<'a> Sources<'a> {
    pub fn new(
        catalog: &'a Catalog,
        frameworks: &'a [Framework],
        soa: Option<&'a Soa>,
        gaps: Option<&'a Gaps>,
    ) -> Self {
        let mut requirements = HashMap::<_, Vec<_>>::new();
        for row in soa.iter().flat_map(|soa| &soa.requirements) {
            for key in row.all_controls().map(|id| Key::new(None, id)).chain([row.key()]) {
                requirements.entry(key).or_default().push(row);
            }
        }
        let listed = frameworks.iter().flat_map(|framework| {
            framework.requirements.iter().map(|it| (Key::new(Some(&framework.id), &it.id), it))
        });
        let standards = listed.enumerate().map(|(at, (key, it))| (key, (at, it.guide.as_ref())));
        Self {
            catalog,
            findings: Findings::new(gaps),
            requirements,
            standards: standards.collect(),
        }
    }

    /// The rows that read otherwise than at that revision, or else all.
    pub fn rows(&self, artifact: &'a Artifact, since: Option<u32>) -> Vec<Shown<'a>> {
        let is_new = |row: &dyn Row| since.is_none_or(|known| row.review().edited > known);
        let mut rows = Vec::new();
        match artifact {
            Artifact::Soa(soa) => {
                let new = soa.requirements.iter().filter(|row| is_new(*row));
                rows.extend(new.map(|row| Shown::new(row, self.applicability(row))));
            }
            Artifact::Gaps(gaps) => {
                let controls: Vec<_> = gaps.controls.iter().filter(|row| is_new(*row)).collect();
                rows.extend(controls.iter().map(|row| Shown::new(*row, self.control(row))));
                // A requirement's indication moves with its controls.
                let edited: HashSet<_> = controls.iter().map(|row| &row.id).collect();
                let new = gaps.requirements.iter().filter(|row| {
                    !row.follows_others()
                        && (is_new(*row) || row.all_controls().any(|id| edited.contains(id)))
                });
                rows.extend(new.map(|row| Shown::new(row, self.conclusion(row))));
            }
            Artifact::Maturity(maturity) => {
                let new = maturity.controls.iter().filter(|row| is_new(*row));
                rows.extend(new.map(|row| Shown::new(row, self.rating(row))));
            }
            _ => {}
        }
        rows.sort_by_key(Shown::place);
        rows
    }

    /// `rest`, with what the standard says of that requirement.
    fn guided(&self, requirement: Key<'a>, rest: Background<'a>) -> Background<'a> {
        let (position, guide) = self.standards.get(&requirement).copied().unzip();
        let group = guide.flatten().map(|it| &*it.group).filter(|it| !it.is_empty());
        Background {
            position,
            guide: guide.flatten(),
            domain: group.unwrap_or(rest.domain),
            ..rest
        }
    }

    /// `rest`, with a requirement's controls. The first of them names a row that has no title.
    fn mapped(
        &self,
        title: &str,
        [official, added]: [&'a [String]; 2],
        rest: Background<'a>,
    ) -> Background<'a> {
        let ids = official.iter().map(|id| (id, false)).chain(added.iter().map(|id| (id, true)));
        let related = ids.filter_map(|(id, added)| {
            Some(Related { framework: None, id, title: &self.catalog.control(id)?.title, added })
        });
        let related: Vec<_> = related.collect();
        let first = related.first().filter(|it| title.is_empty() && !it.added);
        Background { title: first.map(|it| format!("Mapped to {}", it.title)), related, ..rest }
    }

    fn applicability(&self, row: &'a SoaRow) -> Background<'a> {
        let proposed = row.proposed.unwrap_or(row.applicability);
        let own = Background {
            is_control: row.is_control,
            mandatory: is_management_clause(&row.framework, &row.id),
            proposed: Some(proposed.to_string()),
            rationale: if row.decision.is_none() { &row.justification } else { "" },
            flag: row.flag.as_deref().unwrap_or_default(),
            risk: 2 * u8::from(row.flag.is_some())
                + u8::from(proposed == Applicability::NotApplicable),
            ..Background::default()
        };
        self.guided(row.key(), self.mapped(row.title(), [&row.controls, &row.added_controls], own))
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
        let proposed = row.proposed.unwrap_or(row.status);
        let named = REQUIRED_INFORMATION.iter().find(|(clause, _)| *clause == row.id);
        let required = named.zip(row.required.as_ref());
        Background {
            proposed: proposed.is_judged().then(|| proposed.to_string()),
            rationale: &row.rationale,
            domain: &row.domain,
            weight: row.weight,
            mandatory: row.mandatory,
            tests_operation: row.tests_operation,
            required: required.map(|((_, name), found)| Information { name, found }),
            dropped: row.dropped.iter().map(Quote::of).collect(),
            points: &row.points,
            has_spare: !row.candidates.is_empty(),
            suggestion: row
                .suggested
                .map(|status| Suggestion { status, reason: &row.suggested_because }),
            risk: row.weight.saturating_mul(doubt(row.status)),
            ..Background::default()
        }
    }

    fn control(&self, row: &'a GapRow) -> Background<'a> {
        let related = |it: &'a SoaRow| Related {
            framework: Some(&it.framework),
            id: &it.id,
            title: it.title(),
            added: it.added_controls.contains(&row.id),
        };
        let own = Background {
            description: self.catalog.control(&row.id).map_or("", |it| &it.description),
            related: self.requirements(row, Applicability::Applicable).map(related).collect(),
            exclusions: self.exclusions(row),
            ..self.finding(row)
        };
        match self.requirements.get(&row.key()).into_iter().flatten().find(|it| it.is_control) {
            Some(same) => {
                let related = vec![related(same)];
                self.guided(same.key(), Background { is_control: true, related, ..own })
            }
            None => own,
        }
    }

    fn conclusion(&self, row: &'a RequirementRow) -> Background<'a> {
        let own = Background {
            by_controls: row.by_controls,
            adoptable: row.adoptable && !row.excluded,
            exclusions: self.exclusions(row),
            ..self.finding(row)
        };
        self.guided(row.key(), self.mapped(&row.title, [&row.controls, &row.added_controls], own))
    }

    fn rating(&self, row: &'a MaturityRow) -> Background<'a> {
        let finding = self.findings.of(&row.id);
        let control = finding.map(|finding| self.control(finding)).unwrap_or_default();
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
            dropped: Vec::new(),
            suggestion: None,
            required: None,
            tests_operation: false,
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
