//! What stops a whole run, and what only leaves one row for a person.

use super::{LedgerError, dialect::Parameter};

/// A provider's own message may echo the prompt or the key, so none of these repeats it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum ModelError {
    #[error("the network policy does not allow the model's address: check ATTESTA_MODEL_URL")]
    NotAllowed,
    #[error(
        "the model's server cannot be reached: check it, ATTESTA_MODEL_URL and any \
         ATTESTA_MODEL_PROXY, then retry"
    )]
    Unreachable,
    #[error("the model's server stayed busy or failing (HTTP {0}): retry later")]
    Busy(u16),
    #[error("the model's provider refused the credentials (HTTP {0}): check ATTESTA_MODEL_API_KEY")]
    Unauthorized(u16),
    #[error(
        "the account with the model's provider is out of credit or at its spend limit: \
         top it up or raise the limit, then retry"
    )]
    OutOfCredit,
    #[error(
        "the model's server refused the request (HTTP {0}): check ATTESTA_MODEL and \
         ATTESTA_MODEL_URL"
    )]
    Rejected(u16),
    #[error("the model's server refused the parameter `{}`: {}", .0.name, .0.way_on())]
    RefusedParameter(Parameter),
    #[error("the proxy refused its credentials (HTTP 407): check ATTESTA_MODEL_PROXY")]
    ProxyRefused,
    #[error(
        "the model's server did not answer with a completion: check ATTESTA_MODEL_URL and \
         ATTESTA_MODEL_PROVIDER"
    )]
    NotACompletion,
    #[error(transparent)]
    Ledger(#[from] LedgerError),
}

impl ModelError {
    pub fn is_transient(&self) -> bool {
        matches!(self, Self::Unreachable | Self::Busy(_) | Self::Ledger(_))
    }
}

/// Why no proposal stands for a row. Each reads on from "because".
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, thiserror::Error)]
pub enum Unanswered {
    #[error("what was found is in a document that seems to instruct a model, and was kept from it")]
    Instruction,
    #[error("the assessment's token budget is spent")]
    OverBudget,
    #[error("the question does not fit the model's context window")]
    TooLong,
    #[error("the model refused to answer")]
    Refused,
    #[error("the model's answer was cut off, as it is when the context window is too small")]
    Truncated,
    #[error("the model's answer did not follow the schema")]
    Malformed,
    #[error("the model answered about another control")]
    OtherControl,
    #[error("the model could not tell from the passages")]
    Undecided,
    #[error("the model quoted nothing to support its answer")]
    Uncited,
    #[error("the model's status does not follow from the passages that it chose")]
    Unfounded,
    #[error("the model cited a passage that it was not shown")]
    Unverified,
}
