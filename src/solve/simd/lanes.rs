//! Many nodes at once, one in each lane: the layout for batches and for large trees.

use fearless_simd::prelude::*;

use super::grids::{read_root, write_solution};
use super::judge::judge;
use super::layout::{LaneMap, Sets};
use super::propagate::propagate;
use super::survey::{cell_of, split, survey};
use crate::puzzle::geometry::CELLS;
use crate::{Grid, Outcome, View};

/// The lanes of the widest vector.
pub(super) const MAX_LANES: usize = 32;

/// The positions of the set bits, lowest first.
#[inline(always)]
pub(super) fn bits(mut word: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let bit = (word != 0).then_some(word.trailing_zeros() as usize);
        word &= word.wrapping_sub(1);
        bit
    })
}

struct NodeLanes;

impl<S: Simd> LaneMap<S> for NodeLanes {
    type V = S::u16s;
    const SPAN: usize = 3;

    #[inline(always)]
    fn beside<const WAY: bool>(values: [Self::V; 3], along: usize) -> [Self::V; 2] {
        [values[(along + 1) % 3], values[(along + 2) % 3]]
    }

    #[inline(always)]
    fn block(like: Self::V, block: usize) -> Self::V {
        like.all(block as u16)
    }
}

/// A vector for each cell, with a node in each lane. Sets of lanes are bit masks.
pub(super) struct Lanes<S: Simd> {
    pub cells: [S::u16s; CELLS],
    /// The number of each lane's puzzle.
    pub puzzles: [usize; MAX_LANES],
}

/// What has become of the nodes in a round. A lane that is in none of these sets is dead.
pub(super) struct Fates {
    pub solved: u64,
    /// The nodes that need a guess.
    pub stalled: u64,
    /// The nodes that need another round.
    pub moving: u64,
}

impl<S: Simd> Lanes<S> {
    pub(super) const ALL: u64 = u64::MAX >> (64 - S::u16s::LEN);

    #[inline(always)]
    pub(super) fn new(simd: S) -> Self {
        Self { cells: [S::u16s::splat(simd, 0); CELLS], puzzles: [0; MAX_LANES] }
    }

    #[inline(always)]
    pub(super) fn load(&mut self, lane: usize, puzzle: usize, root: View) {
        let lane = lane % S::u16s::LEN;
        read_root(root, |cell, digits| self.cells[cell][lane] = digits);
        self.puzzles[lane] = puzzle;
    }

    /// Takes these lanes from the same lanes of other cells.
    #[inline(always)]
    pub(super) fn copy(&mut self, lanes: u64, from: &[S::u16s; CELLS]) {
        let lanes = S::mask16s::from_bitmask(from[0].token(), lanes);
        for (cell, from) in self.cells.iter_mut().zip(from) {
            *cell = lanes.select(*from, *cell);
        }
    }

    /// Makes the grid in a solved lane the one solution of an outcome.
    #[inline(always)]
    pub(super) fn report(&self, lane: usize, outcome: &mut Outcome) {
        // Writing in place saves reading back 81 bytes that were only just stored one by one.
        *outcome = Outcome::Unique(Grid::EMPTY);
        if let (Outcome::Unique(grid), lane) = (outcome, lane % S::u16s::LEN) {
            write_solution(grid, |cell| self.cells[cell][lane]);
        }
    }

    /// Propagates for one round, and gives the fates of the `busy` lanes.
    #[inline(always)]
    pub(super) fn round(&mut self, busy: u64) -> Fates {
        let unchanged = propagate::<S, NodeLanes>(&mut self.cells).is_empty().to_bitmask();
        let verdict = judge::<S, NodeLanes>(&self.cells);
        let alive = busy & verdict.dead.is_empty().to_bitmask();
        let solved = alive & verdict.open.is_empty().to_bitmask();
        let open = alive ^ solved;
        Fates { solved, stalled: open & unchanged, moving: open & !unchanged }
    }
}

/// The guess for each lane, and the memory that choosing it needs.
pub(super) struct Guesses<S: Simd> {
    best: S::u16s,
    lone: [S::u16s; CELLS],
    keys: [S::u16s; CELLS],
}

impl<S: Simd> Guesses<S> {
    #[inline(always)]
    pub(super) fn new(simd: S) -> Self {
        let zero = S::u16s::splat(simd, 0);
        Self { best: zero, lone: [zero; CELLS], keys: [zero; CELLS] }
    }

    #[inline(always)]
    pub(super) fn choose(&mut self, lanes: &Lanes<S>) {
        self.best = survey::<S, NodeLanes, CELLS>(&lanes.cells, &mut self.lone, &mut self.keys);
    }

    /// The cell in which the children of a stalled lane differ, and its digits in each.
    #[inline(always)]
    pub(super) fn get(&self, lanes: &Lanes<S>, lane: usize) -> (usize, [u16; 2]) {
        let cell = cell_of(self.best[lane]);
        (cell, split(lanes.cells[cell][lane], self.lone[cell][lane]))
    }
}
