//! The propagation rule: Algorithm X's "an item with one option left forces it", on bits.
//!
//! Bit `d` of a cell is one row of the 729 x 324 matrix, and a column of the matrix is an OR over
//! cells. The rule works on a chute's 3 x 3 triads, of which a digit takes one in each line and
//! one in each box.
//!
//! 1. A digit that is a cell's last candidate leaves the other triads of its box (naked singles).
//!    It leaves the other cells of its own triad in the scan that runs the other way.
//! 2. It leaves each triad that is in none of its six ways to lie in the chute (locked candidates).
//! 3. If it has one triad left in a box, it is *required* there. If one cell of that triad alone can
//!    hold it, that cell keeps nothing else (hidden singles).
//! 4. A triad with three required digits holds no other. That gains little on proper puzzles, but
//!    without it some sparse grids take 10^5 guesses.
//!
//! A digit with no way left is cleared from the whole chute, so a contradiction never heals.

use fearless_simd::prelude::*;

use super::layout::{ACROSS, DOWN, LaneMap, Sets, three};

// The last step of the rule that a scan applies.
const LOCKED: u8 = 2;
const HIDDEN: u8 = 3;
const TRIPLES: u8 = 4;

/// One *round*: the four scans that measured best. Gives zero in the lanes that have *stalled*: those
/// that the last scan left unchanged. Nearly all of them have nothing left to propagate.
#[inline(always)]
pub(super) fn propagate<S: Simd, L: LaneMap<S>>(cells: &mut [L::V]) -> L::V {
    scan::<S, L, ACROSS, TRIPLES>(cells);
    scan::<S, L, DOWN, TRIPLES>(cells);
    scan::<S, L, ACROSS, LOCKED>(cells);
    scan::<S, L, DOWN, HIDDEN>(cells)
}

/// Applies the rule to the 27 triads that run one way, and gives the digits that it removed.
#[inline(always)]
fn scan<S: Simd, L: LaneMap<S>, const WAY: bool, const STEPS: u8>(cells: &mut [L::V]) -> L::V {
    let mut removed = cells[0].all(0);
    for chute in 0..L::SPAN {
        let triads = three!(|along| three!(|line| {
            let places = L::triad::<WAY>(chute, along, line);
            three!(|i| cells[places[i]])
        }));
        let open = three!(|along| {
            let singles = three!(|line| {
                let [a, b, c] = three!(|i| single(triads[along][line][i]));
                a | b | c
            });
            three!(|line| {
                let [a, b, c] = triads[along][line];
                (a | b | c) & !(singles[(line + 1) % 3] | singles[(line + 2) % 3])
            })
        });
        if L::SPAN > 1 {
            // Reading the cells again is quicker than having them spilled from registers.
            std::hint::black_box(cells.as_mut_ptr());
        }
        three!(|along| if along < L::SPAN {
            let beside = three!(|line| L::beside::<WAY>(three!(|i| open[i][line]), along));
            let allowed = three!(|line| {
                let ([a, b], [c, d]) = (beside[(line + 1) % 3], beside[(line + 2) % 3]);
                open[along][line] & ((a & d) | (b & c))
            });
            three!(|line| {
                let required = allowed[line] & !(allowed[(line + 1) % 3] | allowed[(line + 2) % 3]);
                let places = L::triad::<WAY>(chute, along, line);
                let before = three!(|i| cells[places[i]]);
                let after = narrow::<S, _, STEPS>(before, allowed[line], required);
                three!(|i| {
                    removed |= before[i] ^ after[i];
                    cells[places[i]] = after[i];
                });
            });
        });
    }
    removed
}

/// A cell's digit if it has just one, and else none.
#[inline(always)]
fn single<S: Simd, V: Sets<S>>(cell: V) -> V {
    // The XOR has the bits up to the lowest digit, and any higher digit outweighs them all.
    (cell ^ (cell - 1)).saturating_sub(cell - 1)
}

/// What is left of a triad's cells.
#[inline(always)]
fn narrow<S: Simd, V: Sets<S>, const STEPS: u8>(
    triad: [V; 3],
    mut allowed: V,
    required: V,
) -> [V; 3] {
    if STEPS == LOCKED {
        return three!(|i| triad[i] & allowed);
    }
    let hidden = required & !V::majority(triad);
    if STEPS == TRIPLES {
        let past_first = required & (required - 1);
        allowed = (past_first & (past_first - 1)).is_empty().select(allowed, required);
    }
    three!(|i| triad[i] & (triad[i] & hidden).is_empty().select(allowed, hidden))
}
