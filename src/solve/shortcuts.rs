//! The verbs of a default [`Solver`], as methods of the puzzles.

use std::sync::LazyLock;

use dlx::long::Task;
use dlx::{BigUint, Estimate, Probing, Stop, Stopped};

use super::simd::Simd;
use super::{Engine, Solutions, Solver};
use crate::{Candidates, Grid, Outcome, Puzzle, Solution};

impl Grid {
    /// Solves the puzzle, and proves whether its solution is the only one.
    pub fn solve(&self) -> Outcome {
        // Making a whole solver would add a tenth to the time of an easy puzzle.
        static NEVER: LazyLock<Stop> = LazyLock::new(Stop::new);
        Simd::new(dlx::simd::level()).solve(self, &NEVER)
    }

    /// Lists the solutions lazily, in the same order on every CPU.
    pub fn solutions(&self) -> Solutions<Self> {
        Solver::new().solutions(self)
    }

    /// The exact number of solutions, however few the givens. It takes seconds at most.
    ///
    /// ```
    /// let grid: sudoku_dlx::Grid = format!("{:.<81}", "123456789456789123789123456").parse()?;
    /// assert_eq!(grid.count().to_string(), "7802998272");
    /// # Ok::<(), sudoku_dlx::GridError>(())
    /// ```
    pub fn count(&self) -> BigUint {
        Solver::new().count(self).solutions
    }
}

impl Candidates {
    /// The exact number of solutions. Marks that rule out little, and treat every digit
    /// differently, can take hours: a [`Solver`] can be stopped.
    pub fn count(&self) -> BigUint {
        Solver::new().count(self).solutions
    }
}

impl Puzzle {
    /// Solves the puzzle, and proves whether its solution is the only one.
    ///
    /// ```
    /// let puzzle: sudoku_dlx::Puzzle = "1.....2..3.....4".parse()?;
    /// assert!(puzzle.solve().unique().is_some());
    /// # Ok::<(), sudoku_dlx::read::ReadError>(())
    /// ```
    pub fn solve(&self) -> Outcome<Solution> {
        Solver::new().solve(self).expect("nothing can stop a new solver")
    }

    /// Lists the solutions lazily, in the same order on every CPU.
    pub fn solutions(&self) -> Solutions<Solution> {
        Solver::new().solutions(self)
    }

    /// The exact number of solutions. Other than on the classic board they may have to be visited,
    /// which can take for ever: a [`Solver`] can be stopped.
    pub fn count(&self) -> BigUint {
        Solver::new().count(self).solutions
    }

    /// [`Solver::estimate`], for a count with this engine and so many threads.
    ///
    /// # Errors
    /// If `stop` is requested before there is anything to go on.
    pub fn estimate(
        &self,
        engine: Engine,
        threads: usize,
        probing: Probing,
        stop: &Stop,
    ) -> Result<Estimate, Stopped> {
        Solver::new().engine(engine).threads(threads).stop(stop).estimate(self, probing)
    }
}

impl From<&Grid> for Task {
    fn from(puzzle: &Grid) -> Self {
        Solver::new().task(puzzle)
    }
}

impl From<&Candidates> for Task {
    fn from(puzzle: &Candidates) -> Self {
        Solver::new().task(puzzle)
    }
}

impl From<&Puzzle> for Task {
    fn from(puzzle: &Puzzle) -> Self {
        Solver::new().task(puzzle)
    }
}
