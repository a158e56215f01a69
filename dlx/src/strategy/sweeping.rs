//! The sweep in the race, and whether it is promising, by what a search would cost instead.
//!
//! A sweep may take a share of the search's predicted work. Merging sets in only after the first
//! few steps, so every sweep gets a small share on trust, and earns the rest as its states merge.
//! Predictions can be far too low, so a sweep that merges well yields only to a finished search.

use num_bigint::BigUint;
use rand::{Rng, SeedableRng};
use rand_pcg::Pcg32;

use super::facts::Facts;
use super::runner::Verdict;
use super::tuning::set_up;
use super::tuning::sweep::*;
use super::{Engine, Goal};
use crate::Cursor;
use crate::engine::{Slice, Sweep, TooWide};

#[derive(Clone, Copy, Default, PartialEq)]
pub(super) enum Promise {
    /// It has not been tried.
    #[default]
    Unknown,
    /// It is within its share of the search's predicted work.
    High,
    /// It is past that, but merges well.
    Fair,
    Low,
}

#[derive(Default)]
pub(super) struct Sweeping {
    pub sweep: Option<Sweep>,
    pub promise: Promise,
    /// Whether its tables looked like fitting in memory, and its work when that was last asked.
    pub may_fit: bool,
    sized_at: u64,
    forecast: Forecast,
    /// In a listing, the solutions that it has given.
    listed: u64,
}

impl Sweeping {
    pub fn advance(&mut self, facts: &Facts, slice: &mut Slice) -> Result<Verdict, TooWide> {
        let Facts { strategy, question, .. } = facts;
        let sweep = match &mut self.sweep {
            Some(sweep) => sweep,
            none => {
                slice.work += (set_up::SWEEP * strategy.lowered().entry_count() as f64) as u64;
                let ranks = question.goal == Goal::Rank;
                let sweep = Sweep::new(strategy.lowered(), &facts.job(), ranks, &question.stop)?;
                slice.work += sweep.ordering_work();
                none.insert(sweep)
            }
        };
        if !sweep.advance(slice, &question.stop)? {
            if sweep.work() >= 2 * self.sized_at {
                (self.may_fit, self.sized_at) = (sweep.may_fit(), sweep.work());
            }
            let before = self.forecast.work;
            let is_asked_for = strategy.engine == Engine::Sweep;
            self.promise = if is_asked_for { Promise::High } else { self.forecast.judge(sweep) };
            slice.work += self.forecast.work - before;
            let needs_total = question.goal != Goal::List && !question.has_limit && facts.found > 0;
            let is_doubtful = !(self.may_fit || needs_total || is_asked_for);
            let is_a_burden =
                (self.promise == Promise::Low || is_doubtful) && sweep.bytes() > UNPROMISING_BYTES;
            return Ok(if is_a_burden { Verdict::GaveUp } else { Verdict::Going });
        }
        let total = sweep.total();
        if question.goal != Goal::List || total == BigUint::from(facts.found) {
            return Ok(Verdict::Total(total));
        }
        // Ranking takes far more memory, so it waits until a solution is known to be missing.
        if !sweep.ranks() {
            sweep.start_ranking()?;
            return Ok(Verdict::Going);
        }
        while !slice.is_full() {
            if total == BigUint::from(self.listed) {
                return Ok(Verdict::Finished);
            }
            let solution = sweep.solution(self.listed.into());
            slice.add(&solution);
            slice.work += UNRANKING_AN_OPTION * solution.len() as u64;
            self.listed += 1;
        }
        Ok(Verdict::Going)
    }
}

/// An estimate of the search's work, refined only while it speaks against the sweep.
#[derive(Default)]
struct Forecast {
    cursor: Option<Cursor>,
    probes: u32,
    /// The sum of the probes' estimates of the number of nodes.
    nodes: f64,
    work: u64,
}

impl Forecast {
    fn judge(&mut self, sweep: &Sweep) -> Promise {
        let (work, merging) = (sweep.work() as f64, sweep.merging().min(GOOD_MERGING));
        while work > (FREE_WORK * merging * merging * merging).max(self.allowance(sweep)) {
            if self.probes >= FEWEST_PROBES && self.work as f64 > work.min(MOST_TRUSTED_WORK) / 4.0
            {
                return if merging < GOOD_MERGING { Promise::Low } else { Promise::Fair };
            }
            self.probe(sweep);
        }
        Promise::High
    }

    fn allowance(&self, sweep: &Sweep) -> f64 {
        // Nodes cost more in a larger matrix.
        let node = (4 + sweep.problem().option_count() / 48).min(120) as f64;
        let search = node * self.nodes / f64::from(self.probes.max(1));
        if MOVE * sweep.most_moves() < search {
            // The sweep is quicker even if it needs every state that it could.
            return search;
        }
        let earned = ((sweep.merging() - LEAST_MERGING) / FULL_MERGING).clamp(0.0, 1.0);
        (TRUSTED_SHARE * search).min(MOST_TRUSTED_WORK) + earned * search
    }

    fn probe(&mut self, sweep: &Sweep) {
        let cursor = self.cursor.get_or_insert_with(|| Cursor::new(sweep.problem()));
        let mut random = Pcg32::seed_from_u64(self.probes.into());
        self.probes += 1;
        self.work += PROBE_STEP + PROBE_ENTRY * sweep.problem().entry_count() as u64;
        let probe = cursor.probe(|cursor, depth| {
            self.work += PROBE_STEP;
            (depth < PROBE_DEPTH).then(|| random.random_range(0..cursor.children() as u32) as usize)
        });
        self.nodes += probe.nodes().min(1e18);
    }
}
