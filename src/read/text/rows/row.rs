//! One row of cells, and what lies below it.

use crate::read::bytes::Bytes;
use crate::read::text::cells::{Kind, Token, is_separator};
use crate::read::text::line::Line;

/// The most cells in a row, with its labels and margins. Any more make a whole puzzle.
pub const LONGEST_ROW: usize = 35;

#[derive(Default)]
pub struct Row {
    pub line: u64,
    pub cells: Vec<Token>,
    /// How many parts bars cut it into.
    pub parts: usize,
    /// It is one short number, which may be a count or a title.
    pub is_numeral: bool,
    /// The set of cells that end the parts, if they are spaced and their blanks are marked.
    pub walls: Option<u64>,
    /// The mark of a row such as `-----`, which is a row of blanks or a border.
    pub rule: Option<Kind>,
    /// A `<` or a `>` stands between two cells.
    pub has_signs: bool,
    pub gap: Gap,
}

/// What lies between a row and the next.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Gap {
    #[default]
    None,
    Border,
    Blank,
    BlankAndBorder,
    /// Two borders: the bottom of one frame and the top of the next.
    Frames,
}

impl Row {
    pub fn new(line: &Line, cells: Vec<Token>, text: &str, is_numeral: bool) -> Self {
        let Shape { parts, count, walls, .. } = Shape::of(text);
        let walls = (count == cells.len() && parts < count).then_some(walls);
        let has_signs = line.bytes.has_any("<>") && {
            let inner = text.trim_matches(|c: char| !c.is_ascii_digit() && c != '.');
            inner.contains(['<', '>']) && !inner.contains(char::is_lowercase)
        };
        let is_drawn = |first: &Kind| {
            matches!(first, Kind::Char('-' | '_' | '*' | '~' | '#'))
                && cells.iter().all(|it| it.kind == *first)
        };
        let rule = cells.first().map(|first| first.kind).filter(is_drawn);
        Self { line: line.number, cells, parts, is_numeral, walls, rule, has_signs, gap: Gap::None }
    }

    /// Reads the usual row of a classic puzzle: nine digits and blanks that are spaced apart, in up
    /// to three groups, or one to a field.
    pub fn usual(line: u64, text: &str, bytes: Bytes) -> Option<Self> {
        const CELLS: Bytes = Bytes::of("0123456789.");
        let token = |kind, column| Token { kind, line, column: Some(column) };
        let delimiter = [",", ";", "\t"].into_iter().find(|it| bytes.has_any(it));
        let is_plain = bytes.is_within(CELLS.and(Bytes::of(delimiter.unwrap_or(" |"))));
        (is_plain && bytes.meets(CELLS) && text.len() < 64).then_some(())?;
        let mut cells = Vec::with_capacity(9);
        let (parts, walls) = if delimiter.is_some() {
            for (field, column) in text.as_bytes().split(|&byte| is_separator(byte)).zip(1..) {
                (field.len() <= 1).then_some(())?;
                let kind = field.first().map_or(Kind::Empty, |&it| Kind::Char(it.into()));
                cells.push(token(kind, column));
            }
            (1, None)
        } else {
            let symbols = text.bytes().zip(1..).filter(|&(byte, _)| byte != b' ' && byte != b'|');
            symbols.for_each(|(byte, column)| cells.push(token(Kind::Char(byte.into()), column)));
            // With no mark for a blank, spaces may be blanks. So may the gap between two bars.
            let Shape { parts, count, walls, has_gap } = Shape::of(text);
            (bytes.has_any("0.") && !has_gap && (count <= 3 || count == 9)).then_some(())?;
            (parts, (count == 9 && parts < 9).then_some(walls))
        };
        (cells.len() == 9).then(|| Self { line, cells, parts, walls, ..Self::default() })
    }

    pub fn kinds(&self) -> impl Iterator<Item = Kind> + Clone {
        self.cells.iter().map(|token| token.kind)
    }

    /// Whether it is a numeral that no cut-off line of dots or zeros would look like.
    pub fn is_number(&self) -> bool {
        let is_padded = self.kinds().take(2).eq([Kind::Char('0'); 2]) && self.cells.len() > 4;
        let dots = self.kinds().filter(|&kind| kind == Kind::Char('.')).count();
        self.is_numeral && !is_padded && dots < self.cells.len().min(2)
    }

    /// An empty row of a spreadsheet, which is a row of blanks or just spacing.
    pub fn is_hollow(&self) -> bool {
        self.kinds().all(|kind| kind == Kind::Empty)
    }

    /// Whether it counts up, as the labels of columns do.
    pub fn is_sequence(&self) -> bool {
        counts_up(self.kinds().filter(|&kind| kind != Kind::Empty))
    }
}

/// How bars cut up some text.
#[derive(Default)]
struct Shape {
    parts: usize,
    /// How many words there are, and the set of those that end a part.
    count: usize,
    walls: u64,
    /// Two bars have nothing between them.
    has_gap: bool,
}

impl Shape {
    #[inline]
    fn of(text: &str) -> Self {
        let (mut shape, mut is_in_word, mut last) = (Self::default(), false, None);
        for byte in text.bytes() {
            shape.count += usize::from(!is_in_word && !is_separator(byte));
            is_in_word = !is_separator(byte);
            if byte == b'|' {
                shape.has_gap |= last == Some(b'|');
                shape.end_part(last);
            }
            last = if byte.is_ascii_whitespace() { last } else { Some(byte) };
        }
        shape.end_part(last);
        shape
    }

    /// Ends a part, given the last character that is no space.
    fn end_part(&mut self, last: Option<u8>) {
        if last.is_some_and(|last| last != b'|') {
            self.parts += 1;
            self.walls |= 1 << self.count.min(63) >> 1;
        }
    }
}

pub fn counts_up(mut kinds: impl Iterator<Item = Kind>) -> bool {
    let rank = |kind| match kind {
        Kind::Char(symbol) => symbol.to_digit(36),
        Kind::Word { number, .. } => number,
        _ => None,
    };
    // Many label the ninth row J, since I looks like 1.
    let step = |(last, count): (Option<u32>, usize), kind| {
        let next = rank(kind)?;
        let follows = |last: u32| last.checked_add(1) == Some(next) || [last, next] == [17, 19];
        last.is_none_or(follows).then_some((Some(next), count + 1))
    };
    kinds.try_fold((None, 0), step).is_some_and(|(_, count)| count >= 4)
}

/// The gap that two make together.
pub fn widen(gap: Gap, more: Gap) -> Gap {
    let has_border = |gap| matches!(gap, Gap::Border | Gap::BlankAndBorder);
    match (gap.min(more), gap.max(more)) {
        _ if has_border(gap) && has_border(more) => Gap::Frames,
        (Gap::Border, Gap::Blank) => Gap::BlankAndBorder,
        (_, wider) => wider,
    }
}
