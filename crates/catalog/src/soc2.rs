//! Narrows SOC 2 to the categories of one engagement.

use std::collections::BTreeSet;

use attesta_domain::catalog::{Category, Framework, Soc2};

/// The alias that takes a type and categories.
pub const SOC2: &str = "soc2";

/// Each category with the letters that start the ids of its criteria.
const LETTERS: [(Category, &str); 5] = [
    (Category::Security, "CC"),
    (Category::Availability, "A"),
    (Category::ProcessingIntegrity, "PI"),
    (Category::Confidentiality, "C"),
    (Category::Privacy, "P"),
];

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Soc2Error {
    #[error("a SOC 2 report is of type 1 or 2, not {0}")]
    NoSuchType(u8),
    #[error(
        "a SOC 2 type or category needs the framework `soc2`; choose it too, or leave them out"
    )]
    NotChosen,
}

pub fn engage_soc2(frameworks: &mut [Framework], asked: &Soc2) -> Result<(), Soc2Error> {
    let report_type = asked.report_type;
    if let Some(other) = report_type.filter(|it| !(1..=2).contains(it)) {
        return Err(Soc2Error::NoSuchType(other));
    }
    let framework = frameworks.iter_mut().find(|it| it.id == SOC2).ok_or(Soc2Error::NotChosen)?;
    let is_asked = |it: &Category| {
        *it == Category::Security || asked.categories.is_empty() || asked.categories.contains(it)
    };
    let (kept, left_out): (Vec<_>, Vec<_>) = LETTERS.into_iter().partition(|it| is_asked(&it.0));
    if left_out.is_empty() && report_type.is_none() {
        return Ok(());
    }
    framework.requirements.retain(|criterion| {
        let letters = criterion.id.split(|c: char| c.is_ascii_digit()).next();
        left_out.iter().all(|(_, theirs)| letters != Some(theirs))
    });
    let categories: BTreeSet<_> = kept.into_iter().map(|(category, _)| category).collect();
    let names: Vec<_> = categories.iter().map(|it| it.name()).collect();
    let of_type = report_type.map(|it| format!(" Type {it}")).unwrap_or_default();
    framework.name = format!("SOC 2{of_type} ({})", names.join(", "));
    framework.soc2 = Some(Soc2 { report_type, categories });
    Ok(())
}
