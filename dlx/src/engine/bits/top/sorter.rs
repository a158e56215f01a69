//! Sorting the options into [`Blocks`], a little at a time.
//!
//! Each step places all the options that are left of one item: that with the least share left. So
//! the order follows the problem's own neighbourhoods, however its file was shuffled.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::mem::take;

use super::super::tuning::{MOST_SORTED, SORTING_TRIAL, SORTING_WORK, Tuning};
use super::Top;
use super::blocks::{Blocks, Shared};
use super::live::Live;
use crate::engine::SLICE;
use crate::problem::Lists;
use crate::{Item, Problem};

const UNPLACED: u32 = u32::MAX;

/// How far a search has got with sorting its options.
pub(super) enum Sorting {
    /// It waits for so much more work, since most searches are soon over.
    Due(u64),
    Going(Box<Sorter>),
    /// The options are in blocks, or are not worth it.
    Over,
}

impl Sorting {
    pub fn new(problem: &Problem, tuning: Tuning) -> Self {
        let delay = tuning.sorting_delay * (problem.entry_count() + SORTING_TRIAL) as u64;
        // Diagrams must hear of each option that is hidden.
        let is_fit = problem.diagrams().is_empty() && problem.entry_count() <= MOST_SORTED;
        if is_fit { Self::Due(delay) } else { Self::Over }
    }
}

pub(super) struct Sorter {
    /// The options in a block.
    size: u32,
    places: Vec<u32>,
    /// The next place, and the total length of the options before it.
    next: u32,
    entries: usize,
    /// For each item, its options that have no place yet.
    left: Vec<u32>,
    /// The items by the share of their options that is left. Some are there with an older share too.
    queue: BinaryHeap<Reverse<(u32, u32)>>,
    /// The lists of the full blocks.
    items: Lists<Shared>,
    /// For the block in hand: its items, and each item's options there.
    held: Vec<u32>,
    masks: Vec<u64>,
}

impl Top {
    /// Waits afresh before it sorts, so that the search does not depend on earlier ones.
    pub fn forget_blocks(&mut self) {
        self.undo(0, true);
        self.live.forget_blocks();
        self.sorting = Sorting::new(&self.problem, self.tuning);
    }

    /// Does any sorting that is due. Returns false if a slice's worth of work did not finish it.
    pub(super) fn sort(&mut self) -> bool {
        if matches!(self.sorting, Sorting::Due(0)) {
            self.sorting = Sorting::Going(Box::new(Sorter::new(&self.problem, self.tuning.block)));
        }
        while let Sorting::Going(sorter) = &mut self.sorting {
            if self.work > SLICE {
                return false;
            }
            let before = sorter.entries;
            let is_done = !sorter.step(&self.problem, &self.live);
            self.work += SORTING_WORK * (1 + sorter.entries - before) as u64;
            let pays = sorter.entries >= self.tuning.least_gain * sorter.items.values().len();
            if is_done && pays {
                let (places, items) = (take(&mut sorter.places), take(&mut sorter.items));
                let blocks = Blocks::new(places, self.live.flags(), items, self.spare.len());
                self.live.blocks = Some(Box::new(blocks));
            }
            if is_done
                || !pays && self.tuning.least_gain * sorter.items.values().len() > SORTING_TRIAL
            {
                self.sorting = Sorting::Over;
            }
        }
        true
    }
}

impl Sorter {
    fn new(problem: &Problem, size: u32) -> Self {
        let left = Vec::from_iter(problem.items().map(|item| problem.holders(item).len() as u32));
        // An item with the fewest options is at the edge of the problem, and so the best start.
        let queue = left.iter().zip(0..).map(|(&left, item)| Reverse((1 << 31 | left, item)));
        Self {
            size,
            places: vec![UNPLACED; problem.option_count()],
            next: 0,
            entries: 0,
            queue: queue.collect(),
            left,
            items: Lists::default(),
            held: Vec::new(),
            masks: vec![0; problem.item_count()],
        }
    }

    /// Places the options of one more item. If there is none, it finishes and returns false.
    fn step(&mut self, problem: &Problem, live: &Live) -> bool {
        let Some(Reverse((_, item))) = self.queue.pop() else {
            // The options that can never be chosen share a place, which is never live.
            self.places.iter_mut().for_each(|place| *place = self.next.min(*place));
            self.end_block(problem);
            return false;
        };
        if self.left[item as usize] == 0 {
            return true;
        }
        for &option in problem.holders(Item(item)) {
            if self.places[option as usize] == UNPLACED {
                self.place(option, live.items_of(option));
                if (self.next + 1) % 64 == self.size % 64 {
                    self.end_block(problem);
                } else {
                    self.next += 1;
                }
            }
        }
        // Each block brings the queue up to date. That is enough unless it has no item that is begun.
        if self.queue.peek().is_none_or(|Reverse((share, _))| share >> 31 == 1) {
            self.queue_held(problem);
        }
        true
    }

    fn place(&mut self, option: u32, items: &[u32]) {
        self.places[option as usize] = self.next;
        self.entries += items.len();
        for &item in items {
            if self.masks[item as usize] == 0 {
                self.held.push(item);
            }
            self.masks[item as usize] |= 1 << (self.next % 64);
            self.left[item as usize] -= 1;
        }
    }

    fn queue_held(&mut self, problem: &Problem) {
        for &item in self.held.iter().filter(|&&item| self.left[item as usize] > 0) {
            let (left, all) = (self.left[item as usize], problem.holders(Item(item)).len());
            self.queue.push(Reverse((((u64::from(left) << 30) / all as u64) as u32, item)));
        }
    }

    fn end_block(&mut self, problem: &Problem) {
        self.queue_held(problem);
        let with_mask = |item: u32| Shared(item, take(&mut self.masks[item as usize]));
        self.items.push(self.held.drain(..).map(with_mask));
        self.next = 64 * self.items.len() as u32;
    }
}
