use std::path::{Path, PathBuf};

use anyhow::{Context as _, Result};
use attesta_domain::{
    AssessmentId,
    artifact::ArtifactKind,
    scope::{Facet, Period, parse_day},
    wire::{Command, Creation},
    workflow::Workflow,
};
use attesta_engine::{Error, Session, Submission, View};
use chrono::{NaiveDate, Utc};
use clap::Args;

use super::{catalog::Which, soc2::Soc2Options};
use crate::{
    context::Context,
    input::{one_of, read_text},
    render, review,
};

#[derive(Args)]
#[command(after_help = "Examples:
  attesta assess ./policies --framework iso-27001 --organization \"Example Ltd\" --without premises
  attesta assess ./policies --framework soc2 --soc2-type 2 --soc2-category availability
  attesta assess ./policies --catalog scf.xlsx --framework iso-27001 --framework gdpr
  attesta assess ./policies --catalog our-checklist.xlsx")]
pub struct Assess {
    /// Folders, files or zip files
    #[arg(required = true, value_name = "DIR")]
    paths: Vec<PathBuf>,
    #[command(flatten)]
    which: Which,
    /// An alias such as iso-27001, or a column header; see `attesta catalog frameworks`
    #[arg(long = "framework", value_name = "NAME")]
    frameworks: Vec<String>,
    #[command(flatten)]
    soc2: Soc2Options,
    /// Who is assessed [default: the folder's name]
    #[arg(long, value_name = "NAME")]
    organization: Option<String>,
    /// What is assessed [default: the whole organization]
    #[arg(long, value_name = "TEXT")]
    scope: Option<String>,
    /// What the organization does not have, so that requirements about it can be excluded
    #[arg(long, value_name = "WHAT", value_parser = one_of::<Facet>())]
    without: Vec<Facet>,
    /// The audit period's first day [default: a year before its last]
    #[arg(long, value_name = "YYYY-MM-DD", value_parser = parse_day)]
    from: Option<NaiveDate>,
    /// The audit period's last day [default: today]
    #[arg(long, value_name = "YYYY-MM-DD", value_parser = parse_day)]
    to: Option<NaiveDate>,
    /// scf-assessment, four-eyes, gap-analysis, or your own
    #[arg(long, value_name = "NAME|FILE")]
    workflow: Option<String>,
    /// The maturity level to aim for [default: 3]
    #[arg(long, value_name = "0-5")]
    maturity_target: Option<u8>,
    /// A closed assessment to start from: its scope and frameworks, and its decisions as proposals
    #[arg(long, value_name = "ID")]
    previous: Option<String>,
    /// A stage that is to wait for an outside agent
    #[arg(long, value_name = "STAGE", value_parser = one_of::<ArtifactKind>())]
    outside: Vec<ArtifactKind>,
}

impl Assess {
    pub async fn run(mut self, context: &Context) -> Result<()> {
        // Everything that can be wrong is looked at before anything is stored.
        let files = attesta_reading::gather(&self.paths)?;
        let own_workflow =
            self.workflow.as_deref().map(Path::new).filter(|path| path.extension().is_some());
        let own_workflow = own_workflow.map(read_workflow).transpose()?;
        let (engine, session) = (context.engine().await?, context.session().await?);
        context.require_work()?;
        let previous = self.inherit(&session).await?;
        let earlier = previous.as_ref().map(|it| &it.charter.catalog);
        let catalog = self.which.with_frameworks(context, &self.frameworks, earlier).await?;
        let (aliases, mut chosen) = (engine.aliases()?, Vec::new());
        for name in &self.frameworks {
            let framework = catalog.framework(name, &aliases);
            chosen.push(framework.map_err(|error| Error::refused("UNKNOWN_FRAMEWORK", error))?);
        }
        let earlier = match &previous {
            Some(previous) => previous.resolved_frameworks().await?,
            None => Vec::new(),
        };
        let soc2 =
            self.soc2.choice(context, &chosen, earlier.into_iter().find_map(|it| it.soc2))?;
        let pinned = catalog.reference();
        // What was left out of a checklist is missing from the assessment, so it is said here too.
        let warnings = catalog.only_framework().map_or(Vec::new(), |_| catalog.summary().warnings);

        let id = AssessmentId(uuid::Uuid::new_v4());
        let documents = session.upload_documents(id, files, None).await?;
        let counted = render::count(documents.len(), "document");
        let year = Period::year_ending(self.to.unwrap_or(Utc::now().date_naive()));
        let period = self
            .from
            .or(self.to)
            .map(|_| Period { start: self.from.unwrap_or(year.start), ..year });
        let creation = Creation {
            organization: self.organization.unwrap_or_else(|| folder_name(&self.paths[0])),
            scope: self.scope.unwrap_or_default(),
            without: self.without.into_iter().collect(),
            period,
            workflow: self.workflow.filter(|_| own_workflow.is_none()),
            automatic: true,
            previous: previous.map(|it| it.id),
            outside: self.outside,
            maturity_target: self.maturity_target,
            frameworks: self.frameworks,
            soc2,
            documents,
            ..Default::default()
        };
        let submission = Submission::new(id, Command::CreateAssessment(Box::new(creation)));
        session
            .insist(Submission { workflow: own_workflow, catalog: Some(catalog), ..submission })
            .await?;
        context.output.note(&format!("Assessment {} has {counted}.", render::short(id)));
        if !pinned.sample {
            context.output.note(&format!("It uses {}.", render::line(&pinned.name())));
        }
        for warning in warnings {
            context.output.note(&render::line(&warning));
        }

        let mut view = context.carry_on(&session, id).await?;
        super::steer::warn_of_unreadable(context, &view).await?;
        if context.output.may_ask() {
            view = review::at_gates(context, &session, view).await?;
        }
        super::conclude(context, &view).await
    }

    /// Takes from the previous assessment whatever the command line leaves out.
    async fn inherit(&mut self, session: &Session) -> Result<Option<View>> {
        let Some(id) = &self.previous else { return Ok(None) };
        let previous = session.view(session.assessment_id(id).await?).await?;
        let scope = previous.scope().await?;
        self.organization.get_or_insert(scope.organization);
        self.scope.get_or_insert(scope.statement);
        self.maturity_target.get_or_insert(previous.charter.maturity_target);
        if self.without.is_empty() {
            self.without.extend(scope.without);
        }
        if self.frameworks.is_empty() {
            self.frameworks.extend(previous.frameworks().iter().map(|it| it.id.clone()));
        }
        Ok(Some(previous))
    }
}

fn read_workflow(path: &Path) -> Result<Workflow> {
    Workflow::parse(&read_text(path)?)
        .with_context(|| format!("the workflow in {} is not valid", path.display()))
}

/// The nearest folder whose name says more than "documents".
fn folder_name(path: &Path) -> String {
    const GENERIC: [&str; 6] = ["docs", "documents", "policies", "evidence", "files", "data"];
    let path = path.canonicalize().unwrap_or_else(|_| path.into());
    // A file's name must stay erasable with the file, so it never becomes the organization's.
    let names = path.ancestors().filter(|it| it.is_dir()).filter_map(Path::file_name);
    let mut names = names.map(|name| name.to_string_lossy().into_owned());
    names
        .find(|name| !GENERIC.contains(&&*name.to_lowercase()))
        .unwrap_or("The organization".into())
}
