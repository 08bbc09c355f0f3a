//! What people decided and what they were looking at, kept without the product's marks.

use std::collections::{BTreeMap, BTreeSet};

use serde_json::{Value, json};

use crate::decisions::{
    client::Shown,
    rows::{Rows, headline, is_decided, is_stale, items, plain},
};

type Basis = BTreeSet<String>;

#[derive(Clone, Debug, Default)]
pub struct Decision {
    pub by: &'static str,
    pub reason: String,
    fields: BTreeMap<String, Value>,
    basis: Basis,
    /// From last year.
    pub earlier: bool,
    /// Confirming it would also cite or drop what last year's reviewers did.
    brings_quotes: bool,
    /// Its item left the plan, so one that comes back under that id is another.
    lapsed: bool,
    /// The row's notes when it was decided, and whether a colleague has taken one of them out.
    notes: Vec<Value>,
    lost_a_note: bool,
    /// How the other rows stood.
    others: Others,
}

/// For a requirement, what its controls indicate. For a section, each finding by its id and title.
type Others = BTreeMap<[String; 2], String>;

impl Decision {
    fn is_undermined(&self, now: &Others) -> bool {
        let rank = |status: &str| {
            ["not_met", "partially_met"].iter().position(|it| *it == status).unwrap_or(2)
        };
        let prose = self.fields.get("text").map(|text| plain(text).to_lowercase());
        let undermines = |(name, then): (&[String; 2], &String)| match (&prose, now.get(name)) {
            (Some(prose), now) => {
                now != Some(then) && name.iter().any(|it| prose.contains(&it.to_lowercase()))
            }
            (None, Some(now)) => rank(now) < rank(then).min(rank(&plain(&self.fields["status"]))),
            (None, None) => false,
        };
        !self.earlier && (self.lost_a_note || self.others.iter().any(undermines))
    }
}

#[derive(Clone, Debug, Default)]
pub struct Row {
    pub decision: Option<Decision>,
    pub basis: Basis,
    others: Others,
    /// How often it was decided or returned to unreviewed.
    pub verdicts: usize,
    /// How often anything but a note touched it or its basis.
    pub moves: usize,
    /// Who last did.
    pub mover: &'static str,
}

#[derive(Clone, Default)]
pub struct Model {
    rows: BTreeMap<(&'static str, String), Row>,
    runs: BTreeMap<&'static str, Value>,
    closed: bool,
}

fn quotes(finding: &Value) -> Basis {
    let quote = |it: &Value| format!("{} {} {}", it["quote"], it["stance"], it["shows"]);
    counted(finding).map(quote).collect()
}

/// A candidate that has only come up is no quote yet.
fn counted(finding: &Value) -> impl Iterator<Item = &Value> {
    items(&finding["citations"]).iter().filter(|it| it["came_up"] != true)
}

fn is_vouched(finding: &Value) -> bool {
    is_decided(finding) || !items(&finding["notes"]).is_empty()
}

fn operates(finding: &Value) -> bool {
    counted(finding).any(|it| it["shows"] == "operation")
}

pub fn supports_more_than_policy(finding: &Value) -> bool {
    is_vouched(finding) || operates(finding)
}

fn tiles(gaps: &Value) -> String {
    let tile = |score: &Value| {
        json!(["met", "applicable", "not_met", "partially_met"].map(|it| &score[it]))
    };
    format!("{} {}", tile(&gaps["score"]), tile(&gaps["frameworks"][0]["score"]))
}

fn basis(artifact: &str, row: &Value, now: &Shown) -> Basis {
    match artifact {
        "soa" => [plain(&row["without"])].into(),
        "gaps" => quotes(row),
        "maturity" => {
            let finding = &now.rows["gaps"][&plain(&row["id"])];
            let standing = format!("{}, vouched: {}", finding["status"], is_vouched(finding));
            quotes(finding).into_iter().chain([standing]).collect()
        }
        "poam" => {
            let is_covered = |finding: &&Value| {
                items(&row["controls"]).contains(&finding["id"])
                    || items(&row["requirements"]).iter().any(|it| it["id"] == finding["id"])
            };
            let covered = now.rows["gaps"].values().filter(is_covered);
            covered.map(|it| format!("{} is {}", it["id"], it["status"])).collect()
        }
        "report" => {
            let figures = items(&row["figures"]).iter().map(plain);
            // The summary is read beside the tiles, so it rests on their scores too.
            let has_tiles = row["id"] == "summary" && !row["figures"].is_null();
            figures.chain(has_tiles.then(|| tiles(&now.drafts["gaps"]))).collect()
        }
        _ => Basis::new(),
    }
}

fn others(artifact: &str, row: &Value, now: &Shown) -> Others {
    let standing =
        |it: &Value, status: &str| ([&it["id"], &it["title"]].map(plain), plain(&it[status]));
    match artifact {
        "gaps" if row["by_controls"].is_string() => [standing(row, "by_controls")].into(),
        "report" => now.rows["gaps"].values().map(|it| standing(it, "status")).collect(),
        _ => Others::new(),
    }
}

impl Row {
    pub fn counting(&self) -> Option<&Decision> {
        let stands = |it: &&Decision| it.basis == self.basis && !it.is_undermined(&self.others);
        self.decision.as_ref().filter(|it| !it.earlier && !it.lapsed).filter(stands)
    }

    /// A decision that one can confirm.
    pub fn waiting(&self) -> Option<&Decision> {
        self.decision.as_ref().filter(|it| !it.lapsed && self.counting().is_none())
    }

    pub fn waiting_level(&self) -> Option<u64> {
        self.waiting()?.fields.get("level")?.as_u64()
    }

    fn apply(&mut self, by: &'static str, edit: &Value, cited: Basis, notes: &[Value]) {
        const FIELDS: [&str; 10] = [
            "kind",
            "date",
            "applicability",
            "status",
            "provider",
            "level",
            "owner",
            "severity",
            "due",
            "text",
        ];
        let set = FIELDS.iter().filter(|name| !edit[**name].is_null());
        let set: Vec<_> = set.map(|name| (name.to_string(), edit[*name].clone())).collect();
        let counted = self.counting().cloned();
        let before = std::mem::replace(&mut self.basis, cited);
        let kept = if edit["confirm"] == true { self.decision.as_ref() } else { counted.as_ref() };
        if edit["withdraw"] == true {
            self.decision = None;
        } else if edit["confirm"] == true || !set.is_empty() {
            let mut fields = kept.map(|it| it.fields.clone()).unwrap_or_default();
            if !edit["status"].is_null() {
                fields.remove("provider");
            }
            fields.extend(set);
            let (reason, basis) = (plain(&edit["reason"]), self.basis.clone());
            let (notes, others) =
                (notes.iter().map(|it| it["revision"].clone()).collect(), self.others.clone());
            self.decision =
                Some(Decision { by, reason, fields, basis, notes, others, ..Decision::default() });
        } else {
            if let Some(theirs) = self.decision.as_mut().filter(|it| it.by != by) {
                theirs.lost_a_note |=
                    items(&edit["drop_notes"]).iter().any(|it| theirs.notes.contains(it));
            }
            // Whoever cites or drops a quote has seen it.
            let own = |it: &&mut Decision| it.by == by && !it.earlier && it.basis == before;
            if let Some(decision) = self.decision.as_mut().filter(own) {
                decision.basis = self.basis.clone();
            }
            if before != self.basis || !edit["drop_citations"].is_null() {
                (self.moves, self.mover) = (self.moves + 1, by);
            }
            return;
        }
        (self.verdicts, self.moves, self.mover) = (self.verdicts + 1, self.moves + 1, by);
    }

    fn check(&self, artifact: &str, row: &Value, gaps: &Rows) {
        let told = format!("\nthe {artifact} row: {row}\nthe model: {self:?}");
        if let Some(decision) = self.counting().filter(|_| row["excluded"] != true) {
            assert!(is_decided(row) && !is_stale(row), "its basis stands, yet it does not{told}");
            assert_eq!(row["decision"]["by"], decision.by, "{told}");
            let reason = plain(&row["decision"]["reason"]);
            let is_theirs = reason.contains(&decision.reason) || reason == "[erased]";
            assert!(is_theirs, "another decision counts{told}");
            for (name, value) in &decision.fields {
                assert_eq!(plain(&row[name]), plain(value), "{name} is not as decided{told}");
            }
            return;
        }
        assert!(
            !is_decided(row),
            "a decision counts that is gone, or whose basis has changed{told}"
        );
        if row["excluded"] == true {
            return;
        }
        assert!(is_as_proposed(artifact, row, gaps), "it does not read as proposed{told}");
        match &self.decision {
            None => assert!(!is_stale(row) || row["previous"]["earlier"] == true, "{told}"),
            Some(decision) if decision.lapsed => {}
            Some(decision) => {
                let previous = &row["previous"];
                assert_eq!(previous["by"], decision.by, "the decision is not kept{told}");
                assert_eq!(previous["earlier"] == true, decision.earlier, "{told}");
                let differs = decision.basis != self.basis || decision.is_undermined(&self.others);
                assert!(is_stale(row) == differs || decision.brings_quotes, "stale or not{told}");
                if let Some(value) = decision.fields.get(headline(artifact)) {
                    assert_eq!(plain(&previous["value"]), plain(value), "{told}");
                }
            }
        }
    }
}

/// By the rules of the agents that use no language model.
fn is_as_proposed(artifact: &str, row: &Value, gaps: &Rows) -> bool {
    match artifact {
        "soa" => row["applicability"] == "applicable",
        "gaps" if row["by_controls"].is_string() => {
            let is_blank = |id: &Value| gaps[&plain(id)]["status"] == "not_evidenced";
            let has_no_lead =
                quotes(row).is_empty() && items(&row["controls"]).iter().all(is_blank);
            row["status"] == if has_no_lead { "not_evidenced" } else { "requires_validation" }
        }
        "gaps" if quotes(row).is_empty() => row["status"] == "not_evidenced",
        "gaps" => row["status"] == "requires_validation",
        "maturity" => {
            let finding = &gaps[&plain(&row["id"])];
            let level = match plain(&finding["status"]).as_str() {
                "not_met" => Some(0),
                "partially_met" => Some(1 + u8::from(operates(finding))),
                "met" | "inherited" => Some(2 + u8::from(operates(finding))),
                _ => None,
            };
            row["level"] == json!(level)
        }
        "poam" => row["status"] == "open",
        "report" => !plain(&row["text"]).contains("Remark"),
        _ => true,
    }
}

impl Model {
    pub fn row(&self, artifact: &'static str, key: &str) -> Row {
        self.rows.get(&(artifact, key.into())).cloned().unwrap_or_default()
    }

    /// `after` is the row once the edit was saved, of which only a finding's quotes are taken.
    pub fn apply(&mut self, artifact: &'static str, by: &'static str, edit: &Value, after: &Value) {
        let row = self.rows.entry((artifact, crate::decisions::rows::key(edit))).or_default();
        if self.closed {
            (row.verdicts, row.moves, row.mover) = (row.verdicts + 1, row.moves + 1, by);
        } else {
            let cited = if artifact == "gaps" { quotes(after) } else { row.basis.clone() };
            row.apply(by, edit, cited, items(&after["notes"]));
        }
    }

    /// Takes in what each row now rests on, and says what that did to decisions.
    pub fn observe(&mut self, now: &Shown) -> Vec<String> {
        // Only an erasure changes a closed assessment, and that must make nothing stale.
        if std::mem::replace(&mut self.closed, now.is_closed()) {
            return Vec::new();
        }
        let mut occurred = Vec::new();
        for (artifact, rows) in &now.rows {
            let run = &now.drafts[artifact]["run"];
            let is_rerun = self.runs.insert(artifact, run.clone()).is_some_and(|last| last != *run);
            for (key, shown) in rows {
                let row = self.rows.entry((artifact, key.clone())).or_default();
                let (counted, basis) = (row.counting().is_some(), basis(artifact, shown, now));
                let had_stood = row.decision.as_ref().map(|it| it.is_undermined(&row.others));
                row.others = others(artifact, shown, now);
                let stands = row.decision.as_ref().map(|it| it.is_undermined(&row.others));
                if basis != row.basis || *artifact == "report" && had_stood != stands {
                    (row.basis, row.moves, row.mover) = (basis, row.moves + 1, "");
                }
                occurred.extend(match (&row.decision, row.counting()) {
                    (_, Some(_)) => is_rerun.then(|| "outlasted a rerun".into()),
                    (Some(it), _) if it.earlier && it.basis == row.basis => {
                        Some("carried over".into())
                    }
                    (Some(it), _) if it.earlier => Some("carried over stale".into()),
                    _ => counted.then(|| format!("stale {artifact}")),
                });
            }
            let gone = self
                .rows
                .iter_mut()
                .filter(|((of, key), _)| of == artifact && !rows.contains_key(key));
            for (_, row) in gone {
                row.moves += 1;
                if *artifact == "poam" {
                    let own = row.decision.iter_mut().filter(|it| !it.earlier);
                    own.for_each(|decision| decision.lapsed = true);
                }
            }
        }
        occurred
    }

    pub fn check(&self, now: &Shown) {
        let none = Rows::new();
        for (artifact, rows) in &now.rows {
            for (key, row) in rows {
                self.row(artifact, key).check(artifact, row, now.rows.get("gaps").unwrap_or(&none));
            }
        }
    }

    /// Next year's, from this one at its end.
    pub fn carried_over(&self, last: &Shown) -> Self {
        let mut next = Self::default();
        for artifact in ["soa", "gaps", "maturity"] {
            for (key, row) in last.rows[artifact].iter().filter(|(_, row)| row["excluded"] != true)
            {
                let by_hand = items(&row["citations"]).iter().any(|it| it["by"].is_string());
                let brings_quotes = by_hand || !items(&row["dropped"]).is_empty();
                let decision = self.row(artifact, key).counting().cloned().map(|it| Decision {
                    basis: basis(artifact, row, last),
                    earlier: true,
                    brings_quotes,
                    ..it
                });
                next.rows.insert((artifact, key.clone()), Row { decision, ..Row::default() });
            }
        }
        next
    }
}
