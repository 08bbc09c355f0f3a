//! What the catalog says of how to assess each requirement.

use std::collections::HashMap;

use attesta_domain::catalog::{Framework, Guide};

#[derive(Default)]
pub struct Guides {
    by_framework: HashMap<String, HashMap<String, Guide>>,
    /// Every framework is a SOC 2 Type 1, which asks for no record of operation.
    pub design_only: bool,
}

impl Guides {
    pub fn of(frameworks: Vec<Framework>) -> Self {
        let is_type_1 =
            |it: &Framework| it.soc2.as_ref().is_some_and(|it| it.report_type == Some(1));
        let design_only = !frameworks.is_empty() && frameworks.iter().all(is_type_1);
        let guides = |Framework { id, requirements, .. }| {
            (id, requirements.into_iter().filter_map(|it| Some((it.id, it.guide?))).collect())
        };
        Self { by_framework: frameworks.into_iter().map(guides).collect(), design_only }
    }

    pub fn get(&self, framework: &str, id: &str) -> Option<&Guide> {
        self.by_framework.get(framework)?.get(id)
    }
}
