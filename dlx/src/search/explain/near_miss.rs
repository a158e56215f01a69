//! A set of options that keeps every limit and choice, but may leave demands unmet.

use crate::engine::Job;
use crate::{Entry, Item, Problem};

pub(super) struct NearMiss<'a> {
    pub problem: &'a Problem,
    /// For each item, its lower bound, or 0 if that is waived.
    demands: Vec<u32>,
    /// The chosen options that hold each item, each with the colour that it gives.
    holders: Vec<Vec<(usize, Option<u32>)>>,
    is_chosen: Vec<bool>,
    /// The options that are given or barred, and so cannot be changed.
    is_fixed: Vec<bool>,
}

impl<'a> NearMiss<'a> {
    /// `None` if the options do not keep to the choices. The problem must have no diagrams to obey.
    pub fn new(
        problem: &'a Problem,
        options: &[usize],
        choices: &Job,
        is_demanded: impl Fn(Item) -> bool,
    ) -> Option<Self> {
        let demand = |item| match problem.bounds(item) {
            Some(bounds) if is_demanded(item) => *bounds.start(),
            _ => 0,
        };
        let mut near_miss = Self {
            problem,
            demands: problem.items().map(demand).collect(),
            holders: vec![Vec::new(); problem.item_count()],
            is_chosen: vec![false; problem.option_count()],
            is_fixed: vec![false; problem.option_count()],
        };
        near_miss.toggle_all(options);
        for (options, is_chosen) in [(&choices.chosen, true), (&choices.barred, false)] {
            for &option in options {
                (near_miss.is_chosen.get(option) == Some(&is_chosen)).then_some(())?;
                near_miss.is_fixed[option] = true;
            }
        }
        Some(near_miss)
    }

    pub fn demand(&self, item: Item) -> usize {
        self.demands[item.index()] as usize
    }

    pub fn is_unmet(&self, item: Item) -> bool {
        self.holders[item.index()].len() < self.demand(item)
    }

    /// The chosen options that hold an item, and may be taken out.
    pub fn spare(&self, item: Item) -> impl Iterator<Item = usize> {
        self.holders[item.index()].iter().map(|it| it.0).filter(|&option| !self.is_fixed[option])
    }

    /// Whether an option could be added, if others made way.
    pub fn is_open(&self, option: usize) -> bool {
        !self.is_chosen[option] && !self.is_fixed[option]
    }

    pub fn toggle_all(&mut self, options: &[usize]) {
        options.iter().for_each(|&option| self.toggle(option));
    }

    fn toggle(&mut self, option: usize) {
        self.is_chosen[option] ^= true;
        for entry in self.problem.option(option) {
            let holders = &mut self.holders[entry.item.index()];
            if self.is_chosen[option] {
                holders.push((option, entry.colour));
            } else {
                holders.retain(|&(holder, _)| holder != option);
            }
        }
    }

    /// Chooses an option in place of any that are in its way, the oldest first. Returns those that it
    /// changed, which are none if it is not open or a given one is in the way.
    pub fn force(&mut self, option: usize) -> Vec<usize> {
        let mut changes = Vec::new();
        if !self.is_open(option) {
            return changes;
        }
        // The tightest first: giving up a shift on the same day also lightens the month's load.
        let mut entries = self.problem.option(option).to_vec();
        entries.sort_by_key(|entry| self.problem.bounds(entry.item).map_or(1, |it| *it.end()));
        for entry in &entries {
            while self.is_blocked(entry) {
                let Some(rival) = self.spare(entry.item).next() else {
                    self.toggle_all(&changes);
                    return Vec::new();
                };
                self.toggle(rival);
                changes.push(rival);
            }
        }
        self.toggle(option);
        changes.push(option);
        changes
    }

    /// Whether a chosen option would have to make way for an entry.
    pub fn is_blocked(&self, entry: &Entry) -> bool {
        let holders = &self.holders[entry.item.index()];
        match (self.problem.bounds(entry.item), holders.first()) {
            (_, None) => false,
            (Some(bounds), _) => holders.len() >= *bounds.end() as usize,
            (None, Some(&(_, colour))) => colour.is_none() || colour != entry.colour,
        }
    }

    /// The items of some options.
    pub fn items_of(&self, options: &[usize]) -> impl Iterator<Item = Item> {
        options.iter().flat_map(|&option| self.problem.option(option)).map(|entry| entry.item)
    }
}
