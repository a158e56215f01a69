//! Lists of cells and digits as solvers write them.

use std::fmt::{self, Display, Write};

use super::board::{Board, Contradiction};
use super::matrix::{Item, Mark};
use super::sets::{Cells, bits};
use crate::Cell;

pub(super) fn join(parts: impl IntoIterator<Item: Display>, separator: &str) -> String {
    let mut text = String::with_capacity(32);
    for (position, part) in parts.into_iter().enumerate() {
        let _ = write!(text, "{}{part}", if position == 0 { "" } else { separator });
    }
    text
}

/// `a, b and c`, with any word for `and`.
pub(super) fn list(parts: impl IntoIterator<Item: Display>, last: &str) -> String {
    match parts.into_iter().collect::<Vec<_>>().as_slice() {
        [first @ .., end] if !first.is_empty() => {
            let mut text = join(first, ", ");
            let _ = write!(text, " {last} {end}");
            text
        }
        one => join(one, ""),
    }
}

fn digits_of(marks: &[Mark]) -> u32 {
    marks.iter().fold(0, |digits, mark| digits | 1 << mark.digit())
}

impl<C: Cells> Board<C> {
    /// Where a cell lies, which prints as `r1c1`.
    pub(super) fn at(&self, cell: usize) -> Cell {
        self.matrix.rules.place(cell)
    }

    /// A digit, in the puzzle's own symbols.
    pub(super) fn say_digit(&self, digit: usize) -> &str {
        let name = |digit| self.alphabet.name(digit as u8 + 1);
        &self.names.get_or_init(|| (0..self.side()).map(name).collect())[digit]
    }

    /// `3, 7`
    pub(super) fn say_digits(&self, digits: u32) -> String {
        join(bits(digits).map(|digit| self.say_digit(digit)), ", ")
    }

    /// `3 in r4c1`
    pub(super) fn say_mark(&self, mark: Mark) -> impl Display {
        fmt::from_fn(move |f| {
            write!(f, "{} in {}", self.say_digit(mark.digit()), self.at(mark.cell()))
        })
    }

    /// `r1c1, r1c5 and r2c2`
    pub(super) fn say_cells(&self, cells: C) -> String {
        list(cells.each().map(|cell| self.at(cell)), "and")
    }

    /// `3, 7 in r4c1 and r4c6`: the digits and the cells of some marks.
    pub(super) fn say_marks(&self, marks: &[Mark]) -> String {
        let cells = C::of(marks.iter().map(|mark| mark.cell()));
        format!("{} in {}", self.say_digits(digits_of(marks)), self.say_cells(cells))
    }

    /// `r1c1 (12)`: a cell and some digits for it.
    pub(super) fn say_choice(&self, cell: usize, digits: u32) -> String {
        let names: Vec<_> = bits(digits).map(|digit| self.say_digit(digit)).collect();
        let between = if names.iter().any(|name| name.len() > 1) { "/" } else { "" };
        format!("{} ({})", self.at(cell), names.join(between))
    }

    /// `3, 7 from r4c8; 5 from r4c9`. Digits that go from the same cells share a clause.
    pub(super) fn say_removed(&self, marks: &[Mark]) -> String {
        let mut clauses: Vec<(u32, C)> = Vec::new();
        for digit in bits(digits_of(marks)) {
            let cells = C::of(marks.iter().filter(|it| it.digit() == digit).map(|it| it.cell()));
            match clauses.iter_mut().find(|clause| clause.1 == cells) {
                Some(clause) => clause.0 |= 1 << digit,
                None => clauses.push((1 << digit, cells)),
            }
        }
        let say =
            |(digits, cells)| format!("{} from {}", self.say_digits(digits), self.say_cells(cells));
        join(clauses.into_iter().map(say), "; ")
    }

    /// What a false assumption leaves.
    pub(super) fn say_lack(&self, contradiction: Contradiction) -> String {
        let item = match contradiction {
            Contradiction::Emptied(item) => item,
            Contradiction::Broken(clue) => {
                return format!("no way to keep {}", self.matrix.clues[clue].0.name);
            }
        };
        let mark = self.matrix.mark(item, 0);
        match self.matrix.house(item) {
            Some(house) => {
                format!("no place for {} in {}", self.say_digit(mark.digit()), house.name)
            }
            None => format!("no digit for {}", self.at(mark.cell())),
        }
    }

    /// The cells of an item.
    pub(super) fn cells_of(&self, item: Item) -> C {
        self.matrix.house(item).map_or_else(|| C::one(item.index()), |house| house.cells)
    }
}
