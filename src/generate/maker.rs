//! One attempt at a puzzle: its rules, a full board, its givens, and then its rating.

use std::ops::{Range, RangeInclusive};

use dlx::{Stop, Stopped};
use rand::seq::SliceRandom;
use rand::{Rng, SeedableRng};
use rand_pcg::Pcg64;

use super::blueprint::{Blueprint, puzzle, values};
use super::dig::{Dig, dig};
use super::error::{Error, require};
use super::oracle::{Matrix, Oracle};
use super::{Generated, Request, Variant, check, class, fill, jigsaw, killer, variant};
use crate::logic::{Difficulty, Level, Rating};
use crate::{Rules, Solution, Solver};

/// The slices in which the shared rules must show a solution, and those for one jigsaw's.
const FIRST_SLICES: u64 = 25_000;
const JIGSAW_SLICES: u64 = 100;
/// On a larger board, the questions of digging are too hard to gain from sharing lanes.
const MOST_CELLS_IN_LANES: usize = 144;
/// The share of an easy puzzle's cells that are given, in hundredths: 34 to 36 of 81.
const NEWSPAPER: RangeInclusive<usize> = 42..=45;
/// With this many orbits, a classic board has so many puzzles that no run meets one twice. It has
/// 5 * 10^9 different grids, each with a million arrangements and many ways to be dug.
const VAST: usize = 41;

/// What came of one attempt.
#[derive(Debug, Default)]
pub(super) struct Attempt {
    pub made: Option<Generated>,
    /// What equivalent puzzles share, unless there is no chance of meeting one.
    pub class: Option<u64>,
    /// Its cost, counted and not timed. Digging a classic puzzle costs 1.
    pub work: u64,
}

#[derive(Debug)]
pub(super) struct Maker {
    pub request: Request,
    pub blueprint: Blueprint,
    /// Where the random numbers start, for this seed and these settings.
    start: u64,
    /// A solution of the shared rules, if a board cannot be filled without a search.
    known: Option<Vec<u32>>,
    stop: Stop,
}

impl Maker {
    pub fn new(request: &Request, stop: &Stop) -> Result<Self, Error> {
        let mut request = request.clone();
        request.variants.sort_by_key(|variant| variant.name());
        request.variants.dedup();
        let rules = variant::shared_rules(&request.variants, request.size)?;
        let symmetry = request.symmetry;
        let lacked =
            || Error::Setting(format!("this board lacks the symmetry {}", symmetry.name()));
        let orbits = symmetry.orbits(&rules).ok_or_else(lacked)?;
        let blueprint = Blueprint::new(rules, orbits);
        check::givens(&request, &blueprint)?;
        let mut known = None;
        if request.variants.iter().any(|&variant| variant != Variant::Killer) {
            let blank = blueprint.blank();
            let found =
                Matrix::new(&blueprint.rules, &blank, stop).find(&blank, 1, FIRST_SLICES)?;
            require(found.is_some(), "no full board under these rules came up in a long search")?;
            known = found.and_then(|mut found| found.pop());
            require(known.is_some(), "no board of this size can keep these rules")?;
        }
        let start = class::hash(request.seed, settings(&request).as_bytes());
        Ok(Self { request, blueprint, start, known, stop: stop.clone() })
    }

    /// Whether attempts are dug side by side, in the lanes of one search.
    pub fn uses_lanes(&self) -> bool {
        let has_own_rules = self.has(Variant::Jigsaw) || self.has(Variant::Killer);
        let is_small = self.blueprint.rules.cells() <= MOST_CELLS_IN_LANES;
        is_small && !has_own_rules && self.request.pattern.is_none()
    }

    /// Makes some attempts, each from its own random numbers.
    pub fn attempt(&self, numbers: Range<usize>) -> Result<Vec<Attempt>, Stopped> {
        // Streams that start this close are alike, so they only seed the one that is used.
        let rngs =
            numbers.map(|it| Pcg64::from_rng(&mut Pcg64::new(self.start.into(), it as u128)));
        let attempts = if self.uses_lanes() {
            self.attempt_together(rngs.collect())?
        } else {
            rngs.map(|mut rng| self.attempt_alone(&mut rng)).collect::<Result<_, _>>()?
        };
        // A rating that was stopped looks like one that was too hard.
        if self.stop.is_requested() { Err(Stopped) } else { Ok(attempts) }
    }

    fn attempt_together(&self, mut rngs: Vec<Pcg64>) -> Result<Vec<Attempt>, Stopped> {
        let Self { blueprint, stop, .. } = self;
        let mut oracle = Oracle::new(&blueprint.rules, &blueprint.blank(), stop);
        // Digging is charged by the cell, since its true work depends on the other attempts.
        let digging = if self.is_classic() { 0 } else { 2 * blueprint.rules.cells() as u64 };
        let mut starts = Vec::with_capacity(rngs.len());
        for rng in &mut rngs {
            let (before, board) = (oracle.slices(), self.fill(blueprint, &mut oracle, rng)?);
            let work = digging + 2 * (oracle.slices() - before);
            starts.push((board.map(|board| self.start_dig(blueprint, board, rng)), work));
        }
        dig(starts.iter_mut().flat_map(|(dig, _)| dig), &mut oracle)?;
        let finish = |((dig, work), rng): ((Option<Dig>, u64), _)| {
            let attempt =
                dig.map(|dig| self.finish(&blueprint.rules, dig, rng)).unwrap_or_default();
            Attempt { work: attempt.work + work, ..attempt }
        };
        Ok(starts.into_iter().zip(&mut rngs).map(finish).collect())
    }

    fn attempt_alone(&self, rng: &mut Pcg64) -> Result<Attempt, Stopped> {
        let Self { request, stop, .. } = self;
        let miss = |work| Ok(Attempt { work, ..Attempt::default() });
        let jigsaw = self.has(Variant::Jigsaw).then(|| {
            let rules = variant::added_to(jigsaw::board(request.size, rng), &request.variants);
            let rules = rules.expect("rules that suit a Latin square suit any regions");
            Blueprint::new(rules, self.blueprint.orbits.clone())
        });
        let blueprint = jigsaw.as_ref().unwrap_or(&self.blueprint);
        let mut oracle = Oracle::new(&blueprint.rules, &blueprint.blank(), stop);
        let Some(board) = self.fill(blueprint, &mut oracle, rng)? else {
            return miss(2 * JIGSAW_SLICES);
        };
        let (mut rules, mut work) = (blueprint.rules.clone(), 0);
        if self.has(Variant::Killer) {
            let sizes = match &request.difficulty {
                Some(range) if range.end().level() == Level::Easy => killer::SMALL,
                Some(range) if range.start().level() >= Level::Hard => killer::LARGE,
                _ => killer::USUAL,
            };
            work = 4 * board.len() as u64;
            let Some(caged) = killer::caged(blueprint, &board, sizes, rng, stop)? else {
                return miss(work);
            };
            (rules, oracle) = (caged, Oracle::Settled);
        }
        let done = if let Some(pattern) = &request.pattern {
            let (marks, steps) = pattern.fit(blueprint, &board, &mut oracle, rng)?;
            let Some(marks) = marks else { return miss(2 * steps.max(oracle.slices())) };
            let solution = Solver::new().stop(stop).any(&puzzle(&rules, &marks))?;
            let solution = solution.expect("a solution was counted");
            let solution = solution.values().iter().map(|value| 1 << (value - 1)).collect();
            work += steps.min(200);
            Dig::new(blueprint, marks, solution, Vec::new(), 0..=0)
        } else {
            let mut one = self.start_dig(blueprint, board, rng);
            dig([&mut one], &mut oracle)?;
            one
        };
        let attempt = self.finish(&rules, done, rng);
        Ok(Attempt { work: attempt.work + work + 2 * oracle.slices(), ..attempt })
    }

    /// A random full board, unless none shows up for a jigsaw's regions.
    fn fill(
        &self,
        blueprint: &Blueprint,
        oracle: &mut Oracle,
        rng: &mut Pcg64,
    ) -> Result<Option<Vec<u32>>, Stopped> {
        let (Some(known), Oracle::Matrix(matrix)) = (&self.known, oracle) else {
            // Regions that trade their way back to boxes make no jigsaw.
            let board = fill::plain(blueprint, rng, &self.stop)?;
            return Ok(Some(board).filter(|_| self.known.is_none()));
        };
        let known = match self.has(Variant::Jigsaw) {
            true if blueprint.rules.box_shape().is_some() => None,
            true => matrix.find(&blueprint.blank(), 1, JIGSAW_SLICES)?.and_then(|mut it| it.pop()),
            false => Some(known.clone()),
        };
        known.map(|known| fill::wander(blueprint, matrix, known, rng)).transpose()
    }

    fn start_dig<'a>(&self, blueprint: &'a Blueprint, board: Vec<u32>, rng: &mut Pcg64) -> Dig<'a> {
        let mut orbits: Vec<_> = blueprint.orbits.iter().map(Vec::as_slice).collect();
        orbits.shuffle(rng);
        let enough = self.request.clues.as_ref().map_or(0..=0, |clues| {
            *clues.start()..=rng.random_range(*clues.start()..=board.len().min(*clues.end()))
        });
        Dig::new(blueprint, board.clone(), board, orbits, enough)
    }

    /// Keeps a puzzle if its givens and its rating are as asked.
    fn finish(&self, rules: &Rules, mut dig: Dig, rng: &mut Pcg64) -> Attempt {
        let Request { difficulty, clues, pattern, .. } = &self.request;
        let mut attempt = Attempt { work: 1, ..Attempt::default() };
        if clues.as_ref().is_some_and(|clues| !clues.contains(&dig.givens)) {
            return attempt;
        }
        let solution = Solution(values(&dig.solution).collect());
        let mut rating = None;
        if let Some(range) = difficulty {
            rating = self.rate(rules, &mut dig, &solution, rng, &mut attempt.work);
            if rating.is_none_or(|rating| !range.contains(&rating.difficulty)) {
                return attempt;
            }
        }
        let puzzle = puzzle(rules, &dig.marks);
        let is_free = clues.is_none() && pattern.is_none() && self.blueprint.orbits.len() >= VAST;
        attempt.class = (!is_free || !self.is_classic()).then(|| class::of(&puzzle));
        Attempt { made: Some(Generated { puzzle, solution, rating }), ..attempt }
    }

    /// Rates a puzzle, unless it is too hard, after giving back the givens that its level needs.
    fn rate(
        &self,
        rules: &Rules,
        dig: &mut Dig,
        solution: &Solution,
        rng: &mut Pcg64,
        work: &mut u64,
    ) -> Option<Rating> {
        let (Request { difficulty, clues, .. }, cells) = (&self.request, rules.cells());
        let mut rate = |dig: &Dig| {
            *work += if self.is_classic() { 4 } else { cells as u64 / 4 };
            let puzzle = puzzle(rules, &dig.marks);
            Rating::up_to(self.hardest(), &puzzle, solution.values(), &self.stop)
        };
        let mut rating = rate(dig);
        // Minimal classic puzzles come at every level, but those of a variant may all be hard.
        let most = clues.as_ref().map_or(cells, |clues| *clues.end());
        while rating.is_none() && !self.is_classic() && dig.give_back(most) {
            rating = rate(dig);
        }
        let takes_all_easy = difficulty.as_ref().is_some_and(|it| *it.start() == Difficulty(0));
        let is_padded = takes_all_easy && clues.is_none() && !self.has(Variant::Killer);
        if is_padded && rating?.level() == Level::Easy {
            let [least, most] = [NEWSPAPER.start(), NEWSPAPER.end()].map(|it| cells * it / 100);
            let wanted = rng.random_range(least..=most);
            while dig.givens < wanted
                && dig.give_back(if dig.givens < least { cells } else { most })
            {}
            rating = rate(dig);
        }
        rating
    }

    fn hardest(&self) -> Difficulty {
        self.request.difficulty.as_ref().map_or(Difficulty::MAX, |range| *range.end())
    }

    fn has(&self, variant: Variant) -> bool {
        self.request.variants.contains(&variant)
    }

    pub fn is_classic(&self) -> bool {
        self.request.variants.is_empty() && self.request.size == 9
    }
}

/// Every setting that bears on the puzzles. Seeds depend on this text.
fn settings(request: &Request) -> String {
    let Request { difficulty, symmetry, size, variants, clues, pattern, .. } = request;
    let mut words = vec![format!("{size} {}", symmetry.name())];
    words.extend(variants.iter().map(|variant| variant.name().to_owned()));
    words.extend(difficulty.iter().map(|it| format!("difficulty {} {}", it.start(), it.end())));
    words.extend(clues.iter().map(|it| format!("clues {} {}", it.start(), it.end())));
    words.extend(pattern.iter().flat_map(|it| it.givens()).map(|cell| format!("@{cell}")));
    words.join(" ")
}
