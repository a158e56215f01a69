//! `sudoku check`.

use std::io::Write;

use sudoku_dlx::logic::{self, Check};

use crate::Context;
use crate::input::InputArgs;
use crate::print::{self, Printer};
use crate::progress::Attempts;
use crate::shared::Exit;
use crate::stream;

#[derive(clap::Args)]
#[command(mut_arg("inputs", |inputs| inputs.value_names(["PUZZLE", "ATTEMPT"]).num_args(0..=2).help(
    "The puzzle and the player's grid, or one saved game. Each is a file, `-` for standard input, \
     or the text itself"
)))]
pub struct Args {
    #[command(flatten)]
    input: InputArgs,

    /// How to print each answer
    #[arg(long, value_enum, ignore_case = true, default_value = "line")]
    format: Format,
}

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
enum Format {
    /// solved, correct, or wrong and the cells
    #[value(alias = "text")]
    Line,
    /// One JSON object a line
    Json,
}

pub fn run(mut args: Args, context: &Context) -> anyhow::Result<Exit> {
    let mut rest = args.input.split_off(1).into_iter();
    let attempts = Attempts::new(rest.next());
    anyhow::ensure!(rest.next().is_none(), "check takes a puzzle and at most one attempt");
    let is_json = args.format == Format::Json;
    let printer =
        Printer::new(Some(if is_json { print::Format::Json } else { print::Format::Line }));
    let context = context.alone_if(attempts.are_given());
    let input = args.input.with_games(!attempts.are_given());
    let exit = stream::answer_each(&input, &context, |entry, out| {
        let check = match attempts.game(entry) {
            Ok(game) => logic::check(&game, &context.stop)?,
            Err(error) => {
                printer.error(out, &error);
                return Ok(());
            }
        };
        match check {
            Check::Solved | Check::Correct => {}
            Check::Wrong(_) | Check::Unclear => out.exit(Exit::Unsolved),
            Check::Unsolvable => {
                out.note(entry, Exit::Unsolved, "the puzzle has no solution: see `sudoku explain`")
            }
        }
        let line = if is_json { check.to_json().to_string() } else { check.to_string() };
        let _ = writeln!(out.text, "{line}");
        Ok(())
    })?;
    if !context.stop.is_requested() {
        attempts.finish()?;
    }
    Ok(exit)
}
