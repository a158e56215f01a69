//! Numbered lines, and errors that point into them.

use std::fmt::{self, Display};

use crate::{Error, ModelError};

/// The most characters of a cause that are kept, since it may quote a token of any length.
const MAX_CAUSE: usize = 300;

/// Why a text cannot be read.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub struct ReadError {
    /// The line at fault, from 1, or 0 if the fault is the whole text's.
    pub line: usize,
    /// The character in that line at which the fault begins, from 1, or else 0.
    pub column: usize,
    /// What is wrong, with the token at fault.
    pub cause: String,
}

impl ReadError {
    /// An error in the text as a whole.
    pub(crate) fn whole(cause: impl Display) -> Self {
        Self { line: 0, column: 0, cause: cause.to_string() }
    }

    /// Why a problem could not be built. Costs that overflow are blamed on the line of the largest.
    pub(super) fn unbuilt(error: ModelError, dearest_line: Option<usize>) -> Self {
        match (&error, dearest_line) {
            (ModelError::TooLarge(Error::CostOverflow), Some(line)) => {
                Self { line, column: 1, cause: format!("with this cost, the largest, {error}") }
            }
            _ => Self::whole(error),
        }
    }
}

impl Display for ReadError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.line > 0 {
            write!(f, "line {}, column {}: ", self.line, self.column)?;
        }
        f.write_str(&self.cause)
    }
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Line<'a> {
    pub number: usize,
    pub text: &'a str,
}

impl Line<'_> {
    /// An error at `token`, which is a slice of this line.
    pub fn error(self, token: &str, cause: impl Display) -> ReadError {
        let offset = token.as_ptr().addr().wrapping_sub(self.text.as_ptr().addr());
        let column = self.text.get(..offset).map_or(0, |before| before.chars().count()) + 1;
        let mut cause = cause.to_string();
        if let Some((cut, _)) = cause.char_indices().nth(MAX_CAUSE) {
            cause.replace_range(cut..cause.floor_char_boundary(cause.len() - 80).max(cut), "...");
        }
        ReadError { line: self.number, column, cause }
    }

    pub fn is_blank(self) -> bool {
        self.text.trim_start().is_empty()
    }
}

/// The lines of a text, which end in LF, CRLF or CR.
pub(super) fn all_lines(text: &str) -> impl Iterator<Item = Line<'_>> + Clone {
    let texts = text.trim_start_matches('\u{feff}').lines().flat_map(|line| line.split('\r'));
    (1..).zip(texts).map(|(number, text)| Line { number, text })
}

/// The lines of a text but for its comments, which start with `|`.
pub(crate) fn lines(text: &str) -> impl Iterator<Item = Line<'_>> + Clone {
    all_lines(text).filter(|line| !line.text.trim_start().starts_with('|'))
}

/// Refuses a text that lost bytes to decoding, since names that differ there would be the same.
pub(crate) fn check_encoding(text: &str) -> Result<(), ReadError> {
    let lost = char::REPLACEMENT_CHARACTER;
    let mut lines = lines(text).take(if text.contains(lost) { usize::MAX } else { 0 });
    match lines.find_map(|line| Some((line, line.text.matches(lost).next()?))) {
        Some((line, mark)) => Err(line.error(mark, "this is not UTF-8 text")),
        None => Ok(()),
    }
}
