//! The tuned engine for classic 9x9: Algorithm X on the 729 x 324 matrix, as bits in vector lanes.
//!
//! **Data.** A node is 81 sets of digits. Bit `d` of a cell is one option of the matrix, and an item
//! is a cell, or one bit of the cells of a house. A node is copied at a guess, so nothing is undone.
//!
//! **Invariant.** Every solution that is yet to be found lies in exactly one open node. Propagation
//! clears only bits that no solution of the node has, and a guess splits a cell's digits in two.
//!
//! **Example.** A row's last cells hold {1, 2}, {1, 2} and {1, 2, 3}. The 3 has one place, so
//! propagation leaves {3} there. If nothing else is forced, the survey picks a cell, say the first:
//! the search goes on with {1} in it, and keeps a copy with {2} for later.
//!
//! **Credit.** The search is Knuth's Algorithm X. Reasoning on *triads*, the three cells that a line
//! shares with a box, follows Tom Dillon's account of his solver tdoku.
//!
//! `propagate`, `judge` and `survey` are written once, over a `layout`, and serve three searches. This
//! module decides which gets a request.
//!
//! | Search | A lane holds | Used for |
//! |---|---|---|
//! | `single` | one box of one node | single calls and listing. Its order decides which solution is reported |
//! | `shared` | one node of any puzzle | batches, and any tree that outgrows `single` |
//! | `apart` | one puzzle, in the order of `single` | batches whose puzzles have many solutions |

mod apart;
mod grids;
mod judge;
mod lanes;
mod layout;
mod propagate;
mod shared;
mod single;
mod stack;
mod survey;
mod tuning;

use std::task::Poll;

use dlx::Stop;
use fearless_simd::{Level, dispatch};

use self::shared::{Request, Waiting};
use self::single::{PackedNode, Pause};
use self::tuning::{DESCENTS_ALONE, LEAST_BATCH, SAMPLE, SLICE_DESCENTS};
use crate::{Grid, Outcome, Sudoku, View};

pub(super) const NAME: &str = "simd";

/// The engine and its working memory. Once `stop` is requested, its answers mean nothing, except
/// that counts are lower bounds.
pub(super) struct Simd {
    level: Level,
    /// The nodes that `single` has yet to search.
    open: Vec<PackedNode>,
    waiting: Waiting,
    /// The nodes examined since they were last taken.
    nodes: u64,
}

impl Simd {
    pub(super) fn new(level: Level) -> Self {
        // Most puzzles need no more, and allocators keep blocks this small at hand.
        Self { level, open: Vec::with_capacity(3), waiting: Waiting::default(), nodes: 0 }
    }

    /// The nodes examined since the last call.
    pub(super) fn take_nodes(&mut self) -> u64 {
        std::mem::take(&mut self.nodes)
    }

    /// Begins a search whose solutions [`poll`](Self::poll) lists.
    pub(super) fn start(&mut self, puzzle: &impl Sudoku) {
        self.open.clear();
        self.open.push(PackedNode::new(puzzle.view()));
    }

    /// Searches for a moment.
    pub(super) fn poll(&mut self) -> Poll<Option<Grid>> {
        match self.advance(&mut { SLICE_DESCENTS }) {
            Pause::Solution(grid) => Poll::Ready(Some(grid)),
            Pause::Exhausted => Poll::Ready(None),
            Pause::Budget => Poll::Pending,
        }
    }

    pub(super) fn solve(&mut self, puzzle: &impl Sudoku, stop: &Stop) -> Outcome {
        match self.search(puzzle, 2, stop) {
            (2, Outcome::Unique(first), true) => Outcome::Multiple(first),
            (2, _, _) => self.first_of_several(puzzle, stop),
            (_, outcome, _) => outcome,
        }
    }

    pub(super) fn count(&mut self, puzzle: &impl Sudoku, limit: u64, stop: &Stop) -> u64 {
        self.search(puzzle, limit, stop).0
    }

    pub(super) fn solve_batch(&mut self, puzzles: &[impl Sudoku], stop: &Stop) -> Vec<Outcome> {
        let alone = if puzzles.len() < LEAST_BATCH { puzzles.len() } else { SAMPLE };
        let mut outcomes = Vec::with_capacity(puzzles.len());
        outcomes.extend(puzzles[..alone].iter().map(|puzzle| self.solve(puzzle, stop)));
        let is_ambiguous = outcomes.iter().any(|outcome| matches!(outcome, Outcome::Multiple(_)));
        outcomes.resize_with(puzzles.len(), || Outcome::None);

        let mut left: Vec<_> = (alone..puzzles.len()).collect();
        if is_ambiguous && !left.is_empty() {
            let roots = &mut std::mem::take(&mut left).into_iter().map(|i| (i, puzzles[i].view()));
            self.nodes += run_apart(self.level, roots, &mut outcomes, &mut left);
        }
        if !left.is_empty() {
            let counts = &mut vec![0; puzzles.len()];
            let roots = &mut left.iter().map(|&i| (i, puzzles[i].view()));
            let request = Request { roots, counts, limit: 2, outcomes: &mut outcomes, stop };
            self.nodes += run(self.level, &mut self.waiting, request);
            for i in left.into_iter().filter(|&i| counts[i] == 2) {
                outcomes[i] = self.first_of_several(&puzzles[i], stop);
            }
        }
        outcomes
    }

    pub(super) fn count_batch(
        &mut self,
        puzzles: &[impl Sudoku],
        limit: u64,
        stop: &Stop,
    ) -> Vec<u64> {
        if puzzles.len() < LEAST_BATCH {
            return puzzles.iter().map(|puzzle| self.count(puzzle, limit, stop)).collect();
        }
        let mut counts = vec![0; puzzles.len()];
        let roots = &mut puzzles.iter().map(Sudoku::view).enumerate();
        let request = Request { roots, counts: &mut counts, limit, outcomes: &mut [], stop };
        self.nodes += run(self.level, &mut self.waiting, request);
        counts
    }

    /// Which of several solutions the shared search meets first depends on the CPU and on the other
    /// puzzles, so one is found again in the fixed order.
    fn first_of_several(&mut self, puzzle: &impl Sudoku, stop: &Stop) -> Outcome {
        self.start(puzzle);
        while !stop.is_requested() {
            if let Poll::Ready(first) = self.poll() {
                return Outcome::Multiple(first.expect("both searches find every solution"));
            }
        }
        Outcome::None
    }

    /// Counts up to `limit`, alone at first and then in the lanes. Gives the count, a solution as if
    /// it were the only one, and whether that is known to be the first in the fixed order.
    fn search(&mut self, puzzle: &impl Sudoku, limit: u64, stop: &Stop) -> (u64, Outcome, bool) {
        self.start(puzzle);
        let (mut counts, mut outcomes, mut budget) = ([0], [Outcome::None], DESCENTS_ALONE);
        while counts[0] < limit {
            let Pause::Solution(grid) = self.advance(&mut budget) else { break };
            if counts[0] == 0 {
                outcomes[0] = Outcome::Unique(grid);
            }
            counts[0] += 1;
        }
        let in_order = counts[0] > 0;
        if counts[0] < limit && !self.open.is_empty() {
            let open: Vec<_> = self.open.iter().rev().map(PackedNode::candidates).collect();
            let roots = &mut open.iter().map(|node| (0, node.view()));
            let request =
                Request { roots, counts: &mut counts, limit, outcomes: &mut outcomes, stop };
            self.nodes += run(self.level, &mut self.waiting, request);
        }
        (counts[0], outcomes[0], in_order)
    }

    fn advance(&mut self, budget: &mut u32) -> Pause {
        dispatch!(self.level, simd => single::advance(simd, &mut self.open, budget, &mut self.nodes))
    }
}

fn run(level: Level, waiting: &mut Waiting, request: Request) -> u64 {
    dispatch!(level, simd => shared::search(simd, waiting, request))
}

fn run_apart(
    level: Level,
    roots: &mut dyn Iterator<Item = (usize, View)>,
    outcomes: &mut [Outcome],
    given_up: &mut Vec<usize>,
) -> u64 {
    dispatch!(level, simd => apart::search(simd, roots, outcomes, given_up))
}
