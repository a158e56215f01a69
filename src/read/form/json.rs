//! JSON objects. Each one that is in no other is a document, so an array of them streams.

use serde_json::Value;

use super::{Document, record};
use crate::Grid;
use crate::read::found::Found;
use crate::read::{DEEPEST_NESTING, Options, too_deep};

#[derive(Default)]
pub(super) struct Object {
    /// How many brackets are open.
    depth: usize,
    lines: u64,
}

pub(super) fn open(line: &str) -> Option<(usize, Box<dyn Document>)> {
    let is_object = |&(at, _): &(usize, &str)| starts_with_key(&line[at + 1..]);
    let (start, _) = line.match_indices('{').find(is_object).filter(|_| !line.starts_with('#'))?;
    Some((start, Box::new(Object::default())))
}

/// Whether text starts with a quoted key and its colon.
pub(super) fn starts_with_key(text: &str) -> bool {
    let after = text.trim_start().strip_prefix('"').and_then(|rest| rest.split_once('"'));
    after.is_some_and(|(_, rest)| rest.trim_start().starts_with(':'))
}

impl Document for Object {
    fn end(&mut self, text: &str, line: &str) -> Result<Option<usize>, String> {
        // After a line of JSON Lines that was cut off, the next object starts afresh.
        let has_room = || text.trim_end().ends_with([',', '[', ':']);
        let is_cut_line = self.lines == 1 && text.starts_with("{\"") && !text.ends_with("[\n");
        if self.lines > 0 && line.starts_with('{') && (!has_room() || is_cut_line) {
            return Ok(Some(0));
        }
        self.lines += 1;
        let (mut in_string, mut escaped) = (false, None);
        let is_mark = |(_, byte): &(usize, u8)| matches!(byte, b'"' | b'['..=b']' | b'{' | b'}');
        for (at, byte) in line.bytes().enumerate().filter(is_mark) {
            match byte {
                _ if escaped == Some(at) => {}
                b'\\' => escaped = Some(at + 1),
                b'"' => in_string = !in_string,
                b'{' | b'[' if !in_string => self.depth += 1,
                b'}' | b']' if !in_string => self.depth -= 1,
                _ => {}
            }
            match self.depth {
                0 => return Ok(Some(at + 1)),
                1..=DEEPEST_NESTING => {}
                _ => return Err(too_deep()),
            }
        }
        Ok(None)
    }

    fn read(&self, text: &str, options: &Options) -> Vec<Found> {
        read(text, options)
    }
}

/// Reads a line that is the rows of a classic puzzle, or a list of puzzles as strings, in which
/// each string has a place.
pub(super) fn list(line: &str, options: &Options) -> Option<Vec<Found>> {
    if line.starts_with("[[") {
        let rows: [[u8; 9]; 9] = serde_json::from_str(line).ok()?;
        return Some(vec![Found::of_grid(Grid::from_digits(rows.as_flattened()).ok(), options)?]);
    }
    let items: Vec<Value> = serde_json::from_str(line.starts_with("[\"").then_some(line)?).ok()?;
    items.iter().any(record::holds_puzzle).then(|| record::read(&items.into(), options, "list"))
}

/// Whether parsing dropped a member, as it does when a key comes again. Each member has a colon.
pub(super) fn repeats_a_key(text: &str, value: &Value) -> bool {
    fn colons(text: &str) -> usize {
        memchr::memchr_iter(b':', text.as_bytes()).count()
    }
    fn kept(value: &Value) -> usize {
        match value {
            Value::String(text) => colons(text),
            Value::Array(items) => items.iter().filter(|it| !it.is_number()).map(kept).sum(),
            Value::Object(members) => {
                members.iter().map(|(key, it)| 1 + colons(key) + kept(it)).sum()
            }
            _ => 0,
        }
    }
    colons(text) > kept(value)
}

pub(super) fn read(text: &str, options: &Options) -> Vec<Found> {
    match serde_json::from_str::<Value>(text) {
        Ok(value) if repeats_a_key(text, &value) => {
            vec![Found::error("a JSON object has the same key twice, so one value would be lost")]
        }
        Ok(value) => record::read(&value, options, "JSON object"),
        Err(error) => {
            let cause = error.to_string();
            let cause = format!("bad JSON: {}", cause.split(" at line").next().unwrap_or_default());
            let lead = if error.is_eof() { 0 } else { error.line().saturating_sub(1) as u64 };
            vec![Found { lead, ..Found::error(cause) }]
        }
    }
}
