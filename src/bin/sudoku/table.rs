//! `--format table`: a CSV row for each puzzle, with its id and the puzzle beside the result.

use clap::ValueEnum;
use clap::builder::PossibleValue;
use sudoku_dlx::logic::Rating;
use sudoku_dlx::read::{Content, Entry, ReadError};
use sudoku_dlx::write::{self, Board};

use crate::stream::Out;

pub const RATING_COLUMNS: [&str; 3] = ["rating", "level", "technique"];

/// The formats of a command: some that it shares with others, any of its own, and `table`.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum OrTable<F, Own = NoMore> {
    Plain(F),
    Own(Own),
    Table,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub enum NoMore {}

impl<F, Own> OrTable<F, Own> {
    /// The format, if it is one of the shared ones.
    pub fn plain(self) -> Option<F> {
        if let Self::Plain(format) = self { Some(format) } else { None }
    }

    /// The format, if it is one of the command's own.
    pub fn own(self) -> Option<Own> {
        if let Self::Own(format) = self { Some(format) } else { None }
    }
}

impl<F: ValueEnum + 'static, Own: ValueEnum + 'static> ValueEnum for OrTable<F, Own> {
    fn value_variants<'a>() -> &'a [Self] {
        let plain = F::value_variants().iter().cloned().map(Self::Plain);
        let own = Own::value_variants().iter().cloned().map(Self::Own);
        Vec::from_iter(plain.chain([Self::Table]).chain(own)).leak()
    }

    fn to_possible_value(&self) -> Option<PossibleValue> {
        match self {
            Self::Plain(format) => format.to_possible_value(),
            Self::Own(format) => format.to_possible_value(),
            Self::Table => {
                Some(PossibleValue::new("table").help("A CSV row a puzzle, with its id"))
            }
        }
    }
}

/// The names of the columns that follow `id` and `puzzle`.
#[derive(Clone, Copy)]
pub struct Table<'a>(pub &'a [&'a str]);

impl Table<'_> {
    pub fn header(self, out: &mut Vec<u8>) {
        write::row(out, ["id", "puzzle"].iter().chain(self.0).map(|name| name.as_bytes()));
    }

    /// Writes the header if this is the first batch.
    pub fn start(self, out: &mut Out) {
        if out.is_first() {
            self.header(&mut out.text);
        }
    }

    /// Reports an entry that cannot be answered, and writes `error` as its first result.
    pub fn error(self, out: &mut Out, entry: &Entry, error: &ReadError) {
        out.error(error);
        self.row(out, entry, &[b"error"]);
    }

    /// Writes the row of an entry, whose line stands in for a missing id. The last results may be
    /// left out.
    pub fn row(self, out: &mut Out, entry: &Entry, results: &[&[u8]]) {
        let id = entry.id.as_deref().map_or_else(|| entry.line.to_string(), str::to_owned);
        let puzzle = match &entry.content {
            Content::Grid(grid) => grid.to_ascii().into(),
            Content::Puzzle(puzzle) => line(&Board::new(puzzle)),
            Content::Error(_) => Vec::new(),
        };
        let results = (0..self.0.len()).map(|it| results.get(it).copied().unwrap_or_default());
        write::row(&mut out.text, [id.as_bytes(), &puzzle].into_iter().chain(results));
    }
}

/// A board as one field.
pub fn line(board: &Board) -> Vec<u8> {
    let mut text = Vec::new();
    write::line(&mut text, board);
    text.pop();
    text
}

/// The fields under [`RATING_COLUMNS`].
pub fn rating(rating: &Rating) -> [String; 3] {
    let technique = rating.technique.map(|it| it.to_string()).unwrap_or_default();
    [rating.difficulty.to_string(), rating.level().to_string(), technique]
}
