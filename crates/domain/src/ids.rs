//! Identifiers. None of them holds anything that may have to be erased.

use std::{borrow::Cow, fmt, str::FromStr, sync::Arc};

use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde::{Deserialize, Serialize};
use uuid::Uuid;

#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub struct InvalidId(pub(crate) &'static str);

macro_rules! uuid_id {
    ($($(#[$doc:meta])* $name:ident,)*) => {$(
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
        #[derive(Serialize, Deserialize, JsonSchema)]
        #[serde(transparent)]
        pub struct $name(pub Uuid);

        impl fmt::Display for $name {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                self.0.fmt(f)
            }
        }

        impl FromStr for $name {
            type Err = uuid::Error;

            fn from_str(text: &str) -> Result<Self, uuid::Error> {
                text.parse().map(Self)
            }
        }
    )*};
}

uuid_id! {
    AssessmentId,
    OrganizationId,
    RunId,
    ToolCallId,
    CommandId,
    /// One process that works on runs.
    WorkerId,
}

/// Serializes a type through its `Display` and `FromStr`, as a string that matches `$pattern`.
macro_rules! spelled {
    ($name:ident, $pattern:literal) => {
        impl Serialize for $name {
            fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                serializer.collect_str(self)
            }
        }

        impl<'de> Deserialize<'de> for $name {
            fn deserialize<D: serde::Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
                String::deserialize(from)?.parse().map_err(serde::de::Error::custom)
            }
        }

        impl JsonSchema for $name {
            fn schema_name() -> Cow<'static, str> {
                stringify!($name).into()
            }

            fn json_schema(_: &mut SchemaGenerator) -> Schema {
                json_schema!({ "type": "string", "pattern": $pattern })
            }
        }
    };
}

impl OrganizationId {
    /// The same name, however it is cased or spaced, is the same organization within a tenant.
    pub fn of(tenant: &Tenant, name: &str) -> Self {
        let name = name.split_whitespace().collect::<Vec<_>>().join(" ").to_lowercase();
        Self(Uuid::new_v5(&Uuid::NAMESPACE_OID, format!("{tenant}/{name}").as_bytes()))
    }
}

impl RunId {
    /// Derived, so that deciding needs no randomness.
    pub fn nth(assessment: AssessmentId, ordinal: u32) -> Self {
        Self(Uuid::new_v5(&assessment.0, format!("run/{ordinal}").as_bytes()))
    }
}

/// A customer of one deployment. The name is a NATS subject token, hence its narrow alphabet.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Tenant(Arc<str>);
spelled!(Tenant, "^[a-z0-9_-]{1,63}$");

impl Tenant {
    pub fn as_str(&self) -> &str {
        &self.0
    }
}

impl Default for Tenant {
    fn default() -> Self {
        Self("default".into())
    }
}

impl FromStr for Tenant {
    type Err = InvalidId;

    fn from_str(text: &str) -> Result<Self, InvalidId> {
        let allowed = |byte| matches!(byte, b'a'..=b'z' | b'0'..=b'9' | b'_' | b'-');
        ((1..=63).contains(&text.len()) && text.bytes().all(allowed))
            .then(|| Self(text.into()))
            .ok_or(InvalidId("a tenant's name is 1 to 63 lower-case letters, digits, `_` or `-`"))
    }
}

impl fmt::Display for Tenant {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

/// A document's number within its assessment, written `d17`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct DocumentId(pub u32);
spelled!(DocumentId, "^d[0-9]{1,9}$");

impl FromStr for DocumentId {
    type Err = InvalidId;

    fn from_str(text: &str) -> Result<Self, InvalidId> {
        let number = text.strip_prefix('d').and_then(|digits| digits.parse().ok());
        number.map(Self).ok_or(InvalidId("a document's id is `d` and a number, such as d17"))
    }
}

impl fmt::Display for DocumentId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "d{}", self.0)
    }
}

/// A W3C trace id, which follows a command through its runs to their tool calls.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct TraceId(pub [u8; 16]);
spelled!(TraceId, "^[0-9a-f]{32}$");

impl TraceId {
    pub fn from_traceparent(header: &str) -> Option<Self> {
        header.split('-').nth(1)?.parse().ok().filter(|id| *id != Self::default())
    }
}

impl FromStr for TraceId {
    type Err = InvalidId;

    fn from_str(text: &str) -> Result<Self, InvalidId> {
        let bytes = const_hex::decode_to_array(text);
        bytes.map(Self).map_err(|_| InvalidId("a trace id is 32 hex digits"))
    }
}

impl fmt::Display for TraceId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(const_hex::Buffer::<16>::new().format(&self.0))
    }
}

/// Something that a run read, and so may name as a source of its output.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Source {
    Assessment,
    Catalog,
    Artifact(crate::artifact::ArtifactKind),
    Framework(String),
    Document(DocumentId),
    /// An operator's own tool, by name.
    Tool(String),
}
spelled!(Source, "^(assessment|catalog|(artifact|framework|document|tool):.+)$");

impl FromStr for Source {
    type Err = InvalidId;

    fn from_str(text: &str) -> Result<Self, InvalidId> {
        let source = match text.split_once(':') {
            None if text == "assessment" => Some(Self::Assessment),
            None if text == "catalog" => Some(Self::Catalog),
            Some(("artifact", kind)) => kind.parse().ok().map(Self::Artifact),
            Some(("framework", id)) => Some(Self::Framework(id.into())),
            Some(("document", id)) => id.parse().ok().map(Self::Document),
            Some(("tool", name)) => Some(Self::Tool(name.into())),
            _ => None,
        };
        source.ok_or(InvalidId("a source is one that a tool call listed, such as `document:d17`"))
    }
}

impl fmt::Display for Source {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Assessment => f.write_str("assessment"),
            Self::Catalog => f.write_str("catalog"),
            Self::Artifact(kind) => write!(f, "artifact:{kind}"),
            Self::Framework(id) => write!(f, "framework:{id}"),
            Self::Document(id) => write!(f, "document:{id}"),
            Self::Tool(name) => write!(f, "tool:{name}"),
        }
    }
}

/// Orders ids as people do: `A.5.2` before `A.5.10`.
pub fn natural_order(left: &str, right: &str) -> std::cmp::Ordering {
    natord::compare(left, right)
}
