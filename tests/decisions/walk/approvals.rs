//! What an approval's hash covered is still what is shown.

use std::collections::BTreeMap;

use serde_json::Value;

use crate::decisions::{
    client::{Case, Shown},
    rows::plain,
};

/// Each draft that reached a gate, as it read then, by its gate and version.
#[derive(Default)]
pub struct Approved(BTreeMap<(String, String), Value>);

/// What may move under an approval: that it was given, and the record of work after the close.
const BESIDE: [&str; 4] = ["approved", "progress", "seen", "edited"];

impl Approved {
    pub fn remember(&mut self, gate: &str, draft: &Value) {
        self.0.insert((gate.into(), plain(&draft["version"])), draft.clone());
    }

    pub fn check(&self, now: &Shown) {
        for approval in &now.approvals {
            let gate = plain(&approval["gate"]);
            let then = &self.0[&(gate.clone(), plain(&approval["version"]))];
            assert_eq!(approval["draft"], then["draft"]);
            is_unchanged(&gate, then, &now.drafts[&*gate]);
        }
    }

    /// Also those whose approval has been voided since.
    pub fn check_every_version(&self, case: &Case) {
        for ((gate, version), then) in &self.0 {
            let now = case.get(&format!("/artifacts/{gate}?version={version}"));
            is_unchanged(&format!("version {version} of {gate}"), then, &now);
        }
    }
}

fn is_unchanged(path: &str, then: &Value, now: &Value) {
    match (then, now) {
        (Value::Object(left), Value::Object(right)) => {
            // The account of what differs from last year is read from the other assessment.
            let is_told_anew = |name: &str| name == "changes" && then["earlier"] == true;
            let is_covered =
                |name: &&String| !BESIDE.contains(&name.as_str()) && !is_told_anew(name);
            for name in left.keys().chain(right.keys()).filter(is_covered) {
                is_unchanged(&format!("{path}/{name}"), &then[name], &now[name]);
            }
        }
        (Value::Array(left), Value::Array(right)) if left.len() == right.len() => {
            for (index, (then, now)) in left.iter().zip(right).enumerate() {
                is_unchanged(&format!("{path}/{index}"), then, now);
            }
        }
        (Value::String(_), Value::String(text)) if text.contains("[erased]") => {}
        _ => assert_eq!(now, then, "{path} has changed under its approved hash"),
    }
}
