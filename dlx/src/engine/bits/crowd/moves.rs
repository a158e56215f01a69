//! The moves of one wave: some rounds of forced ones, and a branch in each lane that has no more.

use std::mem::swap;
use std::ops::Index;

use fearless_simd::Simd;

use super::super::lanes::{Lanes, any, count, none, vectorized};
use super::super::layout::START;
use super::super::number::one_and_two;
use super::super::tuning::MOST_ROUNDS;
use super::Throng;

impl<S: Simd> Throng<S> {
    /// Takes the `moves` and some that they force, and leaves each lane's children in the
    /// wave. A lane that may have more forced moves stays active, with no child.
    /// Gives the number of rounds.
    pub(super) fn expand(&mut self) -> u64 {
        let Self { layout, frame, wave, moves, .. } = self;
        let (simd, nodes) = (wave.simd, count(wave.active));
        (wave.solved, wave.forcing) = (none(simd), None);
        swap(&mut wave.taken, moves);
        vectorized!(simd, wave.cover(layout, frame));
        if layout.has_diagrams {
            frame.exact.sort(&wave.failures);
            moves.copy_from_slice(&wave.taken);
            return self.propagator.expand(wave, layout, frame, nodes).0;
        }
        swap(&mut wave.taken, moves);
        let mut rounds = 0;
        loop {
            rounds += 1;
            vectorized!(simd, self.wave.find_live(&self.layout, &self.frame));
            let forcing = vectorized!(simd, self.wave.find_forced(&self.layout, &self.frame));
            if forcing > 0 {
                self.force();
            }
            if 100 * forcing <= self.tuning.forcing_percent * nodes || rounds == MOST_ROUNDS {
                break;
            }
        }
        let forcing = self.wave.forcing.unwrap_or(none(simd)) & self.wave.active;
        self.wave.active &= !forcing;
        if any(self.wave.active) {
            self.wave.forcing = None;
            if self.frame.is_plain() {
                vectorized!(simd, self.pick_pairs());
            }
            vectorized!(simd, self.wave.branch(&self.layout, &self.frame));
        }
        self.wave.active |= forcing;
        rounds
    }

    fn force(&mut self) {
        let Self { layout, frame, wave, moves, .. } = self;
        let simd = wave.simd;
        if !frame.is_plain() || !layout.palettes.is_empty() {
            return vectorized!(simd, wave.force(layout, frame));
        }
        let (slots, picked, all) =
            (&mut wave.slots[..], &wave.picked[..], layout.blockers.values());
        match layout.width {
            Some(4) => {
                vectorized!(simd, force_plainly(all.as_chunks::<4>().0, picked, slots, moves))
            }
            Some(5) => {
                vectorized!(simd, force_plainly(all.as_chunks::<5>().0, picked, slots, moves))
            }
            _ => vectorized!(simd, force_plainly(&layout.blockers, picked, slots, moves)),
        }
    }

    /// Has each lane that has an item of two options pick one. The best has two *wide* options,
    /// each in at least two items of three or more: both children then rule out much.
    #[inline(always)]
    fn pick_pairs(&mut self) {
        let Self { layout, frame, wave, .. } = self;
        let (simd, live, picked) = (wave.simd, &wave.live[..], &mut wave.picked[..]);
        let (long, wide) = (&mut self.long[..], &mut self.wide[..]);
        let mut paired = none(simd);
        for (slot, options) in frame.exact.iter() {
            let [mut one, mut two, mut three] = [none(simd); 3];
            for &option in options.as_flattened() {
                three |= two & live[option as usize];
                two |= one & live[option as usize];
                one |= live[option as usize];
            }
            (long[slot], picked[slot]) = (three, two & !three);
            paired |= two & !three;
        }
        for &option in &frame.options {
            let (mut one, mut two) = (none(simd), none(simd));
            for &slot in &layout.blockers[option as usize] {
                two |= one & long[slot as usize];
                one |= long[slot as usize];
            }
            wide[option as usize] = two & live[option as usize];
        }
        // A lane branches on the last item that it picked, so each pick must beat the one before.
        let [mut fair, mut good, mut best] = [none(simd); 3];
        for (slot, options) in frame.exact.iter() {
            let ((one, two), pair) = (one_and_two(simd, options, wide), picked[slot]);
            picked[slot] = pair & (!fair | (one & !good) | (two & !best));
            (fair, good, best) = (fair | pair, good | (pair & one), best | (pair & two));
        }
        wave.forcing = Some(paired & wave.active);
    }

    /// Adds the wave's `moves` to what its rows will record.
    #[inline(always)]
    pub(super) fn record_moves(&mut self) {
        let forced = self.wave.forced.as_flattened_mut();
        for (bit, options) in self.frame.record.iter() {
            forced[bit] |= one_and_two(self.wave.simd, options, &self.moves).0;
        }
    }

    /// Makes each active lane's first child its next move.
    #[inline(always)]
    pub(super) fn keep_first_children(&mut self) {
        for (moves, firsts) in self.moves.iter_mut().zip(&mut self.wave.children.firsts) {
            *moves = std::mem::replace(firsts, none(self.wave.simd)) & self.wave.active;
        }
    }
}

/// Takes the option of each picked item and covers its items, in one pass, where only covered items
/// block. An option that clashes with an earlier one is left out, so its item fails in the next round.
#[inline(always)]
fn force_plainly<S: Simd>(
    blockers: &(impl Index<usize, Output: AsRef<[u32]>> + ?Sized),
    picked: &[Lanes<S>],
    slots: &mut [Lanes<S>],
    moves: &mut [Lanes<S>],
) {
    let slots = &mut slots[..picked.len()];
    for (option, lanes) in moves.iter_mut().enumerate().skip(START as usize + 1) {
        let own = blockers[option].as_ref();
        let (mut forced, mut blocked) = (none(lanes.simd), none(lanes.simd));
        for &slot in own {
            forced |= picked[slot as usize];
            blocked |= slots[slot as usize];
        }
        let taken = forced & !blocked;
        for &slot in own {
            slots[slot as usize] |= taken;
        }
        *lanes |= taken;
    }
}
