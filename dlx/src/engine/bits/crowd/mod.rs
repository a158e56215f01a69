//! A crowd: many small searches of one problem, which share a wave. None of them could fill it.
//!
//! **Data.** The problem is laid out once. Each *question* is a job below that root, and a node's
//! row has one more word, which names its question. A question is *open* until it has as many
//! solutions as are wanted, or has had so many nodes that it is better searched alone.
//!
//! **Invariant.** Every solution of an open question that is still to be counted lies below exactly
//! one node, which is in a lane, waits on the stack, or is a root that has yet to come in.
//!
//! **Example.** Three lanes, and questions A to D. A's node branches, and B's and C's are dead:
//!
//! ```text
//! lanes   A  B  C     stack  (empty)     roots  D
//! lanes   A1 .  .     stack  A2          roots  D      the first child stays in its lane
//! lanes   A1 A2 D     stack  (empty)     roots         free lanes take waiting nodes, then roots
//! ```
//!
//! So each lane goes depth first, and a question with many solutions soon has one. The nodes of a
//! wave are no kin, and there is only one frame.

mod moves;
mod seats;
#[cfg(test)]
mod tests;
pub(crate) mod tuning;

use fearless_simd::{Simd, dispatch};

use super::diagrams::Propagator;
use super::frame::{Frame, PAD};
use super::lanes::{Lanes, Words, any, none, vectorized};
use super::layout::{Layout, START};
use super::stack::Stack;
use super::top::{Outlook, Top};
use super::tuning::MEMORY;
use super::wave::Wave;
use crate::Problem;
use crate::engine::{Job, Slice};
use crate::simd::Level;
use tuning::{ARCS_AN_ENTRY, MOST_ENTRIES, Tuning};

/// What a crowd is laid out for.
#[derive(Clone, PartialEq)]
pub(crate) struct Purpose {
    /// The options that are chosen in every question, and those that are barred.
    pub chosen: Vec<usize>,
    pub barred: Vec<usize>,
    /// Whether a question may bar more options, which takes a slot for each.
    pub bars: bool,
    /// Whether a solution of each question is kept.
    pub keeps: bool,
    pub tuning: Tuning,
}

/// What is known of a question.
#[derive(Clone, Debug, Default)]
pub(crate) struct Finding {
    /// Its solutions, up to the limit.
    pub count: u64,
    /// One of them, if they are kept. Which one depends on the other questions.
    pub solution: Option<Vec<usize>>,
    /// Whether it was given up, so that it may have more.
    pub is_given_up: bool,
    /// Its nodes that have come off the stack.
    nodes: u64,
}

/// A crowd, whatever its vector instructions.
pub(crate) trait Crowd: Send {
    /// Drops the current questions, and gets ready for so many. The limit is at least 1.
    fn start(&mut self, questions: usize, limit: u64);

    /// Searches until the slice has had its work, or until no question is left and then gives the
    /// findings. The questions must be the same in each call.
    fn advance(&mut self, questions: &[Job], slice: &mut Slice) -> Option<Vec<Finding>>;
}

/// A crowd, unless the problem is too large for one, or forced moves alone settle it.
pub(crate) fn gather(problem: &Problem, purpose: &Purpose, level: Level) -> Option<Box<dyn Crowd>> {
    let arcs: usize = problem.diagrams().iter().map(|diagram| diagram.arcs().len()).sum();
    if problem.entry_count() + problem.option_count() + problem.item_count() + arcs / ARCS_AN_ENTRY
        > MOST_ENTRIES
    {
        return None;
    }
    let mut top = Top::new(problem, level, super::tuning::TUNING);
    while top.read_options(&mut Slice::default()) {}
    let (chosen, barred) = (purpose.chosen.clone(), purpose.barred.clone());
    top.reset(&Job { chosen, barred, ..Job::default() }, true).then_some(())?;
    let Outlook::Branch(_) =
        std::iter::repeat_with(|| (top.take_work(), top.settle()).1).flatten().next()?
    else {
        return None;
    };
    dispatch!(level, simd => Some(Box::new(Throng::new(simd, &top, purpose)?) as Box<dyn Crowd>))
}

struct Throng<S: Simd> {
    tuning: Tuning,
    layout: Layout,
    frame: Frame,
    /// The options that are chosen at the root, forced ones included.
    chosen: Vec<usize>,
    /// For each option of the problem, its number in the layout. It is [`START`] for those that are
    /// chosen, and [`PAD`] for those that are dead.
    numbers: Vec<u32>,
    wave: Wave<S>,
    propagator: Propagator<S>,
    stack: Stack,
    /// The row of each lane: its slots, its record if solutions are kept, and its question.
    rows: Vec<Words>,
    /// Scratch space for branching, with a place for each slot and for each option.
    long: Vec<Lanes<S>>,
    wide: Vec<Lanes<S>>,
    findings: Vec<Finding>,
    limit: u64,
    /// The questions whose roots have come in.
    entered: usize,
}

impl<S: Simd> Throng<S> {
    fn new(simd: S, top: &Top, purpose: &Purpose) -> Option<Self> {
        let mut numbers = vec![PAD; top.option_count()];
        top.chosen().iter().for_each(|&option| numbers[option] = START);
        let (layout, mut frame) = Layout::new(top, &mut numbers, purpose.bars)?;
        if layout.memory() > MEMORY {
            return None;
        }
        if purpose.keeps {
            frame.record = layout.record.columns();
        }
        let (mut wave, mut propagator) = (Wave::new(simd), Propagator::new());
        wave.fit(&layout, purpose.keeps);
        wave.children.firsts = vec![none(simd); layout.choices.len()];
        wave.failures.resize(layout.items.len(), 0);
        propagator.fit(&layout, top.diagrams().len());
        let sets = |length| vec![none(simd); length];
        Some(Self {
            tuning: purpose.tuning,
            chosen: top.chosen().to_vec(),
            numbers,
            stack: Stack::default(),
            rows: vec![Words::ZERO; layout.words + wave.forced.len() + 1],
            long: sets(wave.slots.len()),
            wide: sets(layout.choices.len()),
            findings: Vec::new(),
            limit: 0,
            entered: 0,
            layout,
            frame,
            wave,
            propagator,
        })
    }

    /// Takes each lane one step down its tree, and puts the other children on the stack.
    fn run_wave(&mut self, slice: &mut Slice) {
        let simd = self.wave.simd;
        vectorized!(simd, self.wave.load(&[], &self.layout, &mut self.rows));
        let rounds = self.expand();
        vectorized!(simd, self.wave.store(&self.layout, &mut self.rows, true));
        vectorized!(simd, self.count_solved());
        vectorized!(simd, self.keep_first_children());
        let children = vectorized!(simd, self.stack.push_copy(&mut self.wave.children, &self.rows));
        slice.nodes += children as u64;
        slice.work += self.frame.cost() * (3 * rounds + 4)
            + 200 * self.rows.len() as u64
            + std::mem::take(&mut self.propagator.work);
    }
}

impl<S: Simd> Crowd for Throng<S> {
    fn start(&mut self, questions: usize, limit: u64) {
        let nothing = none(self.wave.simd);
        self.stack.clear();
        self.wave.taken.fill(nothing);
        (self.findings, self.limit) = (vec![Finding::default(); questions], limit);
        (self.wave.active, self.entered) = (nothing, 0);
    }

    fn advance(&mut self, questions: &[Job], slice: &mut Slice) -> Option<Vec<Finding>> {
        while !slice.is_full() {
            slice.nodes += vectorized!(self.wave.simd, self.fill_lanes(questions));
            if !any(self.wave.active) {
                return Some(std::mem::take(&mut self.findings));
            }
            self.run_wave(slice);
        }
        None
    }
}
