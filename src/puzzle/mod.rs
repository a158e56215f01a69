//! A puzzle of any size and variant, and its solutions.

mod alphabet;
mod candidates;
mod error;
pub(crate) mod geometry;
mod grid;
mod outcome;
mod position;
mod solution;
mod sudoku;

use crate::Rules;

pub use alphabet::Alphabet;
pub use candidates::{Candidates, Classic};
pub use error::PuzzleError;
pub use geometry::Cell;
pub use grid::{Clash, Grid, GridError};
pub use outcome::Outcome;
pub use position::Position;
pub use solution::Solution;
pub use sudoku::{Sudoku, View};

/// A Sudoku of any size and variant: its rules, its givens or pencil marks, and its alphabet.
///
/// It parses from any form that [`read`](crate::read) knows, and prints as one line.
///
/// ```
/// use sudoku_dlx::{Outcome, Puzzle};
///
/// let puzzle: Puzzle = "[[1,0,0,0], [0,0,2,0], [0,3,0,0], [0,0,0,4]]".parse()?;
/// assert_eq!(puzzle.to_string(), "1.....2..3.....4");
/// # Ok::<(), sudoku_dlx::read::ReadError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Puzzle {
    rules: Rules,
    marks: Vec<u32>,
    alphabet: Alphabet,
    title: Option<String>,
    position: Option<Position>,
    has_unclear_position: bool,
}

impl Puzzle {
    /// Makes a puzzle from the value of each cell in row order, with 0 for a blank.
    ///
    /// # Errors
    /// If the number of cells is wrong, or a value is too large.
    pub fn new(rules: Rules, givens: &[u8]) -> Result<Self, PuzzleError> {
        let marks = givens.iter().map(|&value| mark_of(value, &rules)).collect();
        Self::from_marks(rules, marks)
    }

    /// Makes a puzzle from the set of each cell in row order. Bit `v - 1` allows value `v`, and a
    /// set of one value is a given.
    ///
    /// # Errors
    /// If the number of cells is wrong, or a value is too large.
    pub fn from_marks(rules: Rules, marks: Vec<u32>) -> Result<Self, PuzzleError> {
        let side = rules.side();
        rules.check_cells(marks.len())?;
        match marks.iter().position(|&set| set > rules.all_values()) {
            Some(cell) => Err(PuzzleError::Value { cell: rules.place(cell), side }),
            None => Ok(Self::of(rules, marks)),
        }
    }

    fn of(rules: Rules, marks: Vec<u32>) -> Self {
        let alphabet = Alphabet::starting_at(b'1', rules.side());
        Self { alphabet, rules, marks, title: None, position: None, has_unclear_position: false }
    }

    /// The same alphabet and title, with other rules and marks on the same board.
    pub(crate) fn with_clues(&self, rules: Rules, marks: Vec<u32>) -> Self {
        Self { alphabet: self.alphabet, title: self.title.clone(), ..Self::of(rules, marks) }
    }

    /// Sets the symbols that it is written in. The default is 1-9 and then letters.
    ///
    /// # Errors
    /// If the alphabet does not have one symbol for each value.
    pub fn with_alphabet(self, alphabet: Alphabet) -> Result<Self, PuzzleError> {
        match alphabet.side() {
            Some(side) if side != self.side() => Err(PuzzleError::Alphabet(self.side())),
            None if self.side() <= 9 => {
                Ok(Self { alphabet: Alphabet::starting_at(b'1', self.side()), ..self })
            }
            _ => Ok(Self { alphabet, ..self }),
        }
    }

    /// Sets the title, which JSON and SVG show.
    #[must_use]
    pub fn with_title(self, title: impl Into<String>) -> Self {
        Self { title: Some(title.into()), ..self }
    }

    /// Sets how far a player has got. Solving ignores it.
    ///
    /// # Errors
    /// If the number of cells is wrong, or a value is too large.
    pub fn with_position(self, position: Position) -> Result<Self, PuzzleError> {
        let side = self.side();
        self.rules.check_cells(position.entries.len())?;
        self.rules.check_cells(position.struck.len())?;
        let mut cells = position.entries.iter().zip(&position.struck);
        match cells.position(|(&entry, &set)| usize::from(entry) > side || set >> side != 0) {
            Some(cell) => Err(PuzzleError::Value { cell: self.rules.place(cell), side }),
            None => Ok(Self { position: Some(position), has_unclear_position: false, ..self }),
        }
    }

    /// A player's entries and struck candidates, if it came from a game in progress.
    pub const fn position(&self) -> Option<&Position> {
        self.position.as_ref()
    }

    /// Drops the position, and notes that it is [unclear](Self::has_unclear_position).
    #[must_use]
    pub fn with_unclear_position(self) -> Self {
        Self { position: None, has_unclear_position: true, ..self }
    }

    /// Whether it came with boards of which more than one may be the player's. It can be solved,
    /// but not checked.
    pub const fn has_unclear_position(&self) -> bool {
        self.has_unclear_position
    }

    /// The rules.
    pub const fn rules(&self) -> &Rules {
        &self.rules
    }

    /// The number of cells in a row, which is also the largest value.
    pub const fn side(&self) -> usize {
        self.rules.side()
    }

    /// The symbols that it is written in.
    pub const fn alphabet(&self) -> &Alphabet {
        &self.alphabet
    }

    /// The title, if it has one.
    pub fn title(&self) -> Option<&str> {
        self.title.as_deref()
    }

    /// The values that each cell may hold, in row order. Bit `v - 1` allows value `v`.
    pub fn marks(&self) -> &[u32] {
        &self.marks
    }

    /// The value of each cell in row order, with 0 for a cell that is not given.
    pub fn givens(&self) -> Vec<u8> {
        self.marks.iter().map(|&set| given(set)).collect()
    }

    /// Whether some cell is neither given nor free to hold any value.
    pub(crate) fn has_pencil_marks(&self) -> bool {
        let all = self.rules.all_values();
        // With no early exit, this compiles to vector code.
        self.marks.iter().fold(false, |any, &set| {
            any | (set == 0) | (set & set.wrapping_sub(1) != 0) & (set != all)
        })
    }

    /// Whether its line is unlike the start of a larger puzzle's that was cut off.
    pub(crate) fn shows_its_size(&self) -> bool {
        let givens = || self.marks.iter().filter(|set| set.is_power_of_two());
        let values = || givens().fold(0, |all, set| all | set).count_ones() as usize;
        self.side() == 9 || values() + 1 >= self.side() && self.contradiction().is_none()
    }

    /// The givens, if the rules are classic and there are no pencil marks.
    pub fn grid(&self) -> Option<Grid> {
        (self.rules == Rules::classic() && !self.has_pencil_marks())
            .then(|| Grid(std::array::from_fn(|cell| given(self.marks[cell]))))
    }

    /// The givens and pencil marks, if the rules are classic.
    pub fn candidates(&self) -> Option<Candidates> {
        (self.rules == Rules::classic())
            .then(|| Candidates(std::array::from_fn(|cell| self.marks[cell] as u16)))
    }

    /// A reason for having no solution that shows at a glance, such as two givens that clash.
    pub fn contradiction(&self) -> Option<String> {
        let at = |cell| self.rules.place(cell);
        let givens = self.givens();
        let clashes = self.rules.groups().into_iter().filter_map(|group| {
            let mut holder = vec![None; self.side() + 1];
            let mut filled = group.into_iter().filter(|&cell| givens[cell] != 0);
            filled.find_map(|cell| Some((cell, holder[usize::from(givens[cell])].replace(cell)?)))
        });
        if let Some((second, first)) = clashes.min() {
            let value = self.alphabet.name(givens[first]);
            return Some(format!("{} and {} are both {value}", at(first), at(second)));
        }
        let unseen = unseen(&self.rules, &givens);
        if let Some(cell) = (0..givens.len()).find(|&cell| self.marks[cell] & unseen[cell] == 0) {
            return Some(format!("no value fits {}", at(cell)));
        }
        self.rules.cages().iter().find_map(|cage| {
            let (sum, size) = (cage.sum?, cage.cells.len() as u32);
            let least = size * (size + 1) / 2;
            let possible = least..=least + size * (self.side() as u32 - size);
            (!possible.contains(&sum))
                .then(|| format!("the cage of {} cannot add up to {sum}", at(cage.cells[0])))
        })
    }
}

/// The values in a set, in order.
pub(crate) fn values_in(mut set: u32) -> impl Iterator<Item = u8> + Clone {
    std::iter::from_fn(move || {
        let value = (set != 0).then(|| set.trailing_zeros() as u8 + 1)?;
        set &= set - 1;
        Some(value)
    })
}

/// The set that a given or a blank allows.
pub(crate) fn mark_of(value: u8, rules: &Rules) -> u32 {
    if value == 0 { rules.all_values() } else { 1 << (value.min(32) - 1) }
}

/// For each cell, its own value or else those that no filled cell in its groups holds.
pub(crate) fn unseen(rules: &Rules, filled: &[u8]) -> Vec<u32> {
    let bit = |value: u8| 1_u32 << value.min(31) >> 1;
    let mut sets = vec![rules.all_values(); rules.cells()];
    for group in rules.groups() {
        let seen = group.iter().fold(0, |seen, &cell| seen | bit(filled[cell]));
        group.iter().for_each(|&cell| sets[cell] &= !seen);
    }
    for (set, &value) in sets.iter_mut().zip(filled) {
        *set = if value == 0 { *set } else { bit(value) };
    }
    sets
}

fn given(set: u32) -> u8 {
    (set.trailing_zeros() as u8 + 1) * u8::from(set.is_power_of_two())
}

impl From<&Candidates> for Puzzle {
    fn from(candidates: &Candidates) -> Self {
        Self::of(Rules::classic(), candidates.masks().map(u32::from).to_vec())
    }
}

impl From<&Grid> for Puzzle {
    fn from(grid: &Grid) -> Self {
        let rules = Rules::classic();
        // Blanks fall at random, so a table is quicker than a test.
        let sets: [u32; 16] = std::array::from_fn(|digit| mark_of(digit as u8, &rules));
        let marks = grid.0.iter().map(|&digit| sets[usize::from(digit % 16)]).collect();
        Self::of(rules, marks)
    }
}
