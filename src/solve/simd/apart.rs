//! The search in which each lane keeps to one puzzle, for batches with many solutions each.
//!
//! A lane takes exactly the steps of [`single`](super::single), so it meets the same solution
//! first. Instead of a stack for each lane, the last few rounds are kept whole, and a lane
//! backtracks by reading its column of one. A puzzle that needs an older round is given up.

use fearless_simd::prelude::*;

use super::lanes::{Guesses, Lanes, MAX_LANES, bits};
use super::tuning::KEPT_ROUNDS;
use crate::{Outcome, View};

/// Fills in each puzzle's outcome, which starts as `None`, or else adds its number to `given_up`.
/// No puzzle takes more than microseconds. Gives the nodes that it examined.
#[inline(always)]
pub(super) fn search<S: Simd>(
    simd: S,
    roots: &mut dyn Iterator<Item = (usize, View)>,
    outcomes: &mut [Outcome],
    given_up: &mut Vec<usize>,
) -> u64 {
    let (mut lanes, mut guesses) = (Lanes::new(simd), Guesses::new(simd));
    let mut past = [lanes.cells; KEPT_ROUNDS];
    // Bit `age` of a lane says that the round so long ago holds a node that it has yet to search.
    // Bit `KEPT_ROUNDS` stays set once it is reached: such a node has been lost.
    let mut pending = [0_u32; MAX_LANES];
    let (mut busy, mut nodes) = (0, 0);
    for round in KEPT_ROUNDS.. {
        for (lane, (puzzle, root)) in bits(Lanes::<S>::ALL & !busy).zip(&mut *roots) {
            lanes.load(lane, puzzle, root);
            pending[lane] = 0;
            busy |= 1 << lane;
            nodes += 1;
        }
        if busy == 0 {
            break;
        }

        let fates = lanes.round(busy);
        guesses.choose(&lanes);
        let now = &mut past[round % KEPT_ROUNDS];
        *now = lanes.cells;
        pending.iter_mut().for_each(|ages| *ages = *ages << 1 | *ages & 1 << KEPT_ROUNDS);
        for lane in bits(fates.stalled) {
            let (cell, digits) = guesses.get(&lanes, lane);
            [lanes.cells[cell][lane], now[cell][lane]] = digits;
            pending[lane] |= 1;
            nodes += 1;
        }

        // The lanes that go back to each round, by its age. Most go to the same one or two.
        let (mut going_back, mut ages) = ([0_u64; KEPT_ROUNDS], 0);
        for lane in bits(busy & !(fates.stalled | fates.moving)) {
            let outcome = &mut outcomes[lanes.puzzles[lane]];
            match (fates.solved >> lane & 1 == 1, &*outcome) {
                (false, _) => {}
                (true, Outcome::None) => lanes.report(lane, outcome),
                (true, &(Outcome::Unique(first) | Outcome::Multiple(first))) => {
                    (*outcome, pending[lane]) = (Outcome::Multiple(first), 0);
                }
            }
            let age = pending[lane].trailing_zeros() as usize;
            if age < KEPT_ROUNDS {
                pending[lane] ^= 1 << age;
                nodes += 1;
                going_back[age] |= 1 << lane;
                ages |= 1 << age;
            } else {
                given_up.extend((pending[lane] != 0).then_some(lanes.puzzles[lane]));
                busy ^= 1 << lane;
            }
        }
        for age in bits(ages) {
            lanes.copy(going_back[age], &past[(round - age) % KEPT_ROUNDS]);
        }
    }
    nodes
}
