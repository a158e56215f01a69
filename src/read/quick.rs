//! The short cut for plain lines and plain tables of classic puzzles.
//!
//! It changes nothing but speed. It takes only a line on which nothing can be a rule, and leaves
//! any other to the forms.

use super::{Content, Entry};
use crate::Grid;
use crate::puzzle::geometry::CELLS;

/// Any longer word might be a puzzle.
const LONGEST_NUMBER: usize = 15;

/// What a column of a plain table holds.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Column {
    Puzzle,
    Solution,
    /// Its name says that it is harmless, unless it holds cells.
    Harmless,
    /// It is harmless while it holds numbers.
    Unknown,
    /// The same, but a 1 may turn a rule on, since it has held no other number but 0.
    Flag,
}

/// The delimiter and the columns of a table in which no name is a rule's.
pub(super) type Columns<'a> = (u8, &'a [Column]);

/// The puzzles that a run of lines held.
pub(super) struct Run {
    pub bytes: usize,
    pub count: usize,
    /// The last puzzle, which is not handed on, since the next line may bear on it.
    pub last: Grid,
}

/// Reads up to `most` lines from the start of `text`, whose number is `line`.
pub(super) fn run(
    text: &[u8],
    line: u64,
    table: Option<Columns>,
    most: usize,
    sink: impl FnMut(Entry),
) -> Option<Run> {
    match table {
        Some(layout) => run_of(|text| in_table(text, layout), text, line, most, sink),
        None if plain(text).is_some() => run_of(plain, text, line, most, sink),
        None => run_of(among_numbers, text, line, most, sink),
    }
}

fn run_of(
    read: impl Fn(&[u8]) -> Option<(Grid, &[u8])>,
    text: &[u8],
    line: u64,
    most: usize,
    mut sink: impl FnMut(Entry),
) -> Option<Run> {
    let (mut last, mut rest) = read(text).filter(|(grid, _)| is_open(grid))?;
    let mut count = 1;
    while count < most
        && let Some((grid, after)) = read(rest)
        && is_open(&grid)
    {
        sink(Entry { line: line + count as u64 - 1, content: Content::Grid(last), id: None });
        (last, rest, count) = (grid, after, count + 1);
    }
    Some(Run { bytes: text.len() - rest.len(), count, last })
}

/// Whether a grid has too many blanks to be a solution or a map of regions.
#[inline]
pub(super) fn is_open(grid: &Grid) -> bool {
    // Counting in bytes compiles to the widest vector code.
    grid.digits().iter().map(|&digit| u8::from(digit == 0)).fold(0, u8::wrapping_add) > 12
}

#[inline]
fn after_line_end(text: &[u8]) -> Option<&[u8]> {
    let ([b'\n', rest @ ..] | [b'\r', b'\n', rest @ ..]) = text else { return None };
    Some(rest)
}

/// Reads a line that is nothing but a puzzle.
#[inline]
fn plain(text: &[u8]) -> Option<(Grid, &[u8])> {
    let (cells, rest) = text.split_first_chunk()?;
    after_line_end(rest).and_then(|rest| Some((Grid::from_ascii(cells)?, rest)))
}

#[inline]
fn first_line(text: &[u8]) -> Option<(&[u8], &[u8])> {
    let (line, rest) = text.split_at(memchr::memchr2(b'\n', b'\r', text)?);
    Some((line, after_line_end(rest)?))
}

/// Whether a word is a short number, which may be in hexadecimal.
fn is_number(word: &[u8]) -> bool {
    word.len() <= LONGEST_NUMBER && word.iter().all(|it| it.is_ascii_hexdigit() || *it == b'.')
}

/// Reads a puzzle with numbers round it, and perhaps its solution after it.
fn among_numbers(text: &[u8]) -> Option<(Grid, &[u8])> {
    let (mut line, rest) = first_line(text)?;
    let mut puzzle: Option<Grid> = None;
    for _ in 0..8 {
        let length = memchr::memchr3(b' ', b',', b'\t', line).unwrap_or(line.len());
        match (<&[u8; CELLS]>::try_from(&line[..length]), &puzzle) {
            (Ok(cells), None) => puzzle = Some(Grid::from_ascii(cells)?),
            (Ok(cells), Some(_)) => is_full_board(cells).then_some(())?,
            _ => is_number(&line[..length]).then_some(())?,
        }
        match line.get(length + 1..) {
            Some(after) => line = after,
            None => return Some((puzzle?, rest)),
        }
    }
    None
}

/// Whether every row and column holds each digit once, as no map of regions does.
fn is_full_board(cells: &[u8; CELLS]) -> bool {
    let set = |set: u32, cell: &u8| set | 1 << cell.wrapping_sub(b'0').min(10);
    cells.chunks(9).all(|row| row.iter().fold(0, set) == 0x3fe)
        && (0..9).all(|column| cells[column..].iter().step_by(9).fold(0, set) == 0x3fe)
}

#[inline]
fn may_name_cells(field: &[u8]) -> bool {
    let is_row = |at: usize| field.get(at + 1).is_some_and(u8::is_ascii_digit);
    memchr::memchr2_iter(b'r', b'R', field).any(is_row)
}

fn in_table<'a>(text: &'a [u8], (delimiter, columns): Columns) -> Option<(Grid, &'a [u8])> {
    let (line, rest) = first_line(text)?;
    let has_marks = memchr::memchr2(b'"', b'=', line).is_some();
    let (mut unread, mut puzzle, mut solutions) = (Some(line), None, 0);
    for column in columns {
        let fields = unread?;
        let length = memchr::memchr(delimiter, fields).unwrap_or(fields.len());
        let mut field = &fields[..length];
        unread = fields.get(length + 1..);
        if has_marks {
            field = if let [b'"', inner @ .., b'"'] = field { inner } else { field };
            memchr::memchr2(b'"', b'=', field).is_none().then_some(())?;
        }
        match column {
            Column::Puzzle => puzzle = Grid::from_ascii(field.try_into().ok()?),
            Column::Solution => solutions += usize::from(field.len() >= CELLS),
            Column::Harmless => (field.len() < CELLS && !may_name_cells(field)).then_some(())?,
            Column::Flag => matches!(field, b"" | b"0").then_some(())?,
            Column::Unknown => is_number(field).then_some(())?,
        }
    }
    // Of two solutions, one may be a player's.
    Some((puzzle.filter(|_| unread.is_none() && solutions < 2)?, rest))
}
