//! Rules on cells, from the text of a tag or from JSON, be it ours or that of f-puzzles.

use serde_json::{Map, Value};

use super::Options;
use super::prose::{Words, is_in};
use super::value::text;
use crate::Cell;
use crate::rules::kinds::arrow::{ARROW, PILL_ARROW};
use crate::rules::{Kind, Rule, Shape};

/// The members of a clue that only say how it looks.
const LOOKS: &str = "outlinec fontc basec color colour width id name label fromconstraint";

/// A row and a column from 1, as written. A clue outside the grid has 0, or one more than the side.
pub(super) type Place = (usize, usize);

/// Adds the clues of a tag, such as `12:r1c1r1c2/7:r1c3r2c3`.
pub(super) fn from_text(
    options: &mut Options,
    kind: &'static Kind,
    text: &str,
) -> Result<(), String> {
    pieces(text).into_iter().try_for_each(|piece| {
        let (numbers, cells) = piece.split_once(':').unwrap_or(("", piece));
        let rule =
            make(kind, &places(kind, cells.trim())?, self::numbers(kind, numbers)?, options)?;
        options.add_rule(rule)
    })
}

/// Adds the clues of a list. Each is an object, a list of cells, or the text of a tag.
pub(super) fn from_list(
    options: &mut Options,
    kind: &'static Kind,
    items: &[Value],
    is_fpuzzles: bool,
) -> Result<(), String> {
    let is_cell = |item: &Value| item.as_str().and_then(place).is_some();
    if kind.shape != Shape::Set && items.iter().all(is_cell) {
        return from_text(options, kind, &items.iter().map(text).collect::<String>());
    }
    items.iter().try_for_each(|item| match item {
        Value::Object(members) => from_object(options, kind, members, is_fpuzzles),
        Value::Array(_) => options.add_rule(make(kind, &listed(kind, item)?, Vec::new(), options)?),
        _ => from_text(options, kind, &text(item)),
    })
}

fn from_object(
    options: &mut Options,
    kind: &'static Kind,
    members: &Map<String, Value>,
    is_fpuzzles: bool,
) -> Result<(), String> {
    let [mut cells, mut copies, mut lone] = [(); 3].map(|()| Vec::new());
    let (mut lines, mut numbers) = (Vec::new(), Vec::new());
    let mut direction = String::new();
    for (name, value) in members.iter().filter(|(_, value)| !value.is_null()) {
        match (Words::of(name).joined().as_str(), value) {
            ("cells", _) => cells = listed(kind, value)?,
            ("clonecells", _) => copies = listed(kind, value)?,
            ("cell", _) => lone = listed(kind, value)?,
            ("lines", Value::Array(all)) => {
                lines = all.iter().map(|line| listed(kind, line)).collect::<Result<Vec<_>, _>>()?;
            }
            ("direction", _) => direction = text(value).into(),
            (key, _)
                if is_in!("value sum total target clue", key)
                    || Some(key) == kind.numbers.name() =>
            {
                numbers = self::numbers(kind, &text(value))?;
            }
            (key, _) if is_in!(LOOKS, key) || key.ends_with("constraint") => {}
            _ if !super::value::is_set(value) => {}
            _ => return Err(format!("a {} with {name:?} is not supported", kind.noun)),
        }
    }
    if is_fpuzzles && kind.shape == Shape::Set {
        numbers.retain(|&sum| sum != 0);
    }
    // A clue that is left empty shows nothing, or else an arrow or a circle that may mean anything.
    let is_bare = numbers.is_empty() && kind.usual.is_none() && kind.numbers.name().is_some();
    match kind.shape {
        Shape::Edge | Shape::Pair if is_fpuzzles && is_bare => return Ok(()),
        Shape::Diagonal | Shape::Square if is_fpuzzles && is_bare => {
            options.doubt_decoration(&format!("empty {}", kind.noun));
            return Ok(());
        }
        _ => {}
    }
    if cells.is_empty() {
        cells = lone;
        cells.extend(cells.first().and_then(|&from| towards(from, &direction)));
    }
    if !copies.is_empty() && copies.len() != cells.len() {
        return Err(format!("a {} needs a copy for each cell", kind.noun));
    }
    cells.extend(copies);
    lines.retain(|line| line.len() > 1);
    if *kind == ARROW && is_fpuzzles && lines.is_empty() {
        options.doubt_decoration("circle with no arrow");
    } else if lines.is_empty() && !members.contains_key("lines") {
        options.add_rule(make(kind, &cells, numbers.clone(), options)?)?;
    }
    lines.into_iter().try_for_each(|line| {
        // An arrow's line starts in its circle or its pill, which has the cells.
        let shaft = &line[usize::from(cells.contains(&line[0]))..];
        let all = [&cells, shaft].concat();
        let rule = match cells.len() {
            0 | 1 => make(kind, &all, numbers.clone(), options),
            digits if *kind == ARROW => make(&PILL_ARROW, &all, vec![digits as i64], options),
            _ => Err(format!("a {} has lines or cells, but not both", kind.noun)),
        };
        options.add_rule(rule?)
    })
}

/// A rule on some places. For a row, a column or a diagonal, the first may be its clue's.
fn make(
    kind: &'static Kind,
    places: &[Place],
    numbers: Vec<i64>,
    options: &Options,
) -> Result<Rule, String> {
    let beyond = options.side.unwrap_or(9) + 1;
    let inwards = |at: usize, steps| match at {
        0 => steps,
        _ if at == beyond => at - steps,
        _ => at,
    };
    let places = match (kind.shape, places) {
        (Shape::Edge, &[(row, column)]) => {
            [1, 2].map(|it| (inwards(row, it), inwards(column, it))).into()
        }
        (Shape::Diagonal, &[outside, first])
            if outside != (inwards(outside.0, 1), inwards(outside.1, 1))
                && (options.side.is_some() || outside.0.min(outside.1) == 0) =>
        {
            let next =
                ((2 * first.0).saturating_sub(outside.0), (2 * first.1).saturating_sub(outside.1));
            let is_inside = [next.0, next.1].iter().all(|at| (1..beyond).contains(at));
            [first].into_iter().chain(is_inside.then_some(next)).collect()
        }
        _ => places.to_vec(),
    };
    let cell = |&(row, column): &Place| {
        let cell = row.checked_sub(1).zip(column.checked_sub(1));
        let cause = || format!("a {} names r{row}c{column}, which is off the board", kind.noun);
        cell.map(|(row, column)| Cell { row, column }).ok_or_else(cause)
    };
    Ok(Rule::new(kind, places.iter().map(cell).collect::<Result<Vec<_>, _>>()?, numbers))
}

/// The next place in a direction such as `UR`, for up and right.
fn towards((row, column): Place, direction: &str) -> Option<Place> {
    let &[vertical, across] = direction.as_bytes() else { return None };
    let step = |is_back| if is_back { -1 } else { 1 };
    row.checked_add_signed(step(vertical == b'U'))
        .zip(column.checked_add_signed(step(across == b'L')))
}

/// The place with a name such as `r1c2`.
pub(super) fn place(name: &str) -> Option<Place> {
    let (row, column) = name.strip_prefix(['r', 'R'])?.split_once(['c', 'C'])?;
    let number = |text: &str| text.parse::<u16>().ok().map(usize::from);
    number(row).zip(number(column))
}

/// The places in a list of names, or in one text.
fn listed(kind: &Kind, value: &Value) -> Result<Vec<Place>, String> {
    match value {
        Value::Array(names) if names.is_empty() => Ok(Vec::new()),
        Value::Array(names) => places(kind, &names.iter().map(text).collect::<String>()),
        _ => places(kind, &text(value)),
    }
}

/// The places in text such as `r1c1r1c2` or `r1c1, r1c2`.
pub(super) fn places(kind: &Kind, text: &str) -> Result<Vec<Place>, String> {
    let starts = memchr::memchr2_iter(b'r', b'R', text.as_bytes()).skip(1);
    let (mut places, mut start, mut has_gaps, mut is_mixed) = (Vec::new(), 0, None, false);
    for end in starts.chain([text.len()]) {
        let name = text[start..end].trim_end_matches([',', ' ', '-', '~']);
        let cause = || format!("the cells of a {} must be named as in r1c1", kind.noun);
        places.push(place(name).ok_or_else(cause)?);
        let has_gap = start + name.len() < end;
        is_mixed |= end < text.len() && *has_gaps.get_or_insert(has_gap) != has_gap;
        start = end;
    }
    match is_mixed && kind.shape != Shape::Cell {
        true => Err(format!("{text:?} may be one {} or several: put / between them", kind.noun)),
        false => Ok(places),
    }
}

/// The numbers in text such as `12`, `1_4_6` or `[1, 4, 6]`. An X is 10, and a V is 5.
fn numbers(kind: &Kind, text: &str) -> Result<Vec<i64>, String> {
    let number = |word: &str| match word {
        "X" | "x" if kind.shape == Shape::Pair => Ok(10),
        "V" | "v" if kind.shape == Shape::Pair => Ok(5),
        _ => word.parse().map_err(|_| {
            format!(
                "the {} of a {} must be a whole number",
                kind.numbers.name().unwrap_or("number"),
                kind.noun
            )
        }),
    };
    text.split(['_', ',', ' ', '[', ']', '"']).filter(|word| !word.is_empty()).map(number).collect()
}

/// Cuts text into clues: at each `/`, and where a separator comes between a cell and a number.
fn pieces(text: &str) -> Vec<&str> {
    let (mut pieces, mut start, mut has_cells) = (Vec::new(), 0, false);
    for (at, mark) in text.match_indices(['/', ' ', ',', ';', '|', '\n', 'r', 'R']) {
        let is_before_number = || text[at + 1..].starts_with(|c: char| c.is_ascii_digit());
        if mark.eq_ignore_ascii_case("r") {
            has_cells = true;
        } else if mark == "/" || has_cells && is_before_number() {
            pieces.push(&text[start..at]);
            (start, has_cells) = (at + 1, false);
        }
    }
    let trimmed =
        pieces.into_iter().chain([&text[start..]]).map(|it| it.trim_matches([' ', ',', ';', '\n']));
    trimmed.filter(|piece| !piece.is_empty() || text.is_empty()).collect()
}
