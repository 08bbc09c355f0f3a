use attesta_domain::{Refusal, content::BadContent, effect::Effect, wire::Outcome};
use attesta_governance::PolicyError;
use attesta_store::StoreError;

#[derive(Clone, Debug, thiserror::Error)]
pub enum Error {
    /// The request was understood, and changed nothing.
    #[error("{message}")]
    Refused { code: String, message: String, effect: Box<Effect> },
    #[error(transparent)]
    Store(#[from] StoreError),
    #[error("NATS is unavailable: {0}")]
    Bus(String),
    /// The operator's files or settings are wrong.
    #[error("{0}")]
    Setup(String),
    /// This process lacks the deployment's sealing key. Another may have it, and so may this soon.
    #[error("{0}")]
    Key(String),
}

pub type Result<T, E = Error> = std::result::Result<T, E>;

impl Error {
    pub fn refused(code: &str, message: impl ToString) -> Self {
        Self::Refused { code: code.into(), message: message.to_string(), effect: Box::default() }
    }

    pub fn invalid(message: impl ToString) -> Self {
        Refusal::InvalidCommand(message.to_string()).into()
    }

    pub fn code(&self) -> &str {
        match self {
            Self::Refused { code, .. } => code,
            _ if self.is_transient() => "UNAVAILABLE",
            _ => "INTERNAL",
        }
    }

    /// Whether the same request may work later with nothing changed.
    pub fn is_transient(&self) -> bool {
        matches!(
            self,
            Self::Store(StoreError::Unavailable(_) | StoreError::Conflict | StoreError::Unfounded)
                | Self::Bus(_)
                | Self::Key(_)
        )
    }
}

impl From<Refusal> for Error {
    fn from(refusal: Refusal) -> Self {
        Self::refused(refusal.code(), &refusal)
    }
}

impl From<PolicyError> for Error {
    fn from(error: PolicyError) -> Self {
        Self::Setup(error.to_string())
    }
}

impl From<BadContent> for Error {
    fn from(bad: BadContent) -> Self {
        Self::Store(bad.into())
    }
}

impl From<Outcome> for Error {
    fn from(refused: Outcome) -> Self {
        let (message, effect) = (refused.message.unwrap_or_default(), refused.effect.into());
        Self::Refused { code: refused.code, message, effect }
    }
}
