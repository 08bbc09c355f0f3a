//! Look-ups in the pinned catalog.

use std::collections::{BTreeSet, HashSet};

use attesta_catalog::Catalog;
use attesta_domain::{
    Source,
    catalog::{Control, Framework, Requirement},
    tools::{Controls, LookUpControls, LookUpMappings, OfficialMappings},
};

use super::{Call, Done, Handler};
use crate::refusal::Refusal;

/// Each once, in the order asked for. An unknown id is refused, lest it pass for "no evidence".
pub(super) fn controls<'a>(
    catalog: &'a Catalog,
    ids: &[String],
) -> Result<Vec<&'a Control>, Refusal> {
    let mut seen = HashSet::new();
    let mut found = Vec::new();
    for id in ids {
        let unknown = || Refusal::invalid("The pinned catalog has no such control").about(id);
        let control = catalog.control(id).ok_or_else(unknown)?;
        found.extend(seen.insert(&control.id).then_some(control));
    }
    Ok(found)
}

impl Handler for LookUpControls {
    async fn run(self, call: &Call<'_>) -> Result<Done<Controls>, Refusal> {
        let catalog = call.host.catalog().await?;
        let found = match self.ids.as_slice() {
            [] => catalog.controls().iter().filter(|control| !control.deprecated).collect(),
            ids => controls(&catalog, ids)?,
        };
        let named: BTreeSet<_> = found.iter().flat_map(|it| &it.evidence_requests).collect();
        let items = named.into_iter().filter_map(|id| catalog.evidence_item(id));
        let controls = found.iter().map(|control| excerpt(control, &self)).collect();
        let output = Controls { controls, evidence_items: items.cloned().collect() };
        Ok(Done::new(output, [Source::Catalog]))
    }
}

fn excerpt(control: &Control, wanted: &LookUpControls) -> Control {
    let brief = Control {
        id: control.id.clone(),
        title: control.title.clone(),
        domain: control.domain.clone(),
        weight: control.weight,
        deprecated: control.deprecated,
        evidence_requests: control.evidence_requests.clone(),
        maturity_criteria: if wanted.maturity { control.maturity_criteria.clone() } else { vec![] },
        ..Control::default()
    };
    if wanted.brief {
        return brief;
    }
    Control {
        description: control.description.clone(),
        question: control.question.clone(),
        methods: control.methods.clone(),
        objectives: control.objectives.clone(),
        legacy_ids: control.legacy_ids.clone(),
        ..brief
    }
}

impl Handler for LookUpMappings {
    async fn run(self, call: &Call<'_>) -> Result<Done<OfficialMappings>, Refusal> {
        let (chosen, catalog) = (call.host.frameworks().await?, call.host.catalog().await?);
        let concerned = || chosen.iter().filter(|framework| call.concerns(framework));
        let known: HashSet<_> =
            concerned().flat_map(|it| &it.requirements).map(|it| &it.id).collect();
        if let Some(id) = self.requirements.iter().find(|id| !known.contains(id)) {
            return Err(unknown_requirement(id));
        }
        let requirements: HashSet<_> = self.requirements.iter().collect();
        let controls: HashSet<_> =
            controls(&catalog, &self.controls)?.iter().map(|it| &it.id).collect();
        let wanted = |row: &&Requirement| {
            (requirements.is_empty() || requirements.contains(&row.id))
                && (controls.is_empty() || row.controls.iter().any(|id| controls.contains(id)))
        };
        let frameworks = concerned().map(|framework| Framework {
            id: framework.id.clone(),
            name: framework.name.clone(),
            requirements: framework.requirements.iter().filter(wanted).cloned().collect(),
            partial: framework.partial,
            soc2: framework.soc2.clone(),
        });
        let sources = concerned().map(|framework| Source::Framework(framework.id.clone()));
        let output = OfficialMappings { frameworks: frameworks.collect() };
        Ok(Done::new(output, sources.chain([Source::Catalog])))
    }
}

pub(super) fn unknown_requirement(id: &str) -> Refusal {
    Refusal::invalid("The chosen frameworks have no such requirement").about(id)
}
