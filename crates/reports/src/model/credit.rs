//! Whose words the requirements and controls are.

use super::Model;

impl Model<'_> {
    pub fn catalog(&self) -> String {
        match &self.dossier.catalog {
            scf if scf.is_scf() => format!("Secure Controls Framework {}", scf.version),
            other => other.name(),
        }
    }

    pub fn credit(&self) -> String {
        let (catalog, name) = (&self.dossier.catalog, self.catalog());
        if catalog.sample {
            "The controls and frameworks come from Attesta's own sample catalog, whose frameworks \
             are not real standards."
                .into()
        } else if catalog.is_built_in() {
            "The descriptions of the requirements, risks and remedies come from Attesta's \
             built-in catalog, which is model-written. They are not the standard's text, and that \
             text decides."
                .into()
        } else if catalog.is_scf() {
            let has_guides = if self.guides.is_empty() {
                ""
            } else {
                " The descriptions of the requirements are Attesta's own, and are model-written."
            };
            format!(
                "Controls, mappings and maturity criteria come from the {name} (SCF), \
                 securecontrolsframework.com, licensed under CC BY-ND 4.0. Its publisher has not \
                 reviewed or endorsed this assessment.{has_guides}"
            )
        } else {
            format!("The requirements come from the catalog “{name}”, as it was imported.")
        }
    }
}
