//! Puzzles written as one long word, with whatever stands beside them on the line.

use super::cells::words;
use crate::read::bytes::Bytes;
use crate::read::found::is_map;

/// A long word that should be a puzzle, and the regions and the solutions that go with it.
pub(super) struct Found<'a> {
    pub(super) word: &'a str,
    pub(super) regions: Option<&'a str>,
    pub(super) solutions: Vec<&'a str>,
}

impl<'a> Found<'a> {
    pub(super) const fn alone(word: &'a str) -> Self {
        Self { word, regions: None, solutions: Vec::new() }
    }
}

/// The fewest characters in a board or a map of regions that has lost two.
const SHORTEST: usize = 14;

pub(super) fn holds_puzzle(text: &str) -> bool {
    words(text).any(is_long) || text.contains(':') && text.contains(":k:")
}

/// The puzzles among a line's words. Ids, ratings and solutions beside them are passed over.
pub(super) fn find(text: &str) -> Vec<Found<'_>> {
    let has_company = || words(text).nth(1).is_some();
    let mut words: Vec<_> = words(text)
        .filter(|word| word.len() >= SHORTEST && !crate::read::remark::names_cells(word))
        .filter(|word| {
            is_long(word)
                || is_small_board(word) && (is_balanced(word) || has_company())
                || is_regions(word) && has_company()
        })
        .collect();
    if let [] | [_] = words[..] {
        return words.into_iter().map(Found::alone).collect();
    }
    // Beside a puzzle, a shorter word with letters in it is a hash or the like.
    let longest = words.iter().map(|word| word.len()).max().unwrap_or(0);
    let is_id = |word: &str| {
        4 * word.len() < 3 * longest
            && (word.len() <= 25 || word.contains(|c: char| c.is_ascii_lowercase() && c != 'x'))
    };
    words.retain(|word| !is_id(word) || is_regions(word) && word.len() + 2 >= longest.min(42));
    // Parts that are no puzzles on their own may make one together.
    let is_part = |word: &&str| !is_square(word.len()) && word.len() < 72;
    let is_plain = |word: &&str| word.bytes().all(|byte| byte.is_ascii_digit() || byte == b'.');
    if words.len() > 1 && words.iter().all(|word| is_part(word) && is_plain(word)) {
        return Vec::new();
    }
    let open = words.iter().filter(|word| !is_full(word) && !is_regions(word)).count();
    let mut found: Vec<Found> = Vec::new();
    let (mut early, mut early_solutions) = (None, Vec::new());
    for word in words {
        let last = found.last_mut();
        if is_regions(word) {
            match last {
                Some(last) if last.regions.is_none() => last.regions = Some(word),
                _ => early = Some(word),
            }
        } else if !is_full(word)
            || open != 1 && !last.as_ref().is_some_and(|last| completes(word, last.word))
        {
            found.push(Found {
                word,
                regions: early.take(),
                solutions: std::mem::take(&mut early_solutions),
            });
        } else {
            last.map_or(&mut early_solutions, |last| &mut last.solutions).push(word);
        }
    }
    found.extend(early.map(Found::alone));
    found
}

/// Whether a word is too long to be a row, and is made as a puzzle is.
fn is_long(word: &str) -> bool {
    if word.len() <= 25 {
        return false;
    }
    let bytes = Bytes::of(word);
    if !bytes.meets(Bytes::LETTERS) {
        return !bytes.is_within(const { Bytes::of("-_*~#+.") }) || is_empty_board(word);
    }
    let count = |test: fn(&u8) -> bool| word.as_bytes().iter().filter(|byte| test(byte)).count();
    let lower = count(|byte| byte.is_ascii_lowercase() && !b"xo".contains(byte) || *byte == 1);
    let upper = count(|byte| byte.is_ascii_uppercase() && !b"XO".contains(byte));
    let is_lettered = word.len() >= 72
        || word.contains("..")
        || is_square(word.len()) && is_balanced(word)
        || is_regions(word);
    let has_prose = word
        .as_bytes()
        .windows(4)
        .any(|run| run.iter().all(|byte| byte.is_ascii_alphabetic() && !b"xXoO".contains(byte)));
    5 * (lower + upper) <= word.len() && !has_prose || is_lettered && lower.min(upper) <= 1
}

fn is_empty_board(word: &str) -> bool {
    let is_all = |mark| word.bytes().all(|byte| byte == mark);
    is_all(b'.') || is_all(b'_') && word.len() == 81
}

/// Whether a word is a whole 4x4 or 5x5 board, which is no longer than a row of a large one.
pub(super) fn is_small_board(word: &str) -> bool {
    let side = word.len().isqrt();
    let fits = |c: char| {
        c == '.'
            || c.to_digit(36)
                .is_some_and(|it| it as usize <= side || (10..10 + side).contains(&(it as usize)))
    };
    matches!(word.len(), 16 | 25) && word.chars().all(fits)
}

fn is_square(length: usize) -> bool {
    length.isqrt().pow(2) == length
}

/// Whether no character occurs more often than a value can.
fn is_balanced(word: &str) -> bool {
    let mut uses = [0; 256];
    word.bytes().for_each(|byte| uses[usize::from(byte)] += 1);
    uses.iter().all(|&count| count * count <= word.len())
        && uses.iter().filter(|&&count| count > 0).count().pow(2) == word.len()
}

/// Whether a word has no blanks.
pub fn is_full(word: &str) -> bool {
    let is_value = |byte: u8| {
        byte.is_ascii_alphanumeric() && !matches!(byte, b'0' | b'x' | b'X' | b'o' | b'O')
    };
    is_square(word.len())
        && (word.bytes().all(is_value)
            || word.len() > 81 && is_balanced(word) && !word.contains('.'))
}

/// Whether a word is a map of regions.
pub(super) fn is_regions(word: &str) -> bool {
    word.bytes().all(|byte| byte.is_ascii_alphanumeric()) && is_map(word.as_bytes())
}

pub(super) fn is_blank(byte: u8) -> bool {
    !byte.is_ascii_alphanumeric() || b"0xX".contains(&byte)
}

fn completes(full: &str, puzzle: &str) -> bool {
    let agrees = |(value, given)| value == given || is_blank(given);
    full.len() == puzzle.len() && full.bytes().zip(puzzle.bytes()).all(agrees)
}
