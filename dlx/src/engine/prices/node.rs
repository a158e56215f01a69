//! The nodes of a search that solves the relaxation at each of them.

use std::sync::Arc;

use super::relaxation::{Bound, Relaxation};
use super::scale::{NO_LIMIT, Scale, Ticks};
use super::simplex::Basic;
use super::solver::Solver;
use crate::Problem;
use crate::problem::Part;

/// A part of the search, stored as the way in which it differs from its parent.
#[derive(Clone, Debug)]
pub(crate) struct Subproblem {
    /// No solution here costs less.
    pub bound: Ticks,
    pub depth: u32,
    parent: Arc<Parent>,
    branch: Branch,
}

/// What siblings share.
#[derive(Debug)]
struct Parent {
    part: Part,
    basis: Vec<Basic>,
    split: Split,
}

/// A way to share out the solutions of a part, each to one child.
#[derive(Clone, Debug, PartialEq)]
pub(super) enum Split {
    /// Child `k` has the first `k` of these options and not the next. The last child has them all.
    Options(Vec<usize>),
    /// The first of two rows is covered once more, and the second at most once. One option covers
    /// both in child 1, and none does in child 0 (Ryan and Foster).
    Rows(u32, u32),
}

#[derive(Clone, Copy, Debug)]
enum Branch {
    Root,
    Child(usize),
}

impl Subproblem {
    pub fn root(part: Part) -> Self {
        let parent = Parent { part, basis: Vec::new(), split: Split::Options(Vec::new()) };
        Self { bound: -NO_LIMIT, depth: 0, parent: Arc::new(parent), branch: Branch::Root }
    }

    /// Roughly the bytes that the node takes, if it is the last to need its parent.
    pub fn size(&self) -> usize {
        let Parent { part, basis, .. } = &*self.parent;
        200 + part.live.len() / 8 + 8 * (part.chosen.len() + basis.len())
    }

    /// Starts on the node's relaxation, unless its choices clash or leave nothing to choose. If
    /// they are a solution, and were not one in its parent, that goes to `found`.
    pub(super) fn open(
        &self,
        relaxation: &Arc<Relaxation>,
        found: impl FnOnce(&[usize]),
        work: &mut u64,
    ) -> Option<Solver> {
        let problem = &relaxation.problem;
        let part = self.part(relaxation, work)?;
        let is_new = self.depth == 0 || part.chosen.len() > self.parent.part.chosen.len();
        if is_new && part.is_solution(problem) {
            debug_assert!(
                self.is_below(&relaxation.scale, &part.chosen),
                "prices bound every cost"
            );
            found(&part.chosen);
        }
        // The root is solved even so, for the sake of its proof.
        let goes_on = part.live.any() || (self.depth == 0 && !part.is_solution(problem));
        goes_on.then(|| Solver::new(relaxation, part, &self.parent.basis, work))
    }

    /// The invariant, for one solution of the node. Where ticks are coarser than units, each cost
    /// is rounded down as it is in a bound.
    fn is_below(&self, scale: &Scale, solution: &[usize]) -> bool {
        self.bound <= solution.iter().map(|&option| scale.cost(option)).sum()
    }

    fn part(&self, relaxation: &Relaxation, work: &mut u64) -> Option<Part> {
        let (problem, mut part) = (&relaxation.problem, self.parent.part.clone());
        *work += (500 + 4 * problem.item_count() + part.live.len() / 32) as u64;
        match (&self.parent.split, self.branch) {
            (_, Branch::Root) => {}
            (Split::Options(options), Branch::Child(child)) => {
                *work += options[..child].iter().map(|&at| reach(problem, at)).sum::<u64>();
                part.choose(problem, &options[..child])?;
                options.get(child).inspect(|&&option| part.live.set(option, false));
            }
            (&Split::Rows(first, second), Branch::Child(child)) => {
                let items = [first, second].map(|row| relaxation.items[row as usize]);
                for option in items.into_iter().flat_map(|item| problem.options_with(item)) {
                    *work += 6;
                    if part.live[option] && bars(&relaxation.columns[option], first, second, child)
                    {
                        part.live.set(option, false);
                    }
                }
            }
        }
        Some(part)
    }

    /// The children of a node that was solved, with the one to try first at the end.
    pub(super) fn children(&self, solver: &Solver, bound: Ticks, split: Split) -> Vec<Self> {
        let count = match &split {
            Split::Options(options) => options.len() + 1,
            Split::Rows(..) => 2,
        };
        let parent = Arc::new(Parent { basis: solver.basis(), part: solver.part.clone(), split });
        let (bound, depth) = (bound.max(self.bound), self.depth + 1);
        let child = |at| Self { bound, depth, parent: parent.clone(), branch: Branch::Child(at) };
        (0..count).map(child).collect()
    }
}

/// Whether a child of [`Split::Rows`] bars an option with these rows.
pub(super) fn bars(rows: &[u32], first: u32, second: u32, child: usize) -> bool {
    let held = rows.iter().filter(|&&row| row == first || row == second).count();
    held == if child == 0 { 2 } else { 1 }
}

/// The work of choosing an option.
fn reach(problem: &Problem, option: usize) -> u64 {
    problem.option(option).iter().map(|entry| 2 * problem.holders(entry.item).len() as u64).sum()
}

impl Solver {
    /// Bars the options whose reduced costs put every solution with them past the limit.
    pub(super) fn bar_dear_options(&mut self, bound: &Bound, limit: Ticks, work: &mut u64) {
        for (&option, &reduced) in self.residue.options.iter().zip(&bound.reduced) {
            if bound.total + reduced > limit {
                self.part.live.set(option as usize, false);
            }
        }
        let barred =
            (0..self.columns.len()).filter(|&at| !self.part.live[self.columns[at] as usize]);
        self.simplex.fix(barred, 0.0, work);
    }
}
