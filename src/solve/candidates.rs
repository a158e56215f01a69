//! True candidates: the values that each cell holds in at least one solution.

use dlx::Stopped;

use super::{ClassicSearch, Settings, Solver};
use crate::cover::encode;
use crate::puzzle::geometry::CELLS;
use crate::{Candidates, Outcome, Sudoku};

impl Solver {
    /// The values that each cell holds in at least one solution, in row order. Bit `v - 1` stands for
    /// value `v`. With no solution, every set is empty.
    ///
    /// ```
    /// use sudoku_dlx::{Cage, Puzzle, Rules, Solver};
    ///
    /// let rules = Rules::new(4)?.with_cage(Cage { cells: vec![0, 1], sum: Some(3) })?;
    /// let candidates = Solver::new().candidates(&Puzzle::new(rules, &[0; 16])?)?;
    /// assert_eq!(candidates[..4], [0b0011, 0b0011, 0b1100, 0b1100]);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// If it is stopped.
    pub fn candidates(&mut self, puzzle: &impl Sudoku) -> Result<Vec<u32>, Stopped> {
        self.candidates_batch(std::slice::from_ref(puzzle)).pop().ok_or(Stopped)
    }

    /// [`candidates`](Self::candidates) for each puzzle, in order. After a stop, there are fewer
    /// answers than puzzles.
    pub fn candidates_batch(&mut self, puzzles: &[impl Sudoku]) -> Vec<Vec<u32>> {
        self.each(puzzles, Self::candidates_on_matrix, ClassicSearch::candidates, |sets| {
            sets.map(u32::from).into()
        })
    }

    fn candidates_on_matrix(&mut self, puzzle: &impl Sudoku) -> Result<Vec<u32>, Stopped> {
        let puzzle = puzzle.view().puzzle();
        let (encoding, mut sets) = (encode(&puzzle), vec![0; puzzle.rules().cells()]);
        let search = &mut self.settings.search(encoding.problem());
        let Some(forced) = self.settings.run(search, |search| search.forced())? else {
            return Ok(sets);
        };
        let options = 0..encoding.problem().option_count();
        let used = options.filter(|option| forced.never.binary_search(option).is_err());
        for (cell, value) in used.filter_map(|option| encoding.placement(option)) {
            sets[cell] |= 1 << (value - 1);
        }
        Ok(sets)
    }
}

impl ClassicSearch {
    /// The puzzles are solved together, which settles all but those with several solutions.
    fn candidates(
        &mut self,
        puzzles: &[impl Sudoku],
        settings: &Settings,
    ) -> Result<Vec<[u16; CELLS]>, Stopped> {
        let outcomes = self.solve_batch(puzzles, 2, settings)?;
        let classics = puzzles.iter().filter_map(|puzzle| puzzle.view().candidates());
        let sets = |(puzzle, outcome)| match outcome {
            Outcome::None => Ok([0; CELLS]),
            Outcome::Unique(only) => Ok(Candidates::from(&only).0),
            Outcome::Multiple(first) => self.widen(puzzle, Candidates::from(&first).0, settings),
        };
        classics.zip(outcomes).map(sets).collect()
    }

    /// Asks of each cell for a solution with a value that has not been `seen` there.
    fn widen(
        &mut self,
        mut puzzle: Candidates,
        mut seen: [u16; CELLS],
        settings: &Settings,
    ) -> Result<[u16; CELLS], Stopped> {
        for cell in 0..CELLS {
            loop {
                puzzle.0[cell] &= !seen[cell];
                let found = if puzzle.0[cell] == 0 { None } else { self.any(&puzzle, settings)? };
                let Some(solution) = found else { break };
                seen.iter_mut().zip(solution.0).for_each(|(seen, digit)| *seen |= 1 << (digit - 1));
            }
            puzzle.0[cell] = seen[cell];
        }
        Ok(seen)
    }
}
