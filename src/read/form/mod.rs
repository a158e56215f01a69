//! Recognises the form that each line starts, and hands the text to that form's reader.
//!
//! A form is a [`Document`] of one or more lines, a row of a table, or else [text](super::text):
//! cells in words and rows, with links and tags among them. To add a form, write its reader in a
//! file here and list it in [`DOCUMENTS`] or, if it is always one line, in [`LINES`].

mod arrows;
mod decoration;
mod fpuzzles;
pub mod games;
mod iss;
mod json;
pub mod link;
mod played;
mod record;
mod table;
mod xml;

use super::found::Found;
use super::queue::Queue;
use super::quick::Columns;
use super::text::Text;
use super::{LONGEST_TEXT, Options, ReadError, too_long};
pub(super) use record::{names_puzzle, names_solution};
use table::Table;

/// Says where in a line a document starts, if one does.
type Opener = fn(&str) -> Option<(usize, Box<dyn Document>)>;
/// Reads a trimmed line, if it is in this form.
type LineReader = fn(&str, &Options) -> Option<Found>;

/// The forms that may run over several lines.
const DOCUMENTS: [Opener; 4] = [iss::open, arrows::open, xml::open, json::open];
/// The forms that are always one whole line.
const LINES: [LineReader; 4] = [games::hodoku, games::opensudoku, games::packed, fpuzzles::bare];

/// How many times text may lie inside text, as a link does in a field of a table.
const DEEPEST_TEXT: usize = 4;

/// Whether text is a whole puzzle in a notation that has no row of cells.
pub(super) fn is_notation(text: &str) -> bool {
    iss::is_line(text) || arrows::is_whole(text)
}

/// A form that is gathered line by line, and then read whole.
trait Document: Send + Sync {
    /// Says where in the next line the document ends, if it does. `text` is what has been gathered.
    /// An error means that the rest of the input cannot be read.
    fn end(&mut self, text: &str, line: &str) -> Result<Option<usize>, String>;

    fn read(&self, text: &str, options: &Options) -> Vec<Found>;
}

#[derive(Default)]
pub(super) struct Parser {
    pub queue: Queue,
    text: Text,
    table: Option<Table>,
    /// The document that is being gathered, with its first line and its text.
    open: Option<(Box<dyn Document>, u64, String)>,
}

impl Parser {
    pub fn new(options: Options) -> Self {
        Self { queue: Queue::new(options), ..Self::default() }
    }

    /// The puzzles in text that is a value of some other form.
    fn read_inner(text: &str, options: &Options) -> Vec<Found> {
        if options.depth == DEEPEST_TEXT {
            return vec![Found::error(format!("text is nested over {DEEPEST_TEXT} deep"))];
        }
        let mut options = options.clone();
        options.depth += 1;
        let mut parser = Self::new(options);
        let fed = (1..).zip(text.lines()).try_for_each(|(number, line)| parser.feed(number, line));
        parser.finish(fed.err());
        let unplaced = |(_, found): (u64, Found)| Found {
            spots: found.spots.map_err(|error| ReadError::new(error.cause)),
            ..found
        };
        parser.queue.ready.into_iter().map(unplaced).collect()
    }

    /// Whether nothing is partly read.
    pub fn is_between_puzzles(&self) -> bool {
        self.open.is_none()
            && self.text.is_idle()
            && !self.table.as_ref().is_some_and(Table::is_busy)
    }

    /// The layout of the table, if any, provided that the short cut may read what comes next.
    pub fn short_cut(&self) -> Option<Option<Columns<'_>>> {
        let is_idle = self.is_between_puzzles() && self.queue.is_idle();
        self.table.as_ref().map_or(Some(None), |it| it.layout().map(Some)).filter(|_| is_idle)
    }

    /// The delimiter and the column of the ids, in a table that has them.
    pub fn id_field(&self) -> Option<(u8, usize)> {
        self.table.as_ref()?.id_field()
    }

    /// Takes note that the short cut has read up to a line.
    pub fn resume(&mut self, line: u64, last: &crate::Grid, count: u64) {
        self.queue.resume(line, last, count);
        (self.text.side, self.text.puzzle_line) = (9, self.table.is_none().then_some(line));
    }

    /// Takes the next line. An error means that the rest of the input cannot be read.
    pub fn feed(&mut self, number: u64, line: &str) -> Result<(), ReadError> {
        if number == 1 && line.contains('\0') {
            return Err(ReadError::at(1, "this is not text, or is UTF-16 with no byte-order mark"));
        }
        if self.open.is_none() && self.text.lists.is_after_brace() && json::starts_with_key(line) {
            self.text.close(&mut self.queue);
            self.feed_documents(number - 1, "{", Some(Box::new(json::Object::default())))?;
        }
        if self.open.is_none()
            && let Some(table) = &mut self.table
            && table.feed(number, line, &mut self.text, &mut self.queue)
        {
            return Ok(());
        }
        if self.open.is_none() && self.text.feed_grid(number, line, &mut self.queue) {
            return Ok(());
        }
        self.feed_documents(number, line, None)
    }

    /// Cuts a line into the documents on it and the text between them.
    fn feed_documents(
        &mut self,
        number: u64,
        mut line: &str,
        mut opened: Option<Box<dyn Document>>,
    ) -> Result<(), ReadError> {
        loop {
            if let Some(document) = opened.take() {
                self.open = Some((document, number, String::new()));
            }
            if let Some((document, first, text)) = &mut self.open {
                let end = document.end(text, line).map_err(|it| ReadError::at(*first, it))?;
                let length = end.unwrap_or(line.len());
                text.extend([&line[..length], "\n"]);
                if text.len() > LONGEST_TEXT {
                    return Err(too_long(*first));
                } else if end.is_none() {
                    return Ok(());
                }
                self.close_document();
                line = line[length..].trim_start_matches([',', ' ']);
                if line.is_empty() {
                    return Ok(());
                }
            }
            let Some((start, document)) = DOCUMENTS.iter().find_map(|open| open(line)) else {
                return self.feed_line(number, line);
            };
            if start > 0 {
                self.text.feed(number, &line[..start], &mut self.queue)?;
            }
            self.text.close(&mut self.queue);
            (line, opened) = (&line[start..], Some(document));
        }
    }

    fn feed_line(&mut self, number: u64, line: &str) -> Result<(), ReadError> {
        let (text, options) = (line.trim(), self.queue.options());
        let found = LINES.iter().find_map(|read| read(text, options)).map(|found| vec![found]);
        if let Some(found) = found.or_else(|| json::list(text, options)) {
            self.text.close(&mut self.queue);
            found.into_iter().for_each(|found| self.queue.push(number, found));
        } else if let Some(table) = Table::of(number, line).filter(|_| !self.text.lists.is_open()) {
            self.text.close(&mut self.queue);
            self.table = Some(table);
        } else {
            self.text.feed(number, line, &mut self.queue)?;
        }
        Ok(())
    }

    fn close_document(&mut self) {
        if let Some((document, first, text)) = self.open.take() {
            for found in document.read(&text, self.queue.options()) {
                self.queue.push(first + found.lead, found);
            }
        }
    }

    /// Ends the input, early if there is a `fault`.
    pub fn finish(&mut self, fault: Option<ReadError>) {
        if fault.is_none() {
            self.close_document();
            self.table.iter_mut().for_each(|table| table.finish(&mut self.queue));
        }
        self.text.finish(&mut self.queue);
        if let Some(mut fault) = fault {
            fault.cause += if fault.line.is_some() { "; the rest was not read" } else { "" };
            let line = fault.line.unwrap_or(0);
            self.queue.push(line, Found { spots: Err(fault), ..Found::error("") });
        }
        self.queue.finish();
    }
}
