//! People's own signatures, held against the keys that were theirs at the time.

use attesta_domain::{
    CommandId, Hash,
    assessment::Assessment,
    chain::Record,
    directory::{Directory, Event},
    views::{Head, Method},
};
use cqrs_es::Aggregate;
use serde::Deserialize;

use super::{chain::event_of, rules::Decision};
use crate::{Result, Source, key::is_signed, source::shelf};

#[derive(Default)]
pub(super) struct Principals(Vec<(Hash, Event)>);

/// The part of a signed command that ties it to one decision.
#[derive(Deserialize)]
struct Said {
    id: CommandId,
    r#type: String,
    draft: String,
}

impl Principals {
    pub fn take(&mut self, record: &Record) -> Result<()> {
        self.0.push((record.metadata.hash(), event_of(record)?));
        Ok(())
    }

    pub fn has(&self, head: Head) -> bool {
        let last = (head.sequence as usize).checked_sub(1);
        last.is_none_or(|last| self.0.get(last).is_some_and(|(hash, _)| *hash == head.hash))
    }

    /// Whether a signature of the person's own was checked. What they signed may have been erased.
    pub fn check_signature(
        &self,
        decision: &Decision,
        state: &Assessment,
        source: &mut impl Source,
    ) -> Result<bool> {
        let Decision { place, by, .. } = decision;
        let Some(signature) = &by.signature else {
            let unsigned = || place.fault("it claims the person's own signature, and has none");
            return (by.method != Method::Signed).then_some(false).ok_or_else(unsigned);
        };
        if !self.was_theirs(&signature.key, decision) {
            return Err(place.fault(format!("it was signed with a key that was not {}'s", by.name)));
        }
        let message = shelf(source, &[signature.message])?.take_bytes(signature.message);
        let Some(message) = message.ok().filter(|message| !message.is_empty()) else {
            return Ok(false);
        };
        if !is_signed(&signature.key, &message, &signature.signature) {
            return Err(place.fault("the person's signature does not match what was signed"));
        }
        let other = || place.fault("the person signed another command than this");
        says(&message, decision, state).then_some(true).ok_or_else(other)
    }

    /// An approval's seal fixes the moment. A rejection passes no gate, so any moment will do.
    fn was_theirs(&self, key: &str, Decision { by, approval, .. }: &Decision) -> bool {
        let mut directory = Directory::default();
        self.0.iter().zip(1..).any(|((_, event), sequence)| {
            directory.apply(event.clone());
            approval.as_ref().is_none_or(|approved| approved.principals == sequence)
                && directory.by_key(key).is_some_and(|holder| {
                    (&holder.name, holder.kind, &holder.roles) == (&by.name, by.kind, &by.roles)
                })
        })
    }
}

/// A signed message is a subject, a line feed and a body.
fn says(message: &[u8], decision: &Decision, state: &Assessment) -> bool {
    let message = String::from_utf8_lossy(message);
    let (subject, body) = message.split_once('\n').unwrap_or_default();
    let (tenant, id) = (&state.charter.tenant_id, state.charter.assessment_id);
    let addressed = subject.strip_prefix(&format!("attesta.cmd.{tenant}."));
    let verb = if decision.approval.is_some() { "approve" } else { "reject" };
    addressed.is_some_and(|to| to.parse() == Ok(id))
        && serde_json::from_str(body.trim_start_matches('\u{feff}')).is_ok_and(|said: Said| {
            let prefix = said.draft.trim().to_ascii_lowercase();
            (said.id, &*said.r#type) == (decision.command_id, verb)
                && !prefix.is_empty()
                && decision.draft.to_string().starts_with(&prefix)
        })
}
