//! Why the policy refuses.

use std::net::IpAddr;

use attesta_domain::tools::ToolErrorCode;

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Denial {
    #[error("Only a person can approve, and no policy can grant that to an agent")]
    AgentsNeverApprove,
    #[error("Unknown tool '{0}'")]
    UnknownTool(String),
    #[error("Unknown action '{action}' for tool '{tool}'")]
    UnknownAction { tool: String, action: String },
    #[error("Missing entitlements: ['{}']", .0.join("', '"))]
    MissingEntitlements(Vec<String>),
    #[error("Tool '{tool}' is not rolled out to agent '{agent}' (role '{role}')")]
    NotRolledOut { tool: String, agent: String, role: String },
    #[error("Not a valid URL: {0}")]
    InvalidUrl(url::ParseError),
    #[error("Scheme '{0}' is not allowed; use http or https")]
    SchemeNotAllowed(String),
    #[error("Host '{host}' not in allowlist for tool '{tool}'")]
    HostNotAllowed { host: String, tool: String },
    #[error("Host '{host}' is not public, so not in allowlist for tool '{tool}'")]
    HostNotPublic { host: String, tool: String },
    #[error("Host '{host}' resolves to {address}, which is not in allowlist for tool '{tool}'")]
    AddressNotAllowed { host: String, address: IpAddr, tool: String },
}

impl Denial {
    pub fn code(&self) -> ToolErrorCode {
        match self {
            Self::AgentsNeverApprove => ToolErrorCode::ApprovalRequired,
            Self::UnknownTool(_)
            | Self::UnknownAction { .. }
            | Self::MissingEntitlements(_)
            | Self::NotRolledOut { .. } => ToolErrorCode::ToolNotAllowed,
            Self::InvalidUrl(_)
            | Self::SchemeNotAllowed(_)
            | Self::HostNotAllowed { .. }
            | Self::HostNotPublic { .. }
            | Self::AddressNotAllowed { .. } => ToolErrorCode::UrlNotAllowed,
        }
    }
}
