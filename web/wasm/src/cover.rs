//! The exact-cover view: ready-made puzzles and problem files.

use std::time::Duration;

use serde::de::IgnoredAny;
use serde::{Deserialize, Serialize};
use sudoku_dlx::dlx::format;
use sudoku_dlx::dlx::puzzles::{self, Instance, Langford, Picture, Queens, Tiling};
use sudoku_dlx::dlx::{Cost, Probing, Proof, Search, Solutions};
use web_time::Instant;

use crate::answer::{Answer, Tone, solutions};
use crate::{Latest, Result, progress};

/// A solution of a file is listed only this far.
const MOST_LISTED: usize = 2000;

#[derive(Deserialize, Serialize, PartialEq)]
#[serde(tag = "kind", content = "text", rename_all = "lowercase")]
pub enum Source {
    Queens(String),
    Langford(String),
    Tiling(String),
    File(String),
}

/// A file's text, as a tiling if it has a tiling's heading and otherwise as a problem file.
pub fn open(_: IgnoredAny, file: &[u8]) -> Result<Source> {
    let text = encoding_rs::UTF_8.decode(file).0.into_owned();
    let has_board = text.lines().any(|line| line.trim().to_lowercase().starts_with("board"));
    // `board` may also be an item's name.
    let is_tiling = has_board && (text.parse::<Tiling>().is_ok() || format::read(&text).is_err());
    Ok(if is_tiling { Source::Tiling(text) } else { Source::File(text) })
}

struct Opened {
    input: Instance,
    found: Vec<(Vec<usize>, Option<Cost>)>,
    rest: Option<Solutions>,
}

fn with_opened<R>(source: Source, work: impl FnOnce(&mut Opened) -> Result<R>) -> Result<R> {
    thread_local!(static OPENED: Latest<Source, Opened> = const { Latest::new() });
    let open = |source: &Source| Ok(Opened { input: source.read()?, found: vec![], rest: None });
    OPENED.with(|latest| latest.using(source, open, work))
}

impl Source {
    fn read(&self) -> Result<Instance> {
        let size = |text: &str| text.trim().parse().map_err(|_| "the size must be a whole number");
        Ok(match self {
            Self::Queens(text) => Queens::new(size(text)?)?.into(),
            Self::Langford(text) => Langford::new(size(text)?)?.into(),
            Self::Tiling(text) => text.parse::<Tiling>()?.into(),
            Self::File(text) => Instance::File(format::read(text)?),
        })
    }
}

/// A search that reports its progress.
fn search(input: &Instance) -> Search {
    let mut search = Search::new(input.problem());
    let figures = search.progress();
    search.stop(&progress::ticking(move || {
        let text = format!("{} so far", solutions(&figures.solutions().into()));
        progress::report(Some(figures.share()), &text);
    }));
    search
}

fn no_solution(input: &Instance, proof: Option<&Proof>) -> Answer {
    let svg = input.draw_weights(proof.map_or(&[], Proof::weights)).map(svg);
    let answer = Answer { svg, ..Answer::new("no solution").toned(Tone::Bad) };
    match (input.obstacle(), proof) {
        (Some(obstacle), _) => answer.with(obstacle),
        (None, None) => answer,
        (None, Some(proof)) => {
            let named = input.named();
            answer.with(proof.sentence(|item| named.item(item).to_owned()))
        }
    }
}

fn svg(picture: Picture) -> String {
    puzzles::svg(&[picture]).to_string()
}

#[derive(Deserialize)]
pub struct Wanted {
    source: Source,
    index: usize,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Found {
    #[serde(flatten)]
    answer: Answer,
    is_found: bool,
    options: Vec<Listed>,
}

#[derive(Serialize)]
struct Listed {
    position: usize,
    text: String,
}

/// A solution, by its place in the search's order, or in order of cost if options have costs.
pub fn solution(Wanted { source, index }: Wanted) -> Result<Found> {
    with_opened(source, |Opened { input, found, rest }| {
        if input.problem().costs().is_none() {
            let rest = rest.get_or_insert_with(|| search(input).into_iter());
            found.extend(rest.take((index + 1).saturating_sub(found.len())).map(|it| (it, None)));
        } else if index >= found.len() {
            // A longer list may break ties in another way, so those already shown keep their places.
            let mut covers = search(input).limit(index as u64 + 1).cheapest().covers;
            covers.retain(|cover| found.iter().all(|(known, _)| *known != cover.options));
            covers.truncate(index + 1 - found.len());
            found.extend(covers.into_iter().map(|cover| (cover.options, Some(cover.cost))));
        }
        let Some((solution, cost)) = found.get(index) else {
            let answer = match found.len() {
                0 => no_solution(input, search(input).quick_proof().as_ref()),
                all => Answer::new("that was the last").with(solutions(&all.into()) + " in all."),
            };
            return Ok(Found { answer, is_found: false, options: Vec::new() });
        };

        let (items, options) = (input.problem().item_count(), input.problem().option_count());
        let cost = cost.map(|cost| format!(", which costs {cost}")).unwrap_or_default();
        let mut answer = Answer::new(format_args!("solution {}{cost}", index + 1)).with(
            format_args!("it takes {} of {options} options, on {items} items.", solution.len()),
        );
        let mut options = Vec::new();
        match input {
            Instance::Puzzle(puzzle) => answer.svg = Some(svg(puzzle.draw(solution))),
            Instance::File(named) => {
                let listed =
                    |&position| Listed { position, text: named.option(position).to_string() };
                options.extend(solution.iter().take(MOST_LISTED).map(listed));
                if solution.len() > MOST_LISTED {
                    answer = answer.with(format_args!("the first {MOST_LISTED} are listed."));
                }
                answer = named.warnings().iter().fold(answer, Answer::with);
            }
        }
        Ok(Found { answer, is_found: true, options })
    })
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Counting {
    source: Source,
    up_to_symmetry: bool,
}

pub fn count(Counting { source, up_to_symmetry }: Counting) -> Result<Answer> {
    with_opened(source, |Opened { input, .. }| {
        let (start, mut search) = (Instant::now(), search(input));
        let count = match input.puzzle() {
            None => return Ok(Answer::of_count(&search.count(), start)),
            Some(puzzle) if up_to_symmetry => search.count_up_to_symmetry(&puzzle.symmetries()),
            Some(_) => match input.shortcut() {
                Some(symmetries) => search.count_by_symmetry(&symmetries),
                None => search.count(),
            },
        };
        let how = if up_to_symmetry { "as one" } else { "separately" };
        Ok(Answer::of_count(&count, start)
            .with(format_args!("rotations and mirror images count {how}.")))
    })
}

pub fn estimate(source: Source) -> Result<Answer> {
    with_opened(source, |Opened { input, .. }| {
        let probing = Probing { time: Duration::from_secs(1), ..Probing::default() };
        let estimate = Search::new(input.problem()).estimate(probing)?.to_string();
        Ok(estimate.lines().fold(Answer::new("an estimate of the count"), Answer::with))
    })
}

pub fn explain(source: Source) -> Result<Answer> {
    with_opened(source, |Opened { input, .. }| {
        let named = input.named();
        let search = Search::new(named.problem());
        search.check_explainable()?;
        let Some(conflict) = search.explain()? else {
            return Ok(Answer::new("there is a solution").toned(Tone::Good));
        };
        let mut answer = no_solution(input, conflict.proof.as_ref());
        if conflict.proof.is_none() {
            let marked = Vec::from_iter(conflict.items.iter().map(|&item| (item, 1)));
            answer.svg = input.draw_weights(&marked).map(svg);
        }
        Ok(answer.with(conflict.sentence(|&item| named.item(item).to_owned(), usize::to_string)))
    })
}
