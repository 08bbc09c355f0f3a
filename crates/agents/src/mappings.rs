//! The framework mapper lists the catalog's official mappings, and adds none of its own.

use attesta_domain::{
    artifact::{MappingRow, Mappings, RequirementId},
    tools::LookUpMappings,
};

use crate::{
    AgentError, Outcome, feedback,
    session::{Session, share},
};

pub async fn draft(mut session: Session<'_>) -> Result<Outcome, AgentError> {
    let mut mappings = Mappings::default();
    for official in session.call(LookUpMappings::default()).await?.frameworks {
        if official.partial {
            session.limit(format!(
                "The requirements of {} are only the {} that the workbook maps. The standard may \
                 have more, so check the list against it.",
                official.name,
                official.requirements.len()
            ));
        }
        for requirement in official.requirements {
            let framework = official.id.clone();
            if requirement.controls.is_empty() {
                let id = requirement.id.clone();
                mappings.unmapped.push(RequirementId { framework: framework.clone(), id });
            }
            let requirement = requirement.without_guide();
            mappings.requirements.push(MappingRow { framework, requirement });
        }
    }

    let (total, unmapped) = (mappings.requirements.len(), mappings.unmapped.len());
    let rows = || mappings.requirements.iter().map(|row| &row.requirement);
    let doubtful = rows().filter(|it| it.flag.is_some()).count();
    let sound = rows().filter(|it| it.flag.is_none() && !it.controls.is_empty()).count();
    session.check("requirements_mapped", total - unmapped, total).await?;
    session.check("mappings_free_of_known_faults", total - doubtful, total).await?;

    let version = session.state.catalog.version.clone();
    session
        .assume(format!("The requirements and mappings are those of catalog version “{version}”."));
    if rows().any(|it| !it.is_control) {
        session.limit(
            "A mapping is often a partial overlap: a requirement may ask more than its controls.",
        );
    }
    if session.state.catalog.is_built_in() {
        session.limit(
            "The built-in catalog describes each requirement in Attesta's own, model-written \
             words. The standard's own text decides.",
        );
    }
    session.limit_rows(unmapped, total, "Requirements to which the catalog maps no control");
    session.limit_rows(doubtful, total, "Requirements whose mapping a person should check");
    feedback::account(&mut session, None);
    let meaning = "the share of requirements that are mapped and not flagged";
    session.stage(mappings, share(sound, total), meaning).await
}
