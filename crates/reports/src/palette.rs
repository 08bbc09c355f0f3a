//! One set of colours for pages, documents and workbooks.

use attesta_domain::artifact::{Documented, Grade, ItemStatus, Severity, Status};

pub(crate) const NAVY: u32 = 0x16324f;
pub(crate) const MUTED: u32 = 0x55616e;
pub(crate) const TRACK: u32 = 0xeef1f4;

/// What a colour means. Words always stand beside it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::Display, strum::VariantArray)]
#[strum(serialize_all = "snake_case")]
pub(crate) enum Tone {
    Good,
    Delegated,
    Caution,
    Bad,
    Pending,
    Neutral,
}

impl Tone {
    /// For a bar.
    pub fn fill(self) -> u32 {
        match self {
            Self::Good => 0x23805a,
            Self::Delegated => 0x5bb8b2,
            Self::Caution => 0xe3a21a,
            Self::Bad => 0xc23b32,
            Self::Pending => 0x7f9fdb,
            Self::Neutral => 0xb4bcc6,
        }
    }

    /// For text, on white or on the tint.
    pub fn ink(self) -> u32 {
        match self {
            Self::Good => 0x14603f,
            Self::Delegated => 0x0f5f5b,
            Self::Caution => 0x7a4f00,
            Self::Bad => 0x9c231b,
            Self::Pending => 0x27498f,
            Self::Neutral => 0x46515d,
        }
    }

    pub fn tint(self) -> u32 {
        match self {
            Self::Good => 0xe0f2e9,
            Self::Delegated => 0xdcf2f0,
            Self::Caution => 0xfcf0d2,
            Self::Bad => 0xfbe4e1,
            Self::Pending => 0xe4ecfb,
            Self::Neutral => 0xebeef1,
        }
    }
}

impl From<Status> for Tone {
    fn from(status: Status) -> Self {
        match status {
            Status::Met => Self::Good,
            Status::Inherited => Self::Delegated,
            Status::PartiallyMet => Self::Caution,
            Status::NotMet => Self::Bad,
            Status::RequiresValidation => Self::Pending,
            Status::NotEvidenced | Status::NotApplicable => Self::Neutral,
        }
    }
}

impl From<Severity> for Tone {
    fn from(severity: Severity) -> Self {
        match severity {
            Severity::High => Self::Bad,
            Severity::Moderate => Self::Caution,
            Severity::Low => Self::Pending,
        }
    }
}

impl From<ItemStatus> for Tone {
    fn from(status: ItemStatus) -> Self {
        match status {
            ItemStatus::Open | ItemStatus::Dropped => Self::Neutral,
            ItemStatus::InProgress => Self::Pending,
            ItemStatus::Closed => Self::Good,
            ItemStatus::RiskAccepted => Self::Delegated,
        }
    }
}

impl From<Grade> for Tone {
    fn from(grade: Grade) -> Self {
        grade.severity().into()
    }
}

impl From<Documented> for Tone {
    fn from(documented: Documented) -> Self {
        match documented {
            Documented::Found => Self::Good,
            Documented::Stub => Self::Caution,
            Documented::NotFound => Self::Bad,
        }
    }
}
