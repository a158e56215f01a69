//! A run of attempts: sharing them among threads, passing over repeats, and giving up.

use std::collections::VecDeque;
use std::ops::ControlFlow;

use dlx::Stopped;
use foldhash::HashSet;

use super::maker::{Attempt, Maker};
use super::{Error, Generated};
use crate::batch;

/// The work that may go on misses in a row: that of 50,000 rated classic puzzles.
const PATIENCE: u64 = 250_000;
/// The misses in a row that are borne however much they cost.
const FEWEST_MISSES: usize = 8;
/// The repeats in a row that end a run. The last new puzzles are ever rarer.
const MOST_REPEATS: usize = 200;
/// The most classic puzzles that a thread digs side by side: enough to keep the solver's lanes full.
const BATCH: usize = 512;
/// The same for other rules. So many can take a minute, and a stop loses them all, so a run starts
/// with one and doubles.
const VARIANT_BATCH: usize = 128;
/// The most other attempts that a thread takes at a time on a board of up to 6x6.
const SMALL_BATCH: usize = 32;
/// The other attempts that a thread gets on average in one round. Their times vary widely, so with
/// fewer, threads would wait for each other.
const LARGE_RUN: usize = 4;

/// The puzzles of a [`Request`](super::Request).
#[derive(Debug)]
pub struct Puzzles {
    maker: Maker,
    left: usize,
    attempts: usize,
    /// Whether any attempt has come to nothing.
    has_missed: bool,
    /// The attempts that have not been looked at, in order.
    ready: VecDeque<Attempt>,
    classes: HashSet<u64>,
}

impl Puzzles {
    pub(super) fn new(maker: Maker) -> Self {
        let (left, (ready, classes)) = (maker.request.count, Default::default());
        Self { maker, left, attempts: 0, has_missed: false, ready, classes }
    }

    fn find(&mut self) -> Result<Generated, Error> {
        let (mut misses, mut repeats, mut spent) = (0, 0, 0);
        while repeats < MOST_REPEATS && (spent < PATIENCE || misses < FEWEST_MISSES) {
            if self.ready.is_empty() {
                self.refill();
            }
            let Attempt { made, class, work } = self.ready.pop_front().ok_or(Stopped)?;
            match made {
                Some(made) if class.is_none_or(|it| self.classes.insert(it)) => return Ok(made),
                Some(_) => repeats += 1,
                None => {}
            }
            (misses, spent, self.has_missed) = (misses + 1, spent + work, true);
        }
        Err(if repeats > 0 { Error::Repeats } else { Error::Exhausted })
    }

    /// Makes the next round of attempts, in parts that the threads share. After a stop, it keeps
    /// those that came before the first unfinished one.
    fn refill(&mut self) {
        let maker = &self.maker;
        // When attempts miss, their number doubles from round to round.
        let wanted = if self.has_missed { self.left.max(self.attempts) } else { self.left };
        let threads = maker.request.threads.clamp(1, wanted);
        let share = wanted.div_ceil(threads);
        let so_far = self.attempts / threads;
        let (parts, each) = match maker.blueprint.rules.cells() {
            _ if maker.uses_lanes() && maker.is_classic() => (threads, share.min(BATCH)),
            _ if maker.uses_lanes() => (threads, share.min(so_far.clamp(1, VARIANT_BATCH))),
            ..=36 => (threads, share.min(SMALL_BATCH)),
            _ if threads == 1 => (1, 1),
            _ => (wanted.min(threads.saturating_mul(LARGE_RUN)), 1),
        };
        let firsts = (self.attempts..).step_by(each).take(parts);
        self.attempts += parts * each;
        let attempt = |(): &mut (), first, _: &batch::Turn<_>| maker.attempt(first..first + each);
        batch::map(
            threads,
            firsts,
            || (),
            attempt,
            |part| {
                let Ok(part) = part else { return ControlFlow::Break(()) };
                self.ready.extend(part);
                ControlFlow::Continue(())
            },
        );
    }
}

impl Iterator for Puzzles {
    type Item = Result<Generated, Error>;

    fn next(&mut self) -> Option<Self::Item> {
        let found = (self.left > 0).then(|| self.find())?;
        self.left = if found.is_ok() { self.left - 1 } else { 0 };
        Some(found)
    }
}
