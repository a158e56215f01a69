//! Picking the item to branch on: the fewest spare options, and then the most failures so far.
//! With diagrams, failures count for more: see `Wave::branch_by_weight`.

use fearless_simd::prelude::*;
use fearless_simd::{dispatch, i32x16, u32x16};

use super::super::branch::merit;
use super::super::tuning::{GLANCE, WINDOW};
use super::IDLE;
use crate::Problem;
use crate::simd::Level;

pub(super) struct Picker {
    level: Level,
    is_weighted: bool,
    /// How often each item has run out of options.
    pub failures: Vec<u32>,
    has_failed: bool,
    looked_at: usize,
    /// No item before this one needs an option.
    pub first_needy: usize,
}

impl Picker {
    pub fn new(problem: &Problem, level: Level) -> Self {
        let (is_weighted, failures) =
            (!problem.diagrams().is_empty(), vec![0; problem.item_count()]);
        Self { level, is_weighted, failures, has_failed: false, looked_at: 0, first_needy: 0 }
    }

    pub fn reset(&mut self, forgets: bool) {
        if forgets {
            self.failures.fill(0);
        }
        (self.has_failed, self.looked_at, self.first_needy) = (false, 0, 0);
    }

    pub fn blame(&mut self, item: usize) {
        self.failures[item] = self.failures[item].saturating_add(1);
        self.has_failed = true;
    }

    /// The work of the picks since this was last asked.
    pub fn take_work(&mut self) -> u64 {
        std::mem::take(&mut self.looked_at) as u64 / 8
    }

    /// The best item that needs an option. If it has none to spare, all such are put in `urgent`.
    pub fn pick(&mut self, spare: &[i32], urgent: &mut Vec<usize>) -> Option<usize> {
        let idle = spare[self.first_needy..].iter().take_while(|&&spare| spare >= IDLE / 2).count();
        (self.first_needy, self.looked_at) = (self.first_needy + idle, self.looked_at + idle);
        if self.first_needy == spare.len() {
            return None;
        }
        let is_easy = spare.len() > WINDOW
            && !self.has_failed
            && spare[self.first_needy..].iter().take(GLANCE).any(|&spare| spare <= 1);
        let window = self.first_needy
            ..spare.len().min(self.first_needy + if is_easy { GLANCE } else { WINDOW });
        self.looked_at += window.len();
        let (near, failures) = (&spare[window.clone()], &self.failures[window.clone()]);
        let best = self.first_needy + dispatch!(self.level, simd => best(simd, near, failures));
        if spare[best] == 0 {
            urgent.extend(window.filter(|&item| spare[item] == 0));
        } else if self.is_weighted && spare[best] > 0 {
            self.looked_at += 8 * window.len();
            let needy = window.filter(|&item| spare[item] < IDLE / 2).rev();
            // The bits of positive floats are in the same order as their values.
            return needy
                .max_by_key(|&it| merit(self.failures[it], spare[it] as usize + 1).to_bits());
        }
        Some(best)
    }
}

/// The first item of those with the fewest spare options, and among them the most failures.
#[inline(always)]
fn best<S: Simd>(simd: S, spare: &[i32], failures: &[u32]) -> usize {
    let fewest = spare.iter().fold(i32::MAX, |least, &spare| least.min(spare));
    let (mut best, mut to_beat) = (0, 0);
    for (at, (spare, failures)) in spare.chunks(16).zip(failures.chunks(16)).enumerate() {
        let mut rivals = match (spare.as_array(), failures.as_array()) {
            (Some(&spare), Some(&failures)) => {
                let is_short = i32x16::load_array(simd, spare).simd_eq(fewest);
                (is_short & u32x16::load_array(simd, failures).simd_ge(to_beat)).to_bitmask()
            }
            _ => (1 << spare.len()) - 1,
        };
        while rivals != 0 {
            let item = rivals.trailing_zeros() as usize;
            if spare[item] == fewest && failures[item] >= to_beat {
                (best, to_beat) = (16 * at + item, failures[item].saturating_add(1));
            }
            rivals &= rivals - 1;
        }
    }
    best
}
