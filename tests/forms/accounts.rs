//! Whatever comes with a puzzle is honoured, refused or harmless.

use sudoku_dlx::{Puzzle, write};

use crate::common::{command, finish};
use crate::{P, Q, S, lines, read};

const MAP: &str =
    "AAABBBCCCAAABBBCCCADAEBBCCCADDEEBFFFDDDEEEFFFDGDEHEFFIDGGHHEIFIGGGHHIIIIGGGHHHHII";

pub fn rows(cells: &str) -> String {
    (0..9).map(|row| format!("{}\n", &cells[9 * row..][..9])).collect()
}

/// Reads text in which `$P`, `$Q`, `$S` and `$M` are lines, and `%P`, `%Q`, `%S` and `%M` grids.
fn check(text: &str, expected: &[&str]) {
    let spell = |text: &str| {
        [('P', P), ('Q', Q), ('S', S), ('M', MAP)].iter().fold(
            text.to_owned(),
            |text, (name, it)| {
                text.replace(&format!("${name}"), it).replace(&format!("%{name}"), &rows(it))
            },
        )
    };
    let fits = |(found, expected): (&String, &&str)| match expected.strip_prefix('!') {
        Some(cause) => found.starts_with("error") && found.contains(cause),
        None => *found == spell(expected),
    };
    let found = lines(spell(text));
    let is_right = found.len() == expected.len() && found.iter().zip(expected).all(fits);
    assert!(is_right, "{text}\n{found:#?}");
}

#[test]
fn a_rule_is_honoured_wherever_it_stands() {
    for text in [
        "$P diagonal",
        "$P,Sudoku X",
        "$P isDiagonal=1",
        "$P Difficulty: hard variant=x",
        "puzzle,sudoku_x\n$P,1",
        "$P variant = \"diagonal\"",
        "Sudoku X\n%P",
        "Diagonal Sudoku no. 12 (hard)\n\n%P",
        "X-Sudoku: $P",
        "Diagonalsudoku\n%P",
        "Die Diagonalen\nvariant=x\n%P",
        "%Pvariant=diagonal",
        "%P\nVariant: Sudoku X\n",
        "$P\nDiagonal: yes",
        "Puzzle;Diagonal\n$P;TRUE",
        "nr\tdata\ttype\n1\t$P\tx",
        "| puzzle | variant |\n|---|---|\n| $P | diagonal |",
        "puzzle,rules\n$P,diagonal",
        "{'puzzle': '$P', 'variant': 'diagonal'}",
        r#"{"puzzle": "$P", "meta": {"variants": ["diagonal"]}}"#,
        r#"{"puzzle": "$P", "rules": {"diagonal": true, "antiknight": false}}"#,
        r#"{"diagonal": ["$P"]}"#,
        "<sudoku variant=\"x\">$P</sudoku>",
        "<?xml version=\"1.0\"?>\n<a><grid>$P</grid><diagonal/></a>",
        "https://example.com/play?p=$P&variant=diagonal",
        "https://example.com/play?sol=$S&p=$P&diagonal",
        r#"{"puzzle": "$P", "state": {"diagonal": true}}"#,
        r#"{"puzzle": "$P", "sudoku": {"diagonal": true}}"#,
        "note,puzzle,variant\n\"a \"\"\n\n\"\"b\n\",$P,\"x\"",
    ] {
        check(text, &["$P variant=diagonal"]);
    }
}

#[test]
fn what_may_be_a_rule_is_refused_with_its_cause() {
    for (text, cause) in [
        ("$P antiqueen=1 argyle=r1c1r1c2", "!\"antiqueen\", \"argyle\" are not supported"),
        ("$P variant=toroidal+wormhole", "!\"toroidal\", \"wormhole\""),
        ("$P cgaes=3:r1c1r1c2", "!\"cgaes\" is like"),
        ("$P diagnal=true", "!\"diagnal\" is like"),
        ("$P wormholes=true", "!\"wormholes\", which may be a rule"),
        ("$P antinight", "!\"antinight\", which may be a rule"),
        ("$P anti-queen-sudoku", "!not supported"),
        ("$P lines=A1-A2-A3", "!\"lines\""),
        (r#"{"puzzle": "$P", "rules": "Shaded cells are prime."}"#, "!\"shaded\""),
        ("$P r1c3 r1c4", "!the cell \"r1c3\""),
        ("Killer\n%P", "!needs cages"),
        ("Anti-Queen Sudoku\n%P", "!not supported"),
        ("Tuesday's windoku by Ann\n%P", "!the rule \"windoku\""),
        ("# Sudoku X\n$P", "!the rule \"sudoku x\""),
        ("%P\n12: r1c3 r1c4", "!the cell"),
        ("puzzle,extra,extra,extra\n$P,,r1c1r2c2,", "!\"extra"),
        ("puzzle,extra\n$P,r1c1r2c2", "!\"extra\""),
        ("puzzle,variant\n$P,diagonal,windoku", "!3 fields"),
        ("puzzle,variant\n$P,\"diagonal", "!never closed"),
        (r#"{"puzzle": "$P", "lines": [[[0, 1], [0, 2]]]}"#, "!\"lines\""),
        (r#"{"puzzle": "$P", "title": "Killer 7"}"#, "!the rule \"killer\""),
        (r#"{"puzzle": "$P", "constraints": [{"type": "Arrow", "cells": []}]}"#, "!\"Arrow\""),
        ("https://www.sudokuwiki.org/ColourSudoku.aspx?bd=$P", "!\"colour\""),
        ("https://example.com/?p=$P&q=$Q", "!several boards"),
        (r#"{"puzzle": "$P", "variant": "x", "variant": "classic"}"#, "!the same key twice"),
        (r#"{"puzzle": "$P", "clues": [{"type": "a", "cells": ["r1c1"]}]}"#, "!the cell"),
        (r#"{"puzzle": "$P", "rowClues": [10, 0, 3]}"#, "!\"rowClues\""),
        (r#"{"puzzle": "$P", "sums": [10, 12]}"#, "!"),
        (r#"{"puzzle": "$P", "cage_ids": "$M"}"#, "!\"cage_ids\""),
        (r#"{"puzzle": "$P", "description": "Both diagonals contain 1-9"}"#, "!\"diagonals\""),
        ("$P target=12:r1c3r1c4", "!the cell"),
        ("$P no_knight=true", "!\"no_knight\""),
        ("$P no diagonal", "!the rule \"diagonal\""),
        ("$P // antiknight=true", "!the rule \"antiknight\""),
        ("# cages=3:r1c3r1c4\n$P", "!the rule \"cages\""),
        ("Grey cells are even\n%P", "!\"grey\""),
        ("Rules: digits on a line add up to 10\n%P", "!\"line\""),
        (r#"{"puzzle": "$P", "type": "weekend diagonal"}"#, "!the rule \"diagonal\""),
        ("$P cages=3:r1c3r1c4\nNo digit repeats on the diagonals", "!the rule \"diagonals\""),
        ("$P https://example.com/$Q", "!two different puzzles"),
        ("$P\t.Thermo~R1C3~R1C4", "!two different puzzles"),
        ("$P A3<A4", "!the cell"),
        ("Chess Sudoku\n%P", "!\"chess\""),
        ("%PA3+A4=10", "!the cell"),
        (&format!("3 2\n{}", "1 . . . . .\n".repeat(6)), "!--box 3x2 or --box 2x3"),
        (&format!("W9B{}", "01".repeat(81)), "!W9B is not supported"),
        ("https://tinyurl.com/abcdef", "!short link"),
        (&"................\n".repeat(16), "!--size 4 or --size 16"),
        ("$P wormholes=1", "!\"wormholes\", which may be a rule"),
        (r#"{"puzzle": "$P", "variant": "×"}"#, "!\"×\""),
        (r#"{"puzzle": "$P", "variant": "NS"}"#, "!\"NS\""),
        ("$P variant=S", "!\"S\""),
        ("puzzle,wormholes\n$P,1", "!\"wormholes\""),
        (r#"{"puzzle": "$P", "meta": {"wormholes": "on"}}"#, "!\"wormholes\""),
        (r#"{"puzzle": "$P", "type": "wormhole"}"#, "!\"wormhole\", which may be a rule"),
        ("puzzle,game_type\n$P,hard wormhole", "!\"hard wormhole\""),
        (r#"{"puzzle": "$P", "mask": "$M"}"#, "!\"mask\" looks like a map"),
        ("$P zone_ids=$M", "!looks like a map"),
        (
            r#"{"title": "Sudoku X", "puzzle": [[1,0,0,0],[0,0,0,0],[0,0,0,0],[0,0,0,0]]}"#,
            "!\"sudoku x\"",
        ),
        ("Auf den Diagonalen steht jede Ziffer einmal\n%P", "!the rule \"diagonal\""),
        ("Sudoku irrégulier\n%P", "!the rule \"jigsaw\""),
        ("$P Sudoku asesino", "!the rule \"killer\""),
        ("Судоку с термометрами\n%P", "!the rule \"thermo\""),
        ("$P # 每日对角线数独", "!the rule \"diagonal\""),
        ("$P title=キラーナンプレ", "!the rule \"killer\""),
        (
            r#"{"puzzle": "$P", "rules": "Los caballos no repiten dígitos."}"#,
            "!the rule \"knight\"",
        ),
        ("1 < 2 . .\n. . . .\n. . . .\n. . . .", "!greater-than"),
    ] {
        check(text, &[cause]);
    }
}

#[test]
fn harmless_things_change_nothing() {
    for text in [
        "$P antiknight=false id=7 symmetry=diagonal",
        "Difficulty: Killer\nSymmetry: diagonal\n%P",
        "Sudoku 9 x 9: X-Wing practice\n%P",
        "Killer\nvariant=classic\n%P",
        "$P # a real killer, try r1c3",
        "From https://example.com/daily/12\n%P",
        "$P https://sudokupad.app/abc123",
        "puzzle,thermo,region,ratio,pages\n$P,,EU,0.4,3",
        "puzzle,sum,king,offset\n$P,405,Bob,1",
        r#"{"puzzle": "$P", "type": "daily", "minimal": true, "cages": [], "size": 9}"#,
        "$P Two-String Kite, Skyscraper",
        "$P anti-diagonal symmetry",
        "# Minimum Sudoku, one a line, with a dot or an x for an empty cell\n$P",
        "Rules: each row, column and box must contain 1-9\n%P",
        "3 2\n%P",
        "puzzle,hard,archived\n$P,True,True",
        r#"{"puzzle": "$P", "code": "a1b2c3d4", "dimensions": {"rows": 9, "cols": 9}}"#,
        r#"{"puzzle": "$P", "variant": "standard 9x9", "empty_cells": [[0, 2], [0, 3]]}"#,
        r#"{"puzzle": "$P", "rules": ["row", "column", "box"], "comment": "try r1c3"}"#,
        "Thermos flask\n%P",
        "Killer whales\n%P",
        "Puzzle: 1\n%P",
        "$P page=1 attempts=1 v=1",
        "Puzzle,Hidden Singles,Guesses\n$P,1,1",
        "Nummer;Puzzle;Schwierigkeit\n1;$P;1",
        "rowid,puzzle,hardness,type\n1,$P,1,training",
        r#"{"format": 1, "puzzle": "$P", "type": "hardest", "mode": "play", "lives": 1}"#,
        r#"{"puzzle": "$P", "type": "Daily challenge 9x9", "category": "newspaper", "bits": [1, 0]}"#,
        "Sudoku difficile, symétrie diagonale\n%P",
        "Jede Ziffer steht einmal in jeder Zeile\n%P",
        "每日数独 第3期\n%P",
        "$P\n$S",
        "%P\n%S",
    ] {
        check(text, &["$P"]);
    }
}

#[test]
fn tags_titles_and_regions_go_to_their_own_puzzle() {
    let (x, jigsaw) = ("$P variant=diagonal", "$P regions=$M");
    check("%Pvariant=x\n\n%Q", &[x, "$Q"]);
    check("$Q\n\nvariant=x\n$P", &["$Q", x]);
    check("$Q\nvariant=x\n$P", &["!may be another's"; 2]);
    check("%P\nCages:\n10,2,3", &["!may be another's"; 2]);
    check("$P\n.AntiKnight\n// .AntiKing\n.Windoku", &["!may be another's"; 2]);
    check("Ann\t$S\t.Shape~4x4.~R1C1_2 .~R1C2_1\t7", &["21.............. box=2x2"]);
    check("variant=x\n$P\nvariant=x\n$P", &[x, x]);
    check("Grid 1\n%Pvariant=x\nGrid 2\n%Q", &[x, "$Q"]);
    check("Grid 1\n%QGrid 2\nvariant=x\n\n%P", &["$Q", x]);
    check("Grid 1\n%PSudoku X\n\nGrid 2\n%Q", &["!may be another's"; 2]);
    check("$P\n\nvariant=x\n\n$Q\nvariant=x", &["$P", "!both above and below"]);
    check(r#"[["$P", "diagonal"], ["$Q", "classic"]]"#, &["!several puzzles"; 2]);
    check("puzzle,rating\n$Q,3\n$Q,3\n$P,3 antiknight=true", &["$Q", "$Q", "!\"antiknight\""]);
    check("- puzzle: $P\n  variant: x\n- puzzle: $Q", &[x, "$Q"]);
    check("Sudoku X\n%P\nGrid 2\n%Q", &[x, "$Q"]);
    check("Sudoku X\n$P\n$Q", &[x, "!\"sudoku x\""]);
    check("$P\n$M\n$Q", &[jigsaw, "$Q"]);
    check("Jigsaw\n%P\n%M", &[jigsaw]);
    check("%Q\n%M%P", &["$Q", jigsaw]);
    check(r#"{"list": ["$P", null, "$Q"]}"#, &["$P", "!no puzzle", "$Q"]);
    check(r#"["$P", "oops", "$Q"]"#, &["$P", "!no puzzle", "$Q"]);
    check("id,puzzle,variant\n1,oops,diagonal\n2,$P,x", &["!no puzzle", x]);
    check("https://a.example/x\nhttps://a.example/$P", &["!short link", "$P"]);
}

#[test]
fn a_title_that_names_a_rule_reads_back_from_our_json() {
    for (cells, title) in [(P.into(), "Killer"), (format!("{P} variant=x"), "Thermo 7: r1c1")] {
        let (puzzle, mut json) = (cells.parse::<Puzzle>().unwrap().with_title(title), Vec::new());
        write::json(&mut json, &write::Board::new(&puzzle));
        assert_eq!(read(json), [Ok(puzzle)]);
    }
}

#[test]
fn a_title_beside_all_the_clues_asks_for_no_more() {
    // Version 0.1 wrote no `"rules": "classic"`.
    let rows = "[[1,0,0,0],[0,0,2,0],[0,3,0,0],[0,0,0,4]]";
    for title in ["Killer", "Jigsaw 3", "Thermo"] {
        check(&format!(r#"{{"title":"{title}","puzzle":{rows}}}"#), &["1.....2..3.....4"]);
    }
}

#[test]
fn a_column_is_no_flag_once_it_has_held_another_number() {
    check("puzzle,wormholes\n$P,0\n$P,0\n$P,1", &["$P", "$P", "!\"wormholes\""]);
    check("puzzle,wormholes\n$P,0\n$P,7\n$P,1\n$P,1", &["$P"; 4]);
    check("puzzle,mask\n$P,\n$P,\n$P,$M\n", &["$P", "$P", "!looks like a map"]);
}

#[test]
fn labels_and_rows_of_dashes_lose_no_grid() {
    let numbered = rows(P)
        .lines()
        .zip(1..)
        .map(|(row, number)| format!("{number}) {row}\n"))
        .collect::<String>();
    check(&numbered, &["$P"]);
    check(&format!("1){}", P.chars().flat_map(|cell| [',', cell]).collect::<String>()), &["$P"]);
    let sparse = format!("123456789{}", ".".repeat(72));
    check(&[Q, &sparse, P].map(rows).concat().replace('.', "-"), &["$Q", &sparse, "$P"]);
}

#[test]
fn borders_between_rows_show_the_height_of_a_box() {
    let band = ". . . . . .\n".repeat(3);
    check(&format!("{band}-----------\n{band}"), &[&format!("{} box=3x2", ".".repeat(36))]);
}

/// Both links are on SudokuWiki's page about Rectangle Elimination, for one puzzle.
#[test]
fn sudokuwikis_packed_sudoku_x_is_the_puzzle_from_the_start() {
    let packed = "X9B011g05440d074y0903c838d40abobo5e0476b604cy0603bm026a0a0794bl101xb65r5k5gc490450\
        4cy035f78785c144h5u1x1w5r6g097s9k06dg6c044m014k800180bo5g5g074o5g0e082c03380a091g04";
    let start = "https://www.sudokuwiki.org/SudokuX.aspx?bd=\
        105007093000000040040630200700000000000403000000000009006004010010000700080300904";
    check(packed, &[&start.parse::<Puzzle>().unwrap().to_string()]);
}

#[test]
fn a_players_entries_and_struck_candidates_are_kept_apart() {
    let saved = |index: usize| match (index, P.as_bytes()[index]) {
        (2, _) => "4|0|1|".to_owned(),
        (3, _) => "0|32|1|".to_owned(),
        (_, b'.') => "0|0|1|".to_owned(),
        (_, digit) => format!("{}|0|0|", char::from(digit)),
    };
    let game: String = (0..81).map(saved).collect();
    for text in [
        format!("<opensudoku><game data=\"version: 3&#10;{game}\"/></opensudoku>"),
        format!(":0000:x:53+4{}:214::", &P[3..]),
    ] {
        let puzzle: Puzzle = text.parse().unwrap();
        let position = puzzle.position().unwrap();
        assert_eq!(puzzle.to_string(), P);
        assert_eq!(
            (&position.entries[..4], &position.struck[..4]),
            (&[0, 0, 4, 0][..], &[0, 0, 0, 2][..])
        );
    }
    for text in [
        format!("[Puzzle]\n{}[State]\n{}", rows(P), rows(S)),
        format!(r#"{{"puzzle": "{P}", "userGrid": "{S}"}}"#),
    ] {
        let puzzle: Puzzle = text.parse().unwrap();
        assert_eq!(puzzle.position().unwrap().entries[..4], [0, 0, 4, 6]);
    }
}

#[test]
fn a_mistyped_argument_is_no_missing_file() {
    let slips = [format!("{}.ab", &P[..78]), P.replace('.', "q"), format!("{P} varient=x")];
    for text in
        slips.iter().map(String::as_str).chain(["https://sudokupad.app/abc", "1.....2..3..l"])
    {
        let (status, _, notes) = finish(command(["sudoku", "solve", text]).spawn().unwrap());
        assert!(status == 2 && notes.starts_with("argument 1"), "{text}: {notes}");
    }
}
