//! A problem that the tests and the benchmarks share.

use dlx::Problem;

/// One pigeon too many.
pub fn pigeons(holes: usize) -> Problem {
    let mut builder = Problem::builder();
    let holes = Vec::from_iter((0..holes).map(|_| builder.secondary()));
    for _ in 0..=holes.len() {
        let pigeon = builder.primary();
        holes.iter().for_each(|&hole| _ = builder.option([pigeon, hole]));
    }
    builder.build().unwrap()
}
