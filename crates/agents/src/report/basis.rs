//! What was assessed, from which documents, and by whom.

use attesta_domain::artifact::{DocumentKind, DocumentStatus, Shows, Status};

use super::{Facts, Text, bullets};
use crate::{
    documents::with_status,
    prose::{agree, count, list, list_first, sentence, span, titled},
    soa::framework_name,
};

const ROWS_NAMED: usize = 15;

pub const METHOD: &str = "Search found the quoted passages, and each quote was checked against its \
                          document. Search alone judges nothing.";

pub fn opening(Facts { state, .. }: &Facts) -> String {
    let organization = &state.scope.organization;
    let mut opening = match sentence(&state.scope.statement).as_str() {
        "" => format!("The assessment covers the whole of {}", sentence(organization)),
        statement => format!("The scope stated for {organization} is: {statement}"),
    };
    opening += &format!(" The audit period runs from {}.", span(state.period));
    if !state.scope.without.is_empty() {
        let absent = list(state.scope.without.iter().map(|facet| facet.absence()));
        opening += &format!(" The organization states that it {absent}.");
    }
    opening
}

pub fn scope(facts: &Facts) -> Text {
    let Facts { state, gaps, .. } = facts;
    let catalog = if state.catalog.sample {
        "the built-in sample catalog, which is not the Secure Controls Framework".into()
    } else if state.catalog.is_scf() {
        format!("the Secure Controls Framework (SCF) {}", state.catalog.version)
    } else {
        state.catalog.name()
    };
    let mut text = vec![
        format!(
            "The requirements map to {} of {catalog}. Each control counts once, however many \
             requirements share it.",
            count(gaps.controls.len(), "control")
        ),
        bullets(gaps.frameworks.iter().map(|it| framework(facts, &it.framework))),
    ];
    let set_aside = facts.controls(|row| row.status == Status::NotApplicable && !row.excluded);
    if !set_aside.is_empty() {
        text.push(format!(
            "Beyond the Statement of Applicability, reviewers set aside {} as not applicable: {}.",
            count(set_aside.len(), "control"),
            list_first(ROWS_NAMED, set_aside.iter().map(|row| titled(&row.title, &row.id)))
        ));
    }
    text
}

fn framework(facts: &Facts, id: &str) -> String {
    let rows = || facts.gaps.requirements.iter().filter(|row| row.framework == id);
    let excluded: Vec<_> = rows().filter(|row| row.excluded).map(|row| &row.id).collect();
    let exclusions = match excluded.len() {
        0 => "none excluded".into(),
        number => format!("{number} excluded ({})", list_first(ROWS_NAMED, excluded)),
    };
    let name = framework_name(&facts.state, id);
    format!("{name}: {}, {exclusions}.", count(rows().count(), "requirement"))
}

pub fn method(facts: &Facts) -> Text {
    let mut text = vec![files(facts)];
    let unreadable: Vec<_> = with_status(&facts.documents, DocumentStatus::Unreadable).collect();
    if !unreadable.is_empty() {
        let named = unreadable.iter().map(|row| match &row.reason {
            Some(reason) => format!("{} ({})", row.name, reason.trim_end_matches('.')),
            None => row.name.clone(),
        });
        text.push(format!(
            "{} could not be read, and may hold evidence that this report lacks: {}.",
            count(unreadable.len(), "file"),
            list_first(ROWS_NAMED, named)
        ));
    }
    let flagged = facts.documents.documents.iter().filter(|row| row.flag.is_some());
    let flagged: Vec<_> = flagged.map(|row| &row.name).collect();
    if !flagged.is_empty() {
        text.push(format!(
            "Text that seems to instruct a language model was found in {}. No such file was shown \
             to a model.",
            list_first(ROWS_NAMED, flagged)
        ));
    }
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
    let kinds = [
        (DocumentKind::Policy, "policy", "policies"),
        (DocumentKind::Procedure, "procedure", "procedures"),
        (DocumentKind::Record, "record", "records"),
    ];
    let kinds = list(kinds.into_iter().filter_map(|(kind, one, many)| {
        let number = read.iter().filter(|row| row.kind == Some(kind)).count();
        (number > 0).then(|| format!("{number} {}", agree(number, one, many)))
    }));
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
        "{text} A policy or procedure shows how a control is designed. Only a record dated within \
         the audit period shows that it operates, and {current} supplied."
    )
}

fn judges(facts: &Facts) -> Option<String> {
    let applicable = facts.controls(|row| row.status != Status::NotApplicable);
    let decisions: Vec<_> = applicable.iter().filter_map(|row| row.decision.as_ref()).collect();
    let decided = count(decisions.len(), "applicable control");
    (!decisions.is_empty()).then(|| match decisions.iter().filter(|it| it.bulk).count() {
        0 => format!("Reviewers decided {decided}."),
        bulk => format!("Reviewers decided {decided}, {bulk} of them in bulk."),
    })
}
