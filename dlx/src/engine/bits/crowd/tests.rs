//! Seeded properties: a crowd finds what the links find for each question alone.

use rand::seq::IndexedRandom;
use rand::{Rng, SeedableRng};
use rand_pcg::Pcg32;

use super::tuning::Tuning;
use super::{Purpose, gather};
use crate::engine::tests::{in_order, random_problem, visited, with_diagrams};
use crate::engine::{Job, SLICE, Slice};
use crate::puzzles::{Langford, Puzzle, Queens};
use crate::{Case, Engine, Problem, Search, Stop, Stopped, simd};

/// A problem of some kind with all its solutions, unless they are very many.
fn solved_problem(seed: u64, random: &mut Pcg32) -> Option<(Problem, Vec<Vec<usize>>)> {
    let size = seed as usize / 4;
    let problem = match seed % 4 {
        0 => with_diagrams(random, 1 + size % 7, size % 7),
        1 if size.is_multiple_of(8) => Queens::new(4 + size % 5).unwrap().problem().clone(),
        1 if size % 8 == 1 => Langford::new(7).unwrap().problem().clone(),
        _ => random_problem(random, 2 + size % 12, 8 + size % 30),
    };
    let mut all = visited(Search::new(&problem.lowered()).engine(Engine::Links).limit(500));
    all.iter_mut().for_each(|it| it.retain(|&option| option < problem.option_count()));
    (all.len() < 500).then(|| (problem, in_order(all)))
}

/// Some options of one solution and perhaps others, which may clash, repeat or not exist.
fn random_case(problem: &Problem, all: &[Vec<usize>], bars: bool, random: &mut Pcg32) -> Case {
    let mut given = all.choose(random).cloned().unwrap_or_default();
    given.retain(|_| random.random_bool(0.4));
    let mut others = |most: usize| {
        let count = random.random_range(0..=most);
        Vec::from_iter((0..count).map(|_| random.random_range(0..=problem.option_count())))
    };
    given.extend(others(2).into_iter().skip(1));
    Case { given, without: others(3 * usize::from(bars)) }
}

fn allows(case: &Case, solution: &[usize]) -> bool {
    case.given.iter().all(|it| solution.contains(it))
        && !case.without.iter().any(|it| solution.contains(it))
}

#[test]
fn tiny_crowds_agree_with_the_links() {
    let (mut several, mut given_up) = (0, 0);
    for seed in 0..600 {
        let random = &mut Pcg32::seed_from_u64(seed);
        let Some((problem, all)) = solved_problem(seed, random) else { continue };
        let [bars, keeps] = [(); 2].map(|()| random.random_bool(0.6));
        let tuning = Tuning {
            lanes: *[1, 2, 7, 512].choose(random).unwrap(),
            most_nodes: *[3, 10_000].choose(random).unwrap(),
            forcing_percent: *[0, 50, 100].choose(random).unwrap(),
        };
        let purpose = Purpose { chosen: vec![], barred: vec![], bars, keeps, tuning };
        let level = *simd::levels().choose(random).unwrap();
        let Some(mut crowd) = gather(&problem, &purpose, level) else { continue };
        let cases = [(); 12].map(|()| random_case(&problem, &all, bars, random));
        let (jobs, mut slice) = (cases.clone().map(Job::from), Slice::default());
        let mut step = |crowd: &mut dyn super::Crowd| {
            slice.begin(1, false);
            slice.work = SLICE - 1;
            crowd.advance(&jobs, &mut slice)
        };
        // A start must leave nothing of a search that was broken off.
        crowd.start(jobs.len(), 1);
        step(crowd.as_mut());
        let limit = *[1, 2, 5, u64::MAX].choose(random).unwrap();
        crowd.start(jobs.len(), limit);
        let findings = std::iter::repeat_with(|| step(crowd.as_mut())).flatten().next().unwrap();
        for (case, finding) in cases.iter().zip(findings) {
            let own = Vec::from_iter(all.iter().filter(|it| allows(case, it)));
            let expected = limit.min(own.len() as u64);
            let is_cut_short = finding.is_given_up && finding.count < expected;
            assert!(finding.count == expected || is_cut_short, "{seed} {case:?} {finding:?}");
            assert_eq!(finding.solution.is_some(), keeps && finding.count > 0, "{seed}");
            let found = in_order(Vec::from_iter(finding.solution));
            assert!(found.iter().all(|it| own.contains(&it)), "{seed} {case:?}");
            several += usize::from(finding.count > 1);
            given_up += usize::from(is_cut_short);
        }
    }
    assert!(several > 500 && given_up > 20, "only {several} had several, and {given_up} dragged");
}

#[test]
fn each_case_gets_the_answer_that_it_gets_alone() {
    for seed in 0..300 {
        let random = &mut Pcg32::seed_from_u64(seed);
        let Some((problem, all)) = solved_problem(seed, random) else { continue };
        let mut search = Search::new(&problem);
        search.engine(*[Engine::Auto, Engine::Bits, Engine::Links].choose(random).unwrap());
        let mut alone = search.clone();
        search.level(*simd::levels().choose(random).unwrap());
        for bars in [false, true] {
            let shared =
                if bars { random_case(&problem, &all, true, random) } else { Case::default() };
            let limit = *[None, Some(0), Some(1), Some(2), Some(3)].choose(random).unwrap();
            search.given(shared.given.clone()).without(shared.without.clone()).limit(limit);
            let cases = [(); 10].map(|()| random_case(&problem, &all, bars, random));
            let counts = search.count_each(cases.clone()).unwrap();
            let verdicts = search.solve_each(cases.clone()).unwrap();
            for ((case, count), verdict) in cases.into_iter().zip(counts).zip(verdicts) {
                alone.given([shared.given.clone(), case.given].concat()).limit(limit);
                alone.without([shared.without.clone(), case.without].concat());
                assert_eq!((&count, &verdict.count), (&alone.count(), &count), "{seed}");
                assert_eq!(verdict.first, alone.first().unwrap(), "{seed}");
            }
        }
    }
}

#[test]
fn a_case_that_drags_on_is_finished_alone_or_stopped() {
    let queens = Queens::new(12).unwrap();
    let mut cases = vec![Case { given: vec![0, 1], without: vec![] }; 9];
    cases[4] = Case::default();
    let mut search = Search::new(queens.problem());
    let counts = search.count_each(cases.clone()).unwrap();
    assert!(counts[3..6].iter().map(ToString::to_string).eq(["0", "14200", "0"]));

    let looks = std::sync::atomic::AtomicU32::new(0);
    let soon = Stop::when(move || looks.fetch_add(1, std::sync::atomic::Ordering::Relaxed) > 0);
    assert_eq!(search.stop(&soon).count_each(cases), Err(Stopped));
}

#[test]
fn forced_options_are_those_of_a_full_listing() {
    // Two queens in the corner rule out some squares, and leave too many solutions for one slice.
    let queens = Queens::new(14).unwrap();
    for (given, without) in [(vec![0, 16], vec![]), (vec![0], Vec::from_iter(17..28))] {
        let mut search = Search::new(queens.problem());
        let all = visited(search.given(given).without(without));
        let times = |option: &usize| all.iter().filter(|it| it.contains(option)).count();
        let with = |count| Vec::from_iter((0..14 * 14).filter(|option| times(option) == count));
        let forced = search.forced().unwrap().unwrap();
        assert_eq!((forced.always, forced.never), (with(all.len()), with(0)));
    }
}
