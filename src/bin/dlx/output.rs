//! Printing solutions.

use std::io::{self, BufWriter, Stdout, Write};
use std::sync::mpsc::{self, RecvTimeoutError, Sender};
use std::sync::{Arc, Mutex, PoisonError};
use std::thread;
use std::time::Duration;

use anyhow::{bail, ensure};
use dlx::Cost;
use dlx::puzzles::{self, Instance, Picture, Placement};
use serde_json::json;

use crate::shared::MOST_DRAWN;

/// The longest that a solution waits in the buffer, however long the next one takes to find.
const FLUSH_INTERVAL: Duration = Duration::from_millis(100);
const BUFFER_BYTES: usize = 1 << 16;

#[derive(Clone, Copy, Default, PartialEq, clap::ValueEnum)]
pub enum Format {
    /// A board, or one option a line after its position; a blank line between solutions
    #[default]
    Text,
    /// One object a line, with the options' positions from 0
    Json,
    /// One sheet of boards
    Svg,
}

/// What is known of a solution's cost, beside those of the solutions that are not printed before it.
#[derive(Clone, Copy, PartialEq)]
pub enum Standing {
    /// None of them is cheaper.
    Proved,
    /// The search was stopped. None that it missed costs less than the bound.
    Stopped { bound: Option<Cost> },
    /// Costs were not compared.
    Any,
}

impl Standing {
    fn write(self, out: &mut impl Write, cost: Cost, format: Format) -> io::Result<()> {
        let bound = if let Self::Stopped { bound } = self { bound } else { None };
        if format == Format::Json {
            write!(out, r#","cost":{cost},"proved":{}"#, self == Self::Proved)?;
            return bound.map_or(Ok(()), |bound| write!(out, r#","bound":{bound}"#));
        }
        match (self, bound) {
            (Self::Proved, _) => writeln!(out, "cost {cost}"),
            (_, None) => writeln!(out, "cost {cost}, not proved cheapest"),
            (_, Some(bound)) => {
                writeln!(out, "cost {cost}, not proved cheapest: the bound is {bound}")
            }
        }
    }
}

pub struct Printer<'a> {
    input: &'a Instance,
    format: Format,
    out: Arc<Mutex<BufWriter<Stdout>>>,
    /// The thread that flushes ends when this is dropped.
    _flusher: Sender<()>,
    positions: Texts,
    descriptions: Texts,
    options: Vec<usize>,
    sheet: Vec<Picture<'a>>,
    printed: u64,
}

/// What is printed for each option, made when it is first needed.
struct Texts {
    /// The texts end to end, each with [`CHUNK`] spare bytes, and where each lies once it is made.
    bytes: Vec<u8>,
    spans: Vec<(usize, usize)>,
    /// Scratch space for the texts of one solution.
    joined: Vec<u8>,
}

/// A text is copied so many bytes at a time, since a copy of a fixed length needs no call.
const CHUNK: usize = 32;

impl Texts {
    fn new(options: usize) -> Self {
        Self { bytes: Vec::new(), spans: vec![(0, 0); options], joined: Vec::new() }
    }

    /// Writes the text of each option, with the last byte, a separator, replaced by `end`.
    fn write(
        &mut self,
        out: &mut impl Write,
        options: &[usize],
        end: &str,
        text: impl Fn(usize) -> String,
    ) -> io::Result<()> {
        let Self { bytes, spans, joined } = self;
        let mut filled = 0;
        for &option in options {
            if spans[option].1 == 0 {
                let text = text(option);
                spans[option] = (bytes.len(), text.len());
                bytes.extend(text.bytes().chain([0; CHUNK]));
            }
            let (start, length) = spans[option];
            if joined.len() < filled + length + CHUNK {
                joined.resize(filled + length + CHUNK, 0);
            }
            for at in (0..length).step_by(CHUNK) {
                joined[filled + at..][..CHUNK].copy_from_slice(&bytes[start + at..][..CHUNK]);
            }
            filled += length;
        }
        out.write_all(&joined[..filled.saturating_sub(1)])?;
        out.write_all(end.as_bytes())
    }
}

impl<'a> Printer<'a> {
    pub fn new(input: &'a Instance, format: Format) -> anyhow::Result<Self> {
        if let (Instance::File(_), Format::Svg) = (input, format) {
            bail!("--format svg draws built-in puzzles, such as --queens or --tile");
        }
        let out = Arc::new(Mutex::new(BufWriter::with_capacity(BUFFER_BYTES, io::stdout())));
        let (shared, (_flusher, dropped)) = (Arc::clone(&out), mpsc::channel());
        thread::Builder::new().spawn(move || {
            while dropped.recv_timeout(FLUSH_INTERVAL) == Err(RecvTimeoutError::Timeout) {
                // What fails to be written stays in the buffer, and fails again in `finish`.
                let _ = shared.lock().map(|mut out| out.flush());
            }
        })?;
        let texts = || Texts::new(input.problem().option_count());
        let (positions, descriptions) = (texts(), texts());
        let (options, sheet, printed) = Default::default();
        Ok(Self { input, format, out, _flusher, positions, descriptions, options, sheet, printed })
    }

    pub fn printed(&self) -> u64 {
        self.printed
    }

    /// Prints a solution without its cost.
    pub fn print(&mut self, solution: &[usize]) -> anyhow::Result<()> {
        self.write(solution, None)
    }

    /// Prints a solution, with its cost if the problem has costs.
    pub fn print_as(&mut self, solution: &[usize], standing: Standing) -> anyhow::Result<()> {
        let cost = self.input.problem().costs().map(|costs| (costs.total(solution), standing));
        self.write(solution, cost)
    }

    fn write(&mut self, solution: &[usize], cost: Option<(Cost, Standing)>) -> anyhow::Result<()> {
        let Self { options, positions, descriptions, .. } = self;
        solution.clone_into(options);
        dlx::sort_options(options);
        let out = &mut *self.out.lock().unwrap_or_else(PoisonError::into_inner);
        if self.format == Format::Text && self.printed > 0 {
            out.write_all(b"\n")?;
        }
        match (self.input, self.format) {
            (input, Format::Json) => {
                out.write_all(br#"{"options":["#)?;
                positions.write(out, options, "]", |option| format!("{option},"))?;
                if let Instance::Puzzle(puzzle) = input {
                    out.write_all(br#","pieces":["#)?;
                    descriptions.write(out, options, "]", |option| {
                        let Placement { name, cells } = puzzle.placement(option);
                        format!("{},", json!({ "name": name, "cells": cells }))
                    })?;
                }
            }
            (Instance::File(_), _) if options.is_empty() => writeln!(out, "(no options)")?,
            (Instance::File(named), _) => {
                let line = |option| format!("{option}: {}\n", named.option(option));
                descriptions.write(out, options, "\n", line)?;
            }
            (Instance::Puzzle(puzzle), Format::Text) => write!(out, "{}", puzzle.draw(options))?,
            (Instance::Puzzle(puzzle), Format::Svg) => {
                let has_room = self.sheet.len() < MOST_DRAWN;
                ensure!(has_room, "a sheet holds {MOST_DRAWN} pictures: ask for fewer");
                self.sheet.push(puzzle.draw(options));
            }
        }
        if let Some((cost, standing)) = cost {
            standing.write(out, cost, self.format)?;
        }
        if self.format == Format::Json {
            out.write_all(b"}\n")?;
        }
        self.printed += 1;
        Ok(())
    }

    /// Returns the number of solutions printed.
    pub fn finish(self) -> io::Result<u64> {
        let mut out = self.out.lock().unwrap_or_else(PoisonError::into_inner);
        if !self.sheet.is_empty() {
            write!(out, "{}", puzzles::svg(&self.sheet))?;
        }
        out.flush().map(|()| self.printed)
    }
}
