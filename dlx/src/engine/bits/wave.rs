//! A wave: up to 512 nodes, on which each step of Algorithm X is one pass over the matrix.

use fearless_simd::Simd;

use super::children::{Children, Waiting};
use super::counters::spare;
use super::frame::Frame;
use super::lanes::{Lanes, Sets, any, count, first, insert, none};
use super::layout::{Counter, Layout, START};
use super::number::{Number, one_and_two};

/// Calls a pass with the options' blockers, as arrays if they are of one length.
macro_rules! with_blockers {
    ($layout:expr, |$blockers:ident| $pass:expr) => {
        with_blockers!($layout, $blockers, $pass, 2 3 4 5 6)
    };
    ($layout:expr, $blockers:ident, $pass:expr, $($width:literal)*) => {
        match $layout.width {
            $(Some($width) => {
                let $blockers = $layout.blockers.values().as_chunks::<$width>().0;
                $pass
            })*
            _ => {
                let $blockers = &$layout.blockers;
                $pass
            }
        }
    };
}
pub(super) use with_blockers;

pub(super) struct Wave<S: Simd> {
    pub simd: S,
    /// The lanes whose node is neither dead nor solved.
    pub active: Lanes<S>,
    pub solved: Lanes<S>,
    /// After `find_forced`, the lanes that have an item with no option to spare.
    pub forcing: Option<Lanes<S>>,
    /// For each slot, the lanes that have it set. The worked-out slots follow.
    pub slots: Vec<Lanes<S>>,
    /// For each option, the lanes in which it is live.
    pub live: Vec<Lanes<S>>,
    /// For each option, the lanes that are about to take it.
    pub taken: Vec<Lanes<S>>,
    /// For each item's slot, the lanes that have picked the item, to force it or to branch on it.
    /// Every other slot has none.
    pub picked: Vec<Lanes<S>>,
    /// If solutions are kept, for each bit of the record, the lanes whose forced options set it.
    pub forced: Vec<Sets<S>>,
    /// For each item's slot, how often it has run out of options.
    pub failures: Vec<u32>,
    pub children: Children<S>,
}

impl<S: Simd> Wave<S> {
    pub fn new(simd: S) -> Self {
        let (slots, live, taken, picked, forced, failures) = Default::default();
        let (active, solved) = (none(simd), none(simd));
        let (forcing, children) = (None, Children::new(simd));
        Self {
            simd,
            active,
            solved,
            forcing,
            slots,
            live,
            taken,
            picked,
            forced,
            failures,
            children,
        }
    }

    pub fn fit(&mut self, layout: &Layout, keeps: bool) {
        self.forced.clear();
        self.forced.resize(if keeps { layout.record.words() } else { 0 }, [none(self.simd); 64]);
        let (slots, options) = (64 * layout.words, layout.choices.len());
        self.slots.resize(2 * slots, none(self.simd));
        self.picked.clear();
        self.picked.resize(2 * slots, none(self.simd));
        self.live.resize(options, none(self.simd));
        self.taken.clear();
        self.taken.resize(options, none(self.simd));
    }

    /// Has each lane take its node's option, and covers the items of that.
    #[inline(always)]
    pub fn take(&mut self, nodes: &[Waiting], layout: &Layout, frame: &Frame) {
        (self.active, self.solved) = (first(self.simd, nodes.len()), none(self.simd));
        self.forcing = None;
        if !layout.option_rows.is_empty() {
            self.count_marked(layout, frame);
            return self.settle_colours(layout);
        }
        if layout.is_plain {
            let slots = self.slots.as_mut_slice();
            for (lane, node) in nodes.iter().enumerate().filter(|it| it.1.option() != START) {
                for slot in layout.slots_of(node.option()) {
                    insert(&mut slots[slot], lane);
                }
            }
            return self.settle_colours(layout);
        }
        let taken = self.taken.as_mut_slice();
        for &option in &frame.options {
            taken[option as usize] = none(self.simd);
        }
        for (lane, node) in nodes.iter().enumerate() {
            insert(&mut taken[node.option() as usize], lane);
        }
        self.cover(layout, frame);
    }

    /// Covers the items of the taken options. A lane whose options clash is dead.
    #[inline(always)]
    pub fn cover(&mut self, layout: &Layout, frame: &Frame) {
        let (simd, taken) = (self.simd, self.taken.as_slice());
        let (slots, mut dead) = (self.slots.as_mut_slice(), none(simd));
        for columns in [&frame.exact, &frame.optional, &frame.loose] {
            for (slot, options) in columns.iter() {
                let (one, two) = one_and_two(simd, options, taken);
                slots[slot] |= one;
                dead |= two;
            }
        }
        for (slot, options) in frame.colours.iter() {
            slots[slot] |= one_and_two(simd, options, taken).0;
        }
        self.active &= !dead;
        self.count_taken(layout, frame);
        self.settle_colours(layout);
    }

    /// Lets each colour that an item has block its other colours.
    #[inline(always)]
    pub fn settle_colours(&mut self, layout: &Layout) {
        let (slots, blocking) = self.slots.split_at_mut(64 * layout.words);
        let (simd, mut dead) = (self.simd, none(self.simd));
        for palette in &layout.palettes {
            let (colours, blocking) =
                (&slots[palette.slots.clone()], &mut blocking[palette.slots.clone()]);
            let mut used = none(simd);
            for &colour in colours {
                dead |= used & colour;
                used |= colour;
            }
            for (blocking, &colour) in blocking.iter_mut().zip(colours) {
                *blocking = used & !colour;
            }
            if palette.has_plain {
                blocking[0] = used;
            }
        }
        self.active &= !dead;
    }

    /// Works out which options are live.
    #[inline(always)]
    pub fn find_live(&mut self, layout: &Layout, frame: &Frame) {
        let (slots, live, inactive) = (&self.slots[..], &mut self.live[..], !self.active);
        with_blockers!(layout, |blockers| for &option in &frame.options {
            live[option as usize] = !union(inactive, &blockers[option as usize], slots);
        })
    }

    /// Retires the dead and the solved lanes, and picks every item with no option to spare.
    /// Gives the number of lanes that have such an item.
    #[inline(always)]
    pub fn find_forced(&mut self, layout: &Layout, frame: &Frame) -> usize {
        let (simd, slots, live) = (self.simd, &self.slots[..], &self.live[..]);
        let failures = &mut self.failures[..];
        let (slots, picked) = (&slots[..failures.len()], &mut self.picked[..failures.len()]);
        let (mut active, mut unsolved, mut forced) = (self.active, none(simd), none(simd));
        for (slot, options) in frame.exact.iter() {
            let open = active & !slots[slot];
            let (one, two) = one_and_two(simd, options, live);
            let failed = open & !one;
            blame(&mut failures[slot], failed);
            picked[slot] = one & !two;
            active &= !failed;
            unsolved |= one;
            forced |= one & !two;
        }
        for (slot, options) in frame.counted.iter() {
            let Counter { need, digits, .. } = layout.counters[slot];
            picked[slot] = none(simd);
            if need > 0 {
                let (open, spare, failed) =
                    spare(simd, need, &slots[slot..slot + digits], options, live);
                picked[slot] = open & spare.is_below(Number::splat(simd, 1));
                active &= !failed;
                forced |= picked[slot];
            }
        }
        for (_, twins) in frame.loose.iter() {
            unsolved |= live[twins[0][0] as usize];
        }
        self.active = active & unsolved;
        self.solved |= active & !unsolved;
        self.forcing = Some(self.active & forced);
        count(self.active & forced)
    }

    /// Whether no covered item has a live option, and the solved lanes have covered every item.
    pub fn is_sound(&self, frame: &Frame) -> bool {
        frame.exact.iter().all(|(slot, options)| {
            let (covered, live) = (self.slots[slot], one_and_two(self.simd, options, &self.live).0);
            !any((covered & live) | (self.solved & !covered))
        })
    }
}

/// Some lanes, and those of the `sets` of some slots.
#[inline(always)]
pub(super) fn union<S: Simd>(mut lanes: Lanes<S>, slots: &[u32], sets: &[Lanes<S>]) -> Lanes<S> {
    for &slot in slots {
        lanes |= sets[slot as usize];
    }
    lanes
}

/// Counts the lanes in which an item failed. Every eighth lane is sample enough.
#[inline(always)]
pub(super) fn blame<S: Simd>(failures: &mut u32, failed: Lanes<S>) {
    *failures = failures.saturating_add(failed[0].count_ones());
}
