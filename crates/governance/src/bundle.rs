//! The texts of one policy: the embedded defaults, replaced file by file from a folder.

use std::{
    collections::BTreeMap,
    fmt, fs, io,
    path::{Path, PathBuf},
};

use attesta_domain::Hash;
use include_dir::{Dir, include_dir};

static SHIPPED_PROMPTS: Dir = include_dir!("$CARGO_MANIFEST_DIR/config/prompts");

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub struct PolicyError {
    pub file: PathBuf,
    pub line: Option<u64>,
    pub message: String,
}

impl PolicyError {
    fn about(path: &Path, message: impl fmt::Display) -> Self {
        Self { file: path.into(), line: None, message: message.to_string() }
    }
}

impl fmt::Display for PolicyError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let line = self.line.map(|line| format!(":{line}")).unwrap_or_default();
        write!(f, "{}{line}: {}", self.file.display(), self.message)
    }
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct File {
    pub path: PathBuf,
    pub text: String,
}

impl File {
    /// Line ends are unified, so that a checkout on any system has the same hash.
    fn new(path: impl Into<PathBuf>, text: &str) -> Self {
        Self { path: path.into(), text: text.replace("\r\n", "\n") }
    }

    fn read(path: &Path) -> Result<Self, PolicyError> {
        let bytes = fs::read(path).map_err(|error| PolicyError::about(path, error))?;
        match encoding_rs::UTF_8.decode(&bytes) {
            (text, _, false) => Ok(Self::new(path, &text)),
            _ => Err(PolicyError::about(path, "this is not Unicode text; save it as UTF-8")),
        }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Bundle {
    pub rollout: File,
    pub matrix: File,
    pub limits: File,
    pub network: File,
    pub agents: File,
    pub http_tools: File,
    /// By agent.
    pub prompts: BTreeMap<String, File>,
}

macro_rules! shipped {
    ($name:literal) => {
        File::new($name, include_str!(concat!("../config/", $name)))
    };
}

impl Bundle {
    pub fn shipped() -> Self {
        let prompts = SHIPPED_PROMPTS.files().filter_map(|file| {
            let path = Path::new("prompts").join(file.path());
            Some((prompted_agent(&path)?, File::new(path, file.contents_utf8()?)))
        });
        Self {
            rollout: shipped!("tools_rollout.yml"),
            matrix: shipped!("rbac_tools_matrix.yml"),
            limits: shipped!("tool_limits.yml"),
            network: shipped!("network_allowlist.yml"),
            agents: shipped!("agents.yml"),
            http_tools: shipped!("http_tools.yml"),
            prompts: prompts.collect(),
        }
    }

    /// Grants no tool and reaches no host.
    pub fn closed() -> Self {
        let mut bundle = Self::shipped();
        for file in [&mut bundle.rollout, &mut bundle.matrix, &mut bundle.network] {
            file.text.clear();
        }
        bundle
    }

    pub fn read(dir: Option<&Path>) -> Result<Self, PolicyError> {
        let mut bundle = Self::shipped();
        let Some(dir) = dir else { return Ok(bundle) };
        let paths = list(dir)?;
        let Self { rollout, matrix, limits, network, agents, http_tools, prompts } = &mut bundle;
        for file in [rollout, matrix, limits, network, agents, http_tools] {
            if let Some(path) = replacement(&file.path, &paths)? {
                *file = File::read(path)?;
            }
        }
        let prompts_dir = dir.join("prompts");
        if paths.contains(&prompts_dir) {
            for path in list(&prompts_dir)? {
                if let Some(agent) = prompted_agent(&path) {
                    prompts.insert(agent, File::read(&path)?);
                }
            }
        }
        Ok(bundle)
    }

    /// Of the texts alone, so that the same policy has the same hash in any folder.
    pub fn hash(&self) -> Hash {
        let Self { rollout, matrix, limits, network, agents, http_tools, prompts } = self;
        let files = [rollout, matrix, limits, network, agents, http_tools].map(|file| &file.text);
        let prompts: Vec<_> = prompts.iter().map(|(agent, file)| (agent, &file.text)).collect();
        Hash::of_json(&(files, prompts))
    }
}

/// The text of the file `name` in a config folder, found and read as the policy's own files are.
pub fn config_text(dir: &Path, name: &Path) -> Result<Option<String>, PolicyError> {
    let mut found = dir.to_owned();
    for part in name {
        match replacement(part.as_ref(), &list(&found)?)? {
            Some(path) => found.clone_from(path),
            None => return Ok(None),
        }
    }
    File::read(&found).map(|file| Some(file.text))
}

fn list(dir: &Path) -> Result<Vec<PathBuf>, PolicyError> {
    let paths: io::Result<Vec<_>> =
        fs::read_dir(dir).and_then(|entries| entries.map(|entry| Ok(entry?.path())).collect());
    let mut paths = paths.map_err(|error| {
        PolicyError::about(dir, format_args!("cannot read this config folder: {error}"))
    })?;
    paths.sort();
    Ok(paths)
}

/// `.yaml` and any letter case count too: passing over such a file would leave the defaults in
/// force while their owner believes otherwise.
fn replacement<'a>(name: &Path, paths: &'a [PathBuf]) -> Result<Option<&'a PathBuf>, PolicyError> {
    let names = [name.into(), name.with_extension("yaml")];
    let mut found = paths.iter().filter(|path| {
        path.file_name().is_some_and(|it| names.iter().any(|name| it.eq_ignore_ascii_case(name)))
    });
    match (found.next(), found.next()) {
        (Some(first), Some(second)) => Err(PolicyError::about(
            first,
            format_args!("{} is the same config file; keep one of them", second.display()),
        )),
        (first, _) => Ok(first),
    }
}

/// Editors' hidden lock files and a folder's README are no prompts.
fn prompted_agent(path: &Path) -> Option<String> {
    let agent = path.file_name()?.to_str()?.strip_suffix(".md")?;
    (!agent.starts_with('.') && agent != "README").then(|| agent.to_owned())
}
