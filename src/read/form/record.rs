//! Named values, of which some hold puzzles and the others are rules or harmless.
//!
//! JSON objects, the rows of tables and XML elements are all read as records.

use std::borrow::Cow;
use std::fmt::Display;

use serde_json::{Map, Value};

use super::played::{self, Doubt, names_entries, names_played};
use super::{Parser, fpuzzles, games};
use crate::read::found::{Found, completes, is_map};
use crate::read::prose::{Words, is_in};
use crate::read::quick::is_open;
use crate::read::remark::{self, Voice, names_cells};
use crate::read::value::labels;
use crate::read::{Options, ReadError, id, names, rule, text};
use crate::{Alphabet, Grid, Position};

pub(super) type Record = Map<String, Value>;

pub(in crate::read) fn names_puzzle(name: &str) -> bool {
    const NAMES: &str = "puzzle quiz quizzes question board grid sudoku mission given";
    is_in!(NAMES, &name.trim().to_ascii_lowercase())
}

pub(in crate::read) fn names_solution(name: &str) -> bool {
    let name = name.to_ascii_lowercase();
    ["solution", "answer", "solved"].iter().any(|known| name.contains(known))
        && !name.contains("unsolved")
}

/// The puzzles in a value, or an error if it has none. `what` names its form.
pub(super) fn read(value: &Value, options: &Options, what: impl Display) -> Vec<Found> {
    let mut found = search(value, options);
    if found.is_empty() {
        found.push(Found::error(format!("no puzzle found in this {what}")));
    }
    found
}

fn search(value: &Value, options: &Options) -> Vec<Found> {
    if let Some(found) = Found::of_grid(as_grid(value), options) {
        return vec![found];
    }
    match value {
        Value::Object(record) => in_record(record, options),
        Value::String(text) => match games::opensudoku(text.trim(), options) {
            Some(game) => vec![game],
            None => Parser::read_inner(text, options),
        },
        // Each item of a list gets an entry, so that the answers keep their places.
        Value::Array(items) if items.iter().any(|it| it.is_object() || holds_puzzle(it)) => {
            items.iter().flat_map(|item| read(item, options, "item of the list")).collect()
        }
        // Rows of integers are values, whatever symbols they are to be written in.
        Value::Array(_) if value[0][0].is_number() => {
            let mut in_numbers = options.clone();
            in_numbers.alphabet = (options.side > Some(9)).then_some(Alphabet::NUMBERS);
            let mut found = Parser::read_inner(&value.to_string(), &in_numbers);
            found.iter_mut().for_each(|found| found.options.alphabet = options.alphabet);
            found
        }
        Value::Array(_) => Parser::read_inner(&value.to_string(), options),
        _ => Vec::new(),
    }
}

/// The grid, if a value is a plain line or nine rows of nine digits.
fn as_grid(value: &Value) -> Option<Grid> {
    if let Value::String(text) = value {
        return Grid::from_ascii(text.as_bytes().try_into().ok()?);
    }
    let mut digits = [[0; 9]; 9];
    for (digits, row) in digits.iter_mut().zip(value.as_array().filter(|it| it.len() == 9)?) {
        for (digit, cell) in digits.iter_mut().zip(row.as_array().filter(|it| it.len() == 9)?) {
            *digit = cell.as_u64()?.try_into().ok()?;
        }
    }
    Grid::from_digits(digits.as_flattened()).ok()
}

/// Whether a value is a board or has one inside it, by its shape alone.
pub(super) fn holds_puzzle(value: &Value) -> bool {
    match value {
        _ if as_grid(value).as_ref().is_some_and(is_open) => true,
        Value::String(text) => text::holds_puzzle(text) && !is_map(&labels(value)),
        Value::Array(items) => {
            let is_row = |row: &Value| match row {
                Value::Array(cells) => cells.len() == items.len(),
                Value::String(cells) => text::is_row(cells, items.len()),
                _ => false,
            };
            let is_board = items.len() == 81 && !items[0].is_object() && !items[0].is_array()
                || items.len() >= 4 && items.iter().any(is_row);
            let is_killer = |item: &Value| item.get("cages").is_some();
            match is_board {
                true => !is_map(&labels(value)),
                false => items.iter().any(|item| is_killer(item) || holds_puzzle(item)),
            }
        }
        Value::Object(record) => record.iter().any(|(name, value)| rank(name, value).is_some()),
        _ => false,
    }
}

/// How surely a member holds the record's puzzles. Only those of the first rank are read.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Rank {
    /// Our own JSON gives pencil marks beside the givens.
    Marks,
    NameAndShape,
    Name,
    Shape,
    /// In a game, a player's board is the puzzle only if there is no other.
    Played,
}

fn rank(name: &str, value: &Value) -> Option<Rank> {
    let is_count = value.as_str().is_some_and(|text| text.parse::<u16>().is_ok());
    let is_text = value.is_string() && !is_count || value.is_array();
    match name {
        "sukaku" if is_text => Some(Rank::Marks),
        _ if names_solution(name)
            || name == "title"
            || value[0].get("cells").is_some_and(names_places) =>
        {
            None
        }
        _ if !holds_puzzle(value) => (names_puzzle(name) && is_text).then_some(Rank::Name),
        _ if names_puzzle(name) => Some(Rank::NameAndShape),
        // A rule's name may also head the puzzles that have it.
        _ if rule::is_rule(name) && !is_heading(name) => None,
        _ => Some(Rank::Shape),
    }
}

/// Whether a value is a list of names such as `r1c1`, as the cells of a clue are.
fn names_places(cells: &Value) -> bool {
    cells[0].as_str().is_some_and(names_cells)
}

fn is_heading(name: &str) -> bool {
    names::find(&Words::of(name).joined())
        .is_some_and(|_| !name.to_ascii_lowercase().contains("cage"))
}

fn in_record(record: &Record, options: &Options) -> Vec<Found> {
    let mut found = match fpuzzles::read(record, options) {
        Some(found) => vec![found],
        None => in_members(record, options),
    };
    if let [only @ Found { id: None, .. }] = &mut found[..] {
        only.id = id::in_record(record);
    }
    if let Some(title) = record.get("title").and_then(Value::as_str).filter(|it| !it.is_empty()) {
        for found in &mut found {
            found.title.get_or_insert_with(|| title.into());
        }
    }
    found
}

fn in_members(record: &Record, inherited: &Options) -> Vec<Found> {
    let ranks = record.iter().map(|(name, value)| match rank(name, value) {
        Some(Rank::Shape) if inherited.is_game && !value[0].is_object() && names_played(name) => {
            Some(Rank::Played)
        }
        rank => rank,
    });
    let ranks: Vec<_> = ranks.collect();
    let best = ranks.iter().flatten().min().copied();
    let mut options = inherited.clone();
    // A record may hold a list of further records beside its own puzzle.
    let is_read = |value: &Value, rank: Option<Rank>| {
        rank.is_some() && (rank == best || rank == Some(Rank::Shape) && value[0].is_object())
    };
    for ((name, value), &rank) in record.iter().zip(&ranks) {
        // Beside a list, a size is the list's.
        let is_paging = name == "size" && best == Some(Rank::Shape);
        let is_board = names_puzzle(name) && (value.is_array() || holds_puzzle(value));
        if name == "title" && is_ours(record) {
            remark::hear(&mut options, Voice::Complete, value.as_str().unwrap_or_default());
        } else if !is_read(value, rank) && !is_board && !is_paging {
            rule::apply(&mut options, name, value);
        }
    }
    let members = record.iter().zip(&ranks).filter(|((_, value), rank)| is_read(value, **rank));
    let members = members.map(|((name, value), _)| {
        let mut options = Cow::Borrowed(&options);
        if is_heading(name) && name != "x" && name != "X" {
            rule::apply(options.to_mut(), name, &true.into());
        }
        ((name, value), read(value, &options, format_args!("{name:?}")))
    });
    let (mut found, solutions) = match options.is_attempt {
        true => (members.flat_map(|(_, found)| found).collect(), Vec::new()),
        false => split_solutions(members.collect(), best),
    };
    // Rules alone make a puzzle with no givens.
    if best.is_none() && (options.clue_count() > inherited.clue_count() || options.check().is_err())
    {
        found.push(Found::blank(options.clone()));
    }
    let unread = record.iter().zip(&ranks).filter(|((_, value), rank)| !is_read(value, **rank));
    let unread = unread.map(|(member, _)| member).chain(solutions);
    let is_players =
        |((name, _), rank): ((&String, _), _)| rank == Some(Rank::Played) && names_entries(name);
    let is_begun =
        best == Some(Rank::Played) && record.iter().zip(ranks.iter().copied()).any(is_players);
    let played = match played::find(unread, &found, is_begun, &options) {
        Ok(played) => played,
        Err(Doubt) if found.is_empty() => return vec![Found::error(Position::UNCLEAR)],
        Err(Doubt) => {
            found.iter_mut().for_each(Found::doubt_attempt);
            return found;
        }
    };
    match (&mut found[..], played) {
        ([], Some(played)) => return played,
        ([puzzle], Some(played)) if played[0].givens().len() == puzzle.givens().len() => {
            puzzle.enter(&played[0].filled());
        }
        (_, Some(played)) if options.is_attempt => return played,
        ([puzzle], Some(played)) if options.is_game => {
            let error = ReadError::new("the player's board has another size than the puzzle");
            puzzle.spots = puzzle.spots.clone().and(played[0].spots.clone()).and(Err(error));
        }
        (all, Some(_)) => all.iter_mut().for_each(Found::doubt_attempt),
        (_, None) => {}
    }
    found
}

/// Whether a record starts as those do that we write, in which the title stands beside every rule.
fn is_ours(record: &Record) -> bool {
    record.keys().find(|name| *name != "status").is_some_and(|name| name == "title")
        && record.get("puzzle").is_some_and(|rows| rows[0][0].is_u64())
}

/// Joins what some members of one rank hold, and sets apart those whose boards solve another's
/// or, in a game, may be a player's work on it.
fn split_solutions<Member>(
    mut members: Vec<(Member, Vec<Found>)>,
    rank: Option<Rank>,
) -> (Vec<Found>, Vec<Member>) {
    if let [(_, only)] = &mut members[..] {
        return (std::mem::take(only), Vec::new());
    }
    // In a game, a full board with a mistake in it must not vanish.
    let solves = |(full, open): (&Found, &Found)| match open.options.is_game {
        true if rank == Some(Rank::NameAndShape) => adds_to(&full.givens(), &open.givens()),
        true => open.is_solved_by(&full.givens()),
        false => completes(&full.givens(), &open.givens()),
    };
    let is_solution = |index: usize| {
        let (_, member) = &members[index];
        let near = &members[index.saturating_sub(4)..members.len().min(index + 5)];
        near.iter()
            .any(|(_, other)| other.len() == member.len() && member.iter().zip(other).all(solves))
    };
    let are_solutions = Vec::from_iter((0..members.len()).map(is_solution));
    let (mut puzzles, mut solutions) = (Vec::new(), Vec::new());
    for ((member, found), is_solution) in members.into_iter().zip(are_solutions) {
        if is_solution { solutions.push(member) } else { puzzles.extend(found) }
    }
    (puzzles, solutions)
}

/// Whether values keep all of some givens, and fill more cells.
fn adds_to(values: &[u8], givens: &[u8]) -> bool {
    values.len() == givens.len()
        && values != givens
        && values.iter().zip(givens).all(|(value, given)| *given == 0 || value == given)
}
