//! The nodes that are waiting for a lane.
//!
//! A waiting node is its parent's lane and one more option. Each wave leaves its parents' rows
//! behind as a batch, and takes the newest nodes whatever their batch, so its lanes are full.

use fearless_simd::Simd;

use super::children::{Children, Waiting};
use super::lanes::{LANES, Words, word, word_mut};
use super::layout::START;
use super::rows::OptionRows;

/// Some waiting nodes, and their parents.
pub(super) struct Batch {
    pub rows: Vec<Words>,
    /// The number of a frame that has all their live options. Later batches have no more.
    pub frame: usize,
    /// The share of the dive that each of the nodes stands for.
    pub share: f64,
    /// The place of the first of them in `Stack::nodes`.
    start: usize,
}

#[derive(Default)]
pub(super) struct Stack {
    /// Those before `floor` were given away, and from `end` on there is only room for more.
    nodes: Vec<Waiting>,
    floor: usize,
    end: usize,
    batches: Vec<Batch>,
    spare_rows: Vec<Vec<Words>>,
}

impl Stack {
    /// Leaves no node.
    pub fn clear(&mut self) {
        self.spare_rows.extend(self.batches.drain(..).map(|batch| batch.rows));
        (self.floor, self.end) = (0, 0);
    }

    /// Leaves one node, which has made no choice.
    pub fn reset(&mut self, words: usize) {
        self.clear();
        let mut rows = self.spare_rows.pop().unwrap_or_default();
        rows.clear();
        rows.resize(words, Words::ZERO);
        self.batches.push(Batch { rows, frame: 0, share: 1.0, start: 0 });
        (self.nodes, self.end) = (vec![Waiting::new(0, START)], 1);
    }

    pub fn len(&self) -> usize {
        self.end - self.floor
    }

    pub fn share(&self) -> f64 {
        let mut end = self.end;
        let share = |batch: &Batch| {
            let start = batch.start.max(self.floor);
            (std::mem::replace(&mut end, start) - start) as f64 * batch.share
        };
        self.batches.iter().rev().map(share).sum()
    }

    /// Moves the newest `count` nodes to `nodes`. Gives their parents' rows, each in its child's
    /// lane and with the row of its option if that is known, with a frame for them all and the
    /// sum of their shares.
    pub fn pop(&mut self, count: usize, options: &OptionRows, nodes: &mut Vec<Waiting>) -> Batch {
        let start = self.end - count;
        nodes.clear();
        nodes.extend_from_slice(&self.nodes[start..self.end]);
        self.end = start;
        let rows = self.spare_rows.pop().unwrap_or_default();
        let mut wave = Batch { rows, frame: 0, share: 0.0, start };
        let mut end = count;
        while end > 0 {
            let batch = self.batches.last().expect("every node is in a batch");
            let first = batch.start.saturating_sub(start);
            wave.rows.resize(batch.rows.len(), Words::ZERO);
            for (at, (from, to)) in batch.rows.chunks(4).zip(wave.rows.chunks_mut(4)).enumerate() {
                let (nodes, added) = (&nodes[first..end], options.four_words(at));
                match from.len() {
                    1 => inherit::<1>(from, to, nodes, first, added),
                    2 => inherit::<2>(from, to, nodes, first, added),
                    3 => inherit::<3>(from, to, nodes, first, added),
                    _ => inherit::<4>(from, to, nodes, first, added),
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

    /// Adds the children of a wave, and gives their number.
    #[inline(always)]
    pub fn push_nodes<S: Simd>(&mut self, children: &mut Children<S>) -> usize {
        let before = self.end;
        self.end = children.drain(&mut self.nodes, before);
        self.end - before
    }

    /// Puts back the rows of a wave, as the parents of the nodes added since.
    pub fn push_batch(&mut self, batch: Batch) {
        if batch.start < self.end {
            self.batches.push(batch);
        } else {
            self.spare_rows.push(batch.rows);
        }
    }

    /// Like `push_nodes` and `push_batch`, for a wave that keeps its rows.
    #[inline(always)]
    pub fn push_copy<S: Simd>(&mut self, children: &mut Children<S>, rows: &[Words]) -> usize {
        self.drop_spent_batch();
        let (start, children) = (self.end, self.push_nodes(children));
        if children > 0 {
            let mut copy = self.spare_rows.pop().unwrap_or_default();
            rows.clone_into(&mut copy);
            self.batches.push(Batch { rows: copy, frame: 0, share: 0.0, start });
        }
        children
    }

    /// Takes the newest node: its option, and the rows and lane of its parent.
    #[inline(always)]
    pub fn pop_one(&mut self) -> Option<(u32, &[Words], usize)> {
        self.drop_spent_batch();
        self.end = self.end.checked_sub(1)?;
        let node = self.nodes[self.end];
        Some((node.option(), &self.batches.last()?.rows, node.parent()))
    }

    #[inline(always)]
    fn drop_spent_batch(&mut self) {
        if let Some(spent) = self.batches.pop_if(|batch| batch.start == self.end) {
            self.spare_rows.push(spent.rows);
        }
    }

    /// The batch of the oldest node.
    pub fn oldest(&self) -> &Batch {
        self.batch_of(self.floor)
    }

    /// Gives up the oldest node: its option, and its parent's row.
    pub fn donate(&mut self) -> (u32, impl Iterator<Item = u64>) {
        let node = self.nodes[self.floor];
        self.floor += 1;
        let rows = &self.batch_of(self.floor - 1).rows;
        (node.option(), rows.iter().map(move |words| word(words, node.parent())))
    }

    fn batch_of(&self, node: usize) -> &Batch {
        self.batches.iter().rfind(|batch| batch.start <= node).expect("every node is in a batch")
    }
}

/// Copies `N` words of each node's parent to its own lane, from `first` on, and adds its option's.
#[inline(always)]
fn inherit<const N: usize>(
    from: &[Words],
    to: &mut [Words],
    nodes: &[Waiting],
    first: usize,
    options: &[[u64; 4]],
) {
    let (from, to) = (&from[..N], &mut to[..N]);
    for (node, lane) in nodes.iter().zip(first..LANES) {
        let added = options.get(node.option() as usize).unwrap_or(&[0; 4]);
        let row: [u64; N] = std::array::from_fn(|at| word(&from[at], node.parent()) | added[at]);
        for at in 0..N {
            *word_mut(&mut to[at], lane) = row[at];
        }
    }
}
