//! Gathers words, rows and arrays into boards, and says whose each board is.

use super::cells::{self, Reading, Token};
use super::draft::{Draft, size_advice};
use super::line::Line;
use super::lists::Part;
use super::rows::{Gap, LONGEST_ROW, Row};
use super::{Heading, Text, words};
use crate::Grid;
use crate::read::ReadError;
use crate::read::form::link;
use crate::read::found::Found;
use crate::read::queue::{Note, Queue};

/// The most characters in one row or one-line puzzle: four times what the largest needs.
const LONGEST_PUZZLE: usize = 1 << 16;

impl Text {
    pub(super) fn long_words(&mut self, line: &Line, found: &[words::Found], queue: &mut Queue) {
        let label = &line.text[..line.span(found[0].word).start];
        if label.len() < 40 {
            self.label(label, queue);
        }
        if found.len() > 1 && !self.beside.is_empty() {
            let cause = "rules share a line with several puzzles: give each puzzle a line";
            self.beside.push(Note::Fault(cause.into()));
        }
        for words::Found { word, regions, solutions } in found {
            let count = self.beside.len();
            self.beside.extend(regions.map(|it| Note::Tag("regions".into(), it.into())));
            self.long_word(line, word, queue);
            solutions.iter().for_each(|word| self.solution(line, word, true, queue));
            self.beside.truncate(count);
        }
    }

    /// Takes a full board that shares its line. Only a game needs it, since it may be the player's.
    /// If the line turned out to have no puzzle, the board stands alone.
    pub(super) fn solution(
        &mut self,
        line: &Line,
        word: &str,
        has_puzzle: bool,
        queue: &mut Queue,
    ) {
        if queue.options().is_game {
            self.heading = if has_puzzle { Heading::Solutions } else { Heading::Puzzles };
            self.long_word(line, word, queue);
            self.heading = Heading::Puzzles;
        }
    }

    fn long_word(&mut self, line: &Line, word: &str, queue: &mut Queue) {
        let grid = word.as_bytes().try_into().ok().and_then(Grid::from_ascii);
        if let Some(found) = grid.and_then(|_| Found::of_grid(grid, &self.options(queue))) {
            self.place(line.number, found, false, queue);
            self.puzzle_line = Some(line.number);
        } else if word.len() > LONGEST_PUZZLE {
            queue.fail(line.number, too_long(word));
        } else {
            self.flat(line.number, cells::characters(line, word), queue);
        }
    }

    pub(super) fn list(
        &mut self,
        line: &Line,
        remark: &Line,
        queue: &mut Queue,
    ) -> Result<(), ReadError> {
        let mut has_cells = false;
        for part in self.lists.split(line)? {
            match part {
                Part::Text(text) if self.part(line, text, queue) => has_cells = true,
                Part::Text(text) if self.rows.is_empty() => self.label(text, queue),
                Part::Text(_) => {}
                Part::Joined(list) => has_cells |= self.part(&list, &list.text, queue),
                Part::End => self.settle(true, queue),
            }
        }
        let runs_on = line.text.trim_end().ends_with(['[', '{', '(', ',']);
        if !has_cells && !runs_on && line.text.contains(char::is_alphabetic) {
            self.prose(line, remark, true, queue);
        }
        Ok(())
    }

    /// Reads a part of an array, and returns false if it is prose.
    fn part(&mut self, line: &Line, text: &str, queue: &mut Queue) -> bool {
        let reading = self.reading(line, text, false, queue);
        reading.map(|reading| self.cells(line, text, reading, queue)).is_some()
    }

    /// What text is, unless it is prose, and whether it is one short number.
    pub(super) fn reading(
        &self,
        line: &Line,
        text: &str,
        is_whole_line: bool,
        queue: &Queue,
    ) -> Option<(Reading, bool)> {
        // Nine characters with spaces among them are a row whose blanks are spaces.
        if is_whole_line && text.len() != 9 && cells::is_numeral(text.trim_matches(' ')) {
            return Some((Reading::Row(cells::characters(line, text.trim())), true));
        } else if text.len() > LONGEST_PUZZLE {
            return Some((Reading::Row(Vec::new()), false));
        }
        match cells::read(line, text, &self.options(queue)) {
            Reading::Prose => None,
            reading => Some((reading, false)),
        }
    }

    /// Takes a row, a whole puzzle or a border.
    pub(super) fn cells(
        &mut self,
        line: &Line,
        text: &str,
        reading: (Reading, bool),
        queue: &mut Queue,
    ) {
        let (Reading::Row(cells), is_numeral) = reading else {
            return self.separate(Gap::Border, queue);
        };
        let options = self.options(queue);
        let is_row = match options.overlap() {
            Some(board) => {
                cells.len() <= LONGEST_ROW.max(board.extent().1) && cells.len() < board.cells()
            }
            None if options.is_latin && options.side.is_none() && cells.len() == 25 => {
                cells.iter().any(|cell| cell.kind.magnitude(10) > 5)
            }
            None => {
                cells.len() <= LONGEST_ROW && options.side.is_none_or(|it| it * it != cells.len())
            }
        };
        let row = Row::new(line, cells, text, is_numeral);
        if text.len() > LONGEST_PUZZLE {
            queue.fail(line.number, too_long(text));
        } else if is_row {
            self.rows.push(row);
            self.settle(false, queue);
        } else if row.rule.is_some() {
            self.separate(Gap::Border, queue);
        } else {
            self.rows.drop_numeral_if(queue.entries == 0);
            self.settle(true, queue);
            match cells::uneven_rows(text, row.cells.len()) {
                Some(cause) => queue.fail(line.number, cause),
                None => self.flat(line.number, row.cells, queue),
            }
        }
    }

    /// Ends whatever is unfinished.
    pub fn close(&mut self, queue: &mut Queue) {
        if let Some(list) = self.lists.close() {
            self.part(&list, &list.text, queue);
        }
        self.settle(true, queue);
    }

    /// Ends the input.
    pub fn finish(&mut self, queue: &mut Queue) {
        self.close(queue);
        if let Some(line) = self.idle_link.filter(|_| queue.entries == 0) {
            queue.fail(line, link::SHORT);
        }
    }

    pub(super) fn end_rows(&mut self, queue: &mut Queue) {
        self.rows.drop_numeral_if(true);
        self.settle(true, queue);
        self.rows.separate(Gap::Blank);
    }

    pub(super) fn separate(&mut self, gap: Gap, queue: &mut Queue) {
        self.rows.separate(gap);
        self.settle(false, queue);
    }

    /// Takes the grids that the waiting rows make. With `ended`, no more rows belong to them.
    pub(super) fn settle(&mut self, ended: bool, queue: &mut Queue) {
        while !self.rows.is_empty() {
            let options = self.options(queue);
            let draft = match options.overlap() {
                Some(board) => self.rows.take_overlap(&board, ended),
                None => self.rows.take(options.side, ended),
            };
            let Some(draft) = draft else { return };
            self.accept(draft, false, queue);
        }
    }

    fn flat(&mut self, line: u64, cells: Vec<Token>, queue: &mut Queue) {
        let options = self.options(queue);
        match (options.overlap(), options.side) {
            (Some(board), _) => self.accept(Ok(Draft::of(line, board.side(), cells)), false, queue),
            (None, side) => self.accept(Draft::flat(line, cells, side), side.is_none(), queue),
        }
        self.puzzle_line = Some(line);
    }

    /// Reads some cells, unless they are a map of regions.
    /// With `is_sized_by_length`, only the number of cells on a line told their size.
    fn accept(
        &mut self,
        draft: Result<Draft, ReadError>,
        is_sized_by_length: bool,
        queue: &mut Queue,
    ) {
        let line = draft.as_ref().map_or_else(|error| error.line.unwrap_or(1), |draft| draft.line);
        if let Some(found) =
            Found::of_grid(draft.as_ref().ok().and_then(Draft::grid), &self.options(queue))
        {
            return self.place(line, found, false, queue);
        } else if let Some(labels) = draft.as_ref().ok().and_then(Draft::map) {
            self.heading = Heading::Puzzles;
            return queue.map(line, labels);
        }
        let options = || self.options(queue).into_owned();
        let found = draft.and_then(|draft| draft.read(options()));
        let found =
            found.unwrap_or_else(|error| Found { spots: Err(error), ..Found::blank(options()) });
        self.place(line, found, is_sized_by_length, queue);
    }

    /// Queues a board as a puzzle, unless it is the solution or the state of another.
    fn place(&mut self, line: u64, found: Found, is_sized_by_length: bool, queue: &mut Queue) {
        let heading = std::mem::take(&mut self.heading);
        let givens = found.givens();
        let (side, is_full) = (givens.len().isqrt(), !givens.is_empty() && !givens.contains(&0));
        if heading == Heading::Progress && side > 0 {
            queue.progress(&found.filled());
        } else if is_full && (heading == Heading::Solutions || queue.is_solution(&found)) {
            self.heading = heading;
            self.puzzle_line =
                if heading == Heading::Solutions { self.puzzle_line } else { Some(line) };
            if found.options.is_game {
                queue.solution(givens);
            }
        } else if is_sized_by_length
            && side < self.side
            && found.build().is_ok_and(|puzzle| !puzzle.shows_its_size())
        {
            let (found, needed) = (side * side, self.side.pow(2));
            queue.fail(line, format!("{found} cells found, {needed} needed{}", size_advice(side)));
        } else {
            self.side = if side > 0 { side } else { self.side };
            queue.push(line, found);
        }
    }
}

fn too_long(text: &str) -> String {
    format!("{} characters found, where the limit for a puzzle is {LONGEST_PUZZLE}", text.len())
}
