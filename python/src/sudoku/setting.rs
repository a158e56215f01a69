//! For setters: true candidates, spare clues, and what breaks a puzzle.

use std::time::Duration;

use numpy::PyArrayDyn;
use numpy::prelude::*;
use pyo3::prelude::*;
use sudoku_dlx::generate::{self, Clue};
use sudoku_dlx::{Puzzle, Solver};

use super::batch::{Batch, MANY, Pace};
use super::solver::{if_proper, no_solution};
use super::{Grid, Input};
use crate::settings::{Keywords, Settings};
use crate::wait::{Wait, timed_out};
use crate::{array, value_error};

/// The puzzle with the digits that each cell holds in at least one solution, as its `marks`.
///
/// Raises NoSolutionError if there is none.
#[pyfunction]
#[pyo3(signature = (puzzle, *, timeout=None))]
pub fn candidates(py: Python, puzzle: &Bound<PyAny>, timeout: Option<f64>) -> PyResult<Grid> {
    let (input, wait) = (Input::new(puzzle)?, Wait::new(timeout)?);
    let sets = wait.until_done(py, |stop| Solver::new().stop(stop).candidates(&input))?;
    if sets.contains(&0) {
        return Err(no_solution(py, wait, &input));
    }
    let puzzle = input.puzzle();
    let marked = Puzzle::from_marks(puzzle.rules().clone(), sets)
        .and_then(|it| it.with_alphabet(*puzzle.alphabet()));
    Ok(Input::from(marked.map_err(value_error)?).into())
}

/// `candidates` for each of many puzzles of one size, as an (n, rows, columns, size) Boolean array.
///
/// The last index is the digit less one. A puzzle that has no solution, or is noted in `errors`, is
/// all False. The settings are `timeout`, `threads` and `errors`, as for `solve_batch`.
#[pyfunction]
#[pyo3(signature = (puzzles, **settings))]
pub fn candidates_batch<'py>(
    puzzles: &Bound<'py, PyAny>,
    settings: Option<&Keywords<'py>>,
) -> PyResult<Bound<'py, PyArrayDyn<bool>>> {
    let settings = Settings::new(puzzles.py(), settings, MANY)?;
    Batch::with("puzzles", puzzles, &settings, |batch| {
        let shape = batch.shape();
        let marks = array::zeros::<bool>(
            puzzles.py(),
            &[batch.len(), shape.extent.0, shape.extent.1, shape.side],
        )?;
        let mut flags = marks.readwrite();
        let flags = flags.as_slice_mut()?;
        let answer = |_: &_, inputs: &[Input], stop: &_| {
            let found = Solver::new().stop(stop).candidates_batch(inputs);
            found.iter().zip(inputs).map(|(sets, input)| input.spread(sets).into_owned()).collect()
        };
        let admit = |input: &Input| shape.admit(input);
        batch.answer(&settings, Pace::Uneven, admit, answer, |index, sets: Vec<u32>| {
            let cells = flags[index * shape.area() * shape.side..].chunks_mut(shape.side);
            for (set, cell) in sets.into_iter().zip(cells) {
                cell.iter_mut().zip(0..).for_each(|(flag, bit)| *flag = set >> bit & 1 == 1);
            }
            Ok(())
        })?;
        Ok(marks.clone())
    })
}

/// The puzzle with givens and other clues removed until none can go.
///
/// Raises NoSolutionError or MultipleSolutionsError unless it has exactly one solution.
#[pyfunction]
#[pyo3(signature = (puzzle, *, timeout=None))]
pub fn reduce(py: Python, puzzle: &Bound<PyAny>, timeout: Option<f64>) -> PyResult<Grid> {
    let input = Input::new(puzzle)?;
    let reduced =
        if_proper(py, Wait::new(timeout)?, &input, |stop| generate::reduce(&input.puzzle(), stop))?;
    Ok(Input::from(reduced).into())
}

/// Each clue that could go alone, as `sudoku reduce --list` names them: "r1c2=5", or a rule's tag.
#[pyfunction]
#[pyo3(signature = (puzzle, *, timeout=None))]
pub fn spare_clues(
    py: Python,
    puzzle: &Bound<PyAny>,
    timeout: Option<f64>,
) -> PyResult<Vec<String>> {
    let input = Input::new(puzzle)?;
    let puzzle = input.puzzle();
    let clues =
        if_proper(py, Wait::new(timeout)?, &input, |stop| generate::spare_clues(&puzzle, stop))?;
    let name = |clue| match clue {
        Clue::Given { cell, value } => format!("{cell}={}", puzzle.alphabet().name(value)),
        rule => rule.to_string(),
    };
    Ok(clues.into_iter().map(name).collect())
}

/// A sentence that names givens, regions and rules that cannot all hold, or None if they can.
///
/// None of them could be left out of it, unless a `timeout` cut the search short, which it says.
#[pyfunction]
#[pyo3(signature = (puzzle, *, timeout=None))]
pub fn conflict(
    py: Python,
    puzzle: &Bound<PyAny>,
    timeout: Option<f64>,
) -> PyResult<Option<String>> {
    let input = Input::new(puzzle)?;
    let (found, is_late) = Wait::new(timeout)?
        .so_far(py, |stop| Solver::new().stop(stop).conflict(&input, Duration::MAX))?;
    match found {
        Ok(Some(conflict)) if !conflict.is_minimal => {
            Ok(Some(format!("{conflict} (fewer may be to blame)")))
        }
        Ok(conflict) => Ok(conflict.map(|it| it.to_string())),
        Err(_) if is_late => Err(timed_out()),
        Err(_) => Err(value_error("the puzzle's rules are too large to be taken apart")),
    }
}
