//! The race beside the best single engine: on problems that plain search cannot settle, and on
//! listings, where it should cost next to nothing. Every answer is checked.

#[path = "../tests/problems/pigeons.rs"]
mod pigeons;

use criterion::{Criterion, criterion_group, criterion_main};
use dlx::puzzles::{Langford, Puzzle, Queens, Tiling};
use dlx::{Engine, Problem, Search};
use pigeons::pigeons;
use rand::prelude::*;
use rand_pcg::Pcg32;

/// Dominoes on a board without two opposite corners.
fn mutilated(side: usize) -> Problem {
    let (short, full) = ("#".repeat(side - 1), "#".repeat(side) + "\n");
    let rows = format!(".{short}\n{}{short}.", full.repeat(side - 2));
    format!("piece D any\n##\nboard\n{rows}").parse::<Tiling>().unwrap().problem().clone()
}

/// The empty 9x9 Sudoku with these regions.
fn jigsaw(regions: &str) -> Problem {
    let mut builder = Problem::builder();
    let [cells, rows, columns, boxes] = [(); 4].map(|()| [(); 81].map(|()| builder.primary()));
    for (cell, region) in regions.bytes().map(|it| usize::from(it - b'A')).enumerate() {
        for digit in 0..9 {
            let [row, column, region] = [cell / 9, cell % 9, region].map(|house| 9 * house + digit);
            builder.option([cells[cell], rows[row], columns[column], boxes[region]]);
        }
    }
    builder.build().unwrap()
}

/// Four weeks of three shifts, with leave, a weekly limit, and no early shift after a night.
fn rota(nurses: u32) -> Problem {
    let (mut builder, mut random) = (Problem::builder(), Pcg32::seed_from_u64(1));
    let staff = [nurses / 4, nurses / 5, nurses / 10];
    let days = [(); 28].map(|()| staff.map(|need| builder.primary_between(need..=need)));
    for _ in 0..nurses {
        let total = builder.primary_between(14..=17);
        let weeks = [(); 4].map(|()| builder.primary_between(0..=5));
        let mornings = [(); 29].map(|()| builder.secondary());
        for (day, shifts) in days.iter().enumerate().filter(|_| random.random_bool(0.85)) {
            let today = builder.secondary();
            for (shift, morning) in shifts.iter().zip([Some(day), None, Some(day + 1)]) {
                let rest = morning.map(|day| mornings[day]);
                builder.option([*shift, total, weeks[day / 7], today].into_iter().chain(rest));
            }
        }
    }
    builder.build().unwrap()
}

/// The same problem, which must have no colours, with its items and options in another order.
fn shuffled(problem: &Problem) -> Problem {
    let (mut builder, mut random) = (Problem::builder(), Pcg32::seed_from_u64(2));
    let (mut old, mut options) =
        (Vec::from_iter(problem.items()), Vec::from_iter(problem.options()));
    old.shuffle(&mut random);
    options.shuffle(&mut random);
    let mut new = old.clone();
    for item in old {
        new[item.index()] = match problem.bounds(item) {
            Some(bounds) => builder.primary_between(bounds),
            None => builder.secondary(),
        };
    }
    for option in options {
        builder.option(option.iter().map(|entry| new[entry.item.index()]));
    }
    builder.build().unwrap()
}

fn race(criterion: &mut Criterion) {
    const LAYOUT: &str =
        "AAAAAAAABACCCBBBBBCCDDDDDBECFFFDDDBECGHFFFDBECGHHHFFFECGHHHHHEEGGGGGEEEIGIIIIIIII";
    let queens = |n| Queens::new(n).unwrap().problem().clone();
    let langford = |n| Langford::new(n).unwrap().problem().clone();
    let mut group = criterion.benchmark_group("race");
    group.sample_size(10);
    // No engine that can be asked for by name settles the first three.
    for (name, problem, limit, count, best) in [
        ("41 pigeons", pigeons(40), Some(2), "0", None),
        ("mutilated 30x30", mutilated(30), Some(2), "0", None),
        ("Langford 101", langford(101), Some(2), "0", None),
        ("impossible jigsaw", jigsaw(LAYOUT), Some(2), "0", Some(Engine::Learn)),
        ("40 nurses", rota(40), Some(2), "2+", Some(Engine::Learn)),
        ("100 queens", queens(100), Some(2), "2+", Some(Engine::Learn)),
        ("6 queens", queens(6), None, "4", Some(Engine::Bits)),
        ("14 queens", queens(14), None, "365596", Some(Engine::Bits)),
        ("Langford 12", langford(12), None, "216288", Some(Engine::Bits)),
    ] {
        for (order, problem) in [("shuffled", shuffled(&problem)), ("in order", problem)] {
            for engine in [Engine::Auto].into_iter().chain(best) {
                let counted = || Search::new(&problem).engine(engine).limit(limit).count();
                group.bench_function(format!("{name}, {order}/{engine:?}"), |bencher| {
                    bencher.iter(|| assert_eq!(counted().to_string(), count));
                });
            }
        }
    }
    group.finish();
}

criterion_group!(benches, race);
criterion_main!(benches);
