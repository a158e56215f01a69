//! Deciding where a grid starts and ends.

use super::Rows;
use super::row::{Gap, Row};
use crate::read::text::cells::Kind;

/// What the first rows are.
pub enum Verdict {
    /// So many rows are spacing or a title.
    Skip(usize),
    /// The first row labels the columns.
    Labels,
    /// So many rows should have been a grid.
    Refuse(usize, String),
    Take,
}

impl Rows {
    /// Decides what the first rows are, or returns `None` to wait for more.
    pub(super) fn verdict(&self, side: usize, width: usize, ended: bool) -> Option<Verdict> {
        let rows = &self.rows[..];
        let run = Run { rows, side, width, ended };
        let is_footer = rows.len() == 1 && self.has_labels && rows[0].is_sequence();
        let is_doubtful = |row: &Row| row.is_hollow() || row.rule.is_some();
        if run.starts_with_spacing(self.follows_grid) || run.is_title(&rows[0]) || is_footer {
            Some(Verdict::Skip(1))
        } else if rows.len() < side {
            Some(run.miscounted(rows.len()))
        } else if side == 9
            && run.is_regular()
            && !rows[0].is_sequence()
            && !rows[..side].iter().any(is_doubtful)
        {
            Some(Verdict::Take)
        } else {
            run.by_its_end()
        }
    }
}

/// Rows in which a grid of `side` rows should start. Most have `width` cells.
struct Run<'a> {
    rows: &'a [Row],
    side: usize,
    width: usize,
    /// No more rows will come.
    ended: bool,
}

impl Run<'_> {
    fn leading_hollows(&self) -> usize {
        self.rows.iter().take_while(|row| row.is_hollow()).count()
    }

    fn starts_with_spacing(&self, follows_grid: bool) -> bool {
        let (rows, hollows) = (self.rows, self.leading_hollows());
        let has_empty_cell = |row: &Row| row.kinds().any(|kind| kind == Kind::Empty);
        match hollows {
            0 => false,
            _ if hollows == rows.len() && (hollows < self.side || follows_grid) => true,
            _ if hollows > self.side && rows[self.side - 1].gap == Gap::None => true,
            _ if hollows == rows.len() => false,
            _ => rows[0].gap > rows[1].gap || !rows[hollows..].iter().any(has_empty_cell),
        }
    }

    fn is_title(&self, row: &Row) -> bool {
        row.is_numeral && row.cells.len() != self.width
    }

    fn miscounted(&self, found: usize) -> Verdict {
        Verdict::Refuse(found, format!("{found} rows found, {} needed", self.side))
    }

    /// The gaps between the first `side` rows.
    fn gaps(&self) -> impl DoubleEndedIterator<Item = Gap> + ExactSizeIterator {
        self.rows[..self.side - 1].iter().map(|row| row.gap)
    }

    fn widest_gap(&self) -> Gap {
        self.gaps().max().unwrap_or(Gap::None)
    }

    /// Whether the gaps cut the first rows into equal bands.
    fn is_regular(&self) -> bool {
        let band = self.gaps().position(|gap| gap != Gap::None).map_or(self.side, |it| it + 1);
        let usual =
            |row: usize| if row.is_multiple_of(band) { self.rows[band - 1].gap } else { Gap::None };
        self.side.is_multiple_of(band) && self.gaps().zip(1..).all(|(gap, row)| gap == usual(row))
    }

    /// Whether something plainly ends a grid after so many rows.
    fn stops(&self, count: usize) -> bool {
        self.rows[count - 1].gap > self.widest_gap().min(Gap::Border)
            || self.ended && count == self.rows.len()
    }

    fn may_end(&self, count: usize) -> bool {
        let is_apart = |next: &Row| next.is_hollow() || self.is_title(next);
        count <= self.rows.len()
            && (self.stops(count) || self.rows.get(count).is_some_and(is_apart))
    }

    /// Where the first rows could be read in two ways, the place where they stop decides.
    fn by_its_end(&self) -> Option<Verdict> {
        let Self { rows, side, ended, .. } = *self;
        let (widest, is_regular) = (self.widest_gap(), self.is_regular());
        let length = (side..=rows.len()).find(|&count| self.stops(count));
        if length.is_none() && rows.len() < 2 * side + 2 {
            return None;
        }
        if rows[0].is_sequence() {
            if rows.len() == side && !ended && widest >= Gap::Blank {
                return None;
            }
            let has_footer = rows.get(side + 1).is_some_and(Row::is_sequence);
            if (length != Some(side) || !is_regular) && (self.may_end(side + 1) || has_footer) {
                return Some(Verdict::Labels);
            }
        }
        if length != Some(side) {
            let starts = (0..=self.leading_hollows()).filter(|start| self.may_end(start + side));
            match starts.collect::<Vec<_>>()[..] {
                [] | [0] => {}
                [start] => return Some(Verdict::Skip(start)),
                [.., last] => {
                    let cause =
                        "an empty row could be spacing or a row of blanks: remove the spacing";
                    return Some(Verdict::Refuse(last + side, cause.into()));
                }
            }
        }
        let is_mixed = self.gaps().any(|gap| gap != Gap::None && gap != widest);
        let is_cut = widest >= Gap::Blank && is_mixed
            || !is_regular && !self.may_end(side) && rows[side - 1].gap == Gap::None;
        if is_cut {
            return self.gaps().rposition(|gap| gap == widest).map(|it| self.miscounted(it + 1));
        }
        let has_spare_rows = |&length: &usize| {
            length < 2 * side
                && length > side
                && !rows[side].is_hollow()
                && !rows[side].is_numeral
                && !rows[side].is_sequence()
        };
        Some(length.filter(has_spare_rows).map_or(Verdict::Take, |length| self.miscounted(length)))
    }
}
