//! The options of one pass, in order of reduced cost, as a table of bits.

use std::sync::Arc;

use foldhash::fast::RandomState;
use indexmap::IndexSet;

use super::Pricing;
use crate::Entry;
use crate::engine::prices::relaxation::Relaxation;
use crate::engine::prices::scale::Ticks;
use crate::problem::Lists;
use crate::simd::Level;

/// The gap has at most this many bits, so that a larger penalty than it still fits in an `i32`.
const GAP_BITS: u32 = 30;
/// The rows that are counted side by side.
pub(super) const LANES: usize = 16;

/// What the parts of a pass share. Penalties are rounded towards zero, so they stay lower bounds.
pub(super) struct Pass {
    pub relaxation: Arc<Relaxation>,
    pub level: Level,
    /// The options that the job has chosen.
    pub given: Vec<usize>,
    /// The *candidates*, cheapest first: their options, and their reduced costs.
    pub options: Vec<u32>,
    pub reduced: Vec<i32>,
    /// Each row's bounds, less what the given options cover, and its price.
    pub bounds: Vec<(u32, u32)>,
    pub prices: Vec<i32>,
    /// Whether a row with a price may be covered more or less often.
    pub prices_room: bool,
    /// For each 64 candidates, a word for each *mask*. The first masks are the rows' holders,
    /// padded to a multiple of [`LANES`]. The rest are the candidates that clash with a colour.
    table: Vec<u64>,
    masks: usize,
    /// The masks of the second kind that each candidate bars, if there are colours.
    pub clashes: Option<Lists<u32>>,
    /// The root's bound, and the most that a solution of this pass costs.
    floor: Ticks,
    ceiling: Ticks,
    /// The bits that are cut from a penalty.
    shift: u32,
}

impl Pass {
    /// The pass for every solution that costs at most `ceiling`, unless it would be too large.
    pub fn new(pricing: &Pricing, ceiling: Ticks, work: &mut u64) -> Option<Self> {
        let Pricing { relaxation, residue, bound, .. } = pricing;
        let gap = (ceiling - bound.total).max(0);
        let shift = (Ticks::BITS - gap.leading_zeros()).saturating_sub(GAP_BITS);
        let cut = |ticks: Ticks| {
            (ticks.abs() >> shift).min(i32::MAX.into()) as i32 * ticks.signum() as i32
        };
        let within = bound.reduced.iter().zip(&residue.options).filter(|&(&it, _)| it <= gap);
        let mut candidates =
            Vec::from_iter(within.map(|(&reduced, &option)| (cut(reduced), option)));
        candidates.sort_unstable();
        let (reduced, options): (Vec<_>, Vec<_>) = candidates.into_iter().unzip();

        let rows = residue.bounds.len().next_multiple_of(LANES);
        let mut colours = IndexSet::<Entry, RandomState>::default();
        let clashes = relaxation.has_colours.then(|| {
            let mut clashes = Lists::default();
            for &option in &options {
                let entries = secondary_entries(relaxation, option);
                clashes.push(entries.map(|entry| (rows + colours.insert_full(entry).0) as u32));
            }
            clashes
        });
        let (masks, words) = (rows + colours.len(), options.len().div_ceil(64));
        // A search keeps a set of candidates for each level.
        let depth = residue.bounds.iter().map(|&(_, most)| most as usize).sum::<usize>();
        let bytes = (8 * masks + 8 * depth.min(options.len())).saturating_mul(words);
        if bytes > 4 * relaxation.room() {
            return None;
        }
        *work +=
            (2 * residue.options.len() + 60 * options.len() + masks * (10 + words) + 1000) as u64;

        let prices = Vec::from_iter(pricing.prices.iter().map(|&price| cut(price)));
        let mut priced = residue.bounds.iter().zip(&prices).filter(|&(_, &price)| price != 0);
        let mut pass = Self {
            relaxation: Arc::clone(relaxation),
            level: pricing.level,
            given: pricing.chosen.clone(),
            options,
            reduced,
            bounds: residue.bounds.clone(),
            prices_room: priced.any(|((least, most), _)| least < most),
            prices,
            table: vec![0; masks * words],
            masks,
            clashes,
            floor: bound.total,
            ceiling,
            shift,
        };
        pass.fill_table(&Vec::from_iter(colours));
        Some(pass)
    }

    fn fill_table(&mut self, colours: &[Entry]) {
        let first_colour = self.masks - colours.len();
        let items = if colours.is_empty() { 0 } else { self.relaxation.problem.item_count() };
        let blocks = self.table.chunks_mut(self.masks.max(1)).zip(self.options.chunks(64));
        for (word, (masks, options)) in blocks.enumerate() {
            let mut holders = vec![0_u64; items];
            for (bit, &option) in options.iter().enumerate() {
                let clashes = self.clashes.iter().flat_map(|clashes| &clashes[64 * word + bit]);
                for &mask in self.relaxation.column(option).iter().chain(clashes.clone()) {
                    masks[mask as usize] |= 1 << bit;
                }
                clashes.for_each(|&at| {
                    holders[colours[at as usize - first_colour].item.index()] |= 1 << bit
                });
            }
            // So far these masks hold the candidates that agree.
            for (mask, entry) in masks[first_colour..].iter_mut().zip(colours) {
                let agreeing = if entry.colour.is_some() { *mask } else { 0 };
                *mask = holders[entry.item.index()] & !agreeing;
            }
        }
    }

    /// Every mask's part of a word of candidates.
    #[inline(always)]
    pub fn masks(&self, word: u32) -> &[u64] {
        &self.table[word as usize * self.masks..][..self.masks]
    }

    /// What a solution costs above the floor, rounded up.
    pub fn penalty_of(&self, solution: &[usize]) -> i64 {
        let cost: Ticks = solution.iter().map(|&option| self.relaxation.scale.cost(option)).sum();
        (-((self.floor - cost) >> self.shift)).min(i64::MAX.into()) as i64
    }

    /// The greatest penalty of a solution that costs no more than the limit.
    pub fn gap(&self, limit: Ticks) -> i64 {
        ((limit.min(self.ceiling) - self.floor).max(-1) >> self.shift) as i64
    }
}

fn secondary_entries(relaxation: &Relaxation, option: u32) -> impl Iterator<Item = Entry> {
    let entries = relaxation.problem.option(option as usize).iter().copied();
    entries.filter(|entry| !relaxation.problem.is_primary(entry.item))
}
