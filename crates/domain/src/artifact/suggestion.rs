//! The status that a row's quotes point to. It saves a reviewer typing, and decides nothing.

use super::{Citation, Documented, GapRow, REQUIRED_INFORMATION, Status};
use crate::{content::ERASED, revision::Edit, words::that_clause};

/// How sure search must be of the row, and of one of its quotes, to suggest that it is met.
const SURE_ROW: f64 = 0.87;
const SURE_QUOTE: f64 = 0.2;
/// Search misses some points that the documents do cover, so it may lack one in a row this sure.
const VERY_SURE_ROW: f64 = 0.92;

impl GapRow {
    /// Each point with its best quote.
    pub fn by_point(&self) -> impl Iterator<Item = (&str, Option<&Citation>)> {
        let answer = |number| self.citations.iter().find(|it| it.points.contains(&number));
        self.points.iter().zip(1..=u8::MAX).map(move |(point, number)| (&**point, answer(number)))
    }

    /// For a row that no person has decided yet.
    pub(super) fn suggest(&mut self) {
        let (status, because) = match self.status {
            Status::NotApplicable | Status::Inherited => (None, String::new()),
            judged if judged.is_judged() => (Some(judged), self.rationale.clone()),
            _ => {
                let (status, because) = self.by_quotes();
                (Some(status), because)
            }
        };
        (self.suggested, self.suggested_because) = (status.filter(|_| !self.excluded), because);
    }

    /// Once people have changed the quotes, a model's judgement of the old ones suggests nothing.
    pub(super) fn suggest_again(&mut self) {
        let (status, because) = self.by_quotes();
        (self.suggested, self.suggested_because) = (Some(status), because);
    }

    /// The reason is worded to stand as the statement of a finding.
    fn by_quotes(&self) -> (Status, String) {
        let (against, supporting): (Vec<_>, Vec<_>) = self.quotes().partition(|it| it.is_against());
        let is_answered = |number: &u8| supporting.iter().any(|it| it.points.contains(number));
        let open = self.points.iter().zip(1..=u8::MAX).filter(|(_, number)| !is_answered(number));
        let open: Vec<_> = open.map(|(point, _)| that_clause(point)).collect();
        let is_lacking = self.required.as_ref().is_some_and(|it| it.status != Documented::Found);
        let lacks =
            REQUIRED_INFORMATION.iter().find(|(clause, _)| is_lacking && *clause == self.id);
        // A quote that has no confidence was chosen by somebody, and not by search.
        let is_chosen = supporting.iter().any(|it| it.by.is_some() || it.confidence.is_none());
        let is_doubtful = !is_chosen && !self.confidence.is_likely();
        let is_held = self.required.is_some() && !is_lacking;
        let is_sure = |it: &&Citation| it.confidence.is_some_and(|it| it.value() >= SURE_QUOTE);
        let is_convincing =
            is_chosen || self.confidence.value() >= SURE_ROW && supporting.iter().any(is_sure);
        let lacks_little = open.len() == 1
            && self.points.len() > 2
            && self.dropped.is_empty()
            && self.confidence.value() >= VERY_SURE_ROW;
        let subject = format!("“{}”", if self.title.is_empty() { &self.id } else { &self.title });
        // Neither the quotes, whose words must go when their document is erased, nor their points,
        // which the organization never named.
        let admitted = format!("The organization's own documents report a shortfall in {subject}.");
        match (supporting.is_empty(), against.is_empty(), lacks) {
            (_, true, _) if is_held && (supporting.is_empty() || is_doubtful) => (
                Status::PartiallyMet,
                format!(
                    "The information that {subject} requires is kept, but does not show that \
                         the requirement is met in full."
                ),
            ),
            (true, true, _) => (Status::NotEvidenced, "Nothing in the documents shows it.".into()),
            (true, false, _) => (Status::NotMet, admitted),
            (false, false, _) => {
                (Status::PartiallyMet, format!("This is provided for only in part. {admitted}"))
            }
            _ if is_doubtful => (
                Status::NotEvidenced,
                "The documents come near the subject, but nothing in them shows it.".into(),
            ),
            (_, _, Some((_, name))) => (
                Status::PartiallyMet,
                format!("Documented information that the clause requires is lacking: {name}."),
            ),
            _ if lacks_little => (
                Status::Met,
                format!("The documents provide for it, though no passage shows {}.", open[0]),
            ),
            _ if !open.is_empty() => (Status::PartiallyMet, unshown(&open)),
            _ if is_convincing && !self.points.is_empty() => {
                (Status::Met, "The documents provide for each of its points.".into())
            }
            _ if is_convincing => (Status::Met, "The documents provide for it.".into()),
            _ => (
                Status::PartiallyMet,
                format!(
                    "The documents address {subject} in too little detail to show that the \
                     requirement is met in full."
                ),
            ),
        }
    }

    /// The edit that concludes the row as suggested. A `status` in it is the suggestion that was seen.
    pub(crate) fn accepted(&self, mut edit: Edit) -> Result<Edit, &'static str> {
        let sets = edit.values.contains_key("design");
        if sets || edit.confirm || edit.withdraw || edit.adopt || edit.changes_quotes() {
            return Err(
                "a suggestion is accepted as it is, so leave the design and the quotes out",
            );
        }
        let suggested = self.suggested.ok_or("nothing is suggested for it, so give a status")?;
        if edit.values.remove("status").is_some_and(|seen| seen != suggested.to_string()) {
            return Err("another status is suggested now, so look at the row again");
        }
        let reason = if edit.reason.is_empty() { &self.suggested_because } else { &edit.reason };
        if reason == ERASED {
            return Err("the reason for its suggestion was erased, so give one");
        }
        // Documents speak of design. Where operation is concluded too, that is left to fieldwork.
        let field = if self.tests_operation && suggested.is_judged() { "design" } else { "status" };
        Ok(Edit { reason: reason.clone(), ..edit }.with(field, Some(suggested)))
    }
}

/// `open` is never empty.
fn unshown(open: &[String]) -> String {
    let first = format!("The documents do not show {}.", open[0]);
    match &open[1..] {
        [] => first,
        rest => format!("{first} Nor do they show {}.", rest.join(", or ")),
    }
}
