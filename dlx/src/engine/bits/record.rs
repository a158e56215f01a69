//! The record: a few words in each node's row that name the options it has taken.
//!
//! Options that exclude each other share a field, which holds the number of the one that was taken,
//! or zero. So a node needs no link to its parent, and taking an option is one OR.

use super::frame::{Columns, Frame, PAD};
use super::layout::{Choice, Kind};

#[derive(Default)]
pub(super) struct Record {
    /// For each option, the word of its field and the bits that it sets there.
    codes: Vec<(u32, u64)>,
    /// For each word, its fields.
    words: Vec<Vec<Field>>,
    /// For each value of each field, its option, and what that means.
    options: Vec<u32>,
    choices: Vec<Choice>,
    /// If fields have been merged: for each word its merged fields, and what each value has taken.
    merged: Vec<Vec<Field>>,
    taken: Vec<Taken>,
    /// The bits of the last word that no field has.
    free: u32,
}

#[derive(Clone, Copy)]
struct Field {
    width: u32,
    /// The place of its value zero in `Record::options`, or if it is merged in `Record::taken`.
    start: u32,
}

/// A merged field has no more fields than this, and no more bits unless it has only one.
const MOST_MERGED: usize = 4;
const WIDEST_MERGED: u32 = 8;

/// The options that a value of a merged field stands for.
#[derive(Clone, Copy, Default)]
struct Taken {
    options: [u32; MOST_MERGED],
    count: u32,
}

impl Field {
    /// Takes its value off the low end of a word, and gives the place of that value.
    #[inline(always)]
    fn pop(self, word: &mut u64) -> usize {
        let value = *word as usize & ((1 << self.width) - 1);
        *word >>= self.width;
        self.start as usize + value
    }
}

impl Record {
    /// A record for a frame's options, each of which stands for a choice.
    pub fn of(frame: &Frame, choices: &[Choice]) -> Self {
        let codes = vec![(0, 0); choices.len()];
        let mut record = Self { codes, ..Self::default() };
        // Items with no option in common come first, because that makes for few fields.
        for (_, options) in frame.exact.iter().chain(frame.loose.iter()) {
            if options.as_flattened().iter().all(|&option| record.code(option).1 == 0) {
                record.add_field(options.as_flattened());
            }
        }
        frame.exact.iter().for_each(|(_, options)| record.add_field(options.as_flattened()));
        record.choices = record.options.iter().map(|&option| choices[option as usize]).collect();
        record
    }

    pub fn words(&self) -> usize {
        self.words.len()
    }

    /// The number of fields, and so the most choices that a node can have made.
    pub fn fields(&self) -> usize {
        self.words.iter().map(Vec::len).sum()
    }

    /// Makes a field of those options that have none yet. No two of them can be taken together.
    fn add_field(&mut self, options: &[u32]) {
        let start = self.options.len();
        self.options.push(PAD);
        let is_new = |&&option: &&u32| option != PAD && self.codes[option as usize].1 == 0;
        self.options.extend(options.iter().filter(is_new));
        let Some(log) = (self.options.len() - start - 1).checked_ilog2() else {
            return self.options.truncate(start);
        };
        let width = log + 1;
        if width > self.free {
            self.words.push(Vec::with_capacity(32));
            self.free = 64;
        }
        let word = self.words.len() - 1;
        for (&option, value) in self.options[start + 1..].iter().zip(1_u64..) {
            self.codes[option as usize] = (word as u32, value << (64 - self.free));
        }
        self.words[word].push(Field { width, start: start as u32 });
        self.free -= width;
    }

    /// The word that an option sets bits in, and those bits.
    #[inline(always)]
    pub fn code(&self, option: u32) -> (usize, u64) {
        let (word, bits) = self.codes[option as usize];
        (word as usize, bits)
    }

    /// For each bit of the record, the options that set it.
    pub fn columns(&self) -> Columns {
        let mut columns = Columns::default();
        for (word, fields) in self.words.iter().enumerate() {
            let mut slot = 64 * word;
            for field in fields {
                let options = self.options[field.start as usize + 1..].iter().copied();
                let options = options.take_while(|&option| option != PAD).zip(1_u32..);
                for bit in 0..field.width {
                    let setters = options.clone().filter(|(_, value)| value >> bit & 1 == 1);
                    columns.push(slot, setters.map(|(option, _)| option));
                    slot += 1;
                }
            }
        }
        columns
    }

    /// Shows the choice in each field of a record to `visit`.
    #[inline(always)]
    pub fn read(&self, words: impl Iterator<Item = u64>, mut visit: impl FnMut(Choice)) {
        let choices = self.choices.as_slice();
        for (fields, mut word) in self.words.iter().zip(words) {
            for field in fields {
                visit(choices[field.pop(&mut word)]);
            }
        }
    }

    /// Merges neighbouring fields, with a table of their values, so that solutions are read sooner.
    pub fn merge_fields(&mut self) {
        for mut fields in self.words[self.merged.len()..].iter().map(Vec::as_slice) {
            let mut merged = Vec::new();
            while !fields.is_empty() {
                let width = |count: usize| fields[..count].iter().map(|field| field.width).sum();
                let fits = |&count: &usize| width(count) <= WIDEST_MERGED;
                let count = (2..=MOST_MERGED.min(fields.len())).rfind(fits).unwrap_or(1);
                merged.push(Field { width: width(count), start: self.taken.len() as u32 });
                self.taken.extend((0..1 << width(count)).map(|mut value| {
                    let mut taken = Taken::default();
                    // A value that no row can have may stand for anything.
                    let choices =
                        fields[..count].iter().map(|it| self.choices.get(it.pop(&mut value)));
                    for choice in choices.flatten().filter(|choice| choice.kind == Kind::Take) {
                        taken.options[taken.count as usize] = choice.option;
                        taken.count += 1;
                    }
                    taken
                }));
                fields = &fields[count..];
            }
            self.merged.push(merged);
        }
    }

    /// The room that [`read_taken`](Self::read_taken) needs, since no branch there depends on which
    /// fields are empty.
    pub fn room(&self) -> usize {
        self.fields() + MOST_MERGED
    }

    /// Writes the options that a record has taken, and gives their number.
    #[inline(always)]
    pub fn read_taken(&self, words: impl Iterator<Item = u64>, room: &mut [usize]) -> usize {
        let (mut count, table) = (0, self.taken.as_slice());
        if self.merged.is_empty() {
            self.read(words, |choice| {
                room[count] = choice.option as usize;
                count += usize::from(choice.kind == Kind::Take);
            });
            return count;
        }
        for (fields, mut word) in self.merged.iter().zip(words) {
            for field in fields {
                let taken = table[field.pop(&mut word)];
                room[count..count + MOST_MERGED]
                    .copy_from_slice(&taken.options.map(|it| it as usize));
                count += taken.count as usize;
            }
        }
        count
    }
}
