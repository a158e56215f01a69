//! How a board's cells map to vectors, so that one rule can serve both layouts.
//!
//! Cells are kept box by box, and row by row within a box. A *chute* is three boxes side by side
//! (a band) or one above another (a stack), and a *triad* is the three cells that a line of the
//! chute shares with one of its boxes.

use fearless_simd::prelude::*;

/// A vector of digit sets, one in each 16-bit lane.
pub(super) trait Sets<S: Simd>: SimdInt<S, Element = u16> {
    /// The same number in every lane of a vector like this one.
    #[inline(always)]
    fn all(self, value: u16) -> Self {
        Self::splat(self.token(), value)
    }

    /// The lanes that are zero.
    #[inline(always)]
    fn is_empty(self) -> Self::Mask {
        self.simd_eq(self.all(0))
    }

    /// The digits in at least two of three sets.
    #[inline(always)]
    fn majority([a, b, c]: [Self; 3]) -> Self {
        (a & b) | (c & (a | b))
    }
}

impl<S: Simd, V: SimdInt<S, Element = u16>> Sets<S> for V {}

/// Lines run across the board, and chutes are bands.
pub(super) const ACROSS: bool = false;
/// Lines run down the board, and chutes are stacks.
pub(super) const DOWN: bool = true;

/// A way to spread boards over vectors.
pub(super) trait LaneMap<S: Simd> {
    /// The vector type.
    type V: Sets<S>;

    /// How many boxes of a chute have vectors of their own: 3, or 1 if boxes are lanes.
    const SPAN: usize;

    /// Given a value for each box of a chute, those of the two boxes beside box `along`.
    fn beside<const WAY: bool>(values: [Self::V; 3], along: usize) -> [Self::V; 2];

    /// The number of the box that each lane has in the vectors of box `block`.
    fn block(like: Self::V, block: usize) -> Self::V;

    /// The vectors that hold a triad's cells.
    #[inline(always)]
    fn triad<const WAY: bool>(chute: usize, along: usize, line: usize) -> [usize; 3] {
        let along = along % Self::SPAN;
        match WAY {
            ACROSS => three!(|i| (chute * 3 + along) * 9 + line * 3 + i),
            DOWN => three!(|i| (along * 3 + chute) * 9 + i * 3 + line),
        }
    }
}

/// `[f(0), f(1), f(2)]`, written out: a closure might not be inlined, and would then be compiled
/// without the vector instructions of its caller.
macro_rules! three {
    (|$i:ident| $body:expr) => {
        [three!($i = 0, $body), three!($i = 1, $body), three!($i = 2, $body)]
    };
    ($i:ident = $value:literal, $body:expr) => {{
        let $i: usize = $value;
        $body
    }};
}
pub(super) use three;

/// The statement for each of the 81 cells, written out so that every address in it is a constant.
macro_rules! each_cell {
    (|$cell:ident| $body:expr) => {
        three!(|a| three!(|b| three!(|c| three!(|d| {
            let $cell = a * 27 + b * 9 + c * 3 + d;
            $body
        }))))
    };
}
pub(super) use each_cell;
