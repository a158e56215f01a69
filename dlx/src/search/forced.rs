//! The options that are in every solution, and those in none.
//!
//! Each option is asked about: is there a solution with it, and one without? Every solution that
//! turns up answers that for many others. A crowd takes the easy questions together, and an oracle the
//! rest in turn. Meanwhile a plain listing goes on, which answers for all if the solutions are few.

use std::ops::ControlFlow;

use super::oracle::{Answer, Oracle};
use super::{End, Search};
use crate::Stopped;
use crate::engine::crowd::tuning::{TUNING, Tuning};
use crate::engine::learn::Learn;
use crate::engine::{Job, SLICE, Walk};
use crate::strategy::Goal;

/// The work of the questions for each unit of the listing.
const PRIORITY: u64 = 2;

/// The questions that a crowd gets at once. Their solutions answer many of those that would follow.
const AT_ONCE: usize = 128;
/// A question that needs more nodes than this there is better left to learning.
const MOST_NODES: u64 = 256;

/// What all the solutions of a problem have in common. Options are in order of position.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Forced<O = usize> {
    /// The options that are in every solution.
    pub always: Vec<O>,
    /// The options that are in none.
    pub never: Vec<O>,
}

/// The solutions that have been seen, and the listing that adds to them.
struct Seen {
    solutions: u64,
    /// For each option, how many of them have it.
    times: Vec<u64>,
    listing: Search,
    /// The work of the questions that the listing has yet to match.
    owed: i64,
}

impl Seen {
    fn add(&mut self, solution: &[usize]) {
        self.solutions += 1;
        solution.iter().for_each(|&option| self.times[option] += 1);
    }

    /// Whether none of them is with the option, or else whether none is without it.
    fn lacks(&self, option: usize, is_with: bool) -> bool {
        self.times[option] == if is_with { 0 } else { self.solutions }
    }

    fn lacking(&self, is_with: bool) -> Vec<usize> {
        (0..self.times.len()).filter(|&option| self.lacks(option, is_with)).collect()
    }

    /// Whether the listing has yet to end or be stopped.
    fn is_open(&mut self) -> bool {
        self.listing.tally.goes_on(&self.listing.settings.stop)
    }

    /// A guess at the share of the listing that is still to come.
    fn share_unlisted(&self) -> f64 {
        1.0 - self.listing.race.share_done()
    }

    /// Lists for a slice, and returns the work done.
    fn list(&mut self) -> u64 {
        let mut add = |solution: &[usize]| {
            self.solutions += 1;
            solution.iter().for_each(|&option| self.times[option] += 1);
            ControlFlow::Continue(())
        };
        self.listing.step(u64::MAX, &mut Some(&mut add));
        self.listing.slice.work
    }

    /// Gives the listing its share of so much work on the questions. Tells whether it goes on.
    fn keep_up(&mut self, work: u64) -> bool {
        self.owed += work as i64;
        while self.owed > 0 && self.is_open() {
            self.owed -= (PRIORITY * self.list().max(1)) as i64;
        }
        self.listing.tally.end.is_none()
    }
}

impl Search {
    /// The options that are in every solution and those in none, or `None` if there is no solution.
    /// It seldom needs to visit many solutions. The limit and the threads do not apply.
    ///
    /// ```
    /// let named = dlx::format::read("a b c\na\nb\nc\nb c\na b c\n")?;
    /// let forced = dlx::Search::new(named.problem()).without([4]).forced()?.unwrap();
    /// assert_eq!((forced.always, forced.never), (vec![0], vec![4]));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn forced(&self) -> Result<Option<Forced>, Stopped> {
        let times = vec![0; self.problem().option_count()];
        let mut seen = Seen { solutions: 0, times, listing: self.clone(), owed: 0 };
        seen.listing.begin(Goal::List, None);
        let mut work = 0;
        while seen.is_open() && (seen.solutions == 0 || work < SLICE) {
            work += seen.list();
        }
        if seen.is_open() {
            let refuted = self.ask_together(&mut seen)?;
            self.ask_of_each(&mut seen, refuted)?;
        }
        if seen.listing.tally.end == Some(End::Stopped) {
            return Err(Stopped);
        }
        let forced = Forced { always: seen.lacking(false), never: seen.lacking(true) };
        Ok((seen.solutions > 0).then_some(forced))
    }

    /// Asks a crowd for solutions with the options that are lacking, some at a time, for as long
    /// as it settles most and outpaces the listing. Gives the options that it shows to be in none.
    fn ask_together(&self, seen: &mut Seen) -> Result<Vec<usize>, Stopped> {
        let (mut search, mut refuted, mut left) = (self.clone(), Vec::new(), seen.lacking(true));
        let tuning = Tuning { most_nodes: MOST_NODES, ..TUNING };
        while !left.is_empty() {
            let (were_left, was_unlisted) = (left.len() as f64, seen.share_unlisted());
            let asked = left.split_off(left.len().saturating_sub(AT_ONCE));
            let job = |&option: &usize| Job { chosen: vec![option], ..Job::default() };
            let jobs = Vec::from_iter(asked.iter().map(job));
            let findings = search.ask_crowd(&jobs, 1, true, tuning, |work| seen.keep_up(work))?;
            let settled = findings.iter().flatten().count();
            for (&option, finding) in asked.iter().zip(findings) {
                match finding.map(|finding| finding.solution) {
                    Some(Some(solution)) => seen.add(&solution),
                    Some(None) => refuted.push(option),
                    None => {}
                }
            }
            left.retain(|&option| seen.lacks(option, true));
            let is_behind = left.len() as f64 * was_unlisted > were_left * seen.share_unlisted();
            if 2 * settled <= asked.len() || is_behind {
                break;
            }
        }
        Ok(refuted)
    }

    /// For each option, whether it needs no question: it is chosen or barred in the job, or an item
    /// cannot spare it.
    fn settled(&self, job: &Job) -> Vec<bool> {
        let problem = self.problem();
        let (mut is_settled, mut needed) =
            (vec![false; problem.option_count()], job.chosen.clone());
        job.barred.iter().for_each(|&option| is_settled[option] = true);
        for item in problem.items() {
            let need = problem.bounds(item).map_or(0, |bounds| *bounds.start() as usize);
            let left = problem.options_with(item).filter(|&option| !is_settled[option]);
            if left.clone().nth(need).is_none() {
                needed.extend(left);
            }
        }
        needed.into_iter().for_each(|option| is_settled[option] = true);
        is_settled
    }

    /// Goes on until every solution that is still lacking does not exist, or the listing ends.
    fn ask_of_each(&self, seen: &mut Seen, refuted: Vec<usize>) -> Result<(), Stopped> {
        let (options, mut whole) = (seen.times.len(), self.settings.job());
        whole.barred.extend(refuted);
        let is_settled = self.settled(&whole);
        let open = (0..options).filter(|&option| !is_settled[option]);
        let questions =
            [true, false].into_iter().flat_map(|it| open.clone().map(move |at| (at, it)));
        if !seen.is_open() || !questions.clone().any(|(at, is_with)| seen.lacks(at, is_with)) {
            return Ok(());
        }
        let mut oracle = Oracle::new(self, |lowered| {
            let mut learn = Learn::new(lowered);
            learn.start(&whole);
            learn.wish(&seen.lacking(true), &seen.lacking(false));
            learn
        });
        for (option, is_with) in questions {
            if !seen.lacks(option, is_with) {
                continue;
            }
            let mut part = Job::default();
            if is_with { &mut part.chosen } else { &mut part.barred }.push(option);
            oracle.learn.iter_mut().for_each(|learn| learn.assume(&part, |_| true));
            let race = || {
                let mut race = self.clone();
                race.given([&whole.chosen[..], &part.chosen].concat());
                race.without([&whole.barred[..], &part.barred].concat());
                race
            };
            let answer =
                oracle.ask(race, |work| seen.keep_up(work) && seen.lacks(option, is_with))?;
            match answer {
                _ if seen.listing.tally.end.is_some() => break,
                Answer::Solution(solution) => {
                    seen.add(&solution);
                    if let Some(learn) = &mut oracle.learn {
                        learn.wish(&seen.lacking(true), &seen.lacking(false));
                    }
                }
                Answer::Blamed(_) | Answer::Refuted(_) if is_with => {
                    oracle.learn.iter_mut().for_each(|learn| learn.rule_out([option]));
                    whole.barred.push(option);
                }
                Answer::Blamed(_) | Answer::Refuted(_) => whole.chosen.push(option),
                Answer::Unknown => {}
            }
            let share = (option + if is_with { 0 } else { options }) as f64 / (2 * options) as f64;
            self.progress.set(share, seen.solutions, 0, "learn");
        }
        Ok(())
    }
}
