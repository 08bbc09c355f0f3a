//! Keeping each proposal with people's work on it, so that a revision costs only its own rows.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use attesta_domain::{
    Hash,
    artifact::{Artifact, Draft},
    assessment::Version,
    content::{Content, Shelf},
    revision::{Edit, Layers},
};
use futures::future::BoxFuture;

use super::Key;
use crate::{Result, View};

/// A reviewer's single decisions are far smaller.
const LARGEST_REMEMBERED: usize = 16 * 1024;

/// One proposal, as of the latest revision that was read.
pub(crate) struct Pile {
    layers: Arc<Layers>,
    /// The last whole draft that somebody asked for.
    draft: Option<(Version, Arc<Draft>)>,
}

fn lock(pile: &Mutex<Pile>) -> MutexGuard<'_, Pile> {
    pile.lock().unwrap_or_else(PoisonError::into_inner)
}

impl View {
    /// The rows of this version that it takes to vet the edits.
    pub(crate) async fn excerpt(&self, version: &Version, edits: &[Edit]) -> Result<Artifact> {
        Ok(self.layers(version).await?.excerpt(edits))
    }

    pub(crate) async fn whole_draft(&self, version: &Version) -> Result<Arc<Draft>> {
        let (piles, key) = (&self.engine.memory.piles, self.key_of(version).await?);
        let last = piles.get(&key).and_then(|pile| lock(&pile).draft.clone());
        if let Some((_, draft)) = last.filter(|(known, _)| known == version) {
            return Ok(draft);
        }
        let draft = self.layers(version).await?.draft(version);
        if let Some(pile) = piles.get(&key) {
            let mut pile = lock(&pile);
            if pile.layers.revisions() == version.revisions {
                pile.draft = Some((*version, draft.clone()));
            }
        }
        Ok(draft)
    }

    pub(crate) fn layers<'a>(&'a self, version: &'a Version) -> BoxFuture<'a, Result<Arc<Layers>>> {
        Box::pin(async move {
            let (piles, key) = (&self.engine.memory.piles, self.key_of(version).await?);
            let pile = piles.get(&key);
            if let Some(pile) = &pile
                && let Some(layers) = self.caught_up(pile, version).await?
            {
                return Ok(layers);
            }
            let mut layers = self.stored_layers(*version).await?;
            self.annotate(&mut layers, version).await?;
            let layers = Arc::new(layers);
            // A look at an older version must not cost the reviewer the newest.
            if piles.get(&key).is_none_or(|it| lock(&it).layers.revisions() < version.revisions) {
                piles.insert(key, Arc::new(Pile { layers: layers.clone(), draft: None }.into()));
            }
            Ok(layers)
        })
    }

    /// Nothing, if the pile is past this version. It grows in place unless somebody is reading it.
    async fn caught_up(
        &self,
        pile: &Mutex<Pile>,
        version: &Version,
    ) -> Result<Option<Arc<Layers>>> {
        let (stage, known) = (&self.stages[&version.id.artifact], lock(pile).layers.revisions());
        if known > version.revisions {
            return Ok(None);
        }
        let shelf = self.revisions(stage.revisions_after(known, version)).await?;
        let layers = &mut lock(pile).layers;
        if layers.revisions() < version.revisions {
            stage.extend(Arc::make_mut(layers), version, &shelf)?;
        }
        Ok((layers.revisions() == version.revisions).then(|| layers.clone()))
    }

    /// Saves the next command a read. It is used only once an event names its hash.
    pub(crate) fn remember_revision(&self, content: &Content) {
        if content.body.len() <= LARGEST_REMEMBERED {
            self.engine.memory.revisions.insert(self.key(content.hash), content.clone());
        }
    }

    async fn revisions(&self, hashes: &[Hash]) -> Result<Shelf> {
        let take =
            |hash: &Hash| Some((*hash, self.engine.memory.revisions.remove(&self.key(*hash))?.1));
        match hashes.iter().map(take).collect() {
            Some(remembered) => Ok(Shelf(remembered)),
            None => self.shelf(hashes).await,
        }
    }

    pub(super) async fn stored_layers(&self, version: Version) -> Result<Layers> {
        let kind = version.id.artifact;
        let parts = self.stages[&kind].parts(&version);
        self.read(parts, move |view, shelf| view.stages[&kind].layers(&version, shelf)).await
    }

    async fn key_of(&self, version: &Version) -> Result<Key> {
        // A draft shows decisions from the assessment that this one started from.
        let earlier = self.predecessor().await?.map_or(0, |then| then.erasures_by_now);
        Ok((version.proposal, self.erasures_by_now + earlier))
    }
}
