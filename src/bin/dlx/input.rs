//! Where the problem comes from: a file, standard input or a built-in puzzle.

use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use anyhow::{Context, bail, ensure};
use dlx::Symmetries;
use dlx::format::{self, ReadError};
use dlx::puzzles::{Instance, Langford, Queens, Tiling};
use encoding_rs_io::DecodeReaderBytes;

use crate::shared::note;

const MAX_MEBIBYTES: u64 = 256;

#[derive(clap::Args)]
#[command(next_help_heading = "Problem (give one)")]
#[group(required = true, multiple = false)]
pub struct InputArgs {
    /// A file in Knuth's format or a 0/1 matrix, or - for standard input
    #[arg(value_name = "PROBLEM")]
    file: Option<PathBuf>,

    /// Place N queens so that no two attack each other
    #[arg(long, value_name = "N")]
    queens: Option<usize>,

    /// Arrange two copies of 1 to N so that k others stand between the two k's
    #[arg(long, value_name = "N")]
    langford: Option<usize>,

    /// Pack pieces of squares, cubes, hexagons or triangles into a board, as drawn in a text file
    #[arg(long, value_name = "FILE")]
    tile: Option<PathBuf>,

    /// Fill a rectangle or a box, such as 6x10 or 3x4x5, with the twelve pentominoes
    #[arg(long, value_name = "SIZE")]
    pentominoes: Option<String>,
}

impl InputArgs {
    /// Reads or builds the problem, and prints any warnings about it.
    pub fn load(&self) -> anyhow::Result<Instance> {
        let input = match self {
            Self { file: Some(path), .. } => {
                let named = read(path, format::read)?;
                for warning in named.warnings() {
                    note(format_args!("warning: {}: {warning}", name(path)));
                }
                Instance::File(named)
            }
            Self { queens: Some(n), .. } => Queens::new(*n)?.into(),
            Self { langford: Some(n), .. } => Langford::new(*n)?.into(),
            Self { tile: Some(path), .. } => read(path, str::parse::<Tiling>)?.into(),
            Self { pentominoes: Some(size), .. } => {
                Tiling::pentominoes(size).map_err(|error| anyhow::Error::msg(error.cause))?.into()
            }
            _ => bail!("no problem was given"),
        };
        if let Some(obstacle) = input.obstacle() {
            note(format_args!("warning: {obstacle}"));
        }
        Ok(input)
    }
}

/// Says what a number of solutions of a puzzle includes.
pub fn note_symmetry(input: &Instance) {
    if input.puzzle().is_some() && input.obstacle().is_none() {
        note("note: rotations and mirror images count separately; see `count --up-to-symmetry`");
    }
}

/// The puzzle's symmetries, if `--up-to-symmetry` asks for them.
pub fn symmetries(input: &Instance, are_wanted: bool) -> anyhow::Result<Option<Symmetries>> {
    match input.puzzle() {
        _ if !are_wanted => Ok(None),
        None => bail!("--up-to-symmetry needs a built-in puzzle, such as --queens"),
        Some(puzzle) => Ok(Some(puzzle.symmetries())),
    }
}

pub fn name(path: &Path) -> String {
    if path == "-" { "standard input".to_owned() } else { path.display().to_string() }
}

/// Parses the text of a file, or of standard input, and names it in any error.
fn read<T>(path: &Path, parse: fn(&str) -> Result<T, ReadError>) -> anyhow::Result<T> {
    let parsed = read_text(path).and_then(|text| Ok(parse(&text)?));
    parsed.with_context(|| name(path))
}

pub fn read_text(path: &Path) -> anyhow::Result<String> {
    let bytes: Box<dyn Read> =
        if path == "-" { Box::new(io::stdin()) } else { Box::new(File::open(path)?) };
    let mut source = DecodeReaderBytes::new(bytes).take((MAX_MEBIBYTES << 20) + 1);
    let mut bytes = Vec::new();
    let outcome = source.read_to_end(&mut bytes);
    ensure!(source.limit() > 0, "the text is longer than {MAX_MEBIBYTES} MiB");
    outcome?;
    // A comment may be in any encoding. The readers name the line of a lost byte that matters.
    Ok(String::from_utf8(bytes)
        .unwrap_or_else(|bad| String::from_utf8_lossy(bad.as_bytes()).into()))
}
