//! The clues that a proper puzzle can do without.

use std::{fmt, slice};

use dlx::{Stop, Stopped};

use super::blueprint::{Blueprint, puzzle};
use super::dig::{Dig, dig};
use super::oracle::Oracle;
use crate::logic::Unrated;
use crate::rules::{Rule, Shape};
use crate::{Cell, Outcome, Puzzle, Rules, Solution, Solver};

/// The most sets of marks that a run's digs may hold, if each cell of each puzzle has a dig.
const MOST_MARKS: usize = 1 << 20;

/// A given, or a rule that has cells of its own. It prints as `r1c2=5`, or as the rule's tag.
///
/// Pencil marks, windoku's windows and the rules of the whole board are no clues.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Clue {
    /// A given.
    Given {
        /// Where it stands.
        cell: Cell,
        /// Its value, from 1.
        value: u8,
    },
    /// A cage, a line, a dot or the like.
    Rule(Rule),
}

impl fmt::Display for Clue {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Given { cell, value } => write!(f, "{cell}={value}"),
            Self::Rule(rule) => rule.fmt(f),
        }
    }
}

/// The puzzle with clues removed until none can go: first givens in reading order, and then rules.
///
/// # Errors
/// If the puzzle does not have exactly one solution, or the work is stopped.
pub fn reduce(puzzle: &Puzzle, stop: &Stop) -> Result<Puzzle, Unrated> {
    reduce_batch(slice::from_ref(puzzle), stop).remove(0)
}

/// [`reduce`] for each puzzle, in order. Neighbours with the same rules share their searches.
pub fn reduce_batch(puzzles: &[Puzzle], stop: &Stop) -> Vec<Result<Puzzle, Unrated>> {
    each(puzzles, stop, |run| {
        remove_givens(run)?;
        let finish = |proper: &mut Proper| {
            // A missing dot can itself be a clue, so a rule that goes may free others.
            while proper.remove_rules()? {
                remove_givens(slice::from_mut(proper))?;
            }
            Ok(proper.puzzle.with_clues(proper.rules.clone(), proper.marks.clone()))
        };
        run.iter_mut().map(finish).collect()
    })
}

/// Each clue that could go alone, and leave the same solution as the only one.
///
/// # Errors
/// If the puzzle does not have exactly one solution, or the work is stopped.
pub fn spare_clues(puzzle: &Puzzle, stop: &Stop) -> Result<Vec<Clue>, Unrated> {
    spare_clues_batch(slice::from_ref(puzzle), stop).remove(0)
}

/// [`spare_clues`] for each puzzle, in order. Neighbours with the same rules share their searches.
pub fn spare_clues_batch(puzzles: &[Puzzle], stop: &Stop) -> Vec<Result<Vec<Clue>, Unrated>> {
    each(puzzles, stop, |run| {
        let (blueprint, mut oracle) = prepare(run);
        let one_by_one = |proper: &Proper| {
            Vec::from_iter(proper.givens().map(|cell| proper.dig(&blueprint, [cell])))
        };
        let mut digs = Vec::from_iter(run.iter().map(one_by_one));
        dig(digs.iter_mut().flatten(), &mut oracle)?;
        run.iter().zip(digs).map(|(proper, digs)| proper.spare_clues(&digs)).collect()
    })
}

/// Hands the proper puzzles of each run with the same rules to `answer`, which gives a result each.
fn each<T>(
    puzzles: &[Puzzle],
    stop: &Stop,
    answer: impl Fn(&mut [Proper]) -> Result<Vec<T>, Stopped>,
) -> Vec<Result<T, Unrated>> {
    let runs = puzzles.chunk_by(|one, next| one.rules() == next.rules());
    let runs = runs.flat_map(|run| run.chunks(MOST_MARKS.div_ceil(run[0].marks().len().pow(2))));
    let (mut solver, mut results) = (Solver::new(), Vec::with_capacity(puzzles.len()));
    for run in runs {
        let (outcomes, mut propers) = (solver.stop(stop).solve_batch(run), Vec::new());
        for (puzzle, outcome) in run.iter().zip(&outcomes) {
            if let Outcome::Unique(solution) = outcome {
                let (rules, marks) = (puzzle.rules().clone(), puzzle.marks().to_vec());
                propers.push(Proper { puzzle, rules, marks, solution, stop });
            }
        }
        let answers = if propers.is_empty() { Ok(Vec::new()) } else { answer(&mut propers) };
        let mut answers = answers.into_iter().flatten();
        results.extend((0..run.len()).map(|at| match outcomes.get(at).ok_or(Stopped)? {
            Outcome::None => Err(Unrated::None),
            Outcome::Multiple(_) => Err(Unrated::Multiple),
            Outcome::Unique(_) => Ok(answers.next().ok_or(Stopped)?),
        }));
    }
    results
}

/// For puzzles with the same rules, a blueprint in which each cell is an orbit, and an oracle that can
/// do without any of their givens.
fn prepare(run: &[Proper]) -> (Blueprint, Oracle) {
    let Proper { rules, stop, .. } = &run[0];
    let mut open = vec![0; rules.cells()];
    for (cell, &set) in run.iter().flat_map(|proper| proper.marks.iter().enumerate()) {
        open[cell] |= if set.is_power_of_two() { rules.all_values() } else { set };
    }
    let orbits = (0..open.len()).map(|cell| vec![cell]).collect();
    (Blueprint::new(rules.clone(), orbits), Oracle::new(rules, &open, stop))
}

fn remove_givens(run: &mut [Proper]) -> Result<(), Stopped> {
    let (blueprint, mut oracle) = prepare(run);
    let mut digs = Vec::from_iter(run.iter().map(|it| it.dig(&blueprint, it.givens())));
    dig(&mut digs, &mut oracle)?;
    run.iter_mut().zip(digs).for_each(|(proper, dig)| proper.marks = dig.marks);
    Ok(())
}

/// A puzzle that has one solution, and the clues that it has left.
struct Proper<'a> {
    puzzle: &'a Puzzle,
    rules: Rules,
    marks: Vec<u32>,
    solution: &'a Solution,
    stop: &'a Stop,
}

impl Proper<'_> {
    /// The cells that are given.
    fn givens(&self) -> impl Iterator<Item = usize> {
        (0..self.marks.len()).filter(|&cell| self.marks[cell].is_power_of_two())
    }

    /// Removes each rule that can go, from the last, and tells whether any did.
    fn remove_rules(&mut self) -> Result<bool, Stopped> {
        let before = self.rules.list().len();
        for position in self.clue_rules().into_iter().rev() {
            if let Some(fewer) = self.without(position)? {
                self.rules = fewer;
            }
        }
        Ok(self.rules.list().len() < before)
    }

    /// Its spare clues, from a finished dig for each given.
    fn spare_clues(&self, digs: &[Dig]) -> Result<Vec<Clue>, Stopped> {
        let mut clues = Vec::new();
        for (_, cell) in digs.iter().zip(self.givens()).filter(|(dig, _)| dig.marks != self.marks) {
            clues.push(Clue::Given { cell: self.rules.place(cell), value: self.solution.0[cell] });
        }
        for position in self.clue_rules() {
            let rule = || Clue::Rule(self.rules.list()[position].clone());
            clues.extend(self.without(position)?.map(|_| rule()));
        }
        Ok(clues)
    }

    fn dig<'l>(&self, blueprint: &'l Blueprint, cells: impl IntoIterator<Item = usize>) -> Dig<'l> {
        let solution = self.solution.values().iter().map(|value| 1 << (value - 1)).collect();
        let orbits = cells.into_iter().map(|cell| blueprint.orbits[cell].as_slice()).collect();
        Dig::new(blueprint, self.marks.clone(), solution, orbits, 0..=0)
    }

    /// The positions of the rules that are clues.
    fn clue_rules(&self) -> Vec<usize> {
        let (list, windows) = (self.rules.list(), self.rules.own_windows());
        let is_clue = |rule: &Rule| rule.kind().shape() != Shape::Whole && !windows.contains(rule);
        (0..list.len()).filter(|&position| is_clue(&list[position])).collect()
    }

    /// The rules less one, if the solution is still a solution and still the only one. Rules shape
    /// one another's encoding, so this takes a matrix of its own.
    fn without(&self, position: usize) -> Result<Option<Rules>, Stopped> {
        let fewer = self.rules.clone().without(position);
        if fewer.broken(self.solution.values()).next().is_some() {
            return Ok(None);
        }
        let outcome = Solver::new().stop(self.stop).solve(&puzzle(&fewer, &self.marks))?;
        Ok(matches!(outcome, Outcome::Unique(_)).then_some(fewer))
    }
}
