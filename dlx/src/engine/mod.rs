//! The engines. Each steps in slices of counted work, and none knows another.

mod bits;
pub(crate) mod learn;
mod links;
pub(crate) mod parity;
pub(crate) mod prices;
mod slice;
mod sweep;
#[cfg(test)]
pub(crate) mod tests;
mod walk;

pub(crate) use bits::{Bits, crowd};
pub(crate) use learn::Learn;
pub(crate) use links::Links;
pub use links::{Event, Trace};
pub(crate) use parity::Parity;
pub(crate) use prices::Prices;
pub(crate) use slice::{SLICE, Slice};
pub(crate) use sweep::{Sweep, TooWide};
pub(crate) use walk::{Job, Walk, luby};
