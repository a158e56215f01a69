//! Generating by variant, number of givens and pattern.

use std::collections::HashSet;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use sudoku_dlx::canonical::minlex;
use sudoku_dlx::generate::{Error, Pattern, Request, Symmetry};
use sudoku_dlx::logic::{self, Level};
use sudoku_dlx::{Puzzle, Stop};

use crate::common::EASY;
use crate::{givens, made, request, run};

#[test]
fn puzzles_that_are_dug_side_by_side_are_those_that_are_dug_alone() {
    let many = made(&request("diagonal", 6, 60));
    assert_eq!(made(&Request { threads: 7, ..request("diagonal", 6, 60) }), many);
    assert_eq!(made(&request("diagonal", 6, 3)), many[..3]);
}

#[test]
fn the_first_puzzles_of_a_long_run_survive_a_stop() {
    let made_within = |count, most_looks| {
        let looks = Arc::new(AtomicU64::new(0));
        let counter = looks.clone();
        let stop = Stop::when(move || counter.fetch_add(1, Relaxed) >= most_looks);
        let request = Request { threads: 1, ..request("diagonal", 6, count) };
        (request.generate(&stop).unwrap().flatten().count(), looks.load(Relaxed))
    };
    let (_, looks_for_four) = made_within(4, u64::MAX);
    assert_eq!(made_within(500, looks_for_four).0, 4);
}

#[test]
fn each_variant_has_its_rule_and_reads_back() {
    for (variants, size, tag) in [
        ("X", 9, "variant=diagonal"),
        ("windoku", 9, "variant=windoku"),
        ("jigsaw", 7, "regions="),
        ("killer", 9, "cages="),
        ("Killer+jigsaw", 6, "regions="),
        ("anti knight", 9, "variant=anti-knight"),
        ("non-consecutive", 6, "variant=non-consecutive"),
        ("latin", 5, "variant=latin"),
        ("samurai", 4, "variant=samurai"),
    ] {
        let request = request(variants, size, 2);
        let puzzles = made(&request);
        assert_eq!(made(&Request { threads: 3, ..request }), puzzles);
        for it in puzzles {
            let line = it.puzzle.to_string();
            assert!(line.contains(tag), "{line}");
            assert_eq!(givens(&it.puzzle) == 0, line.contains("cages="), "{line}");
            assert_eq!(line.parse::<Puzzle>().as_ref(), Ok(&it.puzzle));
            assert_eq!(it.to_json().to_string().parse(), Ok(it.puzzle));
        }
    }
}

#[test]
fn variants_come_at_the_level_asked_for() {
    for (variants, size, levels) in
        [("diagonal", 9, 3), ("jigsaw", 6, 3), ("killer", 6, 2), ("anti-knight", 9, 2)]
    {
        for level in Level::ALL.into_iter().take(levels) {
            let difficulty = Some(level.range());
            let it = made(&Request { difficulty, ..request(variants, size, 1) }).remove(0);
            let rating = logic::rate(&it.puzzle, &Stop::new()).unwrap();
            assert_eq!((rating.level(), Some(rating)), (level, it.rating), "{}", it.puzzle);
        }
    }
}

#[test]
fn givens_are_as_many_as_asked_for_or_as_a_newspaper_has() {
    let counts = |request| HashSet::from_iter(made(&request).iter().map(|it| givens(&it.puzzle)));
    let (classic, easy) = (request("classic", 9, 60), Some(Level::Easy.range()));
    assert_eq!(counts(Request { clues: Some(30..=32), ..classic.clone() }), [30, 31, 32].into());
    assert_eq!(counts(Request { difficulty: easy, ..classic.clone() }), [34, 35, 36].into());
    let turned = Request { clues: Some(29..=29), symmetry: Symmetry::Rotate90, ..classic };
    assert_eq!(counts(turned), HashSet::from([29]));
    assert_eq!(counts(Request { clues: Some(5..=5), ..request("killer", 6, 2) }), [5].into());
}

#[test]
fn a_pattern_is_kept_however_it_is_drawn() {
    let pattern: Pattern = EASY.parse().unwrap();
    for [given, blank, end] in [["x", ".", "\n"], ["1 ", "0 ", "\r\n"], ["#", "-", ""]] {
        let row =
            |row: &[bool]| String::from_iter(row.iter().map(|&it| if it { given } else { blank }));
        let rows: Vec<_> = pattern.cells().chunks(9).map(row).collect();
        assert_eq!(rows.join(end).parse().as_ref(), Ok(&pattern));
    }
    let small: Pattern = "x..x.xx.....x...".parse().unwrap();
    assert_eq!("x,,,x\r\n,X,x,\r\n,,,\r\nx,,,\r\n".parse(), Ok(small));
    assert!("x..x.\n.xx\n....\nx...".parse::<Pattern>().is_err());
    for variants in ["classic", "diagonal", "killer"] {
        for it in made(&Request { pattern: Some(pattern.clone()), ..request(variants, 9, 2) }) {
            let cells: Vec<_> = it.puzzle.givens().iter().map(|&value| value != 0).collect();
            assert_eq!(cells, pattern.cells());
        }
    }
}

#[test]
fn no_two_puzzles_are_equivalent() {
    // With four givens, a 4x4 has 13 proper puzzles up to equivalence.
    let request = Request { clues: Some(4..=4), ..request("classic", 4, 100) };
    let mut all: Vec<_> = request.generate(&Stop::new()).unwrap().collect();
    assert_eq!(all.pop(), Some(Err(Error::Repeats)));
    assert!((10..=13).contains(&all.len()), "{}", all.len());

    let full = Request { symmetry: Symmetry::Full, count: 200, ..Request::default() };
    let class = |puzzle: &Puzzle| minlex(&puzzle.grid().unwrap());
    assert_eq!(HashSet::<_>::from_iter(made(&full).iter().map(|it| class(&it.puzzle))).len(), 200);
}

#[test]
fn no_latin_square_is_another_one_turned() {
    let class = |puzzle: &Puzzle| {
        let mut givens = puzzle.givens();
        // Transposing and flipping in turn gives all eight images.
        let images = (0..8).map(|step| {
            let source = |cell: usize| {
                [cell % 5, 4 - cell / 5][step % 2] * 5 + [cell / 5, cell % 5][step % 2]
            };
            givens = (0..25).map(|cell| givens[source(cell)]).collect();
            let first_place = |value: &u8| givens.iter().position(|it| it == value && *it != 0);
            Vec::from_iter(givens.iter().map(first_place))
        });
        images.min()
    };
    let all = made(&Request { seed: 1, ..request("latin,anti-king", 5, 150) });
    assert_eq!(HashSet::<_>::from_iter(all.iter().map(|it| class(&it.puzzle))).len(), 150);
}

#[test]
fn a_stop_before_the_first_attempt_is_still_a_stop() {
    let (status, _, notes) =
        run("generate --size 12 --variant non-consecutive,anti-knight -n 10000 --timeout 0.05", "");
    assert!(status == 3 && notes.contains("the output is partial"), "{notes}");
}

#[test]
fn other_settings_share_no_solution() {
    let any = request("classic", 9, 20);
    let requests = [
        Request { symmetry: Symmetry::Mirror, ..any.clone() },
        Request { difficulty: Some(Level::Medium.range()), ..any.clone() },
        Request { clues: Some(30..=30), ..any.clone() },
        any,
    ];
    let solutions: HashSet<_> = requests.iter().flat_map(made).map(|it| it.solution).collect();
    assert_eq!(solutions.len(), 80);
}

#[test]
fn an_impossible_request_is_refused_before_any_attempt() {
    let two_empty_rows = format!("--pattern {:x<81}", ".".repeat(18));
    for (flags, cause) in [
        ("--clues 18", "too rare"),
        ("--clues 82", "only 81 cells"),
        ("--clues 30 --symmetry rotate90", "cannot have that many"),
        ("--variant diagonal --clues 7", "fewer than 8"),
        ("--variant anti-king --size 4", "no board of this size"),
        ("--variant windoku --size 6", "windo"),
        ("--variant jigsaw,samurai", "cannot combine"),
        ("--variant twodoku --symmetry mirror", "lacks the symmetry"),
        ("--variant killer --size 16", "above 12"),
        (&two_empty_rows, "row 1 and row 2"),
        (&format!("--pattern {EASY} --size 6"), "81 cells, and the board 36"),
        (&format!("--pattern {EASY} --symmetry mirror"), "lacks the symmetry"),
        (&format!("--pattern {EASY} --clues 25"), "has 30 givens"),
    ] {
        let (status, out, notes) = run(&format!("generate {flags}"), "");
        assert!(status == 2 && out.is_empty() && notes.contains(cause), "{flags}: {notes}");
    }
}
