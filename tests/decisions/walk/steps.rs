//! Chooses what happens next. The reviewers drift towards the close, and often go back.

use rand::{RngExt, seq::IndexedRandom};
use serde_json::{Value, json};

use super::{Walk, is_old};
use crate::decisions::{
    company::{self, LATE},
    rows::{GATES, items},
};

const STEPS_A_YEAR: usize = 70;
const STEPS_AFTER_THE_CLOSE: usize = 8;

impl Walk<'_> {
    pub(super) fn chance(&mut self, percent: u32) -> bool {
        self.random.random_ratio(percent, 100)
    }

    /// What has yet to occur becomes likelier, so that a short walk meets everything.
    pub(super) fn tends_to(&mut self, what: &str, percent: u32) -> bool {
        self.chance(percent) || self.is_overdue(&[what])
    }

    fn is_overdue(&mut self, any_of: &[&str]) -> bool {
        let is_missing = any_of.iter().any(|it| !self.log.occurred.contains_key(*it));
        is_missing && self.step > 15 && self.chance(35)
    }

    pub(super) fn pick<T: Clone>(&mut self, among: &[T]) -> Option<T> {
        among.choose(&mut self.random).cloned()
    }

    pub(super) fn take_a_step(&mut self) {
        let tab = self.random.random_range(0..self.tabs.len());
        self.case.person = self.tabs[tab].person;
        if self.chance(65) {
            self.reload(tab);
        }
        if self.now.is_closed() {
            return self.after_the_close(tab);
        }
        let is_due = self.step > self.since + STEPS_A_YEAR;
        let gate = self.gate();
        if !items(&self.now.status["late_evidence"]).is_empty() && self.chance(75) {
            return self.admit_or_defer();
        }
        if is_due || (gate < self.goal && self.chance(85)) {
            return self.approve(GATES[gate]);
        }
        if self.tends_to("reject", 3) {
            self.plain("reject", self.case.verdict("reject"));
        } else if self.chance(5) || (gate > 1 && self.is_overdue(&["admit", "defer"])) {
            self.add();
        } else if self.tends_to("erase while open", 2) {
            self.erase("erase while open");
        } else {
            let artifact = self.choose_artifact(gate);
            self.edit(tab, artifact);
        }
        let (before, gate) = (gate, self.gate());
        if gate < before {
            self.goal = self.random.random_range(gate.max(1)..=before);
        } else if self.chance(40) {
            self.goal = (gate + 1).min(GATES.len() - 1);
        }
    }

    fn choose_artifact(&mut self, gate: usize) -> &'static str {
        if self.tends_to("decide soa", 2) {
            "soa"
        } else if self.tends_to("decide documents", 3) {
            "documents"
        } else if gate > 0 && self.chance(if GATES[gate] == "report" { 45 } else { 10 }) {
            "gaps"
        } else if self.chance(8) {
            GATES[self.random.random_range(0..=gate)]
        } else {
            GATES[gate]
        }
    }

    fn gate(&self) -> usize {
        let open = GATES.iter().position(|it| self.now.status["gate"]["name"] == *it);
        open.expect("a gate")
    }

    fn after_the_close(&mut self, tab: usize) {
        if self.step > self.since + STEPS_AFTER_THE_CLOSE {
            self.end_year();
            self.log.steps.push(format!("{} next year", self.step));
            self.log.count("next year");
            self.model = self.model.carried_over(&self.now);
            self.case = self.case.firm.create(company::creation_after(&self.case.id));
            self.begin_year();
        } else if self.tends_to("erase once closed", 15) {
            self.erase("erase once closed");
        } else {
            self.edit(tab, "poam");
        }
    }

    fn approve(&mut self, gate: &str) {
        if !items(&self.now.status["late_evidence"]).is_empty() {
            return self.admit_or_defer();
        }
        self.approved.remember(gate, &self.now.drafts[gate]);
        self.plain("approve", self.case.verdict("approve"));
        if self.now.is_closed() {
            self.since = self.step;
        }
    }

    fn add(&mut self) {
        // A second file of one name is a duplicate, which is worth meeting too.
        let document = company::document(self.pick(&LATE).unwrap());
        self.plain("add", json!({ "type": "add_documents", "documents": [document] }));
    }

    fn admit_or_defer(&mut self) {
        let verdict = if self.tends_to("defer", 35) { "defer" } else { "admit" };
        let mut command = json!({ "type": verdict, "reason": "Came late" });
        if !is_old() {
            command["seen"] = json!("held");
        }
        self.plain(verdict, command);
    }

    fn erase(&mut self, what: &str) {
        let is_left = |row: &&Value| row["name"] != "[erased]" && row["status"] == "read";
        let left = self.now.rows["documents"].values().filter(is_left);
        let left: Vec<_> = left.map(|row| row["id"].clone()).collect();
        if let Some(id) = self.pick(&left).filter(|_| left.len() > 3) {
            let reason = "Sent by mistake";
            self.plain(
                what,
                json!({ "type": "erase", "document": id, "reason": reason, "only_here": true }),
            );
        }
    }

    /// A command that edits no row, and must be accepted.
    fn plain(&mut self, what: &str, command: Value) {
        let outcome = self.send(command, None);
        assert_eq!(outcome["code"], "OK", "{outcome}");
        self.log.count(what);
        self.look();
    }
}
