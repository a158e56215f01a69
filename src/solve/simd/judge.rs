//! Judging a node: is it dead, solved, or neither?
//!
//! It assumes nothing of propagation, so a node that it calls solved is a solution.

use fearless_simd::prelude::*;

use super::layout::{ACROSS, DOWN, LaneMap, Sets, three};
use crate::puzzle::geometry::ALL_DIGITS;

/// The findings, lane by lane.
pub(super) struct Verdict<V> {
    /// Not zero if a cell is empty or a house lacks a digit.
    pub dead: V,
    /// In a node that is not dead, zero if every cell has one digit.
    pub open: V,
}

#[inline(always)]
pub(super) fn judge<S: Simd, L: LaneMap<S>>(cells: &[L::V]) -> Verdict<L::V> {
    let (zero, all) = (cells[0].all(0), cells[0].all(ALL_DIGITS));
    let (mut everywhere, mut least, mut open) = (all, all, zero);
    for chute in 0..L::SPAN {
        everywhere &= in_every_line::<S, L, ACROSS>(cells, chute);
        everywhere &= in_every_line::<S, L, DOWN>(cells, chute);
    }
    for block in cells.as_chunks::<9>().0 {
        let rows = block.as_chunks::<3>().0;
        let [a, b, c] = three!(|i| rows[i][0] | rows[i][1] | rows[i][2]);
        everywhere &= a | b | c;
        let [a, b, c] = three!(|i| rows[i][0].min(rows[i][1]).min(rows[i][2]));
        least = least.min(a.min(b).min(c));
        // In a box that has every digit, the sets add up to `all` just if no digit is in two.
        let [a, b, c] = three!(|i| rows[i][0] + rows[i][1] + rows[i][2]);
        open |= (a + b + c) ^ all;
    }
    Verdict { dead: least.is_empty().select(all, everywhere ^ all), open }
}

/// The digits that have a place in each of a chute's lines.
#[inline(always)]
fn in_every_line<S: Simd, L: LaneMap<S>, const WAY: bool>(cells: &[L::V], chute: usize) -> L::V {
    let [a, b, c] = three!(|line| {
        let triads = three!(|along| {
            let [a, b, c] = L::triad::<WAY>(chute, along, line);
            cells[a] | cells[b] | cells[c]
        });
        let [near, far] = L::beside::<WAY>(triads, 0);
        triads[0] | near | far
    });
    a & b & c
}
