//! The short cuts for large files read just what the general rules do.

use std::io::{self, Read};

use rand::seq::IndexedRandom;
use rand::{Rng, SeedableRng};
use rand_pcg::Pcg64;
use sudoku_dlx::read::{Options, Reader};

use crate::{P, S, random, wild};

/// Gives one byte at a time, so that no short cut ever sees a whole record of several lines.
struct Trickle<'a>(&'a [u8]);

impl Read for Trickle<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.0.read(&mut buffer[..1])
    }
}

/// Lone CRs end lines as well, but no short cut takes them.
fn assert_same_reading(text: &str) {
    let quick: Vec<_> = Reader::new(text.as_bytes(), Options::default()).collect();
    let slow = text.replace("\r\n", "\n").replace('\n', "\r");
    let slow: Vec<_> = Reader::new(Trickle(slow.as_bytes()), Options::default()).collect();
    let difference = quick.iter().zip(&slow).find(|(quick, slow)| quick != slow);
    assert_eq!((difference, quick.len()), (None, slow.len()), "\n{text}");
}

fn record(layout: usize, id: usize, rng: &mut Pcg64) -> String {
    let solution: String = random::board(rng, 3, 3).iter().map(u8::to_string).collect();
    let given = *[0.1, 0.3, 0.3, 0.5].choose(rng).unwrap();
    let dots: String =
        solution.chars().map(|it| if rng.random_bool(given) { it } else { '.' }).collect();
    let rows = |blank: &str, between: &str| -> String {
        let cell = |&byte: &u8| char::from(byte).to_string().replace('.', blank);
        let row = |row: &[u8]| row.iter().map(cell).collect::<Vec<_>>().join(between) + "\n";
        dots.as_bytes().chunks(9).map(row).collect()
    };
    match layout {
        0 => format!("{id},{dots},{solution},2.{id}\n"),
        1 => format!("{:012x} {} ED=9.{id}/1.2\n", rng.random::<u32>(), dots.replace('.', "0")),
        2 => format!("Grid {id}\n{}", rows("0", "")),
        3 => rows("_", " ") + "\n",
        4 => rows("", ",") + "\n",
        5 => rows("", ";") + ";;;;;;;;\n",
        6 => rows("", "\t"),
        7 => format!("{{\"id\":{id},\"puzzle\":\"{dots}\",\"solution\":\"{solution}\"}}\n"),
        _ => dots.replace('.', "x") + "\n",
    }
}

#[test]
fn repeated_layouts_with_the_odd_slip_read_the_same() {
    let rng = &mut Pcg64::seed_from_u64(6);
    for round in 0..900 {
        let records: String = (95..103).map(|id| record(round % 9, id, rng)).collect();
        let header = if round % 18 == 0 { "id,puzzle,solution,rating\n" } else { "" };
        let mut text = records;
        if rng.random_bool(0.7) {
            let at = rng.random_range(0..text.len());
            text.replace_range(at..=at, ["", "\n", "0", "77", ".", "q", " "].choose(rng).unwrap());
        }
        let ending = ["\n", "\r\n"].choose(rng).unwrap();
        assert_same_reading(&(header.to_owned() + &text).replace('\n', ending));
    }
}

#[test]
fn a_players_column_reads_the_same() {
    let row = format!("{P},{S},{}\n", S.replacen('4', "1", 1));
    for name in ["user_solution", "answer", "current", "state", "notes"] {
        assert_same_reading(&format!("puzzle,solution,{name}\n{}", row.repeat(4)));
    }
}

/// An invisible character at the end of a row keeps it from being read as a usual one.
#[test]
fn usual_rows_read_as_any_others_do() {
    let rng = &mut Pcg64::seed_from_u64(8);
    for round in 0..300 {
        let text: String = (0..3).map(|id| record([2, 4, 5, 6][round % 4], id, rng)).collect();
        assert_eq!(crate::lines(&text), crate::lines(text.replace('\n', "\u{200b}\n")), "{text}");
    }
}

#[test]
fn every_form_reads_the_same_when_repeated() {
    wild::forms().for_each(|(_, _, text)| assert_same_reading(&text.repeat(4)));
}
