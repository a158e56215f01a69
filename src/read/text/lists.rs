//! The nested arrays of programming languages, in which brackets and not line ends part the rows.

use super::cells::words;
use super::line::Line;
use crate::read::{DEEPEST_NESTING, ReadError, too_deep};

/// The most text that is joined from several lines into one list.
const LONGEST_LIST: usize = 1 << 16;

/// A part of a line that brackets set apart.
pub(super) enum Part<'a> {
    /// Text on this line.
    Text(&'a str),
    /// A list that ran over several lines.
    Joined(Line),
    /// The end of a list of lists.
    End,
}

#[derive(Default)]
pub struct Lists {
    /// The last bracket, unless a line has ended since that did not run on.
    last: Option<char>,
    /// How many brackets have opened since one closed.
    opened: usize,
    unfinished: Option<Line>,
}

impl Lists {
    pub fn is_open(&self) -> bool {
        self.last.is_some_and(is_opener)
    }

    /// Whether a line may be a part of some array.
    pub(super) fn concern(&self, text: &str) -> bool {
        // The bracket of a row's label, such as `1)`, closes nothing.
        let label = text.split_once(')').filter(|(label, _)| label.trim().parse::<u16>().is_ok());
        let is_row = |rest: &&str| words(rest).map(str::len).sum::<usize>() <= 9;
        let text = label.map(|(_, rest)| rest).filter(is_row).unwrap_or(text);
        self.is_open() || next_break(text).is_some()
    }

    /// Ends the list that is open, and returns it if lines were being joined.
    pub(super) fn close(&mut self) -> Option<Line> {
        (self.last, self.opened) = (None, 0);
        self.unfinished.take()
    }

    /// Whether the last thing seen was a brace with nothing after it, as starts a JSON object.
    pub fn is_after_brace(&self) -> bool {
        self.last == Some('{') && self.unfinished.is_none()
    }

    pub(super) fn split<'a>(&mut self, line: &'a Line) -> Result<Vec<Part<'a>>, ReadError> {
        let mut parts = Vec::new();
        let mut rest = line.text.as_str();
        while let Some(at) = next_break(rest) {
            let bracket = char::from(rest.as_bytes()[at]);
            self.add(line, &rest[..at], &mut parts);
            self.opened = if is_opener(bracket) { self.opened + 1 } else { 0 };
            if self.opened > DEEPEST_NESTING {
                return Err(ReadError::at(line.number, too_deep()));
            }
            if self.last.replace(bracket) == Some(bracket) && !is_opener(bracket) {
                parts.push(Part::End);
            }
            rest = &rest[at + 1..];
        }
        let is_cell = |word: &str| word.len() <= 6;
        let runs_on = rest.trim_end().ends_with(',') && words(rest).last().is_none_or(is_cell);
        let has_room = self.unfinished.as_ref().is_none_or(|list| list.text.len() < LONGEST_LIST);
        if self.is_open() && runs_on && has_room {
            self.unfinished.get_or_insert_with(|| Line::new(line.number, "")).join(line, rest);
        } else if !rest.trim_matches([' ', '\t', ',']).is_empty() {
            self.add(line, rest, &mut parts);
            self.last = self.last.filter(|&last| !is_opener(last));
            self.opened = 0;
        }
        Ok(parts)
    }

    fn add<'a>(&mut self, line: &'a Line, text: &'a str, parts: &mut Vec<Part<'a>>) {
        if let Some(mut list) = self.unfinished.take() {
            list.join(line, text);
            list.text.truncate(without_last_comma(&list.text).len());
            parts.push(Part::Joined(list));
        } else if words(text).next().is_some() || self.is_open() && text.contains(',') {
            // MATLAB parts its rows with semicolons.
            parts.extend(text.split(';').map(|row| Part::Text(without_last_comma(row))));
        }
    }
}

/// Most languages allow a comma after the last element.
fn without_last_comma(text: &str) -> &str {
    let shorter = text.trim_end().strip_suffix(',');
    shorter
        .filter(|shorter| shorter.split(',').all(|field| !field.trim().is_empty()))
        .unwrap_or(text)
}

const fn is_opener(bracket: char) -> bool {
    matches!(bracket, '[' | '{' | '(')
}

/// Where the next bracket is, passing over pairs that hold too little to be a row, as in `[9]`.
fn next_break(text: &str) -> Option<usize> {
    let is_bracket =
        |(_, byte): &(usize, u8)| matches!(byte, b'[' | b'{' | b'(' | b']' | b'}' | b')');
    let brackets = text.bytes().enumerate().filter(is_bracket);
    let mut brackets = brackets.map(|(at, byte)| (at, char::from(byte))).peekable();
    while let Some((at, bracket)) = brackets.next() {
        let holds_little = |&(end, closer): &(usize, char)| {
            let inside = &text[at + 1..end];
            !is_opener(closer)
                && words(inside).nth(3).is_none()
                && inside.matches(',').nth(2).is_none()
        };
        if !is_opener(bracket) || brackets.next_if(holds_little).is_none() {
            return Some(at);
        }
    }
    None
}
