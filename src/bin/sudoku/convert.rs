//! `sudoku convert`.

use std::borrow::Cow;

use sudoku_dlx::Puzzle;
use sudoku_dlx::canonical::shuffle;
use sudoku_dlx::cover::encode;
use sudoku_dlx::logic::pencil_marks;
use sudoku_dlx::read::{Content, Entry, ReadError};
use sudoku_dlx::write::{self, Board};

use crate::Context;
use crate::book::{Binding, BookArgs};
use crate::canonical::classic_givens;
use crate::input::InputArgs;
use crate::print::{self, Printer};
use crate::shared::Exit;
use crate::stream::{self, Out};
use crate::table::{OrTable, Table};

const TABLE: Table = Table(&[]);

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    input: InputArgs,

    /// The form to write [default: grid on a terminal, otherwise line]
    #[arg(long, value_enum, ignore_case = true)]
    format: Option<Format>,

    /// Give a random equivalent of each classic puzzle. The same seed gives the same ones
    #[arg(long, value_name = "SEED", allow_negative_numbers = true)]
    shuffle: Option<u64>,

    #[command(flatten)]
    book: BookArgs,
}

type Format = OrTable<print::Format, Own>;

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
enum Own {
    /// Pencil marks in a frame
    Candidates,
    /// The exact-cover problem of one puzzle, in Knuth's format
    Dlx,
    /// A link that opens the puzzle in f-puzzles
    Link,
    /// A book, in sections by level and with the solutions at the back
    Pdf,
    /// The same book, to print from a browser
    Html,
}

pub fn run(args: &Args, context: &Context) -> anyhow::Result<Exit> {
    let binding = match args.format.and_then(Format::own) {
        Some(Own::Pdf) => Some(Binding::Pdf),
        Some(Own::Html) => Some(Binding::Html),
        _ => None,
    };
    if let Some(press) = args.book.press(binding)? {
        return press.print_input(&args.input, context, |entry, position| {
            args.shuffled(entry, position).into_owned().content.into_puzzle()
        });
    }
    let printer = Printer::new(args.format.map(|format| match format {
        Format::Plain(format) => format,
        Format::Own(Own::Candidates) => print::Format::Grid,
        _ => print::Format::Line,
    }));
    let is_table = args.format == Some(Format::Table);
    let context = context.alone_if(printer.is_picture());
    let exit = stream::answer(
        &args.input.keeping_ids(is_table),
        &context,
        || (),
        |(), entries, out| {
            if is_table {
                TABLE.start(out);
            }
            for (entry, position) in entries.iter().zip(out.position()..) {
                convert(&args.shuffled(entry, position), position, args.format, &printer, out);
            }
            Ok(())
        },
    )?;
    printer.finish()?;
    Ok(exit)
}

impl Args {
    /// The entry at a position of the input, rearranged if that was asked for.
    #[inline]
    fn shuffled<'e>(&self, entry: &'e Entry, position: u64) -> Cow<'e, Entry> {
        let Some(seed) = self.shuffle else { return Cow::Borrowed(entry) };
        let content = match classic_givens(entry) {
            Ok(grid) => Content::Grid(shuffle(&grid, seed, position)),
            Err(error) => Content::Error(error.into()),
        };
        Cow::Owned(Entry { content, ..entry.clone() })
    }
}

fn convert(entry: &Entry, position: u64, format: Option<Format>, printer: &Printer, out: &mut Out) {
    let puzzle = match (&entry.content, format) {
        (content, Some(Format::Table)) => {
            if let Content::Error(error) = content {
                out.error(error);
            }
            return TABLE.row(out, entry, &[]);
        }
        (Content::Error(error), Some(Format::Own(Own::Dlx))) => return out.error(error),
        (Content::Error(error), _) => return printer.error(out, error),
        (Content::Grid(grid), None | Some(Format::Plain(print::Format::Line))) => {
            return printer.grid(&mut out.text, grid);
        }
        (Content::Grid(grid), _) => &Puzzle::from(grid),
        (Content::Puzzle(puzzle), _) => &**puzzle,
    };
    let board = Board::new(puzzle);
    match format.and_then(Format::own) {
        Some(Own::Candidates) => {
            printer.candidates(&mut out.text, &board.pencilled(&pencil_marks(puzzle)))
        }
        Some(Own::Link) => write::link(&mut out.text, &board).unwrap_or_else(|error| {
            printer.error(out, &ReadError { line: Some(entry.line), ..ReadError::new(error) });
        }),
        Some(Own::Dlx) if position > 0 => {
            out.note(entry, Exit::Failed, "not written: Knuth's format holds only one puzzle");
        }
        Some(Own::Dlx) => {
            let written = encode(puzzle).named().write_knuth(&mut out.text);
            written.expect("every cell is a primary item, and a vector takes any text");
        }
        _ => printer.board(&mut out.text, &board),
    }
}
