//! Deductions that were made one after another, and which of them a conclusion rests on.
//!
//! A deduction holds wherever its premises have no more marks than they had when it was found. So it
//! needs only the earlier ones that took a mark from a premise, and whatever those need in turn.

use std::iter::zip;

use super::board::Board;
use super::matrix::Item;
use super::reason::Deduction;
use super::sets::Cells;
use super::step::Step;

/// Each deduction, with the items that lost marks by it.
#[derive(Default)]
pub(super) struct Trail(Vec<(Deduction, Vec<Item>)>);

impl Trail {
    /// Carries a deduction out, and remembers it.
    pub(super) fn follow<C: Cells>(&mut self, deduction: Deduction, board: &mut Board<C>) {
        let before = board.items().to_vec();
        deduction.apply(board);
        let changes =
            zip(before, board.items()).enumerate().filter(|(_, (then, now))| then != *now);
        self.0.push((deduction, changes.map(|(item, _)| Item::at(item)).collect()));
    }

    /// The deductions that some premises rest on, in order. Their own premises join the list.
    pub(super) fn behind(self, premises: &mut Vec<Item>) -> Vec<Deduction> {
        let mut needed = Vec::new();
        for (deduction, changed) in self.0.into_iter().rev() {
            if premises.iter().any(|item| changed.binary_search(item).is_ok()) {
                premises.extend(&deduction.reason.premises);
                needed.push(deduction);
            }
        }
        premises.sort_unstable();
        premises.dedup();
        needed.reverse();
        needed
    }

    pub(super) fn all(self) -> Vec<Deduction> {
        self.0.into_iter().map(|(deduction, _)| deduction).collect()
    }
}

/// Tells deductions in turn, each on the board that those before it leave.
pub(super) fn tell<C: Cells>(mut board: Board<C>, deductions: Vec<Deduction>) -> Vec<Step> {
    deductions.into_iter().map(|deduction| deduction.take(&mut board)).collect()
}
