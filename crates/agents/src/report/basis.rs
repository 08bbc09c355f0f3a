//! What was assessed, from which documents, and by whom.

use attesta_domain::{
    artifact::{DocumentKind, DocumentStatus, FieldworkMethod, Shows, Status},
    reporting::{Terms, is_as_at_a_day, standing_limitations},
};

use super::{Facts, Text, bullets};
use crate::{
    control_id::distinct,
    documents::with_status,
    prose::{agree, count, day, list, list_first, sentence, span},
    soa::framework_name,
};

const ROWS_NAMED: usize = 15;

pub fn approach(facts: &Facts) -> String {
    format!(
        "The documents supplied were searched for passages on each {}, to show the assessor where \
         to look. Each quote was checked against its document.",
        facts.terms().requirement().one
    )
}

/// Those that hold whatever the rows say. An export adds the ones that follow from the files.
pub fn limitations(facts: &Facts) -> String {
    bullets(standing_limitations(Some(&facts.gaps)).map(String::from))
}

pub fn opening(Facts { state, .. }: &Facts) -> String {
    let organization = &state.scope.organization;
    let mut opening = match sentence(&state.scope.statement).as_str() {
        "" => format!("The assessment covers the whole of {}", sentence(organization)),
        statement => format!("The scope stated for {organization} is: {statement}"),
    };
    opening += &match is_as_at_a_day(state.frameworks.iter().map(|it| &*it.name)) {
        true => format!(" The design of controls is assessed as at {}.", day(state.period.end)),
        false => format!(" The audit period runs from {}.", span(state.period)),
    };
    if !state.scope.without.is_empty() {
        let absent = list(state.scope.without.iter().map(|facet| facet.absence()));
        opening += &format!(" The organization states that it {absent}.");
    }
    opening
}

pub fn scope(facts: &Facts) -> Text {
    let Facts { state, gaps, .. } = facts;
    let mut text = vec![match &gaps.frameworks[..] {
        [only] => framework(facts, &only.framework),
        all => bullets(all.iter().map(|it| framework(facts, &it.framework))),
    }];
    if gaps.has_mapped_controls() {
        text.push(format!(
            "These map to {} of {}. Each control counts once, however many {} share it.",
            count(gaps.controls.len(), "control"),
            state.catalog.name(),
            facts.terms().requirement().many,
        ));
    }
    text
}

fn framework(facts: &Facts, id: &str) -> String {
    let rows = || facts.gaps.requirements.iter().filter(|row| row.framework == id);
    let exclusions = match rows().filter(|row| row.excluded).count() {
        0 => "none is".into(),
        number => format!("{number} {}", agree(number, "is", "are")),
    };
    let (name, all) =
        (framework_name(&facts.state, id), Terms::of(id).requirement().count(rows().count()));
    let later = match rows().filter(|it| !it.excluded && it.status == Status::NotApplicable).count()
    {
        0 => String::new(),
        number => format!(
            " The assessment found {number} not applicable besides, which leaves {}.",
            rows().filter(|it| it.status != Status::NotApplicable).count()
        ),
    };
    format!("{name} has {all}, of which {exclusions} excluded from the scope.{later}")
}

pub fn method(facts: &Facts) -> Text {
    let mut text = vec![files(facts)];
    let flagged = facts.documents.documents.iter().filter(|row| row.flag.is_some());
    let flagged: Vec<_> = flagged.map(|row| &row.name).collect();
    if !flagged.is_empty() {
        text.push(format!(
            "Text that seems to instruct a language model was found in {}. No such file was shown \
             to a model.",
            list_first(ROWS_NAMED, flagged)
        ));
    }
    text.push(fieldwork(facts));
    text.extend(judges(facts));
    text
}

fn files(facts: &Facts) -> String {
    let read: Vec<_> = with_status(&facts.documents, DocumentStatus::Read).collect();
    let (supplied, verb) = (facts.documents.documents.len(), agree(read.len(), "was", "were"));
    let mut text = match read.len() {
        all @ 2.. if all == supplied => format!("All {all} files supplied were read"),
        some => format!("Of {} supplied, {some} {verb} read", count(supplied, "file")),
    };
    // Whatever is no record is filed as a policy or a procedure, even a page of links.
    let records = read.iter().filter(|row| row.kind == Some(DocumentKind::Record)).count();
    let kinds = [(records, "record"), (read.len() - records, "other document")];
    let kinds = kinds.into_iter().filter(|(number, _)| records > 0 && *number > 0);
    let kinds = list(kinds.map(|(number, noun)| count(number, noun)));
    text += &if kinds.is_empty() { ".".into() } else { format!(": {kinds}.") };
    let duplicates = with_status(&facts.documents, DocumentStatus::Duplicate).count();
    if duplicates > 0 {
        let verb = agree(duplicates, "was", "were");
        text += &format!(" {} {verb} set aside.", count(duplicates, "duplicate"));
    }
    let partial = read.iter().filter(|row| row.reason.is_some()).count();
    if partial > 0 {
        text += &format!(" {} could be read only in part.", count(partial, "file"));
    }
    let period = facts.state.period;
    let current =
        read.iter().filter(|row| Shows::of(row.kind, row.date, period) == Shows::Operation);
    let current = match current.count() {
        0 => "none was".into(),
        number => format!("{} {}", count(number, "such record"), agree(number, "was", "were")),
    };
    format!(
        "{text} A policy or procedure shows design. Among documents, only a record dated within \
         the audit period shows operation, and {current} supplied."
    )
}

fn fieldwork(facts: &Facts) -> String {
    let rows = facts.gaps.controls.iter().chain(facts.gaps.direct().map(|row| &row.finding));
    let done: Vec<_> =
        rows.flat_map(|row| &row.notes).filter_map(|it| it.fieldwork.as_ref()).collect();
    let methods = [
        (FieldworkMethod::Examine, "examination"),
        (FieldworkMethod::Interview, "interview"),
        (FieldworkMethod::Test, "test"),
    ];
    let methods = list(methods.into_iter().filter_map(|(method, noun)| {
        let number = done.iter().filter(|it| it.method == method).count();
        (number > 0).then(|| count(number, noun))
    }));
    if done.is_empty() {
        return "No interview or test is on record.".into();
    }
    let mut text = format!("The fieldwork on record is {methods}.");
    let roles = distinct(done.iter().map(|it| &it.with).filter(|it| !it.is_empty()));
    if !roles.is_empty() {
        text += &format!(" Those who took part: {}.", list_first(ROWS_NAMED, roles));
    }
    let total = |numbers: Vec<u32>| numbers.into_iter().map(u64::from).sum::<u64>();
    let sampled = total(done.iter().filter_map(|it| it.sample).collect());
    if sampled > 0 {
        let exceptions =
            count(total(done.iter().filter_map(|it| it.exceptions).collect()), "exception");
        text += &format!(" The samples had {}, with {exceptions}.", count(sampled, "item"));
    }
    text
}

fn judges(facts: &Facts) -> Option<String> {
    let decisions: Vec<_> =
        facts.gaps.concluded_on().into_iter().filter_map(|row| row.decision.as_ref()).collect();
    let decided = facts.gaps.to_conclude().1.count(decisions.len());
    let people = distinct(decisions.iter().map(|it| &it.by));
    let who = if people.len() > 1 { "The assessors" } else { "The assessor" };
    let mut how =
        (!decisions.is_empty()).then(|| match decisions.iter().filter(|it| it.bulk).count() {
            0 => format!("{who} decided {decided}"),
            all if all == decisions.len() => format!("{who} decided {decided} in bulk"),
            bulk => format!("{who} decided {decided}, {bulk} of them in bulk"),
        })?;
    let share =
        |by: &String| format!("{} by {by}", decisions.iter().filter(|it| it.by == *by).count());
    how.extend((people.len() > 1).then(|| format!(" ({})", list(people.iter().map(share)))));
    how.push('.');
    Some(match decisions.iter().filter(|it| it.as_suggested).count() {
        0 => how,
        number => format!("{how} For {number}, they accepted the status that was suggested."),
    })
}
