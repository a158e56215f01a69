//! Which of a record's members is the board that a player has filled in.
//!
//! A verdict on the wrong board would tell a player that a mistake is right. So every board
//! counts, whatever its name, unless it is a key, a mask or another puzzle.

use serde_json::Value;

use super::record::{Record, holds_puzzle, names_solution, read};
use crate::read::found::Found;
use crate::read::prose::{Words, is_in};
use crate::read::remark::names_cells;
use crate::read::{Options, rule};

/// More than one board may be the player's.
pub(super) struct Doubt;

/// What a member's name says of the boards in it. Of nested names, the later role here prevails.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Role {
    Unknown,
    Solution,
    Played,
    /// Notes or earlier positions, which are never checked, but may cast doubt.
    Notes,
    Rule,
}

impl Role {
    fn of(name: &str) -> Self {
        let is_notes =
            |word: &str| is_in!("note candidate pencil mark hint history undo redo", word);
        if rule::is_rule(name) {
            Self::Rule
        } else if Words::of(name).any(is_notes) {
            Self::Notes
        } else {
            Self::claimed(name)
        }
    }

    /// The role, unless the name turns out to be that of notes or a rule.
    fn claimed(name: &str) -> Self {
        let words = Words::of(name);
        if words.any(|it| is_in!("attempt user player my", it)) {
            Self::Played
        } else if names_solution(name) {
            Self::Solution
        } else if words.any(|it| is_in!("current progress entries", it)) {
            Self::Played
        } else {
            Self::Unknown
        }
    }
}

/// Whether a member's name says that a player has filled it in.
pub(super) fn names_played(name: &str) -> bool {
    // Every record asks this, and looking for a rule in a name is slow.
    Role::claimed(name) == Role::Played && Role::of(name) == Role::Played
}

/// What the player's member holds, if one of the `unread` members beside `puzzles` is that.
/// With `is_begun`, `puzzles` are the player's boards themselves, and so have every move in them.
pub(super) fn find<'a>(
    unread: impl Iterator<Item = (&'a String, &'a Value)>,
    puzzles: &[Found],
    is_begun: bool,
    options: &Options,
) -> Result<Option<Vec<Found>>, Doubt> {
    let cells = puzzles.first().map_or(0, |puzzle| puzzle.spots.as_ref().map_or(0, Vec::len));
    // Most records have only short texts and a key beside the puzzle, and need no slow `Role::of`.
    let (mut members, mut solutions, mut has_moves) = (Vec::new(), Vec::new(), false);
    for (name, value) in unread {
        has_moves |= holds_moves(name, value, cells);
        match (is_flat(value) || value.is_object()).then(|| Role::claimed(name)) {
            None => {}
            Some(Role::Unknown) if is_short(value, cells) => {}
            Some(Role::Solution) if is_flat(value) => solutions.push((name, value)),
            _ => gather(value, Role::of(name), cells, options, &mut members),
        }
    }
    if has_moves && !is_begun && !members.iter().any(|it| it.role == Role::Played && it.has_shape) {
        return Err(Doubt);
    }
    // Outside a game, a lone solution is the key, and is not tested.
    let keys = solutions.iter().filter(|(_, value)| !is_short(value, cells));
    if !options.is_game && members.is_empty() && keys.count() < 2 {
        return Ok(None);
    }
    for (name, value) in solutions {
        gather(value, Role::of(name), cells, options, &mut members);
    }
    match puzzles {
        [puzzle] => beside(puzzle, members, options).map(|board| board.map(|it| vec![it])),
        _ => in_step(puzzles, members, options),
    }
}

/// The player's boards, among the members beside a list of puzzles.
fn in_step(
    puzzles: &[Found],
    mut members: Vec<Member>,
    options: &Options,
) -> Result<Option<Vec<Found>>, Doubt> {
    let is_begun = |role, (board, puzzle): (&Found, &Found)| {
        let (values, givens) = (board.filled(), puzzle.givens());
        values.len() == givens.len()
            && values != givens
            && is_position(role, board, &values, &givens)
            && !puzzle.is_solved_by(&values)
    };
    let is_rival = |it: &Member| {
        matches!(it.role, Role::Unknown | Role::Notes)
            && it.boards.iter().zip(puzzles).any(|pair| is_begun(it.role, pair))
    };
    let is_taken = |it: &Member| {
        (it.role == Role::Played || it.role == Role::Solution && options.is_attempt)
            && (it.has_shape || options.is_game)
    };
    let best = members.iter().filter(|it| is_taken(it)).map(|it| it.role).max();
    if best != Some(Role::Played) && members.iter().any(is_rival) {
        return Err(Doubt);
    }
    members.retain(|it| is_taken(it) && Some(it.role) == best);
    match members.pop() {
        Some(member) if !members.is_empty() || member.boards.len() < puzzles.len() => Err(Doubt),
        member => Ok(member.map(|it| it.boards)),
    }
}

/// Whether a member gives a player's entries in a form that may not be read.
/// The less its shape says, the more its name must.
fn holds_moves(name: &str, value: &Value, cells: usize) -> bool {
    let has_key = |keys: &[&str]| keys.iter().any(|key| value[0].get(key).is_some());
    let is_whole = value.as_array().is_some_and(|items| items.len() == cells);
    let is_place = |key: &str| names_cells(key) || key.starts_with(|c: char| c.is_ascii_digit());
    let is_by_cell = match value {
        Value::Object(record) => record.keys().next().is_some_and(|key| is_place(key)),
        _ if value[0][0].is_number() => value[0][3].is_null(),
        _ => has_key(&["value", "digit", "row", "index", "cell"]),
    };
    let is_inside = |record: &Record| {
        record.iter().any(|(name, value)| holds_moves(name, value, cells))
            && matches!(Role::of(name), Role::Unknown | Role::Played)
    };
    is_whole && has_key(&["value", "digit"]) && !rule::is_rule(name)
        || is_by_cell && (names_played(name) || names_moves(name))
        || lists_digits(value) && names_entries(name)
        || value.as_object().is_some_and(is_inside)
}

/// Whether a name says that a player's moves are listed, and not a solver's.
fn names_moves(name: &str) -> bool {
    let words = Words::of(name);
    words.any(|it| is_in!("move guess guesses history attempt", it))
        && !words.any(|it| is_in!("hint solution solver", it))
}

/// Whether a name is that of all that a player has entered, unlike `currentLevel` or `lastMove`.
pub(super) fn names_entries(name: &str) -> bool {
    let words = Words::of(name);
    let last = words.get(words.len().saturating_sub(1));
    words.len() == 1 && is_in!("entries moves attempt", last)
        || is_in!("entries moves input grid board", last) && names_played(name)
}

/// Whether a text or a plain list has a digit other than 0, and is more than a count.
fn lists_digits(value: &Value) -> bool {
    let has_digit = |text: &str| text.contains(|c| matches!(c, '1'..='9'));
    match value {
        // Tables and XML give every number as text.
        Value::String(text) => has_digit(text) && text.trim().parse::<f64>().is_err(),
        Value::Array(items) => items.iter().any(|it| it.as_u64() > Some(0) || lists_digits(it)),
        _ => false,
    }
}

struct Member {
    role: Role,
    boards: Vec<Found>,
    /// Whether it has the shape of a board, even if it cannot be read as one.
    has_shape: bool,
}

/// Adds a value, or the values inside it, that may hold boards.
fn gather(value: &Value, role: Role, cells: usize, options: &Options, members: &mut Vec<Member>) {
    if role == Role::Rule || role == Role::Unknown && is_short(value, cells) {
        return;
    }
    if let Value::Object(record) = value {
        for (name, value) in record {
            gather(value, role.max(Role::of(name)), cells, options, members);
        }
    } else if is_flat(value) {
        let length = value.as_str().map(str::len).or(value.as_array().map(Vec::len));
        let (boards, has_shape) = (
            read(value, options, "attempt"),
            cells > 0 && length == Some(cells) || holds_puzzle(value),
        );
        if has_shape || boards[0].spots.is_ok() || role == Role::Solution {
            members.push(Member { role, boards, has_shape });
        }
    }
}

/// The player's board, among the members beside one puzzle.
fn beside(puzzle: &Found, members: Vec<Member>, options: &Options) -> Result<Option<Found>, Doubt> {
    let givens = puzzle.givens();
    let (mut played, mut others, mut is_named) = (Vec::new(), Vec::new(), false);
    for Member { role, boards, has_shape } in members {
        for board in boards {
            let values = board.filled();
            if values.len() != givens.len() {
                // A board that does not fit is handed on for its error.
                if role == Role::Played && has_shape {
                    return Ok(Some(board));
                } else if role == Role::Solution && options.is_attempt {
                    others.push((values, role, board));
                }
            } else if is_position(role, &board, &values, &givens) {
                let entry = |(&value, &given): (&u8, &u8)| if value == given { 0 } else { value };
                let entries = Vec::from_iter(values.iter().zip(&givens).map(entry));
                is_named |= role == Role::Played;
                if entries.iter().any(|&it| it != 0) {
                    if role == Role::Played { &mut played } else { &mut others }
                        .push((entries, role, board));
                }
            }
        }
    }
    // With no board named as the player's, an attempt's solution is that. Any other is the key.
    let mut rivals = if !played.is_empty() {
        played
    } else if options.is_attempt && !is_named && others.iter().any(|it| it.1 == Role::Solution) {
        others
    } else {
        let is_key = |(_, role, board): &(_, Role, Found)| {
            (!options.is_attempt || *role == Role::Solution) && puzzle.is_solved_by(&board.filled())
        };
        return if others.iter().all(is_key) { Ok(None) } else { Err(Doubt) };
    };
    if rivals.iter().any(|it| it.0 != rivals[0].0) {
        return Err(Doubt);
    }
    Ok(rivals.pop().map(|(.., board)| board))
}

/// Whether a board, filled with these values, may be a position of the puzzle with these givens.
fn is_position(role: Role, board: &Found, values: &[u8], givens: &[u8]) -> bool {
    !is_mask(values)
        && match role {
            Role::Played | Role::Solution => true,
            // Pencil notes and hints leave the givens out, or have several values in a cell.
            Role::Notes => {
                board.is_plain()
                    && values.iter().zip(givens).all(|(value, given)| *given == 0 || value == given)
            }
            _ => is_akin(values, givens),
        }
}

/// Whether a value may be a board, and is no list of records.
fn is_flat(value: &Value) -> bool {
    value.is_array() && !value[0].is_object() || value.as_str().is_some_and(|it| it.len() >= 16)
}

/// Whether a text or a list is too short to hold a board of so many cells.
fn is_short(value: &Value, cells: usize) -> bool {
    match value {
        Value::String(text) => text.len() < cells,
        Value::Array(items) => items.len() < cells.isqrt() && !holds_puzzle(value),
        _ => false,
    }
}

/// Whether values are ones and zeros, with more ones than a board has room for.
fn is_mask(values: &[u8]) -> bool {
    values.iter().all(|&value| value <= 1)
        && values.iter().filter(|&&value| value == 1).count() > values.len().isqrt()
}

/// Whether a board keeps at least as many of a puzzle's givens as it contradicts.
fn is_akin(values: &[u8], givens: &[u8]) -> bool {
    let shared = values.iter().zip(givens).filter(|&(&value, &given)| value != 0 && given != 0);
    shared.map(|(value, given)| if value == given { 1 } else { -1 }).sum::<i32>() >= 0
}
