//! Checking a player's position.

use std::fmt;

use dlx::{Stop, Stopped};
use serde_json::{Value, json};

use super::step::cell_json;
use super::verdict::Oracle;
use crate::puzzle::{unseen, values_in};
use crate::{Cell, Outcome, Position, Puzzle, PuzzleError, Solution, Sudoku};

/// How a player's position stands. It prints as `solved`, `correct`, `wrong r4c2 r7c1`, `none`
/// or `unclear`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Check {
    /// Every cell is filled, and right.
    Solved,
    /// It can still be finished.
    Correct,
    /// It cannot, until these are put right. They are in reading order.
    Wrong(Vec<Mistake>),
    /// The puzzle has no solution, whatever the player does.
    Unsolvable,
    /// There is no verdict, since the position is [unclear](Puzzle::has_unclear_position).
    Unclear,
}

/// Something that the player did, and that no solution agrees with. It prints as a sentence.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Mistake {
    /// Where it is.
    pub cell: Cell,
    /// The value that was entered or struck.
    pub digit: u8,
    /// What was done.
    pub slip: Slip,
    /// The value in the puzzle's own symbols.
    symbol: String,
}

/// The kinds of [`Mistake`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Slip {
    /// A wrong digit was entered.
    Entered,
    /// A candidate was struck that is needed.
    Struck,
    /// A digit was written over a different given.
    Miscopied,
}

/// Checks the entries and struck candidates of a puzzle's [position](Puzzle::position). The givens are
/// never at fault.
///
/// If the puzzle has several solutions, any of them will do. The mistakes are then what no solution
/// agrees with, once all that is right in the cells before has been kept.
///
/// ```
/// use sudoku_dlx::{Puzzle, Stop, logic};
///
/// let puzzle: Puzzle = "1.....2..3.....4 size=4".parse()?;
/// let game = logic::attempted(&puzzle, &"13....2..3.....4 size=4".parse()?)?;
/// assert_eq!(logic::check(&game, &Stop::new())?.to_string(), "wrong r1c2");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// # Errors
/// If the work is stopped.
pub fn check(puzzle: &impl Sudoku, stop: &Stop) -> Result<Check, Stopped> {
    let (puzzle, oracle) = (puzzle.view().puzzle(), &mut Oracle::new(stop));
    if puzzle.has_unclear_position() {
        return Ok(Check::Unclear);
    }
    let nearest = match oracle.solve(&puzzle)? {
        Outcome::None => return Ok(Check::Unsolvable),
        Outcome::Unique(solution) => solution,
        Outcome::Multiple(solution) => nearest(&puzzle, solution, oracle)?,
    };
    let mistakes = mistakes(&puzzle, &nearest);
    Ok(match filled(&puzzle).contains(&0) {
        _ if !mistakes.is_empty() => Check::Wrong(mistakes),
        true => Check::Correct,
        false => Check::Solved,
    })
}

/// The puzzle with the position that a second grid shows, in place of any that it had. That grid's
/// digits are the entries, and it need not repeat the givens. Its rules are not read.
///
/// # Errors
/// If the second grid has another size, an unclear position, or entries in some other puzzle.
pub fn attempted(puzzle: &Puzzle, attempt: &Puzzle) -> Result<Puzzle, PuzzleError> {
    let (rules, givens, mut entries) = (puzzle.rules(), puzzle.givens(), filled(attempt));
    rules.check_cells(entries.len())?;
    if attempt.has_unclear_position() {
        return Err(PuzzleError::Rule(Position::UNCLEAR.into()));
    }
    let has_entries = attempt.position().is_some_and(|it| it.entries.iter().any(|&it| it != 0));
    let is_foreign = |(&own, &given): (&u8, &u8)| own != 0 && own != given;
    if has_entries && attempt.givens().iter().zip(&givens).any(is_foreign) {
        let cause = "it comes with other givens than the puzzle's, so give the player's grid alone";
        return Err(PuzzleError::Rule(cause.into()));
    }
    let both: Vec<_> =
        givens.iter().zip(&entries).map(|(&a, &b)| if a == 0 { b } else { a }).collect();
    let mut struck = unseen(rules, &both);
    for (cell, struck) in struck.iter_mut().enumerate() {
        *struck &= if both[cell] == 0 { !left(attempt, cell) } else { 0 };
        entries[cell] *= u8::from(entries[cell] != givens[cell]);
    }
    puzzle.clone().with_position(Position { entries, struck })
}

/// The value of each cell that is given or entered, or else 0.
pub(super) fn filled(puzzle: &Puzzle) -> Vec<u8> {
    let value = |(cell, given)| Some(entry(puzzle, cell)).filter(|&it| it != 0).unwrap_or(given);
    puzzle.givens().into_iter().enumerate().map(value).collect()
}

fn entry(puzzle: &Puzzle, cell: usize) -> u8 {
    puzzle.position().map_or(0, |position| position.entries[cell])
}

/// The values that the player has left to a cell.
pub(super) fn left(puzzle: &Puzzle, cell: usize) -> u32 {
    let marks = puzzle.marks()[cell];
    match (puzzle.position(), entry(puzzle, cell)) {
        (Some(position), 0) if !marks.is_power_of_two() => marks & !position.struck[cell],
        (_, 0) => marks,
        (_, entry) => 1 << (entry - 1),
    }
}

/// A solution that agrees with all that it can of the position: the entries first, in reading order.
pub(super) fn nearest(
    puzzle: &Puzzle,
    mut best: Solution,
    oracle: &mut Oracle,
) -> Result<Solution, Stopped> {
    let mut marks = puzzle.marks().to_vec();
    let wanted: Vec<_> = (0..marks.len()).map(|cell| marks[cell] & left(puzzle, cell)).collect();
    if let Some(solution) = oracle.any(puzzle, &wanted)? {
        return Ok(solution);
    }
    let mut cells: Vec<_> = (0..marks.len()).filter(|&cell| wanted[cell] != marks[cell]).collect();
    cells.sort_by_key(|&cell| entry(puzzle, cell) == 0);
    for cell in cells {
        marks[cell] = wanted[cell];
        if !values_in(wanted[cell]).any(|value| value == best.0[cell]) {
            match oracle.any(puzzle, &marks)? {
                Some(solution) => best = solution,
                None => marks[cell] = puzzle.marks()[cell],
            }
        }
    }
    Ok(best)
}

/// Where the position disagrees with a solution. A wrong entry leads to wrong candidates, so those
/// are named only if every entry is right.
pub(super) fn mistakes(puzzle: &Puzzle, solution: &Solution) -> Vec<Mistake> {
    let mistake = |(cell, &value): (usize, &u8)| {
        let (slip, digit) = match entry(puzzle, cell) {
            _ if left(puzzle, cell) >> (value - 1) & 1 == 1 => return None,
            0 => (Slip::Struck, value),
            entry if puzzle.marks()[cell].is_power_of_two() => (Slip::Miscopied, entry),
            entry => (Slip::Entered, entry),
        };
        let (cell, symbol) = (puzzle.rules().place(cell), puzzle.alphabet().name(digit));
        Some(Mistake { cell, digit, slip, symbol })
    };
    let (struck, entered): (Vec<_>, Vec<_>) =
        solution.0.iter().enumerate().filter_map(mistake).partition(|it| it.slip == Slip::Struck);
    if entered.is_empty() { struck } else { entered }
}

impl Check {
    /// `solved`, `correct`, `wrong`, `none` or `unclear`.
    pub const fn status(&self) -> &'static str {
        match self {
            Self::Solved => "solved",
            Self::Correct => "correct",
            Self::Wrong(_) => "wrong",
            Self::Unsolvable => "none",
            Self::Unclear => "unclear",
        }
    }

    /// The mistakes, if it is wrong.
    pub fn mistakes(&self) -> &[Mistake] {
        if let Self::Wrong(mistakes) = self { mistakes } else { &[] }
    }

    /// An object with the `status` and the `mistakes`.
    pub fn to_json(&self) -> Value {
        let mistakes: Value = self.mistakes().iter().map(Mistake::to_json).collect();
        json!({ "status": self.status(), "mistakes": mistakes })
    }
}

impl fmt::Display for Check {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.status())?;
        self.mistakes().iter().try_for_each(|mistake| write!(f, " {}", mistake.cell))
    }
}

impl Mistake {
    /// An object with `row`, `column`, `digit`, `text`, and a `slip` of `entered`, `struck` or
    /// `miscopied`.
    pub fn to_json(&self) -> Value {
        let mut object = cell_json(&self.cell);
        object["digit"] = self.digit.into();
        object["slip"] = ["entered", "struck", "miscopied"][self.slip as usize].into();
        object["text"] = self.to_string().into();
        object
    }
}

impl fmt::Display for Mistake {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { cell, symbol, .. } = self;
        match self.slip {
            Slip::Entered => write!(f, "The {symbol} in {cell} is wrong."),
            Slip::Struck => write!(f, "It is wrong to strike {symbol} from {cell}."),
            Slip::Miscopied => {
                write!(f, "The {symbol} in {cell} is wrong: the puzzle gives another digit there.")
            }
        }
    }
}
