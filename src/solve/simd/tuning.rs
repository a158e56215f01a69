//! The engine's tuning. A *descent* goes from a node down to a dead end or a solution.

/// After this many descents, a tree is likely to be large enough to fill the lanes.
pub(super) const DESCENTS_ALONE: u32 = 64;
/// The descents between two looks at the stop flag: about a millisecond.
pub(super) const SLICE_DESCENTS: u32 = 4096;
/// Fewer puzzles than this would leave most lanes idle.
pub(super) const LEAST_BATCH: usize = 8;
/// A batch is taken to have many solutions each if any of this many puzzles at its start has two.
pub(super) const SAMPLE: usize = 3;
/// When no child is waiting, this many new puzzles enter before any second child does. The lanes
/// then work on different puzzles, and waste less on one that is about to reach its limit.
pub(super) const GROUP: usize = 64;
/// How many rounds back a lane of `apart` can go. Each costs a copy of all the lanes in the cache.
pub(super) const KEPT_ROUNDS: usize = 16;

// These choose the cell to branch on, and so which of several solutions is reported. Their unit is
// what a cell gains from a candidate in its row or column, outside its box. They were fitted to
// hard puzzles.

/// What each of its lone candidates gains.
pub(super) const LONE_GAIN: u16 = 10;
/// What each of its other candidates costs.
pub(super) const OTHER_COST: u16 = 15;
/// What it gains from a candidate in its box, outside its row and column.
pub(super) const BOX_PEER_GAIN: u16 = 2;
/// A house gains nothing for more candidates than this. In a sparse grid the search would keep to
/// the emptiest houses, and meet a contradiction in the fuller ones over and over.
pub(super) const CROWDED: u16 = 40;
