//! Listing one solution of each symmetric family.

use std::collections::VecDeque;
use std::ops::ControlFlow;
use std::task::Poll;

use super::Symmetries;
use crate::search::{Count, End, Search, Solutions};

impl Search {
    /// Lends a visitor one solution of each symmetric family, as [`visit`](Self::visit) lends all.
    ///
    /// It is one that keeps to the given and barred options, and a family with none is left out.
    pub fn visit_up_to_symmetry(
        &self,
        symmetries: &Symmetries,
        mut visitor: impl FnMut(&[usize]) -> ControlFlow<()>,
    ) -> Count {
        let (limit, mut found, mut end) = (self.settings.limit, 0, End::Complete);
        for mut search in self.searches_for_families(symmetries) {
            if limit == Some(found) {
                break;
            }
            let lend = |solution: &[usize]| {
                if self.stands_for_family(symmetries, solution) {
                    found += 1;
                    visitor(solution)?;
                }
                if limit == Some(found) {
                    ControlFlow::Break(())
                } else {
                    ControlFlow::Continue(())
                }
            };
            // Some solutions are left out, so the search learns only that there is a limit.
            end = search.limit(limit.and(Some(u64::MAX))).visit(lend).end;
            if end != End::Complete {
                break;
            }
        }
        Count { solutions: found.into(), end }.capped(limit)
    }

    /// The same solutions as [`visit_up_to_symmetry`](Self::visit_up_to_symmetry) lends, found as
    /// they are asked for.
    pub fn solutions_up_to_symmetry(&self, symmetries: &Symmetries) -> Families {
        let parts = self.searches_for_families(symmetries).map(Search::into_iter).collect();
        let left = self.settings.limit.unwrap_or(u64::MAX);
        Families { whole: self.clone(), symmetries: symmetries.clone(), parts, left }
    }

    /// Searches that between them meet every family. Choices break the symmetry, and so prune nothing.
    fn searches_for_families(&self, symmetries: &Symmetries) -> impl Iterator<Item = Self> {
        self.progress.set(0.0, 0, 0, "");
        let whole = self.settings.has_choices().then(|| {
            let mut search = self.of_whole(&symmetries.problem);
            search.given(self.settings.given.clone()).without(self.settings.without.clone());
            search
        });
        let terms = whole.is_none().then(|| symmetries.terms()).into_iter().flatten();
        whole.into_iter().chain(terms.map(|term| self.of_term(&term, 1.0)))
    }

    /// Whether a solution is the least of its family among those that these searches meet.
    fn stands_for_family(&self, symmetries: &Symmetries, solution: &[usize]) -> bool {
        match self.settings.has_choices() {
            true => symmetries.is_least(solution, |image| self.settings.allows(image)),
            false => symmetries.is_representative(solution),
        }
    }
}

/// The solutions of [`Search::solutions_up_to_symmetry`], each in increasing order. They end early
/// if the search is stopped.
pub struct Families {
    whole: Search,
    symmetries: Symmetries,
    parts: VecDeque<Solutions>,
    /// How many more the limit allows.
    left: u64,
}

impl Families {
    /// Like `next`, but returns `Pending` if a moment's search gives no answer.
    pub fn poll(&mut self) -> Poll<Option<Vec<usize>>> {
        let Some(part) = self.parts.front_mut().filter(|_| self.left > 0) else {
            return Poll::Ready(None);
        };
        match part.poll() {
            Poll::Ready(Some(it)) if self.whole.stands_for_family(&self.symmetries, &it) => {
                self.left -= 1;
                return Poll::Ready(Some(it));
            }
            Poll::Ready(None) => drop(self.parts.pop_front()),
            _ => {}
        }
        Poll::Pending
    }
}

impl Iterator for Families {
    type Item = Vec<usize>;

    fn next(&mut self) -> Option<Vec<usize>> {
        loop {
            if let Poll::Ready(next) = self.poll() {
                return next;
            }
        }
    }
}
