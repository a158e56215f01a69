//! The constants of a crowd. None changes an answer.

use super::super::lanes::LANES;

/// The most entries, options and items in all. Laying them out cannot be interrupted, and a larger
/// matrix needs frames.
pub const MOST_ENTRIES: usize = 1 << 17;
/// So many arcs count as one entry, since a diagram is passed over only when it has changed.
pub const ARCS_AN_ENTRY: usize = 4;

/// Items are no longer compared once all but one lane in so many have the best kind to branch on.
pub const FEW_LANES: usize = 12;

/// The constants that tests lower, so that small problems reach every path.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Tuning {
    /// The nodes in a wave.
    pub lanes: usize,
    /// A question is given up once so many of its nodes have waited. By then it fills waves alone,
    /// and there it has frames and weights of its own.
    pub most_nodes: u64,
    /// A wave goes on forcing while more of its lanes than this can.
    pub forcing_percent: usize,
}

pub const TUNING: Tuning = Tuning { lanes: LANES, most_nodes: 1024, forcing_percent: 45 };
