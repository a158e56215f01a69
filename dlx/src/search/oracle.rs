//! Many questions of one form, "is there a solution if ...?", about one problem.
//!
//! Learning keeps its lessons from one to the next, and so settles most of them at once. It cannot
//! count pigeons, so a question that outlasts its head start goes to a race of all the methods.

use super::Search;
use crate::engine::learn::{Core, Learn};
use crate::engine::{Slice, Walk};
use crate::strategy::{Goal, can_learn};
use crate::{End, Engine, Problem, Proof, Stop, Stopped};

/// The shortest head start, and what it gains for each entry: about what a race takes to set out.
const HEAD_START: [u64; 2] = [2_000_000, 200];

pub(super) enum Answer {
    Solution(Vec<usize>),
    /// There is none, and only these assumptions are to blame.
    Blamed(Core),
    /// There is none.
    Refuted(Option<Proof>),
    /// The caller lost patience.
    Unknown,
}

pub(super) struct Oracle {
    /// It searches the lowered problem, unless that is too large. Then every question is a race.
    pub learn: Option<Learn>,
    /// The number of options before lowering.
    options: usize,
    stop: Stop,
    /// The work that learning gets on each question. It follows what the races take.
    head_start: u64,
    /// `None` if the choice of an engine fixes the head start.
    shortest: Option<u64>,
    slice: Slice,
}

impl Oracle {
    /// Keeps to the engine and the stop flag of a search. `learner` is given the lowered problem.
    pub fn new(search: &Search, learner: impl FnOnce(&Problem) -> Learn) -> Self {
        let strategy = search.strategy();
        let learn = can_learn(search.problem()).then(|| learner(strategy.lowered()));
        let [.., entries] = search.problem().lowered_size();
        let shortest = HEAD_START[0] + HEAD_START[1] * entries as u64;
        let head_start = match strategy.engine {
            Engine::Learn => u64::MAX,
            _ => shortest * u64::from(strategy.is_open()),
        };
        Self {
            learn,
            options: search.problem().option_count(),
            stop: search.settings.stop.clone(),
            head_start,
            shortest: strategy.is_open().then_some(shortest),
            slice: Slice::default(),
        }
    }

    /// Answers what learning was last told to assume. `race` makes a search for the same question.
    /// `goes_on` is told the work of each slice that leaves it open.
    pub fn ask(
        &mut self,
        race: impl FnOnce() -> Search,
        mut goes_on: impl FnMut(u64) -> bool,
    ) -> Result<Answer, Stopped> {
        let mut work = 0;
        while work < self.head_start
            && let Some(learn) = &mut self.learn
        {
            if self.stop.is_requested() {
                return Err(Stopped);
            }
            self.slice.begin(1, true);
            let is_finished = learn.advance(&mut self.slice);
            let goes_on = goes_on(self.slice.work);
            work += self.slice.work;
            if let Some(solution) = self.slice.solution(0) {
                let own = solution.iter().copied().filter(|&option| option < self.options);
                return Ok(Answer::Solution(own.collect()));
            } else if is_finished {
                return Ok(Answer::Blamed(learn.core()));
            } else if !goes_on {
                return Ok(Answer::Unknown);
            }
        }
        self.race(race(), goes_on)
    }

    fn race(
        &mut self,
        mut race: Search,
        mut goes_on: impl FnMut(u64) -> bool,
    ) -> Result<Answer, Stopped> {
        let (mut work, mut is_patient) = (0, true);
        race.begin(Goal::List, Some(1));
        while race.tally.goes_on(&self.stop) && is_patient {
            race.step(1, &mut None);
            work += race.slice.work;
            is_patient = goes_on(race.slice.work);
        }
        if let Some(shortest) = self.shortest {
            self.head_start = self.head_start.midpoint(work).max(shortest);
        }
        Ok(match (race.tally.end, race.slice.solution(0)) {
            (_, Some(solution)) => Answer::Solution(solution.to_vec()),
            (Some(End::Stopped), _) => return Err(Stopped),
            (Some(_), _) => Answer::Refuted(race.proof().cloned()),
            (None, _) => Answer::Unknown,
        })
    }
}
