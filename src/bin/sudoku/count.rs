//! `sudoku count`.

use std::io::{self, Write};
use std::time::Duration;

use anyhow::{Context as _, anyhow, bail};
use dlx::long::Task;
use dlx::{Count, End, Probing, Stopped};
use sudoku_dlx::read::Entry;
use sudoku_dlx::{QuickCounter, Solver, Stats};

use crate::Context;
use crate::engine::EngineArg;
use crate::input::{InputArgs, locate};
use crate::print::{self, Printer};
use crate::shared::count::{CountArgs, Format, Formats, status};
use crate::shared::stats::StatsArg;
use crate::shared::{self, Exit};
use crate::stream::{self, Out};
use crate::table::{OrTable, Table};

const TABLE: Table = Table(&["status", "count"]);

impl Formats for OrTable<Format> {}

impl From<OrTable<Self>> for Format {
    fn from(format: OrTable<Self>) -> Self {
        format.plain().unwrap_or(Self::Text)
    }
}

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    count: CountArgs<OrTable<Format>>,

    /// Estimate the solutions and the time that counting them would take, with error bars
    #[arg(long, conflicts_with_all = ["limit", "checkpoint", "shard", "stats"])]
    estimate: bool,

    /// Probe for about this long for each estimate [default: 2]
    #[arg(long, value_name = "SECONDS", requires = "estimate", allow_negative_numbers = true)]
    #[arg(value_parser = shared::parse_seconds)]
    time: Option<Duration>,

    #[command(flatten)]
    engine: EngineArg,

    #[command(flatten)]
    stats: StatsArg,

    #[command(flatten)]
    input: InputArgs,
}

pub fn run(args: &Args, context: &Context) -> anyhow::Result<Exit> {
    let is_json = args.count.format == OrTable::Plain(Format::Json);
    let is_table = args.count.format == OrTable::Table;
    if is_table && (args.estimate || args.count.is_long()) {
        bail!("--format table goes with neither --estimate nor --checkpoint: use json");
    }
    let printer =
        &Printer::new(Some(if is_json { print::Format::Json } else { print::Format::Line }));
    args.stats.measure(|stats| {
        let run = Run { args, context, printer, stats };
        if args.count.is_long() {
            run.count_long()
        } else if args.estimate {
            // Estimates measure speed, so they run one at a time.
            let alone = context.alone_if(true);
            stream::answer_each(&args.input, &alone, |entry, out| run.estimate(entry, out))
        } else {
            let new_counter = || run.solver(1).into();
            stream::answer(
                &args.input.keeping_ids(is_table),
                context,
                new_counter,
                |quick, entries, out| {
                    if is_table {
                        TABLE.start(out);
                    }
                    run.count(quick, entries, out)
                },
            )
        }
    })
}

struct Run<'a> {
    args: &'a Args,
    context: &'a Context,
    printer: &'a Printer,
    stats: &'a Stats,
}

impl Run<'_> {
    fn solver(&self, threads: usize) -> Solver {
        let mut solver = self.args.engine.solver(self.context, self.stats);
        solver.limit(self.args.count.limit).threads(threads);
        solver
    }

    /// Counts one puzzle with a checkpoint, or as a shard.
    fn count_long(&self) -> anyhow::Result<Exit> {
        let mut inputs = self.args.input.open()?;
        let (name, entry) = inputs.next().context("the input has no puzzle")?;
        let puzzle =
            self.args.engine.puzzle(&entry).map_err(|error| anyhow!(locate(&name, &error)))?;
        if let Some((name, Entry { line, .. })) = inputs.next() {
            bail!(
                "{name}: line {line}: --checkpoint and --shard take one puzzle, and this is a second"
            );
        }
        let solver = self.solver(self.context.threads);
        let (line, exit) =
            self.args.count.count(solver.counter(), solver.task(&puzzle), self.stats)?;
        writeln!(io::stdout(), "{line}")?;
        Ok(exit)
    }

    fn count(
        &self,
        quick: &mut QuickCounter,
        entries: &[Entry],
        out: &mut Out,
    ) -> Result<(), Stopped> {
        let puzzles = self.args.engine.puzzles(entries);
        let mut counts = quick.count_batch(&puzzles);
        for entry in entries {
            match self.args.engine.puzzle(entry) {
                Ok(_) => {
                    self.finish(entry, counts.next().expect("each puzzle has a count"), out)?
                }
                Err(error) if self.args.count.format == OrTable::Table => {
                    TABLE.error(out, entry, &error)
                }
                Err(error) => self.printer.error(out, &error),
            }
        }
        Ok(())
    }

    /// Prints a quick count, or else counts the task with every thread.
    fn finish(
        &self,
        entry: &Entry,
        quick: Result<u128, Task>,
        out: &mut Out,
    ) -> Result<(), Stopped> {
        let args = &self.args.count;
        let count = match quick {
            Ok(solutions) => {
                let is_total = Some(solutions) != args.limit.map(u128::from);
                if args.format == OrTable::Plain(Format::Text) {
                    // A big integer would take as long to print as an easy puzzle does to count.
                    let _ = writeln!(out.text, "{solutions}{}", if is_total { "" } else { "+" });
                    return Ok(());
                }
                let end = if is_total { End::Complete } else { End::Limit };
                Count { solutions: solutions.into(), end }
            }
            Err(task) => {
                // Only the batch whose turn it is gets past this, so one task runs at a time.
                out.flush()?;
                let counter = self.solver(self.context.threads).counter();
                let progress = counter.progress();
                let count = shared::with_long_grace(|| args.watched(counter).count(task));
                self.stats.add_run(&progress);
                count
            }
        };
        let line = args.line(&count);
        match args.format {
            OrTable::Table => TABLE.row(out, entry, &[status(&count).as_bytes(), line.as_bytes()]),
            _ => drop(writeln!(out.text, "{line}")),
        }
        if count.end == End::Stopped { Err(Stopped) } else { Ok(()) }
    }

    fn estimate(&self, entry: &Entry, out: &mut Out) -> Result<(), Stopped> {
        let Self { args, context, .. } = self;
        let puzzle = match args.engine.puzzle(entry) {
            Ok(puzzle) => puzzle,
            Err(error) => {
                self.printer.error(out, &error);
                return Ok(());
            }
        };
        let usual = Probing::default();
        let probing = Probing { time: args.time.unwrap_or(usual.time), ..usual };
        let estimate = self.solver(context.threads).estimate(&puzzle, probing)?;
        let _ = match args.count.format.into() {
            Format::Text => writeln!(out.text, "{estimate}\n"),
            Format::Json => writeln!(out.text, "{}", shared::estimate::json(&estimate)),
        };
        if context.stop.is_requested() { Err(Stopped) } else { out.flush() }
    }
}
