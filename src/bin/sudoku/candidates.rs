//! `sudoku candidates`.

use std::io::Write;

use dlx::Stopped;
use serde_json::json;
use sudoku_dlx::write::Board;
use sudoku_dlx::{Puzzle, Solver};

use crate::Context;
use crate::engine::view;
use crate::input::InputArgs;
use crate::print::{Format, Printer};
use crate::shared::Exit;
use crate::stream;

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    input: InputArgs,

    /// How to print [default: grid on a terminal, otherwise a line in Sukaku's form]
    #[arg(long, value_enum, ignore_case = true)]
    format: Option<Format>,
}

pub fn run(args: &Args, context: &Context) -> anyhow::Result<Exit> {
    let printer = Printer::new(args.format);
    let context = context.alone_if(printer.is_picture());
    let exit = stream::answer(&args.input, &context, Solver::new, |solver, entries, out| {
        let puzzles = Vec::from_iter(entries.iter().flat_map(view));
        let mut answers = solver.stop(&context.stop).candidates_batch(&puzzles).into_iter();
        for entry in entries {
            let Ok(puzzle) = view(entry).inspect_err(|error| printer.error(out, error)) else {
                continue;
            };
            let sets = answers.next().ok_or(Stopped)?;
            if sets.contains(&0) {
                out.note(entry, Exit::Unsolved, "no solution: see `sudoku explain`");
                printer.status(&mut out.text, "none", "no solution");
            } else {
                print(&printer, &mut out.text, &puzzle.puzzle(), &sets);
            }
        }
        Ok(())
    })?;
    printer.finish()?;
    Ok(exit)
}

/// Prints true candidates. A cell that has only one shows it as its value.
pub fn print(printer: &Printer, out: &mut Vec<u8>, puzzle: &Puzzle, sets: &[u32]) {
    let sure = |set: &u32| if set.is_power_of_two() { set.ilog2() as u8 + 1 } else { 0 };
    let values: Vec<_> = sets.iter().map(sure).collect();
    let (board, is_multiple) =
        (Board::new(puzzle).filled(&values).pencilled(sets), values.contains(&0));
    match printer.format {
        Format::Json => {
            let list =
                |set: &u32| Vec::from_iter((1..=25).filter(|value| set >> (value - 1) & 1 == 1));
            let (rules, (rows, columns)) = (puzzle.rules(), puzzle.rules().extent());
            let at = |row, column| {
                rules.cell_at(sudoku_dlx::Cell { row, column }).map_or(0, |it| sets[it])
            };
            let row = |row| Vec::from_iter((0..columns).map(|column| list(&at(row, column))));
            let status = if is_multiple { "multiple" } else { "unique" };
            let _ = writeln!(
                out,
                "{}",
                json!({"status": status, "candidates": Vec::from_iter((0..rows).map(row))})
            );
        }
        Format::Grid => printer.candidates(out, &board),
        Format::Svg if is_multiple => {
            printer.board(
                out,
                &board.captioned("multiple: each cell shows the digits of all solutions"),
            );
        }
        _ => printer.board(out, &board),
    }
}
