//! Printable pictures.

use std::fmt::{self, Write};

use super::walls::Walls;
use super::{Board, Tint, marks, overlay};
use crate::puzzle::values_in;
use crate::rules::Shape;
use crate::rules::kinds::cage::CAGE;
use crate::rules::mark::Mark;
use crate::{Cell, Rules};

/// The side of a cell in a picture. A board is drawn in one group, whose origin is its top left corner.
pub const CELL: usize = 48;
const MARGIN: usize = 20;
const TEXT_LINE: usize = 20;
/// The further margin for clues outside the grid.
const OUTSIDE: usize = 40;

/// Draws one board as a whole SVG document.
pub fn svg(out: &mut Vec<u8>, board: &Board) {
    let mut page = Page::new(1);
    page.add(board);
    page.finish(out);
}

/// One SVG document that holds boards in rows.
#[derive(Clone, Debug)]
pub struct Page {
    columns: usize,
    body: String,
    boards: usize,
    /// Where the next board in this row would go.
    next: (usize, usize),
    size: (usize, usize),
}

impl Page {
    /// An empty page with this many boards in each row.
    pub fn new(columns: usize) -> Self {
        Self { columns: columns.max(1), body: String::new(), boards: 0, next: (0, 0), size: (0, 0) }
    }

    /// Draws a board in the next place, with its puzzle's title above and its caption below.
    pub fn add(&mut self, board: &Board) {
        if self.boards.is_multiple_of(self.columns) {
            self.next = (0, self.size.1);
        }
        let (x, y) = self.next;
        let (width, height) = place(&mut self.body, board, x, y).expect("a string takes any text");
        self.boards += 1;
        self.next.0 += width;
        self.size = (self.size.0.max(x + width), self.size.1.max(y + height));
    }

    /// Appends the document.
    pub fn finish(self, out: &mut Vec<u8>) {
        let (width, height) = (self.size.0.max(1), self.size.1.max(1));
        let head = format!(
            "<svg xmlns='http://www.w3.org/2000/svg' width='{width}' height='{height}' \
             viewBox='0 0 {width} {height}' font-family='Helvetica, Arial, sans-serif' \
             text-anchor='middle'>\n<rect width='100%' height='100%' fill='#fff'/>\n"
        );
        [&head, &self.body, "</svg>\n"].iter().for_each(|part| out.extend(part.as_bytes()));
    }
}

/// The elements that draw a board and its texts at the origin, and the room that they take.
#[cfg(feature = "book")]
pub(crate) fn drawing(board: &Board) -> (String, (usize, usize)) {
    let mut page = Page::new(1);
    page.add(board);
    (page.body, page.size)
}

/// Draws a board and its texts with their top left at `(x, y)`, and returns the room they take.
fn place(s: &mut String, board: &Board, x: usize, y: usize) -> Result<(usize, usize), fmt::Error> {
    let rules = board.puzzle.rules();
    let (mut height, width) = (rules.extent().0 * CELL, rules.extent().1 * CELL);
    let (mut drawn, mut unseen, mut outside) = (Vec::new(), Vec::new(), 0);
    for rule in rules.list() {
        let (kind, before) = (rule.kind(), drawn.len());
        drawn.extend((kind.draw)(rule, rules));
        // A rule that cannot be drawn is stated.
        unseen.extend((drawn.len() == before).then(|| kind.meaning()));
        if matches!(kind.shape(), Shape::Edge | Shape::Diagonal) {
            outside = OUTSIDE;
        }
    }
    let tinted = |cell| {
        Some(Mark::Shade { cell: rules.place(cell), colour: colour(board.tint(cell, None)?) })
    };
    drawn.extend((0..rules.cells()).filter_map(tinted));
    if let Some(overlay) = board.overlay {
        let scaled = |cells: f32| (cells * CELL as f32) as usize;
        height += scaled(overlay.draw(&mut drawn, rules, outside as f32 / CELL as f32));
        outside += scaled(overlay::LABELS);
    }

    let wrapped = |text: &str| wrap(text, width / 8);
    let title = wrapped(board.puzzle.title().unwrap_or_default());
    let caption: Vec<_> = unseen.into_iter().chain(board.caption).flat_map(wrapped).collect();
    let (margin, above) = (MARGIN + outside, title.len() * TEXT_LINE);
    writeln!(s, "<g transform='translate({} {})'>", x + margin, y + margin + above)?;
    marks::under(s, &drawn)?;
    lines(s, board)?;
    marks::over(s, &drawn)?;
    symbols(s, board)?;
    let title =
        (0..).map(|i| (i * TEXT_LINE) as isize - (above + outside) as isize + 10).zip(&title);
    let below = (1..).map(|i| (height + outside + i * TEXT_LINE + 2) as isize).zip(&caption);
    for (y, text) in title.chain(below) {
        writeln!(s, "<text x='{}' y='{y}' font-size='15'>{text}</text>", width / 2)?;
    }
    s.push_str("</g>\n");
    Ok((width + 2 * margin, height + 2 * margin + above + caption.len() * TEXT_LINE))
}

/// Breaks text into escaped lines of about `width` characters.
pub(crate) fn wrap(text: &str, width: usize) -> Vec<String> {
    let mut lines: Vec<String> = Vec::new();
    let is_break = |c: char| c.is_whitespace() || c.is_control();
    for word in text.split(is_break).filter(|word| !word.is_empty()) {
        match lines.last_mut() {
            Some(line) if line.len() + word.len() < width => line.extend([" ", word]),
            _ => lines.push(word.into()),
        }
    }
    lines.iter().map(|line| dlx::format::escape_xml(line)).collect()
}

pub(super) const fn colour(tint: Tint) -> &'static str {
    match tint {
        Tint::Green => "#8fdc9b",
        Tint::Red => "#ff9d97",
        Tint::Blue => "#9cc7ff",
        Tint::Yellow => "#ffdc6b",
    }
}

fn lines(s: &mut String, board: &Board) -> fmt::Result {
    let rules = board.puzzle.rules();
    let ((rows, columns), length) = (rules.extent(), rules.side() * CELL);
    let corners = || rules.grids().iter().map(|it| (it.column * CELL, it.row * CELL));
    s.push_str("<path stroke='#999' d='");
    for (x, y) in corners() {
        for gap in (CELL..length).step_by(CELL) {
            write!(s, "M{} {y}v{length}M{x} {}h{length}", x + gap, y + gap)?;
        }
    }
    s.push_str("'/>\n<path stroke='#000' stroke-width='3' stroke-linecap='square' d='");
    let walls = Walls::of(rules);
    for Cell { row, column } in (0..(rows + 1) * (columns + 1)).map(|i| Cell::at(i, columns + 1)) {
        let [_, right, down, _] = walls.arms(row, column);
        for (_, direction) in [(right, 'h'), (down, 'v')].into_iter().filter(|arm| arm.0) {
            write!(s, "M{} {}{direction}{CELL}", column * CELL, row * CELL)?;
        }
    }
    writeln!(s, "'/>")?;
    for (x, y) in corners().filter(|_| rules.grids().len() > 1) {
        let style = "fill='none' stroke='#000' stroke-width='6'";
        writeln!(s, "<path d='M{x} {y}h{length}v{length}h-{length}z' {style}/>")?;
    }
    Ok(())
}

/// The middle of a pencil mark, from its cell's top left corner, and the room that it has.
pub(super) fn pencil_place(rules: &Rules, value: u8) -> (usize, usize, usize) {
    // Where there are cages, the top of each cell is kept for a sum.
    let top = if rules.of_kind(&CAGE).is_empty() { 3 } else { 12 };
    let (across, room) = ((rules.side() - 1).isqrt() + 1, CELL - 3 - top);
    let (pitch, place) = (room / across, Cell::at(usize::from(value) - 1, across));
    let left = (CELL - room) / 2;
    (left + place.column * pitch + pitch / 2, top + place.row * pitch + pitch / 2, pitch)
}

/// Givens in bold, values that were filled in in blue, and pencil marks in a small grid.
fn symbols(s: &mut String, board: &Board) -> fmt::Result {
    let (rules, alphabet) = (board.puzzle.rules(), board.puzzle.alphabet());
    let marks = board.marks();
    for (cell, &value) in board.values().iter().enumerate() {
        let Cell { row, column } = rules.place(cell);
        let (x, y) = (column * CELL, row * CELL);
        if value != 0 {
            let filled = if board.is_in_black { "" } else { "fill='#1a56b8'" };
            let style = if board.is_given(cell) { "font-weight='bold'" } else { filled };
            let (x, y, name) = (x + CELL / 2, y + CELL / 2 + 10, alphabet.name(value));
            writeln!(s, "<text x='{x}' y='{y}' font-size='28' {style}>{name}</text>")?;
            continue;
        }
        for value in values_in(marks.map_or(0, |marks| marks[cell] & rules.all_values())) {
            let (right, down, pitch) = pencil_place(rules, value);
            let (x, y) = (x + right, y + down);
            if let Some(fill) = board.tint(cell, Some(value)).map(colour) {
                writeln!(s, "<circle cx='{x}' cy='{y}' r='{}' fill='{fill}'/>", pitch / 2)?;
            }
            let (y, size, name) = (y + pitch * 3 / 10, pitch * 6 / 7, alphabet.name(value));
            writeln!(s, "<text x='{x}' y='{y}' font-size='{size}' fill='#444'>{name}</text>")?;
        }
    }
    Ok(())
}
