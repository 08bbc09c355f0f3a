//! Erasing a document. Everything that goes does so in the commit of the event that lists it.

use std::{collections::BTreeSet, sync::Arc};

use attesta_audit::Traces;
use attesta_domain::{
    AssessmentId, DocumentId, RunId,
    actor::Actor,
    assessment::{Assessment, Calls, Document, Erasure},
    chain::Stamp,
    content::{Content, ContentKind, Label},
    revision::Revision,
    run::{self, AgentRun},
    texts::KeptText,
};
use attesta_store::{Commit, StoreError, Unused};
use chrono::{DateTime, Utc};
use schemars::JsonSchema;
use serde::Serialize;

use super::traces::Target;
use crate::{Result, View, engine::blocking};

const ROWS_AT_ONCE: u64 = 100;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, JsonSchema)]
pub struct ErasureView {
    /// The one that was named, and its duplicates if they were to go too.
    pub documents: Vec<DocumentId>,
    pub by: String,
    pub at: DateTime<Utc>,
    pub reason: String,
    /// The controls whose evidence or finding cited it, in any version.
    pub findings: Vec<String>,
    pub sent_to_provider: bool,
    /// How many requests to a model provider held some of it.
    pub model_requests: u32,
    /// Those that read some of it. Attesta cannot know where they sent it.
    pub outside_agents: BTreeSet<String>,
    /// Other assessments from which releases up to 0.2.0 erased the same bytes with it.
    pub elsewhere: Vec<AssessmentId>,
}

/// What an erasure takes of people's work, for them to see beforehand.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, JsonSchema)]
pub struct Loss {
    /// The controls that cited the document.
    pub findings: Vec<String>,
    /// The rows on which somebody's words repeat it, such as `report summary`. Each such text goes whole.
    pub edits: BTreeSet<String>,
    /// How many reasons for an approval, a rejection or the like do.
    pub reasons: u32,
}

impl Loss {
    fn note(&mut self, before: Option<&Revision>, after: &Content) {
        self.reasons += u32::from(after.kind == ContentKind::Reason);
        let Some((before, after)) = before.zip(after.json::<Revision>().ok()) else { return };
        let pairs = before.edits.rows.iter().zip(after.edits.rows);
        let changed =
            pairs.filter(|(then, now)| (&then.reason, &then.values) != (&now.reason, &now.values));
        self.edits
            .extend(changed.map(|(edit, _)| format!("{} {}", before.edits.artifact, edit.key())));
    }
}

impl View {
    /// Oldest first.
    pub async fn erased(&self) -> Result<Vec<ErasureView>> {
        let reasons: Vec<_> = self.erasures.iter().map(|erasure| erasure.reason).collect();
        let (shelf, mut views) = (self.shelf(&reasons).await?, Vec::new());
        for erasure in &self.erasures {
            let readers = erasure.payloads.iter().map(|calls| calls.run).collect();
            views.push(ErasureView {
                documents: erasure.documents.clone(),
                by: erasure.by.clone(),
                at: erasure.at,
                reason: shelf.text(erasure.reason)?,
                findings: erasure.findings.clone(),
                sent_to_provider: erasure.model_requests > 0,
                model_requests: erasure.model_requests,
                outside_agents: self.outside_agents(readers).await?,
                elsewhere: erasure.elsewhere.clone(),
            });
        }
        Ok(views)
    }

    /// Adds every removal to `commit`, and gives the account of them.
    pub(crate) async fn erase(
        &self,
        document: DocumentId,
        with_duplicates: bool,
        reason: &str,
        stamp: &Stamp,
        commit: &mut Commit,
    ) -> Result<(Erasure, Loss)> {
        let named = *self.erasable(document)?;
        self.cancel_open_runs(stamp, commit).await?;
        let written = self.engine.store.written_content(&self.tenant, self.id).await?;
        let going = if with_duplicates { self.twins_of(named).await? } else { [document].into() };
        let Target { documents, traces, findings } = self.target(&going, &written).await?;

        let (mut left, mut loss) =
            (Vec::new(), Loss { findings: findings.clone(), ..Loss::default() });
        for (document, label) in &documents {
            left.push(Content::erased(ContentKind::Label, document.upload.label));
            left.push(Content::erased(ContentKind::File, document.upload.file));
            commit.remove_derived(&self.tenant, label.sha256);
            commit.remove_derived(&self.tenant, document.upload.label);
        }
        self.discard_waiting(&documents, commit).await?;
        for hash in written {
            let Some(content) = self.shelf(&[hash]).await?.0.remove(&hash) else { continue };
            if content.kind == ContentKind::Notes {
                let texts =
                    KeptText::all_in(&content).into_iter().filter(|it| traces.covers(it.id));
                left.extend(texts.map(|it| Content::erased(ContentKind::Text, it.content)));
            }
            let before =
                (content.kind == ContentKind::Revision).then(|| content.json().ok()).flatten();
            let after = left_of(content, traces.clone()).await?;
            after.iter().for_each(|after| loss.note(before.as_ref(), after));
            left.extend(after);
        }
        let content = left.iter().filter_map(|left| Some((left.hash, left.gone()?))).collect();
        left.into_iter().for_each(|left| commit.replace_content(&self.tenant, self.id, left));

        let mut payloads = Vec::new();
        for run in Assessment::runs(self).collect::<Vec<_>>() {
            payloads.extend(self.calls_that_saw(run, &traces).await?);
        }
        payloads.iter().for_each(|calls| commit.remove_payloads(&self.tenant, *calls));

        // People say which file it was, and the reason must not keep what it erases.
        let reason =
            Content::whole(ContentKind::Reason, rand::random(), traces.mask(reason).into());
        let erasure = Erasure {
            documents: documents.iter().map(|(document, _)| document.id).collect(),
            reason: reason.hash,
            model_requests: self.blank_exchanges(&traces, commit).await?,
            findings,
            content,
            payloads,
            ..Erasure::default()
        };
        commit.content(&self.tenant, self.id, reason);
        Ok((erasure, loss))
    }

    /// The same bytes may have been uploaded again, as by a retry, and never added.
    async fn discard_waiting(
        &self,
        going: &[(Document, Arc<Label>)],
        commit: &mut Commit,
    ) -> Result<()> {
        let store = &self.engine.store;
        let waiting: Vec<_> = store.uploads(&self.tenant, self.id).await?.into_keys().collect();
        let labels = self.labels(&waiting).await?;
        let is_same = |label: &Label| going.iter().any(|(_, it)| it.sha256 == label.sha256);
        let same: Vec<_> =
            waiting.into_iter().zip(labels).filter(|(_, it)| is_same(it)).map(|it| it.0).collect();
        Ok(store.discard_with(commit, Unused::These(&self.tenant, self.id, &same))?)
    }

    /// A run that writes anything while we look for traces takes the place of its cancellation, so
    /// the commit fails and we look again. After the commit, it can write nothing.
    async fn cancel_open_runs(&self, stamp: &Stamp, commit: &mut Commit) -> Result<()> {
        let (store, stamp) =
            (&self.engine.store, Stamp { actor: Actor::system(), ..stamp.clone() });
        for open in &self.open_runs {
            let mut appender = store.appender::<AgentRun>(&self.tenant, open.request.run).await;
            appender.was_stale().await?;
            let mut pending = appender.begin();
            if appender.current().assignment.is_none() {
                let cause = "a run is just starting; send the command again";
                return Err(StoreError::Unavailable(cause.into()).into());
            }
            appender.decide(&mut pending, (run::Command::Cancel, stamp.at), &stamp).await?;
            commit.absorb(pending.commit);
        }
        Ok(())
    }

    /// All of a run's calls go when one has a trace, since the others may retell it.
    async fn calls_that_saw(&self, run: RunId, traces: &Arc<Traces>) -> Result<Option<Calls>> {
        let store = &self.engine.store;
        let through = store.load::<AgentRun>(&self.tenant, run).await?.head.sequence;
        for lot in store.payload_lots(&self.tenant, run, 1..=through).await? {
            let page = store.payloads(&self.tenant, run, lot).await?;
            let traces = traces.clone();
            let saw = blocking(move || {
                let mut texts = page.iter().flat_map(|(_, it)| it.output.iter().chain([&it.input]));
                texts.any(|json| traces.are_in_json(json))
            });
            if saw.await {
                return Ok(Some(Calls { run, through }));
            }
        }
        Ok(None)
    }

    async fn blank_exchanges(&self, traces: &Traces, commit: &mut Commit) -> Result<u32> {
        let (mut ids, mut after) = (BTreeSet::new(), String::new());
        loop {
            let page =
                self.engine.store.exchanges(&self.tenant, self.id, &after, ROWS_AT_ONCE).await?;
            let Some(last) = page.last() else { break };
            after.clone_from(&last.id);
            let held = page.into_iter().filter(|it| {
                it.documents.iter().any(|id| traces.covers(*id))
                    || [&it.request, &it.answer].into_iter().any(|json| traces.are_in_json(json))
            });
            ids.extend(held.map(|exchange| exchange.id));
        }
        ids.iter().for_each(|id| commit.blank_exchange(&self.tenant, self.id, id));
        Ok(ids.len() as u32)
    }
}

/// What is left of a content without its traces, if it has any.
async fn left_of(content: Content, traces: Arc<Traces>) -> Result<Option<Content>> {
    let gone = Content::erased(content.kind, content.hash);
    let left = blocking(move || match content.salt {
        _ if content.is_erased() => Ok(None),
        Some(_) => Ok(traces.are_in_json(&content.body).then_some(gone)),
        None => content.without(|value| traces.blank(value)),
    });
    Ok(left.await.map_err(StoreError::from)?)
}
