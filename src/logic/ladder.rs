//! Trying the techniques in order: for the one simplest step, or for all that are equally simple.
//!
//! A rating must not depend on how a puzzle is turned or labelled, so it never picks one step among
//! equals. It takes them all at once. For that to hold, a finder must offer every step that is
//! wanted, at a grade that does not depend on the order of its own search.
//!
//! Marks only ever go. So once a finder has nothing more to offer on a board, its next step must
//! involve a mark that has gone since, and it need look nowhere else.

use dlx::Stop;

use super::board::{Action, Board};
use super::doomed::Doomed;
use super::matrix::Mark;
use super::reason::{Deduction, Reason};
use super::scale::Difficulty;
use super::sets::{Cells, Subsets};
use super::technique::{Grade, Technique};

/// A finder, with the simplest technique that it offers and its hardest step in tenths.
#[derive(Clone, Copy)]
pub(super) struct Rung<C>(pub(super) Technique, pub(super) u8, pub(super) Finder<C>);

type Finder<C> = fn(&Board<C>, &mut Finds<C>, &mut Memory<C>);

/// What the finders keep from one round to the next.
pub(super) struct Memory<C> {
    /// For each rung and digit, the digit's places when the rung last had nothing more to offer.
    exhausted: Vec<C>,
    pub(super) doomed: Doomed<C>,
    pub(super) subsets: Subsets,
}

impl<C: Cells> Memory<C> {
    /// For so many rungs that have seen nothing yet.
    pub(super) fn new(rungs: usize, side: usize) -> Self {
        Self::of(vec![C::NONE; rungs * side])
    }

    /// For a ladder that has nothing to offer on this board.
    pub(super) fn stuck(ladder: &Ladder<C>, board: &Board<C>) -> Self {
        Self::of(board.places[..board.side()].repeat(ladder.rungs.len()))
    }

    fn of(exhausted: Vec<C>) -> Self {
        Self { exhausted, doomed: Doomed::new(), subsets: Subsets::default() }
    }
}

/// The steps that the finders have offered on one board, less those that simpler ones beat.
pub(super) struct Finds<'a, C> {
    /// Steps up to this are simple enough to end the search at their rung.
    enough: Difficulty,
    /// Steps above this are not wanted.
    limit: Difficulty,
    simplest: Option<Grade>,
    kept: Kept,
    /// For each digit, the places that are new to the finder at work, or gone since it last looked.
    pub(super) changed: Vec<C>,
    /// Those of all the digits together.
    pub(super) changed_cells: C,
    pub(super) stop: &'a Stop,
}

enum Kept {
    First(Option<Box<Deduction>>),
    All(Vec<(Action, Mark)>),
}

impl<C: Cells> Finds<'_, C> {
    /// After a stop nothing is wanted, which ends every search.
    pub(super) fn wants(&self, grade: Grade) -> bool {
        grade.difficulty <= self.limit && !self.stop.is_requested()
    }

    /// Whether only the first of the simplest steps is kept, with its reason.
    pub(super) fn keeps_one(&self) -> bool {
        matches!(self.kept, Kept::First(_))
    }

    /// Whether all steps of this grade would be taken along with any simpler ones.
    pub(super) fn accepts_all(&self, grade: Grade) -> bool {
        grade.difficulty <= self.enough
    }

    #[inline]
    pub(super) fn place(&mut self, grade: Grade, mark: Mark, reason: impl FnOnce() -> Reason) {
        self.offer(grade, Action::Place, [mark], reason);
    }

    /// Offers a removal, unless it removes nothing.
    #[inline]
    pub(super) fn remove(
        &mut self,
        grade: Grade,
        marks: impl IntoIterator<Item = Mark>,
        reason: impl FnOnce() -> Reason,
    ) {
        self.offer(grade, Action::Remove, marks, reason);
    }

    #[inline]
    fn offer(
        &mut self,
        grade: Grade,
        action: Action,
        marks: impl IntoIterator<Item = Mark>,
        reason: impl FnOnce() -> Reason,
    ) {
        if grade.difficulty > self.limit {
            return;
        }
        let mut marks = marks.into_iter();
        let Some(mark) = marks.next() else { return };
        self.simplest = Some(self.simplest.map_or(grade, |simplest| simplest.min(grade)));
        match &mut self.kept {
            Kept::First(first) => {
                let marks = [mark].into_iter().chain(marks).collect();
                *first = Some(Box::new(Deduction { grade, action, marks, reason: reason() }));
                self.limit = Difficulty(grade.difficulty.0 - 1);
            }
            Kept::All(effects) => {
                let limit = grade.difficulty.max(self.enough);
                if limit < self.limit {
                    effects.clear();
                }
                effects.push((action, mark));
                marks.for_each(|mark| effects.push((action, mark)));
                self.limit = limit;
            }
        }
    }
}

/// Some techniques in order of difficulty, and how far up to go.
#[derive(Clone, Copy)]
pub(super) struct Ladder<'a, C> {
    pub(super) rungs: &'a [Rung<C>],
    pub(super) limit: Difficulty,
    pub(super) stop: &'a Stop,
}

impl<'a, C: Cells> Ladder<'a, C> {
    fn finds(&self, side: usize, enough: Difficulty, kept: Kept) -> Finds<'a, C> {
        let (Self { limit, stop, .. }, changed) = (*self, vec![C::NONE; side]);
        Finds { enough, limit, simplest: None, kept, changed, changed_cells: C::NONE, stop }
    }

    /// One round, which gives the grade of its simplest step.
    fn search(
        &self,
        board: &Board<C>,
        finds: &mut Finds<C>,
        memory: &mut Memory<C>,
    ) -> Option<Grade> {
        let (side, places) = (board.side(), &board.places[..board.side()]);
        (finds.limit, finds.simplest) = (self.limit, None);
        for (position, &Rung(simplest, hardest, find)) in self.rungs.iter().enumerate() {
            if !finds.wants(simplest.plain()) {
                break;
            }
            let (own, mut all) = (position * side..(position + 1) * side, C::NONE);
            let then = memory.exhausted[own.clone()].iter().zip(places);
            for (changed, (&then, &now)) in finds.changed[..side].iter_mut().zip(then) {
                *changed = then ^ now;
                all.add(*changed);
            }
            finds.changed_cells = all;
            find(board, finds, memory);
            let is_settled = finds.simplest.is_some_and(|grade| finds.accepts_all(grade));
            if finds.limit.0 >= hardest && (is_settled || finds.simplest.is_none()) {
                memory.exhausted[own].copy_from_slice(places);
            }
            if is_settled {
                break;
            }
        }
        finds.simplest.filter(|_| !self.stop.is_requested())
    }

    /// Finds the simplest step. With the candidates in view any single is simplest, although the
    /// scale, which is for solving without them, puts some patterns lower.
    pub(super) fn step(&self, board: &Board<C>, memory: &mut Memory<C>) -> Option<Deduction> {
        let singles = Technique::NakedSingle.difficulty();
        let mut finds = self.finds(board.side(), singles, Kept::First(None));
        self.search(board, &mut finds, memory)?;
        let Kept::First(Some(first)) = finds.kept else { return None };
        Some(*first)
    }

    /// Takes steps in rounds until the board is solved, broken or stuck, and returns the hardest
    /// that it needed above `ceiling`. The ceiling rises only when nothing under it applies.
    pub(super) fn climb(
        &self,
        board: &mut Board<C>,
        ceiling: Difficulty,
        memory: &mut Memory<C>,
    ) -> Option<Grade> {
        let mut finds = self.finds(board.side(), ceiling, Kept::All(Vec::with_capacity(128)));
        let mut hardest = None;
        while board.contradiction.is_none()
            && !board.is_solved()
            && let Some(grade) = self.search(board, &mut finds, memory)
            && let Kept::All(effects) = &mut finds.kept
        {
            effects.drain(..).for_each(|(action, mark)| board.apply(action, mark));
            if grade.difficulty > finds.enough {
                (finds.enough, hardest) = (grade.difficulty, Some(grade));
            }
        }
        hardest
    }
}
