//! Moving about the top of the search tree.

use std::ops::Range;

use rand::seq::SliceRandom;
use rand_pcg::Pcg32;

use super::super::path::{BAR_ALL, Child};
use super::super::tuning::{DEEPEST_COPY, MOST_ITEMS_COPIED};
use super::{Move, Outlook, Quota, Sorting, Top};
use crate::engine::slice::SLICE;
use crate::engine::{Job, Slice};

/// What is needed to go back to a node.
#[derive(Clone, Copy)]
pub(super) struct Mark {
    trail: usize,
    propagated: usize,
    first_needy: usize,
    first_flexible: usize,
}

impl Top {
    /// Reads the problem's options until the slice is full. Returns false if all have been read.
    pub fn read_options(&mut self, slice: &mut Slice) -> bool {
        while let Some(length) = self.live.read_option() {
            slice.work += 1 + length as u64;
            if slice.is_full() {
                return true;
            }
        }
        false
    }

    /// Moves to the root of a job, and if it `forgets`, clears the items' failures.
    /// Returns false if the chosen options cannot be taken together.
    pub fn reset(&mut self, job: &Job, forgets: bool) -> bool {
        self.undo(0, true);
        self.picker.reset(forgets);
        (self.first_flexible, self.propagated) = (0, 0);
        self.agenda.iter_mut().for_each(|agenda| agenda.add_all());
        for &option in &job.chosen {
            if self.dead || option >= self.option_count() || !self.live.is_live(option as u32) {
                return false;
            }
            self.choose(option as u32);
        }
        let options = self.live.flags().len();
        job.barred.iter().filter(|&&it| it < options).for_each(|&option| self.bar(option as u32));
        self.work = 0;
        !self.dead
    }

    /// Takes forced moves until none is left, or gives `None` after a slice's worth of them.
    pub fn settle(&mut self) -> Option<Outlook> {
        if !self.sort() {
            return None;
        }
        while !self.dead {
            if self.work > SLICE {
                return None;
            }
            let item = match self.urgent.pop() {
                Some(item) if self.spare[item] > 0 => continue,
                Some(item) => item,
                None if self.agenda.is_some() && self.propagate() => continue,
                None => match self.picker.pick(&self.spare, &mut self.urgent) {
                    None => return Some(self.open_item().map_or(Outlook::Solved, Outlook::Branch)),
                    Some(item) if self.spare[item] > 0 => return Some(Outlook::Branch(item)),
                    Some(item) => item,
                },
            };
            let option = match self.live.blocks_for(item) {
                Some(blocks) if self.quotas[item].room == 1 => blocks.options_of(item).next(),
                _ => self.first_option(item),
            };
            match option {
                Some(option) if self.spare[item] == 0 => self.choose(option),
                _ => self.fail(item),
            }
        }
        Some(Outlook::Dead)
    }

    /// The first primary item that can take an option beyond its need.
    fn open_item(&mut self) -> Option<usize> {
        while self.live_count(*self.flexible.get(self.first_flexible)?) == 0 {
            self.first_flexible += 1;
            self.work += 1;
        }
        Some(self.flexible[self.first_flexible])
    }

    /// An item's first live option. If many dead ones come before it, they leave the list.
    #[inline]
    fn first_option(&mut self, item: usize) -> Option<u32> {
        let holders = self.live.holders(item);
        let dead = holders.iter().position(|&option| self.live.is_live(option))?;
        let first = holders[dead];
        if dead > self.tuning.few_dead {
            self.live.skip(item, dead);
            self.trail.push(Move::Shorten);
        }
        Some(first)
    }

    /// Appends the candidates of a branch on an item.
    pub fn list_candidates(
        &mut self,
        item: usize,
        candidates: &mut Vec<u32>,
        random: Option<&mut Pcg32>,
    ) {
        let (Quota { need, room }, live) = (self.quotas[item], self.live_count(item));
        debug_assert!(live > self.tuning.widest || self.live.options_of(item).count() == live);
        // The item's next option is any that leaves enough after it.
        let ways = live + 1 - need.max(1) as usize;
        let (first, listed) =
            (candidates.len(), if room == 1 { ways } else { ways.min(self.tuning.widest) });
        match self.live.blocks_for(item) {
            Some(blocks) if room == 1 => candidates.extend(blocks.options_of(item)),
            _ => {
                self.first_option(item);
                candidates.extend(self.live.options_of(item).take(listed));
            }
        }
        if room == 1 {
            // Every child would hide them all, so do it once.
            candidates[first..].iter().for_each(|&option| self.bar(option));
        }
        if let Some(random) = random {
            candidates[first..].shuffle(random);
        }
        if need <= 0 {
            // This child goes first, so that the first solution has no option that it can spare.
            candidates.insert(first, BAR_ALL);
        } else if listed < ways {
            candidates.push(BAR_ALL);
        }
    }

    /// If every option of an item gives one of very many colours to some other item: the options of
    /// that one with the lower colours, and with the higher. A child for each colour would hide
    /// them all again and again, where barring a half at a time takes only `n log n`.
    pub fn halve_colours(&self, item: usize) -> Option<[Vec<u32>; 2]> {
        if self.quotas[item].need <= 0 || self.live_count(item) <= self.tuning.widest {
            return None;
        }
        let first = self.live.options_of(item).next()?;
        self.live.items_of(first).iter().map(|&shared| shared as usize).find_map(|shared| {
            let colour = |option| self.live.colour(option, shared);
            let mut colours: Vec<u32> =
                self.live.options_of(item).map(colour).collect::<Option<_>>()?;
            colours.sort_unstable();
            colours.dedup();
            let middle =
                (colours.len() > self.tuning.widest).then(|| colours[colours.len() / 2])?;
            Some(self.live.options_of(shared).partition(|&it| colour(it) >= Some(middle)).into())
        })
    }

    /// Remembers a node that has children under its `depth`, with its long lists shortened.
    pub fn branch(&mut self, depth: usize) {
        self.work += self.long.len() as u64;
        for &item in &self.long {
            let dead = self.live.holders(item).len() - self.live_count(item);
            let is_sparse = dead > self.tuning.few_dead.max(3 * self.live_count(item));
            if is_sparse && self.quotas[item].room > 0 {
                self.live.list(item, &mut self.closing);
                self.live.replace(item, &self.closing);
                self.trail.push(Move::Shorten);
            }
        }
        self.remember(depth);
    }

    /// Moves to the next child of the node remembered under `depth`.
    pub fn enter(&mut self, depth: usize, child: Child) {
        let (mark, copy) = (self.marks[depth], self.copy(depth));
        self.undo(mark.trail, copy.is_none());
        if let Some(copy) = copy {
            self.spare.copy_from_slice(&self.copies[copy]);
        }
        (self.picker.first_needy, self.first_flexible) = (mark.first_needy, mark.first_flexible);
        self.propagated = mark.propagated;
        self.agenda.iter_mut().for_each(|agenda| agenda.clear());
        match child {
            Child::BarAll(options) => options.iter().for_each(|&option| self.bar(option)),
            Child::Take(option) => {
                if self.live.is_live(option) {
                    // The option stays barred for its later siblings.
                    self.bar(option);
                    self.remember(depth);
                }
                self.choose(option);
            }
        }
    }

    fn remember(&mut self, depth: usize) {
        let (first_needy, first_flexible) = (self.picker.first_needy, self.first_flexible);
        let (trail, propagated) = (self.trail.len(), self.propagated);
        self.marks.truncate(depth);
        self.marks.push(Mark { trail, propagated, first_needy, first_flexible });
        if let Some(copy) = self.copy(depth) {
            self.copies.truncate(copy.start);
            self.copies.extend_from_slice(&self.spare);
        }
    }

    /// Where the spare options at a depth are kept, if they are.
    fn copy(&self, depth: usize) -> Option<Range<usize>> {
        let items = self.spare.len();
        (items <= MOST_ITEMS_COPIED && depth < DEEPEST_COPY)
            .then(|| depth * items..(depth + 1) * items)
    }

    /// The work of one node, with all that was done since this was last asked.
    pub fn take_work(&mut self) -> u64 {
        if let Sorting::Due(work) = &mut self.sorting {
            *work = work.saturating_sub(self.work);
        }
        30 + std::mem::take(&mut self.work) + self.picker.take_work()
    }
}
