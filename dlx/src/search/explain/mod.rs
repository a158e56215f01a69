//! Why there is no solution: a minimal set of requirements that cannot all be met.
//!
//! Waive some of them and search again. If there is still no solution they stay waived, and so does
//! whatever else that refutation did without. If waiving one alone gives a solution, it is needed.

mod conflict;
mod groups;
mod near_miss;
mod rotation;
#[cfg(test)]
mod tests;

use std::ops::Range;
use std::time::Duration;

pub use conflict::Conflict;
pub use groups::Requirement;

use super::Search;
use super::oracle::{Answer, Oracle};
use crate::engine::Job;
use crate::engine::learn::Core;
use crate::{Proof, Stopped};
use groups::Groups;
use near_miss::NearMiss;

/// The least work that goes into looking for a proof, once it is known that there is no solution.
const PROOF_WORK: u64 = 5_000_000;

/// The most items of a problem that is explained within a gigabyte or two.
const MOST_ITEMS: usize = 1 << 20;

/// A problem has more items than [`Search::explain`] is meant for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("a problem with more than {MOST_ITEMS} items is too large to explain")]
pub struct TooLargeToExplain;

/// Which of the caller's groups cannot all hold.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Blame {
    /// Their positions, in order. There are none if what is outside the groups has no solution.
    pub groups: Vec<usize>,
    /// Whether waiving any one of them is known to leave a solution.
    pub is_minimal: bool,
}

/// The search for a minimal set, as it stands.
struct Inquiry<'a> {
    search: &'a Search,
    groups: Groups,
    oracle: Oracle,
    /// The groups that are not waived. Once it has begun, they have no solution.
    on: Vec<bool>,
    is_needed: Vec<bool>,
    work: u64,
    most_work: u64,
}

impl Search {
    /// Checks a problem's size before [`explain`](Self::explain), which takes several hundred bytes an item.
    ///
    /// # Errors
    /// If it has more than 1,048,576 items.
    pub fn check_explainable(&self) -> Result<(), TooLargeToExplain> {
        if self.problem().item_count() <= MOST_ITEMS { Ok(()) } else { Err(TooLargeToExplain) }
    }

    /// Why there is no solution, or `None` if there is one. The limit and threads do not apply.
    ///
    /// ```
    /// let named = dlx::format::read("ada ben cy | car\nada car\nben car\ncy\n")?;
    /// let conflict = dlx::Search::new(named.problem()).explain()?.unwrap();
    /// let sentence = conflict.sentence(|&item| named.item(item).to_owned(), usize::to_string);
    /// assert_eq!(sentence, "ada and ben cannot both be met");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// If it is stopped before it knows that there is none. A later stop gives the conflict so far.
    pub fn explain(&self) -> Result<Option<Conflict>, Stopped> {
        use Requirement::{Demand, Diagram, Given, Without};
        let (problem, settings) = (self.problem(), &self.settings);
        let is_in_demand = |&item: &_| problem.bounds(item).is_some_and(|it| *it.start() > 0);
        let mut all = Vec::from_iter(problem.items().filter(is_in_demand).map(Demand));
        all.extend((0..problem.diagrams().len()).map(Diagram));
        let own = all.len();
        all.extend(settings.given.iter().copied().map(Given));
        all.extend(settings.without.iter().copied().map(Without));

        let mut inquiry = Inquiry::new(self, all.chunks(1), Job::default(), u64::MAX);
        let answer = match inquiry.ask(&inquiry.on.clone())? {
            Answer::Solution(_) => return Ok(None),
            answer => answer,
        };
        let proof = match &answer {
            Answer::Refuted(Some(proof)) => Some(proof.clone()),
            _ => self.look_for_proof(PROOF_WORK.max(inquiry.work)),
        };
        // The choices go last, so that the items are minimal with all of them made, too.
        inquiry.narrow(&answer, 0..own);
        inquiry.narrow(&Answer::Refuted(proof.clone()), 0..own);
        let is_minimal = inquiry.minimise(0..own) && inquiry.minimise(own..all.len());

        let (items, diagrams, given, without) = Default::default();
        let mut conflict = Conflict { items, diagrams, given, without, is_minimal, proof };
        for (&requirement, _) in all.iter().zip(inquiry.on).filter(|&(_, is_on)| is_on) {
            match requirement {
                Demand(item) | Requirement::Limit(item) => conflict.items.push(item),
                Diagram(at) => conflict.diagrams.push(problem.diagrams()[at].clone()),
                Given(option) => conflict.given.push(option),
                Without(option) => conflict.without.push(option),
            }
        }
        Ok(Some(conflict))
    }

    /// Which of some groups of requirements cannot all hold, or `None` if they can. Whatever is in
    /// no group always holds. Groups may overlap, and earlier ones are waived first.
    ///
    /// It gives up after about so much `patience`, which is counted in work and not by the clock.
    /// Implied diagrams play no part.
    ///
    /// # Errors
    /// If it is stopped, or gives up, before it knows whether they can hold. After that it gives
    /// the groups that it has come down to.
    pub fn explain_groups(
        &self,
        groups: &[Vec<Requirement>],
        patience: Duration,
    ) -> Result<Option<Blame>, Stopped> {
        let (chosen, barred) = (self.settings.given.clone(), self.settings.without.clone());
        let most_work = patience.as_nanos().try_into().unwrap_or(u64::MAX);
        let mut inquiry = Inquiry::new(
            self,
            groups.iter().map(Vec::as_slice),
            Job { chosen, barred, ..Job::default() },
            most_work,
        );
        match inquiry.ask(&inquiry.on.clone())? {
            Answer::Solution(_) => return Ok(None),
            Answer::Unknown => return Err(Stopped),
            answer => inquiry.narrow(&answer, 0..groups.len()),
        }
        let is_minimal = inquiry.minimise(0..groups.len());
        let groups = (0..groups.len()).filter(|&group| inquiry.on[group]).collect();
        Ok(Some(Blame { groups, is_minimal }))
    }

    /// A proof by counting or parity that there is no solution: that of the latest run, or else one
    /// that a few milliseconds' work can find. Most problems that have no solution have none.
    pub fn quick_proof(&self) -> Option<Proof> {
        self.proof().cloned().or_else(|| self.look_for_proof(PROOF_WORK))
    }

    fn look_for_proof(&self, work: u64) -> Option<Proof> {
        let (chosen, barred) = (self.settings.given.clone(), self.settings.without.clone());
        let job = Job { chosen, barred, ..Job::default() };
        let is_sound = flaw(&job, self.problem().option_count()).is_none();
        is_sound.then(|| self.strategy().look_for_proof(&job, work, &self.settings.stop))?
    }
}

/// An option that is chosen, though it is barred too or does not exist.
fn flaw(choices: &Job, options: usize) -> Option<usize> {
    let barred = foldhash::HashSet::from_iter(&choices.barred);
    choices.chosen.iter().copied().find(|option| *option >= options || barred.contains(option))
}

impl<'a> Inquiry<'a> {
    fn new<'b>(
        search: &'a Search,
        groups: impl ExactSizeIterator<Item = &'b [Requirement]>,
        fixed: Job,
        most_work: u64,
    ) -> Self {
        let (on, is_needed) = (vec![true; groups.len()], vec![false; groups.len()]);
        let groups = Groups::new(search.problem(), groups, fixed);
        let oracle = Oracle::new(search, |lowered| groups.learner(lowered));
        Self { search, groups, oracle, on, is_needed, work: 0, most_work }
    }

    fn ask(&mut self, on: &[bool]) -> Result<Answer, Stopped> {
        let Self { search, groups, oracle, work, most_work, .. } = self;
        let choices = groups.choices(on);
        if let Some(option) = flaw(&choices, groups.problem.option_count()) {
            return Ok(Answer::Blamed(Core { options: vec![option], switches: Vec::new() }));
        }
        if let Some(learn) = &mut oracle.learn {
            learn.assume(&choices, |switch| groups.is_on(switch, on));
        }
        let race = || {
            let mut race = search.of_whole(&groups.relaxed(on));
            race.given(choices.chosen).without(choices.barred);
            race
        };
        oracle.ask(race, |done| {
            *work += done;
            work <= most_work
        })
    }

    /// Waives those of some groups that a refutation of all that are on can do without.
    fn narrow(&mut self, refutation: &Answer, range: Range<usize>) {
        let kept = match refutation {
            Answer::Blamed(core) => Some(self.groups.behind_core(core, &self.on)),
            Answer::Refuted(Some(proof)) => self.groups.behind_proof(proof, &self.on),
            _ => None,
        };
        if let Some(kept) = kept {
            self.on[range.clone()].copy_from_slice(&kept[range]);
        }
    }

    /// Waives groups of a range until all that are left are needed. Returns whether it got there.
    fn minimise(&mut self, range: Range<usize>) -> bool {
        // It doubles while waiving succeeds, since not every refutation tells what it did without.
        let mut stride = 1;
        let problem = &self.groups.problem;
        let has_large_demand =
            problem.items().any(|item| problem.bounds(item).is_some_and(|it| *it.start() > 1));
        loop {
            // Where there is just enough to go round, a walk from nothing often beats a search.
            if stride == 1 && has_large_demand {
                self.rotate(&[]);
            }
            let open = range.clone().filter(|&group| self.on[group] && !self.is_needed[group]);
            let waived = Vec::from_iter(open.take(stride));
            if waived.is_empty() {
                return true;
            }
            let mut on = self.on.clone();
            waived.iter().for_each(|&group| on[group] = false);
            match self.ask(&on) {
                Err(Stopped) | Ok(Answer::Unknown) => return false,
                Ok(Answer::Solution(solution)) => {
                    if let [group] = waived[..] {
                        self.is_needed[group] = true;
                        self.rotate(&solution);
                    }
                    stride = 1;
                }
                Ok(refutation) => {
                    self.on = on;
                    self.narrow(&refutation, range.clone());
                    stride =
                        if matches!(refutation, Answer::Refuted(None)) { 2 * stride } else { 1 };
                }
            }
        }
    }

    /// Marks the groups that near misses close to this one show to be needed.
    fn rotate(&mut self, options: &[usize]) {
        let Self { search, groups, on, is_needed, .. } = self;
        let is_demanded = |item| groups.holds(Requirement::Demand(item), on);
        let near_miss =
            || NearMiss::new(&groups.problem, options, &groups.choices(on), is_demanded);
        let Some(mut near_miss) = groups.is_plain().then(near_miss).flatten() else { return };
        let owner = |item| groups.sole_owner(Requirement::Demand(item), on);
        rotation::rotate(&mut near_miss, |item| {
            owner(item).is_some_and(|group| !std::mem::replace(&mut is_needed[group], true))
        });
        for item in groups.problem.items() {
            let open = owner(item).filter(|&group| near_miss.demand(item) > 1 && !is_needed[group]);
            let Some(group) = open else { continue };
            // A walk that fails is long, and the search is about to ask of that group anyway.
            if !rotation::walk(&mut near_miss, item, &search.settings.stop) {
                break;
            }
            is_needed[group] = true;
        }
    }
}
