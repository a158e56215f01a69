//! Items with multiplicities, which keep a binary count of their uses in each lane.

use fearless_simd::Simd;

use super::frame::{Frame, Quad};
use super::lanes::{Lanes, none};
use super::layout::{Counter, Layout};
use super::number::{DIGITS, Number};
use super::wave::Wave;

impl<S: Simd> Wave<S> {
    /// Counts the use that each node's own option has marked in its row.
    #[inline(always)]
    pub fn count_marked(&mut self, layout: &Layout, frame: &Frame) {
        for (slot, _) in frame.counted.iter() {
            let mark = slot + layout.counters[slot].digits;
            let used = std::mem::replace(&mut self.slots[mark], none(self.simd));
            let uses = read_count(self.simd, &self.slots[slot..mark]);
            self.set_count(layout, slot, uses.plus_one(used));
        }
    }

    /// Counts the uses of the taken options. A lane that has too many is dead.
    #[inline(always)]
    pub fn count_taken(&mut self, layout: &Layout, frame: &Frame) {
        for (slot, options) in frame.counted.iter() {
            let digits = &self.slots[slot..slot + layout.counters[slot].digits];
            let mut uses = read_count(self.simd, digits);
            uses.add(options, &self.taken);
            let overfull = self.set_count(layout, slot, uses);
            self.active &= !overfull;
        }
    }

    /// Sets a counter, which blocks its options once it is full. Gives the lanes where it is overfull.
    #[inline(always)]
    fn set_count(&mut self, layout: &Layout, slot: usize, uses: Number<S>) -> Lanes<S> {
        let Counter { room, digits, .. } = layout.counters[slot];
        write_count(uses, &mut self.slots[slot..slot + digits]);
        let Some(room) = room else { return none(self.simd) };
        self.slots[64 * layout.words + slot] = !uses.is_below(Number::splat(self.simd, room));
        Number::splat(self.simd, room).is_below(uses)
    }
}

/// For an item that keeps count: the lanes in which it needs more options, how many it has to
/// spare, and the lanes in which it has too few.
#[inline(always)]
pub(super) fn spare<S: Simd>(
    simd: S,
    need: u32,
    digits: &[Lanes<S>],
    options: &[Quad],
    live: &[Lanes<S>],
) -> (Lanes<S>, Number<S>, Lanes<S>) {
    let (mut uses, need) = (read_count(simd, digits), Number::splat(simd, need));
    let open = uses.is_below(need);
    uses.add(options, live);
    let (spare, failed) = uses.minus(need);
    (open, spare, failed)
}

#[inline(always)]
fn read_count<S: Simd>(simd: S, digits: &[Lanes<S>]) -> Number<S> {
    let mut count = Number::splat(simd, 0);
    for place in 0..DIGITS {
        count.0[place] = digits.get(place).copied().unwrap_or(none(simd));
    }
    count
}

#[inline(always)]
fn write_count<S: Simd>(count: Number<S>, digits: &mut [Lanes<S>]) {
    let mut overflow = none(count.0[0].simd);
    for place in (0..DIGITS).rev() {
        match digits.get_mut(place) {
            Some(digit) => *digit = count.0[place] | overflow,
            None => overflow |= count.0[place],
        }
    }
}
