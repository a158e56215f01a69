//! Every question goes through the race, and gets the same answer on any CPU and threads.

use std::ops::ControlFlow;
use std::time::Duration;

use dlx::long::{Counter, Shard};
use dlx::puzzles::{Puzzle, Queens};
use dlx::{Engine, Entry, Problem, SampleError, Search, simd};
use rand::prelude::*;
use rand_pcg::Pcg32;

use crate::pigeons::pigeons;

/// Many free choices of two, which plain search takes first, before a knot of random tables.
fn knot(random: &mut Pcg32, choices: usize) -> Problem {
    let mut builder = Problem::builder();
    for _ in 0..choices {
        let item = builder.primary();
        (0..2).for_each(|_| _ = builder.option([item]));
    }
    let cells = [(); 45].map(|()| builder.secondary());
    for _ in 0..52 {
        let (table, scope) = (builder.primary(), Vec::from_iter(cells.choose_multiple(random, 3)));
        for row in (0..27).filter(|_| random.random_bool(0.43)) {
            let colours = scope.iter().zip([row % 3, row / 3 % 3, row / 9]);
            builder.option(colours.map(|(cell, it)| cell.coloured(it)).chain([Entry::from(table)]));
        }
    }
    builder.build().unwrap()
}

fn visited(search: &mut Search) -> Vec<Vec<usize>> {
    let mut solutions = Vec::new();
    search.visit(|solution| {
        solutions.push(solution.to_vec());
        ControlFlow::Continue(())
    });
    solutions.iter_mut().for_each(|solution| solution.sort_unstable());
    solutions.sort();
    solutions
}

#[test]
fn every_question_is_refuted_with_a_proof() {
    let problem = pigeons(30);
    for threads in [1, 3] {
        let mut search = Search::new(&problem);
        search.threads(threads);
        assert_eq!(search.first(), Ok(None));
        assert!(search.proof().unwrap().holds(&problem, &[], &[]));
        assert_eq!(search.solutions().next(), None);
        assert_eq!(visited(&mut search), [[]; 0]);
        assert_eq!(search.count().to_string(), "0");
        assert_eq!(search.progress().engine(), "prices");
        assert_eq!(search.sample(1, 0, Duration::MAX), Err(SampleError::NoSolution));
        let probing = dlx::Probing { time: Duration::MAX, ..Default::default() };
        assert_eq!(search.estimate(probing).unwrap().exact, Some(0u8.into()));
        for shard in [Shard::WHOLE, Shard::new(1, 3).unwrap()] {
            let record = Counter::new().threads(threads).record(&problem, shard, None).unwrap();
            assert_eq!(record.count().to_string(), "0");
        }
    }
}

#[test]
fn every_question_finds_solutions_where_plain_search_is_stuck() {
    let queens = Queens::new(100).unwrap();
    let mut search = Search::new(queens.problem());
    let few = Vec::from_iter(search.solutions().take(20));
    assert_eq!(search.first().unwrap().as_ref(), few.first());
    assert!(few.iter().all(|solution| queens.problem().check(solution).is_ok()));
    for (level, threads) in simd::levels().into_iter().zip([3, 1, 2, 1]) {
        search.level(level).threads(threads).limit(20);
        assert_eq!(Vec::from_iter(search.solutions()), few);
        assert_eq!(search.count().to_string(), "20+");
        assert!(visited(&mut search).is_sorted_by(|a, b| a < b));
    }
    let record = Counter::new().limit(2).record(queens.problem(), Shard::WHOLE, None).unwrap();
    assert_eq!(record.count().to_string(), "2+");
}

#[test]
fn a_race_takes_the_same_turns_whatever_was_searched_before() {
    let queens = Queens::new(65).unwrap();
    let run = |search: &mut Search| (search.first(), search.progress().nodes());
    for engine in [Engine::Auto, Engine::Bits, Engine::Links, Engine::Learn] {
        let mut search = Search::new(queens.problem());
        let fresh = run(search.engine(engine));
        assert!(matches!(search.given([7]).first(), Ok(Some(_))));
        assert_eq!(run(search.given([])), fresh, "{engine:?}");
    }
}

#[test]
fn the_race_agrees_with_the_links() {
    let random = &mut Pcg32::seed_from_u64(1);
    for case in 0..12 {
        let problem = knot(random, 3);
        let expected = visited(Search::new(&problem).engine(Engine::Links));
        let mut search = Search::new(&problem);
        search.threads(1 + case % 3);
        assert_eq!(visited(&mut search), expected, "case {case}");
        assert_eq!(search.count().solutions, expected.len().into(), "case {case}");
        assert_eq!(search.solutions().count(), expected.len(), "case {case}");
    }
}

#[test]
fn options_can_be_barred() {
    let queens = Queens::new(6).unwrap();
    let mut search = Search::new(queens.problem());
    let all = visited(&mut search);
    let option = all[0][0];
    let without = Vec::from_iter(all.iter().filter(|it| !it.contains(&option)).cloned());
    assert_eq!(visited(search.without([option, usize::MAX])), without);
    assert_eq!(search.given([option]).first(), Ok(None));
    assert_eq!(visited(search.without([])), all[..1]);
}
