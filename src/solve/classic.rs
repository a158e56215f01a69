//! Searching classic 9x9 puzzles, on any engine.

use std::{iter, slice};

use dlx::{Case, Search, Stop, Stopped, Verdict};

use super::backtrack::{self, Backtrack};
use super::simd::{self, Simd};
use super::{Engine, Settings, convert};
use crate::cover::{Encoding, decode, encode};
use crate::puzzle::geometry::ALL_DIGITS;
use crate::puzzle::values_in;
use crate::{Candidates, Grid, Outcome, Puzzle, Sudoku, View};

/// The engines' working memory, which is made on first use and kept for the next puzzle.
#[derive(Default)]
pub(super) struct ClassicSearch {
    simd: Option<Simd>,
    /// The 729 x 324 matrix, which is searched under the givens of each puzzle.
    whole: Option<Box<Matrix>>,
}

impl ClassicSearch {
    pub fn solve(&mut self, puzzle: &Candidates, settings: &Settings) -> Result<Outcome, Stopped> {
        settings.unless_stopped(match settings.engine {
            Engine::Auto | Engine::Simd => {
                self.in_lanes(settings, |simd, stop| simd.solve(puzzle, stop))
            }
            Engine::Backtrack => backtrack(puzzle, settings, |solutions| Outcome::of(solutions)),
            _ => self.solve_on_matrix(slice::from_ref(puzzle), 2, settings)?.remove(0),
        })
    }

    pub fn any(
        &mut self,
        puzzle: &Candidates,
        settings: &Settings,
    ) -> Result<Option<Grid>, Stopped> {
        settings.unless_stopped(match settings.engine {
            Engine::Auto | Engine::Simd => self.solve(puzzle, settings)?.any(),
            Engine::Backtrack => backtrack(puzzle, settings, |solutions| solutions.next()),
            _ => self.solve_on_matrix(slice::from_ref(puzzle), 1, settings)?.remove(0).any(),
        })
    }

    /// Counts solutions by visiting them, up to `cap`.
    pub fn count(
        &mut self,
        puzzle: &Candidates,
        cap: u64,
        settings: &Settings,
    ) -> Result<u64, Stopped> {
        settings.unless_stopped(match settings.engine {
            Engine::Auto | Engine::Simd => {
                self.in_lanes(settings, |simd, stop| simd.count(puzzle, cap, stop))
            }
            Engine::Backtrack => backtrack(puzzle, settings, |solutions| {
                (0..cap).zip(solutions).fold(0, |count, _| count + 1)
            }),
            _ => self.count_batch(slice::from_ref(puzzle), cap, settings)?[0],
        })
    }

    /// Solves classic puzzles together, on any engine but the baseline. With a `limit` of 1, the
    /// outcomes need not tell one solution from several.
    pub fn solve_batch(
        &mut self,
        puzzles: &[impl Sudoku],
        limit: u64,
        settings: &Settings,
    ) -> Result<Vec<Outcome>, Stopped> {
        settings.unless_stopped(match settings.engine {
            // Full lanes prove uniqueness sooner than a lone search finds its first solution.
            Engine::Auto | Engine::Simd => {
                self.in_lanes(settings, |simd, stop| simd.solve_batch(puzzles, stop))
            }
            _ => self.solve_on_matrix(puzzles, limit, settings)?,
        })
    }

    /// Counts classic puzzles together, up to `cap`, on any engine but the baseline.
    pub fn count_batch(
        &mut self,
        puzzles: &[impl Sudoku],
        cap: u64,
        settings: &Settings,
    ) -> Result<Vec<u64>, Stopped> {
        if matches!(settings.engine, Engine::Auto | Engine::Simd) {
            let counts = self.in_lanes(settings, |simd, stop| simd.count_batch(puzzles, cap, stop));
            return settings.unless_stopped(counts);
        }
        let search = self.whole(settings).search.limit(cap);
        let counts = settings.run(search, |search| search.count_each(cases(puzzles)))?;
        Ok(counts.into_iter().map(|count| count.solutions.try_into().unwrap_or(cap)).collect())
    }

    /// Lends the `simd` engine, and adds its work to the statistics.
    fn in_lanes<T>(&mut self, settings: &Settings, run: impl FnOnce(&mut Simd, &Stop) -> T) -> T {
        let engine = self.simd.get_or_insert_with(|| Simd::new(settings.level));
        let result = run(engine, &settings.stop);
        settings.stats.add(simd::NAME, engine.take_nodes());
        result
    }

    fn solve_on_matrix(
        &mut self,
        puzzles: &[impl Sudoku],
        limit: u64,
        settings: &Settings,
    ) -> Result<Vec<Outcome>, Stopped> {
        let Matrix { encoding, search } = self.whole(settings);
        let verdicts = settings.run(search.limit(limit), |it| it.solve_each(cases(puzzles)))?;
        let outcome = |Verdict { count, first }| match first {
            None => Outcome::None,
            Some(only) if count.solutions == 1_u8.into() => Outcome::Unique(only),
            Some(first) => Outcome::Multiple(first),
        };
        let grid = |options: Vec<usize>| convert(decode(encoding, &options));
        Ok(verdicts.into_iter().map(|verdict| outcome(verdict).map(grid)).collect())
    }

    fn whole(&mut self, settings: &Settings) -> &mut Matrix {
        let whole = self.whole.get_or_insert_with(|| Matrix::whole(settings).into());
        whole.search.stop(&settings.stop);
        whole
    }
}

/// Lends the solutions that the baseline finds, up to a stop.
fn backtrack<T>(
    puzzle: &Candidates,
    settings: &Settings,
    take: impl FnOnce(&mut dyn Iterator<Item = Grid>) -> T,
) -> T {
    let mut search = Backtrack::new(puzzle);
    let result = take(&mut iter::from_fn(|| search.next(&settings.stop)));
    settings.stats.add(backtrack::NAME, search.nodes());
    result
}

/// A puzzle's matrix, and a search of it.
pub(super) struct Matrix {
    pub encoding: Encoding,
    pub search: Search,
}

impl Matrix {
    /// A classic puzzle is a case of the whole matrix. Other rules take a matrix of their own.
    pub fn of(puzzle: View, settings: &Settings) -> Self {
        let Some(Case { given, without }) = puzzle.candidates().as_ref().map(case) else {
            return Self::new(&puzzle.puzzle(), settings);
        };
        let mut whole = Self::whole(settings);
        whole.search.given(given).without(without);
        whole
    }

    fn whole(settings: &Settings) -> Self {
        Self::new(&Puzzle::from(&Grid::EMPTY), settings)
    }

    fn new(puzzle: &Puzzle, settings: &Settings) -> Self {
        let encoding = encode(puzzle);
        Self { search: settings.search(encoding.problem()), encoding }
    }
}

fn cases(puzzles: &[impl Sudoku]) -> impl Iterator<Item = Case> {
    puzzles.iter().map(|puzzle| case(&puzzle.view().candidates().expect("the puzzle is classic")))
}

/// The options of the whole matrix that a puzzle's givens are, and that its pencil marks strike out.
fn case(puzzle: &Candidates) -> Case {
    let mut case = Case { given: Vec::with_capacity(40), without: Vec::new() };
    for (cell, &set) in puzzle.masks().iter().enumerate().filter(|&(_, &set)| set != ALL_DIGITS) {
        let (options, values) = match set.is_power_of_two() {
            true => (&mut case.given, set),
            false => (&mut case.without, ALL_DIGITS & !set),
        };
        options.extend(values_in(values.into()).map(|value| 9 * cell + usize::from(value) - 1));
    }
    case
}
