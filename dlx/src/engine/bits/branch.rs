//! Branching: each lane picks its own shortest item, and the first such in the frame's order.
//! With diagrams it picks by weight.

use fearless_simd::Simd;

use super::counters::spare;
use super::frame::{Frame, Quad};
use super::lanes::{Lanes, any, count, none};
use super::layout::{Counter, Layout};
use super::number::{DIGITS, Number};
use super::tuning::LONGEST_WEIGHED;
use super::wave::{Wave, blame};

/// How good an item is to branch on, in a problem with diagrams. This is Boussemart, Hemery, Lecoutre
/// and Sais's weight over length, with the length to the power 2.5, which made the fewest
/// long searches of killers and thermometers.
pub(super) fn merit(failures: u32, length: usize) -> f32 {
    let length = length as f32;
    (failures as f32 + 1.0) / (length * length * length.sqrt())
}

impl<S: Simd> Wave<S> {
    /// Like `branch`, for lanes with no forced move: each takes its item of the highest [`merit`].
    ///
    /// The frame's items are in the order of their failures, so for each length they are in the
    /// order of merit. Those lists are merged until every lane has met an item of its own length.
    #[inline(always)]
    pub fn branch_by_weight(&mut self, frame: &Frame, lengths: &mut Vec<Number<S, 5>>) {
        let merit_at = |failures: &[u32], place, length| {
            frame.exact.get(place).map_or(0.0, |(slot, _)| merit(failures[slot], length))
        };
        let (mut left, mut places) = (self.active, [0; LONGEST_WEIGHED + 1]);
        let mut merits: [f32; LONGEST_WEIGHED + 1] =
            std::array::from_fn(|length| merit_at(&self.failures, 0, length));
        lengths.clear();
        while any(left) {
            let better =
                |best: usize, next: usize| if merits[next] > merits[best] { next } else { best };
            let most = (3..=LONGEST_WEIGHED).fold(2, better);
            let place = places[most];
            let (slot, options) = frame.exact.get(place).expect("an active lane has an open item");
            places[most] += 1;
            merits[most] = merit_at(&self.failures, place + 1, most);
            if place == lengths.len() {
                lengths.push(Number::splat(self.simd, 0));
                lengths[place].add(options, &self.live);
            }
            let mut lanes = left & !self.slots[slot];
            if most < LONGEST_WEIGHED {
                lanes &= lengths[place].is_below(Number::splat(self.simd, most as u32 + 1));
            }
            if any(lanes) {
                self.children.add(lanes, options.as_flattened(), &mut self.live);
                left &= !lanes;
            }
        }
    }

    /// Finds the children of each active lane. In a plain frame it needs no
    /// `find_forced`, and gives the number of lanes with one child.
    #[inline(always)]
    pub fn branch(&mut self, layout: &Layout, frame: &Frame) -> usize {
        if !frame.is_plain() {
            self.branch_with_multiplicities(layout, frame);
            return 0;
        }
        // Most waves are deep in the tree, where a few digits can tell the shortest item.
        let (shortest, unpicked) = self.pick_exact::<5>(frame);
        let (mut is_odd, mut is_long) =
            (shortest.0[0], !shortest.is_below(Number::splat(self.simd, 2)));
        self.solved |= unpicked;
        self.active &= !unpicked;
        if any(shortest.0[4] & self.active) {
            self.pick_exact::<DIGITS>(frame);
        }
        is_odd &= self.active;
        is_long &= self.active;
        self.take_picked(frame, self.active, !(is_odd | is_long));
        self.active = is_odd | is_long;
        count(is_odd & !is_long)
    }

    #[inline(always)]
    fn branch_with_multiplicities(&mut self, layout: &Layout, frame: &Frame) {
        // A counted item may be what forces a lane, so every lane picks afresh.
        self.forcing = None;
        let (mut left, (shortest, _)) = (self.active, self.pick_exact::<DIGITS>(frame));
        self.pick_counted(layout, frame, shortest);
        for (_, twins) in frame.loose.iter() {
            self.taken[twins[0][0] as usize] = none(self.simd);
        }
        for (slot, options) in frame.counted.iter().rev() {
            let lanes = self.picked[slot] & left;
            left &= !lanes;
            if any(lanes) {
                self.take_first(lanes, options);
            }
        }
        left = self.take_picked(frame, left, none(self.simd));
        // One child takes a loose option, and one bars it.
        for (_, twins) in frame.loose.iter() {
            let twins = &twins[0][..2];
            // Only loose options are live in a lane that picked nothing.
            let first = left & self.live[twins[0] as usize];
            let lanes = first | self.taken[twins[0] as usize];
            left &= !first;
            if any(lanes) {
                self.children.add(lanes, twins, &mut self.live);
            }
        }
    }

    /// Picks each open item in the lanes where it is the shortest so far. Gives that length, and
    /// the active lanes that have no open item.
    #[inline(always)]
    fn pick_exact<const N: usize>(&mut self, frame: &Frame) -> (Number<S, N>, Lanes<S>) {
        let (simd, slots, live, picked) =
            (self.simd, &self.slots[..], &self.live[..], &mut self.picked[..]);
        // The lanes with a forced move have picked, and no other can do better than two.
        let forcing = self.forcing.unwrap_or(none(simd));
        let (mut shortest, mut unpicked) = (Number::splat(simd, u32::MAX), self.active & !forcing);
        shortest.replace(forcing, Number::splat(simd, 1));
        for (at, (slot, options)) in frame.exact.iter().enumerate() {
            if at % 8 == 0
                && self.forcing.is_some()
                && !any(self.active & !shortest.is_below(Number::splat(simd, 3)))
            {
                break;
            }
            let mut length = Number::splat(simd, 0);
            length.add(options, live);
            let better = !slots[slot] & (length.is_below(shortest) | unpicked);
            shortest.replace(better, length);
            unpicked &= !better;
            picked[slot] = better | (picked[slot] & forcing);
        }
        (shortest, unpicked)
    }

    /// Branches on the last, and so the best, exact item that each lane picked. In the
    /// `failed` lanes it has none. Gives the lanes that picked no item.
    #[inline(always)]
    fn take_picked(&mut self, frame: &Frame, mut left: Lanes<S>, failed: Lanes<S>) -> Lanes<S> {
        for (slot, options) in frame.exact.iter().rev() {
            let lanes = self.picked[slot] & left;
            left &= !lanes;
            blame(&mut self.failures[slot], lanes & failed);
            if any(lanes & !failed) {
                self.children.add(lanes & !failed, options.as_flattened(), &mut self.live);
            }
        }
        left
    }

    /// Goes on to the counted items, whose length is one more than their spare options.
    #[inline(always)]
    fn pick_counted(&mut self, layout: &Layout, frame: &Frame, mut shortest: Number<S>) {
        for (slot, options) in frame.counted.iter() {
            let Counter { need, digits, is_loose, .. } = layout.counters[slot];
            self.picked[slot] &= 0;
            if is_loose && need > 0 {
                let digits = &self.slots[slot..slot + digits];
                let (open, _, _) = spare(self.simd, need, digits, &[], &self.live);
                let (_, length, _) = spare(self.simd, need - 1, digits, options, &self.live);
                self.picked[slot] = open & length.is_below(shortest);
                shortest.replace(self.picked[slot], length);
            }
        }
    }

    /// Marks as taken, in each of these lanes, the first live one of some options.
    #[inline(always)]
    fn take_first(&mut self, mut lanes: Lanes<S>, options: &[Quad]) {
        let (live, taken) = (&self.live[..], &mut self.taken[..]);
        for &option in options.as_flattened() {
            taken[option as usize] |= lanes & live[option as usize];
            lanes &= !live[option as usize];
        }
    }
}
