//! Reading, writing and solving puzzles of every form, size and variant.

mod accounts;
mod cases;
mod command;
#[path = "../common/mod.rs"]
mod common;
mod conflicts;
mod disturbed;
mod limits;
mod played;
mod random;
mod referee;
mod round_trip;
mod samples;
mod short_cuts;
mod variants;
mod wild;

use sudoku_dlx::Puzzle;
use sudoku_dlx::read::{Options, ReadError, Reader};

use common::{EASY as P, SOLVED as S};

const Q: &str = "..3.2.6..9..3.5..1..18.64....81.29..7.......8..67.82....26.95..8..2.3..9..5.1.3..";

fn read(text: impl AsRef<[u8]>) -> Vec<Result<Puzzle, ReadError>> {
    let entries = Reader::new(text.as_ref(), Options::default());
    entries.map(|entry| entry.content.into_puzzle()).collect()
}

/// Each entry as its one-line form, or as `error: ` and the message.
fn lines(text: impl AsRef<[u8]>) -> Vec<String> {
    let show =
        |read: Result<Puzzle, _>| read.map_or_else(|e| format!("error: {e}"), |p| p.to_string());
    read(text).into_iter().map(show).collect()
}
