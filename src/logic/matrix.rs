//! A puzzle's exact-cover matrix in a solver's terms. A [`Mark`] is one of its options, and an
//! [`Item`] is a column that is covered exactly once: a cell that needs a digit, or a digit that a
//! house needs. Groups smaller than a house only make cells see each other, and every other rule is
//! a [`Clue`].

use super::sets::{Cells, bits, count, mask_of};
use crate::Rules;
use crate::cover::{Clue, clues};
use crate::rules::plan::Part;
use crate::rules::{Rule, Shape};

/// A pencil mark: one digit in one cell. Digits count from 0 here, like the bits of a mask.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Mark {
    cell: u16,
    digit: u16,
}

impl Mark {
    pub(super) const fn new(cell: usize, digit: usize) -> Self {
        Self { cell: cell as u16, digit: digit as u16 }
    }

    /// One digit in each of these cells.
    pub(super) fn across<C: Cells>(cells: C, digit: usize) -> impl Iterator<Item = Self> + Clone {
        cells.each().map(move |cell| Self::new(cell, digit))
    }

    /// Each of these digits in one cell.
    pub(super) fn within(cell: usize, digits: u32) -> impl Iterator<Item = Self> + Clone {
        bits(digits).map(move |digit| Self::new(cell, digit))
    }

    pub(super) const fn cell(self) -> usize {
        self.cell as usize
    }

    pub(super) const fn digit(self) -> usize {
        self.digit as usize
    }
}

/// Marks of which exactly one is true, each in a *slot*. A cell's item has the cell's number, and
/// those of the houses follow.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Item(u32);

impl Item {
    pub(super) const fn at(index: usize) -> Self {
        Self(index as u32)
    }

    pub(super) const fn index(self) -> usize {
        self.0 as usize
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Kind {
    Row,
    Column,
    /// A box or a jigsaw piece.
    Region,
    /// One that a rule adds, such as a diagonal.
    Extra,
}

/// Cells that hold every digit once.
#[derive(Debug)]
pub(super) struct House<C> {
    pub(super) kind: Kind,
    pub(super) name: String,
    pub(super) cells: C,
    /// The cell in each slot.
    pub(super) slots: Vec<usize>,
    /// The houses that share several cells with it, by position.
    pub(super) crossing: Vec<usize>,
    /// For each cell of the board, the slots that it sees from outside.
    pub(super) seen_from: Vec<u32>,
    /// The largest of those sets that have several slots.
    pub(super) locks: Vec<u32>,
    first_item: usize,
}

impl<C: Cells> House<C> {
    pub(super) const fn item(&self, digit: usize) -> Item {
        Item::at(self.first_item + digit)
    }

    pub(super) fn select(&self, slots: u32) -> C {
        C::of(bits(slots).map(|slot| self.slots[slot]))
    }
}

#[derive(Debug)]
pub(super) struct Matrix<C> {
    pub(super) rules: Rules,
    /// The rows, columns and regions of each grid, and then those of the rules, with no repeats.
    pub(super) houses: Vec<House<C>>,
    /// Their positions, regions first: that is where people look first.
    order: Vec<usize>,
    /// The position of the first row, and of the first column, of each grid.
    pub(super) lines: Vec<usize>,
    /// For each cell, the others that cannot hold the same digit.
    pub(super) peers: Vec<C>,
    /// Each clue, with the set of its cells.
    pub(super) clues: Vec<(Clue, C)>,
    /// Whether the houses are all that the rules ask.
    pub(super) is_plain: bool,
    /// The items of the mark with index `i` are `entries[starts[i]..starts[i + 1]]`.
    entries: Vec<(Item, u32)>,
    starts: Vec<usize>,
    /// The mark in each slot of each item.
    marks: Vec<Mark>,
}

impl<C: Cells> Matrix<C> {
    pub(super) fn of(rules: &Rules) -> Self {
        let (side, cells) = (rules.side(), rules.cells());
        let mut peers = vec![C::NONE; cells];
        for group in rules.groups() {
            let set = C::of(group.iter().copied());
            group.into_iter().for_each(|cell| peers[cell].add(set ^ C::one(cell)));
        }
        let (houses, is_plain) = houses(rules, &peers);
        let mut order: Vec<_> = (0..houses.len()).collect();
        order.sort_by_key(|&house| houses[house].kind != Kind::Region);
        let is_line = |house: &usize| matches!(houses[*house].kind, Kind::Row | Kind::Column);
        let lines = (0..houses.len()).filter(is_line).step_by(side).collect();

        let mut marks: Vec<_> =
            (0..cells).flat_map(|cell| Mark::within(cell, rules.all_values())).collect();
        for house in &houses {
            for digit in 0..side {
                marks.extend(house.slots.iter().map(|&cell| Mark::new(cell, digit)));
            }
        }
        let mut items = vec![Vec::new(); cells * side];
        for (index, mark) in marks.iter().enumerate() {
            let entry = (Item::at(index / side), 1_u32 << (index % side));
            items[mark.cell() * side + mark.digit()].push(entry);
        }
        let mut starts = vec![0];
        items.iter().for_each(|items| starts.push(starts[starts.len() - 1] + items.len()));
        let with_set = |clue: Clue| {
            let set = C::of(clue.cells());
            (clue, set)
        };
        let clues = clues(rules).into_iter().map(with_set).collect();
        let (rules, entries) = (rules.clone(), items.concat());
        Self { rules, houses, order, lines, peers, clues, is_plain, entries, starts, marks }
    }

    pub(super) fn side(&self) -> usize {
        if C::IS_CLASSIC { 9 } else { self.rules.side() }
    }

    pub(super) fn cell_count(&self) -> usize {
        if C::IS_CLASSIC { 81 } else { self.peers.len() }
    }

    pub(super) fn item_count(&self) -> usize {
        if C::IS_CLASSIC { 324 } else { self.cell_count() + self.houses.len() * self.side() }
    }

    /// Every house, in the order in which people look at them.
    pub(super) fn each_house(&self) -> impl Iterator<Item = &House<C>> {
        self.order.iter().map(|&house| &self.houses[house])
    }

    /// The position of the house that needs a digit, or `None` for a cell's item.
    pub(super) fn house_position(&self, item: Item) -> Option<usize> {
        item.index().checked_sub(self.cell_count()).map(|index| index / self.side())
    }

    pub(super) fn house(&self, item: Item) -> Option<&House<C>> {
        self.house_position(item).map(|house| &self.houses[house])
    }

    /// A mark's position among all the marks.
    pub(super) fn index(&self, mark: Mark) -> usize {
        mark.cell() * self.side() + mark.digit()
    }

    /// A mark's items, its cell's first, each with the bit of its slot there.
    #[inline]
    pub(super) fn items(&self, mark: Mark) -> &[(Item, u32)] {
        let index = self.index(mark);
        if C::IS_CLASSIC {
            &self.entries[4 * index..4 * index + 4]
        } else {
            &self.entries[self.starts[index]..self.starts[index + 1]]
        }
    }

    pub(super) fn mark(&self, item: Item, slot: usize) -> Mark {
        self.marks[item.index() * self.side() + slot]
    }

    /// The marks in some slots of an item.
    pub(super) fn select(&self, item: Item, slots: u32) -> impl Iterator<Item = Mark> + Clone {
        bits(slots).map(move |slot| self.mark(item, slot))
    }

    /// The cells that see every one of these.
    pub(super) fn seeing(&self, cells: C) -> C {
        cells.each().fold(!C::NONE, |all, cell| all & self.peers[cell])
    }

    /// Whether two marks are different, and cannot both be true.
    pub(super) fn clash(&self, one: Mark, other: Mark) -> bool {
        if one.digit == other.digit {
            self.peers[one.cell()].has(other.cell())
        } else {
            one.cell == other.cell
        }
    }
}

/// The houses, and whether they are all that the rules ask.
fn houses<C: Cells>(rules: &Rules, peers: &[C]) -> (Vec<House<C>>, bool) {
    let (side, mut is_plain) = (rules.side(), true);
    let mut named = Vec::new();
    for (house, slots) in rules.board_houses().into_iter().enumerate() {
        let kind = [Kind::Row, Kind::Column, Kind::Region][house / side % 3];
        named.push((kind, rules.house_name(house).unwrap_or_default(), slots));
    }
    for rule in rules.list() {
        let parts = rules.parts(rule);
        let is_alone = parts.len() == 1;
        for part in parts {
            match part {
                Part::Distinct(slots) if slots.len() == side => {
                    named.push((Kind::Extra, extra_name(rules, rule, slots[0], is_alone), slots));
                }
                _ => is_plain = false,
            }
        }
    }
    let mut houses: Vec<House<C>> = Vec::new();
    for (kind, name, slots) in named {
        let cells = C::of(slots.iter().copied());
        if matches!(kind, Kind::Row | Kind::Column) || houses.iter().all(|it| it.cells != cells) {
            let outside = slots.iter().fold(C::NONE, |all, &cell| all | peers[cell]) & !cells;
            let mut seen_from = vec![0; peers.len()];
            for cell in outside.each() {
                seen_from[cell] = mask_of(side, |slot| peers[cell].has(slots[slot]));
            }
            let (locks, crossing) = (largest(seen_from.iter().copied()), Vec::new());
            let first_item = peers.len() + houses.len() * side;
            houses.push(House { kind, name, cells, slots, crossing, seen_from, locks, first_item });
        }
    }
    for house in 0..houses.len() {
        let shared = |other: usize| houses[house].cells & houses[other].cells;
        let crosses = |&other: &usize| other != house && shared(other).each().nth(1).is_some();
        houses[house].crossing = (0..houses.len()).filter(crosses).collect();
    }
    (houses, is_plain)
}

/// The name of a house that a rule adds, alone or among others.
fn extra_name(rules: &Rules, rule: &Rule, first: usize, is_alone: bool) -> String {
    match rule.kind().shape() {
        Shape::Whole if !is_alone => {
            format!("the group at {} of {}", rules.place(first), rule.phrase())
        }
        _ => rule.phrase(),
    }
}

/// The masks of several bits that lie within no other.
fn largest(masks: impl Iterator<Item = u32>) -> Vec<u32> {
    let mut kept: Vec<u32> = Vec::new();
    for mask in masks.filter(|&mask| count(mask) > 1) {
        if kept.iter().all(|other| mask & !other != 0) {
            kept.retain(|other| other & !mask != 0);
            kept.push(mask);
        }
    }
    kept
}
