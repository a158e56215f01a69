//! `dlx estimate`.

use std::io::{self, Write};
use std::time::Duration;

use dlx::Probing;

use crate::Context;
use crate::choices::ChoiceArgs;
use crate::input::{self, InputArgs};
use crate::shared::{self, Exit, note};

#[derive(clap::Args)]
pub struct Args {
    /// Probe for about this long; four times as long halves the error bars
    #[arg(long, value_name = "SECONDS", default_value = "2", allow_negative_numbers = true)]
    #[arg(value_parser = shared::parse_seconds)]
    time: Duration,

    /// End sooner, after this many probes
    #[arg(long, value_name = "N", default_value_t = 10_000_000)]
    #[arg(value_parser = clap::value_parser!(u64).range(1..))]
    probes: u64,

    /// The seed of the probes
    #[arg(long, value_name = "S", default_value_t = 0)]
    seed: u64,

    /// How to print the estimate
    #[arg(long, value_enum, default_value_t)]
    format: Format,

    #[command(flatten)]
    choices: ChoiceArgs,

    #[command(flatten)]
    input: InputArgs,
}

#[derive(Clone, Copy, Default, clap::ValueEnum)]
enum Format {
    #[default]
    Text,
    Json,
}

pub fn run(args: &Args, context: &Context) -> anyhow::Result<Exit> {
    let Args { time, probes, seed, .. } = *args;
    let input = args.input.load()?;
    match args.choices.search(input.problem(), context)?.estimate(Probing { seed, probes, time }) {
        Ok(estimate) => {
            let text = match args.format {
                Format::Text => estimate.to_string(),
                Format::Json => shared::estimate::json(&estimate).to_string(),
            };
            writeln!(io::stdout(), "{text}")?;
            if shared::stopped_by().is_some() {
                note("stopped early: the estimate rests on the probes that were done");
            }
            if args.choices.is_empty() {
                input::note_symmetry(&input);
            }
        }
        Err(stopped) => note(stopped),
    }
    Ok(shared::stopped_by().unwrap_or(Exit::Done))
}
