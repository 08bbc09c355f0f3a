//! The `attesta` command.

mod commands;
mod context;
mod input;
mod logging;
mod options;
mod output;
mod render;
mod review;
mod sample;
mod saving;

use std::process::ExitCode;

use clap::{CommandFactory, FromArgMatches, Parser};

use self::{commands::Command, options::Options, output::Output};

/// A durable step is mostly small allocations, which the system's allocator makes slowly.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

/// All that the allocator has mapped counts against a limit on memory, and its pool never shrinks.
/// So it maps only what it uses, and gives whatever is over 16 MiB straight back. Resizing in place
/// would leave a buffer that has shrunk, such as a database connection's, its largest size.
fn keep_the_pool_small() {
    use mimalloc::{option_set, sys};
    option_set(sys::mi_option_arena_eager_commit, 0);
    option_set(sys::mi_option_arena_max_object_size, 16 << 10);
    option_set(sys::mi_option_remap_threshold, 0);
}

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
    keep_the_pool_small();
    let matches = without_empty_variables(Cli::command()).get_matches();
    let Cli { command, options } = Cli::from_arg_matches(&matches).unwrap_or_else(|it| it.exit());
    let output = Output::new(options.json);
    let outcome = match command {
        // A parser's own process has a cap on its memory, and needs no runtime.
        Command::ReadFiles => attesta_reading::serve().map_err(Into::into),
        command => run(command, options, &output),
    };
    outcome.map_or_else(|error| output.failure(&error), |()| ExitCode::SUCCESS)
}

/// A variable that is set to nothing, as is usual in compose files, counts as not set.
fn without_empty_variables(command: clap::Command) -> clap::Command {
    command.mut_subcommands(without_empty_variables).mut_args(|argument| {
        let value = argument.get_env().and_then(std::env::var_os);
        if value.is_some_and(|value| value.is_empty()) { argument.env(None) } else { argument }
    })
}

fn run(command: Command, options: Options, output: &Output) -> anyhow::Result<()> {
    logging::start(&command, options.home().ok(), output);
    let runtime = tokio::runtime::Runtime::new()?;
    let context = context::Context::new(options, output.clone(), command.is_service());
    let outcome = runtime.block_on(async {
        let outcome = Box::pin(command.run(&context)).await;
        context.close().await;
        outcome
    });
    // Freeing the cached drafts one by one would only delay the exit.
    std::mem::forget(context);
    // Work that a timeout abandoned must not keep the command from ending.
    runtime.shutdown_background();
    logging::flush();
    outcome
}
