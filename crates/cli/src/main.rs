//! The `attesta` command.

mod commands;
mod context;
mod input;
mod logging;
mod output;
mod render;
mod review;
mod sample;
mod saving;

use std::process::ExitCode;

use clap::Parser;

use self::{commands::Command, context::Options, output::Output};

/// Security assessments on the Secure Controls Framework, from a folder of documents to an
/// approved report.
#[derive(Parser)]
#[command(name = "attesta", version, max_term_width = 100, after_help = EXAMPLES)]
struct Cli {
    #[command(subcommand)]
    command: Command,
    #[command(flatten)]
    options: Options,
}

const EXAMPLES: &str = "Examples:
  attesta demo
  attesta assess ./policies --catalog scf.xlsx --framework iso-27001 --framework soc2
  attesta show 3f2a gaps --status requires_validation
  attesta approve 3f2a --draft 9c41d07be2aa --reason \"Checked against the scope\"
  attesta export 3f2a --out ./report

Ids and hashes may be shortened to a unique prefix.";

fn main() -> ExitCode {
    let Cli { command, options } = Cli::parse();
    let output = Output::new(options.json);
    let outcome = match command {
        // A parser's own process has a cap on its memory, and needs no runtime.
        Command::ReadFiles => attesta_reading::serve().map_err(Into::into),
        command => run(command, options, &output),
    };
    outcome.map_or_else(|error| output.failure(&error), |()| ExitCode::SUCCESS)
}

fn run(command: Command, options: Options, output: &Output) -> anyhow::Result<()> {
    logging::start(command.is_service(), output);
    let runtime = tokio::runtime::Runtime::new()?;
    let context = context::Context::new(options, output.clone(), command.is_service());
    let outcome = runtime.block_on(async {
        let outcome = Box::pin(command.run(&context)).await;
        context.close().await;
        outcome
    });
    // Work that a timeout abandoned must not keep the command from ending.
    runtime.shutdown_background();
    logging::flush();
    outcome
}
