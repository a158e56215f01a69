//! The lazy iterator over solutions.

use std::borrow::BorrowMut;
use std::task::Poll;

use super::{End, Search, sorted};
use crate::strategy::Goal;

/// The solutions of a [`Search`], found as they are asked for, each in increasing order.
///
/// It borrows the search, from [`Search::solutions`], or owns it, from `into_iter`.
pub struct Solutions<S = Search> {
    search: S,
    /// The latest slice's solutions that are still to be handed out.
    pending: std::ops::Range<usize>,
}

impl<S: BorrowMut<Search>> Solutions<S> {
    pub(super) fn new(mut search: S) -> Self {
        let limit = search.borrow().settings.limit;
        search.borrow_mut().begin(Goal::List, limit);
        Self { search, pending: 0..0 }
    }

    /// Like `next`, but returns `Pending` if a moment's search gives no answer.
    pub fn poll(&mut self) -> Poll<Option<Vec<usize>>> {
        let search = self.search.borrow_mut();
        if self.pending.is_empty() {
            if !search.tally.goes_on(&search.settings.stop) {
                return Poll::Ready(None);
            }
            let wanted = search.tally.wanted();
            search.step(1, &mut None);
            self.pending = 0..search.slice.count.min(wanted) as usize;
        }
        match self.pending.next() {
            Some(index) => Poll::Ready(search.slice.solution(index).map(sorted)),
            None => Poll::Pending,
        }
    }

    /// How the search ended, once the iterator has returned `None`.
    pub fn end(&self) -> Option<End> {
        self.search.borrow().tally.end.filter(|_| self.pending.is_empty())
    }
}

impl<S: BorrowMut<Search>> Iterator for Solutions<S> {
    type Item = Vec<usize>;

    fn next(&mut self) -> Option<Vec<usize>> {
        loop {
            if let Poll::Ready(next) = self.poll() {
                return next;
            }
        }
    }
}

impl IntoIterator for Search {
    type Item = Vec<usize>;
    type IntoIter = Solutions;

    fn into_iter(self) -> Solutions {
        Solutions::new(self)
    }
}

/// Puts a solution's options in increasing order, several times as fast as `sort` if they are among
/// the first few thousand.
///
/// ```
/// let mut options = [70, 3, 64, 9];
/// dlx::sort_options(&mut options);
/// assert_eq!(options, [3, 9, 64, 70]);
/// ```
pub fn sort_options(options: &mut [usize]) {
    let mut set = [0_u64; 64];
    let words = options.iter().fold(0, |all, &option| all | option) / 64 + 1;
    if words > set.len().min(2 * options.len()) {
        return options.sort_unstable();
    }
    let mut repeated = 0;
    for &option in &*options {
        repeated |= set[option / 64 % 64] & 1 << (option % 64);
        set[option / 64 % 64] |= 1 << (option % 64);
    }
    if repeated != 0 {
        return options.sort_unstable();
    }
    let mut next = 0;
    for (at, &(mut word)) in set[..words].iter().enumerate() {
        while word != 0 {
            options[next] = 64 * at + word.trailing_zeros() as usize;
            (word, next) = (word & (word - 1), next + 1);
        }
    }
}

#[test]
fn options_of_any_size_are_sorted_and_none_is_lost() {
    for (length, modulus) in [(0, 1), (5, 7), (9, 7), (40, 4099), (90, 4093), (3, 1 << 20)] {
        let mut options = Vec::from_iter((0..length).map(|at| (at * 1237 + 4096) % modulus));
        let mut expected = options.clone();
        expected.sort_unstable();
        sort_options(&mut options);
        assert_eq!(options, expected);
    }
}
