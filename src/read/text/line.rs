//! A line of text, brought down to one ASCII byte for each character.

use std::borrow::Cow;
use std::ops::Range;

use crate::read::bytes::Bytes;

/// What stands for a letter outside ASCII.
pub(super) const FOREIGN_LETTER: u8 = 1;
/// What stands for any other character outside ASCII.
const FOREIGN_MARK: u8 = 2;

/// A line in which full-width forms, dashes, quotes and box drawing have become plain ASCII, so
/// that a byte's offset is its column.
#[derive(Clone, Default)]
pub(super) struct Line {
    pub(super) number: u64,
    pub(super) text: String,
    /// Every character of the text, and perhaps some that have been taken out.
    pub(super) bytes: Bytes,
    /// The characters that have no ASCII form, by offset.
    foreign: Vec<(usize, char)>,
    /// Several lines were joined to make this one, so its columns mean nothing.
    is_joined: bool,
    /// The parts that have been overwritten with spaces.
    blanked: Vec<Range<usize>>,
}

impl Line {
    pub(super) fn new(number: u64, raw: &str) -> Self {
        const AS_TYPED: Bytes =
            Bytes::of("\t ").and(Bytes::range(b'"', b'[')).and(Bytes::range(b']', b'~'));
        let (mut line, bytes) = (Self { number, ..Self::default() }, Bytes::of(raw));
        if bytes.is_within(AS_TYPED) {
            return Self { text: raw.into(), bytes, ..line };
        }
        // Word processors turn three dots into one character, and programs spell out line breaks.
        line.extend(raw.replace('…', "...").replace("\\n", " /").chars());
        line
    }

    fn extend(&mut self, characters: impl Iterator<Item = char>) {
        let is_invisible = |c| matches!(c, '\u{200b}'..='\u{200f}' | '\u{2060}' | '\u{feff}');
        let start = self.text.len();
        self.text.extend(characters.filter(|&c| !is_invisible(c)).zip(start..).map(
            |(character, offset)| {
                plain(character).unwrap_or_else(|| {
                    self.foreign.push((offset, character));
                    let is_letter = character.is_alphabetic() && !"〇口".contains(character);
                    char::from(if is_letter { FOREIGN_LETTER } else { FOREIGN_MARK })
                })
            },
        ));
        self.bytes = self.bytes.and(Bytes::of(&self.text[start..]));
    }

    /// Appends a part of another line.
    pub(super) fn join(&mut self, other: &Self, part: &str) {
        self.is_joined = true;
        self.extend(other.span(part).map(|offset| other.character(offset)));
    }

    /// Where a slice of this line's text lies.
    pub(super) fn span(&self, part: &str) -> Range<usize> {
        let start = part.as_ptr().addr() - self.text.as_ptr().addr();
        start..start + part.len()
    }

    pub(super) fn character(&self, offset: usize) -> char {
        let byte = self.text.as_bytes()[offset];
        let foreign = || self.foreign.binary_search_by_key(&offset, |&(offset, _)| offset).ok();
        (byte <= FOREIGN_MARK).then(foreign).flatten().map_or(byte.into(), |it| self.foreign[it].1)
    }

    /// A slice of this line, with its characters outside ASCII put back.
    pub(super) fn spelt<'a>(&self, part: &'a str) -> Cow<'a, str> {
        match self.foreign.is_empty() {
            true => part.into(),
            false => self.span(part).map(|offset| self.character(offset)).collect(),
        }
    }

    pub(super) fn column(&self, offset: usize) -> Option<usize> {
        (!self.is_joined).then_some(offset + 1)
    }

    /// Takes parts out of the text. Spaces fill their places, which keeps the other columns.
    pub(super) fn take(&mut self, spans: Vec<Range<usize>>) -> Vec<String> {
        if spans.is_empty() {
            return Vec::new();
        }
        self.bytes = self.bytes.and(Bytes::of(" "));
        let parts = spans.iter().map(|span| self.text[span.clone()].into()).collect();
        for span in &spans {
            self.text.replace_range(span.clone(), &" ".repeat(span.len()));
        }
        self.blanked.extend(spans);
        parts
    }

    pub(super) fn is_changed(&self) -> bool {
        !self.blanked.is_empty()
    }

    /// Whether all the spaces in a slice of this line were typed, and so may be blank cells.
    pub(super) fn is_as_typed(&self, part: &str) -> bool {
        let part = self.span(part);
        self.blanked.iter().all(|span| span.end <= part.start || part.end <= span.start)
    }

    /// Takes off a comment, from `//` or a `#` that starts the line, stands alone or ends a puzzle.
    /// None starts inside one of the `links`.
    pub(super) fn strip_comment(&mut self, links: &[Range<usize>]) -> Option<String> {
        if !self.bytes.has_any("#/") {
            return None;
        }
        let text = self.text.trim_start();
        let hash = text.starts_with('#').then(|| self.span(text).start);
        let marks = |mark| self.text.match_indices(mark).map(|(at, _)| at);
        let find = |part| {
            marks('#')
                .filter_map(|at| at.checked_sub(1))
                .find(|&at| self.text[at..].starts_with(part))
        };
        let hash = hash.or_else(|| find(" # ")).or_else(|| find("\t#"));
        let ends_puzzle = |&at: &usize| matches!(self.text[..at].trim_start().len(), 81 | 256);
        let hash = hash.or_else(|| self.text.find('#').filter(ends_puzzle));
        let is_free = |at: &usize| {
            let link = links.get(links.partition_point(|link| link.end <= *at));
            !link.is_some_and(|link| link.contains(at)) && !self.text[..*at].ends_with(':')
        };
        let slashes = marks('/').find(|at| self.text[*at..].starts_with("//") && is_free(at));
        let hash = hash.filter(|at| is_free(at) && !has_hashes_for_blanks(text));
        let start = hash.into_iter().chain(slashes).min()?;
        let comment = self.spelt(&self.text[start..]).into_owned();
        self.text.truncate(start);
        self.bytes = Bytes::of(&self.text);
        Some(comment)
    }
}

fn has_hashes_for_blanks(text: &str) -> bool {
    let cells = || text.bytes().filter(|byte| !matches!(byte, b' ' | b'\t' | b'|' | b','));
    cells().all(|byte| matches!(byte, b'#' | b'1'..=b'9')) && matches!(cells().count(), 9 | 81)
}

fn plain(character: char) -> Option<char> {
    Some(match character {
        '!' => '|',
        '\t' | ' '..='~' => character,
        '！'..='～' => char::from_u32(u32::from(character) - 0xfee0)?,
        '─' | '━' | '═' | '┄' | '┅' | '┈' | '┉' | '╌' | '╍' => '-',
        '│' | '┃' | '║' | '┆' | '┇' | '┊' | '┋' | '╎' | '╏' | '¦' | '‖' => '|',
        '─'..='╿' => '+',
        '‐'..='―' | '−' => '-',
        '‘'..='‟' => '"',
        '、' => ',',
        _ if character.is_whitespace() || character.is_control() => ' ',
        _ => return None,
    })
}
