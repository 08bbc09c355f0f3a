//! Guardrail 5: requirements and their controls are the catalog's, with none dropped or invented.

use std::{
    collections::{HashMap, HashSet},
    fmt,
};

use attesta_domain::{
    artifact::{Applicability, MappingRow, Mappings, RequirementId, Soa, SoaRow},
    catalog::{Framework, Requirement},
    scope::Scope,
};

use super::{Verdict, exactly, require};

const ROWS: &str = "The rows must be exactly the requirements of the chosen frameworks";

/// A requirement's framework and id.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct Key<'a>(pub &'a str, pub &'a str);

impl fmt::Display for Key<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {}", self.0, self.1)
    }
}

pub(crate) fn official(
    frameworks: &[Framework],
) -> impl Iterator<Item = (Key<'_>, &Requirement)> + Clone {
    frameworks.iter().flat_map(|it| it.requirements.iter().map(|row| (Key(&it.id, &row.id), row)))
}

fn same_mappings<'a>(
    given: impl Iterator<Item = (Key<'a>, &'a Vec<String>)> + Clone,
    frameworks: &'a [Framework],
) -> Verdict {
    exactly(given.clone().map(|(key, _)| key), official(frameworks).map(|(key, _)| key), ROWS)?;
    let catalog: HashMap<_, _> = official(frameworks).collect();
    given.into_iter().try_for_each(|(key, controls)| {
        let same =
            controls.iter().collect::<HashSet<_>>() == catalog[&key].controls.iter().collect();
        require(same, "A requirement's controls must be exactly those that the catalog maps", key)
    })
}

pub(crate) fn only_official(draft: &mut Mappings, frameworks: &[Framework]) -> Verdict {
    let rows = draft.requirements.iter();
    let rows = rows.map(|it| (Key(&it.framework, &it.requirement.id), &it.requirement.controls));
    same_mappings(rows, frameworks)?;
    *draft = Mappings::default();
    for (Key(framework, id), requirement) in official(frameworks) {
        if requirement.controls.is_empty() {
            draft.unmapped.push(RequirementId { framework: framework.into(), id: id.into() });
        }
        let (framework, requirement) = (framework.into(), requirement.clone().without_guide());
        draft.requirements.push(MappingRow { framework, requirement });
    }
    Ok(())
}

pub(crate) fn soa(draft: &mut Soa, frameworks: &[Framework], scope: &Scope) -> Verdict {
    let rows = || draft.requirements.iter().map(|row| (Key(&row.framework, &row.id), row));
    same_mappings(rows().map(|(key, row)| (key, &row.controls)), frameworks)?;
    let proposed: HashMap<_, _> = rows().collect();
    let mut requirements = Vec::new();
    for (key, requirement) in official(frameworks) {
        let row = proposed[&key];
        require(
            row.added_controls.is_empty(),
            "Only a person adds a control to a requirement",
            key,
        )?;
        require(!row.justification.trim().is_empty(), "Every row needs a justification", key)?;
        require(
            row.applicability == Applicability::Applicable || may_exclude(row, requirement, scope),
            "An agent excludes a requirement only `without` something that it presupposes and \
             that the scope says the organization lacks",
            key,
        )?;
        requirements.push(SoaRow {
            title: requirement.title.clone(),
            controls: requirement.controls.clone(),
            is_control: requirement.is_control,
            without: row.without.filter(|_| row.applicability == Applicability::NotApplicable),
            flag: with_flag(row.flag.as_deref(), requirement.flag.as_deref()),
            ..row.clone()
        });
    }
    draft.requirements = requirements;
    Ok(())
}

fn may_exclude(row: &SoaRow, requirement: &Requirement, scope: &Scope) -> bool {
    row.without == requirement.presupposes
        && row.without.is_some_and(|it| scope.without.contains(&it))
}

/// An agent may add to a warning that the runtime has for a person, but not drop it.
pub(super) fn with_flag(agents: Option<&str>, ours: Option<&str>) -> Option<String> {
    match (agents, ours) {
        (Some(agents), Some(ours)) if !agents.to_lowercase().contains(&ours.to_lowercase()) => {
            Some(format!("{ours} {agents}"))
        }
        _ => agents.or(ours).map(str::to_owned),
    }
}
