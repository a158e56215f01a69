//! Text to a row of cells, or the finding that it is a border or prose.

mod layout;
mod sort;
mod token;

pub use sort::{is_numeral, is_prose};
pub use token::{Kind, Token, characters};

use super::line::Line;
use crate::read::Options;
use crate::read::bytes::Bytes;
use crate::{Alphabet, Rules};
use layout::tokens;
use sort::{is_border, is_date, is_header, is_row, is_size};

/// The fewest cells in a row.
const SHORTEST_ROW: usize = 4;

/// What a line, or a list within it, turns out to be.
pub enum Reading {
    Row(Vec<Token>),
    Border,
    Prose,
}

/// Reads `text`, a part of `line`. `options` may name the size and the alphabet.
pub fn read(line: &Line, text: &str, options: &Options) -> Reading {
    let letters = options.alphabet.as_ref().map_or(&[][..], Alphabet::symbols);
    let has_letters = line.bytes.meets(Bytes::LETTERS);
    let text = if has_letters { without_row_label(text) } else { text };
    if is_border(text) {
        return Reading::Border;
    } else if has_letters && is_header(text) || is_size(text) {
        return Reading::Prose;
    }
    let cells = tokens(line, text, options.side);
    // A row across overlapping grids has more cells than values, so its letters may run on.
    let is_across = |board: Rules| {
        let fits = |cell: &Token| cell.kind.magnitude(1) as usize <= board.side();
        cells.len() > 30 && cells.len() <= board.extent().1 && cells.iter().all(fits)
    };
    let is_row = |cells: &[Token], text| {
        cells.len() >= SHORTEST_ROW && (!has_letters || is_row(cells, text, letters))
    };
    if is_row(&cells, text) && !is_date(text.trim())
        || !words(text).any(is_prose) && options.overlap().is_some_and(is_across)
    {
        return Reading::Row(cells);
    }
    // The cells may have a label before them or a remark after them.
    let core = without_prose_fields(text);
    if core.len() < text.len() {
        let cells = tokens(line, core, options.side);
        if cells.len() >= 9 && words(core).nth(2).is_some() && is_row(&cells, core) {
            return Reading::Row(cells);
        }
    }
    let mut words: Vec<_> = words(text).collect();
    // A number that ends a label, as in `Puzzle 1:`, is no cell.
    if let Some(colon) = text.find(':').map(|at| line.span(text).start + at)
        && let [.., label, _] = words[..words.partition_point(|it| line.span(it).start < colon)]
        && is_prose(label)
    {
        words.retain(|word| line.span(word).start > colon);
    }
    let runs = words.split(|word| is_prose(word)).filter(|run| !run.is_empty());
    let spans = runs.map(|run| line.span(run[0]).start..line.span(run[run.len() - 1]).end);
    let Some(core) = spans.max_by_key(|span| span.len()).map(|span| &line.text[span]) else {
        return Reading::Prose;
    };
    let cells = tokens(line, core, options.side);
    let is_plainly_cells = core.contains("..") || self::words(core).count() >= 9;
    if cells.len() >= 9 && is_plainly_cells && is_row(&cells, core) {
        Reading::Row(cells)
    } else {
        Reading::Prose
    }
}

/// Removes the fields at either end that hold prose, with any digits that are in them.
fn without_prose_fields(mut text: &str) -> &str {
    let Some(delimiter) = ['\t', ';', ','].into_iter().find(|&it| text.matches(it).count() > 8)
    else {
        return text;
    };
    let has_prose = |field: &str| words(field).any(is_prose) && !field.contains(':');
    while let Some((_, rest)) = text.split_once(delimiter).filter(|(it, _)| has_prose(it)) {
        text = rest;
    }
    while let Some((rest, _)) = text.rsplit_once(delimiter).filter(|(_, it)| has_prose(it)) {
        text = rest;
    }
    text
}

/// Whether a character lies between cells and is never part of one.
pub fn is_separator(byte: u8) -> bool {
    static TABLE: [bool; 256] = Bytes::of(" \t,;:=|/\\&\"'`[]{}()<>").table();
    TABLE[usize::from(byte)]
}

pub fn words(text: &str) -> impl Iterator<Item = &str> + Clone {
    let mut rest = text;
    std::iter::from_fn(move || {
        let word;
        rest = &rest[rest.bytes().position(|byte| !is_separator(byte))?..];
        (word, rest) = rest.split_at(rest.bytes().position(is_separator).unwrap_or(rest.len()));
        Some(word)
    })
}

/// Removes a label such as `r1` or `Row 1:` and the delimiter after it.
fn without_row_label(text: &str) -> &str {
    let start = text.trim_start_matches([' ', '"', '|', '*']);
    let name = ["row ", "row_", "row", "r"]
        .into_iter()
        .find(|name| start.get(..name.len()).is_some_and(|start| start.eq_ignore_ascii_case(name)));
    let number = name.map_or("", |name| &start[name.len()..]);
    let rest = number.trim_start_matches(|c: char| c.is_ascii_digit());
    if !matches!(number.len() - rest.len(), 1 | 2) || words(rest).next() == Some(rest.trim_end()) {
        return text;
    }
    let rest = rest.trim_start_matches(['"', '*', ':']);
    rest.strip_prefix([',', ';', '\t']).unwrap_or(rest)
}

/// Why a puzzle on one line is not in even groups, if it has about one group for each row.
pub fn uneven_rows(text: &str, cells: usize) -> Option<String> {
    let side = cells.isqrt();
    if !text.contains([';', '/']) && words(text).nth(side).is_some() {
        return None;
    }
    let lengths = |separator: fn(char) -> bool| -> Vec<usize> {
        let groups = text.split(separator).map(|group| words(group).map(str::len).sum());
        groups.filter(|&length| length > 0).collect()
    };
    let by_word: Vec<_> = words(text).map(str::len).collect();
    let groups = [by_word, lengths(|c| c == ';'), lengths(|c| c == '/')];
    let mut rows = groups
        .iter()
        .filter(|rows| rows.iter().sum::<usize>() == cells && (2..=side).contains(&rows.len()));
    let (row, found) = rows.find_map(|rows| {
        let is_whole = |length: usize| {
            length == side || rows.len() == side.isqrt() && length * rows.len() == cells
        };
        rows.iter().enumerate().find(|&(_, &length)| !is_whole(length))
    })?;
    (side * side == cells).then(|| format!("row {} has {found} cells, {side} needed", row + 1))
}
