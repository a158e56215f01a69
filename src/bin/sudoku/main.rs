//! The `sudoku` command: parse flags, call the library, print.

mod book;
mod candidates;
mod canonical;
mod check;
mod convert;
mod count;
mod engine;
mod explain;
mod generate;
mod input;
mod print;
mod progress;
mod rate;
mod reduce;
#[path = "../shared/mod.rs"]
mod shared;
mod solve;
mod stream;
mod table;

use std::process::ExitCode;

use clap::{Parser, Subcommand};
use dlx::Stop;

use shared::RunArgs;

/// Solve, count, explain and generate Sudoku
#[derive(Parser)]
#[command(name = "sudoku", version)]
struct Cli {
    #[command(subcommand)]
    command: Command,

    #[command(flatten)]
    run: RunArgs,
}

// Building the flags of every subcommand would be a tenth of a short run.
#[derive(Subcommand)]
#[command(defer = true)]
enum Command {
    /// Solve puzzles, and say if one has no solution or several
    Solve(solve::Args),
    /// Count each puzzle's solutions exactly
    Count(count::Args),
    /// Solve puzzles step by step, in a solver's words
    Explain(explain::Args),
    /// Name a player's mistake, or else give the steps up to the next digit
    Hint(explain::HintArgs),
    /// Say whether a player's grid is solved, correct so far, or wrong
    Check(check::Args),
    /// Find the digits that each cell holds in at least one solution
    Candidates(candidates::Args),
    /// Rate puzzles on Sudoku Explainer's scale
    Rate(rate::Args),
    /// Make puzzles that have one solution, of any variant and level
    Generate(generate::Args),
    /// Remove clues until none can go
    Reduce(reduce::Args),
    /// Give the least equivalent of each classic puzzle, or drop the repeats
    Canonical(canonical::Args),
    /// Write puzzles in another form, draw them, shuffle them, or make a book of them
    Convert(convert::Args),
    /// Print a script that completes this command in a shell
    Completions { shell: clap_complete::Shell },
}

/// What the flags of every subcommand come to.
struct Context {
    threads: usize,
    stop: Stop,
}

impl Context {
    /// The same, on one thread if `is_alone`.
    fn alone_if(&self, is_alone: bool) -> Self {
        Self { threads: if is_alone { 1 } else { self.threads }, stop: self.stop.clone() }
    }
}

fn main() -> ExitCode {
    let cli = Cli::parse();
    shared::run_main(|| {
        let context = Context { threads: cli.run.threads(), stop: cli.run.watch()? };
        match cli.command {
            Command::Solve(args) => solve::run(&args, &context),
            Command::Count(args) => count::run(&args, &context),
            Command::Explain(args) => explain::explain(&args, &context),
            Command::Hint(args) => explain::hint(&args, &context),
            Command::Check(args) => check::run(args, &context),
            Command::Candidates(args) => candidates::run(&args, &context),
            Command::Rate(args) => rate::run(&args, &context),
            Command::Generate(args) => generate::run(&args, &context),
            Command::Reduce(args) => reduce::run(&args, &context),
            Command::Canonical(args) => canonical::run(&args, &context),
            Command::Convert(args) => convert::run(&args, &context),
            Command::Completions { shell } => shared::completions::<Cli>(shell),
        }
    })
}
