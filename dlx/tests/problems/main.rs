//! Stating problems, as models, files and puzzles, and counting, estimating and sampling them.

mod cheapest;
mod choices;
mod estimate;
mod formats;
mod model;
mod pigeons;
mod puzzles;
mod race;
mod sample;
mod sweep;
mod threads;
mod tilings;

use dlx::puzzles::{Puzzle, Tiling};
use dlx::{Problem, Search};

fn count(problem: &Problem) -> String {
    Search::new(problem).count().to_string()
}

fn solutions(problem: &Problem) -> Vec<Vec<usize>> {
    let mut solutions = Vec::from_iter(Search::new(problem));
    solutions.sort();
    solutions
}

fn tiling(text: &str) -> Tiling {
    text.parse().unwrap()
}

fn dominoes(rows: usize, columns: usize) -> Problem {
    tiling(&format!("board {rows}x{columns}\npiece D any\n##")).problem().clone()
}
