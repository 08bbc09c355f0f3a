//! Starting from an earlier assessment. Its decisions stand beside the new rows as proposals, and
//! count for nothing until somebody reviews them.

mod confirming;

use std::collections::{HashMap, HashSet};

use chrono::{DateTime, Utc};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::{
    AssessmentId, Hash,
    artifact::{Artifact, Citation, Decision, GapRow},
    catalog::{CatalogRef, Control},
    changes::Change,
    scope::Period,
    scoring::{FrameworkScore, Score, requirement_status},
    views::{Dossier, Head},
};

/// The closed assessment from which another starts, as of its last event then.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct Predecessor {
    pub assessment_id: AssessmentId,
    pub head: Head,
}

/// What a person decided on this row the last time.
#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
pub struct Previous<T> {
    /// The row's id then, which a newer catalog may have changed.
    pub id: String,
    pub value: T,
    pub reason: String,
    pub provider: Option<String>,
    pub by: String,
    pub at: DateTime<Utc>,
    /// The control's wording has changed, or several controls have become this one.
    pub control_changed: bool,
    /// A document that was cited then has changed or is gone.
    pub documents_changed: bool,
}

/// The earlier assessment's figures, for the report to compare.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct EarlierResults {
    pub assessment_id: AssessmentId,
    pub period: Period,
    pub catalog: CatalogRef,
    pub score: Score,
    pub frameworks: Vec<FrameworkScore>,
    /// Each control's status then, judged or not, under its id now.
    pub statuses: Vec<crate::artifact::Finding>,
}

/// One side of the comparison: the whole catalog, and each document's hash by its name.
pub struct Year<'a> {
    pub controls: &'a [Control],
    pub documents: HashMap<String, Hash>,
}

pub struct Earlier<'a> {
    pub dossier: &'a Dossier,
    pub then: Year<'a>,
    pub now: Year<'a>,
}

/// A control's forerunners in the earlier catalog, and whether it says something else than they did.
struct Lineage<'a> {
    ids: Vec<&'a str>,
    changed: bool,
}

impl<'a> Earlier<'a> {
    /// A renumbering reuses old ids for other controls, so across one only the legacy ids count.
    fn lineages(&self) -> HashMap<&'a str, Lineage<'a>> {
        let has_legacy = |year: &Year| year.controls.iter().any(|it| !it.legacy_ids.is_empty());
        let renumbered = has_legacy(&self.now) && !has_legacy(&self.then);
        let then: HashMap<_, _> = self.then.controls.iter().map(|it| (&*it.id, it)).collect();
        let lineage = |control: &'a Control| {
            let ids =
                if renumbered { &control.legacy_ids } else { std::slice::from_ref(&control.id) };
            let ids: Vec<_> =
                ids.iter().map(String::as_str).filter(|id| then.contains_key(id)).collect();
            let same = |id: &str| {
                then[id].description.split_whitespace().eq(control.description.split_whitespace())
            };
            let changed = !matches!(ids[..], [id] if same(id));
            (&*control.id, Lineage { ids, changed })
        };
        self.now.controls.iter().map(lineage).collect()
    }

    fn findings(&self) -> HashMap<&'a str, &'a GapRow> {
        let rows = self.dossier.gaps.iter().flat_map(|gaps| &gaps.body.controls);
        rows.map(|row| (&*row.id, row)).collect()
    }

    pub fn results(&self) -> EarlierResults {
        let (gaps, findings) = (self.dossier.gaps.as_ref().map(|it| &it.body), self.findings());
        let lineages = self.lineages();
        let status = |control: &Control| {
            let forerunners = lineages[&*control.id].ids.iter().filter_map(|id| findings.get(id));
            let status = requirement_status(forerunners.map(|row| row.status))?;
            Some(crate::artifact::Finding { id: control.id.clone(), status })
        };
        EarlierResults {
            assessment_id: self.dossier.id,
            period: self.dossier.period,
            catalog: self.dossier.catalog.clone(),
            score: gaps.map(|gaps| gaps.score).unwrap_or_default(),
            frameworks: gaps.map(|gaps| gaps.frameworks.clone()).unwrap_or_default(),
            statuses: self.now.controls.iter().filter_map(status).collect(),
        }
    }

    /// Sets each row's `previous`, and marks the documents that changed.
    pub fn annotate(&self, artifact: &mut Artifact) {
        let (lineages, findings) = (self.lineages(), self.findings());
        let kept: HashSet<_> = self.now.documents.values().collect();
        let is_gone = |cited: &Citation| {
            self.then.documents.get(&cited.document).is_none_or(|it| !kept.contains(it))
        };
        let marks = |lineage: &Lineage, id: &str| {
            (lineage.changed, findings.get(id).is_some_and(|row| row.citations.iter().any(is_gone)))
        };
        match artifact {
            Artifact::Documents(body) => {
                let had: HashSet<_> = self.then.documents.values().collect();
                for row in &mut body.documents {
                    row.change = Some(match self.now.documents.get(&row.name) {
                        Some(hash) if had.contains(hash) => Change::Unchanged,
                        _ if self.then.documents.contains_key(&row.name) => Change::Changed,
                        _ => Change::Added,
                    });
                }
            }
            Artifact::Soa(body) => {
                let rows = self.dossier.soa.iter().flat_map(|soa| &soa.body.requirements);
                let rows: HashMap<_, _> =
                    rows.map(|row| ((&row.framework, &row.id), row)).collect();
                for row in &mut body.requirements {
                    row.previous = rows.get(&(&row.framework, &row.id)).and_then(|then| {
                        Some(previous(
                            &then.id,
                            then.applicability,
                            then.decision.as_ref()?,
                            (false, false),
                        ))
                    });
                }
            }
            Artifact::Gaps(body) => {
                for row in &mut body.controls {
                    row.previous = lineages.get(&*row.id).and_then(|lineage| {
                        let forerunners = lineage.ids.iter().filter_map(|id| findings.get(id));
                        let worst = requirement_status(forerunners.clone().map(|it| it.status))?;
                        let then = forerunners.into_iter().find(|it| it.status == worst)?;
                        let proposal = previous(
                            &then.id,
                            worst,
                            then.decision.as_ref()?,
                            marks(lineage, &then.id),
                        );
                        Some(Previous { provider: then.provider.clone(), ..proposal })
                    });
                }
            }
            Artifact::Maturity(body) => {
                let rows = self.dossier.maturity.iter().flat_map(|it| &it.body.controls);
                let rows: HashMap<_, _> = rows.map(|row| (&*row.id, row)).collect();
                for row in &mut body.controls {
                    row.previous = lineages.get(&*row.id).and_then(|lineage| {
                        let then = lineage
                            .ids
                            .iter()
                            .filter_map(|id| rows.get(id))
                            .min_by_key(|it| it.level)?;
                        Some(previous(
                            &then.id,
                            then.level?,
                            then.decision.as_ref()?,
                            marks(lineage, &then.id),
                        ))
                    });
                }
            }
            _ => {}
        }
    }
}

fn previous<T>(id: &str, value: T, decision: &Decision, marks: (bool, bool)) -> Previous<T> {
    let (Decision { by, at, reason, .. }, (control_changed, documents_changed)) =
        (decision.clone(), marks);
    Previous {
        id: id.into(),
        value,
        reason,
        provider: None,
        by,
        at,
        control_changed,
        documents_changed,
    }
}
