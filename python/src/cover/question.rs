//! The questions about a problem, under the settings of one call.

use dlx::{BigUint, End, Engine, Probing, SampleError, Search};
use pyo3::exceptions::PyTimeoutError;
use pyo3::prelude::*;
use pyo3::types::PyList;

use super::items::members;
use super::puzzle::Ready;
use super::{Estimate, Problem, conflict, costs};
use crate::feed::Feed;
use crate::settings::{Keywords, Settings};
use crate::wait::timed_out;
use crate::{NoSolutionError, class, locate, value_error};

/// The settings of a question that runs on one thread.
pub const ASKING: &[&str] = &["given", "without", "engine", "timeout"];
/// The settings of any other.
pub const RUNNING: &[&str] = &["given", "without", "engine", "timeout", "threads", "stats"];

const ENGINES: &[(&str, Engine)] = &[
    ("auto", Engine::Auto),
    ("links", Engine::Links),
    ("bits", Engine::Bits),
    ("sweep", Engine::Sweep),
    ("learn", Engine::Learn),
];

pub struct Question<'a, 'py> {
    owner: &'a Bound<'py, Problem>,
    settings: Settings<'a, 'py>,
    engine: Engine,
    given: Vec<usize>,
    without: Vec<usize>,
}

impl<'a, 'py> Question<'a, 'py> {
    pub fn new(
        owner: &'a Bound<'py, Problem>,
        keywords: Option<&'a Keywords<'py>>,
        known: &[&str],
    ) -> PyResult<Self> {
        let (py, settings) = (owner.py(), Settings::new(owner.py(), keywords, known)?);
        let positions = |key| {
            let Some(options) = settings.get(key)? else { return Ok(Vec::new()) };
            let labels = owner.get().labels(py)?;
            let positions = members(key, &options)?.map(|label| labels.position(&label?));
            positions.collect::<PyResult<_>>().map_err(|error| locate(py, key, error))
        };
        let (given, without) = (positions("given")?, positions("without")?);
        Ok(Self { owner, engine: settings.choice("engine", ENGINES)?, settings, given, without })
    }

    pub fn first(&self) -> PyResult<Option<Bound<'py, PyAny>>> {
        let first = self.run(self.search(), Search::first)?.map_err(|_| timed_out())?;
        first.map(|options| Problem::solution(self.owner, &options)).transpose()
    }

    pub fn solutions(&self, up_to_symmetry: bool) -> PyResult<Feed> {
        let (py, owner) = (self.settings.py, self.owner.clone().unbind());
        let convert = move |py: Python, options: Vec<usize>| {
            Ok(Problem::solution(owner.bind(py), &options)?.unbind())
        };
        let Some(puzzle) = self.symmetric(up_to_symmetry)? else {
            let search = self.search();
            let mut found = py.detach(|| search.into_iter());
            return Ok(Feed::new(self.settings.wait, move || found.poll(), convert));
        };
        let search = self.search();
        let mut found = py.detach(move || search.solutions_up_to_symmetry(puzzle.symmetries()));
        Ok(Feed::new(self.settings.wait, move || found.poll(), convert))
    }

    pub fn count(&self, limit: Option<u64>, up_to_symmetry: bool) -> PyResult<BigUint> {
        let symmetric = self.symmetric(up_to_symmetry)?;
        // A limit is soon reached without help.
        let shortcut = self.owner.get().ready.as_ref();
        let shortcut = shortcut.filter(|it| limit.is_none() && it.puzzle.gains_by_symmetry());
        let (count, _) = self.so_far(self.search(), |search| match (symmetric, shortcut) {
            (Some(puzzle), _) => search.limit(limit).count_up_to_symmetry(puzzle.symmetries()),
            (None, Some(puzzle)) => search.count_by_symmetry(puzzle.symmetries()),
            (None, None) => search.limit(limit).count(),
        })?;
        match count.end {
            End::Stopped => {
                Err(PyTimeoutError::new_err(format!("the timeout passed at {count} solutions")))
            }
            End::Complete | End::Limit => Ok(count.solutions),
        }
    }

    /// The cheapest cover, which a timeout does not cut short unnoticed.
    pub fn best(&self) -> PyResult<Option<Bound<'py, PyAny>>> {
        let (cheapest, _) = self.so_far(self.search(), Search::cheapest)?;
        if cheapest.end == End::Stopped {
            let cause = "the timeout passed before the cheapest was proved: cheapest() gives the best so far";
            return Err(PyTimeoutError::new_err(cause));
        }
        cheapest.covers.first().map(|it| Problem::solution(self.owner, &it.options)).transpose()
    }

    pub fn cheapest(&self, limit: u64) -> PyResult<Bound<'py, PyAny>> {
        let (py, costs) = (self.settings.py, self.owner.get().problem.costs());
        let (cheapest, _) = self.so_far(self.search(), |search| search.limit(limit).cheapest())?;
        if cheapest.end == End::Stopped && cheapest.covers.is_empty() {
            return Err(timed_out());
        }
        let (cover, covers) = (class(py, "Cover")?, PyList::empty(py));
        for it in &cheapest.covers {
            let options = Problem::solution(self.owner, &it.options)?;
            covers.append(cover.call1((
                options,
                costs::to_python(py, it.cost, costs)?,
                it.is_proved,
            ))?)?;
        }
        let bound = cheapest.bound.map(|bound| costs::to_python(py, bound, costs)).transpose()?;
        class(py, "Cheapest")?.call1((covers, bound, cheapest.end != End::Stopped))
    }

    pub fn forced(&self) -> PyResult<Option<Bound<'py, PyAny>>> {
        let (py, problem) = (self.settings.py, self.owner.get());
        let forced = self.run(self.search(), |search| search.forced())?.map_err(|_| timed_out())?;
        let Some(dlx::Forced { always, never }) = forced else { return Ok(None) };
        class(py, "Forced")?
            .call1((problem.decode(py, &always)?, problem.decode(py, &never)?))
            .map(Some)
    }

    pub fn explain(&self) -> PyResult<Option<Bound<'py, PyAny>>> {
        let (py, problem) = (self.settings.py, self.owner.get());
        self.search().check_explainable().map_err(value_error)?;
        // A puzzle that arithmetic rules out has its options only here.
        let named = problem.named(py, "item ")?;
        let (found, _) =
            self.so_far(self.with_choices(named.problem()), |search| search.explain())?;
        found
            .map_err(|_| timed_out())?
            .map(|it| conflict::to_python(py, problem, &named, &it))
            .transpose()
    }

    pub fn estimate(&self, probing: Probing) -> PyResult<Estimate> {
        let estimate = self.run(self.search(), |search| search.estimate(probing))?;
        estimate.map(Estimate).map_err(|_| timed_out())
    }

    pub fn sample(
        &self,
        n: usize,
        seed: u64,
        patience: std::time::Duration,
    ) -> PyResult<Vec<Bound<'py, PyAny>>> {
        let decode = |options: Vec<usize>| {
            self.settings.py.check_signals()?;
            Problem::solution(self.owner, &options)
        };
        match self.run(self.search(), |search| search.sample(n, seed, patience))? {
            Ok(samples) => samples.into_iter().map(decode).collect(),
            Err(SampleError::NoSolution) => {
                Err(NoSolutionError::new_err("the problem has no solution"))
            }
            Err(error @ SampleError::OutOfReach) => Err(PyTimeoutError::new_err(error.to_string())),
            Err(error) => Err(value_error(error)),
        }
    }

    /// The puzzle, if `up_to_symmetry` asks for its symmetries.
    fn symmetric(&self, up_to_symmetry: bool) -> PyResult<Option<&'a Ready>> {
        match &self.owner.get().ready {
            _ if !up_to_symmetry => Ok(None),
            None => {
                Err(value_error("up_to_symmetry needs a ready-made puzzle, such as Problem.queens"))
            }
            Some(ready) => Ok(Some(ready)),
        }
    }

    fn search(&self) -> Search {
        self.with_choices(&self.owner.get().problem)
    }

    fn with_choices(&self, problem: &dlx::Problem) -> Search {
        let mut search = Search::new(problem);
        search.engine(self.engine).threads(self.settings.threads);
        search.given(self.given.iter().copied()).without(self.without.iter().copied());
        search
    }

    fn run<T: Send>(
        &self,
        search: Search,
        ask: impl FnOnce(&mut Search) -> T + Send,
    ) -> PyResult<T> {
        let (answer, is_late) = self.so_far(search, ask)?;
        if is_late { Err(timed_out()) } else { Ok(answer) }
    }

    fn so_far<T: Send>(
        &self,
        mut search: Search,
        ask: impl FnOnce(&mut Search) -> T + Send,
    ) -> PyResult<(T, bool)> {
        self.settings.measure(|wait, stats| {
            wait.so_far(self.settings.py, move |stop| {
                let answer = ask(search.stop(stop));
                stats.add_run(&search.progress());
                answer
            })
        })
    }
}
