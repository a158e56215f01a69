//! The top of the tree, walked one node at a time.
//!
//! There are two moves, hiding an option and choosing one. Both go on a trail, and backtracking
//! undoes the trail in reverse. Between moves, `spare` agrees with the live options of each item.
//! A long search of a large sparse problem hides many options in one move: see `blocks`.

mod blocks;
mod diagrams;
mod live;
mod pick;
mod sorter;
mod tree;
mod view;

use fearless_simd::dispatch;

use super::tuning::{COLOUR_WORK, Tuning};
use crate::Problem;
use crate::simd::Level;
use diagrams::Agenda;
pub(super) use diagrams::Paths;
use live::Live;
use pick::Picker;
use sorter::Sorting;
use tree::Mark;

/// Added to the spare options of an item that needs none, to keep it from being picked.
const IDLE: i32 = 1 << 30;

#[derive(Clone, Copy)]
enum Move {
    Hide(u32),
    /// Several options of one block were hidden.
    HideMany,
    Choose(u32),
    /// Dead options left an item's list.
    Shorten,
}

/// How many more options an item must have, and how many more it may have.
/// Both go on falling as the item is used. A secondary item has room for one use or one colour.
#[derive(Clone, Copy)]
pub(super) struct Quota {
    pub need: i32,
    pub room: i32,
}

/// What a node is, once its forced moves are taken.
pub(super) enum Outlook {
    Dead,
    /// This item can take an option, and is the best one to branch on.
    Branch(usize),
    /// No item needs an option or can take one, so the chosen ones are a solution.
    Solved,
}

pub(super) struct Top {
    level: Level,
    tuning: Tuning,
    problem: Problem,
    live: Live,
    sorting: Sorting,
    picker: Picker,
    quotas: Vec<Quota>,
    /// For each item, its live options less its need: below zero it fails, at zero it forces.
    spare: Vec<i32>,
    /// The primary items that may be covered more often than they must.
    flexible: Vec<usize>,
    /// None of those before this place has a live option.
    first_flexible: usize,
    /// The items whose lists are worth shortening.
    long: Vec<usize>,
    chosen: Vec<usize>,
    trail: Vec<Move>,
    marks: Vec<Mark>,
    agenda: Option<Box<Agenda>>,
    /// The moves of the trail that the agenda knows of.
    propagated: usize,
    /// For each depth, as far as there is room, a copy of `spare`. It is quicker to put back than
    /// to count again.
    copies: Vec<i32>,
    /// Items that have lately run out of spare options, which saves looking for them.
    urgent: Vec<usize>,
    /// Scratch space for the options of an item that is being closed.
    closing: Vec<u32>,
    /// Set when a move was cut short by a failure. Only backtracking can follow.
    dead: bool,
    /// The work since it was last taken.
    work: u64,
}

impl Top {
    pub fn new(problem: &Problem, level: Level, tuning: Tuning) -> Self {
        let (mut quotas, mut spare, mut flexible) = (Vec::new(), Vec::new(), Vec::new());
        for item in problem.items() {
            let length = problem.options_with(item).len() as i32;
            let (low, high) = problem.bounds(item).unwrap_or(0..=1).into_inner();
            let [need, room] = [low, high].map(|bound| bound.min(length as u32 + 1) as i32);
            quotas.push(Quota { need, room });
            spare.push(length + if need > 0 { -need } else { IDLE });
            if need < room && problem.is_primary(item) {
                flexible.push(item.index());
            }
        }
        let long = problem.items().filter(|&item| problem.holders(item).len() > tuning.long_list);
        Self {
            level,
            tuning,
            problem: problem.clone(),
            live: Live::new(problem),
            sorting: Sorting::new(problem, tuning),
            picker: Picker::new(problem, level),
            quotas,
            spare,
            flexible,
            first_flexible: 0,
            long: long.map(|item| item.index()).collect(),
            chosen: Vec::new(),
            trail: Vec::new(),
            marks: Vec::new(),
            agenda: Agenda::new(problem),
            propagated: 0,
            copies: Vec::new(),
            urgent: Vec::new(),
            closing: Vec::new(),
            dead: false,
            work: 0,
        }
    }

    /// Takes an option out of the search, if it is still in.
    fn bar(&mut self, option: u32) {
        if self.live.is_live(option) {
            self.hide(option);
        }
    }

    /// Adds an option to the solution, and hides those that it rules out.
    fn choose(&mut self, option: u32) {
        self.bar(option);
        self.trail.push(Move::Choose(option));
        self.chosen.push(option as usize);
        // All the quotas come first, or the option's own items would seem to fail.
        for &item in self.live.items_of(option) {
            let quota = &mut self.quotas[item as usize];
            self.spare[item as usize] += spare_gained(quota.need);
            *quota = Quota { need: quota.need - 1, room: quota.room - 1 };
        }
        for at in 0..self.live.items_of(option).len() {
            let item = self.live.items_of(option)[at] as usize;
            if self.quotas[item].room == 0 && !self.dead {
                match (self.live.colour(option, item), self.live.blocks_for(item)) {
                    (None, Some(blocks)) => self.work += blocks.doom(item) as u64,
                    (colour, _) => self.close(item, colour),
                }
            }
        }
        self.hide_doomed();
    }

    /// Hides an item's options, but for those of the given colour. Gives up at the first failure.
    fn close(&mut self, item: usize, colour: Option<u32>) {
        let mut options = std::mem::take(&mut self.closing);
        self.live.list(item, &mut options);
        self.work += self.live.holders(item).len() as u64 / 16;
        self.work += colour.map_or(0, |_| COLOUR_WORK * options.len() as u64);
        for &option in &options {
            if (colour.is_none() || self.live.colour(option, item) != colour)
                && let Some(failed) = self.hide(option)
            {
                self.fail(failed);
                break;
            }
        }
        self.closing = options;
    }

    /// Hides a live option, and returns an item that this leaves short of options.
    #[inline(always)]
    fn hide(&mut self, option: u32) -> Option<usize> {
        self.trail.push(Move::Hide(option));
        let (items, spare) = (self.live.hide(option), self.spare.as_mut_slice());
        self.work += 2 * items.len() as u64;
        let mut failed = None;
        for item in items.iter().map(|&item| item as usize) {
            spare[item] -= 1;
            if spare[item] <= 0 {
                self.urgent.push(item);
                failed = if spare[item] < 0 { Some(item) } else { failed };
            }
        }
        failed
    }

    fn fail(&mut self, item: usize) {
        self.picker.blame(item);
        self.dead = true;
    }

    /// Undoes moves until `length` of them are left. The spare options of the hidden options'
    /// items are counted again only if asked.
    fn undo(&mut self, length: usize, recounts: bool) {
        match self.live.blocks {
            // Blocks need the CPU's population count.
            Some(_) => dispatch!(self.level, _ => self.undo_moves(length, recounts)),
            None => self.undo_moves(length, recounts),
        }
    }

    #[inline(always)]
    fn undo_moves(&mut self, length: usize, recounts: bool) {
        let spare = self.spare.as_mut_slice();
        for undone in self.trail.drain(length..).rev() {
            match undone {
                Move::Hide(option) => {
                    let items = self.live.unhide(option);
                    if recounts {
                        items.iter().for_each(|&item| spare[item as usize] += 1);
                    }
                }
                Move::HideMany => self.live.unhide_many(recounts.then_some(&mut *spare)),
                Move::Shorten => self.live.lengthen(),
                Move::Choose(option) => {
                    self.chosen.pop();
                    for item in self.live.items_of(option).iter().map(|&item| item as usize) {
                        let quota = &mut self.quotas[item];
                        *quota = Quota { need: quota.need + 1, room: quota.room + 1 };
                        spare[item] -= spare_gained(quota.need);
                    }
                }
            }
        }
        self.urgent.clear();
        self.dead = false;
    }
}

/// What one more use adds to the spare options of an item with this need.
fn spare_gained(need: i32) -> i32 {
    match need {
        1 => 1 + IDLE,
        _ => i32::from(need > 0),
    }
}
