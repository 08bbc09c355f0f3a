//! An agent for measuring a deployment: it makes governed calls, one after another, and drafts
//! nothing of use. No shipped contract names it, so it runs only where an operator adds one.

use attesta_domain::{artifact::Documents, tools::WriteValidation};

use crate::{AgentError, Outcome, session::Session};

const STEPS: usize = 100;
/// With the context, this makes an input of about 400 bytes.
const DETAIL_BYTES: usize = 128;

pub async fn draft(mut session: Session<'_>) -> Result<Outcome, AgentError> {
    for step in 1..=STEPS {
        let (check, detail) = ("probe".into(), format!("{step:.>DETAIL_BYTES$}"));
        session.call(WriteValidation { check, passed: true, detail }).await?;
    }
    session.limit("This run only measures the deployment.");
    session.stage(Documents::default(), 0.0, "nil, as nothing was read").await
}
