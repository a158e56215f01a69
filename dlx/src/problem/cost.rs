//! The costs of options: decimal numbers, kept as scaled integers so that sums are exact.

use std::cmp::Ordering;
use std::fmt;
use std::str::FromStr;

/// The most digits that a cost or a total may have, and the most decimal places.
const MAX_DIGITS: u32 = 36;
/// The greatest whole part of a cost or a total, so that any program can read a whole one.
const MAX_WHOLE: u128 = i64::MAX as u128;

/// An exact decimal number: the cost of an option, or a total of costs.
///
/// ```
/// use dlx::Cost;
///
/// assert_eq!("-2.50".parse::<Cost>()?.to_string(), "-2.5");
/// assert_eq!("1.2e3".parse::<Cost>()?, Cost::from(1200));
/// assert_eq!(Cost::try_from(0.1)?, "0.1".parse()?);
/// # Ok::<(), dlx::CostError>(())
/// ```
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Cost {
    /// The number times `10^decimals`.
    units: i128,
    /// As few as will do, so that equal numbers have equal fields.
    decimals: u32,
}

/// Why a text or a float is no [`Cost`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum CostError {
    /// It is not written as a number, or is infinite.
    #[error("a cost must be a number, such as 3, -1 or 2.5")]
    NotANumber,
    /// Its whole part does not fit in 64 bits.
    #[error("a cost must lie between -{MAX_WHOLE} and {MAX_WHOLE}, or totals could overflow")]
    TooLarge,
    /// It has more digits than can be summed exactly.
    #[error("a cost may have at most {MAX_DIGITS} digits, or totals could overflow")]
    TooManyDigits,
}

impl Cost {
    fn new(mut units: i128, mut decimals: u32) -> Self {
        while decimals > 0 && units % 10 == 0 {
            (units, decimals) = (units / 10, decimals - 1);
        }
        Self { units, decimals }
    }

    /// The number, if it is whole.
    pub fn to_i64(self) -> Option<i64> {
        self.units.try_into().ok().filter(|_| self.decimals == 0)
    }

    /// The sum, unless it is past the limits on a cost.
    pub fn checked_add(self, other: Self) -> Option<Self> {
        let mut costs = Costs::default();
        costs.set(0, self)?;
        costs.set(1, other)?;
        costs.can_sum(2).then(|| costs.total(&[0, 1]))
    }

    /// The nearest float.
    pub fn to_f64(self) -> f64 {
        self.to_string().parse().expect("a cost is written as a float is")
    }

    /// The greatest whole number that is no more, and the rest in the smallest unit there is.
    fn split(self) -> (i128, i128) {
        let one = 10_i128.pow(self.decimals);
        let rest = self.units.rem_euclid(one) * 10_i128.pow(MAX_DIGITS - self.decimals);
        (self.units.div_euclid(one), rest)
    }
}

impl Ord for Cost {
    fn cmp(&self, other: &Self) -> Ordering {
        self.split().cmp(&other.split())
    }
}

impl PartialOrd for Cost {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

macro_rules! from_integer {
    ($($integer:ty),*) => {$(
        impl From<$integer> for Cost {
            fn from(whole: $integer) -> Self {
                Self { units: whole as i128, decimals: 0 }
            }
        }
    )*};
}
from_integer!(i8, i16, i32, i64, isize, u8, u16, u32, u64, usize);

/// A float stands for the shortest decimal that names it, so `0.1` is exactly a tenth.
impl TryFrom<f64> for Cost {
    type Error = CostError;

    fn try_from(number: f64) -> Result<Self, CostError> {
        format!("{number:e}").parse()
    }
}

impl FromStr for Cost {
    type Err = CostError;

    fn from_str(text: &str) -> Result<Self, CostError> {
        let (number, exponent) = text.split_once(['e', 'E']).unwrap_or((text, "0"));
        let exponent: i32 = exponent.parse().map_err(|_| CostError::NotANumber)?;
        let size = number.strip_prefix(['-', '+']).unwrap_or(number);
        let (whole, fraction) = size.split_once('.').unwrap_or((size, ""));
        let digits = |fraction| whole.bytes().chain(str::bytes(fraction));
        if digits(fraction).next().is_none() || !digits(fraction).all(|d| d.is_ascii_digit()) {
            return Err(CostError::NotANumber);
        }
        let fraction = fraction.trim_end_matches('0');
        let length = digits(fraction).skip_while(|&digit| digit == b'0').count() as i64;
        let decimals = fraction.len() as i64 - i64::from(exponent);
        if length == 0 {
            return Ok(Self::default());
        } else if length - decimals > i64::from(MAX_WHOLE.ilog10()) + 1 {
            return Err(CostError::TooLarge);
        } else if length.max(decimals) > i64::from(MAX_DIGITS) {
            return Err(CostError::TooManyDigits);
        }
        let units = digits(fraction).fold(0, |units, digit| units * 10 + i128::from(digit - b'0'));
        let units = units * 10_i128.pow((-decimals).max(0) as u32);
        let size = Self::new(units, decimals.max(0) as u32);
        if size.split().0 as u128 > MAX_WHOLE {
            return Err(CostError::TooLarge);
        }
        Ok(if number.starts_with('-') { Self { units: -size.units, ..size } } else { size })
    }
}

impl fmt::Display for Cost {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let places = self.decimals as usize;
        let mut digits = format!("{:01$}", self.units.unsigned_abs(), places + 1);
        if places > 0 {
            digits.insert(digits.len() - places, '.');
        }
        formatter.pad_integral(self.units >= 0, "", &digits)
    }
}

impl fmt::Debug for Cost {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, formatter)
    }
}

/// The cost of each option of a problem. An option that was given none costs nothing.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Costs {
    /// Each cost times `10^decimals`, as far as the last option that was given one.
    units: Vec<i128>,
    decimals: u32,
}

impl Costs {
    /// The cost of the option at a position.
    pub fn of(&self, option: usize) -> Cost {
        self.in_decimals(self.units(option))
    }

    /// The total cost of a solution.
    ///
    /// # Panics
    /// May panic if there are more options than any solution has.
    pub fn total(&self, solution: &[usize]) -> Cost {
        self.in_decimals(solution.iter().map(|&option| self.units(option)).sum())
    }

    /// Whether every cost is a whole number.
    pub fn are_whole(&self) -> bool {
        self.decimals == 0
    }

    /// The cost of an option in the unit that makes every cost whole.
    pub(crate) fn units(&self, option: usize) -> i128 {
        self.units.get(option).copied().unwrap_or(0)
    }

    /// The cost that is so many of those units.
    pub(crate) fn in_decimals(&self, units: i128) -> Cost {
        Cost::new(units, self.decimals)
    }

    /// Sets a cost, or returns `None` if the costs then have no unit in common that fits.
    pub(super) fn set(&mut self, option: usize, cost: Cost) -> Option<()> {
        if cost.decimals > self.decimals {
            let finer = 10_i128.pow(cost.decimals - self.decimals);
            for units in &mut self.units {
                *units = units.checked_mul(finer)?;
            }
            self.decimals = cost.decimals;
        }
        self.units.resize(self.units.len().max(option + 1), 0);
        self.units[option] = cost.units.checked_mul(10_i128.pow(self.decimals - cost.decimals))?;
        Some(())
    }

    /// The option whose cost is furthest from zero.
    pub(super) fn dearest(&self) -> Option<usize> {
        (0..self.units.len()).max_by_key(|&option| self.units[option].unsigned_abs())
    }

    /// Whether the total of any `options` options is within the limits on a cost.
    pub(super) fn can_sum(&self, options: usize) -> bool {
        let most = MAX_WHOLE.saturating_mul(10_u128.pow(self.decimals));
        let most = most.min(10_u128.pow(MAX_DIGITS) - 1);
        let sizes = self.units.iter().map(|units| units.unsigned_abs());
        sizes.clone().fold(0, u128::saturating_add) <= most || {
            let mut sizes: Vec<u128> = sizes.collect();
            sizes.sort_unstable();
            sizes.into_iter().rev().take(options).fold(0, u128::saturating_add) <= most
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Error, Problem};

    fn cost(text: &str) -> Cost {
        text.parse().unwrap()
    }

    /// A problem in which each of the options has an item to itself.
    fn with_costs(costs: &[&str]) -> Result<Problem, Error> {
        let mut builder = Problem::builder();
        for text in costs {
            let item = builder.primary();
            let option = builder.option([item]);
            builder.cost(option, cost(text));
        }
        builder.build()
    }

    #[test]
    fn costs_are_read_as_people_write_them() {
        let texts = ["+7", "007.50", "-.05", "3.", "-0.0", "1.5E-7", "25e+2", "1200e-2"];
        let plain = ["7", "7.5", "-0.05", "3", "0", "0.00000015", "2500", "12"];
        assert_eq!(texts.map(|text| cost(text).to_string()), plain);
        assert!(["-2", "-1.5", "-1.25", "0", "1e-30", "0.1", "9e18"].map(cost).is_sorted());
    }

    #[test]
    fn what_is_no_cost_is_refused() {
        for text in ["", "-", ".", "x", "1,5", "1.2.3", "--1", "1e", "e1", "NaN", "inf", "1 "] {
            assert_eq!(text.parse::<Cost>(), Err(CostError::NotANumber), "{text}");
        }
        assert_eq!(Cost::try_from(f64::NAN), Err(CostError::NotANumber));
        assert_eq!("9223372036854775808".parse::<Cost>(), Err(CostError::TooLarge));
        assert_eq!("-1e400".parse::<Cost>(), Err(CostError::TooLarge));
        assert_eq!("1e-37".parse::<Cost>(), Err(CostError::TooManyDigits));
    }

    #[test]
    fn sums_are_exact() {
        let problem = with_costs(&["4", "0.1", "0.2", "-0.005"]).unwrap();
        let costs = problem.costs().unwrap();
        assert_eq!(costs.total(&[1, 2]), cost("0.3"));
        assert_eq!(costs.total(&[0, 1, 2, 3]), cost("4.295"));
        assert_eq!(costs.of(0).to_i64(), Some(4));
    }

    #[test]
    fn a_total_that_could_overflow_is_refused() {
        assert!(with_costs(&["5e18", "4e18"]).is_ok());
        assert_eq!(with_costs(&["5e18", "5e18"]), Err(Error::CostOverflow));
        assert_eq!(with_costs(&["-5e18", "-5e18"]), Err(Error::CostOverflow));
        assert_eq!(with_costs(&["1e18", "1e-30"]), Err(Error::CostOverflow));
    }
}
