//! Rows to grids.
//!
//! A grid is taken as soon as its last row comes, unless something about it could be read in two
//! ways: then the rows after it settle the matter.

mod margins;
mod row;
mod verdict;

pub use row::{Gap, LONGEST_ROW, Row};

use super::cells::Kind;
use super::draft::Draft;
use super::overlap;
use crate::Rules;
use crate::read::ReadError;
use crate::rules::usual_box_height;
use row::widen;
use verdict::Verdict;

/// The rows that are not yet part of a puzzle.
#[derive(Default)]
pub struct Rows {
    rows: Vec<Row>,
    /// A grid was taken, and there has been no gap since.
    follows_grid: bool,
    /// Labels have been seen above a grid, so they may also be below one.
    has_labels: bool,
}

impl Rows {
    pub fn is_empty(&self) -> bool {
        self.rows.is_empty()
    }

    /// Whether the rows so far, if there are any, leave their blanks empty.
    pub fn may_have_empty_cells(&self) -> bool {
        self.is_empty() || self.rows.iter().flat_map(Row::kinds).any(|kind| kind == Kind::Empty)
    }

    pub fn push(&mut self, row: Row) {
        self.rows.push(row);
    }

    /// Notes a border or an empty line.
    pub fn separate(&mut self, gap: Gap) {
        match self.rows.last_mut() {
            Some(last) => last.gap = widen(last.gap, gap),
            None => self.follows_grid = false,
        }
    }

    /// Drops a number that stands alone, as the count at the head of a list does.
    pub fn drop_numeral_if(&mut self, is_expected: bool) {
        if is_expected && matches!(&self.rows[..], [row] if row.is_number()) {
            self.rows.clear();
        }
    }

    /// Takes the next puzzle, if the rows at hand settle it. With `ended`, no more will come.
    /// `asked` is the side that was asked for.
    pub fn take(&mut self, asked: Option<usize>, ended: bool) -> Option<Result<Draft, ReadError>> {
        let ended = ended || self.rows.last()?.gap == Gap::Frames;
        let is_classic =
            asked.is_none_or(|side| side == 9) && self.rows.iter().all(|row| row.cells.len() == 9);
        let fewest = if is_classic { 9 } else { 4 };
        loop {
            if self.rows.len() < if ended { 1 } else { fewest } {
                return None;
            }
            self.drop_borders(ended);
            if self.starts_samurai() {
                return self.take_overlap(&Rules::samurai(), ended);
            }
            let width = self.usual_width()?;
            let (margin, side) = margins::frame(&self.rows, width, asked);
            if side < 4 {
                return Some(Err(self.refuse(1, String::new())));
            }
            let is_small = |row: &Row| row.kinds().all(|kind| kind.magnitude(1) <= 4);
            if self.rows.len() < side && !ended {
                return None;
            }
            let is_tight = self.rows[0].parts == 1 && !self.rows[0].is_hollow();
            if width == 16 && asked.is_none() && is_tight && self.rows.iter().all(is_small) {
                if self.rows.len() >= 16 && !self.has_clash() {
                    let cause = "these are 4x4 puzzles or one 16x16: give --size 4 or --size 16";
                    return Some(Err(self.refuse(16, cause.into())));
                }
                let row = self.rows.remove(0);
                return Some(Draft::flat(row.line, row.cells, Some(4)));
            }
            match self.verdict(side, width, ended)? {
                Verdict::Skip(rows) => drop(self.rows.drain(..rows)),
                Verdict::Labels => {
                    self.rows.remove(0);
                    self.has_labels = true;
                }
                Verdict::Refuse(rows, cause) => return Some(Err(self.refuse(rows, cause))),
                Verdict::Take => return Some(self.grid(side, width, margin)),
            }
        }
    }

    /// Takes the next board of overlapping grids, once it has all its rows.
    pub fn take_overlap(&mut self, board: &Rules, ended: bool) -> Option<Result<Draft, ReadError>> {
        let mut index = 0;
        self.rows.retain(|row| {
            let is_kept = !overlap::is_stray(row, index, board);
            index += usize::from(is_kept);
            is_kept
        });
        let count = self.rows.len().min(board.extent().0);
        let is_due = count == board.extent().0 || ended && count > 0;
        is_due.then(|| overlap::from_rows(&Vec::from_iter(self.rows.drain(..count)), board))
    }

    /// Whether a value repeats in a row or a column.
    fn has_clash(&self) -> bool {
        let mut seen = std::collections::HashSet::new();
        let cells = self.rows.iter().enumerate().flat_map(|(row, cells)| {
            cells.kinds().enumerate().map(move |(column, kind)| (row, column, kind.magnitude(1)))
        });
        cells.filter(|&(.., value)| value > 0).any(|(row, column, value)| {
            !seen.insert((true, row, value)) || !seen.insert((false, column, value))
        })
    }

    /// Whether the rows start as a samurai does whose gaps are left empty.
    fn starts_samurai(&self) -> bool {
        let widths = self.rows.iter().filter(|row| row.rule.is_none()).map(|row| row.cells.len());
        widths.take(7).eq([18, 18, 18, 18, 18, 18, 21])
    }

    /// Turns rows such as `-----` into borders, unless their mark is the grid's blank.
    fn drop_borders(&mut self, ended: bool) {
        if self.rows.iter().all(|row| row.rule.is_none()) {
            return;
        }
        let width = self.usual_width();
        if !ended && self.rows.len() < width.unwrap_or(2 * LONGEST_ROW) {
            return;
        }
        let mut index = 0;
        while let Some(row) = self.rows.get(index) {
            // No frame has three borders together.
            let uses = |mark| {
                self.rows.iter().any(|it| it.rule.is_none() && it.kinds().any(|it| it == mark))
                    || self.rows.windows(3).any(|run| run.iter().all(|it| it.rule == Some(mark)))
            };
            if row.rule.is_none_or(|mark| Some(row.cells.len()) == width && uses(mark)) {
                index += 1;
                continue;
            }
            let border = self.rows.remove(index);
            if let Some(above) = self.rows[..index].last_mut() {
                above.gap = widen(widen(above.gap, Gap::Border), border.gap);
            }
        }
    }

    /// The number of cells that most rows have. A tie goes to the one nearest to nine.
    fn usual_width(&self) -> Option<usize> {
        let mut rows_of = [0_u8; LONGEST_ROW + 1];
        let rows = self.rows.iter().filter(|row| row.rule.is_none());
        let rows = rows.filter(|row| row.cells.len() <= LONGEST_ROW);
        rows.for_each(|row| rows_of[row.cells.len()] = rows_of[row.cells.len()].saturating_add(1));
        let widths = self.rows.iter().map(|row| row.cells.len());
        let widths = widths.filter(|&width| rows_of.get(width).is_some_and(|&rows| rows > 0));
        widths.max_by_key(|&width| (rows_of[width], std::cmp::Reverse(width.abs_diff(9)), width))
    }

    fn refuse(&mut self, count: usize, cause: String) -> ReadError {
        let rows: Vec<_> = self.rows.drain(..count).collect();
        match &rows[..] {
            [row] if row.cells.len() == 9 => ReadError::at(row.line, "1 row found, 9 needed"),
            [row] if row.cells.len() == 1 => ReadError::at(row.line, "1 cell found, 81 needed"),
            [row] => ReadError::at(row.line, format!("{} cells found, 81 needed", row.cells.len())),
            _ => {
                let (first, last) = (rows[0].line, rows[count - 1].line);
                ReadError::at(first, format!("{cause} (lines {first}-{last})"))
            }
        }
    }

    fn grid(
        &mut self,
        side: usize,
        width: usize,
        margin: Option<usize>,
    ) -> Result<Draft, ReadError> {
        let rows: Vec<_> = self.rows.drain(..side).collect();
        self.follows_grid = rows[side - 1].gap == Gap::None;
        let (margin, width) = margin.map_or((0, side), |margin| (margin, width));
        let mut cells = Vec::with_capacity(side * side);
        for row in &rows {
            if row.cells.len() != width {
                let found = (row.cells.len() + side).saturating_sub(width);
                return Err(ReadError::at(row.line, format!("{found} cells found, {side} needed")));
            }
            cells.extend_from_slice(&row.cells[margin..margin + side]);
        }
        let parts = rows[0].parts;
        let is_boxed = width == side && (2..side).contains(&parts) && side.is_multiple_of(parts);
        let is_boxed = is_boxed && rows.iter().all(|row| row.parts == parts);
        if let Some(row) = rows.iter().find(|row| row.has_signs) {
            let cause = "the rule \"greater-than\", which < and > show, is not read from a grid: give it as a tag";
            return Err(ReadError::at(row.line, cause));
        }
        let mut walls: Vec<_> = rows.iter().filter_map(|row| row.walls).collect();
        walls.sort_unstable();
        walls.dedup();
        // With no bars, borders between the rows may show that the usual boxes stand on end.
        let tall = side / usual_box_height(side);
        let is_tall = rows[..side - 1].iter().zip(1_usize..).all(|(row, count)| {
            tall < side && (row.gap != Gap::None) == count.is_multiple_of(tall)
        });
        let box_height = is_boxed.then_some(parts).or(is_tall.then_some(tall));
        let is_irregular = walls.len() > 2;
        Ok(Draft { box_height, is_irregular, ..Draft::of(rows[0].line, side, cells) })
    }
}
