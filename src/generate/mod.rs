//! Making proper puzzles of any variant, and taking the spare clues out of one.
//!
//! ```
//! use sudoku_dlx::generate::{Request, Symmetry};
//! use sudoku_dlx::logic::Level;
//!
//! let request = Request {
//!     count: 3,
//!     seed: 7,
//!     difficulty: Some(Level::Hard.range()),
//!     symmetry: Symmetry::Rotate180,
//!     ..Request::default()
//! };
//! for made in request.generate(&dlx::Stop::new())? {
//!     assert_eq!(made?.rating.map(|rating| rating.level()), Some(Level::Hard));
//! }
//! # Ok::<(), sudoku_dlx::generate::Error>(())
//! ```

mod blueprint;
mod check;
mod class;
mod dig;
mod error;
mod fill;
mod jigsaw;
mod killer;
mod maker;
mod oracle;
mod pattern;
mod reduce;
mod run;
mod symmetry;
mod variant;

use std::ops::RangeInclusive;

use dlx::Stop;
use serde_json::{Map, Value, json};

use crate::logic::{Difficulty, Rating};
use crate::write::{self, Board};
use crate::{Puzzle, Solution};
pub use error::Error;
use maker::Maker;
pub use pattern::Pattern;
pub use reduce::{Clue, reduce, reduce_batch, spare_clues, spare_clues_batch};
pub use run::Puzzles;
pub use symmetry::Symmetry;
pub use variant::Variant;

/// The puzzles to make. They depend on neither `threads` nor the CPU, and a larger `count` only
/// adds to them. A change to any other setting gives unrelated puzzles.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Request {
    /// How many. The default is 1.
    pub count: usize,
    /// Where the random numbers start.
    pub seed: u64,
    /// The ratings to accept.
    pub difficulty: Option<RangeInclusive<Difficulty>>,
    /// The symmetry of the givens.
    pub symmetry: Symmetry,
    /// The number of cells in a row, up to 22. The default is 9.
    pub size: usize,
    /// What sets the puzzles apart from classic ones.
    pub variants: Vec<Variant>,
    /// How many givens. By default there are as few as the difficulty allows, but an easy puzzle
    /// has as many as a newspaper's.
    pub clues: Option<RangeInclusive<usize>>,
    /// The cells that are given.
    pub pattern: Option<Pattern>,
    /// The most threads to use. The default is 1.
    pub threads: usize,
}

impl Default for Request {
    fn default() -> Self {
        let (difficulty, symmetry, variants, clues, pattern) = Default::default();
        Self {
            count: 1,
            seed: 0,
            difficulty,
            symmetry,
            size: 9,
            variants,
            clues,
            pattern,
            threads: 1,
        }
    }
}

impl Request {
    /// Yields the puzzles as they are made, no two of them equivalent. If the request has to be
    /// given up, the last item says why.
    ///
    /// # Errors
    /// If the settings show at once that there are no such puzzles, or that they are out of reach.
    pub fn generate(&self, stop: &Stop) -> Result<Puzzles, Error> {
        Maker::new(self, stop).map(Puzzles::new)
    }
}

/// Reads a number of givens such as `28`, or a span such as `30-36`.
///
/// # Errors
/// If the text is neither.
pub fn parse_clues(text: &str) -> Result<RangeInclusive<usize>, Error> {
    let (low, high) = text.split_once(['-', '–']).unwrap_or((text, text));
    match (low.trim().parse(), high.trim().parse()) {
        (Ok(low), Ok(high)) if low <= high => Ok(low..=high),
        _ => Err(Error::Setting("expected a number, or a rising span such as 30-36".into())),
    }
}

/// A puzzle with exactly one solution.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Generated {
    /// The givens and the rules.
    pub puzzle: Puzzle,
    /// The solution.
    pub solution: Solution,
    /// The rating, if a difficulty was asked for.
    pub rating: Option<Rating>,
}

impl Generated {
    /// The object of [`write::json`], with the solution and the fields of any rating.
    pub fn to_json(&self) -> Value {
        let mut text = Vec::new();
        write::json(&mut text, &Board::new(&self.puzzle).filled(self.solution.values()));
        let board: Map<_, _> = serde_json::from_slice(&text).expect("a board is one object");
        let mut object = self.rating.map_or_else(|| json!({"status": "unique"}), |it| it.to_json());
        object["puzzle"] = Value::Null;
        board.into_iter().for_each(|(name, value)| object[name] = value);
        object
    }
}
