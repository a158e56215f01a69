//! `sudoku generate`.

use std::hash::{BuildHasher, RandomState};
use std::io::{self, IsTerminal, Write};
use std::ops::RangeInclusive;
use std::path::Path;

use anyhow::{Context as _, ensure};
use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
use indicatif::HumanCount;
use sudoku_dlx::generate::{Error, Generated, Pattern, Request, Symmetry, Variant, parse_clues};
use sudoku_dlx::logic::Difficulty;
use sudoku_dlx::write::{self, Board};
use sudoku_dlx::{Stopped, book};

use crate::Context;
use crate::book::{Binding, BookArgs};
use crate::print::{self, Printer};
use crate::shared::progress::ProgressBar;
use crate::shared::{self, Exit, MOST_DRAWN};
use crate::table::{self, OrTable, RATING_COLUMNS, Table};

const BUFFER_BYTES: usize = 1 << 15;

#[derive(clap::Args)]
pub struct Args {
    /// How many puzzles to make
    #[arg(short = 'n', long, value_name = "N", default_value_t = 1, allow_negative_numbers = true)]
    count: usize,

    /// The same seed and settings give the same puzzles [default: a random one]
    #[arg(long, value_name = "S", allow_negative_numbers = true)]
    seed: Option<u64>,

    /// A level (easy, medium, hard, expert, extreme), a rating (4.2) or a span (3-4.5) [default: any]
    #[arg(long, alias = "level", value_name = "D", value_parser = Difficulty::parse_range)]
    difficulty: Option<RangeInclusive<Difficulty>>,

    /// diagonal (or x), windoku, jigsaw, killer, anti-knight, anti-king, non-consecutive, disjoint,
    /// latin or samurai, alone or combined
    #[arg(long, value_name = "NAME,...")]
    variant: Vec<String>,

    /// How many givens: a number, or a span such as 30-36 [default: as few as can be, or about 35 if
    /// easy]
    #[arg(long, alias = "givens", value_name = "N", value_parser = parse_clues)]
    clues: Option<RangeInclusive<usize>>,

    /// The cells to give: a puzzle, a drawing in x and dots, or a file that holds either
    #[arg(long, value_name = "GRID", allow_hyphen_values = true)]
    pattern: Option<String>,

    /// The symmetry of the givens
    #[arg(long, value_name = "S", ignore_case = true, default_value = "none")]
    #[arg(value_parser = symmetries())]
    symmetry: Symmetry,

    /// The side of the board, from 4 to 22 [default: the pattern's, or 9]
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    size: Option<usize>,

    /// How to print the puzzles. JSON and the table have their solutions too [default: grid on a terminal, otherwise line]
    #[arg(long, value_enum, ignore_case = true)]
    format: Option<OrTable<print::Format, Binding>>,

    /// The same as --format html --keep-order
    #[arg(long, conflicts_with = "format")]
    sheet: bool,

    #[command(flatten)]
    book: BookArgs,
}

fn symmetries() -> impl TypedValueParser<Value = Symmetry> {
    let value = |it: Symmetry| PossibleValue::new(it.name()).aliases(it.aliases());
    PossibleValuesParser::new(Symmetry::ALL.map(value))
        .try_map(|name| Symmetry::from_name(&name).ok_or("unknown symmetry"))
}

impl Args {
    fn request(&self, threads: usize) -> anyhow::Result<Request> {
        let variants = self.variant.iter().map(|names| Variant::parse_list(names));
        let variants = variants.collect::<Result<Vec<_>, _>>()?.concat();
        let pattern = self.pattern.as_deref().map(pattern).transpose().context("--pattern")?;
        let is_one_grid = !variants.iter().any(|it| matches!(it, Variant::Grids(_)));
        let drawn = pattern.as_ref().and_then(Pattern::side).filter(|_| is_one_grid);
        Ok(Request {
            count: self.count,
            seed: self.seed.unwrap_or_else(|| RandomState::new().hash_one(()) >> 16),
            difficulty: self.difficulty.clone(),
            symmetry: self.symmetry,
            size: self.size.or(drawn).unwrap_or(9),
            variants,
            clues: self.clues.clone(),
            pattern,
            threads,
        })
    }
}

fn pattern(text: &str) -> anyhow::Result<Pattern> {
    if text == "-" {
        return Ok(io::read_to_string(io::stdin())?.parse()?);
    } else if Path::new(text).exists() {
        return Ok(std::fs::read_to_string(text)?.parse()?);
    }
    text.parse().context("there is no file of that name")
}

pub fn run(args: &Args, context: &Context) -> anyhow::Result<Exit> {
    let is_table = args.format == Some(OrTable::Table);
    let plain = args.format.and_then(OrTable::plain);
    let binding = args.format.and_then(OrTable::own).or(args.sheet.then_some(Binding::Html));
    let (printer, mut press, count) = (Printer::new(plain), args.book.press(binding)?, args.count);
    if let Some(press) = &mut press {
        press.book.check(count)?;
        press.book.keep_order |= args.sheet;
    }
    ensure!(
        count <= MOST_DRAWN || !printer.is_picture(),
        "a picture holds at most {MOST_DRAWN} puzzles"
    );
    let request = args.request(context.threads)?;
    let is_quick = request.size <= 9
        && request.variants.is_empty()
        && (&args.difficulty, &args.clues, &args.pattern) == (&None, &None, &None);
    let mut puzzles = match request.generate(&context.stop) {
        Err(Error::Stopped(_)) => return Ok(stopped(0)),
        puzzles => puzzles?,
    };
    if args.seed.is_none() && io::stderr().is_terminal() {
        shared::note(format_args!("--seed {} makes these again", request.seed));
    }

    let bar = (!io::stdout().is_terminal()).then(ProgressBar::start);
    let (mut made, mut held, mut text) = (0, Vec::new(), Vec::new());
    if is_table {
        let rated = if args.difficulty.is_some() { &RATING_COLUMNS[..] } else { &[] };
        Table(&[&["solution"], rated].concat()).header(&mut text);
    }
    let end = loop {
        match puzzles.next() {
            Some(Ok(puzzle)) if press.is_some() => {
                match book::Entry::new(puzzle.puzzle, &context.stop) {
                    Ok(entry) => held.push(entry),
                    Err(_) => break Some(Stopped.into()),
                }
            }
            Some(Ok(puzzle)) if is_table => row(&mut text, made + 1, &puzzle),
            Some(Ok(puzzle)) => print(&printer, &mut text, &puzzle),
            end => break end.and_then(Result::err),
        }
        made += 1;
        if !is_quick || text.len() > BUFFER_BYTES {
            io::stdout().write_all(&text)?;
            text.clear();
            if let Some(bar) = &bar {
                bar.show(made as f64 / count as f64, || format!("{} puzzles", HumanCount(made)));
            }
        }
    };
    drop(bar);
    io::stdout().write_all(&text)?;
    press.filter(|_| made > 0).map_or(Ok(()), |press| press.print(&held))?;
    printer.finish()?;
    match end {
        None => Ok(Exit::Done),
        Some(Error::Stopped(_)) => Ok(stopped(made)),
        Some(error) => Err(anyhow::Error::new(error).context(format!("made {made} of {count}"))),
    }
}

fn stopped(made: u64) -> Exit {
    shared::note(format_args!("stopped after {made} puzzles: the output is partial"));
    shared::stopped_by().unwrap_or(Exit::Interrupted)
}

fn row(out: &mut Vec<u8>, number: u64, made: &Generated) {
    let board = Board::new(&made.puzzle);
    let boards = [board, board.filled(made.solution.values())].map(|it| table::line(&it));
    let mut fields = vec![number.to_string().into_bytes()];
    fields.extend(boards);
    fields.extend(made.rating.iter().flat_map(table::rating).map(String::into_bytes));
    write::row(out, fields.iter().map(Vec::as_slice));
}

fn print(printer: &Printer, out: &mut Vec<u8>, made: &Generated) {
    let board = Board::new(&made.puzzle);
    match (printer.format, made.rating) {
        (print::Format::Json, _) => out.extend(format!("{}\n", made.to_json()).bytes()),
        (print::Format::Svg, Some(rating)) => {
            printer.board(out, &board.captioned(rating.level().name()));
        }
        _ => printer.board(out, &board),
    }
}
