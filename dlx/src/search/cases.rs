//! Many cases of one problem at once.
//!
//! They go through a crowd of the bits engine. Any that it leaves open is then searched alone.

use std::ops::ControlFlow;

use super::{Count, End, Search, Settings, sorted};
use crate::engine::Job;
use crate::engine::crowd::tuning::{TUNING, Tuning};
use crate::engine::crowd::{self, Crowd, Finding, Purpose};
use crate::{Engine, Stopped};

/// Fewer cases than this are searched sooner one by one. A large matrix needs more, because its waves
/// are many as well as long.
const FEWEST_IN_CROWD: usize = 8;
/// A case with several solutions gains nothing from a crowd in `solve_each`, since it is searched
/// again for its first. If nearly all of a call's were such, up to so many of the next calls do without.
const REST: u32 = 15;

/// Options that are given and barred, on top of those of a [`Search`].
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Case {
    /// As for [`Search::given`].
    pub given: Vec<usize>,
    /// As for [`Search::without`].
    pub without: Vec<usize>,
}

impl From<Case> for Job {
    fn from(case: Case) -> Self {
        Self { chosen: case.given, barred: case.without, ..Self::default() }
    }
}

/// What [`Search::solve_each`] found for a [`Case`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Verdict {
    /// Its solutions, up to the limit.
    pub count: Count,
    /// The one that [`Search::first`] gives.
    pub first: Option<Vec<usize>>,
}

/// A crowd that is kept for the next call, or the news that there can be none for this purpose.
pub(super) struct Gathering {
    purpose: Purpose,
    crowd: Option<Box<dyn Crowd>>,
}

impl Search {
    /// Counts the solutions of each case up to the limit, on the calling thread.
    ///
    /// The cases are searched side by side. If there are hundreds and each is small, that is
    /// many times as fast as a [`count`](Self::count) for each.
    pub fn count_each(
        &mut self,
        cases: impl IntoIterator<Item = Case>,
    ) -> Result<Vec<Count>, Stopped> {
        let (jobs, limit) = (Vec::from_iter(cases.into_iter().map(Job::from)), self.settings.limit);
        self.progress.set(0.0, 0, 0, "");
        let findings = self.ask_crowd(&jobs, limit.unwrap_or(u64::MAX), false, TUNING, |_| true)?;
        let count = |(job, finding): (_, Option<Finding>)| match finding {
            Some(finding) => Ok(capped(finding.count, limit)),
            None => self.alone(job, limit, Self::count),
        };
        jobs.iter().zip(findings).map(count).collect()
    }

    /// Like [`count_each`](Self::count_each), with the first solution of each case. A verdict does
    /// not depend on the other cases, so one that has several solutions is searched again alone.
    ///
    /// ```
    /// use dlx::{Case, Search};
    ///
    /// let named = dlx::format::read("a b c\na\nb\nc\nb c\na b\n")?;
    /// let cases = [vec![0], vec![3], vec![3, 4]].map(|given| Case { given, without: vec![] });
    /// let verdicts = Search::new(named.problem()).limit(2).solve_each(cases)?;
    ///
    /// assert!(verdicts.iter().map(|it| it.count.to_string()).eq(["2+", "1", "0"]));
    /// assert_eq!(verdicts[1].first, Some(vec![0, 3]));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn solve_each(
        &mut self,
        cases: impl IntoIterator<Item = Case>,
    ) -> Result<Vec<Verdict>, Stopped> {
        let jobs = Vec::from_iter(cases.into_iter().map(Job::from));
        self.progress.set(0.0, 0, 0, "");
        let mut findings = vec![None; jobs.len()];
        if self.crowd_rest > 0 {
            self.crowd_rest -= 1;
        } else {
            // Only a search for a second solution shows that the one in hand is the first.
            let limit = self.settings.limit.map_or(u64::MAX, |limit| limit.max(2));
            findings = self.ask_crowd(&jobs, limit, true, TUNING, |_| true)?;
            let settled = findings.iter().flatten().filter(|it| it.count < 2).count();
            let is_wasted = limit == 2 && findings.iter().flatten().count() > 16 * settled;
            self.crowd_rest = if is_wasted { REST } else { 0 };
        }
        let verdicts = jobs.iter().zip(findings).map(|(job, finding)| self.verdict(job, finding));
        let verdicts = verdicts.collect::<Result<Vec<_>, _>>()?;
        let is_complete = |verdict: &&Verdict| verdict.count.end == End::Complete;
        if 2 * verdicts.iter().filter(is_complete).count() > verdicts.len() {
            self.crowd_rest = 0;
        }
        Ok(verdicts)
    }

    fn verdict(&mut self, job: &Job, finding: Option<Finding>) -> Result<Verdict, Stopped> {
        let (limit, mut first) = (self.settings.limit, None);
        let wanted = match finding {
            Some(Finding { count: count @ 0..2, mut solution, .. }) => {
                solution.iter_mut().for_each(|it| it.sort_unstable());
                return Ok(Verdict { count: capped(count, limit), first: solution });
            }
            Some(_) => 1,
            None => limit.unwrap_or(u64::MAX).max(1),
        };
        let listed = self.alone(job, Some(wanted), |search| {
            search.visit(|solution| {
                first.get_or_insert_with(|| sorted(solution));
                ControlFlow::Continue(())
            })
        })?;
        let count = finding.map_or_else(|| listed.capped(limit), |it| capped(it.count, limit));
        Ok(Verdict { count, first })
    }

    /// What a crowd finds for each job, or `None` for one that has to be searched alone.
    /// `goes_on` is told the work of each slice, and may give them all up.
    pub(super) fn ask_crowd(
        &mut self,
        jobs: &[Job],
        limit: u64,
        keeps: bool,
        tuning: Tuning,
        mut goes_on: impl FnMut(u64) -> bool,
    ) -> Result<Vec<Option<Finding>>, Stopped> {
        let is_bits = !matches!(self.strategy().engine, Engine::Links | Engine::Learn);
        let is_few = jobs.len() < FEWEST_IN_CROWD.max(self.problem().entry_count().isqrt() / 4);
        if !is_bits || is_few || limit == 0 || self.has_impossible_choice() {
            return Ok(vec![None; jobs.len()]);
        }
        let Job { chosen, barred, .. } = self.settings.job();
        let bars = jobs.iter().any(|job| !job.barred.is_empty());
        let (purpose, strategy) =
            (Purpose { chosen, barred, bars, keeps, tuning }, self.race.strategy());
        self.gathering.take_if(|kept| kept.purpose != purpose);
        let gathering = self.gathering.get_or_insert_with(|| {
            let crowd = crowd::gather(&strategy.problem, &purpose, strategy.level);
            Gathering { purpose, crowd }
        });
        let Some(crowd) = &mut gathering.crowd else { return Ok(vec![None; jobs.len()]) };
        crowd.start(jobs.len(), limit);
        while !self.settings.stop.is_requested() {
            self.slice.begin(u64::MAX, false);
            let findings = crowd.advance(jobs, &mut self.slice);
            self.progress.set(0.0, 0, self.progress.nodes() + self.slice.nodes, "bits");
            if let Some(findings) = findings {
                return Ok(findings
                    .into_iter()
                    .map(|it| (!it.is_given_up).then_some(it))
                    .collect());
            } else if !goes_on(self.slice.work) {
                return Ok(vec![None; jobs.len()]);
            }
        }
        Err(Stopped)
    }

    /// Does a run for one job on one thread, and adds its nodes to those so far.
    fn alone(
        &mut self,
        job: &Job,
        limit: Option<u64>,
        run: impl FnOnce(&mut Self) -> Count,
    ) -> Result<Count, Stopped> {
        let (settings, progress) = (self.settings.clone(), self.progress.clone());
        let Settings { given, without, .. } = &settings;
        self.given(given.iter().chain(&job.chosen).copied());
        self.without(without.iter().chain(&job.barred).copied());
        // A stage names its engine only if it has some share of the run.
        self.report_to(&progress.next_stage(f64::MIN_POSITIVE, 0.0));
        let count = run(self.limit(limit).threads(1));
        (self.settings, self.progress) = (settings, progress);
        if count.end == End::Stopped { Err(Stopped) } else { Ok(count) }
    }
}

fn capped(solutions: u64, limit: Option<u64>) -> Count {
    Count { solutions: solutions.into(), end: End::Complete }.capped(limit)
}
