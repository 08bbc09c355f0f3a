//! The knowledge steward accounts for every file. It decides nothing about compliance.

use std::collections::HashMap;

use attesta_domain::{
    DocumentId,
    artifact::{DocumentKind, DocumentRow, DocumentStatus, Documents},
    tools::{ListDocuments, Reading},
};

use crate::{
    AgentError, Outcome, feedback,
    session::{Session, share},
};

pub async fn draft(mut session: Session<'_>) -> Result<Outcome, AgentError> {
    let readings = session.call(ListDocuments {}).await?.documents;
    let names = readings.iter().map(|it| (it.id, it.name.clone())).collect();
    let documents: Vec<_> = readings.into_iter().map(|reading| row(reading, &names)).collect();

    let total = documents.len();
    let tally = |test: fn(&DocumentRow) -> bool| documents.iter().filter(|it| test(it)).count();
    let unreadable = tally(|it| it.status == DocumentStatus::Unreadable);
    let partial = tally(|it| it.status == DocumentStatus::Read && it.reason.is_some());
    let flagged = tally(|it| it.flag.is_some());
    let records = tally(is_record);
    let undated = tally(|it| is_record(it) && it.date.is_none());
    session.check("files_read_in_full", total - unreadable - partial, total).await?;
    session.check("files_free_of_instructions_to_a_model", total - flagged, total).await?;
    session.check("records_dated", records - undated, records).await?;

    session
        .assume("A document's kind and date are inferred from it, and a person can correct both.");
    session.limit(
        "Documents are taken as supplied: nothing checks that they are genuine or in force.",
    );
    session.limit_rows(unreadable, total, "Unreadable files, which may hold evidence");
    session.limit_rows(partial, total, "Files read only in part");
    session.limit_rows(flagged, total, "Files that seem to instruct a model, and are kept from it");
    session.limit_rows(undated, records, "Records with no date, which cannot show operation");
    feedback::account(&mut session, None);
    let confidence = share(total - unreadable - partial, total);
    session.stage(Documents { documents }, confidence, "the share of files read in full").await
}

fn is_record(row: &DocumentRow) -> bool {
    row.status == DocumentStatus::Read && row.kind == Some(DocumentKind::Record)
}

fn row(reading: Reading, names: &HashMap<DocumentId, String>) -> DocumentRow {
    let original = reading.same_text_as.filter(|_| reading.unreadable.is_none());
    let (status, reason) = match (reading.unreadable, original.and_then(|id| names.get(&id))) {
        (Some(cause), _) => (DocumentStatus::Unreadable, Some(cause)),
        (None, Some(name)) => (DocumentStatus::Duplicate, Some(format!("same text as {name}"))),
        (None, None) => (DocumentStatus::Read, reading.warning),
    };
    DocumentRow {
        id: reading.id,
        name: reading.name,
        status,
        reason,
        duplicate_of: original,
        title: reading.title,
        kind: reading.kind,
        date: reading.date,
        pages: reading.pages,
        words: reading.words,
        flag: reading.instruction.map(|text| format!("Seems to instruct a model: “{text}”")),
        ..Default::default()
    }
}

pub fn with_status(
    documents: &Documents,
    status: DocumentStatus,
) -> impl Iterator<Item = &DocumentRow> {
    documents.documents.iter().filter(move |row| row.status == status)
}

/// Notes the files that search could not see, and gives the share that it could.
pub fn note_unreadable(session: &mut Session, documents: &Documents) -> f64 {
    let total = documents.documents.len();
    let unreadable = with_status(documents, DocumentStatus::Unreadable).count();
    session.limit_rows(unreadable, total, "Unreadable files, which may hold evidence");
    share(total - unreadable, total)
}
