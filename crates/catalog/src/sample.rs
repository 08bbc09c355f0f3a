//! The sample catalog, which is our own writing and not the SCF.

use std::collections::BTreeMap;

use attesta_domain::{
    catalog::{Control, EvidenceItem},
    scope::Facet,
};
use serde::Deserialize;

use crate::{
    Catalog,
    packed::{Column, Packer},
};

pub const VERSION: &str = "sample";

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Sample {
    notice: String,
    domains: Vec<Domain>,
    evidence: Vec<EvidenceItem>,
    frameworks: Vec<SampleFramework>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Domain {
    name: String,
    maturity: [String; 6],
    controls: Vec<SampleControl>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct SampleControl {
    id: String,
    title: String,
    weight: u8,
    description: String,
    question: String,
    methods: String,
    evidence: Vec<String>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct SampleFramework {
    id: String,
    name: String,
    requirements: Vec<SampleRequirement>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct SampleRequirement {
    id: String,
    title: String,
    controls: Vec<String>,
    presupposes: Option<Facet>,
}

impl Catalog {
    pub fn sample() -> Self {
        let sample: Sample =
            serde_saphyr::from_str(include_str!("../sample.yml")).expect("the sample parses");
        let mut packer = Packer::default();
        packer.packed.version = VERSION.into();
        packer.packed.warnings = vec![sample.notice];
        packer.packed.evidence_items = sample.evidence;
        packer.packed.columns = sample.frameworks.iter().map(SampleFramework::column).collect();
        for control in sample.domains.into_iter().flat_map(Domain::into_controls) {
            let position = packer.add_control(&control);
            for (column, framework) in sample.frameworks.iter().enumerate() {
                let requirements = framework.requirements.iter();
                for requirement in requirements.filter(|row| row.controls.contains(&control.id)) {
                    packer.link(column, position, &requirement.id);
                }
            }
        }
        Self::new(packer.packed)
    }
}

impl Domain {
    fn into_controls(self) -> impl Iterator<Item = Control> {
        self.controls.into_iter().map(move |control| Control {
            id: control.id,
            title: control.title,
            domain: self.name.clone(),
            description: control.description,
            question: control.question,
            methods: control.methods,
            weight: control.weight,
            maturity_criteria: self.maturity.to_vec(),
            evidence_requests: control.evidence,
            ..Control::default()
        })
    }
}

impl SampleFramework {
    fn column(&self) -> Column {
        let mut presupposes = BTreeMap::<_, Vec<_>>::new();
        for row in &self.requirements {
            if let Some(facet) = row.presupposes {
                presupposes.entry(facet).or_default().push(row.id.clone());
            }
        }
        Column {
            header: self.id.clone(),
            links: Vec::new(),
            name: Some(self.name.clone()),
            titles: self
                .requirements
                .iter()
                .map(|row| (row.id.clone(), row.title.clone()))
                .collect(),
            presupposes,
        }
    }
}
