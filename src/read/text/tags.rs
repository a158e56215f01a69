//! The `name=value` and `name: value` pairs on a line of text.

use std::ops::Range;

use serde_json::Value;

use super::line::Line;
use super::words::holds_puzzle;
use crate::read::prose::is_in;
use crate::read::queue::{MOST_NOTES, Note};
use crate::read::remark::{Voice, names_cells};
use crate::read::value::is_set;
use crate::read::{Options, names, rule};

const QUOTES: [char; 2] = ['"', '\''];
const LONGEST_NAME: usize = 40;
/// How far a value is searched if its name is no rule's. It is room for the largest map of regions.
const LONGEST_OTHER: usize = 700;

/// A pair, and where it lies. With no note it is harmless, as `Difficulty: killer` is.
pub struct Tag {
    pub span: Range<usize>,
    pub note: Option<Note>,
}

/// The pairs that bear on the rules or are known not to. Any other is left as prose.
pub fn find(line: &Line) -> Vec<Tag> {
    let (text, mut tags) = (&line.text, Vec::<Tag>::new());
    // The limit keeps the time in step with the length of the line.
    let mut left = MOST_NOTES;
    for sign in memchr::memchr2_iter(b'=', b':', text.as_bytes()) {
        let name = text[..sign].trim_end_matches([' ', '"', '\'']);
        let name = name.rsplit(|c: char| !c.is_ascii_alphabetic()).next().unwrap_or_default();
        left -= usize::from(
            text.len() > MOST_NOTES
                && (3..LONGEST_NAME).contains(&name.len())
                && rule::is_rule(name),
        );
        if left == 0 {
            return vec![Tag { span: 0..0, note: Some(Note::too_many()) }];
        }
        let taken = tags.last().map_or(0, |tag| tag.span.end);
        if sign >= taken {
            tags.extend(tag(line, taken, sign));
        }
    }
    tags
}

/// The tag round the sign at an offset, if it starts at `from` or later.
fn tag(line: &Line, from: usize, sign: usize) -> Option<Tag> {
    let text = &line.text;
    let before = text[from.max(sign.saturating_sub(2 * LONGEST_NAME))..sign].trim_end();
    let before = before.trim_end_matches(QUOTES);
    let name = before.rsplit(|c: char| !c.is_ascii_alphanumeric() && !"_-+".contains(c)).next()?;
    let name = name.trim_start_matches('-');
    if !name.starts_with(|c: char| c.is_ascii_alphabetic()) || name.len() > LONGEST_NAME {
        return None;
    }
    let start = line.span(name).start;
    let key = name.to_ascii_lowercase();
    let after = &text[sign + 1..];
    let is_tight = text[start + name.len()..].starts_with('=') && !after.starts_with(' ');
    if is_tight && after.is_empty() || !is_tight && key.len() == 1 {
        return None;
    }
    let rest = after.trim_start();
    let (is_rule, is_harmless) = (rule::is_rule(name), rule::is_harmless(name));
    let length = value_length(
        &rest[..if is_rule { rest.len() } else { rest.len().min(LONGEST_OTHER) }],
        &key,
        is_rule,
    );
    let span =
        start - usize::from(text[from..start].ends_with(QUOTES))..text.len() - rest.len() + length;
    let value = rest[..length].trim_matches(QUOTES);
    let is_board = || holds_puzzle(value) && !names_cells(value) && !value.contains(":k:");
    let value = &*line.spelt(value);
    let is_sentence = !is_tight
        && rest.len() < 4 * LONGEST_OTHER
        && rest[length..].split_whitespace().nth(2).is_some();
    if is_in!("rule", &key) && is_sentence && !rest.contains('=') && !holds_puzzle(rest) {
        let note = Some(Note::Text(Voice::Rules, line.spelt(rest).into())).filter(Note::matters);
        return Some(Tag { span: start..text.len(), note });
    } else if is_harmless && !Note::Tag(name.into(), value.into()).matters() {
        // After a colon, words run on to the end of the field or the next pair.
        let field = text[span.end..text.len().min(span.end + 200)]
            .split([',', ';'])
            .next()
            .unwrap_or_default();
        let is_whole =
            is_tight || field.contains(['=', ':']) || value.starts_with(char::is_numeric);
        let end = span.end + if is_whole { 0 } else { field.len() };
        return (!is_board()).then_some(Tag { span: start..end, note: None });
    }
    // A rule's name before a colon may be a title, or the label of a puzzle.
    let is_flag = || is_in!("true yes on 1 false no off 0", &value.to_ascii_lowercase());
    let is_label =
        !is_tight && names::find(&rule::key(name)).is_some() && !is_flag() && !names_cells(value);
    if value.is_empty() || is_label && !value.contains(":k:") && !value.starts_with('[') {
        return None;
    }
    let json =
        value.starts_with('[').then(|| serde_json::from_str(&value.replace('\'', "\"")).ok());
    let note = Note::Tag(name.into(), json.flatten().unwrap_or_else(|| Value::from(value)));
    // Written tight, a setting must have a value that fits it.
    let is_setting = is_tight && ["size", "box"].contains(&key.as_str());
    let note = match is_setting.then(|| Options::default().set(&key, value)) {
        Some(Err(cause)) => Note::Fault(cause),
        _ => note,
    };
    let is_off = is_rule && !is_set(&value.into());
    let matters = note.matters();
    (matters || is_off).then(|| Tag { span, note: matters.then_some(note) })
}

/// The length of the value that opens a text.
fn value_length(text: &str, key: &str, is_rule: bool) -> usize {
    let word = |text: &str| {
        let word = text.split([' ', '\t']).next().unwrap_or_default();
        // A comma or a semicolon may lead on to the next tag or field.
        let is_next = |(at, _): &(usize, &str)| {
            let next = word[at + 1..].split([',', ';']).next().unwrap_or_default();
            !names_cells(next) || next.contains('=')
        };
        let end = word.match_indices([',', ';']).find(is_next).map_or(word.len(), |(at, _)| at);
        word[..end].trim_end_matches(['}', ')', '>', '"', '\'']).len()
    };
    match text.bytes().next() {
        Some(quote @ (b'"' | b'\'')) => text[1..].find(char::from(quote)).map_or(0, |end| end + 2),
        Some(b'[') if is_rule => text.rfind(']').map_or(text.len(), |end| end + 1),
        Some(b'[') => 0,
        _ if is_in!("variant rule constraint type", key) => word(text).max(list_length(text)),
        _ if is_in!("cage", key) => {
            let mut length = word(text);
            // Cages may be set apart by spaces, but not the cells of one.
            while let rest = text[length..].trim_start_matches([' ', ',', ';', '/'])
                && let next = &rest[..word(rest)]
                && next
                    .split_once(':')
                    .is_some_and(|(sum, cells)| sum.parse::<u32>().is_ok() && names_cells(cells))
            {
                length = text.len() - rest.len() + next.len();
            }
            length
        }
        _ => word(text),
    }
}

/// The length of the names that open a text, such as `sudoku x, anti-knight`.
fn list_length(text: &str) -> usize {
    let mut length = 0;
    for word in text.split([' ', ',', '+', '&']).filter(|word| !word.is_empty()) {
        let end = word.as_ptr().addr() - text.as_ptr().addr() + word.len();
        let is_name = word.starts_with(|c: char| c.is_ascii_alphabetic())
            && word.bytes().all(|it| it.is_ascii_alphabetic() || it == b'-');
        if !is_name || holds_puzzle(word) || text[end..].trim_start().starts_with('=') {
            break;
        }
        let is_joined = text[length..end].contains([',', '+', '&']);
        let is_named = length == 0 || is_joined || rule::is_rule(&text[..end]);
        length = if is_named { end } else { break };
    }
    length
}
