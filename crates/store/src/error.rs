use std::io::ErrorKind;

use attesta_domain::content::BadContent;
use cqrs_es::persist::PersistenceError;

#[derive(Clone, Debug, thiserror::Error)]
pub enum StoreError {
    /// Somebody else wrote the same event, or used the same command id, first.
    #[error("another writer got there first")]
    Conflict,
    /// Nothing was written, since it was decided on what the database may no longer have.
    #[error("the database has restarted, failed over or lost commits meanwhile; try again")]
    Unfounded,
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

pub(crate) const DISK_FULL: &str = "its disk is full; free some space";
pub(crate) const READ_ONLY: &str = "it is read-only";
pub(crate) const READ_ONLY_CODE: &str = "25006";

impl From<sqlx::Error> for StoreError {
    fn from(error: sqlx::Error) -> Self {
        const DEADLOCK: &str = "40P01";
        const EVENT_MISSING: &str = "AT001";
        const DISK_FULL_CODE: &str = "53100";
        const SQLITE_FULL: &str = "13";
        const SQLITE_READ_ONLY: &str = "8";
        match &error {
            sqlx::Error::Database(cause) if cause.is_unique_violation() => Self::Conflict,
            sqlx::Error::Database(cause) => match &*cause.code().unwrap_or_default() {
                DEADLOCK => Self::Conflict,
                EVENT_MISSING => Self::Unfounded,
                DISK_FULL_CODE | SQLITE_FULL => Self::Unavailable(DISK_FULL.into()),
                READ_ONLY_CODE | SQLITE_READ_ONLY => Self::Unavailable(READ_ONLY.into()),
                _ => Self::Unavailable(cause.message().into()),
            },
            sqlx::Error::ColumnDecode { .. } | sqlx::Error::Decode(_) => {
                Self::Corrupt(error.to_string())
            }
            _ => Self::Unavailable(error.to_string()),
        }
    }
}

impl From<std::io::Error> for StoreError {
    fn from(error: std::io::Error) -> Self {
        Self::Unavailable(match error.kind() {
            ErrorKind::StorageFull | ErrorKind::QuotaExceeded => DISK_FULL.into(),
            ErrorKind::ReadOnlyFilesystem => READ_ONLY.into(),
            _ => error.to_string(),
        })
    }
}

impl From<serde_json::Error> for StoreError {
    fn from(error: serde_json::Error) -> Self {
        Self::Corrupt(error.to_string())
    }
}

impl From<StoreError> for PersistenceError {
    fn from(error: StoreError) -> Self {
        match error {
            StoreError::Conflict => Self::OptimisticLockError,
            StoreError::Unavailable(_) | StoreError::Unfounded => {
                Self::ConnectionError(error.into())
            }
            _ => Self::DeserializationError(error.into()),
        }
    }
}
