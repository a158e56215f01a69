//! Threads that panic, and threads that cannot start.

use std::ops::ControlFlow;
use std::process::Command;
use std::sync::atomic::{AtomicI32, Ordering::Relaxed};
use std::{env, thread};

use dlx::long::{Counter, Shard, Sum, Task, Term};
use dlx::puzzles::{Puzzle, Queens};
use dlx::{BigUint, End, Search, Stop, Stopped};

/// A sum whose last term panics, and whose others last until they are stopped.
struct Faulty(usize);

impl Sum for Faulty {
    fn identity(&self) -> Vec<u8> {
        Vec::new()
    }

    fn shortcut(&self, _: Option<u64>, _: &Stop) -> Result<Option<BigUint>, Stopped> {
        Ok(None)
    }

    fn terms(&self) -> usize {
        self.0
    }

    fn term(&self, path: &[usize], stop: &Stop) -> Result<Term, Stopped> {
        assert!(path[0] + 1 < self.0, "a faulty term");
        while !stop.is_requested() {
            thread::sleep(std::time::Duration::from_millis(1));
        }
        Err(Stopped)
    }
}

#[test]
#[should_panic = "a faulty term"]
fn a_panic_in_a_worker_ends_the_call_while_others_are_busy_or_idle() {
    Counter::new().threads(5).count(Task::Sum(Box::new(Faulty(3))));
}

#[test]
#[should_panic = "a faulty visitor"]
fn a_panic_in_a_visitor_ends_the_call() {
    let mut visits = 0;
    Search::new(Queens::new(20).unwrap().problem()).threads(3).visit(|_| {
        visits += 1;
        assert!(visits < 5000, "a faulty visitor");
        ControlFlow::Continue(())
    });
}

/// It runs itself again, in a process whose threads ask for stacks larger than any address space.
#[test]
#[cfg(all(target_os = "linux", target_pointer_width = "64"))]
fn a_count_whose_threads_cannot_start_still_runs_and_stops() {
    let huge = (1_u64 << 60).to_string();
    if env::var("RUST_MIN_STACK").as_ref() != Ok(&huge) {
        // `.ci/arm` runs it under an emulator.
        let emulator = env::var_os("CARGO_TARGET_AARCH64_UNKNOWN_LINUX_GNU_RUNNER");
        let mut words = emulator.into_iter().chain([env::current_exe().unwrap().into()]);
        let mut again = Command::new(words.next().unwrap());
        again.args(words);
        again.args(["threads_cannot_start", "--test-threads=1"]).env("RUST_MIN_STACK", huge);
        let output = String::from_utf8(again.output().unwrap().stdout).unwrap();
        return assert!(output.contains("ok. 1 passed"), "{output}");
    }
    assert!(thread::Builder::new().spawn(|| ()).is_err());
    for (queens, end) in [(12, End::Complete), (30, End::Stopped)] {
        let queens = Queens::new(queens).unwrap();
        for is_long in [false, true] {
            let looks = AtomicI32::new(if end == End::Stopped { 500 } else { i32::MAX });
            let mut counter = Counter::new();
            counter.threads(4).stop(&Stop::when(move || looks.fetch_sub(1, Relaxed) <= 0));
            let count = match is_long {
                true => {
                    counter.record(queens.problem(), Shard::WHOLE, None).unwrap().count().clone()
                }
                false => counter.count(queens.problem()),
            };
            assert_eq!(count.end, end);
            assert!(end == End::Stopped || count.to_string() == "14200");
        }
    }
    let looks = AtomicI32::new(20);
    let stop = Stop::when(move || looks.fetch_sub(1, Relaxed) <= 0);
    let count = Counter::new().threads(4).stop(&stop).count(Task::Sum(Box::new(Faulty(3))));
    assert_eq!(count.end, End::Stopped);
}

#[test]
fn a_method_with_a_small_share_gets_its_turns_beside_threads() {
    let hexominoes = crate::tiling("board 14x15\nhexominoes");
    let mut search = Search::new(hexominoes.problem());
    assert_eq!(search.threads(3).count().to_string(), "0");
    assert_eq!(search.progress().engine(), "parity");
    assert_eq!(search.count_up_to_symmetry(&hexominoes.symmetries()).to_string(), "0");
}
