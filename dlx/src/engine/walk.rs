//! What the search driver asks of an engine.

use super::Slice;

/// A part of the search: the solutions with all the `chosen` options and no other `barred` one.
#[derive(Clone, Debug, Default)]
pub(crate) struct Job {
    pub chosen: Vec<usize>,
    pub barred: Vec<usize>,
    /// The share of the whole search that this job stands for.
    pub share: f64,
    /// If set, candidates are tried in a random order drawn from this seed.
    pub shuffle: Option<u64>,
}

/// A search that runs in slices, whatever its engine.
pub(crate) trait Walk: Send {
    /// Drops the current job and begins another.
    fn start(&mut self, job: &Job);

    /// Does the work that depends on earlier jobs, such as reading the problem or undoing their
    /// moves, and tells whether the slice was enough. `advance` does any that is left.
    fn get_ready(&mut self, _: &mut Slice) -> bool {
        true
    }

    /// Searches until the slice is full, or until the job is finished and then returns true.
    /// Either all of a job's slices keep solutions, or none does.
    fn advance(&mut self, slice: &mut Slice) -> bool;

    /// Gives up an untried subtree, as near the root as possible, if it can spare one now.
    fn donate(&mut self) -> Option<Job>;

    /// The share of the whole search that is still to be done here, if siblings are of one size.
    fn share_left(&self) -> f64;
}

/// Luby, Sinclair and Zuckerman's schedule of restarts: 1, 1, 2, 1, 1, 2, 4, 1, ...
pub(crate) fn luby(mut index: u64) -> u64 {
    while !(index + 1).is_power_of_two() {
        index -= (1 << index.ilog2()) - 1;
    }
    1 << index.ilog2()
}
