//! Attesta's nine agents and their model clients.
//!
//! An agent sees only a [`Toolbox`]. With no [`Judge`] the agents rank and quote, and people judge.

mod control_id;
mod coverage;
mod documents;
mod error;
mod evidence;
mod feedback;
mod gaps;
mod guides;
mod judge;
mod mappings;
mod maturity;
mod poam;
mod probe;
mod prose;
mod report;
mod session;
mod soa;
#[cfg(test)]
mod tests;

use attesta_domain::{artifact::Notes, tools::Toolbox};

use self::session::Session;
pub use self::{
    error::AgentError,
    gaps::PASSAGES_SHOWN,
    judge::{
        ApiKey, BaseUrl, Exchange, Judge, Ledger, LedgerError, ModelError, ModelSettings, Provider,
        Reply, SettingsError, Transport, TransportError,
    },
};

/// What a run says of itself, once it has staged its draft.
#[derive(Clone, Debug, PartialEq)]
pub struct Outcome {
    pub notes: Notes,
    /// `none`, or whatever ranked the passages and judged them.
    pub model: String,
    /// What this run paid for. An answer from the ledger costs nothing.
    pub input_tokens: u64,
    pub output_tokens: u64,
}

/// Runs one built-in agent until it has staged its draft.
pub async fn run(
    agent_id: &str,
    toolbox: &dyn Toolbox,
    judge: Option<&Judge>,
) -> Result<Outcome, AgentError> {
    let session = Session::open(toolbox).await?;
    match agent_id {
        "knowledge_steward" => documents::draft(session).await,
        "scf_control_analyst" => coverage::draft(session).await,
        "framework_mapper" => mappings::draft(session).await,
        "scope_soa_architect" => soa::draft(session).await,
        "evidence_analyst" => evidence::draft(session).await,
        "gap_analyst" => gaps::draft(session, judge).await,
        "maturity_assessor" => maturity::draft(session, judge).await,
        "poam_planner" => poam::draft(session, judge).await,
        "report_writer" => report::draft(session).await,
        "load_probe" => probe::draft(session).await,
        _ => Err(AgentError::UnknownAgent),
    }
}
