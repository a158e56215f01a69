//! One cell as it was written, before the whole puzzle says what it means.

use super::is_separator;
use crate::read::text::line::Line;

/// How programs print a missing value.
const NOTHING: [&str; 7] = ["null", "none", "nan", "na", "nil", "undefined", "nbsp"];

/// One cell as it was written.
#[derive(Clone, Copy, Debug)]
pub struct Token {
    pub kind: Kind,
    pub line: u64,
    pub column: Option<usize>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    /// An empty field.
    Empty,
    /// A symbol or a blank mark: only the whole puzzle can tell which.
    Char(char),
    /// A digit that a player entered.
    Entry(char),
    /// A number, pencil marks, or both until the whole puzzle tells. The marks are a set of
    /// base-36 digits.
    Word { number: Option<u32>, marks: Option<u64> },
    /// A field that is none of these, and its first character that is not a digit.
    Junk(char),
}

impl Kind {
    /// The value that it has in the usual alphabets, for judging a board's size: `A` counts as
    /// `letters_from`.
    pub fn magnitude(self, letters_from: u32) -> u32 {
        let rank = |digit: u32| if digit < 10 { digit } else { digit - 10 + letters_from };
        match self {
            Self::Char('x' | 'X') | Self::Empty | Self::Junk(_) => 0,
            Self::Char(symbol) | Self::Entry(symbol) => symbol.to_digit(36).map_or(0, rank),
            Self::Word { number: Some(number @ ..=25), .. } => number,
            Self::Word { marks, .. } => marks.and_then(u64::checked_ilog2).map_or(0, rank),
        }
    }
}

/// Each character of the words in some text as a cell. A `+` marks the next digit as a player's
/// entry.
pub fn characters(line: &Line, text: &str) -> Vec<Token> {
    let (mut cells, mut last) = (Vec::with_capacity(text.len().min(16)), b' ');
    for (offset, byte) in line.span(text).zip(text.bytes()) {
        if !is_separator(byte) && byte != b'+' {
            let kind = if last == b'+' { Kind::Entry } else { Kind::Char }(line.character(offset));
            cells.push(Token { kind, line: line.number, column: line.column(offset) });
        }
        last = byte;
    }
    cells
}

/// Reads a word as one cell of a row of `width` cells.
pub fn cell(line: &Line, word: &str, width: usize) -> Option<Kind> {
    let word = word.strip_prefix("**").and_then(|bold| bold.strip_suffix("**")).unwrap_or(word);
    if word.len() == 1 {
        let symbol = line.character(line.span(word).start);
        return Some(if symbol == '∅' {
            Kind::Word { number: None, marks: Some(0) }
        } else {
            Kind::Char(symbol)
        });
    }
    let number = whole_number(word);
    let is_short = word.len() <= 2 || word.contains('.');
    Some(match (word.as_bytes(), number) {
        // `05` is a padded number or, where 0 is a value, two pencil marks.
        (_, Some(digit @ ..10)) if word == "00" || word.contains('.') => {
            Kind::Char(char::from_digit(digit, 10)?)
        }
        (_, Some(_)) if is_short => Kind::Word { number, marks: marks(word, width) },
        (b"-1" | b"--", _) => Kind::Char('-'),
        (b".." | b"__", _) => Kind::Char(char::from(word.as_bytes()[0])),
        (&[b'u', digit @ b'1'..=b'9'], _) => Kind::Entry(char::from(digit)),
        _ if is_nothing(word) && (width <= 9 || marks(word, width).is_none()) => Kind::Empty,
        _ => Kind::Word { number, marks: Some(marks(word, width)?) },
    })
}

/// Reads digits, or a whole number as numerical programs print it: `5.`, `5.0` or `5.00e+00`.
fn whole_number(word: &str) -> Option<u32> {
    if !word.starts_with(|c: char| c.is_ascii_digit()) {
        return None;
    }
    let has_point = word.as_bytes().iter().take(3).any(|&byte| byte == b'.');
    let real = || word.parse::<f64>().ok().filter(|real| real.fract() == 0.0);
    if has_point { real().map(|real| real as u32) } else { word.parse().ok() }
}

pub fn is_nothing(word: &str) -> bool {
    NOTHING.iter().any(|name| name.eq_ignore_ascii_case(word))
}

/// Reads a word as pencil marks, which forums decorate with a sign or a small letter or two.
fn marks(word: &str, width: usize) -> Option<u64> {
    let is_lettered = width > 9 || !word.contains(|c: char| c.is_ascii_digit());
    let is_symbol = |c: &char| is_lettered || !c.is_ascii_lowercase();
    let symbols = word.chars().filter(is_symbol).filter_map(|c| c.to_digit(36));
    let (set, count) =
        symbols.clone().fold((0_u64, 0), |(set, count), it| (set | 1 << it, count + 1));
    // A row that has lost a cell or two should still be seen as pencil marks.
    let largest = if is_lettered && width > 9 || set >> 10 != 0 { 9 + width } else { width + 2 };
    let fits = set.checked_ilog2()? as usize <= largest
        && (set & 1 == 0 || width > 9 || word.starts_with('0'));
    let is_ordered = if set >> 10 == 0 {
        set.count_ones() as usize == count
    } else {
        is_lettered && symbols.is_sorted_by(|a, b| a < b)
    };
    (fits && is_ordered && word.len() <= count + 2 && !word.contains('.')).then_some(set)
}
