//! The firm that signs a tenant's deliverables.

use attesta_engine::{Error, Result, Session};
use attesta_reports::Firm;

/// Read for each export, so that a change needs no restart. It blocks on the files.
pub fn firm_of(session: &Session) -> Result<Firm> {
    let settings = &session.engine().settings;
    // The usual folder may have been made since the process started.
    let config = settings.config.clone().unwrap_or_else(|| settings.home.join("config"));
    Firm::load(&config, session.tenant())
        .map_err(|fault| Error::Setup(format!("cannot export until this is mended: {fault}")))
}
