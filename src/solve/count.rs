//! Counting solutions exactly, far beyond what can be listed.
//!
//! Most puzzles have few solutions, and a short search settles them. Each other becomes a [`Task`]
//! of [`dlx::long`], which brings threads, progress, checkpoints and shards.

use std::iter;

use dlx::long::{Counter, Task};
use dlx::{Count, End, Stop, Stopped};

use super::bands::ClassicSum;
use super::bands::tuning::{FEW, QUICK_PRODUCTS};
use super::{Engine, Settings, Solver, general};
use crate::cover::encode;
use crate::{Sudoku, View};

impl Solver {
    /// Counts a puzzle's solutions, up to the limit.
    ///
    /// A classic grid of givens takes seconds at most. Loose pencil marks and other rules can take
    /// hours: [`estimate`](Self::estimate) tells.
    pub fn count(&mut self, puzzle: &impl Sudoku) -> Count {
        let found = if puzzle.view().is_classic() { self.search_briefly(puzzle) } else { Ok(None) };
        self.finish_count(puzzle.view(), found.unwrap_or(None))
    }

    /// [`count`](Self::count) for each puzzle, in order.
    pub fn count_batch(&mut self, puzzles: &[impl Sudoku]) -> Vec<Count> {
        let found = self.search_each_briefly(puzzles);
        puzzles.iter().zip(found).map(|(it, found)| self.finish_count(it.view(), found)).collect()
    }

    /// A counter with this solver's settings, for a count with progress, a checkpoint or shards.
    pub fn counter<'a>(&self) -> Counter<'a> {
        let Settings { engine, limit, threads, ref stop, .. } = self.settings;
        let mut counter = Counter::new();
        counter.engine(engine.on_matrix().unwrap_or_default());
        counter.limit(limit).threads(threads).stop(stop);
        counter
    }

    /// The puzzle as a task for a [`counter`](Self::counter). Its checkpoints and shards mean the
    /// same for every engine.
    pub fn task(&self, puzzle: &impl Sudoku) -> Task {
        match puzzle.view().candidates() {
            Some(classic) => Task::Sum(Box::new(ClassicSum::new(classic, &self.settings))),
            None => matrix_task(puzzle.view()),
        }
    }

    fn finish_count(&self, puzzle: View, found: Option<u64>) -> Count {
        let limit = self.settings.limit.map(u128::from);
        match found {
            None if self.settings.stop.is_requested() => {
                Count { solutions: 0_u8.into(), end: End::Stopped }
            }
            _ => match self.quick_count(puzzle, found) {
                Ok(total) => {
                    let end = if Some(total) == limit { End::Limit } else { End::Complete };
                    Count { solutions: total.into(), end }
                }
                Err(task) => {
                    let mut counter = self.counter();
                    let count = counter.count(task);
                    self.settings.stats.add_run(&counter.progress());
                    count
                }
            },
        }
    }

    /// The solutions up to the limit, if a short search finds them all.
    fn search_briefly(&mut self, puzzle: &impl Sudoku) -> Result<Option<u64>, Stopped> {
        let (limit, cap) = (self.settings.limit, self.cap());
        match puzzle.view().candidates() {
            Some(classic) => Ok(settled(self.classic.count(&classic, cap, &self.settings)?, limit)),
            None => general::count_quickly(&puzzle.view().puzzle(), &self.settings),
        }
    }

    /// [`search_briefly`](Self::search_briefly) for each puzzle, with `None` for ever after a stop.
    pub(crate) fn search_each_briefly<P: Sudoku>(
        &mut self,
        puzzles: &[P],
    ) -> impl Iterator<Item = Option<u64>> + use<P> {
        let (limit, cap) = (self.settings.limit, self.cap());
        let found = self.each(
            puzzles,
            Self::search_briefly,
            |classic, chunk, settings| classic.count_batch(chunk, cap, settings),
            |found| settled(found, limit),
        );
        found.into_iter().chain(iter::repeat(None))
    }

    /// The most solutions that a short search of a classic puzzle visits.
    fn cap(&self) -> u64 {
        self.settings.limit.map_or(FEW, |limit| limit.min(FEW))
    }

    /// What a short search has found, or else what bands give in a moment, or else the task.
    fn quick_count(&self, puzzle: View, found: Option<u64>) -> Result<u128, Task> {
        if let Some(found) = found {
            return Ok(found.into());
        }
        let Settings { engine, limit, ref stop, .. } = self.settings;
        // An engine of the matrix shares nothing with bands, and so can check them.
        let classic = puzzle.candidates().filter(|_| engine.on_matrix().is_none());
        let sum = ClassicSum::new(classic.ok_or_else(|| matrix_task(puzzle))?, &self.settings);
        if engine == Engine::Auto
            && !stop.is_requested()
            && sum.cost() <= QUICK_PRODUCTS
            && let Ok(total) = sum.total(stop)
        {
            return Ok(limit.map_or(total, |limit| total.min(limit.into())));
        }
        Err(Task::Sum(Box::new(sum)))
    }
}

/// The finding of a short search, unless it gave up before the limit.
fn settled(found: u64, limit: Option<u64>) -> Option<u64> {
    (found < FEW || Some(found) == limit).then_some(found)
}

fn matrix_task(puzzle: View) -> Task {
    encode(&puzzle.puzzle()).problem().into()
}

/// The first half of [`Solver::count_batch`], for a caller that wants to watch the slow counts.
///
/// It counts the puzzles that take only a moment, as fast as a batch is solved. Each of the others
/// comes back as a task for a [`Counter`]. So do those that a stop cuts short.
///
/// ```
/// use sudoku_dlx::{Counter, Engine, Grid, QuickCounter, Stop};
///
/// let grids = [format!("{:.<81}", "77").parse()?, Grid::EMPTY];
/// let mut quick = QuickCounter::new(Engine::Auto, None, &Stop::new());
/// let counts = quick.count_batch(&grids).map(|count| match count {
///     Ok(solutions) => solutions.into(),
///     Err(task) => Counter::new().threads(2).count(task).solutions,
/// });
/// assert!(counts.eq([0, 6670903752021072936960_u128].map(Into::into)));
/// # Ok::<(), sudoku_dlx::GridError>(())
/// ```
pub struct QuickCounter(Solver);

impl QuickCounter {
    /// A counter on one thread, whose counts end at `limit` if there is one.
    pub fn new(engine: Engine, limit: Option<u64>, stop: &Stop) -> Self {
        let mut solver = Solver::new();
        solver.engine(engine).limit(limit).stop(stop);
        Self(solver)
    }

    /// For each puzzle in order, its number of solutions or else its task.
    pub fn count_batch(
        &mut self,
        puzzles: &[impl Sudoku],
    ) -> impl Iterator<Item = Result<u128, Task>> {
        let found = self.0.search_each_briefly(puzzles);
        puzzles.iter().zip(found).map(|(puzzle, found)| self.0.quick_count(puzzle.view(), found))
    }
}

impl From<Solver> for QuickCounter {
    fn from(solver: Solver) -> Self {
        Self(solver)
    }
}
