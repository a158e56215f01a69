//! A verdict is on the player's board, and never on the key.

use serde_json::json;
use sudoku_dlx::{Puzzle, Stop, logic};

use crate::accounts::rows;
use crate::common::{command, finish};
use crate::{P, Q, S, lines, read};

/// What `sudoku check` prints, and then its notes.
fn check(args: &[&str]) -> String {
    let args = ["sudoku", "check"].into_iter().chain(args.iter().copied());
    let (_, out, notes) = finish(command(args).spawn().unwrap());
    out + &notes
}

#[test]
fn check_takes_a_solution_beside_its_puzzle_for_the_attempt() {
    let verdict = |puzzle: &str, attempt: &str| check(&[puzzle, attempt]);
    let samurai = ["sudoku", "generate", "--variant", "samurai", "--seed", "1"];
    let samurai = finish(command(samurai).spawn().unwrap()).1;
    for puzzle in [P, &format!("{P} cages=10:r1c3r1c4"), "1.....2..3.....4", &samurai] {
        for format in ["line", "grid", "csv", "json", "table"] {
            let solve = ["sudoku", "solve", "--any", "--format", format, puzzle];
            let solved = finish(command(solve).spawn().unwrap()).1;
            assert_eq!(verdict(puzzle, &solved), "solved\n", "{solved}");
            assert!(matches!(read(&solved)[..], [Ok(_)]) || format == "csv", "{solved}");
        }
    }
    let mask = String::from_iter(P.chars().map(|cell| if cell == '.' { '1' } else { '0' }));
    let (wrong, begun) = (S.replacen('4', "1", 1), P.replacen('.', "4", 1));
    for attempt in [
        format!("{P},{wrong}"),
        format!("{wrong} {P}"),
        format!("{}\nSolution\n{}", rows(P), rows(&wrong)),
        format!("puzzle;answer\n{P};{wrong}"),
        format!(r#"{{"solution": "{wrong}"}}"#),
        format!("..+1{}", ".".repeat(78)),
        format!("[Puzzle]\n{P}\n[State]\n{wrong}\n[Solution]\n{S}"),
        format!("[Puzzle]\n{P}\n[Solution]\n{S}\n[State]\n{wrong}"),
        format!(r#"{{"puzzle": "{P}", "solution": "{S}", "user_solution": "{wrong}"}}"#),
        format!(r#"{{"puzzle": "{P}", "solution": "{wrong}", "start": "{P}", "mask": "{mask}"}}"#),
        format!(
            r#"{{"puzzle": "{P}", "solution": "{S}", "current": "{}"}}"#,
            P.replacen('.', "1", 1)
        ),
    ] {
        assert_eq!(verdict(P, &attempt), "wrong r1c3\n", "{attempt}");
    }
    // The key must never be taken for the player's grid.
    for attempt in [
        format!("{P},{wrong},{S}"),
        format!("puzzle,solution,prediction\n{P},{S},{wrong}"),
        format!(r#"{{"puzzle": "{P}", "solution": "{S}", "answer": "{wrong}"}}"#),
        format!(r#"{{"board": "{wrong}", "puzzle": "{P}", "solution": "{S}"}}"#),
        format!(r#"{{"puzzle": "{P}", "state": "{wrong}"}}"#),
    ] {
        assert!(verdict(P, &attempt).contains("may be the player's"), "{attempt}");
    }
    assert_eq!(verdict(P, &format!("{P}\n[Solution]\n{S}\n[State]\n{begun}")), "correct\n");
    assert_eq!(verdict(P, &format!("{P},1{}", &S[1..])), "wrong r1c1\n");
    assert_eq!(verdict(P, &format!(r#"{{"grid": "{begun}", "history": "{wrong}"}}"#)), "correct\n");
    assert_eq!(verdict(P, &format!("{P}\n{S}")), "solved\n");
    for begun in [begun, P.replacen('.', "1", 1)] {
        for attempt in
            [format!("{begun},{S}"), format!(r#"{{"solution": "{S}", "board": "{begun}"}}"#)]
        {
            assert!(verdict(P, &attempt).contains("give the player's grid alone"), "{attempt}");
        }
    }
    assert!(
        verdict(P, &format!(r#"{{"puzzle": "{P}", "solution": "{}"}}"#, &S[1..]))
            .contains("80 cells")
    );
}

fn verdict_by_default(game: &str) -> String {
    let puzzle: Puzzle = game.parse().unwrap();
    assert_eq!(puzzle.to_string(), P);
    logic::check(&puzzle, &Stop::new()).unwrap().to_string()
}

#[test]
fn a_saved_game_gets_one_verdict_alone_or_as_an_attempt_in_any_order() {
    let (wrong, begun) = (S.replacen('4', "1", 1), P.replacen('.', "1", 1));
    let (miscopied, doubt) = (P.replacen('5', "1", 1), "may be the player's");
    let moves = json!([{"row": 0, "col": 2, "value": 1}]);
    let notes = json!(vec![vec![[1, 2]; 9]; 9]);
    for (members, expected) in [
        ([("userHistory", json!([P])), ("current", json!(begun))], "wrong r1c3\n"),
        ([("userHistory", json!([begun])), ("current", json!(S))], "solved\n"),
        ([("userMarks", json!(wrong)), ("solution", json!(S))], doubt),
        ([("history", json!([P, begun])), ("id", json!(7))], doubt),
        ([("history", json!([begun])), ("current", json!(P))], doubt),
        ([("hints", json!(format!("{:.<81}", "..4"))), ("current", json!(P))], "correct\n"),
        ([("solution", json!(S)), ("current", json!(P.replacen('.', "+1", 1)))], "wrong r1c3\n"),
        ([("solution", json!(S)), ("userInput", json!({"r1c3": 1}))], doubt),
        ([("solution", json!(S)), ("moves", moves.clone())], doubt),
        ([("solution", json!(S)), ("cells", json!(vec![json!({"value": 1}); 81]))], doubt),
        ([("current", json!(begun)), ("moves", moves)], "wrong r1c3\n"),
        ([("notes", notes.clone()), ("id", json!(7))], "correct\n"),
        ([("userNotes", notes), ("userGrid", json!(begun))], "wrong r1c3\n"),
        ([("currentPuzzle", json!(P)), ("userGrid", json!(begun))], "wrong r1c3\n"),
        ([("solution", json!(S)), ("user_solution", json!(wrong))], "wrong r1c3\n"),
        ([("solution", json!(S)), ("current", json!(miscopied))], "wrong r1c1\n"),
        ([("user", json!(S)), ("current", json!(wrong))], doubt),
        ([("currentSolution", json!(S)), ("userGrid", json!(begun))], "wrong r1c3\n"),
        ([("currentSolution", json!(S)), ("current", json!(P))], "correct\n"),
        (
            [("solution", json!(S)), ("progress", json!({"board": wrong, "time": 3}))],
            "wrong r1c3\n",
        ),
        (
            [("solution", json!(S)), ("attempt", json!(Vec::from_iter(rows(&wrong).lines())))],
            "wrong r1c3\n",
        ),
        (
            [("current", json!(begun)), ("entries", json!(format!("{:.<81}", "..1")))],
            "wrong r1c3\n",
        ),
        ([("minlex", json!(Q)), ("id", json!(7))], "correct\n"),
        ([("solution", json!(S)), ("current", json!(format!("1{begun}")))], "82 cells"),
        ([("solution", json!(S)), ("student_answer", json!(wrong))], doubt),
        ([("solution", json!(S)), ("attempt", json!([S, wrong]))], doubt),
        ([("currentPuzzle", json!(P)), ("state", json!(miscopied))], doubt),
        ([("solution", json!(S)), ("state", json!(begun))], doubt),
    ] {
        for [(a, first), (b, second)] in [[&members[0], &members[1]], [&members[1], &members[0]]] {
            let game = json!({"puzzle": P, *a: first, *b: second}).to_string();
            for found in [check(&[&game]), check(&[P, &game])] {
                assert!(found.contains(expected), "{game}: {found}");
            }
            // Read as a mere puzzle it is never refused, and yet gets no other verdict.
            let plain = if expected.ends_with('\n') { expected.trim() } else { "unclear" };
            assert_eq!(verdict_by_default(&game), plain, "{game}");
        }
    }
    for (name, board, expected) in [
        ("currentBoard", wrong.as_str(), "wrong r1c3"),
        ("currentBoard", S, "solved"),
        ("state", &wrong, "unclear"),
        ("solution", &wrong, "correct"),
        ("key", S, "correct"),
    ] {
        assert_eq!(
            verdict_by_default(&json!({"initialBoard": P, name: board}).to_string()),
            expected
        );
    }
    let fields = String::from_iter(P.replace('.', "0").chars().flat_map(|cell| [cell, ',']));
    for puzzle in [fields, format!("https://example.com/play?p={P} ")] {
        for (found, expected) in [
            (check(&[&format!("{puzzle}{S}")]), "correct\n"),
            (check(&[&format!("{puzzle}{wrong}")]), doubt),
            (check(&[P, &format!("{puzzle}{wrong}")]), "wrong r1c3\n"),
        ] {
            assert!(found.contains(expected), "{puzzle}: {found}");
        }
    }
    let small = json!({"puzzle": "1.....1..1.34...", "current": "1334341221434321"});
    for (game, expected) in [
        (json!({"puzzle": P, "key": S}).to_string(), "correct\n"),
        (json!({"puzzle": P, "board": begun}).to_string(), doubt),
        (json!({"board": wrong, "givens": P}).to_string(), doubt),
        (json!({"puzzle": P, "grid": S}).to_string(), "correct\n"),
        (format!("{P},{S}"), "correct\n"),
        (format!("{P},{S},{wrong}"), doubt),
        (json!({"initialBoard": P, "currentBoard": wrong}).to_string(), "wrong r1c3\n"),
        (json!({"puzzles": [P, P], "userMarks": [S, wrong]}).to_string(), doubt),
        (small.to_string(), "wrong r1c2\n"),
        (small.to_string().replace("1334", "1534"), "error\n"),
    ] {
        let found = check(&[&game]);
        assert!(found.contains(expected), "{game}: {found}");
    }
}

#[test]
fn entries_in_a_shape_that_is_not_read_get_no_verdict() {
    let verdict =
        |name: &str, value| verdict_by_default(&json!({"puzzle": P, name: value}).to_string());
    for name in ["entries", "moves", "attempt", "userInput", "currentBoard"] {
        for entries in [
            json!([5, 3, 1]),
            json!("0,2,1"),
            json!(["A3=1"]),
            json!([[0, 2, 1]]),
            json!({"2": 1}),
            json!([{"row": 0, "col": 2, "num": 1}]),
        ] {
            assert_eq!(verdict(name, entries.clone()), "unclear", "{name}: {entries}");
            assert_eq!(verdict("state", json!({name: entries})), "unclear", "{name}: {entries}");
        }
        for nothing in
            [json!([]), json!(""), json!(null), json!(12), json!(" 2.0"), json!({"total": 12})]
        {
            assert_eq!(verdict(name, nothing.clone()), "correct", "{name}: {nothing}");
        }
    }
    for name in ["user", "userId", "currentLevel", "lastAttempt", "lastMove"] {
        assert_eq!(verdict(name, json!("2024-01-02")), "correct", "{name}");
    }
    for name in ["moveList", "history", "guesses", "current", "userValues", "progress"] {
        assert_eq!(verdict(name, json!([[0, 2, 1]])), "unclear", "{name}");
        assert_eq!(verdict(name, json!({"2": 1})), "unclear", "{name}");
    }
    assert_eq!(verdict("solutionMoves", json!([[0, 2, 4]])), "correct");
    assert_eq!(verdict("leaderboard", json!({"entries": [{"time": 93}]})), "correct");
    let attempt = json!({"attempt": P.replacen('.', "1", 1), "moves": [[0, 2, 1]]});
    assert_eq!(check(&[P, &attempt.to_string()]), "wrong r1c3\n");
}

#[test]
fn a_players_members_never_replace_a_puzzle_that_is_all_rules() {
    let cages = json!([{"sum": 5, "cells": ["r1c1", "r1c2"]}]);
    let killer = lines(json!({"cages": cages}).to_string());
    for (name, value) in [
        ("progress", json!([])),
        ("user", json!({"solution": S})),
        ("user_solution", json!([S, Q])),
    ] {
        assert_eq!(lines(json!({"cages": cages, name: value}).to_string()), killer, "{name}");
    }
}
