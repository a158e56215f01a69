//! Sets of cells, and sets of digits or slots.

use std::fmt::Debug;
use std::iter;
use std::ops::{BitAnd, BitOr, BitXor, Not};

/// The most digits that a puzzle has, which is also the most slots in an item.
pub(super) const DIGITS: usize = *crate::rules::SIDES.end();

/// A set of cells. The finders are written once over it, and compiled for each size of set.
pub(super) trait Cells:
    Copy
    + Eq
    + Debug
    + Send
    + Sync
    + BitAnd<Output = Self>
    + BitOr<Output = Self>
    + BitXor<Output = Self>
    + Not<Output = Self>
    + 'static
{
    const NONE: Self;
    /// Whether it serves classic puzzles alone, so that the compiler knows their sizes.
    const IS_CLASSIC: bool;

    fn one(cell: usize) -> Self;

    /// Takes out the first cell.
    fn pop(&mut self) -> Option<usize>;

    fn len(self) -> usize;

    fn of(cells: impl IntoIterator<Item = usize>) -> Self {
        cells.into_iter().fold(Self::NONE, |set, cell| set | Self::one(cell))
    }

    fn add(&mut self, other: Self) {
        *self = *self | other;
    }

    /// The members, in reading order.
    fn each(mut self) -> impl Iterator<Item = usize> + Clone {
        iter::from_fn(move || self.pop())
    }

    fn is_empty(self) -> bool {
        self == Self::NONE
    }

    /// The member, if there is exactly one.
    fn single(mut self) -> Option<usize> {
        self.pop().filter(|_| self.is_empty())
    }

    fn has(self, cell: usize) -> bool {
        self.meets(Self::one(cell))
    }

    fn meets(self, other: Self) -> bool {
        !(self & other).is_empty()
    }

    fn is_within(self, other: Self) -> bool {
        !self.meets(!other)
    }
}

impl Cells for u128 {
    const NONE: Self = 0;
    const IS_CLASSIC: bool = true;

    fn one(cell: usize) -> Self {
        1 << cell
    }

    fn pop(&mut self) -> Option<usize> {
        let cell = (*self != 0).then(|| self.trailing_zeros() as usize);
        *self &= self.wrapping_sub(1);
        cell
    }

    fn len(self) -> usize {
        self.count_ones() as usize
    }
}

/// A set of up to 64 cells for each word.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Wide<const WORDS: usize>([u64; WORDS]);

impl<const WORDS: usize> Cells for Wide<WORDS> {
    const NONE: Self = Self([0; WORDS]);
    const IS_CLASSIC: bool = false;

    fn one(cell: usize) -> Self {
        let mut set = Self::NONE;
        set.0[cell / 64] = 1 << (cell % 64);
        set
    }

    fn pop(&mut self) -> Option<usize> {
        let (index, word) = self.0.iter_mut().enumerate().find(|(_, word)| **word != 0)?;
        let cell = 64 * index + word.trailing_zeros() as usize;
        *word &= *word - 1;
        Some(cell)
    }

    fn len(self) -> usize {
        self.0.iter().map(|word| word.count_ones() as usize).sum()
    }
}

macro_rules! word_by_word {
    ($($operator:ident $method:ident),*) => {$(
        impl<const WORDS: usize> $operator for Wide<WORDS> {
            type Output = Self;

            fn $method(mut self, other: Self) -> Self {
                iter::zip(&mut self.0, &other.0).for_each(|(a, b)| *a = a.$method(*b));
                self
            }
        }
    )*};
}
word_by_word!(BitAnd bitand, BitOr bitor, BitXor bitxor);

impl<const WORDS: usize> Not for Wide<WORDS> {
    type Output = Self;

    fn not(self) -> Self {
        self ^ Self([u64::MAX; WORDS])
    }
}

/// The positions of the set bits of a mask, from the lowest.
pub(super) fn bits(mask: impl Into<u64>) -> impl Iterator<Item = usize> + Clone {
    let mut mask = mask.into();
    iter::from_fn(move || {
        let bit = (mask != 0).then(|| mask.trailing_zeros() as usize);
        mask &= mask.wrapping_sub(1);
        bit
    })
}

/// The mask of the positions below `length` that pass a test.
#[inline]
pub(super) fn mask_of(length: usize, test: impl Fn(usize) -> bool) -> u32 {
    (0..length).fold(0, |mask, bit| mask | u32::from(test(bit)) << bit)
}

/// The number of bits in a mask. A table beats `count_ones` on a generic x86 target.
#[inline]
pub(super) fn count(mask: u32) -> usize {
    static COUNTS: [u8; 512] = {
        let (mut counts, mut mask) = ([0; 512], 0);
        while mask < 512 {
            counts[mask] = mask.count_ones() as u8;
            mask += 1;
        }
        counts
    };
    COUNTS.get(mask as usize).map_or_else(|| mask.count_ones() as usize, |&count| count.into())
}

/// Whether a mask has exactly one bit, found with no branch.
#[inline]
pub(super) const fn is_single(mask: u32) -> bool {
    mask ^ mask.wrapping_sub(1) > mask.wrapping_sub(1)
}

/// Working memory for finding masks that have few bits between them.
#[derive(Default)]
pub(super) struct Subsets(Vec<(u32, u32)>);

impl Subsets {
    /// Each choice of `least` or more masks, none empty, whose union has at most `span` bits, and
    /// `spare` bits more than there are masks. It comes as the masks' positions and their union.
    #[inline]
    pub(super) fn of(
        &mut self,
        masks: &[u32],
        least: usize,
        span: usize,
        spare: usize,
    ) -> impl Iterator<Item = (u32, u32)> {
        let usable = mask_of(masks.len(), |i| count(masks[i]).wrapping_sub(1) < span);
        let found = if count(usable) < least { &[] } else { self.unions(masks, usable, span) };
        found.iter().copied().filter(move |&(members, union)| {
            (count(members) >= least) & (count(union) == count(members) + spare)
        })
    }

    /// Tries each usable mask with every choice so far. Which ones fit falls at random, so each is
    /// written down before it is judged, and kept by moving on.
    fn unions(&mut self, masks: &[u32], usable: u32, span: usize) -> &[(u32, u32)] {
        let mut found = 1;
        for next in bits(usable) {
            if self.0.len() < 2 * found {
                self.0.resize((2 * found).max(64), (0, 0));
            }
            let ((old, new), mask, mut kept) = (self.0.split_at_mut(found), masks[next], 0);
            for &(members, union) in old.iter() {
                new[kept] = (members | 1 << next, union | mask);
                kept += usize::from(count(union | mask) <= span);
            }
            found += kept;
        }
        &self.0[..found]
    }
}
