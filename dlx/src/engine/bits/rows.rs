//! Moving a wave between rows, in which nodes are copied, and lanes, in which they are searched.
//!
//! A node's row is its slots and then its record. The record is never spread over the lanes.

use fearless_simd::prelude::*;

use super::children::Waiting;
use super::frame::{Columns, Frame};
use super::lanes::{Lanes, Words, count, each, none, transpose, word, word_mut};
use super::layout::Layout;
use super::tuning::WIDEST_OPTION_ROW;
use super::wave::Wave;
use crate::engine::Slice;

/// The bits that each option sets in a row, so that a child's row is its parent's and one OR.
#[derive(Default)]
pub(super) struct OptionRows(Vec<Vec<[u64; 4]>>);

impl OptionRows {
    /// There are none with diagrams, which note the options that are taken, nor if rows are so long
    /// that setting the slots one by one is quicker.
    pub fn of(layout: &Layout, frame: &Frame) -> Self {
        if layout.has_diagrams || layout.row_words() > WIDEST_OPTION_ROW {
            return Self::default();
        }
        let mut rows = vec![vec![[0; 4]; layout.choices.len()]; layout.row_words().div_ceil(4)];
        let mut set = |option: u32, word: usize, bits: u64| {
            rows[word / 4][option as usize][word % 4] |= bits;
        };
        let plain = [&frame.exact, &frame.optional, &frame.colours, &frame.loose];
        let carry = |(slot, options): (usize, _)| (slot + layout.counters[slot].digits, options);
        let counted = frame.counted.iter().map(carry);
        for (slot, options) in plain.into_iter().flat_map(Columns::iter).chain(counted) {
            options.as_flattened().iter().for_each(|&it| set(it, slot / 64, 1 << (slot % 64)));
        }
        for &option in &frame.options {
            let (word, bits) = layout.record.code(option);
            set(option, layout.words + word, bits);
        }
        Self(rows)
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// The words from `4 * at` on, of each option.
    #[inline(always)]
    pub fn four_words(&self, at: usize) -> &[[u64; 4]] {
        self.0.get(at).map_or(&[], Vec::as_slice)
    }
}

impl<S: Simd> Wave<S> {
    /// Spreads the slots of the parents' rows over the lanes, and records each node's option.
    #[inline(always)]
    pub fn load(&mut self, nodes: &[Waiting], layout: &Layout, rows: &mut [Words]) {
        let (slots, record) = rows.split_at_mut(layout.words);
        for (from, to) in slots.iter().zip(self.slots.as_chunks_mut().0) {
            transpose(self.simd, &from.0, to);
        }
        if layout.option_rows.is_empty() {
            for (lane, node) in nodes.iter().enumerate() {
                let (word, bits) = layout.record.code(node.option());
                *word_mut(&mut record[word], lane) |= bits;
            }
        }
    }

    /// Turns the lanes back into rows, unless those have it all.
    #[inline(always)]
    pub fn store(&mut self, layout: &Layout, rows: &mut [Words], has_forced: bool) {
        if !has_forced && layout.is_plain && !layout.option_rows.is_empty() {
            return;
        }
        let (slots, record) = rows.split_at_mut(layout.words);
        for (from, to) in self.slots.as_chunks().0.iter().zip(slots) {
            transpose(self.simd, from, &mut to.0);
        }
        if has_forced {
            for (forced, record) in self.forced.iter_mut().zip(record) {
                let mut words = [none(self.simd); 64];
                transpose(self.simd, forced, &mut words);
                forced.fill(none(self.simd));
                for (record, words) in record.0.iter_mut().zip(&words) {
                    *record = (Lanes::load_array(self.simd, *record) | *words).into();
                }
            }
        }
    }

    /// Adds the solved lanes to the slice, each after the `chosen` options. Gives their number.
    #[inline(always)]
    pub fn report(
        &self,
        layout: &Layout,
        rows: &[Words],
        chosen: &[usize],
        slice: &mut Slice,
    ) -> usize {
        let solutions = count(self.solved);
        if !slice.keeps() {
            slice.count += solutions as u64;
            return solutions;
        }
        let (rows, room) = (&rows[layout.words..], chosen.len() + layout.record.room());
        for lane in each(*self.solved) {
            slice.add_in_place(room, |solution| {
                let (above, below) = solution.split_at_mut(chosen.len());
                above.copy_from_slice(chosen);
                let words = rows.iter().map(|words| word(words, lane));
                chosen.len() + layout.record.read_taken(words, below)
            });
        }
        solutions
    }
}
