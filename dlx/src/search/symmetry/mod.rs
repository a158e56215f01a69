//! Searching by symmetry.
//!
//! Only the [parts](parts) of a problem that stand for the rest are searched. Their weighted sum is
//! the number of solutions. The number of families follows by Burnside's lemma: it is the mean, over
//! the symmetries, of the number of solutions that each leaves as they are. Those solutions are made
//! of whole orbits of options, so they solve a small exact-cover problem of their own.

mod families;
mod parts;

use std::collections::BTreeMap;
use std::ops::ControlFlow;

use num_bigint::BigUint;

use super::{Count, End, Search, sorted};
use crate::{Item, Problem};
pub use families::Families;
use parts::Part;

/// The option that each option becomes under one symmetry.
type Image = Vec<usize>;

/// The rotations and reflections of a [puzzle](crate::puzzles::Puzzle), the identity included.
#[derive(Clone, Debug)]
pub struct Symmetries {
    /// A problem without colours.
    problem: Problem,
    /// All differ, and the identity is first.
    images: Vec<Image>,
    parts: Vec<Part>,
}

impl Symmetries {
    /// The `images` must form a group that carries solutions to solutions. The search is pruned at
    /// some of the `anchors`, which are items that are covered exactly once.
    pub(crate) fn new(problem: &Problem, mut images: Vec<Image>, anchors: &[Item]) -> Self {
        images.sort_unstable();
        images.dedup();
        let parts = parts::parts(problem, &images, anchors);
        Self { problem: problem.clone(), images, parts }
    }

    /// How many there are. Those that move every option alike count as one.
    pub fn order(&self) -> usize {
        self.images.len()
    }

    /// The rotations and reflections of a solution, itself first, each in increasing order. A
    /// symmetric solution comes more than once.
    pub fn images_of(&self, solution: &[usize]) -> impl Iterator<Item = Vec<usize>> {
        self.images.iter().map(move |image| {
            let mut moved = Vec::from_iter(solution.iter().map(|&option| image[option]));
            moved.sort_unstable();
            moved
        })
    }

    /// Whether a solution is the one that stands for all its rotations and reflections: the least of
    /// those that a pruned search meets.
    pub fn is_representative(&self, solution: &[usize]) -> bool {
        self.is_least(solution, |image| self.parts.iter().any(|part| part.has(image)))
    }

    /// Whether a solution is the least of those of its family that a search meets.
    fn is_least(&self, solution: &[usize], is_met: impl Fn(&[usize]) -> bool) -> bool {
        let own = sorted(solution);
        is_met(&own) && self.images_of(solution).all(|image| own <= image || !is_met(&image))
    }

    /// A problem with one solution for each solution that a symmetry leaves as it is.
    fn fixed_by(&self, images: &[usize]) -> Problem {
        let problem = &self.problem;
        let mut builder = problem.builder_with_same_items();
        for first in 0..images.len() {
            let next = |&option: &usize| Some(images[option]).filter(|&next| next != first);
            let orbit = std::iter::successors(Some(first), next);
            let mut uses = BTreeMap::<Item, u32>::new();
            for entry in orbit.clone().flat_map(|option| problem.option(option)) {
                *uses.entry(entry.item).or_default() += 1;
            }
            let most = |item| problem.bounds(item).map_or(1, |bounds| *bounds.end());
            if orbit.min() != Some(first) || uses.iter().any(|(&item, &times)| times > most(item)) {
                continue;
            }
            // An option holds an item once, so an orbit that has several copies of a piece comes in
            // parts. Each part has a tie, and one more option holds every tie: all parts or none.
            let parts = uses.values().copied().max().unwrap_or(1);
            let ties = Vec::from_iter((0..parts).filter(|_| parts > 1).map(|_| builder.primary()));
            for part in 0..parts {
                let items = uses.iter().filter(|&(_, &times)| times > part).map(|(&item, _)| item);
                builder.option(items.chain(ties.get(part as usize).copied()));
            }
            builder.option(ties);
        }
        builder.build().expect("a puzzle is well within the limits on size")
    }
}

/// One of the searches that make up a run.
struct Term {
    problem: Problem,
    /// What each of its solutions counts for.
    weight: u64,
    /// A guess at its share of the work.
    share: f64,
}

impl Symmetries {
    fn terms(&self) -> impl Iterator<Item = Term> {
        self.parts.iter().map(|part| Term {
            problem: part.of(&self.problem),
            weight: part.weight,
            share: part.share,
        })
    }
}

impl Search {
    /// Counts every solution of a puzzle, but searches only about one of each symmetric family.
    ///
    /// Given or barred options break the symmetry, so with those this is [`count`](Self::count).
    pub fn count_by_symmetry(&self, symmetries: &Symmetries) -> Count {
        if self.settings.has_choices() || *self.problem() != symmetries.problem {
            return self.clone().report_to(&self.progress).count();
        }
        self.weighted_mean(symmetries.terms(), [], 1)
    }

    /// Counts the solutions of a puzzle, taking those that a symmetry relates as one.
    ///
    /// With given or barred options, a family counts if one of its solutions keeps to them. Those
    /// solutions are then all visited, with no pruning.
    pub fn count_up_to_symmetry(&self, symmetries: &Symmetries) -> Count {
        if self.settings.has_choices() {
            return self.visit_up_to_symmetry(symmetries, |_| ControlFlow::Continue(()));
        }
        let fixed = symmetries.images[1..].iter().map(|image| symmetries.fixed_by(image));
        let fixed = fixed.map(|problem| Term { problem, weight: 1, share: 0.0 });
        self.weighted_mean(symmetries.terms(), fixed, symmetries.order() as u64)
    }

    /// Adds up the weighted counts of the parts and the symmetric solutions, and divides the sum.
    fn weighted_mean(
        &self,
        parts: impl Iterator<Item = Term>,
        symmetric: impl IntoIterator<Item = Term>,
        divisor: u64,
    ) -> Count {
        let limit = self.settings.limit.and_then(|limit| limit.checked_mul(divisor));
        let mut sum = Count { solutions: BigUint::ZERO, end: End::Complete };
        self.progress.set(0.0, 0, 0, "");
        let (mut parts, mut symmetric) = (parts.fuse(), symmetric.into_iter());
        // With no solution there is no symmetric one, which might be much harder to prove.
        while let Some(term) =
            parts.next().or_else(|| (sum.solutions != BigUint::ZERO).then(|| symmetric.next())?)
        {
            let so_far = u64::try_from(&sum.solutions).unwrap_or(u64::MAX);
            let wanted = limit.map(|limit| (limit - so_far).div_ceil(term.weight));
            let count =
                self.of_term(&term, term.weight as f64 / divisor as f64).limit(wanted).count();
            let solutions = sum.solutions + count.solutions * term.weight;
            sum = Count { solutions, end: count.end }.capped(limit);
            if sum.end != End::Complete {
                break;
            }
        }
        // Rounding up keeps a part of the sum a lower bound.
        Count { solutions: (sum.solutions + divisor - 1u8) / divisor, ..sum }
            .capped(self.settings.limit)
    }

    fn of_term(&self, term: &Term, weight: f64) -> Self {
        let mut search = self.of_whole(&term.problem);
        search.report_to(&self.progress.next_stage(term.share, weight));
        search
    }
}
