//! The `sudoku solve` command, run as users run it.

use std::io::{BufRead, BufReader, Write};
use std::process::Child;

use rand::SeedableRng;
use rand_pcg::Pcg64;
use serde_json::{Value, json};
use sudoku_dlx::{Engine, Grid, Outcome, Solver};

use crate::common::{Answer, EASY, EMPTY, SOLVED, command, feed};
use crate::referee::solves;
use crate::samples::puzzle;

/// [`SOLVED`] without a rectangle of 1s and 3s, which fit either way round.
const TWOFOLD: &str =
    "53467891267219534819834256785976.42.42685.79.713924856961537284287419635345286179";
const CLASHING: &str =
    "77...............................................................................";

fn start(args: &[&str]) -> Child {
    command(["sudoku"].iter().chain(args).copied()).spawn().unwrap()
}

fn run(args: &[&str], input: &str) -> Answer {
    feed(start(args), input)
}

#[test]
fn every_engine_solves_an_argument() {
    for engine in ["auto", "simd", "links", "dlx", "bits", "backtrack"] {
        let answer = run(&["solve", "--engine", engine, EASY], "");
        assert_eq!(answer, (0, format!("{SOLVED}\n"), String::new()), "{engine}");
    }
}

#[test]
fn each_line_gets_its_verdict_and_faults_their_cause() {
    let zeros = EASY.replace('.', "0");
    let input = format!("# a title\r\n{TWOFOLD}\r\n{CLASHING}\r\n{}\r\n{zeros}", &EASY[1..]);
    let (status, out, notes) = run(&["solve"], &input);
    let lines: Vec<&str> = out.lines().collect();
    let solution = lines[0].strip_suffix(" multiple").unwrap().parse().unwrap();
    assert!(solves(&solution, &(&TWOFOLD.parse::<Grid>().unwrap()).into()));
    assert_eq!((status, &lines[1..]), (2, &["none", "error", SOLVED][..]));
    let notes: Vec<&str> = notes.lines().collect();
    assert!(notes[0].contains("line 3") && notes[0].contains("r1c1 and r1c2 are both 7"));
    assert!(notes[1].contains("line 4") && notes[1].contains("80"), "{notes:?}");
}

#[test]
fn only_a_proper_puzzle_exits_with_zero_unless_any_will_do() {
    let status = |args: &[&str]| run(args, "").0;
    assert_eq!(status(&["solve", TWOFOLD]), 1);
    assert_eq!(status(&["solve", CLASHING]), 1);
    assert_eq!(status(&["solve", "--any", TWOFOLD]), 0);
    assert_eq!(status(&["solve", "--any", CLASHING]), 1);
    assert_eq!(status(&["solve", "--threads", "0", EASY]), 2);
}

#[test]
fn a_missing_file_is_named_and_the_other_inputs_are_answered() {
    let (status, out, notes) = run(&["solve", "missing.txt", EASY], "");
    assert_eq!((status, out), (2, format!("error\n{SOLVED}\n")));
    assert!(notes.starts_with("missing.txt: "), "{notes}");
}

#[test]
fn json_has_a_status_and_rows() {
    let objects = |args: &[&str]| -> Vec<Value> {
        let (_, out, _) = run(args, &format!("{EASY}\n{TWOFOLD}\n{CLASHING}\n{}", &EASY[1..]));
        out.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
    };
    let proving = objects(&["solve", "--format", "json"]);
    assert_eq!(proving[0]["solution"][8], json!([3, 4, 5, 2, 8, 6, 1, 7, 9]));
    assert!(proving.iter().map(|it| &it["status"]).eq(["unique", "multiple", "none", "error"]));
    let any = objects(&["solve", "--format", "json", "--any"]);
    assert!(any.iter().map(|it| &it["status"]).eq(["solved", "solved", "none", "error"]));
}

#[test]
fn all_lists_each_solution_and_a_limit_says_what_it_left_out() {
    let (_, out, notes) = run(&["solve", "--all", TWOFOLD], "");
    let listed: Vec<&str> = out.lines().collect();
    assert!(listed.len() == 2 && listed[0] != listed[1] && listed.contains(&SOLVED));
    assert_eq!(notes, "");
    let (_, out, notes) = run(&["solve", "--all", "--limit", "5", EMPTY], "");
    assert_eq!(out.lines().count(), 5);
    assert!(notes.contains("5+"), "{notes}");
}

#[test]
fn output_keeps_the_input_order_on_any_number_of_threads() {
    let rng = &mut Pcg64::seed_from_u64(4);
    let puzzles: Vec<Grid> = (0..500).map(|i| puzzle(rng, 24 + i % 40)).collect();
    let answer = |puzzle: &Grid| match puzzle.solve() {
        Outcome::Unique(solution) => format!("{solution}\n"),
        outcome => format!("{} multiple\n", outcome.any().unwrap()),
    };
    let input = puzzles.iter().map(|puzzle| format!("{puzzle}\n")).collect::<String>().repeat(20);
    let expected = puzzles.iter().map(answer).collect::<String>().repeat(20);
    for threads in ["1", "2", "7"] {
        assert!(run(&["solve", "--threads", threads], &input).1 == expected, "{threads} threads");
    }
}

#[test]
fn standard_input_is_answered_as_it_arrives() {
    let mut child = start(&["solve"]);
    let mut stdin = child.stdin.take().unwrap();
    let mut answers = BufReader::new(child.stdout.take().unwrap()).lines();
    for _ in 0..3 {
        writeln!(stdin, "{EASY}").unwrap();
        assert_eq!(answers.next().unwrap().unwrap(), SOLVED);
    }
    drop(stdin);
    assert!(child.wait().unwrap().success());
}

#[test]
fn a_closed_pipe_is_a_quiet_exit() {
    let mut child = start(&["solve", "--all", EMPTY]);
    drop(child.stdout.take());
    let output = child.wait_with_output().unwrap();
    assert_eq!((output.status.code(), &output.stderr[..]), (Some(0), &b""[..]));
}

#[test]
fn a_timeout_marks_the_output_as_partial() {
    let mut child = start(&["solve", "--all", "--timeout", "0.1", EMPTY]);
    std::io::copy(&mut child.stdout.take().unwrap(), &mut std::io::sink()).unwrap();
    let output = child.wait_with_output().unwrap();
    assert_eq!(output.status.code(), Some(3));
    assert!(String::from_utf8_lossy(&output.stderr).contains("stopped"));
}

#[test]
fn stats_name_the_engine_and_agree_with_the_library() {
    let puzzle: Grid = TWOFOLD.parse().unwrap();
    let engines =
        [("simd", Engine::Auto), ("links", Engine::Links), ("backtrack", Engine::Backtrack)];
    for (name, engine) in engines {
        let mut solver = Solver::new();
        solver.engine(engine).count(&puzzle);
        // The puzzle, and then either two guesses or two ways to fill four cells.
        let nodes = if name == "simd" { 3 } else { 9 };
        assert_eq!((solver.stats().engines(), solver.stats().nodes()), (vec![name], nodes));
        for verb in [&["solve"][..], &["solve", "--all"], &["count"]] {
            let (_, out, notes) = run(&[verb, &["--engine", name, "--stats"]].concat(), TWOFOLD);
            let seconds = notes.strip_prefix(&format!("engine={name} nodes={nodes} seconds="));
            assert!(seconds.is_some_and(|it| it.trim_end().parse::<f64>().is_ok()), "{notes}");
            assert_eq!(out, run(&[verb, &["--engine", name]].concat(), TWOFOLD).1);
        }
    }
}

#[test]
fn each_subcommand_opens_its_help_with_its_own_summary() {
    for program in ["sudoku", "dlx"] {
        let help =
            |args: &[&str]| feed(command([&[program], args].concat()).spawn().unwrap(), "").1;
        let listing = help(&["-h"]);
        let rows = listing.lines().skip_while(|line| *line != "Commands:").skip(1);
        let rows = rows.map_while(|row| row.trim().split_once(' '));
        let rows = Vec::from_iter(rows.filter(|(name, _)| *name != "help"));
        assert!(rows.len() > 5, "{listing}");
        for (name, summary) in rows {
            assert_eq!(
                help(&[name, "-h"]).lines().next(),
                Some(summary.trim()),
                "{program} {name}"
            );
        }
    }
}
