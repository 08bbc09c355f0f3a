//! What to do about one finding. The assessor's words lead, and the catalog's follow where they fit.

use attesta_domain::{
    artifact::{GapRow, Shortfall, Status},
    catalog::Guide,
};

use super::fit::Words;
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
    /// `records` are those that usually show the requirement.
    pub fn of(finding: &Shortfall, guide: Option<&Guide>, records: Vec<String>) -> Self {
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
        let fault = fault.beyond(&row.title);
        let given = Words::of(&actions.join(" ")).beyond(&row.title);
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

        let fits = |text: &String| fits_whole || !usual.is_generic && fault.are_in(text);
        let mut steps: Vec<_> = usual.steps.iter().filter(|it| fits(it)).cloned().collect();
        let remedy = Some(usual.remedy).filter(fits);
        let correction = finding.correction().map(|it| sentence(&it));
        let in_brief = remedy.clone().filter(|_| fits_whole).or(correction.clone());
        if !fits_whole || steps.is_empty() {
            steps.splice(..0, in_brief.clone());
        }
        let action = correction.into_iter().chain(remedy).collect::<Vec<_>>().join(" ");
        Self { actions: vec![action], steps, in_brief: Vec::from_iter(in_brief), records, is_given }
    }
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
