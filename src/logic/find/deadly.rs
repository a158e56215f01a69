//! Unique rectangles, unique loops and bivalue universal graves.
//!
//! Each is a deadly pattern: marks that come in twos in every cell and house that they touch, so
//! that any way to fill their cells from them has a twin. A puzzle with one solution must
//! therefore use one of the extra marks in those cells. Any rule other than a house could tell the
//! twins apart, so puzzles with one get none of these steps.

use crate::logic::board::{Action, Board};
use crate::logic::ladder::{Finds, Memory};
use crate::logic::matrix::{House, Item, Mark};
use crate::logic::reason::Reason;
use crate::logic::sets::{Cells, Subsets, bits, count, is_single, mask_of};
use crate::logic::technique::Technique::{Bug, UniqueLoop, UniqueRectangle};
use crate::logic::technique::{Grade, Technique};
use crate::logic::words;

/// A path of cells that hold the two digits of `pair` by turns.
#[derive(Clone, Copy)]
struct Path<C> {
    pair: u32,
    cells: C,
    /// The houses in which each of the two digits has been used, as masks.
    houses: [u128; 2],
    /// The cells with more candidates than the pair, and those candidates.
    roof: C,
    extra: u32,
}

pub(super) fn loops<C: Cells>(board: &Board<C>, finds: &mut Finds<C>, _: &mut Memory<C>) {
    if !board.matrix.is_plain || board.matrix.houses.len() > u128::BITS as usize {
        return;
    }
    // A loop is found from the first of its cells that has nothing but the pair.
    let mut earlier = C::NONE;
    for first in board.bivalue().each() {
        let pair = board.digits(first);
        let usable = bits(pair).fold(!earlier, |usable, digit| usable & board.places[digit]);
        let path = Path { pair, cells: C::NONE, houses: [0; 2], roof: C::NONE, extra: 0 };
        extend(board, finds, usable, path, first, 0);
        earlier.add(C::one(first));
    }
}

/// Adds a cell to the path, and then each cell that could partner one that lacks a partner.
fn extend<C: Cells>(
    board: &Board<C>,
    finds: &mut Finds<C>,
    usable: C,
    mut path: Path<C>,
    cell: usize,
    turn: usize,
) {
    let (matrix, extra) = (&*board.matrix, board.digits(cell) & !path.pair);
    let houses = matrix.items(Mark::new(cell, 0))[1..].iter();
    let houses = houses.filter_map(|&(item, _)| matrix.house_position(item));
    let houses = houses.fold(0_u128, |houses, house| houses | 1 << house);
    path.roof.add(if extra == 0 { C::NONE } else { C::one(cell) });
    path.extra |= extra;
    let is_too_open = count(path.extra) > 1 && path.roof.each().nth(2).is_some();
    if path.houses[turn] & houses != 0 || is_too_open || !finds.wants(UniqueRectangle.plain()) {
        return;
    }
    path.houses[turn] |= houses;
    path.cells.add(C::one(cell));
    let unpaired = path.houses[0] ^ path.houses[1];
    if unpaired != 0 {
        let house = unpaired.trailing_zeros() as usize;
        let turn = (path.houses[0] >> house & 1) as usize;
        for next in (usable & matrix.houses[house].cells & !path.cells).each() {
            extend(board, finds, usable, path, next, turn);
        }
        return;
    }
    let (technique, tenths) = match path.cells.len() {
        4 => (UniqueRectangle, 0),
        6 => (UniqueLoop, 0),
        8 => (UniqueLoop, 1),
        _ => (UniqueLoop, 4),
    };
    let extras = |cell| board.digits(cell) & !path.pair;
    Deadly { board, technique, tenths, cells: path.cells, roof: path.roof, extras: &extras }
        .resolve(finds);
}

/// The whole board as a deadly pattern.
pub(super) fn grave<C: Cells>(board: &Board<C>, finds: &mut Finds<C>, _: &mut Memory<C>) {
    let (matrix, roof) = (&*board.matrix, board.open & !board.bivalue());
    let extras = |cell| {
        let is_extra = |mark: &Mark| matrix.items(*mark).iter().all(|it| count(board[it.0]) > 2);
        let extras = Mark::within(cell, board.digits(cell)).filter(is_extra);
        extras.fold(0_u32, |digits, mark| digits | 1 << mark.digit())
    };
    if !matrix.is_plain || roof.each().any(|cell| count(board.digits(cell) & !extras(cell)) != 2) {
        return;
    }
    let mut bare = board.clone();
    for mark in roof.each().flat_map(|cell| Mark::within(cell, extras(cell))) {
        bare.apply(Action::Remove, mark);
    }
    if (0..matrix.item_count()).map(Item::at).all(|it| board[it] == 0 || count(bare[it]) == 2) {
        Deadly { board, technique: Bug, tenths: 0, cells: roof, roof, extras: &extras }
            .resolve(finds);
    }
}

struct Deadly<'a, C> {
    board: &'a Board<C>,
    technique: Technique,
    tenths: usize,
    /// The cells to name.
    cells: C,
    /// The cells with extra marks.
    roof: C,
    /// The extra digits of a cell.
    extras: &'a dyn Fn(usize) -> u32,
}

impl<C: Cells> Deadly<'_, C> {
    /// Offers what follows from one extra mark being true: the four types that solvers number.
    fn resolve(&self, finds: &mut Finds<C>) {
        let extra = self.roof.each().fold(0, |extra, cell| extra | (self.extras)(cell));
        if self.roof.single().is_some() {
            let removed = self.marks(self.roof, false);
            return finds.remove(self.grade(1, 0), removed, || self.reason(1, String::new()));
        }
        if is_single(extra) {
            let digit = extra.trailing_zeros() as usize;
            let removed = Mark::across(self.board.seen_by_all(self.roof, digit), digit);
            finds.remove(self.grade(2, 0), removed, || self.reason(2, String::new()));
        }
        for house in self.board.matrix.each_house().filter(|it| self.roof.is_within(it.cells)) {
            self.with_subset(finds, house, extra);
            self.with_locked_digit(finds, house);
        }
    }

    /// Type 3: the extra digits act as one cell of a naked subset.
    fn with_subset(&self, finds: &mut Finds<C>, house: &House<C>, extra: u32) {
        let (board, side) = (self.board, self.board.side());
        let free = mask_of(side, |slot| (board.open & !self.roof).has(house.slots[slot]));
        let masks = board.digits_in(house);
        let mut widened = masks.map(|_| 0);
        bits(free).for_each(|slot| widened[slot] = masks[slot] | extra);
        for (members, digits) in Subsets::default().of(&widened[..side], 1, 5, 1) {
            let lost = |other: usize| Mark::within(house.slots[other], masks[other] & digits);
            finds.remove(
                self.grade(3, count(members)),
                bits(free & !members).flat_map(lost),
                || {
                    let (cells, digits) =
                        (board.say_cells(house.select(members)), board.say_digits(digits));
                    self.reason(
                        3,
                        format!(", and with {cells} that takes {digits} in {}", house.name),
                    )
                    .resting_on(house.select(members).each().map(Item::at))
                },
            );
        }
    }

    /// Type 4: two cells must hold one digit of the pattern, so neither can hold its other digit.
    fn with_locked_digit(&self, finds: &mut Finds<C>, house: &House<C>) {
        let board = self.board;
        for digit in (0..board.side()).filter(|&it| board.places[it] & house.cells == self.roof) {
            let deadly = || self.marks(self.roof, false);
            let is_locked = |mark: &Mark| mark.digit() == digit;
            if self.roof.len() == 2 && deadly().filter(is_locked).count() == 2 {
                finds.remove(self.grade(4, 0), deadly().filter(|mark| !is_locked(mark)), || {
                    let (roof, symbol) = (board.say_cells(self.roof), board.say_digit(digit));
                    let name = &house.name;
                    self.reason(
                        4,
                        format!(", and {roof} are the only places for {symbol} in {name}"),
                    )
                    .resting_on([house.item(digit)])
                });
            }
        }
    }

    fn grade(&self, kind: u8, subset: usize) -> Grade {
        self.technique.plus(self.tenths + subset + usize::from(self.technique == Bug && kind > 1))
    }

    /// The extra marks of some cells, or the deadly ones.
    fn marks(&self, cells: C, extra: bool) -> impl Iterator<Item = Mark> {
        cells.each().flat_map(move |cell| {
            let extras = (self.extras)(cell);
            Mark::within(cell, if extra { extras } else { self.board.digits(cell) & !extras })
        })
    }

    fn reason(&self, kind: u8, more: String) -> Reason {
        let [deadly, extras]: [Vec<_>; 2] =
            [false, true].map(|it| self.marks(self.cells, it).collect());
        let place = match self.technique {
            Bug => "on all open cells".to_owned(),
            _ => self.board.say_marks(&deadly),
        };
        let escape = words::list(extras.iter().map(|&mark| self.board.say_mark(mark)), "or");
        let words = format!("(type {kind}) {place}, where a unique solution needs {escape}{more}");
        let cells = if self.technique == Bug { self.board.open } else { self.cells };
        Reason::new(words, vec![deadly, extras]).resting_on(cells.each().map(Item::at))
    }
}
