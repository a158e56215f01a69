//! Ordering the leaders so that few states are needed.
//!
//! An item is in *doubt* while some of its options are placed in steps and others are not, and most
//! of all halfway. The states at a step grow exponentially with the sum of those doubts. No one
//! rule wins everywhere, so several are tried from several starts.
//!
//! Samples depend on the order, so only arithmetic that is exact on every CPU is used.

use super::field::{Field, MAX_WIDTH};
use super::reduce::is_leader;
use super::tuning::{FEW_LEADERS, MOST_ENTRIES_TRIED, STARTS};
use crate::{Item, Problem, Stop};

/// One bit of doubt.
const BIT: i64 = 1 << 10;

/// How the next leader is picked from those near the open items.
#[derive(Clone, Copy, PartialEq)]
enum Rule {
    /// Keep to the problem's own order.
    Given,
    /// Breadth first.
    Oldest,
    LeastDoubt,
    FewestOpen,
}

pub(super) struct Order {
    pub leaders: Vec<Item>,
    /// The moves that a pass would try if every doubt were a free choice.
    pub cost: f64,
    /// The part of the cost that comes before each step.
    costs_before: Vec<f64>,
}

impl Order {
    /// The share of the cost that comes before a step.
    pub fn share_before(&self, step: usize) -> f64 {
        self.costs_before.get(step).map_or(1.0, |before| before / self.cost)
    }

    /// How many times dearer than a step the dearest later one is.
    pub fn growth_after(&self, step: usize) -> f64 {
        let later = self.costs_before.get(step..).unwrap_or_default();
        let mut costs = later.windows(2).map(|pair| pair[1] - pair[0]);
        costs.next().map_or(1.0, |first| costs.fold(first, f64::max) / first)
    }
}

/// Tries one order after another.
pub(super) struct Orders {
    problem: Problem,
    pub fields: Vec<Field>,
    leaders: Vec<Item>,
    /// The leaders with the fewest options first, which on a board are its corners.
    starts: Vec<Item>,
    tried: usize,
    /// Roughly in nanoseconds.
    pub work: u64,
}

impl Orders {
    pub fn new(problem: &Problem) -> Self {
        let leaders = Vec::from_iter(problem.items().filter(|&item| is_leader(problem, item)));
        let mut starts = leaders.clone();
        // A leader with one option has nothing near it to go on with.
        starts.sort_by_key(|&item| problem.options_with(item).len().wrapping_sub(2));
        Self {
            problem: problem.clone(),
            fields: Field::all(problem),
            leaders,
            starts,
            tried: 0,
            work: 0,
        }
    }

    /// The next order, if one is left that is narrow enough and costs less than `bound`.
    pub fn try_next(&mut self, bound: f64, stop: &Stop) -> Option<Order> {
        let rules = [Rule::Oldest, Rule::LeastDoubt, Rule::FewestOpen];
        let (rule, starts) = match self.tried.checked_sub(1) {
            None => (Rule::Given, &self.leaders),
            Some(turn) if turn / rules.len() < STARTS.min(self.starts.len()) => {
                if turn % rules.len() == 0 {
                    self.starts.swap(0, turn / rules.len());
                }
                (rules[turn % rules.len()], &self.starts)
            }
            Some(_) => return None,
        };
        self.tried += 1;
        let mut front = Front::new(&self.problem, &self.fields);
        let order = front.run(rule, starts, bound, stop);
        self.work += front.work;
        order
    }
}

#[derive(Clone, Copy)]
struct Placed {
    options: u32,
    placed: u32,
    /// Those that the leader under trial would place.
    trial: u32,
    weight: f32,
}

impl Placed {
    fn doubt(self, placed: u32, rule: Rule) -> i64 {
        let share = placed as f32 / self.options as f32;
        let doubt = match rule {
            Rule::FewestOpen => f32::from(0 < placed && placed < self.options),
            // Close to the entropy of a coin with this bias.
            _ => 2.0 * (share * (1.0 - share)).sqrt(),
        };
        (self.weight * doubt * BIT as f32) as i64
    }
}

/// An order in the making.
struct Front<'a> {
    problem: &'a Problem,
    fields: &'a [Field],
    is_placed: Vec<bool>,
    items: Vec<Placed>,
    /// The open items, oldest first, each with a stack of options that may not be placed yet.
    open: Vec<(Item, Vec<usize>)>,
    touched: Vec<usize>,
    work: u64,
}

impl<'a> Front<'a> {
    fn new(problem: &'a Problem, fields: &'a [Field]) -> Self {
        let items = problem.items().zip(fields).map(|(item, field)| {
            let options = problem.options_with(item).len() as u32;
            Placed { options, placed: 0, trial: 0, weight: field.information() }
        });
        let (items, is_placed) = (items.collect(), vec![false; problem.option_count()]);
        let work = 10 * fields.len() as u64;
        Self { problem, fields, is_placed, items, open: Vec::new(), touched: Vec::new(), work }
    }

    fn run(&mut self, rule: Rule, starts: &[Item], bound: f64, stop: &Stop) -> Option<Order> {
        let mut order = Order { leaders: Vec::new(), cost: 0.0, costs_before: Vec::new() };
        let (mut starts, mut doubt) = (starts.iter().copied(), 0);
        while let Some(leader) = self.pick(rule).or_else(|| starts.find(|&at| self.waiting(at) > 0))
        {
            order.leaders.push(leader);
            order.costs_before.push(order.cost);
            order.cost += f64::from(self.waiting(leader)) * states(doubt);
            doubt += self.gain(leader, Rule::LeastDoubt);
            self.place(leader)?;
            if order.cost >= bound || stop.is_requested() {
                return None;
            }
        }
        Some(order)
    }

    /// The number of an item's options that are not placed.
    fn waiting(&self, item: Item) -> u32 {
        self.items[item.index()].options - self.items[item.index()].placed
    }

    fn pick(&mut self, rule: Rule) -> Option<Item> {
        if rule == Rule::Given {
            return None;
        }
        let problem = self.problem;
        let leads = |&item: &Item| is_leader(problem, item);
        let mut near = Vec::from_iter(self.open.iter().map(|open| open.0).filter(leads));
        if near.is_empty() {
            for (_, options) in &mut self.open {
                while options.pop_if(|option| self.is_placed[*option]).is_some() {}
                let options = options.iter().rev().take(8).filter(|&&at| !self.is_placed[at]);
                let entries = options.flat_map(|&option| problem.option(option));
                near.extend(entries.map(|entry| entry.item).filter(leads));
            }
        }
        // A leader with far more options than the rest, such as a piece, is found all over.
        let length = |item: &Item| self.items[item.index()].options;
        let longest = 8 * near.iter().map(length).min()?.max(4);
        near.retain(|item| length(item) <= longest);
        if rule != Rule::Oldest && problem.entry_count() > MOST_ENTRIES_TRIED {
            near.sort_by_key(|&leader| self.waiting(leader));
            near.truncate(FEW_LEADERS);
        }
        match rule {
            Rule::Oldest => near.first().copied(),
            _ => near.into_iter().min_by_key(|&leader| self.gain(leader, rule)),
        }
    }

    /// How much doubt the leader's step would add.
    fn gain(&mut self, leader: Item, rule: Rule) -> i64 {
        for option in self.problem.options_with(leader).filter(|&at| !self.is_placed[at]) {
            for entry in self.problem.option(option) {
                let count = &mut self.items[entry.item.index()];
                self.touched.extend((count.trial == 0).then_some(entry.item.index()));
                count.trial += 1;
                self.work += 2;
            }
        }
        self.work += 20 + 5 * self.touched.len() as u64;
        let gains = self.touched.drain(..).map(|item| {
            let trial = std::mem::take(&mut self.items[item].trial);
            let count = self.items[item];
            count.doubt(count.placed + trial, rule) - count.doubt(count.placed, rule)
        });
        gains.sum()
    }

    /// Returns `None` if the open items no longer fit in a state.
    fn place(&mut self, leader: Item) -> Option<()> {
        let problem = self.problem;
        let mut width =
            self.open.iter().map(|open| self.fields[open.0.index()].width()).sum::<u32>();
        for option in problem.options_with(leader) {
            if std::mem::replace(&mut self.is_placed[option], true) {
                continue;
            }
            for entry in problem.option(option) {
                let (count, field) =
                    (&mut self.items[entry.item.index()], &self.fields[entry.item.index()]);
                count.placed += 1;
                if count.placed == 1 && field.width() > 0 {
                    width = Some(width + field.width()).filter(|&width| width <= MAX_WIDTH)?;
                    let mut options = Vec::from_iter(problem.options_with(entry.item));
                    options.reverse();
                    self.open.push((entry.item, options));
                }
            }
        }
        let items = &self.items;
        self.open.retain(|(item, _)| items[item.index()].placed < items[item.index()].options);
        self.work += 100 + 5 * self.open.len() as u64;
        Some(())
    }
}

/// Two to the power of a doubt, in straight lines between whole bits.
fn states(doubt: i64) -> f64 {
    f64::from_bits(((1023 * BIT + doubt) as u64) << (52 - BIT.ilog2()))
}
