//! Telling rows of cells from borders and prose.

use super::token::{Kind, Token, is_nothing};
use super::{SHORTEST_ROW, words};
use crate::read::text::line::FOREIGN_LETTER;

/// Whether text only draws: it has no symbol, and is not a row of one blank mark.
pub fn is_border(text: &str) -> bool {
    let is_drawing = |byte: u8| byte.is_ascii_punctuation() || byte.is_ascii_whitespace();
    let mut marks = words(text).flat_map(str::bytes);
    text.bytes().all(is_drawing) && {
        let first = marks.next();
        first == Some(b'+')
            || marks.any(|mark| Some(mark) != first)
            || text.contains('=')
            || text.contains(":-")
    }
}

/// Whether text numbers the columns under one name, as `c1,c2,c3,c4` does, or numbers a grid.
pub fn is_header(text: &str) -> bool {
    let name = |word| str::trim_end_matches(word, |c: char| c.is_ascii_digit());
    let first = words(text).last().map(name).filter(|name| name.starts_with(char::is_alphabetic));
    let is_column = |word| Some(name(word)) == first && name(word) != word;
    text.trim_start().starts_with("No.")
        || words(text).nth(SHORTEST_ROW).is_some() && words(text).skip(1).all(is_column)
}

/// Whether text is the size of a large board, as `16 16` and `16x16` are.
pub fn is_size(text: &str) -> bool {
    let parts = text.split([' ', '\t', ',', ';', 'x', 'X']).filter(|part| !part.is_empty());
    let sides = || Vec::from_iter(parts.map(str::parse::<u8>));
    text.trim_ascii().len() <= 7 && matches!(sides()[..], [Ok(a @ 10..=25), Ok(b)] if a == b)
}

/// Whether cells are digits and blanks with at most a slip, or the letters of a puzzle.
pub fn is_row(cells: &[Token], text: &str, named: &[u8]) -> bool {
    let slips = if cells.len() >= 9 || text.contains("..") { 1 + cells.len() / 36 } else { 0 };
    !is_titled(cells, text) && (count(cells, is_letter) <= slips || is_lettered(cells, text, named))
}

fn count(cells: &[Token], test: impl Fn(Kind) -> bool) -> usize {
    cells.iter().filter(|token| test(token.kind)).count()
}

fn is_letter(kind: Kind) -> bool {
    matches!(kind, Kind::Char(c) if c.is_alphabetic() && !"xXoO〇口".contains(c))
}

/// Whether fields hold a title. One word that comes after a value is only a cell gone wrong.
fn is_titled(cells: &[Token], text: &str) -> bool {
    let is_junk = |kind| matches!(kind, Kind::Junk(_));
    let is_value = |kind: Kind| kind.magnitude(1) > 0;
    let first = cells.iter().find(|token| token.kind != Kind::Empty);
    let is_slip = count(cells, is_value) >= 2 && first.is_some_and(|it| !is_junk(it.kind));
    count(cells, is_junk) > usize::from(is_slip) && words(text).any(is_prose)
}

/// Whether letters are values and not words: of one case, evenly grouped and early in the alphabet.
fn is_lettered(cells: &[Token], text: &str, named: &[u8]) -> bool {
    let blanks =
        count(cells, |kind| matches!(kind, Kind::Empty | Kind::Char('.' | '_' | '0' | '-' | '*')));
    // No small board mixes letters and digits, as `Grid 1000` does.
    let is_digit = |kind| matches!(kind, Kind::Char('1'..='9'));
    if cells.len() <= 9 && count(cells, is_digit) > 0 && !text.contains('.') {
        return false;
    }
    let slips = usize::from(blanks > 1 && (cells.len() > 10 || text.contains('.')));
    let side = if cells.len() > 30 { cells.len().isqrt() } else { cells.len() } + 1;
    let misfits = count(cells, |kind| match kind {
        Kind::Char(c) if !c.is_ascii() => is_letter(kind),
        Kind::Char(c) if named.iter().any(|it| it.eq_ignore_ascii_case(&(c as u8))) => false,
        _ => kind.magnitude(1) as usize > side,
    });
    let of_case = |test: fn(&u8) -> bool| text.bytes().filter(|it| test(it) && *it != b'x').count();
    let is_one_case = of_case(u8::is_ascii_lowercase).min(of_case(u8::is_ascii_uppercase)) <= slips;
    let mut lengths = words(text).map(str::len);
    let is_even = lengths.next().is_some_and(|first| lengths.all(|length| length == first));
    let fits = misfits <= slips || cells.len() == 9 && blanks >= 4;
    is_one_case && (is_even && fits || count(cells, |kind| matches!(kind, Kind::Word { .. })) > 0)
}

/// Whether a word has two letters in a row, other than those that mark blanks.
pub fn is_prose(word: &str) -> bool {
    let is_letter = |byte: &u8| byte.is_ascii_alphabetic() || *byte == FOREIGN_LETTER;
    let is_wordy =
        |pair: &[u8]| pair.iter().all(is_letter) && !b"xxXXooOO".chunks(2).any(|it| it == pair);
    word.as_bytes().windows(2).any(is_wordy) && !is_nothing(word)
}

/// Whether text is one short number, which may be a count or a title as well as a row.
pub fn is_numeral(text: &str) -> bool {
    let is_decimal = text.bytes().all(|byte| byte.is_ascii_digit() || byte == b'.');
    let is_day = matches!(text.as_bytes(), [b'2', b'0', _, _, b'0' | b'1', _, b'0'..=b'3', _]);
    is_decimal && !text.is_empty() && (text.len() <= 7 || is_day) && text != "..."
}

pub fn is_date(text: &str) -> bool {
    let end = text.bytes().position(|it| matches!(it, b' ' | b'T' | b',' | b';' | b'\t'));
    let text = &text[..end.unwrap_or(text.len())];
    if text.len() < 5 || text.len() < 10 && !text.contains('/') {
        return false;
    }
    let lengths =
        |separator| text.split(separator).map(|part| part.parse::<u16>().map_or(0, |_| part.len()));
    ['-', '.']
        .iter()
        .any(|&separator| lengths(separator).eq([4, 2, 2]) || lengths(separator).eq([2, 2, 4]))
        || lengths('/').count() == 3 && lengths('/').all(|length| matches!(length, 1 | 2 | 4))
}
