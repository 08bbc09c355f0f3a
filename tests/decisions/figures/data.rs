//! The deliverables that give rows as data: JSON, XLSX and OSCAL.

use std::collections::BTreeMap;

use serde_json::Value;

use super::Score;
use crate::{
    decisions::{
        client::Shown,
        rows::{headline, items, plain, rows, standing},
        workbook::Workbook,
    },
    lifecycle::support::Export,
};

type ById = BTreeMap<String, String>;

pub fn agree(export: &Export, shown: &Shown) {
    let json = |name| serde_json::from_str::<Value>(&export.read(name)).unwrap();
    let dossier = json("assessment.json");
    for (artifact, shown) in &shown.rows {
        assert_eq!(&rows(artifact, &dossier[artifact]), shown, "{artifact} in JSON");
    }
    workbook(&Workbook::of(export), shown);
    if let Some(gaps) = shown.drafts.get("gaps") {
        results(&json("oscal/assessment-results.json")["assessment-results"], gaps, shown);
    }
    if let Some(plan) = shown.drafts.get("poam").filter(|it| !items(&it["items"]).is_empty()) {
        let listed = &json("oscal/poam.json")["plan-of-action-and-milestones"]["poam-items"];
        assert_eq!(props(listed, "item", "status"), current(&plan["items"], "status"), "OSCAL");
        assert_eq!(props(listed, "item", "owner"), current(&plan["items"], "owner"), "OSCAL");
    }
}

fn spelled(value: &str) -> String {
    value.to_lowercase().replace(' ', "_")
}

fn current(rows: &Value, field: &str) -> ById {
    let entry = |row: &Value| (plain(&row["id"]), spelled(&plain(&standing(row)[field])));
    items(rows).iter().map(entry).collect()
}

fn workbook(workbook: &Workbook, shown: &Shown) {
    for (artifact, list, sheet, heading) in [
        ("documents", "documents", "Documents", "Kind"),
        ("soa", "requirements", "SoA", "Applicability"),
        ("gaps", "controls", "Gaps", "Status"),
        ("gaps", "requirements", "Requirements", "Status"),
        ("maturity", "controls", "Maturity", "Level"),
        ("poam", "items", "POA&M", "Status"),
        ("report", "sections", "Report text", "Text"),
    ] {
        let Some(draft) = shown.drafts.get(artifact) else { continue };
        let mut cells = workbook.column(sheet, heading);
        cells.values_mut().for_each(|cell| *cell = spelled(cell));
        let mut expected = current(&draft[list], headline(artifact));
        expected.extend(draft.get("dropped").into_iter().flat_map(|it| current(it, "status")));
        assert_eq!(cells, expected, "the sheet {sheet}");
    }
    let Some(gaps) = shown.drafts.get("gaps") else { return };
    for (name, list) in [("All controls", "controls"), ("House Rules", "requirements")] {
        let row = workbook.sheet("Overview").iter().find(|row| row[0] == name).expect(name);
        assert_eq!(row[1], Score::of(&gaps[list]).readiness(), "{name} in the workbook");
    }
}

fn prop(of: &Value, name: &str) -> String {
    let found = items(&of["props"]).iter().find(|prop| prop["name"] == name);
    plain(&found.unwrap_or_else(|| panic!("no {name} in {of}"))["value"])
}

fn props(list: &Value, id: &str, name: &str) -> ById {
    items(list).iter().map(|it| (prop(it, id), spelled(&prop(it, name)))).collect()
}

fn results(results: &Value, gaps: &Value, shown: &Shown) {
    let (result, score) = (&results["results"][0], Score::of(&gaps["controls"]));
    let has = |it: &Value, name: &str| items(&it["props"]).iter().any(|prop| prop["name"] == name);
    let observed = items(&result["observations"]).iter();
    let observed = observed.filter(|it| has(it, "control") && has(it, "status")).cloned();
    let observed = props(&observed.collect(), "control", "status");
    assert_eq!(observed, current(&gaps["controls"], "status"), "OSCAL's observations");
    let said = plain(&result["description"]).replace('\\', "");
    assert!(said.contains(&format!("Controls: {}", score.readiness())), "OSCAL says {said}");
    assert!(said.contains(&Score::of(&gaps["requirements"]).readiness()), "OSCAL says {said}");
    let attested = items(&result["attestations"]).iter().map(|it| &it["parts"][0]);
    let fields = ["draft", "rows", "unjudged"];
    assert_eq!(
        attested.map(|part| fields.map(|name| prop(part, name))).collect::<Vec<_>>(),
        shown.approvals.iter().map(|it| fields.map(|name| plain(&it[name]))).collect::<Vec<_>>(),
    );
}
