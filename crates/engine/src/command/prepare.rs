//! From a command as a client sends it to commands as the rules see them. Everything that needs a
//! file, a catalog or a draft's content happens here, so that deciding needs none.

use attesta_catalog::{Catalog, engage_soc2};
use attesta_domain::{
    DocumentId, Hash, Refusal,
    artifact::ArtifactKind,
    assessment::{Act, Command, Selection, Standing, Upload},
    catalog::{Framework, Soc2},
    chain::Stamp,
    content::{Content, ContentKind},
    effect::Effect,
    revision::Revision,
    wire,
};
use attesta_governance::redact;
use attesta_store::Commit;

use super::{Intake, Submission};
use crate::{Error, Result, View};

pub(super) const MAX_TEXT_CHARS: usize = 32_000;
pub(super) const MAX_NAME_CHARS: usize = 200;
const MAX_FRAMEWORKS: usize = 50;
const SHORTEST_HASH_PREFIX: usize = 4;

pub(super) struct Preparation<'a> {
    /// Of the state on which the command will be decided.
    pub view: View,
    pub stamp: &'a Stamp,
    pub commit: &'a mut Commit,
    pub intake: &'a Intake,
    pub prepared: &'a mut Prepared,
}

/// What preparing finds out besides the commands, also when it ends in a refusal.
#[derive(Default)]
pub(super) struct Prepared {
    pub effect: Effect,
    pub revision: Option<Revision>,
    pub loss: Option<crate::audit::Loss>,
}

/// What a command does, which is all that it takes to tell who may send it.
pub(super) fn act_of(command: &wire::Command) -> Act {
    match command {
        wire::Command::CreateAssessment(_) => Act::Create,
        wire::Command::Approve { .. } => Act::Approve,
        wire::Command::Reject { .. } => Act::Reject,
        wire::Command::Revise(it) if it.edits.artifact == ArtifactKind::Poam => Act::WorkOnPlan,
        wire::Command::Revise(_) => Act::Revise,
        wire::Command::Admit { .. } | wire::Command::Defer { .. } => Act::Admit,
        wire::Command::Erase { .. } => Act::Erase,
        _ => Act::Drive,
    }
}

/// What the sender wrote, as against the documents that they brought.
fn own_words(command: &wire::Command) -> Vec<&str> {
    use wire::Command::*;
    match command {
        Admit { reason, .. }
        | Defer { reason, .. }
        | Approve { reason, .. }
        | Reject { reason, .. }
        | Cancel { reason }
        | Erase { reason, .. } => vec![reason],
        CreateAssessment(it) => vec![&it.organization, &it.scope],
        Revise(it) => (it.edits.rows.iter())
            .flat_map(|it| {
                let with = it.fieldwork.iter().map(|work| &*work.with);
                it.values
                    .values()
                    .filter_map(|value| value.as_str())
                    .chain(with)
                    .chain([&*it.reason])
            })
            .collect(),
        _ => Vec::new(),
    }
}

impl Preparation<'_> {
    pub async fn commands(mut self, submission: &Submission) -> Result<Vec<Command>> {
        use wire::Command as Sent;
        let mut commands = Vec::new();
        self.view.permit(act_of(&submission.command), &self.stamp.actor)?;
        self.prepared.effect.masked =
            own_words(&submission.command).iter().any(|it| redact(it) != **it);
        self.still_waiting().await?;
        if let Sent::Approve { .. } = submission.command {
            commands.extend(self.lapses().await?);
        }
        commands.push(match &submission.command {
            Sent::CreateAssessment(creation) => {
                return self.create(creation, submission).await;
            }
            Sent::AddDocument(_) | Sent::AddDocuments { .. } => self.add_documents().await?,
            Sent::Admit { documents, reason, seen, .. } => Command::Admit {
                documents: self.as_seen(documents, *seen)?,
                reason: self.reason(reason)?,
            },
            Sent::Defer { documents, reason, seen } => Command::Defer {
                documents: self.as_seen(documents, *seen)?,
                reason: self.reason(reason)?,
            },
            Sent::Ingest {} => Command::Start(ArtifactKind::Documents),
            Sent::SelectFrameworks { frameworks, soc2, .. } => {
                let catalog = self.view.catalog().await?;
                self.select(&catalog, frameworks, soc2.as_ref())?
            }
            Sent::ProposeSoa {} => Command::Start(ArtifactKind::Soa),
            Sent::AnalyzeEvidence {} => Command::Start(ArtifactKind::Evidence),
            Sent::AnalyzeGaps {} => Command::Start(ArtifactKind::Gaps),
            Sent::AssessMaturity {} => Command::Start(ArtifactKind::Maturity),
            Sent::PlanPoam {} => Command::Start(ArtifactKind::Poam),
            Sent::WriteReport {} => Command::Start(ArtifactKind::Report),
            Sent::Approve { draft, reason } => Command::Approve {
                draft: self.draft_hash(draft)?,
                reason: self.reason(reason)?,
                tally: self.view.tally_at_gate().await?,
            },
            Sent::Reject { draft, reason, .. } => {
                Command::Reject { draft: self.draft_hash(draft)?, reason: self.reason(reason)? }
            }
            Sent::Revise(revise) => return self.revise(revise).await,
            Sent::Retry {} => Command::Retry,
            Sent::Cancel { reason } => Command::Cancel { reason: self.reason(reason)? },
            Sent::Close {} => Command::Close,
            Sent::Erase { document, reason, with_duplicates, .. } => {
                let reason = text("`reason`", reason, MAX_TEXT_CHARS)?;
                let erasing =
                    self.view.erase(*document, *with_duplicates, &reason, self.stamp, self.commit);
                let (erasure, loss) = Box::pin(erasing).await?;
                self.prepared.loss = Some(loss);
                Command::Erase(Box::new(erasure))
            }
        });
        Ok(commands)
    }

    /// An erasure deletes waiting uploads too, and may have come since these were taken in.
    async fn still_waiting(&self) -> Result<()> {
        if self.intake.uploads.is_empty() || self.view.erasures.is_empty() {
            return Ok(());
        }
        let waiting = self.view.engine.store.uploads(&self.view.tenant, self.view.id).await?;
        match self.intake.uploads.iter().all(|it| waiting.contains_key(&it.label)) {
            true => Ok(()),
            false => {
                Err(attesta_domain::Refusal::NotFound("upload waiting in this assessment").into())
            }
        }
    }

    /// The votes at the open gate of people who have been revoked since.
    async fn lapses(&self) -> Result<Vec<Command>> {
        let votes = self.view.open_gate().map_or(&[][..], |gate| gate.stage.standing_approvals());
        if votes.is_empty() {
            return Ok(Vec::new());
        }
        let directory = self.view.engine.directory(&self.view.tenant).await?;
        let is_revoked =
            |name: &&String| directory.principals.get(*name).is_some_and(|it| it.revoked);
        let revoked = votes.iter().map(|vote| &vote.by.name).filter(is_revoked);
        Ok(revoked.map(|name| Command::Lapse { approver: name.clone() }).collect())
    }

    pub(super) async fn add_documents(&mut self) -> Result<Command> {
        let uploads = self.intake.new_to(&self.view).await?;
        Ok(Command::AddDocuments(self.adopt(uploads)))
    }

    pub(super) fn adopt(&mut self, uploads: Vec<Upload>) -> Vec<Upload> {
        let labels: Vec<_> = uploads.iter().map(|upload| upload.label).collect();
        self.view.engine.store.adopt(self.commit, &self.view.tenant, self.view.id, &labels);
        uploads
    }

    /// A colleague may have admitted or deferred a document since the sender looked.
    fn as_seen(&self, named: &[DocumentId], seen: Option<Standing>) -> Result<Vec<DocumentId>> {
        let documents = named.iter().filter_map(|id| self.view.document(*id));
        let moved = documents.filter(|it| seen.is_some_and(|seen| it.standing != seen));
        let moved: Vec<_> = moved.map(|it| it.id.to_string()).collect();
        match moved.is_empty() {
            true => Ok(named.to_vec()),
            false => Err(Refusal::RowChanged(moved.join(", ")).into()),
        }
    }

    pub(super) fn select(
        &mut self,
        catalog: &Catalog,
        names: &[String],
        soc2: Option<&Soc2>,
    ) -> Result<Command> {
        if !(1..=MAX_FRAMEWORKS).contains(&names.len()) {
            return Err(Error::invalid(format!("choose from 1 to {MAX_FRAMEWORKS} frameworks")));
        }
        let aliases = self.view.engine.aliases()?;
        let mut chosen = Vec::<Framework>::new();
        for name in names {
            let framework =
                catalog.framework(&text("a framework", name, MAX_NAME_CHARS)?, &aliases);
            let framework =
                framework.map_err(|error| Error::refused("UNKNOWN_FRAMEWORK", error))?;
            if chosen.iter().all(|earlier| earlier.id != framework.id) {
                chosen.push(framework);
            }
        }
        if let Some(soc2) = soc2 {
            engage_soc2(&mut chosen, soc2).map_err(|error| Error::invalid(error.to_string()))?;
        }
        // The order of a choice means nothing, so the same set keeps the order that it has.
        let place = |it: &Framework| self.view.frameworks().iter().position(|had| had.id == it.id);
        if chosen.len() == self.view.frameworks().len()
            && chosen.iter().all(|it| place(it).is_some())
        {
            chosen.sort_by_key(place);
        }
        // The catalog's own data needs no secret salt, and so the same choice has the same hash.
        let body = attesta_domain::canonical_json(&chosen);
        let resolved = self.keep(Content::whole(ContentKind::Frameworks, Default::default(), body));
        let frameworks = chosen.iter().map(Framework::reference).collect();
        Ok(Command::SelectFrameworks(Selection { frameworks, resolved }))
    }

    /// A prefix that fits no version gives a hash that the rules refuse as not current.
    pub(super) fn draft_hash(&self, prefix: &str) -> Result<Hash> {
        let prefix = prefix.trim().to_ascii_lowercase();
        if prefix.len() < SHORTEST_HASH_PREFIX {
            return Err(Error::invalid(
                "`draft` is the hash of the draft that you saw, or at least its first 4 digits",
            ));
        }
        let versions = self.view.stages.values().flat_map(|stage| &stage.versions);
        let mut fitting =
            versions.map(|it| it.id.draft).filter(|it| it.to_string().starts_with(&prefix));
        match (fitting.next(), fitting.next()) {
            (_, Some(_)) => {
                Err(Error::invalid("several drafts start like that; give more of the hash"))
            }
            (hash, None) => Ok(hash.unwrap_or_default()),
        }
    }

    fn reason(&mut self, reason: &str) -> Result<Hash> {
        let reason = text("`reason`", reason, MAX_TEXT_CHARS)?;
        Ok(self.keep(Content::whole(ContentKind::Reason, rand::random(), reason.into_bytes())))
    }

    pub(super) fn keep(&mut self, content: Content) -> Hash {
        let hash = content.hash;
        self.commit.content(&self.view.tenant, self.view.id, content);
        hash
    }
}

/// A person's words as they are kept: not blank, not endless, and with secrets masked.
pub(super) fn text(what: &str, words: &str, max_chars: usize) -> Result<String> {
    match words.trim() {
        "" => Err(Error::invalid(format!("{what} is empty; say a few words"))),
        long if long.chars().count() > max_chars => {
            Err(Error::invalid(format!("{what} is over {max_chars} characters; shorten it")))
        }
        words => Ok(redact(words).into_owned()),
    }
}
