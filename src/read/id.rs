//! What an input calls a puzzle.

use serde_json::{Map, Value};

use super::prose::Words;
use super::text::holds_puzzle;
use crate::puzzle::geometry::CELLS;

/// The names that an id goes by, from the surest. Data frames save their index with no name.
const NAMES: [&str; 13] = [
    "id", "puzzleid", "uuid", "uid", "key", "hash", "name", "index", "idx", "number", "no",
    "title", "unnamed0",
];

/// How surely a column or member of this name is the id. The lowest is surest.
pub(super) fn rank(name: &str) -> Option<usize> {
    let bare = Words::of(name).joined();
    NAMES.iter().chain(&[""]).position(|known| bare == *known)
}

/// The id among the members of a record.
pub(super) fn in_record(record: &Map<String, Value>) -> Option<String> {
    let ranked = record.iter().filter_map(|(name, value)| Some((rank(name)?, value)));
    let ids = ranked.filter_map(|(rank, value)| match value {
        Value::String(text) if !text.is_empty() => Some((rank, text.clone())),
        Value::Number(number) => Some((rank, number.to_string())),
        _ => None,
    });
    ids.min().map(|(_, id)| id)
}

/// The words before the puzzle on a line, or else the comment after it.
pub(super) fn in_line(line: &str) -> Option<String> {
    const SEPARATORS: [char; 5] = [' ', '\t', ',', ';', '|'];
    let puzzle = line.split(SEPARATORS).find(|word| word.len() == CELLS || holds_puzzle(word))?;
    let (before, after) = line.split_once(puzzle).filter(|_| !line.starts_with(['{', '[', '<']))?;
    let before = before.trim_end_matches(SEPARATORS).trim_end_matches(':').trim_matches([' ', '"']);
    let comment = after.split_once('#').map_or("", |(_, comment)| comment.trim());
    [before, comment].into_iter().find(|id| !id.is_empty()).map(Into::into)
}

/// The id on a line that the short cut has read, where no delimiter stands between quotes.
pub(super) fn in_plain_line(line: &[u8], field: Option<(u8, usize)>) -> Option<String> {
    let line = String::from_utf8_lossy(line.trim_ascii_end());
    let Some((delimiter, column)) = field else { return in_line(&line) };
    let id = line.split(char::from(delimiter)).nth(column)?.trim_matches([' ', '"']);
    (!id.is_empty()).then(|| id.into())
}
