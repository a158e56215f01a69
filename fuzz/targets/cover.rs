//! Any text that reads as a problem gets one count from every engine, and keeps it and its
//! costs when written.

#![no_main]

use dlx::{Cost, Count, Engine, Problem, Search, format};

/// Searches of more options may take too long.
const MOST_OPTIONS: usize = 14;

fn count(problem: &Problem, engine: Engine) -> Count {
    Search::new(problem).engine(engine).count()
}

fn costs(problem: &Problem) -> Vec<Cost> {
    let cost = |option| problem.costs().map_or(0.into(), |costs| costs.of(option));
    (0..problem.option_count()).map(cost).collect()
}

libfuzzer_sys::fuzz_target!(|text: &str| {
    let Ok(named) = format::read(text) else { return };
    let mut written = Vec::new();
    if named.write_knuth(&mut written).is_err() {
        return;
    }
    let again = format::read(str::from_utf8(&written).unwrap()).unwrap();
    assert_eq!(again.problem().option_count(), named.problem().option_count());
    assert_eq!(costs(again.problem()), costs(named.problem()));
    if named.problem().option_count() <= MOST_OPTIONS {
        let expected = count(again.problem(), Engine::Links);
        for engine in [Engine::Auto, Engine::Links, Engine::Bits] {
            assert_eq!(count(named.problem(), engine), expected);
        }
    }
});
