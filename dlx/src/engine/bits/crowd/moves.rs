//! The moves of one wave: some rounds of forced ones, and a branch in each lane that has no more.

use fearless_simd::Simd;

use super::super::lanes::{any, count, none, vectorized};
use super::super::number::one_and_two;
use super::super::tuning::MOST_ROUNDS;
use super::super::wave::with_blockers;
use super::Throng;
use super::tuning::FEW_LANES;

impl<S: Simd> Throng<S> {
    /// Covers and records the taken options and some that they force, and finds each lane's
    /// children. A lane that may have more forced moves stays active, with no child.
    /// Gives the number of rounds.
    pub(super) fn expand(&mut self) -> u64 {
        let Self { layout, frame, wave, .. } = self;
        let (simd, nodes) = (wave.simd, count(wave.active));
        (wave.solved, wave.forcing) = (none(simd), None);
        vectorized!(simd, wave.cover(layout, frame));
        if !layout.is_plain {
            vectorized!(simd, wave.record_taken(frame));
        }
        if layout.has_diagrams {
            frame.exact.sort(&wave.failures);
            return self.propagator.expand(wave, layout, frame, nodes).0;
        }
        let mut rounds = 0;
        loop {
            rounds += 1;
            vectorized!(simd, wave.find_live(layout, frame));
            let forcing = vectorized!(simd, wave.find_forced(layout, frame));
            match forcing {
                0 => {}
                _ if layout.is_plain => vectorized!(simd, wave.take_forced::<true>(layout, frame)),
                _ => vectorized!(simd, wave.force(layout, frame)),
            }
            if 100 * forcing <= self.tuning.forcing_percent * nodes || rounds == MOST_ROUNDS {
                break;
            }
        }
        if layout.is_plain {
            vectorized!(simd, wave.record_taken(frame));
        }
        let forcing = wave.forcing.take().unwrap_or(none(simd)) & wave.active;
        wave.active &= !forcing;
        if any(wave.active) {
            if frame.is_plain() {
                vectorized!(simd, self.pick_pairs());
            }
            vectorized!(simd, self.wave.branch(&self.layout, &self.frame));
        }
        self.wave.active |= forcing;
        rounds
    }

    /// Has each lane that has an item of two options pick one. The best has two *wide* options,
    /// each in at least two items of three or more: both children then rule out much. That saves
    /// a quarter of the nodes of a hard Sudoku.
    #[inline(always)]
    fn pick_pairs(&mut self) {
        let Self { layout, frame, wave, .. } = self;
        let (simd, active, live) = (wave.simd, wave.active, &wave.live[..]);
        let (long, wide) = (&mut self.long[..], &mut self.wide[..live.len()]);
        let (picked, mut paired) = (&mut wave.picked[..long.len()], none(simd));
        for (slot, options) in frame.exact.iter() {
            let [mut one, mut two, mut three] = [none(simd); 3];
            for quad in options {
                for &option in quad {
                    three |= two & live[option as usize];
                    two |= one & live[option as usize];
                    one |= live[option as usize];
                }
            }
            (long[slot], picked[slot]) = (three, two & !three);
            paired |= two & !three;
        }
        with_blockers!(layout, |blockers| for &option in &frame.options {
            let (mut one, mut two) = (none(simd), none(simd));
            for &slot in &blockers[option as usize] {
                two |= one & long[slot as usize];
                one |= long[slot as usize];
            }
            wide[option as usize] = two & live[option as usize];
        });
        // A lane branches on the last item that it picked, so each pick must beat the one before.
        let [mut fair, mut good, mut best] = [!(active & paired); 3];
        let (few, mut is_choosy) = (count(!best) / FEW_LANES, true);
        for (at, (slot, options)) in frame.exact.iter().enumerate() {
            if is_choosy && at % 16 == 0 {
                is_choosy = count(!best) > few;
            }
            let (one, two) = one_and_two(simd, if is_choosy { options } else { &[] }, wide);
            let pair = picked[slot];
            picked[slot] = pair & (!fair | (one & !good) | (two & !best));
            (fair, good, best) = (fair | pair, good | (pair & one), best | (pair & two));
        }
        wave.forcing = Some(paired & active);
    }

    /// Has each active lane take its first child next.
    #[inline(always)]
    pub(super) fn keep_first_children(&mut self) {
        let (simd, active) = (self.wave.simd, self.wave.active);
        for (taken, firsts) in self.wave.taken.iter_mut().zip(&mut self.wave.children.firsts) {
            *taken = std::mem::replace(firsts, none(simd)) & active;
        }
    }
}
