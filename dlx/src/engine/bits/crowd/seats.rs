//! Which node has which lane, and the tally of each question.

use fearless_simd::Simd;

use super::super::frame::PAD;
use super::super::lanes::{Lanes, each, first, insert, none, word, word_mut};
use super::super::layout::START;
use super::{Finding, Throng};
use crate::engine::Job;

impl Finding {
    fn is_open(&self, limit: u64) -> bool {
        self.count < limit && !self.is_given_up
    }
}

impl<S: Simd> Throng<S> {
    /// Gives each free lane a waiting node, or failing that a root. Gives the number of them.
    #[inline(always)]
    pub(super) fn fill_lanes(&mut self, questions: &[Job]) -> u64 {
        let (mut filled, mut count) = (none(self.wave.simd), 0);
        for lane in each(*(first(self.wave.simd, self.tuning.lanes) & !self.wave.active)) {
            if !self.seat_waiting(lane) && !self.seat_root(lane, questions) {
                break;
            }
            insert(&mut filled, lane);
            count += 1;
        }
        self.wave.active |= filled;
        count
    }

    /// Moves the newest node of an open question to a lane, if there is one.
    #[inline(always)]
    fn seat_waiting(&mut self, lane: usize) -> bool {
        while let Some((option, rows, parent)) = self.stack.pop_one() {
            let finding = &mut self.findings[word(&rows[rows.len() - 1], parent) as usize];
            if !finding.is_open(self.limit) {
                continue;
            }
            finding.nodes += 1;
            finding.is_given_up = finding.nodes > self.tuning.most_nodes;
            for (from, to) in rows.iter().zip(&mut self.rows) {
                *word_mut(to, lane) = word(from, parent);
            }
            insert(&mut self.wave.taken[option as usize], lane);
            return true;
        }
        false
    }

    /// Moves the next root that may have a solution to a lane, if there is one.
    #[inline(always)]
    fn seat_root(&mut self, lane: usize, questions: &[Job]) -> bool {
        while let Some(question) = questions.get(self.entered) {
            self.rows.iter_mut().for_each(|words| *word_mut(words, lane) = 0);
            let last = self.rows.len() - 1;
            *word_mut(&mut self.rows[last], lane) = self.entered as u64;
            self.entered += 1;
            if self.pose(lane, question) {
                return true;
            }
        }
        false
    }

    /// Bars a question's options in an empty row, and has the lane take the chosen ones, unless one
    /// of those is out of the question. Clashes among them show when they are covered.
    #[inline(always)]
    fn pose(&mut self, lane: usize, question: &Job) -> bool {
        let number = |&option: &usize| self.numbers.get(option).copied().unwrap_or(PAD);
        let bar = |number: u32| self.layout.bars.map(|bars| bars + number as usize);
        for number in question.barred.iter().map(number) {
            if number == START {
                return false;
            }
            let slot = bar(number).expect("the layout is for questions that bar options");
            *word_mut(&mut self.rows[slot / 64], lane) |= 1 << (slot % 64);
        }
        let is_set = |slot: usize| word(&self.rows[slot / 64], lane) >> (slot % 64) & 1 == 1;
        let chosen = question.chosen.iter().map(number);
        if chosen.clone().any(|number| number == PAD || bar(number).is_some_and(is_set)) {
            return false;
        }
        chosen.for_each(|number| insert(&mut self.wave.taken[number as usize], lane));
        true
    }

    /// Adds the solved lanes to their questions, and frees the lanes of those that this closes.
    #[inline(always)]
    pub(super) fn count_solved(&mut self) {
        let (questions, rows) = self.rows.split_last().expect("a row ends with its question");
        let (record, mut has_closed) = (&rows[self.layout.words..], false);
        for lane in each(*self.wave.solved) {
            let finding = &mut self.findings[word(questions, lane) as usize];
            if finding.count == 0 && !record.is_empty() {
                let mut solution = vec![0; self.layout.record.fields() + self.chosen.len()];
                let words = record.iter().map(|words| word(words, lane));
                let taken = self.layout.record.read_taken(words, &mut solution);
                solution.splice(taken.., self.chosen.iter().copied());
                finding.solution = Some(solution);
            }
            finding.count += u64::from(finding.count < self.limit);
            has_closed |= finding.count == self.limit;
        }
        if has_closed {
            let mut open: Lanes<S> = none(self.wave.simd);
            for lane in each(*self.wave.active) {
                if self.findings[word(questions, lane) as usize].is_open(self.limit) {
                    insert(&mut open, lane);
                }
            }
            self.wave.active = open;
        }
    }
}
