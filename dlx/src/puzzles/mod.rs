//! Ready-made puzzles: each encodes itself as a problem, and decodes and draws its solutions.
//!
//! ```
//! use dlx::Search;
//! use dlx::puzzles::{Puzzle, Queens};
//!
//! let queens = Queens::new(8)?;
//! let mut search = Search::new(queens.problem());
//! assert_eq!(search.count().to_string(), "92");
//! assert_eq!(search.count_up_to_symmetry(&queens.symmetries()).to_string(), "12");
//!
//! let solution = search.first()?.expect("there are 92");
//! println!("{}", queens.draw(&solution));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod instance;
mod langford;
mod lattice;
mod picture;
mod queens;
mod shape;
mod tiling;

pub use instance::Instance;
pub use langford::Langford;
pub use lattice::Lattice;
pub use picture::{Picture, svg};
pub use queens::Queens;
pub use tiling::Tiling;

use std::hash::Hash;

use foldhash::HashMap;

use crate::format::Named;
use crate::{Item, Model, Problem, Symmetries};

/// What the ready-made puzzles have in common.
pub trait Puzzle {
    /// The puzzle as a problem. Rotations and mirror images of a solution are solutions too.
    fn problem(&self) -> &Problem;

    /// The problem with readable names for its items. It has every option, even if there is an
    /// [`obstacle`](Self::obstacle).
    fn named(&self) -> Named;

    /// What an option puts on the board.
    ///
    /// # Panics
    /// If the problem has no such option.
    fn placement(&self, option: usize) -> Placement<'_>;

    /// Draws a solution of the problem.
    ///
    /// # Panics
    /// If the problem has no such options.
    fn draw(&self, solution: &[usize]) -> Picture<'_>;

    /// Draws weights on items, such as those of a [`Proof`](crate::Proof), as a colouring of the
    /// board. Other items weigh nothing. Returns `None` if the items are no cells of a board.
    fn draw_weights(&self, _weights: &[(Item, i64)]) -> Option<Picture<'_>> {
        None
    }

    /// The rotations and reflections that carry the puzzle to itself.
    fn symmetries(&self) -> Symmetries;

    /// Whether [`count_by_symmetry`](crate::Search::count_by_symmetry) is likely to be quicker than
    /// a plain count.
    fn gains_by_symmetry(&self) -> bool {
        // A larger count never ends, and should not be slow to start and to stop.
        self.problem().option_count() <= 10_000
    }

    /// Why there is no solution, if arithmetic shows it. The problem then has no options.
    fn obstacle(&self) -> Option<&str> {
        None
    }
}

/// Those of a group of `moves` that carry every option to an option. See [`Symmetries::new`].
fn symmetries_of<I: Hash + Eq, L: Hash + Eq>(
    model: &Model<I, L>,
    moves: impl IntoIterator<Item = impl Fn(&L) -> L>,
    anchors: &[I],
) -> Symmetries {
    let positions: HashMap<&L, usize> = model.labels().iter().zip(0..).collect();
    let images = moves.into_iter().filter_map(|to| {
        model.labels().iter().map(|label| positions.get(&to(label)).copied()).collect()
    });
    let items: HashMap<&I, Item> = model.items().iter().zip(model.problem().items()).collect();
    let anchors = Vec::from_iter(anchors.iter().map(|anchor| items[anchor]));
    Symmetries::new(model.problem(), images.collect(), &anchors)
}

/// A queen, a Langford pair or a piece, in its place.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Placement<'a> {
    /// `Q`, the pair's value, the piece's name, or `.` for a spare cell that is left empty.
    pub name: &'a str,
    /// The row and column of each of its cells, and in a solid its layer, from 0 and in order.
    /// Hexagons and triangles have the columns in which they are drawn.
    pub cells: Vec<Vec<usize>>,
}

/// A puzzle's size is zero, or past its limit.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the number of {what} must be from 1 to {max}")]
pub struct SizeError {
    what: &'static str,
    max: usize,
}

impl SizeError {
    fn check(size: usize, what: &'static str, max: usize) -> Result<(), Self> {
        if (1..=max).contains(&size) { Ok(()) } else { Err(Self { what, max }) }
    }
}
