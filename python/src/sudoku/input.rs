//! One puzzle, from text, nested lists, an array or a `Grid`.

use std::borrow::Cow;
use std::sync::Arc;

use numpy::prelude::*;
use pyo3::intern;
use pyo3::prelude::*;
use pyo3::types::{PyBytes, PyDict, PyInt, PyList, PySequence, PyString, PyTuple};
use sudoku_dlx::read::{Content, Options, ReadError};
use sudoku_dlx::{Position, Puzzle, Solution, Sudoku, View, write};

use super::Grid;
use crate::array::{self, Array, OUT_OF_RANGE};
use crate::{type_error, value_error};

/// The cells of the classic board.
pub const CELLS: usize = 81;
/// The cells of the largest board.
const MOST_CELLS: usize = 25 * 25;

/// The rows of a samurai, which is known by its shape.
const SAMURAI: usize = 21;

/// A puzzle. The commonest kind takes no allocation, and is solved within milliseconds.
#[derive(Clone)]
pub enum Input {
    Plain(sudoku_dlx::Grid),
    Other(Arc<Puzzle>),
}

impl Input {
    /// Takes anything that stands for one puzzle.
    pub fn new(object: &Bound<PyAny>) -> PyResult<Self> {
        Self::with_options(object, None)
    }

    pub fn with_options(object: &Bound<PyAny>, options: Option<&Options>) -> PyResult<Self> {
        if let Ok(text) = object.cast::<PyString>() {
            Self::from_text(text.to_str()?, options).map_err(value_error)
        } else if let Ok(grid) = object.cast::<Grid>() {
            let input = grid.get().as_input();
            let Some(options) = options else { return Ok(input) };
            let puzzle = input.puzzle();
            let ruled = Self::from_text(&puzzle.to_string(), Some(options)).map_err(bare)?;
            ruled.with_position(puzzle.position().cloned(), puzzle.has_unclear_position())
        } else if is_list(object) {
            Self::from_list(object, options)
        } else if let Ok(bytes) = object.cast::<PyBytes>() {
            Self::from_bytes(bytes.as_bytes(), options).map_err(value_error)
        } else if is_array_like(object)? {
            Self::from_array(&array::as_array(object)?, options)
        } else {
            Err(type_error("a puzzle must be a string, a list, an array or a Grid", object))
        }
    }

    #[inline]
    pub fn from_text(text: &str, options: Option<&Options>) -> Result<Self, ReadError> {
        match text.parse() {
            Ok(grid) if options.is_none() => Ok(Self::Plain(grid)),
            _ => Self::from_bytes(text.as_bytes(), options),
        }
    }

    fn from_bytes(text: &[u8], options: Option<&Options>) -> Result<Self, ReadError> {
        options.cloned().unwrap_or_default().read_one(text).map(Self::from)
    }

    /// Takes the cells in row order, with 0 for a blank.
    #[inline]
    pub fn from_values(values: &[u8], options: Option<&Options>) -> Result<Self, ReadError> {
        match sudoku_dlx::Grid::from_digits(values) {
            Ok(grid) if options.is_none() => Ok(Self::Plain(grid)),
            _ => {
                let cells = options.cloned().unwrap_or_default().puzzle(values).map(Self::from);
                let may_have_gaps =
                    values.len() == SAMURAI.pow(2) || (cells.is_err() && options.is_some());
                may_have_gaps
                    .then(|| Self::from_rows_with_gaps(values, options))
                    .flatten()
                    .map_or(cells, Ok)
            }
        }
    }

    /// Overlapping grids, if the reader finds them in these rows as JSON.
    fn from_rows_with_gaps(values: &[u8], options: Option<&Options>) -> Option<Self> {
        let rows = Vec::from_iter(values.chunks(side_of(&[values.len()])?));
        let input = Self::from_text(&format!("{rows:?}"), options).ok()?;
        (input.extent().0 > input.side()).then_some(input)
    }

    pub fn from_content(content: Content) -> Result<Self, ReadError> {
        match content {
            Content::Grid(grid) => Ok(Self::Plain(grid)),
            Content::Puzzle(puzzle) => Ok(Self::Other(puzzle.into())),
            Content::Error(error) => Err(*error),
        }
    }

    fn from_array(array: &Array, options: Option<&Options>) -> PyResult<Self> {
        if side_of(array.shape()).is_none() && array::is_numeric(array) {
            let shape = array::shape(array)?;
            let hint = if array.ndim() == 3 { "; the _batch functions take many" } else { "" };
            return Err(value_error(format!(
                "a puzzle has a shape such as (9, 9) or (81,), up to (25, 25), not {shape}{hint}"
            )));
        }
        if matches!(array.dtype().kind(), b'O' | b'U' | b'T') && array.ndim() > 0 {
            return Self::from_list(&array.call_method0("tolist")?, options);
        }
        array::read(array, |read| {
            let values = &mut [0; MOST_CELLS][..array.len()];
            read(0, values);
            Self::from_values(values, options).map_err(value_error)
        })
    }

    fn from_list(list: &Bound<PyAny>, options: Option<&Options>) -> PyResult<Self> {
        let Some(values) = numbers_in(list)? else {
            if let Ok(rows) = list.extract::<[[char; 9]; 9]>()
                && let Ok(grid) = String::from_iter(rows.as_flattened()).parse()
                && options.is_none()
            {
                return Ok(Self::Plain(grid));
            }
            // Any other text in cells is for the reader, which knows it as JSON.
            let py = list.py();
            let to_list = py.import("operator")?.call_method1("methodcaller", ("tolist",))?;
            let settings = PyDict::new(py);
            settings.set_item("default", to_list)?;
            settings.set_item("ensure_ascii", false)?;
            let text = py.import("json")?.call_method("dumps", (list,), Some(&settings));
            let text = text.map_err(|_| value_error("a puzzle's cells must be numbers or text"))?;
            return Self::from_text(text.extract()?, options).map_err(bare);
        };
        Self::from_values(&values, options).map_err(value_error)
    }

    pub fn with_position(self, position: Option<Position>, is_unclear: bool) -> PyResult<Self> {
        if is_unclear {
            return Ok(Puzzle::clone(&self.puzzle()).with_unclear_position().into());
        }
        let Some(position) = position else { return Ok(self) };
        Puzzle::clone(&self.puzzle()).with_position(position).map(Self::from).map_err(value_error)
    }

    pub fn side(&self) -> usize {
        match self {
            Self::Plain(_) => 9,
            Self::Other(puzzle) => puzzle.side(),
        }
    }

    pub fn puzzle(&self) -> Arc<Puzzle> {
        match self {
            Self::Plain(grid) => Arc::new(grid.into()),
            Self::Other(puzzle) => puzzle.clone(),
        }
    }

    /// The puzzle, unless it is plain.
    pub const fn other(&self) -> Option<&Arc<Puzzle>> {
        if let Self::Other(puzzle) = self { Some(puzzle) } else { None }
    }

    /// The rows and columns of the board, which are more than its side if grids overlap.
    pub fn extent(&self) -> (usize, usize) {
        self.other().map_or((9, 9), |puzzle| puzzle.rules().extent())
    }

    /// What each cell holds in whole rows, with zeros in the gaps between overlapping grids.
    pub fn spread<'a, T: Copy + Default>(&self, cells: &'a [T]) -> Cow<'a, [T]> {
        self.other().map_or(cells.into(), |puzzle| write::spread(puzzle.rules(), cells))
    }

    /// Undoes [`spread`](Self::spread).
    pub fn gather(&self, rows: &[u8]) -> Vec<u8> {
        let (puzzle, columns) = (self.puzzle(), self.extent().1);
        let places = (0..puzzle.rules().cells()).map(|cell| puzzle.rules().place(cell));
        places.filter_map(|cell| rows.get(cell.row * columns + cell.column).copied()).collect()
    }
}

impl From<Puzzle> for Input {
    fn from(puzzle: Puzzle) -> Self {
        Self::from_content(Ok(puzzle).into()).expect("a puzzle is not an error")
    }
}

impl Sudoku for Input {
    type Solution = Solution;

    #[inline]
    fn view(&self) -> View<'_> {
        match self {
            Self::Plain(grid) => View::Grid(grid),
            Self::Other(puzzle) => View::Puzzle(puzzle),
        }
    }
}

/// The side of a board that is given as rows, or as one run of cells.
pub fn side_of(shape: &[usize]) -> Option<usize> {
    let side = match *shape {
        [rows, columns] if rows == columns => rows,
        [cells] if cells.isqrt().pow(2) == cells => cells.isqrt(),
        _ => return None,
    };
    (4..=MOST_CELLS.isqrt()).contains(&side).then_some(side)
}

pub fn is_array_like(object: &Bound<PyAny>) -> PyResult<bool> {
    object.hasattr(intern!(object.py(), "__array__"))
}

fn is_list(object: &Bound<PyAny>) -> bool {
    object.is_instance_of::<PyList>() || object.is_instance_of::<PyTuple>()
}

/// An error in text that the user never saw, so without its line and column.
fn bare(error: ReadError) -> PyErr {
    value_error(error.cause)
}

/// The cells of a flat or nested list, or `None` if it holds text.
fn numbers_in(list: &Bound<PyAny>) -> PyResult<Option<Vec<u8>>> {
    let (mut values, rows) = (Vec::with_capacity(CELLS), list.len()?);
    if rows > MOST_CELLS {
        return Err(value_error(format!("a list of {rows} entries is too long for one puzzle")));
    }
    let mut width = None;
    for (row, number) in list.try_iter()?.zip(1..) {
        let (row, start) = (row?, values.len());
        let is_row = is_list(&row) || (!row.is_instance_of::<PyInt>() && is_vector(&row)?);
        let is_numeric = match row.cast::<PyList>() {
            _ if !is_row => push_cell(&mut values, &row)?,
            _ if row.len()? != rows => {
                let found = row.len()?;
                let cause = format!("row {number} has {found} cells, but there are {rows} rows");
                return Err(value_error(cause));
            }
            Ok(list) => push_cells(&mut values, list.iter().map(Ok))?,
            Err(_) => push_cells(&mut values, row.try_iter()?)?,
        };
        if !is_numeric {
            return Ok(None);
        } else if *width.get_or_insert(values.len() - start) != values.len() - start {
            return Err(value_error("a puzzle must be a list of rows or of cells, not of both"));
        }
    }
    Ok(Some(values))
}

/// Whether something other than a list or a tuple is a row, and not a cell.
fn is_vector(object: &Bound<PyAny>) -> PyResult<bool> {
    let is_cell = object.is_none() || object.is_instance_of::<PyString>();
    Ok(!is_cell
        && (object.cast::<PySequence>().is_ok()
            || (is_array_like(object)? && object.len().is_ok())))
}

fn push_cells<'py>(
    values: &mut Vec<u8>,
    cells: impl Iterator<Item = PyResult<Bound<'py, PyAny>>>,
) -> PyResult<bool> {
    for cell in cells {
        if !push_cell(values, &cell?)? {
            return Ok(false);
        }
    }
    Ok(true)
}

/// Appends a cell and returns true, unless it is text.
#[inline]
fn push_cell(values: &mut Vec<u8>, cell: &Bound<PyAny>) -> PyResult<bool> {
    values.push(if cell.is_exact_instance_of::<PyInt>() {
        cell.extract().unwrap_or(OUT_OF_RANGE)
    } else if cell.is_none() {
        0
    } else if cell.is_instance_of::<PyString>() {
        return Ok(false);
    } else {
        let refusal = |_| type_error("a cell must be a number, a string or None", cell);
        array::narrow_float(cell.extract().map_err(refusal)?)
    });
    Ok(true)
}
