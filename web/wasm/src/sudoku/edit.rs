//! Changing a puzzle's clues, entries and rules.

use serde::Deserialize;
use serde_json::Value;
use sudoku_dlx::rules::{Kind, Numbers, Rule};
use sudoku_dlx::{Puzzle, Rules};

use super::{Game, board, position, with_position};
use crate::Result;

#[derive(Deserialize)]
pub struct Request {
    game: Game,
    edits: Vec<Edit>,
}

#[derive(Deserialize)]
#[serde(tag = "edit", rename_all = "camelCase")]
enum Edit {
    Clue { cells: Vec<usize>, value: u8 },
    Entry { cells: Vec<usize>, value: u8 },
    AddRule { kind: String, cells: Vec<usize>, numbers: String },
    RemoveRule { index: usize },
    Region { cells: Vec<usize> },
}

pub fn edit(Request { game, edits }: Request) -> Result<Value> {
    Ok(board(&edits.into_iter().try_fold(game.read()?, apply)?))
}

fn apply(puzzle: Puzzle, edit: Edit) -> Result<Puzzle> {
    let (mut rules, mut marks) = (puzzle.rules().clone(), puzzle.marks().to_vec());
    let mut position = position(&puzzle);
    // The board may have changed since the page sent these.
    let fits = match &edit {
        Edit::Clue { cells, value } | Edit::Entry { cells, value } => {
            usize::from(*value) <= rules.side() && cells.iter().all(|&cell| cell < marks.len())
        }
        Edit::AddRule { cells, .. } | Edit::Region { cells } => {
            cells.iter().all(|&cell| cell < marks.len())
        }
        Edit::RemoveRule { index } => *index < rules.list().len(),
    };
    if !fits {
        return Err("that is not on this board".into());
    }
    match edit {
        Edit::Clue { cells, value } => {
            let set = if value == 0 { (1 << rules.side()) - 1 } else { 1 << (value - 1) };
            cells.into_iter().for_each(|cell| marks[cell] = set);
        }
        Edit::Entry { cells, value } => {
            for cell in cells {
                (position.entries[cell], position.struck[cell]) = (value, 0);
            }
        }
        Edit::AddRule { kind, cells, numbers } => {
            let kind = Kind::named(&kind).ok_or("there is no such rule")?;
            let cells = Vec::from_iter(cells.into_iter().map(|cell| rules.place(cell)));
            // A quadruple's digits are often typed with nothing between them.
            let are_digits = kind.numbers() == Numbers::Several("values") && rules.side() <= 9;
            let numbers = if are_digits { numbers.replace("", " ") } else { numbers };
            rules = rules.with_rule(Rule::new(kind, cells, whole_numbers(&numbers)?))?;
        }
        Edit::RemoveRule { index } => rules = rules.without(index),
        Edit::Region { cells } => rules = with_region(&rules, cells)?,
    }
    let mut changed = Puzzle::from_marks(rules, marks)?.with_alphabet(*puzzle.alphabet())?;
    if let Some(title) = puzzle.title() {
        changed = changed.with_title(title);
    }
    with_position(changed, position)
}

/// Makes some cells a region, in place of the one that has most of them. The rest of that one goes
/// to the regions that lose cells, so the board stays whole, and regions drawn earlier stay as they are.
fn with_region(rules: &Rules, mut cells: Vec<usize>) -> Result<Rules> {
    cells.sort_unstable();
    cells.dedup();
    if rules.grids().len() > 1 {
        return Err("grids that overlap keep their boxes".into());
    } else if cells.len() != rules.side() {
        return Err(format!("a region has {} cells, not {}", rules.side(), cells.len()).into());
    }
    let mut labels = Vec::from_iter((0..rules.cells()).map(|cell| rules.region(cell)));
    let share = |&region: &usize| cells.iter().filter(|&&cell| labels[cell] == region).count();
    let region = (0..rules.side()).max_by_key(share).unwrap_or_default();
    let is_displaced = |cell: &usize| labels[*cell] == region && !cells.contains(cell);
    let mut displaced = Vec::from_iter((0..labels.len()).filter(is_displaced));
    for cell in cells.into_iter().filter(|&cell| rules.region(cell) != region) {
        let apart = |one: usize, other: usize| {
            let (one, other) = (rules.place(one), rules.place(other));
            one.row.abs_diff(other.row) + one.column.abs_diff(other.column)
        };
        let loser = || (0..labels.len()).filter(|&it| labels[it] == labels[cell] && it != cell);
        displaced.sort_by_cached_key(|&other| loser().map(|it| apart(it, other)).min());
        labels.swap(cell, displaced.remove(0));
    }
    Ok(rules.list().iter().cloned().try_fold(Rules::jigsaw(&labels)?, Rules::with_rule)?)
}

fn whole_numbers(text: &str) -> Result<Vec<i64>> {
    let words = text.split([' ', ',', ';']).filter(|word| !word.is_empty());
    words
        .map(|word| Ok(word.parse().map_err(|_| format!("{word} is not a whole number"))?))
        .collect()
}
