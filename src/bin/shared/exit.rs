//! How a command ends.

use std::fmt::Display;
use std::io::{self, Write};
use std::process::ExitCode;

use console::Term;

/// The exit statuses that scripts rely on. Of two outcomes, the greater is the one to report.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Exit {
    Done = 0,
    /// There is no solution, or a Sudoku has several.
    Unsolved = 1,
    /// Bad usage, unreadable input or failed output.
    Failed = 2,
    TimedOut = 3,
    /// Ctrl-C or SIGTERM.
    Interrupted = 130,
}

/// Writes a line to standard error. Unlike `eprintln!`, it does not panic if that is closed.
pub fn note(message: impl Display) {
    super::progress::erase();
    let _ = io::stderr().write_all(format!("{message}\n").as_bytes());
}

/// Has a Windows console obey escape sequences, and tells whether it will. Other terminals always do.
///
/// `anstream` turns on neither stream when standard output goes to a file, as it often does.
pub(super) fn turn_on_escapes(stream: &Term) -> bool {
    !cfg!(windows) || stream.features().colors_supported()
}

/// Runs a command and reports its error, if any. A closed pipe is a quiet exit.
pub fn run_main(command: impl FnOnce() -> anyhow::Result<Exit>) -> ExitCode {
    turn_on_escapes(&Term::stdout());
    let exit = command().unwrap_or_else(|error| {
        let mut causes = error.chain().filter_map(|cause| cause.downcast_ref::<io::Error>());
        if causes.any(|cause| cause.kind() == io::ErrorKind::BrokenPipe) {
            return Exit::Done;
        }
        note(format_args!("error: {error:#}"));
        Exit::Failed
    });
    let _ = io::stdout().flush();
    super::run::die_of_ctrl_c();
    ExitCode::from(exit as u8)
}
