//! The options that are in every solution, and those in none.
//!
//! Each option is asked about in turn: is there a solution with it, and one without? Every solution
//! that turns up answers that for many others. Meanwhile a plain listing goes on, which answers for
//! all of them if the solutions are few.

use std::ops::ControlFlow;

use super::oracle::{Answer, Oracle};
use super::{End, Search};
use crate::Stopped;
use crate::engine::learn::Learn;
use crate::engine::{Job, SLICE, Walk};
use crate::strategy::Goal;

/// The work of the questions for each unit of the listing.
const PRIORITY: u64 = 2;

/// What all the solutions of a problem have in common. Options are in order of position.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Forced<O = usize> {
    /// The options that are in every solution.
    pub always: Vec<O>,
    /// The options that are in none.
    pub never: Vec<O>,
}

/// The solutions that have been seen.
struct Seen {
    solutions: u64,
    /// For each option, how many of them have it.
    times: Vec<u64>,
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

    /// Lists for a slice, and returns the work done.
    fn list(&mut self, listing: &mut Search) -> u64 {
        let mut add = |solution: &[usize]| {
            self.add(solution);
            ControlFlow::Continue(())
        };
        listing.step(u64::MAX, &mut Some(&mut add));
        listing.slice.work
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
        let mut seen = Seen { solutions: 0, times: vec![0; self.problem().option_count()] };
        let mut listing = self.clone();
        listing.begin(Goal::List, None);
        let mut work = 0;
        while listing.tally.goes_on(&self.settings.stop) && (seen.solutions == 0 || work < SLICE) {
            work += seen.list(&mut listing);
        }
        if listing.tally.end.is_none() {
            self.ask_of_each(&mut seen, &mut listing)?;
        }
        if listing.tally.end == Some(End::Stopped) {
            return Err(Stopped);
        }
        let forced = Forced { always: seen.lacking(false), never: seen.lacking(true) };
        Ok((seen.solutions > 0).then_some(forced))
    }

    /// Goes on until every solution that is still lacking does not exist, or the listing ends.
    fn ask_of_each(&self, seen: &mut Seen, listing: &mut Search) -> Result<(), Stopped> {
        let (options, settings) = (seen.times.len(), &self.settings);
        let mut whole = Job {
            chosen: settings.given.clone(),
            barred: settings.without.clone(),
            ..Job::default()
        };
        let mut oracle = Oracle::new(self, |lowered| {
            let mut learn = Learn::new(lowered);
            learn.start(&whole);
            learn.wish(&seen.lacking(true), &seen.lacking(false));
            learn
        });
        let mut owed = 0;
        let questions =
            [true, false].into_iter().flat_map(|it| (0..options).map(move |at| (at, it)));
        for (asked, (option, is_with)) in questions.enumerate() {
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
            let answer = oracle.ask(race, |work| {
                owed += work as i64;
                while owed > 0 && listing.tally.goes_on(&settings.stop) {
                    owed -= (PRIORITY * seen.list(listing).max(1)) as i64;
                }
                listing.tally.end.is_none() && seen.lacks(option, is_with)
            })?;
            match answer {
                _ if listing.tally.end.is_some() => break,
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
            self.progress.set(asked as f64 / (2 * options) as f64, seen.solutions, 0, "learn");
        }
        Ok(())
    }
}
