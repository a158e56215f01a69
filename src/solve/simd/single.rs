//! One node at a time, with the nine boxes as lanes: depth-first search in a fixed order.
//!
//! This layout answers soonest when the tree is small. Its order is the same on every CPU, so it
//! also decides which of several solutions is reported.

use fearless_simd::{mask16x16, prelude::*, u8x32, u16x16};

use super::grids::{candidates, read_root, write_solution};
use super::judge::judge;
use super::layout::{ACROSS, DOWN, LaneMap, Sets};
use super::propagate::propagate;
use super::survey::{cell_of, split, survey};
use crate::{Candidates, Grid, View};

/// The boxes sit in the top left of a 4x4 square of lanes, so that no band straddles two 128-bit
/// blocks. The other lanes hold empty sets, which the rule leaves alone.
const BOX_LANES: u64 = 0x0777;

const fn lane_of(block: usize) -> usize {
    block / 3 * 4 + block % 3
}

/// The byte shuffle that shows each box the one so many bands and stacks further on.
///
/// One that keeps to the band indexes within 128-bit blocks. A larger index would wrap round on
/// x86, but fetch zero on Arm.
const fn rotation(bands: usize, stacks: usize) -> [u8; 32] {
    let mut bytes = [0; 32];
    let mut i = 0;
    while i < 32 {
        let (band, stack) = (i / 8, i / 2 % 4);
        let band = if band < 3 { (band + bands) % 3 } else { band };
        // An empty lane swaps its bytes, or the compiler would make two instructions of one.
        let byte = if stack == 3 && bands == 0 { 1 - i % 2 } else { i % 2 };
        let stack = if stack < 3 { (stack + stacks) % 3 } else { stack };
        let source = band * 8 + stack * 2 + byte;
        bytes[i] = if bands == 0 { source % 16 } else { source } as u8;
        i += 1;
    }
    bytes
}

struct BoxLanes;

impl<S: Simd> LaneMap<S> for BoxLanes {
    type V = u16x16<S>;
    const SPAN: usize = 1;

    #[inline(always)]
    fn beside<const WAY: bool>([value, ..]: [Self::V; 3], _: usize) -> [Self::V; 2] {
        let [near, far] = const {
            if WAY == DOWN {
                [rotation(1, 0), rotation(2, 0)]
            } else {
                [rotation(0, 1), rotation(0, 2)]
            }
        };
        let simd = value.token();
        let (near, far) = (u8x32::load_array(simd, near), u8x32::load_array(simd, far));
        match WAY {
            DOWN => [value.swizzle_dyn(near), value.swizzle_dyn(far)],
            ACROSS => [value.swizzle_dyn_within_blocks(near), value.swizzle_dyn_within_blocks(far)],
        }
    }

    #[inline(always)]
    fn block(like: Self::V, _: usize) -> Self::V {
        u16x16::load_array(like.token(), [0, 1, 2, 0, 3, 4, 5, 0, 6, 7, 8, 0, 0, 0, 0, 0])
    }
}

/// A search node: for each place in a box, that cell's candidates in every box.
#[derive(Clone, Copy)]
pub(super) struct PackedNode([[u16; 16]; 9]);

impl PackedNode {
    pub(super) fn new(puzzle: View) -> Self {
        let mut node = Self([[0; 16]; 9]);
        read_root(puzzle, |cell, digits| node.0[cell % 9][lane_of(cell / 9)] = digits);
        node
    }

    #[inline(always)]
    fn of<S: Simd>(cells: &[u16x16<S>; 9]) -> Self {
        let mut node = Self([[0; 16]; 9]);
        for (cell, lanes) in cells.iter().zip(&mut node.0) {
            cell.store_array(lanes);
        }
        node
    }

    pub(super) fn candidates(&self) -> Candidates {
        candidates(|cell| self.digits_in(cell))
    }

    #[inline(always)]
    fn digits_in(&self, cell: usize) -> u16 {
        self.0[cell % 9][lane_of(cell / 9)]
    }
}

/// Why [`advance`] returned.
pub(super) enum Pause {
    Solution(Grid),
    Exhausted,
    /// The budget ran out. The stack holds the rest of the search.
    Budget,
}

/// Searches on from the top of the stack, spending one unit of the budget on each descent.
#[inline(always)]
pub(super) fn advance<S: Simd>(
    simd: S,
    stack: &mut Vec<PackedNode>,
    budget: &mut u32,
    nodes: &mut u64,
) -> Pause {
    let mut cells = [u16x16::splat(simd, 0); 9];
    let (mut lone, mut keys) = (cells, cells);
    while *budget > 0 {
        *budget -= 1;
        let Some(node) = stack.pop() else { return Pause::Exhausted };
        *nodes += 1;
        for (cell, lanes) in cells.iter_mut().zip(&node.0) {
            *cell = u16x16::load_array_ref(simd, lanes);
        }
        loop {
            let removed = propagate::<S, BoxLanes>(&mut cells);
            let verdict = judge::<S, BoxLanes>(&cells);
            if in_any_box(verdict.dead) {
                break;
            } else if !in_any_box(verdict.open) {
                let (node, mut grid) = (PackedNode::of(&cells), Grid::EMPTY);
                write_solution(&mut grid, |cell| node.digits_in(cell));
                return Pause::Solution(grid);
            } else if in_any_box(removed) {
                continue;
            }
            let best = survey::<S, BoxLanes, 9>(&cells, &mut lone, &mut keys);
            let in_boxes = mask16x16::from_bitmask(simd, BOX_LANES);
            let cell = cell_of(in_boxes.select(best, best.all(u16::MAX)).reduce_min());
            let (place, lane) = (cell % 9, lane_of(cell / 9));
            let [first, second] = split(cells[place][lane], lone[place][lane]);
            let (digits, lane) = (cells[place], mask16x16::from_bitmask(simd, 1 << lane));
            cells[place] = lane.select(digits.all(second), digits);
            stack.push(PackedNode::of(&cells));
            cells[place] = lane.select(digits.all(first), digits);
            *nodes += 1;
        }
    }
    Pause::Budget
}

#[inline(always)]
fn in_any_box<S: Simd>(sets: u16x16<S>) -> bool {
    !sets.is_empty().to_bitmask() & BOX_LANES != 0
}
