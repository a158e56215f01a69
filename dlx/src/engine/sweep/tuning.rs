//! The sweep's thresholds. None of them changes a count.

/// The most memory that the tables may take. It also keeps a row's place within 32 bits.
pub const MAX_BYTES: usize = 1 << 30;
/// The orders that are tried before setting out: the problem's own, and two from a corner.
pub const FIRST_ORDERS: usize = 3;
/// The leaders that later orders start from, which is enough for a board's corners and more.
pub const STARTS: usize = 12;
/// Trying every leader for each step would take a larger problem longer than its count. So only
/// a few are tried: those with the fewest options left.
pub const MOST_ENTRIES_TRIED: usize = 1 << 16;
pub const FEW_LEADERS: usize = 4;
/// A pass does this much work for each unit that goes on looking for a better order.
pub const WORK_PER_ORDERING: u64 = 8;
/// Costs are rough, so a new order must cost less than this share of what is left of the old one.
pub const BETTER_ORDER: f64 = 0.8;
/// A step with more moves than this looks them up by a colour, in place of trying them all.
pub const MOST_UNSORTED: usize = if cfg!(test) { 1 } else { 128 };
/// The moves that are tried at a time. A list of so many stays in the nearest cache but one.
pub const BATCH: usize = 1 << 13;
