//! How long each tenant keeps prompts and tool payloads.

use std::collections::BTreeMap;

use attesta_domain::Tenant;
use serde::Deserialize;

use crate::{Error, Result};

/// A tenant that is not listed keeps everything.
#[derive(Debug, Default, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Retention {
    #[serde(default)]
    pub tenants: BTreeMap<Tenant, Keeping>,
}

#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Keeping {
    pub expire_after_days: u16,
}

impl Retention {
    pub const FILE: &str = "retention.yml";

    pub fn parse(yaml: &str) -> Result<Self> {
        let read: Result<Option<Self>, _> = serde_saphyr::from_str(yaml);
        let wrong = |cause| Error::unusable(format!("{}: {cause}", Self::FILE));
        Ok(read.map_err(wrong)?.unwrap_or_default())
    }
}
