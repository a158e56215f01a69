//! Nodes that wait for a lane, stored cell by cell so that one shuffle a cell moves many.

use fearless_simd::prelude::*;

use super::lanes::{Lanes, MAX_LANES, bits};
use super::layout::Sets;
use crate::puzzle::geometry::CELLS;

/// A stack of nodes.
#[derive(Default)]
pub(super) struct Stack {
    /// One row for each cell, with one column for each node and a vector's width to spare.
    rows: Vec<u16>,
    /// The puzzle of each node.
    puzzles: Vec<usize>,
}

impl Stack {
    pub(super) fn clear(&mut self) {
        self.puzzles.clear();
    }

    pub(super) fn is_empty(&self) -> bool {
        self.puzzles.is_empty()
    }

    pub(super) fn len(&self) -> usize {
        self.puzzles.len()
    }

    fn width(&self) -> usize {
        self.rows.len() / CELLS
    }

    /// Overwrites one cell of a waiting node.
    #[inline(always)]
    pub(super) fn set(&mut self, slot: usize, cell: usize, digits: u16) {
        let width = self.width();
        self.rows[cell * width + slot] = digits;
    }

    /// Pushes copies of the nodes in `lanes`, lowest first, and gives the slot of the first.
    #[inline(always)]
    pub(super) fn push<S: Simd>(&mut self, from: &Lanes<S>, lanes: u64) -> usize {
        let Lanes { cells, puzzles, .. } = from;
        let first = self.puzzles.len();
        if lanes == 0 {
            return first;
        }
        if first + 2 * S::u16s::LEN > self.width() {
            self.widen();
        }
        let mut sources = cells[0].all(0);
        for (slot, lane) in bits(lanes).enumerate() {
            sources[slot] = lane as u16;
            self.puzzles.push(puzzles[lane]);
        }
        let (shuffle, width) = (byte_shuffle(sources), self.width());
        for (cell, row) in cells.iter().zip(self.rows.chunks_exact_mut(width)) {
            cell.swizzle_dyn(shuffle).store_slice(&mut row[first..][..S::u16s::LEN]);
        }
        first
    }

    /// Moves nodes from the top into `free` lanes, and gives the lanes that it filled. Nodes of
    /// puzzles that are no longer `wanted` are dropped.
    #[inline(always)]
    pub(super) fn pop<S: Simd>(
        &mut self,
        Lanes { cells, puzzles, .. }: &mut Lanes<S>,
        free: u64,
        wanted: impl Fn(usize) -> bool,
    ) -> u64 {
        let mut left = free;
        while left != 0 && !self.is_empty() {
            let (before, base) = (left, self.puzzles.len().saturating_sub(S::u16s::LEN));
            let mut sources = cells[0].all(0);
            let mut top = self.puzzles.len();
            while left != 0 && top > base {
                top -= 1;
                let (lane, puzzle) = (left.trailing_zeros() as usize, self.puzzles[top]);
                sources[lane] = (top - base) as u16;
                puzzles[lane] = puzzle;
                left &= left - u64::from(wanted(puzzle));
            }
            self.puzzles.truncate(top);
            if left == before {
                continue;
            }
            let simd = sources.token();
            let (shuffle, filled) =
                (byte_shuffle(sources), S::mask16s::from_bitmask(simd, before ^ left));
            for (cell, row) in cells.iter_mut().zip(self.rows.chunks_exact(self.width())) {
                let waiting = S::u16s::from_slice(simd, &row[base..][..S::u16s::LEN]);
                *cell = filled.select(waiting.swizzle_dyn(shuffle), *cell);
            }
        }
        free ^ left
    }

    /// Doubles the rows. Their width stays an odd number of cache lines, so that the cells of a
    /// node do not compete for one cache set.
    #[cold]
    fn widen(&mut self) {
        let (old, new) = (self.width(), (2 * self.width()).max(2 * MAX_LANES) + MAX_LANES);
        let mut rows = vec![0; CELLS * new];
        for cell in 0..CELLS {
            rows[cell * new..][..old].copy_from_slice(&self.rows[cell * old..][..old]);
        }
        self.rows = rows;
    }
}

/// The byte indexes that fetch these 16-bit lanes.
#[inline(always)]
fn byte_shuffle<S: Simd, V: Sets<S>>(lanes: V) -> V::Bytes {
    (lanes * 0x0202 + u16::from_ne_bytes([0, 1])).to_bytes()
}
