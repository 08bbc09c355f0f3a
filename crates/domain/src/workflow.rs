//! Workflow definitions: stages from a closed set of kinds, in the order in which they run.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::artifact::ArtifactKind::{self, *};

pub const DEFAULT: &str = "scf-assessment";

/// The shipped definitions, by name.
pub const SHIPPED: [(&str, &str); 3] = [
    (DEFAULT, include_str!("../workflows/scf-assessment.yml")),
    ("four-eyes", include_str!("../workflows/four-eyes.yml")),
    ("gap-analysis", include_str!("../workflows/gap-analysis.yml")),
];

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Workflow {
    pub name: String,
    #[serde(default)]
    pub description: String,
    pub stages: Vec<StageRule>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct StageRule {
    pub kind: ArtifactKind,
    pub agent: String,
    /// The drafts whose change supersedes this stage's.
    #[serde(default)]
    pub needs: Vec<ArtifactKind>,
    #[serde(default = "number::<3>")]
    pub attempts: u32,
    /// For one attempt, from when it is claimed.
    #[serde(default = "number::<900>")]
    pub deadline_seconds: u32,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub gate: Option<GateRule>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct GateRule {
    /// An approver needs one of these.
    pub roles: Vec<String>,
    #[serde(default = "number::<1>")]
    pub quorum: u32,
    #[serde(default = "yes")]
    pub editor_may_approve: bool,
    /// Takes only approvals signed with the person's own key.
    #[serde(default)]
    pub signed: bool,
}

fn number<const N: u32>() -> u32 {
    N
}

fn yes() -> bool {
    true
}

#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub struct WorkflowError(String);

impl Workflow {
    pub fn parse(yaml: &str) -> Result<Self, WorkflowError> {
        let written: Option<Self> =
            serde_saphyr::from_str(yaml).map_err(|error| WorkflowError(error.to_string()))?;
        let empty =
            "it is empty; give it a `name` and `stages`, as in those that `attesta init` writes";
        let mut workflow = written.ok_or_else(|| WorkflowError(empty.into()))?;
        // A principal's roles are kept in lower case, so nobody could pass a gate for `Client`.
        let gates = workflow.stages.iter_mut().filter_map(|stage| stage.gate.as_mut());
        for role in gates.flat_map(|gate| &mut gate.roles) {
            *role = role.trim().to_lowercase();
        }
        workflow.check().map_err(WorkflowError)?;
        Ok(workflow)
    }

    pub fn shipped(name: &str) -> Option<Self> {
        let (_, yaml) = SHIPPED.iter().find(|(shipped, _)| *shipped == name)?;
        Some(Self::parse(yaml).expect("the shipped workflows are tested"))
    }

    pub fn stage(&self, kind: ArtifactKind) -> Option<&StageRule> {
        self.stages.iter().find(|stage| stage.kind == kind)
    }

    pub fn gates(&self) -> impl Iterator<Item = ArtifactKind> {
        self.stages.iter().filter(|stage| stage.gate.is_some()).map(|stage| stage.kind)
    }

    /// Whether a change to `input` reaches `kind`, directly or through other stages.
    pub fn depends(&self, kind: ArtifactKind, input: ArtifactKind) -> bool {
        let needs = |stage: &StageRule| stage.needs.iter().any(|need| self.depends(*need, input));
        kind == input || self.stage(kind).is_some_and(needs)
    }

    fn check(&self) -> Result<(), String> {
        if self.stages.last().is_none_or(|last| last.gate.is_none()) {
            return Err("the last stage needs a gate, or nobody would approve the result".into());
        }
        for (index, stage) in self.stages.iter().enumerate() {
            let earlier: Vec<_> = self.stages[..index].iter().map(|stage| stage.kind).collect();
            self.check_stage(stage, &earlier)
                .map_err(|cause| format!("stage {}: {cause}", stage.kind))?;
        }
        Ok(())
    }

    fn check_stage(&self, stage: &StageRule, earlier: &[ArtifactKind]) -> Result<(), String> {
        if let Some(before) = earlier.iter().find(|before| **before >= stage.kind) {
            return Err(format!("it cannot come after {before}"));
        }
        if let Some(need) = stage.needs.iter().find(|need| !earlier.contains(need)) {
            return Err(format!("it needs {need}, which is not an earlier stage"));
        }
        let (always, if_present) = stage.kind.reads();
        let mut reads = always.iter().chain(if_present.iter().filter(|it| earlier.contains(it)));
        if let Some(read) = reads.find(|read| !self.depends(stage.kind, **read)) {
            return Err(format!("it reads {read}, so list that under `needs`"));
        }
        if !(1..=20).contains(&stage.attempts) || stage.deadline_seconds == 0 {
            return Err("`attempts` is from 1 to 20, and `deadline_seconds` at least 1".into());
        }
        match &stage.gate {
            Some(gate) if gate.roles.is_empty() || gate.quorum == 0 => {
                Err("a gate needs a role, and a quorum of at least 1".into())
            }
            None if matches!(stage.kind, Soa | Gaps | Maturity | Poam | Report) => {
                Err("it needs a gate, since only a person makes it final".into())
            }
            _ => Ok(()),
        }
    }
}

impl ArtifactKind {
    /// What the stage cannot do without, and what it also reads when the workflow has it.
    fn reads(self) -> (&'static [Self], &'static [Self]) {
        match self {
            Documents | Mappings => (&[], &[]),
            Coverage => (&[Documents], &[]),
            Soa => (&[Mappings], &[]),
            Evidence => (&[Documents, Soa], &[]),
            Gaps => (&[Soa, Evidence], &[]),
            Maturity => (&[Gaps], &[]),
            Poam => (&[Gaps], &[Maturity]),
            Report => (&[Gaps], &[Maturity, Poam]),
        }
    }

    /// The command that starts the stage.
    pub fn command(self) -> &'static str {
        match self {
            Documents | Coverage => "ingest",
            Mappings => "select_frameworks",
            Soa => "propose_soa",
            Evidence => "analyze_evidence",
            Gaps => "analyze_gaps",
            Maturity => "assess_maturity",
            Poam => "plan_poam",
            Report => "write_report",
        }
    }
}
