//! `dlx count`.

use std::io::{self, Write};

use dlx::long::Counter;
use sudoku_dlx::Stats;

use crate::Context;
use crate::choices::ChoiceArgs;
use crate::input::{self, InputArgs};
use crate::progress::with_progress;
use crate::shared::count::{CountArgs, exit_for};
use crate::shared::stats::StatsArg;
use crate::shared::{Exit, with_long_grace};

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    count: CountArgs,

    /// Count a puzzle's rotations and mirror images of a solution as one
    #[arg(long, conflicts_with_all = ["checkpoint", "shard"])]
    up_to_symmetry: bool,

    #[command(flatten)]
    stats: StatsArg,

    #[command(flatten)]
    choices: ChoiceArgs,

    #[command(flatten)]
    input: InputArgs,
}

pub fn run(args: &Args, context: &Context) -> anyhow::Result<Exit> {
    args.stats.measure(|stats| count(args, context, stats))
}

fn count(args: &Args, context: &Context, stats: &Stats) -> anyhow::Result<Exit> {
    let input = args.input.load()?;
    // Checkpoints and shards are of the whole problem, a limit is soon reached without help, and
    // choices break the symmetry.
    let is_plain = !args.count.is_long() && args.count.limit.is_none() && args.choices.is_empty();
    let symmetries = input::symmetries(&input, args.up_to_symmetry)?;
    let mut search = args.choices.search(input.problem(), context)?;
    if let Some(symmetries) = symmetries.or_else(|| is_plain.then(|| input.shortcut())?) {
        search.limit(args.count.limit);
        let count = with_long_grace(|| {
            with_progress(search.progress(), || match args.up_to_symmetry {
                true => search.count_up_to_symmetry(&symmetries),
                false => search.count_by_symmetry(&symmetries),
            })
        });
        stats.add_run(&search.progress());
        writeln!(io::stdout(), "{}", args.count.line(&count))?;
        if !args.up_to_symmetry {
            input::note_symmetry(&input);
        }
        return Ok(exit_for(&count));
    }
    let problem = search.remainder();
    let mut counter = Counter::new();
    counter.engine(context.engine).threads(context.threads).stop(&context.stop);
    let (line, exit) = args.count.count(counter, (&problem).into(), stats)?;
    writeln!(io::stdout(), "{line}")?;
    if args.count.shard.is_none() && args.choices.is_empty() {
        input::note_symmetry(&input);
    }
    Ok(exit)
}
