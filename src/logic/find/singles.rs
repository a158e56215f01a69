//! Singles: an item with one mark left.

use crate::logic::board::Board;
use crate::logic::ladder::{Finds, Memory};
use crate::logic::matrix::{Item, Kind, Mark};
use crate::logic::reason::Reason;
use crate::logic::sets::Cells;
use crate::logic::technique::Technique::{HiddenSingle, NakedSingle};

pub(super) fn find<C: Cells>(board: &Board<C>, finds: &mut Finds<C>, _: &mut Memory<C>) {
    let graded = board.singles().map(|item| {
        let mark = board.matrix.mark(item, board[item].trailing_zeros() as usize);
        let grade = board.matrix.house(item).map_or(NakedSingle.plain(), |house| {
            let is_last = board.open & house.cells == C::one(mark.cell());
            let tenths = if house.kind == Kind::Region { 2 } else { 5 };
            HiddenSingle.plus(if is_last { 0 } else { tenths })
        });
        (grade, mark, item)
    });
    let keeps_one = finds.keeps_one();
    let offer = |(grade, mark, item)| finds.place(grade, mark, || reason(board, mark, item));
    // Most steps are singles, so it pays to put only the simplest into words.
    if keeps_one {
        graded.min_by_key(|single| single.0).into_iter().for_each(offer);
    } else {
        graded.for_each(offer);
    }
}

fn reason<C: Cells>(board: &Board<C>, mark: Mark, item: Item) -> Reason {
    let reason = |words| Reason::new(words, vec![vec![mark]]).resting_on([item]);
    match board.matrix.house(item) {
        Some(house) => {
            let digit = board.say_digit(mark.digit());
            reason(format!("in {}, which has one place for {digit}", house.name)).in_house(house)
        }
        None => reason(format!("in {}, which has one candidate left", board.at(mark.cell()))),
    }
}
