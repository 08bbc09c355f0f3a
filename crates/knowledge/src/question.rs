//! What a search is asked for.

use std::collections::{BTreeSet, HashMap, HashSet};

use attesta_domain::{
    Hash,
    artifact::RequirementId,
    catalog::{Control, EvidenceItem, Framework, Requirement},
};

use crate::{
    quoting::{PHRASEBOOK, Sought},
    requirements::{Mix, Mixer},
    wording::statement,
};

#[derive(Clone, Copy)]
pub struct Question<'a> {
    /// Identifies `controls` and `evidence_items`.
    pub catalog: Hash,
    /// The whole catalog.
    pub controls: &'a [Control],
    pub evidence_items: &'a [EvidenceItem],
    /// Control ids. All that are not deprecated, when empty.
    pub wanted: &'a [String],
    /// The chosen frameworks, whole.
    pub frameworks: &'a [Framework],
    pub requirements: &'a [RequirementId],
    /// How many passages to give each row besides its citations. None gives the few likely ones.
    pub candidates: Option<usize>,
}

impl<'a> Question<'a> {
    /// The distinct titles of the frameworks' requirements. They are embedded even if none is asked
    /// about, or a later stage in another process would load the model for them alone.
    pub(crate) fn titles(&self) -> Vec<&'a str> {
        let requirements = self.frameworks.iter().flat_map(|framework| &framework.requirements);
        let titles: BTreeSet<_> = requirements.filter_map(|it| it.title.as_deref()).collect();
        titles.into_iter().collect()
    }

    /// For each requirement asked about.
    pub(crate) fn mixes(&self, titles: &[&str]) -> Vec<Mix> {
        let controls = self.controls.iter().map(|it| it.id.as_str()).zip(0..).collect();
        let titles = titles.iter().copied().zip(self.controls.len()..).collect();
        let mixers: HashMap<_, _> =
            self.frameworks.iter().map(|it| (&it.id, Mixer::new(it, &controls, &titles))).collect();
        let mix = |asked: &RequirementId| Some(mixers.get(&asked.framework)?.mix(&asked.id));
        self.requirements.iter().map(|asked| mix(asked).unwrap_or_default()).collect()
    }

    pub(crate) fn wanted(&self) -> BTreeSet<usize> {
        let ids: HashSet<_> = self.wanted.iter().collect();
        let wanted = |it: &Control| ids.contains(&it.id) || ids.is_empty() && !it.deprecated;
        (0..self.controls.len()).filter(|&at| wanted(&self.controls[at])).collect()
    }

    /// The wanted controls in the catalog's order, then each requirement that has points of its own,
    /// with its place among those asked about.
    pub(crate) fn sought(&self) -> (Vec<Sought<'a>>, Vec<usize>) {
        let total: f32 = self.controls.iter().map(|it| f32::from(it.weight)).sum();
        let of_control = |at: usize| {
            let control = &self.controls[at];
            let importance = f32::from(control.weight) - total / self.controls.len() as f32;
            Sought::new(statement(control), &control.objectives, importance)
        };
        let all = self.frameworks.iter().flat_map(|framework| {
            framework.requirements.iter().map(move |it| ((&framework.id, &it.id), it))
        });
        let all: HashMap<_, _> = all.collect();
        let asked = self.requirements.iter().enumerate();
        let (places, own): (_, Vec<_>) = asked
            .filter_map(|(at, it)| Some((at, by_its_points(all.get(&(&it.framework, &it.id))?)?)))
            .unzip();
        (self.wanted().into_iter().map(of_control).chain(own).collect(), places)
    }

    /// Like the titles, they are those of the whole frameworks.
    pub(crate) fn points_to_embed(&self) -> Vec<String> {
        let requirements = || self.frameworks.iter().flat_map(|it| &it.requirements);
        let (mapped, wanted) = (requirements().flat_map(|it| &it.controls), self.wanted());
        let mapped: HashSet<_> = mapped.collect();
        let controls = self.controls.iter().enumerate();
        let controls = controls.filter(|(at, it)| mapped.contains(&it.id) || wanted.contains(at));
        let own: Vec<_> = requirements().filter_map(by_its_points).collect();
        let points =
            controls.flat_map(|(_, it)| &it.objectives).chain(own.iter().flat_map(|it| it.points));
        let unknown = points.filter(|it| PHRASEBOOK.topic_of(it).is_none());
        BTreeSet::from_iter(unknown.chain(own.iter().map(|it| &it.statement)))
            .into_iter()
            .cloned()
            .collect()
    }
}

fn by_its_points(requirement: &Requirement) -> Option<Sought<'_>> {
    let guide =
        requirement.guide.as_ref().filter(|it| !requirement.is_control && !it.points.is_empty())?;
    let title = requirement.title.as_deref().unwrap_or(&requirement.id);
    Some(Sought::new(format!("{title}. {}", guide.asks), &guide.points, 0.0))
}
