//! Reading documents as they are stored.

use attesta_domain::{DocumentId, Source, tools::Request};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{Call, Done, Handler};
use crate::refusal::Refusal;

/// Reads the stored text of documents, as headings, paragraphs, list items and table rows. A quote
/// must lie within one of those.
#[derive(Serialize, Deserialize, JsonSchema)]
pub(crate) struct ReadText {
    /// Ids such as `d17`, or paths. Every document when empty.
    #[serde(default)]
    documents: Vec<String>,
}

#[derive(Serialize, Deserialize)]
pub(crate) struct Texts {
    documents: Vec<Text>,
}

#[derive(Serialize, Deserialize)]
struct Text {
    id: DocumentId,
    name: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    unreadable: Option<String>,
    text: Vec<String>,
}

impl Request for ReadText {
    const TOOL: &'static str = "kb_evidence_search";
    const ACTION: &'static str = "text";
    type Output = Texts;
}

impl Handler for ReadText {
    async fn run(self, call: &Call<'_>) -> Result<Done<Texts>, Refusal> {
        let library = call.host.library().await?;
        let (mut unknown, mut documents) = (self.documents.clone(), Vec::new());
        for document in library.documents() {
            let names = [&document.id.to_string(), &document.name];
            if !self.documents.is_empty() && !self.documents.iter().any(|it| names.contains(&it)) {
                continue;
            }
            unknown.retain(|it| !names.contains(&it));
            let blocks = document.text.iter().flat_map(|text| &text.blocks);
            documents.push(Text {
                id: document.id,
                name: document.name.clone(),
                unreadable: document.text.as_ref().err().cloned(),
                text: blocks.map(|block| block.text.clone()).collect(),
            });
        }
        if !unknown.is_empty() {
            return Err(Refusal::invalid("The assessment has no such document").about_all(&unknown));
        }
        let sources: Vec<_> = documents.iter().map(|it| Source::Document(it.id)).collect();
        Ok(Done::new(Texts { documents }, sources))
    }
}
