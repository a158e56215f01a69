//! Solving a step at a time.

use std::sync::Arc;

use pyo3::IntoPyObjectExt;
use pyo3::prelude::*;
use sudoku_dlx::Puzzle;
use sudoku_dlx::logic::{self, Candidate, Verdict};
use sudoku_dlx::write::Page;

use super::Input;
use super::check::{game, mistakes};
use super::grid::text;
use crate::arguments::Optional;
use crate::wait::Wait;
use crate::{MultipleSolutionsError, NoSolutionError};

/// A row and a column from 0, and a digit.
type Place = (usize, usize, u8);

/// One deduction. It prints as a sentence, and draws itself in Jupyter.
///
/// A candidate is `(row, column, digit)`, with rows and columns from 0. Sentences count from 1.
#[pyclass(frozen, module = "sudoku_dlx")]
pub struct Step {
    step: logic::Step,
    puzzle: Arc<Puzzle>,
}

#[pymethods]
impl Step {
    /// The name of the technique.
    #[getter]
    fn technique(&self) -> &'static str {
        self.step.technique().name()
    }

    /// How hard this use of it is, on the scale of `rate`.
    #[getter]
    fn difficulty(&self) -> f64 {
        self.step.difficulty().value()
    }

    /// The candidate that the step places, or None if it removes some.
    #[getter]
    fn placed(&self) -> Option<Place> {
        self.step.placed().as_ref().map(place)
    }

    /// The candidates that the step removes.
    #[getter]
    fn removed(&self) -> Vec<Place> {
        self.step.removed().iter().map(place).collect()
    }

    /// The candidates that the reason speaks of, in groups. For a chain, its nodes in order.
    #[getter]
    fn pattern(&self) -> Vec<Vec<Place>> {
        self.step.pattern().iter().map(|group| group.iter().map(place).collect()).collect()
    }

    /// The steps that lead from a trial's assumption to its contradiction.
    #[getter]
    fn trial(&self) -> Vec<Self> {
        let steps = self.step.trial().iter().cloned();
        steps.map(|step| Self { step, puzzle: self.puzzle.clone() }).collect()
    }

    /// Only where to look, as in "Look at box 2."
    #[getter]
    fn nudge(&self) -> String {
        self.step.nudge()
    }

    fn __str__(&self) -> String {
        self.step.to_string()
    }

    fn __repr__(&self) -> String {
        format!("<Step: {}>", self.step.sentence())
    }

    fn _repr_svg_(&self) -> String {
        self.step.svg(&self.puzzle)
    }
}

fn place(mark: &Candidate) -> Place {
    (mark.cell().row, mark.cell().column, mark.digit())
}

/// The answer of `explain`. It prints as one step a line, and draws the verdict in Jupyter.
#[pyclass(frozen, module = "sudoku_dlx")]
pub struct Explanation {
    verdict: Verdict,
    puzzle: Arc<Puzzle>,
    steps: Vec<Py<Step>>,
}

#[pymethods]
impl Explanation {
    /// "unique", "multiple" or "none".
    #[getter]
    const fn status(&self) -> &'static str {
        self.verdict.status()
    }

    /// The status in words, with the cells at fault unless it is "unique".
    #[getter]
    fn verdict(&self) -> String {
        self.verdict.to_string()
    }

    /// The steps, in order.
    #[getter]
    fn steps(&self) -> &[Py<Step>] {
        &self.steps
    }

    fn __str__(&self) -> String {
        let steps = self.steps.iter().zip(1..).map(|(it, n)| format!("\n{n}. {}", it.get().step));
        self.verdict() + &steps.collect::<String>()
    }

    fn __repr__(&self) -> String {
        format!("<Explanation: {}, {} steps>", self.status(), self.steps.len())
    }

    fn _repr_svg_(&self) -> String {
        let (mut page, mut caption) = (Page::new(2), Some(self.verdict()));
        self.verdict.draw(&self.puzzle, |board| {
            page.add(&caption.take().as_deref().map_or(board, |words| board.captioned(words)));
        });
        text(|out| page.finish(out))
    }
}

/// Explains a puzzle of any size and rules, with the simplest step at each point.
///
/// A puzzle with several solutions gets only the steps that hold in all of them, and one with none
/// gets no steps. The verdict then says what is wrong.
#[pyfunction]
#[pyo3(signature = (puzzle, *, timeout=None))]
pub fn explain(py: Python, puzzle: &Bound<PyAny>, timeout: Option<f64>) -> PyResult<Explanation> {
    let puzzle = Input::new(puzzle)?.puzzle();
    let (verdict, steps): (_, Vec<_>) = Wait::new(timeout)?.until_done(py, |stop| {
        let steps = logic::explain(&*puzzle, stop)?;
        Ok((steps.verdict().clone(), steps.collect::<Result<_, _>>()?))
    })?;
    let steps = steps.into_iter().map(|step| Py::new(py, Step { step, puzzle: puzzle.clone() }));
    Ok(Explanation { verdict, steps: steps.collect::<PyResult<_>>()?, puzzle })
}

/// Help from a player's position. It prints as a sentence on each line, and draws itself in Jupyter.
#[pyclass(frozen, module = "sudoku_dlx")]
pub struct Hint {
    hint: logic::Hint,
    puzzle: Arc<Puzzle>,
}

#[pymethods]
impl Hint {
    /// What has to be put right first. If there is any, there are no steps.
    #[getter]
    fn mistakes<'py>(&self, py: Python<'py>) -> PyResult<Vec<Bound<'py, PyAny>>> {
        mistakes(py, &self.hint.mistakes)
    }

    /// The next placement, after the steps that it rests on.
    #[getter]
    fn steps(&self) -> Vec<Step> {
        let steps = self.hint.steps.iter().cloned();
        steps.map(|step| Step { step, puzzle: self.puzzle.clone() }).collect()
    }

    /// The candidate that the last step places, or None if the steps reach no placement.
    #[getter]
    fn placed(&self) -> Option<Place> {
        self.hint.steps.last()?.placed().as_ref().map(place)
    }

    /// Only where to look.
    #[getter]
    fn nudge(&self) -> String {
        self.hint.nudge()
    }

    fn __str__(&self) -> String {
        self.hint.to_string()
    }

    fn __repr__(&self) -> String {
        format!("<Hint: {} mistakes, {} steps>", self.hint.mistakes.len(), self.hint.steps.len())
    }

    fn _repr_svg_(&self) -> String {
        self.hint.svg(&self.puzzle)
    }
}

/// For a player's `progress`, which is a second grid, or for a saved game, a Hint: the mistakes if
/// there are any, and otherwise the steps up to the next placement.
///
/// For a bare puzzle it is the first Step of `explain`, or None for a full grid. Raises
/// NoSolutionError, and for a bare puzzle MultipleSolutionsError if no step holds in every solution.
#[pyfunction]
#[pyo3(signature = (puzzle, *, progress=None, timeout=None))]
pub fn hint(
    py: Python,
    puzzle: &Bound<PyAny>,
    progress: Optional,
    timeout: Option<f64>,
) -> PyResult<Py<PyAny>> {
    let puzzle = game(puzzle, "progress", progress)?;
    let (wait, no_solution) =
        (Wait::new(timeout)?, |verdict: &Verdict| NoSolutionError::new_err(verdict.to_string()));
    if progress.is_some() || puzzle.position().is_some() {
        let hint = wait.until_done(py, |stop| logic::hint(&*puzzle, stop))?;
        return match &hint.verdict {
            verdict @ Verdict::None { .. } => Err(no_solution(verdict)),
            _ => Hint { hint, puzzle }.into_py_any(py),
        };
    }
    let first = wait.until_done(py, |stop| {
        let mut steps = logic::explain(&*puzzle, stop)?;
        Ok((steps.next().transpose()?, steps.verdict().clone()))
    })?;
    match first {
        (Some(step), _) => Step { step, puzzle }.into_py_any(py),
        (None, Verdict::Unique(_)) => Ok(py.None()),
        (None, verdict @ Verdict::None { .. }) => Err(no_solution(&verdict)),
        (None, verdict) => Err(MultipleSolutionsError::new_err(verdict.to_string())),
    }
}
