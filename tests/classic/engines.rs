//! Every engine, at every SIMD level, agrees with the baseline.

use std::collections::BTreeSet;
use std::mem::replace;

use dlx::simd::Level;
use dlx::{End, Stop, Stopped};
use rand::SeedableRng;
use rand_pcg::Pcg64;
use sudoku_dlx::{
    BacktrackStep, BacktrackTrace, Candidates, Cell, Engine, Grid, Outcome, Puzzle, Solver, Sudoku,
    View,
};

use crate::referee::solves;
use crate::samples::{mixed_puzzles, puzzle};

const ENGINES: [Engine; 3] = [Engine::Simd, Engine::Links, Engine::Bits];
const LIMIT: u64 = 100;

fn solver(engine: Engine, level: Level) -> Solver {
    let mut solver = Solver::new();
    solver.engine(engine).level(level);
    solver
}

fn baseline() -> Solver {
    solver(Engine::Backtrack, dlx::simd::level())
}

fn counts(solver: &mut Solver, puzzles: &[impl Sudoku], limit: u64) -> Vec<u64> {
    let counts = solver.limit(limit).count_batch(puzzles);
    counts.into_iter().map(|count| count.solutions.try_into().unwrap()).collect()
}

fn solvers() -> impl Iterator<Item = Solver> {
    let at_each_level =
        |engine| dlx::simd::levels().into_iter().map(move |level| solver(engine, level));
    ENGINES.into_iter().flat_map(at_each_level)
}

fn solutions_in(outcome: Outcome) -> u64 {
    match outcome {
        Outcome::None => 0,
        Outcome::Unique(_) => 1,
        Outcome::Multiple(_) => 2,
    }
}

#[test]
fn counts_and_verdicts_match_the_baseline() {
    let puzzles = mixed_puzzles(1, 400);
    let expected = counts(&mut baseline(), &puzzles, LIMIT);
    for kind in [0..=0, 1..=1, 2..=LIMIT - 1, LIMIT..=LIMIT] {
        assert!(expected.iter().filter(|&count| kind.contains(count)).count() >= 10, "{kind:?}");
    }
    for mut solver in solvers() {
        assert_eq!(counts(&mut solver, &puzzles, LIMIT), expected);
        let outcomes = solver.solve_batch(&puzzles);
        for ((puzzle, &count), outcome) in puzzles.iter().zip(&expected).zip(outcomes) {
            assert_eq!(solver.count(puzzle).solutions, count.into());
            assert_eq!(solver.solve(puzzle), Ok(outcome));
            assert_eq!(solutions_in(outcome), count.min(2));
            assert!(outcome.any().is_none_or(|solution| solves(&solution, puzzle)));
        }
    }
}

#[test]
fn every_solution_is_listed_once() {
    let baseline = baseline();
    for puzzle in mixed_puzzles(2, 60) {
        let expected: Vec<Grid> = baseline.solutions(&puzzle).take(LIMIT as usize).collect();
        assert!(expected.iter().all(|solution| solves(solution, &puzzle)));
        for solver in solvers().filter(|_| expected.len() < LIMIT as usize) {
            let mut listed: Vec<Grid> = solver.solutions(&puzzle).collect();
            listed.sort();
            assert_eq!(listed, expected);
        }
    }
}

#[test]
fn the_reported_solution_depends_on_nothing_but_the_puzzle() {
    let rng = &mut Pcg64::seed_from_u64(3);
    let mut puzzles: Vec<Candidates> = (0..900).map(|i| (&puzzle(rng, i % 45)).into()).collect();
    puzzles.extend(mixed_puzzles(3, 200));
    // A batch takes one path if it starts with ambiguous puzzles, and another with full grids.
    for givens in [0, 81] {
        puzzles[..4].fill((&puzzle(rng, givens)).into());
        let mut alone = Solver::new();
        let expected: Vec<_> = puzzles.iter().map(|puzzle| alone.solve(puzzle).unwrap()).collect();
        for (puzzle, outcome) in puzzles.iter().zip(&expected) {
            assert_eq!(alone.solutions(puzzle).next(), outcome.any());
        }
        for level in dlx::simd::levels() {
            for threads in [0, 1, 3] {
                let mut solver = solver(Engine::Simd, level);
                solver.threads(threads);
                assert!(solver.solve_batch(&puzzles) == expected, "{level:?}, {threads} threads");
            }
        }
    }
}

#[test]
fn a_batch_on_the_matrix_gives_each_puzzle_the_answers_that_it_gets_alone() {
    let rng = &mut Pcg64::seed_from_u64(5);
    let givens = Vec::from_iter((0..300).map(|i| Candidates::from(&puzzle(rng, 24 + i % 40))));
    for puzzles in [givens, mixed_puzzles(5, 100)] {
        let mut alone = solver(Engine::Bits, dlx::simd::level());
        let expected = Vec::from_iter(puzzles.iter().map(|puzzle| alone.solve(puzzle).unwrap()));
        let any = Vec::from_iter(expected.iter().map(|outcome| outcome.any()));
        for (level, threads) in dlx::simd::levels().into_iter().zip(1..) {
            let mut solver = solver(Engine::Bits, level);
            assert!(solver.threads(threads).solve_batch(&puzzles) == expected, "{level:?}");
            assert!(solver.any_batch(&puzzles) == any, "{level:?}");
        }
    }
}

#[test]
fn true_candidates_are_the_same_on_every_engine_and_in_a_batch() {
    let puzzles = mixed_puzzles(6, 30);
    let mut links = solver(Engine::Links, dlx::simd::level());
    let expected = Vec::from_iter(puzzles.iter().map(|puzzle| links.candidates(puzzle).unwrap()));
    for engine in [Engine::Auto, Engine::Bits] {
        assert_eq!(Solver::new().engine(engine).candidates_batch(&puzzles), expected);
    }
}

#[test]
fn limits_are_met_exactly() {
    for mut solver in solvers() {
        for limit in [0, 1, 2, 33, 5000] {
            assert_eq!(solver.limit(limit).count(&Grid::EMPTY).to_string(), format!("{limit}+"));
            assert_eq!(counts(&mut solver, &[Grid::EMPTY; 9], limit), [limit; 9]);
        }
        let listed: BTreeSet<Grid> = solver.limit(500).solutions(&Grid::EMPTY).collect();
        assert_eq!(listed.len(), 500);
    }
}

#[test]
fn a_cell_without_candidates_leaves_no_solution() {
    for cell in 0..81 {
        let mut masks = [0x1ff; 81];
        masks[cell] = 0;
        let puzzles = [Candidates::from_masks(masks); 9];
        assert_eq!(Solver::new().solve_batch(&puzzles), [Outcome::None; 9]);
    }
}

#[test]
fn a_stopped_search_is_not_an_answer_and_spoils_no_later_one() {
    for mut solver in solvers().chain([baseline()]) {
        let stop = Stop::new();
        solver.stop(&stop);
        let count = std::thread::scope(|scope| {
            let counting = scope.spawn(|| solver.count(&Grid::EMPTY));
            std::thread::sleep(std::time::Duration::from_millis(5));
            stop.request();
            counting.join().unwrap()
        });
        assert_eq!(count.end, End::Stopped);
        assert_eq!(solver.solve(&Grid::EMPTY), Err(Stopped));
        assert_eq!(solver.solve_batch(&[Grid::EMPTY; 9]), []);
        let mut solutions = solver.solutions(&Grid::EMPTY);
        assert_eq!((solutions.next(), solutions.end()), (None, Some(End::Stopped)));
        assert_eq!(solver.stop(&Stop::new()).limit(100).count(&Grid::EMPTY).to_string(), "100+");
    }
}

#[test]
fn a_batch_may_mix_sizes_and_rules() {
    let grids = mixed_puzzles(4, 300);
    let others = ["1.....2..3.....4", "................"].map(|it| it.parse::<Puzzle>().unwrap());
    let mut puzzles: Vec<View> = grids.iter().map(Sudoku::view).collect();
    for (place, other) in [0, 1, 150, 303].into_iter().zip(others.iter().cycle()) {
        puzzles.insert(place, other.view());
    }
    let outcomes: Vec<_> = puzzles.iter().map(|puzzle| puzzle.puzzle().solve()).collect();
    let listed = |puzzle: &View| puzzle.puzzle().solutions().take(300).count() as u64;
    for threads in [1, 3] {
        let mut solver = Solver::new();
        assert_eq!(solver.threads(threads).solve_batch(&puzzles), outcomes);
        let is_solvable = outcomes.iter().map(|outcome| *outcome != Outcome::None);
        assert!(solver.any_batch(&puzzles).iter().map(Option::is_some).eq(is_solvable));
        assert_eq!(counts(&mut solver, &puzzles, 300), Vec::from_iter(puzzles.iter().map(listed)));
    }
}

#[test]
fn the_baselines_trace_replays_its_search() {
    let rng = &mut Pcg64::seed_from_u64(5);
    for puzzle in [32, 36, 50, 81].map(|givens| puzzle(rng, givens)) {
        let (mut board, mut nodes, mut found) = (*puzzle.digits(), 1, Vec::new());
        let index = |cell| (0..81).find(|&index| Cell::at(index, 9) == cell).unwrap();
        for step in BacktrackTrace::new(&puzzle) {
            match step {
                BacktrackStep::Place(cell, digit) => {
                    assert_eq!(replace(&mut board[index(cell)], digit), 0);
                    nodes += 1;
                }
                BacktrackStep::Remove(cell, digit) => {
                    assert_eq!(replace(&mut board[index(cell)], 0), digit)
                }
                BacktrackStep::Solution(grid) => {
                    assert_eq!(grid.digits(), &board);
                    found.push(grid);
                }
            }
        }
        let solver = baseline();
        assert_eq!(found, Vec::from_iter(solver.solutions(&puzzle)));
        assert_eq!((&board, nodes), (puzzle.digits(), solver.stats().nodes()));
    }
}

#[test]
fn a_sparse_grid_with_a_hidden_contradiction_takes_few_guesses() {
    // A search that keeps to the emptiest houses takes over 100,000 nodes on each.
    for (puzzle, is_solvable) in [
        (".1...............13...........12.3..2...............2....................2.......", true),
        (
            "...6......2........18...3...............76...4.92...............81...7....2...13.",
            false,
        ),
    ] {
        let mut solver = Solver::new();
        let outcome = solver.solve(&puzzle.parse::<Grid>().unwrap()).unwrap();
        assert_eq!(outcome.any().is_some(), is_solvable, "{puzzle}");
        assert!(solver.stats().nodes() < 1000, "{puzzle}");
    }
}
