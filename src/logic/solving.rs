//! A board and its ladder, whatever the size of their sets of cells.

use std::sync::{Arc, LazyLock};

use dlx::Stop;

use super::board::{Action, Board, Start};
use super::ladder::{Ladder, Memory, Rung};
use super::matrix::Matrix;
use super::rate::Rating;
use super::reason::Deduction;
use super::scale::Difficulty;
use super::sets::{Cells, Wide};
use super::step::Step;
use super::technique::Technique;
use super::trail::{Trail, tell};
use crate::Rules;

/// The words in a set of cells for any one grid, and for the largest board of overlapping grids.
const GRID_WORDS: usize = (25 * 25_usize).div_ceil(64);
const MOST_WORDS: usize = (99 * 99_usize).div_ceil(64);

/// After a stop, each of these does what it does on a board that is stuck.
pub(super) trait Solving: Send + Sync {
    fn is_solved(&self) -> bool;

    /// Takes the simplest step, unless the board is stuck.
    fn step(&mut self, stop: &Stop) -> Option<Step>;

    /// Takes steps up to a placement, and gives those that it needs. If none comes, it gives them all.
    fn steps_to_placement(&mut self, stop: &Stop) -> Vec<Step>;

    /// Solves the puzzle to its end, unless it is harder than `limit`.
    fn rate(&mut self, limit: Difficulty, stop: &Stop) -> Option<Rating>;
}

/// Only on a proper puzzle may a step assume uniqueness or be a trial.
pub(super) fn begin(start: Start, is_proper: bool) -> Box<dyn Solving> {
    static CLASSIC: LazyLock<Arc<Matrix<u128>>> =
        LazyLock::new(|| Matrix::of(&Rules::classic()).into());
    let rules = start.puzzle.rules();
    if *rules == Rules::classic() {
        Attempt::boxed(CLASSIC.clone(), start, is_proper)
    } else if rules.cells() <= 64 * GRID_WORDS {
        Attempt::<Wide<GRID_WORDS>>::boxed(Matrix::of(rules).into(), start, is_proper)
    } else {
        Attempt::<Wide<MOST_WORDS>>::boxed(Matrix::of(rules).into(), start, is_proper)
    }
}

struct Attempt<C> {
    board: Board<C>,
    rungs: Vec<Rung<C>>,
    memory: Memory<C>,
}

impl<C: Cells> Attempt<C> {
    fn boxed(matrix: Arc<Matrix<C>>, start: Start, is_proper: bool) -> Box<dyn Solving> {
        let (board, mut rungs) = (Board::new(matrix, start), Rung::ALL.to_vec());
        rungs.retain(|it| is_proper || !it.0.assumes_uniqueness() && it.0 != Technique::Trial);
        Box::new(Self { memory: Memory::new(rungs.len(), board.side()), board, rungs })
    }

    fn simplest(&mut self, stop: &Stop) -> Option<Deduction> {
        let ladder = Ladder { rungs: &self.rungs, limit: Difficulty::MAX, stop };
        ladder.step(&self.board, &mut self.memory)
    }
}

impl<C: Cells> Solving for Attempt<C> {
    fn is_solved(&self) -> bool {
        self.board.is_solved()
    }

    fn step(&mut self, stop: &Stop) -> Option<Step> {
        Some(self.simplest(stop)?.take(&mut self.board))
    }

    fn steps_to_placement(&mut self, stop: &Stop) -> Vec<Step> {
        let (start, mut trail) = (self.board.clone(), Trail::default());
        while let Some(deduction) = self.simplest(stop) {
            if deduction.action == Action::Place {
                let mut needed = trail.behind(&mut deduction.reason.premises.clone());
                needed.push(deduction);
                return tell(start, needed);
            }
            trail.follow(deduction, &mut self.board);
        }
        tell(start, trail.all())
    }

    fn rate(&mut self, limit: Difficulty, stop: &Stop) -> Option<Rating> {
        let ladder = Ladder { rungs: &self.rungs, limit, stop };
        let hardest = ladder.climb(&mut self.board, Difficulty(0), &mut self.memory);
        self.is_solved().then(|| Rating {
            difficulty: hardest.map_or(Difficulty(0), |grade| grade.difficulty),
            technique: hardest.map(|grade| grade.technique),
        })
    }
}
