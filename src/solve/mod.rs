//! The one [`Solver`], and the methods behind it.
//!
//! A classic 9x9 puzzle goes to `classic`, which has the tuned `simd` engine and the `backtrack`
//! baseline, and is counted by `bands`. Any other goes to `general`, which searches its matrix with
//! the `dlx` crate.

mod backtrack;
mod bands;
mod candidates;
mod classic;
mod conflict;
mod count;
mod engine;
mod estimate;
mod general;
mod settings;
mod shortcuts;
mod simd;
mod solutions;
mod stats;

use std::ops::ControlFlow;

use dlx::simd::Level;
use dlx::{Stop, Stopped};

use crate::{Outcome, Solution, Sudoku, batch};
pub use backtrack::{BacktrackStep, BacktrackTrace};
use classic::ClassicSearch;
pub use conflict::Conflict;
pub use count::QuickCounter;
pub use engine::Engine;
use settings::Settings;
pub use solutions::Solutions;
pub use stats::Stats;

/// The most puzzles that a thread takes at a time: enough that the lanes seldom run dry.
const MOST_IN_CHUNK: usize = 2048;
/// The fewest puzzles in the lanes that are worth a thread.
const LEAST_IN_CHUNK: usize = 128;

/// Solves and counts puzzles of any size and rules, and keeps its working memory between calls.
///
/// On classic puzzles, a batch costs less than half as much a puzzle as single calls do.
///
/// ```
/// use sudoku_dlx::{Engine, Grid, Outcome, Puzzle, Solver};
///
/// let mut solver = Solver::new();
/// let clashing: Grid = format!("{:.<81}", "77").parse()?;
/// let outcomes = solver.solve_batch(&[Grid::EMPTY, clashing]);
/// assert!(matches!(outcomes[..], [Outcome::Multiple(_), Outcome::None]));
///
/// let small: Puzzle = "................".parse()?;
/// assert_eq!(solver.engine(Engine::Links).count(&small).to_string(), "288");
/// assert_eq!(solver.limit(100).count(&small).to_string(), "100+");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Default)]
pub struct Solver {
    settings: Settings,
    classic: ClassicSearch,
}

impl Solver {
    /// A solver with the automatic engine, one thread and no limit.
    pub fn new() -> Self {
        Self::default()
    }

    /// Sets the engine.
    pub fn engine(&mut self, engine: Engine) -> &mut Self {
        (self.settings.engine, self.classic) = (engine, ClassicSearch::default());
        self
    }

    /// Sets the vector instructions, in place of [`dlx::simd::level`]. Results do not depend on them.
    pub fn level(&mut self, level: Level) -> &mut Self {
        (self.settings.level, self.classic) = (level, ClassicSearch::default());
        self
    }

    /// Sets the number of solutions at which counting and listing end, or lifts it with `None`.
    pub fn limit(&mut self, limit: impl Into<Option<u64>>) -> &mut Self {
        self.settings.limit = limit.into();
        self
    }

    /// Sets the flag that ends a call early.
    pub fn stop(&mut self, stop: &Stop) -> &mut Self {
        self.settings.stop = stop.clone();
        self
    }

    /// Sets the threads that batches and long counts may use. Results do not depend on them.
    pub fn threads(&mut self, threads: usize) -> &mut Self {
        self.settings.threads = threads.max(1);
        self
    }

    /// Adds its work to these statistics from now on, which other solvers may share.
    pub fn report_to(&mut self, stats: &Stats) -> &mut Self {
        self.settings.stats = stats.clone();
        self
    }

    /// The work done so far.
    pub const fn stats(&self) -> &Stats {
        &self.settings.stats
    }

    /// Solves a puzzle, and proves whether its solution is the only one.
    ///
    /// # Errors
    /// If it is stopped.
    pub fn solve<P: Sudoku>(&mut self, puzzle: &P) -> Result<Outcome<P::Solution>, Stopped> {
        Ok(match puzzle.view().candidates() {
            Some(classic) => self.classic.solve(&classic, &self.settings)?.map(Into::into),
            None => general::solve(&puzzle.view().puzzle(), &self.settings)?.map(convert),
        })
    }

    /// Any one solution, with no proof that it is the only one.
    ///
    /// # Errors
    /// If it is stopped.
    pub fn any<P: Sudoku>(&mut self, puzzle: &P) -> Result<Option<P::Solution>, Stopped> {
        Ok(match puzzle.view().candidates() {
            Some(classic) => self.classic.any(&classic, &self.settings)?.map(Into::into),
            None => general::any(&puzzle.view().puzzle(), &self.settings)?.map(convert),
        })
    }

    /// Lists the solutions lazily, in the same order on every CPU.
    pub fn solutions<P: Sudoku>(&self, puzzle: &P) -> Solutions<P::Solution> {
        Solutions::new(puzzle.view(), &self.settings)
    }

    /// [`solve`](Self::solve) for each puzzle, in order. After a stop, it gives the outcomes of the
    /// first puzzles only, so there are fewer outcomes than puzzles.
    pub fn solve_batch<P: Sudoku>(&mut self, puzzles: &[P]) -> Vec<Outcome<P::Solution>> {
        self.each(
            puzzles,
            Self::solve,
            |classic, chunk, settings| classic.solve_batch(chunk, 2, settings),
            |outcome| outcome.map(Into::into),
        )
    }

    /// [`any`](Self::any) for each puzzle, in order. After a stop, there are fewer answers than
    /// puzzles.
    pub fn any_batch<P: Sudoku>(&mut self, puzzles: &[P]) -> Vec<Option<P::Solution>> {
        self.each(
            puzzles,
            Self::any,
            |classic, chunk, settings| classic.solve_batch(chunk, 1, settings),
            |outcome| outcome.any().map(Into::into),
        )
    }

    /// Answers puzzles in order, up to a stop. Runs of classic ones go through the lanes of `simd` or
    /// `bits` `together`, whose findings become answers by `finish`. Each other is answered `alone`.
    fn each<P: Sudoku, Found, T: Send>(
        &mut self,
        puzzles: &[P],
        alone: impl Fn(&mut Self, &P) -> Result<T, Stopped> + Sync,
        together: impl Fn(&mut ClassicSearch, &[P], &Settings) -> Result<Vec<Found>, Stopped> + Sync,
        finish: impl Fn(Found) -> T + Sync,
    ) -> Vec<T> {
        let Settings { engine, threads, .. } = self.settings;
        let fits_lanes = |puzzle: &P| {
            matches!(engine, Engine::Auto | Engine::Simd | Engine::Bits)
                && puzzle.view().is_classic()
        };
        let size = puzzles.len().div_ceil(threads).clamp(LEAST_IN_CHUNK, MOST_IN_CHUNK);
        let runs = puzzles.chunk_by(|one, next| fits_lanes(one) && fits_lanes(next));
        let mut chunks = runs.flat_map(|run| run.chunks(size));
        let answer = |solver: &mut Self, chunk: &[P], answers: &mut Vec<T>| {
            let Self { settings, classic } = solver;
            if fits_lanes(&chunk[0]) {
                answers.extend(together(classic, chunk, settings)?.into_iter().map(&finish));
            } else {
                answers.push(alone(solver, &chunk[0])?);
            }
            Ok::<_, Stopped>(())
        };

        let mut answers = Vec::with_capacity(puzzles.len());
        if threads == 1 {
            let _ = chunks.try_for_each(|chunk| answer(self, chunk, &mut answers));
            return answers;
        }
        let settings = &self.settings;
        let new_solver = || Self { settings: settings.clone(), classic: ClassicSearch::default() };
        let work = |solver: &mut Self, chunk, _: &batch::Turn<_>| {
            let mut part = Vec::new();
            answer(solver, chunk, &mut part).map(|()| part)
        };
        batch::map(threads, chunks, new_solver, work, |part| {
            let Ok(part) = part else { return ControlFlow::Break(()) };
            answers.extend(part);
            ControlFlow::Continue(())
        });
        answers
    }
}

/// A solution in the type that its puzzle asks for.
fn convert<S: TryFrom<Solution>>(solution: Solution) -> S {
    S::try_from(solution).ok().expect("a puzzle's type of solution fits its board")
}
