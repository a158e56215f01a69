//! The search in which all lanes share their nodes, so that they stay full whatever the mix.
//!
//! A round fills the free lanes, propagates, and retires the dead and the solved nodes. Only a third
//! of the nodes stall in a round, so those wait until there are enough to fill the lanes of a survey.
//! Nodes finish in an order that depends on their neighbours and on the vector width.

use dlx::Stop;
use fearless_simd::prelude::*;

use super::lanes::{Guesses, Lanes, bits};
use super::stack::Stack;
use super::tuning::GROUP;
use crate::{Outcome, View};

/// What to search, and where the findings go.
pub(super) struct Request<'a, 'p> {
    /// The nodes to start from, each with the number of its puzzle.
    pub roots: &'a mut dyn Iterator<Item = (usize, View<'p>)>,
    /// Each puzzle's solutions so far. It is dropped when they reach the limit.
    pub counts: &'a mut [u64],
    pub limit: u64,
    /// Unless it is empty, it gets each puzzle's first solution, as if that were the only one.
    pub outcomes: &'a mut [Outcome],
    pub stop: &'a Stop,
}

/// The nodes that are not in a lane.
#[derive(Default)]
pub(super) struct Waiting {
    stalled: Stack,
    /// First children go before all else, so that a puzzle which needs few solutions dives for them.
    first: Stack,
    second: Stack,
}

impl Waiting {
    fn children(&self) -> usize {
        self.first.len() + self.second.len()
    }

    /// Replaces the newest stalled nodes by their children, using `parents` as working memory.
    #[inline(always)]
    fn branch<S: Simd>(
        &mut self,
        parents: &mut Lanes<S>,
        guesses: &mut Guesses<S>,
        wanted: impl Fn(usize) -> bool,
    ) {
        let lanes = self.stalled.pop(parents, Lanes::<S>::ALL, wanted);
        guesses.choose(parents);
        let (first, second) = (self.first.push(parents, lanes), self.second.push(parents, lanes));
        for (at, lane) in bits(lanes).enumerate() {
            let (cell, digits) = guesses.get(parents, lane);
            self.first.set(first + at, cell, digits[0]);
            self.second.set(second + at, cell, digits[1]);
        }
    }
}

/// Runs a request to its end, or until it is stopped. Gives the nodes that it examined.
#[inline(always)]
pub(super) fn search<S: Simd>(simd: S, waiting: &mut Waiting, request: Request) -> u64 {
    let Request { roots, counts, limit, outcomes, stop } = request;
    let (mut lanes, all, width) = (Lanes::new(simd), Lanes::<S>::ALL, S::u16s::LEN);
    let (mut parents, mut guesses) = (Lanes::new(simd), Guesses::new(simd));
    // `entering` is how many roots may still come in ahead of the second children.
    let (mut busy, mut entering, mut nodes, mut has_roots) = (0_u64, 0, 0, true);
    [&mut waiting.stalled, &mut waiting.first, &mut waiting.second]
        .into_iter()
        .for_each(Stack::clear);
    while !stop.is_requested() {
        let (was_busy, wanted) = (busy, |puzzle: usize| counts[puzzle] < limit);
        let is_short = !has_roots && busy.count_ones() as usize + waiting.children() < width;
        if waiting.stalled.len() >= if is_short { 1 } else { width } {
            waiting.branch(&mut parents, &mut guesses, wanted);
        }
        busy |= waiting.first.pop(&mut lanes, all & !busy, wanted);
        if entering == 0 {
            busy |= waiting.second.pop(&mut lanes, all & !busy, wanted);
            entering = if has_roots && waiting.children() == 0 { GROUP } else { 0 };
        }
        for lane in bits(all & !busy).take(entering) {
            let Some((puzzle, root)) = roots.next() else {
                (entering, has_roots) = (0, false);
                break;
            };
            lanes.load(lane, puzzle, root);
            (busy, entering) = (busy | 1 << lane, entering - 1);
        }
        if busy == 0 && !has_roots && waiting.children() + waiting.stalled.len() == 0 {
            break;
        }
        nodes += u64::from((busy ^ was_busy).count_ones());

        let fates = lanes.round(busy);
        let mut any_closed = false;
        for lane in bits(fates.solved) {
            let puzzle = lanes.puzzles[lane];
            if let (0, Some(outcome)) = (counts[puzzle], outcomes.get_mut(puzzle)) {
                lanes.report(lane, outcome);
            }
            counts[puzzle] += u64::from(counts[puzzle] < limit);
            any_closed |= counts[puzzle] == limit;
        }
        // A lone tree that leaves lanes idle is better split at once than propagated to the end.
        let open = fates.moving | fates.stalled;
        let is_idle =
            counts.len() == 1 && 2 * open.count_ones() as usize + waiting.children() <= width;
        busy = if is_idle { 0 } else { fates.moving };
        waiting.stalled.push(&lanes, open & !busy);
        if any_closed {
            let is_closed = |lane: usize| counts[lanes.puzzles[lane]] == limit;
            busy &= !bits(busy).fold(0, |closed, lane| closed | u64::from(is_closed(lane)) << lane);
        }
    }
    nodes
}
