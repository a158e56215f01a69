//! Hiding up to 64 options at once, in a large sparse problem.
//!
//! The options are sorted into *blocks* of 64 that hold few different items, and a block has a word
//! of its live options. Each item has a mask for each block that holds it. So closing an item is an
//! AND for each of its blocks, and an item's loss in a block is one population count. Such masks are
//! the sparse bit sets of Demeulenaere and others' Compact-Table (2016).

use std::iter::successors;
use std::num::NonZero;

use fearless_simd::dispatch;

use super::{Move, Top};
use crate::problem::Lists;

/// An item or a block, and the options that the two share. It is packed since the lists of a large
/// problem outgrow the cache.
#[derive(Clone, Copy, Default)]
#[repr(Rust, packed(4))]
pub(super) struct Shared(pub u32, pub u64);

pub(super) struct Blocks {
    /// Each option's place: 64 times its block, and its bit there.
    places: Vec<u32>,
    /// The option at each place.
    options: Vec<u32>,
    /// For each block, its live options.
    live: Vec<u64>,
    /// For each block its items, and for each item its blocks.
    items: Lists<Shared>,
    blocks: Lists<Shared>,
    /// For each block, the options that are about to be hidden, and the blocks that have some.
    doomed: Vec<u64>,
    touched: Vec<u32>,
    /// For each [`Move::HideMany`] on the trail: its block, its options and their total length.
    hidden: Vec<(usize, u64, usize)>,
}

impl Blocks {
    /// From each option's place and flag, and the lists of the blocks, which hold so many items.
    pub fn new(places: Vec<u32>, flags: &[bool], items: Lists<Shared>, count: usize) -> Self {
        let (mut options, mut live) = (vec![0; 64 * items.len()], vec![0; items.len()]);
        for ((&place, &is_live), option) in places.iter().zip(flags).zip(0..) {
            options[place as usize] = option;
            live[place as usize / 64] |= u64::from(is_live) << (place % 64);
        }
        let pairs = items.iter().zip(0..).flat_map(|(items, block)| {
            items.iter().map(move |&Shared(item, mask)| (item as usize, Shared(block, mask)))
        });
        let blocks = Lists::grouped(count, pairs);
        let (doomed, touched, hidden) = (vec![0; items.len()], vec![], vec![]);
        Self { places, options, live, items, blocks, doomed, touched, hidden }
    }

    #[inline]
    pub fn is_live(&self, option: u32) -> bool {
        let place = self.places[option as usize];
        self.live[place as usize / 64] >> (place % 64) & 1 == 1
    }

    /// Hides a live option, or brings back a hidden one.
    #[inline]
    pub fn flip(&mut self, option: u32) {
        let place = self.places[option as usize];
        self.live[place as usize / 64] ^= 1 << (place % 64);
    }

    /// The number of blocks that hold an item.
    #[inline]
    pub fn count(&self, item: usize) -> usize {
        self.blocks[item].len()
    }

    /// The live options of an item, by their places.
    #[inline]
    pub fn options_of(&self, item: usize) -> impl Iterator<Item = u32> {
        self.blocks[item].iter().flat_map(move |&Shared(block, mask)| {
            let live = NonZero::new(self.live[block as usize] & mask);
            successors(live, |live| NonZero::new(live.get() & (live.get() - 1)))
                .map(move |live| self.option(block as usize, live.get()))
        })
    }

    /// The first of some options of a block.
    fn option(&self, block: usize, options: u64) -> u32 {
        self.options[64 * block + options.trailing_zeros() as usize]
    }

    /// Marks an item's options for [`Top::hide_doomed`], and gives the number of its blocks.
    pub fn doom(&mut self, item: usize) -> usize {
        let (blocks, doomed) = (&self.blocks[item], &mut self.doomed[..]);
        let mut length = self.touched.len();
        self.touched.resize(length + blocks.len(), 0);
        let (touched, live) = (&mut self.touched[..], &self.live[..doomed.len()]);
        for &Shared(block, mask) in blocks {
            let (before, options) = (doomed[block as usize], live[block as usize] & mask);
            doomed[block as usize] = before | options;
            touched[length] = block;
            length += usize::from((before == 0) & (options != 0));
        }
        self.touched.truncate(length);
        blocks.len()
    }

    /// Undoes the latest [`Move::HideMany`], and gives the total length of its options.
    #[inline(always)]
    pub fn unhide(&mut self, spare: Option<&mut [i32]>) -> usize {
        let (block, options, entries) = self.hidden.pop().expect("a block was hidden");
        self.live[block] |= options;
        if let Some(spare) = spare {
            for &Shared(item, mask) in &self.items[block] {
                spare[item as usize] += (mask & options).count_ones() as i32;
            }
        }
        entries
    }
}

impl Top {
    /// Hides the options that have been marked. Gives up at the first failure.
    pub(super) fn hide_doomed(&mut self) {
        let Some(blocks) = &mut self.live.blocks else { return };
        let mut touched = std::mem::take(&mut blocks.touched);
        dispatch!(self.level, _ => for block in touched.drain(..) {
            self.hide_doomed_in(block as usize);
        });
        self.blocks().touched = touched;
    }

    #[inline(always)]
    fn hide_doomed_in(&mut self, block: usize) {
        let blocks = self.live.blocks.as_mut().expect("options were marked");
        let mut options = std::mem::take(&mut blocks.doomed[block]) & blocks.live[block];
        if self.dead {
            return;
        }
        if options.count_ones() <= self.tuning.few_in_a_block {
            while options != 0 && !self.dead {
                let option = self.blocks().option(block, options);
                self.hide(option).inspect(|&failed| self.fail(failed));
                options &= options - 1;
            }
            return;
        }
        let (spare, mut entries, mut failed) = (&mut self.spare[..], 0, None);
        for &Shared(item, mask) in &blocks.items[block] {
            let (item, lost) = (item as usize, (mask & options).count_ones());
            entries += lost as usize;
            spare[item] -= lost as i32;
            if spare[item] <= 0 {
                self.urgent.push(item);
                failed = if spare[item] < 0 { Some(item) } else { failed };
            }
        }
        self.work += 12 + blocks.items[block].len() as u64;
        blocks.live[block] ^= options;
        blocks.hidden.push((block, options, entries));
        self.live.entries -= entries;
        self.trail.push(Move::HideMany);
        failed.inspect(|&failed| self.fail(failed));
    }

    fn blocks(&mut self) -> &mut Blocks {
        self.live.blocks.as_mut().expect("the options are in blocks")
    }
}
