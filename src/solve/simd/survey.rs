//! Choosing the guess for a node that is neither dead nor solved.
//!
//! A candidate is *lone* if no other cell of its two triads has that digit. Ruling it out takes the
//! digit from a triad of the band and one of the stack, and placing it fixes both, so each child
//! has something to propagate. The best cell has many lone candidates and few others, and its peers
//! outside those triads have many candidates to lose. On hard puzzles this takes a third fewer
//! guesses than preferring digits with two places in a house.

use fearless_simd::prelude::*;

use super::layout::{ACROSS, DOWN, LaneMap, Sets, three};
use super::tuning::{BOX_PEER_GAIN, CROWDED, LONE_GAIN, OTHER_COST};

/// A key is a cell's cost, and then seven bits for its number. The cell with the least wins.
const UNIT: u16 = 1 << 7;
/// This keeps costs above zero: it is the most that a cell gains from its lone candidates and its
/// box. A cell has four peers there that share no triad with it.
const BASE: u16 = 9 * LONE_GAIN + 4 * 9 * BOX_PEER_GAIN;
const _: () = assert!(BASE + 9 * OTHER_COST + 2 * CROWDED < u16::MAX / UNIT, "a cost fits its key");

/// Gives the best cell's key, and leaves each cell's lone candidates in `lone`.
#[inline(always)]
pub(super) fn survey<S: Simd, L: LaneMap<S>, const N: usize>(
    cells: &[L::V; N],
    lone: &mut [L::V; N],
    keys: &mut [L::V; N],
) -> L::V {
    let zero = cells[0].all(0);
    // The candidates in each line, by chute. Where boxes are lanes, each has its own part.
    let (mut rows, mut columns) = ([[zero; 3]; 3], [[zero; 3]; 3]);
    for block in 0..L::SPAN * L::SPAN {
        let (band, stack) = (block / 3, block % 3);
        let digits = three!(|row| three!(|column| cells[block * 9 + row * 3 + column]));
        let counts = three!(|row| three!(|column| digits[row][column].count_ones()));
        let in_row = three!(|row| counts[row][0] + counts[row][1] + counts[row][2]);
        let in_column = three!(|column| counts[0][column] + counts[1][column] + counts[2][column]);
        three!(|i| rows[band][i] += in_row[i]);
        three!(|i| columns[stack][i] += in_column[i]);

        // A cell gains from its box and lines as wholes, so it gives back its triads' part in them.
        let in_box = (in_row[0] + in_row[1] + in_row[2]).min(zero + CROWDED);
        let start = L::block(zero, block) * 9 + BASE * UNIT - in_box * (BOX_PEER_GAIN * UNIT);
        let per_triad = (BOX_PEER_GAIN + 1) * UNIT;
        let of_row = three!(|row| in_row[row] * per_triad + start + 3 * row as u16);
        let of_column = three!(|column| in_column[column] * per_triad + column as u16);
        three!(|row| three!(|column| {
            let (cell, count) = (block * 9 + row * 3 + column, counts[row][column]);
            let repeated =
                L::V::majority(digits[row]) | L::V::majority(three!(|i| digits[i][column]));
            lone[cell] = digits[row][column] & !repeated;
            let own = count * ((OTHER_COST - BOX_PEER_GAIN) * UNIT)
                - lone[cell].count_ones() * ((OTHER_COST + LONE_GAIN) * UNIT);
            keys[cell] =
                count.simd_eq(zero + 1).select(!zero, own + of_row[row] + of_column[column]);
        }));
    }

    let columns = three!(|stack| three!(|column| room::<S, L, DOWN>(columns[stack][column])));
    let mut best = !zero;
    for band in 0..L::SPAN {
        three!(|row| {
            let mut least = !zero;
            three!(|stack| if stack < L::SPAN {
                let keys = three!(|column| keys[(band * 3 + stack) * 9 + row * 3 + column]);
                three!(|i| least = least.min(keys[i].saturating_add(columns[stack][i])));
            });
            best = best.min(least.saturating_add(room::<S, L, ACROSS>(rows[band][row])));
        });
    }
    best
}

/// What a line costs for being less than crowded, given the candidates that it has left.
#[inline(always)]
fn room<S: Simd, L: LaneMap<S>, const WAY: bool>(left: L::V) -> L::V {
    let [near, far] = L::beside::<WAY>([left, left.all(0), left.all(0)], 0);
    left.all(CROWDED).saturating_sub(left + near + far) * UNIT
}

/// The number of the cell that has this key, box by box.
#[inline(always)]
pub(super) fn cell_of(key: u16) -> usize {
    usize::from(key % UNIT)
}

/// The chosen cell's digits in the first child and in the second.
#[inline(always)]
pub(super) fn split(digits: u16, lone: u16) -> [u16; 2] {
    debug_assert!(digits.count_ones() > 1 && lone & !digits == 0);
    let choice = if lone == 0 { digits } else { lone };
    let guess = choice & choice.wrapping_neg();
    [guess, digits ^ guess]
}
