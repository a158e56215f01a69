//! The public questions, and the loop that runs a race for each: limits, stops, progress, threads.

mod cases;
mod cheapest;
mod choices;
mod estimate;
mod explain;
mod forced;
mod oracle;
mod outcome;
mod parallel;
mod rounds;
mod run;
mod sample;
pub(crate) mod scheduler;
mod solutions;
mod symmetry;
mod tally;

use std::ops::ControlFlow;

pub use cases::{Case, Verdict};
pub use cheapest::{Cheapest, Cover};
pub use estimate::{Estimate, Interval, Magnitude, Probing};
pub use explain::{Blame, Conflict, Requirement, TooLargeToExplain};
pub use forced::Forced;
pub use outcome::{Count, End, Progress};
pub use sample::{MAX_SAMPLES, SampleError};
pub use solutions::{Solutions, sort_options};
pub use symmetry::{Families, Symmetries};

use crate::engine::{Job, Slice, Walk};
use crate::simd::Level;
use crate::strategy::{Goal, Race, Strategy};
use crate::{Engine, Problem, Proof, Stop, Stopped, Subtree};
use cases::Gathering;
use run::Watch;
use scheduler::MAX_THREADS;
use tally::Tally;

impl Subtree {
    pub(crate) fn job(&self) -> Job {
        Job { chosen: self.chosen(), barred: self.barred(), share: 1.0, ..Job::default() }
    }
}

#[derive(Clone, Default)]
struct Settings {
    threads: usize,
    limit: Option<u64>,
    stop: Stop,
    /// The user's options, in increasing order.
    given: Vec<usize>,
    without: Vec<usize>,
    /// A part of the problem to keep to as well.
    part: Job,
}

/// A reusable search of one problem. Settings stay until they are changed, and each of
/// [`first`](Self::first), [`solutions`](Self::solutions), [`visit`](Self::visit) and
/// [`count`](Self::count) starts afresh without building the matrix again.
///
/// ```
/// use dlx::{Problem, Search};
///
/// let mut builder = Problem::builder();
/// let [a, b] = [(); 2].map(|()| builder.primary());
/// for item in [a, a, b, b] {
///     builder.option([item]);
/// }
/// let mut search = Search::new(&builder.build()?);
///
/// assert_eq!(search.count().to_string(), "4");
/// assert_eq!(search.limit(3).count().to_string(), "3+");
/// assert_eq!(search.given([1]).solutions().collect::<Vec<_>>(), [[1, 2], [1, 3]]);
/// # Ok::<(), dlx::Error>(())
/// ```
pub struct Search {
    settings: Settings,
    progress: Progress,
    race: Race,
    /// The main search, built by the first run and again after a change of engine.
    walk: Option<Box<dyn Walk>>,
    /// The crowd of the latest call for many cases, and the calls that are to do without one.
    gathering: Option<Gathering>,
    crowd_rest: u32,
    slice: Slice,
    tally: Tally,
}

impl Search {
    /// A search with the automatic engine, one thread and no limit.
    pub fn new(problem: &Problem) -> Self {
        let settings = Settings { threads: 1, ..Settings::default() };
        Self::with(Strategy::new(problem, Engine::Auto), settings)
    }

    fn with(strategy: Strategy, settings: Settings) -> Self {
        let (progress, walk, gathering, crowd_rest, slice, tally) = Default::default();
        Self {
            settings,
            progress,
            race: Race::new(strategy),
            walk,
            gathering,
            crowd_rest,
            slice,
            tally,
        }
    }

    /// A search of the whole of another problem, with the same progress and other settings.
    fn of_whole(&self, problem: &Problem) -> Self {
        let (old, Settings { threads, stop, .. }) = (self.strategy(), self.settings.clone());
        let mut strategy = Strategy::new(problem, old.engine);
        strategy.level = old.level;
        let search = Self::with(strategy, Settings { threads, stop, ..Settings::default() });
        Self { progress: self.progress(), ..search }
    }

    /// The problem that is searched.
    pub fn problem(&self) -> &Problem {
        &self.strategy().problem
    }

    pub(crate) fn strategy(&self) -> &Strategy {
        self.race.strategy()
    }

    /// Sets the engine.
    pub fn engine(&mut self, engine: Engine) -> &mut Self {
        self.change_strategy(|strategy| strategy.engine = engine)
    }

    /// Sets the vector instructions, in place of [`simd::level`](crate::simd::level). Results do
    /// not depend on them.
    pub fn level(&mut self, level: Level) -> &mut Self {
        self.change_strategy(|strategy| strategy.level = level)
    }

    fn change_strategy(&mut self, change: impl FnOnce(&mut Strategy)) -> &mut Self {
        let mut strategy = self.strategy().clone();
        change(&mut strategy);
        (self.race, self.walk, self.gathering) = (Race::new(strategy), None, None);
        self
    }

    /// Sets the threads that `count`, `visit` and `cheapest` may use, which is held between 1 and 1,024.
    pub fn threads(&mut self, threads: usize) -> &mut Self {
        self.settings.threads = threads.clamp(1, MAX_THREADS);
        self
    }

    /// Sets the number of solutions at which a run ends, or lifts it with `None`.
    pub fn limit(&mut self, limit: impl Into<Option<u64>>) -> &mut Self {
        self.settings.limit = limit.into();
        self
    }

    /// Sets the flag that ends a run early.
    pub fn stop(&mut self, stop: &Stop) -> &mut Self {
        self.settings.stop = stop.clone();
        self
    }

    /// Keeps to a part of the problem, in place of the one set before.
    pub(crate) fn within(&mut self, part: Job) -> &mut Self {
        self.settings.part = part;
        self
    }

    /// Publishes the statistics through this handle.
    pub(crate) fn report_to(&mut self, progress: &Progress) -> &mut Self {
        self.progress = progress.clone();
        self
    }

    /// A handle on the statistics, to read from another thread or after a run.
    pub fn progress(&self) -> Progress {
        self.progress.clone()
    }

    /// Why the latest run found no solution, if prices or parity ended it.
    pub fn proof(&self) -> Option<&Proof> {
        self.race.proof()
    }

    /// One solution, in increasing order, or `None` if there is none. The limit does not apply.
    ///
    /// It is the same whatever the thread count, the CPU, or what was searched before.
    pub fn first(&mut self) -> Result<Option<Vec<usize>>, Stopped> {
        self.begin(Goal::List, Some(1));
        while self.tally.goes_on(&self.settings.stop) {
            self.step(1, &mut None);
        }
        match self.tally.end {
            Some(End::Stopped) => Err(Stopped),
            _ => Ok(self.slice.solution(0).map(sorted)),
        }
    }

    /// A lazy iterator over the solutions, on the calling thread.
    pub fn solutions(&mut self) -> Solutions<&mut Self> {
        Solutions::new(self)
    }

    /// Lends each solution to a visitor, on the calling thread, until it breaks.
    ///
    /// The options of a solution come in no particular order: see [`sort_options`]. With several
    /// threads, the order of the solutions varies from run to run.
    pub fn visit(&mut self, mut visitor: impl FnMut(&[usize]) -> ControlFlow<()>) -> Count {
        self.run(Goal::List, Some(&mut visitor), &mut |_| true)
    }

    /// Counts the solutions.
    pub fn count(&mut self) -> Count {
        self.count_while(|_| true)
    }

    /// Counts for as long as `watch`, which is asked between slices, says to go on.
    pub(crate) fn count_while(&mut self, mut watch: impl FnMut(&Race) -> bool) -> Count {
        self.run(Goal::Count, None, &mut watch)
    }
}

/// A clone has the same settings and the same stop flag, and its own matrix and progress.
impl Clone for Search {
    fn clone(&self) -> Self {
        Self::with(self.strategy().clone(), self.settings.clone())
    }
}

fn sorted(solution: &[usize]) -> Vec<usize> {
    let mut solution = solution.to_vec();
    sort_options(&mut solution);
    solution
}
