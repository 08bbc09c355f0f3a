//! What to look for when a document is erased, and which findings relied on it.

use std::{collections::BTreeSet, sync::Arc};

use attesta_audit::{Traces, each_citation};
use attesta_domain::{
    Hash,
    artifact::Status,
    assessment::{Document, Standing},
    content::{Content, ContentKind, Label},
    natural_order,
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
    pub(super) async fn target(&self, named: Document, written: &[Hash]) -> Result<Target> {
        let (labels, names) =
            (self.labels_of(&self.documents).await?, self.document_names().await?);
        let sha256 = self.labels(&[named.upload.label]).await?[0].sha256;
        let all = self.documents.iter().copied().zip(labels).zip(names);
        let (going, staying): (Vec<_>, Vec<_>) =
            all.filter(|((it, _), _)| it.standing != Standing::Erased).partition(
                |((it, label), _)| it.id == named.id || has_bytes(&named) && label.sha256 == sha256,
            );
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

        let (mut passages, mut findings) = (self.passages(&documents).await?, BTreeSet::new());
        for hash in written {
            for content in self.shelf(&[*hash]).await?.0.values() {
                rows_citing(content, &traces, &mut findings, &mut passages);
            }
        }
        let mut findings = Vec::from_iter(findings);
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
}

/// A model that judged a row from the document retells it in its own words, which later stages
/// copy. So those words are passages to look for too.
fn rows_citing(
    content: &Content,
    traces: &Traces,
    ids: &mut BTreeSet<String>,
    retold: &mut Vec<String>,
) {
    let has_rows = matches!(content.kind, ContentKind::Proposal | ContentKind::Revision);
    let Some(value) = has_rows.then(|| content.json::<Value>().ok()).flatten() else { return };
    each_citation(&value, None, &mut |row, document| {
        let Some(row) = row.filter(|_| traces.covers(document)) else { return };
        let text = |key| row[key].as_str().map(String::from);
        ids.extend(text("id"));
        if Status::deserialize(&row["status"]).is_ok_and(Status::is_judged) {
            retold.extend(["rationale", "remediation"].into_iter().filter_map(text));
        }
    });
}
