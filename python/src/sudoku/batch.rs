//! Many puzzles. Each thread reads a chunk and answers it while it is still in the cache.

use std::ops::{ControlFlow, Range};

use dlx::Stop;
use numpy::prelude::*;
use pyo3::exceptions::{PyTypeError, PyValueError};
use pyo3::prelude::*;
use pyo3::types::{PyBytes, PyMapping, PyString, PyTuple};
use sudoku_dlx::batch::{self, Turn};
use sudoku_dlx::read::Options;

use super::input::{CELLS, is_array_like, side_of};
use super::{Grid, Input};
use crate::settings::Settings;
use crate::{array, locate, type_error, value_error};

/// The settings of a batch that has no engine to choose.
pub const MANY: &[&str] = &["timeout", "threads", "errors"];

/// The most puzzles in a chunk, and the fewest that keep the solver's lanes full.
const CHUNK: Range<usize> = 128..2048;
/// The chunks for each thread, where puzzles are slow and differ in cost.
const SHARES: usize = 16;

/// A puzzle that cannot be answered: its position, and why.
type Fault = (usize, String);

pub struct Batch<'a> {
    source: Source<'a>,
    len: usize,
    /// Whether every puzzle is the size of a line of classic givens, and so is quick to solve.
    is_plain: bool,
}

enum Source<'a> {
    Array { read: array::Read<'a>, side: usize },
    List(Vec<Item<'a>>),
}

enum Item<'a> {
    Text(&'a str),
    Read(Box<Result<Input, String>>),
}

/// How long a plain puzzle takes.
#[derive(Clone, Copy, PartialEq)]
pub enum Pace {
    /// Microseconds, as in the solver's lanes.
    Lanes,
    /// The same as a rule, but some take seconds.
    Uneven,
    /// Each is answered alone.
    Slow,
}

impl Batch<'_> {
    /// Lends the puzzles of an array or of any other iterable. `name` is that of the argument.
    pub fn with<T>(
        name: &str,
        puzzles: &Bound<PyAny>,
        settings: &Settings,
        user: impl FnOnce(&Batch) -> PyResult<T>,
    ) -> PyResult<T> {
        let rule = format!("{name} must be a list or an array of puzzles");
        if puzzles.is_instance_of::<PyString>()
            || puzzles.is_instance_of::<PyBytes>()
            || puzzles.is_instance_of::<Grid>()
            || puzzles.cast::<PyMapping>().is_ok()
        {
            return Err(type_error(rule, puzzles));
        }
        let mut puzzles = puzzles.clone();
        if is_array_like(&puzzles)? {
            let array = array::as_array(&puzzles)?;
            if array::is_numeric(&array) {
                return Self::with_array(&array, user);
            }
            puzzles = array.call_method0("tolist")?;
        }
        puzzles.try_iter().map_err(|_| type_error(rule, &puzzles))?;
        // A tuple keeps the strings alive, whatever other threads do to a list.
        let tuple = puzzles.py().get_type::<PyTuple>().call1((puzzles,))?;
        Self::with_tuple(name, tuple.cast()?, settings.errors()?.is_some(), user)
    }

    fn with_array<T>(
        array: &array::Array,
        user: impl FnOnce(&Batch) -> PyResult<T>,
    ) -> PyResult<T> {
        let layout = array.shape().split_first().and_then(|(&len, one)| Some((len, side_of(one)?)));
        let Some((len, side)) = layout else {
            let shape = array::shape(array)?;
            let cause = format!("a batch has a shape such as (n, 9, 9) or (n, 81), not {shape}");
            return Err(value_error(cause));
        };
        array::read(array, |read| {
            user(&Batch { source: Source::Array { read, side }, len, is_plain: side == 9 })
        })
    }

    fn with_tuple<T>(
        name: &str,
        tuple: &Bound<PyTuple>,
        marks_faults: bool,
        user: impl FnOnce(&Batch) -> PyResult<T>,
    ) -> PyResult<T> {
        let (py, len, mut is_plain) = (tuple.py(), tuple.len(), true);
        let is_fault = |it: &PyErr| {
            it.is_instance_of::<PyTypeError>(py) || it.is_instance_of::<PyValueError>(py)
        };
        let mut items = Vec::with_capacity(len);
        for (index, object) in tuple.iter_borrowed().enumerate() {
            let item = match object.is_exact_instance_of::<PyString>() {
                true => object.extract().map(Item::Text),
                false => py
                    .check_signals()
                    .and(Input::new(&object))
                    .map(|it| Item::Read(Box::new(Ok(it)))),
            };
            let item = match item {
                Err(error) if marks_faults && is_fault(&error) => {
                    Item::Read(Box::new(Err(error.value(py).to_string())))
                }
                item => item.map_err(|error| locate(py, format_args!("{name}[{index}]"), error))?,
            };
            is_plain &= match &item {
                Item::Text(text) => text.trim_ascii_end().len() == CELLS,
                Item::Read(input) => !matches!(**input, Ok(Input::Other(_))),
            };
            items.push(item);
        }
        user(&Batch { source: Source::List(items), len, is_plain })
    }

    pub const fn len(&self) -> usize {
        self.len
    }

    /// The puzzle at a position. The options apply if it has yet to be read.
    #[inline]
    pub fn get(&self, index: usize, options: Option<&Options>) -> Result<Input, String> {
        let input = match &self.source {
            Source::Array { read, side: 9 } => {
                let mut values = [0; CELLS];
                read(index * CELLS, &mut values);
                Input::from_values(&values, options)
            }
            Source::Array { read, side } => {
                let mut values = vec![0; side * side];
                read(index * values.len(), &mut values);
                Input::from_values(&values, options)
            }
            Source::List(items) => match &items[index] {
                Item::Text(text) => Input::from_text(text, options),
                Item::Read(input) => return Result::clone(input),
            },
        };
        input.map_err(|error| error.to_string())
    }

    /// Whether a puzzle is text that has room for more than a classic grid.
    pub fn is_long_text(&self, index: usize) -> bool {
        let Source::List(items) = &self.source else { return false };
        matches!(&items[index], Item::Text(text) if text.len() > CELLS)
    }

    /// The board of the first puzzle that can be read, which arrays of answers take their shape from.
    pub fn shape(&self) -> Shape {
        let first = (0..self.len).find_map(|index| self.get(index, None).ok());
        let side = if let Source::Array { side, .. } = self.source { side } else { 9 };
        first.as_ref().map_or(Shape { side, extent: (side, side) }, Shape::of)
    }

    /// Gives `answer` the puzzles that are `admitted`, a chunk at a time and with their positions.
    /// `keep` gets its answers in order. Each fault goes in the caller's `errors`, or else the first
    /// is raised, on any number of threads.
    pub fn answer<T: Send>(
        &self,
        settings: &Settings,
        pace: Pace,
        admit: impl Fn(&Input) -> Result<(), String> + Sync,
        answer: impl Fn(&[usize], &[Input], &Stop) -> Vec<T> + Sync,
        mut keep: impl FnMut(usize, T) -> Result<(), String> + Send,
    ) -> PyResult<()> {
        let (threads, errors) = (settings.threads, settings.errors()?);
        let (size, marks_faults) = (self.chunk(pace, threads), errors.is_some());
        let mut answer_all = |stop: &Stop| {
            let starts = (0..self.len).step_by(size).take_while(|_| !stop.is_requested());
            let work = |(): &mut (), start: usize, _: &Turn<_>| {
                let (mut positions, mut inputs, mut faults) =
                    (Vec::with_capacity(size), Vec::with_capacity(size), Vec::new());
                for index in start..self.len.min(start + size) {
                    match self.get(index, None).and_then(|input| admit(&input).map(|()| input)) {
                        Ok(input) => {
                            positions.push(index);
                            inputs.push(input);
                        }
                        Err(cause) => faults.push((index, cause)),
                    }
                }
                (answer(&positions, &inputs, stop), positions, faults)
            };
            let mut faults = Vec::<Fault>::new();
            batch::map(
                threads,
                starts,
                || (),
                work,
                |(answers, positions, unread)| {
                    faults.extend(unread);
                    for (index, answer) in positions.into_iter().zip(answers) {
                        faults.extend(keep(index, answer).err().map(|cause| (index, cause)));
                    }
                    if marks_faults || faults.is_empty() {
                        ControlFlow::Continue(())
                    } else {
                        ControlFlow::Break(())
                    }
                },
            );
            faults.sort();
            faults
        };
        let is_brief = self.is_plain && pace == Pace::Lanes && self.len <= CHUNK.end;
        let faults = settings.measure(|wait, _| match is_brief {
            true => Ok(settings.py.detach(|| answer_all(&Stop::new()))),
            false => wait.aside(settings.py, answer_all),
        })?;
        faults.into_iter().try_for_each(|(index, cause)| match &errors {
            Some(errors) => errors.set_item(index, cause),
            None => Err(value_error(format!("puzzles[{index}]: {cause}"))),
        })
    }

    /// [`answer`](Self::answer), for work on one puzzle at a time that may find a fault itself.
    pub fn answer_each<T: Send>(
        &self,
        settings: &Settings,
        pace: Pace,
        answer: impl Fn(usize, &Input, &Stop) -> Result<T, String> + Sync,
        mut keep: impl FnMut(usize, T) + Send,
    ) -> PyResult<()> {
        let each = |positions: &[usize], inputs: &[Input], stop: &Stop| {
            let puzzles = positions.iter().zip(inputs).take_while(|_| !stop.is_requested());
            puzzles.map(|(&index, input)| answer(index, input, stop)).collect()
        };
        self.answer(
            settings,
            pace,
            |_| Ok(()),
            each,
            |index, answer: Result<T, String>| answer.map(|it| keep(index, it)),
        )
    }

    /// The number of puzzles in each chunk but the last.
    fn chunk(&self, pace: Pace, threads: usize) -> usize {
        match self.is_plain && pace != Pace::Slow {
            true => self.len.div_ceil(threads).clamp(CHUNK.start, CHUNK.end),
            false => (self.len / (threads * SHARES)).clamp(1, CHUNK.end),
        }
    }
}

/// The largest value of a board, and its rows and columns.
#[derive(Clone, Copy, PartialEq)]
pub struct Shape {
    pub side: usize,
    pub extent: (usize, usize),
}

impl Shape {
    fn of(input: &Input) -> Self {
        Self { side: input.side(), extent: input.extent() }
    }

    pub const fn area(self) -> usize {
        self.extent.0 * self.extent.1
    }

    /// Refuses a puzzle whose answer would not fit in the array.
    #[inline]
    pub fn admit(self, input: &Input) -> Result<(), String> {
        match Self::of(input) {
            own if own == self => Ok(()),
            own if own.side == self.side => {
                Err("its grids do not lie as the first puzzle's do".into())
            }
            own => {
                Err(format!("its size is {}, and the first puzzle's is {}", own.side, self.side))
            }
        }
    }
}
