//! A small number in each lane, held as one set of lanes for each binary digit.

use fearless_simd::Simd;

use super::frame::Quad;
use super::lanes::{Lanes, none};

/// The digits of the widest number.
pub(super) const DIGITS: usize = 8;
/// The widest number is exact below this.
pub(super) const EXACT: u32 = 1 << (DIGITS - 1);

/// The lowest digit comes first. The highest stays set once it is set, so a number that has it is
/// only known to be at least that large.
#[derive(Clone, Copy)]
pub(super) struct Number<S: Simd, const N: usize = DIGITS>(pub [Lanes<S>; N]);

impl<S: Simd, const N: usize> Number<S, N> {
    #[inline(always)]
    pub fn splat(simd: S, value: u32) -> Self {
        let mut digits = [none(simd); N];
        for (place, digit) in digits.iter_mut().enumerate() {
            *digit |= u64::from(value >> place & 1).wrapping_neg();
        }
        Self(digits)
    }

    /// Adds, in each lane, how many of these options have that lane in their `sets`.
    #[inline(always)]
    pub fn add(&mut self, options: &[Quad], sets: &[Lanes<S>]) {
        let digits = &mut self.0;
        for &[a, b, c, d] in options {
            let (ones, twos) = add_bits(sets[a as usize], sets[b as usize], digits[0]);
            let (ones, more_twos) = add_bits(sets[c as usize], sets[d as usize], ones);
            let (twos, mut carry) = add_bits(twos, more_twos, digits[1]);
            (digits[0], digits[1]) = (ones, twos);
            for digit in &mut digits[2..N - 1] {
                (*digit, carry) = (*digit ^ carry, *digit & carry);
            }
            digits[N - 1] |= carry;
        }
    }

    /// One more in some lanes.
    #[inline(always)]
    pub fn plus_one(mut self, mut carry: Lanes<S>) -> Self {
        for digit in &mut self.0[..N - 1] {
            (*digit, carry) = (*digit ^ carry, *digit & carry);
        }
        self.0[N - 1] |= carry;
        self
    }

    /// The difference, and the lanes in which it would be negative.
    #[inline(always)]
    pub fn minus(mut self, other: Self) -> (Self, Lanes<S>) {
        let mut borrow = none(self.0[0].simd);
        for (digit, other) in self.0.iter_mut().zip(other.0) {
            let (sum, carry) = add_bits(!*digit, other, borrow);
            (*digit, borrow) = (!sum, carry);
        }
        (self, borrow)
    }

    #[inline(always)]
    pub fn is_below(self, other: Self) -> Lanes<S> {
        self.minus(other).1
    }

    /// Takes the other number's value in some lanes.
    #[inline(always)]
    pub fn replace(&mut self, lanes: Lanes<S>, other: Self) {
        for (digit, other) in self.0.iter_mut().zip(other.0) {
            *digit ^= (*digit ^ other) & lanes;
        }
    }
}

/// A full adder: the sum and the carry. They wait least for `c`.
#[inline(always)]
fn add_bits<S: Simd>(a: Lanes<S>, b: Lanes<S>, c: Lanes<S>) -> (Lanes<S>, Lanes<S>) {
    (a ^ b ^ c, (a & b) | (c & (a ^ b)))
}

/// The lanes that are in at least one of these options' `sets`, and those in at least two.
#[inline(always)]
pub(super) fn one_and_two<S: Simd>(
    simd: S,
    options: &[Quad],
    sets: &[Lanes<S>],
) -> (Lanes<S>, Lanes<S>) {
    let (mut one, mut two) = (none(simd), none(simd));
    for quad in options {
        for &option in quad {
            two |= one & sets[option as usize];
            one |= sets[option as usize];
        }
    }
    (one, two)
}
