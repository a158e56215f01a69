//! The `dlx` command, run as users run it.

#![cfg(feature = "cli")]

mod cheapest;
#[path = "../common/mod.rs"]
mod common;
mod deciding;
mod examples;

use std::io::{BufRead, BufReader};
use std::process::Child;

use serde_json::{Value, json};

const EXAMPLE: &str = "A B C D E | F G\nC E F\nA D G\nB C F\nA D\nB G\nD E G\n";

fn start(args: &str) -> Child {
    common::command(["dlx"].into_iter().chain(args.split(' '))).spawn().unwrap()
}

fn run(args: &str, input: impl AsRef<[u8]>) -> common::Answer {
    common::feed(start(args), input)
}

fn out(args: &str, input: impl AsRef<[u8]>) -> String {
    let (status, out, notes) = run(args, input);
    assert_eq!(status, 0, "{args}: {notes}");
    out
}

#[test]
fn every_engine_solves_and_counts() {
    for engine in ["auto", "links", "dlx", "bits", "sweep", "learn"] {
        assert_eq!(
            out(&format!("solve - --engine {engine}"), EXAMPLE),
            "0: C E F\n3: A D\n4: B G\n"
        );
        assert_eq!(out(&format!("count - --engine {engine}"), EXAMPLE), "1\n");
    }
    assert_eq!(out("solve - --format json", "1,0\n0,0\n0,1\n"), "{\"options\":[0,2]}\n");
    assert_eq!(out("solve - --format json", "0:1|a\n"), "{\"options\":[]}\n");
}

#[test]
fn text_is_read_in_any_usual_encoding() {
    let utf16 = "\u{feff}é b\r\né b\r\n".encode_utf16().flat_map(u16::to_le_bytes);
    assert_eq!(out("solve -", Vec::from_iter(utf16)), "0: é b\n");
    assert_eq!(out("solve -", b"| caf\xe9\na\na\n"), "0: a\n");
}

#[test]
fn what_is_printed_does_not_depend_on_the_threads() {
    let [one, many] = [1, 3].map(|threads| {
        let solve = |flags| out(&format!("solve --queens 11 --threads {threads} {flags}"), "");
        let mut all = Vec::from_iter(solve("--all --format json").lines().map(str::to_owned));
        all.sort();
        all.dedup();
        (all, solve("--format text"), solve("--limit 2000"))
    });
    assert_eq!((one.0.len(), one.2.split("\n\n").count()), (2680, 2000));
    assert!(one == many);
}

#[test]
fn puzzles_are_drawn_and_say_what_they_count() {
    let (status, count, notes) = run("count --queens 8", "");
    assert!(status == 0 && count == "92\n" && notes.contains("mirror images"), "{notes}");
    assert_eq!(out("count --queens 8 --up-to-symmetry", ""), "12\n");
    assert_eq!(out("count --queens 8 --limit 10", ""), "10+\n");
    assert_eq!(out("count --pentominoes 3x20 --up-to-symmetry", ""), "2\n");
    assert_eq!(out("solve --langford 3 --all --up-to-symmetry", ""), "3 1 2 1 3 2\n");
    let sheet = out("solve --queens 6 --all --format svg", "");
    assert!(sheet.starts_with("<svg") && sheet.matches(">Q<").count() == 24);

    let solution = out("solve --tile - --format json", "board 1x2\npiece \"D\n##");
    let expected = json!({"options": [0], "pieces": [{"name": "\"D", "cells": [[0, 0], [0, 1]]}]});
    assert_eq!(solution.parse::<Value>().unwrap(), expected);
    assert_eq!(out("count -", out("convert --langford 7", "")), "52\n");
}

#[test]
fn a_puzzle_that_arithmetic_settles_is_converted_whole() {
    assert_eq!(out("convert --langford 5", "").lines().count(), 31);
    for (tiling, options) in [("board 3x3\npiece D any\n##", 12), ("board 2x2\npiece D\n##", 4)] {
        let text = out("convert --tile -", tiling);
        assert_eq!((text.lines().count(), &*out("count -", &text)), (1 + options, "0\n"));
    }
}

#[test]
fn a_log_that_a_requeued_job_appended_to_is_merged() {
    let runs = ["0/2 --limit 5", "0/2", "1/2", "1/2"];
    let log =
        String::from_iter(runs.map(|run| out(&format!("count --queens 11 --shard {run}"), "")));
    assert!(log.contains('+'));
    assert_eq!(out("merge -", log), "2680\n");
}

#[test]
#[cfg(unix)]
fn an_ignored_interrupt_stays_ignored() {
    let script =
        "trap '' INT; (sleep 0.2; kill -INT $$) & exec \"$@\" count --queens 30 --timeout 0.6";
    let child = common::command(["sh", "-c", script, "sh", "dlx"]).spawn().unwrap();
    assert_eq!(common::finish(child).0, 3);
}

#[test]
fn estimates_and_samples() {
    let estimate = out("estimate --queens 25 --probes 200 --time 60 --format json", "");
    let estimate: Value = estimate.parse().unwrap();
    let bound = |name: &str| estimate["solutions"][name].as_str().unwrap().parse().unwrap();
    assert!((bound("low")..bound("high")).contains(&2_207_893_435_808_352.0), "{estimate}");

    let samples = out("sample --queens 8 -n 5 --seed 9 --format json", "");
    assert_eq!(samples.lines().count(), 5);
    assert_eq!(samples, out("sample --queens 8 -n 5 --seed 9 --format json --threads 1", ""));
    let (_, sample, notes) = run("sample --queens 10", "");
    let seed = notes.trim().strip_prefix("seed: ").unwrap();
    assert_eq!(out(&format!("sample --queens 10 --seed {seed}"), ""), sample);
}

#[test]
fn no_solution_fails_all_but_a_count() {
    let (status, printed, notes) = run("solve -", "a b\na\n");
    assert!(status == 1 && printed.is_empty() && notes.contains("\"b\" is in no option"));
    assert_eq!(run("sample --queens 3", "").0, 1);
    assert_eq!(run("solve --pentominoes 8x8 --all", "").0, 1);
    assert_eq!(out("count --queens 3", ""), "0\n");
}

#[test]
fn bad_usage_and_bad_input_exit_with_two_and_name_the_cause() {
    for (args, input, cause) in [
        ("solve -", &b"a b\na c\n"[..], "standard input: line 2, column 3: item \"c\""),
        ("solve -", b"a\xff\n", "line 1, column 2: this is not UTF-8"),
        ("count --tile -", b"board 2x2\npiece A\n#!", "line 3, column 2: \"!\""),
        ("count no-such-file.dlx", b"", "no-such-file.dlx"),
        ("count", b"", "required"),
        ("count --queens 4 --langford 4", b"", "cannot be used with"),
        ("solve --queens 1000000000", b"", "from 1 to 1000"),
        ("solve --langford 0", b"", "from 1 to 1000"),
        ("solve --pentominoes 99999x99999", b"", "more than 250000 cells"),
        ("solve --queens 4 --limit 0", b"", "--limit"),
        ("solve --queens 4 --timeout 0", b"", "seconds above zero"),
        ("solve - --format svg", b"a\na\n", "built-in puzzles"),
        ("count - --up-to-symmetry", b"a\na\n", "built-in puzzle"),
        ("sample --queens 40", b"", "out of reach"),
    ] {
        let (status, printed, notes) = run(args, input);
        assert!(status == 2 && printed.is_empty() && notes.contains(cause), "{args}: {notes}");
    }
}

#[test]
fn a_timeout_reports_what_is_known_as_partial() {
    let (status, count, _) = run("count --queens 30 --timeout 0.2", "");
    assert!(status == 3 && count.ends_with("+\n"), "{count}");
    let (status, count, _) = run("count --tile - --timeout 0.2", "board 26x26\npiece D any\n##");
    assert!(status == 3 && count.ends_with("+\n"), "{count}");
    let (status, _, notes) = run("solve --queens 60 --all --format json --timeout 0.2", "");
    assert!(status == 3 && notes.contains("stopped early"), "{notes}");
    assert_eq!(run("sample --queens 19 --timeout 0.2", "").0, 3);
    assert_eq!(run("estimate --queens 30 --time 100 --timeout 0.2", "").0, 3);
}

#[test]
fn a_closed_pipe_is_a_quiet_exit() {
    let mut child = start("solve --queens 20 --all");
    let first = BufReader::new(child.stdout.take().unwrap()).lines().next();
    assert!(first.unwrap().unwrap().contains('Q'));
    let output = child.wait_with_output().unwrap();
    assert_eq!((output.status.code(), &output.stderr[..]), (Some(0), &b""[..]));
}

#[test]
fn a_few_solutions_come_where_plain_search_is_stuck() {
    let found = out("solve --queens 100 --limit 20 --format json --timeout 60", "");
    assert_eq!(found.lines().collect::<std::collections::HashSet<_>>().len(), 20);
}

#[test]
fn listing_ends_on_a_mutilated_chessboard() {
    let (row, short) = ("#".repeat(14) + "\n", "#".repeat(13));
    let tiling = format!("board\n.{short}\n{}{short}.\npiece D any\n##", row.repeat(12));
    for flags in ["--all", "--limit 2"] {
        let (status, out, _) = run(&format!("solve --tile - {flags} --timeout 60"), &tiling);
        assert_eq!((status, &*out), (1, ""), "{flags}");
    }
}
