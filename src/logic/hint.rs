//! Help for a player who is stuck.

use std::fmt;

use dlx::{Stop, Stopped};
use serde_json::{Value, json};

use super::board::Start;
use super::check::{self, Mistake};
use super::explain::Explanation;
use super::solving;
use super::step::{Step, cell_json};
use super::verdict::{Oracle, Verdict};
use super::words;
use crate::{Cell, Puzzle, Sudoku};

/// The answer of [`hint`]. It prints as a sentence on each line.
#[derive(Clone, Debug)]
pub struct Hint {
    /// Whether the puzzle is proper, without the player's entries.
    pub verdict: Verdict,
    /// What the player has to put right first. If there is any, there are no steps.
    pub mistakes: Vec<Mistake>,
    /// The next placement, after the steps that it rests on. A full grid has none, and those of an
    /// improper puzzle may reach no placement.
    pub steps: Vec<Step>,
    is_solved: bool,
}

/// The mistakes in a puzzle's [position](Puzzle::position) or, if there are none, the next
/// placement from there. Of the steps that [`explain`](super::explain()) would take before that one, it
/// has only those that the placement needs. With an [unclear position](Puzzle::has_unclear_position), it
/// starts from the givens.
///
/// ```
/// use sudoku_dlx::{Grid, logic};
///
/// let puzzle: Grid =
///     "53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79".parse()?;
/// let hint = logic::hint(&puzzle, &dlx::Stop::new())?;
/// assert_eq!(hint.nudge(), "Look at box 2.");
/// assert_eq!(hint.to_string(), "Hidden single in box 2, which has one place for 8: place 8 in r1c6");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// # Errors
/// If the work is stopped.
pub fn hint(puzzle: &impl Sudoku, stop: &Stop) -> Result<Hint, Stopped> {
    let (puzzle, oracle) = (&*puzzle.view().puzzle(), &mut Oracle::new(stop));
    let verdict = Verdict::of(puzzle, oracle)?;
    let mut hint = Hint { verdict, mistakes: Vec::new(), steps: Vec::new(), is_solved: false };
    let solution = match &hint.verdict {
        Verdict::None { .. } => return Ok(hint),
        Verdict::Unique(solution) => solution.clone(),
        Verdict::Multiple { solutions, .. } => {
            check::nearest(puzzle, solutions[0].clone(), oracle)?
        }
    };
    hint.mistakes = check::mistakes(puzzle, &solution);
    if hint.mistakes.is_empty() {
        let values = check::filled(puzzle);
        hint.is_solved = !values.contains(&0);
        let marks: Vec<_> =
            (0..values.len()).map(|it| puzzle.marks()[it] & check::left(puzzle, it)).collect();
        let start = Start { puzzle, values, marks: &marks, solution: solution.values() };
        if !hint.is_solved {
            hint.steps = solving::begin(start, hint.verdict.is_unique()).steps_to_placement(stop);
        }
        if hint.steps.last().is_none_or(|step| step.placed().is_none()) && stop.is_requested() {
            return Err(Stopped);
        }
    }
    Ok(hint)
}

impl Hint {
    /// Only where to look: at the rows that have a mistake, or where the first step is.
    pub fn nudge(&self) -> String {
        let rows = self.wrong_rows();
        match (self.steps.first(), &self.verdict) {
            (Some(step), _) => step.nudge(),
            (None, Verdict::None { .. }) => self.verdict.to_string(),
            _ if rows.is_empty() => self.ending().unwrap_or_default().into(),
            _ => {
                let noun = if rows.len() == 1 { "row" } else { "rows" };
                format!(
                    "Look for a mistake in {noun} {}.",
                    words::list(rows.iter().map(|it| it + 1), "and")
                )
            }
        }
    }

    /// The cells that the [nudge](Self::nudge) points to, on the board of its puzzle.
    pub fn area(&self, puzzle: &Puzzle) -> Vec<Cell> {
        let rows = self.wrong_rows();
        let in_rows = puzzle.rules().places().filter(|cell| rows.contains(&cell.row));
        self.steps.first().map_or_else(|| in_rows.collect(), |step| step.area().into())
    }

    fn wrong_rows(&self) -> Vec<usize> {
        let mut rows: Vec<_> = self.mistakes.iter().map(|mistake| mistake.cell.row).collect();
        rows.dedup();
        rows
    }

    /// Why it names neither a mistake nor a placement, if the puzzle has a solution.
    pub fn ending(&self) -> Option<&'static str> {
        let places = self.steps.iter().any(|step| step.placed().is_some());
        match self.verdict {
            _ if self.is_solved => Some(Explanation::SOLVED),
            Verdict::Multiple { .. } if !places && self.mistakes.is_empty() => {
                Some(Explanation::STUCK)
            }
            _ => None,
        }
    }

    /// The [verdict's object](Verdict::to_json), with the `mistakes`, the `steps`, and the first of
    /// them as `step`.
    pub fn to_json(&self, puzzle: &Puzzle) -> Value {
        let mut object = self.verdict.to_json(puzzle);
        object["mistakes"] = self.mistakes.iter().map(Mistake::to_json).collect();
        object["step"] = self.steps.first().map(Step::to_json).into();
        object["steps"] = self.steps.iter().map(Step::to_json).collect();
        object
    }

    /// An object that gives no more away than the nudge: the `status`, the `text` and the `area`.
    pub fn nudge_to_json(&self, puzzle: &Puzzle) -> Value {
        let area: Value = self.area(puzzle).iter().map(cell_json).collect();
        json!({ "status": self.verdict.status(), "text": self.nudge(), "area": area })
    }
}

impl fmt::Display for Hint {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let improper = (!self.verdict.is_unique()).then(|| self.verdict.to_string());
        let lines = improper.into_iter().chain(self.mistakes.iter().map(Mistake::to_string));
        let lines = lines.chain(self.steps.iter().map(Step::to_string));
        f.write_str(&words::join(lines.chain(self.ending().map(String::from)), "\n"))
    }
}
