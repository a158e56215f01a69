//! A dive: the search of one subtree, wave after wave.

use fearless_simd::Simd;

use super::children::Waiting;
use super::diagrams::Propagator;
use super::frame::Frame;
use super::gate::Budget;
use super::lanes::{any, vectorized};
use super::layout::{Choice, Kind, Layout, START};
use super::stack::{Batch, Stack};
use super::top::Top;
use super::tuning::{COLOURS_PERCENT, FAR_OFF, MEMORY};
use super::tuning::{MOST_ROUNDS, SAMPLING_STRIDE, Tuning, WAVES_A_SORT};
use super::wave::Wave;
use crate::engine::{Job, Slice};

/// How a dive ended. One that gives up has reported nothing.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Status {
    Finished,
    TooLarge,
    TooThin,
}

#[derive(Clone, Copy, Default)]
pub(super) struct Effort {
    pub waves: u64,
    pub nodes: u64,
    pub work: u64,
}

/// A [`Diver`], whatever its vector instructions.
pub(super) trait Dive: Send {
    /// Begins at the top's node, unless it does not fit. `keeps` must be that of the slices.
    fn begin(&mut self, top: &Top, budget: Budget, keeps: bool) -> bool;

    /// Tells the top which items have failed.
    fn blame(&self, top: &mut Top);

    /// Searches until the slice is full or the dive ends.
    fn advance(&mut self, top: &Top, slice: &mut Slice) -> Option<(Status, Effort)>;

    /// Gives up an untried subtree. `here` makes the job of the top's node.
    fn donate(&mut self, here: &dyn Fn() -> Job) -> Option<Job>;

    /// The share of the dive that is still to be done.
    fn share_left(&self) -> f64;
}

pub(super) struct Diver<S: Simd> {
    tuning: Tuning,
    layout: Layout,
    /// Each frame that is in use is part of the one before it.
    frames: Vec<Frame>,
    wave: Wave<S>,
    stack: Stack,
    propagator: Propagator<S>,
    /// The nodes in the wave's lanes.
    nodes: Vec<Waiting>,
    /// Whether the last wave had many forced moves. If not, a large frame does not look for any.
    had_many_forced: bool,
    /// Scratch space, with a place for each option of the problem, and of the layout.
    numbers: Vec<u32>,
    is_kept: Vec<bool>,
    budget: Budget,
    effort: Effort,
    layout_work: u64,
    /// The share of the dive that it has given away.
    given: f64,
    solutions: usize,
    /// Whether anything has left the dive, after which it cannot be given up.
    is_committed: bool,
}

impl<S: Simd> Diver<S> {
    pub fn new(simd: S, tuning: Tuning) -> Self {
        Self {
            tuning,
            layout: Layout::default(),
            frames: vec![Frame::default()],
            wave: Wave::new(simd),
            stack: Stack::default(),
            propagator: Propagator::new(),
            nodes: Vec::new(),
            had_many_forced: true,
            numbers: Vec::new(),
            is_kept: Vec::new(),
            budget: Budget::default(),
            effort: Effort::default(),
            layout_work: 0,
            given: 0.0,
            solutions: 0,
            is_committed: false,
        }
    }

    /// Replaces the newest nodes by their children. Gives the share of the dive that they were.
    fn run_wave(&mut self, chosen: &[usize], slice: &mut Slice) -> f64 {
        let (simd, count) = (self.wave.simd, self.stack.len().min(self.tuning.lanes));
        let Self { layout, frames, wave, stack, nodes, .. } = self;
        let mut batch = stack.pop(count, &layout.option_rows, nodes);
        vectorized!(simd, wave.load(nodes, layout, &mut batch.rows));
        vectorized!(simd, wave.take(nodes, layout, &frames[batch.frame]));
        let (rounds, forcing) = if layout.has_diagrams {
            frames[batch.frame].exact.sort(&wave.failures);
            self.propagator.expand(wave, layout, &frames[batch.frame], count)
        } else {
            (self.expand(batch.frame), 0)
        };

        let Self { layout, frames, wave, stack, .. } = self;
        let frame = &frames[batch.frame];
        let children = vectorized!(simd, stack.push_nodes(&mut wave.children));
        vectorized!(simd, wave.store(layout, &mut batch.rows, rounds > 1 || layout.has_diagrams));
        let solutions = vectorized!(simd, wave.report(layout, &batch.rows, chosen, slice));
        self.is_committed |= solutions > 0;
        if slice.keeps() && self.solutions >= self.tuning.many_solutions {
            layout.record.merge_fields();
        }
        self.solutions = self.solutions.saturating_add(solutions);
        slice.nodes += (count - forcing) as u64;
        slice.work += frame.cost() * (4 * rounds + 2)
            + (children * (layout.row_words() + 4) / 2 + 200 * layout.words) as u64;

        if children > 0 {
            vectorized!(simd, self.compact(&mut batch, children));
        }
        slice.work += std::mem::take(&mut self.propagator.work);
        if self.effort.waves.is_multiple_of(WAVES_A_SORT) {
            self.frames[batch.frame].exact.sort(&self.wave.failures);
        }
        let share = batch.share;
        batch.share /= children.max(count) as f64;
        self.stack.push_batch(batch);
        share
    }

    /// Takes the wave's forced moves and branches. Gives the number of rounds.
    ///
    /// Taking all forced moves at once costs passes of its own, so it goes on only while many
    /// lanes have some. In the others, branching takes them one at a time.
    fn expand(&mut self, frame: usize) -> u64 {
        let Self { layout, wave, tuning, .. } = self;
        let (simd, frame, count) = (wave.simd, &self.frames[frame], self.nodes.len());
        let percent = tuning.forced_percent[usize::from(2 * count > tuning.lanes)]
            + if layout.palettes.is_empty() { 0 } else { COLOURS_PERCENT };
        let is_many = |forced: usize| 100 * forced > percent * count;
        let mut rounds = 1;
        vectorized!(simd, wave.find_live(layout, frame));
        if self.had_many_forced || frame.cost() < tuning.small_frame || !frame.is_plain() {
            while is_many(vectorized!(simd, wave.find_forced(layout, frame)))
                && rounds < MOST_ROUNDS
            {
                vectorized!(simd, wave.force(layout, frame));
                vectorized!(simd, wave.find_live(layout, frame));
                rounds += 1;
            }
        }
        debug_assert!(!self.effort.waves.is_multiple_of(16) || wave.is_sound(frame));
        self.had_many_forced = is_many(vectorized!(simd, wave.branch(layout, frame))) || rounds > 1;
        rounds
    }

    /// Whether the dive ends after a wave that was this share of it.
    fn end(&self, share: f64) -> Option<Status> {
        let (Effort { waves, nodes, work }, budget) = (self.effort, self.budget);
        if self.stack.len() == 0 {
            Some(Status::Finished)
        } else if self.is_committed {
            None
        } else if waves < self.tuning.most_waves / 4 && share * (budget.most_waves as f64) < 1.0 {
            Some(Status::TooLarge)
        } else {
            (work > budget.most_loss + nodes * budget.node_work).then_some(Status::TooThin)
        }
    }

    /// A dive's nodes are many and small, and each would need a layout of its own. So it parts with
    /// them only once it is overdue, and with the smallest only if its end is still far off.
    fn can_spare_a_node(&self) -> bool {
        if self.effort.work < self.tuning.overdue || self.stack.len() <= self.tuning.lanes {
            return false;
        }
        let left = self.stack.share();
        let whole = self.effort.work as f64 / (1.0 - left - self.given).max(f64::EPSILON);
        whole * self.stack.oldest().share >= self.layout_work as f64
            || whole * left >= (FAR_OFF * self.tuning.overdue) as f64
    }

    /// Gives the children a frame of their own, if it is so much smaller that the copy will pay.
    #[inline(always)]
    fn compact(&mut self, batch: &mut Batch, children: usize) {
        let (options, live) = (&self.frames[batch.frame].options, &self.wave.live[..]);
        let percent = self.tuning.compact_percent[usize::from(children > self.tuning.lanes)];
        let (is_kept, active) = (&mut self.is_kept[..live.len()], self.wave.active);
        // Most waves get no new frame, which a sample of the options can tell.
        for stride in [SAMPLING_STRIDE, 1] {
            let mut kept = 0;
            for &option in options.iter().step_by(stride) {
                is_kept[option as usize] = any(live[option as usize] & active);
                kept += usize::from(is_kept[option as usize]);
            }
            if 100 * kept > percent * options.len().div_ceil(stride) {
                return;
            }
        }
        batch.frame += 1;
        if self.frames.len() == batch.frame {
            self.frames.push(Frame::default());
        }
        let [.., whole, part] = &mut self.frames[..=batch.frame] else { unreachable!() };
        self.is_kept[START as usize] = true;
        part.filter(whole, &self.is_kept);
        let graphs = [&mut whole.diagrams, &mut part.diagrams];
        self.propagator.filter(&self.wave, &self.layout, graphs, &self.is_kept);
        part.exact.sort(&self.wave.failures);
    }
}

impl<S: Simd> Dive for Diver<S> {
    fn begin(&mut self, top: &Top, budget: Budget, keeps: bool) -> bool {
        self.numbers.resize(top.option_count(), 0);
        let Some((layout, mut frame)) = Layout::new(top, &mut self.numbers, false) else {
            return false;
        };
        if layout.memory() > MEMORY {
            return false;
        }
        if layout.is_plain {
            frame.unlist();
        }
        if keeps {
            frame.record = layout.record.columns();
        }
        self.wave.fit(&layout, keeps);
        self.propagator.fit(&layout, top.diagrams().len());
        self.wave.failures.clear();
        self.wave.failures.extend(layout.items.iter().map(|&item| top.failures(item)));
        frame.exact.sort(&self.wave.failures);
        self.stack.reset(layout.row_words());
        self.is_kept.resize(layout.choices.len(), false);
        (self.layout, self.frames[0]) = (layout, frame);
        (self.layout_work, self.given, self.solutions) = (Layout::cost(top), 0.0, 0);
        self.effort = Effort { work: self.layout_work, ..Effort::default() };
        (self.budget, self.had_many_forced, self.is_committed) = (budget, true, false);
        true
    }

    fn blame(&self, top: &mut Top) {
        for (slot, _) in self.frames[0].exact.iter() {
            top.set_failures(self.layout.items[slot], self.wave.failures[slot]);
        }
    }

    fn advance(&mut self, top: &Top, slice: &mut Slice) -> Option<(Status, Effort)> {
        while !slice.is_full() {
            let (nodes, work) = (slice.nodes, slice.work);
            let share = self.run_wave(top.chosen(), slice);
            self.effort.waves += 1;
            self.effort.nodes += slice.nodes - nodes;
            self.effort.work += slice.work - work;
            if let Some(status) = self.end(share) {
                return Some((status, self.effort));
            }
        }
        None
    }

    fn donate(&mut self, here: &dyn Fn() -> Job) -> Option<Job> {
        if !self.can_spare_a_node() {
            return None;
        }
        self.is_committed = true;
        let mut job = here();
        let share = self.stack.oldest().share;
        let (option, row) = self.stack.donate();
        job.share *= share;
        self.given += share;
        let mut add = |Choice { kind, option }| match kind {
            Kind::Nothing => {}
            Kind::Take => job.chosen.push(option as usize),
            Kind::Bar => job.barred.push(option as usize),
        };
        self.layout.record.read(row.skip(self.layout.words), &mut add);
        add(self.layout.choices[option as usize]);
        Some(job)
    }

    fn share_left(&self) -> f64 {
        self.stack.share()
    }
}
