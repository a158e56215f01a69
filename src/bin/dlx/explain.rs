//! `dlx explain`, and the reason that other commands give for no solution.

use std::io::{self, Write};

use anyhow::ensure;
use dlx::format::Named;
use dlx::puzzles::{self, Instance, Picture};
use dlx::{Argument, Conflict, Proof, Search};
use serde_json::{Map, Value, json};

use crate::Context;
use crate::choices::ChoiceArgs;
use crate::input::InputArgs;
use crate::progress::with_progress;
use crate::shared::{self, Exit, note};

#[derive(clap::Args)]
pub struct Args {
    /// How to print the explanation
    #[arg(long, value_enum, default_value_t)]
    format: Format,

    #[command(flatten)]
    choices: ChoiceArgs,

    #[command(flatten)]
    input: InputArgs,
}

#[derive(Clone, Copy, Default, PartialEq, clap::ValueEnum)]
enum Format {
    /// Sentences, and a puzzle's board
    #[default]
    Text,
    /// One object, with the names of the items in `items`
    Json,
    /// A puzzle's board
    Svg,
}

pub fn run(args: &Args, context: &Context) -> anyhow::Result<Exit> {
    let input = args.input.load()?;
    ensure!(
        args.format != Format::Svg || input.draw_weights(&[]).is_some(),
        "--format svg draws puzzles that have a board of cells, such as --tile"
    );
    let named = input.named();
    let search = args.choices.search(named.problem(), context)?;
    search.check_explainable()?;
    let stopped = || shared::stopped_by().unwrap_or(Exit::TimedOut);
    let Ok(conflict) =
        with_progress(search.progress(), || search.explain()).inspect_err(|it| note(it))
    else {
        return Ok(stopped());
    };
    let out = &mut io::stdout().lock();
    let Some(conflict) = conflict else {
        match args.format {
            Format::Text => writeln!(out, "there is a solution")?,
            Format::Json => writeln!(out, "{}", json!({ "solvable": true, "items": [] }))?,
            Format::Svg => note("there is a solution"),
        }
        return Ok(Exit::Done);
    };

    let sentence = conflict.sentence(|&item| named.item(item).to_owned(), usize::to_string);
    let marked = Vec::from_iter(conflict.items.iter().map(|&item| (item, 1)));
    let mut parts = vec![(format!("no solution: {sentence}"), input.draw_weights(&marked))];
    parts.extend(conflict.proof.iter().map(|proof| {
        (format!("proof: {}", in_words(proof, &named)), input.draw_weights(proof.weights()))
    }));
    match args.format {
        Format::Json => writeln!(out, "{}", to_json(&conflict, &sentence, &named))?,
        Format::Text => {
            let texts = parts.iter().map(|(words, picture)| captioned(words, picture.as_ref()));
            writeln!(out, "{}", Vec::from_iter(texts).join("\n\n"))?;
        }
        Format::Svg => {
            parts.iter().for_each(|(words, _)| note(words));
            write!(
                out,
                "{}",
                puzzles::svg(&Vec::from_iter(parts.into_iter().filter_map(|it| it.1)))
            )?;
        }
    }
    if !conflict.is_minimal {
        note("stopped early: fewer items may be to blame");
        return Ok(stopped());
    }
    Ok(Exit::Unsolved)
}

/// Says that a search found no solution, and why, if a proof is at hand.
pub fn note_no_solution(input: &Instance, search: &Search) -> Exit {
    // An obstacle has had its warning.
    match input.obstacle().is_none().then(|| search.quick_proof()).flatten() {
        None => note("no solution"),
        Some(proof) => {
            let words = format!("no solution: {}", in_words(&proof, &input.named()));
            note(captioned(&words, input.draw_weights(proof.weights()).as_ref()));
        }
    }
    Exit::Unsolved
}

fn in_words(proof: &Proof, named: &Named) -> String {
    proof.sentence(|item| named.item(item).to_owned())
}

fn captioned(words: &str, picture: Option<&Picture>) -> String {
    picture.map_or(words.to_owned(), |it| format!("{words}\n{}", it.to_string().trim_end()))
}

fn to_json(conflict: &Conflict, sentence: &str, named: &Named) -> Value {
    let proof = conflict.proof.as_ref().map(|proof| {
        let weights = proof.weights().iter().map(|&(item, weight)| (named.item(item).to_owned(), weight.into()));
        // The totals are strings, as counts are, since they can pass what JSON's readers hold.
        let (kind, totals) = match proof.argument() {
            Argument::Counting { needed, available } => ("counting", [("needed", needed), ("available", available)]),
            Argument::Parity { needed, given } => ("parity", [("needed", needed.into()), ("given", given.into())]),
        };
        let mut object = json!({ "kind": kind, "reason": in_words(proof, named), "weights": Map::from_iter(weights) });
        totals.into_iter().for_each(|(name, total)| object[name] = total.to_string().into());
        object
    });
    json!({
        "solvable": false,
        "items": Vec::from_iter(conflict.items.iter().map(|&item| named.item(item))),
        "given": conflict.given,
        "without": conflict.without,
        "minimal": conflict.is_minimal,
        "reason": sentence,
        "proof": proof,
    })
}
