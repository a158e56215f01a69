//! The constants of the bits engine. None changes the set of solutions.
//!
//! Work is in the slices' unit, of about a nanosecond.

use super::lanes::LANES;

// The top of the tree.

/// A path that is deeper than this when the head start ends is kept: it is getting somewhere.
pub const SHALLOW: usize = 24;
/// The most items that one pick compares, which keeps a deep search of a huge problem linear.
pub const WINDOW: usize = 1 << 14;
/// Until an item fails, such a problem takes a choice of two if it finds one among so many items.
pub const GLANCE: usize = 1 << 6;
/// Copying the items' counts beats counting again, up to so many items and so deep.
pub const MOST_ITEMS_COPIED: usize = 1 << 13;
pub const DEEPEST_COPY: usize = 1 << 9;
/// Looking up the colour that an option gives to an item.
pub const COLOUR_WORK: u64 = 12;
/// Sorting one entry into a block.
pub const SORTING_WORK: u64 = 8;
/// The most entries that are sorted, since the last step cannot be interrupted.
pub const MOST_SORTED: usize = 1 << 25;
/// Sorting is not given up in about its first so many entries, since the first blocks are the worst.
pub const SORTING_TRIAL: usize = 1 << 15;

// The gate.

/// Dives that do not pay may take one part in this many of the work.
pub const LOSS_RATE: u64 = 16;
/// The work that a dive may lose before its lanes are full: this, and so much for each entry.
pub const GRACE: u64 = 2_000_000;
pub const GRACE_AN_ENTRY: u64 = 24;
/// The most entries that a dive takes on, since laying them out cannot be interrupted.
pub const MOST_ENTRIES: usize = 1 << 21;
/// Entries past so many take three times as long to lay out, since they no longer fit the cache.
/// Such a dive is often thin, so it waits until the top has done several times what it may lose.
pub const CACHED_ENTRIES: usize = 1 << 17;
pub const STAKES_AHEAD: u64 = 8;
/// The most bytes that a dive may come to need, on each thread.
pub const MEMORY: u64 = 256 << 20;
/// A wave may copy the options chosen above it for every lane. Past this many, the top lists them.
pub const LONGEST_PREFIX: usize = 1 << 12;

// Dives.

/// Sorting a frame's items by their failures once in so many waves costs next to nothing.
pub const WAVES_A_SORT: u64 = 16;
/// One option in so many is the sample that tells whether a new frame may pay.
pub const SAMPLING_STRIDE: usize = 7;
/// The most words in a row for which it pays to keep a whole row for each option.
pub const WIDEST_OPTION_ROW: usize = 16;
/// Forcing takes twice as long with colours, so it needs so many more lanes in a hundred.
pub const COLOURS_PERCENT: usize = 15;
/// The most rounds of forced moves in one wave, which cannot be interrupted.
pub const MOST_ROUNDS: u64 = 32;
/// A dive gives away even small nodes if its end is this many times as far off as `overdue`.
pub const FAR_OFF: u64 = 64;

// Diagrams.

/// Branching by weight takes any longer item to be of this length. It covers a Sudoku's cells.
pub const LONGEST_WEIGHED: usize = 9;
/// Passing over an arc, forward and back.
pub const ARC_WORK: u64 = 2;

/// Only one round in so many passes over the diagrams. The others are cheap, and leave those
/// passes more to go on.
pub const ROUNDS_A_PASS: u64 = 3;
/// A wave ends once no more of its lanes than this have a forced move, so that few lanes idle.
pub const FORCING_PERCENT: usize = 50;
/// A diagram's layers are charged one failure for so many lanes in which it has no path. An item's
/// own failures are sampled from one lane in eight, so this counts double, as suits killer cages.
pub const LANES_A_FAILURE: u32 = 4;
/// An implied diagram sits out a pass for each time that it cost this much work, summed over the
/// lanes, for a lane that it narrowed. A lane that it ended counts as several.
pub const FAIR_COST: u64 = 4000;
pub const GAIN_OF_A_FAILURE: u64 = 4;
/// The most passes that it sits out, since it may matter more in the next subtree.
pub const LONGEST_REST: u64 = 12;
/// A search restarts if, at its latest pace, it needs this many more of the waits between checks.
pub const HOPELESS: f64 = 9.0;

/// The constants that tests lower, so that small problems reach every path.
#[derive(Clone, Copy, Debug)]
pub struct Tuning {
    /// The nodes in a wave.
    pub lanes: usize,
    /// The work that the top does alone for each entry, which is enough to walk straight to a solution.
    pub head_start: u64,
    /// The most candidates listed at one node for an item that may take several, since its children
    /// would list them all again. One more child bars them all. Also the most colours that get a
    /// child each.
    pub widest: usize,
    /// An item's list of more options than this is shortened as they die, not skipped through.
    pub long_list: usize,
    /// Skipping so many dead options costs less than taking them off a list.
    pub few_dead: usize,
    /// The top sorts its options into blocks once it has done this much work for each entry.
    pub sorting_delay: u64,
    /// The options in a block.
    pub block: u32,
    /// Blocks are used only if, on average, an item of one is in so many of its options.
    pub least_gain: usize,
    /// So few options of a block are quicker to hide one by one.
    pub few_in_a_block: u32,
    /// A young dive that foresees more waves than this at one depth leaves the node to the top,
    /// whose coarser parts suit threads and checkpoints.
    pub most_waves: u64,
    /// The work after which a dive shares its nodes, each of which needs a layout of its own.
    pub overdue: u64,
    /// A thin wave, and a full one, go on forcing while more of their lanes than this can. A round
    /// of forcing is cheaper than a wave, but does nothing for the other lanes.
    pub forced_percent: [usize; 2],
    /// A frame of a lower cost than this looks for forced moves in every wave, as that is cheap.
    pub small_frame: u64,
    /// Children that fit one wave, and that do not, get a new frame if it is this much of the old.
    /// The copy must pay for itself in the waves that use it.
    pub compact_percent: [usize; 2],
    /// A dive that has had so many solutions makes tables to read the rest more quickly.
    pub many_solutions: usize,
    /// With diagrams, the work before the first restart: enough to fill a few waves. It doubles.
    pub first_restart: u64,
}

pub const TUNING: Tuning = Tuning {
    lanes: LANES,
    head_start: 8,
    widest: 1 << 6,
    long_list: 1 << 12,
    few_dead: 1 << 6,
    sorting_delay: 6,
    block: 64,
    least_gain: 3,
    few_in_a_block: 3,
    most_waves: 1000,
    overdue: 30_000_000,
    forced_percent: [65, 30],
    small_frame: 500,
    compact_percent: [60, 80],
    many_solutions: 1 << 10,
    first_restart: 1_500_000,
};
