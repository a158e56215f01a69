//! The rows of a matrix, and their cells.

use crate::format::{Line, ReadError, all_lines};

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Separator {
    Char(char),
    Space,
    /// Each character is a cell, as in `0110`.
    Nothing,
}

/// A line, or one of the bracketed lists in it.
#[derive(Clone, Copy)]
pub(super) struct Row<'a> {
    pub line: Line<'a>,
    pub text: &'a str,
}

/// The lines that are neither blank nor comments. Those of a Markdown table lose their outer bars.
pub(super) fn rows(text: &str) -> impl Iterator<Item = Row<'_>> + Clone {
    let rows = all_lines(text).filter_map(|line| {
        let text = line.text.trim();
        if let Some(rest) = text.strip_prefix('|') {
            let is_rule = |cells: &&str| cells.chars().all(|c| "|:- ".contains(c));
            let cells = rest.strip_suffix('|').filter(|cells| cells.contains('|'));
            return cells.filter(|cells| !is_rule(cells)).map(|text| Row { line, text });
        }
        // A row may start with `#` too: with a label such as `#1`, or with a spreadsheet's `#N/A`.
        let has_bit = || text.split([',', ';', '\t']).any(|cell| matches!(cell.trim(), "0" | "1"));
        let is_row = |rest: &str| {
            !rest.starts_with(' ') && (has_bit() || Row { line, text }.separator().is_some())
        };
        let is_comment = text.strip_prefix('#').is_some_and(|rest| !is_row(rest));
        let is_comment = is_comment || text.starts_with("```") || text.starts_with("//");
        (!is_comment).then_some(Row { line, text: line.text })
    });
    rows.filter(|row| row.text.contains(|c: char| !c.is_whitespace() && !",;\"".contains(c)))
}

impl<'a> Row<'a> {
    pub fn error(self, cause: impl std::fmt::Display) -> ReadError {
        self.line.error(self.text, cause)
    }

    pub fn cells(self, separator: Separator) -> Vec<&'a str> {
        let mut is_quoted = false;
        let cells = self.text.split(|c: char| {
            is_quoted ^= c == '"';
            match separator {
                Separator::Char(separator) => !is_quoted && c == separator,
                Separator::Space | Separator::Nothing => !is_quoted && c.is_whitespace(),
            }
        });
        let bare = |cell: &'a str| cell.trim().trim_matches(['"', '\'']).trim();
        match separator {
            Separator::Char(_) => cells.map(bare).collect(),
            Separator::Space => cells.filter(|cell| !cell.is_empty()).map(bare).collect(),
            Separator::Nothing => {
                cells.flat_map(|cell| bare(cell).split_inclusive(|_| true)).collect()
            }
        }
    }

    /// The separator that makes this line mostly bits, if there is one.
    pub fn separator(self) -> Option<Separator> {
        let marks = ['\t', ';', ',', '|'].into_iter().filter(|&mark| self.text.contains(mark));
        let is_word = !self.text.trim().contains(char::is_whitespace);
        let mut candidates =
            marks.map(Separator::Char).chain([Separator::Space]).collect::<Vec<_>>();
        candidates.extend(is_word.then_some(Separator::Nothing));
        candidates.into_iter().find(|&separator| {
            let cells = self.cells(separator);
            let bits = cells.iter().filter(|cell| bit(cell).is_some()).count();
            // pandas heads its columns 0, 1, 2 and so on.
            let filled = cells.iter().copied().filter(|cell| !cell.is_empty());
            2 * bits > cells.len()
                && filled.clone().any(|cell| bit(cell).is_some())
                && !counts_up(filled)
        })
    }
}

/// Reads 0 and 1 as programs print them. A spreadsheet's blank cell is 0.
pub(super) fn bit(cell: &str) -> Option<bool> {
    match cell.as_bytes() {
        [] | [b'0'] => Some(false),
        [b'1'] => Some(true),
        [b'0' | b'1', b'.' | b',' | b'e' | b'E', ..] => {
            let number = cell.replace(',', ".").parse::<f64>().ok()?;
            (number == 0.0 || number == 1.0).then_some(number == 1.0)
        }
        _ if cell.eq_ignore_ascii_case("false") => Some(false),
        _ => cell.eq_ignore_ascii_case("true").then_some(true),
    }
}

pub(super) fn is_number(cell: &str) -> bool {
    cell.replace(',', ".").parse::<f64>().is_ok()
}

/// Whether a cell holds what people put in place of a bit, and so is no title or label.
pub(super) fn is_mark(cell: &str) -> bool {
    const MARKS: [&str; 9] = ["x", "y", "n", "yes", "no", "na", "n/a", "#n/a", "null"];
    !cell.contains(char::is_alphanumeric) || MARKS.contains(&cell.to_lowercase().as_str())
}

/// Whether the cells number themselves from 0 or 1, far enough not to be taken for bits.
pub(super) fn counts_up<'a>(cells: impl Iterator<Item = &'a str> + Clone) -> bool {
    (0..=1).any(|start| {
        let mut numbered = cells.clone().zip(start..);
        numbered.all(|(cell, number)| cell.parse() == Ok(number))
            && cells.clone().count() + start > 2
    })
}

pub(super) fn are_distinct<'a>(cells: impl IntoIterator<Item = &'a str>) -> bool {
    let mut seen = foldhash::HashSet::default();
    cells.into_iter().all(|cell| seen.insert(cell))
}
