//! The rows against which some edits are held, picked out of a proposal without reading the rest.

use std::collections::{BTreeSet, HashMap};

use super::Edit;
use crate::artifact::{Artifact, ArtifactKind, Documents, Gaps, Maturity, Soa};

/// By each name that an edit may use, in lower case: the places of the rows that have it.
pub(super) struct Places(HashMap<String, Vec<usize>>);

impl Places {
    pub fn new(proposal: &Artifact) -> Self {
        let goes_by_name = proposal.kind() == ArtifactKind::Documents;
        let mut places = HashMap::<_, Vec<_>>::new();
        for (at, row) in proposal.rows().into_iter().enumerate() {
            let name = goes_by_name.then(|| row.name().into());
            for id in [row.key().id].into_iter().chain(name) {
                places.entry(id.to_lowercase()).or_default().push(at);
            }
        }
        Self(places)
    }

    fn of(&self, id: &str) -> impl Iterator<Item = usize> + use<'_> {
        self.0.get(&id.to_lowercase()).into_iter().flatten().copied()
    }

    /// Every row that an edit may mean, and the controls that indicate a requirement among them.
    pub fn excerpt(&self, proposal: &Artifact, edits: &[Edit]) -> Artifact {
        let mut named: BTreeSet<_> = edits.iter().flat_map(|it| self.of(it.id.trim())).collect();
        match proposal {
            Artifact::Documents(all) => {
                Documents { documents: pick(&all.documents, &named, 0) }.into()
            }
            Artifact::Soa(all) => Soa { requirements: pick(&all.requirements, &named, 0) }.into(),
            Artifact::Maturity(all) => {
                Maturity { controls: pick(&all.controls, &named, 0), ..Maturity::default() }.into()
            }
            Artifact::Gaps(all) => {
                let requirements = pick(&all.requirements, &named, all.controls.len());
                let mapped = requirements.iter().flat_map(|row| row.all_controls());
                named.extend(mapped.flat_map(|id| self.of(id)));
                let controls = pick(&all.controls, &named, 0);
                Gaps { controls, requirements, ..Gaps::default() }.into()
            }
            // Any item of the plan may be merged into any other, and a report has few sections.
            whole => whole.clone(),
        }
    }
}

/// `first` is the place of the first of `rows`.
fn pick<T: Clone>(rows: &[T], places: &BTreeSet<usize>, first: usize) -> Vec<T> {
    places.range(first..first + rows.len()).map(|at| rows[at - first].clone()).collect()
}
