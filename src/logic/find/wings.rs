//! Wings of every size, from the XY-wing up.
//!
//! Each is a cell with two candidates, `x` and `z`, and a set of `n` cells in one house with
//! `n + 1` digits, in which the cell sees every `x`. If the cell is `x`, the set loses that digit
//! and needs all its others. So `z` is in the cell or in the set.

use crate::logic::board::Board;
use crate::logic::ladder::{Finds, Memory};
use crate::logic::matrix::{House, Item, Mark};
use crate::logic::reason::Reason;
use crate::logic::sets::{Cells, bits, count};
use crate::logic::technique::Grade;
use crate::logic::technique::Technique::{UvwxyzWing, VwxyzWing, WxyzWing, XyWing, XyzWing};
use crate::logic::words;

/// The grade of a wing whose set has `size` cells, of which the fullest has `widest` candidates.
fn grade(size: usize, widest: usize) -> Grade {
    match (size, widest) {
        (2, 2) => XyWing.plain(),
        (2, _) => XyzWing.plain(),
        (3, _) => WxyzWing.plus(usize::from(widest == 3)),
        (4, _) => VwxyzWing.plus(2 - widest.abs_diff(3)),
        _ => UvwxyzWing.plain(),
    }
}

/// A cell with two candidates, as one house sees it.
struct Pivot {
    cell: usize,
    pair: u32,
    /// For each of its digits, the slots that may hold it and that the cell does not see.
    unseen: [u32; 2],
}

pub(super) fn find<C: Cells>(board: &Board<C>, finds: &mut Finds<C>, memory: &mut Memory<C>) {
    let (bivalue, mut pivots) = (board.bivalue(), Vec::new());
    for house in board.matrix.each_house() {
        let sizes = [XyWing, WxyzWing, VwxyzWing, UvwxyzWing];
        let most = 1 + sizes.iter().take_while(|it| finds.wants(it.plain())).count();
        // A cell of the same house would make a naked subset.
        let mut cells = bivalue & !house.cells;
        if !house.cells.meets(finds.changed_cells) {
            cells = cells & finds.changed_cells;
        }
        pivots.clear();
        pivots.extend(cells.each().filter_map(|cell| Pivot::of(board, house, cell)));
        if pivots.is_empty() {
            continue;
        }
        let masks = board.digits_in(house);
        for (members, digits) in memory.subsets.of(&masks[..board.side()], 2, most + 1, 1) {
            for Pivot { cell, pair, unseen } in &pivots {
                if (pair & !digits == 0) & ((members & unseen[0] == 0) | (members & unseen[1] == 0))
                {
                    offer(board, finds, *cell, house.select(members), digits);
                }
            }
        }
    }
}

impl Pivot {
    /// `None` unless the house has both its digits, and it sees a place of one.
    #[inline]
    fn of<C: Cells>(board: &Board<C>, house: &House<C>, cell: usize) -> Option<Self> {
        let (pair, seen) = (board.digits(cell), house.seen_from[cell]);
        let slots = [pair.trailing_zeros(), pair.ilog2()].map(|it| board[house.item(it as usize)]);
        let is_linked = (slots[0] != 0) & (slots[1] != 0) & ((slots[0] | slots[1]) & seen != 0);
        is_linked.then(|| Self { cell, pair, unseen: slots.map(|slots| slots & !seen) })
    }
}

fn offer<C: Cells>(board: &Board<C>, finds: &mut Finds<C>, cell: usize, set: C, digits: u32) {
    let (pair, seen) = (board.digits(cell), board.matrix.peers[cell]);
    let linked = bits(pair).filter(|&digit| (board.places[digit] & set).is_within(seen));
    let linked = linked.fold(0, |linked, digit| linked | 1 << digit);
    // With both digits linked, the wing needs every digit that it has.
    let (needed, wing) = (if linked == pair { digits } else { pair & !linked }, set | C::one(cell));
    let victims = |digit: usize| board.seen_by_all(board.places[digit] & wing, digit);
    if bits(needed).all(|digit| victims(digit).is_empty()) {
        return;
    }
    let removed = bits(needed).flat_map(|digit| Mark::across(victims(digit), digit));
    let widest = set.each().map(|cell| count(board.digits(cell))).fold(0, usize::max);
    finds.remove(grade(count(digits) - 1, widest), removed, || {
        let cells =
            words::list(wing.each().map(|it| board.say_choice(it, board.digits(it))), "and");
        let needed = words::list(bits(needed).map(|digit| board.say_digit(digit)), "and");
        let pattern = [C::one(cell), set].map(|cells| board.marks_in(cells).collect()).into();
        Reason::new(format!("in {cells}, which must hold {needed}"), pattern)
            .resting_on(wing.each().map(Item::at))
            .within(&board.say_cells(wing), wing)
    });
}
