//! Starting from an earlier assessment. Its decisions stand beside the new rows as proposals, and
//! count for nothing until somebody reviews them.

use std::collections::{HashMap, HashSet};

use chrono::NaiveDate;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::{
    AssessmentId, Hash,
    artifact::{Artifact, Citation, Documents, GapRow, ItemStatus, PoamItem, Shows},
    catalog::{CatalogRef, Control},
    changes::Change,
    revision::Values,
    row::{Findings, Ground, Key, Previous, Row, shifts},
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
    pub period: Period,
    /// When this assessment began.
    pub today: NaiveDate,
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

    fn findings(&self) -> Findings<'a> {
        Findings::new(self.dossier.gaps.as_ref().map(|gaps| &gaps.body))
    }

    pub fn results(&self) -> EarlierResults {
        let (gaps, findings) = (self.dossier.gaps.as_ref().map(|it| &it.body), self.findings());
        let lineages = self.lineages();
        let status = |control: &Control| {
            let forerunners = lineages[&*control.id].ids.iter().filter_map(|id| findings.of(id));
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

    /// Sets each row's `previous` in a proposal, and marks the documents that changed. `findings`
    /// are this year's, for the stages after the gap analysis.
    pub fn annotate(&self, artifact: &mut Artifact, findings: &Findings) {
        if let Artifact::Documents(body) = artifact {
            return self.mark_changed(body);
        }
        let (lineages, found) = (self.lineages(), self.findings());
        let names: HashMap<_, _> = self.now.documents.iter().map(|(name, it)| (it, name)).collect();
        let name_now = |cited: &Citation| names.get(self.then.documents.get(&cited.document)?);
        let forerunners = self.forerunners(artifact, &lineages);
        for row in artifact.rows_mut().into_iter().filter(|row| row.locked().is_none()) {
            let Some(Forerunner { row: then, values }) = forerunners(row.key()) else { continue };
            let Some(decision) = then.last_word() else { continue };
            let (id, is_control) = (then.key().id, then.key().framework.is_none());
            let mut previous = Previous::new(&id, row.fields(), values, decision);
            let finding =
                found.row(&then.key()).filter(|_| is_control || row.citations().is_some());
            let mut now = row.basis(findings);
            if let Some(finding) = finding.filter(|_| row.citations().is_some()) {
                // People's own quotes come along while their documents are the same, and what they
                // took out stays out.
                let by_hand = finding.citations.iter().filter(|it| it.by.is_some());
                let cited = by_hand.filter_map(|it| Some(self.again(it, name_now(it)?)));
                previous.with.citations = cited.collect();
                // Last year's numbers would name other points.
                if row.finding().is_none_or(|now| now.points != finding.points) {
                    previous.with.citations.iter_mut().for_each(|it| it.points.clear());
                }
                let was_dropped =
                    |it: &&Citation| finding.dropped.iter().any(|x| x.quote == it.quote);
                let (dropped, kept): (Vec<_>, Vec<_>) =
                    row.citations().into_iter().flatten().partition(was_dropped);
                now = kept.into_iter().chain(&previous.with.citations).map(Ground::quote).collect();
                previous.with.drop_citations = dropped.into_iter().cloned().collect();
            }
            previous.note(shifts(&then.basis(&found), &now));
            // An id of last year's would name another document here.
            for shift in &mut previous.changes {
                let of = |it: &&Citation| !shift.added && Some(it.document_id) == shift.document_id;
                let cited = finding.iter().flat_map(|it| &it.citations).find(of);
                // It may have been erased here, and must not come back through last year's words.
                if cited.is_some_and(|it| {
                    name_now(it).is_none() && !self.now.documents.contains_key(&it.document)
                }) {
                    shift.text = "A quote from a document that is gone".into();
                }
                shift.document_id = None;
            }
            // Why an item was closed says nothing of the gap that has come back.
            if previous.values.keys().eq(["owner"]) {
                previous.reason = "The owner in the earlier assessment".into();
            }
            previous.earlier = true;
            previous.control_changed =
                is_control && lineages.get(&*row.key().id).is_some_and(|it| it.changed);
            previous.documents_changed |=
                finding.iter().flat_map(|it| it.quotes()).any(|it| name_now(it).is_none());
            if let Some(review) = row.review_mut() {
                (review.stale, review.previous) = (previous.has_shifted(), Some(previous));
            }
        }
    }

    fn mark_changed(&self, body: &mut Documents) {
        let had: HashSet<_> = self.then.documents.values().collect();
        for row in &mut body.documents {
            row.change = Some(match self.now.documents.get(&row.name) {
                Some(hash) if had.contains(hash) => Change::Unchanged,
                _ if self.then.documents.contains_key(&row.name) => Change::Changed,
                _ => Change::Added,
            });
        }
    }

    /// Last year's quote, to be found again in the file of this name.
    fn again(&self, cited: &Citation, name: &str) -> Citation {
        let shows = cited.within(Shows::of(cited.kind, cited.date, self.period));
        Citation { document_id: Default::default(), document: name.into(), shows, ..cited.clone() }
    }

    /// Finds the row of last year's that each of this artifact's follows. Where several controls
    /// have become one, it follows the worst.
    fn forerunners<'b>(
        &'b self,
        artifact: &Artifact,
        lineages: &'b HashMap<&str, Lineage>,
    ) -> impl Fn(Key) -> Option<Forerunner<'a>> + use<'a, 'b> {
        let (dossier, mut rows) = (self.dossier, HashMap::<Key, (u8, Forerunner)>::new());
        let mut add = |row: &'a dyn Row, rank, fields: &[&str]| {
            let fields = row.fields().iter().filter(|field| fields.contains(&field.name));
            let value = |it: &crate::row::Field| it.canonical(&row.value(it.name)).ok();
            let values = fields.filter_map(|it| Some((it.name.to_owned(), value(it)?)));
            let values = values.filter(|(_, value)| value != "").collect();
            rows.insert(row.key(), (rank, Forerunner { row, values }));
        };
        match artifact {
            Artifact::Soa(_) => (dossier.soa.iter().flat_map(|it| &it.body.requirements))
                .for_each(|row| add(row, 0, &["applicability"])),
            Artifact::Gaps(_) => dossier.gaps.iter().for_each(|gaps| {
                let fields = GapRow::FIELDS.iter().map(|field| field.name);
                let fields: Vec<_> = fields.filter(|name| *name != "documented").collect();
                gaps.body.controls.iter().for_each(|row| add(row, row.status.rank(), &fields));
                gaps.body.direct().for_each(|row| add(row, 0, &fields));
            }),
            Artifact::Maturity(_) => (dossier.maturity.iter().flat_map(|it| &it.body.controls))
                .filter_map(|row| Some((row, row.level?)))
                .for_each(|(row, level)| add(row, level, &["level"])),
            Artifact::Poam(_) => (dossier.poam.iter().flat_map(|it| &it.body.items))
                .for_each(|item| add(item, 0, self.lasting(item))),
            _ => {}
        }
        move |key| {
            let lineage = lineages.get(&*key.id).filter(|_| key.framework.is_none());
            let keys = match lineage {
                Some(lineage) => {
                    lineage.ids.iter().map(|id| Key::new(None, id).into_owned()).collect()
                }
                None => vec![key.into_owned()],
            };
            let rows = keys.into_iter().filter_map(|key| rows.get(&key));
            let (_, worst) = rows.min_by_key(|(rank, _)| *rank)?;
            Some(worst.clone()).filter(|it| !it.values.is_empty())
        }
    }

    /// A gap that is found again is not closed, whatever became of last year's item.
    fn lasting(&self, item: &PoamItem) -> &'static [&'static str] {
        match item.current().status_on(self.today) {
            ItemStatus::RiskAccepted => &["status", "owner", "expires"],
            ItemStatus::InProgress => &["status", "owner"],
            ItemStatus::Open | ItemStatus::Closed | ItemStatus::Dropped => &["owner"],
        }
    }
}

#[derive(Clone)]
struct Forerunner<'a> {
    row: &'a dyn Row,
    /// What carries over.
    values: Values,
}
