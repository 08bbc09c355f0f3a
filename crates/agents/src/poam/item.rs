//! Words, severity and dates for one item of the plan.

use std::collections::HashSet;

use attesta_domain::{
    artifact::{
        ActionKind, GapRow, Gaps, Milestone, PoamItem, RequirementId, RequirementRow, Severity,
        Shortfall, Status,
    },
    catalog::Guide,
    tools::State,
};
use chrono::Days;

use super::{causes::Cause, owner};
use crate::{
    control_id,
    gaps::verdict,
    guides::Guides,
    judge::attributed,
    prose::{agree, count, list_first, sentence, span, titled},
    session::Excerpt,
};

const ROWS_NAMED: usize = 5;
const SUGGESTS: &str = "The catalog suggests:";
const HEAVY: u8 = 8;
const MIDDLING: u8 = 4;

pub struct Planner<'a> {
    pub gaps: &'a Gaps,
    pub catalog: &'a Excerpt,
    pub guides: &'a Guides,
    pub state: &'a State,
}

impl<'a> Planner<'a> {
    pub fn remediation(&self, Cause { id, findings }: &Cause) -> PoamItem {
        let (worst, guide) = (&findings[0], self.guide(&findings[0]));
        let rows =
            findings.iter().flat_map(|it| [it.row].into_iter().chain(it.controls.iter().copied()));
        let controls =
            control_id::distinct(findings.iter().flat_map(|it| &it.controls).map(|it| &it.id));
        let subject = if worst.row.title.is_empty() { &worst.row.id } else { &worst.row.title };
        let mut steps =
            distinct(findings.iter().flat_map(|it| self.steps(it, findings.len() == 1)));
        if steps.len() < 2 {
            steps.push(format!("Send the assessor the evidence for {}", worst.row.id));
        }
        let item = PoamItem {
            id: id.clone(),
            kind: ActionKind::Remediate,
            title: match findings.len() - 1 {
                0 => subject.clone(),
                others => format!("{subject}, and {}", count(others, "related finding")),
            },
            requirements: requirement_ids(findings.iter().filter_map(|it| it.requirement)),
            grade: Some(worst.grade),
            weakness: distinct(rows.map(verdict).chain(self.bearing(findings))).join("\n"),
            root_cause: findings.iter().find_map(|it| it.row.root_cause.clone()),
            action: distinct(findings.iter().flat_map(|it| self.remedies(it))).join("\n"),
            severity: findings.iter().map(severity).min().unwrap_or_default(),
            owner: owner_of(guide, worst.controls.first().unwrap_or(&worst.row)),
            expected_evidence: self
                .expected(findings.iter().filter_map(|it| self.guide(it)), &controls),
            controls,
            ..PoamItem::default()
        };
        self.scheduled(item, steps)
    }

    /// `rows` is never empty.
    pub fn collection(&self, id: String, rows: &[(Option<&RequirementRow>, &GapRow)]) -> PoamItem {
        let guides = rows.iter().filter_map(|(requirement, row)| self.guide_of(*requirement, row));
        let own = rows.iter().filter(|(requirement, _)| requirement.is_none());
        let (controls, first) = (control_id::distinct(own.map(|(_, row)| &row.id)), rows[0].1);
        let subjects =
            list_first(ROWS_NAMED, rows.iter().map(|(_, row)| titled(&row.title, &row.id)));
        let action = format!(
            "Supply what there is for {}, with records dated from {}. Where there is nothing, tell \
             the assessor.",
            agree(rows.len(), "it", "each"),
            span(self.state.period),
        );
        let is_heavy = rows.iter().any(|(_, row)| row.weight >= HEAVY);
        let item = PoamItem {
            id,
            kind: ActionKind::CollectEvidence,
            title: format!("Collect evidence for {subjects}"),
            requirements: requirement_ids(rows.iter().filter_map(|(requirement, _)| *requirement)),
            weakness: rows.iter().map(|(_, row)| verdict(row)).collect::<Vec<_>>().join("\n"),
            action,
            severity: if is_heavy { Severity::Moderate } else { Severity::Low },
            owner: owner_of(guides.clone().next(), first),
            expected_evidence: self.expected(guides, &controls),
            controls,
            ..PoamItem::default()
        };
        self.scheduled(item, vec!["Send the assessor the documents and records that exist".into()])
    }

    /// The usual remedy in its steps, unless somebody gave their own or other findings share the item.
    fn steps(&self, finding: &Shortfall, is_alone: bool) -> Vec<String> {
        let remedies = self.remedies(finding);
        let is_usual =
            |it: &&Guide| is_alone && !it.steps.is_empty() && remedies == [sentence(&it.remedy)];
        match self.guide(finding).filter(is_usual) {
            Some(guide) => guide.steps.clone(),
            None => remedies
                .iter()
                .map(|it| it.split(SUGGESTS).next().unwrap_or(it).trim().into())
                .collect(),
        }
    }

    /// Names the requirements of the controls that are findings by themselves.
    fn bearing(&self, findings: &[Shortfall]) -> Option<String> {
        let controls = findings.iter().filter(|it| it.requirement.is_none()).map(|it| &it.row.id);
        let controls: HashSet<_> = controls.collect();
        let mapped = self
            .gaps
            .requirements
            .iter()
            .filter(|row| !row.excluded && row.all_controls().any(|id| controls.contains(id)));
        let ids = distinct(mapped.map(|row| row.id.clone()));
        (!ids.is_empty()).then(|| format!("It bears on {}.", list_first(ROWS_NAMED, ids)))
    }

    /// Spreads the steps evenly up to the deadline.
    fn scheduled(&self, item: PoamItem, steps: Vec<String>) -> PoamItem {
        let (today, days, last) =
            (self.state.today, item.severity.days_to_fix(), steps.len() as u64);
        let milestone = |(step, title): (u64, String)| Milestone {
            title: title.trim_end_matches('.').into(),
            due: today + Days::new(days * step / last),
        };
        PoamItem {
            milestones: (1..).zip(steps).map(milestone).collect(),
            due: today + Days::new(days),
            ..item
        }
    }

    fn guide(&self, finding: &Shortfall) -> Option<&'a Guide> {
        self.guide_of(finding.requirement, finding.row)
    }

    fn guide_of(&self, requirement: Option<&RequirementRow>, row: &GapRow) -> Option<&'a Guide> {
        let same = || self.gaps.requirements.iter().find(|it| it.is_control && it.id == row.id);
        let requirement = requirement.or_else(same)?;
        self.guides.get(&requirement.framework, &requirement.id)
    }

    /// A person's words come before a model's, and those before the catalog's.
    fn remedies(&self, finding: &Shortfall) -> Vec<String> {
        let rows = || [finding.row].into_iter().chain(finding.controls.iter().copied());
        let by_people: Vec<_> = rows().filter_map(|row| row.corrective_action.clone()).collect();
        let by_model = rows().filter_map(|row| {
            Some(format!("{}: {}", row.id, attributed(row.remediation.as_ref()?)))
        });
        let usual = self.guide(finding).map(|it| sentence(&it.remedy)).filter(|it| !it.is_empty());
        let candidates = [by_people, by_model.collect(), usual.into_iter().collect()];
        candidates
            .into_iter()
            .find(|it| !it.is_empty())
            .unwrap_or_else(|| vec![self.plain_remedy(finding.row)])
    }

    fn plain_remedy(&self, row: &GapRow) -> String {
        let subject = named(row);
        let action = match row.status {
            Status::NotMet => format!(
                "Introduce a written practice that meets {subject}, and keep records of it."
            ),
            _ => format!(
                "Complete the practice for {subject} where the finding says that it falls short."
            ),
        };
        let methods = self.catalog.controls.get(&row.id).map(|it| it.methods.lines());
        let methods = methods.into_iter().flatten().map(|it| it.trim_matches([' ', '-', '∙', '.']));
        match list_first(3, methods.filter(|it| !it.is_empty())) {
            none if none.is_empty() => action,
            methods => format!("{action} {SUGGESTS} {methods}."),
        }
    }

    /// The records that the guides name, or else the catalog's evidence items.
    fn expected<'b>(
        &self,
        guides: impl Iterator<Item = &'b Guide>,
        controls: &[String],
    ) -> Vec<String> {
        let records = guides.flat_map(|it| it.records.clone()).collect();
        let items = controls.iter().flat_map(|id| self.catalog.evidence_items(id));
        let candidates: [Vec<_>; 2] =
            [records, items.map(|it| titled(&it.title, &it.id)).collect()];
        let found = candidates.into_iter().find(|it| !it.is_empty());
        distinct(found.unwrap_or_else(|| vec!["A dated record that shows it at work".into()]))
    }
}

/// A title may be a whole sentence, so within another it is quoted.
fn named(row: &GapRow) -> String {
    if row.title.is_empty() { row.id.clone() } else { format!("“{}” ({})", row.title, row.id) }
}

fn severity(Shortfall { grade, row, requirement, .. }: &Shortfall) -> Severity {
    match (row.status, row.weight) {
        _ if row.grade.is_some() || requirement.is_some() => grade.severity(),
        (Status::NotMet, HEAVY..) => Severity::High,
        (Status::NotMet, MIDDLING..) | (_, HEAVY..) => Severity::Moderate,
        _ => Severity::Low,
    }
}

fn owner_of(guide: Option<&Guide>, row: &GapRow) -> String {
    let usual = guide.map(|it| it.owner.clone()).filter(|it| !it.is_empty());
    usual.unwrap_or_else(|| owner::role(&row.domain).into())
}

fn requirement_ids<'a>(rows: impl Iterator<Item = &'a RequirementRow>) -> Vec<RequirementId> {
    let mut ids: Vec<_> = rows
        .map(|row| RequirementId { framework: row.framework.clone(), id: row.id.clone() })
        .collect();
    ids.sort_by(|left, right| attesta_domain::natural_order(&left.id, &right.id));
    ids
}

/// Each text once, in its first place.
fn distinct(texts: impl IntoIterator<Item = String>) -> Vec<String> {
    let mut seen = HashSet::new();
    texts.into_iter().filter(|it| !it.is_empty() && seen.insert(it.clone())).collect()
}
