//! Laying out what is left of a problem at one node of the top, with everything renumbered.
//!
//! A node's state is a list of bits, called slots. Most items have one, set once the item is
//! covered. An item with colours has one for each colour, and an item with a multiplicity has the
//! digits of its number of uses. Each option has a list of slots, any of which blocks it.

use std::ops::Range;

use super::frame::Frame;
use super::graphs::Graphs;
use super::lanes::LANES;
use super::number::EXACT;
use super::record::Record;
use super::rows::OptionRows;
use super::top::{Quota, Top};
use super::tuning::{CACHED_ENTRIES, MOST_ENTRIES};
use crate::problem::Lists;

/// An option that changes nothing, which leads to the first node, or to a node's next turn.
pub(super) const START: u32 = 1;

/// What taking an option of the layout does to an option of the problem.
#[derive(Clone, Copy)]
pub(super) struct Choice {
    pub kind: Kind,
    pub option: u32,
}

/// Branching on an exact item needs no more than `Take`, since its options exclude each other.
/// Options that hold no such item are *loose*. Each is followed by a twin that bars it.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Kind {
    Nothing,
    Take,
    Bar,
}

/// An item that keeps count of its options.
#[derive(Clone, Copy, Default)]
pub(super) struct Counter {
    pub need: u32,
    /// The most options that it may have, unless it cannot have too many.
    pub room: Option<u32>,
    /// Its slots. A count that does not fit them sets them all. One more slot follows, which an
    /// option's row sets for a use that is yet to be counted.
    pub digits: usize,
    /// Whether all its options are loose, which lets the search branch on it.
    pub is_loose: bool,
}

/// An item with colours.
pub(super) struct Palette {
    pub slots: Range<usize>,
    /// Whether the first slot stands for the uses that have no colour.
    pub has_plain: bool,
}

#[derive(Default)]
pub(super) struct Layout {
    pub choices: Vec<Choice>,
    /// For each option, the slots that block it. Colours and counters block through a slot that is
    /// worked out anew in each round: `words * 64` further on than their own.
    pub blockers: Lists<u32>,
    /// The length of every list of blockers, if they are so short that they were all made as long.
    pub width: Option<usize>,
    /// The words that hold a node's slots.
    pub words: usize,
    /// For each slot, the item that it belongs to.
    pub items: Vec<usize>,
    /// Each counter, under its first slot.
    pub counters: Vec<Counter>,
    pub palettes: Vec<Palette>,
    pub record: Record,
    /// Whether taking an option only sets its slots: it has no counter, loose option or diagram.
    pub is_plain: bool,
    pub option_rows: OptionRows,
    pub has_diagrams: bool,
    /// From this slot on, each option as far as the last of a layer has one, set if it is impossible.
    pub impossible: usize,
    /// From this slot on, if nodes may bar any option, each option has one that does so.
    pub bars: Option<usize>,
}

/// The slot that an option sets if this one blocks it. Worked-out slots are `further` on.
#[inline(always)]
pub(super) fn own_slot(blocker: u32, further: usize) -> usize {
    (blocker as usize).min((blocker as usize).wrapping_sub(further))
}

/// A layout in the making.
struct Draft<'a> {
    top: &'a Top,
    layout: Layout,
    frame: Frame,
    /// Each option, a slot that blocks it, and whether it does so through the worked-out slot.
    blocks: Vec<(u32, u32, bool)>,
}

impl Layout {
    /// The layout and its first frame, or `None` if a multiplicity is too large for a counter, or
    /// the diagrams for a wave.
    /// `numbers` is scratch space with a place for each option of the problem.
    pub fn new(top: &Top, numbers: &mut [u32], has_bars: bool) -> Option<(Self, Frame)> {
        let blocks = Vec::with_capacity(top.live_entries());
        let mut draft = Draft { top, layout: Self::default(), frame: Frame::default(), blocks };
        draft.add_options(numbers);
        let (mut holders, mut coloured) = (Vec::new(), Vec::new());
        for (item, quota) in top.quotas().iter().enumerate().filter(|(_, quota)| quota.room > 0) {
            top.list(item, &mut holders);
            holders.iter_mut().for_each(|option| *option = numbers[*option as usize]);
            if quota.need <= 0 && quota.room as usize >= holders.len() {
                continue;
            }
            if top.has_colours(item) {
                coloured.clear();
                coloured.extend(top.colours_of(item).zip(holders.iter().copied()));
                draft.add_palette(item, &mut coloured);
            } else if quota.room == 1 {
                draft.add_plain(item, quota.need == 1, &holders);
            } else {
                draft.add_counter(item, *quota, &holders)?;
            }
        }
        if !top.diagrams().is_empty() {
            draft.add_diagrams(numbers)?;
        }
        if has_bars {
            draft.add_bars(numbers);
        }
        Some(draft.finish())
    }

    /// The work of making one.
    pub fn cost(top: &Top) -> u64 {
        let entries = top.live_entries();
        (10 * entries
            + 20 * entries.saturating_sub(CACHED_ENTRIES)
            + 4 * top.arc_count()
            + top.option_count()
            + top.quotas().len()) as u64
    }

    /// The most bytes that a dive can need: a batch of rows for each choice on the way to a
    /// solution, and for each option a waiting node from every lane and some sets of lanes.
    pub fn memory(&self) -> u64 {
        let rows = self.row_words() as u64 * (self.record.fields() as u64 + 4);
        let options = self.choices.len() as u64;
        LANES as u64 * (8 * rows + 4 * options + options / 2)
    }

    /// The words in a node's row: its slots, and then its record.
    pub fn row_words(&self) -> usize {
        self.words + self.record.words()
    }

    /// The slots that an option sets, if it is not loose and holds no counter.
    #[inline(always)]
    pub fn slots_of(&self, option: u32) -> impl Iterator<Item = usize> {
        let own = |&slot: &u32| own_slot(slot, 64 * self.words);
        self.blockers[option as usize].iter().map(own)
    }

    fn twin(&self, option: u32) -> Option<u32> {
        (self.choices.get(option as usize + 1)?.kind == Kind::Bar).then_some(option + 1)
    }
}

impl Draft<'_> {
    fn add_options(&mut self, numbers: &mut [u32]) {
        self.layout.choices = vec![Choice { kind: Kind::Nothing, option: 0 }; START as usize + 1];
        for option in self.top.live_options() {
            let number = self.layout.choices.len() as u32;
            numbers[option as usize] = number;
            self.layout.choices.push(Choice { kind: Kind::Take, option });
            if !self.top.holds_exact_item(option) {
                self.layout.choices.push(Choice { kind: Kind::Bar, option });
                let slot = self.add_slot(usize::MAX);
                self.frame.loose.push(slot, [number, number + 1]);
                self.blocks.push((number, slot as u32, false));
            }
        }
        self.frame.options = (START + 1..self.layout.choices.len() as u32).collect();
    }

    fn add_slot(&mut self, item: usize) -> usize {
        self.layout.items.push(item);
        self.layout.items.len() - 1
    }

    fn block(&mut self, options: impl Iterator<Item = u32>, slot: usize, is_indirect: bool) {
        self.blocks.extend(options.map(|option| (option, slot as u32, is_indirect)));
    }

    fn add_plain(&mut self, item: usize, is_needed: bool, holders: &[u32]) {
        let slot = self.add_slot(item);
        let columns = if is_needed { &mut self.frame.exact } else { &mut self.frame.optional };
        columns.push(slot, holders.iter().copied());
        self.block(holders.iter().copied(), slot, false);
    }

    fn add_palette(&mut self, item: usize, holders: &mut [(Option<u32>, u32)]) {
        holders.sort_unstable();
        let first = self.layout.items.len();
        for alike in holders.chunk_by(|a, b| a.0 == b.0) {
            let (slot, options) = (self.add_slot(item), alike.iter().map(|&(_, option)| option));
            match alike[0].0 {
                Some(_) => self.frame.colours.push(slot, options.clone()),
                None => {
                    self.frame.optional.push(slot, options.clone());
                    self.block(options.clone(), slot, false);
                }
            }
            self.block(options, slot, true);
        }
        let slots = first..self.layout.items.len();
        self.layout.palettes.push(Palette { slots, has_plain: holders[0].0.is_none() });
    }

    fn add_counter(&mut self, item: usize, quota: Quota, holders: &[u32]) -> Option<()> {
        let need = quota.need.max(0) as u32;
        let room = Some(quota.room as u32).filter(|&room| (room as usize) < holders.len());
        let most = Some(room.unwrap_or(need)).filter(|&most| most < EXACT - 1)?;
        let digits = most.ilog2() as usize + 1;
        let has_twin = |&option: &u32| self.layout.twin(option).is_some();
        let is_loose = holders.iter().all(has_twin);
        let slot = self.layout.items.len();
        self.layout.items.resize(slot + digits + 1, item);
        self.layout.counters.resize(slot, Counter::default());
        self.layout.counters.push(Counter { need, room, digits, is_loose });
        self.frame.counted.push(slot, holders.iter().copied());
        if room.is_some() {
            self.block(holders.iter().copied(), slot, true);
        }
        Some(())
    }

    fn add_diagrams(&mut self, numbers: &[u32]) -> Option<()> {
        let (layout, frame, mut slots) =
            (&mut self.layout, &mut self.frame, vec![0; self.top.quotas().len()]);
        frame.exact.iter().for_each(|(slot, _)| slots[layout.items[slot]] = slot as u32);
        frame.diagrams = Graphs::of(self.top, numbers, &slots);
        let mut is_layer = vec![false; layout.items.len()];
        frame.diagrams.layers.iter().for_each(|&slot| is_layer[slot as usize] = true);
        for (slot, options) in frame.exact.iter().filter(|&(slot, _)| is_layer[slot]) {
            frame.layers.push(slot, options.as_flattened().iter().copied());
        }
        let last = frame.diagrams.bundles.iter().map(|bundle| bundle.option).max().unwrap_or(START);
        (layout.has_diagrams, layout.impossible) = (true, layout.items.len());
        layout.items.resize(layout.impossible + last as usize + 1, usize::MAX);
        frame.options.push(START);
        (frame.diagrams.arcs.len() <= MOST_ENTRIES).then_some(())
    }

    fn add_bars(&mut self, numbers: &[u32]) {
        let first = self.layout.items.len();
        self.layout.bars = Some(first);
        self.layout.items.resize(first + self.layout.choices.len(), usize::MAX);
        let options = self.top.live_options().map(|option| numbers[option as usize]);
        self.blocks.extend(options.map(|option| (option, first as u32 + option, false)));
    }

    fn finish(self) -> (Layout, Frame) {
        let Self { mut layout, frame, mut blocks, .. } = self;
        layout.words = layout.items.len().div_ceil(64);
        // A twin is live exactly when its option is.
        if !frame.loose.is_empty() {
            let of_twin =
                |&(option, slot, is_indirect)| Some((layout.twin(option)?, slot, is_indirect));
            blocks.extend(blocks.iter().filter_map(of_twin).collect::<Vec<_>>());
        }
        let further = 64 * layout.words as u32;
        let pairs = blocks.iter().map(|&(option, slot, is_indirect)| {
            (option as usize, slot + u32::from(is_indirect) * further)
        });
        layout.blockers = Lists::grouped(layout.choices.len(), pairs);
        let longest = layout.blockers.iter().map(<[u32]>::len).max();
        layout.width = longest.filter(|&longest| longest <= 6);
        if let Some(width) = layout.width {
            layout.blockers.pad(width);
        }
        layout.record = Record::of(&frame, &layout.choices);
        layout.is_plain = frame.is_plain() && !layout.has_diagrams;
        layout.option_rows = OptionRows::of(&layout, &frame);
        (layout, frame)
    }
}
