//! Reading puzzles in the forms that people paste, save and download.
//!
//! Each line is recognised as the start of one form, and that form's reader takes the text, as
//! `docs/formats.md` sets out. Whatever comes with a puzzle is a rule, which is honoured or
//! refused, or is harmless. What is malformed becomes an error in its place, and reading goes on.
//!
//! ```
//! use sudoku_dlx::read::{Options, Reader};
//!
//! let text = "Warm-up\n1 . | . .\n. . | 2 .\n. 3 | . .\n. . | . 4\n";
//! for entry in Reader::new(text.as_bytes(), Options::default()) {
//!     assert_eq!(entry.line, 2);
//!     assert_eq!(entry.content.into_puzzle()?.side(), 4);
//! }
//! # Ok::<(), sudoku_dlx::read::ReadError>(())
//! ```

mod bytes;
mod clue;
mod foreign;
mod form;
mod found;
mod id;
mod names;
mod options;
mod prose;
mod queue;
mod quick;
mod remark;
mod rule;
mod settle;
mod source;
mod text;
mod value;

use std::fmt;
use std::io::Read;
use std::str::FromStr;

pub use options::Options;
pub(crate) use remark::is_mistitled;

use crate::{Grid, Puzzle};
use form::Parser;
use source::Source;

/// The most bytes in a line, a JSON object or an XML document.
const LONGEST_TEXT: usize = 16 << 20;
/// The most brackets that may be open at once.
const DEEPEST_NESTING: usize = 64;

fn too_long(line: u64) -> ReadError {
    ReadError::at(line, format!("longer than the limit of {} MiB", LONGEST_TEXT >> 20))
}

fn too_deep() -> String {
    format!("brackets are nested deeper than the limit of {DEEPEST_NESTING}")
}

/// One puzzle of an input, or the error in its place.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Entry {
    /// The line that it starts on, from 1.
    pub line: u64,
    /// What was read.
    pub content: Content,
    /// What the input calls it, from a reader that is [keeping ids](Reader::keeping_ids).
    pub id: Option<Box<str>>,
}

/// What an [`Entry`] holds.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Content {
    /// A classic puzzle that is nothing but givens in the digits 1-9.
    Grid(Grid),
    /// Any other puzzle.
    Puzzle(Box<Puzzle>),
    /// Text that should have been a puzzle.
    Error(Box<ReadError>),
}

impl Content {
    /// The puzzle, in the type that holds any.
    ///
    /// # Errors
    /// If the content is an error.
    pub fn into_puzzle(self) -> Result<Puzzle, ReadError> {
        match self {
            Self::Grid(grid) => Ok(Puzzle::from(&grid)),
            Self::Puzzle(puzzle) => Ok(*puzzle),
            Self::Error(error) => Err(*error),
        }
    }
}

impl From<Result<Puzzle, ReadError>> for Content {
    fn from(read: Result<Puzzle, ReadError>) -> Self {
        match read {
            Err(error) => Self::Error(Box::new(error)),
            Ok(puzzle) => match puzzle.grid() {
                Some(grid) if Puzzle::from(&grid) == puzzle => Self::Grid(grid),
                _ => Self::Puzzle(Box::new(puzzle)),
            },
        }
    }
}

/// Why some text is not a puzzle.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ReadError {
    /// The line, from 1, unless the fault is the whole input's.
    pub line: Option<u64>,
    /// The character or, in a spreadsheet, the field, from 1, if the fault is in one cell.
    pub column: Option<usize>,
    /// What is wrong.
    pub cause: String,
}

impl ReadError {
    /// A fault of the whole input.
    pub fn new(cause: impl ToString) -> Self {
        Self { line: None, column: None, cause: cause.to_string() }
    }

    fn at(line: u64, cause: impl ToString) -> Self {
        Self { line: Some(line), ..Self::new(cause) }
    }
}

impl fmt::Display for ReadError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (self.line, self.column) {
            (Some(line), Some(column)) => write!(f, "line {line}, column {column}: ")?,
            (Some(line), None) => write!(f, "line {line}: ")?,
            (None, _) => {}
        }
        f.write_str(&self.cause)
    }
}

impl std::error::Error for ReadError {}

/// Streams the entries of an input in order, in constant memory.
///
/// An input that holds no puzzle at all gives one error, so there is always an entry.
pub struct Reader<R> {
    source: Source<R>,
    parser: Parser,
    is_eager: bool,
    ended: bool,
}

impl<R: Read> Reader<R> {
    /// Reads UTF-8, or UTF-16 with a byte-order mark. The input needs no buffer of its own.
    pub fn new(input: R, options: Options) -> Self {
        Self {
            source: Source::new(input),
            parser: Parser::new(options),
            is_eager: false,
            ended: false,
        }
    }

    /// Hands out a puzzle as soon as the input pauses after it, for a person or a program that
    /// waits for each answer. By default a puzzle waits for the lines below it, which may hold its
    /// rules. A rule that comes too late is an error.
    #[must_use]
    pub fn eager(self) -> Self {
        Self { is_eager: true, ..self }
    }

    /// Gives each entry its id, if it has one: a column or member such as `id` or `name`, the words
    /// before it on its line, the comment after it, or a numbered title above it.
    #[must_use]
    pub fn keeping_ids(mut self) -> Self {
        self.parser.queue.keeps_ids = true;
        self
    }

    /// Appends up to `most` entries to `batch`, and returns how many, which is 0 only at the end.
    ///
    /// It waits for input only until it has one entry.
    pub fn fill(&mut self, batch: &mut Vec<Entry>, most: usize) -> usize {
        self.read_into(most.max(1), |entry| batch.push(entry))
    }

    fn read_into(&mut self, most: usize, mut sink: impl FnMut(Entry)) -> usize {
        let mut poured = 0;
        while poured < most {
            if let Some(entry) = self.parser.queue.pop() {
                sink(entry);
                poured += 1;
            } else if self.ended {
                break;
            } else if let Some(count) = self.short_cut(most - poured, &mut sink) {
                poured += count;
            } else if let Some((number, bytes)) = self.source.line() {
                // The strict check is several times as fast.
                let line = str::from_utf8(bytes)
                    .map_or_else(|_| String::from_utf8_lossy(bytes), Into::into);
                let fed = self.parser.feed(number, &line);
                self.parser.queue.name_held(number, &line);
                fed.unwrap_or_else(|fault| self.end(Some(fault)));
            } else {
                if self.is_eager && self.source.has_paused() && self.parser.is_between_puzzles() {
                    self.parser.queue.hurry();
                }
                if !self.parser.queue.ready.is_empty() {
                    continue;
                } else if poured > 0 {
                    break;
                }
                match self.source.refill() {
                    Ok(true) => {}
                    ended => self.end(ended.err()),
                }
            }
        }
        poured
    }

    /// Reads a run of plain lines if one is at hand, and returns how many entries it handed on.
    fn short_cut(&mut self, most: usize, sink: &mut impl FnMut(Entry)) -> Option<usize> {
        let (line, text) = self.source.unread();
        self.parser.queue.next_id.is_none().then_some(())?;
        quick::run(text, line, self.parser.short_cut()?, 1, drop)?;
        // A plain line comes next, so nothing more can bear on the puzzle before it.
        self.parser.queue.release();
        let before = self.parser.queue.pop().map(&mut *sink).into_iter().count();
        let (layout, most) = (self.parser.short_cut()?, most - before + 1);
        let run = if self.parser.queue.keeps_ids {
            let (field, mut lines) = (self.parser.id_field(), text.split(|&byte| byte == b'\n'));
            let mut id = || id::in_plain_line(lines.next()?, field);
            let name = |entry| sink(Entry { id: id().map(Into::into), ..entry });
            let run = quick::run(text, line, layout, most, name)?;
            self.parser.queue.next_id = id();
            run
        } else {
            quick::run(text, line, layout, most, sink)?
        };
        self.source.consume(run.bytes, run.count as u64);
        self.parser.resume(line + run.count as u64 - 1, &run.last, run.count as u64);
        Some(before + run.count - 1)
    }

    fn end(&mut self, fault: Option<ReadError>) {
        self.parser.finish(fault);
        if self.parser.queue.entries == 0 {
            self.parser.queue.fail(0, "no puzzle found");
            self.parser.queue.release();
        }
        self.ended = true;
    }
}

impl<R: Read> Iterator for Reader<R> {
    type Item = Entry;

    fn next(&mut self) -> Option<Entry> {
        let mut next = None;
        self.read_into(1, |entry| next = Some(entry));
        next
    }
}

impl FromStr for Puzzle {
    type Err = ReadError;

    /// Reads text that holds exactly one puzzle.
    fn from_str(text: &str) -> Result<Self, ReadError> {
        Options::default().read_one(text.as_bytes())
    }
}
