//! Solving a step at a time.

use std::fmt;

use dlx::{Stop, Stopped};

use super::board::Start;
use super::solving::{self, Solving};
use super::step::Step;
use super::verdict::{Oracle, Verdict};
use crate::Sudoku;

/// Checks a puzzle, and then yields the simplest step at each point.
///
/// A proper puzzle is explained to the end. One with several solutions gets only steps that hold
/// in all of them, and no trials. One with none gets no steps. A cell with a single candidate
/// counts as placed. A player's position is ignored.
///
/// ```
/// use sudoku_dlx::{Grid, logic};
///
/// let puzzle: Grid =
///     "53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79".parse()?;
/// let steps = logic::explain(&puzzle, &dlx::Stop::new())?;
/// assert!(matches!(steps.verdict(), logic::Verdict::Unique(_)));
/// assert_eq!(steps.count(), 51);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// # Errors
/// If the check is stopped.
pub fn explain(puzzle: &impl Sudoku, stop: &Stop) -> Result<Explanation, Stopped> {
    let puzzle = &*puzzle.view().puzzle();
    let verdict = Verdict::of(puzzle, &mut Oracle::new(stop))?;
    let start = match &verdict {
        Verdict::Unique(solution) | Verdict::Multiple { solutions: [solution, _], .. } => {
            let (values, marks) = (puzzle.givens(), puzzle.marks());
            Some(Start { puzzle, values, marks, solution: solution.values() })
        }
        Verdict::None { .. } => None,
    };
    let board = start.map(|start| solving::begin(start, verdict.is_unique()));
    Ok(Explanation { verdict, board, stop: stop.clone() })
}

/// The steps of [`explain`], found as they are asked for. After a stop, the last is an error.
pub struct Explanation {
    verdict: Verdict,
    board: Option<Box<dyn Solving>>,
    stop: Stop,
}

impl Explanation {
    /// What to say of a full grid.
    pub const SOLVED: &str = "Already solved.";
    /// What to say where the steps of a puzzle with several solutions end.
    pub const STUCK: &str = "No technique finds a further step that holds in every solution.";

    /// Whether the puzzle is proper.
    pub fn verdict(&self) -> &Verdict {
        &self.verdict
    }
}

impl Iterator for Explanation {
    type Item = Result<Step, Stopped>;

    fn next(&mut self) -> Option<Self::Item> {
        let mut board = self.board.take().filter(|board| !board.is_solved())?;
        let Some(step) = board.step(&self.stop) else {
            return self.stop.is_requested().then_some(Err(Stopped));
        };
        self.board = Some(board);
        Some(Ok(step))
    }
}

impl fmt::Debug for Explanation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Explanation").field("verdict", &self.verdict).finish_non_exhaustive()
    }
}
