//! A link that opens the puzzle in f-puzzles.
//!
//! A rule goes under the key that f-puzzles or its usual extension has for it, or else under our
//! own. One that f-puzzles would not draw is repeated in its plain shapes, so that anyone can play.

use serde_json::{Map, Value, json};

use super::{Board, text};
use crate::puzzle::values_in;
use crate::rules::kinds::arrow::{ARROW, PILL_ARROW};
use crate::rules::kinds::kropki::{ALL_WHITE_DOTS, BLACK_DOT, NON_CONSECUTIVE, WHITE_DOT};
use crate::rules::mark::{BLACK, Form, Mark, Point};
use crate::rules::{Rule, Shape, usual_box_height};
use crate::{Alphabet, Cell, Puzzle, Rules};

/// The keys of clues that f-puzzles draws with no extension.
const DRAWN: [&str; 17] = [
    "killercage",
    "extraregion",
    "odd",
    "even",
    "minimum",
    "maximum",
    "difference",
    "ratio",
    "xv",
    "quadruple",
    "thermometer",
    "arrow",
    "palindrome",
    "betweenline",
    "clone",
    "littlekillersum",
    "sandwichsum",
];

/// Why f-puzzles cannot hold a puzzle.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum LinkError {
    /// The board is larger than 16x16, or has several grids.
    #[error("f-puzzles takes only one grid, of at most 16x16")]
    Board,
    /// The pencil marks leave a cell no value.
    #[error("f-puzzles cannot show that {0} has no candidates")]
    NoCandidates(Cell),
}

/// Writes a playable f-puzzles link on one line, with the rules in words and any solution.
///
/// # Errors
/// If f-puzzles cannot hold the puzzle. Nothing is written then.
pub fn link(out: &mut Vec<u8>, board: &Board) -> Result<(), LinkError> {
    let (puzzle, rules) = (board.puzzle, board.puzzle.rules());
    if rules.side() > 16 || rules.grids().len() > 1 {
        return Err(LinkError::Board);
    } else if let Some(cell) = puzzle.marks().iter().position(|&set| set == 0) {
        return Err(LinkError::NoCandidates(rules.place(cell)));
    }
    let mut all = Map::from_iter([("size".into(), rules.side().into())]);
    // A title that names a rule which the puzzle lacks would have the link refused.
    let title = puzzle.title().filter(|_| !crate::read::is_mistitled(puzzle));
    all.extend(title.map(|title| ("title".into(), title.into())));
    all.insert("ruleset".into(), ruleset(rules).into());
    all.insert("grid".into(), grid(puzzle));
    if *puzzle.alphabet() != Alphabet::starting_at(b'1', rules.side()) {
        all.insert("alphabet".into(), puzzle.alphabet().to_string().into());
    }
    all.extend(board.filled.filter(|it| !it.contains(&0)).map(|it| ("solution".into(), it.into())));
    rules.list().iter().for_each(|rule| add(&mut all, rule, rules));
    let data = lz_str::compress_to_base64(Value::from(all).to_string().as_str());
    out.extend(format!("https://www.f-puzzles.com/?load={data}\n").bytes());
    Ok(())
}

fn ruleset(rules: &Rules) -> String {
    let board = match rules.box_shape() {
        _ if rules.is_latin() => "Each row and column has each digit once.",
        Some(_) => "Each row, column and box has each digit once.",
        None => "Each row, column and region has each digit once.",
    };
    let kinds = rules.list().chunk_by(|a, b| a.kind == b.kind).map(|all| all[0].kind.meaning);
    Vec::from_iter([board].into_iter().chain(kinds)).join("\n\n")
}

fn grid(puzzle: &Puzzle) -> Value {
    let (rules, side) = (puzzle.rules(), puzzle.side());
    let has_usual_boxes =
        rules.box_shape().is_some_and(|it| it.0 == usual_box_height(side) && it.0 > 1);
    let cell = |(cell, &set): (usize, &u32)| {
        let mut object = match Vec::from_iter(values_in(set)) {
            values if values.len() == 1 => json!({"value": values[0], "given": true}),
            values if values.len() < side => json!({"givenPencilMarks": values}),
            _ => json!({}),
        };
        if !has_usual_boxes {
            object["region"] = rules.region(cell).into();
        }
        object
    };
    let cells: Vec<_> = puzzle.marks().iter().enumerate().map(cell).collect();
    cells.chunks(side).collect()
}

fn add(all: &mut Map<String, Value>, rule: &Rule, rules: &Rules) {
    let (kind, key) = (rule.kind, rule.kind.fpuzzles.first().copied());
    let mut push = |key: &str, item: Value| {
        all.entry(key)
            .or_insert(json!([]))
            .as_array_mut()
            .into_iter()
            .for_each(|it| it.push(item.clone()));
    };
    if !kind.is_clue() {
        if let Some(name) = key.and_then(|key| key.strip_prefix("negative:")) {
            return push("negative", name.into());
        }
        // Its nearest key spares the edges that have dots, so beside dots ours is needed too.
        let has_dots = [&WHITE_DOT, &BLACK_DOT].iter().any(|kind| !rules.of_kind(kind).is_empty());
        let keys = match key {
            None if *kind == NON_CONSECUTIVE => {
                [Some(ALL_WHITE_DOTS.fpuzzles[0]), has_dots.then_some(kind.name)]
            }
            _ => [key.or(Some(kind.name)), None],
        };
        return all.extend(keys.into_iter().flatten().map(|key| (key.into(), true.into())));
    }
    match key {
        Some("killercage") if rule.numbers.is_empty() && rule.cells.len() == rules.side() => {
            push("extraregion", entry(rule, rules));
        }
        Some(key) => push(key, entry(rule, rules)),
        None => push(kind.name, text::object(rule)),
    }
    if key.is_none_or(|key| !DRAWN.contains(&key)) {
        for (key, mut drawing) in (kind.draw)(rule, rules).iter().filter_map(drawing) {
            drawing["fromConstraint"] = kind.name.into();
            push(key, drawing);
        }
    }
}

/// A clue as f-puzzles holds it.
fn entry(rule: &Rule, rules: &Rules) -> Value {
    let (kind, cells) = (rule.kind, names(&rule.cells));
    let outside = || round(Point::outside(rule)).remove(0);
    let mut entry = match kind.shape {
        _ if *kind == ARROW => json!({"lines": [cells], "cells": cells[..1]}),
        _ if *kind == PILL_ARROW => {
            return json!({"lines": [names(&rule.pill_shaft())], "cells": cells[..rule.number() as usize]});
        }
        Shape::Cell => json!({"cell": cells[0]}),
        Shape::Line => json!({"lines": [cells]}),
        Shape::List => {
            json!({"cells": cells[..cells.len() / 2], "cloneCells": cells[cells.len() / 2..]})
        }
        Shape::Square => return json!({"cells": cells, "values": rule.numbers}),
        Shape::Edge => json!({"cell": outside()}),
        Shape::Diagonal => {
            let (down, right) = rule.direction();
            let direction = [if down > 0 { 'D' } else { 'U' }, if right > 0 { 'R' } else { 'L' }];
            json!({"cell": outside(), "cells": cells, "direction": String::from_iter(direction)})
        }
        Shape::Whole | Shape::Pair | Shape::Set => json!({"cells": cells}),
    };
    match rule.numbers.first() {
        Some(&number) if kind.usual.is_some_and(|usual| usual(rules.side()) == number) => {}
        Some(&number) if kind.name == "xv" => {
            entry["value"] = if number == 10 { "X" } else { "V" }.into()
        }
        Some(number) => entry["value"] = number.to_string().into(),
        None => {}
    }
    entry
}

/// A mark in the plain shapes of f-puzzles, and their key. Only rules that it draws have arrows.
fn drawing(mark: &Mark) -> Option<(&'static str, Value)> {
    let cage = |cells: &[Cell], label: &str, colour: &str| json!({"cells": names(cells), "value": label, "outlineC": colour, "fontC": BLACK});
    Some(match mark {
        Mark::Shade { cell, colour } => ("cage", cage(&[*cell], "", colour)),
        Mark::Outline { cells, label } => ("cage", cage(cells, label, BLACK)),
        Mark::Line { points, colour, width } => {
            let cells = Vec::from_iter(points.iter().flat_map(|&point| round(point)));
            ("line", json!({"lines": [cells], "outlineC": colour, "width": short(2.0 * width)}))
        }
        Mark::Figure { form, at, size, fill, edge } => {
            let (key, angle, size) = match form {
                Form::Circle => ("circle", 0, short(*size)),
                Form::Square => ("rectangle", 0, short(*size)),
                Form::Diamond => ("rectangle", 45, short(0.8 * size)),
            };
            let figure = json!({
                "cells": round(*at), "baseC": fill, "outlineC": edge, "fontC": BLACK,
                "width": size, "height": size, "angle": angle,
            });
            (key, figure)
        }
        Mark::Chevron { at, direction } => {
            let turns = [(0, 1), (1, 0), (0, -1), (-1, 0)].iter().position(|it| it == direction)?;
            (
                "text",
                json!({"cells": round(*at), "value": ">", "fontC": BLACK, "size": 0.6, "angle": 90 * turns}),
            )
        }
        Mark::Text { at, text, size, colour } => (
            "text",
            json!({"cells": round(*at), "value": text, "fontC": colour, "size": short(1.4 * size)}),
        ),
        Mark::Arrow { .. } | Mark::Pill { .. } => return None,
    })
}

fn names(cells: &[Cell]) -> Vec<String> {
    cells.iter().map(|cell| cell.to_string().to_uppercase()).collect()
}

/// The cells whose middle is nearest to a point: one, two or four, which may lie outside the grid.
fn round(point: Point) -> Vec<String> {
    let lines = |at: f32| {
        let halves = (2.0 * at).round() as i32 + 2;
        halves.div_euclid(2)..=(halves + 1).div_euclid(2)
    };
    let in_row = |row| lines(point.x).map(move |column| format!("R{row}C{column}"));
    lines(point.y).flat_map(in_row).collect()
}

fn short(length: f32) -> f64 {
    (f64::from(length) * 100.0).round() / 100.0
}
