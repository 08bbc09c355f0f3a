//! Judging a call by its name and its size, before anybody pays for parsing its input.

use attesta_domain::tools::{ToolError, ToolErrorCode};
use serde_json::json;

use super::{Gateway, blank_record, json_text, permitted, refuse, resolve};
use crate::{Host, audit::Audit, refusal::Refusal, registry::Tool};

/// What is known of a body that has not been parsed.
pub struct Unread {
    pub least_chars: u64,
    /// The limit on a body's shape that it is over, such as `more than 10 JSON values`.
    pub excess: Option<String>,
}

impl Gateway {
    /// Refuses, on the record, a call that [`Gateway::call`] would refuse whatever its input says.
    /// The record has only the input's size.
    pub async fn screen(
        &self,
        host: &dyn Host,
        (tool, action): (&str, &str),
        Unread { least_chars, excess }: Unread,
    ) -> Result<(), ToolError> {
        let policy = self.policy.current();
        let (known, chosen, tool, action) = resolve(&policy, tool, action);
        let mut audit = Audit::begin(host.caller(), tool, action, policy.limits(tool));
        // The body has more in it than the input, so one that is near the limit is measured exactly.
        let limit = audit.limits.max_chars_in;
        let too_long = || format!("more than the {limit} characters of `max_chars_in`");
        let excess = excess.or_else(|| (least_chars / 2 > limit).then(too_long));
        let refusal = match (permitted(&policy, &audit, known, chosen), excess) {
            (Err(denied), _) => denied,
            (_, Some(it)) => {
                Refusal::new(ToolErrorCode::InputTooLarge, format!("The input has {it}"))
            }
            (Ok(_), None) => {
                audit.withdraw();
                return Ok(());
            }
        };
        audit.input_chars = least_chars;
        let stored = json_text(&json!({ "omitted_chars": least_chars })).into_bytes();
        let blank =
            blank_record(&audit, &policy, known.map(Tool::risk).unwrap_or_default(), stored);
        Err(refuse(host, &mut audit, blank, refusal).await)
    }
}
