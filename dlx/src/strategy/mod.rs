//! Which methods run, and in what shares. Nothing else chooses among the engines.
//!
//! One engine does the *main search*, which visits every solution and can be shared among threads.
//! If that is not over at once, other methods join it in a [`Race`]. Everything here steps in
//! slices of counted work, with no clock, thread or file, so every machine takes the same turns.

mod cheapest;
mod facts;
mod ledger;
mod proving;
mod race;
mod restarts;
mod runner;
mod shares;
mod sweeping;
#[cfg(test)]
mod tests;
mod tuning;

use std::sync::OnceLock;

pub(crate) use cheapest::{Chore, CostRace};
pub(crate) use race::Race;

use crate::engine::{Bits, Job, Learn, Links, Walk};
use crate::simd::{self, Level};
use crate::{Problem, Stop};

/// How a problem is searched. Every engine finds the same set of solutions.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "clap", derive(clap::ValueEnum))]
pub enum Engine {
    /// A race among the methods, so that the best for the problem answers
    #[default]
    Auto,
    /// Dancing Links, for problems of any size
    #[cfg_attr(feature = "clap", value(alias = "dlx"))]
    Links,
    /// 512 nodes at once in the bits of a vector, wherever a subtree is of a size to suit
    Bits,
    /// Count and sample by merging equal partial solutions; list, or count what is too wide, as auto
    Sweep,
    /// Learn from each dead end, for models that are hard to solve or to refute
    Learn,
}

/// A problem, and the user's say in how it is searched.
#[derive(Clone)]
pub(crate) struct Strategy {
    pub problem: Problem,
    lowered: OnceLock<Problem>,
    pub engine: Engine,
    pub level: Level,
}

impl Strategy {
    pub fn new(problem: &Problem, engine: Engine) -> Self {
        let is_ruled_out = engine == Engine::Learn && !can_learn(problem);
        let engine = if is_ruled_out { Engine::Auto } else { engine };
        Self { problem: problem.clone(), lowered: OnceLock::new(), engine, level: simd::level() }
    }

    /// The problem in items and options alone, for the methods that know nothing of diagrams.
    pub fn lowered(&self) -> &Problem {
        self.lowered.get_or_init(|| self.problem.lowered())
    }

    /// The engine of the main search. Unless it is bits, which takes diagrams as they are, its
    /// solutions and jobs may name options that lowering added.
    pub fn main_search(&self) -> Box<dyn Walk> {
        match self.engine {
            Engine::Links => Box::new(Links::new(self.lowered())),
            Engine::Learn => Box::new(Learn::new(self.lowered())),
            Engine::Bits => Box::new(Bits::new(&self.problem, self.level, false)),
            Engine::Auto | Engine::Sweep => Box::new(Bits::new(&self.problem, self.level, true)),
        }
    }

    fn main_name(&self) -> &'static str {
        match self.engine {
            Engine::Links => "links",
            Engine::Learn => "learn",
            Engine::Auto | Engine::Bits | Engine::Sweep => "bits",
        }
    }

    /// Whether the main search should be tried from fresh starts. Learning has restarts of its
    /// own, which do better unless it has to work on lowered diagrams.
    fn may_restart(&self) -> bool {
        match self.engine {
            Engine::Links | Engine::Bits => true,
            Engine::Auto | Engine::Sweep => !self.problem.diagrams().is_empty(),
            Engine::Learn => false,
        }
    }

    /// Whether the choice of a method is left to the race.
    pub fn is_open(&self) -> bool {
        matches!(self.engine, Engine::Auto | Engine::Sweep)
    }
}

/// Whether a problem is small enough for learning, which takes some 150 bytes an option, and in an
/// explanation as much for an item.
pub(crate) fn can_learn(problem: &Problem) -> bool {
    problem.lowered_size().iter().sum::<usize>() <= tuning::MOST_ENTRIES
}

/// What is wanted of the solutions.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Goal {
    /// Each of them, once.
    List,
    #[default]
    Count,
    /// Their number, and if a sweep finds that, the means to have any one of them by its rank.
    Rank,
    /// Their number, in a count that a sweep has already been tried on.
    CountUnswept,
}

/// What a race is about.
#[derive(Clone, Default)]
pub(crate) struct Question {
    pub job: Job,
    pub goal: Goal,
    /// Whether some number of solutions would be enough.
    pub has_limit: bool,
    pub stop: Stop,
}
