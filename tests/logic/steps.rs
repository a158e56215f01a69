//! What holds of every step.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use sudoku_dlx::logic::{self, Candidate, Difficulty, LinkKind, Step, Technique};
use sudoku_dlx::{Candidates, Classic, Grid, Solver, Stop};

use crate::samples::{ESCARGOT, grid, houses, pencilled, proper, steps};

type Masks = [u16; 81];

fn split(mark: Candidate) -> (usize, u16) {
    (mark.cell().row * 9 + mark.cell().column, 1 << (mark.digit() - 1))
}

fn masks_of(step: &Step) -> Masks {
    std::array::from_fn(|cell| step.marks()[cell] as u16)
}

fn place(masks: &mut Masks, (cell, bit): (usize, u16)) {
    houses().filter(|house| house.contains(&cell)).flatten().for_each(|peer| masks[peer] &= !bit);
    masks[cell] = bit;
}

/// Carries a step out, as its reader would.
fn follow(masks: &mut Masks, step: &Step) {
    step.placed().into_iter().for_each(|mark| place(masks, split(mark)));
    step.removed().iter().map(|&mark| split(mark)).for_each(|(cell, bit)| masks[cell] &= !bit);
}

/// Checks against the solver that a step holds in every solution of some candidates.
fn check_sound(masks: &Masks, step: &Step) {
    let placed = step.placed().map(split).map(|(cell, bit)| (cell, !bit));
    for (cell, denied) in step.removed().iter().map(|&mark| split(mark)).chain(placed) {
        let mut masks = *masks;
        masks[cell] &= denied;
        assert_eq!(Solver::new().any(&Candidates::from_masks(masks)), Ok(None), "{step}");
    }
}

/// Each digit's open places in each house.
fn places(step: &Step) -> Vec<Vec<usize>> {
    let (masks, placed) = (masks_of(step), step.values());
    let of = |house: [usize; 9], digit: usize| {
        house.into_iter().filter(|&i| placed[i] == 0 && masks[i] >> digit & 1 == 1).collect()
    };
    houses().flat_map(|house| (0..9).map(move |digit| of(house, digit))).collect()
}

/// Checks that no single and no locked candidates were passed over for something harder.
fn check_simplest(step: &Step) {
    let (places, masks) = (places(step), masks_of(step));
    let is_naked = |i: usize| step.values()[i] == 0 && masks[i].is_power_of_two();
    let has_single = places.iter().any(|cells| cells.len() == 1) || (0..81).any(is_naked);
    let is_single = matches!(step.technique(), Technique::HiddenSingle | Technique::NakedSingle);
    assert_eq!(is_single, has_single, "{step}");
    if step.difficulty() > Technique::Claiming.difficulty() {
        for (i, base) in places.iter().enumerate().filter(|(_, base)| !base.is_empty()) {
            let mut covers = places.iter().skip(i % 9).step_by(9);
            let is_within = |cover: &Vec<usize>| base.iter().all(|cell| cover.contains(cell));
            assert!(!covers.any(|cover| cover.len() > base.len() && is_within(cover)), "{step}");
        }
    }
}

/// Checks that the digit that a step places is alone in its cell or in a house.
fn check_single(masks: &Masks, step: &Step) {
    let (cell, bit) = split(step.placed().unwrap());
    let is_alone = |house: [usize; 9]| house.iter().all(|&i| (masks[i] & bit != 0) == (i == cell));
    assert!(masks[cell] == bit || houses().any(is_alone), "{step}");
}

/// Checks that the steps inside a trial, and no others, lead to a cell or a house with a lack.
fn check_trial(step: &Step) {
    let mut masks = masks_of(step);
    place(&mut masks, split(step.removed()[0]));
    for inner in step.trial() {
        if inner.placed().is_some() {
            check_single(&masks, inner);
        }
        follow(&mut masks, inner);
    }
    let has_lack = |house: [usize; 9]| house.iter().fold(0, |all, &i| all | masks[i]) != 0x1ff;
    assert!(masks.contains(&0) || houses().any(has_lack), "{step}");
}

/// Follows the explanation of a puzzle, checks each step, and gives the candidates at the end.
fn check(puzzle: &impl Classic) -> Masks {
    let given = *puzzle.candidates().masks();
    let mut masks = given;
    (0..81).filter(|&i| given[i].is_power_of_two()).for_each(|i| place(&mut masks, (i, given[i])));
    let is_proper = Solver::new().solve(&puzzle.candidates()).unwrap().unique().is_some();
    for step in steps(puzzle) {
        assert_eq!(masks_of(&step), masks, "{step}");
        assert!(step.placed().is_some() == step.removed().is_empty(), "{step}");
        let named = step.removed().iter().chain(step.pattern().iter().flatten());
        assert!(named.map(|&mark| split(mark)).all(|(i, bit)| masks[i] & bit != 0), "{step}");
        let technique = step.technique();
        assert!(is_proper || !technique.assumes_uniqueness() && technique != Technique::Trial);
        check_sound(&masks, &step);
        check_simplest(&step);
        if technique == Technique::Trial && step.difficulty() < Difficulty::MAX {
            check_trial(&step);
        }
        follow(&mut masks, &step);
    }
    masks
}

fn check_to_the_end(puzzle: &impl Classic) {
    let solution = Solver::new().solve(&puzzle.candidates()).unwrap().unique().unwrap();
    assert_eq!(&check(puzzle), solution.candidates().masks());
}

#[test]
fn proper_puzzles_of_every_level_are_explained_to_the_end() {
    for (level, count) in [("easy-medium", 30), ("hard", 80), ("expert", 80), ("extreme", 20)] {
        proper(level, count).iter().for_each(check_to_the_end);
    }
    check_to_the_end(&grid(ESCARGOT));
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 48,
        rng_seed: RngSeed::Fixed(6),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn pencil_marks_are_explained_to_the_end(seed: u64) {
        check_to_the_end(&pencilled(seed));
    }

    #[test]
    fn with_several_solutions_each_step_holds_in_all(index in 0..8_usize, dropped in 0..17_usize) {
        let mut digits = *proper("expert", 8)[index].digits();
        *digits.iter_mut().filter(|digit| **digit != 0).nth(dropped).unwrap() = 0;
        let end = check(&Grid::from_digits(&digits).unwrap());
        prop_assert!(end.iter().any(|mask| mask.count_ones() > 1));
    }
}

/// Checks that a step's pattern is all there is of it on a board: its chain's strong links are strong,
/// and a wing's or a rectangle's cells have no other candidates.
fn check_pattern(step: &Step) {
    let (masks, places) = (masks_of(step), places(step));
    let is_all_of_its_cell = |marks: &[Candidate], cell: usize| {
        let own = marks.iter().map(|&mark| split(mark)).filter(|mark| mark.0 == cell);
        own.fold(0, |mask, mark| mask | mark.1) == masks[cell]
    };
    for link in step.links().iter().filter(|link| link.kind == LinkKind::Strong) {
        let marks = [link.from, link.to].map(|node| &step.pattern()[node][..]).concat();
        let has =
            |&cell: &usize| marks.iter().any(|&mark| split(mark) == (cell, split(marks[0]).1));
        let mut houses = places.iter().skip(usize::from(marks[0].digit() - 1)).step_by(9);
        let fills_house = houses.any(|cells| !cells.is_empty() && cells.iter().all(has));
        assert!(fills_house || is_all_of_its_cell(&marks, split(marks[0]).0), "{step}");
    }
    if step.technique().name().ends_with("-wing") && step.technique() != Technique::XWing
        || step.technique().assumes_uniqueness()
    {
        let marks = step.pattern().concat();
        assert!(marks.iter().all(|&mark| is_all_of_its_cell(&marks, split(mark).0)), "{step}");
    }
}

#[test]
fn a_hint_keeps_only_the_steps_that_its_placement_needs() {
    let (mut kept, mut taken) = (0, 0);
    let puzzles = [proper("hard", 40), proper("expert", 40), proper("extreme", 10)].concat();
    for puzzle in puzzles.iter().chain([&grid(ESCARGOT)]) {
        // A player who keeps no pencil marks, at the first placement that is no plain single.
        let all = steps(puzzle);
        let Some(stuck) = all.iter().position(|step| step.placed().is_none()) else { continue };
        let placement = all[stuck..].iter().position(|step| step.placed().is_some()).unwrap();
        let position = Grid::from_digits(all[stuck].values()).unwrap();
        let hint = logic::hint(&position, &Stop::new()).unwrap().steps;
        assert_eq!(hint.last().unwrap().placed(), all[stuck + placement].placed());

        let mut masks = masks_of(&all[stuck]);
        for step in &hint {
            assert_eq!(masks_of(step), masks, "{step}");
            check_pattern(step);
            if step.technique() == Technique::Trial && step.difficulty() < Difficulty::MAX {
                check_trial(step);
            }
            if matches!(step.technique(), Technique::HiddenSingle | Technique::NakedSingle) {
                check_single(&masks, step);
            }
            follow(&mut masks, step);
        }
        (kept, taken) = (kept + hint.len(), taken + placement + 1);
    }
    assert!(kept > 100 && 3 * kept < 2 * taken, "{kept} of {taken}");
}

#[test]
fn a_stop_is_never_taken_for_the_end() {
    let (puzzle, stop) = (grid(ESCARGOT), Stop::new());
    let mut steps = logic::explain(&puzzle, &stop).unwrap();
    assert!(steps.next().unwrap().is_ok());
    stop.request();
    assert!(steps.next().unwrap().is_err() && steps.next().is_none());
    assert!(logic::explain(&puzzle, &stop).is_err() && logic::hint(&puzzle, &stop).is_err());
    assert!(matches!(logic::rate(&puzzle, &stop), Err(logic::Unrated::Stopped(_))));
}
