//! The one digging loop: blank each given in turn, unless that would let in a second solution.
//!
//! The only question put to a solver is whether a solution exists, so the result depends on the
//! order of the cells alone, and not on any engine.

use std::ops::RangeInclusive;

use dlx::Stopped;

use super::blueprint::Blueprint;
use super::oracle::Oracle;

/// Digs some puzzles of the same rules to their end, and asks their questions together.
pub(super) fn dig<'a, 'b: 'a>(
    digs: impl IntoIterator<Item = &'a mut Dig<'b>>,
    oracle: &mut Oracle,
) -> Result<(), Stopped> {
    let mut asking = Vec::from_iter(digs);
    loop {
        asking.retain_mut(|dig| dig.ask());
        if asking.is_empty() {
            return Ok(());
        }
        let answers = oracle.have_others(asking.iter().map(|dig| dig.marks.as_slice()))?;
        asking.iter_mut().zip(answers).for_each(|(dig, has_other)| dig.answer(has_other));
    }
}

/// A proper puzzle that is losing givens. It pauses at each question for the solver.
pub(super) struct Dig<'a> {
    blueprint: &'a Blueprint,
    /// The one-value set of each cell.
    pub solution: Vec<u32>,
    /// The set of each cell. While a question is open, its cell has every value but the true one.
    pub marks: Vec<u32>,
    /// How many cells are given.
    pub givens: usize,
    /// It ends when the givens come down into this range, and never goes below it.
    enough: RangeInclusive<usize>,
    /// The values given in each house.
    given: Vec<u32>,
    /// The orbits in the order that they are tried, and how many have been.
    orbits: Vec<&'a [usize]>,
    tried: usize,
    /// How many cells of the next orbit have proved spare.
    spare: usize,
}

impl<'a> Dig<'a> {
    /// Every cell of the orbits must be given in `marks`.
    pub fn new(
        blueprint: &'a Blueprint,
        marks: Vec<u32>,
        solution: Vec<u32>,
        orbits: Vec<&'a [usize]>,
        enough: RangeInclusive<usize>,
    ) -> Self {
        let (given, givens) = (vec![blueprint.all_values; blueprint.houses.len()], marks.len());
        let mut dig =
            Self { blueprint, solution, marks, givens, enough, given, orbits, tried: 0, spare: 0 };
        for cell in 0..givens {
            if dig.marks[cell] != dig.solution[cell] {
                dig.toggle_given(cell);
                dig.givens -= 1;
            }
        }
        dig
    }

    /// Once the digging is over, gives back the orbit that went last, of those that keep the givens
    /// within `most`. Returns `false` if there is none.
    pub fn give_back(&mut self, most: usize) -> bool {
        let is_blank = |orbit: &[usize]| self.marks[orbit[0]] != self.solution[orbit[0]];
        let fits = |orbit: &&&[usize]| is_blank(orbit) && self.givens + orbit.len() <= most;
        let Some(&orbit) = self.orbits.iter().rfind(fits) else { return false };
        self.restore(orbit);
        self.givens += orbit.len();
        true
    }

    /// Digs on to the next question, which is whether `marks` has a solution. Returns `false` when
    /// there is none left.
    fn ask(&mut self) -> bool {
        while let Some(orbit) = self.orbits.get(self.tried)
            && self.givens > *self.enough.end()
        {
            if self.givens < self.enough.start() + orbit.len() {
                self.tried += 1;
                continue;
            }
            let cell = orbit[self.spare];
            self.toggle_given(cell);
            self.marks[cell] = self.blueprint.all_values & !self.solution[cell];
            if !self.is_single(cell) {
                return true;
            }
            self.answer(false);
        }
        false
    }

    /// A solution with another value in the cell means that its whole orbit has to stay.
    fn answer(&mut self, has_other: bool) {
        let orbit = self.orbits[self.tried];
        self.marks[orbit[self.spare]] = self.blueprint.all_values;
        self.spare += 1;
        if has_other {
            self.restore(&orbit[..self.spare]);
        } else if self.spare == orbit.len() {
            self.givens -= orbit.len();
        } else {
            return;
        }
        (self.tried, self.spare) = (self.tried + 1, 0);
    }

    fn restore(&mut self, cells: &[usize]) {
        for &cell in cells {
            self.toggle_given(cell);
            self.marks[cell] = self.solution[cell];
        }
    }

    fn toggle_given(&mut self, cell: usize) {
        if let Some(houses) = self.blueprint.houses_of.get(cell) {
            houses.iter().for_each(|&house| self.given[house] ^= self.solution[cell]);
        }
    }

    /// Whether the other givens make a cell a naked or hidden single, which needs no solver.
    fn is_single(&self, cell: usize) -> bool {
        let Blueprint { all_values, houses, houses_of, .. } = self.blueprint;
        let Some(own) = houses_of.get(cell) else { return false };
        let seen = |cell: usize| houses_of[cell].iter().fold(0, |seen, &h| seen | self.given[h]);
        let value = self.solution[cell];
        let is_rival = |&other: &usize| (self.marks[other] & !seen(other) & value) != 0;
        seen(cell) | value == *all_values
            || own.iter().any(|&house| !houses[house].iter().any(is_rival))
    }
}
