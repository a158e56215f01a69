//! Seeded properties: every engine, SIMD level and thread count agrees with brute force.
//!
//! They are here, and not in `tests/`, because they lower the bits engine's private thresholds.

use std::ops::ControlFlow;

use rand::seq::{IndexedRandom, IteratorRandom, SliceRandom, index};
use rand::{Rng, SeedableRng};
use rand_pcg::Pcg32;

use super::bits::tuning::{TUNING, Tuning};
use super::{Bits, Job, Links, Slice, Walk};
use crate::{Cursor, Engine, Entry, Problem, Search, Subtree, simd};
use crate::{Diagram, Variable};

const ENGINES: [Engine; 4] = [Engine::Auto, Engine::Links, Engine::Bits, Engine::Learn];

/// A problem with up to `options` options, and perhaps colours and multiplicities.
pub(crate) fn random_problem(random: &mut Pcg32, items: usize, options: usize) -> Problem {
    let [has_colours, has_bounds] = [(); 2].map(|()| random.random_bool(0.5));
    let mut builder = Problem::builder();
    let mut item = |random: &mut Pcg32| match random.random_range(0..10) {
        0..3 => (builder.secondary(), has_colours),
        3..6 if has_bounds => {
            let low = random.random_range(0..3);
            (builder.primary_between(low..=random.random_range(low.max(1)..6)), false)
        }
        _ => (builder.primary(), false),
    };
    let items = Vec::from_iter((0..random.random_range(items / 2..=items)).map(|_| item(random)));
    for _ in 0..random.random_range(options / 2..=options) {
        let length = *[0, 1, 1, 2, 2, 2, 3, 3, 4].choose(random).unwrap();
        let held = index::sample(random, items.len(), length.min(items.len()));
        builder.option(held.iter().map(|at| {
            let (item, may_be_coloured) = items[at];
            let is_coloured = may_be_coloured && random.random_bool(0.8);
            Entry { item, colour: is_coloured.then(|| random.random_range(0..3)) }
        }));
    }
    builder.build().unwrap()
}

/// Variables that share items with a random problem, and random machines on them. A variable may be
/// in two layers of one, and an option may be in two variables or have no value.
pub(crate) fn with_diagrams(random: &mut Pcg32, variables: usize, others: usize) -> Problem {
    let rest = random_problem(random, 4, others);
    let mut builder = rest.builder_with_same_items();
    let layers = Vec::from_iter((0..variables).map(|_| builder.primary()));
    let mut values = vec![Vec::new(); variables];
    for own in (0..variables).flat_map(|own| [own; 4]) {
        let other = Some(random.random_range(0..8 * variables)).filter(|&it| it < variables);
        let held = Vec::from_iter([own].into_iter().chain(other.filter(|&it| it != own)));
        let shared = rest.options().choose(random).filter(|_| random.random_bool(0.2));
        let entries = held.iter().map(|&at| layers[at].into());
        let option = builder.option(entries.chain(shared.unwrap_or_default().iter().copied()));
        for at in held {
            values[at]
                .extend(random.random_bool(0.95).then(|| (option, random.random_range(0..4))));
        }
    }
    rest.options().for_each(|option| _ = builder.option(option.iter().copied()));
    let all =
        Vec::from_iter(layers.iter().zip(values).map(|(&it, values)| Variable::new(it, values)));
    for _ in 0..random.random_range(1..=variables) {
        let read = Vec::from_iter((0..random.random_range(1..6)).flat_map(|_| all.choose(random)));
        let next = [(); 16].map(|()| random.random_bool(0.9).then(|| random.random_range(0..4)));
        let step = |state: &usize, _, value: i64| next[4 * state + value as usize];
        builder.constrain(Diagram::machine("rule", read, 0, step, |&state| state > 0).unwrap());
    }
    builder.build().unwrap()
}

/// Puts every set of options to the checker.
pub(crate) fn brute_force(problem: &Problem) -> Vec<Vec<usize>> {
    let options = 0..problem.option_count();
    let set = |bits: u32| Vec::from_iter(options.clone().filter(|option| bits >> option & 1 == 1));
    in_order((0..1 << options.end).map(set).filter(|set| problem.check(set).is_ok()).collect())
}

pub(crate) fn in_order(mut solutions: Vec<Vec<usize>>) -> Vec<Vec<usize>> {
    solutions.iter_mut().for_each(|solution| solution.sort_unstable());
    solutions.sort_unstable();
    solutions
}

pub(crate) fn visited(search: &mut Search) -> Vec<Vec<usize>> {
    let mut solutions = Vec::new();
    search.visit(|solution| {
        solutions.push(solution.to_vec());
        ControlFlow::Continue(())
    });
    in_order(solutions)
}

/// Thresholds so low that a few nodes overflow a wave, get new frames and outgrow a dive.
fn low_tuning(random: &mut Pcg32) -> Tuning {
    Tuning {
        lanes: *[1, 2, 3, 7, 100].choose(random).unwrap(),
        head_start: random.random_range(0..2),
        most_waves: *[8, 40, 1000].choose(random).unwrap(),
        overdue: 0,
        forced_percent: [*[0, 50, 100].choose(random).unwrap(); 2],
        small_frame: *[0, 1000].choose(random).unwrap(),
        compact_percent: [random.random_range(50..=100); 2],
        widest: *[1, 2, 64].choose(random).unwrap(),
        long_list: random.random_range(0..8),
        first_restart: *[1, 100, 10_000].choose(random).unwrap(),
        sorting_delay: *[0, 0, 1].choose(random).unwrap(),
        block: *[1, 3, 8, 64].choose(random).unwrap(),
        least_gain: random.random_range(0..3),
        few_in_a_block: random.random_range(0..2),
        many_solutions: random.random_range(0..3),
        few_dead: random.random_range(0..3),
    }
}

/// Walks in the shortest slices, and gives parts away at random to be walked later.
/// Gives the number of solutions, and those that were kept.
pub(crate) fn walk_in_parts(
    walker: &mut dyn Walk,
    keeps: bool,
    random: &mut Pcg32,
) -> (usize, Vec<Vec<usize>>) {
    let (mut count, mut solutions, mut slice) = (0, Vec::new(), Slice::default());
    let mut jobs: Vec<Job> = vec![Subtree::root().job()];
    while let Some(job) = jobs.pop() {
        walker.start(&Job {
            shuffle: random.random_bool(0.2).then(|| random.random()),
            ..job.clone()
        });
        let mut is_finished = false;
        while !is_finished {
            slice.begin(1, keeps);
            slice.work = super::slice::SLICE - 1;
            is_finished = walker.advance(&mut slice);
            count += slice.count as usize;
            solutions.extend((0..).map_while(|index| slice.solution(index)).map(Vec::from));
            if random.random_bool(0.2) {
                jobs.extend(walker.donate());
            }
            assert!((0.0..=job.share * 1.001).contains(&walker.share_left()));
        }
    }
    (count, in_order(solutions))
}

fn check_everything(problem: &Problem, expected: &[Vec<usize>], random: &mut Pcg32) {
    for engine in ENGINES {
        let first = Search::new(problem).engine(engine).first().unwrap();
        assert_eq!(first.is_some(), !expected.is_empty(), "{engine:?} {problem:?}");
        assert!(first.iter().all(|first| expected.contains(first)), "{engine:?} {problem:?}");
        let order = Vec::from_iter(Search::new(problem).engine(engine).solutions());
        for level in simd::levels() {
            let mut search = Search::new(problem);
            search.engine(engine).level(level).threads(random.random_range(1..=3));
            assert_eq!(search.count().to_string(), expected.len().to_string(), "{problem:?}");
            assert_eq!(visited(&mut search), expected, "{engine:?} {level:?} {problem:?}");
            assert_eq!(search.first().unwrap(), first, "{engine:?} {level:?} {problem:?}");
            assert!(search.solutions().eq(order.iter().cloned()), "{engine:?} {problem:?}");
        }
    }
    assert_eq!(walk_in_parts(&mut Links::new(problem), true, random).1, expected, "{problem:?}");
    for level in simd::levels() {
        let tuning = low_tuning(random);
        let mut walker = Bits::tuned(problem, level, tuning);
        assert_eq!(walk_in_parts(&mut walker, true, random).1, expected, "{tuning:?} {problem:?}");
        let count = walk_in_parts(&mut walker, false, random).0;
        assert_eq!(count, expected.len(), "{tuning:?} {problem:?}");
    }
}

#[test]
fn small_problems_agree_with_brute_force() {
    let mut solved = 0;
    for seed in 0..1000 {
        let random = &mut Pcg32::seed_from_u64(seed);
        let problem = random_problem(random, 1 + seed as usize % 6, 12);
        let expected = brute_force(&problem);
        solved += usize::from(expected.len() > 1);
        check_everything(&problem, &expected, random);
    }
    assert!(solved > 300, "only {solved} problems had several solutions");
}

/// These fill whole waves and start threads. The links are the reference, and the checker theirs.
#[test]
fn larger_problems_agree_with_the_links() {
    let mut large = 0;
    for seed in 0..60 {
        let random = &mut Pcg32::seed_from_u64(seed);
        let problem = random_problem(random, 16, 60);
        let expected = visited(Search::new(&problem).engine(Engine::Links).limit(8000));
        if expected.len() < 8000 {
            assert!(expected.iter().all(|solution| problem.check(solution).is_ok()));
            assert!(expected.windows(2).all(|pair| pair[0] != pair[1]));
            large += usize::from(expected.len() > 1000);
            check_everything(&problem, &expected, random);
        }
    }
    assert!(large >= 5, "only {large} problems were large");
}

#[test]
fn diagrams_in_bits_agree_with_the_links_on_the_lowered_problem() {
    let (mut solved, mut large) = (0, 0);
    for seed in 0..300 {
        let random = &mut Pcg32::seed_from_u64(seed);
        let problem = with_diagrams(random, 1 + seed as usize % 9, seed as usize % 7);
        let mut expected =
            visited(Search::new(&problem.lowered()).engine(Engine::Links).limit(3000));
        if expected.len() == 3000 {
            continue;
        }
        expected.iter_mut().for_each(|it| it.retain(|&option| option < problem.option_count()));
        let expected = in_order(expected);
        solved += usize::from(!expected.is_empty());
        large += usize::from(expected.len() > 512);
        let level = *simd::levels().choose(random).unwrap();
        for tuning in [low_tuning(random), Tuning { head_start: 0, ..TUNING }] {
            let mut bits = Bits::tuned(&problem, level, tuning);
            assert_eq!(walk_in_parts(&mut bits, true, random).1, expected, "{seed} {tuning:?}");
            assert_eq!(walk_in_parts(&mut bits, false, random).0, expected.len(), "{seed}");
        }
    }
    assert!(solved > 100 && large > 5, "only {solved} had solutions, and {large} had many");
}

#[test]
fn given_options_and_subtrees_keep_to_their_solutions() {
    for seed in 0..300 {
        let random = &mut Pcg32::seed_from_u64(seed);
        let problem = random_problem(random, 5, 11);
        let expected = brute_force(&problem);
        let given = [(); 2].map(|()| random.random_range(0..=problem.option_count()));
        let mut with_given = expected.clone();
        with_given.retain(|solution| given.iter().all(|option| solution.contains(option)));

        let mut cursor = Cursor::new(&problem);
        let mut split = |part: Subtree| match cursor.split(&part) {
            children if children.is_empty() => vec![part],
            children => children,
        };
        let parts = Vec::from_iter(split(Subtree::root()).into_iter().flat_map(split));
        for engine in ENGINES {
            let mut search = Search::new(&problem);
            assert_eq!(visited(search.engine(engine).given(given)), with_given, "{problem:?}");
            let found = parts.iter().flat_map(|part| visited(search.given([]).within(part.job())));
            assert_eq!(in_order(found.collect()), expected, "{engine:?} {problem:?}");
        }
    }
}

/// A long band whose items and options are in a random order. Runs of six items cover it, in two
/// ways at each of five places, and many more options lie within 35 items.
fn shuffled_band(random: &mut Pcg32) -> Problem {
    let mut builder = Problem::builder();
    let mut items = Vec::from_iter((0..600).map(|_| builder.primary()));
    items.shuffle(random);
    let mut options = Vec::from_iter(items.chunks(6).map(Vec::from));
    for start in [0, 1, 120, 121, 240, 241, 360, 361, 480, 481] {
        options.push(items[start..].iter().step_by(2).take(6).copied().collect());
    }
    for _ in 0..9000 {
        let near = &items[random.random_range(0..=items.len() - 35)..][..35];
        options.push(near.choose_multiple(random, 9).copied().collect());
    }
    options.shuffle(random);
    options.into_iter().for_each(|option| _ = builder.option(option));
    builder.build().unwrap()
}

#[test]
fn blocks_save_work_on_a_shuffled_band_and_leave_no_trace_in_the_next_search() {
    let problem = shuffled_band(&mut Pcg32::seed_from_u64(1));
    let search = |bits: &mut Bits| {
        let (mut solutions, mut work, mut slice) = (Vec::new(), 0, Slice::default());
        bits.start(&Subtree::root().job());
        loop {
            slice.begin(u64::MAX, true);
            let is_finished = bits.advance(&mut slice);
            solutions.extend((0..).map_while(|index| slice.solution(index)).map(Vec::from));
            work += slice.work;
            if is_finished {
                return (solutions, work);
            }
        }
    };
    let top_alone = |sorting_delay| {
        Bits::tuned(
            &problem,
            simd::level(),
            Tuning { head_start: 1 << 30, sorting_delay, ..TUNING },
        )
    };
    let (mut by_blocks, mut by_flags) = (top_alone(1), top_alone(1 << 30));
    let ((solutions, work), (_, work_by_flags)) = (search(&mut by_blocks), search(&mut by_flags));
    assert!(work < work_by_flags * 4 / 5, "{work} is not much below {work_by_flags}");
    assert_eq!(search(&mut by_blocks).0, solutions);
    assert!(solutions.len() >= 32);
    assert_eq!(in_order(solutions), visited(Search::new(&problem).engine(Engine::Links)));
}
