//! The documents: their list, their text opened at a place, and a search of it.

use std::ops::Range;

use attesta_domain::{
    DocumentId,
    artifact::{ArtifactKind, Citation, Documents},
    assessment::{Act, Standing, Upload},
};
use attesta_engine::{Error, View};
use attesta_reading::{Block, Role};
use attesta_reports::{Look, stretches};
use axum::extract::Query;
use serde::Deserialize;
use serde_json::{Value, json};

use super::{
    deliverables::attachment,
    failure::{Answer, Failure},
    visitor::{Named, Opened, REVIEWERS},
};

/// A longer document is shown a part at a time.
const PART_BLOCKS: usize = 1000;
const SEARCH_RESULTS: usize = 25;

pub(super) async fn list(opened: Opened) -> Answer {
    let rows = opened.view.typed::<Documents>().await?.map(|draft| draft.body.documents);
    opened
        .page("documents", json!({ "documents": rows, "aside": set_aside(&opened.view).await? }))
        .await
}

/// The documents that are not in use: late, deferred, erased, or attached to the plan.
pub(super) async fn set_aside(view: &View) -> Answer<Vec<Value>> {
    let named = view.documents.iter().zip(view.document_names().await?);
    let aside = named.filter(|(document, _)| document.standing != Standing::InUse);
    Ok(aside
        .map(|(it, name)| json!({ "id": it.id, "name": name, "standing": it.standing }))
        .collect())
}

#[derive(Deserialize)]
pub(super) struct OfDocument {
    pub document: DocumentId,
}

/// A place is named by numbers, so that no quote gets into an address or a proxy's log.
#[derive(Deserialize)]
pub(super) struct Place {
    /// The key of a row of the gap analysis.
    row: Option<String>,
    #[serde(default)]
    citation: usize,
    block: Option<usize>,
    #[serde(default)]
    part: usize,
    /// Looking for a file's copies goes through the whole tenant, so it waits until it is asked for.
    #[serde(default)]
    erase: bool,
}

impl Place {
    async fn cited(&self, view: &View) -> Answer<Option<Citation>> {
        let Some(key) = &self.row else { return Ok(None) };
        let draft = view.require_draft(ArtifactKind::Gaps, None).await?;
        let row = draft.body.rows().into_iter().find(|row| row.key().to_string() == *key);
        Ok(row.and_then(|row| row.citations()?.get(self.citation)).cloned())
    }
}

async fn standing_and_name(view: &View, id: DocumentId) -> Answer<(Standing, String)> {
    let mut named = view.documents.iter().zip(view.document_names().await?);
    let (document, name) =
        named.find(|(it, _)| it.id == id).ok_or(Failure::not_found("document"))?;
    Ok((document.standing, name))
}

pub(super) async fn read(
    opened: Opened,
    Named(OfDocument { document: id }): Named<OfDocument>,
    Query(place): Query<Place>,
) -> Answer {
    let view = &opened.view;
    let (standing, name) = standing_and_name(view, id).await?;
    let (library, cited) = (view.library().await?, place.cited(view).await?);
    let cited = cited.filter(|cited| cited.document_id == id);
    let text =
        library.documents().iter().find(|it| it.id == id).and_then(|it| it.text.as_ref().ok());
    let blocks = text.map_or(&[][..], |text| &text.blocks);
    let marked = cited.as_ref().and_then(|cited| library.locate(cited)).or(place.block);
    let parts = blocks.len().div_ceil(PART_BLOCKS);
    let part = marked.map_or(place.part, |block| block / PART_BLOCKS).min(parts.saturating_sub(1));
    let shown = blocks.iter().enumerate().skip(part * PART_BLOCKS).take(PART_BLOCKS);
    let shown = shown.map(|(index, block)| {
        let stretch = (marked == Some(index)).then(|| stretch(block, cited.as_ref()));
        shown_block(index, block, &name, stretch.unwrap_or_default())
    });
    let shown: Vec<_> = shown.collect();
    let rows = view.typed::<Documents>().await?;
    let copies = match place.erase && opened.may(Act::Erase) && standing != Standing::Erased {
        true => Some(opened.visitor.session.copies(view.id, id).await?),
        false => None,
    };
    let context = json!({
        "id": id,
        "name": name,
        "standing": standing,
        "row": rows.iter().flat_map(|draft| &draft.body.documents).find(|row| row.id == id),
        "copies": copies,
        "blocks": shown,
        "part": part,
        "parts": parts,
        "may_download": text.is_none() && standing != Standing::Erased && opened.visitor.has_role(&REVIEWERS),
    });
    opened.page("document", context).await
}

/// Where the quote stands in its block, which may hold the same words twice. Or else the whole block.
fn stretch(Block { text, .. }: &Block, cited: Option<&Citation>) -> Range<usize> {
    let found = cited.and_then(|Citation { quote, place, .. }| {
        let from = place.map_or(0, |[_, offset]| offset as usize);
        let start = text.get(from..).and_then(|rest| Some(from + rest.find(quote)?));
        start.or_else(|| text.find(quote)).map(|start| start..start + quote.len())
    });
    found.unwrap_or(0..text.len())
}

fn shown_block(index: usize, block: &Block, name: &str, marked: Range<usize>) -> Value {
    let role = match block.role {
        Role::Heading(_) => "heading",
        Role::Paragraph => "paragraph",
        Role::ListItem => "item",
        Role::TableRow => "cells",
    };
    let stretches = stretches(&block.text, name, block.role == Role::TableRow);
    let part = |within| pieces(&block.text, &stretches, within);
    json!({
        "index": index,
        "role": role,
        "page": block.page,
        "before": part(0..marked.start),
        "marked": part(marked.clone()),
        "after": part(marked.end..block.text.len()),
    })
}

fn pieces(text: &str, stretches: &[(usize, Look)], within: Range<usize>) -> Vec<Value> {
    let starts = [0].into_iter().chain(stretches.iter().map(|(end, _)| *end));
    let piece = |(start, (end, look)): (usize, &(usize, Look))| {
        let text = text.get(start.max(within.start)..within.end.min(*end))?;
        (!text.is_empty()).then(|| match look {
            Look::Plain => json!({ "text": text }),
            Look::Strong => json!({ "text": text, "tag": "strong" }),
            Look::Emphasis => json!({ "text": text, "tag": "em" }),
            Look::Code => json!({ "text": text, "tag": "code" }),
            Look::Instead(words) => json!({ "text": text, "is_markup": true, "instead": words }),
        })
    };
    starts.zip(stretches).filter_map(piece).collect()
}

/// A file's own bytes are not redacted, so they are given only where there is no text to show,
/// such as a scan or late evidence, and only to those who handle the client's files.
pub(super) async fn original(
    Opened { visitor, view }: Opened,
    Named(OfDocument { document: id }): Named<OfDocument>,
) -> Answer {
    visitor.session.actor().require_role(&REVIEWERS)?;
    let (standing, name) = standing_and_name(&view, id).await?;
    let has_text =
        view.library().await?.documents().iter().any(|it| it.id == id && it.text.is_ok());
    let document =
        view.documents.iter().find(|it| it.id == id && !has_text && standing != Standing::Erased);
    let Upload { file, size, .. } = document.ok_or(Failure::not_found("file to download"))?.upload;
    visitor.transfer.take_turn_to_render(size).await?;
    Ok(attachment(&name, view.shelf(&[file]).await?.take_bytes(file).map_err(Error::from)?))
}

#[derive(Deserialize)]
pub(super) struct Search {
    #[serde(default)]
    words: String,
}

pub(super) async fn search(opened: Opened, Query(Search { words }): Query<Search>) -> Answer {
    let found = opened.view.search(&words, SEARCH_RESULTS).await?;
    let library = opened.view.library().await?;
    let results: Vec<_> =
        found.iter().map(|citation| (citation, library.locate(citation))).collect();
    opened.page("search", json!({ "words": words, "results": results })).await
}
