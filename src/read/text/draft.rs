//! Tokens to cells: givens, blanks and pencil marks, or the cell that is none of these.

use super::cells::{Kind, Token};
use super::symbols::blank_class;
use crate::read::found::{Found, Spot, is_map, marks_to_notes};
use crate::read::{Options, ReadError};
use crate::rules::SIDES;
use crate::{Alphabet, Cell, Grid, Rules};

/// The cells of one puzzle: one token for each, or one for each candidate as in Sukaku.
pub(super) struct Draft {
    pub(super) line: u64,
    pub(super) side: usize,
    pub(super) cells: Vec<Token>,
    /// The height of a box, where a frame shows it.
    pub(super) box_height: Option<usize>,
    /// The bars of its frame stand in different places from row to row.
    pub(super) is_irregular: bool,
}

impl Draft {
    /// Cells with no frame.
    pub(super) const fn of(line: u64, side: usize, cells: Vec<Token>) -> Self {
        Self { line, side, cells, box_height: None, is_irregular: false }
    }

    /// A puzzle whose cells come in one run, so that their number tells its size.
    pub(super) fn flat(
        line: u64,
        cells: Vec<Token>,
        asked: Option<usize>,
    ) -> Result<Self, ReadError> {
        let found = cells.len();
        // The digit 9 marks a classic line that has lost or gained cells.
        let largest = cells.iter().map(|token| token.kind.magnitude(10)).max().unwrap_or(0);
        let usual = (found + found.isqrt()).isqrt().clamp(*SIDES.start(), *SIDES.end());
        let holds = |side: &usize| {
            largest > 9 || largest as usize <= *side && (*side <= 9 || largest < 9 || found > 200)
        };
        // As many characters as an 8x8 has may be the pencil marks of a 4x4, each in its place.
        let values = || cells.iter().map(|token| token.kind.magnitude(10) as usize).zip(0..);
        let is_marks = found == 64
            && values().all(|(value, place)| value == 0 || value == place % 4 + 1)
            && values().filter(|&(value, _)| value > 0).count() > 16;
        let sides = asked.or(is_marks.then_some(4)).map_or(SIDES, |side| side..=side);
        let exact = [2, 3]
            .into_iter()
            .find_map(|power| sides.clone().find(|side| side.pow(power) == found));
        match exact.filter(|side| asked.is_some() || holds(side)) {
            Some(side) => Ok(Self::of(line, side, cells)),
            None if matches!(found, 369 | 405 | 441) && largest == 9 && asked.is_none() => {
                Ok(Self::of(line, 9, cells))
            }
            None => {
                let needed = match asked {
                    Some(side) => side * side,
                    None if largest > 9 => usual * usual,
                    None if found > 400 => 729,
                    None => 81,
                };
                let advice = exact.filter(|&side| side > 9 && side * side == found);
                let advice = advice.map(size_advice).unwrap_or_default();
                Err(ReadError::at(line, format!("{found} cells found, {needed} needed{advice}")))
            }
        }
    }

    /// The label of each cell, if the cells are a map of regions.
    pub(super) fn map(&self) -> Option<Vec<u32>> {
        let label = |token: &Token| match token.kind {
            Kind::Char(symbol) if symbol.is_alphanumeric() => symbol.into(),
            Kind::Word { number: Some(number @ ..100), .. } if self.side > 9 => u32::MAX - number,
            _ => 0,
        };
        let labels: Vec<_> = self.cells.iter().map(label).collect();
        // Digits whose rows are all in order are a board with clashes.
        let has_pairs = labels.windows(2).any(|pair| pair[0] == pair[1]);
        let is_whole = labels.len() == self.side * self.side;
        (is_whole && has_pairs && is_map(&labels)).then_some(labels)
    }

    /// The grid, if the cells are 81 digits, dots and empty fields in no unusual frame.
    pub(super) fn grid(&self) -> Option<Grid> {
        let symbol = |token: &Token| match token.kind {
            Kind::Char(symbol) => symbol.try_into().unwrap_or(0),
            kind => b'.' * u8::from(kind == Kind::Empty),
        };
        let is_usual = self.side == 9 && !self.is_irregular && self.box_height.unwrap_or(3) == 3;
        let cells = self.cells.as_array().filter(|_| is_usual)?;
        Grid::from_ascii(&cells.each_ref().map(symbol))
    }

    /// Reads each cell, and adds to the options what the frame says of the rules.
    pub(super) fn read(&self, mut options: Options) -> Result<Found, ReadError> {
        let fail = |cause| ReadError::at(self.line, cause);
        let overlapped = self.overlapped(&mut options).map_err(fail)?;
        overlapped.as_ref().unwrap_or(self).read_cells(options)
    }

    fn read_cells(&self, mut options: Options) -> Result<Found, ReadError> {
        let fail = |cause| ReadError::at(self.line, cause);
        options.needs_regions |= self.is_irregular;
        options.check_side(self.side).map_err(fail)?;
        let overlap = options.overlap();
        let count = overlap.as_ref().map_or(self.side.pow(2), Rules::cells);
        let is_sukaku = self.cells.len() == count * self.side;
        if !is_sukaku && self.cells.len() != count {
            return Err(fail(super::overlap::UNNAMED.into()));
        }
        let alphabet = options.alphabet.map_or_else(|| self.alphabet(), Ok).map_err(fail)?;
        let blank = self.blank_mark(&alphabet);
        let is_in_numbers = alphabet == Alphabet::NUMBERS && self.is_in_numbers();
        let spots = self.cells.iter().enumerate().map(|(index, token)| {
            self.spot(index, &alphabet, blank, [is_in_numbers, is_sukaku]).map_err(|cause| {
                let cell = index * count / self.cells.len();
                let cell = overlap.as_ref().map_or(Cell::at(cell, self.side), |it| it.place(cell));
                ReadError {
                    column: token.column,
                    ..ReadError::at(token.line, format!("{cause}, in {cell}"))
                }
            })
        });
        let mut spots = spots.collect::<Result<Vec<_>, _>>()?;
        if is_sukaku {
            spots = spots.chunks(self.side).map(merge).collect();
        }
        marks_to_notes(&mut spots);
        Ok(Found {
            box_height: self.box_height,
            alphabet: Some(alphabet),
            ..Found::new(Ok(spots), options)
        })
    }

    fn spot(
        &self,
        index: usize,
        alphabet: &Alphabet,
        blank: Option<Kind>,
        [is_in_numbers, is_sukaku]: [bool; 2],
    ) -> Result<Spot, String> {
        let (side, kind) = (self.side, self.cells[index].kind);
        let range = || {
            if *alphabet == Alphabet::NUMBERS { format!("1-{side}") } else { alphabet.to_string() }
        };
        let value =
            |symbol: char| alphabet.value(symbol).filter(|&value| usize::from(value) <= side);
        let stray = |symbol: char| match symbol {
            '0'..='9' => format!("value {symbol} is outside {}", range()),
            _ => {
                format!("the character {symbol:?} is neither one of {} nor the blank mark", range())
            }
        };
        match kind {
            Kind::Char(symbol) => match value(symbol) {
                Some(value) if is_sukaku && usize::from(value) != index % side + 1 => {
                    Err(format!("the candidate {symbol} is out of its place"))
                }
                Some(value) => Ok(Spot::Given(value)),
                None if Some(blank_class(kind)) == blank => Ok(Spot::Blank),
                None => Err(stray(symbol)),
            },
            Kind::Empty => Ok(Spot::Blank),
            Kind::Entry(symbol) => value(symbol).map(Spot::Entry).ok_or_else(|| stray(symbol)),
            Kind::Junk(symbol) => Err(format!("the character {symbol:?} is not part of a value")),
            Kind::Word { number: Some(number @ 1..), .. }
                if number as usize <= side
                    && (is_in_numbers
                        || *alphabet == Alphabet::starting_at(b'1', side) && number < 10) =>
            {
                Ok(Spot::Given(number as u8))
            }
            // A grid of pencil marks has no blanks, so beside one this is a slip.
            Kind::Word { marks: Some(set), .. } if blank.is_none() && !is_in_numbers => {
                let symbols = (set.trailing_zeros()..64 - set.leading_zeros())
                    .filter(|digit| set >> digit & 1 == 1)
                    .filter_map(|digit| char::from_digit(digit, 36));
                let mut values = symbols.map(|symbol| value(symbol).ok_or_else(|| stray(symbol)));
                values.try_fold(0, |set, value| Ok(set | 1 << (value? - 1))).map(Spot::Marks)
            }
            Kind::Word { number: Some(number), .. } => {
                Err(format!("value {number} is outside {}", range()))
            }
            Kind::Word { .. } => Err("more than one character".into()),
        }
    }
}

/// How to say that a line with an odd number of cells is meant to have them.
pub(super) fn size_advice(side: usize) -> String {
    format!(" (for a {side}x{side} puzzle, give --size {side} or add size={side} to the line)")
}

/// The cell that one run of Sukaku's candidates makes.
fn merge(candidates: &[Spot]) -> Spot {
    let allowed = candidates.iter().enumerate().filter(|(_, spot)| **spot != Spot::Blank);
    match allowed.fold(0_u32, |set, (bit, _)| set | 1 << bit) {
        set if set.is_power_of_two() => Spot::Given(set.trailing_zeros() as u8 + 1),
        set => Spot::Marks(set),
    }
}
