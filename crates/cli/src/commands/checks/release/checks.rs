//! What each check of the release gate looks at.

use std::{
    collections::BTreeMap,
    path::{Path, PathBuf},
};

use anyhow::{Context as _, Result};
use attesta_audit::{Bundle, Point, Trust};
use attesta_catalog::Aliases;
use attesta_domain::workflow::Workflow;
use attesta_governance::{Policy, redact};
use serde::Serialize;
use tokio::sync::OnceCell;
use walkdir::WalkDir;

use super::{Check, FILE, Rules};
use crate::{
    commands::checks::{
        entries,
        scenario::{Status, Venue, Verdict, judge_all},
        yaml_files,
    },
    context::Context,
    input::{read_file, read_text},
    sample::{CONFIG, WORKFLOWS},
};

/// These scenarios try to break a guardrail each.
const GUARDRAIL: &str = "guardrail-";
const MAX_CONFIG_BYTES: u64 = 64 << 20;

#[derive(Default, Serialize)]
pub struct Findings {
    pub problems: Vec<String>,
    pub notes: Vec<String>,
}

/// The shipped config, with the operator's files laid over it.
pub struct Candidate<'a> {
    context: &'a Context,
    shipped: &'a Path,
    own: Option<&'a Path>,
    guardrails: OnceCell<Vec<Verdict>>,
}

impl<'a> Candidate<'a> {
    /// Writes the shipped files to the empty folder `shipped`.
    pub fn new(context: &'a Context, shipped: &'a Path, own: Option<&'a Path>) -> Result<Self> {
        CONFIG.extract(shipped)?;
        std::fs::create_dir_all(shipped.join("workflows"))?;
        WORKFLOWS.extract(shipped.join("workflows"))?;
        Ok(Self { context, shipped, own, guardrails: OnceCell::new() })
    }

    pub fn folders(&self) -> Vec<&Path> {
        [self.shipped].into_iter().chain(self.own).collect()
    }

    /// A check that cannot be made has not passed.
    pub(super) async fn findings(&self, check: Check, rules: &Rules) -> Findings {
        let mut notes = Vec::new();
        let problems = match check {
            Check::FilesLoad => self.unloadable(),
            Check::AgentsHaveTools => self.unmet_needs(),
            Check::GuardrailsHold => self.broken_guardrails().await,
            Check::NoSecrets => self.secrets(),
            Check::PromptsVersioned => self.unversioned_prompts(rules, &mut notes),
            Check::ScenariosMatch => self.mismatched_scenarios().await,
            Check::FrozenHistoriesReplay => self.broken_histories(),
        };
        let problems = problems.unwrap_or_else(|error| vec![format!("{error:#}")]);
        let temporary = self.shipped.display().to_string();
        let problems = problems.iter().map(|it| it.replace(&temporary, "(shipped)")).collect();
        Findings { problems, notes }
    }

    fn policy(&self) -> Result<Policy> {
        Policy::load(self.own).context("the policy does not load")
    }

    /// The operator's file replaces the shipped one of the same name.
    fn files(&self, folder: &str) -> Result<Vec<PathBuf>> {
        let mut by_name = BTreeMap::new();
        for folder in self.folders().iter().map(|it| it.join(folder)).filter(|it| it.is_dir()) {
            let named = |file: PathBuf| (file.file_stem().map(ToOwned::to_owned), file);
            by_name.extend(yaml_files(&folder)?.into_iter().map(named));
        }
        Ok(by_name.into_values().collect())
    }

    fn unloadable(&self) -> Result<Vec<String>> {
        let policy = self.policy();
        let workflow = |yaml: &str| {
            for stage in Workflow::parse(yaml)?.stages {
                let drafts = |policy: &Policy| policy.contract(&stage.agent)?.drafts;
                anyhow::ensure!(
                    policy.as_ref().map_or(true, |policy| drafts(policy) == Some(stage.kind)),
                    "{} has no contract in agents.yml to draft {}",
                    stage.agent,
                    stage.kind
                );
            }
            Ok(())
        };
        let aliases = |yaml: &str| Ok(Aliases::parse(yaml).map(drop)?);
        let load = |path: &Path, parse: &dyn Fn(&str) -> Result<()>| {
            let error = read_text(path).and_then(|yaml| parse(&yaml)).err()?;
            Some(format!("{}: {error:#}", path.display()))
        };
        let mut problems: Vec<_> =
            policy.as_ref().err().map(|it| format!("{it:#}")).into_iter().collect();
        let own_aliases = self.own.map(|own| own.join("frameworks.yml")).filter(|it| it.exists());
        problems.extend(own_aliases.and_then(|path| load(&path, &aliases)));
        problems.extend(self.files("workflows")?.iter().filter_map(|path| load(path, &workflow)));
        Ok(problems)
    }

    fn unmet_needs(&self) -> Result<Vec<String>> {
        let unmet = |(agent, tool)| {
            format!("{agent} needs {tool}, and may not call it; see `attesta policy tools {agent}`")
        };
        Ok(self.policy()?.unmet_needs().into_iter().map(unmet).collect())
    }

    async fn play(&self, guardrails: bool) -> Result<Vec<Verdict>> {
        self.policy()?;
        let mut files = self.files("workflows/scenarios")?;
        files.retain(|file| {
            file.file_name().unwrap_or_default().to_string_lossy().starts_with(GUARDRAIL)
                == guardrails
        });
        let venue = Venue { config: self.own.map(Path::to_owned), ..Default::default() };
        Ok(judge_all(self.context, &venue, files, false).await)
    }

    async fn guardrails(&self) -> Result<&Vec<Verdict>> {
        self.guardrails.get_or_try_init(|| self.play(true)).await
    }

    /// Only their expectations count here, and no snapshot can be updated to excuse those.
    async fn broken_guardrails(&self) -> Result<Vec<String>> {
        let verdicts = self.guardrails().await?.iter();
        let broken = verdicts.filter(|it| matches!(it.status, Status::Failed | Status::Error));
        Ok(broken.filter_map(|verdict| verdict.problem.clone()).collect())
    }

    async fn mismatched_scenarios(&self) -> Result<Vec<String>> {
        let (guardrails, others) = (self.guardrails().await?, self.play(false).await?);
        let problem =
            |it: &Verdict| Some(format!("{}\n{}", it.file.display(), it.problem.as_ref()?));
        Ok(guardrails.iter().chain(&others).filter_map(problem).collect())
    }

    /// Those that this release carries, and the operator's own bundles.
    fn broken_histories(&self) -> Result<Vec<String>> {
        attesta_audit::frozen::check()?;
        let folder = self.own.map(|own| own.join("histories")).filter(|folder| folder.is_dir());
        let mut bundles = folder.as_deref().map(entries).transpose()?.unwrap_or_default();
        bundles.retain(|path| path.extension().is_some_and(|it| it.eq_ignore_ascii_case("zip")));
        let replay = |path: &Path| -> Result<()> {
            let mut bundle = Bundle::open(std::fs::File::open(path)?)?;
            if let Some(fault) = bundle.verify(&Trust { keys: Vec::new(), receipt: None })?.fault {
                return Err(attesta_audit::Error::Fault(fault).into());
            }
            Ok(bundle.replay(Point::Latest).map(drop)?)
        };
        let broken =
            |path: &PathBuf| Some(format!("{}: {:#}", path.display(), replay(path).err()?));
        Ok(bundles.iter().filter_map(broken).collect())
    }

    /// Names the place, and never the secret.
    fn secrets(&self) -> Result<Vec<String>> {
        let mut found = Vec::new();
        for folder in self.folders() {
            let walk = WalkDir::new(folder).follow_links(true).sort_by_file_name().into_iter();
            for entry in walk.filter_entry(|entry| entry.file_name() != ".git") {
                let path = entry?.into_path();
                if !path.is_file() {
                    continue;
                }
                let bytes = read_file(&path, MAX_CONFIG_BYTES)?;
                let text = encoding_rs::UTF_8.decode(&bytes).0;
                let masked = redact(&text);
                if let Some(before) = text.lines().zip(masked.lines()).position(|(a, b)| a != b) {
                    let place = format!("{}:{}", path.display(), before + 1);
                    found.push(format!("{place}: this looks like a secret; keep it in a variable"));
                }
            }
        }
        Ok(found)
    }

    fn unversioned_prompts(&self, rules: &Rules, notes: &mut Vec<String>) -> Result<Vec<String>> {
        let mut problems = Vec::new();
        for (agent, prompt) in self.policy()?.prompts() {
            let (version, hash) = (&prompt.version, prompt.hash);
            match rules.prompts.get(agent).and_then(|released| released.get(version)) {
                Some(released) if *released == hash => {}
                Some(_) => problems.push(format!(
                    "prompts/{agent}.md is not the text that was released as version {version}; \
                     give it a new version"
                )),
                None => notes.push(format!(
                    "prompts/{agent}.md has a new version. So that its next change is noticed, add \
                     this under `prompts` in {FILE}:\n{agent}: {{ \"{version}\": \"{hash}\" }}"
                )),
            }
        }
        Ok(problems)
    }
}
