//! Why a deduction holds, as a finder gives it, and how that becomes a [`Step`].

use std::fmt::Write;

use super::board::{Action, Board};
use super::matrix::{House, Item, Mark};
use super::sets::Cells;
use super::step::{Candidate, Link, Step};
use super::technique::{Grade, Technique};
use super::trail;

#[derive(Default)]
pub(super) struct Reason {
    /// What follows the technique's name in the sentence.
    pub(super) words: String,
    pub(super) pattern: Vec<Vec<Mark>>,
    pub(super) links: Vec<Link>,
    /// The items that must have no more marks than now.
    pub(super) premises: Vec<Item>,
    /// Where to look, in words and as cells. Without it, that is the pattern's first group.
    pub(super) area: Option<(String, Vec<usize>)>,
    /// What follows from assuming the mark that a trial removes.
    pub(super) trial: Vec<Deduction>,
}

impl Reason {
    pub(super) fn new(words: String, pattern: Vec<Vec<Mark>>) -> Self {
        Self { words, pattern, ..Self::default() }
    }

    /// Adds the hidden single that a direct technique uncovers.
    pub(super) fn uncovering<C: Cells>(
        self,
        board: &Board<C>,
        mark: Mark,
        house: &House<C>,
    ) -> Self {
        let digit = board.say_digit(mark.digit());
        let words = format!("{}, leaving one place for {digit} in {}", self.words, house.name);
        Self { words, ..self }.resting_on([house.item(mark.digit())])
    }

    pub(super) fn resting_on(mut self, premises: impl IntoIterator<Item = Item>) -> Self {
        self.premises.extend(premises);
        self
    }

    pub(super) fn within(self, name: &str, cells: impl Cells) -> Self {
        let mut area = Vec::with_capacity(cells.len());
        area.extend(cells.each());
        Self { area: Some((name.to_owned(), area)), ..self }
    }

    pub(super) fn in_house(self, house: &House<impl Cells>) -> Self {
        self.within(&house.name, house.cells)
    }
}

/// What to do to some marks, and why.
pub(super) struct Deduction {
    pub(super) grade: Grade,
    pub(super) action: Action,
    pub(super) marks: Vec<Mark>,
    pub(super) reason: Reason,
}

impl Deduction {
    pub(super) fn apply<C: Cells>(&self, board: &mut Board<C>) {
        self.marks.iter().for_each(|&mark| board.apply(self.action, mark));
    }

    /// Tells the deduction as the board stands, and then carries it out.
    pub(super) fn take<C: Cells>(self, board: &mut Board<C>) -> Step {
        let blockers = self.blockers(board);
        let Self { grade, action, marks, reason } = self;
        let candidates = |marks: &[Mark]| -> Vec<_> {
            let of =
                |it: &Mark| Candidate { cell: board.at(it.cell()), digit: it.digit() as u8 + 1 };
            marks.iter().map(of).collect()
        };
        let (technique, words) = (grade.technique.name(), &reason.words);
        let mut sentence = String::with_capacity(words.len() + 64);
        let _ = match action {
            Action::Place => {
                write!(sentence, "{technique} {words}: place {}", board.say_mark(marks[0]))
            }
            Action::Remove => {
                write!(sentence, "{technique} {words}: remove {}", board.say_removed(&marks))
            }
        };
        let (look, area) = reason.area.unwrap_or_else(|| {
            let cells = C::of(reason.pattern.iter().take(1).flatten().map(|mark| mark.cell()));
            (board.say_cells(cells), cells.each().collect())
        });
        let trial = match reason.trial {
            none if none.is_empty() => Vec::new(),
            deductions => trail::tell(board.assuming(marks[0]), deductions),
        };
        let step = Step {
            grade,
            action,
            candidates: candidates(&marks),
            sentence,
            pattern: reason.pattern.iter().map(|group| candidates(group)).collect(),
            links: reason.links,
            look,
            area: area.into_iter().map(|cell| board.at(cell)).collect(),
            blockers: blockers.each().map(|cell| board.at(cell)).collect(),
            trial,
            values: board.values.clone(),
            marks: board.all_allowed(),
        };
        marks.into_iter().for_each(|mark| board.apply(action, mark));
        step
    }

    /// A few placed digits that account for the marks that the premises have lost. Chains would need
    /// too many to show, and a cell's own candidates speak for themselves unless one is left.
    fn blockers<C: Cells>(&self, board: &Board<C>) -> C {
        let (matrix, technique, mut blockers) = (&*board.matrix, self.grade.technique, C::NONE);
        let is_subset = technique <= Technique::HiddenQuad
            && self.reason.links.is_empty()
            && !technique.assumes_uniqueness();
        for &item in &self.reason.premises {
            match matrix.house(item) {
                Some(house) if is_subset => {
                    let digit = matrix.mark(item, 0).digit();
                    blockers.add(board.blocking(house.cells & board.open, digit));
                }
                None if technique == Technique::NakedSingle => {
                    let cell = C::one(item.index());
                    (0..board.side()).for_each(|digit| blockers.add(board.blocking(cell, digit)));
                }
                _ => {}
            }
        }
        blockers
    }
}
