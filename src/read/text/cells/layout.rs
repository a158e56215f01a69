//! The ways to lay out a row: as fixed places, as fields, as spaced words or as characters.

use smallvec::SmallVec;

use super::token::{Kind, Token, cell, characters};
use super::{SHORTEST_ROW, words};
use crate::read::bytes::Bytes;
use crate::read::text::line::Line;

/// Cuts text into cells by the first layout that fits.
pub fn tokens(line: &Line, text: &str, side: Option<usize>) -> Vec<Token> {
    let fits =
        |cells: &Vec<Token>| side.is_none_or(|side| [side, side * side].contains(&cells.len()));
    if let Some(cells) = by_position(line, text).filter(fits).or_else(|| by_field(line, text, side))
    {
        return cells;
    }
    let words: SmallVec<[_; 32]> = words(text).filter(|word| *word != "+").collect();
    let is_sukaku = are_sukaku_cells(&words);
    let one_cell = |word: &&str| {
        let kind = if is_sukaku { marks_in_place(word) } else { cell(line, word, words.len())? };
        Some(Token { kind, line: line.number, column: line.column(line.span(word).start) })
    };
    let is_spaced = words.len() >= SHORTEST_ROW && (is_sukaku || !are_full_groups(&words));
    is_spaced
        .then(|| words.iter().map(one_cell).collect())
        .flatten()
        .unwrap_or_else(|| characters(line, text))
}

/// Whether nine words each have a place for every candidate, as in `1..4...8.`. Givens would clash.
fn are_sukaku_cells(words: &[&str]) -> bool {
    let is_in_place = |(byte, digit)| byte == digit || byte == b'.' || byte == b'0';
    let is_cell = |word: &&str| word.len() == 9 && word.bytes().zip(b'1'..).all(is_in_place);
    let digits = || words.iter().flat_map(|word| word.bytes()).filter(|&byte| byte > b'0');
    words.len() == 9 && words.iter().all(is_cell) && digits().count() > 9
}

fn marks_in_place(word: &str) -> Kind {
    let digits = word.bytes().filter(|&byte| byte > b'0');
    match digits.fold(0_u64, |set, digit| set | 1 << (digit - b'0')) {
        set if set.is_power_of_two() => Kind::Char(char::from(b'0' + set.ilog2() as u8)),
        set => Kind::Word { number: None, marks: Some(set) },
    }
}

/// Whether words with no blanks are the boxes of a full row, or the rows of a full grid.
fn are_full_groups(words: &[&str]) -> bool {
    let length = words[0].len();
    let is_one_row = || {
        let symbols = words.concat().into_bytes();
        (1..symbols.len()).all(|i| !symbols[..i].contains(&symbols[i]))
    };
    let is_one_grid = length == words.len() && words[0] != words[1];
    length > 1 && words.iter().all(|word| word.len() == length) && (is_one_grid || is_one_row())
}

/// Reads a row whose blanks are empty fields, as in a spreadsheet or a table.
fn by_field(line: &Line, text: &str, side: Option<usize>) -> Option<Vec<Token>> {
    let delimits = |mark: &&str| {
        line.bytes.has_any(mark) && text.bytes().filter(|&it| it == mark.as_bytes()[0]).count() >= 3
    };
    let delimiter = char::from(["\t", ";", ",", "|"].into_iter().find(delimits)?.as_bytes()[0]);
    let mut fields = SmallVec::<[_; 32]>::new();
    if delimiter != '|' {
        fields.extend(text.split([delimiter]));
    } else {
        let text = text.trim();
        let inner = text.strip_prefix('|').and_then(|rest| rest.strip_suffix('|')).unwrap_or(text);
        // Where fields are padded, two bars together are one heavy bar.
        let is_field = |field: &&str| !field.is_empty() || !text.contains(' ');
        fields.extend(inner.split(['|', ':']).filter(is_field));
    }
    // A word such as `NA` is an empty field too.
    if !line.bytes.meets(Bytes::LETTERS) && fields.iter().all(|field| words(field).next().is_some())
    {
        return None;
    }
    let token = |(index, field): (usize, &&str)| {
        let mut words = words(field);
        let kind = words.next().map_or(Kind::Empty, |word| {
            let number = || word.parse().ok().map(|n| Kind::Word { number: Some(n), marks: None });
            cell(line, word, fields.len()).or_else(number).unwrap_or_else(|| {
                let odd = word.find(|c: char| !c.is_ascii_digit()).unwrap_or(0);
                Kind::Junk(line.character(line.span(word).start + odd))
            })
        });
        words.next().is_none().then_some(Token { kind, line: line.number, column: Some(index + 1) })
    };
    let mut cells = Vec::with_capacity(fields.len());
    fields.iter().enumerate().try_for_each(|field| token(field).map(|it| cells.push(it)))?;
    // Where blanks have a mark of their own, empty fields at the ends are only a margin.
    let is_filled = |token: &Token| token.kind != Kind::Empty;
    let start = cells.iter().position(is_filled).unwrap_or(0);
    let inner = &cells[start..cells.iter().rposition(is_filled).map_or(start, |last| last + 1)];
    // On a larger board, a single 0 may be a value.
    let marks = inner.iter().filter(|token| matches!(token.kind, Kind::Char('0' | '.'))).count();
    let is_marked = marks > usize::from(inner.len() != 9) && side != Some(cells.len());
    let is_margin = is_marked && inner.len() >= 9 && inner.iter().all(is_filled);
    let is_runs = inner.iter().filter(|token| matches!(token.kind, Kind::Junk(_))).count() > 2;
    (!is_margin && !is_runs && !cells.iter().all(is_filled)).then_some(cells)
}

/// Reads a row whose blanks are spaces: the right length, or with bars that fix its places.
fn by_position(line: &Line, text: &str) -> Option<Vec<Token>> {
    let quoted = text.trim_ascii().trim_end_matches(',').strip_prefix(['"', '\'']);
    let text = quoted.and_then(|rest| rest.strip_suffix(['"', '\''])).unwrap_or(text);
    if !text.bytes().all(|byte| matches!(byte, b' ' | b'|' | b'1'..=b'9')) {
        return None;
    }
    let token = |place: usize| {
        let symbol = text.as_bytes().get(place).filter(|byte| byte.is_ascii_digit());
        let kind = symbol.map_or(Kind::Empty, |&digit| Kind::Char(digit.into()));
        Token { kind, line: line.number, column: line.column(line.span(text).start + place) }
    };
    let digits = || text.bytes().filter(u8::is_ascii_digit);
    // Each box starts just after a bar, or where the frame's left bar would end.
    let mut starts: Vec<_> = text.match_indices('|').map(|(at, _)| at as isize + 1).collect();
    match starts[..] {
        [] => {
            // A full row of a 4x4 board, or a full 9x9 board in spaced rows, may be as long.
            let is_small = words(text).count() == 4 && digits().max() == Some(b'4');
            let is_exact =
                text.len() == 9 && !is_small || text.len() == 81 && words(text).count() != 9;
            return (is_exact && line.is_as_typed(text))
                .then(|| (0..text.len()).map(token).collect());
        }
        // No row has more boxes, but a row across overlapping grids has more bars.
        [_] | [_, _, _, _, _, _, _, ..] => return None,
        [first, second] => starts.insert(0, 2 * first - second),
        _ => drop(starts.pop_if(|_| text.trim_end().ends_with('|'))),
    }
    let (count, length) = (starts.len() as isize, starts[1] - starts[0] - 1);
    if starts.windows(2).any(|pair| pair[1] - pair[0] != length + 1) {
        return None;
    }
    let mut layouts = [count, count + 1]
        .into_iter()
        .flat_map(|cells| [(cells, 0, 1), (2 * cells + 1, 1, 2), (3 * cells, 1, 3)])
        .filter(|&(needed, _, pitch)| needed == length && count + pitch > 3);
    layouts.find_map(|(_, first, pitch)| {
        let places = starts.iter().flat_map(|it| (it + first..it + length).step_by(pitch as usize));
        let cells: Vec<_> =
            places.map(|it| it.try_into().ok().map(token)).collect::<Option<_>>()?;
        let filled = cells.iter().filter(|token| token.kind != Kind::Empty).count();
        (filled == digits().count()).then_some(cells)
    })
}
