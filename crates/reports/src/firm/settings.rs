//! `firm.yml` in the config folder, and the files that it names.

use std::{
    collections::BTreeMap,
    fmt, fs,
    io::{self, Read},
    path::{Path, PathBuf},
};

use attesta_domain::Tenant;
use serde::{Deserialize, Serialize};

use super::{Firm, Logo};
use crate::{docx::Template, text::one_line};

const NAMES: [&str; 2] = ["firm.yml", "firm.yaml"];
const MAX_SETTINGS_BYTES: u64 = 1 << 20;
/// Each stands in a footer or on a cover.
const MOST_CHARACTERS: usize = 200;

#[derive(Debug, thiserror::Error)]
#[error("{}: {cause}", file.display())]
pub struct FirmError {
    file: PathBuf,
    cause: String,
}

impl FirmError {
    fn about(file: &Path, cause: impl ToString) -> Self {
        Self { file: file.into(), cause: cause.to_string() }
    }
}

/// A tenant that is not listed has no firm.
#[derive(Debug, Default, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Firms {
    #[serde(default)]
    pub tenants: BTreeMap<Tenant, FirmSettings>,
}

/// Paths start from the config folder.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct FirmSettings {
    pub name: Option<String>,
    pub assessor: Option<String>,
    pub marking: Option<String>,
    pub logo: Option<String>,
    pub template: Option<String>,
}

impl Firms {
    /// As with the other config files, `.yaml` and any letter case count too.
    pub fn file(config: &Path) -> PathBuf {
        let entries = fs::read_dir(config).into_iter().flatten().flatten();
        let ours =
            entries.filter(|it| NAMES.iter().any(|name| it.file_name().eq_ignore_ascii_case(name)));
        ours.map(|it| it.path()).max().unwrap_or_else(|| config.join(NAMES[0]))
    }

    pub fn load(config: &Path) -> Result<Self, FirmError> {
        let file = Self::file(config);
        if matches!(file.try_exists(), Ok(false)) {
            return Ok(Self::default());
        }
        read(&file, MAX_SETTINGS_BYTES, |bytes| {
            let firms = serde_saphyr::from_slice::<Option<Self>>(&bytes);
            firms.map(Option::unwrap_or_default).map_err(|cause| cause.to_string())
        })
    }
}

/// As YAML, of which a JSON string is a part.
impl fmt::Display for Firms {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut listed =
            self.tenants.iter().filter(|(_, it)| it.parts().next().is_some()).peekable();
        writeln!(f, "tenants:{}", if listed.peek().is_some() { "" } else { " {}" })?;
        for (tenant, settings) in listed {
            writeln!(f, "  \"{tenant}\":")?;
            for (name, value) in settings.parts() {
                writeln!(f, "    {name}: {}", serde_json::Value::from(value))?;
            }
        }
        Ok(())
    }
}

impl FirmSettings {
    /// Those that are set, by name.
    pub fn parts(&self) -> impl Iterator<Item = (&'static str, &str)> {
        let Self { name, assessor, marking, logo, template } = self;
        let names = ["name", "assessor", "marking", "logo", "template"];
        let parts = names.into_iter().zip([name, assessor, marking, logo, template]);
        parts.filter_map(|(name, value)| Some((name, value.as_deref()?)))
    }

    pub fn load(&self, config: &Path) -> Result<Firm, FirmError> {
        let words = |name, text: &Option<String>| match text.as_deref().map(one_line) {
            Some(text) if text.chars().count() > MOST_CHARACTERS => {
                let cause = format!("the {name} is over {MOST_CHARACTERS} characters. Shorten it");
                Err(FirmError::about(&Firms::file(config), cause))
            }
            text => Ok(text.filter(|it| !it.is_empty())),
        };
        let path = |name: &Option<String>| {
            name.as_ref().filter(|it| !it.trim().is_empty()).map(|it| config.join(it))
        };
        let template = |bytes: Vec<u8>| Template::read(&bytes);
        Ok(Firm {
            name: words("name", &self.name)?,
            assessor: words("assessor", &self.assessor)?,
            marking: words("marking", &self.marking)?,
            logo: path(&self.logo).map(|it| read(&it, Logo::MAX_BYTES, Logo::read)).transpose()?,
            template: (path(&self.template).map(|it| read(&it, Template::MAX_BYTES, template)))
                .transpose()?,
        })
    }
}

impl Firm {
    /// A part that cannot be read fails the whole, so that nothing goes out without its marking.
    pub fn load(config: &Path, tenant: &Tenant) -> Result<Self, FirmError> {
        Firms::load(config)?.tenants.remove(tenant).unwrap_or_default().load(config)
    }
}

fn read<T>(
    file: &Path,
    most: u64,
    parse: impl FnOnce(Vec<u8>) -> Result<T, String>,
) -> Result<T, FirmError> {
    let mut bytes = Vec::new();
    let unreadable =
        |cause: io::Error| FirmError::about(file, format!("it cannot be read: {cause}"));
    fs::File::open(file)
        .and_then(|it| it.take(most + 1).read_to_end(&mut bytes))
        .map_err(unreadable)?;
    if bytes.len() as u64 > most {
        return Err(FirmError::about(file, format!("it is over the limit of {} MiB", most >> 20)));
    }
    parse(bytes).map_err(|cause| FirmError::about(file, cause))
}
