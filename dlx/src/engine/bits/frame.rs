//! Frames: the part of the matrix that a wave passes over, and its re-compaction.
//!
//! The nodes of a wave are close kin, so deep in the tree most options are dead in all of them.
//! Their descendants get a frame without those options. Numbers stay the same in every frame.

use std::cmp::Reverse;

use super::graphs::Graphs;

/// An option that is never live and never taken.
pub(super) const PAD: u32 = 0;

/// Four options, filled up with [`PAD`], so that a short list is read with no loop.
pub(super) type Quad = [u32; 4];

/// Copies the options that pass a test to the front of `kept`, which must have room for them all,
/// and gives their number. No branch depends on the test.
#[inline(always)]
pub(super) fn sift(options: &[Quad], kept: &mut [u32], passes: impl Fn(u32) -> bool) -> usize {
    let mut length = 0;
    for &[a, b, c, d] in options {
        let tests = [passes(a), passes(b), passes(c), passes(d)];
        let (room, mut at) = (&mut kept[length..length + 4], 0);
        for (option, passes) in [a, b, c, d].into_iter().zip(tests) {
            room[at] = option;
            at += usize::from(passes);
        }
        length += at;
    }
    length
}

/// Columns of one kind. Each has a slot, and the options that hold it.
#[derive(Default)]
pub(super) struct Columns {
    heads: Vec<Head>,
    options: Vec<u32>,
}

#[derive(Clone, Copy)]
struct Head {
    slot: u32,
    /// Where its quads lie.
    start: u32,
    end: u32,
}

impl Columns {
    pub fn push(&mut self, slot: usize, options: impl IntoIterator<Item = u32>) {
        let start = self.options.len();
        self.options.extend(options);
        self.options.resize(self.options.len().next_multiple_of(4), PAD);
        let [start, end] = [start, self.options.len()].map(|at| at as u32 / 4);
        self.heads.push(Head { slot: slot as u32, start, end });
    }

    #[inline(always)]
    pub fn iter(&self) -> impl DoubleEndedIterator<Item = (usize, &[Quad])> {
        let quads = self.options.as_chunks().0;
        let column =
            |head: &Head| (head.slot as usize, &quads[head.start as usize..head.end as usize]);
        self.heads.iter().map(column)
    }

    /// The column at a place in the order.
    #[inline(always)]
    pub fn get(&self, place: usize) -> Option<(usize, &[Quad])> {
        let Head { slot, start, end } = *self.heads.get(place)?;
        Some((slot as usize, &self.options.as_chunks().0[start as usize..end as usize]))
    }

    pub fn is_empty(&self) -> bool {
        self.heads.is_empty()
    }

    /// Puts the columns that have failed most often first.
    pub fn sort(&mut self, failures: &[u32]) {
        self.heads.sort_by_key(|head| Reverse(failures[head.slot as usize]));
    }

    /// Becomes a copy of `whole` with only the kept options, and no column that has none of them.
    fn filter(&mut self, whole: &Self, is_kept: &[bool]) {
        self.heads.clear();
        self.options.resize(whole.options.len() + 4, PAD);
        let (options, mut end) = (self.options.as_mut_slice(), 0);
        for (slot, quads) in whole.iter() {
            let start = end;
            end += sift(quads, &mut options[end..], |option| is_kept[option as usize]);
            options[end..end + 4].fill(PAD);
            end = end.next_multiple_of(4);
            if end > start {
                self.heads.push(Head {
                    slot: slot as u32,
                    start: start as u32 / 4,
                    end: end as u32 / 4,
                });
            }
        }
        self.options.truncate(end);
    }
}

#[derive(Default)]
pub(super) struct Frame {
    /// The options that may be live.
    pub options: Vec<u32>,
    /// The items that take exactly one option.
    pub exact: Columns,
    /// The items that take at most one option.
    pub optional: Columns,
    /// The items that keep count of their options.
    pub counted: Columns,
    /// The colours of items, each of which any number of options may take.
    pub colours: Columns,
    /// The loose options, which hold no exact item. Each column is one of them and its twin.
    pub loose: Columns,
    /// The bits of the [record](super::record::Record), if forced options are to be recorded.
    pub record: Columns,
    /// The exact items that are layers of a diagram.
    pub layers: Columns,
    pub diagrams: Graphs,
    /// The entries that no column lists, for each 64 options.
    unlisted: usize,
}

impl Frame {
    /// Whether it has no multiplicities to deal with.
    pub fn is_plain(&self) -> bool {
        self.counted.is_empty() && self.loose.is_empty()
    }

    /// Drops the columns that only [`Wave::cover`](super::wave::Wave::cover) reads.
    pub fn unlist(&mut self) {
        let dropped = [&mut self.optional, &mut self.colours].map(std::mem::take);
        let entries: usize = dropped.iter().map(|columns| columns.options.len()).sum();
        self.unlisted = 64 * entries / self.options.len().max(1);
    }

    /// The work of one pass over the matrix.
    pub fn cost(&self) -> u64 {
        let kinds = [&self.exact, &self.optional, &self.counted, &self.colours, &self.loose];
        let listed: usize = kinds.iter().map(|columns| columns.options.len()).sum();
        (listed + self.unlisted * self.options.len() / 64) as u64 / 4 + 20
    }

    /// Becomes a copy of `whole` with only the kept options. The diagrams are left to the caller.
    pub fn filter(&mut self, whole: &Self, is_kept: &[bool]) {
        let (quads, rest) = whole.options.as_chunks();
        self.options.resize(whole.options.len(), PAD);
        let length = sift(quads, &mut self.options, |option| is_kept[option as usize]);
        self.options.truncate(length);
        self.options.extend(rest.iter().filter(|&&option| is_kept[option as usize]));
        self.unlisted = whole.unlisted;
        self.exact.filter(&whole.exact, is_kept);
        self.optional.filter(&whole.optional, is_kept);
        self.counted.filter(&whole.counted, is_kept);
        self.colours.filter(&whole.colours, is_kept);
        self.loose.filter(&whole.loose, is_kept);
        self.layers.filter(&whole.layers, is_kept);
        self.record.filter(&whole.record, is_kept);
    }
}
