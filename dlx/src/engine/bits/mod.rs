//! Algorithm X on 512 nodes of the search tree at once, one in each bit of a vector. Giving each
//! of many instances one bit of every word is bit-slicing, after Biham's DES (1997).
//!
//! **Data.** A node has a *lane*: the same bit of every vector. An item's vector has the lanes in
//! which it is covered, and an option's those in which it is live. The nodes that are in the lanes
//! together are a *wave*. Nothing is undone: a child starts from a copy of its parent's bits.
//!
//! **Invariant.** In each active lane, an option is live exactly if none of its items blocks it.
//! Every solution that is still to be reported lies below exactly one waiting node.
//!
//! **Example.** Options 0 = `a b`, 1 = `b c`, 2 = `c`, 3 = `a`, 4 = `a c`, and a wave of three lanes,
//! whose nodes have taken options 0, 3 and 4:
//!
//! ```text
//! covered          a = 111   b = 100   c = 001
//! live             1 = !(b | c) = 010,  2 = !c = 110, and no other
//! b has an option  010       so the third lane, where b is not covered, is dead
//! c has just one   100       so the first lane is forced to take option 2
//! ```
//!
//! Near the root there are too few nodes to fill the lanes. So `top` walks there, one node at a
//! time, and hands each subtree of a few milliseconds to a *dive*, which searches it in waves.
//!
//! | File | Job |
//! |---|---|
//! | `top`, `path` | the top of the tree |
//! | `gate` | where to dive |
//! | `dive` | the life of a wave |
//! | `crowd` | many small searches in one wave |
//! | `layout`, `record` | what a node's bits mean |
//! | `wave`, `force`, `branch`, `counters` | Algorithm X, as passes over the matrix |
//! | `graphs`, `diagrams` | diagrams, as passes over their arcs |
//! | `frame` | leaving out the options that are dead in a whole wave |
//! | `children`, `stack`, `rows` | keeping the lanes full |
//! | `lanes`, `number` | transposition and arithmetic |

mod branch;
mod children;
mod counters;
pub(crate) mod crowd;
mod diagrams;
mod dive;
mod force;
mod frame;
mod gate;
mod graphs;
mod lanes;
mod layout;
mod number;
mod path;
mod record;
mod rows;
mod stack;
mod top;
pub(super) mod tuning;
mod wave;

use fearless_simd::dispatch;
use rand::SeedableRng;
use rand_pcg::Pcg32;

use super::{Job, Slice, Walk};
use crate::Problem;
use crate::simd::Level;
use dive::{Dive, Diver, Effort, Status};
use gate::Gate;
use layout::Layout;
use path::Path;
use top::{Outlook, Top};
use tuning::{HOPELESS, LONGEST_PREFIX, SHALLOW, TUNING, Tuning};

/// Where the walk stands.
#[derive(Clone, Copy, PartialEq)]
enum Place {
    /// Before the root of a job that has just been started.
    Start,
    /// At a node that has not been examined.
    Node,
    /// In a dive, below a node where the top would branch on this item.
    Dive(usize),
    End,
}

/// What can be done with the path, given what has left the job so far.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Regrouping {
    /// Nothing has been reported, so the job can start again.
    Restart,
    /// The untried children of each node can become one job.
    Siblings,
    /// A child was given away, a dive has reported, or a first child took no option.
    Impossible,
}

/// The check on whether to restart.
#[derive(Default)]
struct Restart {
    /// The work of dives since the last check, and the work at which the next is due.
    work: u64,
    due: u64,
    /// The share that was left at the last check.
    share_left: f64,
}

pub(crate) struct Bits {
    level: Level,
    tuning: Tuning,
    top: Top,
    gate: Gate,
    /// Built for the first dive.
    diver: Option<Box<dyn Dive>>,
    job: Job,
    /// Further parts of the job that was started, with the next one last.
    later: Vec<Job>,
    path: Path,
    place: Place,
    regrouping: Regrouping,
    restart: Restart,
    random: Option<Pcg32>,
}

impl Bits {
    /// With a head start, the top walks alone at first, so that an easy search needs no dive.
    pub fn new(problem: &Problem, level: Level, has_head_start: bool) -> Self {
        let head_start = if has_head_start { TUNING.head_start } else { 0 };
        Self::tuned(problem, level, Tuning { head_start, ..TUNING })
    }

    pub(super) fn tuned(problem: &Problem, level: Level, tuning: Tuning) -> Self {
        let (diver, job, later, path, random, restart) = Default::default();
        let top = Top::new(problem, level, tuning);
        let gate = Gate::new(tuning, top.arc_count() as u64);
        let (place, regrouping) = (Place::End, Regrouping::Restart);
        Self {
            level,
            tuning,
            top,
            gate,
            diver,
            job,
            later,
            path,
            place,
            regrouping,
            random,
            restart,
        }
    }

    fn go_to_root(&mut self, forgets: bool) {
        self.path.clear();
        self.place = if self.top.reset(&self.job, forgets) { Place::Node } else { Place::End };
    }

    fn examine(&mut self, slice: &mut Slice) {
        let Some(outlook) = self.top.settle() else { return slice.work += self.top.take_work() };
        self.gate.enter(self.path.depth());
        if let Outlook::Branch(item) = outlook
            && self.begin_dive(item, slice)
        {
            self.place = Place::Dive(item);
            return;
        }
        let before = slice.work;
        self.expand(outlook, slice);
        if self.gate.note_node(slice.work - before) {
            self.regroup();
        }
    }

    /// Begins a dive at the current node, if it is a good place for one.
    fn begin_dive(&mut self, item: usize, slice: &mut Slice) -> bool {
        let entries = self.top.live_entries();
        let Some(budget) = self.gate.admit(entries, self.top.live_count(item)) else {
            return false;
        };
        if slice.keeps() && self.top.chosen().len() > LONGEST_PREFIX {
            return false;
        }
        let diver = self.diver.get_or_insert_with(|| {
            dispatch!(self.level, simd => Box::new(Diver::new(simd, self.tuning)) as Box<dyn Dive>)
        });
        slice.work += Layout::cost(&self.top);
        let fits = diver.begin(&self.top, budget, slice.keeps());
        if !fits {
            self.gate.learn(entries, Status::TooLarge, Effort::default());
        }
        fits
    }

    fn continue_dive(&mut self, item: usize, slice: &mut Slice) {
        let diver = self.diver.as_mut().expect("a dive has begun");
        let (work, count) = (slice.work, slice.count);
        let end = diver.advance(&self.top, slice);
        self.restart.work += slice.work - work;
        if slice.count > count {
            self.regrouping = Regrouping::Impossible;
        }
        let Some((status, effort)) = end else { return self.restart_if_due() };
        diver.blame(&mut self.top);
        self.gate.learn(self.top.live_entries(), status, effort);
        match status {
            Status::Finished => self.backtrack(),
            Status::TooLarge | Status::TooThin => self.expand(Outlook::Branch(item), slice),
        }
    }

    /// The choices near the root were made before anything had failed, and with diagrams they can
    /// make a tree ten times as large. So a search that is getting nowhere begins again, with the
    /// weights that it has learned. The wait doubles, which bounds what can be lost.
    fn restart_if_due(&mut self) {
        let Restart { work, due, share_left: before } = self.restart;
        if work < due || self.top.diagrams().is_empty() || self.regrouping != Regrouping::Restart {
            return;
        }
        let left = self.share_left();
        if left > HOPELESS * (before - left) {
            self.diver.iter().for_each(|diver| diver.blame(&mut self.top));
            self.go_to_root(false);
        }
        self.restart = Restart { work: 0, due: 2 * due, share_left: self.share_left() };
    }

    /// Reports the current node or adds it to the path, and moves on to the next node.
    fn expand(&mut self, outlook: Outlook, slice: &mut Slice) {
        match outlook {
            Outlook::Dead => {}
            Outlook::Solved => {
                slice.add(self.top.chosen());
                self.regrouping = self.regrouping.max(Regrouping::Siblings);
            }
            Outlook::Branch(item) => {
                let (depth, halves) = (self.path.depth(), self.top.halve_colours(item));
                if halves.is_some() || self.top.quotas()[item].need <= 0 {
                    self.regrouping = Regrouping::Impossible;
                }
                let random = self.random.as_mut();
                match halves {
                    Some(halves) => self.path.push_halves(halves),
                    None => self.path.push(|list| self.top.list_candidates(item, list, random)),
                }
                self.top.branch(depth);
            }
        }
        slice.nodes += 1;
        slice.work += self.top.take_work();
        self.backtrack();
    }

    fn backtrack(&mut self) {
        self.place = Place::End;
        if let Some((depth, child)) = self.path.next_child() {
            self.top.enter(depth, child);
            self.place = Place::Node;
        }
    }

    /// After the head start, a dive for each untried child on the path would leave most lanes
    /// empty. So start again from the root, or failing that, put siblings together.
    fn regroup(&mut self) {
        match self.regrouping {
            _ if self.place == Place::End || self.path.depth() > SHALLOW => {}
            Regrouping::Restart => self.go_to_root(true),
            Regrouping::Siblings => {
                (self.later, self.place) = (self.path.rest(&self.job), Place::End);
                self.path.clear();
            }
            Regrouping::Impossible => {}
        }
    }
}

impl Walk for Bits {
    fn start(&mut self, job: &Job) {
        self.job.chosen.clone_from(&job.chosen);
        self.job.barred.clone_from(&job.barred);
        (self.job.share, self.random) = (job.share, job.shuffle.map(Pcg32::seed_from_u64));
        self.later.clear();
        self.restart = Restart { work: 0, due: self.tuning.first_restart, share_left: job.share };
        self.path.clear();
        (self.place, self.regrouping) = (Place::Start, Regrouping::Restart);
    }

    fn get_ready(&mut self, slice: &mut Slice) -> bool {
        !self.top.read_options(slice)
    }

    fn advance(&mut self, slice: &mut Slice) -> bool {
        while !slice.is_full() {
            match self.place {
                Place::Start if self.top.read_options(slice) => {}
                Place::Start => {
                    // A part is one of many, and the order of its solutions does not matter.
                    if self.job.share >= 1.0 {
                        self.top.forget_blocks();
                    }
                    self.go_to_root(true);
                    let is_shuffled = self.random.is_some();
                    self.gate.reset(self.job.share, is_shuffled, self.top.live_entries());
                }
                Place::Node => self.examine(slice),
                Place::Dive(item) => self.continue_dive(item, slice),
                Place::End => {
                    let Some(job) = self.later.pop() else { break };
                    self.job = job;
                    self.go_to_root(true);
                }
            }
        }
        self.place == Place::End && self.later.is_empty()
    }

    fn donate(&mut self) -> Option<Job> {
        if !self.later.is_empty() {
            return Some(self.later.remove(0));
        }
        if let Some(job) = self.path.donate(&self.job) {
            self.regrouping = Regrouping::Impossible;
            return Some(job);
        }
        let diver = self.diver.as_mut().filter(|_| matches!(self.place, Place::Dive(_)))?;
        let job = diver.donate(&|| self.path.below(&self.job, self.path.depth()))?;
        self.regrouping = Regrouping::Impossible;
        Some(job)
    }

    fn share_left(&self) -> f64 {
        let current = match (self.place, &self.diver) {
            (Place::End, _) => 0.0,
            (Place::Dive(_), Some(diver)) => diver.share_left(),
            _ => 1.0,
        };
        let later: f64 = self.later.iter().map(|job| job.share).sum();
        self.path.share_left(current) * self.job.share + later
    }
}
