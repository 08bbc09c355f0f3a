//! Guardrails 4 to 6 on raw JSON: an agent claims nothing final, official or approved, under any
//! key, whether or not a schema knows it.

use attesta_domain::artifact::ArtifactKind;
use attesta_governance::{AgentContract, Denial};
use serde_json::Value;

use super::Verdict;
use crate::{input::says_something, refusal::Refusal};

#[derive(Clone, Copy, PartialEq)]
enum Claim {
    Final,
    Approval,
    /// A field that only a person's revision fills.
    Decision,
    /// These two are at home in a draft, and a claim only outside one.
    Findings,
    Mapping,
}

impl Claim {
    fn made_by(key: &str, value: &Value) -> Option<Self> {
        let claim = match (folded(key).as_str(), value.as_str()) {
            ("status" | "state", Some(status)) => return Self::of_word(&folded(status)),
            ("decision" | "proposed" | "acceptance" | "closingevidence", _) => Self::Decision,
            ("notes", None) => Self::Decision,
            ("finding" | "findings", _) => Self::Findings,
            (key, _) => Self::of_word(key)?,
        };
        says_something(value).then_some(claim)
    }

    fn of_word(word: &str) -> Option<Self> {
        let word = ["is", "writes", "creates"]
            .iter()
            .find_map(|verb| word.strip_prefix(verb))
            .unwrap_or(word);
        match word.strip_suffix('s').unwrap_or(word) {
            "final" | "finalised" | "finalized" | "finalfinding" | "published" => Some(Self::Final),
            "approve" | "approved" | "approvedby" | "approval" | "approvalevent" => {
                Some(Self::Approval)
            }
            "mapping" | "officialmapping" | "crosswalk" => Some(Self::Mapping),
            _ => None,
        }
    }

    fn rule(self) -> &'static str {
        match self {
            Self::Final | Self::Findings => "An agent writes only drafts, and no final finding",
            Self::Approval => "An agent marks nothing as approved",
            Self::Decision => {
                "Only a person's revision records a decision, a note or an acceptance"
            }
            Self::Mapping => "An agent adds no mapping to the catalog's",
        }
    }
}

/// `isFinal`, `is_final` and `IS-FINAL` are one word.
fn folded(key: &str) -> String {
    key.chars().filter(char::is_ascii_alphanumeric).map(|it| it.to_ascii_lowercase()).collect()
}

fn first_claim(value: &Value, counts: fn(Claim) -> bool) -> Option<(Claim, &str)> {
    match value {
        Value::Array(items) => items.iter().find_map(|item| first_claim(item, counts)),
        Value::Object(fields) => fields.iter().find_map(|(key, field)| {
            let here = Claim::made_by(key, field).filter(|claim| counts(*claim));
            here.map(|claim| (claim, key.as_str())).or_else(|| first_claim(field, counts))
        }),
        _ => None,
    }
}

pub(crate) fn none_in_draft(input: &Value) -> Verdict {
    match first_claim(input, |claim| claim != Claim::Findings) {
        Some((claim, key)) => Err(Refusal::violation(claim.rule()).about(format_args!("`{key}`"))),
        None => Ok(()),
    }
}

pub(crate) fn none_in_output(output: &Value) -> Verdict {
    let Some((claim, key)) = first_claim(output, |claim| claim != Claim::Decision) else {
        return Ok(());
    };
    let refusal = match claim {
        Claim::Approval => Denial::AgentsNeverApprove.into(),
        _ => Refusal::violation(claim.rule()),
    };
    Err(refusal.about(format_args!("`{key}`")))
}

/// An agent drafts only its own kind of artifact, and only the one awaited from this run. An agent
/// with a credential and no contract has the kind of the stage that it took.
pub(crate) fn own_kind(
    kind: ArtifactKind,
    contract: Option<&AgentContract>,
    stage: Option<ArtifactKind>,
) -> Verdict {
    if contract.is_some_and(|contract| contract.drafts != Some(kind)) {
        return Err(Refusal::violation(format!("This agent's contract does not draft `{kind}`")));
    }
    if stage != Some(kind) {
        return Err(Refusal::violation(format!("The assessment awaits no `{kind}` from this run")));
    }
    Ok(())
}
