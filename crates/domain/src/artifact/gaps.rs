//! The gap analysis: a row for each control and for each framework's requirement.

use std::collections::HashMap;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{
    Applicability, ArtifactKind, Citation, GapRow, Required, RequirementRow, Soa, SoaRow, Status,
    is_management_clause,
};
use crate::{
    catalog::Framework,
    revision::{Edit, Edits},
    row::{Findings, Row},
    scoring::{FrameworkScore, Score},
    tools::Reading,
    wire::Revise,
};

const MOST_QUOTES: usize = 3;
/// The middle of the scale.
const UNKNOWN_WEIGHT: u8 = 5;

/// An agent supplies `controls`, and may quote for a requirement's own points. [`Gaps::roll_up`]
/// computes the rest.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Gaps {
    pub controls: Vec<GapRow>,
    #[serde(default)]
    pub requirements: Vec<RequirementRow>,
    #[serde(default)]
    pub score: Score,
    #[serde(default)]
    pub frameworks: Vec<FrameworkScore>,
}

impl Gaps {
    /// Lists the SoA's requirements beside the controls, and scores both.
    pub fn roll_up(&mut self, soa: &Soa) {
        let findings = Findings::new(Some(self));
        self.requirements = soa.requirements.iter().map(|row| listed(row, &findings)).collect();
        self.suggest();
        self.rescore();
    }

    /// Adds what the frameworks and the documents say of each requirement, after a roll-up.
    pub fn describe(&mut self, frameworks: &[Framework], files: &[Reading]) {
        let described = frameworks.iter().flat_map(|framework| {
            framework
                .requirements
                .iter()
                .map(move |it| ((&*framework.id, &*it.id), (framework, it)))
        });
        let described: HashMap<_, _> = described.collect();
        let positions: HashMap<_, _> =
            self.controls.iter().enumerate().map(|(at, row)| (row.id.clone(), at)).collect();
        for RequirementRow { framework, is_control, finding, .. } in &mut self.requirements {
            let (id, own) =
                (finding.id.clone(), positions.get(&finding.id).filter(|_| *is_control));
            let row = own.map_or(finding, |at| &mut self.controls[*at]);
            row.mandatory = is_management_clause(framework, &id);
            row.required = Required::of(framework, &id, files);
            let Some((framework, requirement)) = described.get(&(framework, &id)) else { continue };
            row.tests_operation =
                framework.soc2.as_ref().is_some_and(|it| it.report_type == Some(2));
            if let Some(guide) = requirement.guide.as_ref().filter(|_| own.is_none()) {
                (row.domain, row.weight) = (guide.group.clone(), guide.weight);
            }
        }
        self.suggest();
        self.rescore();
    }

    fn suggest(&mut self) {
        let requirements = self.requirements.iter_mut().map(|row| &mut row.finding);
        self.controls.iter_mut().chain(requirements).for_each(GapRow::suggest);
    }

    /// How many rows people concluded by accepting what was suggested.
    pub fn accepted_suggestions(&self) -> u32 {
        let rows = self.controls.iter().chain(self.direct().map(|row| &row.finding));
        rows.filter(|row| row.decision.as_ref().is_some_and(|it| it.as_suggested)).count() as u32
    }

    /// The requirements that apply and that people conclude on a row of their own.
    pub fn direct(&self) -> impl Iterator<Item = &RequirementRow> {
        self.requirements.iter().filter(|row| row.locked().is_none())
    }

    pub fn direct_score(&self) -> Score {
        self.direct().map(|row| row.status).collect()
    }

    /// How many rows people concluded as not evidenced.
    pub fn lacking_evidence(&self) -> u32 {
        let rows = self.controls.iter().chain(self.direct().map(|row| &row.finding));
        rows.filter(|row| row.lacks_evidence()).count() as u32
    }

    /// The bulk decision that concludes each open requirement as its controls indicate.
    pub fn adoption(&self, reason: &str) -> Revise {
        let open = self.direct().filter(|row| row.adoptable && row.decision.is_none());
        let rows = open.map(|row| Edit { adopt: true, reason: reason.into(), ..Edit::seeing(row) });
        let edits = Edits { artifact: ArtifactKind::Gaps, rows: rows.collect() };
        Revise { bulk: true, ..Revise::new(edits) }
    }

    /// Brings each requirement into line with its controls.
    pub(crate) fn indicate(&mut self) {
        let controls: HashMap<_, _> = self.controls.iter().map(|row| (&*row.id, row)).collect();
        self.requirements.iter_mut().for_each(|row| row.indicate(|id| controls.get(id).copied()));
    }
}

fn listed(row: &SoaRow, findings: &Findings) -> RequirementRow {
    let mut controls: Vec<_> = row.all_controls().filter_map(|id| findings.of(id)).collect();
    controls.sort_by(|left, right| right.confidence.value().total_cmp(&left.confidence.value()));
    let excluded = row.applicability == Applicability::NotApplicable;
    let mut citations = if excluded { Vec::new() } else { best_quotes(&controls) };
    let mut finding = GapRow {
        id: row.id.clone(),
        title: row.title.clone().unwrap_or_default(),
        weight: controls.iter().map(|it| it.weight).max().unwrap_or(UNKNOWN_WEIGHT),
        confidence: controls.first().map(|it| it.confidence).unwrap_or_default(),
        candidates: citations.split_off(citations.len().min(MOST_QUOTES)),
        citations,
        mandatory: is_management_clause(&row.framework, &row.id),
        excluded,
        ..GapRow::default()
    };
    let supplied = findings.requirement(&row.key()).filter(|it| !excluded && !it.points.is_empty());
    if let Some(GapRow { points, citations, candidates, confidence, .. }) =
        supplied.map(|it| &it.finding)
    {
        (finding.points, finding.citations) = (points.clone(), citations.clone());
        finding.candidates.clone_from(candidates);
        finding.confidence = *confidence;
        // What is admitted of one of its controls is admitted of the requirement.
        let admitted = controls.iter().flat_map(|row| &row.citations).filter(|it| it.is_against());
        for quote in admitted {
            let against = finding.citations.iter().filter(|it| it.is_against());
            if against.count() < MOST_QUOTES
                && !finding.citations.iter().any(|it| it.is_same_as(quote))
            {
                quote.remove_from(&mut finding.candidates);
                finding.citations.push(Citation { points: Vec::new(), ..quote.clone() });
            }
        }
    }
    RequirementRow {
        framework: row.framework.clone(),
        controls: row.controls.clone(),
        added_controls: row.added_controls.clone(),
        is_control: row.is_control,
        by_controls: row.all_controls().next().map(|_| Status::NotEvidenced),
        adoptable: false,
        indicated: None,
        finding,
    }
}

/// Each control's best before any control's second: enough to show, and as many to come up.
fn best_quotes(controls: &[&GapRow]) -> Vec<Citation> {
    let mut quotes = Vec::<Citation>::new();
    for rank in 0..MOST_QUOTES {
        for quote in controls.iter().filter_map(|row| row.citations.get(rank)) {
            let is_new = quotes.iter().all(|it| !it.is_same_as(quote));
            quotes.extend((is_new && quotes.len() < 2 * MOST_QUOTES).then(|| {
                // Its points are the control's.
                Citation { points: Vec::new(), ..quote.clone() }
            }));
        }
    }
    quotes
}
