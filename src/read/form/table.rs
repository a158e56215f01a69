//! Tables with a header, whose rows are records.

use std::io::{Cursor, SeekFrom};

use csv::{Position, Reader, ReaderBuilder};
use serde_json::Value;

use super::json;
use super::played::names_played;
use super::record::{self, Record, names_puzzle, names_solution};
use crate::read::bytes::Bytes;
use crate::read::found::Found;
use crate::read::queue::Queue;
use crate::read::quick::{Column, Columns};
use crate::read::remark::Voice;
use crate::read::text::{self, Text};
use crate::read::{LONGEST_TEXT, id, rule};

/// The fewest columns in a table that has one for each cell.
const WIDE: usize = 36;
/// The fewest characters in a puzzle.
const SHORTEST_PUZZLE: usize = 16;

pub(super) struct Table {
    delimiter: u8,
    names: Vec<String>,
    /// Which columns are single cells, if the table has one for each.
    cells: Option<Vec<bool>>,
    /// The columns as the short cut sees them, if it can read the rows.
    plain: Option<Vec<Column>>,
    /// The header and its line, until a row shows that it is no title.
    doubtful: Option<(u64, String)>,
    splitter: Box<Splitter>,
    /// The first line of a row that has a line end between quotes.
    open: Option<u64>,
}

/// Cuts lines into fields. Other forms may stand between rows, so it is given a line at a time.
struct Splitter {
    reader: Reader<Cursor<String>>,
    /// The fields so far of a row whose last quote is open.
    fields: Vec<String>,
}

impl Splitter {
    fn new(delimiter: u8) -> Self {
        let mut builder = ReaderBuilder::new();
        builder.delimiter(delimiter).has_headers(false).flexible(true);
        Self { reader: builder.from_reader(Cursor::default()), fields: Vec::new() }
    }

    /// Takes a line, and gives the row's fields if it ends there.
    fn split(&mut self, line: &str) -> Option<Vec<String>> {
        let quote = if self.fields.is_empty() { "" } else { "\"" };
        *self.reader.get_mut() = Cursor::new(format!("{quote}{line}\n"));
        self.reader.seek_raw(SeekFrom::Start(0), Position::new()).ok()?;
        let row = self.reader.records().next()?.ok()?;
        let mut fields = row.iter();
        self.fields.last_mut().into_iter().for_each(|open| open.extend(fields.next()));
        self.fields.extend(fields.map(String::from));
        // Spaces may be the blanks of a puzzle.
        let trim =
            |it: String| if it.len() == 81 { it } else { it.trim_matches([' ', '"']).into() };
        let is_open = row.iter().next_back()?.ends_with('\n');
        (!is_open).then(|| self.fields.drain(..).map(trim).collect())
    }
}

impl Table {
    /// Reads a line as a header: one that names a puzzle, a solution, a rule or each cell.
    pub fn of(number: u64, line: &str) -> Option<Self> {
        let has_number = || {
            line.as_bytes().windows(2).any(|it| it[0].is_ascii_digit() && it[1].is_ascii_digit())
        };
        let bytes = Bytes::of(line);
        if !bytes.has_any("|,;\t")
            || !bytes.meets(Bytes::LETTERS) && !has_number()
            || text::holds_puzzle(line)
        {
            return None;
        }
        let uses = |&delimiter: &u8| line.bytes().filter(|&byte| byte == delimiter).count();
        let delimiter = b"|,;\t".iter().copied().max_by_key(uses)?;
        let is_telling = |name: &str| {
            let name = name.trim_matches([' ', '"']);
            let is_word = name.split(|c: char| !c.is_ascii_alphabetic()).any(|it| it.len() >= 3);
            // Bars also frame grids, whose letters may spell anything.
            let is_rule =
                || delimiter != b'|' && (name.eq_ignore_ascii_case("type") || rule::is_rule(name));
            is_word && name.len() < 40 && (names_puzzle(name) || names_solution(name) || is_rule())
        };
        let is_wide = uses(&delimiter) >= WIDE - 1;
        let is_tag = |name: &str| name.contains(['=', '[', '{']) || name.contains(": ");
        if !is_wide && !line.split([char::from(delimiter)]).any(is_telling)
            || line.starts_with("# ")
            || line.split(char::from(delimiter)).any(|name| is_tag(name) && is_telling_tag(name))
        {
            return None;
        }
        let mut splitter = Box::new(Splitter::new(delimiter));
        let names = splitter.split(line)?;
        let cells = cell_columns(&names);
        let named = names.iter().filter(|name| name.contains(char::is_alphabetic)).count();
        let is_header = named >= 2 && 2 * named >= names.len() || named == 1 && names.len() == 2;
        if cells.is_none() && !(is_header && names.iter().any(|name| is_telling(name))) {
            return None;
        }
        let plain = plain_columns(&names).filter(|_| cells.is_none());
        let doubtful = Some((number, line.into()));
        Some(Self { delimiter, names, cells, plain, doubtful, splitter, open: None })
    }

    pub const fn is_busy(&self) -> bool {
        self.open.is_some()
    }

    pub fn id_field(&self) -> Option<(u8, usize)> {
        let ranks = self.names.iter().zip(0..).filter_map(|(name, it)| Some((id::rank(name)?, it)));
        ranks.min().map(|(_, column)| (self.delimiter, column))
    }

    pub fn layout(&self) -> Option<Columns<'_>> {
        Some((self.delimiter, self.plain.as_deref().filter(|_| self.doubtful.is_none())?))
    }

    /// Takes a line, and returns false if it is no row of this table.
    pub fn feed(&mut self, number: u64, line: &str, text: &mut Text, queue: &mut Queue) -> bool {
        let is_filler = |byte: u8| byte == self.delimiter || b" \"".contains(&byte);
        let is_rule = |byte: u8| is_filler(byte) || self.delimiter == b'|' && b"-:".contains(&byte);
        let is_header = || {
            let mut names = line.split([',', ';', '\t', '|', '"']);
            names.any(|name| name.len() < 20 && names_puzzle(name))
                && Self::of(number, line).is_some()
        };
        if self.open.is_none() {
            if line.bytes().all(is_rule) {
                return self.doubtful.is_none() && text.is_idle() || self.delimiter == b'|';
            } else if line.starts_with("# ") || line.starts_with('{') || is_header() {
                self.doubt(queue);
                return false;
            }
        }
        let first = self.open.take().unwrap_or(number);
        let Some(fields) = self.splitter.split(line) else {
            self.open = Some(first);
            if self.splitter.fields.last().is_some_and(|field| field.len() > LONGEST_TEXT) {
                self.finish(queue);
            }
            return true;
        };
        let filled = fields.iter().rposition(|field| !field.is_empty()).map_or(0, |last| last + 1);
        let has_board = fields.iter().any(|field| field.len() >= SHORTEST_PUZZLE)
            || self.cells.is_some() && fields.len() >= WIDE;
        let is_even = fields.len() >= self.names.len() && filled <= self.names.len();
        // Where no column can hold a rule, a row of another length can be read as any line is.
        let is_row = match self.plain.is_some() || fields.len() == 1 {
            _ if !has_board => {
                is_even && (self.doubtful.is_none() || !text::is_row(line, fields.len()))
            }
            is_plain => is_even || !is_plain,
        };
        if !is_row && first == number {
            self.doubt(queue);
            return false;
        }
        self.doubtful = None;
        text.close(queue);
        let found = match filled > self.names.len() {
            true => {
                vec![Found::error(format!("{filled} fields found, {} named", self.names.len()))]
            }
            false => record::read(&self.record(fields), queue.options(), "row of the table"),
        };
        found.into_iter().for_each(|found| queue.push(first, found));
        true
    }

    /// Takes the header for a title, since no row has followed it.
    fn doubt(&mut self, queue: &mut Queue) {
        if let Some((line, header)) = self.doubtful.as_mut().filter(|(_, it)| !it.is_empty()) {
            queue.title(*line, Voice::Title, &std::mem::take(header));
        }
    }

    pub fn finish(&mut self, queue: &mut Queue) {
        if let Some(line) = self.open.take() {
            queue.fail(line, "a quote is never closed, so the rows after it were not read");
            self.splitter.fields.clear();
        }
    }

    fn record(&mut self, mut fields: Vec<String>) -> Value {
        for ((column, name), field) in
            self.plain.iter_mut().flatten().zip(&self.names).zip(&mut fields)
        {
            match column {
                Column::Flag if field.parse::<f64>().is_ok_and(|it| it != 0.0 && it != 1.0) => {
                    *column = Column::Unknown
                }
                Column::Unknown if field == "1" && may_be_flag(name) => field.clear(),
                _ => {}
            }
        }
        let (mut record, mut cells) = (Record::new(), Vec::new());
        for (column, (name, field)) in self.names.iter().zip(fields).enumerate() {
            if self.cells.as_ref().is_some_and(|cells| cells[column]) {
                cells.push(field);
                continue;
            }
            // Its column, spelt in white space, keeps a repeated name apart and its meaning the same.
            let mark = record.contains_key(name).then(|| format!("{column:b}"));
            let name =
                name.clone() + &mark.unwrap_or_default().replace('0', " ").replace('1', "\t");
            let json = field.starts_with(['[', '{']).then(|| serde_json::from_str(&field).ok());
            let json = json.flatten().filter(|value| !json::repeats_a_key(&field, value));
            record.insert(name, json.unwrap_or(field.into()));
        }
        if self.cells.is_some() {
            record.retain(|name, _| !names_puzzle(name));
            record.insert("puzzle".into(), cells.join(",").into());
        }
        record.into()
    }
}

/// Whether a field that has a sign in it is a tag or code, and so no name of a column.
fn is_telling_tag(field: &str) -> bool {
    field.split(['=', ':', '[', '{']).any(|name| names_puzzle(name) || rule::is_rule(name))
}

/// Which columns are single cells, if there is a numbered one for each.
fn cell_columns(names: &[String]) -> Option<Vec<bool>> {
    let numbers: Vec<_> = names.iter().filter_map(|name| name.parse::<u16>().ok()).collect();
    let counts_up = numbers.windows(2).all(|pair| pair[0].checked_add(1) == Some(pair[1]));
    let is_cell = |name: &String| {
        let is_other = name.starts_with("Unnamed") || name.to_ascii_lowercase().starts_with("sol");
        let is_named = name.starts_with(char::is_alphabetic) || counts_up;
        name.contains(|c: char| c.is_ascii_digit()) && is_named && !is_other
    };
    let cells: Vec<_> = names.iter().map(is_cell).collect();
    (cells.iter().filter(|&&is_cell| is_cell).count() >= WIDE).then_some(cells)
}

fn may_be_flag(name: &str) -> bool {
    rule::may_be_flag(name) && id::rank(name).is_none()
}

/// The columns, if one names the puzzle and none names a rule or a size.
fn plain_columns(names: &[String]) -> Option<Vec<Column>> {
    let puzzle = names.iter().position(|name| names_puzzle(name))?;
    let column = |(index, name): (usize, &String)| match name.to_ascii_lowercase() {
        _ if index == puzzle => Some(Column::Puzzle),
        _ if names_solution(name) && !names_played(name) => Some(Column::Solution),
        _ if rule::is_harmless(name) => Some(Column::Harmless),
        lower if rule::is_rule(name) || lower == "title" => None,
        lower
            if ["size", "height", "width", "rows", "cols"].iter().any(|it| lower.contains(it)) =>
        {
            None
        }
        _ if may_be_flag(name) => Some(Column::Flag),
        _ => Some(Column::Unknown),
    };
    names.iter().enumerate().map(column).collect()
}
