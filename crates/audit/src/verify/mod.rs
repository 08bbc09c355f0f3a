//! Verification. Events are read once, in order, and none is kept once its command is checked.

mod chain;
mod content;
mod figures;
mod principals;
mod quotes;
mod report;
mod rules;
mod runs;
mod seals;

use attesta_domain::{
    AssessmentId, Tenant, artifact::Draft, assessment::Assessment, chain::stream_id,
    directory::Directory, run::AgentRun, seal::Seal, views::Head,
};
use cqrs_es::Aggregate;

pub(crate) use self::chain::StreamHead;
use self::{
    chain::Chains,
    content::{Commitments, Contents},
    figures::Drafts,
    principals::Principals,
    rules::Rules,
    runs::Runs,
    seals::Seals,
};
pub use self::{
    content::reason_in,
    report::{CheckedApproval, Verification},
};
use crate::{Entry, Error, Place, Result, Source, Trust};

/// Checks the history in `source`. A fault is a result; an error means that nothing is known.
pub fn verify(source: &mut impl Source, trust: &Trust) -> Result<Verification> {
    let subject = source.subject();
    Verification::of(subject, check(source, trust), trust)
}

/// A history that has passed.
pub(crate) struct Checked {
    pub state: Assessment,
    pub head: Head,
    pub streams: Vec<StreamHead>,
    pub seals: Vec<Seal>,
    pub contents: Contents,
    /// The key that sealed the bundle.
    pub bundled_by: Option<String>,
    approvals: Vec<CheckedApproval>,
    payloads: u64,
}

struct Checker<'a> {
    tenant: Tenant,
    stream: String,
    chains: Chains,
    principals: Principals,
    runs: Runs,
    rules: Rules,
    seals: Seals<'a>,
    commitments: Commitments,
}

pub(crate) fn check(source: &mut impl Source, trust: &Trust) -> Result<Checked> {
    let (tenant, id) = source.subject();
    let mut checker = Checker::new(tenant, id, source.seals()?, trust);
    source.events(&mut |entry| checker.take(entry))?;
    checker.finish(source)
}

impl Checked {
    /// The current draft of each artifact, put together when it is asked for.
    pub fn drafts(&self) -> impl Iterator<Item = Result<Draft>> {
        self.state.stages().filter_map(|(_, stage)| {
            Some(stage.draft(stage.current()?, &self.contents.current).map_err(Error::fault))
        })
    }
}

impl<'a> Checker<'a> {
    fn new(tenant: Tenant, id: AssessmentId, seals: Vec<Seal>, trust: &'a Trust) -> Self {
        let stream = stream_id(&tenant, id);
        Self {
            seals: Seals::new(stream.clone(), seals, trust),
            rules: Rules::default(),
            chains: Chains::default(),
            principals: Principals::default(),
            runs: Runs::default(),
            commitments: Commitments::default(),
            tenant,
            stream,
        }
    }

    fn take(&mut self, Entry { mut record, payload }: Entry) -> Result<()> {
        let is_assessment = record.aggregate_type == Assessment::TYPE;
        // The command before this one is checked first, so that the first fault is the one named.
        if self.rules.is_whole_before(&record) {
            self.check_command()?;
        }
        self.chains.extend(&mut record)?;
        let own = record.aggregate_id.strip_prefix(self.tenant.as_str());
        match (record.aggregate_type.as_str(), own.and_then(|id| id.strip_prefix('/'))) {
            _ if is_assessment && record.aggregate_id == self.stream => self.rules.take(record),
            (AgentRun::TYPE, Some(_)) => self.runs.take(&record, payload, &mut self.commitments),
            (Directory::TYPE, Some(Directory::ID)) => self.principals.take(&record),
            _ => Err(Place::of(&record).fault("it is no part of this assessment's history")),
        }
    }

    fn check_command(&mut self) -> Result<()> {
        let Self { rules, runs, seals, principals, commitments, .. } = self;
        rules.check_command(runs, seals, principals, commitments)
    }

    fn finish(mut self, source: &mut impl Source) -> Result<Checked> {
        self.check_command()?;
        let Rules { state, head, decisions, .. } = self.rules;
        if stream_id(&state.charter.tenant_id, state.charter.assessment_id) != self.stream {
            let first = Place::new(Assessment::TYPE, &self.stream, 1);
            return Err(first.fault("this assessment's first event is missing"));
        }
        let seals = self.seals.finish(head)?;
        let payloads = self.runs.finish(&state, &self.commitments)?;
        let contents = self.commitments.check(source, &state)?;
        let mut approvals = Vec::new();
        for decision in &decisions {
            let proof = self.principals.check_signature(decision, &state, source)?;
            approvals.extend(
                Drafts { state: &state, current: &contents.current, source }
                    .check_approval(decision, proof)?,
            );
        }
        let mut drafts = Drafts { state: &state, current: &contents.current, source };
        drafts.check_current().map_err(|error| match error {
            Error::Fault(fault) if fault.event.is_none() => {
                Place::new(Assessment::TYPE, &self.stream, head.sequence).fault(fault.problem)
            }
            other => other,
        })?;
        let (streams, bundled_by) = (self.chains.streams, None);
        Ok(Checked { state, head, streams, seals, bundled_by, approvals, contents, payloads })
    }
}
