//! Which of a record's members is the board that a player has filled in.

use serde_json::Value;

use super::record::{holds_puzzle, names_solution, read};
use crate::read::found::Found;
use crate::read::prose::{Words, is_in};
use crate::read::{Options, rule};

/// More than one board may be the player's.
pub(super) struct Doubt;

/// What the player's member holds, if one of the `unread` members beside `puzzles` is that.
/// Only a game is ever in doubt, since no other answer depends on the entries.
pub(super) fn find<'a>(
    unread: impl Iterator<Item = (&'a String, &'a Value)> + Clone,
    puzzles: &[Found],
    options: &Options,
) -> Result<Option<Vec<Found>>, Doubt> {
    let unread = unread.filter(|(_, value)| is_flat(value));
    let read = |(_, value): (&String, &Value)| read(value, options, "attempt");
    let is_board = |(name, value): &(&String, &Value)| may_name_played(name) && holds_puzzle(value);
    let mut named = unread.clone().filter(|it| names_played(it.0, options) && is_board(it));
    if !options.is_game {
        return Ok(named.next().map(read));
    }

    let givens = puzzles.first().map(Found::givens);
    let has_entries = |board: &Vec<Found>| fills(&board[0].givens(), givens.as_deref());
    let (begun, others): (Vec<_>, Vec<_>) = named.map(read).partition(has_entries);
    if begun.iter().any(|board| board[0].givens() != begun[0][0].givens()) {
        return Err(Doubt);
    } else if let Some(board) = begun.into_iter().chain(others).next() {
        return Ok(Some(board));
    }

    // In an attempt, a solution stands in for the player's board. In a saved game it is the key.
    let solution = unread.clone().find(|it| options.is_attempt && names_solution(it.0)).map(read);
    let is_rival = |member: (&String, &Value)| {
        let board = read(member);
        has_entries(&board)
            && match &solution {
                Some(solution) => board[0].givens() != solution[0].givens(),
                None => options.is_attempt || !names_solution(member.0) && !board[0].is_solved(),
            }
    };
    let are_too_few = solution.as_ref().is_some_and(|boards| boards.len() < puzzles.len());
    if are_too_few || !puzzles.is_empty() && unread.filter(is_board).any(is_rival) {
        return Err(Doubt);
    }
    Ok(solution)
}

/// Whether a member's name says that a player has filled it in.
fn names_played(name: &str, options: &Options) -> bool {
    (options.is_game || !names_solution(name))
        && Words::of(name).any(|it| is_in!("current progress attempt entries user player", it))
}

/// Whether a member's name leaves open that it is a player's board.
fn may_name_played(name: &str) -> bool {
    let is_other = |word: &str| is_in!("note candidate pencil mark hint history undo redo", word);
    !rule::is_rule(name) && !Words::of(name).any(is_other)
}

/// Whether a value may be a board, and is no list of records.
fn is_flat(value: &Value) -> bool {
    value.is_array() && !value[0].is_object() || value.as_str().is_some_and(|it| it.len() >= 16)
}

/// Whether a board fills a blank of the puzzle, as a mask of ones and zeros does not.
fn fills(board: &[u8], puzzle: Option<&[u8]>) -> bool {
    board.iter().any(|&value| value > 1)
        && puzzle.is_none_or(|puzzle| {
            board.len() == puzzle.len()
                && board.iter().zip(puzzle).any(|(&value, &given)| value != 0 && given == 0)
        })
}
