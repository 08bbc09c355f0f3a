//! What to do about one finding. The assessor's words lead, and the catalog's follow where they fit.

use attesta_domain::{
    artifact::{Documented, GapRow, REQUIRED_INFORMATION, Shortfall, Status},
    catalog::Guide,
    words::that_clause,
};

use super::fit::{Words, faulted};
use crate::{judge::attributed, prose::sentence};

pub struct Remedy {
    pub actions: Vec<String>,
    /// For an item that answers this finding alone.
    pub steps: Vec<String>,
    /// For an item that it shares.
    pub in_brief: Vec<String>,
    pub records: Vec<String>,
    /// A person gave the action.
    pub is_given: bool,
}

impl Remedy {
    /// `records` are those that usually show the requirement. An action in a shared item names its row.
    pub fn of(
        finding: &Shortfall,
        guide: Option<&Guide>,
        records: Vec<String>,
        is_shared: bool,
    ) -> Self {
        let rows = || [finding.row].into_iter().chain(finding.controls.iter().copied());
        let by_people: Vec<_> = rows().filter_map(|row| row.corrective_action.clone()).collect();
        let by_model = rows().filter_map(|row| {
            Some(format!("{}: {}", row.id, attributed(row.remediation.as_ref()?)))
        });
        let is_given = !by_people.is_empty();
        let actions: Vec<_> = if is_given { by_people } else { by_model.collect() };

        let (row, stated) = (finding.row, finding.stated());
        let usual = Usual::of(row, guide);
        let fault = Words::of_fault(stated.as_deref().unwrap_or_default());
        // Only what is absent altogether has to be built from the start.
        let is_absent = row.status == Status::NotMet && row.design != Some(Status::Met);
        let is_all_of_it = row.design != Some(Status::Met) && fault.say_only(&row.title);
        let fits_whole =
            stated.is_none() || is_all_of_it || is_absent && usual.is_about(row, &fault);
        // What the row's own quotes show to exist is not prescribed again.
        let exists = match is_absent {
            true => row.evidence().any(|it| it.supports()),
            false => row.quotes().any(|it| it.supports()),
        };
        let is_pointed = actions.is_empty() && (exists || !fits_whole);
        let pointed = if is_pointed { to_the_point(row, stated.as_deref()) } else { Vec::new() };
        let fits_whole = fits_whole && pointed.is_empty();
        let fault = fault.beyond(&row.title);
        let given = Words::of(&[&actions[..], &pointed].concat().join(" ")).beyond(&row.title);
        let records = (records.into_iter())
            .filter(|it| fits_whole || fault.are_in(it) || given.are_in(it))
            .collect();
        if !actions.is_empty() {
            return Self {
                steps: actions.clone(),
                in_brief: actions.clone(),
                actions,
                records,
                is_given,
            };
        }

        if !pointed.is_empty() {
            let named = if is_shared { format!(" ({})", row.id) } else { String::new() };
            let actions = vec![format!("{}{named}.", pointed.join(". "))];
            return Self { actions, in_brief: pointed.clone(), steps: pointed, records, is_given };
        }

        let fits = |text: &String| fits_whole || !exists && !usual.is_generic && fault.are_in(text);
        let mut steps: Vec<_> = usual.steps.iter().filter(|it| fits(it)).cloned().collect();
        let remedy = Some(usual.remedy).filter(fits);
        let correction = finding.correction().map(|it| sentence(&it));
        let in_brief = remedy.clone().filter(|_| fits_whole).or(correction.clone());
        if steps.is_empty() {
            steps.extend(in_brief.clone());
        }
        let action = correction.into_iter().chain(remedy).collect::<Vec<_>>().join(" ");
        Self { actions: vec![action], steps, in_brief: Vec::from_iter(in_brief), records, is_given }
    }
}

/// A step for each point of the row that the finding is about. None, if that cannot be told.
fn to_the_point(row: &GapRow, stated: Option<&str>) -> Vec<String> {
    let has_quote = |at: usize, is_against: bool| {
        let mut quotes = row.quotes().filter(|it| it.is_against() == is_against);
        quotes.any(|it| it.points.iter().any(|number| usize::from(*number) == at + 1))
    };
    let is_shown = |at| has_quote(at, false) && !has_quote(at, true);
    let those =
        |test: &dyn Fn(usize) -> bool| (0..row.points.len()).filter(|at| test(*at)).collect();
    let ensure = |places: Vec<usize>| -> Vec<_> {
        places.into_iter().map(|at| format!("Ensure {}", that_clause(&row.points[at]))).collect()
    };
    let Some(stated) = stated else { return ensure(those(&|at| !is_shown(at))) };
    let said = stated.to_lowercase();
    let named: Vec<_> =
        those(&|at| said.contains(row.points[at].to_lowercase().trim_end_matches(['.', ';'])));
    if !named.is_empty() {
        return ensure(named);
    }
    // The words of an accepted suggestion are the same for any row, so its quotes speak for it.
    let is_suggested = row.statement() == row.suggested_because && row.remediation.is_none();
    let against: Vec<_> = row.quotes().filter(|it| it.is_against()).map(|it| &*it.quote).collect();
    let fault = if is_suggested { against.join("; ") } else { stated.into() };
    let found = faulted(&fault, &row.points, is_shown);
    let steps = ensure(those(&|at| found.contains(&at) || has_quote(at, true)));
    if !steps.is_empty() || !is_suggested {
        return steps;
    }
    let subject = if row.title.is_empty() { &row.id } else { &row.title };
    let is_lacking = row.documentation().is_some_and(|it| it != Documented::Found);
    vec![match REQUIRED_INFORMATION.iter().find(|(id, _)| is_lacking && *id == row.id) {
        Some((_, name)) => format!("Complete, approve and keep the “{name}”"),
        None if against.is_empty() => {
            format!("Add to the documents on “{subject}” what is done, by whom and how often")
        }
        None => format!("Close the gap in “{subject}” that the documents report, and update them"),
    }]
}

/// What is done about such a requirement when nothing more is known.
struct Usual {
    remedy: String,
    steps: Vec<String>,
    /// The catalog has no remedy, so these words would do for any row.
    is_generic: bool,
}

impl Usual {
    fn of(row: &GapRow, guide: Option<&Guide>) -> Self {
        if let Some(guide) = guide.filter(|it| !it.remedy.is_empty()) {
            let (remedy, steps) = (sentence(&guide.remedy), guide.steps.clone());
            return Self { remedy, steps, is_generic: false };
        }
        // A title may be a whole sentence, so within another it is quoted.
        let subject = match &*row.title {
            "" => format!("the requirement ({})", row.id),
            title => format!("“{title}” ({})", row.id),
        };
        let (remedy, steps) = match row.status {
            Status::NotMet => (
                format!(
                    "Give {subject} an owner and a written procedure, and put it into practice."
                ),
                vec![
                    format!("Name an owner for {subject}, and write down how it is done"),
                    format!("Follow the procedure for {}, and keep a dated record", row.id),
                ],
            ),
            _ => (
                format!("Compare the practice with what {subject} asks, and add what is missing."),
                Vec::new(),
            ),
        };
        Self { remedy, steps, is_generic: true }
    }

    fn is_about(&self, row: &GapRow, fault: &Words) -> bool {
        let mut own = [&row.title, &self.remedy].into_iter().chain(&self.steps);
        self.is_generic || own.any(|text| fault.are_in(text))
    }
}
