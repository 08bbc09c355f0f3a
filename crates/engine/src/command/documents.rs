//! Taking files in. Their bytes are stored first, as uploads, so that a command stays small however
//! many it adds; an upload that no command adds is deleted.

use std::collections::HashSet;

use attesta_domain::{
    AssessmentId, Hash, Refusal,
    actor::role,
    assessment::{Assessment, MAX_DOCUMENTS, Upload},
    wire::{Command, NewDocument},
};
use attesta_governance::{DOCUMENT_FETCH, HttpError};
use attesta_reading::{File, unpack};
use attesta_store::{StoreError, Unused};
use base64::{Engine as _, engine::general_purpose::STANDARD};
use tokio::sync::mpsc;

use super::{
    Submission,
    packing::Packer,
    prepare::{act_of, text},
};
use crate::{Error, Result, Session, View};

const MAX_PATH_CHARS: usize = 4096;
const MAX_DESCRIPTION_CHARS: usize = 32_000;

/// What was done for a command before it is decided.
#[derive(Default)]
pub(super) struct Intake {
    pub uploads: Vec<Upload>,
}

impl Intake {
    /// A file that the assessment has under the same name is no news, so adding a whole folder
    /// again adds only what changed.
    pub async fn new_to(&self, view: &View) -> Result<Vec<Upload>> {
        if self.uploads.is_empty() {
            return Ok(Vec::new());
        }
        let had = view.documents.iter().map(|document| document.upload.label);
        let hashes: Vec<_> = had.chain(self.uploads.iter().map(|upload| upload.label)).collect();
        let labels = view.labels(&hashes).await?;
        let (had, brought) = labels.split_at(view.documents.len());
        let mut known: HashSet<_> = had.iter().collect();
        let news = self.uploads.iter().zip(brought).filter(|(_, label)| known.insert(label));
        Ok(news.map(|(upload, _)| *upload).collect())
    }
}

impl Session {
    /// Stores files for a later command to add, and gives the `upload` id and name of each.
    /// The assessment need not exist yet. Reading `files` may block.
    pub async fn upload(
        &self,
        assessment: AssessmentId,
        files: impl Iterator<Item = File> + Send + 'static,
        description: Option<&str>,
    ) -> Result<Vec<(Upload, String)>> {
        self.actor.require_role(&[role::ASSESSOR, role::APPROVER, role::ADMIN])?;
        let description =
            description.map(|it| text("`description`", it, MAX_DESCRIPTION_CHARS)).transpose()?;
        let (commits, mut packed) = mpsc::channel(1);
        let packer = Packer { tenant: self.tenant.clone(), assessment, description, commits };
        let packing =
            tokio::task::spawn_blocking(move || packer.pack(files.take(MAX_DOCUMENTS + 1)));
        let mut stored = 0;
        while let Some((commit, count)) = packed.recv().await {
            self.engine.store.commit(commit).await?;
            // What fits in one commit is done before anybody could read of it.
            if count > stored && stored > 0 {
                (self.engine.settings.announce)(&format!("Storing documents: {count}"));
            }
            stored = count;
        }
        // A panic while reading would otherwise pass for the end of the folder.
        let uploads = packing.await.map_err(|_| {
            Error::Setup("reading the files failed; add them in smaller lots".into())
        })?;
        Ok(uploads.map_err(StoreError::from)?)
    }

    /// Uploads the files, and gives them as a command names them.
    pub async fn upload_documents(
        &self,
        assessment: AssessmentId,
        files: impl Iterator<Item = File> + Send + 'static,
        description: Option<&str>,
    ) -> Result<Vec<NewDocument>> {
        let uploads = self.upload(assessment, files, description).await?;
        Ok(uploads.iter().map(|(upload, _)| NewDocument::uploaded(upload.label)).collect())
    }

    pub(super) async fn take_in(&self, submission: &Submission) -> Result<Intake> {
        let documents = brought_by(&submission.command);
        if documents.is_empty() {
            self.before_erasure(submission).await?;
            return Ok(Intake::default());
        }
        if documents.len() > MAX_DOCUMENTS {
            return Err(Refusal::TooManyDocuments(MAX_DOCUMENTS).into());
        }
        // Nothing is fetched or stored for somebody who will be refused.
        let (store, id) = (&self.engine.store, submission.assessment);
        store
            .load::<Assessment>(&self.tenant, id)
            .await?
            .permit(act_of(&submission.command), &self.actor)?;
        let by_reference = documents.iter().any(|document| document.upload.is_some());
        let stored =
            if by_reference { store.uploads(&self.tenant, id).await? } else { Default::default() };
        let mut uploads = Vec::new();
        for document in documents {
            if let NewDocument {
                upload: Some(label),
                text: None,
                base64: None,
                url: None,
                name: None,
                description: None,
            } = document
            {
                uploads.push(
                    *stored
                        .get(label)
                        .ok_or(Refusal::NotFound("upload waiting in this assessment"))?,
                );
            } else {
                let files =
                    unpack(self.file_of(document).await?, self.engine.settings.home.clone());
                let stored = self.upload(id, files, document.description.as_deref()).await?;
                uploads.extend(stored.into_iter().map(|(upload, _)| upload));
            }
        }
        Ok(Intake { uploads })
    }

    /// Deletes what the command brought and did not add.
    pub(super) async fn discard_unused(
        &self,
        assessment: AssessmentId,
        intake: &Intake,
    ) -> Result<()> {
        let labels: Vec<_> = intake.uploads.iter().map(|upload| upload.label).collect();
        self.discard_uploads(assessment, &labels).await
    }

    /// Deletes those of these uploads that no command has added.
    pub async fn discard_uploads(&self, assessment: AssessmentId, uploads: &[Hash]) -> Result<()> {
        if !uploads.is_empty() {
            self.engine
                .store
                .discard_uploads(Unused::These(&self.tenant, assessment, uploads))
                .await?;
        }
        Ok(())
    }

    async fn file_of(&self, document: &NewDocument) -> Result<File> {
        let name = document.name.clone();
        let (name, bytes) = match (&document.text, &document.base64, &document.url, document.upload)
        {
            (Some(text), None, None, None) => (name, text.clone().into_bytes()),
            (None, Some(encoded), None, None) => {
                let bytes = STANDARD.decode(encoded.split_ascii_whitespace().collect::<String>());
                (
                    name,
                    bytes.map_err(|_| Error::invalid("`base64` is not padded, standard base64"))?,
                )
            }
            (None, None, Some(url), None) => {
                let (last_segment, bytes) = self.fetch(url).await?;
                (name.or(Some(last_segment)), bytes)
            }
            _ => {
                return Err(Error::invalid(
                    "a document has exactly one of `text`, `base64`, `url` and `upload`, \
                     and an upload has its name and description already",
                ));
            }
        };
        let name = name.unwrap_or_default().replace('\\', "/");
        let name = text("a document's `name`", &name, MAX_PATH_CHARS)?;
        Ok(File { name, contents: Ok(bytes.into()) })
    }

    async fn fetch(&self, url: &str) -> Result<(String, Vec<u8>)> {
        let client = self.engine.policy.current().client(DOCUMENT_FETCH);
        let fetched = client.get(url, Default::default()).await.map_err(|error| match error {
            HttpError::Denied(denial) => Error::refused("URL_NOT_ALLOWED", denial),
            other => Error::refused("FETCH_FAILED", other),
        })?;
        if !fetched.status.is_success() {
            return Err(Error::refused(
                "FETCH_FAILED",
                format!("the server answered {}", fetched.status),
            ));
        }
        let segment = fetched.url.path().rsplit('/').find(|segment| !segment.is_empty());
        Ok((segment.unwrap_or("index.html").into(), fetched.body))
    }
}

pub(super) fn brought_by(command: &Command) -> &[NewDocument] {
    match command {
        Command::CreateAssessment(creation) => &creation.documents,
        Command::AddDocument(document) => std::slice::from_ref(document),
        Command::AddDocuments { documents } => documents,
        Command::Revise(revise) => &revise.attachments,
        _ => &[],
    }
}
