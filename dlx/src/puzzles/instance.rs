//! What a user opens: a problem file, or a ready-made puzzle.

use std::borrow::Cow;

use super::{Picture, Puzzle};
use crate::format::Named;
use crate::{Item, Problem, Symmetries};

/// A problem with names for its items, which can also be drawn if it is a puzzle.
pub enum Instance {
    /// One that was [read](crate::format::read).
    File(Named),
    /// A ready-made one.
    Puzzle(Box<dyn Puzzle>),
}

impl<P: Puzzle + 'static> From<P> for Instance {
    fn from(puzzle: P) -> Self {
        Self::Puzzle(Box::new(puzzle))
    }
}

impl Instance {
    /// The puzzle, unless this is a file.
    pub fn puzzle(&self) -> Option<&dyn Puzzle> {
        match self {
            Self::File(_) => None,
            Self::Puzzle(puzzle) => Some(puzzle.as_ref()),
        }
    }

    /// The problem to search.
    pub fn problem(&self) -> &Problem {
        match self {
            Self::File(named) => named.problem(),
            Self::Puzzle(puzzle) => puzzle.problem(),
        }
    }

    /// The problem with its names, and with every option even if there is an obstacle.
    pub fn named(&self) -> Cow<'_, Named> {
        match self {
            Self::File(named) => Cow::Borrowed(named),
            Self::Puzzle(puzzle) => Cow::Owned(puzzle.named()),
        }
    }

    /// A puzzle's [obstacle](Puzzle::obstacle), if it has one.
    pub fn obstacle(&self) -> Option<&str> {
        self.puzzle()?.obstacle()
    }

    /// A puzzle's board, [coloured by weights](Puzzle::draw_weights), if it has one.
    pub fn draw_weights(&self, weights: &[(Item, i64)]) -> Option<Picture<'_>> {
        self.puzzle()?.draw_weights(weights)
    }

    /// A puzzle's symmetries, if they [make a count of all its solutions quicker](Puzzle::gains_by_symmetry).
    pub fn shortcut(&self) -> Option<Symmetries> {
        self.puzzle().filter(|puzzle| puzzle.gains_by_symmetry()).map(Puzzle::symmetries)
    }
}
