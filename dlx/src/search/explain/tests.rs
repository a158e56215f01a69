//! Seeded properties of `forced` and `explain`, held to the full list of solutions by the links.

use std::time::Duration;

use rand::seq::index;
use rand::{Rng, SeedableRng};
use rand_pcg::Pcg32;

use super::Requirement::{self, Demand, Given, Limit, Without};
use crate::engine::tests::random_problem;
use crate::{Argument, Conflict, Diagram, Engine, Forced, Item, Problem, Search};

const ENGINES: [Engine; 3] = [Engine::Auto, Engine::Learn, Engine::Links];

/// Variables that must differ here and there, with sums over them.
fn random_sums(random: &mut Pcg32) -> Problem {
    let mut builder = Problem::builder();
    let houses = [(); 2].map(|()| [(); 3].map(|()| builder.secondary()));
    let cells = [0, 0, 1, 1, 1].map(|at| builder.variable(0..3, |it| [houses[at][it as usize]]));
    for _ in 0..3 {
        let terms = Vec::from_iter(index::sample(random, 5, 2).iter().map(|at| cells[at].clone()));
        let total = random.random_range(0..4);
        builder.constrain(Diagram::sum("a sum", &terms, total..=total + 1).unwrap());
    }
    builder.build().unwrap()
}

/// A problem, and a search of it that is often given or denied an option.
fn random_question(random: &mut Pcg32, items: usize, options: usize) -> (Search, Vec<Requirement>) {
    let has_sums = random.random_bool(0.25);
    let problem =
        if has_sums { random_sums(random) } else { random_problem(random, items, options) };
    let mut some = || {
        let count = [0, 0, 1, 2][random.random_range(0..4)];
        index::sample(random, problem.option_count(), count).into_vec()
    };
    let (given, without, mut search) = (some(), some(), Search::new(&problem));
    search.given(given.clone()).without(without.clone());
    (search, given.into_iter().map(Given).chain(without.into_iter().map(Without)).collect())
}

/// Whether the links find a solution when only some requirements hold.
fn is_solvable(problem: &Problem, holds: impl Fn(Requirement) -> bool) -> bool {
    let diagrams = problem.diagrams().iter().enumerate();
    let diagrams = Vec::from_iter(diagrams.filter(|&(at, _)| holds(Requirement::Diagram(at))));
    let is_layer = |item: Item| diagrams.iter().any(|(_, it)| it.items().contains(&item));
    let is_limited = |item| is_layer(item) || holds(Limit(item));
    let mut builder = Problem::builder();
    for item in problem.items() {
        let Some(bounds) = problem.bounds(item) else {
            builder.secondary();
            continue;
        };
        let least = if is_layer(item) || holds(Demand(item)) { *bounds.start() } else { 0 };
        builder.primary_between(least..=if is_limited(item) { *bounds.end() } else { u32::MAX });
    }
    for entries in problem.options() {
        let entries = entries.iter().copied();
        builder.option(entries.filter(|it| problem.is_primary(it.item) || is_limited(it.item)));
    }
    diagrams.iter().for_each(|&(_, diagram)| _ = builder.constrain(diagram.clone()));
    let those = |kind: fn(usize) -> Requirement| {
        Vec::from_iter((0..problem.option_count()).filter(|&it| holds(kind(it))))
    };
    let mut search = Search::new(&builder.build().unwrap());
    search.engine(Engine::Links).given(those(Given)).without(those(Without));
    search.first().unwrap().is_some()
}

fn check_minimal(problem: &Problem, conflict: &Conflict) {
    let mut named = Vec::from_iter(conflict.items.iter().copied().map(Demand));
    let place = |diagram| problem.diagrams().iter().position(|it| it == diagram).unwrap();
    named.extend(conflict.diagrams.iter().map(place).map(Requirement::Diagram));
    named.extend(conflict.given.iter().copied().map(Given));
    named.extend(conflict.without.iter().copied().map(Without));
    assert!(conflict.is_minimal);
    for waived in named.iter().copied().map(Some).chain([None]) {
        let holds = |it| matches!(it, Limit(_)) || named.contains(&it) && Some(it) != waived;
        assert_eq!(is_solvable(problem, holds), waived.is_some(), "{conflict:?} {problem:?}");
    }
}

#[test]
fn forced_options_agree_with_the_full_list() {
    let mut long = 0;
    for seed in 0..200 {
        let random = &mut Pcg32::seed_from_u64(seed);
        let (mut search, _) = random_question(random, 18, 50);
        let all = Vec::from_iter(search.engine(Engine::Links).limit(10_000).solutions());
        if all.len() == 10_000 {
            continue;
        }
        long += usize::from(all.len() > 2000);
        let options = 0..search.problem().option_count();
        let those = |is_in| {
            options.clone().filter(|it| all.iter().all(|all| all.contains(it) == is_in)).collect()
        };
        let expected =
            (!all.is_empty()).then(|| Forced { always: those(true), never: those(false) });
        for engine in ENGINES {
            assert_eq!(search.engine(engine).forced().unwrap(), expected, "{seed} {engine:?}");
        }
    }
    assert!(long >= 5, "only {long} had too many solutions to list at once");
}

#[test]
fn forced_options_obey_diagrams_among_countless_solutions() {
    let mut builder = Problem::builder();
    let dice = [(); 30].map(|()| builder.variable(1..=6, |_| None::<Item>));
    builder.constrain(Diagram::sum("high", &dice[..2], 11..=11).unwrap());
    builder.constrain(Diagram::sum("low", &dice[1..3], 6..=6).unwrap());
    let forced = Search::new(&builder.build().unwrap()).forced().unwrap().unwrap();
    assert_eq!(forced.always, [5, 10, 12]);
    assert_eq!(forced.never, Vec::from_iter((0..18).filter(|it| !forced.always.contains(it))));
}

#[test]
fn conflicts_are_unsolvable_and_minimal() {
    let (mut large, mut with_diagrams) = (0, 0);
    for seed in 0..400 {
        let random = &mut Pcg32::seed_from_u64(seed);
        let (mut search, _) = random_question(random, 14, 22);
        let has_solution = search.engine(Engine::Links).first().unwrap().is_some();
        for engine in ENGINES {
            let conflict = search.engine(engine).explain().unwrap();
            assert_eq!(conflict.is_none(), has_solution, "{seed} {engine:?}");
            if let Some(conflict) = conflict {
                check_minimal(search.problem(), &conflict);
                large += usize::from(conflict.items.len() > 2);
                with_diagrams += usize::from(!conflict.diagrams.is_empty());
            }
        }
    }
    assert!(large >= 20 && with_diagrams >= 20, "{large} {with_diagrams}");
}

#[test]
fn blamed_groups_are_unsolvable_and_minimal() {
    let mut large = 0;
    for seed in 0..300 {
        let random = &mut Pcg32::seed_from_u64(seed);
        let (mut search, fixed) = random_question(random, 10, 16);
        let problem = search.problem().clone();
        let mut all = Vec::from_iter(problem.items().flat_map(|item| [Demand(item), Limit(item)]));
        all.extend((0..problem.diagrams().len()).map(Requirement::Diagram));
        all.extend([Given(0), Without(1)]);
        let mut group = || Vec::from_iter(all.iter().copied().filter(|_| random.random_bool(0.25)));
        let groups = [(); 7].map(|()| group());
        let is_solvable = |on: &[usize]| {
            is_solvable(&problem, |it| {
                let is_choice = matches!(it, Given(_) | Without(_));
                let is_background = !is_choice && groups.iter().all(|group| !group.contains(&it));
                is_background
                    || fixed.contains(&it)
                    || on.iter().any(|&at| groups[at].contains(&it))
            })
        };
        for engine in ENGINES {
            let Some(blame) = search.engine(engine).explain_groups(&groups, Duration::MAX).unwrap()
            else {
                assert!(is_solvable(&Vec::from_iter(0..7)), "{seed} {engine:?}");
                continue;
            };
            assert!(blame.is_minimal && !is_solvable(&blame.groups), "{seed} {engine:?}");
            for waived in &blame.groups {
                let rest = Vec::from_iter(blame.groups.iter().copied().filter(|it| it != waived));
                assert!(is_solvable(&rest), "{seed} {engine:?}");
            }
            large += usize::from(blame.groups.len() > 1);
        }
    }
    assert!(large >= 50, "{large}");
}

#[test]
fn too_many_pigeons_are_counted() {
    let mut builder = Problem::builder();
    let bystander = builder.primary();
    let (pigeons, holes) =
        ([(); 31].map(|()| builder.primary()), [(); 30].map(|()| builder.secondary()));
    builder.option([bystander]);
    for pigeon in pigeons {
        holes.iter().for_each(|&hole| _ = builder.option([pigeon, hole]));
    }
    let conflict = Search::new(&builder.build().unwrap()).explain().unwrap().unwrap();
    assert_eq!(conflict.items, pigeons);
    let argument = conflict.proof.unwrap().argument();
    assert_eq!(argument, Argument::Counting { needed: 31, available: 30 });
}

#[test]
fn a_short_staffed_rota_needs_one_shift_more_than_its_staff_can_work() {
    let (mut builder, random) = (Problem::builder(), &mut Pcg32::seed_from_u64(20));
    let shifts = [(); 28].map(|()| [(); 3].map(|()| builder.primary_between(5..=5)));
    for _ in 0..20 {
        let load = builder.primary_between(0..=20);
        for day in shifts {
            let once = builder.secondary();
            for shift in day.into_iter().filter(|_| random.random_bool(0.8)) {
                builder.option([shift, load, once]);
            }
        }
    }
    let conflict = Search::new(&builder.build().unwrap()).explain().unwrap().unwrap();
    assert_eq!((conflict.items.len(), conflict.is_minimal), (20 * 20 / 5 + 1, true));
}

#[test]
fn a_million_items_are_the_most_to_explain() {
    for (items, fits) in [(super::MOST_ITEMS, true), (super::MOST_ITEMS + 1, false)] {
        let mut builder = Problem::builder();
        (0..items).for_each(|_| _ = builder.secondary());
        assert_eq!(Search::new(&builder.build().unwrap()).check_explainable().is_ok(), fits);
    }
}
