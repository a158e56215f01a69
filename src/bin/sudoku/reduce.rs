//! `sudoku reduce`.

use std::io::Write;

use dlx::Stopped;
use serde_json::json;
use sudoku_dlx::Puzzle;
use sudoku_dlx::generate::{Clue, reduce_batch, spare_clues_batch};
use sudoku_dlx::logic::Unrated;
use sudoku_dlx::read::Entry;
use sudoku_dlx::write::Board;

use crate::Context;
use crate::engine::view;
use crate::input::InputArgs;
use crate::print::{Format, Printer};
use crate::shared::Exit;
use crate::stream::{self, Out};

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    input: InputArgs,

    /// Remove nothing, and name each clue that could go alone
    #[arg(long)]
    list: bool,

    /// How to print [default: grid on a terminal, otherwise line]
    #[arg(long, value_enum, ignore_case = true)]
    format: Option<Format>,
}

pub fn run(args: &Args, context: &Context) -> anyhow::Result<Exit> {
    let printer = Printer::new(args.format.or(args.list.then_some(Format::Line)));
    anyhow::ensure!(
        !args.list || matches!(printer.format, Format::Line | Format::Json),
        "--list prints a line or JSON"
    );
    let context = context.alone_if(printer.is_picture());
    let exit = stream::answer(
        &args.input,
        &context,
        || (),
        |(), entries, out| {
            let puzzles = entries.iter().flat_map(view).map(|it| it.puzzle().into_owned());
            let (puzzles, stop) = (Vec::from_iter(puzzles), &context.stop);
            if args.list {
                let answers = spare_clues_batch(&puzzles, stop).into_iter().zip(&puzzles);
                let answers = answers.map(|(clues, puzzle)| Ok((clues?, puzzle)));
                print_all(&printer, entries, answers, out, |(clues, puzzle), text| {
                    list(clues, puzzle, printer.format, text);
                })
            } else {
                print_all(&printer, entries, reduce_batch(&puzzles, stop), out, |reduced, text| {
                    printer.board(text, &Board::new(&reduced));
                })
            }
        },
    )?;
    printer.finish()?;
    Ok(exit)
}

/// Prints each entry's answer or error. There is an answer for each entry that holds a puzzle.
fn print_all<T>(
    printer: &Printer,
    entries: &[Entry],
    answers: impl IntoIterator<Item = Result<T, Unrated>>,
    out: &mut Out,
    print: impl Fn(T, &mut Vec<u8>),
) -> Result<(), Stopped> {
    let mut answers = answers.into_iter();
    for entry in entries {
        match view(entry).map(|_| answers.next().unwrap_or(Err(Stopped.into()))) {
            Ok(Ok(answer)) => print(answer, &mut out.text),
            Ok(Err(Unrated::Stopped(stopped))) => return Err(stopped),
            Ok(Err(improper)) => {
                out.note(entry, Exit::Unsolved, format!("{improper}, so no clue is spare"));
                let status = if improper == Unrated::None { "none" } else { "multiple" };
                printer.status(&mut out.text, status, &improper.to_string());
            }
            Err(error) => printer.error(out, error),
        }
    }
    Ok(())
}

fn list(clues: Vec<Clue>, puzzle: &Puzzle, format: Format, out: &mut Vec<u8>) {
    let name = |clue| match clue {
        Clue::Given { cell, value } => format!("{cell}={}", puzzle.alphabet().name(value)),
        rule => rule.to_string(),
    };
    let names: Vec<_> = clues.into_iter().map(name).collect();
    let _ = match format {
        Format::Json => writeln!(out, "{}", json!({"status": "unique", "spare": names})),
        _ if names.is_empty() => writeln!(out, "minimal"),
        _ => writeln!(out, "{}", names.join(" ")),
    };
}
