//! Checking a player's position.

use std::sync::Arc;

use numpy::prelude::*;
use pyo3::prelude::*;
use pyo3::types::{PyBytes, PyString};
use sudoku_dlx::read::Options;
use sudoku_dlx::{Position, Puzzle, logic, write};

use super::batch::{Batch, MANY, Pace};
use super::grid::text;
use super::{Grid, Input};
use crate::arguments::Optional;
use crate::settings::{Keywords, Settings};
use crate::wait::Wait;
use crate::{array, class, locate, value_error};

const STATUSES: [&str; 5] = ["error", "solved", "correct", "wrong", "none"];

/// The answer of `check`. It prints as `wrong r4c2 r7c1`, and draws the mistakes in Jupyter.
#[pyclass(frozen, module = "sudoku_dlx")]
pub struct Check {
    check: logic::Check,
    game: Arc<Puzzle>,
}

#[pymethods]
impl Check {
    /// "solved", "correct" so far, "wrong", or "none" if the puzzle itself has no solution.
    #[getter]
    const fn status(&self) -> &'static str {
        self.check.status()
    }

    /// What has to be put right, in reading order.
    #[getter]
    fn mistakes<'py>(&self, py: Python<'py>) -> PyResult<Vec<Bound<'py, PyAny>>> {
        mistakes(py, self.check.mistakes())
    }

    /// True if it is solved, or correct so far.
    fn __bool__(&self) -> bool {
        matches!(self.check, logic::Check::Solved | logic::Check::Correct)
    }

    fn __str__(&self) -> String {
        self.check.to_string()
    }

    fn __repr__(&self) -> String {
        format!("<Check: {}>", self.check)
    }

    fn _repr_svg_(&self) -> Option<String> {
        let mistakes = Some(self.check.mistakes()).filter(|it| !it.is_empty())?;
        Some(text(|out| {
            logic::Mistake::draw_all(mistakes, &self.game, |board| write::svg(out, &board))
        }))
    }
}

pub fn mistakes<'py>(
    py: Python<'py>,
    mistakes: &[logic::Mistake],
) -> PyResult<Vec<Bound<'py, PyAny>>> {
    let convert = |it: &logic::Mistake| {
        let json = it.to_json();
        class(py, "Mistake")?.call1((
            it.cell.row,
            it.cell.column,
            it.digit,
            json["slip"].as_str(),
            it.to_string(),
        ))
    };
    mistakes.iter().map(convert).collect()
}

/// A puzzle with the position that a second grid shows, or else with any of its own.
pub fn game(puzzle: &Bound<PyAny>, name: &str, attempt: Optional) -> PyResult<Arc<Puzzle>> {
    let Some(attempt) = attempt else {
        let options = is_text(puzzle).then(|| Options::default().for_games());
        return saved(&Input::with_options(puzzle, options.as_ref())?).map_err(value_error);
    };
    let input = Input::new(puzzle)?;
    // Text may hold a solution beside its puzzle.
    let options =
        options_like(&input, is_text(attempt)).filter(|_| !attempt.is_instance_of::<Grid>());
    let game = Input::with_options(attempt, options.as_ref())
        .and_then(|it| attempted(&input, &it).map_err(value_error));
    game.map_err(|error| locate(puzzle.py(), name, error))
}

fn is_text(object: &Bound<PyAny>) -> bool {
    object.is_instance_of::<PyString>() || object.is_instance_of::<PyBytes>()
}

fn options_like(input: &Input, is_needed: bool) -> Option<Options> {
    (is_needed || input.other().is_some()).then(|| Options::for_attempts(&input.puzzle()))
}

fn saved(game: &Input) -> Result<Arc<Puzzle>, String> {
    Some(game.puzzle())
        .filter(|it| !it.has_unclear_position())
        .ok_or_else(|| Position::UNCLEAR.into())
}

fn attempted(puzzle: &Input, attempt: &Input) -> Result<Arc<Puzzle>, String> {
    let game = logic::attempted(&puzzle.puzzle(), &attempt.puzzle());
    game.map(Arc::new).map_err(|error| format!("it does not fit the puzzle: {error}"))
}

/// Checks a player's `attempt`, which is a second grid, or else the entries of a saved game.
///
/// The result is true if it is solved or can still be. The givens are never at fault.
#[pyfunction]
#[pyo3(signature = (puzzle, attempt=None, *, timeout=None))]
pub fn check(
    py: Python,
    puzzle: &Bound<PyAny>,
    attempt: Optional,
    timeout: Option<f64>,
) -> PyResult<Check> {
    let game = game(puzzle, "attempt", attempt)?;
    Ok(Check {
        check: Wait::new(timeout)?.until_done(py, |stop| logic::check(&*game, stop))?,
        game,
    })
}

/// `check` for each of many puzzles of one size, with an attempt for each unless they are saved games.
///
/// The settings are `timeout`, `threads` and `errors`, as for `solve_batch`.
#[pyfunction]
#[pyo3(signature = (puzzles, attempts=None, **settings))]
pub fn check_batch<'py>(
    puzzles: &Bound<'py, PyAny>,
    attempts: Optional,
    settings: Option<&Keywords<'py>>,
) -> PyResult<Bound<'py, PyAny>> {
    let settings = Settings::new(puzzles.py(), settings, MANY)?;
    Batch::with("puzzles", puzzles, &settings, |puzzles| match attempts {
        Some(attempts) => Batch::with("attempts", attempts, &settings, |it| {
            check_all(puzzles, Some(it), &settings)
        }),
        None => check_all(puzzles, None, &settings),
    })
}

fn check_all<'py>(
    puzzles: &Batch,
    attempts: Option<&Batch>,
    settings: &Settings<'_, 'py>,
) -> PyResult<Bound<'py, PyAny>> {
    let (py, len, shape) = (settings.py, puzzles.len(), puzzles.shape());
    if let Some(other) = attempts.map(Batch::len).filter(|&other| other != len) {
        return Err(value_error(format!("there are {len} puzzles, but {other} attempts")));
    }
    let answer = |index, input: &Input, stop: &_| {
        shape.admit(input)?;
        let game = match attempts {
            Some(attempts) => attempts
                .get(index, options_like(input, attempts.is_long_text(index)).as_ref())
                .and_then(|attempt| attempted(input, &attempt))
                .map_err(|cause| format!("its attempt: {cause}"))?,
            None if puzzles.is_long_text(index) => {
                puzzles.get(index, Some(&Options::default().for_games()))?.puzzle()
            }
            None => saved(input)?,
        };
        logic::check(&*game, stop).map_err(|stopped| stopped.to_string())
    };
    let (wrong, mut statuses) =
        (array::zeros::<bool>(py, &[len, shape.extent.0, shape.extent.1])?, vec![0; len]);
    let mut cells = wrong.readwrite();
    let cells = cells.as_slice_mut()?;
    puzzles.answer_each(settings, Pace::Slow, answer, |index, check| {
        statuses[index] = array::code(&STATUSES, check.status());
        for cell in check.mistakes().iter().map(|mistake| mistake.cell) {
            cells[index * shape.area() + cell.row * shape.extent.1 + cell.column] = true;
        }
    })?;
    class(py, "Checks")?.call1((array::of_names(py, &STATUSES, &statuses)?, &wrong))
}
