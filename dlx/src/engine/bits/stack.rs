//! The nodes that are waiting for a lane.
//!
//! A waiting node is its parent's lane and one more option. Each wave leaves its parents' rows
//! behind as a batch, and takes the newest nodes whatever their batch, so its lanes are full.

use fearless_simd::Simd;

use super::frame::Frame;
use super::lanes::{Lanes, Words, any, by_runs, none, word, word_mut};
use super::layout::START;

#[derive(Clone, Copy)]
pub(super) struct Waiting {
    parent: u32,
    pub option: u32,
}

/// Some waiting nodes, and their parents.
pub(super) struct Batch<S: Simd> {
    pub rows: Vec<Words<S>>,
    /// The number of a frame that has all their live options. Later batches have no more.
    pub frame: usize,
    /// The share of the dive that each of the nodes stands for.
    pub share: f64,
    /// The place of the first of them in `Stack::nodes`.
    start: usize,
}

pub(super) struct Stack<S: Simd> {
    simd: S,
    nodes: Vec<Waiting>,
    /// The nodes before this one were given away.
    floor: usize,
    batches: Vec<Batch<S>>,
    spare_rows: Vec<Vec<Words<S>>>,
    /// Scratch space: the options that some lane takes, and those of 64 lanes with their lanes.
    taken: Vec<u32>,
    takers: Vec<(u32, u64)>,
}

impl<S: Simd> Stack<S> {
    pub fn new(simd: S) -> Self {
        let (nodes, batches, spare_rows, taken, takers) = Default::default();
        Self { simd, nodes, floor: 0, batches, spare_rows, taken, takers }
    }

    /// Leaves no node, and room for a layout of so many options.
    pub fn clear(&mut self, options: usize) {
        self.spare_rows.extend(self.batches.drain(..).map(|batch| batch.rows));
        self.nodes.clear();
        self.floor = 0;
        self.taken.resize(options, 0);
        self.takers.resize(options, (0, 0));
    }

    /// Leaves one node, which has made no choice.
    pub fn reset(&mut self, words: usize, options: usize) {
        self.clear(options);
        let mut rows = self.spare_rows.pop().unwrap_or_default();
        rows.clear();
        rows.resize(words, [none(self.simd); 64]);
        self.batches.push(Batch { rows, frame: 0, share: 1.0, start: 0 });
        self.nodes.push(Waiting { parent: 0, option: START });
    }

    pub fn len(&self) -> usize {
        self.nodes.len() - self.floor
    }

    pub fn share(&self) -> f64 {
        let mut end = self.nodes.len();
        let share = |batch: &Batch<S>| {
            let start = batch.start.max(self.floor);
            (std::mem::replace(&mut end, start) - start) as f64 * batch.share
        };
        self.batches.iter().rev().map(share).sum()
    }

    /// Moves the newest `count` nodes to `nodes`. Gives their parents' rows, each in its child's
    /// lane, with a frame for them all and the sum of their shares.
    #[inline(always)]
    pub fn pop(&mut self, count: usize, nodes: &mut Vec<Waiting>) -> Batch<S> {
        let start = self.nodes.len() - count;
        nodes.clear();
        nodes.extend(self.nodes.drain(start..));
        let rows = self.spare_rows.pop().unwrap_or_default();
        let mut wave = Batch { rows, frame: 0, share: 0.0, start };
        let mut end = count;
        while end > 0 {
            let batch = self.batches.last().expect("every node is in a batch");
            let first = batch.start.saturating_sub(start);
            wave.rows.resize(batch.rows.len(), [none(self.simd); 64]);
            for (from, to) in batch.rows.iter().zip(&mut wave.rows) {
                for (node, lane) in nodes[first..end].iter().zip(first..) {
                    *word_mut(to, lane) = word(from, node.parent as usize);
                }
            }
            wave.frame = batch.frame;
            wave.share += batch.share * (end - first) as f64;
            end = first;
            if batch.start >= start {
                self.spare_rows.extend(self.batches.pop().map(|batch| batch.rows));
            }
        }
        wave
    }

    /// Adds a node for each lane of each option in `taken`, and clears that. Gives their number.
    ///
    /// No branch depends on a single lane. Nodes go in by runs of 64 parents, which keeps kin
    /// together.
    #[inline(always)]
    pub fn push_nodes(&mut self, frame: &Frame, taken: &mut [Lanes<S>]) -> usize {
        let (before, takers) = (self.nodes.len(), self.takers.as_mut_slice());
        let mut options = 0;
        for &option in &frame.options {
            self.taken[options] = option;
            options += usize::from(any(taken[option as usize]));
        }
        let options = &self.taken[..options];
        for &option in options {
            taken[option as usize] = by_runs(taken[option as usize]);
        }
        for run in 0..8_u32 {
            let mut left = 0;
            for &option in options {
                takers[left] = (option, taken[option as usize][run as usize]);
                left += usize::from(takers[left].1 != 0);
            }
            while left > 0 {
                self.nodes.extend((0..std::mem::take(&mut left)).map(|at| {
                    let (option, lanes) = takers[at];
                    takers[left] = (option, lanes & (lanes - 1));
                    left += usize::from(lanes & (lanes - 1) != 0);
                    let bit = lanes.trailing_zeros();
                    Waiting { parent: 64 * run + bit / 8 + bit % 8 * 8, option }
                }));
            }
        }
        for &option in options {
            taken[option as usize] = none(self.simd);
        }
        self.nodes.len() - before
    }

    /// Puts back the rows of a wave, as the parents of the nodes added since.
    pub fn push_batch(&mut self, batch: Batch<S>) {
        if batch.start < self.nodes.len() {
            self.batches.push(batch);
        } else {
            self.spare_rows.push(batch.rows);
        }
    }

    /// Like `push_nodes` and `push_batch`, for a wave that keeps its rows.
    #[inline(always)]
    pub fn push_copy(&mut self, frame: &Frame, taken: &mut [Lanes<S>], rows: &[Words<S>]) -> usize {
        self.drop_spent_batch();
        let (start, children) = (self.nodes.len(), self.push_nodes(frame, taken));
        if children > 0 {
            let mut copy = self.spare_rows.pop().unwrap_or_default();
            rows.clone_into(&mut copy);
            self.batches.push(Batch { rows: copy, frame: 0, share: 0.0, start });
        }
        children
    }

    /// Takes the newest node: its option, and the rows and lane of its parent.
    #[inline(always)]
    pub fn pop_one(&mut self) -> Option<(u32, &[Words<S>], usize)> {
        self.drop_spent_batch();
        let Waiting { parent, option } = self.nodes.pop()?;
        Some((option, &self.batches.last()?.rows, parent as usize))
    }

    #[inline(always)]
    fn drop_spent_batch(&mut self) {
        if let Some(spent) = self.batches.pop_if(|batch| batch.start == self.nodes.len()) {
            self.spare_rows.push(spent.rows);
        }
    }

    /// The batch of the oldest node.
    pub fn oldest(&self) -> &Batch<S> {
        self.batch_of(self.floor)
    }

    /// Gives up the oldest node: its option, and its parent's row.
    pub fn donate(&mut self) -> (u32, impl Iterator<Item = u64>) {
        let Waiting { parent, option } = self.nodes[self.floor];
        self.floor += 1;
        let rows = &self.batch_of(self.floor - 1).rows;
        (option, rows.iter().map(move |words| word(words, parent as usize)))
    }

    fn batch_of(&self, node: usize) -> &Batch<S> {
        self.batches.iter().rfind(|batch| batch.start <= node).expect("every node is in a batch")
    }
}
