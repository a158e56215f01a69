//! What a value holds, by its shape alone.

use std::borrow::Cow;

use serde_json::Value;

/// One label for each cell, from a string or from rows. A blank mark has the label 0.
pub(super) fn labels(value: &Value) -> Vec<u64> {
    fn add(labels: &mut Vec<u64>, value: &Value) {
        match (value, value.as_u64()) {
            (_, Some(number)) => labels.push(!number),
            (Value::Array(items), _) => items.iter().for_each(|item| add(labels, item)),
            (Value::String(text), _) if text.len() > 2 && text.len() < 4096 => {
                let is_gap =
                    |c: char| c.is_whitespace() || matches!(c, ',' | ';' | '/' | '|' | '[' | ']');
                let symbols = text.chars().filter(|&c| !is_gap(c));
                labels.extend(symbols.map(|c| u64::from(c) * u64::from(c.is_alphanumeric())));
            }
            (Value::String(_) | Value::Number(_), _) => {
                let symbols = text(value).replace(['.', '-', '_'], "");
                labels.push(symbols.bytes().fold(0, |label, it| label << 8 | u64::from(it)));
            }
            _ => labels.push(0),
        }
    }
    let mut labels = Vec::with_capacity(81);
    add(&mut labels, value);
    labels
}

pub(super) fn is_shape(text: &str) -> bool {
    text.split_once(['x', 'X']).is_some_and(|(rows, _)| rows.trim().parse::<u8>().is_ok())
}

/// Whether text is a list of cells as a chessboard names them, such as `A1-B2`, and no hash.
pub(super) fn names_squares(text: &str) -> bool {
    let symbols = || text.bytes().filter(u8::is_ascii_alphanumeric);
    let mut pairs = symbols().step_by(2).zip(symbols().chain([0]).skip(1).step_by(2));
    let is_hash = text.bytes().all(|byte| matches!(byte, b'a'..=b'f' | b'0'..=b'9'));
    pairs.all(|(a, b)| is_square(&[a, b])) && symbols().count() >= 4 && !is_hash
}

pub(super) fn is_square(name: &[u8]) -> bool {
    matches!(name, [b'A'..=b'J' | b'a'..=b'j', b'1'..=b'9'])
}

/// Whether a value names cells by numbers, as `[[0, 1], [0, 2]]` and `{"row": 0, "col": 1}` do.
pub(super) fn is_coordinates(value: &Value) -> bool {
    let is_pair = |item: &Value| item[0].is_u64() && item[1].is_u64();
    match value {
        Value::Array(items) => items.iter().any(is_pair),
        Value::Object(members) => members.iter().any(|(name, value)| {
            ["cell", "col", "column"].contains(&name.as_str())
                || name == "cells" && !value.is_number()
        }),
        _ => false,
    }
}

/// Whether a value says anything: it is not empty, zero or a word for no.
pub(super) fn is_set(value: &Value) -> bool {
    const OFF: &str = " 0 0.0 - [] {} false no n off null none nil na nan n/a";
    match value {
        Value::Array(items) => !items.is_empty(),
        Value::Object(members) => !members.is_empty(),
        Value::Number(number) => number.as_f64() != Some(0.0),
        _ => {
            let text = text(value);
            text.len() > 5 || !OFF.split(' ').any(|off| off.eq_ignore_ascii_case(&text))
        }
    }
}

/// A string's own text, or the JSON of any other value.
pub(super) fn text(value: &Value) -> Cow<'_, str> {
    value.as_str().map_or_else(|| value.to_string().into(), |text| text.trim().into())
}
