//! `attesta release-check`: one verdict on a set of policy files, prompts and workflows.

mod checks;

use std::{collections::BTreeMap, path::Path};

use anyhow::{Context as _, Result, ensure};
use attesta_domain::Hash;
use clap::{Args, ValueEnum};
use serde::{Deserialize, Serialize};
use strum::VariantArray;

use self::checks::{Candidate, Findings};
use super::{indented, parse_yaml};
use crate::{context::Context, input::read_text};

const FILE: &str = "release_check.yml";

#[derive(Args)]
pub struct ReleaseCheck {
    /// How strict each check is, as release_check.yml says
    #[arg(long, default_value = "prod", ignore_case = true)]
    profile: Profile,
}

#[derive(
    Clone, Copy, PartialEq, Eq, PartialOrd, Ord, ValueEnum, Deserialize, Serialize, strum::Display,
)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
enum Profile {
    Dev,
    Staging,
    Prod,
}

#[derive(
    Clone,
    Copy,
    PartialEq,
    Eq,
    PartialOrd,
    Ord,
    Deserialize,
    Serialize,
    strum::Display,
    VariantArray,
)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
enum Check {
    FilesLoad,
    AgentsHaveTools,
    GuardrailsHold,
    NoSecrets,
    PromptsVersioned,
    ScenariosMatch,
    FrozenHistoriesReplay,
}

#[derive(Clone, Copy, Default, PartialEq, Deserialize, Serialize)]
#[serde(rename_all = "snake_case")]
enum Mode {
    Off,
    Warn,
    #[default]
    Strict,
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct Rules {
    checks: BTreeMap<Check, BTreeMap<Profile, Mode>>,
    /// The hash of each released version of each agent's prompt.
    prompts: BTreeMap<String, BTreeMap<String, Hash>>,
}

#[derive(Clone, Copy, PartialEq, Serialize, strum::Display)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
enum Status {
    Pass,
    Warn,
    Fail,
    Off,
}

#[derive(Serialize)]
struct Row {
    check: Check,
    mode: Mode,
    status: Status,
    #[serde(flatten)]
    findings: Findings,
}

impl Rules {
    /// The operator's file changes the shipped rules only where it speaks.
    fn read(folders: &[&Path]) -> Result<Self> {
        let mut rules = Self::default();
        for path in folders.iter().map(|folder| folder.join(FILE)).filter(|path| path.exists()) {
            let own: Option<Self> = parse_yaml(&path, &read_text(&path)?)?;
            let Self { checks, prompts } = own.unwrap_or_default();
            for (check, modes) in checks {
                rules.checks.entry(check).or_default().extend(modes);
            }
            for (agent, versions) in prompts {
                rules.prompts.entry(agent).or_default().extend(versions);
            }
        }
        Ok(rules)
    }

    fn mode(&self, check: Check, profile: Profile) -> Mode {
        self.checks.get(&check).and_then(|modes| modes.get(&profile)).copied().unwrap_or_default()
    }
}

impl ReleaseCheck {
    pub async fn run(self, context: &Context) -> Result<()> {
        let shipped = tempfile::tempdir().context("cannot make a temporary folder")?;
        let (own, profile) = (context.options.config()?, self.profile);
        let candidate = Candidate::new(context, shipped.path(), own.as_deref())?;
        let (rules, mut rows) = (Rules::read(&candidate.folders())?, Vec::new());
        for &check in Check::VARIANTS {
            let mode = rules.mode(check, profile);
            let findings = match mode {
                Mode::Off => Findings::default(),
                _ => candidate.findings(check, &rules).await,
            };
            let status = match mode {
                Mode::Off => Status::Off,
                _ if findings.problems.is_empty() => Status::Pass,
                Mode::Warn => Status::Warn,
                Mode::Strict => Status::Fail,
            };
            rows.push(Row { check, mode, status, findings });
        }
        let failed = rows.iter().filter(|row| row.status == Status::Fail);
        let failed: Vec<_> = failed.map(|row| row.check.to_string()).collect();
        let verdict = if failed.is_empty() { Status::Pass } else { Status::Fail };
        let result = serde_json::json!({
            "verdict": verdict, "profile": profile, "config": own, "checks": rows,
        });
        context.output.result(&result, || {
            let config = own.map_or("the shipped config".into(), |it| it.display().to_string());
            let rows: String = rows.iter().map(Row::text).collect();
            format!("{rows}\nVerdict on {config}, for {profile}: {verdict}")
        })?;
        ensure!(failed.is_empty(), "not fit for {profile}; fix {}", failed.join(", "));
        Ok(())
    }
}

impl Row {
    fn text(&self) -> String {
        let details = self.findings.problems.iter().chain(&self.findings.notes);
        let details: String = details.map(|detail| indented(detail)).collect();
        format!("{:<6}{}\n{details}", self.status, self.check)
    }
}
