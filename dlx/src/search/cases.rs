//! Many cases of one problem at once.
//!
//! They go through a crowd of the bits engine. Any that it leaves open is then searched alone.

use std::ops::ControlFlow;

use super::{Count, End, Search, Settings, sorted};
use crate::engine::Job;
use crate::engine::crowd::tuning::TUNING;
use crate::engine::crowd::{self, Crowd, Finding, Purpose};
use crate::{Engine, Stopped};

/// Fewer cases than this are searched sooner one by one.
const FEWEST_IN_CROWD: usize = 8;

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
        let limit = self.settings.limit;
        self.each(cases, limit, false, |search, job, finding| match finding {
            Some(finding) => Ok(capped(finding.count, limit)),
            None => search.alone(job, limit, Self::count),
        })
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
        let limit = self.settings.limit;
        // Only a search for a second solution shows that the one in hand is the first.
        self.each(cases, limit.map(|limit| limit.max(2)), true, |search, job, finding| {
            let (mut first, wanted) = match &finding {
                Some(Finding { count: count @ 0..2, .. }) => {
                    let count = capped(*count, limit);
                    let mut first = finding.and_then(|it| it.solution);
                    first.iter_mut().for_each(|it| it.sort_unstable());
                    return Ok(Verdict { count, first });
                }
                Some(_) => (None, 1),
                None => (None, limit.unwrap_or(u64::MAX).max(1)),
            };
            let listed = search.alone(job, Some(wanted), |search| {
                search.visit(|solution| {
                    first.get_or_insert_with(|| sorted(solution));
                    ControlFlow::Continue(())
                })
            })?;
            let count = finding.map_or_else(|| listed.capped(limit), |it| capped(it.count, limit));
            Ok(Verdict { count, first })
        })
    }

    /// Puts the cases to a crowd, and has `finish` make an answer of each and of what was found.
    fn each<T>(
        &mut self,
        cases: impl IntoIterator<Item = Case>,
        limit: Option<u64>,
        keeps: bool,
        mut finish: impl FnMut(&mut Self, &Job, Option<Finding>) -> Result<T, Stopped>,
    ) -> Result<Vec<T>, Stopped> {
        let jobs = Vec::from_iter(cases.into_iter().map(Job::from));
        let findings = self.ask_crowd(&jobs, limit.unwrap_or(u64::MAX), keeps)?;
        jobs.iter().zip(findings).map(|(job, finding)| finish(self, job, finding)).collect()
    }

    /// What a crowd finds for each job, or `None` for one that has to be searched alone.
    pub(super) fn ask_crowd(
        &mut self,
        jobs: &[Job],
        limit: u64,
        keeps: bool,
    ) -> Result<Vec<Option<Finding>>, Stopped> {
        self.progress.set(0.0, 0, 0, "");
        let is_bits = !matches!(self.strategy().engine, Engine::Links | Engine::Learn);
        if !is_bits || jobs.len() < FEWEST_IN_CROWD || limit == 0 || self.has_impossible_choice() {
            return Ok(vec![None; jobs.len()]);
        }
        let Job { chosen, barred, .. } = self.settings.job();
        let bars = jobs.iter().any(|job| !job.barred.is_empty());
        let (purpose, strategy) = (Purpose { chosen, barred, bars, keeps }, self.race.strategy());
        self.gathering.take_if(|kept| kept.purpose != purpose);
        let gathering = self.gathering.get_or_insert_with(|| {
            let crowd = crowd::gather(&strategy.problem, &purpose, strategy.level, TUNING);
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
        let count = run(self
            .limit(limit)
            .threads(1)
            .report_to(&progress.next_stage(f64::MIN_POSITIVE, 0.0)));
        (self.settings, self.progress) = (settings, progress);
        if count.end == End::Stopped { Err(Stopped) } else { Ok(count) }
    }
}

fn capped(solutions: u64, limit: Option<u64>) -> Count {
    Count { solutions: solutions.into(), end: End::Complete }.capped(limit)
}
