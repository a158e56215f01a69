//! Jobs on the links: starting one, and giving part of one away.

use rand::SeedableRng;
use rand_pcg::Pcg32;

use super::trace::Watcher;
use super::tuning::LEVELS_MEASURED;
use super::{Links, Phase};
use crate::engine::{Job, Slice, Walk};

/// An option that the job has chosen or barred, by its first node.
pub(super) struct Assumption {
    node: u32,
    is_taken: bool,
}

impl<W: Watcher> Links<W> {
    /// Takes one step towards the whole matrix, with nothing learned.
    pub(super) fn reset(&mut self, slice: &mut Slice) -> Phase {
        if let Some(level) = self.levels.last_mut() {
            level.untried = 0;
            self.next_branch(slice);
        } else if let Some(Assumption { node, is_taken }) = self.assumptions.pop() {
            if is_taken {
                self.arena.uncommit(self.arena.option(node), None);
            }
            self.arena.untweak(node);
        } else if !self.arena.link_next_option() {
            self.arena.headers.iter_mut().for_each(|header| header.failures = 0);
            self.arena.urgent.clear();
            self.has_failed = false;
            slice.nodes += 1;
            return Phase::Assume(0);
        }
        Phase::Reset
    }

    /// Takes the job's next chosen option or, after those, hides its next barred one.
    pub(super) fn assume(&mut self, number: usize) -> Phase {
        let Job { chosen, barred, .. } = &self.job;
        let Some(&option) = chosen.iter().chain(barred).nth(number) else { return Phase::Enter };
        let (is_chosen, mut is_taken) = (number < chosen.len(), false);
        if let Some(node) = self.arena.live_node(option) {
            self.arena.tweak(node);
            is_taken = is_chosen && self.arena.commit(option, None);
            self.assumptions.push(Assumption { node, is_taken });
        }
        if is_chosen && !is_taken { Phase::End } else { Phase::Assume(number + 1) }
    }

    fn is_searching(&self) -> bool {
        matches!(self.phase, Phase::Enter | Phase::NextBranch)
    }
}

impl<W: Watcher> Walk for Links<W> {
    fn start(&mut self, job: &Job) {
        self.job.clone_from(job);
        self.random = job.shuffle.map(Pcg32::seed_from_u64);
        self.phase = Phase::Reset;
    }

    fn get_ready(&mut self, slice: &mut Slice) -> bool {
        while self.phase == Phase::Reset && !slice.is_full() {
            self.step(slice);
        }
        self.phase != Phase::Reset
    }

    fn advance(&mut self, slice: &mut Slice) -> bool {
        while !slice.is_full() && self.step(slice) {}
        self.phase == Phase::End
    }

    /// Gives away all the untried branches of a level: the solutions with none of its tried options.
    fn donate(&mut self) -> Option<Job> {
        let levels = if self.is_searching() { &self.levels[..] } else { &[] };
        let depth = levels.iter().position(|level| level.untried > 0)?;
        let mut job =
            Job { chosen: self.chosen(depth).collect(), shuffle: None, ..self.job.clone() };
        for (at, level) in levels[..=depth].iter().enumerate() {
            let end = levels.get(at + 1).map_or(self.tried.len(), |next| next.first_tried as usize);
            let tried = self.tried[level.first_tried as usize..end].iter();
            let barred = tried.filter(|&&node| at == depth || level.taken != Some(node));
            job.barred.extend(barred.map(|&node| self.arena.option(node)));
            job.share /= f64::from(level.branches);
        }
        job.share *= f64::from(std::mem::take(&mut self.levels[depth].untried));
        Some(job)
    }

    fn share_left(&self) -> f64 {
        if !self.is_searching() {
            return if self.phase == Phase::End { 0.0 } else { self.job.share };
        }
        let current = f64::from(self.phase == Phase::Enter || self.levels.len() > LEVELS_MEASURED);
        let levels = self.levels.iter().take(LEVELS_MEASURED).rev();
        let left = levels.fold(current, |below, level| {
            (below + f64::from(level.untried)) / f64::from(level.branches)
        });
        left * self.job.share
    }
}
