//! Diagrams in lanes: Pesant's two passes for the `regular` constraint, on a whole wave at once.
//!
//! ```text
//! forward    reached[to]       |= reached[from] & possible[option]
//! backward   finishes[from]    |= finishes[to] & possible[option]
//!            supported[option] |= reached[from] & finishes[to]
//! ```
//!
//! An option is *possible* if it is live or was taken. Each option of a layer has a slot that is set
//! once it is not, so a child starts from all that its parent has found.

use fearless_simd::Simd;

use super::frame::{Frame, PAD};
use super::graphs::{Bundle, Graph, Graphs};
use super::lanes::{Lanes, any, count, none, vectorized};
use super::layout::{Layout, START};
use super::number::{Number, one_and_two};
use super::tuning::{ARC_WORK, FAIR_COST, FORCING_PERCENT, GAIN_OF_A_FAILURE, LANES_A_FAILURE};
use super::tuning::{LONGEST_REST, MOST_ROUNDS, ROUNDS_A_PASS};
use super::wave::Wave;

/// What a wave keeps for its diagrams.
pub(super) struct Propagator<S: Simd> {
    /// For each state of the graph in hand, the lanes that reach it, and that finish from it.
    reached: Vec<Lanes<S>>,
    finishes: Vec<Lanes<S>>,
    /// Ticks with each graph that is passed over, so that one that has not changed can be skipped.
    clock: u64,
    /// When each layer's slot last changed, and when each graph was last passed over.
    changed_at: Vec<u64>,
    passed_at: Vec<u64>,
    /// For each diagram, the passes that it still sits out.
    rests: Vec<u64>,
    /// Scratch space: a new number for each state.
    numbers: Vec<u32>,
    /// Scratch space for branching.
    lengths: Vec<Number<S, 5>>,
    pub work: u64,
}

impl<S: Simd> Propagator<S> {
    pub fn new() -> Self {
        let (reached, finishes, changed_at, passed_at, rests, numbers, lengths) =
            Default::default();
        Self {
            reached,
            finishes,
            clock: 1,
            changed_at,
            passed_at,
            rests,
            numbers,
            lengths,
            work: 0,
        }
    }

    /// Gets ready for a dive in a problem with so many diagrams.
    pub fn fit(&mut self, layout: &Layout, diagrams: usize) {
        self.changed_at.resize(if layout.has_diagrams { layout.items.len() } else { 0 }, 1);
        self.rests.clear();
        self.rests.resize(diagrams, 0);
    }

    /// Takes the forced moves of a wave of so many nodes, and branches in the lanes that have no
    /// more. Each other lane has itself as its child, and goes on in a later wave.
    /// Gives the number of rounds, and of such lanes.
    pub fn expand(
        &mut self,
        wave: &mut Wave<S>,
        layout: &Layout,
        frame: &Frame,
        nodes: usize,
    ) -> (u64, usize) {
        let (simd, mut rounds) = (wave.simd, 0_u64);
        self.passed_at.clear();
        self.passed_at.resize(frame.diagrams.graphs.len(), 0);
        vectorized!(simd, self.note_taken(wave, layout, frame));
        let mut forced = nodes;
        loop {
            rounds += 1;
            let (has_pass, solved) =
                (forced == 0 || rounds.is_multiple_of(ROUNDS_A_PASS), wave.solved);
            vectorized!(simd, wave.find_live(layout, frame));
            vectorized!(simd, self.note_live(wave, layout, frame));
            if has_pass {
                vectorized!(simd, self.propagate(wave, layout, frame));
            }
            forced = vectorized!(simd, wave.find_forced(layout, frame));
            if forced > 0 {
                vectorized!(simd, wave.force(layout, frame));
                vectorized!(simd, self.note_taken(wave, layout, frame));
            }
            if !has_pass {
                // No lane is solved until the diagrams have seen it.
                (wave.active, wave.solved) = (wave.active | (wave.solved & !solved), solved);
            } else if 100 * forced <= FORCING_PERCENT * nodes || rounds >= MOST_ROUNDS {
                break;
            }
        }
        let forcing = wave.forcing.unwrap_or(none(simd)) & wave.active;
        wave.active &= !forcing;
        if frame.is_plain() {
            vectorized!(simd, wave.branch_by_weight(frame, &mut self.lengths));
        } else {
            vectorized!(simd, wave.branch(layout, frame));
        }
        wave.active |= forcing;
        if any(forcing) {
            wave.live[START as usize] = forcing;
            vectorized!(simd, wave.children.add(forcing, &[START], &mut wave.live));
        }
        (rounds, count(forcing))
    }

    /// Rules out the other options of each layer that has just taken one.
    #[inline(always)]
    fn note_taken(&mut self, wave: &mut Wave<S>, layout: &Layout, frame: &Frame) {
        let (impossible, taken) = (&mut wave.slots[layout.impossible..], &wave.taken[..]);
        self.clock += 1;
        for (slot, options) in frame.layers.iter() {
            let covered = one_and_two(wave.simd, options, taken).0;
            if any(covered) {
                self.changed_at[slot] = self.clock;
                for &option in options.as_flattened() {
                    impossible[option as usize] |= covered & !taken[option as usize];
                }
            }
        }
    }

    /// After `find_live`, makes an option of an open layer live exactly if it is possible.
    #[inline(always)]
    fn note_live(&mut self, wave: &mut Wave<S>, layout: &Layout, frame: &Frame) {
        let (slots, impossible) = wave.slots.split_at_mut(layout.impossible);
        let live = &mut wave.live[..];
        impossible[PAD as usize] = !none(wave.simd);
        self.clock += 1;
        for (slot, options) in frame.layers.iter() {
            let (open, mut changed) = (wave.active & !slots[slot], none(wave.simd));
            for &option in options.as_flattened() {
                let (live, impossible) =
                    (&mut live[option as usize], &mut impossible[option as usize]);
                let lost = open & !*live & !*impossible;
                *live &= !*impossible;
                *impossible |= lost;
                changed |= lost;
            }
            if any(changed) {
                self.changed_at[slot] = self.clock;
            }
        }
    }

    /// Passes once over each diagram that has changed. A lane with no path is dead, and its
    /// failure is charged to the diagram's layers.
    #[inline(always)]
    fn propagate(&mut self, wave: &mut Wave<S>, layout: &Layout, frame: &Frame) {
        let all = &frame.diagrams;
        let (impossible, live) = (&mut wave.slots[layout.impossible..], &mut wave.live[..]);
        for (number, graph) in all.graphs.iter().enumerate() {
            let (layers, since) = (&all.layers[graph.layers.clone()], self.passed_at[number]);
            if layers.iter().all(|&slot| self.changed_at[slot as usize] <= since) {
                continue;
            }
            if self.rests[graph.diagram] > 0 {
                self.rests[graph.diagram] -= 1;
                continue;
            }
            self.clock += 1;
            self.passed_at[number] = self.clock;
            let (lanes, work) = (count(wave.active) as u64, self.work);
            let survivors = self.forward(all, graph, wave.active, impossible);
            let failed = count(wave.active & !survivors) as u32;
            wave.active = survivors;
            for &slot in layers {
                let failures = &mut wave.failures[slot as usize];
                *failures = failures.saturating_add(failed.div_ceil(LANES_A_FAILURE));
            }
            let mut changed = none(wave.simd);
            for bundle in &all.bundles[graph.bundles.clone()] {
                let option = bundle.option as usize;
                let possible = survivors & !impossible[option];
                let lost = possible & !self.backward(all.arcs_of(bundle), possible);
                impossible[option] |= lost;
                live[option] &= !lost;
                changed |= lost;
                let changed_at = &mut self.changed_at[bundle.layer as usize];
                *changed_at = std::hint::select_unpredictable(any(lost), self.clock, *changed_at);
            }
            if graph.is_implied {
                let gain = count(changed) as u64 + GAIN_OF_A_FAILURE * u64::from(failed) + 1;
                let cost = (self.work - work) * lanes;
                self.rests[graph.diagram] = (cost / (gain * FAIR_COST)).min(LONGEST_REST);
            }
        }
    }

    /// Finds the states that these lanes reach, and gives those that reach the last.
    #[inline(always)]
    fn forward(
        &mut self,
        all: &Graphs,
        graph: &Graph,
        lanes: Lanes<S>,
        impossible: &[Lanes<S>],
    ) -> Lanes<S> {
        for sets in [&mut self.reached, &mut self.finishes] {
            sets.clear();
            sets.resize(graph.states, none(lanes.simd));
        }
        let reached = self.reached.as_mut_slice();
        reached[graph.first_state as usize] = lanes;
        for bundle in all.bundles[graph.bundles.clone()].iter().rev() {
            let (possible, arcs) = (!impossible[bundle.option as usize], all.arcs_of(bundle));
            // Going one way through memory lets the CPU fetch ahead.
            for &[from, to] in arcs.iter().rev() {
                let arriving = reached[from as usize] & possible;
                reached[to as usize] |= arriving;
            }
            self.work += ARC_WORK * (2 + arcs.len() as u64);
        }
        self.finishes[0] = reached[0];
        reached[0]
    }

    /// Goes back over an option's arcs, in the lanes where it is `possible`. Gives those in which
    /// one of them lies on a path.
    #[inline(always)]
    fn backward(&mut self, arcs: &[[u32; 2]], possible: Lanes<S>) -> Lanes<S> {
        let (finishes, mut supported) = (self.finishes.as_mut_slice(), none(possible.simd));
        let reached = &self.reached[..finishes.len()];
        for &[from, to] in arcs {
            let on_path = reached[from as usize] & possible & finishes[to as usize];
            finishes[from as usize] |= on_path;
            supported |= on_path;
        }
        supported
    }

    /// Makes `part` a copy of `whole` with only the states and arcs that some active lane can use,
    /// and no graph that has none of the kept options.
    #[inline(always)]
    pub fn filter(
        &mut self,
        wave: &Wave<S>,
        layout: &Layout,
        [whole, part]: [&mut Graphs; 2],
        is_kept: &[bool],
    ) {
        let impossible = &wave.slots[layout.impossible..];
        part.clear();
        part.arcs.resize(whole.arcs.len() + 1, [0; 2]);
        let mut end = 0;
        for graph in &whole.graphs {
            let bundles = &whole.bundles[graph.bundles.clone()];
            if !bundles.iter().any(|bundle| is_kept[bundle.option as usize]) {
                continue;
            }
            self.forward(whole, graph, wave.active, impossible);
            let (first_arc, first_bundle, first_layer) =
                (end, part.bundles.len(), part.layers.len());
            let (reached, finishes) = (&self.reached[..], &mut self.finishes[..]);
            for bundle in bundles {
                let (possible, start) = (!impossible[bundle.option as usize], end);
                for &[from, to] in whole.arcs_of(bundle) {
                    let on_path = reached[from as usize] & possible & finishes[to as usize];
                    finishes[from as usize] |= on_path;
                    part.arcs[end] = [from, to];
                    end += usize::from(any(on_path));
                }
                if end > start || is_kept[bundle.option as usize] {
                    part.bundles.push(Bundle { arcs: start as u32..end as u32, ..*bundle });
                }
            }
            let mut states = 0;
            self.numbers.clear();
            for (state, &lanes) in finishes.iter().enumerate() {
                self.numbers.push(states);
                states +=
                    u32::from(any(lanes) | (state == 0) | (state == graph.first_state as usize));
            }
            for state in part.arcs[first_arc..end].as_flattened_mut() {
                *state = self.numbers[*state as usize];
            }
            part.layers.extend(&whole.layers[graph.layers.clone()]);
            part.graphs.push(Graph {
                first_state: self.numbers[graph.first_state as usize],
                states: states as usize,
                bundles: first_bundle..part.bundles.len(),
                layers: first_layer..part.layers.len(),
                ..*graph
            });
        }
        part.arcs.truncate(end);
    }
}
