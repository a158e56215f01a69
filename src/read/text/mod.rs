//! Cells in text: puzzles on one line, grids and arrays, with links, tags and titles among them.

mod boards;
mod cells;
mod draft;
mod line;
mod lists;
mod overlap;
mod rows;
mod symbols;
mod tags;
mod words;

use std::borrow::Cow;

use super::bytes::Bytes;
use super::form::{games, link, names_puzzle, names_solution};
use super::found::Found;
use super::queue::{Note, Queue};
use super::remark::{Voice, names_cells};
use super::{Options, ReadError};
use cells::Reading;
use line::Line;
use lists::Lists;
use rows::{Gap, Row, Rows};
pub(super) use words::is_full;

/// Whether text has a link or a word that should be a puzzle, or the rows of one.
pub(super) fn holds_puzzle(text: &str) -> bool {
    // The shortest is an item of Interactive Sudoku Solver.
    if text.len() < 16 && !text.contains(['.', ':', '…']) {
        return false;
    }
    let line = Line::new(0, text);
    let is_cell = |byte: &u8| byte.is_ascii_digit() || *byte == b'.';
    let cells = || cells::words(&line.text).flat_map(str::bytes);
    words::holds_puzzle(&line.text)
        || super::form::is_notation(text)
        || text.contains("N4I") && text.contains("://")
        || words::is_small_board(text) && text.contains(['.', '0']) && text.parse::<f64>().is_err()
        || cells().count() == 81 && cells().all(|byte| is_cell(&byte))
}

/// Whether text is a row of so many cells.
pub(super) fn is_row(text: &str, width: usize) -> bool {
    let line = Line::new(0, text);
    let row = cells::read(&line, &line.text, &Options::default());
    matches!(row, Reading::Row(cells) if cells.len() == width)
}

/// What the last heading says that the grids below it are.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum Heading {
    #[default]
    Puzzles,
    Solutions,
    /// The `[State]` of a game in progress.
    Progress,
}

/// What is unfinished, and what the lines so far say about the next.
#[derive(Default)]
pub(super) struct Text {
    rows: Rows,
    pub lists: Lists,
    heading: Heading,
    /// The notes on the present line, which hold for each puzzle on it.
    beside: Vec<Note>,
    /// The side of the last puzzle, or 0.
    pub side: usize,
    /// The last line that held a whole puzzle.
    pub puzzle_line: Option<u64>,
    /// The last line that was only a link, with no puzzle in it.
    idle_link: Option<u64>,
    /// Prose has been seen, so more of it is no surprise.
    has_titles: bool,
    /// The first line, the last line and the width of the latest run of equally long prose.
    block: (u64, u64, usize),
}

impl Text {
    pub fn is_idle(&self) -> bool {
        self.rows.is_empty() && !self.lists.is_open() && self.heading == Heading::Puzzles
    }

    /// Ends what is unfinished above the present line, whose notes are no part of that.
    fn end_above(&mut self, queue: &mut Queue, end: fn(&mut Self, &mut Queue)) {
        let beside = std::mem::take(&mut self.beside);
        end(self, queue);
        self.beside = beside;
    }

    /// Takes a line if it is a usual row or border, on which no form, tag or title need be sought.
    pub fn feed_grid(&mut self, number: u64, raw: &str, queue: &mut Queue) -> bool {
        let bytes = Bytes::of(raw);
        if self.lists.is_open() {
            return false;
        } else if bytes.is_within(const { Bytes::of("+-| ") }) && bytes.has_any("+") {
            self.separate(Gap::Border, queue);
        } else if let Some(row) = Row::usual(number, raw, bytes) {
            self.rows.push(row);
            self.settle(false, queue);
        } else {
            return false;
        }
        true
    }

    /// Takes the next line. An error means that the rest of the input cannot be read.
    pub fn feed(&mut self, number: u64, raw: &str, queue: &mut Queue) -> Result<(), ReadError> {
        let mut line = Line::new(number, raw);
        let comment = line.strip_comment(&link::find(&line.text));
        if self.is_blank(&line.text) {
            if !self.lists.is_open() {
                self.separate(Gap::Blank, queue);
            }
            match comment {
                _ if !self.rows.is_empty() => {}
                Some(comment) => queue.title(number, Voice::Comment, &comment),
                None => queue.gap(),
            }
            return Ok(());
        }
        // An item of a list, or a brace, starts a new record.
        let start = line.text.trim_start();
        let item = start.strip_prefix("- ").filter(|it| it.contains(": "));
        if item.is_some() || start.starts_with(['{', '}']) && !start.contains(char::is_numeric) {
            queue.gap();
        }
        let links = line.take(link::find(&line.text));
        let remark = self.take_tags(&mut line, queue);
        let has_tags = !self.beside.is_empty() || line.is_changed();
        self.beside.extend(comment.map(|it| Note::Text(Voice::Comment, it)).filter(Note::matters));
        let before = queue.entries;
        let mut solutions = Vec::new();
        let fed = self.content(line, &links, remark, has_tags, &mut solutions, queue);
        for word in solutions {
            let line = Line::new(number, &word);
            self.solution(&line, &line.text, queue.entries > before, queue);
        }
        let notes = std::mem::take(&mut self.beside);
        if queue.entries == before && !notes.is_empty() {
            if !self.rows.is_empty() {
                queue.begin();
            }
            notes.into_iter().for_each(|note| queue.note(number, note));
        }
        fed
    }

    /// Whether a line is empty. Tabs, or nine spaces, may be a row of blanks.
    fn is_blank(&self, text: &str) -> bool {
        let is_row = match text.contains('\t') {
            true => text.len() >= 3,
            false => text.len() == 9 && self.rows.may_have_empty_cells(),
        };
        text.trim().is_empty() && !is_row
    }

    /// Takes the tags out of a line, and gives what is left that is not known to be harmless.
    fn take_tags(&mut self, line: &mut Line, queue: &mut Queue) -> Line {
        let (tags, mut remark, mut spans) = (tags::find(line), line.clone(), Vec::new());
        remark.take(tags.iter().map(|tag| tag.span.clone()).collect());
        for tag in tags {
            let is_off = tag.note.is_none() && line.text[tag.span.clone()].contains('=');
            if tag.note.is_some() || is_off && !holds_puzzle(&line.text[tag.span.clone()]) {
                spans.push(tag.span);
            }
            self.beside.extend(tag.note);
        }
        if !self.beside.is_empty() && !self.lists.concern(&line.text) {
            self.end_above(queue, Self::close);
        }
        line.take(spans);
        remark
    }

    fn content(
        &mut self,
        mut line: Line,
        links: &[String],
        remark: Line,
        has_tags: bool,
        solutions: &mut Vec<String>,
        queue: &mut Queue,
    ) -> Result<(), ReadError> {
        let parts = if line.bytes.has_any(":") { line.text.as_str() } else { "" };
        let parts = parts.split([' ', '\t', ',', ';', '"', '\'']);
        let killers = parts.filter(|it| games::is_jsudoku(it)).map(|it| line.span(it)).collect();
        let killers = line.take(killers);
        let mut found = words::find(&line.text);
        // A solution may also stand beside a killer, a link, or a puzzle in many fields.
        if !found.is_empty()
            && found.iter().all(|it| words::is_full(it.word) && !words::is_regions(it.word))
            && (killers.len() + links.len() > 0 || cells::words(&line.text).nth(81).is_some())
        {
            *solutions = line.take(found.iter().map(|it| line.span(it.word)).collect());
            found = Vec::new();
        }
        let word = line.text.trim();
        let is_board = || self.options(queue).side.is_some_and(|side| side * side == word.len());
        let is_symbol = |byte: u8| byte.is_ascii_alphanumeric() || byte == b'.';
        if found.is_empty() && has_tags && word.bytes().all(is_symbol) && is_board() {
            found.push(words::Found::alone(word));
        }
        let is_bare = cells::words(&line.text).next().is_none();
        if !found.is_empty() || !killers.is_empty() || !links.is_empty() {
            self.rows.drop_numeral_if(queue.entries == 0);
            self.end_above(queue, Self::close);
            let is_short = |word: &str| {
                let is_wordy = || !word.contains(|c: char| c == '.' || c.is_ascii_digit());
                word.len() < 16 || names_cells(word) || is_wordy() && !words::holds_puzzle(word)
            };
            // The numbers of a killer's string say nothing.
            self.hear(&remark, |word| {
                is_short(word) && (killers.is_empty() || cells::is_prose(word) || names_cells(word))
            });
            if !links.is_empty() && self.links(line.number, links, &found, is_bare, queue) {
                return Ok(());
            }
        }
        if !found.is_empty() {
            let tag = |killer: &String| Note::Tag("cages".into(), killer.as_str().into());
            self.beside.extend(killers.iter().map(tag));
            self.long_words(&line, &found, queue);
        } else if !killers.is_empty() {
            for killer in killers {
                let mut options = self.options(queue).into_owned();
                let done = options.set("cages", &killer);
                options.record(done);
                queue.push(line.number, Found::blank(options));
            }
            self.puzzle_line = Some(line.number);
        } else if has_tags && is_bare {
            // The separators between tags are no row of empty fields.
            self.end_rows(queue);
        } else if self.lists.concern(&line.text) {
            self.hear_among_cells(&remark);
            self.list(&line, &remark, queue)?;
        } else if let Some(reading) = self.reading(&line, &line.text, true, queue) {
            self.hear_among_cells(&remark);
            self.cells(&line, &line.text, reading, queue);
        } else {
            self.prose(&line, &remark, has_tags, queue);
        }
        Ok(())
    }

    /// Reads the links of a line, and returns whether they gave any entry.
    fn links(
        &mut self,
        number: u64,
        links: &[String],
        puzzles: &[words::Found],
        is_bare: bool,
        queue: &mut Queue,
    ) -> bool {
        let mut links = links.to_vec();
        links.dedup();
        let options = self.options(queue);
        let mut found: Vec<_> = links.iter().filter_map(|it| link::read(it, &options)).collect();
        // Beside a puzzle, a link that cannot be read says where that came from.
        found.retain(|found| found.spots.is_ok() || puzzles.is_empty());
        let is_other = |link: &Found| {
            let blanks = Vec::from_iter(link.givens().iter().map(|&given| given == 0));
            puzzles
                .iter()
                .any(|it| !it.word.bytes().map(words::is_blank).eq(blanks.iter().copied()))
        };
        if found.iter().any(is_other) {
            found = vec![Found::error("this line holds two different puzzles: give each a line")];
        }
        // In a list of links, one that holds no puzzle still has a place.
        if is_bare {
            if self.idle_link.take() == Some(number - 1) {
                queue.fail(number - 1, link::SHORT);
                self.puzzle_line = Some(number - 1);
            }
            if found.is_empty() && self.puzzle_line == Some(number - 1) {
                found.push(Found::error(link::SHORT));
            }
            self.idle_link = found.is_empty().then_some(number);
        }
        let is_read = !found.is_empty();
        found.into_iter().for_each(|found| queue.push(number, found));
        self.puzzle_line = if is_read { Some(number) } else { self.puzzle_line };
        is_read
    }

    /// The options of a puzzle on the present line.
    fn options<'a>(&self, queue: &'a Queue) -> Cow<'a, Options> {
        let mut options = Cow::Borrowed(queue.options());
        self.beside.iter().for_each(|note| note.apply(options.to_mut()));
        options
    }

    /// Hears those words of a line that pass a test.
    fn hear(&mut self, line: &Line, is_heard: impl Fn(&str) -> bool) {
        let words = cells::words(&line.text).filter(|word| is_heard(word));
        let remark = words.fold(String::new(), |remark, word| remark + &line.spelt(word) + " ");
        let note = (!remark.is_empty()).then_some(Note::Text(Voice::Title, remark));
        self.beside.extend(note.filter(Note::matters));
    }

    /// Hears the words of a line that are too long to be cells.
    fn hear_among_cells(&mut self, line: &Line) {
        if line.bytes.meets(Bytes::LETTERS) {
            self.hear(line, |word| word.len() > 3 && cells::is_prose(word) || names_cells(word));
        }
    }

    /// Takes a line that holds no cells: a title, unless it interrupts a plain list.
    fn prose(&mut self, line: &Line, remark: &Line, is_expected: bool, queue: &mut Queue) {
        let remark = &*remark.spelt(&remark.text);
        self.end_above(queue, Self::end_rows);
        self.beside.retain(|note| !matches!(note, Note::Text(Voice::Title, _)));
        let (number, text) = (line.number, line.text.trim());
        let is_title = !is_expected && cells::words(text).next().is_some() && !names_puzzle(text);
        let is_in_list = !self.has_titles && self.puzzle_line == Some(number - 1);
        let is_plain = !text.contains([':', '<']) && !names_solution(text);
        if is_title && is_in_list && is_plain && !Note::Text(Voice::Title, remark.into()).matters()
        {
            queue.fail(number, "no puzzle found on this line (a comment starts with #)");
            self.puzzle_line = Some(number);
            return;
        }
        self.has_titles |= is_title;
        // A square of prose is a grid that could not be read.
        let width = cells::words(text).map(str::len).sum();
        let (first, last, known) = self.block;
        let first = if last + 1 == number && known == width { first } else { number };
        self.block = (first, number, width);
        if width >= 6 && number + 1 - first == width as u64 {
            queue.fail(first, "a grid of unknown symbols: give --alphabet if they are values");
        }
        self.label(text, queue);
        if !remark.trim().is_empty() {
            queue.title(number, Voice::Title, remark);
        }
    }

    /// Takes note of text that stands above or before some cells.
    fn label(&mut self, text: &str, queue: &Queue) {
        let start = text.trim_start().get(..6);
        let is_output = start.is_some_and(|it| it.eq_ignore_ascii_case("output"));
        if text.eq_ignore_ascii_case("[State]") {
            self.heading = Heading::Progress;
        } else if (is_output || names_solution(text)) && queue.entries > 0 {
            self.heading = Heading::Solutions;
        }
    }
}
