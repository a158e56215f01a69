//! Spare clues, against solving the puzzle without each in turn.

use sudoku_dlx::generate::{Clue, Request, reduce, reduce_batch, spare_clues, spare_clues_batch};
use sudoku_dlx::rules::Shape;
use sudoku_dlx::{Puzzle, Stop};

use crate::common::{EASY, EMPTY};
use crate::{made, request, run};

fn spare_by_solving(puzzle: &Puzzle) -> Vec<Clue> {
    let (rules, givens, mut spare) = (puzzle.rules(), puzzle.givens(), Vec::new());
    let is_same =
        |rules, givens: &[u8]| Puzzle::new(rules, givens).unwrap().solve() == puzzle.solve();
    for (cell, &value) in givens.iter().enumerate().filter(|&(_, &value)| value != 0) {
        let mut fewer = givens.clone();
        fewer[cell] = 0;
        let given = Clue::Given { cell: rules.place(cell), value };
        spare.extend(is_same(rules.clone(), &fewer).then_some(given));
    }
    for (position, rule) in rules.list().iter().enumerate() {
        if rule.kind().shape() != Shape::Whole && is_same(rules.clone().without(position), &givens)
        {
            spare.push(Clue::Rule(rule.clone()));
        }
    }
    spare
}

#[test]
fn what_is_spare_is_what_solving_says() {
    let generated = [("classic", 9, 30), ("killer", 6, 3), ("jigsaw", 6, 12), ("twodoku", 4, 14)];
    let generated = generated.map(|(variants, size, clues)| {
        made(&Request { clues: Some(clues..=clues), ..request(variants, size, 1) }).remove(0).puzzle
    });
    let thermo = format!("{EASY} thermo=r1c2r1c3r1c4/r9c1r9c2r9c3").parse().unwrap();
    // Every dot is given, so to drop one would lose the solution.
    let dotted = "1234341221434321 variant=all-white-dots white-dot=r1c1r1c2/r1c2r1c3/r1c3r1c4/\
        r2c1r2c2/r2c3r2c4/r3c1r3c2/r3c3r3c4/r4c1r4c2/r4c2r4c3/r4c3r4c4/r2c1r3c1/r2c4r3c4";
    let stop = Stop::new();
    for puzzle in generated.into_iter().chain([thermo, dotted.parse().unwrap()]) {
        let spare = spare_clues(&puzzle, &stop).unwrap();
        assert!(!spare.is_empty() && spare == spare_by_solving(&puzzle), "{puzzle}");
        let reduced = reduce(&puzzle, &stop).unwrap();
        assert_eq!(reduced.solve(), puzzle.solve());
        assert_eq!(spare_by_solving(&reduced), [], "{reduced}");
    }
}

#[test]
fn a_batch_gives_each_puzzle_its_own_answer() {
    let mut puzzles = Vec::new();
    for (variants, size, clues) in [("classic", 9, 30), ("diagonal", 6, 12), ("jigsaw", 4, 8)] {
        let request = Request { clues: Some(clues..=clues), ..request(variants, size, 16) };
        puzzles.extend(made(&request).into_iter().map(|it| it.puzzle));
    }
    puzzles.insert(3, EMPTY.parse().unwrap());
    puzzles.insert(9, format!("{:.<81}", "77").parse().unwrap());
    let stop = Stop::new();
    let reduced = Vec::from_iter(puzzles.iter().map(|puzzle| reduce(puzzle, &stop)));
    assert_eq!(reduced.iter().flatten().count(), 48);
    assert_eq!(reduce_batch(&puzzles, &stop), reduced);
    for (puzzle, spare) in puzzles.iter().zip(spare_clues_batch(&puzzles, &stop)) {
        assert!(spare.iter().all(|spare| *spare == spare_by_solving(puzzle)), "{puzzle}");
        assert_eq!(spare.err(), reduce(puzzle, &stop).err());
    }
}

#[test]
fn the_command_lists_and_reduces_only_proper_puzzles() {
    let (status, reduced, _) = run("reduce", EASY);
    assert_eq!((status, run("reduce --list", &reduced).1.as_str()), (0, "minimal\n"));
    assert!(run("reduce --list", EASY).1.starts_with("r1c1=5 "));
    let (status, out, _) = run("reduce", &format!("{EMPTY}\n{:.<81}\n", "77"));
    assert_eq!((status, out.as_str()), (1, "multiple\nnone\n"));
}
