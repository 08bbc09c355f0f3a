//! Reads reviewers' reasons for a rejection as far as that needs no understanding: by the ids named.

use std::collections::BTreeSet;

use crate::{prose::count, session::Session};

pub const SHOWN_TO_MODEL: &str = "Each remark went with the model's questions that it concerns.";

/// A sentence that names rows, with the sentences after it that name none.
#[derive(Debug, Default, PartialEq)]
pub struct Remark {
    pub text: String,
    /// Empty when a whole reason names no row.
    pub ids: BTreeSet<String>,
}

impl Remark {
    /// The reviewer's words without the ids, which a company's documents seldom hold.
    pub fn query(&self) -> String {
        let words = self.text.split_whitespace();
        let words = words.filter(|word| !self.ids.iter().any(|id| names(word, id)));
        words.collect::<Vec<_>>().join(" ")
    }

    pub fn concerns(&self, id: &str) -> bool {
        self.ids.is_empty() || self.ids.contains(id)
    }
}

pub fn remarks<'a>(reasons: &[String], ids: impl Iterator<Item = &'a String>) -> Vec<Remark> {
    let ids: Vec<&String> = ids.collect();
    let mut remarks = Vec::new();
    for reason in reasons {
        let mut remark = Remark::default();
        for sentence in reason.split_inclusive(['\n', ';']).flat_map(|it| it.split_inclusive(". "))
        {
            let named: Vec<_> = ids.iter().filter(|id| names(sentence, id)).collect();
            if !named.is_empty() && !remark.ids.is_empty() {
                remarks.push(std::mem::take(&mut remark));
            }
            remark.text.push_str(sentence);
            remark.ids.extend(named.into_iter().map(|id| id.to_string()));
        }
        remarks.push(remark);
    }
    remarks
}

/// Whether `text` holds the whole id: `A.5.10` names neither `A.5.1` nor `5.10`.
fn names(text: &str, id: &str) -> bool {
    // "5 controls are wrong" does not name clause 5.
    if id.bytes().all(|byte| byte.is_ascii_digit()) {
        return false;
    }
    let (text, id) = (text.to_ascii_lowercase(), id.to_ascii_lowercase());
    text.match_indices(&id).any(|(at, _)| {
        let (before, after) = (&text[..at], &text[at + id.len()..]);
        let before = before.strip_suffix(['.', '-']).unwrap_or(before);
        let after = after.strip_prefix(['.', '-', '(']).unwrap_or(after);
        !before.ends_with(char::is_alphanumeric) && !after.starts_with(char::is_alphanumeric)
    })
}

/// Says what was done about a rejection. `done` is a sentence, or nothing when no row was touched.
pub fn account(session: &mut Session, done: Option<String>) {
    let reasons = session.state.feedback.len();
    if reasons > 0 {
        let done = done.unwrap_or("Nothing in this draft was changed in answer.".into());
        session.limit(format!(
            "Reviewers gave {} for rejecting earlier drafts. {done} For any other change, revise \
             the rows.",
            count(reasons, "reason"),
        ));
    }
}
