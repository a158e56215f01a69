//! How hard a puzzle is.

use std::fmt;

use dlx::{Stop, Stopped};
use serde_json::{Value, json};

use super::board::Start;
use super::scale::{Difficulty, Level};
use super::solving;
use super::technique::Technique;
use super::verdict::Oracle;
use crate::{Outcome, Puzzle, Sudoku};

/// The hardest step that a puzzle needs. It prints as `4.2 hard XY-wing`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Rating {
    /// The step's difficulty, or 0 for a full grid.
    pub difficulty: Difficulty,
    /// The step's technique. A full grid needs none.
    pub technique: Option<Technique>,
}

impl Rating {
    /// The level that the difficulty falls in.
    pub fn level(&self) -> Level {
        self.difficulty.level()
    }

    /// The rating as an object with `status`, `rating`, `level` and `technique`.
    pub fn to_json(&self) -> Value {
        json!({
            "status": "unique",
            "rating": self.difficulty.value(),
            "level": self.level().name(),
            "technique": self.technique.map(Technique::name),
        })
    }

    /// Rates a proper puzzle, unless it is harder than `limit` or the work is stopped.
    pub(crate) fn up_to(
        limit: Difficulty,
        puzzle: &Puzzle,
        solution: &[u8],
        stop: &Stop,
    ) -> Option<Self> {
        let start = Start { puzzle, values: puzzle.givens(), marks: puzzle.marks(), solution };
        solving::begin(start, true).rate(limit, stop)
    }
}

impl fmt::Display for Rating {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {}", self.difficulty, self.level())?;
        self.technique.map_or(Ok(()), |technique| write!(f, " {technique}"))
    }
}

/// Why a puzzle has no rating.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Unrated {
    /// It has no solution.
    #[error("the puzzle has no solution")]
    None,
    /// It has several solutions.
    #[error("the puzzle has several solutions")]
    Multiple,
    /// The work was stopped.
    #[error(transparent)]
    Stopped(#[from] Stopped),
}

/// Rates a puzzle by the hardest step that it needs, when simpler steps always come first.
///
/// Relabelling the digits, transposing, or shuffling bands, stacks and their lines changes nothing.
/// A player's position is ignored.
///
/// ```
/// use sudoku_dlx::{Grid, logic};
///
/// let puzzle: Grid =
///     "53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79".parse()?;
/// let rating = logic::rate(&puzzle, &dlx::Stop::new())?;
/// assert_eq!(rating.to_string(), "1.2 easy Hidden single");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// # Errors
/// If the puzzle does not have exactly one solution, or the work is stopped.
pub fn rate(puzzle: &impl Sudoku, stop: &Stop) -> Result<Rating, Unrated> {
    let puzzle = puzzle.view().puzzle();
    match Oracle::new(stop).solve(&puzzle)? {
        Outcome::None => Err(Unrated::None),
        Outcome::Multiple(_) => Err(Unrated::Multiple),
        Outcome::Unique(solution) => {
            Ok(Rating::up_to(Difficulty::MAX, &puzzle, solution.values(), stop).ok_or(Stopped)?)
        }
    }
}
