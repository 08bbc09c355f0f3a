//! Makes up edits from what a tab shows, which may be long out of date.

use chrono::{Days, NaiveDate};
use rand::{RngExt, seq::SliceRandom};
use serde_json::{Value, json};

use super::{Walk, is_old};
use crate::decisions::{
    company::{ATTIC, CELLAR, site_walk},
    rows::{self, items, with},
};

impl Walk<'_> {
    pub(super) fn edit(&mut self, tab: usize, artifact: &'static str) {
        if !self.tabs[tab].shown.rows.contains_key(artifact) {
            self.reload(tab);
        }
        let is_editable = |row: &Value| row["excluded"] != true && row["name"] != "[erased]";
        let present = &self.now.rows[artifact];
        let seen = self.tabs[tab].shown.rows[artifact].iter();
        let seen = seen
            .filter(|(key, row)| is_editable(row) && present.get(*key).is_some_and(is_editable));
        let mut seen: Vec<_> = seen.map(|(_, row)| row.clone()).collect();
        seen.shuffle(&mut self.random);
        if self.chance(45) {
            seen.sort_by_key(|row| row["previous"].is_null() && row["notes"].is_null());
        }
        seen.truncate(if matches!(artifact, "documents" | "soa") {
            1
        } else {
            self.random.random_range(1..=3)
        });
        let (mut kinds, mut edits) = (Vec::new(), Vec::new());
        for (index, row) in seen.iter().enumerate() {
            let (kind, fields) = self.make_up(tab, artifact, row);
            let reason = format!("Reason {}{}", self.step, ["a", "b", "c"][index]);
            let is_bare = kind == "cite" && !is_old();
            edits.push(rows::edit(
                row,
                if is_bare { fields } else { with(fields, "reason", reason) },
            ));
            kinds.push(kind);
        }
        if !edits.is_empty() && self.revise(tab, artifact, edits) {
            for kind in kinds {
                self.log.count(if kind == "decide" {
                    format!("decide {artifact}")
                } else {
                    kind.into()
                });
            }
        }
    }

    fn make_up(
        &mut self,
        tab: usize,
        artifact: &'static str,
        row: &Value,
    ) -> (&'static str, Value) {
        if self.now.is_closed() {
            return ("progress", self.item());
        }
        let known = self.tabs[tab].model.row(artifact, &rows::key(row));
        if !is_old() && known.waiting().is_some() && self.chance(55) {
            return ("confirm", json!({ "confirm": true }));
        }
        let now = self.model.row(artifact, &rows::key(row));
        let is_there =
            [known, now].iter().all(|it| it.decision.as_ref().is_some_and(|it| !it.earlier));
        if is_there && !is_old() && self.tends_to("withdraw", 12) {
            return ("withdraw", json!({ "withdraw": true }));
        }
        let fields = match artifact {
            "documents" => {
                let start = rows::plain(&self.now.status["period"]["start"]);
                let date = start.parse::<NaiveDate>().unwrap() + Days::new(self.step as u64 % 400);
                let kind = if row["kind"] == "record" { "policy" } else { "record" };
                json!({ "kind": kind, "date": date })
            }
            "soa" => {
                let is_out = row["applicability"] == "applicable" && self.chance(35);
                json!({ "applicability": if is_out { "not_applicable" } else { "applicable" } })
            }
            "gaps" if row["framework"].is_null() && self.chance(40) => return self.evidence(row),
            "gaps" => self.finding(row),
            "maturity" if self.chance(25) => {
                json!({ "level": 1, "target": self.random.random_range(2..=5) })
            }
            "maturity" => json!({ "level": self.random.random_range(0..=4) }),
            "poam" => self.item(),
            _ => {
                let longer = format!("{}\n\nRemark {}.", rows::plain(&row["text"]), self.step);
                json!({ "text": longer.trim() })
            }
        };
        ("decide", fields)
    }

    fn finding(&mut self, row: &Value) -> Value {
        match self.random.random_range(0..10) {
            0 if row["framework"].is_null() => {
                json!({ "status": "inherited", "provider": "Example Hosting" })
            }
            1 => json!({ "status": "not_applicable" }),
            2..4 => json!({ "status": "partially_met" }),
            4..7 => json!({ "status": "not_met" }),
            _ => json!({ "status": "met" }),
        }
    }

    /// A note or a quote, added or taken out.
    fn evidence(&mut self, row: &Value) -> (&'static str, Value) {
        let now = self.now.rows["gaps"][&rows::key(row)].clone();
        let lasting = |field: &str| -> Vec<Value> {
            let lasts = |it: &&Value| items(&now[field]).contains(it) && it["quote"] != "[erased]";
            items(&row[field]).iter().filter(lasts).filter(|_| !is_old()).cloned().collect()
        };
        if let Some(note) = self.pick(&lasting("notes")).filter(|_| self.chance(80)) {
            return ("drop a note", json!({ "drop_notes": [note["revision"]] }));
        }
        if self.tends_to("drop a note", 20) {
            return ("note", json!({}));
        }
        if let Some(it) = self.pick(&lasting("citations")).filter(|_| self.chance(35)) {
            let quote = json!({ "document": it["document"], "quote": it["quote"] });
            return ("drop a quote", json!({ "drop_citations": [quote] }));
        }
        let quote = self.pick(&[CELLAR, ATTIC]).unwrap();
        let is_there = self.now.rows["documents"].values().any(|it| it["name"] == "site-walk.md");
        if is_there && !now["citations"].to_string().contains(quote) && self.chance(55) {
            return ("cite", json!({ "citations": site_walk(quote) }));
        }
        ("note", json!({}))
    }

    fn item(&mut self) -> Value {
        let owner = format!("Team {}", self.step);
        match self.random.random_range(0..6) {
            0 | 1 => json!({ "status": "closed", "evidence": format!("Check {}", self.step) }),
            2 => json!({ "status": "risk_accepted", "owner": owner, "expires": "2099-01-01" }),
            3 => json!({ "status": "in_progress", "owner": owner }),
            4 => json!({ "due": format!("{}-06-01", 2100 + self.step) }),
            _ => {
                let action = format!("Do {}", self.step);
                json!({ "severity": self.pick(&["high", "low"]), "action": action })
            }
        }
    }
}
