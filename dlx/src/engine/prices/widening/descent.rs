//! A depth-first search that is cut off by penalties.
//!
//! **Data.** A stack of sets of live candidates, one for each branch. As candidates are in order of
//! reduced cost, those that the rest of the gap cannot pay for are simply cut off a set's end.
//!
//! **Invariant.** No live candidate clashes with one that was chosen above it, or has been tried
//! at its own branch.

use std::ops::Range;
use std::sync::Arc;

use super::pass::Pass;
use super::survey::{Rows, Word, first};
use crate::Stop;
use crate::engine::prices::Task;
use crate::engine::prices::best::Best;

pub(crate) struct Descent {
    pass: Arc<Pass>,
    words: Vec<Word>,
    branches: Vec<Branch>,
    chosen: Vec<usize>,
    rows: Rows,
    /// The reduced costs of the chosen, less those of all candidates whose own are negative.
    paid: i64,
    /// Whether the node at the top, whose set is all of `words`, is still to be visited.
    is_fresh: bool,
    /// Scratch: the masks that the latest choice bars.
    barred: Vec<u32>,
}

struct Branch {
    /// Where its set lies in `words`.
    live: Range<usize>,
    /// Each candidate of this row is tried in turn. With no row in need, every candidate is.
    row: Option<u32>,
    /// How many candidates were chosen above it.
    depth: usize,
    /// No solution below has a lesser penalty than this and its new options' positive reduced costs.
    floor: i64,
}

impl Descent {
    /// The search of a whole pass.
    pub(super) fn new(pass: Pass) -> Self {
        let count = pass.options.len();
        let word = |index: usize| Word { index: index as u32, bits: below(count, index as u32) };
        Self::below(Arc::new(pass), (0..count.div_ceil(64)).map(word).collect(), &[])
    }

    fn below(pass: Arc<Pass>, words: Vec<Word>, chosen: &[usize]) -> Self {
        let paid = pass.reduced.iter().take_while(|&&it| it < 0).map(|&it| -i64::from(it)).sum();
        let (rows, (branches, barred)) = (Rows::new(&pass), Default::default());
        let mut descent =
            Self { pass, words, branches, chosen: Vec::new(), rows, paid, is_fresh: true, barred };
        chosen.iter().for_each(|&candidate| descent.choose(candidate));
        descent
    }

    pub fn is_finished(&self) -> bool {
        !self.is_fresh && self.branches.is_empty()
    }

    /// Roughly the bytes that it takes.
    pub fn size(&self) -> usize {
        size_of::<Word>() * self.words.capacity() + 12 * self.rows.need.len()
    }

    /// The depth of the highest branch that has candidates to spare.
    pub fn spare_depth(&self) -> Option<usize> {
        self.spare_branch().map(|at| self.branches[at].depth)
    }

    /// Gives up all that is untried at that branch.
    pub fn donate(&mut self) -> Self {
        let at = self.spare_branch().expect("there is a branch to spare");
        let Branch { live, depth, .. } = &mut self.branches[at];
        let words = self.words[live.clone()].to_vec();
        live.end = live.start;
        Self::below(Arc::clone(&self.pass), words, &self.chosen[..*depth])
    }

    fn spare_branch(&self) -> Option<usize> {
        let mut above = self.branches.iter().take_while(|branch| branch.depth < self.chosen.len());
        above.position(|it| first(&self.pass, &self.words[it.live.clone()], it.row).is_some())
    }

    /// Bounds the node whose set starts at `start`, and branches. Returns whether it is a solution.
    fn visit(&mut self, start: usize, gap: i64, work: &mut u64) -> bool {
        let (pass, live) = (&*self.pass, &self.words[start..]);
        *work += (20 + (live.len() + 5) * self.rows.need.len() / 8) as u64;
        let spare = self.rows.count(pass, live);
        if spare.is_some_and(|spare| spare < 0) {
            return false;
        }
        let penalty = if pass.prices_room { self.rows.penalty(pass) } else { 0 };
        let floor = self.paid + penalty + gains(pass, live, work);
        if floor > gap {
            return false;
        }
        *work += 120;
        let row = spare.and_then(|spare| self.rows.pick(pass, live, spare));
        let (live, depth) = (start..self.words.len(), self.chosen.len());
        self.branches.push(Branch { live, row, depth, floor });
        row.is_none()
    }

    /// Chooses the last branch's next candidate, and returns where the new node's set starts. If
    /// there is none within the gap, it leaves the branch.
    fn go_down(&mut self, gap: i64, work: &mut u64) -> Option<usize> {
        let &Branch { ref live, row, depth, floor } = self.branches.last()?;
        let live = live.clone();
        if self.chosen.len() > depth {
            self.take_back();
        }
        *work += 30;
        let slack = |candidate: usize| gap - floor - i64::from(self.pass.reduced[candidate].max(0));
        let next = first(&self.pass, &self.words[live.clone()], row).map(|it| (it, slack(it)));
        let Some((candidate, slack)) = next.filter(|&(_, slack)| slack >= 0) else {
            self.branches.pop();
            return None;
        };
        let word =
            self.words[live.clone()].iter_mut().find(|it| it.index as usize == candidate / 64);
        word?.bits &= !(1 << (candidate % 64));
        self.choose(candidate);

        let pass = &*self.pass;
        let rows = pass.relaxation.column(pass.options[candidate]).iter();
        self.barred.clear();
        self.barred.extend(rows.filter(|&&row| self.rows.room[row as usize] == 0));
        self.barred.extend(pass.clashes.iter().flat_map(|clashes| &clashes[candidate]));
        let affordable = pass.reduced.partition_point(|&reduced| i64::from(reduced) <= slack);
        self.words.truncate(live.end);
        for at in live.clone() {
            let Word { index, bits } = self.words[at];
            if 64 * index as usize >= affordable {
                break;
            }
            let masks = pass.masks(index);
            let barred = self.barred.iter().fold(0, |bits, &mask| bits | masks[mask as usize]);
            let bits = bits & !barred & below(affordable, index);
            // Pushing it either way spares a branch that is hard to predict.
            self.words.push(Word { index, bits });
            self.words.truncate(self.words.len() - usize::from(bits == 0));
            *work += 2 + self.barred.len() as u64 / 2;
        }
        Some(live.end)
    }

    fn choose(&mut self, candidate: usize) {
        self.chosen.push(candidate);
        self.cover(candidate, 1);
    }

    fn take_back(&mut self) {
        let candidate = self.chosen.pop().expect("a candidate is chosen");
        self.cover(candidate, -1);
    }

    fn cover(&mut self, candidate: usize, times: i32) {
        self.paid += i64::from(times) * i64::from(self.pass.reduced[candidate]);
        for &row in self.pass.relaxation.column(self.pass.options[candidate]) {
            self.rows.need[row as usize] -= times;
            self.rows.room[row as usize] -= times;
        }
    }
}

impl Task for Descent {
    fn run(&mut self, quantum: u64, best: &mut Best, _: &Stop) -> (u64, u64) {
        let (mut work, mut nodes, mut gap) = (0, 0, self.pass.gap(best.limit()));
        // If the top node is a solution, it was offered by the search that gave it up.
        if std::mem::take(&mut self.is_fresh) {
            self.visit(0, gap, &mut work);
        }
        while work < quantum && !self.branches.is_empty() {
            let Some(start) = self.go_down(gap, &mut work) else { continue };
            nodes += 1;
            if self.visit(start, gap, &mut work) {
                let chosen =
                    self.chosen.iter().map(|&candidate| self.pass.options[candidate] as usize);
                let solution = Vec::from_iter(chosen.chain(self.pass.given.iter().copied()));
                debug_assert!(
                    self.branches.iter().all(|it| it.floor <= self.pass.penalty_of(&solution)),
                    "prices bound every cost"
                );
                best.offer(&solution);
                gap = self.pass.gap(best.limit());
                work += 100 + 20 * self.chosen.len() as u64;
            }
        }
        (work, nodes)
    }
}

/// The sum of the live candidates' reduced costs that are negative.
fn gains(pass: &Pass, live: &[Word], work: &mut u64) -> i64 {
    let mut sum = 0;
    for word in live.iter().take_while(|word| pass.reduced[64 * word.index as usize] < 0) {
        let reduced = pass.reduced[64 * word.index as usize..].iter().take(64).enumerate();
        let negative = reduced.take_while(|&(_, &reduced)| reduced < 0);
        for (bit, &reduced) in negative {
            sum += i64::from(reduced) * (word.bits >> bit & 1) as i64;
            *work += 1;
        }
    }
    sum
}

/// The bits of a word that stand for the first `count` candidates, of which it has at least one.
fn below(count: usize, word: u32) -> u64 {
    u64::MAX >> (64 * (word as usize + 1)).saturating_sub(count)
}
