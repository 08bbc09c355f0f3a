//! The firm that signs the deliverables, as `firm.yml` has it.

use std::path::Path;

use anyhow::{Context as _, Result};
use attesta_reports::{FirmSettings, Firms};
use clap::Args;

use crate::{context::Context, render, saving};

#[derive(Args)]
#[command(after_help = r#"An empty value, as in --marking "", takes that part away.

Example:
  attesta firm --name "Example Assurance" --marking Confidential --logo logo.png"#)]
pub struct Firm {
    /// The firm's name
    #[arg(long)]
    name: Option<String>,
    /// Who signs
    #[arg(long, value_name = "NAME")]
    assessor: Option<String>,
    /// What every page says, such as Confidential
    #[arg(long, value_name = "TEXT")]
    marking: Option<String>,
    /// A PNG or JPEG file, of which a copy is kept
    #[arg(long, value_name = "FILE")]
    logo: Option<String>,
    /// A Word file with your styles, cover, header and footer, of which a copy is kept
    #[arg(long, value_name = "FILE")]
    template: Option<String>,
}

impl Firm {
    pub async fn run(self, context: &Context) -> Result<()> {
        context.require_operator().await?;
        let (config, tenant) = (context.options.config_folder()?, &context.options.tenant());
        let Self { name, assessor, marking, logo, template } = self;
        let given = FirmSettings { name, assessor, marking, logo, template };
        let mut firms = Firms::load(&config)?;
        let settings = firms.tenants.entry(tenant.clone()).or_default();
        let is_changed = given.parts().next().is_some();
        change(settings, given, &config, tenant.as_str())?;
        let settings = settings.clone();
        if is_changed {
            save(&Firms::file(&config), firms.to_string().as_bytes())?;
        }
        if let Err(fault) = settings.load(&config) {
            context.output.note(&render::block(&format!("warning: exports will fail: {fault}")));
        }
        context.output.result(&settings, || match settings.parts().next() {
            Some(_) => render::table(
                ["part", "value"],
                settings.parts().map(|(a, b)| [a.into(), b.into()]),
            ),
            None => "No firm is set. `attesta firm --help` shows how to set one.".into(),
        })
    }
}

/// Nothing is kept unless all that was given can be used.
fn change(
    settings: &mut FirmSettings,
    given: FirmSettings,
    config: &Path,
    tenant: &str,
) -> Result<()> {
    let firm = given.load(Path::new(""))?;
    for (kept, named, value) in [
        (&mut settings.name, given.name, firm.name),
        (&mut settings.assessor, given.assessor, firm.assessor),
        (&mut settings.marking, given.marking, firm.marking),
    ] {
        if named.is_some() {
            *kept = value;
        }
    }
    let logo = firm.logo.map(|it| it.media_type.replace("image/", "logo."));
    let template = firm.template.map(|_| "template.docx".to_owned());
    for (kept, named, copy) in
        [(&mut settings.logo, given.logo, logo), (&mut settings.template, given.template, template)]
    {
        let Some(source) = named else { continue };
        *kept = copy.map(|name| format!("firm/{tenant}/{name}"));
        if let Some(copy) = kept {
            save(&config.join(copy), &std::fs::read(source)?)?;
        }
    }
    Ok(())
}

fn save(path: &Path, bytes: &[u8]) -> Result<()> {
    path.parent()
        .map_or(Ok(()), std::fs::create_dir_all)
        .and_then(|()| saving::replace(path, bytes))
        .with_context(|| {
            format!("cannot write {} (name another folder with --config)", path.display())
        })
}
