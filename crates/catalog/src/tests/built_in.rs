use std::collections::BTreeSet;

use attesta_domain::catalog::{Category, Framework, Requirement, Soc2};

use super::{annex_a, requirement_ids, workbook::Book};
use crate::{Aliases, Catalog, Soc2Error, engage_soc2};

const TOPICS: &str = "scope policy roles objectives planning risk soa audit management-review \
    corrective-action documents communication legal conduct hiring training assets data-handling \
    privacy access sign-in suppliers incidents continuity backups premises equipment devices \
    vulnerabilities configuration logging network encryption development changes operations \
    processing";

fn framework(catalog: &Catalog, name: &str) -> Framework {
    catalog.framework(name, &Aliases::builtin()).unwrap()
}

#[test]
fn every_entry_is_whole_and_is_both_a_control_and_a_requirement() {
    let catalog = Catalog::from_bytes(&Catalog::built_in().to_bytes()).unwrap();
    assert!(catalog.reference().is_built_in() && !catalog.reference().is_scf());
    assert!(catalog.summary().warnings[0].contains("model-written"));
    let ids: BTreeSet<_> = catalog.controls().iter().map(|it| &it.id).collect();
    assert_eq!(ids.len(), 123 + 61 + 106);
    assert_eq!(requirement_ids(&catalog, "iso-27001")[30..], annex_a());
    for (name, count) in
        [("iso-27001", 123), ("SOC 2", 61), ("nist-csf", 106), ("nist-csf-2.0", 106)]
    {
        let framework = framework(&catalog, name);
        assert_eq!((framework.requirements.len(), framework.partial), (count, false), "{name}");
        for Requirement { id, controls, is_control, guide, .. } in framework.requirements {
            let (guide, control) = (guide.unwrap(), catalog.control(&id).unwrap());
            assert!(is_control && controls == [id.clone()], "{id}");
            // A misspelled key would leave its field out.
            assert_eq!(serde_json::json!(guide).as_object().unwrap().len(), 12, "{id}");
            assert!((2..=5).contains(&guide.points.len()) && guide.weight <= 10, "{id}");
            assert!(TOPICS.split(' ').any(|topic| topic == guide.topic), "{id}");
            assert_eq!((&control.description, &control.objectives), (&guide.asks, &guide.points));
            assert_eq!(control.maturity_criteria.len(), 6);
        }
    }
}

#[test]
fn a_workbooks_requirements_have_the_same_titles_guides_and_grounds() {
    let (workbook, built_in) = (Book::scf().import(), Catalog::built_in());
    for name in ["iso-27001", "soc2", "nist-csf"] {
        let described = |catalog| {
            let mut rows = framework(catalog, name).requirements;
            rows.sort_by(|a, b| a.id.cmp(&b.id));
            rows.into_iter()
                .map(|it| (it.id, it.title, it.guide, it.presupposes))
                .collect::<Vec<_>>()
        };
        assert_eq!(described(&workbook), described(&built_in));
        assert!(framework(&workbook, name).requirements.iter().all(|it| !it.is_control));
    }
}

#[test]
fn the_shipped_aliases_pass_the_checks_of_a_users_own() {
    Aliases::parse(include_str!("../../config/frameworks.yml")).unwrap();
}

#[test]
fn each_soc_2_category_brings_its_own_criteria() {
    let whole = framework(&Catalog::built_in(), "soc2");
    let engaged = |report_type, categories: &[Category]| {
        let asked = Soc2 { report_type, categories: categories.iter().copied().collect() };
        let mut frameworks = [whole.clone()];
        engage_soc2(&mut frameworks, &asked).map(|()| frameworks[0].clone())
    };
    let counts = [
        (Category::Security, 33),
        (Category::Availability, 33 + 3),
        (Category::Confidentiality, 33 + 2),
        (Category::ProcessingIntegrity, 33 + 5),
        (Category::Privacy, 33 + 18),
    ];
    for (category, count) in counts {
        assert_eq!(engaged(None, &[category]).unwrap().requirements.len(), count, "{category}");
    }
    assert_eq!(engaged(None, &counts.map(|it| it.0)).unwrap(), whole);
    assert_eq!(engaged(Some(1), &[]).unwrap().requirements, whole.requirements);
    assert_eq!(engaged(Some(3), &[]), Err(Soc2Error::NoSuchType(3)));
}
