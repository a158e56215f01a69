//! `dlx solve`.

use std::ops::ControlFlow;

use dlx::{End, Search, Symmetries};
use sudoku_dlx::Stats;

use crate::choices::ChoiceArgs;
use crate::explain::note_no_solution;
use crate::input::{self, InputArgs};
use crate::output::{Format, Printer, Standing};
use crate::progress::with_progress;
use crate::shared::stats::StatsArg;
use crate::shared::{self, Exit, note};
use crate::{Context, cheapest};

#[derive(clap::Args)]
pub struct Args {
    /// Print every solution
    #[arg(long)]
    all: bool,

    /// Print up to this many solutions
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..))]
    limit: Option<u64>,

    /// Take any solutions, not the cheapest
    #[arg(long)]
    any: bool,

    /// Leave out a puzzle's rotations and mirror images of the solutions printed
    #[arg(long)]
    up_to_symmetry: bool,

    /// How to print solutions
    #[arg(long, value_enum, default_value_t)]
    format: Format,

    #[command(flatten)]
    stats: StatsArg,

    #[command(flatten)]
    choices: ChoiceArgs,

    #[command(flatten)]
    input: InputArgs,
}

pub fn run(args: &Args, context: &Context) -> anyhow::Result<Exit> {
    args.stats.measure(|stats| solve(args, context, stats))
}

fn solve(args: &Args, context: &Context, stats: &Stats) -> anyhow::Result<Exit> {
    let input = args.input.load()?;
    let symmetries = input::symmetries(&input, args.up_to_symmetry)?;
    let mut printer = Printer::new(&input, args.format)?;
    let is_by_cost = input.problem().costs().is_some() && !args.any;
    let mut search = args.choices.search(input.problem(), context)?;
    let is_stopped = match args.limit.unwrap_or(if args.all { u64::MAX } else { 1 }) {
        limit if is_by_cost => cheapest::print(&mut search, &mut printer, limit)?,
        1 => print_first(&mut search, &mut printer)?,
        limit => {
            // Which solutions come, and their order on a sheet, must not depend on the threads.
            if limit < u64::MAX || args.format == Format::Svg {
                search.threads(1);
            }
            search.limit(args.limit);
            print_many(&mut search, &mut printer, symmetries.as_ref(), limit)?
        }
    };
    stats.add_run(&search.progress());
    let printed = printer.finish()?;
    if let Some(exit) = shared::stopped_by().filter(|_| is_stopped) {
        match is_by_cost && printed > 0 {
            true => note("stopped early: this is the best so far"),
            false => note(format_args!("stopped early: there are {printed}+ solutions")),
        }
        return Ok(exit);
    }
    if printed == 0 {
        return Ok(note_no_solution(&input, &search));
    }
    Ok(Exit::Done)
}

/// Returns whether the search was stopped.
fn print_first(search: &mut Search, printer: &mut Printer) -> anyhow::Result<bool> {
    let first = with_progress(search.progress(), || search.first());
    if let Ok(Some(solution)) = &first {
        printer.print_as(solution, Standing::Any)?;
    }
    Ok(first.is_err())
}

/// Returns whether the search was stopped.
fn print_many(
    search: &mut Search,
    printer: &mut Printer,
    symmetries: Option<&Symmetries>,
    limit: u64,
) -> anyhow::Result<bool> {
    let mut outcome = Ok(());
    let print = |solution: &[usize]| {
        outcome = printer.print_as(solution, Standing::Any);
        match outcome.is_ok() && printer.printed() < limit {
            true => ControlFlow::Continue(()),
            false => ControlFlow::Break(()),
        }
    };
    let end = match symmetries {
        Some(symmetries) => search.visit_up_to_symmetry(symmetries, print).end,
        None => search.visit(print).end,
    };
    outcome.map(|()| end == End::Stopped && printer.printed() < limit)
}
