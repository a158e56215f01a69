//! Deciding where to dive.
//!
//! A dive pays best on a subtree that keeps its lanes full for hundreds of waves. A much larger one
//! is better cut up by the top, whose parts suit threads and checkpoints. A thin one, with few
//! nodes side by side in a large matrix, is quicker a node at a time. Only a dive can tell which it
//! has, so the gate learns from each. It counts work and never time, so every run is the same.

use super::dive::{Effort, Status};
use super::tuning::{CACHED_ENTRIES, GRACE, GRACE_AN_ENTRY, LOSS_RATE};
use super::tuning::{MOST_ENTRIES, STAKES_AHEAD, Tuning};

pub(super) struct Gate {
    tuning: Tuning,
    /// The arcs of the problem's diagrams, which add to the work of any node.
    arcs: u64,
    /// The work that the top still does alone, so that an easy search never lays out a matrix.
    head_start: u64,
    /// The most live entries at which a subtree is thought small enough.
    ceiling: usize,
    /// The work that dives have saved, and their allowance. Few begin while this is negative.
    balance: i64,
    top: Effort,
    /// For each depth, the work of the top when it came to its latest node.
    arrivals: Vec<u64>,
    /// What the top spent below the sibling before the current node.
    sibling_work: u64,
}

/// When a dive that has reported nothing gives up.
#[derive(Clone, Copy, Default)]
pub(super) struct Budget {
    /// If it foresees more waves than this at one depth.
    pub most_waves: u64,
    /// If it has lost this much against a top that does `node_work` for each node.
    pub most_loss: u64,
    pub node_work: u64,
}

impl Gate {
    pub fn new(tuning: Tuning, arcs: u64) -> Self {
        Self {
            tuning,
            arcs,
            head_start: 0,
            ceiling: MOST_ENTRIES,
            balance: GRACE as i64,
            arrivals: Vec::new(),
            sibling_work: 0,
            top: Effort::default(),
        }
    }

    /// Forgets what it has learned, for a job of this share and with so many live entries.
    pub fn reset(&mut self, share: f64, is_shuffled: bool, entries: usize) {
        *self = Self {
            arrivals: std::mem::take(&mut self.arrivals),
            ..Self::new(self.tuning, self.arcs)
        };
        self.arrivals.clear();
        if is_shuffled {
            // A dive has an order of its own.
            self.ceiling = 0;
        } else if share >= 1.0 {
            // A part is cut only from a search that has not been easy.
            self.head_start = self.tuning.head_start * (entries as u64 + self.arcs + 200);
        }
    }

    /// Notes that the top has come to a node at this depth.
    pub fn enter(&mut self, depth: usize) {
        self.sibling_work = self.arrivals.get(depth).map_or(0, |work| self.top.work - work);
        self.arrivals.truncate(depth);
        self.arrivals.push(self.top.work);
    }

    /// Notes the work of one node of the top, and returns true if that ends its head start.
    pub fn note_node(&mut self, work: u64) -> bool {
        self.top.nodes += 1;
        self.top.work += work;
        self.balance += (work / LOSS_RATE) as i64;
        let ends = (1..=work).contains(&self.head_start);
        self.head_start = self.head_start.saturating_sub(work);
        ends
    }

    /// The budget of a dive at a node with so many live entries and children, if it may have one.
    pub fn admit(&self, entries: usize, children: usize) -> Option<Budget> {
        let stake = GRACE_AN_ENTRY * (entries as u64 + 4 * self.arcs);
        // Most nodes have small subtrees, so a run of losses says little about a large one.
        let is_worth_a_try = self.balance >= 0 || self.sibling_work > LOSS_RATE * stake;
        // Cutting up a node with very many children would make them too small. With diagrams the
        // top is hundreds of times slower than the lanes, so it leaves them all that it can.
        let patience = if self.arcs > 0 { 1000 } else { (children as u64 / 32).max(1) };
        let uncached = entries.saturating_sub(CACHED_ENTRIES) as u64;
        let is_earned = self.top.work >= STAKES_AHEAD * GRACE_AN_ENTRY * uncached;
        let is_open = self.head_start == 0 && is_worth_a_try && is_earned;
        (is_open && (1..=self.ceiling).contains(&entries)).then(|| Budget {
            most_waves: self.tuning.most_waves * patience,
            most_loss: GRACE + stake,
            node_work: self.node_work(entries),
        })
    }

    /// Learns from the end of a dive at a node with so many live entries.
    pub fn learn(&mut self, entries: usize, status: Status, dive: Effort) {
        if status == Status::TooLarge {
            self.ceiling = entries - entries.div_ceil(8);
            return;
        }
        let saved =
            if status == Status::Finished { dive.nodes * self.node_work(entries) } else { 0 };
        self.balance = self.balance.saturating_add(saved as i64 - dive.work as i64);
        if dive.waves < self.tuning.most_waves / 4 {
            self.ceiling = (self.ceiling + self.ceiling / 32 + 1).min(MOST_ENTRIES);
        }
    }

    fn node_work(&self, entries: usize) -> u64 {
        self.top.work.checked_div(self.top.nodes).unwrap_or(entries as u64 + self.arcs)
    }
}
