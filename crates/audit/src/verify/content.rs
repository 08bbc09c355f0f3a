//! Everything that an event commits to is there and unchanged, or an erasure says that it went.

use std::collections::{HashMap, HashSet};

use attesta_domain::{
    DocumentId, Hash, RunId,
    assessment::{Assessment, Calls, Event, Upload},
    chain::Record,
    content::{Content, ContentKind, Shelf},
};

use super::quotes::{Arrivals, Proof, Quotes};
use crate::{
    Place, Result, Source,
    source::{LOT_BYTES, each_content},
};

/// About the most that a label takes.
const LABEL_BYTES: u64 = 4096;

type Wanted = (Hash, ContentKind, Place);

/// Content that has passed.
#[derive(Default)]
pub(crate) struct Contents {
    pub count: u64,
    /// What a bundle holds, each with its size: all but the documents that nothing cites.
    pub bundled: Vec<(Hash, u64)>,
    /// That of the current drafts, kept so that it need not be read and hashed again.
    pub current: Shelf,
    pub proof: Proof,
}

#[derive(Default)]
pub(super) struct Commitments {
    /// In the order of the events.
    wanted: Vec<Wanted>,
    gone: HashMap<Hash, Hash>,
    payloads_removed: HashMap<RunId, u64>,
    arrivals: Arrivals,
}

pub(super) fn upload_in(event: &Event) -> Option<Upload> {
    match event {
        Event::DocumentAdded { upload, .. } | Event::DocumentAttached { upload, .. } => {
            Some(*upload)
        }
        _ => None,
    }
}

/// The commitment to the reason that a person gave with this event.
pub fn reason_in(event: &Event) -> Option<Hash> {
    match event {
        Event::DocumentsAdmitted { reason, .. }
        | Event::DocumentsDeferred { reason, .. }
        | Event::DraftRejected { reason, .. }
        | Event::AssessmentCancelled { reason, .. } => Some(*reason),
        Event::ApprovalGiven(approval) => Some(approval.reason),
        Event::DocumentErased(erasure) => Some(erasure.reason),
        _ => None,
    }
}

impl Commitments {
    pub fn note(&mut self, by: &Record, wanted: impl IntoIterator<Item = (Hash, ContentKind)>) {
        self.wanted.extend(wanted.into_iter().map(|(hash, kind)| (hash, kind, Place::of(by))));
    }

    /// A draft's proposal and notes were noted with the run that brought them.
    pub fn note_event(&mut self, record: &Record, event: &Event) {
        use ContentKind::*;
        self.arrivals.note(record, event);
        let signed = |by: &attesta_domain::actor::Actor| {
            by.signature.as_ref().map(|signature| (signature.message, Signed))
        };
        let other = match event {
            Event::AssessmentCreated(charter) => Some((charter.scope, Scope)),
            Event::FrameworksSelected(selection) => Some((selection.resolved, Frameworks)),
            Event::DraftRevised { revision, .. } | Event::ProgressRecorded { revision, .. } => {
                Some((*revision, Revision))
            }
            Event::DraftRejected { by, .. } => signed(by),
            Event::ApprovalGiven(approval) => signed(&approval.by),
            Event::DocumentErased(erasure) => {
                self.gone.extend(&erasure.content);
                self.remove_payloads(&erasure.payloads);
                None
            }
            Event::PayloadsExpired(expiry) => {
                self.remove_payloads(&expiry.payloads);
                None
            }
            _ => None,
        };
        let files =
            upload_in(event).into_iter().flat_map(|it| [(it.label, Label), (it.file, File)]);
        self.note(record, files.chain(other).chain(reason_in(event).map(|hash| (hash, Reason))));
    }

    fn remove_payloads(&mut self, calls: &[Calls]) {
        for Calls { run, through } in calls {
            let known = self.payloads_removed.entry(*run).or_default();
            *known = (*known).max(*through);
        }
    }

    pub fn payloads_removed_through(&self, run: RunId) -> u64 {
        self.payloads_removed.get(&run).copied().unwrap_or(0)
    }

    pub fn check(&self, source: &mut impl Source, state: &Assessment) -> Result<Contents> {
        let (mut files, mut others): (Vec<_>, Vec<_>) =
            self.wanted.iter().partition(|(_, kind, _)| *kind == ContentKind::File);
        let (mut seen, mut passed) = (HashSet::new(), Contents::default());
        let mut cited = HashSet::<DocumentId>::new();
        let current: HashSet<_> = state.dossier_parts().into_iter().collect();
        others.retain(|(hash, ..)| seen.insert(*hash));
        let sized = |(hash, kind, _): &&Wanted| match kind {
            ContentKind::Label => (*hash, LABEL_BYTES),
            _ => (*hash, LOT_BYTES),
        };
        // An erasure goes by the kind that the store has for each content. A bundle has none.
        let knows_kinds = source.has_every_file();
        let (mut quotes, mut texts) = (Quotes::new(&self.arrivals), Vec::new());
        each_content(source, &others, sized, |wanted @ (_, kind, place), content| {
            let Some(content) = self.check_one(wanted, content, knows_kinds)? else {
                return Ok(());
            };
            let named = quotes.gather(*kind, &content)?.into_iter();
            texts.extend(named.map(|it| (it.id, (it.content, ContentKind::Text, place.clone()))));
            passed.bundled.push((content.hash, content.body.len() as u64));
            cited.extend(content.cited());
            passed.current.0.extend(current.get(&content.hash).map(|hash| (*hash, content)));
            Ok(())
        })?;

        let attached = state.documents(attesta_domain::assessment::Standing::Attached);
        let quoted = texts.iter().filter(|(id, _)| cited.contains(id)).map(|(_, text)| text.0);
        let documents = cited.iter().filter_map(|id| state.document(*id)).chain(attached);
        let cited: HashSet<_> = documents.map(|it| it.upload.file).chain(quoted).collect();
        files.extend(texts.iter().map(|(_, text)| text));
        files.retain(|(hash, ..)| source.has_every_file() || cited.contains(hash));
        let of_texts = texts.iter().filter_map(|(id, it)| Some((it.0, state.document(*id)?)));
        let of_files = state.documents.iter().map(|it| (it.upload.file, it));
        let sizes: HashMap<_, _> =
            of_files.chain(of_texts).map(|(hash, it)| (hash, it.upload.size)).collect();
        let sized = |(hash, ..): &&Wanted| (*hash, sizes.get(hash).copied().unwrap_or(LOT_BYTES));
        each_content(source, &files, sized, |wanted @ (hash, ..), content| {
            let content = self.check_one(wanted, content, knows_kinds)?;
            let is_bundled = seen.insert(*hash) && cited.contains(hash);
            let size = content.filter(|_| is_bundled).map(|it| it.body.len() as u64);
            passed.bundled.extend(size.map(|size| (*hash, size)));
            Ok(())
        })?;
        Ok(Contents { count: seen.len() as u64, proof: quotes.check(source, state)?, ..passed })
    }

    /// The content, unless all of it was lawfully erased.
    fn check_one(
        &self,
        (hash, kind, place): &Wanted,
        content: Option<Content>,
        knows_kinds: bool,
    ) -> Result<Option<Content>> {
        let content = content.unwrap_or(Content::erased(*kind, *hash));
        let in_pieces = matches!(
            kind,
            ContentKind::Scope | ContentKind::Proposal | ContentKind::Notes | ContentKind::Revision
        );
        let problem = match (content.gone(), self.gone.get(hash).copied()) {
            _ if !content.is_intact() || in_pieces && content.salt.is_some() => "was changed",
            _ if knows_kinds && content.kind != *kind => "is stored as another kind",
            (gone, erased) if gone == erased => {
                return Ok(Some(content).filter(|it| !it.is_erased()));
            }
            (None, _) => "is still there, though an erasure says that it went",
            _ if content.is_erased() => "is missing, and no erasure says so",
            _ => "lacks other texts than an erasure says",
        };
        Err(place.fault(format!("its {kind} {} {problem}", hash.short())))
    }
}
