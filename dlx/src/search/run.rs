//! One run of a search, slice by slice.

use num_bigint::BigUint;

use super::tally::{Tally, Visitor};
use super::{Count, End, Search, Settings};
use crate::engine::{Job, Walk};
use crate::strategy::{Goal, Question, Race};

/// Asked between slices whether the run goes on.
pub(super) type Watch<'a, 'b> = &'a mut (dyn FnMut(&Race) -> bool + 'b);

impl Settings {
    /// The part of the problem that is searched.
    pub(super) fn job(&self) -> Job {
        let Self { given, without, part, .. } = self;
        let (chosen, barred) = ([&given[..], &part.chosen], [&without[..], &part.barred]);
        Job { chosen: chosen.concat(), barred: barred.concat(), share: 1.0, ..Job::default() }
    }
}

impl Search {
    pub(super) fn run(&mut self, goal: Goal, mut visitor: Option<Visitor>, watch: Watch) -> Count {
        self.begin(goal, self.settings.limit);
        while self.goes_on(watch) {
            if self.settings.threads > 1 && self.race.wants_threads() {
                self.run_in_parallel(&mut visitor, watch);
            } else {
                self.step(self.tally.wanted(), &mut visitor);
            }
        }
        self.tally.count()
    }

    pub(super) fn begin(&mut self, goal: Goal, limit: Option<u64>) {
        let (job, stop) = (self.settings.job(), self.settings.stop.clone());
        self.tally = Tally { limit, ..Tally::default() };
        self.slice.begin(0, false);
        if self.has_impossible_choice() {
            self.tally.finish(None);
        } else {
            self.main().start(&job);
        }
        self.race.start(Question { job, goal, has_limit: limit.is_some(), stop });
        self.publish();
    }

    pub(super) fn main(&mut self) -> &mut dyn Walk {
        self.walk.get_or_insert_with(|| self.race.strategy().main_search()).as_mut()
    }

    pub(super) fn goes_on(&mut self, watch: Watch) -> bool {
        if self.tally.goes_on(&self.settings.stop) && !watch(&self.race) {
            self.tally.end = Some(End::Stopped);
        }
        self.tally.end.is_none()
    }

    /// Runs one slice on the calling thread, of whichever method's turn it is.
    pub(super) fn step(&mut self, wanted: u64, visitor: &mut Option<Visitor>) {
        let Self { race, slice, tally, .. } = self;
        if race.is_due() {
            let total = race.advance(slice, wanted);
            tally.add(slice, visitor);
            if total.is_some() {
                tally.finish(total);
            }
        } else {
            let walk = self.walk.as_mut().expect("a run has begun");
            race.take_narrowed_job().inspect(|job| walk.start(job));
            slice.begin(wanted, race.lists());
            if !walk.get_ready(slice) {
                return;
            }
            // Were that work counted, earlier runs would shift the turns, and so which method wins.
            slice.work = 0;
            let is_finished = walk.advance(slice);
            race.follow(slice, 1.0 - walk.share_left(), 1);
            tally.add(slice, visitor);
            if is_finished {
                return self.finish_main();
            }
        }
        self.publish();
    }

    pub(super) fn finish_main(&mut self) {
        self.race.finish_main();
        self.tally.finish(None);
        self.publish();
    }

    pub(super) fn publish(&self) {
        let Tally { solutions, nodes, total, end, .. } = &self.tally;
        let share = if *end == Some(End::Complete) { 1.0 } else { self.race.share_done() };
        let saturated = |total: &BigUint| total.try_into().unwrap_or(u128::MAX);
        let solutions = total.as_ref().map_or(*solutions, saturated).try_into().unwrap_or(u64::MAX);
        self.progress.set(share, solutions, *nodes, self.race.leader());
    }
}
