//! The arguments that say what to read, and one stream of entries over all the inputs.

use std::ffi::{OsStr, OsString};
use std::fs::File;
use std::io::{self, Cursor, Read};
use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use anyhow::anyhow;
use sudoku_dlx::read::{Content, Entry, Options, ReadError, Reader};

// What to read, and what the text does not say about it. A doc comment here would replace each
// subcommand's own summary in its help.
#[derive(Clone, clap::Args)]
pub struct InputArgs {
    /// A file, `-` for standard input, or the puzzle itself [default: standard input]
    #[arg(value_name = "INPUT")]
    inputs: Vec<OsString>,

    /// Rules for the whole board: diagonal (or x), diagonal-down, diagonal-up, windoku (or hyper),
    /// anti-knight, anti-king, non-consecutive, disjoint, all-white-dots, all-black-dots, all-xv,
    /// latin, samurai, twodoku, sohei, butterfly, flower
    #[arg(long, value_name = "NAME,...", help_heading = HEADING)]
    variant: Vec<String>,

    /// Jigsaw regions, as one letter or digit for each cell
    #[arg(long, value_name = "LABELS", help_heading = HEADING)]
    regions: Option<String>,

    /// Killer cages, as in 12:r1c1r1c2/7:r1c3r2c3, or a JSudoku string
    #[arg(long, help_heading = HEADING)]
    cages: Option<String>,

    /// Any other rule, as its tag: thermo=r1c1r1c2r1c3, or sandwich=12:r1c4r2c4
    #[arg(long, value_name = "NAME=CELLS", help_heading = HEADING)]
    rule: Vec<String>,

    /// Pass over the drawings in an f-puzzles link that may hide a rule
    #[arg(long, help_heading = HEADING)]
    ignore_decorations: bool,

    /// The side of the board, from 4 to 25 [default: from the text]
    #[arg(long, value_name = "N", help_heading = HEADING)]
    size: Option<String>,

    /// The rows and columns of a box, as in 3x2 [default: from the frame, or else the squarest]
    #[arg(long = "box", value_name = "RxC", help_heading = HEADING)]
    box_shape: Option<String>,

    /// The symbols: a range such as 1-G, 0-F or A-P, a list, or `numbers` [default: from the text]
    #[arg(long, value_name = "SYMBOLS", help_heading = HEADING)]
    alphabet: Option<String>,

    #[arg(skip)]
    keeps_ids: bool,

    #[arg(skip)]
    has_games: bool,
}

const HEADING: &str = "Sizes and variants";

impl InputArgs {
    /// The same, with the id of each entry if `keeps_ids`.
    pub fn keeping_ids(&self, keeps_ids: bool) -> Self {
        Self { keeps_ids, ..self.clone() }
    }

    /// The same, read as saved games if `has_games`.
    pub fn with_games(&self, has_games: bool) -> Self {
        Self { has_games, ..self.clone() }
    }

    /// Checks the flags. Each input is opened only when its turn comes.
    pub fn open(&self) -> anyhow::Result<Inputs> {
        let flags = [
            ("variant", self.variant.as_slice()),
            ("regions", self.regions.as_slice()),
            ("cages", self.cages.as_slice()),
            ("size", self.size.as_slice()),
            ("box", self.box_shape.as_slice()),
            ("alphabet", self.alphabet.as_slice()),
        ];
        let mut options =
            if self.has_games { Options::default().for_games() } else { Options::default() };
        for (key, values) in flags {
            for value in values {
                options.set(key, value).map_err(|cause| anyhow!("--{key}: {cause}"))?;
            }
        }
        for rule in &self.rule {
            let (key, value) = rule.split_once('=').unwrap_or(("variant", rule));
            options.set(key, value).map_err(|cause| anyhow!("--rule: {cause}"))?;
        }
        if self.ignore_decorations {
            options.set("decorations", "ignore").map_err(anyhow::Error::msg)?;
        }
        let waiting = if self.inputs.is_empty() { vec!["-".into()] } else { self.inputs.clone() };
        Ok(Inputs { keeps_ids: self.keeps_ids, ..Inputs::of(waiting, options) })
    }

    /// Takes away the inputs past the first few.
    pub fn split_off(&mut self, kept: usize) -> Vec<OsString> {
        self.inputs.split_off(kept.min(self.inputs.len()))
    }
}

/// The entries of every input, in order. An input that cannot be opened gives one error.
pub struct Inputs {
    options: Options,
    keeps_ids: bool,
    waiting: std::iter::Enumerate<std::vec::IntoIter<OsString>>,
    current: Option<(Arc<str>, Reader<Counted>)>,
    total_bytes: Option<u64>,
    bytes_read: Arc<AtomicU64>,
}

impl Inputs {
    /// Each input is a file, `-` for standard input, or the text itself.
    pub fn of(inputs: Vec<OsString>, options: Options) -> Self {
        let total_bytes = inputs.iter().map(|input| length(input)).sum();
        let waiting = inputs.into_iter().enumerate();
        Self {
            options,
            keeps_ids: false,
            waiting,
            current: None,
            total_bytes,
            bytes_read: Arc::default(),
        }
    }

    /// Appends from one to `most` entries, all from one input, and returns that input's name, or
    /// `None` at the end. It waits only for the first entry.
    pub fn fill(&mut self, batch: &mut Vec<Entry>, most: usize) -> Option<Arc<str>> {
        loop {
            if let Some((name, reader)) = &mut self.current
                && reader.fill(batch, most) > 0
            {
                return Some(Arc::clone(name));
            }
            let (index, input) = self.waiting.next()?;
            let (name, opened) = open(index, &input);
            let is_stream = length(&input).is_none();
            match opened {
                Ok(input) => {
                    let input = Counted { input, bytes: Arc::clone(&self.bytes_read) };
                    let reader = Reader::new(input, self.options.clone());
                    let reader = if self.keeps_ids { reader.keeping_ids() } else { reader };
                    self.current =
                        Some((name.into(), if is_stream { reader.eager() } else { reader }));
                }
                Err(error) => {
                    let content = Content::Error(Box::new(ReadError::new(error)));
                    batch.push(Entry { line: 1, content, id: None });
                    return Some(name.into());
                }
            }
        }
    }

    /// The size of all the inputs, unless one is a stream.
    pub const fn total_bytes(&self) -> Option<u64> {
        self.total_bytes
    }

    /// How much has been read so far.
    pub fn bytes_read(&self) -> u64 {
        self.bytes_read.load(Ordering::Relaxed)
    }
}

impl Iterator for Inputs {
    type Item = (Arc<str>, Entry);

    fn next(&mut self) -> Option<Self::Item> {
        let mut batch = Vec::new();
        self.fill(&mut batch, 1).zip(batch.pop())
    }
}

/// A message about an entry of the input called `name`, which says where the fault is.
pub fn locate(name: &str, error: &ReadError) -> String {
    format!("{name}: {error}")
}

fn length(input: &OsStr) -> Option<u64> {
    match Path::new(input).metadata() {
        _ if input == "-" => None,
        Ok(file) => file.is_file().then_some(file.len()),
        Err(_) => Some(input.len() as u64),
    }
}

fn open(index: usize, input: &OsStr) -> (String, io::Result<Box<dyn Read + Send>>) {
    let text = input.to_string_lossy().into_owned();
    match File::open(input) {
        _ if input == "-" => ("standard input".into(), Ok(Box::new(io::stdin()))),
        Ok(file) => (text, Ok(Box::new(file))),
        Err(_) if !Path::new(input).exists() && is_meant_as_puzzle(&text) => {
            (format!("argument {}", index + 1), Ok(Box::new(Cursor::new(text))))
        }
        Err(error) => (text, Err(error)),
    }
}

/// Whether an argument that names no file is a puzzle, though perhaps a malformed one.
fn is_meant_as_puzzle(text: &str) -> bool {
    let extension = Path::new(text).extension().and_then(OsStr::to_str).unwrap_or_default();
    let has_extension =
        extension.len() >= 2 && extension.bytes().all(|byte| byte.is_ascii_lowercase());
    let is_cell = |c: char| c.is_ascii_digit() || ".,-_* ".contains(c);
    let cells = text.matches(is_cell).count();
    let is_link = text.contains("://") || text.contains('?') && text.contains('=');
    // Dots in a row, or many cells, show a puzzle even if it ends as the name of a file does.
    let is_puzzle = text.contains(['\n', '[', '{']) || text.contains("...") || cells >= 60;
    let is_mostly_cells = text.len() >= 9 && 4 * cells >= 3 * text.len();
    let first = Reader::new(text.as_bytes(), Options::default()).next().map(|entry| entry.content);
    match first {
        Some(Content::Error(error)) => {
            let is_long =
                text.len() >= 36 && error.line.is_some() || text.len() >= 72 && !text.contains('/');
            is_link
                || is_puzzle
                || !has_extension && (is_mostly_cells || is_long || text.contains('='))
        }
        _ => true,
    }
}

/// An input that counts the bytes taken from it.
struct Counted {
    input: Box<dyn Read + Send>,
    bytes: Arc<AtomicU64>,
}

impl Read for Counted {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let read = self.input.read(buffer)?;
        self.bytes.fetch_add(read as u64, Ordering::Relaxed);
        Ok(read)
    }
}
