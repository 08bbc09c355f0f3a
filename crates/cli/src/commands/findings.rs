//! Concluding rows of the gap analysis, and recording the fieldwork behind them.

use anyhow::{Context as _, Result, ensure};
use attesta_domain::{
    artifact::{self, ArtifactKind, Body, Documented, FieldworkMethod, Gaps, Grade, Status},
    revision::{Edit, Edits},
    scope::parse_day,
    wire::{self, Revise},
};
use chrono::NaiveDate;
use clap::{Args, Subcommand};

use super::follow_up::edit_of;
use crate::{context::Context, input::one_of, render};

#[derive(Subcommand)]
pub enum Command {
    /// Conclude a requirement or a control, or add to its finding
    Conclude(Box<Conclusion>),
    /// Conclude requirements as their controls indicate
    #[command(after_help = "Example:
  attesta adopt 3f2a --reason \"The controls cover these requirements\"")]
    Adopt {
        id: String,
        /// [default: in bulk, each open one whose controls are all judged]
        requirements: Vec<String>,
        #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
        reason: String,
    },
    /// Record an examination, an interview or a test on a row
    Fieldwork(Fieldwork),
}

#[derive(Args)]
#[command(after_help = "Example:
  attesta conclude 3f2a 9.2.2 not_met --grade major --reason \"No internal audit has been held\"
  attesta conclude 3f2a A.8.13 --accept")]
pub struct Conclusion {
    id: String,
    /// Such as A.5.18, or iso-27001:A.5.18 where two frameworks have it
    row: String,
    #[arg(value_parser = one_of::<Status>(), ignore_case = true)]
    status: Option<Status>,
    /// Conclude it as `show` suggests, and for that reason unless you give one
    #[arg(long, conflicts_with = "design")]
    accept: bool,
    /// For a shortfall, the statement of the finding
    #[arg(
        long,
        value_name = "TEXT",
        allow_hyphen_values = true,
        default_value = "",
        hide_default_value = true
    )]
    reason: String,
    #[arg(long, value_parser = one_of::<Grade>(), ignore_case = true)]
    grade: Option<Grade>,
    #[arg(long, value_name = "STATUS", value_parser = one_of::<Status>(), ignore_case = true, hide_possible_values = true)]
    design: Option<Status>,
    #[arg(long, value_name = "STATUS", value_parser = one_of::<Status>(), ignore_case = true, hide_possible_values = true)]
    operation: Option<Status>,
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    root_cause: Option<String>,
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    corrective_action: Option<String>,
    /// Who operates it, if it is inherited
    #[arg(long, value_name = "NAME")]
    provider: Option<String>,
    /// Whether the information that the clause requires is there
    #[arg(long, value_parser = one_of::<Documented>(), ignore_case = true)]
    documented: Option<Documented>,
}

#[derive(Args)]
#[command(after_help = "Example:
  attesta fieldwork 3f2a A.5.18 test --with \"Head of IT\" --sample 25 --exceptions 2 \\
      --reason \"Two leavers kept access\"")]
pub struct Fieldwork {
    id: String,
    row: String,
    #[arg(value_parser = one_of::<FieldworkMethod>(), ignore_case = true)]
    method: FieldworkMethod,
    /// What you saw
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    reason: String,
    #[arg(long, value_name = "ROLE")]
    with: Option<String>,
    /// [default: today]
    #[arg(long, value_name = "YYYY-MM-DD", value_parser = parse_day)]
    date: Option<NaiveDate>,
    #[arg(long, value_name = "COUNT")]
    sample: Option<u32>,
    #[arg(long, value_name = "COUNT")]
    exceptions: Option<u32>,
}

impl Command {
    pub async fn run(self, context: &Context) -> Result<()> {
        let id = match &self {
            Self::Conclude(it) => &it.id,
            Self::Adopt { id, .. } | Self::Fieldwork(Fieldwork { id, .. }) => id,
        };
        let (session, view) = context.open(id).await?;
        let draft = view.require_draft(ArtifactKind::Gaps, None).await?;
        let of = |rows| Revise::new(Edits { artifact: ArtifactKind::Gaps, rows });
        let revise = match self {
            Self::Conclude(it) => of(vec![
                Edit { accept: it.accept, ..edit_of(&draft, &it.row, &it.reason) }
                    .with("status", it.status)
                    .with("grade", it.grade)
                    .with("design", it.design)
                    .with("operation", it.operation)
                    .with("root_cause", it.root_cause)
                    .with("corrective_action", it.corrective_action)
                    .with("provider", it.provider)
                    .with("documented", it.documented),
            ]),
            Self::Fieldwork(Fieldwork {
                row,
                method,
                reason,
                with,
                date,
                sample,
                exceptions,
                ..
            }) => {
                let with = with.unwrap_or_default();
                let fieldwork =
                    Some(artifact::Fieldwork { method, with, date, sample, exceptions });
                of(vec![Edit { fieldwork, ..edit_of(&draft, &row, &reason) }])
            }
            Self::Adopt { requirements, reason, .. } if requirements.is_empty() => {
                let gaps = Gaps::of(&draft.body).context("the draft is no gap analysis")?;
                let adoption = gaps.adoption(&reason);
                let (adopted, open) = (
                    adoption.edits.rows.len(),
                    gaps.direct().filter(|it| it.decision.is_none()).count(),
                );
                ensure!(
                    adopted > 0,
                    "no open requirement has an indication to adopt; that takes mapped controls that \
                     are all judged, and clauses 4 to 10 are concluded one by one"
                );
                let (adopted, left) = (render::count(adopted, "indication"), open - adopted);
                context.output.note(&format!("Adopting {adopted}. Left to conclude: {left}."));
                adoption
            }
            Self::Adopt { requirements, reason, .. } => {
                let adopt = |row: &String| Edit { adopt: true, ..edit_of(&draft, row, &reason) };
                of(requirements.iter().map(adopt).collect())
            }
        };
        super::send(context, &session, view.id, wire::Command::Revise(revise)).await
    }
}
