//! The rows of the SoA, the gaps and the maturity in the one shape that the review page shows.

use std::{
    cmp::Reverse,
    collections::{HashMap, HashSet},
};

use attesta_catalog::Catalog;
use attesta_domain::{
    artifact::{
        Applicability, Artifact, Citation, Decision, GapRow, Gaps, MaturityRow, RequirementRow,
        SoaRow, Status,
    },
    earlier::Previous,
    words,
};
use serde::Serialize;

const HIGHEST_WEIGHT: u8 = 10;

/// `Row` in `assets/review/types.js` is its other half.
#[derive(Default, Serialize)]
pub(super) struct Row {
    key: String,
    id: String,
    /// Only a requirement has one.
    framework: Option<String>,
    title: String,
    domain: String,
    weight: u8,
    description: String,
    /// A control's requirements, or a requirement's controls.
    related: Vec<Related>,
    /// Empty for an unrated control.
    value: String,
    /// What the agent proposed, if that was a judgement.
    proposed: Option<String>,
    rationale: String,
    flag: Option<String>,
    excluded: bool,
    provider: Option<String>,
    target: Option<u8>,
    /// The catalog's criteria for the target level.
    criteria: String,
    citations: Vec<Citation>,
    notes: Vec<Decision>,
    decision: Option<Decision>,
    previous: Option<Previous<String>>,
    #[serde(skip)]
    risk: u8,
}

#[derive(Clone, Serialize)]
struct Related {
    framework: Option<String>,
    id: String,
    title: Option<String>,
}

pub(super) fn key(framework: Option<&String>, id: &str) -> String {
    framework.map_or(id.into(), |framework| format!("{framework} {id}"))
}

pub(super) struct Rows<'a> {
    pub catalog: &'a Catalog,
    /// The keys of the rows that are wanted, when not all are.
    pub only: Option<HashSet<String>>,
}

impl Rows<'_> {
    /// Those that nobody has decided come first, the riskiest on top, and otherwise by id.
    pub fn of(&self, artifact: &Artifact, gaps: Option<&Artifact>) -> Vec<Row> {
        let mut rows: Vec<_> = match (artifact, gaps) {
            (Artifact::Soa(soa), _) => {
                let rows = soa.requirements.iter();
                let wanted = rows.filter(|row| self.wants(Some(&row.framework), &row.id));
                wanted.map(|row| self.applicability(row)).collect()
            }
            (Artifact::Gaps(gaps), _) => {
                let direct = (gaps.requirements.iter()).filter(|row| {
                    row.controls.is_empty() && self.wants(Some(&row.framework), &row.id)
                });
                self.findings(gaps).into_iter().chain(direct.map(unmapped)).collect()
            }
            (Artifact::Maturity(maturity), Some(Artifact::Gaps(gaps))) => {
                let ratings: HashMap<_, _> =
                    maturity.controls.iter().map(|it| (&it.id, it)).collect();
                let rated = |row: Row| Some(rating(ratings.get(&row.id)?, row));
                self.findings(gaps).into_iter().filter_map(rated).collect()
            }
            _ => Vec::new(),
        };
        rows.sort_by_key(|row| (row.excluded, row.decision.is_some(), Reverse(row.risk)));
        rows
    }

    fn wants(&self, framework: Option<&String>, id: &str) -> bool {
        self.only.as_ref().is_none_or(|only| only.contains(&key(framework, id)))
    }

    fn applicability(&self, row: &SoaRow) -> Row {
        let controls = row.controls.iter().filter_map(|id| self.catalog.control(id));
        let proposed = row.proposed.unwrap_or(row.applicability);
        Row {
            key: key(Some(&row.framework), &row.id),
            id: row.id.clone(),
            framework: Some(row.framework.clone()),
            title: (row.title.clone())
                .or_else(|| {
                    controls.clone().next().map(|first| format!("Mapped to {}", first.title))
                })
                .unwrap_or_default(),
            related: controls
                .map(|it| Related {
                    framework: None,
                    id: it.id.clone(),
                    title: Some(it.title.clone()),
                })
                .collect(),
            value: row.applicability.to_string(),
            proposed: Some(proposed.to_string()),
            rationale: if row.decision.is_none() {
                row.justification.clone()
            } else {
                String::new()
            },
            flag: row.flag.clone(),
            decision: row.decision.clone(),
            previous: row.previous.as_ref().map(spelled),
            risk: 2 * u8::from(row.flag.is_some())
                + u8::from(proposed == Applicability::NotApplicable),
            ..Row::default()
        }
    }

    fn findings(&self, gaps: &Gaps) -> Vec<Row> {
        let mut requirements = HashMap::<&str, Vec<Related>>::new();
        for row in gaps.requirements.iter().filter(|row| !row.excluded) {
            for control in row.controls.iter().filter(|id| self.wants(None, id)) {
                let (framework, title) = (Some(row.framework.clone()), row.title.clone());
                let related = Related { framework, id: row.id.clone(), title };
                requirements.entry(control).or_default().push(related);
            }
        }
        let wanted = gaps.controls.iter().filter(|row| self.wants(None, &row.id));
        wanted
            .map(|row| self.finding(row, requirements.remove(&*row.id).unwrap_or_default()))
            .collect()
    }

    fn finding(&self, row: &GapRow, related: Vec<Related>) -> Row {
        let control = self.catalog.control(&row.id);
        let proposed = row.proposed.unwrap_or(row.status);
        Row {
            key: row.id.clone(),
            id: row.id.clone(),
            title: row.title.clone(),
            domain: row.domain.clone(),
            weight: row.weight,
            description: control.map(|it| it.description.clone()).unwrap_or_default(),
            related,
            value: row.status.to_string(),
            proposed: proposed.is_judged().then(|| proposed.to_string()),
            rationale: row.rationale.clone(),
            excluded: row.excluded,
            provider: row.provider.clone(),
            citations: row.citations.clone(),
            notes: row.notes.clone(),
            decision: row.decision.clone(),
            previous: row.previous.as_ref().map(spelled),
            risk: row.weight.saturating_mul(doubt(row.status)),
            ..Row::default()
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

/// A requirement to which no control is mapped, and which a person therefore judges directly.
fn unmapped(row: &RequirementRow) -> Row {
    Row {
        key: key(Some(&row.framework), &row.id),
        id: row.id.clone(),
        framework: Some(row.framework.clone()),
        title: row.title.clone().unwrap_or_default(),
        flag: Some(
            "The catalog maps no control to this requirement, so it is judged directly.".into(),
        ),
        value: row.status.to_string(),
        excluded: row.excluded,
        decision: row.decision.clone(),
        risk: HIGHEST_WEIGHT / 2 * doubt(row.status),
        ..Row::default()
    }
}

/// The finding's decision stands among the notes, as it is evidence for the level.
fn rating(row: &MaturityRow, mut finding: Row) -> Row {
    let proposed = if row.decision.is_some() { row.proposed } else { row.level };
    let told = |it: Decision| Decision {
        reason: format!("{}: {}", words::label(&finding.value), it.reason),
        ..it
    };
    finding.notes.extend(finding.decision.take().map(told));
    Row {
        value: row.level.map(|level| level.to_string()).unwrap_or_default(),
        proposed: proposed.map(|level| level.to_string()),
        rationale: row.rationale.clone(),
        target: Some(row.target),
        criteria: row.criteria.clone(),
        decision: row.decision.clone(),
        previous: row.previous.as_ref().map(spelled),
        risk: finding.weight.saturating_mul(row.target.saturating_sub(row.level.unwrap_or(0))),
        ..finding
    }
}

fn spelled<T: ToString + Clone>(previous: &Previous<T>) -> Previous<String> {
    let Previous { id, value, reason, provider, by, at, control_changed, documents_changed } =
        previous.clone();
    Previous {
        id,
        value: value.to_string(),
        reason,
        provider,
        by,
        at,
        control_changed,
        documents_changed,
    }
}
