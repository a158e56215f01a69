//! `sudoku explain` and `sudoku hint`.

use std::ffi::OsString;
use std::io::{self, IsTerminal, Write};
use std::time::{Duration, Instant};

use dlx::{Stop, Stopped};
use serde_core::ser::{SerializeMap, Serializer};
use serde_json::Value;
use sudoku_dlx::Puzzle;
use sudoku_dlx::logic::{self, Explanation, Step, Verdict};
use sudoku_dlx::write::Board;

use crate::Context;
use crate::input::InputArgs;
use crate::print::{self, Printer};
use crate::progress::Attempts;
use crate::shared::Exit;
use crate::stream::{self, Out};

/// The boards in each row of a picture. An explanation has about a hundred.
const PAGE_COLUMNS: usize = 5;
/// An explanation that takes longer than this is written a step at a time.
const SLOW: Duration = Duration::from_secs(2);

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    input: InputArgs,

    /// How to show each step [default: text, or grid for a hint on a terminal]
    #[arg(long, value_enum, ignore_case = true)]
    format: Option<Format>,
}

#[derive(clap::Args)]
pub struct HintArgs {
    #[command(flatten)]
    shared: Args,

    /// The player's grid so far: a file, `-`, or the text itself. A saved game needs none
    #[arg(long, value_name = "ATTEMPT")]
    progress: Option<OsString>,

    /// Say only where to look
    #[arg(long)]
    gentle: bool,
}

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
enum Format {
    /// A sentence
    #[value(alias = "line")]
    Text,
    /// The candidate grid and the sentence, in colour on a terminal
    #[value(alias = "candidates")]
    Grid,
    /// One JSON object a puzzle
    Json,
    /// One picture of all the steps
    Svg,
}

pub fn explain(args: &Args, context: &Context) -> anyhow::Result<Exit> {
    let teller = Teller::new(args.format.unwrap_or(Format::Text), context);
    let context = context.alone_if(teller.printer.is_picture());
    let exit = stream::answer_each(&args.input, &context, |entry, out| {
        match entry.content.clone().into_puzzle() {
            Ok(puzzle) => teller.explain(&puzzle, out)?,
            Err(error) => teller.printer.error(out, &error),
        }
        out.text.extend((teller.format == Format::Text).then_some(b'\n'));
        out.spill()
    })?;
    teller.printer.finish()?;
    Ok(exit)
}

pub fn hint(args: &HintArgs, context: &Context) -> anyhow::Result<Exit> {
    let usual = if io::stdout().is_terminal() { Format::Grid } else { Format::Text };
    let teller = Teller::new(args.shared.format.unwrap_or(usual), context);
    let attempts = Attempts::new(args.progress.clone());
    let context = context.alone_if(teller.printer.is_picture() || attempts.are_given());
    let input = args.shared.input.with_games(!attempts.are_given());
    let exit = stream::answer_each(&input, &context, |entry, out| {
        match attempts.game(entry) {
            Ok(game) => teller.hint(&game, args.gentle, out)?,
            Err(error) => teller.printer.error(out, &error),
        }
        out.spill()
    })?;
    teller.printer.finish()?;
    if !context.stop.is_requested() {
        attempts.finish()?;
    }
    Ok(exit)
}

struct Teller {
    format: Format,
    printer: Printer,
    stop: Stop,
}

impl Teller {
    fn new(format: Format, context: &Context) -> Self {
        let printer = Printer::new(Some(match format {
            Format::Text => print::Format::Line,
            Format::Grid => print::Format::Grid,
            Format::Json => print::Format::Json,
            Format::Svg => print::Format::Svg,
        }));
        Self { format, printer: printer.in_columns(PAGE_COLUMNS), stop: context.stop.clone() }
    }

    fn hint(&self, game: &Puzzle, is_gentle: bool, out: &mut Out) -> Result<(), Stopped> {
        let hint = logic::hint(game, &self.stop)?;
        if !hint.verdict.is_unique() || !hint.mistakes.is_empty() {
            out.exit(Exit::Unsolved);
        }
        let text = &mut out.text;
        match (self.format, is_gentle) {
            (Format::Json, true) => self.say(text, &hint.nudge_to_json(game).to_string()),
            (Format::Json, false) => self.say(text, &hint.to_json(game).to_string()),
            (Format::Text, true) => self.say(text, &hint.nudge()),
            (_, true) => hint.draw_nudge(game, |board| self.printer.board(text, &board)),
            (_, false) => {
                if !hint.verdict.is_unique() {
                    self.show_verdict(text, game, &hint.verdict, &hint.verdict.to_string());
                }
                hint.draw(game, |board| self.show(text, &board));
            }
        }
        Ok(())
    }

    fn explain(&self, puzzle: &Puzzle, out: &mut Out) -> Result<(), Stopped> {
        let steps = logic::explain(puzzle, &self.stop)?;
        if !steps.verdict().is_unique() {
            out.exit(Exit::Unsolved);
        }
        match self.format {
            Format::Json => json(&mut out.text, puzzle, steps),
            _ => self.narrate(out, puzzle, steps),
        }
    }

    fn narrate(&self, out: &mut Out, puzzle: &Puzzle, steps: Explanation) -> Result<(), Stopped> {
        let (verdict, start, mut count) = (&steps.verdict().clone(), Instant::now(), 0);
        if !verdict.is_unique() {
            self.show_verdict(&mut out.text, puzzle, verdict, &verdict.to_string());
        }
        for step in steps {
            let step = step?;
            count += 1;
            if self.format == Format::Text {
                let _ = writeln!(out.text, "{count}. {step}");
            } else {
                let words = format!("{count}. {step}");
                step.draw(puzzle, |board| self.show(&mut out.text, &board.captioned(&words)));
            }
            if start.elapsed() > SLOW {
                out.flush()?;
            }
        }
        let text = &mut out.text;
        match (verdict, count) {
            (Verdict::Unique(_), 0) if self.format == Format::Text => {
                self.say(text, Explanation::SOLVED)
            }
            (Verdict::Unique(_), 0) => {
                self.show_verdict(text, puzzle, verdict, Explanation::SOLVED)
            }
            (Verdict::Unique(_), _) => {
                let words = format!("Solved in {count} step{}.", if count == 1 { "" } else { "s" });
                self.show_verdict(text, puzzle, verdict, &words);
            }
            (Verdict::Multiple { .. }, _) => self.say(text, Explanation::STUCK),
            (Verdict::None { .. }, _) => {}
        }
        Ok(())
    }

    /// Shows a board with its candidates and its caption or, as text, the caption alone.
    fn show(&self, out: &mut Vec<u8>, board: &Board) {
        let words = board.caption().unwrap_or_default();
        match self.format {
            Format::Text => self.say(out, words),
            // A picture's caption has no line breaks to part the steps of a trial.
            Format::Svg => self.printer.board(out, &board.captioned(&words.replace("\n ", ". "))),
            _ => self.printer.candidates(out, board),
        }
    }

    /// Shows some words, and the verdict's boards.
    fn show_verdict(&self, out: &mut Vec<u8>, puzzle: &Puzzle, verdict: &Verdict, words: &str) {
        self.say(out, words);
        verdict.draw(puzzle, |board| match self.format {
            Format::Text if matches!(verdict, Verdict::None { .. }) => {}
            Format::Svg => self.printer.board(out, &board.captioned(words)),
            _ => self.printer.board(out, &board),
        });
    }

    /// Prints a line, except into a picture.
    fn say(&self, out: &mut Vec<u8>, words: &str) {
        if self.format != Format::Svg {
            out.extend(words.bytes().chain([b'\n']));
        }
    }
}

fn json(out: &mut Vec<u8>, puzzle: &Puzzle, mut steps: Explanation) -> Result<(), Stopped> {
    let (verdict, mut found) = (steps.verdict().to_json(puzzle), Vec::new());
    let end = steps.try_for_each(|step| step.map(|step| found.push(step)));
    write_object(out, &verdict, &found, end.is_err()).expect("a vector takes any write");
    out.push(b'\n');
    end
}

/// Steps are written as they are. Making a `Value` of each would cost more than finding it.
fn write_object(
    out: &mut Vec<u8>,
    verdict: &Value,
    steps: &[Step],
    is_partial: bool,
) -> serde_json::Result<()> {
    let mut serializer = serde_json::Serializer::new(out);
    let mut object = serializer.serialize_map(None)?;
    for (name, value) in verdict.as_object().into_iter().flatten() {
        object.serialize_entry(name, value)?;
    }
    object.serialize_entry("steps", steps)?;
    if is_partial {
        object.serialize_entry("partial", &true)?;
    }
    object.end()
}
