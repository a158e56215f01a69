//! The constants of the links engine. None changes the set of solutions.

/// The most items that one choice compares, which keeps a deep search of a huge problem linear.
pub const WINDOW: usize = 1 << 14;
/// The same for a problem of more than `WINDOW` items in which nothing has failed. It may be easy.
pub const GLANCE: usize = 1 << 6;
/// A shuffled search starts at one of so many options of a list, since getting there is a walk.
pub const SHUFFLED: i32 = 1 << 8;
/// The levels that the share left is worked out from. It is asked for after every slice.
pub const LEVELS_MEASURED: usize = 1 << 12;
/// Debug builds check the invariant at items of up to so many options, to stay linear.
pub const LONGEST_CHECKED: i32 = 16;

// Work, in the slices' unit of about a nanosecond.

/// One step of the search, without its updates.
pub const STEP_WORK: u64 = 8;
/// Taking one node out of its list.
pub const UPDATE_WORK: u64 = 2;
/// Making one node.
pub const LINK_WORK: u64 = 4;
