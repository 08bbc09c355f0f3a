//! Why a run failed. These messages go into events, so they hold no document text and no names.

use attesta_domain::{
    artifact::ArtifactKind,
    tools::{ToolError, ToolErrorCode},
};

use crate::judge::ModelError;

#[derive(Debug, thiserror::Error)]
pub enum AgentError {
    #[error("no built-in agent has that id: name one in the workflow, or run an outside agent")]
    UnknownAgent,
    /// A tool's own reason may quote its input, so only the code is shown.
    #[error("the call to {tool} ({action}) ended with {}: see the run's tool calls", error.code)]
    Tool { tool: &'static str, action: &'static str, error: ToolError },
    #[error("{tool} ({action}) answered outside its contract: run one version on every worker")]
    Contract { tool: &'static str, action: &'static str },
    #[error("this stage needs the {0} artifact: put that stage before it in the workflow")]
    Missing(ArtifactKind),
    #[error(transparent)]
    Model(#[from] ModelError),
}

impl AgentError {
    /// Whether the same run may succeed later with nothing changed.
    pub fn is_transient(&self) -> bool {
        match self {
            Self::Tool { error, .. } => matches!(
                error.code,
                ToolErrorCode::RateLimitExceeded
                    | ToolErrorCode::ConcurrencyLimitExceeded
                    | ToolErrorCode::ToolTimeout
                    | ToolErrorCode::ToolFailed
                    | ToolErrorCode::Unavailable
            ),
            Self::Model(error) => error.is_transient(),
            Self::UnknownAgent | Self::Contract { .. } | Self::Missing(_) => false,
        }
    }
}
