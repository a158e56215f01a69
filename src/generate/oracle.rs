//! Many questions about one set of rules, which differ only in their marks.

use std::task::Poll;

use dlx::{Case, End, Search, Stop, Stopped};

use super::blueprint::puzzle;
use crate::cover::{Encoding, encode};
use crate::puzzle::values_in;
use crate::{Candidates, Rules, Solver};

pub(super) enum Oracle {
    /// Classic questions, which share the solver's lanes.
    Lanes(Box<Solver>),
    /// Any other rules.
    Matrix(Box<Matrix>),
    /// The rules have one solution with no givens at all, and the marks never stray from it.
    Settled,
}

impl Oracle {
    /// An oracle for marks that allow no more than those that are `open`.
    pub fn new(rules: &Rules, open: &[u32], stop: &Stop) -> Self {
        if *rules != Rules::classic() {
            return Self::Matrix(Matrix::new(rules, open, stop).into());
        }
        let mut solver = Solver::new();
        solver.stop(stop);
        Self::Lanes(solver.into())
    }

    /// Whether each set of marks, which bars the known solution, has another.
    pub fn have_others<'a>(
        &mut self,
        questions: impl ExactSizeIterator<Item = &'a [u32]>,
    ) -> Result<Vec<bool>, Stopped> {
        match self {
            Self::Lanes(solver) => {
                let puzzles: Vec<_> = questions.map(candidates).collect();
                let found = solver.limit(1).search_each_briefly(&puzzles).take(puzzles.len());
                found.map(|found| Ok(found.ok_or(Stopped)? > 0)).collect()
            }
            Self::Matrix(matrix) if questions.len() > 1 => matrix.have_solutions(questions),
            Self::Matrix(matrix) => questions.map(|it| Ok(matrix.count(it, 1)? > 0)).collect(),
            Self::Settled => Ok(questions.map(|_| false).collect()),
        }
    }

    /// The number of solutions, up to a limit.
    pub fn count(&mut self, marks: &[u32], limit: u64) -> Result<u64, Stopped> {
        match self {
            Self::Lanes(solver) => match solver.limit(limit).count(&candidates(marks)) {
                count if count.end == End::Stopped => Err(Stopped),
                count => Ok(count.solutions.try_into().unwrap_or(limit)),
            },
            Self::Matrix(matrix) => matrix.count(marks, limit),
            Self::Settled => Ok(1),
        }
    }

    /// The slices that its matrix has been searched for.
    pub fn slices(&self) -> u64 {
        if let Self::Matrix(matrix) = self { matrix.slices } else { 0 }
    }
}

fn candidates(marks: &[u32]) -> Candidates {
    let marks = &marks[..81];
    Candidates(std::array::from_fn(|cell| marks[cell] as u16))
}

/// One search of a matrix, which each question narrows by options that are given or barred.
pub(super) struct Matrix {
    encoding: Encoding,
    search: Search,
    /// The first option of each cell, and the values that have one.
    cells: Vec<(usize, u32)>,
    /// The slices of search so far. They measure work with no clock.
    pub slices: u64,
}

impl Matrix {
    pub fn new(rules: &Rules, open: &[u32], stop: &Stop) -> Self {
        let encoding = encode(&puzzle(rules, open));
        let mut cells = vec![(usize::MAX, 0); open.len()];
        for (option, (cell, value)) in (0..).map_while(|it| encoding.placement(it)).enumerate() {
            cells[cell] = (cells[cell].0.min(option), cells[cell].1 | 1 << (value - 1));
        }
        let mut search = Search::new(encoding.problem());
        search.stop(stop);
        Self { encoding, search, cells, slices: 0 }
    }

    /// Up to `limit` solutions as one-value sets, or `None` if they take more slices than allowed.
    pub fn find(
        &mut self,
        marks: &[u32],
        limit: u64,
        most_slices: u64,
    ) -> Result<Option<Vec<Vec<u32>>>, Stopped> {
        let mut found = Vec::new();
        let is_done = self.run(marks, limit, most_slices, |options| found.push(options))?;
        let board = |options: Vec<usize>| {
            let placements = options.into_iter().filter_map(|it| self.encoding.placement(it));
            placements.map(|(_, value)| 1 << (value - 1)).collect()
        };
        Ok(is_done.then(|| found.into_iter().map(board).collect()))
    }

    fn count(&mut self, marks: &[u32], limit: u64) -> Result<u64, Stopped> {
        let mut count = 0;
        self.run(marks, limit, u64::MAX, |_| count += 1)?;
        Ok(count)
    }

    /// Asks many questions side by side. Their work depends on each other, so no slices are counted.
    fn have_solutions<'a>(
        &mut self,
        questions: impl Iterator<Item = &'a [u32]>,
    ) -> Result<Vec<bool>, Stopped> {
        let cases = Vec::from_iter(questions.map(|marks| self.case(marks)));
        let counts = self.search.given([]).without([]).limit(1).count_each(cases)?;
        Ok(counts.iter().map(|count| count.end == End::Limit).collect())
    }

    fn case(&self, marks: &[u32]) -> Case {
        let mut case = Case { given: Vec::with_capacity(marks.len()), without: Vec::new() };
        for (&(first, values), &set) in self.cells.iter().zip(marks) {
            let option = |value: u8| first + (values % (1 << (value - 1))).count_ones() as usize;
            match values & set {
                left if left.is_power_of_two() => case.given.extend(values_in(left).map(option)),
                _ => case.without.extend(values_in(values & !set).map(option)),
            }
        }
        case
    }

    /// Hands on the solutions, and tells whether it came to their end or to the limit.
    fn run(
        &mut self,
        marks: &[u32],
        limit: u64,
        most_slices: u64,
        mut take: impl FnMut(Vec<usize>),
    ) -> Result<bool, Stopped> {
        let Case { given, without } = self.case(marks);
        let mut solutions = self.search.given(given).without(without).limit(limit).solutions();
        let last = self.slices.saturating_add(most_slices);
        self.slices += 1;
        while self.slices <= last {
            match solutions.poll() {
                Poll::Pending => self.slices += 1,
                Poll::Ready(Some(options)) => take(options),
                Poll::Ready(None) if solutions.end() == Some(End::Stopped) => return Err(Stopped),
                Poll::Ready(None) => return Ok(true),
            }
        }
        Ok(false)
    }
}
