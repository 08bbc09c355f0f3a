use serde_json::{Value, json};

use super::{only_framework, shared_data::shared};
use crate::{Catalog, ImportError};

fn read(file: &Value) -> Result<Catalog, ImportError> {
    Catalog::read("catalog.json", file.to_string().as_bytes())
}

fn with_params(params: Value, prose: &str) -> Result<Catalog, ImportError> {
    let parts = json!([{ "name": "statement", "prose": prose }]);
    let control = json!({ "id": "k-1", "title": "Locks", "params": params, "parts": parts });
    read(&json!({ "catalog": { "controls": [control] } }))
}

fn insert(id: &str) -> String {
    format!("{{{{ insert: param, {id} }}}}")
}

#[test]
fn controls_in_force_become_requirements_with_their_objectives_as_points() {
    let label = |value: &str| json!([{ "name": "label", "value": value }]);
    let objective = |prose: &str| json!({ "name": "assessment-objective", "prose": prose });
    let locks = json!({
        "id": "ky-1", "title": "Locks", "props": label("KY-1"),
        "params": [
            { "id": "often", "values": ["weekly"] },
            { "id": "who", "label": "roles" },
            { "id": "how", "select": { "choice": ["a bolt", format!("a key held by {}", insert("who"))] } },
        ],
        "parts": [
            { "name": "statement", "parts": [
                { "name": "item", "props": label("a."), "prose": format!("Lock with {} ; see [KY-2](#ky-2).", insert("how")) },
            ] },
            { "name": "assessment-objective", "prose": "each lock is", "parts": [
                objective("fitted;"), objective(&format!("tested {}.", insert("often"))),
            ] },
        ],
        "controls": [{ "id": "ky-1.1", "title": "Timers", "props": label("KY-1(1)") }],
    });
    let gone = json!({ "id": "ky-2", "title": "Gone", "props": [{ "name": "status", "value": "withdrawn" }] });
    let catalog = read(&json!({ "catalog": {
        "metadata": { "title": "House Standard", "version": "1.0" },
        "groups": [{ "title": "Keys", "groups": [{ "title": "Doors", "controls": [locks, gone] }] }],
    } }))
    .unwrap();
    assert_eq!(catalog.reference().name(), "House Standard, version 1.0");
    assert_eq!(catalog.summary().warnings, ["Left out as withdrawn: 1 control."]);
    let expected = json!([
        { "id": "KY-1", "title": "Locks", "controls": ["KY-1"], "is_control": true, "guide": {
            "group": "Keys",
            "asks": "a. Lock with [one of: a bolt; a key held by [organization-defined roles]]; see KY-2.",
            "points": ["Each lock is fitted.", "Each lock is tested weekly."],
        } },
        { "id": "KY-1(1)", "title": "Locks: Timers", "controls": ["KY-1(1)"], "is_control": true, "guide": { "group": "Keys" } },
    ]);
    assert_eq!(json!(only_framework(&catalog).requirements), expected);
}

#[test]
fn what_is_no_catalog_or_has_no_end_is_refused() {
    assert_eq!(read(&json!({ "profile": {} })).unwrap_err(), ImportError::OscalProfile);
    assert!(matches!(read(&json!({ "assessment-plan": {} })), Err(ImportError::NotOscal(_))));
    let xml = b"<catalog><metadata><oscal-version>1.1.2</oscal-version></metadata></catalog>";
    assert_eq!(Catalog::read("catalog.xml", xml).unwrap_err(), ImportError::OscalNotJson);

    let deep = format!("{{\"catalog\":{}", "{\"groups\":[".repeat(10_000));
    let error = Catalog::read("deep.json", deep.as_bytes()).unwrap_err();
    assert!(error.to_string().contains("recursion limit"), "{error}");
    let error =
        with_params(json!([{ "id": "a", "values": [insert("a")] }]), &insert("a")).unwrap_err();
    assert!(error.to_string().starts_with("the parameter `a` holds itself"), "{error}");
    let long = json!([{ "id": "a", "values": ["x".repeat(1 << 20)] }]);
    assert_eq!(with_params(long, &insert("a").repeat(1000)).unwrap_err(), ImportError::TooMuch);
}

mod shared_data {
    use super::*;

    #[test]
    #[ignore = "needs the OSCAL catalogs in ATTESTA_TEST_DATA"]
    fn published_catalogs_match_what_is_expected() {
        let expected: Value = serde_json::from_slice(&shared("catalogs/expected.json")).unwrap();
        assert_eq!(expected.as_object().unwrap().len(), 7);
        for (name, expected) in expected.as_object().unwrap() {
            let read = Catalog::read(name, &shared(&format!("catalogs/{name}")));
            if expected.get("controls_selected").is_some() {
                assert_eq!(read.unwrap_err(), ImportError::OscalProfile);
                continue;
            }
            let catalog = read.unwrap();
            let (summary, framework) = (catalog.summary(), only_framework(&catalog));
            let in_force =
                expected.get("subcategories_with_examples").unwrap_or(&expected["in_force"]);
            assert_eq!(framework.requirements.len(), *in_force, "{name}");
            assert_eq!(summary.objectives, expected["leaf_objectives"], "{name}");
            assert_eq!(framework.name, expected["title"]);
            assert!(summary.warnings.iter().all(|it| it.starts_with("Left out")), "{summary:?}");
            let texts = json!(catalog.controls()).to_string();
            assert!(!texts.contains("{{") && !texts.contains("](#"), "{name}");
        }
    }
}
