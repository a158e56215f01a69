//! From one near miss to others, by Marques-Silva and Lynce's model rotation.
//!
//! A set of options that meets every demand but one shows that a conflict needs that one. Add an
//! option that meets it, and take out those in the way. If just one other demand is then unmet, the
//! conflict needs that one too. So one search can speak for every pigeon.
//!
//! A shift that is ten people short takes more than one option to meet. There, another demand gives
//! up all its options, and a short random walk tries to share out what that frees.

use rand::seq::IndexedRandom;
use rand::{Rng, SeedableRng};
use rand_pcg::Pcg32;

use super::near_miss::NearMiss;
use crate::{Item, Stop};

/// A walk is given up after looking at each entry of the problem about so many times.
const WALK_LENGTH: usize = 30;
/// A step draws so many options of an unmet item, and takes the one with the least in its way.
const DRAWS: usize = 8;

/// An unmet item, how many of its options have been tried, and the changes that led to it.
struct Visit {
    item: Item,
    tried: usize,
    changes: Vec<usize>,
}

/// Shows `is_new` the one unmet demand of each near miss that it reaches from the first. It goes on
/// from those for which that returns true.
pub(super) fn rotate(near_miss: &mut NearMiss, mut is_new: impl FnMut(Item) -> bool) {
    let problem = near_miss.problem;
    let first = only_unmet(near_miss, problem.items());
    let mut path = Vec::from_iter(first.map(|item| Visit { item, tried: 0, changes: Vec::new() }));
    while let Some(visit) = path.last_mut() {
        let Some(&option) = problem.holders(visit.item).get(visit.tried) else {
            near_miss.toggle_all(&visit.changes);
            path.pop();
            continue;
        };
        visit.tried += 1;
        let changes = near_miss.force(option as usize);
        match only_unmet(near_miss, near_miss.items_of(&changes).chain([visit.item])) {
            Some(item) if is_new(item) => path.push(Visit { item, tried: 0, changes }),
            _ => near_miss.toggle_all(&changes),
        }
    }
}

fn only_unmet(near_miss: &NearMiss, items: impl Iterator<Item = Item>) -> Option<Item> {
    let mut unmet = items.filter(|&item| near_miss.is_unmet(item));
    unmet.next().filter(|&first| unmet.all(|other| other == first))
}

/// Tries to meet every demand but one, and tells whether it did.
pub(super) fn walk(near_miss: &mut NearMiss, waived: Item, stop: &Stop) -> bool {
    let (problem, random) = (near_miss.problem, &mut Pcg32::seed_from_u64(waived.index() as u64));
    near_miss.toggle_all(&Vec::from_iter(near_miss.spare(waived)));
    // Every unmet item is in it, perhaps several times, until it is drawn and found to be met.
    let mut doubtful = Vec::from_iter(problem.items());
    let mut steps_left = WALK_LENGTH * problem.entry_count();
    while !doubtful.is_empty() {
        let at = random.random_range(0..doubtful.len() as u32) as usize;
        let item = doubtful[at];
        if item == waived || !near_miss.is_unmet(item) {
            doubtful.swap_remove(at);
            continue;
        }
        if steps_left == 0 || stop.is_requested() {
            return false;
        }
        let drawn = (0..DRAWS).filter_map(|_| problem.holders(item).choose(random));
        let in_the_way = |&option: &usize| {
            let entries = problem.option(option);
            steps_left = steps_left.saturating_sub(entries.len());
            (
                !near_miss.is_open(option),
                entries.iter().filter(|it| near_miss.is_blocked(it)).count(),
            )
        };
        let Some(option) = drawn.map(|&it| it as usize).min_by_key(in_the_way) else {
            return false;
        };
        let changes = near_miss.force(option);
        let others = near_miss.items_of(&changes).filter(|&other| other != item);
        doubtful.extend(others.filter(|&other| near_miss.is_unmet(other)));
    }
    true
}
