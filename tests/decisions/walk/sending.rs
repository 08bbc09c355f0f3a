//! Sends commands as a page does, and holds each answer to what its sender had seen.

use std::collections::BTreeSet;

use reqwest::Method;
use serde_json::{Value, json};

use super::{Tab, Walk, checks, is_old, model::supports_more_than_policy};
use crate::decisions::rows::{self, each, items, key, plain};

fn only_notes(edit: &Value) -> bool {
    let plain = ["id", "framework", "seen", "reason", "drop_notes"];
    edit.as_object().unwrap().keys().all(|name| plain.contains(&name.as_str()))
}

impl Walk<'_> {
    pub(super) fn reload(&mut self, tab: usize) {
        let revisions = self.now.drafts.keys().filter(|_| is_old()).map(|artifact| {
            let sheet = self.case.page(&format!("/review/{artifact}/rows"));
            (*artifact, serde_json::from_str::<Value>(&sheet).unwrap()["seen"].clone())
        });
        let (shown, model, revisions) = (self.now.clone(), self.model.clone(), revisions.collect());
        self.tabs[tab] = Tab { shown, model, revisions, person: self.tabs[tab].person };
        self.log.steps.push(format!("{} tab {tab} reloads", self.step));
    }

    /// Whether the edits were saved, perhaps after overriding a clash.
    pub(super) fn revise(&mut self, tab: usize, artifact: &'static str, edits: Vec<Value>) -> bool {
        let mut command = rows::revise(artifact, edits.clone());
        command["bulk"] = json!(edits.len() > 1 && self.chance(50));
        let (mut unseen, mut moved) = (BTreeSet::new(), BTreeSet::new());
        for key in edits.iter().filter(|edit| !only_notes(edit)).map(key) {
            let (then, now) =
                (self.tabs[tab].model.row(artifact, &key), self.model.row(artifact, &key));
            if then.verdicts != now.verdicts || (then.basis != now.basis && !is_old()) {
                unseen.insert(key.clone());
            }
            if then.moves != now.moves {
                moved.insert(key);
            }
        }
        let seen = self.tabs[tab].revisions.get(artifact).cloned();
        let mut outcome = self.send(command.clone(), seen);
        let held: BTreeSet<_> = each(&outcome["clashes"], "row").into_iter().collect();
        if checks("unseen") && (outcome["code"] == "OK" || !held.is_empty()) {
            assert!(unseen.is_subset(&held), "tab {tab} had not seen {unseen:?}: {outcome}");
            assert!(held.is_subset(&moved), "of those held, only {moved:?} changed: {outcome}");
        }
        if outcome["code"] == "ROW_CHANGED" {
            for mover in
                held.iter().map(|key| self.model.row(artifact, key).mover).collect::<Vec<_>>()
            {
                match mover {
                    "" => self.log.count("clash with new evidence"),
                    _ if mover == self.case.name() => self.log.count("clash with oneself"),
                    _ => self.log.count("clash with a colleague"),
                }
            }
            // What there was to confirm or to take back may be gone.
            let decides = |edit: &Value| edit["confirm"].is_null() && edit["withdraw"].is_null();
            if is_old() || !edits.iter().all(decides) || self.chance(35) {
                return false;
            }
            for clash in items(&outcome["clashes"]) {
                let index = edits.iter().position(|edit| clash["row"] == key(edit)).unwrap();
                command["rows"][index]["seen"] = clash["seen"].clone();
            }
            outcome = self.send(command, None);
            self.log.count("override");
        }
        self.conclude(artifact, &edits, &outcome)
    }

    fn conclude(&mut self, artifact: &'static str, edits: &[Value], outcome: &Value) -> bool {
        let is_invalid = |edit: &Value| {
            let confirmed = self.model.row(artifact, &key(edit)).waiting_level();
            let level = edit["level"].as_u64().or(confirmed.filter(|_| edit["confirm"] == true));
            let finding = || &self.now.rows["gaps"][&key(edit)];
            (level > Some(2) && !supports_more_than_policy(finding()))
                || (self.now.is_closed() && !edit["action"].is_null() && !is_old())
        };
        if edits.iter().any(is_invalid) {
            assert_eq!(outcome["code"], "INVALID_ROW", "{outcome}");
            self.log.count(if self.now.is_closed() { "progress refused" } else { "level refused" });
            return false;
        }
        assert_eq!(outcome["code"], "OK", "{outcome}");
        let after = self.case.rows(artifact);
        for edit in edits {
            let (key, before) = (key(edit), self.model.row(artifact, &key(edit)));
            self.model.apply(artifact, self.case.name(), edit, &after[&key]);
            let is_verdict = self.model.row(artifact, &key).verdicts != before.verdicts;
            let theirs = before.counting().filter(|it| it.by != self.case.name());
            if checks("unseen")
                && is_verdict
                && theirs.is_some()
                && !self.now.is_closed()
                && !is_old()
            {
                assert!(each(&outcome["replaced"], "row").contains(&key), "{key}: {outcome}");
            }
        }
        self.look();
        true
    }

    /// First with no consent to void anything, and then with consent to what it was told.
    pub(super) fn send(&mut self, mut command: Value, revisions: Option<Value>) -> Value {
        let may_void = ["revise", "admit", "reject", "erase"].contains(&&*plain(&command["type"]));
        if is_old() {
            return self.send_as_of_old(&command, revisions);
        } else if may_void {
            command["voids"] = json!([]);
        }
        let (mut outcome, mut agreed) = (self.send_once(&command), Vec::new());
        if outcome["code"] == "APPROVALS_AT_STAKE" {
            self.log.count("asked about approvals");
            agreed = each(&outcome["voided"], "draft");
            command["voids"] =
                items(&outcome["voided"]).iter().map(|it| it["id"].clone()).collect();
            outcome = self.send_once(&command);
            assert_eq!(each(&outcome["voided"], "draft"), agreed, "{outcome}");
            self.log.count("void");
        }
        if checks("approvals") {
            let standing = each(&self.case.get("/exports/json")["approvals"], "draft");
            let stood = self.now.approvals.iter().map(|it| plain(&it["draft"]));
            let lost: Vec<_> = stood.filter(|draft| !standing.contains(draft)).collect();
            assert_eq!(lost, agreed, "the approvals that went, and those agreed to");
        }
        outcome
    }

    fn send_once(&mut self, command: &Value) -> Value {
        self.log.steps.push(format!("{} {} sends {command}", self.step, self.case.name()));
        let preview = (command["type"] == "revise" && self.chance(50)).then(|| {
            let preview = self.case.post("/previews", command);
            assert_eq!(self.case.head(), self.now.status["head"], "a preview left an event");
            preview
        });
        let outcome = self.case.send(command);
        self.log.steps.push(format!("  {}", outcome["code"]));
        if outcome["code"] != "OK" {
            assert_eq!(self.case.head(), self.now.status["head"], "a refusal left an event");
        }
        if let Some(preview) = preview {
            self.log.count(if preview["code"] == "OK" {
                "preview accepted"
            } else {
                "preview refused"
            });
            if checks("previews") {
                self.compare(&plain(&command["artifact"]), &preview, &outcome);
            }
        }
        outcome
    }

    fn compare(&self, artifact: &str, preview: &Value, outcome: &Value) {
        for part in ["code", "changed", "revision", "replaced", "voided", "clashes", "faults"] {
            assert_eq!(preview[part], outcome[part], "the preview's {part}");
        }
        if outcome["code"] == "OK" && !self.now.is_closed() {
            let since = &self.now.drafts[artifact]["version"];
            let changes = self.case.get(&format!("/artifacts/{artifact}/changes?since={since}"));
            assert_eq!(items(&preview["rows"]), items(&changes["rows"]), "the preview's rows");
        }
    }

    /// 0.2.0 looked for clashes only on its pages, by how many revisions the page had seen.
    fn send_as_of_old(&mut self, command: &Value, revisions: Option<Value>) -> Value {
        self.log.steps.push(format!("{} {} sends {command}", self.step, self.case.name()));
        let id = uuid::Uuid::new_v4();
        let sent = json!({ "id": id, "command": command, "seen": revisions, "reopen": true });
        let answer = self.case.browse(Method::POST, "/commands").json(&sent).send().unwrap();
        let code = answer.headers().get("attesta-code").map_or("OK", |it| it.to_str().unwrap());
        self.log.steps.push(format!("  {code}"));
        self.case.settled();
        json!({ "code": code })
    }
}
