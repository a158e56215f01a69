//! The `dlx` command: parse flags, call the library, print.

mod cheapest;
mod choices;
mod count;
mod estimate;
mod explain;
mod forced;
mod input;
mod merge;
mod output;
mod progress;
mod sample;
#[path = "../shared/mod.rs"]
mod shared;
mod solve;

use std::io::{self, BufWriter, Write};
use std::process::ExitCode;

use clap::{Parser, Subcommand};
use dlx::{Engine, Problem, Search, Stop};

use input::InputArgs;
use shared::{Exit, RunArgs};

/// Solve and count exact-cover problems
#[derive(Parser)]
#[command(name = "dlx", version)]
struct Cli {
    #[command(subcommand)]
    command: Command,

    #[command(flatten)]
    run: RunArgs,

    /// How to hold and search the matrix
    #[arg(long, global = true, value_enum, default_value = "auto")]
    engine: Engine,
}

// Building the flags of every subcommand would be a tenth of a short run.
#[derive(Subcommand)]
#[command(defer = true)]
enum Command {
    /// Print one solution, or all of them. If options have costs, the cheapest come first
    Solve(solve::Args),
    /// Count the solutions
    Count(count::Args),
    /// Estimate the solutions and the time to count them, with error bars
    Estimate(estimate::Args),
    /// Print uniformly random solutions
    Sample(sample::Args),
    /// Print the options that are in every solution, and those in none
    Forced(forced::Args),
    /// Say why there is no solution
    Explain(explain::Args),
    /// Print the problem in a form that Knuth's programs read
    Convert(InputArgs),
    /// Add up the records that the shards of `dlx count` or `sudoku count` printed
    Merge(merge::Args),
    /// Print a script that completes this command in a shell
    Completions { shell: clap_complete::Shell },
}

/// What the flags of every subcommand come to.
struct Context {
    engine: Engine,
    threads: usize,
    stop: Stop,
}

impl Context {
    fn search(&self, problem: &Problem) -> Search {
        let mut search = Search::new(problem);
        search.engine(self.engine).threads(self.threads).stop(&self.stop);
        search
    }
}

fn main() -> ExitCode {
    let cli = Cli::parse();
    shared::run_main(|| {
        let context =
            Context { engine: cli.engine, threads: cli.run.threads(), stop: cli.run.watch()? };
        match cli.command {
            Command::Solve(args) => solve::run(&args, &context),
            Command::Count(args) => count::run(&args, &context),
            Command::Estimate(args) => estimate::run(&args, &context),
            Command::Sample(args) => sample::run(&args, &context),
            Command::Forced(args) => forced::run(&args, &context),
            Command::Explain(args) => explain::run(&args, &context),
            Command::Convert(input) => convert(&input),
            Command::Merge(args) => merge::run(&args),
            Command::Completions { shell } => shared::completions::<Cli>(shell),
        }
    })
}

fn convert(input: &InputArgs) -> anyhow::Result<Exit> {
    let mut out = BufWriter::new(io::stdout().lock());
    input.load()?.named().write_knuth(&mut out)?;
    out.flush()?;
    Ok(Exit::Done)
}
