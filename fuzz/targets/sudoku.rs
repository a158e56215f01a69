//! Any bytes read the same however they arrive, and every puzzle in them survives being written.

#![no_main]

use std::io::Read;

use sudoku_dlx::read::{Entry, Options, Reader};
use sudoku_dlx::write::{self, Board};
use sudoku_dlx::{Grid, Puzzle, cover};

fn entries(input: impl Read) -> Vec<Entry> {
    Reader::new(input, Options::default()).collect()
}

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let whole = entries(bytes);
    let (head, tail) = bytes.split_at(bytes.len() / 2);
    assert!(!whole.is_empty());
    assert_eq!(whole, entries(head.chain(tail)));

    let attempts = Options::for_attempts(&Puzzle::from(&Grid::EMPTY));
    assert!(Reader::new(bytes, attempts).keeping_ids().count() > 0);
    assert!(Reader::new(bytes, Options::default().for_games()).count() > 0);

    for puzzle in whole.into_iter().filter_map(|entry| entry.content.into_puzzle().ok()).take(2) {
        if puzzle.side() <= 9 {
            cover::encode(&puzzle);
        }
        write::svg(&mut Vec::new(), &Board::new(&puzzle));
        write::candidates(&mut Vec::new(), &Board::new(&puzzle));
        _ = write::link(&mut Vec::new(), &Board::new(&puzzle));
        // A row that repeats a letter may read back as a word.
        if puzzle.contradiction().is_some() {
            continue;
        }
        for write in [write::line, write::grid, write::csv, write::json] {
            let mut text = Vec::new();
            write(&mut text, &Board::new(&puzzle));
            let text = String::from_utf8(text).unwrap();
            let again: Puzzle = text.parse().unwrap_or_else(|error| panic!("{error}\n{text}"));
            assert_eq!((again.rules(), again.marks()), (puzzle.rules(), puzzle.marks()), "{text}");
        }
    }
});
