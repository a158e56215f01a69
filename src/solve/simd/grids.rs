//! Puzzles in and solutions out. Theirs are cells in row order, and a node's are box by box.

use super::layout::{each_cell, three};
use crate::puzzle::geometry::{ALL_DIGITS, CELLS};
use crate::{Candidates, Grid, View};

/// The row-major number of each cell, box by box.
const BY_BOX: [usize; CELLS] = {
    let mut cells = [0; CELLS];
    let mut i = 0;
    while i < CELLS {
        let (block, place) = (i / 9, i % 9);
        cells[i] = block / 3 * 27 + block % 3 * 3 + place / 3 * 9 + place % 3;
        i += 1;
    }
    cells
};

/// The digits that a cell of a grid allows. Every byte has an entry, so no index needs a check.
const ALLOWED: [u16; 256] = {
    let (mut sets, mut digit) = ([ALL_DIGITS; 256], 1);
    while digit <= 9 {
        sets[digit] = 1 << (digit - 1);
        digit += 1;
    }
    sets
};

/// Shows `put` each cell of a puzzle, and the digits that it allows.
#[inline(always)]
pub(super) fn read_root(puzzle: View, mut put: impl FnMut(usize, u16)) {
    if let View::Grid(Grid(digits)) = puzzle {
        each_cell!(|cell| put(cell, ALLOWED[usize::from(digits[BY_BOX[cell]])]));
    } else {
        let sets = puzzle.candidates().expect("only classic puzzles come to this engine").0;
        each_cell!(|cell| put(cell, sets[BY_BOX[cell]]));
    }
}

/// A node as pencil marks, given the digits in each of its cells.
#[inline(always)]
pub(super) fn candidates(digits_in: impl Fn(usize) -> u16) -> Candidates {
    let mut sets = [0; CELLS];
    each_cell!(|cell| sets[BY_BOX[cell]] = digits_in(cell));
    Candidates(sets)
}

/// Fills a grid from a solved node, given the digits in each of its cells.
#[inline(always)]
pub(super) fn write_solution(grid: &mut Grid, digits_in: impl Fn(usize) -> u16) {
    each_cell!(|cell| {
        debug_assert!(digits_in(cell).is_power_of_two());
        grid.0[BY_BOX[cell]] = (2 * u32::from(digits_in(cell))).trailing_zeros() as u8;
    });
    debug_assert_eq!(grid.clash(), None);
}
