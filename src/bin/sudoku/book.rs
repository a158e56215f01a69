//! The flags of a book, and printing one.

use std::io::{self, IsTerminal, Write};
use std::ops::ControlFlow;

use anyhow::ensure;
use sudoku_dlx::Puzzle;
use sudoku_dlx::batch::{self, Turn};
use sudoku_dlx::book::{Book, Entry, MOST_PUZZLES, Paper};
use sudoku_dlx::logic::Unrated;
use sudoku_dlx::read::{self, ReadError};

use crate::Context;
use crate::input::{InputArgs, locate};
use crate::shared::{Exit, note, stopped_by};

#[derive(clap::Args, Default, PartialEq)]
#[command(next_help_heading = "Books (pdf and html)")]
pub struct BookArgs {
    /// The title, for the first page and the foot of every other
    #[arg(long, value_name = "TEXT")]
    title: Option<String>,

    /// a3, a4, a5, a6, b5, letter, legal, or a size such as 6x9in or 170x240mm [default: a4]
    #[arg(long, alias = "paper", value_name = "SIZE")]
    page_size: Option<Paper>,

    /// The puzzles on a page [default: 6, or 2 on small paper, or 1 above 10x10]
    #[arg(long, value_name = "N")]
    per_page: Option<usize>,

    /// The number of the first puzzle [default: 1]
    #[arg(long, value_name = "N")]
    first_number: Option<u32>,

    /// Keep the puzzles in their order, with no sections by level
    #[arg(long)]
    keep_order: bool,

    /// Leave out the solutions
    #[arg(long)]
    no_solutions: bool,
}

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
pub enum Binding {
    /// A book
    Pdf,
    /// A book, to print from a browser
    Html,
}

/// A book that is ready for its puzzles.
pub struct Press {
    pub book: Book,
    binding: Binding,
}

impl BookArgs {
    /// Checks the flags before any work is done. With no binding, none may be given.
    pub fn press(&self, binding: Option<Binding>) -> anyhow::Result<Option<Press>> {
        let Some(binding) = binding else {
            ensure!(*self == Self::default(), "the flags of a book need --format pdf or html");
            return Ok(None);
        };
        ensure!(
            binding != Binding::Pdf || !io::stdout().is_terminal(),
            "a PDF is not for a terminal: end the command with `> book.pdf`"
        );
        let usual = Book::default();
        let book = Book {
            title: self.title.clone().filter(|title| !title.trim().is_empty()),
            paper: self.page_size.unwrap_or(usual.paper),
            per_page: self.per_page,
            first_number: self.first_number.unwrap_or(usual.first_number),
            keep_order: self.keep_order,
            solutions: !self.no_solutions,
        };
        book.check(1)?;
        if binding == Binding::Pdf {
            book.check_pdf_title()?;
        }
        Ok(Some(Press { book, binding }))
    }
}

impl Press {
    pub fn print(&self, entries: &[Entry]) -> anyhow::Result<()> {
        let bytes = match self.binding {
            Binding::Pdf => self.book.pdf(entries),
            Binding::Html => self.book.html(entries),
        };
        Ok(io::stdout().write_all(&bytes?)?)
    }

    /// Prints the proper puzzles of an input, and reports the rest. `puzzle` gets each entry with its
    /// position.
    pub fn print_input(
        &self,
        input: &InputArgs,
        context: &Context,
        puzzle: impl Fn(&read::Entry, u64) -> Result<Puzzle, ReadError> + Sync,
    ) -> anyhow::Result<Exit> {
        let read: Vec<_> = input.open()?.take(MOST_PUZZLES + 1).collect();
        self.book.check(read.len())?;
        let (mut entries, mut exit) = (Vec::new(), Exit::Done);
        let work = |(): &mut (), position: usize, _: &Turn<_>| {
            let puzzle = puzzle(&read[position].1, position as u64);
            (position, puzzle.map(|puzzle| Entry::new(puzzle, &context.stop)))
        };
        batch::map(
            context.threads,
            0..read.len(),
            || (),
            work,
            |(position, entry)| {
                let (name, read::Entry { line, .. }) = &read[position];
                let (error, status) = match entry {
                    Ok(Ok(entry)) => {
                        entries.push(entry);
                        return ControlFlow::Continue(());
                    }
                    Ok(Err(Unrated::Stopped(_))) => {
                        note(format_args!(
                            "stopped after {position} puzzles: the output is partial"
                        ));
                        exit = stopped_by().unwrap_or(Exit::Interrupted);
                        return ControlFlow::Break(());
                    }
                    Ok(Err(improper)) => {
                        let error =
                            ReadError::new(format!("{improper}, so the book leaves it out"));
                        (ReadError { line: Some(*line), ..error }, Exit::Unsolved)
                    }
                    Err(error) => (error, Exit::Failed),
                };
                note(locate(name, &error));
                exit = exit.max(status);
                ControlFlow::Continue(())
            },
        );
        if !entries.is_empty() {
            self.print(&entries)?;
        }
        Ok(exit)
    }
}
