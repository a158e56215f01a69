//! The board as Python sees it.

use std::fmt::Display;

use numpy::PyArray1;
use numpy::prelude::*;
use pyo3::IntoPyObjectExt;
use pyo3::prelude::*;
use pyo3::types::{PyBytes, PyDict, PyIterator, PyList, PyString, PyTuple, PyType};
use sudoku_dlx::write::{self, Board};
use sudoku_dlx::{Position, Puzzle, cover};

use super::Input;
use super::read::options;
use crate::arguments::Optional;
use crate::value_error;

/// A puzzle or its solution, of any size and variant. It cannot be changed.
///
/// `puzzle` is text in any form that the `sudoku` command reads, a flat or nested list, or an
/// array. A blank is 0 or None. The keywords are the command's flags: `variant="diagonal"`,
/// `regions="AAAB..."`, `cages="12:r1c1r1c2/..."`, `size=6`, `box="3x2"`, `alphabet="0-F"` and
/// `ignore_decorations=True`. Any other clue goes by its tag, as in `white_dot="r1c1r1c2"`.
///
/// `str(grid)` is one line, and `format(grid, "grid")` is framed. The other formats are "csv",
/// "json", "candidates", "svg", "link" and "dlx". `grid[row, column]` counts from 0. A grid equals
/// its line and its `tolist()`, converts with `numpy.asarray`, and draws itself in Jupyter.
#[pyclass(frozen, module = "sudoku_dlx")]
#[derive(Clone)]
pub struct Grid {
    input: Input,
    /// One value in range for each cell.
    solution: Option<Box<[u8]>>,
    id: Option<Box<str>>,
}

impl From<Input> for Grid {
    fn from(input: Input) -> Self {
        Self { input, solution: None, id: None }
    }
}

impl Grid {
    /// A puzzle with a solution that a solver found for it.
    pub fn solved(input: Input, values: &[u8]) -> Self {
        Self { input, solution: Some(values.into()), id: None }
    }

    pub fn with_id(self, id: Option<Box<str>>) -> Self {
        Self { id, ..self }
    }

    /// A puzzle with a solution that Python may have changed.
    pub fn checked(input: Input, values: &[u8]) -> PyResult<Self> {
        Puzzle::new(input.puzzle().rules().clone(), values).map_err(value_error)?;
        Ok(Self::solved(input, values))
    }

    /// The puzzle that this grid sets. In a solution, every cell is a given.
    pub fn as_input(&self) -> Input {
        let Some(values) = &self.solution else { return self.input.clone() };
        let puzzle = self.input.puzzle();
        let full = Puzzle::new(puzzle.rules().clone(), values);
        full.and_then(|full| full.with_alphabet(*puzzle.alphabet())).expect("values fit").into()
    }

    pub fn line(&self) -> String {
        let plain = match (&self.input, &self.solution) {
            (Input::Plain(grid), None) => Some(*grid),
            (Input::Plain(_), Some(values)) => sudoku_dlx::Grid::from_digits(values).ok(),
            (Input::Other(_), _) => None,
        };
        plain.map_or_else(|| self.write(write::line), |grid| grid.to_string())
    }

    fn write(&self, writer: impl FnOnce(&mut Vec<u8>, &Board)) -> String {
        let puzzle = self.input.puzzle();
        let board = Board::new(&puzzle);
        text(|out| writer(out, &self.solution.as_ref().map_or(board, |it| board.filled(it))))
    }

    /// What a writer that can fail writes.
    fn try_write<E: Display>(
        &self,
        writer: impl FnOnce(&mut Vec<u8>, &Board) -> Result<(), E>,
    ) -> PyResult<String> {
        let mut outcome = Ok(());
        let text = self.write(|out, board| outcome = writer(out, board));
        outcome.map(|()| text).map_err(value_error)
    }

    /// The value of each cell in whole rows.
    fn values(&self) -> Vec<u8> {
        let values = match (&self.solution, &self.input) {
            (Some(values), _) => values.to_vec(),
            (None, Input::Plain(grid)) => grid.digits().to_vec(),
            (None, Input::Other(puzzle)) => puzzle.givens(),
        };
        self.input.spread(&values).into_owned()
    }

    /// Tuples, so that an assignment to a cell fails and is not lost.
    fn rows<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyTuple>> {
        let values = self.values();
        let rows = values.chunks(self.input.extent().1).map(|row| PyTuple::new(py, row));
        PyTuple::new(py, rows.collect::<PyResult<Vec<_>>>()?)
    }
}

#[pymethods]
impl Grid {
    #[new]
    #[pyo3(signature = (puzzle, **rules))]
    pub fn new(puzzle: &Bound<PyAny>, rules: Option<&Bound<PyDict>>) -> PyResult<Self> {
        match (puzzle.cast::<Self>(), options(rules)?) {
            (Ok(grid), None) => Ok(grid.get().clone()),
            (_, options) => Input::with_options(puzzle, options.as_ref()).map(Self::from),
        }
    }

    /// The largest value, which is the number of cells in a row unless grids overlap.
    #[getter]
    fn size(&self) -> usize {
        self.input.side()
    }

    /// What its file calls it, such as the value of an `id` column, or None.
    #[getter]
    pub fn id(&self) -> Option<&str> {
        self.id.as_deref()
    }

    /// The digits that its givens and pencil marks leave to each cell, as rows of lists.
    #[getter]
    fn marks(&self) -> Vec<Vec<Vec<u32>>> {
        let puzzle = self.as_input().puzzle();
        let digits =
            |set: &u32| (1..=u32::BITS).filter(|digit| set >> (digit - 1) & 1 == 1).collect();
        let sets = self.input.spread(puzzle.marks());
        sets.chunks(self.input.extent().1).map(|row| row.iter().map(digits).collect()).collect()
    }

    /// The rows as lists of integers, with 0 for a blank or a gap between grids.
    fn tolist<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyList>> {
        let values = self.values();
        let rows = values.chunks(self.input.extent().1).map(|row| PyList::new(py, row));
        PyList::new(py, rows.collect::<PyResult<Vec<_>>>()?)
    }

    #[pyo3(signature = (dtype=None, copy=None))]
    fn __array__<'py>(
        &self,
        py: Python<'py>,
        dtype: Optional<'_, 'py>,
        copy: Option<bool>,
    ) -> PyResult<Bound<'py, PyAny>> {
        if copy == Some(false) {
            return Err(value_error("a Grid cannot become an array without a copy"));
        }
        let array =
            PyArray1::from_slice(py, &self.values()).reshape(self.input.extent())?.into_any();
        match dtype {
            Some(dtype) => array.call_method1("astype", (dtype,)),
            None => Ok(array),
        }
    }

    fn __len__(&self) -> usize {
        self.input.extent().0
    }

    fn __iter__<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyIterator>> {
        self.rows(py)?.try_iter()
    }

    fn __getitem__<'py>(&self, key: &Bound<'py, PyAny>) -> PyResult<Bound<'py, PyAny>> {
        let rows = self.rows(key.py())?.into_any();
        match key.extract::<(isize, Bound<PyAny>)>() {
            Ok((row, column)) => rows.get_item(row)?.get_item(column),
            Err(_) => rows.get_item(key),
        }
    }

    fn __eq__(&self, py: Python, other: &Bound<PyAny>) -> PyResult<Py<PyAny>> {
        if let Ok(other) = other.cast::<Self>() {
            (self.line() == other.get().line()).into_py_any(py)
        } else if other.is_instance_of::<PyString>() {
            other.eq(self.line())?.into_py_any(py)
        } else if other.is_instance_of::<PyList>() {
            other.eq(self.tolist(py)?)?.into_py_any(py)
        } else {
            Ok(py.NotImplemented())
        }
    }

    fn __hash__(&self, py: Python) -> PyResult<isize> {
        PyString::new(py, &self.line()).hash()
    }

    fn __str__(&self) -> String {
        self.line()
    }

    fn __repr__(&self, py: Python) -> PyResult<String> {
        Ok(format!("Grid({})", PyString::new(py, &self.line()).repr()?))
    }

    #[pyo3(signature = (name, /))]
    fn __format__(&self, name: &str) -> PyResult<String> {
        Ok(match name {
            "" | "line" => self.write(write::line),
            "grid" => self.write(write::grid),
            "candidates" => self.write(write::candidates),
            "csv" => self.write(write::csv),
            "json" => self.write(write::json),
            "svg" => self.write(write::svg),
            "link" => self.try_write(write::link)?,
            "dlx" => self.try_write(|out, _| {
                cover::encode(&self.as_input().puzzle()).named().write_knuth(out)
            })?,
            _ => {
                return Err(value_error(
                    "the formats are line, grid, candidates, csv, json, svg, link and dlx",
                ));
            }
        })
    }

    fn _repr_svg_(&self) -> String {
        self.write(write::svg)
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyTuple>> {
        let puzzle = match &self.input {
            Input::Plain(grid) => grid.to_string(),
            Input::Other(puzzle) => text(|out| write::json(out, &Board::new(puzzle))),
        };
        let solution = self.solution.as_ref().map(|values| PyBytes::new(py, values));
        let position =
            self.input.other().and_then(|it| it.position()).map(|it| (&it.entries, &it.struck));
        let is_unclear = self.input.other().is_some_and(|it| it.has_unclear_position());
        (
            py.get_type::<Self>().getattr("_restore")?,
            (puzzle, solution, position, self.id(), is_unclear),
        )
            .into_pyobject(py)
    }

    /// A pickle of version 0.1 has only the puzzle and the solution.
    #[classmethod]
    #[pyo3(signature = (puzzle, solution, position=None, id=None, is_unclear=false))]
    fn _restore(
        _: &Bound<PyType>,
        puzzle: &Bound<PyAny>,
        solution: Option<&[u8]>,
        position: Option<(Vec<u8>, Vec<u32>)>,
        id: Option<&str>,
        is_unclear: bool,
    ) -> PyResult<Self> {
        let position = position.map(|(entries, struck)| Position { entries, struck });
        let input = Input::new(puzzle)?.with_position(position, is_unclear)?;
        let grid = match solution {
            Some(values) => Self::checked(input, values)?,
            None => input.into(),
        };
        Ok(grid.with_id(id.map(Box::from)))
    }
}

/// What a writer writes, without the line end.
pub fn text(writer: impl FnOnce(&mut Vec<u8>)) -> String {
    let mut out = Vec::new();
    writer(&mut out);
    String::from_utf8_lossy(&out).trim_end_matches('\n').to_owned()
}
