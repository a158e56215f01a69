//! A puzzle in the middle of being solved.

use std::ops::Index;
use std::sync::{Arc, OnceLock};

use super::matrix::{House, Item, Mark, Matrix};
use super::sets::{Cells, DIGITS, bits, is_single};
use crate::{Alphabet, Puzzle};

/// What a step does to a mark.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Action {
    Place,
    Remove,
}

/// What a false assumption runs into.
#[derive(Clone, Copy, Debug)]
pub(super) enum Contradiction {
    /// An item has lost all its marks.
    Emptied(Item),
    /// The cells of the clue at this position are full, and break it.
    Broken(usize),
}

/// The placed digits and the marks that are left. Indexing by an [`Item`] gives its marks as a
/// mask of slots, which is empty once the item is covered.
#[derive(Clone, Debug)]
pub(super) struct Board<C> {
    pub(super) matrix: Arc<Matrix<C>>,
    pub(super) alphabet: Alphabet,
    /// Its symbols as text, once a sentence has needed one.
    pub(super) names: OnceLock<Arc<[String]>>,
    items: Vec<u32>,
    /// A bit for each item that has exactly one mark.
    singles: Vec<u64>,
    /// For each digit, the open cells that may hold it.
    pub(super) places: [C; DIGITS],
    /// For each digit, its cells in a solution, if one is known. It only saves work: no step removes
    /// a true mark, and every chain has a true end.
    pub(super) truth: [C; DIGITS],
    pub(super) open: C,
    /// For each digit, the cells that hold it.
    placed: [C; DIGITS],
    /// The value placed in each cell from 1, or 0.
    pub(super) values: Vec<u8>,
    pub(super) contradiction: Option<Contradiction>,
}

/// Where solving starts: a value or 0 for each cell, the candidates of the blanks, and a solution.
pub(super) struct Start<'a> {
    pub(super) puzzle: &'a Puzzle,
    pub(super) values: Vec<u8>,
    pub(super) marks: &'a [u32],
    pub(super) solution: &'a [u8],
}

impl<C: Cells> Board<C> {
    /// Each placed digit is struck from the cells that it sees.
    pub(super) fn new(matrix: Arc<Matrix<C>>, start: Start) -> Self {
        let Start { puzzle, values, marks, solution } = start;
        let ([mut places, mut truth], mut open) = ([[C::NONE; DIGITS]; 2], C::NONE);
        let all = puzzle.rules().all_values();
        for cell in 0..matrix.cell_count() {
            let digit = usize::from(solution[cell] - 1);
            truth[digit].add(C::one(cell));
            if values[cell] == 0 {
                open.add(C::one(cell));
                bits(all & !marks[cell]).for_each(|struck| places[struck].add(C::one(cell)));
            } else {
                places[digit].add(matrix.peers[cell]);
            }
        }
        let mut items = vec![0; matrix.item_count()];
        for (digit, places) in places[..matrix.side()].iter_mut().enumerate() {
            *places = open & !*places;
            for mark in Mark::across(*places, digit) {
                matrix.items(mark).iter().for_each(|&(item, bit)| items[item.index()] |= bit);
            }
        }
        let word = |items: &[u32]| {
            items.iter().rfold(0, |word, &mask| word << 1 | u64::from(is_single(mask)))
        };
        let (singles, alphabet) = (items.chunks(64).map(word).collect(), *puzzle.alphabet());
        let (placed, contradiction) = (truth.map(|cells| cells & !open), None);
        Self {
            matrix,
            alphabet,
            names: OnceLock::new(),
            items,
            singles,
            places,
            truth,
            open,
            placed,
            values,
            contradiction,
        }
    }

    pub(super) fn side(&self) -> usize {
        self.matrix.side()
    }

    pub(super) fn is_solved(&self) -> bool {
        self.open.is_empty()
    }

    /// The candidates of a cell, which has none once it is placed.
    pub(super) fn digits(&self, cell: usize) -> u32 {
        self.items[cell]
    }

    /// The candidates of a cell, or its digit if it is placed.
    pub(super) fn allowed(&self, cell: usize) -> u32 {
        self.digits(cell) | 1 << self.values[cell] >> 1
    }

    /// That for every cell.
    pub(super) fn all_allowed(&self) -> Vec<u32> {
        self.items
            .iter()
            .zip(&self.values)
            .map(|(digits, value)| digits | 1 << value >> 1)
            .collect()
    }

    /// The marks of every item.
    pub(super) fn items(&self) -> &[u32] {
        &self.items
    }

    /// The slots of each digit in a house.
    pub(super) fn slots_in(&self, house: &House<C>) -> &[u32] {
        &self.items[house.item(0).index()..][..self.side()]
    }

    /// The candidates in each slot of a house.
    pub(super) fn digits_in(&self, house: &House<C>) -> [u32; DIGITS] {
        let mut masks = [0; DIGITS];
        for (mask, &cell) in masks.iter_mut().zip(&house.slots[..self.side()]) {
            *mask = self.digits(cell);
        }
        masks
    }

    /// The items that have one mark left.
    pub(super) fn singles(&self) -> impl Iterator<Item = Item> {
        let words = self.singles.iter().enumerate();
        words.flat_map(|(index, &word)| bits(word).map(move |bit| Item::at(64 * index + bit)))
    }

    /// The cells with exactly two candidates.
    pub(super) fn bivalue(&self) -> C {
        let add = |[one, two, three]: [C; 3], &places: &C| {
            [one | places, two | one & places, three | two & places]
        };
        let [_, two, three] = self.places[..self.side()].iter().fold([C::NONE; 3], add);
        two & !three
    }

    pub(super) fn marks(&self, item: Item) -> impl Iterator<Item = Mark> + Clone {
        self.matrix.select(item, self[item])
    }

    pub(super) fn marks_in(&self, cells: C) -> impl Iterator<Item = Mark> + Clone {
        cells.each().flat_map(|cell| Mark::within(cell, self.digits(cell)))
    }

    pub(super) fn is_true(&self, mark: Mark) -> bool {
        self.truth[mark.digit()].has(mark.cell())
    }

    /// The marks that a search for contradictions has to try.
    pub(super) fn suspects(&self) -> impl Iterator<Item = Mark> {
        self.marks_in(self.open).filter(|&mark| !self.is_true(mark))
    }

    /// The marks of a digit that go if it must be in one of some cells.
    pub(super) fn seen_by_all(&self, cells: C, digit: usize) -> C {
        self.places[digit] & self.matrix.seeing(cells)
    }

    /// A few cells that hold a digit, and see all that they can of some open cells that lack it.
    pub(super) fn blocking(&self, cells: C, digit: usize) -> C {
        let (peers, mut left, mut blockers) =
            (&self.matrix.peers, cells & !self.places[digit], C::NONE);
        loop {
            let holders =
                (self.placed[digit] & !blockers).each().filter(|&it| peers[it].meets(left));
            let Some(best) = holders.max_by_key(|&cell| (peers[cell] & left).len()) else {
                return blockers;
            };
            blockers.add(C::one(best));
            left = left & !peers[best];
        }
    }

    /// The board on the assumption that a mark is true.
    pub(super) fn assuming(&self, mark: Mark) -> Self {
        let mut board = Self { truth: [C::NONE; DIGITS], ..self.clone() };
        board.apply(Action::Place, mark);
        board
    }

    /// Does nothing if the mark has gone.
    #[inline]
    pub(super) fn apply(&mut self, action: Action, mark: Mark) {
        match action {
            _ if self.digits(mark.cell()) >> mark.digit() & 1 == 0 => {}
            Action::Remove => self.remove(mark),
            Action::Place => self.place(mark),
        }
    }

    fn place(&mut self, mark: Mark) {
        let (cell, digit) = (mark.cell(), mark.digit());
        Mark::within(cell, self.digits(cell) ^ 1 << digit).for_each(|rival| self.remove(rival));
        let peers = self.places[digit] & self.matrix.peers[cell];
        Mark::across(peers, digit).for_each(|rival| self.remove(rival));
        self.take(mark);
        (self.values[cell], self.open) = (digit as u8 + 1, self.open ^ C::one(cell));
        self.placed[digit].add(C::one(cell));
        let broken = self.matrix.clues.iter().position(|(clue, cells)| {
            cells.has(cell) && !cells.meets(self.open) && !clue.allows(|cell| self.allowed(cell))
        });
        if let Some(clue) = broken {
            self.contradiction.get_or_insert(Contradiction::Broken(clue));
        }
    }

    #[inline]
    fn remove(&mut self, mark: Mark) {
        if self.take(mark) && self.contradiction.is_none() {
            let emptied = self.matrix.items(mark).iter().find(|&&(item, _)| self[item] == 0);
            self.contradiction = emptied.map(|&(item, _)| Contradiction::Emptied(item));
        }
    }

    /// Takes a mark out of its items, and tells whether it was the last of any.
    #[inline]
    fn take(&mut self, mark: Mark) -> bool {
        self.places[mark.digit()] = self.places[mark.digit()] ^ C::one(mark.cell());
        let mut was_last = false;
        for &(item, bit) in self.matrix.items(mark) {
            let (index, left) = (item.index(), self.items[item.index()] ^ bit);
            self.items[index] = left;
            // An item becomes a single as it falls to one mark, and stops as it falls to none.
            self.singles[index / 64] ^= u64::from(left & left.wrapping_sub(1) == 0) << (index % 64);
            was_last |= left == 0;
        }
        was_last
    }
}

impl<C> Index<Item> for Board<C> {
    type Output = u32;

    fn index(&self, item: Item) -> &u32 {
        &self.items[item.index()]
    }
}
