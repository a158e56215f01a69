//! The cells of overlapping grids. The gaps between the grids may be marked, or left out.

use super::cells::{Kind, Token};
use super::draft::Draft;
use super::rows::Row;
use crate::read::options::Overlap;
use crate::read::{Options, ReadError};
use crate::rules::Arrangement;
use crate::{Cell, Rules};

pub(super) const UNNAMED: &str = "this looks like overlapping grids: name them with --variant, or \
    give their corners as in overlap=r1c1r7c7 (for one large board, give --size)";

const SAMURAI_CELLS: usize = 369;

/// Whether a row is a border or a title, and so not the next row of the board.
pub(super) fn is_stray(row: &Row, index: usize, board: &Rules) -> bool {
    (row.rule.is_some() || index == 0 && (row.is_numeral || row.cells.len() == 2))
        && of_row(&row.cells, index, board).is_none()
}

/// The cells of a board, from all its rows.
pub(super) fn from_rows(rows: &[Row], board: &Rules) -> Result<Draft, ReadError> {
    let (height, line) = (board.extent().0, rows[0].line);
    if rows.len() != height {
        return Err(ReadError::at(line, format!("{} rows found, {height} needed", rows.len())));
    }
    let mut cells = Vec::new();
    for (index, row) in rows.iter().enumerate() {
        cells.extend(of_row(&row.cells, index, board).ok_or_else(|| {
            let (found, needed) = (row.cells.len(), columns(index, board).count());
            let cause = format!("{found} cells found, {needed} needed, with nothing in the gaps");
            ReadError::at(row.line, cause)
        })?);
    }
    Ok(Draft::of(line, board.side(), cells))
}

fn columns(row: usize, board: &Rules) -> impl Iterator<Item = usize> {
    (0..board.extent().1).filter(move |&column| board.cell_at(Cell { row, column }).is_some())
}

/// The tokens of one row that are cells, if it has the right number.
fn of_row(tokens: &[Token], row: usize, board: &Rules) -> Option<Vec<Token>> {
    let (mut cells, mut gaps) = (Vec::<Token>::new(), Vec::new());
    for (column, &token) in tokens.iter().enumerate() {
        let is_cell = board.cell_at(Cell { row, column }).is_some();
        if is_cell { cells.push(token) } else { gaps.push(token) }
    }
    let marked = tokens.iter().copied().filter(|token| token.kind != Kind::Empty).collect();
    let fits = |cells: &Vec<Token>| cells.len() == columns(row, board).count();
    let in_place = (tokens.len() <= board.extent().1 && gaps.iter().all(is_gap)).then_some(cells);
    in_place.into_iter().chain([tokens.to_vec(), marked]).find(fits)
}

fn is_gap(token: &Token) -> bool {
    token.kind.magnitude(10) == 0 && !matches!(token.kind, Kind::Junk(_))
}

impl Draft {
    /// The same without its gaps, if it is a board of overlapping grids. Those must be named in the
    /// options unless they are a samurai's, which is then added to them.
    pub(super) fn overlapped(&self, options: &mut Options) -> Result<Option<Self>, String> {
        let values = || self.cells.iter().map(|token| token.kind.magnitude(10));
        let is_unsized = options.side.is_none() && options.alphabet.is_none();
        let is_many_grids = self.cells.len() > 100 && self.cells.len() != self.side.pow(3);
        let is_likely = is_unsized
            && is_many_grids
            && values().max() == Some(9)
            && values().filter(|&it| it > 0).count() > 2 * self.cells.len().isqrt();
        let Some(board) = options.overlap() else {
            if !is_likely && self.cells.len() != SAMURAI_CELLS || !options.overlaps.is_empty() {
                return Ok(None);
            }
            let draft = self.without_gaps(&Rules::samurai()).map_err(|_| UNNAMED)?;
            options.overlaps.push(Overlap::Named(Arrangement::Samurai));
            return Ok(Some(draft));
        };
        self.without_gaps(&board).map(Some)
    }

    fn without_gaps(&self, board: &Rules) -> Result<Self, String> {
        let ((rows, columns), found) = (board.extent(), self.cells.len());
        let mut cells = Vec::new();
        // Sukaku has a token for each candidate.
        match [1, board.side()].into_iter().find(|each| rows * columns * each == found) {
            _ if found == board.cells() => cells.clone_from(&self.cells),
            None => return Err(format!("{found} cells found, {} needed", board.cells())),
            Some(each) => {
                for (index, tokens) in self.cells.chunks(each).enumerate() {
                    let place = Cell::at(index, columns);
                    if board.cell_at(place).is_some() {
                        cells.extend(tokens);
                    } else if !tokens.iter().all(is_gap) {
                        return Err(format!("{place} holds a value, but lies between the grids"));
                    }
                }
            }
        }
        Ok(Self::of(self.line, board.side(), cells))
    }
}
