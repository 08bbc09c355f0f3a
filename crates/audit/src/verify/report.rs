//! What a verification found, what it proved, and what it could not.

use std::collections::BTreeSet;

use attesta_domain::{
    AssessmentId, DocumentId, Hash, Tenant,
    artifact::ArtifactKind,
    views::{Head, Method},
};
use chrono::{DateTime, Utc};
use schemars::JsonSchema;
use serde::Serialize;

use super::Checked;
use crate::{Error, Fault, Result, Trust};

/// After a fault, only the ids and the fault are filled in.
#[derive(Clone, Debug, Default, PartialEq, Serialize, JsonSchema)]
pub struct Verification {
    pub intact: bool,
    pub tenant_id: Tenant,
    pub assessment_id: AssessmentId,
    pub fault: Option<Fault>,
    pub head: Head,
    /// Of the assessment, its runs and the tenant's principals.
    pub events: u64,
    pub runs: u64,
    pub seals: u64,
    pub contents: u64,
    /// Tool calls whose stored input and output were checked. A bundle holds none.
    pub payloads: u64,
    /// Different quotes that were found in their files, which were read again.
    pub quotes: u64,
    /// The keys that made the seals.
    pub keys: BTreeSet<String>,
    pub approvals: Vec<CheckedApproval>,
    pub erased: Vec<DocumentId>,
    /// In sentences, what an intact history still leaves open.
    pub not_proved: Vec<String>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, JsonSchema)]
pub struct CheckedApproval {
    pub sequence: u64,
    pub gate: ArtifactKind,
    pub version: u32,
    pub draft: Hash,
    pub by: String,
    pub at: DateTime<Utc>,
    pub method: Method,
    /// The person's own signature names this draft, and the key was theirs then.
    pub signature_checked: bool,
    /// False once it has been superseded.
    pub stands: bool,
}

impl Verification {
    pub(crate) fn of(
        (tenant_id, assessment_id): (Tenant, AssessmentId),
        checked: Result<Checked>,
        trust: &Trust,
    ) -> Result<Self> {
        let named = Self { tenant_id, assessment_id, ..Self::default() };
        let checked = match checked {
            Err(Error::Fault(fault)) => return Ok(Self { fault: Some(fault), ..named }),
            other => other?,
        };
        let keys = checked.seals.iter().map(|seal| &seal.key).chain(&checked.bundled_by);
        Ok(Self {
            intact: true,
            head: checked.head,
            events: checked.streams.iter().map(|stream| stream.sequence).sum(),
            runs: checked.state.runs().count() as u64,
            seals: checked.seals.len() as u64,
            contents: checked.contents.count,
            payloads: checked.payloads,
            quotes: checked.contents.proof.quotes,
            keys: keys.cloned().collect(),
            erased: checked.state.erasures.iter().flat_map(|it| it.documents.clone()).collect(),
            not_proved: not_proved(&checked, trust),
            approvals: checked.approvals,
            ..named
        })
    }
}

fn not_proved(checked: &Checked, trust: &Trust) -> Vec<String> {
    let (mut open, last) = (Vec::new(), checked.head.sequence);
    if trust.keys.is_empty() {
        open.push(
            "Origin. No trusted key was given, so anybody could have written and sealed this history."
                .into(),
        );
    }
    match &trust.receipt {
        None => open.push(
            "That this is the latest history. No receipt was given, so its end could have been cut off."
                .into(),
        ),
        Some(receipt) if receipt.head.sequence < last => open.push(format!(
            "That this is the latest history. The receipt covers events up to {}, of {last}.",
            receipt.head.sequence
        )),
        Some(_) => {}
    }
    let sealed = checked.seals.last().map_or(0, |seal| seal.head.sequence);
    if sealed < last {
        open.push(format!(
            "That events {} to {last} were not changed in the database. No approval, erasure, \
             export or close has sealed them yet.",
            sealed + 1
        ));
    }
    let unchecked = |it: &&CheckedApproval| it.method == Method::Signed && !it.signature_checked;
    open.extend(checked.approvals.iter().filter(unchecked).map(|it| {
        format!(
            "The signature of {} on {} v{}. What they signed was erased.",
            it.by, it.gate, it.version
        )
    }));
    open.extend(checked.contents.proof.not_proved());
    open
}
