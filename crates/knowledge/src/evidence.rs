//! Finds the evidence for controls, and ranks the documents for requirements.

use std::collections::HashMap;

use attesta_domain::{
    Hash,
    artifact::{Confidence, ControlEvidence, RequirementEvidence, RequirementId},
    catalog::{Control, EvidenceItem, Framework},
    tools::Found,
};

use crate::{
    index::{Index, best},
    keywords::{self, Keywords},
};

#[derive(Clone, Copy)]
pub struct Question<'a> {
    pub catalog: Hash,
    /// The whole catalog.
    pub controls: &'a [Control],
    pub evidence_items: &'a [EvidenceItem],
    /// Control ids. All that are not deprecated, when empty.
    pub wanted: &'a [String],
    /// The chosen frameworks, whole.
    pub frameworks: &'a [Framework],
    pub requirements: &'a [RequirementId],
}

pub(crate) fn find(index: &Index, question: &Question<'_>) -> Found {
    let text = |control: &Control| format!("{} {}", control.title, control.description);
    let catalog = Keywords::new(question.controls.iter().map(text));
    let mut found = Found { model: "keywords".into(), ..Found::default() };
    let mut by_control = HashMap::new();
    for control in question.controls {
        let mut query = keywords::query(&text(control));
        query.iter_mut().for_each(|(term, weight)| *weight = catalog.rarity(term));
        let whole: f32 = query.iter().map(|(term, it)| it * index.keywords.rarity(term)).sum();
        let scores: Vec<_> = index.keywords.scores(&query).iter().map(|it| it / whole).collect();
        let top = best(&scores, 3);
        let wanted = question.wanted;
        if wanted.contains(&control.id) || wanted.is_empty() && !control.deprecated {
            let near = top.iter().filter(|&&passage| scores[passage] > 0.25);
            found.controls.push(ControlEvidence {
                id: control.id.clone(),
                confidence: Confidence::new(top.first().map_or(0.0, |&it| scores[it].into())),
                citations: near.map(|&passage| index.cite(passage, &query)).collect(),
            });
        }
        let documents = index.documents.iter();
        let peaks =
            documents.map(|it| scores[it.passages.clone()].iter().copied().fold(0.0, f32::max));
        by_control.insert(&control.id, peaks.collect::<Vec<_>>());
    }
    for RequirementId { framework, id } in question.requirements {
        let frameworks = question.frameworks.iter().filter(|it| it.id == *framework);
        let rows = frameworks.flat_map(|it| &it.requirements).filter(|it| it.id == *id);
        let mapped: Vec<_> =
            rows.flat_map(|it| &it.controls).filter_map(|it| by_control.get(it)).collect();
        let mean =
            |document: usize| mapped.iter().map(|it| it[document] / mapped.len() as f32).sum();
        let scores: Vec<f32> = (0..index.documents.len()).map(mean).collect();
        let top = best(&scores, if mapped.is_empty() { 0 } else { 10 });
        found.requirements.push(RequirementEvidence {
            framework: framework.clone(),
            id: id.clone(),
            confidence: Confidence::new(top.first().map_or(0.0, |&it| scores[it].into())),
            documents: top.iter().map(|&it| index.documents[it].document.name.clone()).collect(),
        });
    }
    found
}
