//! Runs Attesta and its peers on the same work, in turns, and prints the ratios.
//! docs/speed.md explains the method. `tests/bench` installs the peers and starts this.

mod client;
mod deployment;
mod http;
mod measure;
mod peers;
mod report;
mod rows;

use anyhow::Result;
use clap::{Parser, ValueEnum};

use self::report::Report;

#[derive(Parser)]
#[command(name = "tests/bench")]
pub struct Options {
    /// Fewer and shorter rounds, and without the peers on which no ratio rests
    #[arg(long)]
    quick: bool,
    #[arg(long)]
    json: bool,
    /// Only these parts
    #[arg(long, value_delimiter = ',')]
    only: Vec<Part>,
}

#[derive(Clone, Copy, Debug, PartialEq, ValueEnum)]
enum Part {
    Steps,
    Commands,
    Gateway,
    Replay,
    ManyAssessments,
    Import,
    Assessments,
    ManyDocuments,
    SlowerPeers,
    /// Only when named
    Wide,
    /// Only when named
    Soak,
}

impl Options {
    fn rounds(&self) -> usize {
        if self.quick { 3 } else { 5 }
    }

    fn scaled(&self, quick: usize) -> usize {
        if self.quick { quick } else { 2 * quick }
    }

    fn parts(&self) -> Vec<Part> {
        let usual = |part: &&Part| match part {
            Part::Wide | Part::Soak => false,
            Part::SlowerPeers => !self.quick,
            _ => true,
        };
        if self.only.is_empty() {
            Part::value_variants().iter().filter(usual).copied().collect()
        } else {
            self.only.clone()
        }
    }
}

#[tokio::main]
async fn main() -> Result<()> {
    let (options, mut report) = (Options::parse(), Report::default());
    let has_data = std::env::var_os("ATTESTA_TEST_DATA").is_some();
    for part in options.parts() {
        match part {
            Part::Steps => rows::steps::steps(&options, &mut report).await?,
            Part::Commands => rows::steps::commands(&options, &mut report).await?,
            Part::Gateway => rows::gateway::gateway(&mut report).await?,
            Part::Replay => rows::history::replay(&options, &mut report).await?,
            Part::ManyAssessments => rows::history::tenfold_assessments(&mut report).await?,
            Part::Import | Part::Assessments | Part::ManyDocuments | Part::Wide if !has_data => {
                eprintln!("Left out, since ATTESTA_TEST_DATA names no test data: {part:?}");
            }
            Part::Import => rows::documents::import(&options, &mut report)?,
            Part::Assessments => rows::documents::assessments(&options, &mut report)?,
            Part::ManyDocuments => rows::documents::tenfold(&options, &mut report)?,
            Part::Wide => rows::wide::wide(&options, &mut report).await?,
            Part::Soak => rows::soak::soak(&options, &mut report).await?,
            Part::SlowerPeers => rows::steps::slower_peers(&mut report).await?,
        }
    }
    println!(
        "{}",
        if options.json { serde_json::to_string_pretty(&report)? } else { report.to_string() }
    );
    Ok(())
}
