//! The children of a wave's nodes, from lanes to a list in the order of their parents.
//!
//! That is the order of a depth-first search. It keeps the nodes of a wave close kin, and so its
//! frame small.
//!
//! The lanes that branch on the same options are a *group*. Set `k` has the lanes that take the
//! `k`th option of their own group, and a few more sets spell the group's number. So one
//! transposition gives each lane a word that names its children.

use fearless_simd::Simd;

use super::frame::sift;
use super::lanes::{LANES, Lanes, Sets, Words, any, in_order, none, transpose, word};
use super::tuning::MOST_ENTRIES;

/// The bits of a lane's number, and so of a group's.
const LANE_BITS: usize = LANES.ilog2() as usize;
/// The options of a group that fit a word.
const WIDTH: usize = 64 - LANE_BITS;

/// A node that has no lane yet: its parent's lane, and one more option.
#[derive(Clone, Copy, Default)]
pub(super) struct Waiting(u32);

// A layout has at most an option and a twin for each entry, and two more.
const _: () = assert!(2 * MOST_ENTRIES + 2 < 1 << (32 - LANE_BITS));

impl Waiting {
    #[inline(always)]
    pub fn new(parent: usize, option: u32) -> Self {
        Self((parent as u32) << (32 - LANE_BITS) | option)
    }

    #[inline(always)]
    pub fn parent(self) -> usize {
        self.0 as usize >> (32 - LANE_BITS)
    }

    #[inline(always)]
    pub fn option(self) -> u32 {
        self.0 & u32::MAX >> LANE_BITS
    }
}

pub(super) struct Children<S: Simd> {
    /// The sets for the first [`WIDTH`] options of each group, for the next, and so on.
    pages: Vec<Sets<S>>,
    groups: usize,
    /// The lanes that are in no group yet.
    childless: Lanes<S>,
    /// The options of the groups, end to end, and where each group's start.
    options: Vec<u32>,
    starts: [u32; LANES],
    /// If not empty, each lane's first child is left here, under its option, and does not wait.
    pub firsts: Vec<Lanes<S>>,
    /// Scratch space: the pages, as a word for each lane.
    words: Vec<Words>,
}

impl<S: Simd> Children<S> {
    pub fn new(simd: S) -> Self {
        let (pages, childless) = (vec![[none(simd); 64]], !none(simd));
        let (options, firsts, words) = Default::default();
        Self { pages, groups: 0, childless, options, starts: [0; LANES], firsts, words }
    }

    /// Gives some lanes that have no children yet one for each of these options that is live.
    /// A long list must be of whole quads.
    #[inline(always)]
    pub fn add(&mut self, lanes: Lanes<S>, options: &[u32], live: &mut [Lanes<S>]) {
        debug_assert!(any(lanes) && !any(lanes & !self.childless));
        if !self.firsts.is_empty() {
            let mut left = lanes;
            for &option in options {
                let first = left & live[option as usize];
                self.firsts[option as usize] |= first;
                live[option as usize] ^= first;
                left ^= first;
            }
        }
        // Groups are numbered in Gray code, so the lanes that are left differ in just one bit.
        let (group, start) = (self.groups, self.options.len());
        if group > 0 {
            self.pages[0][WIDTH + group.trailing_zeros() as usize] ^= self.childless;
        }
        self.starts[group ^ group >> 1] = start as u32;
        (self.groups, self.childless) = (group + 1, self.childless & !lanes);

        self.options.extend_from_slice(options);
        if options.len() > WIDTH {
            let length = sift(
                options.as_chunks().0,
                &mut self.options[start..],
                #[inline(always)]
                |option| any(live[option as usize] & lanes),
            );
            self.options.truncate(start + length);
            if length > WIDTH * self.pages.len() {
                self.pages.resize(length.div_ceil(WIDTH), [none(lanes.simd); 64]);
            }
        }
        for (page, options) in self.pages.iter_mut().zip(self.options[start..].chunks(WIDTH)) {
            for (takers, &option) in page.iter_mut().zip(options) {
                *takers |= live[option as usize] & lanes;
            }
        }
    }

    /// Moves the children to `nodes`, from `end` on, and gives their new end. What lies past that
    /// is spare room.
    #[inline(always)]
    pub fn drain(&mut self, nodes: &mut Vec<Waiting>, mut end: usize) -> usize {
        if self.groups == 0 {
            return end;
        }
        let (simd, empty) = (self.childless.simd, none(self.childless.simd));
        if self.words.len() < self.pages.len() {
            self.words.resize(self.pages.len(), Words::ZERO);
        }
        let pages = &mut self.words[..self.pages.len()];
        for (sets, words) in self.pages.iter().zip(&mut *pages) {
            transpose(simd, sets, &mut words.0);
        }
        self.options.resize(self.options.len() + WIDTH * pages.len() + 64, 0);
        let (options, (first, others)) =
            (&self.options[..], pages.split_first().expect("one stays"));
        for (run, mut parents) in in_order(!self.childless).into_iter().enumerate() {
            if parents != 0 && nodes.len() < end + 64 * 64 * pages.len() {
                nodes.resize(end + 64 * 64 * pages.len(), Waiting::default());
            }
            let nodes = nodes.as_mut_slice();
            while parents != 0 {
                let lane = 64 * run + parents.trailing_zeros() as usize;
                parents &= parents - 1;
                let mut start = self.starts[(word(first, lane) >> WIDTH) as usize] as usize;
                end = write(lane, first, &options[start..], nodes, end);
                for page in others {
                    start += WIDTH;
                    end = write(lane, page, &options[start..], nodes, end);
                }
            }
        }
        self.pages.truncate(1);
        self.pages[0].fill(empty);
        self.options.clear();
        (self.groups, self.childless) = (0, !empty);
        end
    }
}

/// Writes a lane's children on one page, from `end` on, and gives their new end. It writes them in
/// threes and may overshoot, because a branch on their number could not be predicted.
#[inline(always)]
fn write(lane: usize, page: &Words, options: &[u32], nodes: &mut [Waiting], end: usize) -> usize {
    let all = word(page, lane) & u64::MAX >> LANE_BITS;
    let (mut left, mut at) = (all, end);
    loop {
        for _ in 0..3 {
            nodes[at] = Waiting::new(lane, options[left.trailing_zeros() as usize]);
            (left, at) = (left & left.wrapping_sub(1), at + 1);
        }
        if left == 0 {
            return end + all.count_ones() as usize;
        }
    }
}
