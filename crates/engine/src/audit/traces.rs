//! What to look for when a document is erased, and which findings relied on it.

use std::{collections::BTreeSet, sync::Arc};

use attesta_audit::{Traces, each_citation};
use attesta_domain::{
    DocumentId, Hash, RunId,
    artifact::Status,
    assessment::{Document, Standing},
    content::{Content, ContentKind, Label},
    natural_order,
    run::AgentRun,
    tools::Reading,
};
use serde::Deserialize;
use serde_json::{Value, json};

use crate::{Result, View, engine::blocking};

/// The documents that go, and what gives them away.
pub(super) struct Target {
    pub documents: Vec<(Document, Arc<Label>)>,
    pub traces: Arc<Traces>,
    /// The controls that cited them.
    pub findings: Vec<String>,
}

/// Files that were empty or never taken all have one hash, and are not copies of each other.
pub(super) fn has_bytes(document: &Document) -> bool {
    document.upload.size > 0
}

impl View {
    /// `written` is all that people and agents wrote in this assessment.
    pub(super) async fn target(
        &self,
        going: &BTreeSet<DocumentId>,
        written: &[Hash],
    ) -> Result<Target> {
        let (labels, names) =
            (self.labels_of(&self.documents).await?, self.document_names().await?);
        let all = self.documents.iter().copied().zip(labels).zip(names);
        let (going, staying): (Vec<_>, Vec<_>) = all
            .filter(|((it, _), _)| it.standing != Standing::Erased)
            .partition(|((it, _), _)| going.contains(&it.id));
        let mut traces = Traces::default();
        for ((document, label), name) in &going {
            traces.add_document(document.id, &label.name);
            traces.add_document(document.id, name);
        }
        for ((_, label), name) in &staying {
            traces.spare_name(&label.name);
            traces.spare_name(name);
        }
        let [documents, staying] =
            [going, staying].map(|it| it.into_iter().map(|it| it.0).collect::<Vec<_>>());

        let (passages, mut reliance) = (self.passages(&documents).await?, Reliance::default());
        for hash in written {
            self.shelf(&[*hash]).await?.0.values().for_each(|it| reliance.read(it, &traces));
        }
        let Reliance { controls, citing, judged, others } = reliance;
        if self.has_model_prose().await? {
            let (retold, rest): (Vec<_>, Vec<_>) =
                judged.iter().partition(|(id, _)| controls.contains(id));
            retold.iter().for_each(|(_, words)| traces.add_passage(words));
            let rest = rest.into_iter().map(|(_, words)| words).chain(&others);
            rest.for_each(|words| traces.spare_passage(words));
        }
        let mut findings = Vec::from_iter(citing);
        findings.sort_by(|left, right| natural_order(left, right));

        let (catalog, mut spared) = (self.catalog().await?, self.passages(&staying).await?);
        let (frameworks, scope) = (self.resolved_frameworks().await?, self.scope().await?);
        let public =
            json!([catalog.controls(), catalog.evidence_items(), frameworks, self.charter]);
        spared.extend([public.to_string().replace("\\n", " "), scope.organization]);
        let traces = blocking(move || {
            passages.iter().for_each(|passage| traces.add_passage(passage));
            spared.iter().for_each(|passage| traces.spare_passage(passage));
            Arc::new(traces)
        });
        Ok(Target { documents, traces: traces.await, findings })
    }

    /// The document itself, those in use that are its text saved another way, and any with their bytes.
    pub(super) async fn twins_of(&self, named: Document) -> Result<BTreeSet<DocumentId>> {
        let library = self.library().await?;
        let readings = blocking(move || library.inventory()).await;
        let first = |reading: &Reading| reading.same_text_as.unwrap_or(reading.id);
        let original = readings.iter().find(|reading| reading.id == named.id).map(first);
        let by_text = readings.iter().filter(|reading| Some(first(reading)) == original);
        let labels = self.labels_of(&self.documents).await?;
        let twins: BTreeSet<_> = by_text.map(|it| it.id).chain([named.id]).collect();
        let hashes: BTreeSet<_> = twins.iter().map(|id| labels[id.0 as usize - 1].sha256).collect();
        let by_bytes = self.documents.iter().zip(&labels).filter(|(it, label)| {
            has_bytes(it) && it.standing != Standing::Erased && hashes.contains(&label.sha256)
        });
        Ok(by_bytes.map(|(it, _)| it.id).chain(twins.iter().copied()).collect())
    }

    /// Without a model or an outside agent, a rationale is put together from fixed sentences.
    async fn has_model_prose(&self) -> Result<bool> {
        let drafters = self.stages.values().flat_map(|stage| &stage.versions).map(|it| it.run);
        Ok(self.engine.store.tokens_spent(&self.tenant, self.id).await? > 0
            || !self.outside_agents(drafters.collect()).await?.is_empty())
    }

    pub(super) async fn outside_agents(&self, runs: BTreeSet<RunId>) -> Result<BTreeSet<String>> {
        let mut agents = BTreeSet::new();
        for run in runs {
            let run = self.engine.store.load::<AgentRun>(&self.tenant, run).await?;
            let request = run.assignment.as_ref().map(|assignment| &assignment.request);
            agents.extend(request.filter(|it| it.outside).map(|it| it.agent_id.clone()));
        }
        Ok(agents)
    }
}

/// A model that judged a control from the document retells it in its own words, which later stages
/// copy. So those words are passages to look for too, but for what it says of other controls as well.
#[derive(Default)]
struct Reliance {
    /// Those with a passage of it, if only as a candidate, which a model has read too.
    controls: BTreeSet<String>,
    citing: BTreeSet<String>,
    /// Each control to which an agent gave a status or a level, and what it said.
    judged: Vec<(String, String)>,
    /// People's reasons and unjudged rows' rationales, which a judgement may repeat.
    others: Vec<String>,
}

impl Reliance {
    fn read(&mut self, content: &Content, traces: &Traces) {
        let has_rows = matches!(content.kind, ContentKind::Proposal | ContentKind::Revision);
        let Some(value) = has_rows.then(|| content.json::<Value>().ok()).flatten() else { return };
        let text = |row: &Value, key: &str| row[key].as_str().map(String::from);
        each_citation(&value, None, &mut |row, document| {
            let Some(row) = row.filter(|_| traces.covers(document)) else { return };
            let fields = row.as_object().into_iter().flatten();
            for (_, field) in fields.filter(|(name, _)| *name != "candidates") {
                each_citation(field, None, &mut |_, cited| {
                    self.citing.extend(text(row, "id").filter(|_| cited == document));
                });
            }
            self.controls.extend(text(row, "id"));
        });
        let rows = [&value["controls"], &value["edits"]["rows"]].map(Value::as_array);
        for row in rows.into_iter().flatten().flatten() {
            self.others.extend(text(row, "reason"));
            let words = ["rationale", "remediation"].into_iter().filter_map(|key| text(row, key));
            let status = Status::deserialize(&row["status"]);
            if row["level"].is_number() || status.is_ok_and(Status::is_judged) {
                self.judged.extend(words.filter_map(|words| Some((text(row, "id")?, words))));
            } else {
                self.others.extend(words);
            }
        }
    }
}
