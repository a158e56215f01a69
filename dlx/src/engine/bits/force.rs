//! Forced moves: each lane takes the options of all its items that have none to spare, at once.

use std::ops::Index;

use fearless_simd::Simd;

use super::frame::Frame;
use super::lanes::{Lanes, any, none};
use super::layout::{Layout, own_slot};
use super::number::one_and_two;
use super::wave::{Wave, union, with_blockers};

impl<S: Simd> Wave<S> {
    /// Takes every live option of the picked items, covers their items, and records them.
    #[inline(always)]
    pub fn force(&mut self, layout: &Layout, frame: &Frame) {
        self.take_forced::<false>(layout, frame);
        self.record_taken(frame);
    }

    /// The first part of `force`. In a plain layout, if it `ADDS`, the options that were taken
    /// before stay so, and several rounds can be recorded at once.
    #[inline(always)]
    pub fn take_forced<const ADDS: bool>(&mut self, layout: &Layout, frame: &Frame) {
        let (simd, active, keeps) = (self.simd, self.active, !self.forced.is_empty());
        let (slots, taken) = (&mut self.slots[..], &mut self.taken[..]);
        let (live, picked) = (&self.live[..], &self.picked[..slots.len()]);
        if layout.is_plain {
            let taken = if keeps { taken } else { &mut [] };
            let further = (!layout.palettes.is_empty()).then_some(64 * layout.words);
            with_blockers!(layout, |all| {
                cover_picked::<S, ADDS>(&frame.options, all, further, active, picked, slots, taken);
            });
            self.settle_colours(layout);
        } else {
            with_blockers!(layout, |blockers| for &option in &frame.options {
                let lanes = union(none(simd), &blockers[option as usize], picked) & active;
                taken[option as usize] = live[option as usize] & lanes;
            });
            for (slot, options) in frame.counted.iter() {
                if any(picked[slot] & active) {
                    for &option in options.as_flattened() {
                        taken[option as usize] |= live[option as usize] & picked[slot] & active;
                    }
                }
            }
            self.cover(layout, frame);
        }
    }

    /// Adds the taken options to what the rows will record.
    #[inline(always)]
    pub fn record_taken(&mut self, frame: &Frame) {
        let forced = self.forced.as_flattened_mut();
        for (bit, options) in frame.record.iter() {
            forced[bit] |= one_and_two(self.simd, options, &self.taken).0;
        }
    }
}

/// Takes the options of the picked items and sets their slots, in one pass. Of two options that clash
/// only the first is taken, so the item of the other fails. Colours block through slots that lie
/// `further` on than their own.
///
/// As parameters, the slices are known not to overlap, so no store makes it read a blocker again.
#[inline(always)]
fn cover_picked<S: Simd, const ADDS: bool>(
    options: &[u32],
    blockers: &(impl Index<usize, Output: AsRef<[u32]>> + ?Sized),
    further: Option<usize>,
    active: Lanes<S>,
    picked: &[Lanes<S>],
    slots: &mut [Lanes<S>],
    taken: &mut [Lanes<S>],
) {
    for &option in options {
        let own = blockers[option as usize].as_ref();
        let lanes = union(none(active.simd), own, picked) & !union(!active, own, slots);
        if let Some(further) = further {
            for &blocker in own {
                slots[own_slot(blocker, further)] |= lanes;
            }
        } else {
            for &slot in own {
                slots[slot as usize] |= lanes;
            }
        }
        if let Some(taken) = taken.get_mut(option as usize) {
            *taken = if ADDS { *taken | lanes } else { lanes };
        }
    }
}
