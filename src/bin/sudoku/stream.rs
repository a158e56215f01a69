//! Answering a stream of puzzles on several threads, in input order and in constant memory.

use std::fmt::Display;
use std::io::{self, IsTerminal, Write};
use std::ops::ControlFlow;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};
use std::{iter, mem};

use dlx::Stopped;
use indicatif::HumanCount;
use sudoku_dlx::batch::{self, Turn};
use sudoku_dlx::read::{Entry, ReadError};

use crate::Context;
use crate::input::{InputArgs, locate};
use crate::shared::progress::ProgressBar;
use crate::shared::{self, Exit};

/// Batches are sized to take about this long, so that threads share slow puzzles one by one and
/// quick ones by the thousand.
const BATCH_TIME: Duration = Duration::from_millis(10);
const MOST_IN_BATCH: usize = 1024;
/// A batch with more output than this waits for its turn, and then writes as it goes.
const MOST_BYTES: usize = 1 << 20;

/// Answers every entry of the input, a batch at a time. Each thread keeps a state from `new_state`.
/// Once a batch is stopped, no later one is written.
pub fn answer<State>(
    input: &InputArgs,
    context: &Context,
    new_state: impl Fn() -> State + Sync,
    work: impl Fn(&mut State, &[Entry], &mut Out) -> Result<(), Stopped> + Sync,
) -> anyhow::Result<Exit> {
    let mut inputs = input.open()?;
    // A bar would garble the answers on a terminal, and they show the progress themselves.
    let bar = (!io::stdout().is_terminal()).then(ProgressBar::start).zip(inputs.total_bytes());
    let mut sink = Sink { bar, answered: 0, exit: Exit::Done, halt: None };
    // Written batches are used again, because fresh memory costs as much as solving an easy puzzle.
    let (spare, size) = (Mutex::new(Vec::new()), AtomicUsize::new(1));

    let mut read = 0;
    let batches = iter::from_fn(|| {
        let mut batch: Batch = spare.lock().ok()?.pop().unwrap_or_default();
        let most = size.load(Relaxed);
        let name = inputs.fill(&mut batch.entries, most)?;
        let position = read;
        read += batch.entries.len() as u64;
        Some((Batch { position, bytes_read: inputs.bytes_read(), ..batch }, name, most))
    });
    let answer = |state: &mut State, (mut batch, name, most): (Batch, _, _), turn: &Turn<Batch>| {
        let (start, text) = (Instant::now(), mem::take(&mut batch.text));
        let (notes, position) = (String::new(), batch.position);
        let mut out = Out { text, notes, exit: Exit::Done, name, position, turn };
        let is_stopped =
            context.stop.is_requested() || work(state, &batch.entries, &mut out).is_err();
        size.store(next_size(most, batch.entries.len(), start.elapsed()), Relaxed);
        Batch { text: out.text, notes: out.notes, exit: Some(out.exit), is_stopped, ..batch }
    };
    batch::map(context.threads, batches, new_state, answer, |mut batch| {
        sink.halt = sink.write(&batch).err();
        if let (Some(_), Ok(mut spare)) = (batch.exit, spare.lock()) {
            batch.entries.clear();
            batch.text.clear();
            spare.push(batch);
        }
        if sink.halt.is_some() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    });
    sink.finish()
}

/// [`answer`], for work that takes one entry at a time and keeps nothing between them.
pub fn answer_each(
    input: &InputArgs,
    context: &Context,
    work: impl Fn(&Entry, &mut Out) -> Result<(), Stopped> + Sync,
) -> anyhow::Result<Exit> {
    answer(
        input,
        context,
        || (),
        |(), entries, out| entries.iter().try_for_each(|it| work(it, out)),
    )
}

/// The size of the next batch, after one that could hold `most` entries took this long.
fn next_size(most: usize, entries: usize, time: Duration) -> usize {
    let fitting = entries as f64 * BATCH_TIME.div_duration_f64(time);
    (fitting as usize).clamp(1, (most * 16).min(MOST_IN_BATCH))
}

/// Some entries and their answers, or the first part of those answers alone.
#[derive(Default)]
struct Batch {
    entries: Vec<Entry>,
    /// How many entries came before it.
    position: u64,
    /// How far the input had been read by its end.
    bytes_read: u64,
    text: Vec<u8>,
    notes: String,
    /// `None` for a part.
    exit: Option<Exit>,
    is_stopped: bool,
}

/// Where the answers to one batch go.
pub struct Out<'a> {
    /// For standard output.
    pub text: Vec<u8>,
    notes: String,
    exit: Exit,
    name: Arc<str>,
    position: u64,
    turn: &'a Turn<'a, Batch>,
}

impl Out<'_> {
    /// Says something about an entry on standard error, and raises the exit status to `exit`.
    pub fn note(&mut self, entry: &Entry, exit: Exit, cause: impl Display) {
        self.report(exit, &ReadError { line: Some(entry.line), ..ReadError::new(cause) });
    }

    /// Reports an entry that could not be read.
    pub fn error(&mut self, error: &ReadError) {
        self.report(Exit::Failed, error);
    }

    /// Raises the exit status to `exit`.
    pub fn exit(&mut self, exit: Exit) {
        self.exit = self.exit.max(exit);
    }

    /// Whether this is the first batch of all.
    pub fn is_first(&self) -> bool {
        self.turn.is_first()
    }

    /// How many entries came before this batch.
    pub const fn position(&self) -> u64 {
        self.position
    }

    /// Keeps a long answer in bounded memory. Call it between its parts.
    pub fn spill(&mut self) -> Result<(), Stopped> {
        if self.text.len() > MOST_BYTES { self.flush() } else { Ok(()) }
    }

    /// Waits until every earlier batch is written, and then writes what this one has so far.
    pub fn flush(&mut self) -> Result<(), Stopped> {
        let (text, notes) = (self.text.clone(), mem::take(&mut self.notes));
        self.text.clear();
        self.turn.send(Batch { text, notes, ..Batch::default() })
    }

    fn report(&mut self, exit: Exit, error: &ReadError) {
        self.notes += &(locate(&self.name, error) + "\n");
        self.exit(exit);
    }
}

/// Writes batches, and keeps what they come to.
struct Sink {
    /// The bar, and the size of all the input.
    bar: Option<(ProgressBar, u64)>,
    answered: u64,
    exit: Exit,
    halt: Option<Halt>,
}

enum Halt {
    Stopped,
    Failed(io::Error),
}

impl Sink {
    fn write(&mut self, batch: &Batch) -> Result<(), Halt> {
        let mut stdout = io::stdout().lock();
        let written = stdout.write_all(&batch.text).and_then(|()| stdout.flush());
        if let Some(notes) = batch.notes.strip_suffix('\n') {
            shared::note(notes);
        }
        written.map_err(Halt::Failed)?;
        if batch.is_stopped {
            return Err(Halt::Stopped);
        }
        let Some(exit) = batch.exit else { return Ok(()) };
        self.exit = self.exit.max(exit);
        self.answered += batch.entries.len() as u64;
        if let Some((bar, total)) = &self.bar {
            let share = batch.bytes_read as f64 / *total as f64;
            bar.show(share, || format!("{} puzzles", HumanCount(self.answered)));
        }
        Ok(())
    }

    fn finish(self) -> anyhow::Result<Exit> {
        let Self { bar, answered, exit, halt } = self;
        drop(bar);
        match halt {
            None => Ok(exit),
            Some(Halt::Failed(error)) => {
                Err(anyhow::Error::new(error).context("cannot write the output"))
            }
            Some(Halt::Stopped) => {
                shared::note(format_args!(
                    "stopped after {answered} puzzles: the output is partial"
                ));
                Ok(shared::stopped_by().unwrap_or(Exit::Interrupted))
            }
        }
    }
}
