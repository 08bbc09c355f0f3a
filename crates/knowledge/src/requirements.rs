//! Describes a framework's requirement as a weighted mix of topics.

use std::collections::{BTreeMap, HashMap};

use attesta_domain::catalog::{Framework, Requirement};

/// The weights of a requirement's own title and of its section's, beside one for all the controls.
const TITLE: f32 = 0.5;
const SECTION_TITLES: f32 = 0.3;

/// Topics with weights that add up to one, or none for a requirement that maps to nothing.
pub(crate) type Mix = BTreeMap<usize, f32>;

pub(crate) struct Mixer<'a> {
    requirements: HashMap<&'a str, &'a Requirement>,
    /// The topic of each control's id, and of each title.
    controls: &'a HashMap<&'a str, usize>,
    titles: &'a HashMap<&'a str, usize>,
    /// How many requirements use each topic.
    uses: HashMap<usize, f32>,
    /// The requirements under each start of an id, such as `CC`, `CC 6` and `CC 6 1`.
    sections: HashMap<Vec<&'a str>, Vec<&'a Requirement>>,
}

impl<'a> Mixer<'a> {
    pub fn new(
        framework: &'a Framework,
        controls: &'a HashMap<&'a str, usize>,
        titles: &'a HashMap<&'a str, usize>,
    ) -> Self {
        let requirements = framework.requirements.iter().map(|it| (it.id.as_str(), it)).collect();
        let (uses, sections) = Default::default();
        let mut mixer = Self { requirements, controls, titles, uses, sections };
        for requirement in &framework.requirements {
            for topic in mixer.mapped(requirement).into_iter().chain(mixer.title(requirement)) {
                *mixer.uses.entry(topic).or_default() += 1.0;
            }
            let path = segments(&requirement.id);
            for depth in 1..=path.len() {
                mixer.sections.entry(path[..depth].to_vec()).or_default().push(requirement);
            }
        }
        mixer
    }

    /// Half is the requirement's own controls, and half those of its section: authors tend to
    /// answer a section of a framework in one document.
    pub fn mix(&self, id: &str) -> Mix {
        let mut mix = Mix::new();
        let Some(&requirement) = self.requirements.get(id) else { return mix };
        self.add_controls(&mut mix, requirement, 0.5);
        if let Some(title) = self.title(requirement) {
            // A title that a whole section shares says little of each requirement in it.
            mix.insert(title, TITLE / self.uses[&title]);
        }
        if mix.is_empty() {
            return mix;
        }
        let path = segments(id);
        let mut sections =
            (1..=path.len()).rev().filter_map(|depth| self.sections.get(&path[..depth]));
        let alone = [requirement];
        let section = sections.find(|section| section.len() > 1).map_or(&alone[..], Vec::as_slice);
        let share = (section.len() as f32).recip();
        for member in section {
            self.add_controls(&mut mix, member, 0.5 * share);
            if let Some(title) = self.title(member) {
                *mix.entry(title).or_default() += SECTION_TITLES * share;
            }
        }
        let total: f32 = mix.values().sum();
        mix.values_mut().for_each(|weight| *weight /= total);
        mix
    }

    /// A control that many requirements map to says less about each.
    fn add_controls(&self, mix: &mut Mix, requirement: &Requirement, share: f32) {
        let mapped = self.mapped(requirement);
        let specific = |topic: &usize| self.uses[topic].sqrt().recip();
        let total: f32 = mapped.iter().map(specific).sum();
        for topic in mapped {
            *mix.entry(topic).or_default() += share * specific(&topic) / total;
        }
    }

    fn mapped(&self, requirement: &Requirement) -> Vec<usize> {
        requirement
            .controls
            .iter()
            .filter_map(|id| self.controls.get(id.as_str()))
            .copied()
            .collect()
    }

    fn title(&self, requirement: &Requirement) -> Option<usize> {
        self.titles.get(requirement.title.as_deref()?).copied()
    }
}

/// The runs of letters and of digits: `CC6.1` is `CC`, `6`, `1`.
fn segments(id: &str) -> Vec<&str> {
    let runs = id.as_bytes().chunk_by(|a, b| {
        a.is_ascii_digit() && b.is_ascii_digit()
            || a.is_ascii_alphabetic() && b.is_ascii_alphabetic()
    });
    runs.filter(|run| run[0].is_ascii_alphanumeric()).flat_map(str::from_utf8).collect()
}
