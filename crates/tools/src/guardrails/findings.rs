//! Findings and maturity levels rest on what was quoted. Absence of evidence is no failure.

use std::collections::{BTreeMap, HashMap};

use attesta_catalog::Catalog;
use attesta_domain::{
    artifact::{
        Applicability, Confidence, GapRow, Gaps, HIGHEST_LEVEL, Maturity, MaturityRow, Rater, Soa,
        Status,
    },
    natural_order,
    row::Row,
};

use super::{Verdict, among, exactly, includes, require};

/// Each control of the SoA, and whether a requirement that applies maps to it.
pub(super) struct SoaControls<'a>(BTreeMap<&'a str, bool>);

impl<'a> SoaControls<'a> {
    pub fn of(soa: &'a Soa) -> Self {
        let mut controls = BTreeMap::new();
        for row in &soa.requirements {
            for id in row.all_controls() {
                *controls.entry(id.as_str()).or_default() |=
                    row.applicability == Applicability::Applicable;
            }
        }
        Self(controls)
    }

    pub fn has(&self, id: &str) -> bool {
        self.0.contains_key(id)
    }

    pub fn applicable(&self) -> impl Iterator<Item = &'a str> {
        self.0.iter().filter(|(_, applies)| **applies).map(|(id, _)| *id)
    }

    fn excluded(&self) -> impl Iterator<Item = &'a str> {
        self.0.iter().filter(|(_, applies)| !**applies).map(|(id, _)| *id)
    }
}

/// The roll-up is left until the quotes have been checked, since it copies them.
pub(crate) fn gaps(draft: &mut Gaps, soa: &Soa, catalog: &Catalog) -> Verdict {
    let controls = SoaControls::of(soa);
    let rule = "The findings must cover exactly the controls of the Statement of Applicability";
    let rows = among(draft.controls.iter().map(|row| &*row.id), |id| controls.has(id), rule)?;
    includes(&rows, controls.applicable(), rule)?;
    draft.controls.retain(|row| controls.0[row.id.as_str()]);
    draft.controls.iter().try_for_each(may_propose)?;
    // Of an agent's requirements only the quotes for their own points are read.
    draft.requirements.retain(|row| !row.points.is_empty() && !row.is_control);
    draft.controls.extend(controls.excluded().map(excluded));
    draft.controls.sort_by(|left, right| natural_order(&left.id, &right.id));
    for row in &mut draft.controls {
        (row.mandatory, row.tests_operation, row.required) = (false, false, None);
        if let Some(control) = catalog.control(&row.id) {
            (row.title, row.domain) = (control.title.clone(), control.domain.clone());
            if row.points.is_empty() && row.citations.iter().any(|it| !it.points.is_empty()) {
                row.points.clone_from(&control.objectives);
            }
            row.weight = control.weight;
        }
    }
    Ok(())
}

fn may_propose(row: &GapRow) -> Verdict {
    let takes_it_out = matches!(row.status, Status::Inherited | Status::NotApplicable)
        || row.excluded
        || row.provider.is_some();
    require(!takes_it_out, "Only a person marks a control inherited or not applicable", &row.id)?;
    let concludes = GapRow::FIELDS[1..].iter().any(|field| !row.value(field.name).is_empty());
    require(
        !concludes,
        "Only a person grades a finding, or gives its cause and correction",
        &row.id,
    )?;
    require(
        row.status == Status::NotEvidenced || !row.citations.is_empty(),
        "With no citation a control is `not_evidenced`, which is neither a pass nor a failure",
        &row.id,
    )
}

fn excluded(id: &str) -> GapRow {
    GapRow {
        id: id.into(),
        status: Status::NotApplicable,
        excluded: true,
        rationale: "The Statement of Applicability excludes every requirement mapped to it.".into(),
        confidence: Confidence::CERTAIN,
        ..GapRow::default()
    }
}

pub(crate) fn maturity(draft: &mut Maturity, gaps: &Gaps, catalog: &Catalog) -> Verdict {
    let applicable = gaps.controls.iter().filter(|row| row.status != Status::NotApplicable);
    exactly(
        draft.controls.iter().map(|row| &row.id),
        applicable.clone().map(|row| &row.id),
        "The rows must be exactly the applicable controls of the gap analysis",
    )?;
    let findings: HashMap<_, _> = applicable.map(|row| (row.id.as_str(), row)).collect();
    for row in &mut draft.controls {
        let finding = findings[row.id.as_str()];
        may_rate(row, finding)?;
        let control = catalog.control(&row.id);
        let criteria = control.and_then(|it| it.maturity_criteria.get(usize::from(row.target)));
        row.criteria = criteria.cloned().unwrap_or_default();
        (row.title, row.domain) = (finding.title.clone(), finding.domain.clone());
    }
    draft.controls.sort_by(|left, right| natural_order(&left.id, &right.id));
    draft.summarise();
    Ok(())
}

fn may_rate(row: &MaturityRow, finding: &GapRow) -> Verdict {
    let on_scale = row.target.max(row.level.unwrap_or(0)) <= HIGHEST_LEVEL;
    require(on_scale, "Levels and targets run from 0 to 5", &row.id)?;
    let Some(level) = row.level else { return Ok(()) };
    require(finding.status.is_judged(), "An unjudged control is unrated", &row.id)?;
    require(
        level <= finding.highest_level(Rater::Agent),
        "A level above 2 needs a cited record from the audit period",
        &row.id,
    )
}
