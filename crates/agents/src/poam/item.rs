//! Words, severity and dates for one item of the plan.

use std::collections::HashSet;

use attesta_domain::{
    artifact::{
        ActionKind, Documented, GapRow, Gaps, Milestone, PoamItem, RequirementId, RequirementRow,
        Severity, Shortfall, Status,
    },
    catalog::Guide,
    natural_order,
    tools::State,
};
use chrono::Days;

use super::{causes::Cause, fit::distinct_records, owner, remedy::Remedy};
use crate::{
    control_id,
    gaps::verdict,
    guides::Guides,
    prose::{agree, count, list_first, sentence, span, titled},
    session::Excerpt,
};

const ROWS_NAMED: usize = 5;
const LONGEST_TITLE: usize = 100;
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
        // What people asked for comes first, and the rest in the standard's order.
        let mut remedies: Vec<_> =
            findings.iter().map(|it| (&it.row.id, self.remedy(it, findings.len() > 1))).collect();
        remedies.sort_by(|(left_id, left), (right_id, right)| {
            right.is_given.cmp(&left.is_given).then_with(|| natural_order(left_id, right_id))
        });
        let each = |part: fn(&Remedy) -> &[String]| {
            distinct(remedies.iter().flat_map(|(_, it)| part(it).iter().cloned()))
        };
        let (mut steps, records) = match findings.len() {
            1 => (each(|it| &it.steps), each(|it| &it.records)),
            _ => (each(|it| &it.in_brief), each(|it| it.records.get(..1).unwrap_or_default())),
        };
        if steps.len() < 2 {
            steps.push(format!("Show the assessor that {} is corrected", worst.row.id));
        }
        let item = PoamItem {
            id: id.clone(),
            kind: ActionKind::Remediate,
            title: match (findings.len() - 1, &worst.row.root_cause) {
                (0, _) => subject.clone(),
                (_, Some(cause)) if cause.len() <= LONGEST_TITLE => {
                    cause.trim_end_matches('.').into()
                }
                (others, _) => format!("{subject}, and {}", count(others, "related finding")),
            },
            requirements: requirement_ids(findings.iter().filter_map(|it| it.requirement)),
            grade: Some(worst.grade),
            weakness: distinct(rows.map(verdict).chain(self.bearing(findings))).join("\n"),
            root_cause: findings.iter().find_map(|it| it.row.root_cause.clone()),
            action: each(|it| &it.actions).join("\n"),
            severity: findings.iter().map(severity).min().unwrap_or_default(),
            owner: owner_of(guide, worst.controls.first().unwrap_or(&worst.row)),
            expected_evidence: expected(records, "A dated record of the correction"),
            controls,
            ..PoamItem::default()
        };
        self.scheduled(item, steps)
    }

    /// `rows` is never empty.
    pub fn collection(&self, id: String, rows: &[(Option<&RequirementRow>, &GapRow)]) -> PoamItem {
        let guide = rows.iter().find_map(|(requirement, row)| self.guide_of(*requirement, row));
        let own = rows.iter().filter(|(requirement, _)| requirement.is_none());
        let (controls, first) = (control_id::distinct(own.map(|(_, row)| &row.id)), rows[0].1);
        let ids = list_first(ROWS_NAMED, rows.iter().map(|(_, row)| &row.id));
        let title = match (rows.len(), &*first.domain) {
            (1, _) => format!("Collect evidence for {}", titled(&first.title, &first.id)),
            (_, domain) if domain.is_empty() || rows.iter().any(|(_, it)| it.domain != domain) => {
                format!("Collect evidence for {ids}")
            }
            (_, domain) => format!("{domain}: collect evidence for {ids}"),
        };
        let dated = match self.guides.design_only {
            true => String::new(),
            false => format!(", with records dated from {}", span(self.state.period)),
        };
        let action = format!(
            "Supply what there is for {}{dated}. Where there is nothing, tell the assessor.",
            agree(rows.len(), "it", "each"),
        );
        let (stated, bare): (Vec<_>, Vec<_>) =
            rows.iter().map(|(_, row)| *row).partition(|row| row.own_statement().is_some());
        let name = |row: &GapRow| titled(&row.title, &row.id);
        let bare: Vec<_> = bare.into_iter().map(name).collect();
        let bare =
            (!bare.is_empty()).then(|| format!("No evidence was seen for: {}.", bare.join("; ")));
        let stated =
            stated.iter().map(|row| format!("{}: {}", name(row), sentence(row.statement())));
        let lacking = bare.into_iter().chain(stated);
        let most = if rows.len() == 1 { usize::MAX } else { 1 };
        let records = rows.iter().flat_map(|(requirement, row)| {
            self.records(self.guide_of(*requirement, row), &[row]).into_iter().take(most)
        });
        // No certification audit goes ahead without the information that a clause requires.
        let urgency = |row: &GapRow| match row.documentation() {
            Some(documented) if documented != Documented::Found => Severity::High,
            _ if row.mandatory || row.weight >= HEAVY => Severity::Moderate,
            _ => Severity::Low,
        };
        let item = PoamItem {
            id,
            kind: ActionKind::CollectEvidence,
            title,
            requirements: requirement_ids(rows.iter().filter_map(|(requirement, _)| *requirement)),
            weakness: lacking.collect::<Vec<_>>().join("\n"),
            action,
            severity: rows.iter().map(|(_, row)| urgency(row)).min().unwrap_or_default(),
            owner: owner_of(guide, first),
            expected_evidence: expected(records.collect(), "A dated record that shows it at work"),
            controls,
            ..PoamItem::default()
        };
        self.scheduled(item, vec!["Send the assessor the documents and records that exist".into()])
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

    fn remedy(&self, finding: &Shortfall, is_shared: bool) -> Remedy {
        let guide = self.guide(finding);
        Remedy::of(finding, guide, self.records(guide, &finding.controls), is_shared)
    }

    /// The records that the guide names, or else the catalog's evidence items.
    fn records(&self, guide: Option<&Guide>, controls: &[&GapRow]) -> Vec<String> {
        let items = controls.iter().flat_map(|row| self.catalog.evidence_items(&row.id));
        let named = guide.map(|it| it.records.clone()).filter(|it| !it.is_empty());
        named.unwrap_or_else(|| items.map(|it| it.title.clone()).collect())
    }
}

fn expected(records: Vec<String>, or_else: &str) -> Vec<String> {
    if records.is_empty() { vec![or_else.into()] } else { distinct_records(records) }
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
    ids.sort_by(|left, right| natural_order(&left.id, &right.id));
    ids
}

/// Each text once, in its first place.
fn distinct(texts: impl IntoIterator<Item = String>) -> Vec<String> {
    let mut seen = HashSet::new();
    texts.into_iter().filter(|it| !it.is_empty() && seen.insert(it.clone())).collect()
}
