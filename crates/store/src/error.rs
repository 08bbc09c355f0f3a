use attesta_domain::content::BadContent;
use cqrs_es::persist::PersistenceError;

#[derive(Clone, Debug, thiserror::Error)]
pub enum StoreError {
    /// Somebody else wrote the same event, or used the same command id, first.
    #[error("another writer got there first")]
    Conflict,
    /// It may well work later. A write that fails like this may or may not have been committed.
    #[error("the database is unavailable: {0}")]
    Unavailable(String),
    #[error(
        "the store has format {found}, and this release reads up to {known}; \
         upgrade Attesta (the store was left untouched)"
    )]
    TooNew { found: i64, known: i64 },
    #[error(transparent)]
    BadContent(#[from] BadContent),
    #[error("the store holds something unreadable: {0}")]
    Corrupt(String),
}

pub type Result<T, E = StoreError> = std::result::Result<T, E>;

impl From<sqlx::Error> for StoreError {
    fn from(error: sqlx::Error) -> Self {
        const DEADLOCK: &str = "40P01";
        /// SQLite's, and Postgres's.
        const DISK_FULL: [&str; 2] = ["13", "53100"];
        match &error {
            sqlx::Error::Database(cause)
                if cause.is_unique_violation() || cause.code().as_deref() == Some(DEADLOCK) =>
            {
                Self::Conflict
            }
            sqlx::Error::Database(cause)
                if cause.code().is_some_and(|it| DISK_FULL.contains(&&*it)) =>
            {
                Self::Unavailable("its disk is full; free some space".into())
            }
            sqlx::Error::Database(cause) => Self::Unavailable(cause.message().into()),
            sqlx::Error::ColumnDecode { .. } => Self::Corrupt(error.to_string()),
            _ => Self::Unavailable(error.to_string()),
        }
    }
}

impl From<std::io::Error> for StoreError {
    fn from(error: std::io::Error) -> Self {
        Self::Unavailable(error.to_string())
    }
}

impl From<serde_json::Error> for StoreError {
    fn from(error: serde_json::Error) -> Self {
        Self::Corrupt(error.to_string())
    }
}

impl From<PersistenceError> for StoreError {
    fn from(error: PersistenceError) -> Self {
        match error {
            PersistenceError::OptimisticLockError => Self::Conflict,
            PersistenceError::DeserializationError(cause) => Self::Corrupt(cause.to_string()),
            other => Self::Unavailable(other.to_string()),
        }
    }
}

impl From<StoreError> for PersistenceError {
    fn from(error: StoreError) -> Self {
        match error {
            StoreError::Conflict => Self::OptimisticLockError,
            StoreError::Unavailable(_) => Self::ConnectionError(error.into()),
            _ => Self::DeserializationError(error.into()),
        }
    }
}
