//! Refusals are worded for scripts and the command line. Here they are put as a reviewer would.

use attesta_domain::words;
use chrono::NaiveDate;

pub(super) const UNREADABLE: &str =
    "something that was entered cannot be read; check the dates, the numbers and the address";

pub(super) fn of(code: &str, message: &str) -> String {
    let known = match code {
        "STALE_DRAFT" => {
            "the draft has changed since this page was opened; look at it as it is now"
        }
        "NO_OPEN_GATE" => "no draft awaits a decision any more",
        "NO_DRAFT" => "there is no draft of this just now; try again once it has been drafted",
        "OUT_OF_ORDER" | "APPROVAL_REQUIRED" => "an earlier stage has to be finished first",
        "ALREADY_DRAFTED" => "this stage has been drafted already",
        "STAGE_FAILED" => "a stage has failed; try it again from the overview",
        "STAGE_NOT_IN_WORKFLOW" => "this assessment's workflow has no such stage",
        "EDITOR_MAY_NOT_APPROVE" => "you edited this draft, so somebody else must approve it",
        "SIGNATURE_REQUIRED" => "this gate takes only approvals signed with your own key",
        "LATE_EVIDENCE_PENDING" => "late evidence waits; admit or defer it on the overview first",
        "ROW_CHANGED" | "DOCUMENT_NOT_PENDING" | "NO_LATE_EVIDENCE" => {
            "somebody has admitted or deferred this since the page was opened; reload it to see how things stand"
        }
        "ALREADY_ERASED" => "this document has been erased already",
        "APPROVALS_AT_STAKE" => "this would void approvals, which would have to be given again",
        "COMMAND_ID_REUSED" => "another tab has sent this already",
        _ => return plain(message),
    };
    known.into()
}

/// Without advice that names a command, and with the names of fields and values as words.
pub(super) fn plain(message: &str) -> String {
    let is_advice = |clause: &str| clause.contains("`attesta ") || clause.contains("`--");
    let clauses = message.split("; ").enumerate();
    let kept: Vec<_> =
        clauses.filter(|(at, it)| *at == 0 || !is_advice(it)).map(|it| it.1).collect();
    let spoken = |(at, part): (usize, &str)| match at % 2 {
        0 => part.to_owned(),
        _ if part.bytes().all(|it| it.is_ascii_lowercase() || it == b'_') => {
            format!("“{}”", words::label(part))
        }
        _ => format!("“{part}”"),
    };
    kept.join("; ").split('`').enumerate().map(spoken).collect()
}

/// A day, or a moment's day. Any other text stays as it is.
pub(super) fn day(text: &str) -> String {
    NaiveDate::parse_and_remainder(text, "%F").map_or(text.into(), |(day, _)| words::day(day))
}

#[cfg(test)]
mod tests {
    use super::plain;

    #[test]
    fn a_message_loses_its_markup_and_its_advice_for_the_command_line() {
        assert_eq!(plain("`maturity_target` runs to 5"), "“Maturity target” runs to 5");
        assert_eq!(plain("no such run; `attesta runs ID` lists them"), "no such run");
        assert_eq!(plain("`my_file.csv` is empty; fill it"), "“my_file.csv” is empty; fill it");
    }
}
