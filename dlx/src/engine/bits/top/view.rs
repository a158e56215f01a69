//! What a dive reads of the top's current node.

use super::{IDLE, Quota, Top};

impl Top {
    /// The options chosen so far, forced ones included.
    pub fn chosen(&self) -> &[usize] {
        &self.chosen
    }

    /// The number of an item's live options.
    pub fn live_count(&self, item: usize) -> usize {
        let need = self.quotas[item].need;
        (self.spare[item] + if need > 0 { need } else { -IDLE }) as usize
    }

    /// The total length of the live options.
    pub fn live_entries(&self) -> usize {
        self.live.entries
    }

    /// The arcs of all the diagrams, live or not.
    pub fn arc_count(&self) -> usize {
        self.diagrams().iter().map(|diagram| diagram.arcs().len()).sum()
    }

    pub fn option_count(&self) -> usize {
        self.live.flags().len()
    }

    pub fn live_options(&self) -> impl Iterator<Item = u32> {
        (0..self.option_count() as u32).filter(|&option| self.live.is_live(option))
    }

    pub fn quotas(&self) -> &[Quota] {
        &self.quotas
    }

    /// Fills `list` with the live options of an item, in order.
    pub fn list(&self, item: usize, list: &mut Vec<u32>) {
        self.live.list(item, list);
    }

    /// Whether the option holds an item that takes exactly one more.
    pub fn holds_exact_item(&self, option: u32) -> bool {
        let mut quotas = self.live.items_of(option).iter().map(|&item| self.quotas[item as usize]);
        quotas.any(|quota| matches!(quota, Quota { need: 1, room: 1 }))
    }

    /// The colours that an item's live options give it, in order.
    pub fn colours_of(&self, item: usize) -> impl Iterator<Item = Option<u32>> {
        self.live.options_of(item).map(move |option| self.live.colour(option, item))
    }

    pub fn has_colours(&self, item: usize) -> bool {
        !self.problem.is_primary(crate::Item(item as u32))
            && self.colours_of(item).any(|colour| colour.is_some())
    }

    /// How often an item has run out of options, or zero if there is no such item.
    pub fn failures(&self, item: usize) -> u32 {
        self.picker.failures.get(item).copied().unwrap_or(0)
    }

    pub fn set_failures(&mut self, item: usize, failures: u32) {
        self.picker.failures[item] = failures;
    }
}
