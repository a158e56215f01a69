//! One bit for each of 512 search nodes.
//!
//! The width is the same on every CPU, so the order of the search is too.

use fearless_simd::prelude::*;
use fearless_simd::{u8x64, u64x8};

/// The nodes in a full wave.
pub(super) const LANES: usize = 512;

/// A set of lanes. Lane `n` is bit `n / 8` of element `n % 8`.
pub(super) type Lanes<S> = u64x8<S>;

/// The same 64 bits of every lane's row, in the order of the lanes. A spare cache line follows,
/// or the words of one row would lie 4 KiB apart, and compete for one set of the cache.
#[derive(Clone, Copy)]
#[repr(align(64))]
pub(super) struct Words(pub [[u64; 8]; 64], #[expect(dead_code)] [u64; 8]);

impl Words {
    pub const ZERO: Self = Self([[0; 8]; 64], [0; 8]);
}

/// For each of 64 bits of a row, the lanes that have it set.
pub(super) type Sets<S> = [Lanes<S>; 64];

/// Compiles an expression as a function of its own, for the instructions of `$simd`.
/// Whatever it calls must be inlined, so the passes use plain loops and no closures.
macro_rules! vectorized {
    ($simd:expr, $body:expr) => {
        $simd.vectorize(
            #[inline(always)]
            || $body,
        )
    };
}
pub(super) use vectorized;

#[inline(always)]
pub(super) fn none<S: Simd>(simd: S) -> Lanes<S> {
    Lanes::splat(simd, 0)
}

/// The lanes below `count`.
#[inline(always)]
pub(super) fn first<S: Simd>(simd: S, count: usize) -> Lanes<S> {
    let word = |at: usize| !u64::MAX.unbounded_shl(((count + 7 - at) / 8) as u32);
    Lanes::load_array(simd, std::array::from_fn(word))
}

#[inline(always)]
pub(super) fn any<S: Simd>(lanes: Lanes<S>) -> bool {
    lanes.simd_eq(0).any_false()
}

#[inline(always)]
pub(super) fn count<S: Simd>(lanes: Lanes<S>) -> usize {
    lanes.count_ones().reduce_sum() as usize
}

#[inline(always)]
pub(super) fn insert<S: Simd>(lanes: &mut Lanes<S>, lane: usize) {
    lanes[lane % 8] |= 1 << (lane / 8);
}

/// A set as a word for each run of 64 lanes, with their bits in order.
#[inline(always)]
pub(super) fn in_order<S: Simd>(lanes: Lanes<S>) -> [u64; 8] {
    let sources =
        u8x64::load_array(lanes.simd, std::array::from_fn(|to| (to / 8 + to % 8 * 8) as u8));
    // Each element now has its run as a square of 8 x 8 bits, which is to be transposed.
    let mut runs = lanes.swizzle_dyn(sources);
    for (gap, corners) in [(7, 0xaa_00aa_00aa_00aa_u64), (14, 0xcccc_0000_cccc), (28, 0xf0f0_f0f0)]
    {
        let differences = (runs ^ (runs >> gap)) & corners;
        runs ^= differences ^ (differences << gap);
    }
    *runs
}

/// The lanes in a set.
pub(super) fn each(lanes: [u64; 8]) -> impl Iterator<Item = usize> {
    lanes.into_iter().enumerate().flat_map(|(at, mut word)| {
        std::iter::from_fn(move || {
            let lowest = (word != 0).then(|| at + 8 * word.trailing_zeros() as usize);
            word &= word.wrapping_sub(1);
            lowest
        })
    })
}

#[inline(always)]
pub(super) fn word(words: &Words, lane: usize) -> u64 {
    words.0.as_flattened()[lane % LANES]
}

#[inline(always)]
pub(super) fn word_mut(words: &mut Words, lane: usize) -> &mut u64 {
    &mut words.0.as_flattened_mut()[lane % LANES]
}

/// Turns the array of some [`Words`] into [`Sets`], or back again.
#[inline(always)]
pub(super) fn transpose<S: Simd, A, B>(simd: S, from: &[A; 64], to: &mut [B; 64])
where
    A: Copy + SimdInto<Lanes<S>, S>,
    B: Copy + SimdInto<Lanes<S>, S> + From<Lanes<S>>,
{
    let mut eight = [none(simd); 8];
    for at in 0..8 {
        for row in 0..8 {
            eight[row] = from[8 * at + row].simd_into(simd);
        }
        for (row, lanes) in transpose_eight::<S, 1>(eight).into_iter().enumerate() {
            to[8 * at + row] = lanes.into();
        }
    }
    for at in 0..8 {
        for row in 0..8 {
            eight[row] = to[at + 8 * row].simd_into(simd);
        }
        for (row, lanes) in transpose_eight::<S, 8>(eight).into_iter().enumerate() {
            to[at + 8 * row] = lanes.into();
        }
    }
}

/// Transposes 8 x 8 squares whose cells are `CELL` bits wide, by swapping ever larger corners.
#[inline(always)]
fn transpose_eight<S: Simd, const CELL: u32>(mut rows: [Lanes<S>; 8]) -> [Lanes<S>; 8] {
    swap_corners(&mut rows, [0, 2, 4, 6], 1, CELL);
    swap_corners(&mut rows, [0, 1, 4, 5], 2, 2 * CELL);
    swap_corners(&mut rows, [0, 1, 2, 3], 4, 4 * CELL);
    rows
}

#[inline(always)]
fn swap_corners<S: Simd>(rows: &mut [Lanes<S>; 8], upper: [usize; 4], gap: usize, bits: u32) {
    let low_halves = u64::MAX / ((1 << bits) + 1);
    for row in upper {
        let differences = ((rows[row] >> bits) ^ rows[row + gap]) & low_halves;
        rows[row + gap] ^= differences;
        rows[row] ^= differences << bits;
    }
}
